"""A position as named numbers, read from any game's typed state. What a later version adds is simply not known."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum
from typing import Any

import attrs

from areagame._bots.geography import FAR, Field
from areagame._model.state import State, Unit
from areagame._rules.position import Position
from areagame.boards._memo import Memo

Features = dict[str, float]

_UNREAD = ("id", "name", "side", "place")
_SORTING = ("kind", "type", "role", "icon")
_NUMBER = (int, float)
_MOST_CLASSES = 1000
SMALL_BOARD = 32
"""On one with no more places, the strength on each is a feature."""


def lead(scores: Mapping[str, float], side: str | None) -> float:
    """A side's score less that of the best of the others."""
    return scores.get(side or "", 0) - max((score for each, score in scores.items() if each != side), default=0)


def _fields(kind: type) -> tuple[str, ...]:
    names = [each.name for each in attrs.fields(kind)] if attrs.has(kind) else getattr(kind, "_fields", ())
    return tuple(name for name in names if not (issubclass(kind, Unit) and name in _UNREAD))


fields_of: Memo[type, tuple[str, ...]] = Memo(_fields, _MOST_CLASSES)
_sorting: Memo[type, list[str]] = Memo(lambda kind: [name for name in _SORTING if name in _fields(kind)], _MOST_CLASSES)


def add(found: Features, name: str, value: Any, depth: int = 2) -> None:
    """A number is added as it is, a word as a 1 under its own name, and a list as its length and its items."""
    if not value:
        return
    if isinstance(value, _NUMBER):
        found[name] += value
    elif isinstance(value, Enum | str):
        found[f"{name}={getattr(value, 'value', value)}"] += 1
    elif depth and not isinstance(value, Unit):
        for field in fields_of[type(value)]:
            add(found, f"{name}.{field}", getattr(value, field), depth - 1)
        if isinstance(value, dict):
            found[f"{name}.count"] += len(value)
            for key, item in value.items():
                add(found, f"{name}.{key}", item, depth - 1)
        elif type(value) in (list, tuple):
            found[f"{name}.count"] += len(value)
            for item in value:
                add(found, name, item, 0)


def sort_of(unit: Unit) -> str:
    """Its side, its class and whatever field says what kind of unit it is."""
    kind = next(filter(None, (getattr(unit, name, None) for name in _sorting[type(unit)])), "")
    return f"{unit.side}.{type(unit).__name__}.{getattr(kind, 'value', kind)}"


def parts_of(state: State) -> Features:
    found: Features = defaultdict(float)
    for kind, part in state.parts.items():
        add(found, kind.__name__, part, 3)
    return found


def features(position: Position) -> Features:
    """Of a position with no secrets blanked: a real one in training, and an imagined one in play."""
    state, scores = position.state, position.scores()
    found: Features = defaultdict(float, {f"turn={state.turn}": 1, f"phase={state.phase}": 1})
    found |= {f"score.{side}": score for side, score in scores.items()}
    found |= parts_of(state)
    fields = {side.id: Field(position, side.id) for side in position.rules.sides if not side.automated}
    for unit in state.units.values():
        _add_unit(found, position, unit, fields.get(unit.side))
    for side, field in fields.items():
        _add_objectives(found, f"{side}.wanted", field, field.wanted)
        _add_objectives(found, f"{side}.held", field, field.held)
    return found


def _add_unit(found: Features, position: Position, unit: Unit, field: Field | None) -> None:
    place, strength = unit.place, position.strength(unit)
    sort = sort_of(unit) + (".off" if place is None else "")
    found[sort] += 1
    found[f"{sort}.strength"] += strength
    found[f"{unit.side}.strength"] += strength
    for name in fields_of[type(unit)]:
        if (value := getattr(unit, name)) and name != "strength":
            if isinstance(value, _NUMBER):
                found[f"{sort}.{name}"] += value
            elif isinstance(value, Enum):
                found[f"{sort}.{name}={value.value}"] += 1
    if place is None:
        return
    if len(position.board.places) <= SMALL_BOARD and place in position.board.places:
        found[f"{unit.side}@{place}"] += 1
    if field is not None:
        x, y = position.board.point(place)
        found[f"{sort}.x"] += x
        found[f"{sort}.y"] += y
        enemies, (pull, walk) = field.presence(field.enemies, place), field.pull(field.wanted, place)
        found[f"{sort}.ground={field.geography.ground[place]}"] += 1
        found[f"{sort}.pull"] += pull
        found[f"{sort}.strong-pull"] += pull * strength
        found[f"{sort}.near-goal"] += 1 / (1 + walk)
        found[f"{sort}.on-goal"] += field.wanted.get(place, 0) + field.held.get(place, 0)
        found[f"{sort}.engaged"] += enemies.here + enemies.beside
        found[f"{sort}.threatened"] += enemies.about
        found[f"{sort}.near-enemy"] += 1 / (1 + enemies.nearest)


def _add_objectives(found: Features, name: str, field: Field, goals: Mapping[str, float]) -> None:
    for goal, worth in goals.items():
        walks = field.geography.walk[goal]
        walk = min(map(walks.__getitem__, field.friends), default=FAR)
        ours, theirs, guards = (
            field.about(field.friends, goal),
            field.about(field.enemies, goal),
            field.enemies.get(goal, 0),
        )
        found[name] += worth
        found[f"{name}.close"] += worth / (1 + walk)
        found[f"{name}.in-reach"] += worth / (1 + (walk / 6) ** 2)
        found[f"{name}.share"] += worth * ours / (1 + ours + theirs)
        found[f"{name}.open"] += worth / (1 + walk / 2) / (1 + guards)
        found[f"{name}.guarded"] += worth * bool(guards)
        found[f"{name}.manned"] += worth * (goal in field.friends)
