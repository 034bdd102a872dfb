"""Judging a position and a decision, for a hint or a coach. It sees only a side's view."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from areagame._bots.expert import points, purpose
from areagame._bots.knowledge import Knowledge, knowledge_of
from areagame._bots.plans import Course
from areagame._bots.rollouts import Stop, left_out, stop_at, whole_game
from areagame._bots.weighing import Rival, Weighing, cast_of
from areagame._engine.game import View
from areagame._model.errors import AreagameError
from areagame._model.options import Option

_DEALS = 4
_WHOLE_GAMES = 16
_HINT_SECONDS = 0.3
"""Of imagined play, on the machine that trained the expert."""
_HINT_ROLLOUTS = 40


class Prospect(NamedTuple):
    """How a side may expect the game to end."""

    lead: float
    """Its final score, less that of the best other side."""
    chance: float
    """Of winning. A draw is no win."""


def prospect(
    view: View, side: str | None = None, knowledge: Knowledge | None = None, games: int = _WHOLE_GAMES
) -> Prospect:
    """For the viewer or another side that decides, if all play as the expert does. The same view gives the same.

    With no trained value it is the mean of some imagined `games`, which is slower and rougher.
    """
    knowledge, side = knowledge or knowledge_of(view.setup, view.rules), side or view.side
    if side not in view.rules.deciders:
        raise AreagameError(f"Only a side that decides has prospects: {', '.join(view.rules.deciders)}.")
    assert side is not None
    stops: list[Stop] = []
    is_trained = knowledge.value is not None and side in knowledge.value.sides
    if view.result is not None:
        stops.append(Stop.ending(view.result, view.turn, [side]))
    elif is_trained:
        deals = range(_DEALS if view.rules.has_secrets else 1)
        stops += [stop_at(view.imagine(seed, record=False).machine) for seed in deals]
    else:
        for seed in range(games):
            with left_out():
                stops.append(whole_game(view, cast_of(knowledge, view.rules), seed)[0].stops[-1])
    if not stops:
        raise AreagameError("Every imagined game crashed. Look for the cause with: areagame check")
    leads, chances = knowledge.outcomes(side, stops)
    doubt = 0 if is_trained or view.result else 1
    return Prospect(float(leads.mean()), float((chances.sum() + doubt / 2) / (len(stops) + doubt)))


class Advice(NamedTuple):
    option: Option[Any]
    reason: str
    """What it is for, and what it is expected to gain."""
    overrules: bool
    """It is not the usual option."""


def advice(
    view: View,
    knowledge: Knowledge | None = None,
    rollouts: int | None = None,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Advice:
    """A hint. With no number of imagined games it takes what fits in a moment. It ends once it is not wanted."""
    knowledge = knowledge or knowledge_of(view.setup, view.rules)
    weighing, pace = _weighing(view, knowledge), knowledge.pace
    if rollouts:
        winner = weighing.race(rivals := weighing.rivals(math.isqrt(rollouts) // 2), rollouts, is_wanted=is_wanted)
    else:
        work = pace.work * _HINT_SECONDS / pace.seconds
        affordable = work / (pace.work * knowledge.reach(view.turn))
        rivals = weighing.rivals(max(1, min(3, int(affordable / 4))))
        winner = weighing.race(rivals, min(affordable, _HINT_ROLLOUTS), work, is_wanted)
    if winner is not None:
        gain = f"about {points(winner.gain)} more than {_called(weighing.courses.usual)}"
        return Advice(winner.course.option, f"{purpose(weighing, winner.number, winner.course)}; {gain}", True)
    usual, second = weighing.courses.usual, max(rivals, key=lambda rival: rival.gain, default=None)
    return Advice(usual.option, "; ".join(filter(None, (purpose(weighing, 0, usual), _margin(second)))), False)


def _margin(second: Rival | None) -> str:
    if second is None:
        return ""
    if second.gain > -max(0.05, second.error / 2):
        return f"about as good as the next best, {_called(second.course)}"
    return f"about {points(-second.gain)} more than the next best, {_called(second.course)}"


def _called(course: Course) -> str:
    return f'"{course.plan.order.label if course.plan else course.option.title}"'


def _weighing(view: View, knowledge: Knowledge) -> Weighing:
    if view.decision is None:
        raise AreagameError("There is no decision to judge in this view.")
    return Weighing(knowledge.tuned(view), knowledge)
