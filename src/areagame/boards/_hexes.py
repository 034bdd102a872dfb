"""A board of hexes."""

import math
from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from typing import Self, cast

from attrs import evolve

from areagame._model.errors import resolve
from areagame._model.picture import Point
from areagame.boards._board import Board
from areagame.boards._graph import GraphRoutes, Network, cut_off
from areagame.boards._hex_grid import HexGrid, cells_between, hexes_apart
from areagame.boards._hex_map import HexMap
from areagame.boards._memo import Memo

_EDGES = ("north", "east", "south", "west")
_OFF_MAP = ""
_MOST_PAIRS = 100_000
_MOST_RANGES = 1024
_MOST_RINGS = 8192
_MOST_ROUTE_SETS = 256
_MOST_CHANGED_BOARDS = 32


class HexBoard(Board):
    """A hex map. Neighbouring centres are drawn 1 apart."""

    def __init__(self, hex_map: HexMap) -> None:
        self.map = hex_map
        self._grid = grid = HexGrid(hex_map.top, hex_map.rows, hex_map.columns, hex_map.trimmed)
        self._cells = grid.cells
        self._places = tuple(grid.cells)
        self._terrain = {place: hex_map.hexes.get(place, hex_map.ground) for place in self._places}
        self._ground = {place: hex_map.terrains[terrain] for place, terrain in self._terrain.items()}
        self._adjacent = {
            place: tuple(
                grid.names[cell]
                for step in grid.directions.values()
                if (cell := (along + step[0], line + step[1])) in grid.names
            )
            for place, (along, line) in grid.cells.items()
        }
        self._sections = {
            section: tuple(place for place, cell in grid.cells.items() if first <= grid.across(cell) <= last)
            for section, (first, last) in hex_map.sections.items()
        }
        self._movers = dict.fromkeys(["foot", *(mover for each in hex_map.terrains.values() for mover in each.costs)])
        self._networks = Memo(self._network, len(self._movers))
        self._routes = Memo(self._new_routes, _MOST_ROUTE_SETS)
        self._distances = Memo(self._measure_from, max(1, _MOST_PAIRS * 5 // len(self._places)))
        self._ranges = Memo(self._ranges_from, _MOST_RANGES)
        self._discs = Memo(self._disc, _MOST_RINGS)
        self._sight_lines = Memo(self._trace_sight, _MOST_PAIRS)
        self._open_ways = Memo(self._ways_past_terrain, _MOST_PAIRS)
        self._changed = Memo(self._with_terrain, _MOST_CHANGED_BOARDS)

    def __repr__(self) -> str:
        return f"<HexBoard of {self.map.columns} by {self.map.rows}>"

    @property
    def places(self) -> Sequence[str]:
        return self._places

    @property
    def directions(self) -> Sequence[str]:
        """The six, clockwise from "north" under flat tops and from "north-east" under pointy ones."""
        return tuple(self._grid.directions)

    @property
    def sections(self) -> Mapping[str, Sequence[str]]:
        """The hexes of each section."""
        return self._sections

    def __contains__(self, place: object) -> bool:
        return isinstance(place, str) and place in self._cells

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
        return self._edges[resolve(side, _EDGES, "A board has no edge")]

    def adjacent(self, place: str) -> Sequence[str]:
        """The hexes next to this one, clockwise."""
        return self._adjacent[place]

    def neighbours(self, place: str, mover: str = "foot") -> Mapping[str, float]:
        """The hexes that a mover can step to, with the cost of each step."""
        return self._networks[mover].steps[place]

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
        return self._ranges[start][end]

    def distances(self, start: str) -> Mapping[str, int]:
        """The range to every hex, for a loop that asks about many."""
        return self._distances[start]

    def within(self, centre: str, radius: int) -> Sequence[str]:
        """The other hexes up to a range, nearest first."""
        return self._discs[centre, radius]

    def ring(self, centre: str, radius: int) -> Sequence[str]:
        """The hexes at exactly a range."""
        return tuple(place for place, apart in self._distances[centre].items() if apart == radius)

    def step_cost(self, mover: str, start: str, end: str) -> float | None:
        """What a step between neighbours costs: None or `math.inf` bars it. Override it for slopes, walls and roads."""
        return self._ground[end].costs.get(mover)

    def routes(self, mover: str = "foot", closed: frozenset[str] = frozenset()) -> GraphRoutes:
        return self._routes[mover, closed]

    def sight_lines(self, start: str, end: str) -> Sequence[Sequence[str]]:
        """The hexes between two centres, in order, whatever stands in them.

        A line that runs along hex edges gives two lists, one for a shift to each side. A shift off the map is left out
        if the edge blocks sight.
        """
        return self._sight_lines[start, end]

    def sees(self, start: str, end: str, blocked: Set[str] = frozenset()) -> bool:
        """The end hexes never block, and a line along hex edges is blocked only if both its sides are.

        `blocked` may be any set, such as the keys of a dict of units by place.
        """
        ways = self._open_ways[start, end]
        return bool(ways) and (blocked.isdisjoint(ways[0]) or blocked.isdisjoint(ways[-1]))

    def unreachable(self) -> Sequence[str]:
        """The hexes that some mover may enter, but that none can get to from the bulk of the board."""
        passable: set[str] = set()
        joined: set[str] = set()
        for mover in self._movers:
            steps = self._networks[mover].steps
            enterable = [place for place in self._places if self._ground[place].costs.get(mover, math.inf) < math.inf]
            apart = cut_off(enterable, ((place, end) for place in enterable for end in steps[place]))
            passable.update(enterable)
            joined.update(set(enterable).difference(apart))
        return [place for place in self._places if place in passable and place not in joined]

    @cached_property
    def _sections_by_hex(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = dict.fromkeys(self._places, ())
        for section, places in self._sections.items():
            for place in places:
                found[place] += (section,)
        return found

    @cached_property
    def _edges(self) -> dict[str, tuple[str, ...]]:
        last_row, last_column = self.map.rows - 1, self.map.columns - 1
        edges: dict[str, list[str]] = {side: [] for side in _EDGES}
        pointy = "east" in self._grid.directions
        for place in self._places:
            row, column = self.row_and_column(place)
            south = row == last_row if pointy else self.at(row + 1, column) is None
            east = self.at(row, column + 1) is None if pointy else column == last_column
            for side, on_it in zip(_EDGES, (row == 0, east, south, column == 0), strict=True):
                if on_it:
                    edges[side].append(place)
        return {side: tuple(places) for side, places in edges.items()}

    def _direction(self, direction: str) -> tuple[int, int]:
        steps = self._grid.directions
        return steps[resolve(direction, steps, "These hexes have no direction")]

    def _ranges_from(self, start: str) -> Memo[str, int]:
        """Measured one by one, so that a single range costs the same on a map of any size."""
        origin, cells = self._cells[start], self._cells
        return Memo(lambda end: hexes_apart(origin, cells[end]), _MOST_RANGES)

    def _measure_from(self, start: str) -> dict[str, int]:
        origin = self._cells[start]
        return {place: hexes_apart(origin, cell) for place, cell in self._cells.items()}

    def _disc(self, query: tuple[str, int]) -> tuple[str, ...]:
        centre, radius = query
        distances = self._distances[centre]
        return tuple(
            sorted((place for place in distances if 0 < distances[place] <= radius), key=distances.__getitem__)
        )

    def _trace_sight(self, ends: tuple[str, str]) -> tuple[tuple[str, ...], ...]:
        start, end = self._cells[ends[0]], self._cells[ends[1]]
        crossed, one_side, other_side = cells_between(end[0] - start[0], end[1] - start[1])
        lines = []
        for side in (one_side, other_side) if one_side else ((),):
            cells = sorted((*crossed, *side), key=lambda cell: hexes_apart((0, 0), cell))
            line = [self._grid.names.get((start[0] + along, start[1] + across), _OFF_MAP) for along, across in cells]
            if _OFF_MAP not in line or not self.map.edge_blocks_sight:
                lines.append(tuple(place for place in line if place != _OFF_MAP))
        return tuple(lines)

    def _ways_past_terrain(self, ends: tuple[str, str]) -> tuple[tuple[str, ...], ...]:
        ground = self._ground
        both_high = ground[ends[0]].high and ground[ends[1]].high
        return tuple(
            line
            for line in self._sight_lines[ends]
            if not any(ground[place].blocks_sight and not (both_high and ground[place].high) for place in line)
        )

    def _with_terrain(self, changes: frozenset[tuple[str, str]]) -> Self:
        board = type(self)(evolve(self.map, hexes=self.map.hexes | dict(sorted(changes))))
        board._ranges = self._ranges
        board._distances, board._discs, board._sight_lines = self._distances, self._discs, self._sight_lines
        return board

    def _network(self, mover: str) -> Network:
        mover = resolve(mover, self._movers, "No terrain of this board is open to the mover")
        steps = {
            start: {end: self.step_cost(mover, start, end) for end in adjacent}
            for start, adjacent in self._adjacent.items()
        }
        return Network(
            steps, frozenset(place for place in self._places if mover in self._ground[place].stops), self._adjacent
        )

    def _new_routes(self, key: tuple[str, frozenset[str]]) -> GraphRoutes:
        mover, closed = key
        return GraphRoutes(self._networks[mover], closed)
