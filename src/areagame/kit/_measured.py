"""A move on the measured table, which stops at an enemy or its zone of control."""

from collections.abc import Sequence

from areagame import boards
from areagame._rules.position import Position
from areagame.kit._forces import Force
from areagame.kit._ground import Zones
from areagame.kit._sides import enemies, stacks

_LEEWAY = 0.2
"""How far into a zone a move may go, so that it can end inside on a round point."""


class Stride:
    """What units that stand together can do with their movement, or with so many `inches` of retreat."""

    def __init__(self, position: Position, units: Sequence[Force], zones: Zones | None, inches: float = 0) -> None:
        self.table = table = position.board_of(boards.Tabletop)
        side, self.start = units[0].side, str(units[0].place)
        self.foes: list[str] = list(stacks(enemies(position, side)))
        centres = sorted(zones.against(position, side)) if zones else []
        self.radius = max(zones.printed(position).inches if zones else 0, table.map.contact)
        self.toll = zones.printed(position).exit_cost if zones and zones.covers(position, side, self.start) else 0
        self.stops = {at: self.radius if at in centres else table.map.contact for at in (*self.foes, *centres)}
        self.movers = list(dict.fromkeys(unit.mover for unit in units))
        allowance = inches or max(min(unit.movement for unit in units) - self.toll, 0)
        self.limits = [
            boards.TableMove(
                table, self.start, allowance, mover=mover, keep_clear=near, clearance=max(reach - _LEEWAY, 0)
            )
            for mover in self.movers
            for near, reach in ((centres, self.radius), (self.foes, table.map.contact))
        ]

    def ends(self) -> list[str]:
        found: list[str | None] = []
        for move in self.limits:
            found += [move.into_range(at, reach) or move.toward(at) for at, reach in self.stops.items()]
            found += [*map(move.toward, self.table.places), move.into_cover(), *move.around().values()]
        return self._legal(found)

    def ways_back(self) -> list[str]:
        def gap(place: str) -> float:
            return min((self.table.distance(place, foe) for foe in self.foes), default=0)

        ends = self._legal(list(self.limits[0].around().values()))
        free = [end for end in ends if not any(self.table.in_range(end, at, reach) for at, reach in self.stops.items())]
        return [end for end in free if not self.foes or gap(end) > gap(self.start)]

    def typed(self, text: str, rule: str) -> str:
        ends = [move.typed(text, rule) for move in self.limits]
        return ends[0]

    def way(self, end: str) -> tuple[tuple[str, ...], float]:
        """The path, and its cost."""
        return tuple(self.limits[0].path(end)), self.table.routes(self.movers[0]).cost(self.start, end) + self.toll

    def _legal(self, ends: Sequence[str | None]) -> list[str]:
        return [end for end in dict.fromkeys(ends) if end and not any(move.refusal(end) for move in self.limits)]
