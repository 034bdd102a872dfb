"""The two things that training learns, as arrays that numpy alone can use."""

import base64
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from areagame._bots.features import Features

Array = NDArray[Any]
_LATEST = 1.2
"""A game that outlasts the usual by more is taken to be no further on."""
DEEPEST = 8
"""Of a tree."""
CHANGE, USUAL = "change:", "usual:"
"""Before a trait's name: its difference from the usual course's, and the usual course's own."""


def packed(numbers: Any) -> str:
    return base64.b64encode(np.asarray(numbers, "<f4").tobytes()).decode()


def unpacked(text: str, *shape: int) -> Array:
    numbers = np.frombuffer(base64.b64decode(text), "<f4").reshape(shape)
    if not np.isfinite(numbers).all():
        raise ValueError("it holds a number that is not finite.")
    return numbers.astype(float)


def matrix(rows: Sequence[Features], columns: Mapping[str, int]) -> Array:
    table = [[0.0] * len(columns) for _ in rows]
    for cells, row in zip(table, rows, strict=True):
        for name, value in row.items():
            if (column := columns.get(name)) is not None:
                cells[column] = value
    return np.array(table, np.float32).reshape(len(rows), len(columns))


def terms(standard: Array, progress: Array) -> Array:
    """Each feature has one weight that fades as the game goes on, and one that stays."""
    gone = np.minimum(progress, _LATEST)[:, None].astype(standard.dtype)
    return np.hstack([10 + 0 * gone, 10 * gone, standard * (_LATEST - gone), standard / 2])


def odds_terms(lead: Array, win: Array, progress: Array) -> Array:
    """The same lead is surer late than early."""
    gone = np.minimum(progress, _LATEST)
    return np.stack([1 + 0 * gone, gone, lead, lead * gone, win - 0.5, (win - 0.5) * gone], axis=-1)


@frozen(slots=False)
class Value:
    """What a position leads to for each side: a linear function of its features."""

    sides: tuple[str, ...]
    turns: float
    """Of a usual game."""
    features: tuple[str, ...]
    centres: str
    scales: str
    weights: str
    """By term. For each side the lead that is yet to come, and then for each its win."""
    odds: str
    """By side: a logistic curve that turns the two into a chance, fitted on games that the weights were not."""

    def __attrs_post_init__(self) -> None:
        if not (self.turns > 0 and (self._arrays[1] > 0).all()):
            raise ValueError("its turns and scales must be above 0.")

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.features)}

    @cached_property
    def _arrays(self) -> tuple[Array, Array, Array, Array]:
        count, sides = len(self.columns), len(self.sides)
        weights, odds = unpacked(self.weights, 2 * count + 2, 2 * sides), unpacked(self.odds, sides, 6)
        return unpacked(self.centres, count), unpacked(self.scales, count), weights, odds

    def of(self, side: str, table: Array, turns: Array, leads: Array) -> tuple[Array, Array]:
        """The final lead and the chance of winning, from each of some positions. The table has its `columns`."""
        (centres, scales, weights, odds), number = self._arrays, self.sides.index(side)
        found = terms((table - centres) / scales, turns / self.turns) @ weights
        final = leads + found[:, number]
        logits = odds_terms(final, found[:, len(self.sides) + number], turns / self.turns) @ odds[number]
        return final, (1 + np.tanh(logits / 2)) / 2


@frozen(slots=False)
class Trees:
    """A sum of regression trees over the traits of a course and of the usual one."""

    traits: tuple[str, ...]
    roots: str
    nodes: str
    """For each: a trait, a threshold, the nodes for at most that and for more, and a value. A leaf names itself."""

    def __attrs_post_init__(self) -> None:
        roots, trait, _, below, above, _ = self._arrays
        limits = ((roots, len(trait)), (below, len(trait)), (above, len(trait)), (trait, len(self.traits) or 1))
        if any(((numbers < 0) | (numbers >= limit)).any() for numbers, limit in limits):
            raise ValueError("a tree names a node or a trait that is not there.")

    @cached_property
    def _arrays(self) -> tuple[Array, ...]:
        trait, threshold, below, above, value = unpacked(self.nodes, -1, 5).T
        roots = unpacked(self.roots, -1).astype(int)
        return roots, trait.astype(int), threshold, below.astype(int), above.astype(int), value

    @cached_property
    def _reading(self) -> tuple[dict[str, int], list[int], Array, Array]:
        """The plain traits, and for each of its own: which that is, and its parts of a course's and the usual's."""
        plain = [name.removeprefix(CHANGE).removeprefix(USUAL) for name in self.traits]
        columns = {name: column for column, name in enumerate(dict.fromkeys(plain))}
        own = [not name.startswith(USUAL) for name in self.traits]
        usual = [name.startswith(USUAL) - name.startswith(CHANGE) for name in self.traits]
        return columns, [columns[name] for name in plain], np.array(own, np.float32), np.array(usual, np.float32)

    def of(self, setting: Features, courses: Sequence[Features]) -> Array:
        """A figure for each course, of which the usual is the first."""
        (roots, trait, threshold, below, above, value), (columns, picks, own, usual) = self._arrays, self._reading
        plain = matrix([setting, *courses], columns)[:, picks]
        plain = plain[1:] + plain[0]
        table, rows = plain * own + plain[0] * usual, np.arange(len(courses))[:, None]
        at = np.tile(roots, (len(courses), 1))
        for _ in range(DEEPEST if self.traits else 0):
            at = np.where(table[rows, trait[at]] <= threshold[at], below[at], above[at])
        figures: Array = value[at].sum(axis=1)
        return figures
