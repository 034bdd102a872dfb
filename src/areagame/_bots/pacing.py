"""Which decisions `search` thinks about, so that its allowance lasts the game.

It goes by a few games that its guide plays from set-up, on fixed seeds. They depend on the rules alone.
"""

import functools
import math
import statistics
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from areagame._bots.memory import Tally
from areagame._bots.plans import Offer, on_offer, orders_for
from areagame._engine.game import Game, Player, View, start
from areagame._engine.machine import Setup
from areagame._engine.orders import at_random
from areagame._model.decisions import Decision
from areagame._model.errors import Notice, describe
from areagame._model.options import Option
from areagame._rules.ruleset import RuleSet

TRIAL_GAMES = 6
IMAGINING = 12
"""The work of setting an imagined game up."""
_WITHOUT_ORDERS = 0.1
"""The weight of a kind of decision that no order answers, if it comes once a game."""
_FAR_ORDERS = 0.1
"""The weight of one that many orders answer, if they have no horizon."""
_MANY_ORDERS = 4
_SHYNESS = 4
"""How steeply its effort falls as the guide earns its trust."""
_KEENEST, _KEENEST_UNGUIDED = 5, 300
"""The highest rates. A scenario's own bot leaves little to find in its routine decisions."""
_SHORT_GAME = 400
"""In a game of less work than this, thought is so cheap that the rate may rise in proportion."""


def work(events: int, decisions: int) -> int:
    """A measure of play that follows its time, but is the same on any machine."""
    return events + 3 * decisions


@contextmanager
def left_out() -> Iterator[None]:
    """A fault that only an imagined game runs into does not end the real one."""
    try:
        yield
    except Exception as error:
        cause = describe(error.__cause__ or error)
        text = f"The player search left out an imagined game that crashed ({cause}). Look for it with: areagame check"
        warnings.warn(text, Notice, stacklevel=1)


def guide_of(rules: RuleSet) -> Player:
    return rules.players.get("standard", at_random)


def lead(scores: Mapping[str, float], side: str | None) -> float:
    """A side's score less that of the best of the others."""
    return scores.get(side or "", 0) - max((score for each, score in scores.items() if each != side), default=0)


def sort_of(view: View) -> str:
    """The kind of the decision and the icon of the unit that it names, marked if that has orders with a horizon."""
    assert view.decision is not None
    unit, counter = view.state.units.get(view.decision.unit or ""), view.rules.display.counter
    face = counter(view, unit) if counter and unit else None
    near = any(order.horizon for order in orders_for(view, unit))
    return " ".join(filter(None, (view.decision.kind, face.icon if face else "", "near" * near)))


class Sort(NamedTuple):
    """Decisions of one sort, in a usual game."""

    counts: Mapping[int, float]
    """By turn."""
    weight: float
    """1 if many orders differ over them. It is less if few do, and least for routine ones."""
    horizon: float
    """The turns that an imagined game lasts."""


_UNSEEN = Sort({}, _WITHOUT_ORDERS, math.inf)


class Pace(NamedTuple):
    """How one side's game usually goes."""

    sorts: Mapping[str, Sort]
    turns: Mapping[int, float]
    """The work of each."""
    keenest: float
    spread: float
    """The standard deviation of the side's final lead."""

    @property
    def game(self) -> float:
        """The work of a whole game."""
        return sum(self.turns.values())

    def rollout(self, sort: str, turn: int) -> float:
        """The work of one imagined game, from the middle of a turn."""
        end = turn + self.sorts.get(sort, _UNSEEN).horizon
        return IMAGINING + sum(each / (1 + (at == turn)) for at, each in self.turns.items() if turn <= at < end)

    def effort(self, sort: str, turn: int, left: float, tallies: Mapping[str, Tally]) -> float:
        """The share of a full race that a decision is worth, with `left` work to spend for each rollout of a race.

        It is less where rivals have done badly. With no horizon it is more when late, as rollouts are then less noisy.
        """

        def appeal(name: str, rollout: float) -> float:
            kind, trust = self.sorts.get(name, _UNSEEN), tallies.get(name, Tally()).trust(2 * self.spread)
            return (
                kind.weight
                * math.exp(-_SHYNESS * trust)
                * (math.sqrt(self.game / rollout) if kind.horizon == math.inf else 1)
            )

        demand = 0.0
        for name, kind in self.sorts.items():
            usage = tallies.get(name, Tally()).usage
            for at, count in kind.counts.items():
                if at >= turn:
                    rollout = self.rollout(name, at)
                    demand += count / (1 + (at == turn)) * appeal(name, rollout) * usage * rollout
        return min(self.keenest, left / (demand or 1)) * appeal(sort, self.rollout(sort, turn))


def pace_of(view: View) -> Pace:
    return _paces(Setup(view.setup.recipe, view.setup.rules, 0))[view.side or ""]


def played_out(game: Game, player: Player) -> Iterator[tuple[View, Decision, Option[Any]]]:
    """Lets a player take every side to the end, and yields each choice before it is made."""
    while (decision := game.decision) is not None:
        view = View(game.machine, decision.side, shared=True)
        answer = player(view)
        yield view, decision, decision.option(answer) if isinstance(answer, str) else answer
        game.answer(answer)


@functools.lru_cache(maxsize=16)
def _paces(setup: Setup) -> dict[str, Pace]:
    asked: dict[str, dict[str, Counter[int]]] = {side: defaultdict(Counter) for side in setup.rules.deciders}
    offers: dict[str, dict[int, Offer]] = defaultdict(dict)  # by sort and turn
    events: Counter[int] = Counter()
    decisions: Counter[int] = Counter()
    scores: list[Mapping[str, float]] = []
    for seed in range(TRIAL_GAMES):
        with left_out():
            game = start(setup._replace(seed=seed))
            for view, decision, usual in played_out(game, guide_of(setup.rules)):
                decisions[view.turn] += 1
                if not decision.petty:
                    sort = sort_of(view)
                    asked[decision.side][sort][view.turn] += 1
                    if view.turn not in offers[sort]:
                        offers[sort][view.turn] = on_offer(view, usual)
            events.update(event.turn for event in game.events)
            scores.append(game.machine.ctx.scores())
    turns = {turn: work(events[turn], decisions[turn]) / TRIAL_GAMES for turn in events | decisions}
    keenest: float = _KEENEST if "standard" in setup.rules.players else _KEENEST_UNGUIDED
    keenest *= max(1, _SHORT_GAME / (sum(turns.values()) or 1))
    return {
        side: Pace(
            {name: _sort(counts, offers[name].values()) for name, counts in sorts.items()},
            turns,
            keenest,
            statistics.stdev(lead(each, side) for each in scores) if len(scores) > 1 else 0,
        )
        for side, sorts in asked.items()
    }


def _sort(counts: Counter[int], offers: Collection[Offer]) -> Sort:
    horizon = max((plan.horizon for offer in offers for plans in offer.values() for plan in plans), default=math.inf)
    choice = min(1, statistics.fmean(map(len, offers)) / _MANY_ORDERS)
    weight = max(
        choice**2 * (_FAR_ORDERS if horizon == math.inf else 1),
        _WITHOUT_ORDERS / math.sqrt(counts.total() / TRIAL_GAMES),
    )
    return Sort({turn: count / TRIAL_GAMES for turn, count in counts.items()}, weight, horizon)
