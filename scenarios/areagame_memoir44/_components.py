"""What never changes in a game: the box, one battle's set-up, and the raid's own numbers."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from attrs import field, frozen

from areagame import Ref, Within
from areagame.boards import HexBoard
from areagame_memoir44._pieces import (
    SECTIONS,
    Card,
    Figures,
    Ground,
    Obstacles,
    Small,
    TroopKind,
    Troops,
    by_hex,
    hex_name,
    hex_names,
)
from areagame_memoir44._raid_plan import RaidPlan

SideId = Annotated[str, Ref("battle.armies")]

MOST_CARDS = 20
MOST_MEDALS = 200
RESHUFFLE, DRAW = "reshuffle", "draw"
SPARE_CARDS = 2
"""Beyond the hands: a Recon's second card, and one for a hand that grows."""


class Edge(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"


class SpecialRules(StrEnum):
    NONE = "none"
    OPERATION_CHARIOT = "operation-chariot"


@frozen(kw_only=True)
class Army:
    adjective: str
    edge: Edge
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


@frozen(kw_only=True)
class Objective:
    side: SideId
    hexes: tuple[str, ...] = field(converter=hex_names)
    needs: Annotated[int, Within(1, 200)] = 1
    """How many of its hexes must be held."""
    medals: Annotated[int, Within(0, MOST_MEDALS)] = 1
    permanent: bool = False
    sudden_death: bool = False
    """Its side wins by holding it at the end of its own turn."""


@frozen(kw_only=True)
class Label:
    at: str = field(converter=hex_name)
    lines: tuple[str, ...]


@frozen(kw_only=True)
class Note:
    """Prose from a scenario file, which is shown but cannot be enforced."""

    heading: str
    text: str


@frozen(kw_only=True)
class Battle:
    name: str
    special_rules: SpecialRules
    first: SideId
    last_turn: Annotated[int, Within(1, 1000)]
    armies: dict[str, Army]
    units: dict[str, Placement] = field(converter=by_hex)
    """By hex."""
    objectives: dict[str, Objective] = field(factory=dict)
    labels: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    empty_deck: str = RESHUFFLE
    """What happens when the deck runs out: a reshuffle, a draw, or a win for the side with this id."""

    def __attrs_post_init__(self) -> None:
        if sorted(army.edge for army in self.armies.values()) != sorted(Edge):
            raise ValueError("armies: there must be two, one at the top edge and one at the bottom.")
        if self.empty_deck not in (outcomes := (RESHUFFLE, DRAW, *self.armies)):
            raise ValueError(f'empty-deck: it must be one of {", ".join(outcomes)}, not "{self.empty_deck}".')
        if self.special_rules is not SpecialRules.NONE and (
            self.empty_deck != RESHUFFLE or any(each.sudden_death for each in self.objectives.values())
        ):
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
    deck: tuple[str, ...] = field(init=False, repr=False)
    """Every copy of every card."""

    @deck.default
    def _every_copy(self) -> tuple[str, ...]:
        return tuple(key for key, card in self.cards.items() for _ in range(card.copies))

    @property
    def is_raid(self) -> bool:
        return self.battle.special_rules is SpecialRules.OPERATION_CHARIOT

    def __attrs_post_init__(self) -> None:
        if set(self.board.sections) != set(SECTIONS):
            raise ValueError("board.sections: they must be left, centre and right.")
        if self.board.top != "pointy":
            raise ValueError('board.top: retreats go row by row, so it must be "pointy".')
        if len(self.deck) < sum(army.cards for army in self.battle.armies.values()) + SPARE_CARDS:
            raise ValueError(f"cards: a deck of {len(self.deck)} is too small for the two hands.")
        board = HexBoard(self.board)
        for key, place in self._places():
            if place not in board:
                raise ValueError(f'{key}: there is no hex "{place}". They run from A1 to {board.places[-1]}.')
        if self.is_raid:
            self.raid.check(self.battle.armies, self.battle.units, self.cards)

    def _places(self) -> Iterator[tuple[str, str]]:
        board, battle = self.board, self.battle
        listed = {
            "board.bunkers": tuple(board.bunkers),
            "board.sea-walls": tuple(board.sea_walls),
            "board.hedgehogs": board.hedgehogs,
            "board.wire": board.wire,
            "board.sandbags": board.sandbags,
            "battle.units": tuple(battle.units),
            "battle.labels": tuple(label.at for label in battle.labels),
            **{f"battle.objectives.{key}.hexes": each.hexes for key, each in battle.objectives.items()},
        }
        yield from ((key, place) for key, places in listed.items() for place in places)
        if self.is_raid:
            yield from self.raid.places()
