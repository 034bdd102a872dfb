"""A race between the guide's choice and its rivals. Each round is one imagined game for each."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from areagame._bots.memory import Tally
from areagame._bots.pacing import pace_of
from areagame._bots.plans import Plan
from areagame._bots.rivals import rivals
from areagame._bots.rollouts import Course, trial
from areagame._engine.game import View
from areagame._model.options import Option

DRAWS = range(2**31 - 1)
_SURE = 4
"""How far over its bar a rival must be to end the race early."""


class _Terms(NamedTuple):
    """How hard it is to overrule the guide."""

    win: float
    """What a win is worth, in standard deviations of the final lead."""
    loss: float
    """What a point lost weighs, against a point gained."""
    bar: float
    """The standing that a rival needs."""
    trusted: float
    """How much more it needs where the guide has earned full trust."""
    patience: int
    """The rounds after which the race ends if no rival is ahead."""
    heats: float
    """The share of the budget before any rival drops out."""


_NEAR = _Terms(win=0.1, loss=1.1, bar=0.2, trusted=8, patience=3, heats=0.55)
"""For orders with a horizon, whose imagined games are short, cheap and steady, but seldom show who will win."""
_FAR = _Terms(win=2, loss=2, bar=3.5, trusted=0, patience=1, heats=0)
"""Whole games are noisy, and most rivals are worse than the guide's choice."""
_UNGUIDED = _Terms(win=2, loss=1, bar=0, trusted=0, patience=2, heats=0)


class Advice(NamedTuple):
    """An option, and what the search found."""

    option: Option[Any]
    reason: str
    overrules: bool = False
    plan: Plan | None = None


class _Rival:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.gains: list[float] = []
        self.total = 0.0

    @property
    def standing(self) -> float:
        """About how many more games it has won than lost. Ties are left out, or one lucky game would count as many."""
        decided = [gain for gain in self.gains if gain]
        return self.total / (math.hypot(*decided) or 1) * math.sqrt(len(decided))

    @property
    def better(self) -> int:
        """The games in which it beat the guide's choice."""
        return sum(gain > 0 for gain in self.gains)

    def advice(self) -> Advice:
        option, plan = self.course
        better, worse = self.better, sum(gain < 0 for gain in self.gains)
        found = f"better than the usual choice in {better} of {len(self.gains)} imagined games, and worse in {worse}"
        return Advice(option, f"{plan.note(option)}, which did {found}" if plan else found, True, plan)


class Race:
    """`size` multiplies the rivals, and its square the rounds that they are sure of."""

    def __init__(self, view: View, plans: Sequence[Plan], usual: Option[Any], tally: Tally, size: int) -> None:
        self._view, self._plans, self._usual, self._tally, self._size = view, plans, usual, tally, size
        self._spread = pace_of(view).spread
        courses = rivals(view, usual, size)
        self._running = [*map(_Rival, courses)]
        self._turns = max((course.plan.horizon for course in courses if course.plan), default=math.inf)
        self._terms = _UNGUIDED if "standard" not in view.rules.players else _NEAR if self._turns < math.inf else _FAR
        self._played = 0
        self.work = 0

    def run(self, rollouts: float, most_work: float = math.inf) -> Advice:
        """After the heats, each round puts out the last rival, down to two, and any that is not ahead of the guide."""
        patience = self._terms.patience * self._size**2
        while self._running and self._played + len(self._running) < rollouts and self.work < most_work:
            gains, first = self._round(), self._running[0]
            if len(first.gains) <= patience:
                self._tally.add(gains)
            if len(first.gains) < patience:
                continue
            if first.total <= 0 or self._margin(first) >= _SURE * self._size**2:
                break
            if self._played >= self._terms.heats * rollouts:
                self._running = [each for each in self._running[: max(2, len(gains) - 1)] if each.total > 0]
        for rival in self._running:
            if len(rival.gains) > 2 and rival.better > 1 and self._margin(rival) > 0:
                return rival.advice()
        usual = self._usual
        found = f"nothing did clearly better in {self._played} imagined games"
        return Advice(usual, f"{usual.reason}, and {found}" if usual.reason else found)

    def _round(self) -> list[float]:
        view, courses = self._view, [Course(self._usual), *(rival.course for rival in self._running)]
        win = self._terms.win * self._spread or 1
        gains, work = trial(view, self._plans, courses, view.pick(DRAWS), win, self._turns)
        self.work += work
        self._played += len(courses)
        for rival, gain in zip(self._running, gains, strict=True):
            rival.gains.append(gain)
            rival.total += gain if gain > 0 else gain * self._terms.loss
        self._running.sort(key=lambda rival: -rival.total)
        return gains

    def _margin(self, rival: _Rival) -> float:
        return rival.standing - self._terms.bar - self._terms.trusted * self._tally.trust(self._spread)
