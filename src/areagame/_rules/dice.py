"""Dice, their exact odds, and what a roll came to."""

import functools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import Any, Generic, TypeVar

from attrs import define, frozen

from areagame._model.events import Cited
from areagame._model.options import Modifier

R_co = TypeVar("R_co", covariant=True)


@frozen
class Dice:
    """Dice of one size, rolled together.

    >>> areagame.Dice(2).chance(areagame.Modifier("smoke", 1), at_most=4)
    Fraction(1, 12)
    >>> areagame.Dice(2).chance_of_hits({5, 6})
    Fraction(5, 9)
    """

    count: int = 1
    """How many are rolled."""
    sides: int = 6
    """How many faces each has."""
    names: tuple[str, ...] = ()
    """Where the dice are told apart: ("red", "white")."""
    faces: tuple[str, ...] = ()
    """Where the faces bear symbols: what 1, 2 and so on stand for."""

    def odds(self) -> Mapping[int, Fraction]:
        """The chance of each total."""
        return _totals(self.count, self.sides)

    def chance(self, *modifiers: Modifier, at_most: int | None = None, at_least: int | None = None) -> Fraction:
        """The chance that the modified total is within the limits."""
        return _between(self.count, self.sides, sum(each.value for each in modifiers), at_least, at_most)

    def chance_of_hits(self, hits: Collection[int], at_least: int = 1) -> Fraction:
        """The chance that so many of the dice show one of these faces."""
        return _hits(self.count, Fraction(len(hits), self.sides), at_least)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


ONE_DIE = Dice()


@functools.cache
def _totals(count: int, sides: int) -> dict[int, Fraction]:
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return {total: Fraction(number, sides**count) for total, number in ways.items()}


@functools.cache
def _between(count: int, sides: int, shift: int, low: int | None, high: int | None) -> Fraction:
    chances = (
        chance
        for total, chance in _totals(count, sides).items()
        if (low is None or total + shift >= low) and (high is None or total + shift <= high)
    )
    return sum(chances, Fraction(0))


@functools.cache
def _hits(count: int, each: Fraction, at_least: int) -> Fraction:
    exactly = (comb(count, n) * each**n * (1 - each) ** (count - n) for n in range(max(at_least, 0), count + 1))
    return sum(exactly, Fraction(0))


@define(eq=False, repr=False, weakref_slot=False)
class Roll(Cited, Generic[R_co]):
    """The faces of a roll and what they came to. As an argument of an event it reads "3 + 4, +1 smoke = 8"."""

    faces: tuple[int, ...]
    """What each die showed."""
    modifiers: Sequence[Modifier]
    """What was added to them."""
    total: int
    """The faces and the modifiers together; of a pool, the hits."""
    result: R_co
    """The table's result, whether a check passed, or a pool's number of hits."""
    _side: str | None

    def luck(self) -> tuple[Fraction, int]:
        # The successes to be expected, and those rolled.
        raise NotImplementedError

    def __bool__(self) -> bool:
        raise TypeError("a roll is neither true nor false: test its .result")

    def add_facts(self, facts: dict[str, Any]) -> None:
        if self._side is not None:
            expected, got = self.luck()
            facts.setdefault("luck", []).append({"side": self._side, "expected": float(expected), "got": got})

    def __str__(self) -> str:
        terms = [" + ".join(map(str, self.faces)), *(str(each) for each in self.modifiers if each.value)]
        return f"{', '.join(terms)} = {self.total}" if len(terms) > 1 or len(self.faces) > 1 else terms[0]

    def __repr__(self) -> str:
        return f"<Roll {self}: {self.result!r}>"


@define(eq=False, repr=False, weakref_slot=False)
class Check(Roll[bool]):
    """A roll against a number."""

    dice: Dice
    at_most: int | None
    at_least: int | None

    def luck(self) -> tuple[Fraction, int]:
        return self.dice.chance(*self.modifiers, at_most=self.at_most, at_least=self.at_least), int(self.result)


@define(eq=False, repr=False, weakref_slot=False)
class Pool(Roll[int]):
    """Dice that count singly. The result is the number of hits."""

    dice: Dice
    ways: int

    def luck(self) -> tuple[Fraction, int]:
        return Fraction(self.dice.count * self.ways, self.dice.sides), self.result

    def __str__(self) -> str:
        symbols = self.dice.faces
        return ", ".join(symbols[face - 1] if symbols else str(face) for face in self.faces) or "no dice"
