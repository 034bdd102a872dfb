"""All that changes in a raid: the units, and the records of the Game Log."""

from enum import StrEnum
from operator import attrgetter
from typing import Annotated, cast

from attrs import define, field

from areagame import Unit, Within
from areagame_st_nazaire._components import BoatType, CommandoKind, Opening, Strength

BRITISH = "british"
GERMAN = "german"

Count = Annotated[int, Within(0, 1000)]


@define(kw_only=True)
class Boat(Unit):
    """2.11. Its place is a sea zone, or the land area that it lies alongside (8.6)."""

    side: str = BRITISH
    place: str
    kind: BoatType = BoatType.ML
    selection: tuple[int, ...]
    speed: Strength = 2
    slowed_speed: Strength = 1
    crew: Count
    guns: Count
    torpedo: bool = False
    passengers: Count = 0
    speed_losses: Annotated[int, Within(0, 2)] = 0
    """One slows it, and two leave it dead in the water (7.13)."""
    burning: bool = False
    sinking: bool = False
    withdrawn: bool = False
    """2.3: it has turned for home, so its guns have left the flotilla's total."""
    rammed: Count = 0
    """The turn on which the Campbeltown rammed, or 0."""
    scuttled: bool = False
    mf_lost: Count = 0
    """To Evade and Turn Away, this turn."""
    mf_spent: Count = 0
    waits: Count = 0
    """How often it has let others move first."""
    moved: bool = False

    @property
    def strength(self) -> int:
        """Its crew, which is what hits wear down (7.15)."""
        return self.crew

    @property
    def dead_in_water(self) -> bool:
        return self.speed_losses > 1 or self.rammed > 0


@define(kw_only=True)
class Commando(Unit):
    """2.12. It has no place while it is aboard, and leaves play when it becomes a passenger or exits by land."""

    side: str = BRITISH
    kind: CommandoKind
    strength: Strength
    ammo: Count = 3
    aboard: str | None = None
    """Its boat. This counts only while it has no place, so one correction puts it ashore."""
    red_die: int | None = None
    landing: str = ""
    primary: str | None = None

    # What it has done, or had done to it, this turn
    landed: bool = False
    mf_spent: Count = 0
    waits: Count = 0
    moved: bool = False
    entered: bool = False
    fired: bool = False
    shot_at: bool = False
    prepared: bool = False
    fumbled: bool = False
    """Its Preparation dr failed."""
    detonated: bool = False

    area = cast(str, property(attrgetter("place")))
    """Its place, for a party that is known to be ashore."""


@define(kw_only=True)
class German(Unit):
    side: str = GERMAN
    place: str
    strength: Strength

    @property
    def functioning(self) -> bool:
        return True


@define(kw_only=True)
class Stosstrupp(German):
    """2.13, 2.14, 2.17: infantry, a remnant or an armored car."""

    armored: bool = False
    counter: Count = 0
    """The printed strength of its counter, if that is one that can go back into the cup (9.2)."""


class Status(StrEnum):
    FUNCTIONING = "functioning"
    DISRUPTED = "disrupted"
    OUT_OF_ACTION = "out-of-action"

    @property
    def in_words(self) -> str:
        return self.value.replace("-", " ")


_FUNCTIONING = Status.FUNCTIONING  # far quicker to look up than the member


@define(kw_only=True)
class Emplacement(German):
    """A gun or a searchlight."""

    zones: tuple[str, ...] = ()
    status: Status = Status.FUNCTIONING

    @property
    def functioning(self) -> bool:
        return self.status is _FUNCTIONING


@define(kw_only=True)
class Gun(Emplacement):
    """2.15."""

    flak_tower: bool = False


@define(kw_only=True)
class Searchlight(Emplacement):
    """2.16, 2.22."""

    strength: Strength = 2
    opening: Opening | None = None
    dark: bool = False
    """6.4: it has no power."""
    beam: str | None = None
    """The zone that it lights this turn."""
    effective: bool = False
    trapped: str | None = None
    """6.3: the unit that its beam holds."""


@define
class Garrison:
    """The German counters that are not on the map, by their strengths."""

    cup: list[Strength] = field(factory=list)
    alarm_level: Count = 0
    """The last to have gone into the cup."""
    waiting: dict[str, list[Strength]] = field(factory=dict)
    """The alarm levels still to come."""
    spent: list[Strength] = field(factory=list)
    """Counters of levels 3 to 5 that have left the map."""
    cars: Count = 0
    arrivals: Count = 0
    """Numbers the units."""
    pens_manned: bool = False


@define
class Charges:
    """2.29."""

    placer: str
    at_risk: bool = False
    tried: bool = False
    """Rolled for, this turn."""


@define
class Port:
    """What has become of the targets, by area."""

    destroyed: list[str] = field(factory=list)
    damaged: list[str] = field(factory=list)
    withdrawn: list[str] = field(factory=list)
    successes: dict[str, Count] = field(factory=dict)
    """14.1: in each of the pens."""
    charges: dict[str, Charges] = field(factory=dict)
    power_cut: Count = 0
    """The turn on which the power station was first hit, or 0."""


@define
class GameLog:
    """2.3: the records that outlast the units."""

    first_landing: Count = 0
    """A turn, or 0."""
    rammed: bool = False
    rammed_slowly: bool = False
    scuttled: bool = False
    delayed_torpedoes: list[str] = field(factory=list)
    home: Count = 0
    """Sections that have reached Britain."""
    by_land: Count = 0
    """Sections that have left by a holding zone."""
    fates: dict[str, str] = field(factory=dict)
    """What became of each British unit that has left play."""
    closed: bool = False
    """Play is over, so damage scores (12.4)."""


STATE = Boat, Commando, Stosstrupp, Gun, Searchlight, Garrison, Port, GameLog
