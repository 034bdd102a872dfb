"""What never changes in a game. The values are in `data/`."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from attrs import field, frozen

from areagame import Ref, Within
from areagame.boards import TableMap, Tabletop

BRITISH = "british"
GERMAN = "german"
FOOT = "foot"
VEHICLE = "vehicle"
SENTRIES = "sentries"

Spot = Annotated[str, Ref("board.landmarks")]
GradeId = Annotated[str, Ref("grades")]
FigureId = Annotated[str, Ref("figures")]
TargetId = Annotated[str, Ref("targets")]
Inches = Annotated[float, Within(1, 1000)]
Die = Annotated[int, Within(4, 20)]
Few = Annotated[int, Within(0, 20)]
Shift = Annotated[int, Within(-20, 20)]
Turn = Annotated[int, Within(0, 100)]
Points = Annotated[int, Within(0, 1000)]


class Role(StrEnum):
    ASSAULT = "assault"
    DEMOLITION = "demolition"


class Draft(StrEnum):
    """The rows of the Stosstruppen table."""

    VANGUARD = "vanguard"
    LED = "led"
    RIFLES = "rifles"
    MORE_RIFLES = "more-rifles"
    MACHINE_GUN = "machine-gun"
    PLATOON = "platoon"


@frozen(kw_only=True)
class Grade:
    """How good troops are. Quality and morale are die sizes."""

    quality: Die
    morale: Die
    very_confident: bool = False
    irregular: bool = False


@frozen(kw_only=True)
class FigureKind:
    name: str
    support: Few = 0
    team: Few = 0
    pistol: bool = False
    mortar: bool = False
    leads: bool = False
    commands: bool = False
    """He may order sentries off their posts."""
    grade: GradeId | None = None
    """His own, if it is not his unit's. He lends the unit its morale and confidence."""


@frozen(kw_only=True)
class Muster:
    """A force of rolled size."""

    grade: GradeId
    figures: tuple[FigureId, ...] = ()
    rolled: FigureId
    dice: Annotated[int, Within(1, 20)]
    sides: Annotated[int, Within(2, 20)] = 6
    plus: Few = 0
    again: bool = False


@frozen(kw_only=True)
class Party:
    name: str
    role: Role


@frozen(kw_only=True)
class VehicleKind:
    name: str
    label: str
    grade: GradeId
    seats: Annotated[int, Within(0, 100)] = 0
    armoured: bool = False
    guns: dict[str, Annotated[int, Within(1, 20)]] = field(factory=dict)
    front: Few = 1
    flank: Few = 1
    survives_on: Annotated[int, Within(1, 7)] = 4


@frozen(kw_only=True)
class Section:
    """An infantry unit of the 679th. It has its vehicle's grade."""

    name: str
    label: str
    rides: Annotated[str, Ref("vehicles")]
    figures: tuple[FigureId, ...]


@frozen(kw_only=True)
class Target:
    letter: str
    name: str
    at: Spot
    powers_searchlight: bool = False
    crossing: Annotated[str, Ref("board.regions")] | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.letter})"


@frozen(kw_only=True)
class HotSpot:
    at: Spot
    escape: Shift = 0


@frozen(kw_only=True)
class Harbour:
    searchlight: Spot
    near_railway: Annotated[str, Ref("board.regions")]
    tracks: Spot
    """Any point on the tracks, which run east and west."""
    roads: tuple[Spot, ...]
    """The points of the west edge that are offered to the 679th."""


@frozen(kw_only=True)
class Parameters:
    last_turn: Annotated[int, Within(1, 100)]
    british_initiative: Turn
    charges: Few
    mortar_from: Annotated[int, Within(1, 400)]
    mortar_shells: Few
    smoke_shells: Few
    assault_bonus: Few
    least_sentries: Annotated[int, Within(1, 20)]
    sentries_shown_within: Inches
    brigade_turn: Turn
    night: Shift
    glare: Shift
    boats_leave: Turn
    boat_dice: Annotated[int, Within(1, 20)]
    safe_distance: Inches
    demolition_squad: Shift
    already_damaged: Shift
    failed_check: Shift
    escape_die: Die
    escape_dependants: Shift
    escape_unwounded: Shift


@frozen(kw_only=True)
class Base:
    passes_on: Annotated[int, Within(1, 20)]
    move: Inches
    run: Inches
    drive: Inches
    speed: Inches
    most_dice: Annotated[int, Within(1, 20)]
    solid_cover: Few
    improved_cover: Few
    smoke_cover: Few


@frozen(kw_only=True)
class Rulings:
    spotting_range: Inches
    reaction_step: Inches
    clearance: Annotated[float, Within(0, 12)]
    shelter: Annotated[float, Within(0, 12)]
    dash: Inches
    command_range: Inches
    fall_back: Inches
    mortar_dice: Few
    breach_bonus: Few
    assault_rounds: Annotated[int, Within(1, 50)]
    repulse: Inches
    boat_quality: Die
    most_stosstruppen: Few


@frozen(kw_only=True)
class VictoryPoints:
    destroyed: Points
    damaged: Points
    man_home: Points
    intact: Points
    not_destroyed: Points
    wounded: Points
    killed: Points
    captured: Points


@frozen(kw_only=True)
class Chariot:
    """All the components but the tables."""

    board: TableMap
    targets: dict[str, Target]
    hot_spots: dict[str, HotSpot]
    harbour: Harbour
    grades: dict[str, Grade]
    figures: dict[str, FigureKind]
    musters: dict[str, Muster]
    stosstruppen: dict[str, Muster]
    commandos: dict[str, Party]
    vehicles: dict[str, VehicleKind]
    brigade: dict[str, Section]
    parameters: Parameters
    base: Base
    rulings: Rulings
    points: VictoryPoints

    @cached_property
    def squads(self) -> dict[Role, list[str]]:
        """The ids of the commando squads of each role. `Plans.primaries` is in this order."""
        return {role: [key for key, party in self.commandos.items() if party.role is role] for role in Role}

    def __attrs_post_init__(self) -> None:
        self._check_forces()
        self._check_units()
        if self.rulings.clearance > self.board.contact:
            raise ValueError("rulings.clearance: it cannot be more than board.contact.")
        if self.rulings.dash < self.parameters.safe_distance:
            raise ValueError("rulings.dash: it must be at least parameters.safe-distance, or no charge could be fired.")
        if self.base.run < self.base.move or self.base.speed < self.base.drive:
            raise ValueError("base: run cannot be less than move, nor speed less than drive.")
        Tabletop(self.board).require_footing(
            *((f"targets.{key}.at", target.at, FOOT) for key, target in self.targets.items()),
            *((f"hot-spots.{key}.at", spot.at, FOOT) for key, spot in self.hot_spots.items()),
            *(("harbour.roads", road, mover) for road in self.harbour.roads for mover in (FOOT, VEHICLE)),
        )

    def _check_forces(self) -> None:
        for section, found, needed in (
            ("musters", self.musters, (*Role, SENTRIES)),
            ("stosstruppen", self.stosstruppen, tuple(Draft)),
        ):
            if missing := [key for key in needed if key not in found]:
                raise ValueError(f"{section}.{missing[0]}: the rules need this entry.")
        for section, entries in (
            ("targets", self.targets),
            ("hot-spots", self.hot_spots),
            ("harbour.roads", self.harbour.roads),
            *((f"brigade.{key}.figures", each.figures) for key, each in self.brigade.items()),
        ):
            if not entries:
                raise ValueError(f"{section}: there must be at least one.")
        if len(self.squads[Role.DEMOLITION]) > len(self.targets):
            raise ValueError("commandos: each demolition squad needs a target of its own, and there are too few.")

    def _check_units(self) -> None:
        taken: set[str] = set()
        for section, ids in (("commandos", self.commandos), ("vehicles", self.vehicles), ("brigade", self.brigade)):
            for each in ids:
                if each in taken or each.startswith(("sentries-", "stoss-")):
                    raise ValueError(f"{section}.{each}: another unit has that id. Choose a new one.")
                taken.add(each)
        for key, vehicle in self.vehicles.items():
            men = sum(len(each.figures) for each in self.brigade.values() if each.rides == key)
            if men > vehicle.seats:
                raise ValueError(f"vehicles.{key}.seats: {men} men ride in it, and it seats {vehicle.seats}.")
