"""What a click asks of a session."""

from typing import Literal

from attrs import field, frozen

from areagame._model.errors import AreagameError
from areagame._model.events import seen_by
from areagame._session.session import Session
from areagame._web import beside
from areagame._web.folder import Folder
from areagame._web.uploads import Upload


@frozen
class Action:
    stamp: str
    """Of the session as the page last saw it."""
    do: Literal[
        "choose",
        "roll",
        "give",
        "cancel",
        "undo",
        "redo",
        "uncover",
        "go-on",
        "dice",
        "correct",
        "return",
        "add",
        "rules",
        "note",
    ]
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
        case _:
            _amend(session, action, folder)
    news = session.news()
    if session.awaited:
        session.cover()
        news = seen_by(session.game.events[logged:], None)
    return 0 if action.do in ("undo", "redo") else len(news)


def _amend(session: Session, action: Action, folder: Folder) -> None:
    match action.do:
        case "dice":
            session.change_dice(action.id, action.text)
        case "correct":
            beside.correct(session, action.id, action.text)
        case "return" | "add":
            beside.bring(session, action.id, action.values, is_copy=action.do == "add")
        case "rules":
            beside.change_rules(session, folder, action.files)
        case "note":
            session.note(action.text)


def _roll(session: Session, faces: tuple[str, ...]) -> None:
    asked = len(session.decision.dice) if session.decision else 0
    if not asked or len(faces) > asked:
        raise AreagameError("Those are not the dice that are asked for.")
    if faces:
        session.choose(*faces)
    if len(faces) < asked:
        session.let_bot_choose()
