"""A scenario with its variants and house rules, put together once and shared by all its games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from areagame._model.state import State
from areagame._rules.contributions import About, Components, Display, Order, Player, Side, Victory
from areagame._rules.doctrines import Doctrine
from areagame._rules.phases import Phase
from areagame._rules.tables import Chart
from areagame.boards._board import Board

if TYPE_CHECKING:
    from areagame._engine.view import View
    from areagame._rules.context import Context
    from areagame._rules.position import Position

Dealer: TypeAlias = "Callable[[Context, str | None], None]"
Invariant: TypeAlias = "Callable[[Position], Iterable[str]]"
Offer: TypeAlias = "Callable[[View], Iterable[Order]]"

SETUP, TURN, CLOSING = range(3)


@frozen(eq=False, repr=False)
class RuleSet:
    plugins: Sequence[About]
    """The scenario, then its variants."""
    data: Mapping[str, Any]
    """The components as plain data, with their sources."""
    components: Components
    index: Mapping[str, str]
    sides: Sequence[Side]
    board: Board
    tags: dict[type, str]
    parts: Sequence[type]
    stages: Sequence[Sequence[Phase]]
    """The phases of SETUP, of a TURN and of the CLOSING."""
    charts: Mapping[str, Chart[Any]]
    doctrines: Mapping[str, Doctrine[Any, Any]]
    wrapped: Mapping[Callable[..., Any], Callable[..., Any]]
    victory: Victory
    dealers: Sequence[Dealer]
    invariants: Sequence[Invariant]
    display: Display
    players: Mapping[str, Player]
    offers: Sequence[Offer]

    @property
    def id(self) -> str:
        return self.plugins[0].id

    @property
    def title(self) -> str:
        return self.plugins[0].title or self.id

    @property
    def deciders(self) -> tuple[str, ...]:
        """The sides that the rules do not automate."""
        return tuple(side.id for side in self.sides if not side.automated)

    def phase(self, id: str) -> Phase | None:
        return next((phase for stage in self.stages for phase in stage if phase.id == id), None)

    def empty_state(self) -> State:
        return State(parts={kind: kind() for kind in self.parts})
