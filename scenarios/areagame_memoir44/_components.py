"""What never changes in a game: the box, one battle's set-up, and the raid's own numbers."""

from enum import StrEnum
from typing import Annotated, Literal

from attrs import field, frozen

from areagame import Within
from areagame.boards import HexBoard
from areagame_memoir44._conditions import SideRules, Special
from areagame_memoir44._pieces import SECTIONS, Card, Figures, SideId, Small, TraitId, TroopKind, hexes_in, on_hexes
from areagame_memoir44._raid_plan import RaidPlan
from areagame_memoir44._terrain import Ground, Obstacles
from areagame_memoir44._troops import Trait, Troops

MOST_CARDS = 20
MOST_MEDALS = 200
RESHUFFLE, DRAW = "reshuffle", "draw"
SPARE_CARDS = 2
"""Beyond the hands: a Recon's second card, and one for a hand that grows."""


@frozen(kw_only=True)
class Army:
    adjective: str
    edge: Literal["top", "bottom"]
    """Where its player sits."""
    cards: Annotated[int, Within(1, MOST_CARDS)]
    medals: Annotated[int, Within(1, MOST_MEDALS)] | None = None
    """How many win the battle."""
    air_dice: Small


@frozen(kw_only=True)
class Placement:
    side: SideId
    kind: TroopKind
    figures: Figures | None = None
    traits: tuple[TraitId, ...] = ()


class Hold(StrEnum):
    """How an objective is held."""

    ENOUGH = "enough"
    MAJORITY = "majority"
    SOLE = "sole"
    """Enough of its hexes, with the enemy on none."""
    DENIED = "denied"
    """While the enemy does not hold enough of them."""


@frozen(kw_only=True)
class Objective:
    side: SideId
    hexes: tuple[str, ...] = field(converter=on_hexes)
    needs: Annotated[int, Within(1, 200)] = 1
    """How many of its hexes must be held."""
    medals: Annotated[int, Within(0, MOST_MEDALS)] = 1
    permanent: bool = False
    sudden_death: bool = False
    """Its side wins by holding it at the end of its own turn."""
    hold: Hold = Hold.ENOUGH
    turn_start: bool = False
    """It is tested only as its side's turn begins."""
    kept: bool = False
    """It is kept after leaving, until the enemy takes it."""
    shared: bool = False
    """A permanent one is out of reach once the other side has won these hexes."""
    name: str = ""
    """What to call its hexes, if they are too many to mark."""


@frozen(kw_only=True)
class Label:
    at: str = field(converter=on_hexes)
    lines: tuple[str, ...]


@frozen(kw_only=True)
class Note:
    """Prose from a scenario file, which is shown but cannot be enforced."""

    heading: str
    text: str


@frozen(kw_only=True)
class Battle:
    name: str
    special_rules: Literal["none", "operation-chariot"]
    first: SideId
    last_turn: Annotated[int, Within(1, 1000)]
    armies: dict[str, Army]
    units: dict[str, Placement] = field(converter=on_hexes)
    """By hex."""
    objectives: dict[str, Objective] = field(factory=dict)
    labels: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    empty_deck: str = RESHUFFLE
    """What happens when the deck runs out: a reshuffle, a draw, or a win for the side with this id."""

    def __attrs_post_init__(self) -> None:
        if sorted(army.edge for army in self.armies.values()) != ["bottom", "top"]:
            raise ValueError("armies: there must be two, one at the top edge and one at the bottom.")
        if self.empty_deck not in (outcomes := (RESHUFFLE, DRAW, *self.armies)):
            raise ValueError(f'empty-deck: it must be one of {", ".join(outcomes)}, not "{self.empty_deck}".')
        ends_early = self.empty_deck != RESHUFFLE or any(each.sudden_death for each in self.objectives.values())
        if ends_early and self.special_rules != "none":
            raise ValueError("the raid has its own victory rules, so it takes no empty-deck or sudden-death.")


@frozen(kw_only=True)
class Memoir:
    """All the components but the tables."""

    board: Ground
    obstacles: Obstacles
    troops: dict[str, Troops]
    cards: dict[str, Card]
    battle: Battle
    raid: RaidPlan
    traits: dict[str, Trait] = field(factory=dict)
    special: Special = field(factory=Special)
    _types: dict[tuple[str, tuple[str, ...]], Troops] = field(init=False, factory=dict, repr=False, eq=False)
    deck: tuple[str, ...] = field(init=False, repr=False)
    """Every copy of every card."""

    @deck.default
    def _every_copy(self) -> tuple[str, ...]:
        return tuple(key for key, card in self.cards.items() for _ in range(card.copies))

    @property
    def is_raid(self) -> bool:
        return self.battle.special_rules == "operation-chariot"

    def type_with(self, kind: str, traits: tuple[str, ...]) -> Troops:
        if (found := self._types.get((kind, traits))) is None:
            found = self.troops[kind]
            for key in traits:
                found = self.traits[key].over(found)
            self._types[kind, traits] = found
        return found

    def camp(self, side: str) -> str:
        """Whether a side has the special rules of the "allies" or the "axis". By any other id, the first is Allied."""
        first, second = self.battle.armies
        allied = second if first == "axis" or second == "allies" else first
        return "allies" if side == allied else "axis"

    def own_rules(self, side: str) -> SideRules:
        return self.special.allies if self.camp(side) == "allies" else self.special.axis

    def traits_for(self, side: str, kind: str, given: tuple[str, ...]) -> tuple[str, ...]:
        """Those of a new unit: its own and its side's, as far as they suit it."""
        offered = (*given, *(key for key, is_on in self.own_rules(side).traits.items() if is_on))
        return tuple(key for key in dict.fromkeys(offered) if self.traits[key].suits(self.troops[kind]))

    def units_in_play(self) -> set[tuple[str, tuple[str, ...]]]:
        """The kind and traits of each unit that the battle has, or may bring on."""
        units = [(each.side, each.kind, each.traits) for each in self.battle.units.values()]
        for side in self.battle.armies:
            units += [(side, each.kind, each.traits) for each in self.own_rules(side).reserves()]
        if self.is_raid:
            units += [(queue.side, kind, ()) for queue in self.raid.queues.values() for kind in queue.units]
        return {(kind, self.traits_for(side, kind, traits)) for side, kind, traits in set(units)}

    def __attrs_post_init__(self) -> None:
        for camp, own in zip(("allies", "axis"), self.special.sides, strict=True):
            if unknown := [key for key in own.traits if key not in self.traits]:
                known = ", ".join(self.traits)
                raise ValueError(f'special.{camp}.traits: there is no trait "{unknown[0]}" among {known}.')
        if set(self.board.sections) != set(SECTIONS):
            raise ValueError("board.sections: they must be left, centre and right.")
        if self.board.top != "pointy":
            raise ValueError('board.top: retreats go row by row, so it must be "pointy".')
        if len(self.deck) < sum(army.cards for army in self.battle.armies.values()) + SPARE_CARDS:
            raise ValueError(f"cards: a deck of {len(self.deck)} is too small for the two hands.")
        board = HexBoard(self.board)
        for section in ("special", "board", "battle", *["raid"] * self.is_raid):
            for key, place in hexes_in(getattr(self, section), section):
                if place not in board:
                    raise ValueError(f'{key}: there is no hex "{place}". They run from A1 to {board.places[-1]}.')
        if self.is_raid:
            self.raid.check(self.battle.armies, self.battle.units, self.cards)
