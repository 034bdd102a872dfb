"""A hex grid as a hex board, with the module's own numbering.

`HexGrid` knows only columns of flat-topped hexes, `dx` apart and each `dy` high, with the odd ones half a hex down. A
sideways grid is the same with x and y changed over. So here a cell is (line, along): the grid's own column, and the
half hexes down it.
"""

import math
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from areagame._maps.vassal.elements import children, flag, is_a, number, tidy
from areagame._maps.vassal.report import Report, counted, listed
from areagame._maps.vassal.zones import Layout, Zone
from areagame._model.errors import AreagameError
from areagame._model.picture import Point
from areagame.boards._hex_grid import HexGrid, HexTop
from areagame.boards._numbering import HexCount, HexNumbering

MOST_LINES = 200
OFF_MAP = "off-map"

_Cell = tuple[int, int]
_SPACING = math.sqrt(3) / 2
_GUESSED_HEXES = 30
_INSET = 0.2
"""A hex whose centre is nearer to the edge than this share of its height is a half hex, and out of play."""
_AROUND = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def main_grid(layout: Layout) -> tuple[Element, Zone | None] | None:
    """The hex grid that is the map, and the zone that holds it. One that only lines pieces up in areas is none."""
    freehand = [zone for zone in layout.zones if not zone.is_square_cornered and not children(zone.element, "HexGrid")]
    for grid in (each for holder in layout.grids for each in children(holder, "HexGrid")):
        if children(grid, "Numbering") or sum(not zone.uses_board_grid for zone in freehand) < 3:
            return grid, None
    holders = [zone for zone in layout.zones if children(zone.element, "HexGrid") and not zone.uses_board_grid]
    zone = max(holders, key=lambda zone: zone.ground.area, default=None)
    if zone is None or (len(freehand) > 2 and zone.ground.area < sum(each.ground.area for each in freehand)):
        return None
    return children(zone.element, "HexGrid")[0], zone


class Hexes:
    """The `[board]` table, and the place of any pixel or location."""

    def __init__(self, layout: Layout, grid: Element, zone: Zone | None, size: Point | None, report: Report) -> None:
        self._layout, self._report, self._sideways = layout, report, flag(grid, "sideways")
        self._dy = number(grid, "dy", 64)
        self._dx = number(grid, "dx", self._dy * _SPACING)
        self._origin = number(grid, "x0", 0), number(grid, "y0", 32)
        if min(self._dx, self._dy) < 1 or not 0.2 < self._dx / self._dy < 5:
            raise AreagameError(f"its hexes measure {self._dx:g} by {self._dy:g} pixels, which cannot be.")
        self._holders = [each for each in layout.zones if _holds(each, grid, zone)]
        size = size or self._guessed_size(zone)
        cells = self._cells(size, whole_board=zone is None)

        self._line, self._along = (min(each) for each in zip(*cells, strict=True))
        lines, alongs = max(line for line, _ in cells) - self._line + 1, max(at for _, at in cells) - self._along
        rows, columns = self._turned((alongs // 2 + 1, lines))
        if max(rows, columns) > MOST_LINES:
            raise _too_many()
        self._first_shifted = (self._along - self._line) % 2 == 1
        top, trimmed = HexTop.POINTY if self._sideways else HexTop.FLAT, alongs % 2 == 0
        self.table: dict[str, Any] = {"rows": rows, "columns": columns, "top": top.value}
        self.table |= {"trimmed": trimmed, "first-shifted": self._first_shifted}

        left, upper, right, lower = zone.ground.bounds if zone else (0, 0, *size)
        numbering = self._numbering(grid, (right - left, lower - upper))
        try:
            built = HexGrid(top, int(rows), int(columns), trimmed, self._first_shifted, _typed(numbering))
        except ValueError:
            numbering["pattern"] = numbering["pattern"].replace("}{", "}.{")
            built = HexGrid(top, int(rows), int(columns), trimmed, self._first_shifted, _typed(numbering))
            report.left.append("Its numbering gives two hexes one name, so a dot now parts a name's two numbers.")
        names = {(line + self._line, along + self._along): name for (along, line), name in built.names.items()}
        self._names = {cell: names[cell] for cell in cells}
        self._named = {
            each.location(name).upper(): name
            for name in self._names.values()
            for each in self._holders
            if "$gridLocation$" in each.element.get("locationFormat", "")
        } | {name: name for name in self._names.values()}
        self.table["numbering"] = numbering
        if off := [name for cell, name in names.items() if cell not in self._names]:
            self.table["terrains"] = {"clear": {"costs": {"foot": 1}}, OFF_MAP: {"costs": {}}}
            self.table["hexes"] = dict.fromkeys(off, OFF_MAP)
        across, down = self._turned((self._dx / _SPACING, self._dy))
        corner = self._pixel((self._line, self._along + self._first_shifted))
        self.image: dict[str, Any] = {"origin": [round(each, 2) for each in corner], "scale": round(across, 4)}
        self.image["stretch"] = round(down / across, 6)
        self._tell(off)

    def place_at(self, point: Point) -> str | None:
        zones = self._layout.zones_at(point)
        if zones and zones[0] in self._layout.boxes and zones[0] not in self._holders:
            return None
        across, down = (at - origin for at, origin in zip(self._turned(point), self._origin, strict=True))
        lines = math.floor(across / self._dx), math.floor(across / self._dx) + 1
        near = [(line, 2 * round((down / self._dy) - line % 2 / 2) + line % 2) for line in lines]
        return self._names.get(min(near, key=lambda cell: math.dist(self._pixel(cell), point)))

    def place_named(self, location: str) -> str | None:
        if name := self._named.get(location.upper()):
            return name
        zone = next((each for each in self._layout.zones if each.name == location), None)
        middle = zone.ground.representative_point() if zone else None
        return self.place_at((middle.x, middle.y)) if middle else None

    def _turned(self, pair: tuple[Any, Any]) -> tuple[Any, Any]:
        return pair[::-1] if self._sideways else pair

    def _pixel(self, cell: _Cell) -> Point:
        return self._turned((self._origin[0] + cell[0] * self._dx, self._origin[1] + cell[1] * self._dy / 2))

    def _guessed_size(self, zone: Zone | None) -> Point:
        """Only the image tells how large a board is."""
        if self._layout.zones:
            _, _, right, bottom = shapely.total_bounds([each.ground for each in self._layout.zones])
            size = float(right), float(bottom)
        else:
            size = self._turned((_GUESSED_HEXES * self._dx, _GUESSED_HEXES * self._dy))
        if zone is None:
            self._report.unknown.append("How far the hexes reach, without the board's image: check rows and columns.")
        return size

    def _cells(self, size: Point, whole_board: bool) -> list[_Cell]:
        """Those whose centres are well within the board, and in no zone that lacks the grid."""
        bounds = (0, 0, *size) if whole_board else shapely.total_bounds([each.ground for each in self._holders])
        left, top = self._turned(tuple(np.maximum(bounds[:2], 0) + _INSET * self._dy))
        right, bottom = self._turned(tuple(np.minimum(bounds[2:], size) - _INSET * self._dy))
        (x, y), half = self._origin, self._dy / 2
        lines = range(math.ceil((left - x) / self._dx), math.ceil((right - x) / self._dx))
        alongs = range(math.ceil((top - y) / half), math.ceil((bottom - y) / half))
        if len(lines) * len(alongs) > 8 * MOST_LINES**2:
            raise _too_many()
        cells = [(line, along) for line in lines for along in alongs if (line - along) % 2 == 0]
        if not cells:
            raise AreagameError("its hex grid has no hex on the board.")
        xs, ys = np.array([self._pixel(cell) for cell in cells]).T
        is_hex = np.full(len(cells), whole_board)
        for zone in reversed(self._layout.zones):
            if zone in self._holders or zone.is_square_cornered or not self._is_painted_on(zone):
                is_hex[shapely.intersects_xy(zone.ground, xs, ys)] = zone in self._holders
        kept = {cell for cell, is_kept in zip(cells, is_hex, strict=True) if is_kept}
        # A hex with no neighbour only shows through a chink between two boxes.
        return sorted(cell for cell in kept if any((cell[0] + x, cell[1] + y) in kept for x, y in _AROUND)) or cells

    def _is_painted_on(self, zone: Zone) -> bool:
        """A wood or a city, which a zone names within the hexes."""
        return any(each.ground.contains(zone.ground) for each in self._holders)

    def _numbering(self, grid: Element, size: Point) -> dict[str, Any]:
        """Ours, fitted to what the module calls the first hexes."""
        if not (found := children(grid, "Numbering")):
            self._report.unknown.append("The hexes' numbers: it has none, so they run from A1.")
            return {}
        given = found[0]

        def numbers(line: int, step: int = 0) -> tuple[int, int]:
            along = self._along + 2 * step + (line + self._first_shifted) % 2
            return self._module_numbers(given, size, (self._line + line, along))

        def count(axis: str, first: int, following: int) -> dict[str, Any]:
            is_lettered = given.get(f"{axis}Type", "N").startswith("A")
            digits = min(max(int(number(given, f"{axis}Leading", 1)), 0) + 1, 6)
            spelling = {"letters": "AA-BB"} if is_lettered else {"digits": digits}
            return {"first": first + is_lettered, **spelling} | ({"descending": True} if following < first else {})

        plain = int(self._first_shifted)
        lines = count("h", numbers(0)[0], numbers(1)[0])
        alongs = count("v", numbers(plain)[1], numbers(plain, 1)[1])
        columns, rows = self._turned((lines, alongs))
        horizontal, vertical = self._turned(("{column}", "{row}"))
        pair = (vertical, horizontal) if given.get("first", "H").startswith("V") else (horizontal, vertical)
        location = given.get("sep", "").join(pair)
        pattern = given.get("locationFormat", "").replace("$gridLocation$", location)
        pattern = tidy(pattern.replace("$column$", horizontal).replace("$row$", vertical))
        is_usable = "{column}" in pattern and "{row}" in pattern and "$" not in pattern
        numbering = {"pattern": pattern if is_usable else location, "columns": columns, "rows": rows}
        steps = {"stagger": numbers(1 - plain)[1] - numbers(plain)[1], "slant": numbers(2)[1] - numbers(0)[1]}
        return numbering | {key: step for key, step in steps.items() if step}

    def _module_numbers(self, given: Element, size: Point, cell: _Cell) -> tuple[int, int]:
        """`HexGridNumbering` counts down from the height in `dx` and the width in `dy`, sideways or not."""
        column, row = cell[0], cell[1] // 2
        last_column, last_row = self._turned(
            (math.floor(size[0] / self._dy + 0.5), math.floor(size[1] / self._dx + 0.5))
        )
        columns_fall, rows_fall = self._turned((flag(given, "hDescend"), flag(given, "vDescend")))
        stagger = flag(given, "stagger")
        row += stagger and column % 2
        column, row = last_column - column if columns_fall else column, last_row - row if rows_fall else row
        if is_a(given, "ObliqueHexGridNumbering"):
            row += column // 2 if stagger else 1 - column // 2
        return column + int(number(given, "hOff", 1)), row + int(number(given, "vOff", 1))

    def _tell(self, off: list[str]) -> None:
        names = [self._names[cell] for cell in (min(self._names), max(self._names))]
        self._report.took.append(f"{counted(self._names, 'hex', 'hexes')}, from {names[0]} to {names[1]}.")
        if off:
            self._report.took.append(f'{counted(off, "hex", "hexes")} beside the map, as the terrain "{OFF_MAP}".')
        if zones := [zone.name for zone in self._layout.zones if zone not in self._holders]:
            self._report.left.append(f"{counted(zones, 'zone')} without these hexes, such as boxes: {listed(zones)}.")
        zoned = (each for zone in self._layout.zones for each in zone.regions)
        if regions := [each.name for each in (*self._layout.regions, *zoned)]:
            self._report.left.append(f"{counted(regions, 'region')}: {listed(regions)}.")


def _holds(zone: Zone, grid: Element, holder: Zone | None) -> bool:
    """Whether a zone has the board's grid, or one of its own that is laid and numbered in just the same way."""

    def settings(hexes: Element) -> list[object]:
        return [[hexes.get(key) for key in ("x0", "y0", "dx", "dy", "sideways")], [each.attrib for each in hexes]]

    if zone.uses_board_grid:
        return holder is None
    return any(settings(each) == settings(grid) for each in children(zone.element, "HexGrid"))


def _typed(numbering: dict[str, Any]) -> HexNumbering:
    typed: dict[str, Any] = {axis: HexCount(**numbering[axis]) for axis in ("columns", "rows") if axis in numbering}
    return HexNumbering(**numbering | typed)


def _too_many() -> AreagameError:
    return AreagameError(f"its hex grid has more than {MOST_LINES} rows or columns, which is the limit.")
