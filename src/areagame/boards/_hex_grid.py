"""The geometry of a rectangle of hexes, all in whole numbers.

A cell is (along, line): `line` counts the straight lines of hexes, which are rows under pointy tops and columns under
flat ones, and `along` counts half hexes along them. One geometry then serves both kinds.
"""

import math
from enum import StrEnum
from functools import lru_cache
from string import ascii_uppercase

from areagame._model.picture import Point

Cell = tuple[int, int]


class HexTop(StrEnum):
    POINTY = "pointy"
    FLAT = "flat"


_DIRECTIONS: dict[HexTop, dict[str, Cell]] = {
    HexTop.POINTY: {
        "north-east": (1, -1),
        "east": (2, 0),
        "south-east": (1, 1),
        "south-west": (-1, 1),
        "west": (-2, 0),
        "north-west": (-1, -1),
    },
    HexTop.FLAT: {
        "north": (-2, 0),
        "north-east": (-1, 1),
        "south-east": (1, 1),
        "south": (2, 0),
        "south-west": (1, -1),
        "north-west": (-1, -1),
    },
}
_LINE_SPACING = math.sqrt(3) / 2
_THIRDS = 3
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
"""From a hex's centre, in half hexes along and thirds of a line across."""


class HexGrid:
    """Which hexes there are, what they are called and where they lie."""

    def __init__(self, top: HexTop, rows: int, columns: int, trimmed: bool) -> None:
        self._pointy = top == HexTop.POINTY
        self._rows = rows
        self.directions = _DIRECTIONS[top]
        self.cells: dict[str, Cell] = {}
        last_along = 2 * ((columns if self._pointy else rows) - 1)
        for row in range(rows):
            for column in range(columns):
                cell = self.cell(row, column)
                if not trimmed or cell[0] <= last_along:
                    self.cells[f"{_letters(column)}{row + 1}"] = cell
        self.names = {cell: name for name, cell in self.cells.items()}
        self._last_along = last_along if trimmed else last_along + 1

    def cell(self, row: int, column: int) -> Cell:
        line, position = (row, column) if self._pointy else (column, row)
        return 2 * position + line % 2, line

    def row_and_column(self, cell: Cell) -> tuple[int, int]:
        along, line = cell
        return (line, along // 2) if self._pointy else (along // 2, line)

    def across(self, cell: Cell) -> float:
        """How far from the west edge, in columns from 1. A shifted row stands at the halves."""
        return 1 + (cell[0] / 2 if self._pointy else cell[1])

    def point(self, cell: Cell) -> Point:
        along, line = cell
        if self._pointy:
            return along / 2, (self._rows - 1 - line) * _LINE_SPACING
        return line * _LINE_SPACING, (self._last_along - along) / 2

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        x, y = self.point(cell)
        offsets = [(along / 2, across * _LINE_SPACING / _THIRDS) for along, across in _CORNERS]
        return tuple((x + one, y + other) if self._pointy else (x + other, y + one) for one, other in offsets)

    def edge_beyond(self, cell: Cell) -> str:
        """The edge that an off-map cell lies past. A corner counts as north or south."""
        row, column = self.row_and_column(cell)
        if row < 0:
            return "north"
        if row >= self._rows or (not self._pointy and cell[0] > self._last_along):
            return "south"
        return "west" if column < 0 else "east"


def _letters(column: int) -> str:
    lead, last = divmod(column, len(ascii_uppercase))
    return (_letters(lead - 1) if lead else "") + ascii_uppercase[last]


def hexes_apart(one: Cell, other: Cell) -> int:
    along, lines = abs(one[0] - other[0]), abs(one[1] - other[1])
    return lines + (along - lines) // 2 if along > lines else lines


@lru_cache(maxsize=8192)
def cells_between(along: int, lines: int) -> tuple[tuple[Cell, ...], ...]:
    """The cells that a line from (0, 0) crosses, and those whose edge it follows on one side and on the other.

    A line that only touches a corner of a hex misses it.
    """
    rise = _THIRDS * lines
    corner_sides = [along * across - rise * sideways for sideways, across in _CORNERS]
    half_width = max(corner_sides)
    follows_edges = corner_sides.count(half_width) == 2

    def progress(cell: Cell) -> int:
        return cell[0] * along + _THIRDS * cell[1] * lines

    crossed: list[Cell] = []
    one_side: list[Cell] = []
    other_side: list[Cell] = []
    nearby = [
        (position, line)
        for line in range(min(0, lines) - 1, max(0, lines) + 2)
        for position in range(min(0, along) - 1, max(0, along) + 2)
        if (position + line) % 2 == 0
    ]
    for cell in sorted(nearby, key=progress):
        if not 0 < progress(cell) < progress((along, lines)):
            continue
        side = along * _THIRDS * cell[1] - rise * cell[0]
        if abs(side) < half_width:
            crossed.append(cell)
        elif abs(side) == half_width and follows_edges:
            (one_side if side > 0 else other_side).append(cell)
    return tuple(crossed), tuple(one_side), tuple(other_side)
