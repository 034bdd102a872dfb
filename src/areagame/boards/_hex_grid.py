"""The geometry of a rectangle of hexes, all in whole numbers.

A cell is (along, line): `line` counts the straight lines of hexes, which are rows under pointy tops and columns under
flat ones, and `along` counts half hexes along them. One geometry then serves both kinds.
"""

import math
from enum import StrEnum
from functools import lru_cache

from areagame._model.picture import Point
from areagame.boards._memo import Memo
from areagame.boards._numbering import HexNumbering

Cell = tuple[int, int]

EDGES = ("north", "east", "south", "west")

_LINE = 1024
"""A cell's number is `along + line * _LINE`. The difference of two then says how the cells lie to each other."""
_MOST_OFFSETS = 8192
_MOST_PAIRS = 500_000


class HexTop(StrEnum):
    """What a hex has uppermost: a corner, so that hexes lie in rows, or an edge, so that they lie in columns."""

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
    """Which hexes there are, what they are called and where they lie. Boards of one shape share it."""

    def __init__(
        self, top: HexTop, rows: int, columns: int, trimmed: bool, first_shifted: bool, numbering: HexNumbering
    ) -> None:
        self._first_shifted = first_shifted
        self._pointy = top == HexTop.POINTY
        self._rows, self._columns = rows, columns
        self.directions = _DIRECTIONS[top]
        self.cells: dict[str, Cell] = {}
        last_along = 2 * ((columns if self._pointy else rows) - 1)
        for row in range(rows):
            for column in range(columns):
                cell = self.cell(row, column)
                if not trimmed or cell[0] <= last_along:
                    name = numbering.name(row, column, self._pointy, cell[0] % 2 == 1)
                    if self.cells.setdefault(name, cell) != cell:
                        raise ValueError(f'numbering: two hexes are named "{name}". Give more digits, or a separator.')
        if not self.cells:
            raise ValueError("trimmed: it leaves no hex.")
        self.names = {cell: name for name, cell in self.cells.items()}
        self._last_along = last_along if trimmed else last_along + 1
        self.numbers = {name: along + line * _LINE for name, (along, line) in self.cells.items()}
        self.numbered = {number: name for name, number in self.numbers.items()}
        steps = [along + line * _LINE for along, line in self.directions.values()]
        self.adjacent = {
            name: tuple(self.numbered[number + step] for step in steps if number + step in self.numbered)
            for name, number in self.numbers.items()
        }
        self.edges = Memo(self._edge, len(EDGES))
        self.distances = Memo(self._distances_from, _MOST_PAIRS // len(self.cells))
        self.within = lru_cache(_MOST_OFFSETS)(self._within)

    def cell(self, row: int, column: int) -> Cell:
        line, position = (row, column) if self._pointy else (column, row)
        return 2 * position + (line + self._first_shifted) % 2, line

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

    def _edge(self, side: str) -> tuple[str, ...]:
        found = []
        for name, cell in self.cells.items():
            row, column = self.row_and_column(cell)
            east = self.cell(row, column + 1) not in self.names if self._pointy else column == self._columns - 1
            south = row == self._rows - 1 if self._pointy else self.cell(row + 1, column) not in self.names
            if (row == 0, east, south, column == 0)[EDGES.index(side)]:
                found.append(name)
        return tuple(found)

    def _distances_from(self, start: str) -> dict[str, int]:
        origin = self.numbers[start]
        return {name: HEXES_APART[number - origin] for name, number in self.numbers.items()}

    def _within(self, centre: str, radius: int) -> tuple[str, ...]:
        distances = self.distances[centre]
        return tuple(sorted((name for name in distances if 0 < distances[name] <= radius), key=distances.__getitem__))


shared_grid = lru_cache(8)(HexGrid)


def _offset(difference: int) -> Cell:
    lines, along = divmod(difference + _LINE // 2, _LINE)
    return along - _LINE // 2, lines


def _hexes_apart(difference: int) -> int:
    along, lines = map(abs, _offset(difference))
    return lines + max(0, along - lines) // 2


def _hexes_between(difference: int) -> tuple[tuple[int, ...], ...]:
    """The cells that a line crosses, in order, as differences from its start. One that follows edges gives two lists.

    A line that only touches a corner of a hex misses it.
    """
    along, lines = _offset(difference)
    rise = _THIRDS * lines
    corner_sides = [along * across - rise * sideways for sideways, across in _CORNERS]
    half_width = max(corner_sides)
    follows_edges = corner_sides.count(half_width) == 2
    length = along * along + rise * lines
    found = []
    for line in range(min(0, lines) - 1, max(0, lines) + 2):
        first = min(0, along) - 1
        for position in range(first + (first + line) % 2, max(0, along) + 2, 2):
            side = along * _THIRDS * line - rise * position
            if abs(side) <= half_width and 0 < (progress := position * along + rise * line) < length:
                step, hand = position + line * _LINE, side if abs(side) == half_width else 0
                found.append((HEXES_APART[step], bool(hand), progress, hand, step))
    hands = (half_width, -half_width) if follows_edges and any(each[1] for each in found) else (0,)
    return tuple(tuple(step for *_, hand, step in sorted(found) if hand in (0, shift)) for shift in hands)


HEXES_APART = Memo(_hexes_apart, 4 * _MOST_OFFSETS)
HEXES_BETWEEN = Memo(_hexes_between, _MOST_OFFSETS)
