"""Routes round the obstacles of a table, by way of their corners."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import repeat

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from areagame._model.picture import Point
from areagame.boards._board import SLACK, Routes, limit_of
from areagame.boards._memo import Memo
from areagame.boards._outlines import Outline, Viewpoints
from areagame.boards._table_points import GRAIN, SKIN, SPELT, along, first_within, inner_corners, spell

_MOST_POINTS = 16_384
_MOST_LINES = 49_152
_HALT_SPACING = 0.5


class TableRoutes(Routes):
    """Where one kind of mover can go. It may follow the edge of an obstacle.

    A path lists the points at which the route bends. Every point that a method works out is rounded to a tenth of an
    inch, and is still legal after rounding.
    """

    def __init__(
        self, ground: BaseGeometry, points: Memo[str, Point], landmarks: Sequence[str], straight: bool
    ) -> None:
        self.straight = straight
        """Each move is one straight line."""
        self._islands = [Outline(island) for island in shapely.get_parts(ground)]
        self._points = points
        self._landmarks = landmarks
        self._allowed = Outline(shapely.orient_polygons(ground.buffer(SKIN, join_style="mitre")))
        self._corners = inner_corners(ground)
        self._corner_places = [spell(*corner) for corner in self._corners]
        self._no_way = (math.inf,) * len(self._corners)
        self._open: Memo[str, bool] = Memo(lambda place: self._allowed.encloses(points[place]), _MOST_POINTS)
        self._in_view = Memo(self._corners_in_view, _MOST_POINTS)
        self._costs_to = Memo(self._corner_costs_to, _MOST_POINTS)
        self._onward = lru_cache(_MOST_LINES)(self._first_leg)
        self._legs = lru_cache(_MOST_POINTS)(self._leg)
        self.walks = lru_cache(_MOST_LINES)(self._stride if straight else self._walk)

    def allows(self, place: str) -> bool:
        """Whether the mover may stand there."""
        return self._open[place]

    def is_clear(self, start: str, end: str) -> bool:
        """Whether the mover may go in a straight line."""
        return self._open[start] and not self._allowed.meets(self._points[start], self._points[end])

    def cost(self, start: str, end: str) -> float:
        return self._onward(start, end)[0]

    def path(self, start: str, end: str) -> Sequence[str]:
        path = []
        while self._points[start] != self._points[end] and (start := self._onward(start, end)[1]):
            path.append(start)
        return path

    def reach(self, start: str, allowance: float) -> Mapping[str, float]:
        costs = [(place, self.cost(start, place)) for place in self._landmarks if place != start]
        return {place: cost for place, cost in sorted(costs, key=lambda each: each[1]) if cost <= limit_of(allowance)}

    def walk(self, start: str, end: str, allowance: float) -> Sequence[str]:
        """One move toward a place, as spelt points. A straight mover makes one leg."""
        walked = self.walks(start, end, allowance)
        return walked if self.straight else list(walked)

    def nearest(self, start: str, end: str) -> str | None:
        """The end itself, or else the point nearest to it that can be reached from the start."""
        if self._onward(start, end)[0] < math.inf:
            return end
        if not self.allows(start):
            return None
        island = min(self._islands, key=lambda island: island.nearest(self._points[start])[0])
        return spell(*island.nearest(self._points[end])[1])

    def halts(self, start: str, end: str, enemies: Sequence[str], fire_range: float) -> Iterator[str]:
        """The first point within range of an enemy, and then a point every half inch."""
        origin, finish = self._points[start], self._points[end]
        length = math.dist(origin, finish)
        reach = length + fire_range + 2 * GRAIN
        centres = [centre for enemy in enemies if math.dist(origin, centre := self._points[enemy]) <= reach]
        distance = first_within(origin, finish, centres, fire_range) if centres else None

        def in_range(point: Point) -> bool:
            return min(map(math.dist, repeat(point), centres)) <= fire_range + SLACK

        if distance is None and centres and in_range(origin):
            distance = 0
        while distance is not None and distance < length:
            if halt := self.rounded(start, along(origin, finish, distance), length, in_range):
                yield halt
            distance += _HALT_SPACING
        yield end

    def rounded(
        self, start: str, point: Point, allowance: float, suits: Callable[[Point], bool] | None = None
    ) -> str | None:
        """The round point next to an exact one that a straight move from the start can end on, if there is one."""
        if not self._open[start]:
            return None
        origin, limit, x, y = self._points[start], allowance + SLACK, point[0] * 10, point[1] * 10
        near_x, near_y = round(x), round(y)
        close_x, close_y = near_x / 10, near_y / 10
        far_x, far_y = (near_x + (1 if x > near_x else -1)) / 10, (near_y + (1 if y > near_y else -1)) / 10
        second, third = (close_x, far_y), (far_x, close_y)
        if abs(x - near_x) >= abs(y - near_y):
            second, third = third, second
        for end in (close_x, close_y), second, third, (far_x, far_y):
            if math.dist(origin, end) <= limit and (not suits or suits(end)) and not self._allowed.meets(origin, end):
                if (place := f"{SPELT[end[0]]},{SPELT[end[1]]}") not in self._points:
                    self._points.keep(place, end)
                return place
        return None

    def _corners_in_view(self, place: str) -> dict[int, float]:
        """The distance to each, by its index."""
        point, corners = self._points[place], self._corners
        return {index: math.dist(point, corners[index]) for index in self._viewpoints.seeing(point)}

    @cached_property
    def _viewpoints(self) -> Viewpoints:
        return Viewpoints(self._allowed, self._corners)

    @cached_property
    def _between_corners(self) -> list[list[float]]:
        costs = np.full((len(self._corners),) * 2, math.inf)
        for index, place in enumerate(self._corner_places):
            for other, distance in self._in_view[place].items():
                costs[index, other] = distance
        for by_way_of in range(len(costs)):
            np.minimum(costs, costs[:, by_way_of, None] + costs[by_way_of], out=costs)
        return list(costs.T.tolist())

    def _corner_costs_to(self, end: str) -> tuple[float, ...]:
        between = self._between_corners
        ways = [map(distance.__add__, between[corner]) for corner, distance in self._in_view[end].items()]
        return tuple(map(min, self._no_way, *ways)) if ways else self._no_way

    def _first_leg(self, start: str, end: str) -> tuple[float, str]:
        """What the whole route costs, and where it first bends or ends: nowhere, if there is no route."""
        origin, finish = self._points[start], self._points[end]
        if self._open[start] and not self._allowed.meets(origin, finish):
            return math.dist(origin, finish), end
        onward = self._costs_to[end]
        best, bend, longest = math.inf, "", 0.0
        for corner, distance in self._in_view[start].items():
            cost = distance + onward[corner]
            if cost < best + SLACK and distance and (cost < best - SLACK or distance > longest):
                best, bend, longest = cost, self._corner_places[corner], distance
        return best, bend

    def _leg(self, start: str, end: str, allowance: float) -> str | None:
        """Where a move ends that follows a clear line as far as it may."""
        origin, finish = self._points[start], self._points[end]
        if (length := math.dist(origin, finish)) <= allowance + SLACK:
            return spell(*finish) if length else None
        (x, y), (to_x, to_y) = origin, finish
        while allowance >= GRAIN:
            share = allowance / length
            if stop := self.rounded(start, (x + share * (to_x - x), y + share * (to_y - y)), allowance):
                return stop if self._points[stop] != origin else None
            allowance -= GRAIN
        return None

    def _walk(self, start: str, end: str, allowance: float) -> Sequence[str]:
        walked, points = [], self._points
        while points[start] != points[end] and (bend := self._onward(start, end)[1]):
            if stop := self._legs(start, bend, allowance):
                walked.append(stop)
            allowance -= math.dist(points[start], points[bend])
            if allowance <= 0:
                break
            start = bend
        return tuple(walked)

    def _stride(self, start: str, end: str, allowance: float) -> Sequence[str]:
        """One straight leg. It runs on past a corner for as long as that brings the next bend nearer."""
        bend = self._onward(start, end)[1]
        if not bend:
            return ()
        origin, corner = self._points[start], self._points[bend]
        to_corner = math.dist(origin, corner)
        if corner != self._points[end] and to_corner < allowance:
            next_bend = self._onward(bend, end)[1]
            x, y = self._points[next_bend]
            abreast = (
                (x - origin[0]) * (corner[0] - origin[0]) + (y - origin[1]) * (corner[1] - origin[1])
            ) / to_corner
            if min(abreast, allowance) > to_corner + 2 * GRAIN:
                stop = self.rounded(start, along(origin, corner, min(abreast, allowance)), allowance)
                if stop and not self._allowed.meets(self._points[stop], (x, y)):
                    return (stop,)
        return (stop,) if (stop := self._legs(start, bend, allowance)) else ()
