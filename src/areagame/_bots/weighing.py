"""Weighing a decision: what training expects of each course, sharpened by a race in imagined games."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np

from areagame._bots.courses import Courses
from areagame._bots.guide import instinct
from areagame._bots.knowledge import Knowledge
from areagame._bots.models import Array
from areagame._bots.plans import Course, Plan
from areagame._bots.rollouts import DRAWS, Cast, Rollout, trial
from areagame._engine.game import View
from areagame._model.options import Option
from areagame._rules.ruleset import RuleSet

_DOUBT = 0.4
"""How far a course's true gain may lie from what training expects, as a share of the noise of one imagined game."""
_UNTRAINED_NOISE = 0.4
"""As a share of the spread of results."""
_UNTRAINED_GAIN = -0.3
"""As a share of the noise: most courses are worse than the one that a scenario's own bot takes."""
_UNPROVEN_GAIN = -0.05
"""The most that is expected, by trees whose favourites have not been seen to pay."""
_SURE = 0.7
"""In standard errors: how far ahead a rival must be to overrule."""
_LEAST = 1e-6
_NORMAL = statistics.NormalDist()


class Rival:
    """A course, and what is known of its gain over the usual one. That is in points of lead, with a win's worth."""

    def __init__(self, number: int, course: Course, expected: float, noise: float) -> None:
        self.number, self.course = number, course
        self._expected, self._noise = expected, noise
        self.gains: list[float] = []
        """One for each imagined game."""
        self.leads: list[float] = []
        self.chances: list[float] = []

    @property
    def _weight(self) -> float:
        """Of its imagined games, against training. The noise that they show soon outweighs what was expected."""
        count = len(self.gains)
        scatter = statistics.pvariance(self.gains) * count if count > 1 else 0
        variance, doubt = (2 * self._noise**2 + scatter) / (1 + max(count, 1)), (_DOUBT * self._noise) ** 2
        return count * doubt / (count * doubt + variance)

    @property
    def gain(self) -> float:
        return self._expected + self._weight * (statistics.fmean(self.gains or [0]) - self._expected)

    @property
    def error(self) -> float:
        return _DOUBT * self._noise * math.sqrt(1 - self._weight)


class Weighing:
    """Its view is one that the knowledge has tuned."""

    def __init__(self, view: View, knowledge: Knowledge, plans: Sequence[Plan] = (), orders: bool = True) -> None:
        self._view, self._knowledge, self._plans = view, knowledge, plans
        self._policy = knowledge.policies.get(view.side or "")
        self.courses = Courses(view, knowledge.guide(view.rules), plans, orders)
        self.work = self.rollouts = 0

    @cached_property
    def _traits(self) -> list[dict[str, float]]:
        return [self.courses.traits(number) for number in range(len(self.courses))]

    @cached_property
    def expected(self) -> Array:
        """The gain of each course, before any search."""
        if self._policy is not None:
            return self._policy.gain.of(self.courses.setting, self._traits)
        return self.noise * (0 if self._knowledge.guide(self._view.rules) is instinct else _UNTRAINED_GAIN)

    @cached_property
    def noise(self) -> Array:
        spread = self._knowledge.pace.spread
        if self._policy is None:
            return np.full(len(self.courses), _UNTRAINED_NOISE * spread)
        return np.maximum(self._policy.noise.of(self.courses.setting, self._traits), spread / 100)

    def rival(self, number: int) -> Rival | None:
        course = self.courses.course(number)
        expected, noise = float(self.expected[number]), float(self.noise[number])
        if self._policy is not None and self._policy.margin is None:
            expected = min(expected, _UNPROVEN_GAIN * noise)
        return course and Rival(number, course, expected, noise)

    def ranked(self, merits: Array, least: float = -math.inf) -> Iterator[Rival]:
        """The courses that depart from the usual one and have more than the least merit, best first."""
        numbers = (int(number) for number in np.argsort(-merits, kind="stable") if number and merits[number] > least)
        return filter(None, map(self.rival, numbers))

    def favourite(self) -> Rival | None:
        """What training alone would overrule the guide with."""
        margin = self._policy.margin if self._policy else None
        return None if margin is None else next(self.ranked(self.expected, margin), None)

    def varied(self) -> Iterator[Rival]:
        """At random, and with a fair share for each sort of course."""
        sorts: dict[str, list[int]] = {}
        for number in range(1, len(self.courses)):
            sorts.setdefault(self.courses.sort(number), []).append(number)
        while shares := [each for each in sorts.values() for _ in range(math.ceil(math.sqrt(len(each))))]:
            numbers = self._view.pick(shares)
            if rival := self.rival(numbers.pop(self._view.pick(range(len(numbers))))):
                yield rival

    def rivals(self, most: int) -> list[Rival]:
        """Those most worth a race."""
        return list(islice(self.ranked(self.expected + _DOUBT * self.noise) if self._policy else self.varied(), most))

    def at_stake(self, rivals: Sequence[Rival]) -> float:
        """What a race may be expected to add, as a share of the spread of results."""
        best = max([0, *(rival.gain for rival in rivals)])
        gaps = [(abs(each.gain - (best if each.gain < best else 0)) / each.error, each.error) for each in rivals]
        hope = sum(error * (_NORMAL.pdf(gap) - gap * _NORMAL.cdf(-gap)) for gap, error in gaps)
        return hope / self._knowledge.pace.spread

    def imagine(self, rivals: Sequence[Rival]) -> list[Rollout]:
        """One imagined game for the usual course, and one for each rival."""
        view, courses = self._view, [self.courses.usual, *(rival.course for rival in rivals)]
        horizons = (course.plan.order.horizon or math.inf for course in courses if course.plan)
        turns = self._knowledge.horizon or max(horizons, default=math.inf)
        games = trial(view, self._plans, courses, cast_of(self._knowledge, view.rules), view.pick(DRAWS), turns)
        self.work += sum(game.work for game in games)
        self.rollouts += len(courses)
        return games

    def race(
        self,
        rivals: Sequence[Rival],
        rollouts: float,
        work: float = math.inf,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Rival | None:
        """The rival that is to overrule the guide, if any. One drops out when it can hardly catch up."""
        running, rounds = list(rivals), 0
        while running and self.rollouts + len(running) < rollouts and self.work < work and is_wanted():
            self.round(running)
            rounds += 1
            best = max(0, *(rival.gain for rival in running))
            if rounds > 1:
                running = [each for each in running if each.gain + each.error > best and any(each.gains)]
            if len(running) == 1 and running[0].gain > 2 * running[0].error:
                break
        if not (raced := [rival for rival in rivals if rival.gains]):
            return self.favourite()
        winner = max(raced, key=_standing)
        return winner if _standing(winner) > _LEAST else None

    def round(self, rivals: Sequence[Rival]) -> None:
        games = self.imagine(rivals)
        if not (played := [(rival, game) for rival, game in zip(rivals, games[1:], strict=False) if game.stops]):
            return
        base = games[0]
        ends = [base.stops[-1], *((base if game.met else game).stops[-1] for _, game in played)]
        leads, chances = self._knowledge.outcomes(self._view.side or "", ends)
        for (rival, _), lead, chance in zip(played, leads[1:] - leads[0], chances[1:] - chances[0], strict=True):
            rival.leads.append(float(lead))
            rival.chances.append(float(chance))
            rival.gains.append(round(float(lead + chance * self._knowledge.pace.win), 9))


def _standing(rival: Rival) -> float:
    return rival.gain - _SURE * rival.error


def cast_of(knowledge: Knowledge, rules: RuleSet) -> Cast:
    """Who plays the imagined games: the scenario's own bot, or with none the trained player, less its orders."""
    guide = knowledge.guide(rules)
    has_habits = guide is instinct and any(policy.margin is not None for policy in knowledge.policies.values())
    return Cast(partial(_at_a_glance, knowledge) if has_habits else guide, knowledge.turned)


def _at_a_glance(knowledge: Knowledge, view: View) -> Option[Any]:
    weighing = Weighing(view, knowledge, orders=False)
    favourite = weighing.favourite()
    return (favourite.course if favourite else weighing.courses.usual).option
