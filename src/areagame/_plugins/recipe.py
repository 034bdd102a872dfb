"""What a rule set is made from. Pickles and workers carry this, never the built thing."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen

from areagame._content.files import parse_toml, plain_data, read_text
from areagame._content.images import with_images_stored
from areagame._content.kinds import SAVE, kind_of
from areagame._model.errors import AreagameError, PluginError, blamed_on
from areagame._plugins import finding as plugins
from areagame._plugins.finding import Plugin
from areagame._plugins.hooks import Hooks
from areagame._rules.components import Reader

HouseRules = str | os.PathLike[str] | Mapping[str, Any]


@frozen(cache_hash=True)
class Recipe:
    plugins: tuple[Plugin, ...]
    """The scenario, then its variants."""
    house: tuple[tuple[str, str], ...] = ()
    """Each layer of house rules: where it came from, and its data as JSON."""
    saved: str = ""
    """The components of a save as JSON, where they are not the installed ones."""


def several(items: Any) -> list[Any]:
    """The items of an argument that takes several, of which a caller may give one alone."""
    if items is None:
        return []
    return [items] if isinstance(items, str | Mapping) or not isinstance(items, Iterable) else list(items)


def recipe_for(scenario: object, variants: Iterable[object] = (), rules: Iterable[HouseRules] = ()) -> Recipe:
    """Finds the plugins and reads the house-rule files."""
    found = [plugins.scenario(scenario)]
    for source in several(variants):
        variant = plugins.variant(source, found[0])
        if any(variant.about.id == earlier.about.id for earlier in found):
            raise AreagameError(f'The id "{variant}" is given twice among the scenario and its variants.')
        found.append(variant)
    layers = [_layer(each, found) for source in several(rules) for each in _files_in(source)]
    return Recipe(tuple(found), tuple((origin, json.dumps(data)) for origin, data in layers))


def _files_in(source: HouseRules) -> list[HouseRules]:
    """A folder stands for its TOML files, in the order of their names."""
    if not isinstance(source, str | os.PathLike) or not source or not os.path.isdir(source):  # noqa: PTH112
        return [source]
    if files := sorted(Path(source).glob("*.toml")):
        return [*files]
    raise AreagameError(f"{source}: the folder holds no .toml file.")


def _layer(source: HouseRules, found: list[Plugin]) -> tuple[str, dict[str, Any]]:
    if isinstance(source, Mapping):
        return "rules", with_images_stored(plain_data(source, "rules"), None, "rules")
    if not isinstance(source, str | os.PathLike):
        raise AreagameError(f"An item of rules is a path or a mapping, not {source!r:.60}.")
    origin, text = str(source), read_text(source)
    if (kind := kind_of(text)) == SAVE:
        raise AreagameError(f"{origin}: it is a saved game, not house rules. Resume it instead.")
    for plugin, reader in Hooks(found).items("areagame_readers", Reader):
        if Path(source).suffix.casefold() == reader.suffix.casefold():
            try:
                with blamed_on(plugin, f"to read {origin}"):
                    data = reader.read(text)
            except PluginError:
                raise
            except AreagameError as error:
                raise AreagameError(f"{origin}: {error}") from None
            return origin, with_images_stored(plain_data(data, origin), Path(source).parent, origin)
    if kind is not None:
        raise AreagameError(f"{origin}: it is not house rules for {found[0]}, but {kind}.{readers_of(origin)}")
    return origin, with_images_stored(parse_toml(text, origin), Path(source).parent, origin)


def readers_of(file: str) -> str:
    """A sentence that names the installed game which reads such a file, if there is one."""
    suffix = Path(file).suffix.casefold()
    for id in plugins.scenario_ids():
        with suppress(PluginError):
            readers = Hooks([plugins.scenario(id)]).items("areagame_readers", Reader)
            if any(reader.suffix.casefold() == suffix for _, reader in readers):
                return f" A {suffix} file is given as the rules of a new game of {id}."
    return ""
