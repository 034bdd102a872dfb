"""A view as a vector of fixed length, with a name for each element."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from areagame._engine.game import View

LIMIT = 4.0
"""A number is divided by the largest that the survey saw, and cut off here."""
_MOST_VALUES = 32
"""A text with more values than this has no element for each."""
_MOST_ITEMS = 128
_FIXED = ("id", "name", "type", "side")

Fact = tuple[str, str, str, str | float]
"""Whose it is, the sort of thing that is (a type of unit, say), the field and the value."""


def facts(view: View) -> Iterator[Fact]:
    """All that a side knows of the position and of its pending decision."""
    data, decision = view.snapshot(), view.decision
    yield "", "", "turn", data["turn"]
    yield "", "", "phase[]", data["phase"]
    yield "", "", "side", view.side or ""
    for side, score in view.scores().items():
        yield "", "", f"score.{side}", score
    for field, value in _leaves("parts", data["parts"]):
        yield "", "", field, value
    for id, unit in data["units"].items():
        yield from _unit(view, f"units.{id}.", unit["type"], unit)
        if unit["place"] is not None:
            yield "", "", f"at.{unit['side']}.{unit['place']}", 1
    if decision is not None:
        yield "", "", "decision[]", decision.kind
        if acting := data["units"].get(decision.unit):
            yield "", "", "acting[]", acting["id"]
            yield from _unit(view, "acting.", "acting", acting)


def _unit(view: View, owner: str, sort: str, unit: dict[str, Any]) -> Iterator[Fact]:
    yield owner, sort, "present", 1
    if unit["place"] is not None:
        x, y = view.board.point(unit["place"])
        yield from ((owner, sort, "on-board", 1), (owner, sort, "x", x), (owner, sort, "y", y))
    for key, held in unit.items():
        if key not in _FIXED:
            for field, value in _leaves(key, held):
                yield owner, sort, field, value


def _leaves(field: str, value: Any) -> Iterator[tuple[str, str | float]]:
    """A list gives its length and its items, which add up: a hand of cards becomes a count of each."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(f"{field}.{key}", item)
    elif isinstance(value, list):
        yield f"{field}.length", len(value)
        for item in value:
            yield from _leaves(f"{field}[]", item)
    elif value is not None:
        yield field, value


def _name(owner: str, field: str, value: str | float) -> str:
    return f"{owner}{field}={value}" if isinstance(value, str) else f"{owner}{field}"


class Features:
    """What some positions showed of a game. Each unit gets the elements that any of its type needed."""

    def __init__(self, views: Iterable[View]) -> None:
        owners: dict[str, set[str]] = defaultdict(set)
        largest: dict[tuple[str, str], float] = {}
        texts: dict[tuple[str, str], set[str]] = defaultdict(set)
        counts: set[str] = set()
        for view in views:
            if not counts:
                counts = {f"at.{side.id}.{place}" for side in view.rules.sides for place in view.board.places}
            for owner, sort, field, value in facts(view):
                owners[sort].add(owner)
                if isinstance(value, str):
                    texts[sort, field].add(value)
                elif owner or not field.startswith("at."):
                    largest[sort, field] = max(abs(value), largest.get((sort, field), 1))
        scales = dict.fromkeys(counts, 1.0)
        for (sort, field), scale in largest.items():
            scales |= {_name(owner, field, 0): scale for owner in owners[sort]}
        for (sort, field), values in texts.items():
            if len(values) <= (_MOST_ITEMS if field.endswith("[]") else _MOST_VALUES):
                scales |= {_name(owner, field, value): 1.0 for owner in owners[sort] for value in values}
        self.names = tuple(sorted(scales))
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._scales = np.array([scales[name] for name in self.names])

    def of(self, view: View) -> NDArray[np.float32]:
        vector = [0.0] * len(self.names)
        for owner, _, field, value in facts(view):
            if (number := self._numbers.get(_name(owner, field, value))) is not None:
                vector[number] += 1 if isinstance(value, str) else value
        scaled: NDArray[np.float32] = np.clip(vector / self._scales, -LIMIT, LIMIT).astype(np.float32)
        return scaled
