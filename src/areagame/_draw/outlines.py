"""Areas that have outlines, and any point areas among them.

Shapes are kept as bytes and made anew for each use, since threads share a ground and may not share a GEOS object.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from statistics import median

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from areagame._draw import borders, landscape, palette, shapes
from areagame._draw.areas import AreaGround, meaning_of
from areagame._draw.ground import ACROSS, DOWN, Key, Spot, Spots, grid
from areagame._draw.landscape import path_of
from areagame._draw.markup import SERIF, Bounds, clipped, rect, tag, text, width_of
from areagame._draw.packing import packed
from areagame._draw.tokens import MARKER, marker_width
from areagame._model.picture import Marker, Point, Shape
from areagame.boards._areas import AreaBoard, LineKind, Stroke, gap_of, shared_borders
from areagame.boards._borders import ground_of

_BREADTH = 185
"""Of the median area: room for its name and six counters."""
_MOST_WITH_SCENERY = 150
_PLAIN = ("#e4dfb9", "#d3d9ab", "#e8d7ae", "#d9d3b8", "#cbd6b6", "#e3cfb4")
_BENEATH = ("sea", "water", "land", "panel")
_LETTER_SIZES = (15, 13, 11, 9)
_SCALES = (1.15, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42, 0.35, 0.28, 0.22, 0.16, 0.1)
_LEGIBLE = 0.7
"""Counters cover their area's name rather than shrink below this."""
_BAND = 9
_MOST_LAYOUTS = 8192


class OutlineGround(AreaGround):
    board: AreaBoard

    def __init__(self, board: AreaBoard, art: Sequence[Shape]) -> None:
        whole = {place: ground_of(area.outline, area.holes) for place, area in board.areas.items() if area.outline}
        self._shared = {frozenset(pair): pair for pair in shared_borders(board.map)}
        self._corners = [corner for each in whole.values() for corner in (each.bounds[:2], each.bounds[2:])]
        self._layouts = lru_cache(_MOST_LAYOUTS)(self._layout)
        self._plates = lru_cache(None)(self._plate)
        self._bands = lru_cache(None)(self._band)
        self._rooms: dict[str, bytes] = {}
        self._middles: dict[str, Point] = {}
        breadth = math.sqrt(median(each.area for each in whole.values()))
        super().__init__(board, art, whole.keys(), _BREADTH / breadth)

        grounds = [affinity.scale(each, self.scale, -self.scale, origin=(0, 0)) for each in whole.values()]
        tree = shapely.STRtree(grounds)
        for index, (place, ground) in enumerate(zip(whole, grounds, strict=True)):
            above = [grounds[each] for each in tree.query(ground) if (grounds[each].area, each) < (ground.area, index)]
            left = ground.difference(shapely.union_all(above)) if above else ground
            room = left if left.area > ground.area / 50 else ground
            self._rooms[place] = room.wkb
            if not room.contains(shapely.Point(self.centre(place))):
                x, y = shapely.maximum_inscribed_circle([room], 2)[0].coords[0]
                self._middles[place] = x, y
        self._paths = {place: path_of(self._room(place)) for place in whole}

    def _room(self, place: str) -> BaseGeometry:
        """An area, less the smaller ones that are drawn over it."""
        return shapely.from_wkb(self._rooms[place])

    def centre(self, place: str) -> Point:
        return self._middles.get(place) or super().centre(place)

    def extent(self) -> Bounds:
        outlined = Bounds.round(map(self.project, self._corners), 0 if self.scan else 14)
        return outlined.joined(super().extent()) if self.points else outlined

    def outline(self, place: str) -> str:
        return self._paths.get(place) or super().outline(place)

    def is_outlined(self, place: str) -> bool:
        return place in self._rooms

    # The map

    def _stroke(self, kind: LineKind) -> Stroke:
        """A kind that is called a river, a bridge or a wall looks like one unless it says otherwise."""
        name = next(name for name, each in self.board.map.line_kinds.items() if each is kind)
        return Stroke(name) if kind.drawn is Stroke.SINGLE and name in ("river", "bridge", "wall") else kind.drawn

    def is_drawn(self, one: str, other: str) -> bool:
        return frozenset((one, other)) not in self._shared

    def ends(self, one: str, other: str) -> tuple[Point, Point]:
        """A line between areas that do not touch reaches just into each."""

        def inner(place: str) -> BaseGeometry:
            inside = self._room(place).buffer(-16) if place in self._rooms else shapely.Point()
            return shapely.Point(self.centre(place)) if inside.is_empty else inside

        (x, y), (to_x, to_y) = shapely.shortest_line(inner(one), inner(other)).coords
        return (x, y), (to_x, to_y)

    @cached_property
    def _strokes(self) -> dict[tuple[str, str], Stroke | None]:
        kinds = {pair: self.board.line(*pair) for pair in self._shared.values()}
        return {pair: self._stroke(kind) if kind else None for pair, kind in kinds.items()}

    @cached_property
    def _courses(self) -> dict[tuple[str, str], bytes]:
        """Where each border runs that is more than a plain line."""
        gap = min(gap_of(self.board.map) * self.scale, _BREADTH / 4)
        marked = (pair for pair, each in self._strokes.items() if each not in (Stroke.SINGLE, Stroke.HIDDEN))
        return {(one, other): borders.course(self._room(one), self._room(other), gap).wkb for one, other in marked}

    def _borders(self) -> str:
        courses = [(self._strokes[pair], shapely.from_wkb(line)) for pair, line in self._courses.items()]
        return borders.edges("".join(self._paths.values())) + borders.drawn(courses)

    def overlay(self) -> str:
        return tag("g", self._borders(), opacity=0.45) + super().overlay()

    def drawn_map(self) -> str:
        is_coast = any(shape.style == "sea" for shape in self.art[:1])
        return clipped(
            self.bounds,
            rect(self.bounds, fill=palette.texture("sea" if is_coast else "land")),
            self.sketch(shape for shape in self.art if shape.style in _BENEATH and not shape.place),
            *self._lands(),
            self._borders(),
            self.sketch(shape for shape in self.art if shape.style not in _BENEATH or shape.place),
            self.network(),
            *map(self._name, self._rooms),
        )

    def _lands(self) -> Iterator[str]:
        """With no terrain to go by, an area has its zone's colour, or else one that its neighbours lack."""
        zones, plain = [*self.board.zones], dict[str, str]()
        for index, (place, path) in enumerate(self._paths.items()):
            area = self.board.areas[place]
            used = {plain.get(other) for other in self.board.adjacent(place)}
            first = (zones.index(area.zone) if area.zone else index) % len(_PLAIN)
            unused = (each for each in _PLAIN[first:] + _PLAIN[:first] if area.zone or each not in used)
            plain[place] = next(unused, _PLAIN[first])
            look = landscape.look_of(area.terrain) or landscape.Look(plain[place] if area.through else "#cfd3d0")
            yield tag("path", d=path, fill=look.fill)
            if len(self._paths) <= _MOST_WITH_SCENERY:
                yield landscape.scenery(look, self._room(place), shapely.box(*self._plates(place)[0]), place)

    def _plate(self, place: str) -> tuple[Bounds, float]:
        """Where an area's name stands, which is above its counters, and the size of the letters."""
        room, (x, y), name = self._room(place), self.centre(place), self.board.name(place).upper()
        wanted = x, y - min(0.3 * math.sqrt(room.area), 2 * DOWN)
        inside = room.buffer(-_BAND)
        for size in _LETTER_SIZES:
            width, height = width_of(name, size) + 1.4 * size, size * 1.5
            if found := packed(inside, 1, (width, height), wanted, shifts=6):
                x, y = found[0]
                break
        return Bounds(x - width / 2, y - height / 2, x + width / 2, y + height / 2), size

    def _name(self, place: str) -> str:
        plate, size = self._plates(place)
        lettering = {"fill": "#33291d", "font_family": SERIF, "font_weight": "bold"}
        words = text(self.board.name(place).upper(), *plate.centre, size, **lettering)  # type: ignore[arg-type]
        return rect(plate, rx=3, fill=palette.PAPER, fill_opacity=0.88, stroke="#6b5d49", stroke_width=0.7) + words

    def restyled(self, place: str, style: str) -> str:
        is_named = place in self._rooms and not self.scan
        return shapes.filled(style, self.outline(place)) + (self._name(place) if is_named else "")

    def _band(self, place: str) -> tuple[str, str]:
        """What a tint covers, which is not the rivers and walls, and a stripe round the inside of that."""
        lines = shapely.from_wkb([line for pair, line in self._courses.items() if place in pair])
        inside = self._room(place).buffer(-3.5).difference(shapely.union_all(shapely.buffer(lines, 7.5, quad_segs=3)))
        return path_of(inside), path_of(inside.difference(inside.buffer(-4.5, quad_segs=3)))

    def tint(self, place: str, colour: str) -> str:
        wash, stripe = self._bands(place)
        return tag("g", tag("path", d=wash, fill_opacity=0.1), tag("path", d=stripe, fill_opacity=0.55), fill=colour)

    # The tokens

    def arrange(self, counters: dict[str, int], markers: dict[str, list[Marker]]) -> tuple[Spots, Spots]:
        stacks, pins = super().arrange(
            {place: count for place, count in counters.items() if place not in self._rooms},
            {place: each for place, each in markers.items() if place not in self._rooms},
        )
        for place in self._rooms.keys() & {*counters, *markers}:
            widths = tuple(marker_width(each.icon, each.text) for each in markers.get(place, ()))
            stacks[place], pins[place] = self._layouts(place, counters.get(place, 0), widths)
        return stacks, pins

    def _layout(self, place: str, count: int, markers: tuple[float, ...]) -> tuple[list[Spot], list[Spot]]:
        """The largest counters that fit inside an area with its markers, clear of its name and of any point areas."""
        room, (x, y), plate = self._room(place), self.centre(place), self._plates(place)[0]
        points = [Bounds.round([self.centre(each)], ACROSS) for each in self.points]
        points = [each for each in points if each.overlap(Bounds(*room.bounds))]
        beside = (x, plate.top - MARKER / 2 - 1) if self.scan else (plate.right + MARKER, plate.centre[1])
        for scale in _SCALES:
            inside = room.buffer(-4 * scale)
            taken = [*points, plate] if scale >= _LEGIBLE and not self.scan else [*points]
            pins, small = [], min(1, scale * 1.2)
            for width in markers:
                across, down = (width + 2) * small, (MARKER + 2) * small
                for left, top in packed(inside, 1, (across, down), beside, taken, 4) or ():
                    pins.append(Spot(left, top, small))
                    taken.append(Bounds(left - across / 2, top - down / 2, left + across / 2, top + down / 2))
            spots = packed(inside, count, (ACROSS * scale, DOWN * scale), (x, y + 8), taken, 4) if count else []
            if spots is not None and len(pins) == len(markers):
                return [Spot(*each, scale) for each in spots], pins
        side = math.ceil(math.sqrt(count + len(markers))) * DOWN  # a sliver, which nothing fits inside
        heap = grid((x, y), count + len(markers), side, side, 0.6)
        return heap[:count], heap[count:]

    def beneath(self, place: str, stack: Sequence[Spot]) -> str:
        return "" if place in self._rooms else super().beneath(place, stack)

    def keys(self) -> list[Key]:
        terrains: Mapping[str, landscape.Look | None] = {
            area.terrain: landscape.look_of(area.terrain) for area in self.board.areas.values() if area.outline
        }
        keys = [Key(landscape.sample(look), name) for name, look in terrains.items() if look and not self.scan]
        on_borders = {id(self.board.line(*pair)) for pair in self._strokes}
        for name, kind in self.board.map.line_kinds.items():
            if id(kind) in on_borders:
                keys.append(Key(borders.sample(self._stroke(kind)), meaning_of(name, kind)))
        if None in self._strokes.values():
            keys.append(Key(borders.sample(None), "not neighbours"))
        meanings = {key.meaning for key in keys}
        return [*keys, *filter(lambda key: key.meaning not in meanings, super().keys())]
