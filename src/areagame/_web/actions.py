"""What a click asks of a session."""

from typing import Literal

from attrs import frozen

from areagame._model.errors import AreagameError
from areagame._model.events import seen_by
from areagame._session.session import Session


@frozen
class Action:
    stamp: str
    """Of the session as the page last saw it."""
    do: Literal["choose", "roll", "give", "cancel", "undo", "redo", "uncover", "go-on"]
    id: str = ""
    """The option or the order."""
    faces: tuple[str, ...] = ()
    """For a roll: the dice that the player entered. Any others are rolled for them."""
    line: int | None = None
    """For an undo: the line of the reader's log to go back before."""


def act(session: Session, action: Action) -> int:
    """Does it, and lowers the cover if another person is next. Returns how many lines of the log are news."""
    logged = len(session.game.events)
    match action.do:
        case "choose":
            session.choose(action.id)
        case "roll":
            _roll(session, action.faces)
        case "give":
            session.give(action.id)
        case "cancel":
            session.cancel(action.id)
        case "go-on":
            session.go_on()
        case "uncover":
            session.uncover()
        case "undo":
            session.undo(action.line)
        case "redo":
            session.redo()
    news = session.news()
    if session.awaited:
        session.cover()
        news = seen_by(session.game.events[logged:], None)
    return 0 if action.do in ("undo", "redo") else len(news)


def _roll(session: Session, faces: tuple[str, ...]) -> None:
    asked = len(session.decision.dice) if session.decision else 0
    if not asked or len(faces) > asked:
        raise AreagameError("Those are not the dice that are asked for.")
    if faces:
        session.choose(*faces)
    if len(faces) < asked:
        session.let_bot_choose()
