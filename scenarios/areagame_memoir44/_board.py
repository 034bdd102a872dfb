"""The battlefield, and every move that its terrain allows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from areagame import Modifier
from areagame.boards import HexBoard
from areagame_memoir44._pieces import Arm, Ground

BLUFF_COST = 2


class Gait(NamedTuple):
    """How a unit moves under its order."""

    arm: Arm
    distance: int
    and_battle: int
    bold: bool = False
    """It may battle on entering any terrain."""
    slowed: bool = True
    """Terrain stops and slows it."""
    stops_in_towns: bool = True
    entering: bool = False
    """It comes from off the board, so the starting hex is its first step."""
    roads: bool = True
    """A move wholly on roads goes a hex further."""


class Move(NamedTuple):
    """One way to end a move."""

    path: tuple[str, ...]
    """Without the start, and with the end."""
    via: frozenset[str]
    """The hexes that it passes through."""
    battles: bool
    """The unit may still battle."""
    halts: bool
    """It ends in terrain that stops the unit."""
    spare: int
    """The hexes that it could still go."""
    exit: str = ""
    """For a special rule's move off the board: its id."""
    label: str = "Move {} to {}"


class Battlefield(HexBoard):
    map: Ground

    def __init__(self, ground: Ground) -> None:
        super().__init__(ground)
        self.ground = {place: ground.terrains[self.terrain(place)] for place in self.places}
        self._moves: dict[tuple[str, Gait], Sequence[tuple[str, Sequence[Move]]]] = {}
        self.covers: dict[tuple[object, ...], Modifier] = {}
        """The cover that has been worked out so far."""
        self._among: dict[tuple[str, ...], Mapping[str, Sequence[str]]] = {}

    def among(self, sections: tuple[str, ...]) -> Mapping[str, Sequence[str]]:
        """The hexes of some sections, each with those of them that it lies in."""
        if sections not in self._among:
            lies_in = {place: [each for each in self.sections_of(place) if each in sections] for place in self.places}
            self._among[sections] = {place: found for place, found in lies_in.items() if found}
        return self._among[sections]

    def step_cost(self, mover: str, start: str, end: str) -> float | None:
        here, there = self.ground[start], self.ground[end]
        cost = there.costs.get(mover)
        if cost is None or (mover != Arm.INFANTRY and (end in self.map.bunkers or end in self.map.hedgehogs)):
            return None
        if (here.beach and there.bluff) or (here.bluff and there.beach):
            return BLUFF_COST if mover == Arm.INFANTRY else None
        return cost if here.high else max(cost, there.climb)

    def moves(self, start: str, gait: Gait) -> Sequence[tuple[str, Sequence[Move]]]:
        """Each hex that could be reached on an empty board, nearest first, with the ways there, best first."""
        try:
            return self._moves[start, gait]
        except KeyError:
            ways: dict[str, list[Move]] = {}
            limit = min(gait.distance, 1) if gait.slowed and self.ground[start].hedged else gait.distance
            on_road = self.ground[start].road and gait.distance > 0 and gait.roads and not gait.entering
            every = self._onward(start, gait, (), 0, limit, on_road)
            for move in sorted(every, key=lambda move: (len(move.path), not move.battles, -move.spare)):
                known = ways.setdefault(move.path[-1], [])
                if not any(other.via <= move.via and other.battles >= move.battles for other in known):
                    known.append(move)
            found = [(end, sorted(each, key=lambda move: not move.battles)) for end, each in ways.items()]
            self._moves[start, gait] = found
            return found

    def _onward(
        self, start: str, gait: Gait, path: tuple[str, ...], spent: int, limit: int, on_road: bool
    ) -> Iterator[Move]:
        steps = {start: 1} if gait.entering and not path else self.neighbours(path[-1] if path else start, gait.arm)
        for end, cost in steps.items():
            ground = self.ground[end]
            if end in path or (end == start and not gait.entering) or (gait.slowed and ground.hedged and path):
                continue
            total = spent + (int(cost) if gait.slowed else 1)
            most = min(limit, ground.longest_move or limit) if gait.slowed else limit
            road = on_road and ground.road
            if total > most + road:
                continue
            halts = gait.slowed and gait.arm in ground.stops and (gait.stops_in_towns or not ground.built)
            in_time = total <= gait.and_battle + (road and gait.and_battle > 0)
            battles = in_time and (gait.bold or not ground.bars_battle) and not ground.afloat
            yield Move((*path, end), frozenset(path), battles, halts, 0 if halts else max(most - total, 0))
            if not halts and total < most + road:
                yield from self._onward(start, gait, (*path, end), total, most, road)
