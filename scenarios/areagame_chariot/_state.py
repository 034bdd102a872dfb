"""What changes in a game. Commando squads stay in the state to the end; a German unit that is lost leaves it."""

from enum import StrEnum
from typing import Annotated, ClassVar

from attrs import define, field, frozen

from areagame import Ref, Secret, Unit, Within
from areagame_chariot._components import BRITISH, GERMAN, FigureId, GradeId, Role, TargetId

Count = Annotated[int, Within(0, 1000)]


class Force(StrEnum):
    """Whose Orders a German unit follows."""

    SENTRIES = "sentries"
    STOSSTRUPPEN = "stosstruppen"
    BRIGADE = "brigade"


class Condition(StrEnum):
    INTACT = "intact"
    DAMAGED = "damaged"
    DESTROYED = "destroyed"


@frozen
class Figure:
    """One man."""

    kind: FigureId
    wounded: bool = False


@define(eq=False, kw_only=True)
class Piece(Unit):
    """A squad or a vehicle. All its fields but the grade last for one turn."""

    grade: GradeId
    activated: bool = False
    reacted: bool = False
    spent: bool = False
    """It can neither act nor react."""
    moved: bool = False
    ran: bool = False
    shots: Count = 0
    """How often it has fired, or moved as a reaction."""
    pinned: bool = False
    overwatch: bool = False
    strafed: bool = False
    """The harbour boats have fired on it."""
    slipped_past: bool = False
    """It has won its roll against them."""
    sought: tuple[str, ...] = ()
    """The squads that it has tried to spot."""

    at: ClassVar[str] = vars(Unit)["place"]
    """Another name for `place`, for a piece that is known to be on the table."""
    # What holds for every piece whose class has no field of the name.
    spotted = True
    lit = tending = dug_in = False
    dependants = charges = shells = 0


@define(eq=False, kw_only=True)
class Squad(Piece):
    """Men on foot."""

    men: list[Figure]
    """Those on their feet."""
    down: list[Figure] = field(factory=list)
    """Casualties who await first aid."""
    dependants: Count = 0
    """The seriously wounded."""
    tending: bool = False
    """This turn it can only react."""

    @property
    def strength(self) -> int:
        """Its men on their feet, each of whom throws a die."""
        return len(self.men)


@define(eq=False, kw_only=True)
class Commando(Squad):
    role: Role
    charges: Count = 0
    shells: Count = 0
    smoke_shells: Count = 0
    due: Annotated[int, Within(0, 100)] | None = None
    """Until it arrives: the turn in which it will, or 0 if it is lost."""
    exit: Annotated[str, Ref("hot-spots")] | None = None
    exit_turn: Annotated[int, Within(0, 100)] = 0
    spotted: bool = False
    lit: bool = False
    in_smoke: bool = False


@define(eq=False, kw_only=True)
class Infantry(Squad):
    """A German squad."""

    force: Force
    shaken: Annotated[int, Within(0, 10)] = 0
    """The morale die sizes that it has lost."""
    post: TargetId | None = None
    dug_in: bool = False
    aboard: str | None = None
    """The id of the truck that it rides in."""


@define(eq=False, kw_only=True)
class Vehicle(Piece):
    kind: Annotated[str, Ref("vehicles")]
    facing: Annotated[int, Within(-360, 360)] = 0
    """In degrees anticlockwise from east."""
    strength: Count = 0
    """The dice of its guns."""


@define
class Site:
    """How a target stands."""

    condition: Condition = Condition.INTACT
    charged: Annotated[int, Within(1, 100)] | None = None
    """The turn in which the charge on it was placed."""
    charged_by: str | None = None
    occupied_by: Annotated[int, Within(4, 20)] | None = None
    """The best quality die of the Germans who have been on it since then."""
    fired_by: str | None = None
    """The squad that has set the charge off this turn, and got clear."""


@define
class Raid:
    sites: dict[TargetId, Site] = field(factory=dict)
    initiative: str = BRITISH
    stosstruppen: Count = 0
    """How many units have come."""
    vehicles: list[Annotated[str, Ref("vehicles")]] = field(factory=list)
    """Those that have come."""
    unseen_posts: list[TargetId] = field(factory=list)
    sentries_seen: Count = 0
    leader_seen: bool = False


@define
class Plans:
    """What each side keeps to itself."""

    primaries: Annotated[list[str], Secret(BRITISH)] = field(factory=list)
    """The demolition squads' targets, in the squads' order."""
    spare_sentries: Annotated[int | None, Secret(GERMAN)] = None


@define
class Toll:
    """What has become of the men whose fate is settled."""

    killed: Count = 0
    captured: Count = 0
    in_england: Count = 0
    in_spain: Count = 0
    wounded: Count = 0
    """Of those in England."""
    germans: Annotated[int, Within(0)] = 0
    """Killed, captured or fled."""


@define
class Activation:
    """The unit that is acting, what it has done, and who has answered it."""

    unit: str | None = None
    moved: bool = False
    fired: bool = False
    answered: list[str] = field(factory=list)
    late_fire: list[str] = field(factory=list)
    """Those that lost their reaction test, and fire when it has finished."""
    late_moves: list[str] = field(factory=list)
