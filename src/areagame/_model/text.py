"""Sentences that are put together only when read."""

from collections.abc import Iterable
from fractions import Fraction


def listed(items: Iterable[object]) -> str:
    """ "A, B and C"."""
    *most, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def sentence(template: str, args: tuple[object, ...]) -> str:
    """Fills each `{}` of a template. A plain tuple reads as a list in words."""
    if not args:
        return template
    return template.format(*[listed(arg) if type(arg) is tuple else arg for arg in args])


def percent(chance: Fraction) -> str:
    """A whole percentage that never rounds a doubt into a certainty."""
    rounded = round(100 * chance)
    return f"{rounded if chance in (0, 1) else min(max(rounded, 1), 99)}%"


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c == "\n" else " " for c in text)
