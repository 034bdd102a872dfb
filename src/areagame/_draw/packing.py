"""Finding room for boxes inside an area of any shape."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from areagame._draw.markup import Bounds
from areagame._model.picture import Point

_FARTHEST = 20
"""In boxes, from where they are wanted."""


def packed(
    room: BaseGeometry, count: int, size: Point, near: Point, taken: Sequence[Bounds] = (), shifts: int = 2
) -> list[Point] | None:
    """The centres, in reading order, of so many boxes in rows near a point. None if they do not all fit.

    The rows are tried in `shifts` positions each way.
    """
    width, height = size
    if room.area < count * width * height:
        return None
    left, top, right, bottom = room.bounds
    reach = min(count + 3, _FARTHEST + math.isqrt(count)) * shifts
    steps = np.arange(-reach, reach + 1)
    across = steps[np.abs(near[0] + steps * width / shifts - (left + right) / 2) <= (right - left - width) / 2]
    down = steps[np.abs(near[1] + steps * height / shifts - (top + bottom) / 2) <= (bottom - top - height) / 2]
    columns, rows = (each.ravel() for each in np.meshgrid(across, down))
    xs, ys = near[0] + columns * width / shifts, near[1] + rows * height / shifts
    is_free = np.ones(len(xs), bool)
    for box in taken:
        x, y = box.centre
        is_free &= (2 * np.abs(xs - x) >= width + box.width) | (2 * np.abs(ys - y) >= height + box.height)
    shapely.prepare(room)
    is_free &= shapely.covers(room, shapely.box(xs - width / 2, ys - height / 2, xs + width / 2, ys + height / 2))

    costs = (xs - near[0]) ** 2 + 2 * (ys - near[1]) ** 2
    lattices = columns % shifts * shifts + rows % shifts
    free = (np.flatnonzero(is_free & (lattices == lattice)) for lattice in range(shifts * shifts))
    choices = [each[np.argsort(costs[each], kind="stable")[:count]] for each in free if len(each) >= count]
    if not choices:
        return None
    best = np.sort(min(choices, key=lambda each: costs[each].sum()))
    return list(zip(xs[best].tolist(), ys[best].tolist(), strict=True))
