"""Which decisions `search` thinks about. A bot remembers nothing, so it cannot count what it has spent.

It goes by a few games that its guide plays from set-up, on fixed seeds. They depend on the rules alone.
"""

import functools
import math
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from areagame._engine.game import Game, start
from areagame._engine.machine import Setup
from areagame._engine.orders import at_random
from areagame._engine.view import View
from areagame._model.decisions import Decision, Option
from areagame._players.plans import on_offer
from areagame._rules.contributions import Player
from areagame._rules.ruleset import RuleSet

TRIAL_GAMES = 6
THOUGHTS = 60
"""A side's thinking in one game costs about as much as this many searches that each play the game from its start."""
_WITHOUT_ORDERS = 0.3
"""The weight of a kind of decision that no order answers, if it comes once a game."""
_MANY_ORDERS = 4
_KEENEST, _KEENEST_UNGUIDED = 4, 100
"""The highest rates. A scenario's own bot leaves little to find in its routine decisions."""
_LEAST_COST = 0.03
"""Of a rollout, in whole games: imagining the position is not free."""


def guide_of(rules: RuleSet) -> Player:
    return rules.players.get("standard", at_random)


def _guided(game: Game) -> Iterator[tuple[View, Decision, Option[Any]]]:
    """Lets the guide play every side to the end, and yields each choice before it is made."""
    guide = guide_of(game._machine.rules)
    while (decision := game.decision) is not None:
        view = View(game._machine, decision.side, shared=True)
        answer = guide(view)
        yield view, decision, decision.option(answer) if isinstance(answer, str) else answer
        game.choose(answer)


def lead(scores: Mapping[str, float], side: str | None) -> float:
    """A side's score less that of the best of the others."""
    return scores.get(side or "", 0) - max((score for each, score in scores.items() if each != side), default=0)


class Pace(NamedTuple):
    """How one side's game usually goes."""

    weights: Mapping[str, float]
    """By kind of decision: 1 if many orders differ over it. It is less if few do, and least for a routine kind."""
    costs: Mapping[int, float]
    """By turn: the share of a game that a rollout has still to play."""
    rate: float
    spread: float
    """The standard deviation of the side's final lead."""

    def chance(self, kind: str, turn: int) -> float:
        """How likely a decision is to be searched. A late one is likelier, as its rollouts are short and less noisy."""
        weight = self.weights.get(kind, _WITHOUT_ORDERS)
        return min(1, self.rate * weight / math.sqrt(self.costs.get(turn, _LEAST_COST)))


def pace_of(view: View) -> Pace:
    return _paces(Setup(view._machine.setup.recipe, view._rules, 0))[view.side or ""]


@functools.lru_cache(maxsize=16)
def _paces(setup: Setup) -> dict[str, Pace]:
    asked: dict[str, Counter[tuple[str, int]]] = {side: Counter() for side in setup.rules.deciders}
    orders: dict[str, dict[int, int]] = {}  # by kind and turn: how many other options the orders would take
    turns: list[int] = []
    left: dict[int, list[int]] = {}
    scores = []
    for seed in range(TRIAL_GAMES):
        game, began = start(setup._replace(seed=seed), thrifty=True), len(turns)
        for view, decision, usual in _guided(game):
            turns.append(game.state.turn)
            if turns[-1] not in orders.setdefault(decision.kind, {}):
                orders[decision.kind][turns[-1]] = len(on_offer(view, usual))
            asked[decision.side][decision.kind, turns[-1]] += not decision.petty
        for number in range(began, len(turns)):
            left.setdefault(turns[number], []).append(len(turns) - number)
        scores.append(game._machine.ctx.scores())
    costs = {turn: _LEAST_COST + statistics.fmean(each) * TRIAL_GAMES / len(turns) for turn, each in left.items()}
    keenest = _KEENEST if "standard" in setup.rules.players else _KEENEST_UNGUIDED
    spreads = {side: statistics.stdev(lead(each, side) for each in scores) for side in asked}
    return {
        side: _affordable(Pace(_weights(+counts, orders), costs, keenest, spreads[side]), +counts)
        for side, counts in asked.items()
    }


def _weights(asked: Counter[tuple[str, int]], orders: Mapping[str, Mapping[int, int]]) -> dict[str, float]:
    kinds: Counter[str] = Counter()
    for (kind, _), count in asked.items():
        kinds[kind] += count
    return {
        kind: max(
            min(1, statistics.fmean(orders[kind].values()) / _MANY_ORDERS),
            _WITHOUT_ORDERS / math.sqrt(count / TRIAL_GAMES),
        )
        for kind, count in kinds.items()
    }


def _affordable(pace: Pace, asked: Counter[tuple[str, int]]) -> Pace:
    """The pace, slowed until the trial games would have kept to `THOUGHTS`."""
    while sum(count * pace.costs[turn] * pace.chance(kind, turn) for (kind, turn), count in asked.items()) > (
        THOUGHTS * TRIAL_GAMES
    ):
        pace = pace._replace(rate=pace.rate * 0.97)
    return pace
