"""Which decisions `search` thinks about. A bot remembers nothing, so it cannot count what it has spent.

It goes by a few games that its guide plays from set-up, on fixed seeds. They depend on the rules alone.
"""

import functools
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from areagame._engine.game import Game, start
from areagame._engine.machine import Setup
from areagame._engine.orders import at_random
from areagame._engine.view import View
from areagame._model.decisions import Decision
from areagame._rules.contributions import Player
from areagame._rules.ruleset import RuleSet

TRIAL_GAMES = 6
THOUGHTS = 7
"""A side's thinking in one game costs about as much as this many searches that each play the game from its start."""
_LEAST_COST = 0.03
"""Of a rollout, in whole games: imagining the position is not free."""


def guide_of(rules: RuleSet) -> Player:
    return rules.players.get("standard", at_random)


def guided(game: Game) -> Iterator[Decision]:
    """Lets the guide play every side to the end, and yields each decision before it is taken."""
    guide = guide_of(game._machine.rules)
    game._machine.thrifty = True
    while (decision := game._machine.decision) is not None:
        yield decision
        game.choose(guide(View(game._machine, decision.side, shared=True)))


def lead(scores: Mapping[str, float], side: str | None) -> float:
    """A side's score less that of the best of the others."""
    return scores.get(side or "", 0) - max((score for each, score in scores.items() if each != side), default=0)


class Pace(NamedTuple):
    """How one side's game usually goes."""

    kinds: Mapping[str, float]
    """How many decisions of each kind a game has, the petty ones aside."""
    costs: Mapping[int, float]
    """By turn: the share of a game that a rollout has still to play."""
    rate: float
    spread: float
    """The standard deviation of the side's final lead."""

    def chance(self, kind: str, turn: int) -> float:
        """How likely a decision is to be searched.

        Each kind of decision gets a like share of the thinking, so a rare one is always searched and a routine one now
        and then. Late decisions get more, as their rollouts are short and their results less noisy.
        """
        return min(1, self.rate / (self.kinds.get(kind, 1) * self.costs.get(turn, _LEAST_COST)))


def pace_of(view: View) -> Pace:
    return _paces(Setup(view._machine.setup.recipe, view._rules, 0))[view.side or ""]


@functools.lru_cache(maxsize=16)
def _paces(setup: Setup) -> dict[str, Pace]:
    asked: dict[str, Counter[tuple[str, int]]] = {side: Counter() for side in setup.rules.deciders}
    turns: list[int] = []
    left: dict[int, list[int]] = {}
    scores = []
    for seed in range(TRIAL_GAMES):
        game, began = start(setup._replace(seed=seed)), len(turns)
        for decision in guided(game):
            turns.append(game.state.turn)
            asked[decision.side][decision.kind, turns[-1]] += not decision.petty
        for number in range(began, len(turns)):
            left.setdefault(turns[number], []).append(len(turns) - number)
        scores.append(game._machine.ctx.scores())
    costs = {turn: _LEAST_COST + statistics.fmean(each) * TRIAL_GAMES / len(turns) for turn, each in left.items()}
    return {
        side: _affordable(+counts, costs, statistics.stdev(lead(each, side) for each in scores))
        for side, counts in asked.items()
    }


def _affordable(asked: Counter[tuple[str, int]], costs: Mapping[int, float], spread: float) -> Pace:
    """The keenest pace, to within a tenth, at which the trial games would have kept to `THOUGHTS`."""
    kinds: dict[str, float] = {}
    for (kind, _), count in asked.items():
        kinds[kind] = kinds.get(kind, 0) + count / TRIAL_GAMES
    pace = Pace(kinds, costs, 10_000, spread)
    while sum(count * costs[turn] * pace.chance(kind, turn) for (kind, turn), count in asked.items()) > (
        THOUGHTS * TRIAL_GAMES
    ):
        pace = pace._replace(rate=pace.rate * 0.9)
    return pace
