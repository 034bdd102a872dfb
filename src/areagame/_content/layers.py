"""Laying a variant's or a player's data over the scenario's."""

from collections.abc import Mapping
from typing import Any, get_args, get_origin

import attrs

from areagame._content.typed import Misfit, Path, key_of, shown
from areagame._model.errors import AreagameError, fold, hint, match
from areagame._model.fields import bare, field_types, marks_of

SOURCE = "source"
SOURCES = ("text", "base-game", "history", "reconstructed", "house")
REPLACE = "replace"
REMOVE = "remove"
RANGES = "ranges"
"""Marks a dict whose keys are ranges: other ranges cannot be merged into it, so they take its place."""


def shape_of(kind: Any) -> tuple[Mapping[str, Any] | None, Any]:
    """The keys of a record with their types, or else None and the type of an open table's items."""
    kind = bare(kind)
    if isinstance(kind, dict):
        return kind, None
    if isinstance(kind, type) and attrs.has(kind):
        return {key_of(name): each for name, each in field_types(kind).items()}, None
    return None, get_args(kind)[1] if get_origin(kind) and len(get_args(kind)) == 2 else Any


def without_sources(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: without_sources(item) for key, item in data.items() if key != SOURCE}
    if isinstance(data, list) and data and isinstance(data[0], dict):
        return [without_sources(item) for item in data]
    return data


def filled(saved: Any, installed: Any, kind: Any) -> Any:
    """A save's components, with the installed value for each field that has been added since."""
    if not isinstance(saved, dict) or not isinstance(installed, dict):
        return saved
    fields, item = shape_of(kind)
    added = {key: value for key, value in installed.items() if key not in saved} if fields else {}
    kept = {key: filled(value, installed.get(key), fields.get(key) if fields else item) for key, value in saved.items()}
    return kept | added


class Layers:
    """Components as plain data, built up file by file. It remembers which file said what, for the error messages."""

    def __init__(self, sections: Mapping[str, Any]) -> None:
        self.sections = dict(sections)
        self.data: dict[str, Any] = {}
        self._origins: dict[Path, str] = {}
        self._beside: dict[Path, list[str]] = {}
        self._origin = ""

    def lay(self, layer: Mapping[str, Any], origin: str) -> None:
        """Merges a layer in. Its keys may differ from the known ones in letter case, spaces and dashes."""
        self._origin = origin
        try:
            self.data = self._merged(self.data, layer, self.sections, ())
        except Misfit as misfit:
            raise AreagameError(f"{origin}: {misfit}") from None

    def blame(self, misfit: Misfit) -> AreagameError:
        """The error for a misfit, with the file that last wrote at or under its key, or else the last file."""
        path = misfit.path
        while path and path not in self._origins:
            path = path[:-1]
        origin = self._origins.get(path, self._origin)
        advice = (
            f" If it is not meant to be new: {hint(path[-1], self._beside[path])}"
            if misfit.missing and self._beside.get(path)
            else ""
        )
        later = f" (as changed by {self._origin})" if origin != self._origin else ""
        return AreagameError(f"{origin}{later}: {misfit}{advice}")

    def _merged(self, base: Any, layer: Any, kind: Any, path: Path) -> Any:
        self._origins[path] = self._origin
        if not isinstance(layer, Mapping):
            return layer
        fields, item = shape_of(kind)
        base = base if isinstance(base, dict) else {}
        changes = self._by_known_keys(layer, fields, base, path)
        known = list(base)
        result = {} if self._replaces(changes, base, kind, path) else dict(base)
        for key, value in changes.items():
            if key == SOURCE:
                result[key] = _checked_source(value, (*path, key))
            elif _is_removal(value):
                if result.pop(key, None) is None:
                    raise Misfit((*path, key), f"there is nothing of that name to remove. {hint(key, known)}")
            else:
                if key not in base:
                    self._beside[(*path, key)] = known
                result[key] = self._merged(result.get(key), value, fields[key] if fields else item, (*path, key))
        return result

    @staticmethod
    def _replaces(changes: dict[str, Any], base: dict[str, Any], kind: Any, path: Path) -> bool:
        replace = changes.pop(REPLACE, False)
        if not isinstance(replace, bool):
            raise Misfit((*path, REPLACE), f"it must be true or false, not {shown(replace)}.")
        if RANGES in marks_of(kind) and not any(map(_is_removal, changes.values())):
            return replace or any(key not in base for key in changes)
        return replace

    @staticmethod
    def _by_known_keys(
        layer: Mapping[str, Any], fields: Mapping[str, Any] | None, base: dict[str, Any], path: Path
    ) -> dict[str, Any]:
        known = fields or base
        folded = {fold(key): key for key in (*known, SOURCE, REPLACE)} if any(key not in known for key in layer) else {}
        changes: dict[str, Any] = {}
        for typed, value in layer.items():
            key = typed if typed in known else folded.get(fold(typed))
            if key is None and fields is not None:
                raise Misfit((*path, typed), f"there is no such key. {hint(typed, fields)}")
            key = key or typed.strip()
            if key in changes:
                raise Misfit((*path, key), "it is given twice, in two spellings.")
            changes[key] = value
        return changes


def _is_removal(value: object) -> bool:
    return isinstance(value, str) and value.strip().casefold() == REMOVE


def _checked_source(value: Any, path: Path) -> Any:
    for each in value.values() if isinstance(value, dict) else [value]:
        if not isinstance(each, str) or match(each, SOURCES) is None:
            raise Misfit(path, f"{shown(each)} is not a source. {hint(str(each), SOURCES)}")
    return value
