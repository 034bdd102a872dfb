"""Shapes as plain numbers, and the questions that play asks of them.

shapely builds a shape, but a board keeps none of its objects: GEOS fills their indexes on first use with the GIL
released, which crashes when threads share them. For one point or line, plain arithmetic is faster too.
"""

import math
from bisect import bisect_left, bisect_right
from cmath import phase
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import or_
from typing import Generic, TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from areagame._model.picture import Point
from areagame.boards._memo import Memo

Item = TypeVar("Item")
Box = tuple[float, float, float, float]
"""Left, near, right and far."""

_MOST_GROUPS = 4096
_CELL = 2
"""The side of the squares by which an outline remembers what is near."""


class BoxIndex(Generic[Item]):
    """Finds the items whose boxes touch another. A set of items is an integer, with a bit for each."""

    def __init__(self, items: Sequence[Item], boxes: Sequence[Box]) -> None:
        self.sides = []
        for side in range(4):
            order = sorted((box[side], 1 << index) for index, box in enumerate(boxes))
            self.sides += [([at for at, _ in order], list(accumulate((bit for _, bit in order), or_, initial=0)))]
        self._items = items
        self.groups = Memo(self._group, _MOST_GROUPS)

    def touching(self, left: float, near: float, right: float, far: float) -> list[Item]:
        """The items, in their own order."""
        (lefts, by_left), (nears, by_near), (rights, by_right), (fars, by_far) = self.sides
        begun = by_left[bisect_right(lefts, right)] & by_near[bisect_right(nears, far)]
        return self.groups[begun & ~(by_right[bisect_left(rights, left)] | by_far[bisect_left(fars, near)])]

    def _group(self, bits: int) -> list[Item]:
        group = []
        while bits:
            group.append(self._items[(bits & -bits).bit_length() - 1])
            bits &= bits - 1
        return group


class Outline:
    """The edges of some polygons that do not overlap."""

    def __init__(self, *shapes: BaseGeometry) -> None:
        rings = [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(shapely.get_parts(shapes))]
        self.edges: list[Box] = [(*one, *other) for ring in rings for one, other in pairwise(ring) if one != other]
        boxes = [(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y)) for x, y, to_x, to_y in self.edges]
        self._index = BoxIndex(self.edges, boxes)
        self._cells = Memo(self._near_cell, _MOST_GROUPS)

    def meets(self, start: Point, end: Point) -> bool:
        """Whether a line crosses or touches an edge. One that lies wholly inside does not."""
        (x, y), (end_x, end_y) = start, end
        left, right = (x, end_x) if x < end_x else (end_x, x)
        near, far = (y, end_y) if y < end_y else (end_y, y)
        # This is `touching`, written out: most questions about a table come down to this method.
        (lefts, by_left), (nears, by_near), (rights, by_right), (fars, by_far) = self._index.sides
        begun = by_left[bisect_right(lefts, right)] & by_near[bisect_right(nears, far)]
        if not (boxed := begun & ~(by_right[bisect_left(rights, left)] | by_far[bisect_left(fars, near)])):
            return False
        east, north = end_x - x, end_y - y
        for from_x, from_y, to_x, to_y in self._index.groups[boxed]:
            if (east * (from_y - y) - north * (from_x - x)) * (east * (to_y - y) - north * (to_x - x)) <= 0:
                run, rise = to_x - from_x, to_y - from_y
                if (run * (y - from_y) - rise * (x - from_x)) * (run * (end_y - from_y) - rise * (end_x - from_x)) <= 0:
                    return True
        return False

    def encloses(self, point: Point) -> bool:
        """Whether a point is inside. One on an edge may count either way."""
        inside = self._cells[point[0] // _CELL, point[1] // _CELL][1]
        return self._crosses_oddly(point) if inside is None else inside

    def nearest(self, point: Point) -> tuple[float, Point]:
        """The distance to the shape, and its nearest point."""
        edges, inside = self._cells[point[0] // _CELL, point[1] // _CELL]
        if self._crosses_oddly(point) if inside is None else inside:
            return 0, point
        return _nearest_on(edges, point)

    def _crosses_oddly(self, point: Point) -> bool:
        (x, y), inside = point, False
        for from_x, from_y, to_x, to_y in self._index.touching(x, y, math.inf, y):
            if (from_y > y) != (to_y > y) and x < from_x + (y - from_y) * (to_x - from_x) / (to_y - from_y):
                inside = not inside
        return inside

    def _near_cell(self, cell: Point) -> tuple[tuple[Box, ...], bool | None]:
        """The edges that may be the nearest to a point in a square, and whether it is inside: None if partly."""
        x, y = centre = (cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL
        spread, radius, gaps = 0.71 * _CELL, 2.0 * _CELL, {}
        while self.edges:
            near = self._index.touching(x - radius, y - radius, x + radius, y + radius)
            gaps = {edge: _nearest_on((edge,), centre)[0] for edge in near}
            if gaps and min(gaps.values()) + 2 * spread <= radius:
                break
            radius *= 2
        least = min(gaps.values(), default=math.inf)
        edges = tuple([edge for edge, gap in gaps.items() if gap <= least + 2 * spread])
        return edges, self._crosses_oddly(centre) if least > spread else None


def _nearest_on(edges: Sequence[Box], point: Point) -> tuple[float, Point]:
    (x, y), least, found = point, math.inf, point
    for from_x, from_y, to_x, to_y in edges:
        run, rise = to_x - from_x, to_y - from_y
        square = run * run + rise * rise
        share = ((x - from_x) * run + (y - from_y) * rise) / square
        if 0 < share < 1:
            foot = from_x + share * run, from_y + share * rise
            gap = abs(((from_y - y) * run - (from_x - x) * rise) / square) * math.sqrt(square)
        else:
            foot = (from_x, from_y) if share <= 0 else (to_x, to_y)
            gap = math.sqrt((x - foot[0]) * (x - foot[0]) + (y - foot[1]) * (y - foot[1]))
        if gap < least:
            least, found = gap, foot
    return least, found


class Viewpoints:
    """What can be seen from each of some points inside an outline, whose edges have the inside on their left.

    The view from a point is cut into sectors at every vertex, so that one edge ends the view in each.
    """

    def __init__(self, outline: Outline, points: Sequence[Point]) -> None:
        edges = np.array(outline.edges, float).reshape(-1, 4).view(complex)
        self._views: list[tuple[int, complex, list[float], list[complex]]] = []
        for index, point in enumerate(complex(*point) for point in points):
            one, other = (edges - point).T
            angles = np.unique(np.append(np.angle(one), (-math.pi, math.pi)))
            facing = (area := (one.conj() * other).imag) > 0
            one, other, area = one[facing], other[facing], area[facing]
            rays = np.exp(-0.5j * (angles[:-1] + angles[1:]))[:, None]
            before, after = (rays * one).imag, (rays * other).imag
            nearness = np.where((before <= 0) & (after >= 0), (after - before) / area, 0)
            walls = ((other - one).conj() * 1j / area)[nearness.argmax(axis=1)]
            turns = walls[1:] != walls[:-1]
            self._views.append((index, point, angles[1:-1][turns].tolist(), walls[np.append(True, turns)].tolist()))

    def seeing(self, point: Point) -> list[int]:
        """The indexes of those with a clear line to a point."""
        end = complex(*point)
        return [
            index
            for index, eye, bounds, walls in self._views
            if ((line := end - eye) * walls[bisect_right(bounds, phase(line))]).real < 1
        ]
