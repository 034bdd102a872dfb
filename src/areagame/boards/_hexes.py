"""A board of hexes."""

import math
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache, partial
from typing import Self, cast

from attrs import evolve

from areagame._model.errors import resolve
from areagame._model.picture import Point
from areagame.boards._graph_routes import GraphBoard, Network
from areagame.boards._hex_grid import EDGES, HEXES_APART, HEXES_BETWEEN, HexGrid
from areagame.boards._hex_map import HexMap, grid_of
from areagame.boards._memo import Memo

_OFF_MAP = ""
_MOST_CHANGED_BOARDS = 32


class HexBoard(GraphBoard):
    """A hex map. Neighbouring centres are drawn 1 apart.

    >>> from areagame.boards import HexBoard, HexMap
    >>> board = HexBoard(HexMap(rows=3, columns=4))
    >>> board.distance("A1", "D1"), board.sees("A1", "D1")
    (3, True)
    """

    def __init__(self, hex_map: HexMap) -> None:
        self.map = hex_map
        """The components that it was built from."""
        self._grid = grid = grid_of(hex_map)
        self._cells, self._numbers = grid.cells, grid.numbers
        super().__init__(grid.adjacent, (mover for each in hex_map.terrains.values() for mover in each.costs))
        self._terrain = dict.fromkeys(self._places, hex_map.ground) | hex_map.hexes
        self._ground = ground = {place: hex_map.terrains[terrain] for place, terrain in self._terrain.items()}
        self._high = {place for place, each in ground.items() if each.high}
        self._opaque = {place for place, each in ground.items() if each.blocks_sight}
        if hex_map.edge_blocks_sight:
            self._opaque.add(_OFF_MAP)
        self._opaque_from_above = self._opaque - self._high
        self._sections = {
            section: tuple(place for place, cell in grid.cells.items() if first <= grid.across(cell) <= last)
            for section, (first, last) in hex_map.sections.items()
        }
        self._sections_by_hex: dict[str, tuple[str, ...]] = dict.fromkeys(self._places, ())
        for section, places in self._sections.items():
            for place in places:
                self._sections_by_hex[place] += (section,)
        self._changed = Memo(self._with_terrain, _MOST_CHANGED_BOARDS)

    def __repr__(self) -> str:
        return f"<HexBoard of {self.map.columns} by {self.map.rows}>"

    @property
    def directions(self) -> Sequence[str]:
        """The six, clockwise from "north" under flat tops and from "north-east" under pointy ones."""
        return tuple(self._grid.directions)

    @property
    def sections(self) -> Mapping[str, Sequence[str]]:
        """The hexes of each section."""
        return self._sections

    def name(self, place: str) -> str:
        return place

    def point(self, place: str) -> Point:
        return self._grid.point(self._cells[place])

    def corners(self, place: str) -> tuple[Point, ...]:
        """The outline of a hex, for drawing."""
        return self._grid.corners(self._cells[place])

    def at(self, row: int, column: int) -> str | None:
        """The hex in a row and column, both counted from 0, if the board has it."""
        return self._grid.names.get(self._grid.cell(row, column))

    def row_and_column(self, place: str) -> tuple[int, int]:
        """The reverse of `at`."""
        return self._grid.row_and_column(self._cells[place])

    def terrain(self, place: str) -> str:
        """The id of the terrain in a hex."""
        return self._terrain[place]

    def changed(self, terrain: Mapping[str, str]) -> Self:
        """The board with other terrain in some hexes, as when a house has burnt down. Cached."""
        return cast(Self, self._changed[frozenset(terrain.items())]) if terrain else self

    def sections_of(self, place: str) -> Sequence[str]:
        """The sections that a hex lies in: two, on a dividing line."""
        return self._sections_by_hex[place]

    def edge(self, side: str) -> Sequence[str]:
        """The hexes of the "north", "east", "south" or "west" edge."""
        return self._grid.edges[resolve(side, EDGES, "A board has no edge")]

    def step(self, place: str, direction: str, count: int = 1) -> str | None:
        """The hex so many steps away in a direction, or None if that is off the map."""
        along, line = self._cells[place]
        step = self._direction(direction)
        return self._grid.names.get((along + count * step[0], line + count * step[1]))

    def edge_toward(self, place: str, direction: str) -> str:
        """The edge by which something that drifts this way leaves the map. A corner counts as north or south."""
        cell = self._cells[place]
        step = self._direction(direction)
        while cell in self._grid.names:
            cell = cell[0] + step[0], cell[1] + step[1]
        return self._grid.edge_beyond(cell)

    def distance(self, start: str, end: str) -> int:
        return HEXES_APART[self._numbers[end] - self._numbers[start]]

    def distances(self, start: str) -> Mapping[str, int]:
        """The range to every hex, for a loop that asks about many."""
        return self._grid.distances[start]

    def within(self, centre: str, radius: int) -> Sequence[str]:
        """The other hexes up to a range, nearest first."""
        return self._grid.within(centre, radius)

    def ring(self, centre: str, radius: int) -> Sequence[str]:
        """The hexes at exactly a range."""
        return tuple(place for place, apart in self.distances(centre).items() if apart == radius)

    def step_cost(self, mover: str, start: str, end: str) -> float | None:
        """What a step between neighbours costs: None or `math.inf` bars it. Override it for slopes, walls and roads."""
        return self._ground[end].costs.get(mover)

    def sight_lines(self, start: str, end: str) -> Sequence[Sequence[str]]:
        """The hexes between two centres, in order, whatever stands in them.

        A line that runs along hex edges gives two lists, one for a shift to each side. A shift off the map is left out
        if the edge blocks sight.
        """
        origin, name = self._numbers[start], self._grid.numbered.get
        lines = ([name(origin + step, _OFF_MAP) for step in way] for way in HEXES_BETWEEN[self._numbers[end] - origin])
        return tuple(tuple(filter(None, line)) for line in lines if all(line) or not self.map.edge_blocks_sight)

    def sees(self, start: str, end: str, blocked: Set[str] = frozenset()) -> bool:
        """The end hexes never block, and a line along hex edges is blocked only if both its sides are.

        `blocked` may be any set, such as the keys of a dict of units by place.
        """
        origin, name = self._numbers[start], self._grid.numbered.get
        opaque = self._opaque_from_above if start in self._high and end in self._high else self._opaque
        for way in HEXES_BETWEEN[self._numbers[end] - origin]:
            for step in way:
                if (place := name(origin + step, _OFF_MAP)) in opaque or place in blocked:
                    break
            else:
                return True
        return False

    def unreachable(self) -> Sequence[str]:
        """The hexes that some mover may enter, but that none can get to from the bulk of the board."""
        passable: set[str] = set()
        joined: set[str] = set()
        for mover in self.movers:
            enterable = [place for place in self._places if self._ground[place].costs.get(mover, math.inf) < math.inf]
            passable.update(enterable)
            joined |= self._networks[mover].bulk(enterable)
        return [place for place in self._places if place in passable and place not in joined]

    def _direction(self, direction: str) -> tuple[int, int]:
        steps = self._grid.directions
        return steps.get(direction) or steps[resolve(direction, steps, "These hexes have no direction")]

    def _with_terrain(self, changes: frozenset[tuple[str, str]]) -> Self:
        return type(self)(evolve(self.map, hexes=self.map.hexes | dict(sorted(changes))))

    def _network(self, mover: str) -> Network:
        mover = resolve(mover, self.movers, "No terrain of this board is open to the mover")
        stops = (place for place, ground in self._ground.items() if mover in ground.stops)
        if type(self).step_cost is not HexBoard.step_cost:
            return Network(self._adjacent, partial(self.step_cost, mover), stops)
        return _plain_network(self._grid, tuple(each.costs.get(mover) for each in self._ground.values()), tuple(stops))


@lru_cache(maxsize=8)
def _plain_network(grid: HexGrid, costs: tuple[float | None, ...], stops: tuple[str, ...]) -> Network:
    """Boards that differ in nothing that a mover notices share its network, and the ways found on it."""
    entry = dict(zip(grid.cells, costs, strict=True))
    return Network(grid.adjacent, lambda _start, end: entry[end], stops)
