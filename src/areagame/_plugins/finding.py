"""Finding plugins: installed, in a file, or at hand."""

import functools
import importlib
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from attrs import field, frozen

from areagame._model.about import About
from areagame._model.errors import AreagameError, Notice, PluginError, blamed_on, match, resolve
from areagame._plugins.declaration import Declaration, Scenario
from areagame._plugins.files import module_at
from areagame._plugins.hooks import vetted

T = TypeVar("T")

SCENARIOS = "areagame.scenarios"
VARIANTS = "areagame.variants"


@frozen(eq=False)
class Plugin:
    """A loaded plugin. It pickles as the way to find it again."""

    about: About
    implementation: object = field(repr=False)
    module: ModuleType | None = field(default=None, repr=False)
    """The module that it is, or that holds it, if it can be found again there."""
    file: Path | None = None
    """The file that it was given as, if it was."""

    def __str__(self) -> str:
        return self.about.id

    def __reduce__(self) -> tuple[Any, ...]:
        if self.module is None:
            return given, (self.implementation,)
        return _found_again, (self.file or self.module.__name__, self.about.id)


def _found_again(where: Path | str, id: str) -> Plugin:
    first = given(where if isinstance(where, Path) else importlib.import_module(where))
    return first if first.about.id == id else {each.about.id: each for each in _beside(first)}[id]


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
def _beside(plugin: Plugin) -> list[Plugin]:
    """The other plugin objects in its module. A class stands for an instance, unless the module has one."""
    held = [each for each in vars(plugin.module).values() if each is not plugin.implementation] if plugin.module else []
    found = [each for each in held if not isinstance(each, ModuleType) and hasattr(each, "areagame_about")]
    with blamed_on(plugin, "to make its variants"):
        made = [each() if isinstance(each, type) else each for each in found if each not in map(type, found)]
    return [Plugin(vetted(each, type(each).__name__), each, plugin.module, plugin.file) for each in made]


def _notice(text: str) -> None:
    warnings.warn(text, Notice, stacklevel=4)


def those_that_load(
    ids: Iterable[str], load: Callable[[str], T], tell: Callable[[str], None] = _notice
) -> dict[str, T]:
    """`tell` hears why each other one does not."""
    loaded = {}
    for id in dict.fromkeys(ids):
        try:
            loaded[id] = load(id)
        except AreagameError as error:
            tell(str(error))
    return loaded


def scenarios() -> dict[str, str]:
    """The installed scenarios: id to description. One that fails to load is left out, with a `Notice`."""
    return those_that_load(scenario_ids(), lambda id: scenario(id).about.description)


def variants(of: Plugin, at_hand: Sequence[Plugin], tell: Callable[[str], None] = _notice) -> dict[str, str]:
    """A scenario's variants that load: id to description."""
    return those_that_load(variant_ids(of, at_hand), lambda id: variant(id, of, at_hand).about.description, tell)


def _from_entry_point(group: str, name: str) -> Plugin:
    first, *others = _installed(group)[name]
    if rivals := [each.value for each in others if each.value != first.value]:
        raise PluginError(f'The id "{name}" is claimed by both {first.value} and {rivals[0]}. Uninstall one.')
    with blamed_on(name, "on import"):
        plugin = given(first.load())
    claimed = ".".join(filter(None, (plugin.about.variant_of, plugin.about.id)))
    if claimed != name:
        raise PluginError(f'The plugin {name} is installed under that name, but calls itself "{claimed}".')
    return plugin


_known: dict[int, Plugin] = {}
_loading = threading.RLock()


def given(source: object) -> Plugin:
    """The plugin in an object, a module or a `.py` file."""
    if isinstance(source, Plugin):
        return source
    file = None
    if isinstance(source, str | os.PathLike):
        source, file = module_at(Path(source))
    with _loading:
        if id(source) not in _known:
            _known[id(source)] = _loaded(source, file)
        return _known[id(source)]


def _loaded(source: object, file: Path | None) -> Plugin:
    name = file.name if file else getattr(source, "__name__", type(source).__name__)
    if isinstance(source, ModuleType):
        implementation = source if hasattr(source, "areagame_about") else _declared_in(source)
        return Plugin(vetted(implementation, name), implementation, source, file)
    home = sys.modules.get(source.module) if isinstance(source, Declaration) else None
    is_there = home is not None and any(each is source for each in vars(home).values())
    return Plugin(vetted(source, name), source, home if is_there else None)


def _declared_in(module: ModuleType) -> object:
    """What a module declares itself comes before what it imports, and then a scenario before a variant."""
    held = [each for each in vars(module).values() if isinstance(each, Declaration)]
    return min(held, key=lambda each: (each.module != module.__name__, not isinstance(each, Scenario)), default=module)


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
