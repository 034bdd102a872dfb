"""One move on a measured table: where it might sensibly end, and why it may not end somewhere else."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import repeat

from attrs import frozen

from areagame._model.errors import IllegalChoice
from areagame._model.picture import Point
from areagame.boards._board import SLACK
from areagame.boards._table_points import GRAIN, along, first_within
from areagame.boards._table_routes import TableRoutes
from areagame.boards._tabletop import Tabletop

_HEADINGS = {
    name: (math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4))
    for turn, name in enumerate(
        ("right", "up and right", "up", "up and left", "left", "down and left", "down", "down and right")
    )
}


@frozen
class Destination:
    """A legal end for a move, with the ids of the goals that it serves."""

    place: str
    """Where the move ends."""
    goals: tuple[str, ...]
    """The ids of the goals."""


class TableMove:
    """A move that a unit is about to make. Every place that it suggests is one that `refusal` accepts.

    The move may not close to within `clearance` of the places in `keep_clear`, though it may draw away from them.
    """

    def __init__(
        self,
        table: Tabletop,
        start: str,
        allowance: float,
        *,
        mover: str = "foot",
        closed: frozenset[str] = frozenset(),
        keep_clear: Sequence[str] = (),
        clearance: float = 0.5,
    ) -> None:
        self.start = start
        """Where the unit stands."""
        self.allowance = allowance
        """How many inches it may go."""
        self.table = table
        self._mover = mover
        self._closed = closed
        self._routes = table.routes(mover, closed)
        self._point = point = table.points.__getitem__
        self._origin = origin = point(start)
        self._clearance = clearance
        reach = allowance + clearance
        self._shunned = [each for each in map(point, keep_clear) if math.dist(origin, each) <= reach]

    def path(self, end: str) -> Sequence[str]:
        """The points at which the move bends and ends."""
        return (end,) if self._routes.straight else self._routes.path(self.start, end)

    def refusal(self, end: str) -> str | None:
        """Why the move may not end there, as a sentence: None if it may."""
        table, routes = self.table, self._routes
        if not routes.allows(end):
            obstacle = table.obstacle(end, end, self._mover, self._closed)
            return f"{end} is {obstacle}." if obstacle.startswith("off the table") else f"{end} is in {obstacle}."
        if table.point(end) == self._origin:
            return f"The unit is already at {end}."
        if routes.straight and not routes.is_clear(self.start, end):
            return f"A straight line to {end} crosses {table.obstacle(self.start, end, self._mover, self._closed)}."
        length = routes.cost(self.start, end)
        if length == math.inf:
            return f"No route leads to {end}."
        if length > self.allowance + SLACK:
            return (
                f'The way to {end} is {math.ceil(length * 100 - SLACK) / 100:g}", and the move is {self.allowance:g}".'
            )
        if self._first_block(self.path(end)):
            return f'The way to {end} passes within {self._clearance:g}" of an enemy.'
        return None

    def typed(self, text: str, rule: str) -> str:
        """The point that a player has typed. If the move may not end there, `IllegalChoice` cites the rule."""
        place = self.table.parse(text)
        if place is None:
            raise IllegalChoice(f'"{text}" is not a point. Give inches across and up the table, as in "12.5,30".')
        if reason := self.refusal(place):
            raise IllegalChoice(f"{reason} ({rule})")
        return place

    def toward(self, goal: str) -> str | None:
        """As far as the move can go on the way to a place. None if it can make no headway."""
        path = self._routes.walks(self.start, goal, self.allowance)
        if not path:
            return None
        if not self._shunned:
            return path[-1]
        if block := self._first_block(path):
            return self._short_of(*block)
        return path[0] if len(path) == 1 else self._if_legal(path[-1])

    def destinations(self, goals: Mapping[str, str]) -> Sequence[Destination]:
        """`toward` for many goals, given as id and place. Goals that lead to the same point share one entry."""
        served: dict[str, list[str]] = {}
        for goal, place in goals.items():
            if end := self.toward(place):
                served.setdefault(end, []).append(goal)
        return [Destination(end, tuple(ids)) for end, ids in served.items()]

    def into_range(self, target: str, inches: float) -> str | None:
        """The first point on the way to a place that is within a range of it, if this move gets there."""
        if not inches + SLACK < math.dist(self._origin, self._point(target)) <= inches + self.allowance + SLACK:
            return None
        halt = _first_in_range(self.table, self._routes, self.start, target, inches, self.allowance)
        return halt and self._if_legal(halt)

    def into_contact(self, target: str) -> str | None:
        """The first point on the way to a place that touches it, if this move gets there."""
        return self.into_range(target, self.table.map.contact)

    def into_cover(self) -> str | None:
        """The nearest point in cover, if the unit is not in cover and this move gets there."""
        end = None if self.table.in_cover(self.start) else self.table.nearest_cover(self.start)
        return end and self._if_legal(end)

    def away_from(self, threats: Sequence[str]) -> str | None:
        """The full move that ends farthest from the nearest threat, if one ends farther than the unit is now."""
        if not (points := set(map(self._point, threats))):
            return None
        ends = self._ends()
        ranges = [map(math.dist, repeat(point), (*ends, self._origin)) for point in points]
        *gaps, now = map(min, *ranges) if len(ranges) > 1 else ranges[0]
        for gap, end in sorted(zip(gaps, ends, strict=True), reverse=True):
            if gap <= now + GRAIN:
                break
            if place := self._rounded(end):
                return place
        return None

    def around(self) -> Mapping[str, str]:
        """The full straight moves that are legal, by heading: "up", "up and left" and so on, as the table is drawn."""
        ends = zip(_HEADINGS, map(self._rounded, self._ends()), strict=True)
        return {heading: place for heading, place in ends if place}

    def _ends(self) -> list[Point]:
        (x, y), length = self._origin, self.allowance
        return [(x + length * east, y + length * north) for east, north in _HEADINGS.values()]

    def _rounded(self, end: Point) -> str | None:
        place = _full_move(self._routes, self.start, end, self.allowance)
        moves = place and self._point(place) != self._origin
        return place if place and moves and not (self._shunned and self._first_block((place,))) else None

    def _if_legal(self, end: str) -> str | None:
        """The place, unless `refusal` would have something to say."""
        routes, limit = self._routes, self.allowance + SLACK
        if not 0 < math.dist(self._origin, self._point(end)) <= limit:
            return None
        is_open = routes.is_clear(self.start, end) if routes.straight else routes.cost(self.start, end) <= limit
        return end if is_open and not (self._shunned and self._first_block(self.path(end))) else None

    def _first_block(self, path: Sequence[str]) -> tuple[str, str, float] | None:
        """The first leg that closes to within the clearance, and how far along it that happens."""
        leg_start, origin = self.start, self._origin
        for bend in path:
            corner = self._point(bend)
            if (distance := first_within(origin, corner, self._shunned, self._clearance - 1000 * SLACK)) is not None:
                return leg_start, bend, distance
            leg_start, origin = bend, corner
        return None

    def _short_of(self, leg_start: str, bend: str, distance: float) -> str | None:
        distance -= 2 * GRAIN
        if distance < 2 * GRAIN:
            return self._if_legal(leg_start)
        point = along(self._point(leg_start), self._point(bend), distance)
        end = self._routes.rounded(leg_start, point, distance + GRAIN)
        return end and self._if_legal(end)


_full_move = lru_cache(maxsize=16_384)(TableRoutes.rounded)


@lru_cache(maxsize=16_384)
def _first_in_range(
    table: Tabletop, routes: TableRoutes, start: str, target: str, inches: float, allowance: float
) -> str | None:
    goal = routes.nearest(start, target)
    for bend in routes.walk(start, goal, allowance) if goal else ():
        for halt in routes.halts(start, bend, (target,), inches):
            if table.in_range(halt, target, inches):
                return halt
        start = bend
    return None
