"""The map, with the answers that the rules ask of it again and again worked out once."""

import functools
from collections.abc import Callable, Mapping
from typing import TypeVar

from areagame.boards import AreaBoard, AreaShape
from areagame_st_nazaire._components import (
    APPROACH,
    HOLDING_ZONES,
    HOMEWARD,
    NEAR_APPROACH,
    OPEN_SEA,
    SEA,
    SELECTION_NUMBERS,
    Landing,
    OverWater,
    Raid,
    RaidArea,
)

T = TypeVar("T")

_RING = len(SELECTION_NUMBERS)
_NEAREST_FIRST = {
    number: [(SELECTION_NUMBERS[at - gap], SELECTION_NUMBERS[(at + gap) % _RING]) for gap in range(1, _RING // 2 + 1)]
    for at, number in enumerate(SELECTION_NUMBERS)
}


def selected(number: int, owners: Mapping[int, T]) -> list[T]:
    """Glossary: who has this Selection Number, or else the nearest. Two are a tie."""
    if number in owners:
        return [owners[number]]
    for below, above in _NEAREST_FIRST[number]:
        if below in owners or above in owners:
            found = [owners[each] for each in (below, above) if each in owners]
            return found[:1] if found[0] is found[-1] else found
    return []


class Harbor(AreaBoard):
    areas: Mapping[str, RaidArea]

    def __init__(self, raid: Raid) -> None:
        super().__init__(raid.board)
        self.parameters, self.targets = raid.parameters, raid.targets
        self.sea_zones = tuple(self.zones[SEA])
        self.waters = {key: area.shore for key, area in self.areas.items() if area.shore}
        """For each place where a boat can be, the sea zone that it counts as in (8.1, 8.6)."""
        self.waters |= {zone: zone for zone in self.sea_zones} | {NEAR_APPROACH: APPROACH}
        self.pens = self._where(lambda area: area.shape is AreaShape.HEXAGON)
        self.outside_pens = frozenset(self.areas) - self.pens
        self.by_pens = self.pens.union(*map(self.adjacent, self.pens))
        self.cover = self._where(lambda area: area.shape is not AreaShape.CIRCLE)
        self.ships = self._where(lambda area: area.is_ship)
        self.warships = self._where(lambda area: area.over_water is OverWater.SHIP)
        self.over_water = self._where(lambda area: area.over_water is not None)
        self.boxes = self._where(lambda area: area.zone in HOLDING_ZONES)
        stops = self.warships | self.boxes | self._where(lambda area: not area.through)
        self.route_ends = stops | self.by_pens, stops
        """10.3: where a party's route ends, before the pens are manned and after."""
        self.dead_ends = frozenset(key for key in self.areas if len(self.neighbours(key)) < 2)
        self.crossings = self.over_water - self.dead_ends
        (self.ramming_point,) = self._where(lambda area: area.landing is Landing.DESTROYER)
        self.landings = self._by_sea_zone(lambda area: area.shore if area.landing is Landing.BOATS else None)
        self.landing_areas = tuple(place for places in self.landings.values() for place in places)
        self.shores = self._by_sea_zone(lambda area: None if area.landing is Landing.BOATS else area.shore)
        """8.5: where a landing must be forced."""
        self.torpedo_targets = self._by_sea_zone(lambda area: area.torpedo_from)
        self.red_numbers = {
            zone: {number: key for key in keys for number in self.areas[key].activation}
            for zone, keys in self.zones.items()
        }
        self.labels = {key: self._label(key) for key in self.areas}
        """As the log names each place."""
        self.zone_names = {zone: f"Zone {zone}" for zone in self.zones} | {at: self.labels[at] for at in self.sea_zones}
        """As the map names each zone, on land or at sea."""
        self.steps = {key: [(to, int(cost)) for to, cost in self.neighbours(key).items()] for key in self.areas}
        self.sea_reach = functools.cache(self._sea_reach)

    def _where(self, test: Callable[[RaidArea], bool]) -> frozenset[str]:
        return frozenset(key for key, area in self.areas.items() if test(area))

    def _by_sea_zone(self, zone_of: Callable[[RaidArea], str | None]) -> dict[str, tuple[str, ...]]:
        return {
            zone: tuple(key for key, area in self.areas.items() if zone_of(area) == zone) for zone in self.sea_zones
        }

    def _label(self, key: str) -> str:
        name = self.areas[key].name
        return f"{key} {name}".strip() if key.isdigit() else name or key

    def _sea_reach(self, place: str, mf: int) -> dict[str, int]:
        """8.1: the cost of each sea zone that a boat can get to, its own included, and the way home last.

        The Open Sea is one-way. The Near Approach is a section of the Approach, so it is no further from the port.
        """
        if place == OPEN_SEA:
            return {place: 0}
        if place == NEAR_APPROACH:
            inward = {zone: cost for zone, cost in self.sea_reach(APPROACH, mf).items() if zone not in HOMEWARD}
            return {place: 0} | inward | ({OPEN_SEA: 1} if mf else {})
        start, casting_off = (place, 0) if place in self.sea_zones else (self.waters[place], 1)
        if casting_off > mf:
            return {}
        onward = self.routes("boat", frozenset()).reach(start, mf - casting_off)
        in_order = sorted(onward, key=lambda zone: zone in HOMEWARD)
        return {start: casting_off} | {zone: casting_off + int(onward[zone]) for zone in in_order}
