"""What changes in a game. Whatever is eliminated leaves play."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from attrs import define, field, frozen

from areagame import Position, Ref, Secret, Unit, Within
from areagame.boards import HexBoard
from areagame_night_drop._components import (
    AMERICAN,
    CREWS,
    GERMAN,
    Edge,
    Figure,
    Hex,
    Model,
    NightDrop,
    Specialty,
    Terrain,
    slots,
)


class Posture(StrEnum):
    FRESH = "fresh"
    OP_FIRE = "op-fire"
    FATIGUED = "fatigued"


class Morale(StrEnum):
    STEADY = "steady"
    PINNED = "pinned"
    DISRUPTED = "disrupted"


class Damage(StrEnum):
    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"


class Action(StrEnum):
    """The actions that move a unit."""

    ADVANCE = "advance"
    FIRE_AND_MOVE = "fire-and-move"
    ASSAULT = "assault"


@define(eq=False, kw_only=True)
class Piece(Unit):
    """A squad or a vehicle."""

    posture: Posture = Posture.FRESH
    edge: Edge | None = None
    """The edge behind which it waits, while it is off the map."""

    @property
    def hex(self) -> str:
        """Its place, for a unit that is known to be on the map."""
        assert self.place is not None
        return self.place

    @property
    def exposed(self) -> bool:
        """It stands on the map itself, where it takes up room, fires and is fired at."""
        return self.place is not None


@define(eq=False, kw_only=True)
class Squad(Piece):
    figures: list[Figure]
    specialty: Specialty | None = None
    morale: Morale = Morale.STEADY
    lost: bool = False
    """It came down off the map and has not found its way yet."""
    aboard: str | None = None
    """The id of the vehicle that carries it."""

    @property
    def exposed(self) -> bool:
        return self.place is not None and self.aboard is None

    @property
    def has_crew(self) -> bool:
        return not CREWS.isdisjoint(self.figures)

    @property
    def strength(self) -> int:
        """The places that its figures fill on its base, out of four."""
        return slots(self.figures)


@define(eq=False, kw_only=True)
class Vehicle(Piece):
    model: Annotated[str, Ref("vehicles")]
    damage: Damage = Damage.NONE

    @property
    def strength(self) -> int:
        """The steps of damage that would destroy it."""
        return len(Damage) - list(Damage).index(self.damage)


@define
class Town:
    drop_marker: str | None = None
    burning: list[Hex] = field(factory=list)
    burnt: list[Hex] = field(factory=list)
    control: dict[str, str] = field(factory=dict)
    """The side that holds each objective that has been taken."""


@define
class Round:
    initiative: str = AMERICAN
    side: str | None = None
    """Whose turn it is, in the Action Phase."""
    actions: Annotated[int, Within(0, 30)] = 0
    """How many that side has left in its turn."""


@define
class Activation:
    """The unit that is acting, and what it has done."""

    unit: str | None = None
    action: Action | None = None
    points: Annotated[int, Within(0, 100)] = 0
    """The movement points that it has left."""
    fired: bool = False
    guns: list[str] = field(factory=list)
    """The squads whose machine guns have already fired at it."""


@frozen
class Token:
    """The numbered counterattack token, and where it lies."""

    number: Annotated[int, Within(1, 30)]
    edge: Edge


@define
class Counterattack:
    token: Annotated[Token | None, Secret(GERMAN)] = None
    """While it lies face down."""
    earliest: Annotated[int, Within(0, 31)] = 0
    """The lowest number that a face-down token can still bear, as both sides know. 0 while none lies face down."""
    revealed: Token | None = None
    points: Annotated[int, Within(0, 30)] = 0
    """What is left to spend."""
    bought: Annotated[int, Within(0, 30)] = 0


@define
class Tally:
    """What a study counts."""

    lost_in_drop: Annotated[int, Within(0)] = 0
    eliminated: dict[str, int] = field(factory=dict)


def box(position: Position) -> NightDrop:
    return position.components(NightDrop)


def ground(position: Position) -> HexBoard:
    """The map as it is now, with burnt-out buildings turned to rough ground."""
    board, burnt = position.board_of(HexBoard), position.part(Town).burnt
    return _burnt_out(board, tuple(burnt), box(position).night.burnt_terrain) if burnt else board


@lru_cache(maxsize=16)
def _burnt_out(board: HexBoard, places: tuple[str, ...], terrain: str) -> HexBoard:
    return board.changed(dict.fromkeys(places, terrain))


def terrain(position: Position, place: str) -> Terrain:
    parts = box(position)
    if place in position.part(Town).burnt:
        return parts.board.terrains[parts.night.burnt_terrain]
    return parts.board.terrains[parts.board.hexes.get(place, parts.board.ground)]


def model(position: Position, vehicle: Vehicle) -> Model:
    return box(position).vehicles[vehicle.model]


def is_tank(position: Position, unit: Piece) -> bool:
    return isinstance(unit, Vehicle) and model(position, unit).tank


def is_steady(unit: Piece) -> bool:
    return not isinstance(unit, Squad) or unit.morale is Morale.STEADY


def on_map(position: Position, side: str) -> list[Piece]:
    """A side's units that stand on the map."""
    return [unit for unit in position.units(Piece) if unit.side == side and unit.exposed]


def stack(position: Position, place: str | None) -> list[Piece]:
    """The units that stand in a hex."""
    return [unit for unit in position.units(Piece) if unit.place == place and unit.exposed]


def squads_in(position: Position, place: str | None) -> list[Squad]:
    return [squad for squad in position.units(Squad) if squad.place == place and squad.exposed]


def has_officer(position: Position, place: str | None) -> bool:
    return any(Figure.OFFICER in squad.figures for squad in squads_in(position, place))


def passenger(position: Position, vehicle: Piece) -> Squad | None:
    return next((squad for squad in position.units(Squad) if squad.aboard == vehicle.id), None)


def objectives(position: Position) -> dict[str, int]:
    """The points of each objective that has not burnt, and is not burning."""
    town = position.part(Town)
    return {
        place: points
        for place, points in box(position).objectives.items()
        if points and place not in town.burning and place not in town.burnt
    }


def half(firepower: int) -> int:
    """Halves round up."""
    return (firepower + 1) // 2
