"""A side's choices, each set against others in imagined games that share their luck."""

import heapq
import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from areagame._bots.expert import purpose
from areagame._bots.knowledge import Knowledge
from areagame._bots.weighing import Rival, Weighing
from areagame._engine.game import View

FALSE_ALARMS = 0.05
"""The share of reviews that may name a mistake where all choices were equally good."""
_RIVALS = 3
_MOST_ROUNDS = 16
_MOST_SUSPECTS = 6
_LEAST_TRIALS, _MOST_TRIALS = 8, 200
_LEAST_LOSS = 0.005
"""That is worth a mention, as a share of the spread of results."""


class Estimate(NamedTuple):
    value: float
    variance: float

    @classmethod
    def of(cls, samples: Sequence[float], swing: float = 0) -> "Estimate":
        """Of their mean. A single one may be all noise, and a few may all have missed a rare `swing`."""
        mean, count = statistics.fmean(samples or [0]), max(len(samples), 1)
        return cls(mean, (statistics.variance(samples) / count if count > 1 else mean**2) + (swing / count) ** 2)

    @classmethod
    def total(cls, parts: Sequence["Estimate"]) -> "Estimate":
        return cls(sum(part.value for part in parts), sum(part.variance for part in parts))


class Cost(NamedTuple):
    """A choice that did worse than another, in imagined games that had no part in picking it out."""

    number: int
    """Among the side's choices, from 1."""
    when: str
    question: str
    chosen: str
    better: str
    better_id: str
    reason: str
    lead: float
    """What it lost."""
    lead_error: float
    """One standard error."""
    chance: float
    chance_error: float
    games: int
    is_mistake: bool
    """The loss is more than noise would explain."""


class Choice:
    """Its courses go by their numbers in the weighing, where 0 is what the coach usually does."""

    def __init__(self, number: int, view: View, id: str, knowledge: Knowledge) -> None:
        self.number, self._view, self._pace = number, view, knowledge.pace
        self.weighing = Weighing(knowledge.tuned(view), knowledge, orders=False)
        self._chosen = self.weighing.courses.number(id)
        self.taken = self.weighing.rival(self._chosen) if self._chosen else None
        """None if it was the usual one."""
        self._others = [each for each in self.weighing.rivals(_RIVALS) if each.number != self._chosen]
        self.rounds = 0

    @property
    def best(self) -> tuple[float, int]:
        """The loss that it is expected to show, and against which course."""
        gains = [(each.gain, each.number) for each in self._others] + [(0, 0)] * bool(self.taken)
        gain, number = max(gains, default=(-math.inf, 0))
        return gain - (self.taken.gain if self.taken else 0), number

    @property
    def suspicion(self) -> float:
        """How large that loss may well be."""
        gain, error = (self.taken.gain, self.taken.error) if self.taken else (0, 0)
        hopes = [each.gain + math.hypot(each.error, error) for each in self._others] + [error] * bool(self.taken)
        return max(hopes, default=-math.inf) - gain

    def screen(self) -> None:
        least = self.taken.gain if self.taken else 0
        hopeful = [each for each in self._others if each.gain + each.error > max(least, 0)]
        self.weighing.round([*filter(None, [self.taken]), *hopeful])
        self.rounds += 1

    def afresh(self) -> list[Rival | None]:
        """The best course and the chosen one, with no games to their names."""
        return [self.weighing.rival(number) if number else None for number in (self.best[1], self._chosen)]

    def cost(self, better: Rival | None, chosen: Rival | None, comparisons: int) -> tuple[float, Cost]:
        """With its loss in lead and chance together, as a share of the spread of results."""

        def gaps(kind: str) -> list[float]:
            gained, kept = (getattr(each, kind) if each else None for each in (better, chosen))
            if gained is None or kept is None:
                return gained or [-each for each in kept or ()]
            return [one - other for one, other in zip(gained, kept, strict=False)]

        decision, losses = self._view.decision, gaps("gains")
        assert decision is not None
        course, taken = (each.course if each else self.weighing.courses.usual for each in (better, chosen))
        lead, chance = Estimate.of(gaps("leads"), self._pace.spread), Estimate.of(gaps("chances"))
        return Estimate.of(losses).value / self._pace.spread, Cost(
            *(self.number, self._view.heading, decision.prompt),
            *(taken.option.title, course.option.title, course.option.id),
            purpose(self.weighing, better.number if better else 0, course),
            *(lead.value, math.sqrt(lead.variance), chance.value, math.sqrt(chance.variance)),
            len(losses),
            is_beyond_noise(losses, self._pace.spread, comparisons),
        )


def is_beyond_noise(losses: Sequence[float], swing: float, comparisons: int) -> bool:
    """A one-sided t test, with Bonferroni's allowance for the comparisons."""
    if len(losses) < _LEAST_TRIALS:
        return False
    mean, variance = Estimate.of(losses, swing)
    z, freedom = statistics.NormalDist().inv_cdf(1 - FALSE_ALARMS / comparisons), len(losses) - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)  # Fisher's expansion
    return mean > t * math.sqrt(variance)


def _work(choices: Sequence[Choice]) -> int:
    return sum(choice.weighing.work for choice in choices)


def compare(choices: Sequence[Choice], budget: float) -> Iterator[float]:
    """Sets each unusual choice against the usual one, all equally often. Yields the share that is done."""
    unusual = [(choice.weighing, choice.taken) for choice in choices if choice.taken]
    for rounds in range(1, _MOST_ROUNDS + 1):
        for done, (weighing, taken) in enumerate(unusual):
            weighing.round([taken])
            yield min(_work(choices) / budget, (rounds - 1 + done / len(unusual)) / rounds)
        if _work(choices) * (rounds + 1) / rounds > budget:
            return


def screen(choices: Sequence[Choice], budget: float) -> Iterator[float]:
    """Spends each round on the choice that may hide the largest loss."""
    queue, spent = sorted((-choice.suspicion, at) for at, choice in enumerate(choices)), 0
    while queue and queue[0][0] < 0 and spent < budget:
        choice = choices[at := heapq.heappop(queue)[1]]
        before = choice.weighing.work
        choice.screen()
        spent += choice.weighing.work - before
        if choice.rounds < _MOST_ROUNDS:
            heapq.heappush(queue, (-choice.suspicion, at))
        yield spent / budget


def confirm(choices: Sequence[Choice], budget: float, costs: list[Cost]) -> Iterator[float]:
    """Tries the likeliest suspects again, since the worst of many noisy figures overstates. Fills `costs`."""
    ranked = sorted(choices, key=lambda choice: -choice.best[0])[:_MOST_SUSPECTS]
    suspects, found = [choice for choice in ranked if choice.best[0] > 0], []
    for done, choice in enumerate(suspects):
        pair, before = choice.afresh(), choice.weighing.work
        for trial in range(_MOST_TRIALS):
            share = (choice.weighing.work - before) * len(suspects) / budget
            if share >= 1 and trial >= _LEAST_TRIALS:
                break
            choice.weighing.round([*filter(None, pair)])
            yield (done + min(share, 1)) / len(suspects)
        loss, cost = choice.cost(pair[0], pair[1], len(suspects))
        found += [(not cost.is_mistake, -loss, cost)] * (loss > _LEAST_LOSS)
    costs += [cost for *_, cost in sorted(found)]
