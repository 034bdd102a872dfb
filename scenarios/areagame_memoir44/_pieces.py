"""What is in the base game's box: terrain, troops and cards. The values are in `data/`."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from attrs import field, frozen

from areagame import Ref, Within
from areagame.boards import HexMap, HexTerrain

Small = Annotated[int, Within(0, 12)]
Hexes = Annotated[int, Within(0, 5)]
Figures = Annotated[int, Within(1, 12)]
TroopKind = Annotated[str, Ref("troops")]

SECTIONS = ("left", "centre", "right")

T = TypeVar("T")


def hex_name(typed: str) -> str:
    return typed.upper()


def hex_names(typed: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(hex_name, typed))


def by_hex(typed: Mapping[str, T]) -> dict[str, T]:
    return {hex_name(place): each for place, each in typed.items()}


class Arm(StrEnum):
    INFANTRY = "infantry"
    ARMOUR = "armour"
    ARTILLERY = "artillery"


class Face(StrEnum):
    INFANTRY = "infantry"
    ARMOUR = "armour"
    GRENADE = "grenade"
    STAR = "star"
    FLAG = "flag"


@frozen(kw_only=True)
class Terrain(HexTerrain):
    costs: dict[str, Annotated[int, Within(1, 1000)]] = field(factory=lambda: {arm.value: 1 for arm in Arm})
    cover: tuple[Small, Small] = (0, 0)
    """The dice lost by attacking infantry and armour. High ground gives it only against attacks from below."""
    flags: Small = 0
    """How many flags a unit in it may ignore."""
    bars_battle: bool = False
    """No battle in the turn of entry."""
    allows_advance: bool = False
    """A unit that it stops may still take ground."""
    armour_penalty: Small = 0
    longest_move: Hexes | None = None
    """Of a move that enters it."""
    hedged: bool = False
    """Entered only as a move's first step, and left by a move of one hex."""
    afloat: bool = False
    """No battle or sandbags in it, and no retreat into it."""
    road: bool = False
    built: bool = False
    beach: bool = False
    climb: Annotated[int, Within(1, 5)] = 1
    """The cost of entering it from low ground."""
    bluff: bool = False
    """Only infantry passes between it and a beach, for two hexes of its move."""
    sheer: bool = False
    """No taking ground into it from a beach."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        for key, movers in (("costs", self.costs), ("stops", self.stops)):
            if not set(movers) <= set(Arm):
                raise ValueError(f"{key}: the movers are infantry, armour and artillery.")


@frozen(kw_only=True)
class Obstacle:
    cover: tuple[Small, Small] = (0, 0)
    flags: Small = 0


@frozen(kw_only=True)
class Obstacles:
    bunker: Obstacle
    sandbags: Obstacle
    hedgehog: Obstacle
    wire_penalty: Small


@frozen(kw_only=True)
class Ground(HexMap):
    """The board as it is set up."""

    terrains: dict[str, Terrain]
    bunkers: dict[str, Annotated[str, Ref("battle.armies")]] = field(factory=dict, converter=by_hex)
    """Each one's hex, and the side that it protects."""
    sea_walls: dict[str, Annotated[str, Ref("battle.armies")]] = field(factory=dict, converter=by_hex)
    hedgehogs: tuple[str, ...] = field(default=(), converter=hex_names)
    wire: tuple[str, ...] = field(default=(), converter=hex_names)
    sandbags: tuple[str, ...] = field(default=(), converter=hex_names)


@frozen(kw_only=True)
class Troops:
    """A type of unit."""

    name: str
    short: str
    """Starts its units' ids."""
    icon: str
    arm: Arm
    figures: Figures
    move: Hexes
    move_and_battle: Hexes
    dice: tuple[Small, ...]
    """At a range of 1, 2 and so on."""
    bold: bool = False
    """It may battle on entering any terrain."""
    retreat: Annotated[int, Within(1, 5)] = 1
    """The most hexes for each flag."""


class Effect(StrEnum):
    ORDERS = "orders"
    AIR_POWER = "air-power"
    AMBUSH = "ambush"
    BARRAGE = "barrage"
    COUNTER_ATTACK = "counter-attack"
    DIG_IN = "dig-in"
    FINEST_HOUR = "finest-hour"
    MEDICS = "medics"


class BonusFor(StrEnum):
    ANY = "any"
    CLOSE_ASSAULT = "close-assault"
    FIRST_BATTLE = "first-battle"


@frozen(kw_only=True, cache_hash=True)
class Card:
    """A command card."""

    name: str
    rule: str
    text: str
    copies: Annotated[int, Within(0, 60)] = 1
    effect: Effect = Effect.ORDERS
    units: Annotated[int, Within(0, 200)] | None = None
    """How many it orders or strikes, in each of its sections if it has any. Left out, all."""
    sections: tuple[Literal["left", "centre", "right"], ...] = ()
    """As its player sees them."""
    any_section: bool = False
    """The player picks one section."""
    arm: Arm | None = None
    """With no unit of this arm, it orders any one unit and gives no benefit."""
    engaged: bool | None = None
    """It orders only units next to an enemy, or only those that are not."""
    move: Hexes | None = None
    move_and_battle: Hexes | None = None
    infiltrates: bool = False
    """Terrain does not slow the unit, and it moves again after the battles."""
    battles: Annotated[int, Within(1, 5)] = 1
    bonus: Small = 0
    bonus_for: BonusFor = BonusFor.ANY
    dice: Small = 0
    """Of a barrage."""
    scouts: bool = False
    """Draw two cards and keep one."""
