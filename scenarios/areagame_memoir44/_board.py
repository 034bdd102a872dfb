"""The battlefield, with the moves and the lines of fire that its terrain allows."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache, reduce
from typing import NamedTuple, Self

from attrs import evolve

from areagame import Modifier
from areagame.boards import HexBoard
from areagame_memoir44._pieces import Arm
from areagame_memoir44._terrain import BOAT, Ground, Terrain
from areagame_memoir44._troops import Troops

BLUFF_COST = 2
MOST_RAZINGS = 16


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
    """A move wholly on roads goes further."""
    road_bonus: int = 1
    at_sea: int = 0
    """How far it goes on the ocean, if further than others."""
    boats: bool = False
    barred: frozenset[str] = frozenset()
    """The hexes that it may not enter, whatever their terrain."""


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

    def __init__(self, ground: Ground, at_stake: Collection[str] | None = None) -> None:
        super().__init__(ground)
        self._at_stake = self.places if at_stake is None else at_stake
        self.layers = {place: (self.terrain(place), *ground.features.get(place, ())) for place in self.places}
        """The ids of each hex's terrain, and of what is built on it."""
        self.ground = {
            place: reduce(Terrain.under, [ground.terrains[id] for id in ids]) for place, ids in self.layers.items()
        }
        self.covers: dict[tuple[object, ...], Modifier] = {}
        """The cover that has been worked out so far."""
        self.is_plain = not ground.features and not any(
            each.crowned or each.peak or each.sunken or each.half_blocks or each.blocks_for or each.blocks_shells
            for each in self.ground.values()
        )
        """`sees` says all that there is to say about lines of fire."""
        self.moves = cache(self._moves)
        self.among = cache(self._among)
        self.without = lru_cache(MOST_RAZINGS)(self._without)
        self._range = cache(self._range_of)

    def _without(self, razed: tuple[str, ...]) -> Self:
        """The board once a feature has been cleared from each of these hexes, or else its terrain razed."""
        terrains, hexes, features = self.map.terrains, dict(self.map.hexes), dict(self.map.features)
        for place in razed:
            if self.ground[place].clearable:
                features[place] = tuple(id for id in features.get(place, ()) if not terrains[id].clearable)
            else:
                hexes[place] = self.ground[place].razed or self.terrain(place)
        return type(self)(evolve(self.map, hexes=hexes, features=features))

    def unreachable(self) -> Sequence[str]:
        """Of the hexes that are at stake. A battle's author may well cut others off with a river or a mountain."""
        return [place for place in super().unreachable() if place in self._at_stake and self.ground[place].is_land]

    def _among(self, sections: tuple[str, ...]) -> Mapping[str, Sequence[str]]:
        """The hexes of some sections, each with those of them that it lies in."""
        lies_in = {place: [each for each in self.sections_of(place) if each in sections] for place in self.places}
        return {place: found for place, found in lies_in.items() if found}

    # Sight

    def in_the_way(self, start: str, end: str, troops: Troops, blocked: Set[str]) -> list[str]:
        """5.3: the hexes that stop a unit's fire along a line. Empty if it is clear."""
        found = []
        for line in self.sight_lines(start, end):
            if troops.lobs:
                stops = [place for place in line if self.ground[place].blocks_shells]
            else:
                stops = [place for place in line if place in blocked or self._hides(place, start, end, troops.arm)]
                lakes = [place for place in line if self.ground[place].half_blocks]
                stops = stops[:1] or (lakes if len(lakes) > 1 else [])
            if not stops:
                return []
            found += stops
        return list(dict.fromkeys(found))

    def _hides(self, place: str, start: str, end: str, arm: Arm) -> bool:
        ground = self.ground[place]
        if not ground.blocks_sight:
            return arm in ground.blocks_for
        if ground.peak:
            return not self._range(place) >= {start, end}
        return ground.crowned or not (ground.high and self.ground[start].high and self.ground[end].high)

    def _range_of(self, peak: str) -> set[str]:
        joined = [peak]
        for place in joined:
            joined += [each for each in self.adjacent(place) if self.ground[each].peak and each not in joined]
        return set(joined)

    def is_out_of_reach(self, start: str, end: str, troops: Troops) -> bool:
        """7.10: a wadi keeps infantry and armour to range 1."""
        return troops.arm in (Arm.INFANTRY, Arm.ARMOUR) and (self.ground[start].sunken or self.ground[end].sunken)

    # Movement

    def opens_to(self, place: str, other: str) -> bool:
        """Whether a hex's road, track or wadi leaves it toward a neighbour."""
        sides = self.map.links.get(place)
        return sides is None or any(self.step(place, side) == other for side in sides)

    def linked(self, one: str, other: str) -> bool:
        return not self.map.links or (self.opens_to(one, other) and self.opens_to(other, one))

    def step_cost(self, mover: str, start: str, end: str) -> float | None:
        here, there = self.ground[start], self.ground[end]
        arm = Arm.INFANTRY if mover == BOAT else mover
        cost = there.costs.get(mover) or there.costs.get(arm)
        if cost is None or (arm != Arm.INFANTRY and (end in self.map.bunkers or end in self.map.hedgehogs)):
            return None
        if self._is_walled(start, end) or self._is_walled(end, start):
            return None
        if arm == Arm.TRAIN and not self.linked(start, end):
            return None
        if (here.beach and there.bluff) or (here.bluff and there.beach):
            return BLUFF_COST if arm == Arm.INFANTRY else None
        return cost if here.high else max(cost, there.climb)

    def _is_walled(self, place: str, other: str) -> bool:
        own, beyond = self.ground[place], self.ground[other]
        if own.ends_only and not self.opens_to(place, other):
            return True
        return (own.peak and not beyond.high) or (own.dry and beyond.afloat)

    def _moves(self, start: str, gait: Gait) -> Sequence[tuple[str, Sequence[Move]]]:
        """Each hex that could be reached on an empty board, nearest first, with the ways there, best first."""
        ways: dict[str, list[Move]] = {}
        here = self.ground[start]
        limit = min(gait.distance, 1) if gait.slowed and (here.hedged or here.slow_exit) else gait.distance
        on_road = here.road and gait.distance > 0 and gait.roads and not gait.entering
        every = self._onward(start, gait, (), 0, limit, on_road)
        for move in sorted(every, key=lambda move: (len(move.path), not move.battles, -move.spare)):
            known = ways.setdefault(move.path[-1], [])
            if not any(other.via <= move.via and other.battles >= move.battles for other in known):
                known.append(move)
        return [(end, sorted(each, key=lambda move: not move.battles)) for end, each in ways.items()]

    def _onward(
        self, start: str, gait: Gait, path: tuple[str, ...], spent: int, limit: int, on_road: bool
    ) -> Iterator[Move]:
        last, mover = path[-1] if path else start, BOAT if gait.boats else gait.arm
        steps = {start: 1} if gait.entering and not path else self.neighbours(last, mover)
        for end, cost in steps.items():
            ground, is_back = self.ground[end], end in path or (end == start and not gait.entering)
            if is_back or end in gait.barred or (gait.slowed and ground.hedged and path):
                continue
            total = spent + (int(cost) if gait.slowed else 1)
            most = min(limit, (ground.afloat and gait.at_sea) or ground.longest_move or limit) if gait.slowed else limit
            road = on_road and ground.road and self.linked(last, end)
            extra = road * gait.road_bonus
            if total > most + extra:
                continue
            halts = gait.slowed and ground.halts(gait.arm) and (gait.stops_in_towns or not ground.built)
            in_time = total <= gait.and_battle + extra * (gait.and_battle > 0)
            battles = in_time and self.lets_battle(start, end, gait, from_next_door=not path)
            yield Move((*path, end), frozenset(path), battles, halts, 0 if halts else max(most - total, 0))
            if not halts and total < most + extra:
                yield from self._onward(start, gait, (*path, end), total, most, road)

    def lets_battle(self, start: str, end: str, gait: Gait, from_next_door: bool) -> bool:
        """Whether terrain allows a battle after a move from one hex to another."""
        ground = self.ground[end]
        if gait.arm in ground.mires + self.ground[start].mires or (ground.afloat and gait.arm is not Arm.SHIP):
            return False
        return gait.bold or not ground.bars_battle or (ground.thicket and from_next_door)
