"""The components of a rule set: the plugins' data, then a save's or the house rules, then typed."""

import functools
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import attrs

from areagame._content.files import parse_toml, plain_data
from areagame._content.images import with_images_stored
from areagame._content.layers import REPLACE, SOURCE, Layers, filled, required, shape_of, without_sources
from areagame._content.tables import PrintedTable
from areagame._content.typed import structure
from areagame._model.errors import PluginError, blamed_on, fold
from areagame._plugins.declaration import as_written
from areagame._plugins.finding import Plugin
from areagame._plugins.hooks import Hooks
from areagame._plugins.recipe import Recipe, several
from areagame._rules.components import Box, Components, Source


def documents(source: Source, plugin: Plugin, hook: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The name and data of each file in a plugin's source."""
    if isinstance(source, Mapping):
        yield str(plugin), with_images_stored(plain_data(source, str(plugin)), None, str(plugin))
        return
    with blamed_on(plugin, "to read its data"):
        if not hasattr(source, "is_dir"):
            name = as_written(hook, plugin.implementation)
            raise PluginError(f"{name} gives {source!r:.60} as data. That must be a dict, or the Path of TOML files.")
        files = [each for each in source.iterdir() if each.name.endswith(".toml")] if source.is_dir() else [source]
        files.sort(key=lambda each: each.name)
        texts = [(f"{plugin}: {each.name}", each.read_text("utf-8-sig")) for each in files]
        home = Path(str(source)) if source.is_dir() else Path(str(source)).parent
    for origin, text in texts:
        yield origin, with_images_stored(_parsed(text, origin), home, origin)


_parsed = functools.lru_cache(maxsize=128)(parse_toml)


def layered(hooks: Hooks[Plugin], recipe: Recipe, brought: list[tuple[Plugin, Box]]) -> tuple[Layers, list[type]]:
    """All the data merged, and the classes that it is to fill."""
    given = hooks.answers("areagame_components", Box | list)
    boxes = [*((plugin, box) for plugin, each in given for box in several(each)), *brought]
    layers = Layers(_sections(boxes))
    for plugin, box in boxes:
        for source in box.sources:
            for origin, data in documents(source, plugin, "areagame_components"):
                layers.lay(_with_own_source(data), origin)
    if recipe.saved:
        installed, saved = without_sources(layers.data), json.loads(recipe.saved)
        if isinstance(saved.get("tables"), dict):
            saved["tables"] = installed.get("tables", {}) | saved["tables"]
        layers = Layers(layers.sections)
        needed = ["tables", *(key for _, box in boxes for key in required(box.kind))]
        layers.lay(filled(saved, installed, layers.sections, needed), "components")
    for origin, house in recipe.house:
        layers.lay(_with_own_source(json.loads(house)), origin, house=True)
    return layers, [box.kind for _, box in boxes if box.kind]


def _with_own_source(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Hands a file's top-level `source` down to its sections, so that it does not cover other files'."""
    if not isinstance(data.get(SOURCE), str):
        return data
    return {
        key: {SOURCE: data[SOURCE]} | item if isinstance(item, dict) and SOURCE not in map(fold, item) else item
        for key, item in data.items()
        if key != SOURCE
    }


def _sections(boxes: list[tuple[Plugin, Box]]) -> dict[str, Any]:
    sections: dict[str, Any] = {"tables": dict[str, PrintedTable]}
    for plugin, box in boxes:
        with blamed_on(plugin, "in areagame_components"):
            if box.kind is not None and not attrs.has(box.kind):
                raise PluginError(f"the class of a Box must be an attrs class, which {box.kind!r:.60} is not.")
            for key, kind in (shape_of(box.kind)[0] or {}).items():
                if key in sections:
                    raise PluginError(f'the section "{key}" of the components is already taken.')
                sections[key] = kind
            _check_field_names(box.kind, set())
    return sections


def _check_field_names(kind: Any, seen: set[type]) -> None:
    """A field that bears one of the words of house-rule files would silently lose its value."""
    if isinstance(kind, type) and attrs.has(kind) and kind not in seen:
        seen.add(kind)
        for key, inner in (shape_of(kind)[0] or {}).items():
            if key in (SOURCE, REPLACE):
                raise PluginError(f'{kind.__name__} has a field "{key}", a word that component files keep. Rename it.')
            _check_field_names(inner, seen)
    for inner in get_args(kind):
        _check_field_names(inner, seen)


def typed(data: Mapping[str, Any], kinds: list[type]) -> Components:
    """Fills each plugin's class from its own sections."""
    built = {}
    for kind in kinds:
        own = shape_of(kind)[0] or {}
        built[kind] = structure({key: item for key, item in data.items() if key in own}, kind, data)
    return Components(built)
