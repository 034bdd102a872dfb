"""What changes in a game. Whatever is eliminated leaves play."""

from enum import StrEnum
from operator import attrgetter
from typing import Annotated, cast

from attrs import define, field, frozen

from areagame import Ref, Secret, Unit, Within
from areagame_night_drop._components import AMERICAN, CREWS, GERMAN, Edge, Figure, Hex, Specialty, slots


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


# Rules test for these thousands of times a game, and a plain name is far quicker to look up than a member.
FRESH, WATCHING, FATIGUED = Posture
STEADY, PINNED, DISRUPTED = Morale


@define(eq=False, kw_only=True)
class Piece(Unit):
    """A squad or a vehicle."""

    posture: Posture = Posture.FRESH
    edge: Edge | None = None
    """The edge behind which it waits, while it is off the map."""
    aboard = cast("str | None", None)
    """Only a squad has this as a field, and rides."""
    hex = cast(str, property(attrgetter("place")))
    """Its place, for a unit that is known to be on the map."""

    @property
    def exposed(self) -> bool:
        """It stands on the map itself, where it takes up room, fires and is fired at."""
        return self.place is not None and self.aboard is None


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
