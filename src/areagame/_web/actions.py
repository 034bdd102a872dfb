"""What a click asks of a session."""

from collections.abc import Callable
from typing import Literal

from attrs import field, frozen

from areagame._model.errors import AreagameError
from areagame._model.events import seen_by
from areagame._session.session import Session
from areagame._web import beside
from areagame._web.folder import Folder
from areagame._web.uploads import Upload


def _roll(session: Session, faces: tuple[str, ...]) -> None:
    asked = len(session.decision.dice) if session.decision else 0
    if not asked or len(faces) > asked:
        raise AreagameError("Those are not the dice that are asked for.")
    if faces:
        session.choose(*faces)
    if len(faces) < asked:
        session.let_bot_choose()


_DOINGS: dict[str, Callable[[Session, "Action", Folder], object]] = {
    "choose": lambda session, action, _: session.choose(action.id),
    "roll": lambda session, action, _: _roll(session, action.faces),
    "give": lambda session, action, _: session.give(action.id),
    "cancel": lambda session, action, _: session.cancel(action.id),
    "undo": lambda session, action, _: session.undo(action.line),
    "redo": lambda session, *_: session.redo(),
    "uncover": lambda session, *_: session.uncover(),
    "go-on": lambda session, *_: session.go_on(),
    "dice": lambda session, action, _: session.change_dice(action.id, action.text),
    "correct": lambda session, action, _: beside.correct(session, action.id, action.text),
    "return": lambda session, action, _: beside.bring(session, action.id, action.values, is_copy=False),
    "add": lambda session, action, _: beside.bring(session, action.id, action.values, is_copy=True),
    "rules": lambda session, action, folder: beside.change_rules(session, folder, action.files),
    "note": lambda session, action, _: session.note(action.text),
}


@frozen
class Action:
    stamp: str
    """Of the session as the page last saw it."""
    do: Literal[*_DOINGS]  # type: ignore[valid-type]
    id: str = ""
    """The option, order, way of rolling, key or unit."""
    faces: tuple[str, ...] = ()
    """For a roll: the dice that the player entered. Any others are rolled for them."""
    line: int | None = None
    """For an undo: the line of the reader's log to go back before."""
    text: str = ""
    """The way of drawing, a corrected value as it was typed, or a note."""
    values: dict[str, str] = field(factory=dict)
    """Of a unit that comes into play."""
    files: tuple[Upload, ...] = ()


def act(session: Session, action: Action, folder: Folder) -> int:
    """Does it, and lowers the cover if another person is next. Returns how many lines of the log are news."""
    logged = len(session.game.events)
    _DOINGS[action.do](session, action, folder)
    news = session.news()
    if session.awaited:
        session.cover()
        news = seen_by(session.game.events[logged:], None)
    return 0 if action.do in ("undo", "redo") else len(news)
