"""Sentences that are put together only when read."""

import enum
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


def percent(chance: Fraction) -> str:
    """A whole percentage that never rounds a doubt into a certainty."""
    rounded = round(100 * chance)
    return f"{rounded if chance in (0, 1) else min(max(rounded, 1), 99)}%"


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c == "\n" else " " for c in text)
