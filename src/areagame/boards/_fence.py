"""Whether one line meets the outline of a shape."""

from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from areagame._model.picture import Point
from areagame.boards._memo import Memo

_CELL = 4
_MOST_BOXES = 8192

_Edge = tuple[float, float, float, float]


class Fence:
    """The edges of a shape. For a single line, testing the few that are near is much faster than a call to shapely."""

    def __init__(self, shape: BaseGeometry) -> None:
        rings = [ring.coords[:] for ring in shapely.get_rings(shapely.get_parts(shape))]
        self._edges: list[_Edge] = [
            (x, y, next_x, next_y) for ring in rings for (x, y), (next_x, next_y) in pairwise(ring)
        ]
        self._index = shapely.STRtree([shapely.LineString([edge[:2], edge[2:]]) for edge in self._edges])
        self._near = Memo(self._edges_between, _MOST_BOXES)

    def meets(self, start: Point, end: Point) -> bool:
        """Whether the line crosses or touches an edge. One that lies wholly inside the shape does not."""
        (x, y), (end_x, end_y) = start, end
        east, north = end_x - x, end_y - y
        for from_x, from_y, to_x, to_y in self._near[x // _CELL, y // _CELL, end_x // _CELL, end_y // _CELL]:
            one, other = east * (from_y - y) - north * (from_x - x), east * (to_y - y) - north * (to_x - x)
            if one * other > 0:
                continue
            if one == other:  # they lie on one line, or the line is a point
                if shapely.MultiPoint([start, end]).convex_hull.intersects(
                    shapely.LineString([(from_x, from_y), (to_x, to_y)])
                ):
                    return True
                continue
            run, rise = to_x - from_x, to_y - from_y
            if (run * (y - from_y) - rise * (x - from_x)) * (run * (end_y - from_y) - rise * (end_x - from_x)) <= 0:
                return True
        return False

    def _edges_between(self, cells: tuple[float, float, float, float]) -> list[_Edge]:
        """Every edge that a line from one cell of a coarse grid to another could meet."""
        (left, right), (near, far) = sorted(cells[::2]), sorted(cells[1::2])
        box = shapely.box(left * _CELL, near * _CELL, (right + 1) * _CELL, (far + 1) * _CELL)
        return [self._edges[index] for index in self._index.query(box)]
