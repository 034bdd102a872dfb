"""A scenario with its variants and house rules, put together once and shared by all its games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from attrs import frozen

from areagame._model.about import About
from areagame._model.state import State
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.doctrines import Doctrine
from areagame._rules.opponents import Opponent, Outline, outline_of
from areagame._rules.orders import Bot, Offer
from areagame._rules.phases import Phase
from areagame._rules.position import Position, Rules
from areagame._rules.victory import Victory

Dealer: TypeAlias = Callable[[Context, str | None], None]
Invariant: TypeAlias = Callable[[Position], Iterable[str]]

SETUP, TURN, CLOSING = range(3)


@frozen(eq=False, repr=False, kw_only=True)
class RuleSet(Rules):
    plugins: Sequence[About]
    """The scenario, then its variants."""
    data: Mapping[str, Any]
    """The components as plain data, with their sources."""
    index: Mapping[str, str]
    tags: dict[type, str]
    parts: Sequence[type]
    stages: Sequence[Sequence[Phase]]
    """The phases of SETUP, of a TURN and of the CLOSING."""
    doctrines: Mapping[str, Doctrine[Any, Any]]
    opponents: Mapping[str, Opponent]
    victory: Victory
    dealers: Sequence[Dealer]
    display: Display
    on_sheets: tuple[type, ...]
    """The classes of unit and part that the display's sheets stand for. Any other is listed as it is."""
    players: Mapping[str, Bot]
    trained: Mapping[str, Path]
    """The files of its trained players."""
    offers: Sequence[Offer]
    """Each takes a view and `unit`."""
    as_printed: "Callable[[], RuleSet]"
    """Builds the same game with no house rules."""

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

    def outlines(self) -> dict[str, Outline]:
        """The opponents and the doctrines, as they are printed."""
        opponents = {id: each.outline(self) for id, each in self.opponents.items()}
        return opponents | {id: outline_of(each) for id, each in self.doctrines.items()}

    def empty_state(self) -> State:
        return State(parts={kind: kind() for kind in self.parts})
