"""Sentences that are put together only when read."""

import enum
import os
import shlex
import subprocess
from collections.abc import Iterable
from fractions import Fraction
from typing import Any


def _word(item: object) -> object:
    return item.value if isinstance(item, enum.Enum) and type(item).__str__ is enum.Enum.__str__ else item


def listed(items: Iterable[object]) -> str:
    """ "A, B and C"."""
    *most, last = [str(_word(item)) for item in items] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def sentence(template: str, args: tuple[Any, ...]) -> str:
    """Fills each `{}` of a template. A plain tuple or list reads as a list in words, and an enum as its value."""
    if not args:
        return template
    return template.format(*[listed(arg) if type(arg) in (tuple, list) else _word(arg) for arg in args])


class Phrase:
    """A sentence within another, which is filled only when that is read."""

    __slots__ = ("_args", "_template")

    def __init__(self, template: str, args: tuple[Any, ...]) -> None:
        self._template, self._args = template, args

    def __str__(self) -> str:
        return sentence(self._template, self._args)


def command(arguments: Iterable[object], plugins: Iterable[object]) -> str:
    """What to type in a shell, for a game whose plugins may be files."""
    files = dict.fromkeys(map(str, plugins))
    words = ["areagame", *map(str, arguments), *(word for file in files for word in ("--plugin", file))]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def percent(chance: Fraction) -> str:
    """A whole percentage that never rounds a doubt into a certainty."""
    rounded = round(100 * chance)
    return f"{rounded if chance in (0, 1) else min(max(rounded, 1), 99)}%"


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c == "\n" else " " for c in text)
