"""Areas and the lines between them."""

import math
from collections.abc import Sequence
from statistics import median

from areagame._draw import palette, shapes
from areagame._draw.ground import ACROSS, DOWN, Ground, Key, Spot, covered, row
from areagame._draw.markup import SERIF, Bounds, rect, tag, text, trace, width_of
from areagame._model.picture import Marker, Point, Shape
from areagame.boards._areas import AreaBoard, AreaShape, LineKind, Stroke
from areagame.boards._board import Board

_FEW = 30
"""A map of no more areas than this has room for their names."""
_SPACING_OF_FEW, _SPACING_OF_MANY = 170, 72
_LINE = "#54493b"
_STRANDS = {Stroke.SINGLE: (0,), Stroke.DOUBLE: (-2, 2), Stroke.TRIPLE: (-3.4, 0, 3.4), Stroke.DASHED: (0,)}
_ZONE_TINTS = ("#fbf7ea", "#f8e3c4", "#e2edd3", "#e9e0ef", "#dcebf0", "#f6dcd8")
_CORNERS = {AreaShape.SQUARE: (4, 45, 1.27), AreaShape.TRIANGLE: (3, -90, 1.5), AreaShape.HEXAGON: (6, 0, 1.17)}
_OPEN_ROOM = 6 * ACROSS, 4 * DOWN


def _figure(shape: AreaShape, centre: Point, radius: float) -> str:
    if shape not in _CORNERS:
        return shapes.circle(centre, radius)
    count, first, stretch = _CORNERS[shape]
    angles = [math.radians(first + 360 * corner / count) for corner in range(count)]
    reach = radius * stretch
    return trace([(centre[0] + reach * math.cos(each), centre[1] + reach * math.sin(each)) for each in angles], True)


def _line(start: Point, end: Point, drawn: Stroke) -> str:
    length = math.dist(start, end) or 1
    across, down = (start[1] - end[1]) / length, (end[0] - start[0]) / length
    strands = "".join(
        trace([(x + across * offset, y + down * offset) for x, y in (start, end)]) for offset in _STRANDS[drawn]
    )
    if drawn is Stroke.DASHED:
        return tag("path", d=strands, stroke=palette.RED, stroke_width=1.5, stroke_dasharray="5 4")
    return tag("path", d=strands, stroke=_LINE, stroke_width=2.2 if drawn is Stroke.SINGLE else 1.4)


def _meaning(name: str, kind: LineKind) -> str:
    moving = "no movement" if kind.cost is None else f"costs {kind.cost}"
    return f"{name}: {moving}{'' if kind.fire else ', no fire'}"


class AreaGround(Ground):
    """It also serves for a board of a plugin's own kind, whose places it draws as circles."""

    def __init__(self, board: Board, art: Sequence[Shape]) -> None:
        points = {place: board.point(place) for place in board.places}
        gaps = {
            place: min((gap for other in points.values() if (gap := math.dist(point, other))), default=1.0)
            for place, point in points.items()
        }
        self._is_roomy = len(points) <= _FEW
        scale = (_SPACING_OF_FEW if self._is_roomy else _SPACING_OF_MANY) / median(gaps.values() or [1])
        self._gaps = {place: gap * scale for place, gap in gaps.items()}
        self._radius = 34 if self._is_roomy else 16
        self._areas = board.areas if isinstance(board, AreaBoard) else {}
        self._kinds = board.map.line_kinds if isinstance(board, AreaBoard) else {}
        lines = board.lines if isinstance(board, AreaBoard) else ()
        self._lines = [line for line in lines if line[2].drawn is not Stroke.HIDDEN]
        joined = {end for line in self._lines for end in line[:2]}
        self._open = {end for line in lines for end in line[:2]} - joined
        self._boxes = {place for place, area in self._areas.items() if not area.through} - self._open
        self._zones = [*dict.fromkeys(area.zone for area in self._areas.values())]
        super().__init__(board, art, scale)

    def extent(self) -> Bounds:
        return Bounds.round(map(self.centre, self.board.places), 100 if self._is_roomy else 60)

    def room(self, place: str) -> tuple[float, float]:
        gap = self._gaps[place]
        if place in self._open:
            return min(_OPEN_ROOM[0], gap * 0.85), min(_OPEN_ROOM[1], gap * 0.6)
        if place in self._boxes:
            return 108, 66
        side = max(ACROSS, min(gap * 0.86, 3 * ACROSS))
        return side, side * 0.95

    def _shape_of(self, place: str) -> AreaShape:
        return self._areas[place].shape if place in self._areas else AreaShape.CIRCLE

    def _box(self, place: str) -> Bounds:
        (x, y), (width, height) = self.centre(place), self.room(place)
        return Bounds(x - width / 2, y - height / 2, x + width / 2, y + height / 2).grown(3)

    def outline(self, place: str) -> str:
        if place in self._open or place in self._boxes:
            left, top, right, bottom = self._box(place)
            return trace([(left, top), (right, top), (right, bottom), (left, bottom)], closed=True)
        return _figure(self._shape_of(place), self.centre(place), self._radius + 4)

    def backdrop(self) -> str:
        lines = (_line(self.centre(one), self.centre(other), kind.drawn) for one, other, kind in self._lines)
        is_coast = any(shape.style == "sea" for shape in self.art[:1])
        under = rect(self.bounds, fill=palette.texture("sea" if is_coast else "land"))
        return under + self.sketch(self.art) + "".join([*lines, *map(self._area, self.board.places)])

    def _area(self, place: str) -> str:
        (x, y), name, box = self.centre(place), self.board.name(place), self._box(place)
        if place in self._open:
            berth = rect(box, rx=12, fill="#ffffff", fill_opacity=0.1, stroke="#ffffff", stroke_opacity=0.35)
            return berth + text(name, x, box.top - 13, 19, fill=palette.DEEP_INK, font_family=SERIF, font_weight="bold")
        pen = {"stroke": _LINE, "stroke_width": 1.8}
        if place in self._boxes:
            caption = text(name, x, box.top - 9, 12, 130, palette.PAPER, fill=palette.INK, font_weight="bold")
            return rect(box, rx=5, fill="#cfd3d0", **pen) + caption
        zone = self._zones.index(self._areas[place].zone) if place in self._areas else 0
        figure = _figure(self._shape_of(place), (x, y), self._radius)
        body = tag("path", d=figure, fill=_ZONE_TINTS[zone % len(_ZONE_TINTS)], stroke_linejoin="round", **pen)
        if self._is_roomy:
            return body + text(name, x, y, 15, 2 * self._radius - 8, fill=palette.INK, font_weight="bold")
        return body + text(place, x, y, 12.5, 2 * self._radius - 4, fill=palette.INK, font_weight="bold")

    def caption(self, place: str, taken: Bounds) -> str:
        if place in self._open or place in self._boxes:
            return ""
        words, size = (self.board.name(place), 13.0) if self._is_roomy else (place, 9.0)
        x, y = taken.centre[0], (max(taken.bottom, self.centre(place)[1] + self._radius) + size + 2)
        half = width_of(words, size) / 2 + size * 0.9
        plate = Bounds(x - half, y - size * 0.62, x + half, y + size * 0.62)
        figure = _figure(self._shape_of(place), (plate.left + size * 0.7, y), size * 0.3)
        return (
            rect(plate, rx=3, fill=palette.PAPER, stroke=_LINE, stroke_width=0.6)
            + tag("path", d=figure, fill=_LINE)
            + text(words, x + size * 0.5, y, size, fill=palette.INK, font_weight="bold")
        )

    def pins(self, place: str, markers: Sequence[Marker], stack: Sequence[Spot]) -> list[Spot]:
        x, y = self.centre(place)
        if place in self._open:
            return row((x, self._box(place).bottom + 14 + 24 * ((len(markers) - 1) // 10)), markers, 1, most=10)
        top = min(covered(stack).top if stack else y, y - self._radius)
        return row((x + (0 if len(markers) > 1 else self._radius * 0.7), top - 6), markers, 0.85, most=3)

    def keys(self) -> list[Key]:
        return [
            Key(_line((-15, 0), (15, 0), kind.drawn), _meaning(name, kind))
            for name, kind in self._kinds.items()
            if kind.drawn is not Stroke.HIDDEN
        ]
