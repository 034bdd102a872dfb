"""Laying a variant's or a player's data over the scenario's."""

import enum
from collections.abc import Collection, Mapping
from typing import Any, get_args, get_origin

import attrs

from areagame._content.typed import Misfit, Names, Path, key_of, shown
from areagame._model.errors import AreagameError, fold, hint, match
from areagame._model.fields import bare, field_types, marks_of
from areagame._model.marks import Joins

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
    return None, get_args(kind)[1] if get_origin(kind) in (dict, Mapping) else Any


def _is_table(kind: Any) -> bool:
    return shape_of(kind)[0] is not None or get_origin(bare(kind)) in (dict, Mapping)


def required(kind: Any) -> list[str]:
    """The keys that a record cannot do without."""
    fields = attrs.fields(bare(kind)) if isinstance(bare(kind), type) and attrs.has(bare(kind)) else ()
    return [key_of(each.name) for each in fields if each.init and each.default is attrs.NOTHING]


def without_sources(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: without_sources(item) for key, item in data.items() if key != SOURCE}
    if isinstance(data, list):
        return [without_sources(item) for item in data]
    return data


def filled(saved: Any, installed: Any, kind: Any, needed: Collection[str] = ()) -> Any:
    """A save's components, with the installed value for each required field that has been added since.

    An optional one stays out, since a house rule may have removed it.
    """
    if not isinstance(saved, dict) or not isinstance(installed, dict):
        return saved
    fields, item = shape_of(kind)
    kept = {key: filled(value, installed.get(key), fields.get(key) if fields else item) for key, value in saved.items()}
    lacking = [key for key in (*needed, *required(kind)) if key in installed and match(key, saved) is None]
    return kept | {key: installed[key] for key in lacking}


class Layers:
    """Components as plain data, built up file by file. It remembers which file said what, for the error messages."""

    def __init__(self, sections: Mapping[str, Any]) -> None:
        self.sections = dict(sections)
        self.data: dict[str, Any] = {}
        self._origins: dict[Path, str] = {}
        self._beside: dict[Path, list[str]] = {}
        self._origin = ""
        self._laid = [self._origin]
        self._house: set[str] = set()
        self._removers: set[str] = set()

    def lay(self, layer: Mapping[str, Any], origin: str, house: bool = False) -> None:
        """Merges a layer in. Its keys may differ from the known ones in letter case, spaces and dashes."""
        self._origin = origin
        self._laid.append(origin)
        if house:
            self._house.add(origin)
        try:
            self.data = self._merged(self.data, layer, self.sections, (), False)
        except Misfit as misfit:
            raise AreagameError(f"{origin}: {misfit}") from None

    def blame(self, misfit: Misfit) -> AreagameError:
        """The error for a misfit, with the file that last wrote at its key, or later ones that may have upset it."""
        path = misfit.path
        while path and path not in self._origins:
            path = path[:-1]
        origin = self._origins.get(path, self._origin)
        advice = (
            f" If it is not meant to be new: {hint(path[-1], self._beside[path])}"
            if misfit.missing and self._beside.get(path)
            else ""
        )
        suspects = self._removers if origin in self._house else self._removers | self._house
        later = [each for each in self._laid[self._laid.index(origin) :] if each != origin and each in suspects]
        if later:
            return AreagameError(f"{', '.join(later)}: {misfit}{advice} That key is in {origin}.")
        return AreagameError(f"{origin}: {misfit}{advice}")

    def _merged(self, base: Any, layer: Any, kind: Any, path: Path, fresh: bool) -> Any:
        """Below a `replace` the merge is `fresh`: the base then lends only the spelling of its keys."""
        self._origins[path] = self._origin
        if isinstance(layer, Mapping):
            return self._merged_table(base if isinstance(base, dict) else {}, layer, kind, path, fresh)
        if _is_table(kind):
            raise Misfit(path, f"it must be a table, not {shown(layer)}.")
        return layer

    def _merged_table(
        self, base: dict[str, Any], layer: Mapping[str, Any], kind: Any, path: Path, fresh: bool
    ) -> dict[str, Any]:
        fields, item = shape_of(kind)
        changes = _by_known_keys(layer, fields, base, path)
        known = [key for key in base if key != SOURCE]
        fresh = _replaces(changes, base, kind, path) or fresh
        result = {} if fresh else dict(base)
        joins = {key: mark for key, each in (fields or {}).items() for mark in marks_of(each) if type(mark) is Joins}
        for key, value in sorted(changes.items(), key=lambda change: change[0] in joins):
            inner = fields.get(key) if fields else item
            if key == SOURCE:
                result[key] = _checked_source(value, (*path, key))
            elif _is_removal(value, inner) and RANGES not in marks_of(kind):
                if result.pop(key, None) is None:
                    raise Misfit((*path, key), f"there is nothing of that name to remove. {hint(key, known)}")
            else:
                if key not in base:
                    self._beside[(*path, key)] = known
                if key in joins and isinstance(value, Mapping):
                    value = changes[key] = _respelt_lines(value, joins[key], base, result, key, (*path, key))
                result[key] = self._merged(base.get(key), value, inner, (*path, key), fresh)
        if any(key not in result for key in known):
            self._removers.add(self._origin)
        for key, mark in joins.items():
            _drop_loose_lines(mark, base, result, key, changes.get(key, ()))
        return result


def _replaces(changes: dict[str, Any], base: dict[str, Any], kind: Any, path: Path) -> bool:
    replace = changes.pop(REPLACE, False)
    if not isinstance(replace, bool):
        raise Misfit((*path, REPLACE), f"it must be true or false, not {shown(replace)}.")
    return replace or (RANGES in marks_of(kind) and any(key not in base and key != SOURCE for key in changes))


def _by_known_keys(
    layer: Mapping[str, Any], fields: Mapping[str, Any] | None, base: dict[str, Any], path: Path
) -> dict[str, Any]:
    names = Names((*(fields or base), SOURCE, REPLACE))
    changes: dict[str, Any] = {}
    for typed, value in layer.items():
        key = names.find(typed)
        if key is None and fields is not None:
            raise Misfit((*path, typed), f"there is no such key. {hint(typed, fields)}")
        key = key or typed.strip()
        if not key:
            raise Misfit(path, "it has a key with no name.")
        if key in changes:
            raise Misfit((*path, key), "it is given twice, in two spellings.")
        changes[key] = value
    return changes


def _is_removal(value: object, kind: Any) -> bool:
    if not isinstance(value, str) or value.strip().casefold() != REMOVE:
        return False
    return not (isinstance(bare(kind), enum.EnumType) and any(each.value == REMOVE for each in bare(kind)))


def _checked_source(value: Any, path: Path) -> Any:
    for each in value.values() if isinstance(value, dict) else [value]:
        if not isinstance(each, str) or match(each, SOURCES) is None:
            raise Misfit(path, f"{shown(each)} is not a source. {hint(str(each), SOURCES)}")
    return value


# Lines, which are named by their two ends


def _ends(line: str, places: Names) -> tuple[str, str] | None:
    """The two places that a line's key names, if it can be read in just one way. The board explains the rest."""
    for text in (line, fold(line)):
        splits = [(places.find(text[:at]), places.find(text[at + 1 :])) for at, sign in enumerate(text) if sign == "-"]
        if readings := [(one, other) for one, other in splits if one and other]:
            return readings[0] if len(readings) == 1 else None
    return None


def _respelt_lines(
    lines: Mapping[str, Any], joins: Joins, before: dict[str, Any], after: dict[str, Any], key: str, path: Path
) -> dict[str, Any]:
    """A layer's lines, each under the key that it has already, or else with its ends spelt as the places are."""
    places = Names([*after.get(joins.ends, ()), *before.get(joins.ends, ())])
    kinds, known = Names(after.get(joins.kinds, ())), before.get(key, {})
    respelt: dict[str, Any] = {}
    for line, kind in lines.items():
        if line not in known and (ends := _ends(line, places)):
            backward = "-".join(ends[::-1])
            line = backward if backward in known else "-".join(ends)
        if line in respelt:
            raise Misfit((*path, line), "it is given twice, in two spellings.")
        respelt[line] = (isinstance(kind, str) and kinds.find(kind)) or kind
    return respelt


def _drop_loose_lines(
    joins: Joins, before: dict[str, Any], after: dict[str, Any], key: str, stated: Collection[str]
) -> None:
    """Takes out the lines to places that a layer has removed. One that it states stays, to be refused."""
    gone = before.get(joins.ends, {}).keys() - after.get(joins.ends, {}).keys()
    if gone and key in after:
        places = Names(before[joins.ends])
        after[key] = {
            line: kind
            for line, kind in after[key].items()
            if line in stated or gone.isdisjoint(_ends(line, places) or ())
        }
