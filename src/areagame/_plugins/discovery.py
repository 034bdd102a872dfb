"""Finding what a game's modules have named, so that its author need not list that again."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any


def in_reach(names: Mapping[str, Any], kinds: tuple[type, ...]) -> list[Any]:
    """The objects of these kinds in a namespace, and in each module of the same game that it leads to."""
    found: dict[int, Any] = {}
    spaces, seen = [names], {id(names)}
    for space in spaces:
        for value in list(space.values()):
            if isinstance(value, kinds):
                found.setdefault(id(value), value)
            for other in _namespaces_behind(value):
                if id(other) not in seen and _is_of_the_game(other, names):
                    seen.add(id(other))
                    spaces.append(other)
    return list(found.values())


def _namespaces_behind(value: object) -> Iterator[Mapping[str, Any]]:
    if isinstance(value, FunctionType | type) and (home := sys.modules.get(value.__module__)) is not None:
        yield vars(home)
    elif isinstance(value, ModuleType) and not hasattr(value, "__path__"):  # a package holds its variants too
        yield vars(value)


def _is_of_the_game(other: Mapping[str, Any], own: Mapping[str, Any]) -> bool:
    """In the same package, or for a plain file in the same folder."""
    if package := (own.get("__package__") or "").partition(".")[0]:
        return bool(other.get("__name__", "").partition(".")[0] == package)
    files = [each.get("__file__") for each in (other, own)]
    return all(files) and len({Path(str(file)).parent.resolve() for file in files}) == 1
