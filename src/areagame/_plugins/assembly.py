"""Calls every hook once and puts the contributions together into a rule set."""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from areagame._content.layers import without_sources
from areagame._content.tables import chart_of
from areagame._content.typed import Misfit
from areagame._model.about import Side
from areagame._model.decisions import DICE
from areagame._model.errors import AreagameError, PluginError, blamed_on, hint
from areagame._model.fields import copier_of
from areagame._model.secrets import secret_fields
from areagame._model.state import Unit
from areagame._plugins.components import documents, layered, typed
from areagame._plugins.declaration import as_written, tag_of
from areagame._plugins.equipment import Equipment
from areagame._plugins.finding import Plugin
from areagame._plugins.guides import guide_of, quoting
from areagame._plugins.hooks import Hooks
from areagame._plugins.recipe import Recipe
from areagame._rules.display import Display
from areagame._rules.doctrines import Doctrine
from areagame._rules.opponents import Opponent
from areagame._rules.orders import Bot, Offer
from areagame._rules.phases import Phase, PhaseEdit
from areagame._rules.procedures import Wrapping
from areagame._rules.ruleset import RuleSet
from areagame._rules.tables import Chart, Table, TableModifier
from areagame._rules.victory import Victory
from areagame.boards._board import Board

_NEEDED = {"areagame_board": "board", "areagame_sides": "sides", "areagame_result": "victory"}
_ADDED_UP = ("art", "shapes", "markers", "sheets")


@functools.lru_cache(maxsize=8)  # a board's caches grow to tens of megabytes, and a study may try hundreds of rule sets
def build(recipe: Recipe) -> RuleSet:
    """The rule set of a recipe."""
    try:
        return _Assembly(recipe).rule_set()
    except PluginError as error:
        if not recipe.house:
            raise
        build(Recipe(recipe.plugins))  # raises if the plugins are at fault by themselves
        files = ", ".join(dict.fromkeys(origin for origin, _ in recipe.house))
        raise AreagameError(f"{files}: the game cannot be set up with these changes. {error}") from error


def _mistake(plugin: Plugin, what: str) -> PluginError:
    return PluginError(f"The plugin {plugin}: {what}")


def _check_defaults(kind: type) -> None:
    for each in attrs.fields(kind):
        if isinstance(each.default, list | dict):
            factory = type(each.default).__name__
            raise PluginError(f"{kind.__name__}.{each.name}: its default is shared. Use field(factory={factory}).")


class _Assembly:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.scenario = recipe.plugins[0]
        self.hooks = Hooks(recipe.plugins)
        self.kit = Equipment(recipe.plugins)
        self.replaced: dict[str, Plugin] = {}
        self.phase_ids: set[str] = set()

    def rule_set(self) -> RuleSet:
        for hook, keyword in _NEEDED.items():
            if not any(hasattr(plugin.implementation, hook) for plugin in self.recipe.plugins):
                raise _mistake(self.scenario, f"a scenario needs `{keyword}`, or the hook {hook}.")
        layers, kinds = layered(self.hooks, self.recipe, self.kit.boxes())
        try:
            rules = self.put_together(layers.data, kinds)
            self.kit.check(rules)
        except Misfit as misfit:
            raise layers.blame(misfit) from None
        return rules

    def put_together(self, sourced: Mapping[str, Any], kinds: list[type]) -> RuleSet:
        hooks, data = self.hooks, without_sources(sourced)
        components = hooks.arguments["components"] = typed(data, kinds)
        charts = self.charts(data)
        tags = self.tags()
        dealers = self.dealers(tags)
        stages = [self.phases(hook) for hook in ("areagame_setup", "areagame_phases", "areagame_closing")]
        stages[0] = (*self.kit.setup(), *stages[0])
        if not stages[1]:
            raise _mistake(
                self.scenario, "a scenario needs at least one phase, from `phases` or the hook areagame_phases."
            )
        displays = hooks.answers("areagame_display", Display)
        players = self.players()
        return RuleSet(
            plugins=tuple(plugin.about for plugin in self.recipe.plugins),
            data=sourced,
            components=components,
            index=self.index(data),
            sides=self.sides(),
            board=self.single("areagame_board", Board),
            tags=tags,
            parts=tuple(kind for kind in tags if not issubclass(kind, Unit)),
            stages=stages,
            charts=charts,
            doctrines=(doctrines := self.doctrines()),
            opponents=self.opponents(doctrines),
            wrapped=self.wrapped(),
            victory=self.single("areagame_result", Victory),
            dealers=dealers,
            has_secrets=bool(dealers),
            invariants=[each for _, each in hooks.items("areagame_invariants", Callable)] + self.kit.each("invariant"),
            display=self.display(displays),
            on_sheets=(object,) if any(each.sheets for _, each in displays) else tuple(self.kit.state()),
            guide=guide_of(displays, data),
            players={name: bot for name, bot in players.items() if not isinstance(bot, Path)},
            trained={name: file for name, file in players.items() if isinstance(file, Path) and file.is_file()},
            offers=[_by_unit(each) for _, each in hooks.answers("areagame_orders", Callable)],
            as_printed=functools.partial(build, Recipe(self.recipe.plugins)),
        )

    def replace(self, plugin: Plugin, what: str) -> None:
        if plugin is not self.scenario and (rival := self.replaced.setdefault(what, plugin)) is not plugin:
            raise PluginError(f"The variants {rival} and {plugin} cannot be combined: both replace {what}.")

    def single(self, hook: str, kind: Any) -> Any:
        answers = self.hooks.answers(hook, kind)
        for plugin, _ in answers:
            self.replace(plugin, f"what {hook} gives")
        return answers[-1][1]

    def sides(self) -> tuple[Side, ...]:
        sides = tuple(self.single("areagame_sides", Iterable))
        ids = [side.id for side in sides if isinstance(side, Side) and side.id != DICE]
        if not sides or len(set(ids)) != len(sides):
            name = as_written("areagame_sides", self.scenario.implementation)
            raise _mistake(self.scenario, f'{name} must list each Side once, and none called "{DICE}".')
        return sides

    def players(self) -> dict[str, Bot | Path]:
        players = {}
        for plugin, named in self.hooks.answers("areagame_players", Mapping):
            for name, bot in named.items():
                if not callable(bot) and not isinstance(bot, Path):
                    raise _mistake(plugin, f'the player "{name}" must be a function of a view, not {bot!r:.60}.')
                players[name] = bot
        return players

    def tags(self) -> dict[type, str]:
        tags: dict[type, str] = {Unit: "unit"}
        listed = self.hooks.answers("areagame_state", Mapping)
        own = [kind for _, classes in listed for kind in classes.values()]
        brought = [(plugin, {tag_of(kind): kind}) for kind, plugin in self.kit.state().items() if kind not in own]
        for plugin, classes in listed + brought:
            for tag, kind in classes.items():
                with blamed_on(plugin, f'with its state class "{tag}"'):
                    if tag in tags.values() or kind in tags:
                        raise PluginError(f'the state tag "{tag}", or its class, is listed twice.')
                    if "__attrs_attrs__" not in vars(kind):
                        raise PluginError(f"{kind.__name__} needs the decorator @attrs.define.")
                    if issubclass(kind, Unit) and "type" in attrs.fields_dict(kind):
                        raise PluginError(f'{kind.__name__} has a field "type", a name that snapshots use for the tag.')
                    copier_of[kind]  # refuses a field that could not be copied or saved
                    secret_fields(kind)
                    _check_defaults(kind)
                    if not issubclass(kind, Unit):
                        kind()
                tags[kind] = tag
        return tags

    def dealers(self, tags: Iterable[type]) -> list[Any]:
        dealers = [each for _, each in self.hooks.answers("areagame_secrets", Callable)]
        for kind in tags:
            if secret_fields(kind) and not dealers and not self.kit.deals(kind):
                raise _mistake(
                    self.scenario, f"{kind.__name__} has a Secret, so it needs `secrets`, or areagame_secrets."
                )
        return self.kit.each("dealer") + dealers

    def phases(self, hook: str) -> tuple[Phase, ...]:
        # A dropped or replaced phase keeps its slot, so that other variants can still place theirs by its id.
        slots: list[tuple[str, Phase | None]] = []
        for plugin, item in self.hooks.items(hook, Phase | PhaseEdit):
            edit = item if isinstance(item, PhaseEdit) else None
            phase: Phase | None = edit.phase if edit else item
            if phase is not None and not (edit and edit.how == "replace" and edit.anchor == phase.id):
                if phase.id in self.phase_ids:
                    raise _mistake(plugin, f'there is already a phase "{phase.id}". Use instead_of to replace it.')
                self.phase_ids.add(phase.id)
            if edit is None:
                slots.append((item.id, item))
                continue
            ids = [each.id if each and each.id == edit.anchor else id for id, each in slots]
            if edit.anchor not in ids:
                raise _mistake(plugin, f'there is no phase "{edit.anchor}". {hint(edit.anchor, ids)}')
            index = ids.index(edit.anchor)
            if edit.how == "replace":
                self.replace(plugin, f'the phase "{edit.anchor}"')
                slots[index] = (slots[index][0], phase)
            elif phase is not None:
                slots.insert(index + (edit.how == "after"), (phase.id, phase))
        return tuple(phase for _, phase in slots if phase is not None)

    def charts(self, data: Mapping[str, Any]) -> dict[str, Chart[Any]]:
        tables: dict[str, Table[Any]] = {}
        printed = data.get("tables", {})
        if not isinstance(printed, dict):
            raise Misfit(("tables",), "it must be a table.")
        for plugin, table in self.hooks.items("areagame_tables", Table) + self.kit.used(Table):
            if tables.get(table.id, table) is not table:
                raise _mistake(plugin, f'there is already a table "{table.id}".')
            if table.id not in printed:
                raise Misfit(("tables", table.id), f"{plugin} rolls on this table, but the components lack it.")
            tables[table.id] = table
        for id in printed:
            if id not in tables:
                raise Misfit(("tables", id), f"{self.scenario} has no such table. {hint(id, tables)}")
        modifiers = self.hooks.items("areagame_modifiers", TableModifier)
        for plugin, modifier in modifiers:
            if modifier.table not in tables:
                raise _mistake(plugin, f'there is no table "{modifier.table}". {hint(modifier.table, tables)}')
        return {
            id: chart_of(table, data, [each for _, each in modifiers if each.table == id])
            for id, table in tables.items()
        }

    def doctrines(self) -> dict[str, Doctrine[Any, Any]]:
        doctrines: dict[str, Doctrine[Any, Any]] = {}
        met: list[object] = []
        listed = self.hooks.items("areagame_doctrines", Doctrine) + self.kit.used(Doctrine)
        for plugin, doctrine in sorted(listed, key=lambda each: self.recipe.plugins.index(each[0])):
            if any(doctrine is each for each in met):  # a variant may have imported it
                continue
            met.append(doctrine)
            is_new = plugin is self.scenario or doctrine.id.startswith(f"{plugin}.")
            if is_new and doctrine.id in doctrines:
                raise _mistake(plugin, f'the doctrine "{doctrine.id}" is listed twice.')
            if not is_new and doctrine.id not in doctrines:
                advice = f'{hint(doctrine.id, doctrines)} A new one has an id that starts with "{plugin}."'
                raise _mistake(plugin, f'there is no doctrine "{doctrine.id}" to replace. {advice}')
            self.replace(plugin, f'the doctrine "{doctrine.id}"')
            doctrines[doctrine.id] = doctrine
        return doctrines

    def opponents(self, doctrines: Mapping[str, object]) -> dict[str, Opponent]:
        opponents: dict[str, Opponent] = {}
        for plugin, opponent in self.kit.opponents():
            if opponent.id in doctrines or (plugin is self.scenario and opponent.id in opponents):
                raise _mistake(plugin, f'the opponent "{opponent.id}" has the id of another, or of a doctrine.')
            self.replace(plugin, f'the opponent "{opponent.id}"')
            opponents[opponent.id] = opponent
        return opponents

    def wrapped(self) -> dict[Callable[..., Any], Callable[..., Any]]:
        wrapped: dict[Callable[..., Any], Callable[..., Any]] = {}
        for _, each in self.hooks.items("areagame_procedures", Wrapping):
            wrapped[each.rule] = functools.partial(each.wrapper, wrapped.get(each.rule, each.rule))
        return wrapped

    def display(self, own: list[tuple[Plugin, Display]]) -> Display:
        displays = self.kit.each("display") + [each for _, each in own]
        merged: dict[str, Any] = {}
        for name in attrs.fields_dict(Display):
            if given := [function for each in displays if (function := getattr(each, name))]:
                merged[name] = functools.partial(_added_up, given) if name in _ADDED_UP else given[-1]
        return Display(**merged)

    def index(self, data: Mapping[str, Any]) -> dict[str, str]:
        index = {}
        for plugin, source in self.hooks.answers("areagame_rules"):
            for _, summaries in documents(source, plugin, "areagame_rules"):
                for id, summary in summaries.items():
                    if not isinstance(summary, str):
                        raise _mistake(plugin, f"the summary of rule {id} is not text. An id with a dot needs quotes.")
                    index[id] = summary
        index |= {id: summary for id, summary in self.kit.summaries().items() if id not in index}
        return {id: quoting(summary, data) for id, summary in index.items()}


def _by_unit(offer: Offer) -> Offer:
    if "unit" in inspect.signature(offer).parameters:
        return lambda view, unit: offer(view, unit=unit)
    return lambda view, unit: offer(view)


def _added_up(functions: list[Callable[[Any], Iterable[Any]]], position: Any) -> list[Any]:
    return [item for function in functions for item in function(position)]
