"""The review of one side's game: its course, what was dice and what was choices, and the costliest choices."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from areagame._coach import choices
from areagame._coach.choices import Choice, Cost, Estimate
from areagame._coach.forecast import Judge, measure
from areagame._engine.game import Game, View
from areagame._engine.history import History
from areagame._engine.loading import replayed_from_setup
from areagame._engine.machine import Machine
from areagame._model.errors import AreagameError, blamed_on
from areagame._rules.opponents import BY

SECONDS = 24
"""Of imagined play, on the machine that trained the expert."""
MOST_COSTS = 5
_SHARES = {"follow": 0.05, "plot": 0.05, "compare": 0.3, "screen": 0.2, "confirm": 0.4}
_ROUGH_POINTS = 10
"""Of a course that has to be found by whole games."""
_ROUGH_SHARE = 0.03
"""Of the time, for each."""
_SURPRISE = 50
"""The spread of a win or a loss, in percentage points."""


class Point(NamedTuple):
    """The prospect before a choice, or at the end."""

    number: int
    turn: int
    lead: float
    chance: float


class Account(NamedTuple):
    """start + choices + dice = end. It is in lead, or in percentage points of chance where no score is kept."""

    start: float
    choices: float
    dice: float
    end: float
    choices_error: float
    """One standard error."""
    dice_error: float
    """It is more where the start, and the end of an unfinished game, are means of a few imagined games."""


class Review(NamedTuple):
    side: str
    measure: str
    is_over: bool
    is_trained: bool
    also: tuple[str, ...]
    """What counts with the dice, as the side could not choose it."""
    choices: int
    unusual: int
    turns: list[tuple[int, int]]
    """The number of each turn's first choice, and the turn."""
    course: list[Point]
    account: Account
    costs: list[Cost]

    def to_dict(self) -> dict[str, Any]:
        parts = {"course": [each._asdict() for each in self.course], "costs": [each._asdict() for each in self.costs]}
        return self._asdict() | parts | {"account": self.account._asdict()}


def choices_of(game: Game, side: str) -> list[History]:
    """The links that hold a side's choices, in a copy of the game that can be opened at any of them."""
    links = replayed_from_setup(game.machine).head.back()
    return [link for link in links if link.entry and (link.entry.kind, link.entry.side) == ("choice", side)][::-1]


def before(game: Game, link: History) -> Game:
    assert link.before is not None
    return Game(Machine.at(game.setup, link.before))


class Reviewing:
    """Iterate over it to do the work, in short steps that each give the share that is done. Then read `review`.

    A loop that is left can be taken up again.

    All that it reads of the game is the side's own choices, and the side's view at each.
    """

    review: Review

    def __init__(self, game: Game, side: str, seconds: float | None = None) -> None:
        self._game, self._side, self._seconds = game.clone(), side, seconds or SECONDS
        self._views: list[View] = []
        self._choices: list[Choice] = []
        self._course: list[Point] = []
        self._steps = self._work()

    def __iter__(self) -> Iterator[float]:
        return self._steps

    def _work(self) -> Iterator[float]:
        game, now, costs = self._game, self._game.view(self._side), list[Cost]()
        if not (links := choices_of(game, self._side)):
            raise AreagameError(f"The {self._side} side has made no choice yet, so there is nothing to review.")
        with blamed_on(game.scenario, "to review the game"):
            self._judge = judge = Judge(now)
            budget = {stage: share * self._seconds * judge.speed for stage, share in _SHARES.items()}
            stages = (
                self._follow(links),
                self._plot(now),
                choices.compare(self._choices, budget["compare"]),
                choices.screen(self._choices, budget["screen"]),
                choices.confirm(self._choices, budget["confirm"], costs),
            )
            done = 0.0
            for stage, share in zip(stages, _SHARES.values(), strict=True):
                yield from (done + share * min(part, 1) for part in stage)
                done += share
            called = measure(now, (point.lead for point in self._course))
        is_corrected = any(
            entry.kind == "rules" or (entry.kind == "correction" and entry.side in ("", self._side))
            for entry in game.history.entries()
        )
        also = ("the other side's play",) * (len(game.sides) > 1) + ("corrections",) * is_corrected
        unusual = sum(choice.taken is not None for choice in self._choices)
        heading = self._side, called, game.over, judge.is_trained, also, len(links), unusual
        firsts = {view.turn: number for number, view in [*enumerate(self._views, 1)][::-1]}
        turns = sorted((number, turn) for turn, number in firsts.items())
        self.review = Review(*heading, turns, self._course, self._account(bool(called)), costs[:MOST_COSTS])

    def _follow(self, links: Sequence[History]) -> Iterator[float]:
        for number, link in enumerate(links, 1):
            assert link.entry is not None
            view, id = before(self._game, link).view(self._side), link.entry.id
            self._views.append(view)
            if not id.startswith(BY):  # a printed opponent answered, which is no choice
                self._choices.append(Choice(number, view, id, self._knowing(view).knowledge))
            yield number / len(links)

    def _knowing(self, view: View) -> Judge:
        """The rules may have changed in mid-game."""
        return self._judge if view.rules is self._game.rules else Judge(view)

    def _plot(self, now: View) -> Iterator[float]:
        views = [*self._views, now]
        steps = len(self._views) if self._judge.is_trained else _ROUGH_POINTS
        for at in sorted({len(self._views) * step // steps for step in range(steps + 1)}):
            found = self._knowing(views[at]).prospect(views[at], self._seconds * _ROUGH_SHARE)
            self._course.append(Point(at + 1, views[at].turn, *found))
            yield at / len(views)

    def _account(self, is_scored: bool) -> Account:
        """The choices are measured twice, and the surer figure counts for more: by setting each against the usual one,
        and by the result, which has all the noise of the dice.
        """

        def worth(lead: float, chance: float) -> float:
            return lead if is_scored else 100 * chance

        start, end = (worth(point.lead, point.chance) for point in (self._course[0], self._course[-1]))
        taken = filter(None, (choice.taken for choice in self._choices))
        compared = Estimate.total([Estimate.of([*map(worth, each.leads, each.chances)]) for each in taken])
        spread = self._judge.knowledge.pace.spread if is_scored else _SURPRISE
        weight = compared.variance / (compared.variance + spread**2)
        chosen = compared.value + weight * (end - start - compared.value)
        start, chosen, end = (round(each, 1) + 0.0 for each in (start, chosen, end))
        rough = 0 if self._judge.is_trained else 2 - self._game.over
        doubts = weight, weight + rough / self._judge.games(self._seconds * _ROUGH_SHARE)
        errors = (round(spread * math.sqrt(each), 1) for each in doubts)
        return Account(start, chosen, round(end - start - chosen, 1) + 0.0, end, *errors)
