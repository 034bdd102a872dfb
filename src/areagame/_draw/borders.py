"""The lines along which areas meet: where they run, and the rivers, bridges and walls on them."""

import math

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from areagame._draw import palette, terrain
from areagame._draw.landscape import path_of
from areagame._draw.markup import moved, tag
from areagame._draw.shapes import Pen, strokes
from areagame.boards._areas import Stroke

_DARK = "#4a4034"
_WATER: tuple[Pen, ...] = ((palette.SHORE, 15, None), (palette.WATER, 12, None))
_PENS: dict[Stroke | None, tuple[Pen, ...]] = {
    None: ((_DARK, 6, None), (palette.RED, 3, None)),
    Stroke.DOUBLE: ((_DARK, 6, None), (palette.PAPER, 3, None)),
    Stroke.TRIPLE: ((_DARK, 9, None), (palette.PAPER, 6, None), (_DARK, 1.5, None)),
    Stroke.DASHED: ((palette.PAPER, 5, None), (palette.RED, 2.5, "7 5")),
    Stroke.WALL: ((_DARK, 11, "6 7"), (_DARK, 7, None), ("#b9b2a2", 4, None)),
    Stroke.RIVER: _WATER,
    Stroke.BRIDGE: _WATER,
}
"""None is a border that has been taken away."""


def course(one: BaseGeometry, other: BaseGeometry, gap: float) -> BaseGeometry:
    """The part of one area's edge that runs along another."""
    exact, loose = (shapely.line_merge(one.boundary.intersection(other.buffer(reach))) for reach in (0.5, gap + 0.5))
    if exact.length > max(2, loose.length - 3 * gap):
        return exact
    lines = [line for line in shapely.get_parts(loose) if line.geom_type == "LineString"]
    ends = [min(gap / 2, line.length / 4) for line in lines]
    return shapely.union_all([substring(line, end, -end) for line, end in zip(lines, ends, strict=True) if end])


def edges(outlines: str) -> str:
    """The plain border round every area."""
    pen = {"d": outlines, "fill": "none", "stroke_linejoin": "round"}
    return tag("path", stroke="#f7f2e0", stroke_width=7, **pen) + tag("path", stroke=_DARK, stroke_width=1.6, **pen)


def drawn(courses: list[tuple[Stroke | None, BaseGeometry]]) -> str:
    """Those of one kind are drawn together, so that a river runs on from one border to the next."""
    paths: dict[tuple[Pen, ...], str] = {}
    for stroke, pens in _PENS.items():
        paths[pens] = paths.get(pens, "") + "".join(path_of(line) for each, line in courses if each is stroke)
    lines = (strokes(pens, path) for pens, path in paths.items() if path)
    decks = (_deck(line) for stroke, line in courses if stroke is Stroke.BRIDGE and line.length)
    return tag("g", *lines, *decks, fill="none", stroke_linejoin="round")


def _deck(line: BaseGeometry) -> str:
    longest = max(shapely.get_parts(line), key=lambda part: part.length)
    before, middle, after = (longest.interpolate(share, normalized=True) for share in (0.45, 0.5, 0.55))
    turn = math.degrees(math.atan2(after.y - before.y, after.x - before.x)) + 90
    return tag("g", terrain.deck(turn, "#e9dfc4"), transform=moved(middle.x, middle.y, 0.5))


def sample(stroke: Stroke | None) -> str:
    """For the legend."""
    line = shapely.LineString([(-14, 0), (14, 0)])
    return tag("g", edges(path_of(line)), drawn([(stroke, line)]), transform="scale(0.7)")
