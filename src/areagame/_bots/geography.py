"""Any board as a bot sees it: how near things are, and what is worth going to."""

import functools
import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import compress
from operator import mul, truediv
from typing import NamedTuple

from areagame._model.errors import AreagameError
from areagame._model.state import Unit
from areagame._rules.position import Position
from areagame.boards._board import Board
from areagame.boards._memo import Memo

FAR = 30.0
"""In steps."""
_MOST_PLACES = 600
_SAMPLE = 24
_STEPS_APART = 8


def _table(entry: Callable[[str, str], float]) -> Memo[str, Memo[str, float]]:
    return Memo(lambda one: Memo(functools.partial(entry, one), _MOST_PLACES), _MOST_PLACES)


class Geography:
    """Distances are in steps: a hex or a line, or on a large board an eighth of the usual distance between places."""

    def __init__(self, board: Board) -> None:
        self.board = board
        sample = board.places[:: 1 + len(board.places) // _SAMPLE]
        apart = [far for one in sample for other in sample if (far := board.distance(one, other)) < math.inf]
        self._step = max(1, statistics.fmean(apart or [1]) / _STEPS_APART)
        self.range = _table(lambda one, other: min(FAR, board.distance(one, other) / self._step))
        self.nearness = _table(lambda one, other: 1 / (1 + self.range[one][other] ** 2 / 4))
        self.walk = _table(self._walk)
        """By the goal, and then the start. Where a walker has no route it is twice the range."""
        self.walk_from = _table(lambda start, goal: self.walk[goal][start])
        self.ground: Memo[str, str] = Memo(self._ground, _MOST_PLACES)
        self.named = frozenset(board.places)

    def _walk(self, goal: str, start: str) -> float:
        cost = math.inf
        with suppress(AreagameError):  # nobody walks on this board
            cost = self.board.routes().cost(start, goal) / self._step
        return min(FAR, cost if cost < math.inf else 2 * self.range[goal][start])

    def _ground(self, place: str) -> str:
        board = self.board
        if hasattr(board, "terrain"):
            return str(board.terrain(place))
        if hasattr(board, "in_cover"):
            return "cover" if board.in_cover(place) else ""
        return str(board.areas[place].terrain) if hasattr(board, "areas") else ""


geography_of = functools.lru_cache(maxsize=16)(Geography)


class Presence(NamedTuple):
    """Of some units, as seen from a place. All but `nearest` are sums of strength."""

    here: float
    beside: float
    about: float
    nearest: float


class Field:
    """Where one side's friends, enemies and objectives are."""

    def __init__(self, position: Position, side: str) -> None:
        self.geography = geography_of(position.board)
        self.friends: dict[str, float] = defaultdict(float)
        self.enemies: dict[str, float] = defaultdict(float)
        for unit in position.state.units.values():
            if unit.place is not None:
                (self.friends if unit.side == side else self.enemies)[unit.place] += position.strength(unit)
        self.wanted = position.objectives(side)
        """What it has yet to win."""
        self.held = {
            place: worth
            for other in position.rules.sides
            if other.id != side and not other.automated
            for place, worth in position.objectives(other.id).items()
            if place not in self.wanted
        }
        """What only another side has yet to win."""

    def about(self, stacks: Mapping[str, float], place: str) -> float:
        """The strength around a place, which counts for less the farther off it is."""
        return float(sum(map(mul, map(self.geography.nearness[place].__getitem__, stacks), stacks.values())))

    def presence(self, stacks: Mapping[str, float], place: str) -> Presence:
        ranges = list(map(self.geography.range[place].__getitem__, stacks))
        here, nearest = stacks.get(place, 0), min(ranges, default=FAR)
        beside = sum(compress(stacks.values(), map((1.0).__ge__, ranges))) - here if nearest <= 1 else 0
        return Presence(here, beside, self.about(stacks, place), nearest)

    def pull(self, goals: Mapping[str, float], place: str) -> tuple[float, float]:
        """The most points for the walk that any of these goals offers, and the walk to the nearest."""
        walks = list(map(self.geography.walk_from[place].__getitem__, goals))
        return 2 * max(map(truediv, goals.values(), map((2.0).__add__, walks)), default=0), min(walks, default=FAR)

    def left_for(self, position: Position, unit: Unit, start: str) -> dict[str, float]:
        """The objectives, each halved for every place with friends that is nearer to it than a unit is.

        One that is already held counts only as far as enemies are near it.
        """
        walk, ranges = self.geography.walk, self.geography.range
        others = [at for at, strength in self.friends.items() if at != unit.place or strength > position.strength(unit)]
        threatened = {
            goal: worth / (1 + (min(map(ranges[goal].__getitem__, self.enemies), default=FAR) / 3) ** 2)
            for goal, worth in self.held.items()
        }
        return {
            goal: worth * 0.5 ** _nearer(walk[goal], others, start)
            for goal, worth in {**threatened, **self.wanted}.items()
        }


def _nearer(walks: Mapping[str, float], others: Iterable[str], start: str) -> float:
    own = walks[start]
    return sum([1 if walks[other] < own else 0.5 for other in others if walks[other] <= own])
