"""Tables: the handle that rules hold, and the printed rows behind it."""

import enum
import functools
import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar

from attrs import define, field, frozen

from areagame._model.errors import fold
from areagame._model.options import Modifier
from areagame._rules.dice import Dice, Roll

R = TypeVar("R")

MOST_DICE = 20
MOST_SIDES = 100


@frozen
class Table(Generic[R]):
    """Names a table whose dice and rows are components, under `[tables.<id>]`.

    >>> from areagame_st_nazaire import DEMOLITION
    >>> view = areagame.new_game("st-nazaire").view("british")
    >>> DEMOLITION.id, sum(view.odds(DEMOLITION).values())
    ('demolition', Fraction(1, 1))
    """

    id: str
    """Its key under `tables`."""
    results: type[R]
    """What its rows hold: an enum, a `Literal`, `int` or `str`."""
    good: tuple[R, ...] = ()
    """The results that whoever rolls hopes for."""

    def modifier(self, name: str, value: Callable[[Any, Any], int]) -> "TableModifier":
        """A modifier for `areagame_modifiers` to add. `value` takes the position and what the roll is `about`."""
        return TableModifier(self.id, name, value)


@frozen
class ColumnTable(Table[R]):
    """A table with `columns`, whose rows hold a result for each."""


@frozen
class TableModifier:
    """A plugin's addition to every roll on a table."""

    table: str
    name: str
    value: Callable[[Any, Any], int]


@frozen
class Chart(Generic[R]):
    """A table as this game's components have it."""

    id: str
    rule: str
    dice: Dice
    rows: Mapping[int, R]
    """The result of each total from the lowest to the highest."""
    standing: tuple[Modifier, ...] = ()
    added: tuple[TableModifier, ...] = ()
    columns: Mapping[str, "Chart[Any]"] = field(factory=dict)
    """If it has columns, each as a table of its own, by heading. Its own results are then whole rows."""
    _odds: dict[int, dict[R, Fraction]] = field(factory=dict, init=False, repr=False)

    def read(self, total: int) -> R:
        """The result of a total. One past either end reads as the end row."""
        try:
            return self.rows[total]
        except KeyError:
            return self.rows[min(max(total, min(self.rows)), max(self.rows))]

    def odds(self, shift: int) -> Mapping[R, Fraction]:
        """The chance of each result that can come up with a net modifier."""
        if shift not in self._odds:
            odds: dict[R, Fraction] = {}
            for total, chance in self.dice.odds().items():
                result = self.read(total + shift)
                odds[result] = odds.get(result, Fraction(0)) + chance
            self._odds[shift] = odds
        return self._odds[shift]

    def chance(self, wanted: Collection[R], shift: int) -> Fraction:
        return sum((chance for result, chance in self.odds(shift).items() if result in wanted), Fraction(0))


@define(eq=False, repr=False, weakref_slot=False)
class Reading(Roll[R]):
    """A roll on a table."""

    chart: Chart[R]
    good: tuple[R, ...]

    def luck(self) -> tuple[Fraction, int]:
        return self.chart.chance(self.good, self.total - sum(self.faces)), int(self.result in self.good)


@functools.lru_cache(maxsize=64)
def dice_named(text: str, key: str = "dice") -> Dice:
    """The dice that components spell as "2d6". It refuses as the check of a class does, by the key."""
    found = re.fullmatch(r"(\d{0,9})-?d-?(\d{1,9})", fold(text), re.ASCII)
    if found is None:
        raise ValueError(f'{key}: "{text}" does not name dice. Write them like "2d6".')
    dice = Dice(int(found[1] or 1), int(found[2]))
    if not (1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
        raise ValueError(f'{key}: "{text}" is past the limit: 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.')
    return dice


@functools.lru_cache(maxsize=256)
def heading_value(heading: str) -> Fraction:
    """The odds "3:2" or the difference "-1" at the head of a column."""
    attack, _, defence = heading.partition(":")
    return Fraction(attack) / Fraction(defence or 1)


def spelt(result: object) -> str:
    """A table's result as the components spell it."""
    return str(result.value if isinstance(result, enum.Enum) else result)
