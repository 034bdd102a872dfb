"""Areas and the lines between them."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from statistics import median

from areagame._draw import palette, shapes, terrain
from areagame._draw.ground import ACROSS, DOWN, Ground, Key, Spot, Spots, covered, grid, row
from areagame._draw.markup import SERIF, Bounds, clipped, moved, rect, tag, text, trace, width_of
from areagame._model.picture import Marker, Point, Shape
from areagame.boards._areas import AreaBoard, AreaShape, LineKind, Stroke
from areagame.boards._board import Board

_FEW = 30
"""A map of no more areas than this has room for their names."""
_LONGEST_CODE = 3
_SPACING_OF_FEW, _SPACING_OF_MANY = 170, 84
_LINE = "#54493b"
_STRANDS = {Stroke.SINGLE: (0,), Stroke.DOUBLE: (-2, 2), Stroke.TRIPLE: (-3.4, 0, 3.4), Stroke.DASHED: (0,)}
_ZONE_TINTS = ("#fbf7ea", "#f8e3c4", "#e2edd3", "#e9e0ef", "#dcebf0", "#f6dcd8")
_CORNERS = {AreaShape.SQUARE: (4, 45, 1.27), AreaShape.TRIANGLE: (3, -90, 1.5), AreaShape.HEXAGON: (6, 0, 1.17)}
_OPEN_ROOMS = [(across * ACROSS, down * DOWN) for across, down in ((6, 4), (5, 4), (4, 5), (4, 3), (3, 2), (2, 1))]
_CROWDED = 0.8
"""The size of counters that share an area."""
_FARTHEST_ASIDE = 168
_NUDGES = [(across * 14, down * 14) for across in range(-12, 13) for down in range(-12, 13)]


def _figure(shape: AreaShape, centre: Point, radius: float) -> str:
    if shape not in _CORNERS:
        return shapes.circle(centre, radius)
    count, first, stretch = _CORNERS[shape]
    angles = [math.radians(first + 360 * corner / count) for corner in range(count)]
    reach = radius * stretch
    return trace([(centre[0] + reach * math.cos(each), centre[1] + reach * math.sin(each)) for each in angles], True)


def _line(start: Point, end: Point, drawn: Stroke) -> str:
    if drawn in (Stroke.RIVER, Stroke.BRIDGE, Stroke.WALL):
        return _line(start, end, Stroke.SINGLE) + _crossing(start, end, drawn)
    length = math.dist(start, end) or 1
    across, down = (start[1] - end[1]) / length, (end[0] - start[0]) / length
    strands = "".join(
        trace([(x + across * offset, y + down * offset) for x, y in (start, end)]) for offset in _STRANDS[drawn]
    )
    if drawn is Stroke.DASHED:
        return tag("path", d=strands, stroke=palette.RED, stroke_width=1.5, stroke_dasharray="5 4")
    return tag("path", d=strands, stroke=_LINE, stroke_width=2.2 if drawn is Stroke.SINGLE else 1.4)


def _crossing(start: Point, end: Point, drawn: Stroke) -> str:
    """What lies across the middle of a line."""
    turn = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    across = shapes.stroked("wall", "M0-22V22") if drawn is Stroke.WALL else shapes.stroked("river", "M0-16V16")
    middle = moved((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, 0.4, turn)
    return tag("g", across, terrain.deck(0) if drawn is Stroke.BRIDGE else "", transform=middle)


def meaning_of(name: str, kind: LineKind) -> str:
    moving = "no movement" if kind.cost is None else f"costs {kind.cost}"
    return f"{name}: {moving}{'' if kind.fire else ', no fire'}"


class AreaGround(Ground):
    """It also serves for a board of a plugin's own kind, whose places it draws as circles."""

    def __init__(self, board: Board, art: Sequence[Shape], outlined: Collection[str] = (), scale: float = 1) -> None:
        """A subclass draws the `outlined` areas, at its own `scale` unless the points outnumber them."""
        self.points = points = {place: board.point(place) for place in board.places if place not in outlined}
        gaps = {
            place: min((gap for other in points.values() if (gap := math.dist(point, other))), default=200 / scale)
            for place, point in points.items()
        }
        self._is_roomy = len(points) <= _FEW and len(points) > len(outlined)
        if len(points) > len(outlined):
            scale = (_SPACING_OF_FEW if self._is_roomy else _SPACING_OF_MANY) / median(gaps.values())
        self._gaps = {place: gap * scale for place, gap in gaps.items()}
        self._radius = 34 if self._is_roomy else 18
        self._areas = board.areas if isinstance(board, AreaBoard) else {}
        self._kinds = board.map.line_kinds if isinstance(board, AreaBoard) else {}
        self._shapes = board.map.shapes if isinstance(board, AreaBoard) else {}
        lines = board.lines if isinstance(board, AreaBoard) else ()
        self._lines = [line for line in lines if line[2].drawn is not Stroke.HIDDEN and self.is_drawn(*line[:2])]
        joined = {end for line in self._lines for end in line[:2]} | {*outlined}
        self._open = {end for line in lines for end in line[:2]} - joined
        self._boxes = {place for place, area in self._areas.items() if not area.through} - self._open - {*outlined}
        self._zones = [*dict.fromkeys(area.zone for area in self._areas.values())]
        self._berths: dict[tuple[str, int], list[tuple[float, Point]]] = {}
        super().__init__(board, art, scale)

    def extent(self) -> Bounds:
        bounds = Bounds.round(map(self.centre, self.points), 100 if self._is_roomy else 60)
        for place in self._open | self._boxes:
            bounds = bounds.joined(self._box(place).grown(0 if self.art else 26))
        return bounds

    @cached_property
    def _open_rooms(self) -> dict[str, tuple[float, float]]:
        """For each area with no drawn line, the largest room that keeps clear of the other areas."""

        def is_clear(place: str, other: str, width: float, height: float) -> bool:
            across, down = (abs(a - b) for a, b in zip(self.centre(place), self.centre(other), strict=True))
            share = 1 if other in self._open else 0.5
            return place == other or across > width * share + ACROSS * 0.8 or down > height * share + ACROSS * 0.8

        def largest(place: str) -> tuple[float, float]:
            clear = (room for room in _OPEN_ROOMS if all(is_clear(place, other, *room) for other in self.points))
            return next(clear, _OPEN_ROOMS[-1])

        return {place: largest(place) for place in self._open}

    def room(self, place: str) -> tuple[float, float]:
        gap = self._gaps[place]
        if place in self._open:
            return self._open_rooms[place]
        if place in self._boxes:
            return 3 * ACROSS, 2 * DOWN * _CROWDED
        side = max(ACROSS, min(gap * 0.86, 3 * ACROSS))
        return side, side * 0.95

    def arrange(self, counters: dict[str, int], markers: dict[str, list[Marker]]) -> tuple[Spots, Spots]:
        """A stack that could not be read on its area stands beside it, where it hides the least."""
        stacks = {place: grid(self.centre(place), count, *self.room(place)) for place, count in counters.items()}
        crowded = [
            place
            for place, spots in stacks.items()
            if len(spots) > 1 and spots[0].scale < _CROWDED and place not in self._boxes
        ]
        taken = [covered(spots).grown(4) for place, spots in stacks.items() if place not in crowded]
        for place in crowded:
            stacks[place] = self._set_aside(place, counters[place], taken)
            taken.append(covered(stacks[place]).grown(8))
        return stacks, {place: self.pins(place, each, stacks.get(place, [])) for place, each in markers.items()}

    def _set_aside(self, place: str, count: int, taken: Sequence[Bounds]) -> list[Spot]:
        columns = math.ceil(math.sqrt(count))
        room = columns * ACROSS * _CROWDED, math.ceil(count / columns) * DOWN * _CROWDED
        spots = grid(self.centre(place), count, *room)
        box = covered(spots).grown(4)
        if (place, count) not in self._berths:
            self._berths[place, count] = self._ranked_nudges(place, box)
        near = [each for each in taken if each.overlap(box.grown(_FARTHEST_ASIDE))]
        least, (across, down) = math.inf, (0.0, 0.0)
        for cost, nudge in self._berths[place, count]:
            if cost >= least:
                break
            if (cost := cost + 3 * sum(map(box.shifted(*nudge).overlap, near))) < least:
                least, (across, down) = cost, nudge
        return [Spot(x + across, y + down, scale) for x, y, scale in spots]

    def _ranked_nudges(self, place: str, box: Bounds) -> list[tuple[float, Point]]:
        """Where a stack might stand, by how far off that is and how much of other areas and the map's edge it hides."""
        others = (self._footprint(other) for other in self.points if other != place)
        near = [each for each in others if each.overlap(box.grown(_FARTHEST_ASIDE))]

        def cost(nudge: Point) -> float:
            there = box.shifted(*nudge)
            outside = there.width * there.height - there.overlap(self.bounds)
            return 8 * math.hypot(*nudge) + 2 * (outside + sum(map(there.overlap, near)))

        return sorted((cost(nudge), nudge) for nudge in _NUDGES)

    def _footprint(self, place: str) -> Bounds:
        if place in self._open or place in self._boxes:
            return self._box(place)
        return Bounds.round([self.centre(place)], self._radius + 4)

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

    def is_drawn(self, one: str, other: str) -> bool:
        """Whether it takes a line to show that two areas are joined."""
        return True

    def ends(self, one: str, other: str) -> tuple[Point, Point]:
        return self.centre(one), self.centre(other)

    def _joins(self) -> str:
        return "".join(_line(*self.ends(one, other), kind.drawn) for one, other, kind in self._lines)

    def network(self) -> str:
        """The point areas and the lines."""
        return self._joins() + "".join(map(self._area, self.points))

    def overlay(self) -> str:
        rings = tag("path", d="".join(map(self.outline, self.points)), fill=palette.PAPER, fill_opacity=0.3)
        return tag("g", self._joins(), tag("g", rings, stroke=_LINE, stroke_width=1.5), opacity=0.4)

    def drawn_map(self) -> str:
        is_coast = any(shape.style == "sea" for shape in self.art[:1])
        under = rect(self.bounds, fill=palette.texture("sea" if is_coast else "land"))
        return clipped(self.bounds, under, self.sketch(self.art)) + self.network()

    def _area(self, place: str) -> str:
        (x, y), name, box = self.centre(place), self.board.name(place), self._box(place)
        if place in self._open:
            berth = rect(box, rx=12, fill="#ffffff", fill_opacity=0.1, stroke="#ffffff", stroke_opacity=0.35)
            return berth + text(name, x, box.top - 13, 19, fill=palette.DEEP_INK, font_family=SERIF, font_weight="bold")
        pen = {"stroke": _LINE, "stroke_width": 1.8}
        if place in self._boxes:
            caption = text(name, x, box.top - 9, 12, 130, palette.PAPER, fill=palette.INK, font_weight="bold")
            return rect(box, rx=5, fill="#cfd3d0", **pen) + caption
        body = self._body(place)
        if self._is_roomy:
            return body + text(name, x, y, 15, 2 * self._radius - 8, fill=palette.INK, font_weight="bold")
        return body + text(self._short(place), x, y, 14, 2 * self._radius - 4, fill=palette.INK, font_weight="bold")

    def _short(self, place: str) -> str:
        """On a crowded map a number or a code stands for the name."""
        return place if place[:1].isdigit() or len(place) <= _LONGEST_CODE else self.board.name(place)

    def _body(self, place: str) -> str:
        zone = self._zones.index(self._areas[place].zone) if place in self._areas else 0
        figure, tint = _figure(self._shape_of(place), self.centre(place), self._radius), zone % len(_ZONE_TINTS)
        return tag("path", d=figure, fill=_ZONE_TINTS[tint], stroke=_LINE, stroke_width=1.8, stroke_linejoin="round")

    def beneath(self, place: str, stack: Sequence[Spot]) -> str:
        if place in self._open or place in self._boxes:
            return ""
        taken, centre = covered(stack), self.centre(place)
        is_hidden = taken.overlap(Bounds.round([centre], self._radius * 0.7)) > 0
        mat = ""
        if len(stack) > 2 or math.dist(taken.centre, centre) > self._radius:
            paint = {"stroke": palette.INK, "stroke_width": 1.2}
            tie = tag("path", d=trace([centre, taken.centre]), stroke=palette.INK, stroke_width=5)
            mat = tie + rect(taken.grown(4), rx=7, fill=palette.PAPER, **paint)
        if is_hidden:
            return ("" if self.scan else self._body(place)) + mat + self._caption(place, taken)
        return mat + self._area(place)

    def _caption(self, place: str, taken: Bounds) -> str:
        words, size = (self.board.name(place), 13.0) if self._is_roomy else (self._short(place), 10.5)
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
        is_covered = stack and covered(stack).overlap(self._footprint(place))
        top = min(covered(stack).top - 4 if is_covered else y, y - self._radius)
        return row((x + (0 if len(markers) > 1 else self._radius * 0.7), top - 6), markers, 0.95, most=3)

    def keys(self) -> list[Key]:
        areas = [
            Key(tag("path", d=_figure(AreaShape(shape), (0, 0), 9), fill=_ZONE_TINTS[0], stroke=_LINE), meaning)
            for shape, meaning in self._shapes.items()
        ]
        return areas + [
            Key(_line((-15, 0), (15, 0), kind.drawn), meaning_of(name, kind))
            for name, kind in self._kinds.items()
            if kind.drawn is not Stroke.HIDDEN
        ]
