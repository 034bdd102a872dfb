"""A board of hexes."""

import math
from collections.abc import Iterator, Sequence

from areagame._draw import icons, palette, shapes, terrain
from areagame._draw.ground import Ground, Key, Spot, row
from areagame._draw.markup import Bounds, moved, number, rect, tag, text, trace
from areagame._draw.terrain import FEATURES, TERRAINS
from areagame._model.picture import Marker, Point, Shape
from areagame.boards._hex_grid import HexTop
from areagame.boards._hexes import HexBoard

_SPACING = 80
_GRID = {"stroke": "#3f4630", "stroke_opacity": 0.4, "stroke_width": 1}
_CROSSINGS = ("bridge", "pontoon")
_WATERS = ("ocean", "water", "lake")
_WAYS = {
    "river": (("river", "ford", "stream", *_CROSSINGS), (*_WATERS, "ice", "pond", "dam")),
    "wadi": (("wadi",), ()),
    "rail": (("rail",), ("station", *_CROSSINGS)),
    "road": (("road",), _CROSSINGS),
}
"""For each kind of line: the terrain that carries it, and the other terrain that it runs up to."""


class HexGround(Ground):
    board: HexBoard
    largest = 1.2

    def __init__(self, board: HexBoard, art: Sequence[Shape]) -> None:
        super().__init__(board, art, _SPACING)
        placed = {shape.place: shape for shape in art if shape.place and terrain.known(shape.style)}
        self._courses = {place: shape for place, shape in placed.items() if shape.points}
        """The ways whose ends are given, so that they are not guessed from their neighbours."""
        restyled = {place: shape.style for place, shape in placed.items() if not shape.points}
        self._ids = {place: restyled.get(place) or board.terrain(place) for place in board.places}
        self._looks = {place: terrain.known(id) for place, id in self._ids.items()}
        self._spans = {
            place
            for place, look in self._looks.items()
            if look in _CROSSINGS
            and (banks := {self._looks[other] for other in board.adjacent(place)}) & set(_WATERS)
            and "river" not in banks
        }
        """The bridges over open water, where no river runs."""
        self._face = terrain.known(board.map.ground)
        plain, is_dry = TERRAINS[self._face or "clear"].fill, self._face not in _WATERS
        self._plain = plain if plain and is_dry else palette.texture("park")

    def _corners(self, place: str) -> list[Point]:
        return [*map(self.project, self.board.corners(place))]

    def extent(self) -> Bounds:
        bounds = Bounds.round((corner for place in self.board.places for corner in self._corners(place)), 6)
        return bounds._replace(bottom=bounds.bottom + 18) if self.board.sections else bounds

    def outline(self, place: str) -> str:
        return trace(self._corners(place), closed=True)

    def room(self, place: str) -> tuple[float, float]:
        return 74, 72

    def overlay(self) -> str:
        grid = tag("path", d="".join(map(self.outline, self.board.places)), fill="none", **_GRID)
        return grid + "".join(self._sections())

    def drawn_map(self) -> str:
        places = self.board.places
        art = [shape for shape in self.art if not (shape.place and terrain.known(shape.style))]
        return "".join(
            [
                *(self._fill(place, "water" if place in self._spans else self._looks[place]) for place in places),
                *(shapes.stroked(way, lines) for way in _WAYS if (lines := "".join(self._ways(way)))),
                *(self._scenery(place, self._ids[place]) for place in places),
                *(self._course(place) for place in self._courses if "hill" in self._ids[place].split("-")),
                tag("path", d="".join(map(self.outline, places)), fill="none", **_GRID),
                *map(self._name, places),
                *self._sections(),
                self.sketch(art),
            ]
        )

    def _fill(self, place: str, look: str | None) -> str:
        fill = terrain.fill(look, self._face) if look else "#d2c9a8"
        return tag("path", d=self.outline(place), fill=fill or self._plain)

    def _course(self, place: str) -> str:
        given = self._courses[place]
        return shapes.stroked(given.style, self._between(place, [*map(self.project, given.points)]))

    def _scenery(self, place: str, id: str) -> str:
        look = terrain.known(id)
        if look is None:
            return text(id.replace("-", " "), *self.centre(place), 12, fit=66, fill=palette.BROWN, font_style="italic")
        scenery = self._deck(place, look) if look in _CROSSINGS else terrain.scenery(id, look)
        return scenery and tag("g", scenery, transform=moved(*self.centre(place)))

    def _name(self, place: str) -> str:
        x, y = self.centre(place)
        return text(place, x, y - (35 if self.board.map.top is HexTop.POINTY else 33), 9, fill="#2b3020", opacity=0.7)

    def _deck(self, place: str, look: str) -> str:
        """A bridge, turned to join the driest banks."""
        x, y = self.centre(place)
        banks: dict[int, int] = {}
        for other in self.board.adjacent(place):
            across, down = self.centre(other)
            axis = round(math.degrees(math.atan2(down - y, across - x))) % 180
            is_wet = self._looks[other] in (*_WATERS, "river", *_CROSSINGS)
            banks[axis] = banks.get(axis, 0) + (0 if is_wet else 3 if self._looks[other] in ("road", "rail") else 2)
        turn = max(banks, key=banks.__getitem__, default=0)
        if place in self._courses:
            across, down = self.project(self._courses[place].points[0])
            turn = round(math.degrees(math.atan2(down - y, across - x)))
        track = tag("g", shapes.stroked("rail", "M-40 0h80"), transform=moved(0, 0, turn=turn))
        deck = terrain.deck(turn, "#a98f63") if look == "pontoon" else terrain.deck(turn)
        return deck + track * self._ids[place].startswith("rail")

    def _ways(self, way: str) -> Iterator[str]:
        carriers, ends = _WAYS[way]
        links: dict[str, list[str]] = {
            place: [] for place, look in self._looks.items() if look in carriers and place not in self._spans
        }
        for place, linked in links.items():
            for other in self.board.adjacent(place):
                # The third side of a triangle would make a blot of every junction.
                if other in links and other not in linked and not set(linked) & set(links[other]):
                    linked.append(other)
                    links[other].append(place)
        for place, given in self._courses.items():
            links.pop(place, None)
            if given.style == way:
                yield self._between(place, [*map(self.project, given.points)])
        for place, linked in links.items():
            mouths = [other for other in self.board.adjacent(place) if self._looks[other] in ends]
            linked = linked + self._farthest(mouths, linked)
            if way == "road":  # with no bridge to go to, it ends in a town or at the water, where play may put one
                stops = [other for other in self.board.adjacent(place) if self._looks[other] in ("town", "water")]
                linked += self._farthest(stops, linked)
            yield self._way_through(place, linked)

    def _farthest(self, mouths: list[str], linked: list[str]) -> list[str]:
        """As many of some hexes as it takes to give a line two ends, as straight across as may be."""
        chosen: list[str] = []
        while len(linked) + len(chosen) < 2 and (left := [each for each in mouths if each not in chosen]):
            others = [*map(self.centre, linked + chosen)]
            chosen.append(max(left, key=lambda each: sum(math.dist(self.centre(each), other) for other in others)))
        return chosen

    def _way_through(self, place: str, linked: list[str]) -> str:
        x, y = self.centre(place)
        edges = [((x + across) / 2, (y + down) / 2) for across, down in map(self.centre, linked)]
        if not edges:
            return trace([(x - 26, y), (x + 26, y)])
        if len(edges) == 1 and len(self.board.adjacent(place)) < 6:
            edges.append((x + (x - edges[0][0]) * 0.85, y + (y - edges[0][1]) * 0.85))
        return self._between(place, edges)

    def _between(self, place: str, edges: list[Point]) -> str:
        x, y = self.centre(place)
        if len(edges) == 2:
            return f"{trace(edges[:1])}Q{' '.join(map(number, (x, y, *edges[1])))}"
        return "".join(trace([(x, y), edge]) for edge in edges)

    def _sections(self) -> Iterator[str]:
        board, bounds = self.board, self.extent()
        pitch = _SPACING * (1 if board.map.top is HexTop.POINTY else math.sqrt(3) / 2)
        for name, (first, last) in board.map.sections.items():
            middle = ((first + last) / 2 - 1) * pitch
            plate = Bounds(middle - 45, bounds.bottom - 19, middle + 45, bounds.bottom - 2)
            yield rect(plate, fill=palette.FRAME)
            yield text(name.upper(), *plate.centre, 11, fit=150, fill=palette.PAPER, letter_spacing=2)
            if first > 1:
                line = trace([((first - 1) * pitch, bounds.top), ((first - 1) * pitch, bounds.bottom)])
                yield tag("path", d=line, stroke=palette.RED, stroke_width=2.5, stroke_dasharray="10 7", opacity=0.8)

    def restyled(self, place: str, style: str) -> str:
        look = terrain.known(style)
        if look is None:
            return super().restyled(place, style)
        if look in _WAYS:
            carriers, ends = _WAYS[look]
            near = [other for other in self.board.adjacent(place) if self._looks[other] in (*carriers, *ends)]
            scenery = shapes.stroked(look, self._way_through(place, self._farthest(near, [])))
        else:
            scenery = self._scenery(place, style)
        grid = tag("path", d=self.outline(place), fill="none", **_GRID)
        return self._fill(place, look) + scenery + grid + self._name(place)

    def feature(self, marker: Marker) -> str | None:
        symbol = icons.known(marker.icon) or ""
        if marker.text:
            return None
        return self._deck(marker.place, symbol) if symbol == "bridge" else FEATURES.get(symbol)

    def pins(self, place: str, markers: Sequence[Marker], stack: Sequence[Spot]) -> list[Spot]:
        x, y = self.centre(place)
        if not stack:
            return row((x, y + 4), markers, 1.15, most=2)
        return row((x + (17 if len(markers) == 1 else 0), y - 31), markers, 0.85, most=3)

    def keys(self) -> list[Key]:
        keys = []
        for id in dict.fromkeys(self._ids.values()):
            if look := terrain.known(id):
                tile = tag("circle", r=40, fill=terrain.fill(look, self._face) or self._plain)
                ways = [shapes.stroked(way, "M-28 0h56") for way, (carriers, _) in _WAYS.items() if look in carriers]
                scenery = terrain.deck(0) if look in _CROSSINGS else terrain.scenery(id, look)
                keys.append(Key(tag("g", tile, *ways, scenery, transform="scale(0.36)"), id.replace("-", " ")))
        return keys
