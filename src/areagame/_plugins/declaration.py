"""A scenario or a variant in one declaration, which implements the hooks."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, get_type_hints

import attrs
from attrs import define, field

from areagame._model.about import About, Side
from areagame._model.errors import PluginError
from areagame._plugins.discovery import in_reach
from areagame._rules.components import Box, Components, Reader, Source
from areagame._rules.display import Display
from areagame._rules.doctrines import Doctrine
from areagame._rules.orders import Bot, Offer
from areagame._rules.phases import Phase, PhaseEdit
from areagame._rules.pieces import Piece
from areagame._rules.procedures import Wrapping
from areagame._rules.ruleset import Dealer, Invariant
from areagame._rules.tables import Table, TableModifier
from areagame._rules.victory import Victory
from areagame.boards._board import Board
from areagame.hookspecs import hookimpl

T = TypeVar("T")
Given: TypeAlias = T | Callable[[Components], T]
"""A value, or a function that makes it from the components in use."""

_MAY_BE_MADE = "rules setup phases closing tables doctrines modifiers procedures invariants display players"


@define(eq=False, repr=False, slots=False)
class Declaration:
    id: str
    """What commands and saves know it by."""
    description: str
    """One sentence, for the list of games."""
    title: str = field(default="", kw_only=True)
    """Its name in a heading, if not its id."""
    version: int = field(default=1, kw_only=True)
    """Of its state and components in a save. Raise it together with a migration."""
    components: Box | Source | None = field(default=None, kw_only=True)
    """Its data: a `Box`, or if it has no sections but `board` and `tables`, just the TOML."""
    rules: Given[Source] | None = field(default=None, kw_only=True)
    """The rule index: a summary for each id that it cites. `{parameters.last-turn}` quotes a component."""
    sides: Given[Iterable[Side | str]] | None = field(default=None, kw_only=True)
    """A scenario needs these. An id alone is a side that decides and is scored."""
    board: type[Board] | Given[Board] | None = field(default=None, kw_only=True)
    """A scenario needs one. A class, such as `AreaBoard`, is built from the section `board` of the components."""
    state: Iterable[type] | Mapping[str, type] = field(default=(), kw_only=True)
    """Its classes of unit and its parts. Saves know `GameLog` as "game-log", unless a mapping gives the tags."""
    setup: Given[Iterable[Phase | PhaseEdit]] | None = field(default=None, kw_only=True)
    """The phases that run once, as turn 0, on an empty board."""
    phases: Given[Iterable[Phase | PhaseEdit]] | None = field(default=None, kw_only=True)
    """The phases of a turn, in order. A scenario needs at least one."""
    closing: Given[Iterable[Phase | PhaseEdit]] | None = field(default=None, kw_only=True)
    """The phases that run once when play has ended, before the score is counted."""
    victory: Given[Victory] | None = field(default=None, kw_only=True)
    """The last turn, the score and the winner. A scenario needs it."""
    tables: Given[Iterable[Table[Any]]] | None = field(default=None, kw_only=True)
    """By default, each `Table` that has a name above the declaration, or in a module of the game that it imports."""
    doctrines: Given[Iterable[Doctrine[Any, Any]]] | None = field(default=None, kw_only=True)
    """By default they are found as the tables are. A variant's replaces the one with its id."""
    modifiers: Given[Iterable[TableModifier]] | None = field(default=None, kw_only=True)
    """Additions to any table's rolls, made with `Table.modifier`."""
    procedures: Given[Iterable[Wrapping]] | None = field(default=None, kw_only=True)
    """Changes to single rules, made with `wrap`."""
    invariants: Given[Iterable[Invariant]] | None = field(default=None, kw_only=True)
    """Functions that yield a sentence for each impossible thing in a position."""
    display: Given[Display] | None = field(default=None, kw_only=True)
    """How the game is shown."""
    players: Given[Mapping[str, Bot | Path]] | None = field(default=None, kw_only=True)
    """Bots by name. `standard` is the default for every side. A path is a trained player, such as `expert`."""
    secrets: Dealer | None = field(default=None, kw_only=True)
    """For a game with secrets: a function `(ctx, side)` that deals anew all that the side does not know."""
    orders: Offer | None = field(default=None, kw_only=True)
    """A function from a view, and perhaps `unit`, to the orders on offer."""
    readers: Iterable[Reader] | None = field(default=None, kw_only=True)
    """Kinds of file, other than TOML, that a player may give as `rules`."""
    migrations: Mapping[int, Callable[[dict[str, Any]], None]] | None = field(default=None, kw_only=True)
    """For each earlier version, a function that brings a save's data, in place, to the next."""

    def __attrs_post_init__(self) -> None:
        names = _declaring_namespace()
        self.module: str = names.get("__name__", "")
        earlier = [each for each in names.values() if isinstance(each, Declaration) and each.id != self.id]
        taken = {id(item) for each in earlier for item in each.found}
        self.found: list[Any] = [each for each in in_reach(names, (Table, Doctrine, Piece)) if id(each) not in taken]
        given = [self.victory, *(self.players.values() if isinstance(self.players, Mapping) else ())]
        self.pieces: list[Piece[Any]] = [each for each in (*self.found, *given) if isinstance(each, Piece)]
        if self.tables is None:
            self.tables = [each for each in self.found if isinstance(each, Table)]
        if self.doctrines is None:
            self.doctrines = [each for each in self.found if isinstance(each, Doctrine)]
        self._implement_hooks()

    def _implement_hooks(self) -> None:
        boxes, board = _boxes_and_board(self.components, self.board)
        constants = {
            "about": About(self.id, self.description, self.title, getattr(self, "of", None), self.version),
            "components": boxes,
            "state": self.state if isinstance(self.state, Mapping) else _tagged(self.state),
            **{name: getattr(self, name) for name in ("secrets", "orders", "readers", "migrations")},
        }
        made = {name: getattr(self, name) for name in _MAY_BE_MADE.split()}
        made |= {"board": board, "result": self.victory, "sides": self.sides and self._sides}
        for name, value in (constants | made).items():
            if value is not None:
                is_made = name in made and callable(value) and not inspect.iscoroutinefunction(value)
                setattr(self, f"areagame_{name}", hookimpl(_making(value) if is_made else _giving(value)))

    def _sides(self, components: Components) -> object:
        sides = self.sides(components) if callable(self.sides) else self.sides
        if isinstance(sides, str) or not isinstance(sides, Iterable):
            return sides  # to be refused like any other value that is no list
        return [Side(side) if isinstance(side, str) else side for side in sides]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


@define(eq=False, repr=False, slots=False)
class Scenario(Declaration):
    """A game. Give it a name in a module, and that module or its file is a plugin.

    Most values may also be a function of the `Components`, so that house rules reach them. Pieces of `areagame.kit`
    are found as the tables are, and each brings its own components, state and display.

    >>> from areagame.boards import HexBoard
    >>> async def watch(ctx):
    ...     ways = [areagame.Option("stay", "Stay"), areagame.Option("leave", "Leave")]
    ...     if await ctx.ask("guard", lambda: ways, "What now?", kind="watch", rule="1") == "leave":
    ...         ctx.end("The post is empty.")
    >>> VIGIL = areagame.Scenario(
    ...     "vigil",
    ...     "Keep watch for three turns.",
    ...     components={"board": {"rows": 1, "columns": 1}},
    ...     board=HexBoard,
    ...     rules={"1": "Each turn the guard stays or leaves."},
    ...     sides=["guard"],
    ...     phases=[areagame.Phase("watch", "Watch", "1", watch)],
    ...     victory=areagame.Victory(3, lambda pos: [], lambda pos, scores: (None, "Dawn."), rule="1"),
    ... )
    >>> [option.id for option in areagame.new_game(VIGIL).decision.options]
    ['stay', 'leave']
    """


@define(eq=False, repr=False, slots=False)
class Variant(Declaration):
    """A change to a scenario. It takes what a `Scenario` takes, and gives only what it adds or replaces.

    >>> from areagame_st_nazaire import DEMOLITION
    >>> damp = DEMOLITION.modifier("wet fuses", lambda pos, place: 1)
    >>> WET = areagame.Variant("wet-fuses", "Charges are less sure.", of="st-nazaire", modifiers=[damp])
    >>> areagame.new_game("st-nazaire", variants=[WET]).variants
    ('wet-fuses',)
    """

    of: str = field(kw_only=True)
    """The id of the scenario."""


def as_written(hook: str, implementation: object) -> str:
    """What a plugin's author calls a hook: in a declaration, it is a keyword."""
    keyword = hook.removeprefix("areagame_").replace("result", "victory")
    return f"`{keyword}`" if isinstance(implementation, Declaration) else hook


def _declaring_namespace() -> dict[str, Any]:
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__name__") == __name__:
        frame = frame.f_back
    return frame.f_globals if frame else {}


def _giving(value: T) -> Callable[[], T]:
    return lambda: value


def _making(make: Callable[[Components], T]) -> Callable[[Components], T]:
    return lambda components: make(components)


def tag_of(kind: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", kind.__name__).lower()


def _tagged(given: Iterable[type]) -> dict[str, type]:
    kinds = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(kind, type) for kind in kinds):
        raise PluginError(f"`state` must be a list of classes, not {given!r:.60}.")
    return {tag_of(kind): kind for kind in kinds if kind}


def _boxes_and_board(given: Box | Source | None, board: Any) -> tuple[list[Box], Any]:
    """A class of board brings its own section, unless the plugin's class has one."""
    boxes = [] if given is None else [given if isinstance(given, Box) else Box(None, given)]
    if board is None or isinstance(board, Board) or (callable(board) and not isinstance(board, type)):
        return boxes, board
    if not (isinstance(board, type) and issubclass(board, Board)):
        raise PluginError(f"`board` must be a board or its class, such as AreaBoard or HexBoard, not {board!r:.60}.")
    made: Any = board
    kind = boxes[0].kind if boxes else None
    if kind is None or not attrs.has(kind) or "board" not in attrs.fields_dict(kind):
        printed = next(iter(get_type_hints(made.__init__).values()))
        kind = attrs.frozen(type("Map", (), {"__annotations__": {"board": printed}}))
        boxes.append(Box(kind))
    holder: type[Any] = kind
    return boxes, lambda components: made(components(holder).board)
