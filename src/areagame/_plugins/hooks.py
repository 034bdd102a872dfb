"""Checking a plugin's hooks, and calling them so that every complaint names the plugin."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from types import GeneratorType
from typing import Any, Generic, Protocol, TypeVar

import pluggy

from areagame import hookspecs
from areagame._model.about import About
from areagame._model.errors import PluginError, blamed_on, hint
from areagame._plugins.declaration import as_written

HOOKS = [name for name in vars(hookspecs) if name.startswith("areagame_")]

_IN_WORDS: dict[object, str] = {Iterable: "list", Mapping: "dict", Callable: "function"}
_MARKS = pluggy.PluginManager("areagame")


class _Implemented(Protocol):
    @property
    def implementation(self) -> object: ...


P = TypeVar("P", bound=_Implemented)


def vetted(implementation: object, name: str) -> About:
    """Who a plugin is, once all its hooks are found to be in order."""
    with blamed_on(name, "in areagame_about"):
        about = _about(implementation, name)
    with blamed_on(f"{about.id} ({name})" if about else name, "on loading"):
        for attribute in dir(implementation):
            _check_hook(implementation, attribute)
        if about is None:
            raise PluginError("it declares no Scenario or Variant, and lacks the hook areagame_about, for an About.")
        if not isinstance(about.id, str) or not re.fullmatch(r"\w[\w-]*", about.id):
            raise PluginError(f'its id "{about.id}" may hold only letters, digits and hyphens, as text.')
        if not isinstance(about.version, int):
            raise PluginError(f"its version must be a whole number, not {about.version!r:.60}.")
        _manager().register(implementation, name)
    return about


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


def _in_words(kind: Any) -> str:
    return _IN_WORDS.get(kind) or getattr(kind, "__args__", [kind])[0].__name__


def _manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("areagame")
    manager.add_hookspecs(hookspecs)
    return manager


class Hooks(Generic[P]):
    """The hooks of a scenario and its variants."""

    def __init__(self, plugins: Iterable[P]) -> None:
        self._manager = _manager()
        self._plugins = {str(index): plugin for index, plugin in enumerate(plugins)}
        self.arguments: dict[str, object] = {}
        for name, plugin in self._plugins.items():
            self._manager.register(plugin.implementation, name)

    def answers(self, hook: str, kind: Any = object) -> list[tuple[P, Any]]:
        """What each plugin returns, in the order of registration, which is the reverse of pluggy's calling order."""
        found = []
        for each in getattr(self._manager.hook, hook).get_hookimpls():
            plugin = self._plugins[each.plugin_name]
            name = as_written(hook, plugin.implementation)
            with blamed_on(plugin, f"in {name}"):
                taken = inspect.signature(each.function).parameters
                given = {key: value for key, value in self.arguments.items() if key in taken}
                answer = each.function(*[given.pop(key) for key in each.argnames], **given)
                if not isinstance(answer, kind) or (kind is Iterable and isinstance(answer, str)):
                    wanted = _in_words(kind)
                    raise PluginError(
                        f"{name} must {'return' if name == hook else 'be'} a {wanted}, not {answer!r:.60}."
                    )
                found.append((plugin, list(answer) if isinstance(answer, GeneratorType) else answer))
        return found

    def items(self, hook: str, kind: Any) -> list[tuple[P, Any]]:
        """The items of a hook that returns several."""
        found = [(plugin, item) for plugin, items in self.answers(hook, Iterable) for item in items]
        for plugin, item in found:
            if not isinstance(item, kind):
                name, wanted = as_written(hook, plugin.implementation), _in_words(kind)
                raise PluginError(f"The plugin {plugin}: {name} lists {item!r:.60}, which is not a {wanted}.")
        return found
