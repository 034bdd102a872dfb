"""The page's side of the coach."""

import time
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from areagame._coach import words
from areagame._coach.forecast import forecast
from areagame._coach.replaying import open_sides, played_on, side_at_screen
from areagame._coach.review import Reviewing
from areagame._session.session import Session
from areagame._web.open_games import OpenGames

_SLICE_SECONDS = 0.4
_reviews: WeakKeyDictionary[Session, dict[tuple[int, str], Reviewing]] = WeakKeyDictionary()


def chance(session: Session) -> Callable[[], dict[str, Any]]:
    think = forecast(session)
    return lambda: think()._asdict()


def review(session: Session, asked: str) -> dict[str, Any]:
    """Works on it for a moment. The page asks until it is done, so one that nobody waits for costs nothing more."""
    side = side_at_screen(session, asked)
    key = session.changes, side
    kept = _reviews[session] = {old: work for old, work in _reviews.get(session, {}).items() if old[0] == key[0]}
    work, until = kept.pop(key, None) or Reviewing(session.game, side), time.monotonic() + _SLICE_SECONDS
    share = next((share for share in work if time.monotonic() > until), None)
    kept[key] = work  # not one that has failed
    if share is not None:
        return {"done": share}
    found = work.review
    costs = [
        cost._asdict() | {"verdict": words.verdict(cost), "other": words.other(cost), "loss": words.loss(cost, found)}
        for cost in found.costs
    ]
    return found.to_dict() | {
        "sides": open_sides(session),
        "turn_title": session.rules.guide.turn_title,
        "curves": [curve._asdict() for curve in words.curves(found)],
        "account": words.account(found),
        "split": words.split(found),
        "mistakes": words.mistakes(found),
        "costs": costs,
        "basis": words.basis(found),
    }


def play_on(games: OpenGames, session: Session, side: str, number: int) -> dict[str, str]:
    again = played_on(session.game, session.seats, side_at_screen(session, side), number, [games.folder.path])
    return {"name": games.add(again)}
