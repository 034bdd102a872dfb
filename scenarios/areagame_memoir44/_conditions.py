"""The special rules that a battle switches on: the section `special` of the components."""

from collections.abc import Iterator
from typing import Annotated, Literal

from attrs import field, frozen

from areagame import Within
from areagame_memoir44._pieces import Arm, SideId, Small, TraitId, TroopKind, on_hexes

Camp = Literal["allies", "axis"]
Range = Annotated[int, Within(1, 12)]


@frozen(kw_only=True)
class Reserve:
    """Units that come into play later."""

    kind: TroopKind
    traits: tuple[TraitId, ...] = ()
    units: Annotated[int, Within(1, 30)] = 1


@frozen(kw_only=True)
class Drop(Reserve):
    aims: tuple[str, ...] = field(default=(), converter=on_hexes)
    """The player picks one of these hexes. Left out, any."""
    scatter: Range = 3
    at_daybreak: bool = False
    waits: bool = False
    """The units take no order in their side's next turn."""


@frozen(kw_only=True)
class Night:
    rolls: Camp = "allies"
    falling: bool = False
    dice: Range = 4
    day: Range = 6
    """The visibility at which it is day."""


@frozen(kw_only=True)
class SideRules:
    traits: dict[str, bool] = field(factory=dict)
    """Those that are true go to each of its units that they suit."""
    commissar: bool = False
    gung_ho: bool = False
    high_command: bool = False
    air_strikes: bool = False
    spotters: tuple[str, ...] = field(default=(), converter=on_hexes)
    """It has air strikes while it holds one of these hexes."""
    smoke: Small = 0
    """How many hexes its screen covers."""
    exits: tuple[str, ...] = field(default=(), converter=on_hexes)
    exits_at_arrows: bool = False
    infantry_exit: Small = 1
    """The medals for infantry that leaves."""
    must_exit: Small = 0
    """How many units must have left before it can win on medals."""
    drops: dict[str, Drop] = field(factory=dict)
    breakthrough: Reserve | None = None
    passengers: Reserve | None = None
    """Of its train."""
    blows: dict[str, Small] = field(factory=dict, converter=on_hexes)
    """The bridges that it may blow up, each with the medals for doing so."""
    blows_from_afar: bool = True
    """False if it needs infantry next to the bridge."""
    lane: Small = 0
    """The medals for the first decoy that it finds among the enemy's mines."""
    barred: dict[str, tuple[Arm, ...]] = field(factory=dict, converter=on_hexes)
    """The hexes that some of its arms may not enter."""

    def reserves(self) -> Iterator[Reserve]:
        return filter(None, (*self.drops.values(), self.breakthrough, self.passengers))


@frozen(kw_only=True)
class Special:
    allies: SideRules = field(factory=SideRules)
    axis: SideRules = field(factory=SideRules)
    night: Night | None = None
    desert: bool = False
    mines: dict[str, SideId] = field(factory=dict, converter=on_hexes)
    """Each minefield's hex, and the side that laid it."""
    mine_tokens: tuple[Small, ...] = (0, 0, 0, 1, 1, 2, 2, 3, 4)
    headquarters: dict[str, SideId] = field(factory=dict, converter=on_hexes)
    bridge_dice: Range = 2
    high_command_cards: tuple[Range, Range] = (6, 3)
    """At the start, and at the least."""

    def __attrs_post_init__(self) -> None:
        if not self.mine_tokens:
            raise ValueError("mine-tokens: there must be at least one.")

    @property
    def sides(self) -> tuple[SideRules, SideRules]:
        return self.allies, self.axis
