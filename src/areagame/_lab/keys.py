"""The components that a study varies: their keys, the game's own values, and the values to try."""

import difflib
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

import attrs

from areagame._content.files import plain_data
from areagame._content.layers import without_sources
from areagame._content.typed import key_of
from areagame._model.errors import AreagameError, Notice, fold, match
from areagame._rules.ruleset import RuleSet

MODIFIER = "house"
"""The name of the modifier that a table's own key stands for."""
_NUMBER = r"\s*([+-]?\d{1,18}(?:\.\d{1,9})?)\s*"


class Key(NamedTuple):
    """A place in a house-rule file."""

    path: tuple[str, ...]
    """Spelt as the components spell it."""
    own: Any
    """What the unchanged game has there, if anything."""
    doubt: str = ""
    """Of a new name that is like an old one, and so may be a slip."""

    def __str__(self) -> str:
        is_table = self.path[0] == "tables" and self.path[2:] == ("modifiers", MODIFIER)
        return ".".join(self.path[:2] if is_table else self.path)

    def mention_doubt(self) -> None:
        if self.doubt:
            warnings.warn(self.doubt, Notice, stacklevel=4)


class Keys:
    """Those of one rule set."""

    def __init__(self, rules: RuleSet) -> None:
        self._data = without_sources(dict(rules.data))
        for typed in rules.components.by_type.values():
            _add_defaults(self._data, typed)
        self._tables = list(rules.charts)

    def find(self, typed: object, values: Sequence[Any] = ()) -> Key:
        """With numbers for `values`, a table's key stands for a modifier to every roll on it."""
        if not isinstance(typed, str) or not all(part.strip() for part in typed.split(".")):
            raise AreagameError(f'A key is a dotted path such as "parameters.last-turn", not {typed!r:.60}.')
        parts, path, data, doubt = typed.split("."), [], self._data, ""
        if len(parts) == 2 and fold(parts[0]) == "tables" and all(map(is_number, values)):
            parts += ["modifiers", MODIFIER]
        for part in parts:
            known = data if isinstance(data, Mapping) else {}
            name = match(part, known)
            if name is None and (alike := difflib.get_close_matches(fold(part), known, n=1, cutoff=0.75)):
                doubt = f'{typed}: the study adds "{part}". Did you mean "{alike[0]}"?'
            path.append(name or part.strip())
            data = known.get(name)
        return Key(tuple(path), 0 if data is None and path[-2:-1] == ["modifiers"] else data, doubt)

    def numbers(self, under: Key | None = None) -> Iterator[Key]:
        """The numbers and switches in a section, however deep, and for `tables` a modifier to each.

        By default, those that stand directly in any section but the board, all of `parameters`, and the tables.
        """
        if under is None:
            for section in self._data.keys() - {"board"}:
                key = self.find(section)
                is_whole = section in ("parameters", "tables")
                yield from (each for each in self.numbers(key) if is_whole or len(each.path) <= 2)
        elif under.path == ("tables",):
            yield from (self.find(f"tables.{id}") for id in self._tables)
        elif isinstance(under.own, dict):
            for name, value in under.own.items():
                yield from self.numbers(Key((*under.path, name), value))
        elif isinstance(under.own, int | float) and math.isfinite(under.own):
            yield under


def _add_defaults(data: Any, typed: Any) -> None:
    """A value that the data leaves to its class can be varied too."""
    if not isinstance(data, dict):
        return
    if attrs.has(type(typed)):
        for name, value in ((key_of(f.name), getattr(typed, f.name)) for f in attrs.fields(type(typed)) if f.init):
            if name not in data and (isinstance(value, int | float | str) or attrs.has(type(value))):
                data[name] = {} if attrs.has(type(value)) else getattr(value, "value", value)
            _add_defaults(data.get(name), value)
    elif isinstance(typed, Mapping):
        for name, value in typed.items():
            _add_defaults(data.get(name), value)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def check_distinct(keys: Sequence[Key]) -> None:
    for index, key in enumerate(keys):
        for other in keys[:index]:
            if all(fold(one) == fold(two) for one, two in zip(key.path, other.path, strict=False)):
                raise AreagameError(f"{min(key, other, key=lambda each: len(each.path))} is varied twice.")


def house_rules(settings: Iterable[tuple[Key, Any]]) -> dict[str, Any]:
    """The data of a file that gives these keys these values."""
    data: dict[str, Any] = {}
    for key, value in settings:
        table = data
        for part in key.path[:-1]:
            table = table.setdefault(part, {})
        table[key.path[-1]] = value
    return data


def listed_values(given: Any, most: int) -> list[Any]:
    """What a program gave, as plain data."""
    is_one = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
    values = [] if given is None else [given] if is_one else list(islice(given, most + 1))
    if not 1 <= len(values) <= most:
        raise AreagameError(f"A key takes from 1 to {most:,} values, not {'more' if values else 'none'}.")
    plain: list[Any] = plain_data(
        {"values": [each.item() if hasattr(each, "item") else each for each in values]}, "study"
    )["values"]
    return plain


def typed_values(text: str, most: int, fine: bool = False) -> list[Any]:
    """What a user typed: numbers, true or false, words and ranges, with commas between.

    A range is FIRST..LAST or FIRST..LAST..STEP. Its step is 1, or if `fine` one in the last decimal that is typed.
    """
    return [value for item in text.split(",") for value in _typed(item.strip(), most, fine)]


def _typed(item: str, most: int, fine: bool) -> list[Any]:
    if re.fullmatch(_NUMBER, number := item.replace("\u2212", "-")):
        return [float(number) if "." in number else int(number)]
    if item and ".." not in item:
        return [{"true": True, "false": False}.get(item.casefold(), item)]
    if spelt := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?:\.\.{_NUMBER})?", number):
        decimals = max(len(each.partition(".")[2]) for each in spelt.groups(""))
        first, last, step = map(Decimal, spelt.groups(f"1e-{decimals if fine else 0}"))
        if step > 0 and 0 <= last - first < step * most:
            kind = float if decimals else int
            return [kind(first + step * count) for count in range(int((last - first) // step) + 1)]
    raise AreagameError(f'"{item}" is neither a value nor a rising range of at most {most:,}, such as -2..2.')


def shown(value: object) -> str:
    """A value as a house-rule file has it, without quotes."""
    return str(value).lower() if isinstance(value, bool) else "-" if value is None else str(value)
