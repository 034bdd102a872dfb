"""The `search` player: it races a few orders or options against its guide's choice, in imagined games."""

import copy
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from attrs import frozen

from areagame._engine.view import View
from areagame._model.decisions import DICE, Option
from areagame._model.errors import AreagameError
from areagame._players.pacing import guide_of, pace_of
from areagame._players.plans import Plan, answer_if_any, followed, in_force, may_explain, on_offer
from areagame._players.rollouts import Course, gains

ROLLOUTS = 40
LEAST_ROLLOUTS, MOST_ROLLOUTS = 16, 100_000
ORDERS, OPTIONS, ENTRANTS = 7, 3, 3
"""The most rivals in a race, and how many join it in a round, at the default budget."""
ORDER_BAR, OPTION_BAR = 1.5, 3.5
"""The standing that a rival needs. A single move seldom gains much, as the guide goes its own way again after it."""
SURE = 2
"""How far over its bar a rival must be to end the race early."""
TRIFLE, WIN = 0.01, 0.1
"""A mean gain that is not worth another game, and the bonus for a win, as shares of the spread of final leads."""
_DRAWS = range(2**31 - 1)


class Advice(NamedTuple):
    """An option, and what the search found."""

    option: Option[Any]
    reason: str
    overrules: bool = False


@frozen
class Search:
    """A player that makes at most `rollouts` imagined games for one decision."""

    rollouts: int = ROLLOUTS

    def __call__(self, view: View) -> Option[Any]:
        usual, decision = _usual(view), view.decision
        assert decision is not None
        if view.side == DICE:
            return usual
        plans = in_force(view)
        if step := followed(plans, view):
            plan, option = step
            return option.because(plan.note(option)) if may_explain(view) else option
        if decision.petty or view.pick(_DRAWS) >= len(_DRAWS) * pace_of(view).chance(decision.kind, view.turn):
            return usual
        advice = _race(view, plans, usual, self.rollouts)
        return advice.option.because(advice.reason) if advice.overrules and may_explain(view) else advice.option

    def advise(self, view: View) -> Advice:
        """For a hint: searches this decision, however little it seems to matter, and with four times the budget."""
        usual = _usual(view)
        if view.side == DICE:
            return Advice(usual, "a die is left to chance")
        return _race(view, (), usual, 4 * self.rollouts)


def _usual(view: View) -> Option[Any]:
    """The guide's choice."""
    if view.decision is None:
        raise AreagameError("The player search was given a view with no decision to take.")
    if view.side == DICE:
        return view.pick(view.decision.options)
    answer = guide_of(view._rules)(view)
    return view.decision.option(answer) if isinstance(answer, str) else answer


def _rivals(view: View, usual: Option[Any], size: int) -> list[Course]:
    """Orders where there are any, as they have more to gain. A larger search has room for options as well."""
    orders = list(islice(_orders(view, usual), ORDERS * size))
    return [*orders, *map(Course, islice(_options(view, usual), OPTIONS * (size - bool(orders))))]


def _orders(view: View, usual: Option[Any]) -> Iterator[Course]:
    """Orders that each begin with another option. One with no place, such as to withdraw, is like no other."""
    assert view.decision is not None
    left = on_offer(view, usual)
    while left:
        starts = [(first, plan) for first, plans in left.items() for plan in plans]
        first, plan = view.pick([each for each in starts if each[1].order.place is None] or starts)
        del left[first]
        yield Course(view.decision.option(first), plan)


def _options(view: View, usual: Option[Any]) -> Iterator[Option[Any]]:
    """What the other bots would take, and then by turns the guide's next choice and one at random."""
    assert view.decision is not None
    left = {option.id: option for option in view.decision.options if option.id != usual.id}
    guide = guide_of(view._rules)
    for player in view._rules.players.values():
        if player is not guide and (choice := answer_if_any(player, view)) and choice.id in left:
            yield left.pop(choice.id)
    fewer = copy.copy(view)
    fewer.decision = copy.copy(view.decision)
    while left:
        fewer.decision.options = tuple(left.values())
        if (choice := answer_if_any(guide, fewer)) and choice.id in left:
            yield left.pop(choice.id)
        # One sort of option, such as moves, may far outnumber another, such as shots.
        if sorts := list(dict.fromkeys(option._text for option in left.values())):
            sort = view.pick(sorts)
            yield left.pop(view.pick([key for key, option in left.items() if option._text == sort]))


class _Rival:
    """A course, and how it has done. With `doubt` at 1, a loss weighs double and the whole bar applies."""

    def __init__(self, course: Course, doubt: float) -> None:
        self.course, self.doubt = course, doubt
        self.gains: list[float] = []

    @property
    def total(self) -> float:
        return sum(gain if gain > 0 else gain * (1 + self.doubt) for gain in self.gains)

    @property
    def margin(self) -> float:
        """By how much its standing is over the bar. That is its total, over the root mean square of its gains."""
        standing = self.total / (math.hypot(*self.gains) or 1) * math.sqrt(len(self.gains))
        return standing - (ORDER_BAR if self.course.plan else OPTION_BAR) * bool(self.doubt)

    def advice(self) -> Advice:
        option, plan = self.course
        better, worse = sum(gain > 0 for gain in self.gains), sum(gain < 0 for gain in self.gains)
        found = f"better than the usual choice in {better} of {len(self.gains)} imagined games, and worse in {worse}"
        return Advice(option, f"{plan.note(option)}, which did {found}" if plan else found, overrules=True)


def _race(view: View, plans: Sequence[Plan], usual: Option[Any], budget: int) -> Advice:
    """Each round is one imagined game for each course. A rival drops out once it is behind the guide or far from first.

    At the default budget one order goes ahead alone. If it loses, much hangs on the guide's choice, which then stands.
    """
    spread, size = pace_of(view).spread, math.isqrt(budget // ROLLOUTS) or 1
    doubt = 1 / size if "standard" in view._rules.players else 0
    rivals = [_Rival(course, doubt) for course in _rivals(view, usual, size)]
    entered = 1 if doubt == 1 and rivals[0].course.plan else len(rivals)
    running, played = rivals[:entered], 0
    while running and played + len(running) < budget:
        courses = [Course(usual), *(rival.course for rival in running)]
        for rival, gain in zip(running, gains(view, plans, courses, view.pick(_DRAWS), WIN * spread or 1), strict=True):
            rival.gains.append(gain)
        played += len(courses)
        first = max(running, key=lambda rival: rival.total)
        if len(first.gains) >= size**2 and first.margin >= SURE * size**2:
            break
        running = [rival for rival in running if _stays(rival, first, size**2, TRIFLE * spread)]
        outlook = sum(rival.gains[0] for rival in rivals[:entered])
        if outlook > 0 or (outlook == 0 and entered == 1):
            running += rivals[entered : entered + ENTRANTS]
            entered += ENTRANTS
    if proven := [rival for rival in running if len(rival.gains) > 2 and rival.margin > 0]:
        return max(proven, key=lambda rival: rival.total).advice()
    return Advice(usual, usual._reason or f"nothing did clearly better in {played} imagined games")


def _stays(rival: _Rival, first: _Rival, patience: int, trifle: float) -> bool:
    games = len(rival.gains)
    return games < patience or rival.total > max(trifle * games, first.total / 2 if games > 2 * patience else 0)
