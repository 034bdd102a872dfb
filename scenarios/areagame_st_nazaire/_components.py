"""What is in the box: the map, the counters, the tracks and the Game Log, as read from `data/`."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Literal

from attrs import evolve, field, frozen

from areagame import Ref, Shape, Within
from areagame.boards import Area, AreaMap, AreaShape

LAND_ZONES = ("1", "2", "3", "4")
HOLDING_ZONES = ("5", "6")
SEA = "sea"
"""The `zone` of each place that is a sea zone."""
OPEN_SEA, NEAR_APPROACH, APPROACH, ZONE_A, AVANT_PORT = "open-sea", "near-approach", "approach", "A", "Z"
"""The sea zones that the rules name."""
HOMEWARD = (APPROACH, NEAR_APPROACH, OPEN_SEA)
"""2.3: a boat that sails to one of these has withdrawn."""

SELECTION_NUMBERS = tuple(10 * colored + white for colored in range(1, 7) for white in range(1, 7))
"""All that a Selection DR can roll, in the order of the ring that they form."""

_ZONES_ON_A_COUNTER = 3

AreaId = Annotated[str, Ref("board.areas")]
DieFace = Annotated[int, Within(1, 6)]
Strength = Annotated[int, Within(1, 12)]
Drm = Annotated[int, Within(-12, 12)]
Count = Annotated[int, Within(0, 100)]
Allowance = Annotated[int, Within(1, 12)]
TurnNumber = Annotated[int, Within(1, 1000)]
Points = Annotated[float, Within(0, 10_000)]


def _in_lower_case(id: str) -> str:
    return id.lower()


def _illumination_code(zones: tuple[str, ...]) -> tuple[str, ...]:
    """A zone's letter is a capital, however it was typed."""
    return tuple(zone.upper() if len(zone) == 1 else zone for zone in zones)


class OverWater(StrEnum):
    """3.12: what an area that can be blown up or sunk stands on. A tug is a ship, but for 13.2 and 13.21."""

    CAISSON = "caisson"
    GATE = "gate"
    BRIDGE = "bridge"
    SHIP = "ship"
    TUG = "tug"


class Landing(StrEnum):
    """8.5: whom a double circle serves."""

    BOATS = "boats"
    DESTROYER = "destroyer"


@frozen(kw_only=True)
class RaidArea(Area):
    """A land area, a holding zone's box or a sea zone."""

    zone: Literal["1", "2", "3", "4", "5", "6", "sea"]
    activation: tuple[int, ...] = ()
    """3.131, 9.3: the Selection DRs that bring a Stosstrupp here, given this zone on the red die."""
    over_water: OverWater | None = None
    shore: AreaId | None = None
    """8.5: the sea zone that this circle touches."""
    landing: Landing | None = None
    long_range: tuple[Annotated[str, Ref("guns")], ...] = ()
    """11.51: the flak guns whose color this area bears."""
    withdrawal: DieFace | None = None
    """13.2: the dr on which this ship leaves for the pens."""
    flotilla: str = field(default="", converter=_in_lower_case)
    mooring: AreaId | None = None
    """13.21: the land area beside this ship."""
    torpedo_from: AreaId | None = None
    """8.4: the sea zone from which a torpedo reaches it."""

    def __attrs_post_init__(self) -> None:
        _check_selection_numbers("activation", self.activation)
        if self.activation and self.zone == SEA:
            raise ValueError("activation: no Stosstrupp appears at sea (3.2).")
        if self.shore and self.shape is not AreaShape.CIRCLE:
            raise ValueError("shore: boats can land only at a circle (8.5).")
        if self.landing and not self.shore:
            raise ValueError("shore: a landing area must touch a sea zone (8.5).")
        if self.is_ship != (self.shape is AreaShape.TRIANGLE):
            raise ValueError("shape: ships and tugs are triangles, and nothing else is (3.113).")
        if self.withdrawal and self.over_water is not OverWater.SHIP:
            raise ValueError("withdrawal: only a ship withdraws (13.2).")
        if self.withdrawal and not self.mooring:
            raise ValueError("mooring: a ship that withdraws needs an area to put commandos off in (13.21).")

    @property
    def is_ship(self) -> bool:
        """Tugs count."""
        return self.over_water in (OverWater.SHIP, OverWater.TUG)


@frozen(kw_only=True)
class RaidMap(AreaMap):
    areas: dict[str, RaidArea]

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        for place in (OPEN_SEA, NEAR_APPROACH, APPROACH, ZONE_A, AVANT_PORT):
            if place not in self.areas or self.areas[place].zone != SEA:
                raise ValueError(f"areas.{place}: the rules name this sea zone, so the map needs it (3.2).")
        for key, area in self.areas.items():
            self.check_at_sea(f"areas.{key}.shore", area.shore)
            self.check_at_sea(f"areas.{key}.torpedo-from", area.torpedo_from)
            self.check_ashore(f"areas.{key}.mooring", area.mooring)
        for zone in (*LAND_ZONES, *HOLDING_ZONES):
            numbers = [
                (key, number) for key, area in self.areas.items() if area.zone == zone for number in area.activation
            ]
            if not numbers:
                raise ValueError(f"areas: zone {zone} needs an area with an activation number (9.3).")
            _check_unshared("areas.{}.activation", numbers, "One roll activates one area (9.3).")

    def check_at_sea(self, key: str, *places: str | None) -> None:
        for place in places:
            if place and self.areas[place].zone != SEA:
                raise ValueError(f"{key}: {place} is not a sea zone.")

    def check_ashore(self, key: str, place: str | None) -> None:
        if place and self.areas[place].zone not in LAND_ZONES:
            raise ValueError(f"{key}: {place} is not an area of a land zone.")


@frozen(kw_only=True)
class Target:
    """3.132: what can be blown up in an area."""

    name: str = ""
    """Only where it is not called what its area is."""
    points: Annotated[int, Within(0, 1000)]
    repeatable: bool = False
    """14.1: it is never destroyed, and every success scores."""


class BoatType(StrEnum):
    ML = "ml"
    TML = "tml"
    MGB = "mgb"
    MTB = "mtb"
    DD = "dd"


class Column(StrEnum):
    """A boat's station in the flotilla."""

    VAN = "van"
    CENTRE = "centre"
    PORT = "port"
    STARBOARD = "starboard"
    REAR = "rear"


@frozen(kw_only=True)
class BoatSpec:
    """2.11: a boat's counter and its boxes on the Game Log."""

    name: str
    type: BoatType
    commander: str
    selection: tuple[int, ...]
    crew: Annotated[int, Within(1, 100)]
    guns: Count
    torpedo: bool = False
    speed: Allowance
    slowed_speed: Allowance
    column: Column

    def __attrs_post_init__(self) -> None:
        if not self.selection:
            raise ValueError("selection: a boat needs a Target Selection Number (7.1).")
        _check_selection_numbers("selection", self.selection)
        if self.slowed_speed > self.speed:
            raise ValueError(f"slowed-speed: {self.slowed_speed} is more than the boat's full speed of {self.speed}.")


class CommandoKind(StrEnum):
    ASSAULT = "assault"
    DEMOLITION = "demolition"


# Rules test for these thousands of times a game, and a plain name is far quicker to look up than a member.
DESTROYER, ASSAULT, DEMOLISHERS = BoatType.DD, CommandoKind.ASSAULT, CommandoKind.DEMOLITION


@frozen(kw_only=True)
class CommandoSpec:
    """2.12: a party's counter and its boxes on the Game Log."""

    name: str
    kind: CommandoKind
    strength: Strength
    ammo: Annotated[int, Within(0, 12)]
    boat: Annotated[str, Ref("boats")]
    red_die: DieFace | None = None
    """7.13: the red dr that gives it the Campbeltown's casualties."""


@frozen(kw_only=True)
class LogEntry:
    """5.1: a party's line of the Game Log."""

    landing: AreaId
    primary: Annotated[str, Ref("targets")] | None = None


@frozen(kw_only=True)
class GunSpec:
    """2.15: a gun's counter."""

    name: str
    area: AreaId
    strength: Strength
    zones: tuple[AreaId, ...] = ()
    """7.3: the sea zones that it covers, the primary first."""
    flak_tower: bool = False

    def __attrs_post_init__(self) -> None:
        if len(self.zones) > _ZONES_ON_A_COUNTER:
            raise ValueError("zones: a gun covers three sea zones at most (7.3).")


class Opening(StrEnum):
    """5.3: from when on the first turn a searchlight shines on the Approach, with no roll."""

    HARBOR_DEFENSE = "harbor-defense"
    COVERING_FIRE = "covering-fire"


@frozen(kw_only=True)
class SearchlightSpec:
    """2.16: a searchlight's counter."""

    name: str
    area: AreaId
    strength: Strength
    zones: tuple[str, ...] = field(converter=_illumination_code)
    """6.2: its Illumination Code. Each is a sea zone's id or a land zone's number."""
    opening: Opening | None = None

    def __attrs_post_init__(self) -> None:
        if len(self.zones) != _ZONES_ON_A_COUNTER:
            raise ValueError("zones: an Illumination Code names exactly three zones (6.2).")


@frozen(kw_only=True)
class AlarmLevel:
    """5.4: one group of Stosstrupp counters, by the strength of each."""

    strengths: tuple[Strength, ...]


@frozen(kw_only=True)
class ArmoredCars:
    count: Count
    strength: Strength


@frozen(kw_only=True)
class Turn:
    """9.1: a box of the Turn Record Chart."""

    clock: str
    activation_drm: Drm

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch(r"([01][0-9]|2[0-3])[0-5][0-9]", self.clock):
            raise ValueError(f'clock: "{self.clock}" is not a time of four digits, such as "0128".')


@frozen(kw_only=True)
class GunBand:
    at_least: Annotated[int, Within(0)]
    drm: Drm


@frozen(kw_only=True)
class FlotillaGunDisplay:
    """7.2: the Covering Fire DRM by the gun factors left. The first band that they reach applies."""

    bands: tuple[GunBand, ...]

    def __attrs_post_init__(self) -> None:
        if any(upper.at_least <= lower.at_least for upper, lower in pairwise(self.bands)):
            raise ValueError("bands: list them from the most guns to the fewest.")
        if not self.bands or self.bands[-1].at_least > 1:
            raise ValueError("bands: the last band must reach down to 1 gun.")


@frozen(kw_only=True)
class Parameters:
    """The numbers of the rules. `data/parameters.toml` gives each one's value and paragraph."""

    power_station: Annotated[str, Ref("targets")]
    power_delay: Count
    power_roll: Count

    harbor_to_hit: Count
    late_harbor_to_hit: Count
    late_harbor_turn: TurnNumber
    harbor_shots: Count
    passenger_room: Count
    dockside_to_hit: Count
    dockside_shots: Count
    open_sea_to_hit: Count
    open_sea_shots: Count
    aircraft_shots: Count

    opening_turns: Count
    opening_mf: Allowance
    free_landing_turn: TurnNumber
    forced_landing_roll: Count

    car_activation: Count

    commando_mf: Allowance
    wounded_mf: Allowance
    wounded_strength: Count
    german_mf: Allowance
    car_mf: Allowance
    consolidated_strength: Allowance

    attacks_per_area: Count
    long_range_to_hit: Count
    mortar_to_hit: Count
    grenade_roll: Count

    campbeltown_drm: Drm
    withdrawal_turn: TurnNumber
    berth: AreaId
    pen_garrison: Count

    points_to_win: Points
    last_turn: TurnNumber
    points_home: Points
    points_by_land: Points


@frozen(kw_only=True)
class Raid:
    """All the components. Each field is a top-level section of the TOML files."""

    parameters: Parameters
    board: RaidMap
    targets: dict[AreaId, Target]
    art: dict[str, Shape]
    boats: dict[str, BoatSpec]
    commandos: dict[str, CommandoSpec]
    game_log: dict[Annotated[str, Ref("commandos")], LogEntry]
    guns: dict[str, GunSpec]
    searchlights: dict[str, SearchlightSpec]
    alarm_levels: dict[str, AlarmLevel]
    armored_cars: ArmoredCars
    turns: dict[str, Turn]
    flotilla_gun_display: FlotillaGunDisplay

    def __attrs_post_init__(self) -> None:
        _check_numbered_from_one("alarm-levels", self.alarm_levels)
        _check_numbered_from_one("turns", self.turns)
        self._check_areas()
        self._check_defenses()
        self._check_flotilla()
        self._check_game_log()
        for place, target in self.targets.items():
            if not target.name:
                self.targets[place] = evolve(target, name=self.board.areas[place].name or place)

    def _check_areas(self) -> None:
        self.board.check_ashore("parameters.berth", self.parameters.berth)
        for place in self.targets:
            self.board.check_ashore(f"targets.{place}", place)
        for key, area in self.board.areas.items():
            if area.torpedo_from and key not in self.targets:
                raise ValueError(f"board.areas.{key}.torpedo-from: {key} is not among the targets (8.4).")
            for gun in area.long_range:
                if not self.guns[gun].flak_tower:
                    raise ValueError(f"board.areas.{key}.long-range: {gun} is not on a flak tower (11.5).")
        if sum(area.landing is Landing.DESTROYER for area in self.board.areas.values()) != 1:
            raise ValueError("board.areas: exactly one area must be the destroyer's landing (8.2).")

    def _check_defenses(self) -> None:
        for key, gun in self.guns.items():
            self.board.check_ashore(f"guns.{key}.area", gun.area)
            self.board.check_at_sea(f"guns.{key}.zones", *gun.zones)
        zones = [*LAND_ZONES, *(key for key, area in self.board.areas.items() if area.zone == SEA)]
        for key, light in self.searchlights.items():
            self.board.check_ashore(f"searchlights.{key}.area", light.area)
            for zone in light.zones:
                if zone not in zones:
                    raise ValueError(f'searchlights.{key}.zones: "{zone}" is none of the zones {", ".join(zones)}.')

    def _check_flotilla(self) -> None:
        if sum(boat.type is BoatType.DD for boat in self.boats.values()) != 1:
            raise ValueError("boats: exactly one boat must be the destroyer (8.2).")
        numbers = [(key, number) for key, boat in self.boats.items() for number in boat.selection]
        _check_unshared("boats.{}.selection", numbers, "One roll selects one boat (7.1).")
        for key, party in self.commandos.items():
            if self._on_destroyer(party) != (party.red_die is not None):
                raise ValueError(f"commandos.{key}.red-die: the destroyer's parties have one, and no others (7.13).")
        faces = [(key, party.red_die) for key, party in self.commandos.items() if party.red_die]
        _check_unshared("commandos.{}.red-die", faces, "One roll picks one party (7.13).")
        loads = [(key, party.boat) for key, party in self.commandos.items() if not party.red_die]
        _check_unshared("commandos.{}.boat", loads, "Only the destroyer carries more than one party (7.13).")

    def _check_game_log(self) -> None:
        for key, party in self.commandos.items():
            if key not in self.game_log:
                raise ValueError(f"game-log: {key} has no entry, and every party needs a landing area (5.1).")
            self._check_landing(f"game-log.{key}.landing", party, self.game_log[key].landing)
            self._check_primary(f"game-log.{key}.primary", party, self.game_log[key].primary)
        primaries = [(key, entry.primary) for key, entry in self.game_log.items() if entry.primary]
        _check_unshared("game-log.{}.primary", primaries, "No two parties share a primary target (2.3).")

    def _check_landing(self, key: str, party: CommandoSpec, place: str) -> None:
        landing = Landing.DESTROYER if self._on_destroyer(party) else Landing.BOATS
        allowed = [each for each, area in self.board.areas.items() if area.landing is landing]
        if place not in allowed:
            boat = self.boats[party.boat].name
            raise ValueError(f"{key}: {party.name}, aboard {boat}, lands at {' or '.join(allowed)}, not {place} (8.5).")

    def _check_primary(self, key: str, party: CommandoSpec, place: str | None) -> None:
        if party.kind is CommandoKind.ASSAULT and place is not None:
            raise ValueError(f"{key}: {party.name} is an assault party, which has no primary target (2.3).")
        if party.kind is CommandoKind.DEMOLITION and place is None:
            raise ValueError(f"{key}: {party.name} is a demolition party, which needs a primary target (5.1).")
        if place and self.board.areas[place].is_ship:
            raise ValueError(f"{key}: {place} is a ship, and no ship can be a primary target (13.3).")

    def _on_destroyer(self, party: CommandoSpec) -> bool:
        return self.boats[party.boat].type is BoatType.DD


def _check_selection_numbers(key: str, numbers: Iterable[int]) -> None:
    for number in numbers:
        if number not in SELECTION_NUMBERS:
            raise ValueError(f"{key}: no Selection DR gives {number}. Each of its two digits is from 1 to 6.")


def _check_unshared(key: str, claims: Iterable[tuple[str, object]], reason: str) -> None:
    """Refuse a value that is claimed twice. The second owner's id fills the braces of `key`."""
    owners: dict[object, str] = {}
    for owner, value in claims:
        if value in owners:
            raise ValueError(f"{key.format(owner)}: {value} already belongs to {owners[value]}. {reason}")
        owners[value] = owner


def _check_numbered_from_one(key: str, ids: Iterable[str]) -> None:
    numbers = list(ids)
    if not numbers or numbers != [str(number) for number in range(1, len(numbers) + 1)]:
        raise ValueError(f"{key}: number them 1, 2, 3 and so on, in order and with no gap.")
