"""Finding plugins, and calling their hooks so that every complaint names its plugin."""

import functools
import importlib
import inspect
import os
import re
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import GeneratorType, ModuleType
from typing import Any

import pluggy
from attrs import evolve, field, frozen

from areagame import hookspecs
from areagame._engine.plugin_files import imported, module_in
from areagame._model.errors import AreagameError, Notice, PluginError, hint, match, resolve
from areagame._rules.contributions import About

SCENARIOS = "areagame.scenarios"
VARIANTS = "areagame.variants"
HOOKS = [name for name in vars(hookspecs) if name.startswith("areagame_")]

_IN_WORDS: dict[object, str] = {Iterable: "list", Mapping: "dict", Callable: "function"}
_MARKS = pluggy.PluginManager("areagame")


@frozen(eq=False)
class Plugin:
    """A loaded plugin. It pickles as the way to find it again."""

    about: About
    implementation: object = field(repr=False)
    file: Path | None = None
    """The file that it was given as, if it was."""
    beside: "Plugin | None" = None
    """For a variant that stands in its scenario's module: that scenario."""

    def __str__(self) -> str:
        return self.about.id

    def __reduce__(self) -> tuple[Any, ...]:
        if self.beside is not None:
            return variant, (self.about.id, self.beside)
        if self.file is None and isinstance(self.implementation, ModuleType):
            return _imported, (self.implementation.__name__,)
        return given, (self.file or self.implementation,)


@contextmanager
def blamed_on(name: object, doing: str) -> Iterator[None]:
    """Turns whatever a plugin's code raises into an error that names the plugin."""
    try:
        yield
    except AreagameError as error:
        if isinstance(error, PluginError) and not str(error).startswith("The plugin "):
            raise PluginError(f"The plugin {name}: {error}") from error
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"The plugin {name} failed {doing}: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """An exception, with the last place outside areagame that it came through."""
    ours = str(Path(__file__).parent.parent) + os.sep
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        frame for frame in frames if not frame.filename.startswith((ours, "<")) and "contextlib" not in frame.filename
    ]
    where = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{'' if isinstance(error, AreagameError) else f'{type(error).__name__}: '}{error}{where}"


@functools.cache
def _installed(group: str) -> dict[str, list[EntryPoint]]:
    found: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=group), key=lambda point: point.name):
        found.setdefault(point.name, []).append(point)
    return found


def scenario_ids() -> list[str]:
    return list(_installed(SCENARIOS))


def variant_ids(of: Plugin | str, at_hand: Sequence[Plugin] = ()) -> list[str]:
    """Those at hand, those in the scenario's own module, and the installed."""
    of = scenario(of, at_hand)
    installed = [name.removeprefix(f"{of}.") for name in _installed(VARIANTS) if name.startswith(f"{of}.")]
    return [*dict.fromkeys([*_variants_at_hand(of, at_hand), *installed])]


def _variants_at_hand(of: Plugin, at_hand: Sequence[Plugin]) -> dict[str, Plugin]:
    return {each.about.id: each for each in (*_beside(of), *at_hand) if each.about.variant_of == of.about.id}


@functools.cache
def _beside(scenario: Plugin) -> list[Plugin]:
    """The plugin objects in a scenario's module. A class stands for an instance, unless the module has one."""
    held = list(vars(scenario.implementation).values()) if isinstance(scenario.implementation, ModuleType) else []
    found = [each for each in held if not isinstance(each, ModuleType) and hasattr(each, "areagame_about")]
    with blamed_on(scenario, "to make its variants"):
        made = [each() if isinstance(each, type) else each for each in found if each not in map(type, found)]
    return [evolve(_vetted(each, scenario.file), beside=scenario) for each in made]


def scenarios() -> dict[str, str]:
    """The installed scenarios: id to description. One that fails to load is left out, with a `Notice`."""
    found = {}
    for id in scenario_ids():
        try:
            found[id] = scenario(id).about.description
        except PluginError as error:
            warnings.warn(str(error), Notice, stacklevel=2)
    return found


def _from_entry_point(group: str, name: str) -> Plugin:
    first, *others = _installed(group)[name]
    if rivals := [each.value for each in others if each.value != first.value]:
        raise PluginError(f'The id "{name}" is claimed by both {first.value} and {rivals[0]}. Uninstall one.')
    with blamed_on(name, "on import"):
        plugin = given(first.load())
    claimed = ".".join(filter(None, (plugin.about.variant_of, plugin.about.id)))
    if claimed != name:
        raise PluginError(f'The plugin {name} is installed under that name, but areagame_about calls it "{claimed}".')
    return plugin


def _imported(module: str) -> Plugin:
    return given(importlib.import_module(module))


_known: dict[int, Plugin] = {}
_loading = threading.RLock()


def given(source: object) -> Plugin:
    """The plugin in an object, a module or a `.py` file."""
    if isinstance(source, Plugin):
        return source
    with _loading:
        return _found(source)


def _found(source: object) -> Plugin:
    file = None
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.suffix != ".py" or not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise AreagameError(f"{source}: there is no such Python file.")
        if (source := imported(path)) is None:
            with blamed_on(path.name, "on import"):
                source = module_in(file := path.resolve())
    if id(source) not in _known:
        _known[id(source)] = _vetted(source, file)
    return _known[id(source)]


def _vetted(implementation: object, file: Path | None = None) -> Plugin:
    name = file.name if file else getattr(implementation, "__name__", type(implementation).__name__)
    with blamed_on(name, "in areagame_about"):
        about = _about(implementation, name)
    with blamed_on(f"{about.id} ({name})" if about else name, "on loading"):
        for attribute in dir(implementation):
            _check_hook(implementation, attribute)
        if about is None:
            raise PluginError("it needs the hook areagame_about, which returns an About.")
        if not re.fullmatch(r"\w[\w-]*", about.id):
            raise PluginError(f'its id "{about.id}" may hold only letters, digits and hyphens.')
        _manager().register(implementation, name)
    return Plugin(about, implementation, file)


def _about(implementation: object, name: str) -> About | None:
    hook = getattr(implementation, "areagame_about", None)
    if isinstance(implementation, type) and inspect.isfunction(hook) and hook.__code__.co_argcount:
        raise PluginError(f"it is a class. Give an instance of it: {name}().")
    about = hook() if callable(hook) else None
    return about if isinstance(about, About) else None


def _check_hook(implementation: object, name: str) -> None:
    options = _MARKS.parse_hookimpl_opts(implementation, name)
    if options is None and not (name.startswith("areagame_") and callable(getattr(implementation, name))):
        return
    if name not in HOOKS:
        raise PluginError(f"{name} is not a hook. {hint(name, HOOKS)}")
    if options is None:
        raise PluginError(f"{name} lacks the marker @areagame.hookimpl.")
    if used := [option for option, value in options.items() if value]:
        raise PluginError(f"{name} has {used[0]}=, but hooks take no options: they are called in order.")
    hook, offered = getattr(implementation, name), inspect.signature(getattr(hookspecs, name)).parameters
    if inspect.iscoroutinefunction(hook):
        raise PluginError(f"{name} must not be async. Only a phase that asks a player is.")
    for argument in inspect.signature(hook).parameters.values():
        if argument.name not in offered and argument.default is argument.empty:
            allowed = f"only {', '.join(offered)}" if offered else "no argument"
            raise PluginError(f'{name} asks for "{argument.name}", but that hook can take {allowed}.')


def _manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("areagame")
    manager.add_hookspecs(hookspecs)
    return manager


def _is_id(source: object) -> bool:
    return isinstance(source, str) and not source.endswith(".py")


def scenario(source: object, at_hand: Sequence[Plugin] = ()) -> Plugin:
    """A scenario by its id, among those at hand or installed, or as an object or file."""
    if _is_id(source):
        ours = {each.about.id: each for each in at_hand if each.about.variant_of is None}
        id = resolve(source, [*dict.fromkeys([*ours, *scenario_ids()])], "There is no scenario")
        return ours.get(id) or _from_entry_point(SCENARIOS, id)
    plugin = given(source)
    if plugin.about.variant_of is not None:
        raise AreagameError(f"{plugin} is a variant of {plugin.about.variant_of}, not a scenario.")
    return plugin


def variant(source: object, of: Plugin | str, at_hand: Sequence[Plugin] = ()) -> Plugin:
    """A scenario's variant by its id, or as an object or file."""
    of = scenario(of, at_hand)
    if _is_id(source):
        ours, known = _variants_at_hand(of, at_hand), variant_ids(of, at_hand)
        id = match(str(source).removeprefix(f"{of}."), known) or resolve(source, known, f"{of} has no variant")
        return ours.get(id) or _from_entry_point(VARIANTS, f"{of}.{id}")
    plugin = given(source)
    if plugin is of and len(beside := _variants_at_hand(of, ())) == 1:
        return beside.popitem()[1]
    if plugin.about.variant_of != of.about.id:
        kind = f"a variant of {plugin.about.variant_of}" if plugin.about.variant_of else "a scenario"
        raise AreagameError(f"{plugin} is {kind}, not a variant of {of}.")
    return plugin


class Hooks:
    """The hooks of a scenario and its variants."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self._manager = _manager()
        self._plugins = {str(index): plugin for index, plugin in enumerate(plugins)}
        self.arguments: dict[str, object] = {}
        for name, plugin in self._plugins.items():
            self._manager.register(plugin.implementation, name)

    def answers(self, hook: str, kind: Any = object) -> list[tuple[Plugin, Any]]:
        """What each plugin returns, in the order of registration, which is the reverse of pluggy's calling order."""
        found = []
        for each in getattr(self._manager.hook, hook).get_hookimpls():
            plugin = self._plugins[each.plugin_name]
            with blamed_on(plugin, f"in {hook}"):
                taken = inspect.signature(each.function).parameters
                given = {name: value for name, value in self.arguments.items() if name in taken}
                answer = each.function(*[given.pop(name) for name in each.argnames], **given)
                if not isinstance(answer, kind):
                    wanted = _IN_WORDS.get(kind) or kind.__name__
                    raise PluginError(f"{hook} must return a {wanted}, not {answer!r:.60}.")
                found.append((plugin, list(answer) if isinstance(answer, GeneratorType) else answer))
        return found

    def items(self, hook: str, kind: Any) -> list[tuple[Plugin, Any]]:
        """The items of a hook that returns several."""
        found = [(plugin, item) for plugin, items in self.answers(hook, Iterable) for item in items]
        for plugin, item in found:
            if not isinstance(item, kind):
                raise PluginError(f"The plugin {plugin}: {hook} lists {item!r:.60}, which does not belong there.")
        return found
