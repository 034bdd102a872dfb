"""What never changes in a game. The values are in `data/`."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from attrs import field, frozen

from areagame import Ref, Within
from areagame.boards import HexMap, HexTerrain, HexTop

AMERICAN = "american"
GERMAN = "german"
ENEMY = {AMERICAN: GERMAN, GERMAN: AMERICAN}
PEOPLE = {AMERICAN: "Americans", GERMAN: "Germans"}
FOOT = "foot"
VEHICLE = "vehicle"
SQUAD_SLOTS = 4

Count = Annotated[int, Within(0, 30)]
Positive = Annotated[int, Within(1, 30)]
Face = Annotated[int, Within(1, 6)]
Hex = Annotated[str, Ref("board.hexes")]


class Figure(StrEnum):
    OFFICER = "officer"
    MACHINE_GUN = "machine-gun"
    MORTAR = "mortar"
    ELITE = "elite"
    REGULAR = "regular"


CREWS = frozenset({Figure.MACHINE_GUN, Figure.MORTAR})


def slots(figures: Sequence[Figure]) -> int:
    """A crew fills two of a squad's slots."""
    return len(figures) + figures.count(Figure.MACHINE_GUN) + figures.count(Figure.MORTAR)


class Specialty(StrEnum):
    MEDIC = "medic"
    ANTI_TANK = "anti-tank"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


@frozen(kw_only=True)
class Terrain(HexTerrain):
    cover: Count = 0
    building: bool = False
    hard_landing: bool = False


@frozen(kw_only=True)
class NightMap(HexMap):
    terrains: dict[str, Terrain] = field(factory=dict)


@frozen(kw_only=True)
class Rating:
    range: Positive
    firepower: Count


@frozen(kw_only=True)
class Arms:
    at_squads: Rating
    at_vehicles: Rating


@frozen(kw_only=True)
class Mortar:
    least_range: Positive
    range: Positive
    normal: Count
    suppressive: Count
    hits_on: Face


@frozen(kw_only=True)
class Model:
    """A type of vehicle. The Americans have none, so only its fire at squads matters."""

    name: str
    move: Positive
    armour: Count
    at_squads: Rating
    tank: bool = False
    thick_armour: bool = False
    carries: bool = False


@frozen(kw_only=True)
class Roster:
    """A squad as it starts."""

    name: str
    figures: tuple[Figure, ...]
    specialty: Specialty | None = None

    def __attrs_post_init__(self) -> None:
        if not 1 <= slots(self.figures) <= SQUAD_SLOTS:
            raise ValueError(f"figures: a squad fills 1 to {SQUAD_SLOTS} slots, and a crew fills two.")
        if self.specialty and not CREWS.isdisjoint(self.figures):
            raise ValueError("specialty: a squad with a crew cannot have one.")


@frozen(kw_only=True)
class Garrison(Roster):
    zone: Annotated[str, Ref("zones")]
    usual: Hex
    """The hex that is offered first."""


@frozen(kw_only=True)
class Purchase:
    """A squad or a vehicle that the counterattack may buy."""

    cost: Positive
    squad: Roster | None = None
    vehicle: Annotated[str | None, Ref("vehicles")] = None

    def __attrs_post_init__(self) -> None:
        if (self.squad is None) == (self.vehicle is None):
            raise ValueError("it must give either a squad or a vehicle.")


@frozen(kw_only=True)
class Night:
    sight: tuple[Positive, ...]
    """By round, from the first. Later rounds have no limit."""
    combined_fire: tuple[Count, ...]
    """How far a supporter may be from the lead firer, likewise."""
    direct_mortar_until: Count
    fires_until: Positive
    burnt_terrain: Annotated[str, Ref("board.terrains")]


@frozen(kw_only=True)
class Tokens:
    placed_in: Positive
    """The round. The numbers run from the next round to the last."""
    edges: tuple[Edge, ...]


@frozen(kw_only=True)
class Combat:
    close: Face
    normal: Face
    long: Face
    assault: Face
    cover: Face
    steps: tuple[Positive, Positive, Positive]
    """The hits that make suppression or damage one, two and three steps worse."""
    assault_supporters: Count
    anti_tank: Rating
    tank_at_building: Rating


@frozen(kw_only=True)
class Movement:
    squad: Positive
    officer: Count
    squad_firing: Count
    vehicle_firing: Count
    assault: Count
    boarding: Count
    units_per_hex: Positive
    vehicles_per_hex: Positive


@frozen(kw_only=True)
class Parameters:
    rounds: Positive
    actions: Positive
    american_initiative_until: Positive
    winning_ratio: Annotated[float, Within(1, 100)]


@frozen(kw_only=True)
class NightDrop:
    """All the components but the tables."""

    board: NightMap
    zones: dict[str, tuple[Hex, ...]]
    objectives: dict[str, Annotated[int, Within(0, 1000)]]
    labels: dict[str, str] = field(factory=dict)
    """Names to write on the map, by hex."""
    arms: dict[str, Arms]
    """By figure. An entry such as `german-machine-gun` goes before the plain one."""
    mortar: Mortar
    vehicles: dict[str, Model]
    americans: dict[str, Roster]
    germans: dict[str, Garrison]
    purchases: dict[str, Purchase]
    night: Night
    counterattack: Tokens
    combat: Combat
    movement: Movement
    parameters: Parameters

    def __attrs_post_init__(self) -> None:
        self._check_board()
        self._check_arms()
        self._check_forces()
        if not self.counterattack.edges or len(set(self.counterattack.edges)) < len(self.counterattack.edges):
            raise ValueError("counterattack.edges: name at least one edge, and each only once.")

    @cached_property
    def longest_range(self) -> int:
        """Of any squad."""
        ranges = [rating.range for arms in self.arms.values() for rating in (arms.at_squads, arms.at_vehicles)]
        return max(*ranges, self.combat.anti_tank.range)

    def _check_board(self) -> None:
        board = self.board
        if board.top is not HexTop.FLAT:
            raise ValueError('board.top: it must be "flat", since squads drift due north and south.')
        for mover in (FOOT, VEHICLE):
            if not any(mover in terrain.costs for terrain in board.terrains.values()):
                raise ValueError(f'board.terrains: none has a cost for "{mover}".')
        for place in self.objectives:
            if place not in board.hexes:
                raise ValueError(f"objectives.{place}: an objective must be a hex that board.hexes lists.")

    def _check_arms(self) -> None:
        figures = [figure for figure in Figure if figure is not Figure.MORTAR]
        known = {f"{side}{figure}" for figure in figures for side in ("", f"{AMERICAN}-", f"{GERMAN}-")}
        for key in self.arms:
            if key not in known:
                raise ValueError(f"arms.{key}: the figures are {', '.join(figures)}, each with or without a side.")
        for figure in figures:
            if figure not in self.arms:
                raise ValueError(f"arms: it lacks {figure}.")

    def _check_forces(self) -> None:
        for section, ids in (("americans", self.americans), ("germans", self.germans)):
            for key in ids:
                is_bought = key.startswith("res") and key[3:].isdigit()
                if is_bought or key in ("pass", "all", "reveal") or (key in self.americans and key in self.germans):
                    raise ValueError(f"{section}.{key}: something else has that id. Choose another.")
        for zone, places in self.zones.items():
            for other, others in self.zones.items():
                if other != zone and not set(others).isdisjoint(places):
                    raise ValueError(f'zones.{zone}: it shares a hex with "{other}".')
            garrison = sum(squad.zone == zone for squad in self.germans.values())
            if garrison > len(set(places)) * self.movement.units_per_hex:
                raise ValueError(f"zones.{zone}: it has no room for its {garrison} squads.")
