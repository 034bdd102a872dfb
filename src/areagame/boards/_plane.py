"""Points and lines on a table, and how a point is spelt."""

import math
import re
import unicodedata
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from areagame._model.picture import Point
from areagame.boards._board import SLACK

SKIN = 0.0075
"""How far a line may cut into an obstacle: enough to follow an edge whose ends are rounded to a hundredth."""
GRAIN = 0.1
"""What a point that the table works out is rounded to."""

_NUMBER = r"([-+]?(?:\d{1,5}(?:\.\d*)?|\.\d+))"
_POINT = re.compile(rf"\(?\s*{_NUMBER}(?:\s*[,;]\s*|\s+){_NUMBER}\s*\)?")


def spell(x: float, y: float) -> str:
    """A point as a place, to a hundredth of an inch."""
    return f"{round(x, 2) + 0.0:.7g},{round(y, 2) + 0.0:.7g}"


def read_point(text: str) -> Point | None:
    """The point that was typed, as "12.5,30", "12.5 30" or "(12.5, 30)"."""
    found = _POINT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return (round(float(found[1]), 2), round(float(found[2]), 2)) if found else None


def roundings(point: Point) -> list[Point]:
    """The round points about a point, nearest first."""
    x, y = point[0] * 10, point[1] * 10
    near_x, near_y = round(x), round(y)
    far_x, far_y = near_x + (1 if x > near_x else -1), near_y + (1 if y > near_y else -1)
    second, third = (far_x / 10, near_y / 10), (near_x / 10, far_y / 10)
    if abs(x - near_x) < abs(y - near_y):
        second, third = third, second
    return [(near_x / 10, near_y / 10), second, third, (far_x / 10, far_y / 10)]


def along(start: Point, end: Point, distance: float) -> Point:
    """The point so far from the start, on the line through the end."""
    share = distance / (math.dist(start, end) or math.inf)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def first_within(start: Point, end: Point, centres: Iterable[Point], radius: float) -> float | None:
    """How far along a line it first closes to within a radius of any centre. Drawing away does not count."""
    length = math.dist(start, end)
    first = math.inf
    if length:
        east, north = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        for x, y in centres:
            ahead = (x - start[0]) * east + (y - start[1]) * north
            aside = (x - start[0]) * north - (y - start[1]) * east
            if ahead > SLACK and abs(aside) <= radius:
                first = min(first, max(0, ahead - math.sqrt(radius * radius - aside * aside)))
    return min(first, length) if first <= length + SLACK else None


def inner_corners(ground: BaseGeometry) -> list[Point]:
    """The corners that jut into a shape: the only points at which a shortest route bends."""
    corners = []
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground))):
        points = ring.coords[:-1]
        for index, (x, y) in enumerate(points):
            before, after = points[index - 1], points[(index + 1) % len(points)]
            if (x - before[0]) * (after[1] - y) - (y - before[1]) * (after[0] - x) < -SLACK:
                corners.append((round(x, 2), round(y, 2)))
    return sorted(set(corners))
