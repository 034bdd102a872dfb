"""What changes in any battle, and the short ways to read it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Annotated, Any, TypeVar, cast

from attrs import define, field, frozen

from areagame import Position, Ref, Secret, Unit, Within
from areagame_memoir44._board import Battlefield
from areagame_memoir44._components import Memoir
from areagame_memoir44._pieces import Count, Figures, SideId, TraitId, TroopKind
from areagame_memoir44._troops import Troops

F = TypeVar("F", bound=Callable[..., Any])
CardId = Annotated[str, Ref("cards")]


@define(eq=False, kw_only=True)
class Troop(Unit):
    """A unit of figures."""

    kind: TroopKind
    figures: Figures
    full: Figures
    """The figures that it started with."""
    ordered: bool = False
    may_move: bool = False
    battles: Annotated[int, Within(0, 5)] = 0
    """How many more its order allows."""
    moved: bool = False
    halted: bool = False
    """It has entered terrain this turn that stops it from taking ground."""
    traits: tuple[TraitId, ...] = ()
    """What its nation, its equipment or the scenario adds to its kind."""

    @property
    def strength(self) -> int:
        """Its figures."""
        return self.figures


@define
class Cards:
    """Where the cards are, by side. The deck is all the rest, so it has no order to give away."""

    hands: Annotated[dict[str, list[str]], Secret()] = field(factory=dict)
    drawn: Annotated[dict[str, list[str]], Secret()] = field(factory=dict)
    """The two of which a Recon keeps one."""
    buried: Annotated[dict[str, list[str]], Secret()] = field(factory=dict)
    """Discarded face down after a Recon."""
    discards: list[CardId] = field(factory=list)
    chips: Annotated[dict[str, list[str]], Secret()] = field(factory=dict)
    """The one under a commissar's chip."""
    gained: dict[str, int] = field(factory=dict)
    """How far a special rule has changed the size of a hand."""


@frozen
class Play:
    """A card as it took effect. A Counter-Attack takes over the opponent's."""

    card: CardId
    seat: SideId
    """The side whose left and right its sections are."""
    section: str | None = None
    """The one picked for it, as the map is labelled."""


@define
class Command:
    """The turn in hand."""

    play: Play | None = None
    plain: bool = False
    """The card found no unit of its arm, so it gives no benefit."""
    last: dict[str, Play] = field(factory=dict)
    ambushes: list[str] = field(factory=list)
    """The side that has played each, and so draws at the turn's end."""
    numbered: dict[str, int] = field(factory=dict)
    """The last number given to a unit, by the start of its id."""


@define
class Works:
    """The hexes of the obstacles that come and go."""

    sandbags: list[str] = field(factory=list)
    wire: list[str] = field(factory=list)
    razed: list[str] = field(factory=list)
    """Where a bridge has been blown, a cave sealed or a roadblock cleared."""


@define
class Medals:
    kills: dict[str, Count] = field(factory=dict)
    captured: list[Annotated[str, Ref("battle.objectives")]] = field(factory=list)
    """The objectives that count whether or not they are held now."""
    feats: dict[str, dict[str, Count]] = field(factory=dict)
    """By side, the medals that special rules have given, under their headings."""


class Moment(Position):
    """A position that stands still while a bot thinks, so that nothing about it need be worked out twice."""

    def __init__(self, position: Position) -> None:
        super().__init__(position.rules)
        self.state, self.dials = position.state, position.dials
        self.known: dict[Hashable, Any] = {}


def remembered(function: F) -> F:
    """For a function of a position and hashable arguments. Its caller must not change what it returns."""

    @wraps(function)
    def recall(position: Position, *args: Hashable) -> Any:
        if type(position) is not Moment:
            return function(position, *args)
        if (found := position.known.get(key := (function, args))) is None:
            found = position.known[key] = function(position, *args)
        return found

    return cast(F, recall)


# Rules call these three thousands of times a game, so they go straight to what they want.


def box_of(position: Position) -> Memoir:
    box: Memoir = position.rules.components.by_type[Memoir]
    return box


def battlefield(position: Position) -> Battlefield:
    board: Battlefield = position.board  # type: ignore[assignment]
    razed = position.state.parts[Works].razed
    return board.without(tuple(razed)) if razed else board


def type_of(position: Position, unit: Troop) -> Troops:
    box: Memoir = position.rules.components.by_type[Memoir]
    return box.type_with(unit.kind, unit.traits) if unit.traits else box.troops[unit.kind]


def title(position: Position, side: str) -> str:
    """ "The British player"."""
    return f"The {box_of(position).battle.armies[side].adjective} player"


def occupied(position: Position) -> set[str]:
    return {unit.place for unit in position.units(Troop) if unit.place}


@remembered
def enemies(position: Position, side: str) -> dict[str, Troop]:
    """The other side's units on the board, by hex."""
    return {unit.place: unit for unit in position.units(Troop) if unit.side != side and unit.place}


def is_engaged(position: Position, side: str, place: str) -> bool:
    """Whether one of a side's enemies is next to a hex."""
    return not enemies(position, side).keys().isdisjoint(battlefield(position).adjacent(place))


def nearest_foe(position: Position, side: str, place: str) -> int:
    """How many hexes off it is."""
    return min(map(battlefield(position).distances(place).__getitem__, enemies(position, side)), default=0)


def hex_of(unit: Troop) -> str:
    """The hex of a unit that must be on the board."""
    assert unit.place is not None
    return unit.place
