"""The whole plugin contract.

`Scenario` and `Variant` implement these hooks from one declaration. By hand, a plugin is a module, or any object, with
some of these functions, each marked `@areagame.hookimpl`. A hook takes only the arguments that it needs. Hooks are
called once for a rule set, the scenario's first and then its variants' in order. They return contributions and change
nothing.

A variant's sides, board and result replace the scenario's. Its phases are added or edited, and its doctrines and bots
replace those of the same id or name. All else that it returns is added, but its migrations, which are its own.

Every plugin needs `areagame_about`. A scenario also needs `areagame_sides`, `areagame_board`, `areagame_phases` and
`areagame_result`. Two variants that replace the same thing outright cannot be combined.
"""
# mypy: disable-error-code="empty-body"

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pluggy

from areagame._model.about import About, Side
from areagame._rules.components import Box, Components, Reader, Source
from areagame._rules.display import Display
from areagame._rules.doctrines import Doctrine
from areagame._rules.orders import Bot, Offer
from areagame._rules.phases import Phase, PhaseEdit
from areagame._rules.procedures import Wrapping
from areagame._rules.ruleset import Dealer, Invariant
from areagame._rules.tables import Table, TableModifier
from areagame._rules.victory import Victory
from areagame.boards._board import Board

__all__ = ["hookimpl"]

_hookspec = pluggy.HookspecMarker("areagame")
hookimpl = pluggy.HookimplMarker("areagame")
"""Marks a plugin's function as a hook."""


@_hookspec
def areagame_about() -> About:
    """The plugin's id and description, and for a variant its scenario."""


@_hookspec
def areagame_components() -> Box | list[Box]:
    """The plugin's data. A variant's is laid over the scenario's, as a house-rule file is."""


@_hookspec
def areagame_readers() -> Iterable[Reader]:
    """Kinds of file, other than TOML, that a player may give as `rules`."""


@_hookspec
def areagame_rules(components: Components) -> Source:
    """The rule index: a summary for each id that events and decisions cite.

    A summary may quote a component by its dotted path, `{parameters.last-turn}`, and then shows the value in use.
    """


@_hookspec
def areagame_sides(components: Components) -> Iterable[Side]:
    """The sides."""


@_hookspec
def areagame_board(components: Components) -> Board:
    """The map."""


@_hookspec
def areagame_state() -> Mapping[str, type]:
    """The plugin's state classes, by the tags that saves know them under.

    Each is a subclass of `Unit`, or a part: an attrs class with a default for every field, of which a game has one.
    """


@_hookspec
def areagame_setup(components: Components) -> Iterable[Phase | PhaseEdit]:
    """The phases that run once, as turn 0, on an empty board. A variant's come after, unless it places them."""


@_hookspec
def areagame_phases(components: Components) -> Iterable[Phase | PhaseEdit]:
    """The phases of a turn, in order."""


@_hookspec
def areagame_closing(components: Components) -> Iterable[Phase | PhaseEdit]:
    """The phases that run once when play has ended, before the score is counted."""


@_hookspec
def areagame_tables(components: Components) -> Iterable[Table[Any]]:
    """The tables that the plugin's rules roll on. To change the rows of another's, give them as components."""


@_hookspec
def areagame_modifiers(components: Components) -> Iterable[TableModifier]:
    """Additions to any table's rolls, made with `Table.modifier`."""


@_hookspec
def areagame_doctrines(components: Components) -> Iterable[Doctrine[Any, Any]]:
    """The scenario's doctrines, or a variant's replacements for them by id.

    A variant's own new doctrine has an id that starts with the variant's id and a dot.
    """


@_hookspec
def areagame_procedures(components: Components) -> Iterable[Wrapping]:
    """Changes to single rules, made with `wrap`. Later plugins wrap earlier ones, so variants stack."""


@_hookspec
def areagame_result(components: Components) -> Victory:
    """The last turn, the score and the winner."""


@_hookspec
def areagame_secrets(components: Components) -> Dealer:
    """For a game with secrets: a function `(ctx, side)` that deals anew all that the side does not know.

    It finds the state blanked as in that side's view, fills it in place with `ctx.draw`, and logs nothing.
    """


@_hookspec
def areagame_invariants(components: Components) -> Iterable[Invariant]:
    """Functions that yield a sentence for each impossible thing in a position. They hold at every decision.

    A player's correction that breaks one is refused, and `areagame check` tests them.
    """


@_hookspec
def areagame_display(components: Components) -> Display:
    """How the game is shown. A variant's art, shapes, markers, sheets and guide are added; the rest replaces."""


@_hookspec
def areagame_players(components: Components) -> Mapping[str, Bot | Path]:
    """Bots by name, each a function from a view to an option. `standard` is the default for every side.

    For speed their view shares the game's own state, so they must not change or keep it. A path is the file of a
    trained player, which is offered once that file exists. The one called `expert` gives the hints.
    """


@_hookspec
def areagame_orders(components: Components) -> Offer:
    """A function from a view to the group and standing orders that the side could give, or has given.

    If it also takes `unit`, then given an id it may leave out the orders that do not cover that unit, which is quicker.
    """


@_hookspec
def areagame_migrations() -> Mapping[int, Callable[[dict[str, Any]], None]]:
    """For each earlier `About.version`, a function that brings a save's data, in place, to the next version."""
