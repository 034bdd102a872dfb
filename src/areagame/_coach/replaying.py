"""Whose game is reviewed, and playing on from one of its choices."""

from collections.abc import Sequence
from pathlib import Path

from areagame._coach.review import before, choices_of
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, resolve
from areagame._session.autosave import Autosave
from areagame._session.seats import HUMAN, Seats, arranged
from areagame._session.session import Session


def side_in_save(game: Game, seats: Seats, asked: str | None) -> str:
    """By default the one person's, or the only one that decides."""
    if asked is not None:
        return resolve(asked, game.sides, f"{game.scenario} has no deciding side")
    sides = [side for side in game.sides if seats.get(side) == HUMAN] or game.sides
    if len(sides) != 1:
        raise AreagameError(f"Say whose game to review: --side {' or --side '.join(sides)}.")
    return sides[0]


def open_sides(session: Session) -> Sequence[str]:
    """Those whose game the screen may show, the reader's first. Until the end, the others' views are their own."""
    sides = sorted(session.game.sides, key=lambda side: side != session.reader)
    return sides if session.game.over or not session.people else [side for side in sides if side == session.reader]


def side_at_screen(session: Session, asked: str) -> str:
    if not (sides := open_sides(session)):
        raise AreagameError("The coach speaks to the side at the screen, and there is none now.")
    return resolve(asked, sides, "The coach cannot now review the side") if asked else sides[0]


def played_on(game: Game, seats: Seats, side: str, number: int, folders: Sequence[Path]) -> Session:
    """The game as it stood before one of a side's choices, in a new autosave, with a person at that side."""
    links = choices_of(game, side)
    if not 1 <= number <= len(links):
        raise AreagameError(f"The {side} side has made {len(links)} choices, so there is no choice {number}.")
    earlier = before(game, links[number - 1])
    people = [each for each in game.sides if each == side or seats.get(each) == seats.get(side) == HUMAN]
    session = Session(earlier, arranged(earlier, [(each, HUMAN) for each in people], seats), Autosave(folders))
    session.keep()
    return session
