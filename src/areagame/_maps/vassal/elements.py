"""The components of a build file. Each is an XML element named for the Java class that would read it."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from anyascii import anyascii

from areagame._model.errors import AreagameError

_FARTHEST = 1_000_000
_LONGEST_ID = 60
_KEPT_WORDS = ("source", "replace", "remove", "pass")
"""These mean something else as a key of a components file, or as an option."""


def is_a(element: Element, *kinds: str) -> bool:
    """By the end of its class's name, since a module's own class, such as `ASLBoardPicker`, extends the usual one."""
    return element.tag.endswith(kinds)


def children(element: Element, *kinds: str) -> list[Element]:
    return [child for child in element if is_a(child, *kinds)]


def descendants(element: Element, *kinds: str) -> Iterator[Element]:
    return (each for each in element.iter() if is_a(each, *kinds))


def name_of(element: Element, key: str = "name") -> str:
    return tidy(element.get(key, ""))


def tidy(name: str) -> str:
    return " ".join(name.split())


def flag(element: Element, key: str) -> bool:
    return element.get(key, "").strip().lower() == "true"


def number(element: Element, key: str, default: float = 0) -> float:
    given = element.get(key, "").strip()
    return measure(given, element, key) if given else default


def measure(given: str, element: Element, key: str) -> float:
    try:
        value = float(given)
    except ValueError:
        value = math.nan
    if not abs(value) <= _FARTHEST:
        what = f'{element.tag.rpartition(".")[2]} "{name_of(element):.60}"'.removesuffix(' ""')
        raise AreagameError(f'{what}: its {key} has "{given:.40}", which is no number up to {_FARTHEST:,}.')
    return int(value) if value.is_integer() else value


class Ids:
    """Makes ids that are easy to type, each once. They hold no hyphen, so that a line between two reads one way."""

    def __init__(self, unnamed: str) -> None:
        self._unnamed = unnamed
        self._taken = set(_KEPT_WORDS)
        self._copies: Counter[str] = Counter()

    def new(self, name: str) -> str:
        words = re.findall("[a-z0-9]+", anyascii(name[:_LONGEST_ID]).lower().replace("'", ""))
        id = stem = "_".join(words)[:_LONGEST_ID] or self._unnamed
        while id in self._taken:
            self._copies[stem] += 1
            id = f"{stem}_{self._copies[stem] + 1}"
        self._taken.add(id)
        return id
