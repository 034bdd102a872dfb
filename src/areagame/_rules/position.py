"""Reading a position: what rules, bots and displays have in common."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol, TypeVar, overload

from attrs import frozen

from areagame._model.about import Side
from areagame._model.errors import AreagameError, PluginError, hint
from areagame._model.options import Modifier, Outlook
from areagame._model.results import Score
from areagame._model.state import State, Unit
from areagame._rules.components import Components
from areagame._rules.guide import Guide
from areagame._rules.tables import Chart, Table
from areagame._rules.verdicts import Verdict
from areagame.boards._board import Board

A = TypeVar("A")
A_contra = TypeVar("A_contra", contravariant=True)
B = TypeVar("B", bound=Board)
C = TypeVar("C")
P = TypeVar("P")
R = TypeVar("R")
U = TypeVar("U", bound=Unit)


class Chooser(Protocol[A_contra, C]):
    """What a position needs of a `Doctrine`."""

    @property
    def id(self) -> str: ...
    @property
    def tie(self) -> str: ...
    def narrow(self, position: "Position", actor: A_contra, candidates: Sequence[C]) -> Verdict[C] | None: ...


class Scoring(Protocol):
    """What a position needs of a `Victory`."""

    @property
    def last_turn(self) -> int: ...
    @property
    def score(self) -> Callable[["Position"], Iterable[Score]]: ...
    @property
    def objectives(self) -> Callable[["Position", str], Mapping[str, float]] | None: ...


@frozen(eq=False, repr=False, kw_only=True)
class Rules:
    """As much of a rule set as a position reads."""

    components: Components
    sides: Sequence[Side]
    board: Board
    charts: Mapping[str, Chart[Any]]
    doctrines: Mapping[str, Chooser[Any, Any]]
    wrapped: Mapping[Callable[..., Any], Callable[..., Any]]
    victory: Scoring
    invariants: Sequence[Callable[["Position"], Iterable[str]]]
    has_secrets: bool
    guide: Guide


class Position:
    """A state together with its rules. A function that only reads takes one, and then serves rules and bots alike."""

    state: State
    """The turn, the units and the parts."""
    dials: Mapping[str, float] | None = None  # by how many steps a trained player has turned each; it has every name

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._components = rules.components.by_type
        self.board: Board = rules.board
        """The fixed map."""

    @property
    def turn(self) -> int:
        """From 1, and 0 during set-up."""
        return self.state.turn

    def board_of(self, kind: type[B]) -> B:
        """The board, typed as the class that the scenario built."""
        if not isinstance(self.board, kind):
            raise PluginError(f"The board is a {type(self.board).__name__}, not a {kind.__name__}.")
        return self.board

    def components(self, kind: type[C]) -> C:
        """A plugin's components, house rules applied."""
        found: C = self._components.get(kind) or self.rules.components(kind)
        return found

    def part(self, kind: type[P]) -> P:
        """A plugin's part of the state."""
        found: P = self.state.parts.get(kind) or self.state.part(kind)
        return found

    @overload
    def units(self) -> Sequence[Unit]: ...
    @overload
    def units(self, kind: type[U]) -> Sequence[U]: ...
    def units(self, kind: type[Unit] = Unit) -> Sequence[Unit]:
        """The units of a class, on the board or off it, in the order in which they came into play."""
        units = self.state.by_type.get(kind)
        return self.state.of_type(kind) if units is None else units

    @overload
    def unit(self, id: str) -> Unit: ...
    @overload
    def unit(self, id: str, kind: type[U]) -> U: ...
    def unit(self, id: str, kind: type[Unit] = Unit) -> Unit:
        """The unit with an id. To ask whether it is still in play, use `id in position.state.units`."""
        found = self.state.units.get(id)
        if not isinstance(found, kind):
            raise AreagameError(f'There is no {kind.__name__} "{id}". {hint(id, (u.id for u in self.units(kind)))}')
        return found

    @overload
    def at(self, place: str | None) -> list[Unit]: ...
    @overload
    def at(self, place: str | None, kind: type[U]) -> list[U]: ...
    def at(self, place: str | None, kind: type[Any] = Unit) -> list[Any]:
        """The units of a class that stand on a place."""
        return [unit for unit in self.units(kind) if unit.place == place]

    def strength(self, unit: Unit) -> float:
        """What a unit is worth in a fight, for any bot to use: its field or property `strength`, or else 1."""
        strength: float = getattr(unit, "strength", 1)
        return strength

    def objectives(self, side: str) -> Mapping[str, float]:
        """What each place is now worth to a side, for any bot to use. Empty unless the `Victory` says."""
        objectives = self.rules.victory.objectives
        return objectives(self, side) if objectives else {}

    def dial(self, name: str, usual: float, step: float | None = None) -> float:
        """A number in a bot's judgement that training may tune. For any player but a trained one it is `usual`.

        Training tries values about a `step` away, or with no step about half as much again or a third less.
        """
        if self.dials is None:
            return usual
        return usual * math.pow(1.5, self.dials[name]) if step is None else usual + step * self.dials[name]

    def score(self) -> tuple[Score, ...]:
        """The score so far, line by line."""
        lines = self.rules.victory.score(self)
        if not isinstance(lines, Iterable):
            raise PluginError(f"a Victory's score must list Score(side, label, points) lines, not {lines!r:.40}.")
        return tuple(lines)

    def scores(self) -> dict[str, float]:
        """The totals so far, for the sides that the rules score."""
        totals: dict[str, float] = {side.id: 0 for side in self.rules.sides if side.scored}
        for line in self.score():
            if line.side not in totals:
                raise PluginError(f'"{line.side}" gets a Score, but is no scored side. {hint(line.side, totals)}')
            totals[line.side] = round(totals[line.side] + line.points, 9)
        return totals

    def odds(self, table: Table[R], *modifiers: Modifier, about: object = None) -> Mapping[R, Fraction]:
        """The exact chance of each result of a roll on a table."""
        chart = self._chart(table)
        return chart.odds(sum(each.value for each in self._modifiers(chart, modifiers, about)))

    def outlook(
        self,
        table: Table[R],
        *modifiers: Modifier,
        about: object = None,
        of: str = "",
        note: str = "",
    ) -> Outlook:
        """For an option that leads to a roll on a table: the chance of a good result."""
        chart = self._chart(table)
        modifiers = self._modifiers(chart, modifiers, about)
        return Outlook(note, chart.chance(table.good, sum(each.value for each in modifiers)), of, modifiers)

    def decide(self, doctrine: Chooser[A, C], actor: A, candidates: Sequence[C] = ()) -> Verdict[C] | None:
        """What a doctrine, as the variants have left it, picks for an actor. None if there is no candidate."""
        return self._doctrine(doctrine).narrow(self, actor, candidates)

    def _doctrine(self, doctrine: Chooser[A, C]) -> Chooser[A, C]:
        try:
            return self.rules.doctrines[doctrine.id]
        except KeyError:
            raise PluginError(f'The doctrine "{doctrine.id}" is not one that the plugin declares.') from None

    def _chart(self, table: Table[R]) -> Chart[R]:
        try:
            return self.rules.charts[table.id]
        except KeyError:
            raise PluginError(f'The table "{table.id}" is not one that the plugin declares.') from None

    def _modifiers(self, chart: Chart[R], given: tuple[Modifier, ...], about: object) -> tuple[Modifier, ...]:
        if chart.added:
            given += tuple(Modifier(each.name, each.value(self, about)) for each in chart.added)
        return given + chart.standing

    def faults(self) -> list[str]:
        astray = [
            f'{unit} is at "{unit.place}", which is not on the board'
            for unit in self.units()
            if unit.place is not None and unit.place not in self.board
        ]
        return astray or [fault for invariant in self.rules.invariants for fault in invariant(self)]
