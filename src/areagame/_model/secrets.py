"""Blanking what a side may not know."""

import functools
from typing import Any, get_args, get_origin

import attrs

from areagame._model.errors import PluginError
from areagame._model.fields import bare, copier_of, field_types, is_optional, marks_of, unmarked
from areagame._model.marks import Secret
from areagame._model.state import State, Unit

UNKNOWN = "?"
"""What stands for each item of a secret list in another side's view."""


@functools.cache
def secret_fields(kind: type) -> tuple[tuple[str, str | None], ...]:
    """The name and declared owner of each secret field of a unit or part."""
    found = []
    for name, hint in field_types(kind).items():
        inner = bare(hint)
        if any(attrs.has(each) and secret_fields(each) for each in map(bare, (inner, *get_args(inner)))):
            raise PluginError(f"{kind.__name__}.{name}: only a unit's or a part's own fields can be Secret.")
        for mark in marks_of(hint):
            if isinstance(mark, Secret):
                _check_secret(kind, name, unmarked(hint), mark)
                found.append((name, mark.owner))
    return tuple(found)


def _check_secret(kind: type, name: str, hint: Any, mark: Secret) -> None:
    if mark.owner is None and not issubclass(kind, Unit):
        if get_origin(hint) is not dict:
            raise PluginError(f"{kind.__name__}.{name}: a Secret needs an owner, unless it is a dict by side.")
        hint = unmarked(get_args(hint)[1])
    if hint != list[str] and not is_optional(hint):
        raise PluginError(f"{kind.__name__}.{name}: a Secret must be a list[str] or allow None.")


def _blank(value: object) -> list[str] | None:
    if isinstance(value, list):
        value[:] = [UNKNOWN] * len(value)  # in place, since a paused phase may hold the list
        return value
    return None


def _blank_fields(record: object, side: str | None) -> None:
    kind: type = type(record)
    for name, owner in secret_fields(kind):
        value = getattr(record, name)
        if owner is None and not isinstance(record, Unit):
            value.update({key: _blank(item) for key, item in value.items() if key != side})
        elif side != (record.side if owner is None and isinstance(record, Unit) else owner):
            setattr(record, name, None if is_optional(unmarked(field_types(kind)[name])) else _blank(value))


def blank(state: State, side: str | None) -> None:
    """Wipes from a state all that a side does not know."""
    for unit in list(state.units.values()):
        if unit.hidden and unit.side != side:
            state.remove(unit)
    for record in (*state.units.values(), *state.parts.values()):
        _blank_fields(record, side)


def as_known_to(state: State, side: str | None) -> State:
    """The state as a side knows it. It shares with the original whatever holds no secret."""

    def known(record: Any) -> Any:
        kind: type = type(record)
        if secret_fields(kind):
            record = copier_of[kind](record)
            _blank_fields(record, side)
        return record

    seen = State(state.turn, state.phase, state.units, state.parts.copy())
    for kind in filter(secret_fields, state.parts):
        seen.parts[kind] = known(state.parts[kind])
    kinds: set[type | None] = {None if unit.hidden else type(unit) for unit in state.units.values()}
    if None in kinds or any(map(secret_fields, kinds)):
        seen.units = {key: known(unit) for key, unit in state.units.items() if not unit.hidden or unit.side == side}
    else:
        seen.by_type = state.by_type
    return seen
