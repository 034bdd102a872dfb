"""A scenario's shapes, by style."""
# ruff: noqa: E501

import math
from collections.abc import Sequence

from areagame._draw import palette
from areagame._draw.markup import SERIF, moved, number, tag, text, trace
from areagame._draw.palette import texture
from areagame._model.picture import Point, Shape

_Paint = dict[str, object]
Pen = tuple[str, float, str | None]
"""A colour, a width and any dashes."""

_FILLS: dict[str, _Paint] = {
    "sea": {"fill": texture("sea")},
    "water": {"fill": texture("water"), "stroke": palette.SHORE, "stroke_width": 1.5},
    "land": {"fill": texture("land"), "stroke": palette.SHORE, "stroke_width": 2},
    "quay": {"fill": texture("quay"), "stroke": "#77715f", "stroke_width": 1.2},
    "park": {"fill": texture("park"), "stroke": "#a3b07a"},
    "building": {"fill": texture("building"), "stroke": palette.BROWN, "stroke_width": 1.2},
    **{name: {"fill": texture(name)} for name in ("woods", "rough", "beach", "marsh", "rubble")},
    "panel": {"fill": "#33404a", "stroke": "#6d7d89", "stroke_width": 1.5},
    "ring": {"fill": "#ffffff", "fill_opacity": 0.08, "stroke": palette.DEEP_INK, "stroke_width": 1.6, "stroke_dasharray": "9 5"},
    "danger": {"fill": palette.RED, "fill_opacity": 0.05, "stroke": palette.RED, "stroke_opacity": 0.7, "stroke_width": 1.6, "stroke_dasharray": "2 5"},
    "lit": {"fill": palette.GLARE, "fill_opacity": 0.45, "stroke": palette.GOLD, "stroke_width": 1.5},
    "smoke": {"fill": "#e9e9e6", "fill_opacity": 0.7, "stroke": "#8b8b88", "stroke_dasharray": "3 3"},
    "highlight": {"fill": "#ffffff", "fill_opacity": 0.25, "stroke": palette.GOLD, "stroke_width": 3},
}  # fmt: skip
_PLAIN: _Paint = {"fill": "#8d8672", "fill_opacity": 0.3, "stroke": palette.BROWN}
_PENS: dict[str, Sequence[Pen]] = {
    "road": (("#b5a98a", 12, None), ("#f4eedb", 9.5, None)),
    "rail": (("#6b6257", 8, "1.6 6"), ("#6b6257", 4, None), (palette.LAND, 1.8, None)),
    "river": ((palette.SHORE, 28, None), (palette.WATER, 25, None)),
    "wadi": (("#8a6d42", 40, None), ("#c9a968", 33, None), ("#e4cf9a", 12, None)),
    "wall": (("#5d574c", 5, None), (palette.QUAY, 2.5, "7 2")),
    "boundary": (("#f3f6f2", 2, "12 7"),),
    "path": ((palette.BROWN, 2, "5 5"),),
    "arrow": ((palette.RED, 3.5, None),),
}
_LETTERING: dict[str, tuple[float, _Paint]] = {
    "label": (17, {"fill": "#54462f", "halo": palette.LAND, "font_family": SERIF, "letter_spacing": 1}),
    "water-label": (18, {"fill": palette.DEEP_INK, "font_family": SERIF, "font_style": "italic", "letter_spacing": 1}),
    "note": (12, {"fill": palette.INK, "halo": palette.PAPER, "font_weight": "bold"}),
}
_BEAM_SPREAD = 0.16
_ROOF_WIDTH = 55


def is_lettering(shape: Shape) -> bool:
    return shape.style in _LETTERING


def lettering(style: str, words: str, at: Point, size: float = 1, angle: float = 0, fit: float = 0) -> str:
    height, paint = _LETTERING[style]
    written = text(words, 0, 0, height * size, fit, **paint)  # type: ignore[arg-type]
    return tag("g", written, transform=moved(*at, turn=-angle))


def stroked(style: str, outline: str) -> str:
    return strokes(_PENS.get(style, _PENS["path"]), outline)


def strokes(pens: Sequence[Pen], outline: str) -> str:
    return "".join(
        tag(
            "path",
            d=outline,
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_dasharray=dashes,
            stroke_linejoin="round",
            stroke_linecap=None if dashes else "round",
        )
        for colour, width, dashes in pens
    )


def filled(style: str, outline: str) -> str:
    shadow = tag("path", d=outline, fill="#3a2f22", opacity=0.3, transform="translate(2.5 3)")
    return (shadow if style == "building" else "") + tag("path", d=outline, **_FILLS.get(style, _PLAIN))


def circle(centre: Point, radius: float) -> str:
    arc = f"a{number(radius)} {number(radius)} 0 1 0"
    return f"{trace([(centre[0] - radius, centre[1])])}{arc} {number(2 * radius)} 0{arc} {number(-2 * radius)} 0Z"


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _beam(start: Point, end: Point) -> str:
    reach = math.dist(start, end) * 1.25
    cone = trace([(0, -2), (reach, -reach * _BEAM_SPREAD), (reach, reach * _BEAM_SPREAD), (0, 2)], closed=True)
    return tag("path", d=cone, fill=texture("beam"), transform=moved(*start, turn=_bearing(start, end)))


def _roof(corners: Sequence[Point]) -> str:
    """Pitched roofs, side by side along a building's length."""
    a, b, c, d = corners if math.dist(*corners[:2]) >= math.dist(*corners[1:3]) else (*corners[1:], corners[0])
    slopes = 2 * max(1, round(math.dist(b, c) / _ROOF_WIDTH))

    def edge(step: int) -> list[Point]:
        share = step / slopes
        return [(x + (to_x - x) * share, y + (to_y - y) * share) for (x, y), (to_x, to_y) in ((a, d), (b, c))]

    lit = "".join(trace(edge(step) + edge(step + 1)[::-1], closed=True) for step in range(0, slopes, 2))
    return tag("path", d=lit, fill="#ffffff", fill_opacity=0.2, stroke=palette.BROWN, stroke_opacity=0.35)


def drawn(shape: Shape, points: Sequence[Point], radius: float) -> str:
    """A shape whose points and radius are already in the picture's units."""
    if not points:
        return ""
    first, last = points[0], points[-1]
    if is_lettering(shape) or (len(points) == 1 and not radius):
        return lettering(shape.style if is_lettering(shape) else "note", shape.text, first, shape.size, shape.angle)
    if len(points) == 1:
        caption = lettering("note", shape.text, (first[0], first[1] - radius)) if shape.text else ""
        return filled(shape.style, circle(first, radius)) + caption
    if shape.style == "beam":
        return _beam(first, points[1])
    middle = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
    caption = lettering("note", shape.text, middle, shape.size, shape.angle) if shape.text else ""
    if shape.style == "arrow":
        pointing = moved(*last, turn=_bearing(points[-2], last))
        caption += tag("path", d="M4 0l-14-7v14z", fill=palette.RED, transform=pointing)
    if shape.style in _PENS or len(points) == 2:
        return stroked(shape.style, trace(points)) + caption
    roof = _roof(points) if shape.style == "building" and len(points) == 4 else ""
    return filled(shape.style, trace(points, closed=True)) + roof + caption
