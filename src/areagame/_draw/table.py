"""The measured table."""

import math
from collections.abc import Iterator, Sequence

from shapely import Polygon, get_parts, union_all

from areagame._draw import palette, shapes
from areagame._draw.ground import Ground, Key, Spot, Spots
from areagame._draw.markup import Bounds, clipped, rect, tag, text, trace, width_of
from areagame._draw.tokens import COUNTER, MARKER, marker_width
from areagame._model.picture import Marker, Point, Shape
from areagame.boards._table_map import Region, RegionKind
from areagame.boards._tabletop import Tabletop

_WIDEST, _DEEPEST = 1300, 860
_RULER = 22
_COUNTER_SCALE = 0.92
_STYLES = {
    RegionKind.OPEN: "beach",
    RegionKind.COVER: "park",
    RegionKind.WATER: "water",
    RegionKind.LAND: "quay",
    RegionKind.BUILDING: "building",
}
_NUDGES = sorted(
    ((across * 10, down * 10) for across in range(-18, 19) for down in range(-18, 19)),
    key=lambda nudge: (math.hypot(*nudge), nudge[1], nudge[0]),
)


class TableGround(Ground):
    board: Tabletop
    is_measured = True

    def __init__(self, board: Tabletop, art: Sequence[Shape]) -> None:
        scale = min(_WIDEST / board.map.width, _DEEPEST / board.map.depth)
        self._top = Bounds(0, -board.map.depth * scale, board.map.width * scale, 0)
        super().__init__(board, art, scale)

    def extent(self) -> Bounds:
        return self._top.grown(_RULER)

    def _corners(self, region: Region) -> list[Point]:
        return [*map(self.project, region.outline)]

    def outline(self, place: str) -> str:
        return shapes.circle(self.centre(place), 9)

    def restyled(self, place: str, style: str) -> str:
        if region := self.board.regions.get(place):
            return shapes.filled(style, trace(self._corners(region), closed=True))
        return shapes.filled(style, shapes.circle(self.centre(place), COUNTER * 0.6))

    def shape(self, shape: Shape) -> str:
        drawn = super().shape(shape)
        return clipped(self._top, drawn) if shape.radius else drawn  # a ring stops at the table's edge

    def overlay(self) -> str:
        edges = "".join(trace(self._corners(region), closed=True) for region in self.board.regions.values())
        return tag("path", d=edges, fill="none", stroke=palette.INK, stroke_opacity=0.4) + "".join(self._ruler())

    def drawn_map(self) -> str:
        regions = self.board.regions.values()
        layers = [rect(self._top, fill=palette.texture("land"))]
        for kind, style in _STYLES.items():
            outlines = [trace(self._corners(region), closed=True) for region in regions if region.kind is kind]
            if kind is RegionKind.WATER:  # one shore round all the water, and none where two stretches meet
                layers += [tag("path", d=each, stroke=palette.SHORE, stroke_width=4, fill="none") for each in outlines]
                layers += [tag("path", d=each, fill=palette.texture(style), stroke=palette.WATER) for each in outlines]
            else:
                layers += [shapes.filled(style, each) for each in outlines]
        roofs = (self._roofs(region) for region in regions if region.kind is RegionKind.BUILDING and region.x)
        return "".join([*layers, *roofs, *self._ruler(), self.sketch(self.art), *map(self._label, regions)])

    def _roofs(self, region: Region) -> str:
        """Divides a block into houses, each with its ridge."""
        block = Bounds.round(self._corners(region))
        columns, rows = max(1, round(block.width / 52)), max(1, round(block.height / 40))
        width, depth = block.width / columns, block.height / rows
        houses = []
        for column in range(columns):
            for line in range(rows):
                left, top = block.left + column * width, block.top + line * depth
                house = Bounds(left, top, left + width, top + depth).grown(-2.5)
                roof = ("#b98266", "#a8968a", "#c29474")[(column * 2 + line + columns) % 3]
                houses.append(rect(house, fill=roof, stroke=palette.BROWN, stroke_width=0.7))
                houses.append(rect(house._replace(bottom=house.centre[1]), fill="#ffffff", opacity=0.17))
        return "".join(houses)

    def _open_water(self, region: Region) -> Bounds:
        """The largest stretch of a water that no bridge or pier cuts across."""
        land = (Polygon(self._corners(each)) for each in self.board.regions.values() if each.kind is RegionKind.LAND)
        left = Polygon(self._corners(region)).buffer(0).difference(union_all([each.buffer(1) for each in land]))
        largest = max(get_parts(left), key=lambda part: part.area, default=None)
        return Bounds(*largest.bounds) if largest else Bounds.round(self._corners(region))

    def _label(self, region: Region) -> str:
        box = self._open_water(region) if region.kind is RegionKind.WATER else Bounds.round(self._corners(region))
        is_upright = box.height > 1.6 * box.width
        length = box.height if is_upright else box.width
        if not region.name or width_of(region.name, 8) > length:
            return ""
        if region.kind is RegionKind.WATER:
            return shapes.lettering("water-label", region.name, box.centre, 0.95, 90 * is_upright, length * 0.85)
        if region.kind is RegionKind.LAND:
            return ""
        at = box.centre if is_upright else (box.centre[0], box.top + 11)
        return shapes.lettering("note", region.name, at, 1, 90 * is_upright, length - 4)

    def _ruler(self) -> Iterator[str]:
        table, top = self.board.map, self._top
        step = 6 * math.ceil(max(table.width, table.depth) / 120)
        lines = []
        for inches in range(0, int(table.width) + 1, step):
            lines.append(trace([(inches * self.scale, top.top), (inches * self.scale, 0)]))
            yield text(f'{inches}"', inches * self.scale, _RULER / 2, 11, fill=palette.PAPER)
        for inches in range(step, int(table.depth) + 1, step):
            lines.append(trace([(0, -inches * self.scale), (top.right, -inches * self.scale)]))
            yield text(f'{inches}"', -_RULER / 2, -inches * self.scale, 11, fill=palette.PAPER)
        yield tag("path", d="".join(lines), stroke=palette.INK, stroke_opacity=0.1)

    def arrange(self, counters: dict[str, int], markers: dict[str, list[Marker]]) -> tuple[Spots, Spots]:
        """Each token takes the free spot nearest to its point. Markers go first, so that they stay where they are."""
        taken: list[tuple[float, float, float, float]] = []
        left, top, right, bottom = self.extent()

        def settle(place: str, width: float, height: float, scale: float) -> Spot:
            x, y = self.centre(place)
            for across, down in _NUDGES:
                new_x, new_y = x + across, y + down
                is_inside = (
                    left <= new_x - width / 2 and new_x + width / 2 <= right and top + 18 <= new_y <= bottom - 18
                )
                if is_inside and all(
                    2 * abs(new_x - other_x) >= width + other_width or 2 * abs(new_y - other_y) >= height + other_height
                    for other_x, other_y, other_width, other_height in reversed(taken)
                ):
                    x, y = new_x, new_y
                    break
            taken.append((x, y, width, height))
            return Spot(x, y, scale)

        pins = {
            place: [settle(place, marker_width(each.icon, each.text), MARKER, 1.1) for each in tokens]
            for place, tokens in markers.items()
        }
        side = COUNTER * _COUNTER_SCALE + 3
        stacks = {
            place: [settle(place, side, side + 4, _COUNTER_SCALE) for _ in range(count)]
            for place, count in counters.items()
        }
        return stacks, pins

    def beneath(self, place: str, stack: Sequence[Spot]) -> str:
        x, y = self.centre(place)
        lines = "".join(trace([(x, y), spot[:2]]) for spot in stack if spot[:2] != (x, y))
        dot = tag("circle", cx=x, cy=y, r=3, fill=palette.INK, stroke="#ffffff")
        return lines and tag("path", d=lines, stroke=palette.INK, stroke_width=1.5) + dot

    def keys(self) -> list[Key]:
        kinds = {region.kind for region in self.board.regions.values()}
        names = {RegionKind.LAND: "land over water", RegionKind.OPEN: "open ground"}
        return [
            Key(shapes.filled(style, "M-14-10h28v20h-28z"), names.get(kind, kind.value))
            for kind, style in _STYLES.items()
            if kind in kinds
        ]
