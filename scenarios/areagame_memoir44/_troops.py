"""Types of unit, and the traits that nations and equipment add, as effects. `effects.toml` has each in words."""

from functools import lru_cache
from typing import Annotated

from attrs import evolve, field, frozen

from areagame import Within
from areagame_memoir44._pieces import Arm, Figures, Hexes, Layer, Small
from areagame_memoir44._terrain import BOAT


@frozen(kw_only=True)
class Abilities(Layer):
    stated: frozenset[str] = field(init=False, eq=False, repr=False)

    # Movement
    bold: bool = False
    road_bonus: Hexes = 1
    at_sea: Hexes = 0
    """How far it moves on the ocean, into which it may also retreat."""
    boats: bool = False
    until_ashore: bool = False
    """As a trait, it is lost on leaving the water."""
    charge: Hexes = 0
    caves: bool = False
    """It moves from cave to cave, and has their cover."""
    stays: bool = False

    # Attack
    bonus: Small = 0
    zeal: Small = 0
    stars: tuple[Arm, ...] = ()
    spares: tuple[Arm, ...] = ()
    indirect: bool = False
    needs_sight: bool = False
    ignores_cover: bool = False
    close_cover: Small | None = None
    marks: Small = 0
    overruns: bool = False
    holds_back: bool = False
    engineer: bool = False
    supplies: bool = False

    # Defence
    retreat: Annotated[int, Within(1, 5)] = 1
    flags: Small = 0
    stubborn: Small = 0
    """How many flags it must ignore, besides those that its hex allows."""
    elusive: bool = False
    armoured: bool = False
    camouflaged: bool = False
    strikes_back: Small = 0
    no_repair: bool = False
    medals: Small = 1
    figures_a_medal: Small = 0
    wagon: bool = False
    """It follows a locomotive, and takes no order of its own."""


@frozen(kw_only=True)
class Change(Abilities):
    """What it states takes the place of a unit's own value."""

    move: Hexes | None = None
    move_and_battle: Hexes | None = None
    dice: tuple[Small, ...] | None = None


@frozen(kw_only=True, cache_hash=True)
class Troops(Abilities):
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
    still: Change | None = None
    """While it has not moved."""
    loner: bool = False
    """No nation's trait applies to it."""

    @property
    def mover(self) -> str:
        return BOAT if self.boats else self.arm

    @property
    def lobs(self) -> bool:
        """Its fire needs no line of sight."""
        return self.indirect or (self.arm in (Arm.ARTILLERY, Arm.SHIP) and not self.needs_sight)


@frozen(kw_only=True)
class Trait(Change):
    """What a nation, some equipment or a scenario adds to a unit."""

    tag: str = ""
    """A short word for its counter."""
    still: Change | None = None
    only: tuple[Arm, ...] = ()
    """The arms that can have it. Left out, all."""
    national: bool = False

    def suits(self, troops: Troops) -> bool:
        return (not self.only or troops.arm in self.only) and not (self.national and troops.loner)


@lru_cache(maxsize=64)
def unmoved(troops: Troops) -> Troops:
    return evolve(troops.still.over(troops), still=None) if troops.still else troops
