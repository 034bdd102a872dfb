"""One move on a measured table: where it might sensibly end, and why it may not end somewhere else."""

import math
from collections.abc import Mapping, Sequence

from attrs import frozen

from areagame._model.errors import IllegalChoice
from areagame._model.picture import Point
from areagame.boards._board import SLACK
from areagame.boards._plane import GRAIN, along, first_within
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
    goals: tuple[str, ...]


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
        self.allowance = allowance
        self._table = table
        self._mover = mover
        self._closed = closed
        self._routes = table.routes(mover, closed)
        self._origin = table.point(start)
        self._clearance = clearance
        self._shunned = [
            point for point in map(table.point, keep_clear) if math.dist(self._origin, point) <= allowance + clearance
        ]

    def path(self, end: str) -> Sequence[str]:
        """The points at which the move bends and ends."""
        return (end,) if self._routes.straight else self._routes.path(self.start, end)

    def refusal(self, end: str) -> str | None:
        """Why the move may not end there, as a sentence: None if it may."""
        table, routes = self._table, self._routes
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
        if self._first_block(self.path(end), self._clearance):
            return f'The way to {end} passes within {self._clearance:g}" of an enemy.'
        return None

    def typed(self, text: str, rule: str) -> str:
        """The point that a player has typed. If the move may not end there, `IllegalChoice` cites the rule."""
        place = self._table.parse(text)
        if place is None:
            raise IllegalChoice(f'"{text}" is not a point. Give inches across and up the table, as in "12.5,30".')
        if reason := self.refusal(place):
            raise IllegalChoice(f"{reason} ({rule})")
        return place

    def toward(self, goal: str) -> str | None:
        """As far as the move can go on the way to a place. None if it can make no headway."""
        path = self._routes.walk(self.start, goal, self.allowance)
        if not path:
            return None
        if self._routes.straight and not self._shunned:
            return path[-1]
        if block := self._first_block(path, self._clearance):
            return self._short_of(*block)
        return path[-1] if self._is_legal(path[-1]) else None

    def destinations(self, goals: Mapping[str, str]) -> Sequence[Destination]:
        """`toward` for many goals, given as id and place. Goals that lead to the same point share one entry."""
        served: dict[str, list[str]] = {}
        for goal, place in goals.items():
            if end := self.toward(place):
                served.setdefault(end, []).append(goal)
        return [Destination(end, tuple(ids)) for end, ids in served.items()]

    def into_range(self, target: str, inches: float) -> str | None:
        """The first point on the way to a place that is within a range of it, if this move gets there."""
        table = self._table
        if table.in_range(self.start, target, inches) or not table.in_range(
            self.start, target, inches + self.allowance
        ):
            return None
        goal = self._routes.nearest(self.start, target)
        leg_start = self.start
        for bend in self._routes.walk(self.start, goal, self.allowance) if goal else ():
            for halt in self._routes.halts(leg_start, bend, (target,), inches):
                if table.in_range(halt, target, inches):
                    return halt if self._is_legal(halt) else None
            leg_start = bend
        return None

    def into_contact(self, target: str) -> str | None:
        return self.into_range(target, self._table.map.contact)

    def into_cover(self) -> str | None:
        """The nearest point in cover, if the unit is not in cover and this move gets there."""
        end = None if self._table.in_cover(self.start) else self._table.nearest_cover(self.start)
        return end if end and self._is_legal(end) else None

    def away_from(self, threats: Sequence[str]) -> str | None:
        """The full move that ends farthest from the nearest threat, if one ends farther than the unit is now."""
        points = [self._table.point(threat) for threat in threats]

        def safety(point: Point) -> float:
            return min([math.dist(point, threat) for threat in points], default=0)

        now = safety(self._origin)
        ends = [(safety(end), end) for end in self._ends(self.allowance).values()]
        for gap, end in sorted(ends, reverse=True):
            if gap > now + GRAIN and (place := self._rounded(end)):
                return place
        return None

    def around(self) -> Mapping[str, str]:
        """The full straight moves that are legal, by heading: "up", "up and left" and so on, as the table is drawn."""
        ends = self._ends(self.allowance)
        return {heading: place for heading, end in ends.items() if (place := self._rounded(end))}

    def _ends(self, length: float) -> dict[str, Point]:
        x, y = self._origin
        return {heading: (x + length * east, y + length * north) for heading, (east, north) in _HEADINGS.items()}

    def _rounded(self, end: Point) -> str | None:
        place = self._routes.rounded(self.start, end, self.allowance)
        return place if place and self._is_legal(place) else None

    def _is_legal(self, end: str) -> bool:
        """`refusal` without the words."""
        routes = self._routes
        return (
            0 < self._table.distance(self.start, end) <= self.allowance + SLACK
            and (
                routes.is_clear(self.start, end)
                if routes.straight
                else routes.cost(self.start, end) <= self.allowance + SLACK
            )
            and not (self._shunned and self._first_block(self.path(end), self._clearance))
        )

    def _first_block(self, path: Sequence[str], clearance: float) -> tuple[str, str, float] | None:
        """The first leg that closes to within the clearance, and how far along it that happens."""
        leg_start = self.start
        for bend in path:
            ends = self._table.point(leg_start), self._table.point(bend)
            distance = first_within(*ends, self._shunned, clearance - 1000 * SLACK)
            if distance is not None:
                return leg_start, bend, distance
            leg_start = bend
        return None

    def _short_of(self, leg_start: str, bend: str, distance: float) -> str | None:
        distance -= 2 * GRAIN
        if distance < 2 * GRAIN:
            return leg_start if self._is_legal(leg_start) else None
        point = along(self._table.point(leg_start), self._table.point(bend), distance)
        end = self._routes.rounded(leg_start, point, distance + GRAIN)
        return end if end and self._is_legal(end) else None
