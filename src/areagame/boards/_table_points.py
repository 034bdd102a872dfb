"""Points and lines on a table, and how a point is spelt."""

import math
import re
import unicodedata
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from areagame._model.picture import Point
from areagame.boards._board import SLACK
from areagame.boards._memo import Memo

SKIN = 0.0075
"""How far a line may cut into an obstacle: enough to follow an edge whose ends are rounded to a hundredth."""
GRAIN = 0.1
"""What a point that the table works out is rounded to."""

_NUMBER = r"([-+]?(?:\d{1,5}(?:\.\d*)?|\.\d+))"
_POINT = re.compile(rf"\(?\s*{_NUMBER}(?:\s*[,;]\s*|\s+){_NUMBER}\s*\)?")
SPELT: Memo[float, str] = Memo(lambda inches: f"{round(inches, 2) + 0.0:.7g}", 8192)


def spell(x: float, y: float) -> str:
    """A point as a place, to a hundredth of an inch."""
    return f"{SPELT[x]},{SPELT[y]}"


def read_point(text: str) -> Point | None:
    """The point that was typed, as "12.5,30", "12.5 30" or "(12.5, 30)"."""
    found = _POINT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return (round(float(found[1]), 2), round(float(found[2]), 2)) if found else None


def along(start: Point, end: Point, distance: float) -> Point:
    """The point so far from the start, on the line through the end."""
    share = distance / (math.dist(start, end) or math.inf)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def first_within(start: Point, end: Point, centres: Iterable[Point], radius: float) -> float | None:
    """How far along a line it first closes to within a radius of any centre. Drawing away does not count."""
    length, first = math.dist(start, end), math.inf
    if length:
        from_x, from_y = start
        east, north = (end[0] - from_x) / length, (end[1] - from_y) / length
        for x, y in centres:
            aside = (x - from_x) * north - (y - from_y) * east
            if -radius <= aside <= radius and (ahead := (x - from_x) * east + (y - from_y) * north) > SLACK:
                first = min(first, ahead - math.sqrt(radius * radius - aside * aside))
    return min(max(0, first), length) if first <= length + SLACK else None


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
