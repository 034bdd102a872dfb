"""Setting one value of a position, under a paused phase."""

from collections.abc import Iterator
from typing import Any, get_args

import attrs

from areagame._content.typed import structure
from areagame._model.errors import AreagameError, resolve
from areagame._model.fields import bare, field_types, plain
from areagame._model.secrets import secret_fields
from areagame._model.state import Unit
from areagame._rules.context import Context

_FIXED = ("id", "name", "side")


def correct(ctx: Context, key: str, value: Any, rule: str, paused: object) -> None:
    """Sets the value at a dotted path of the snapshot and logs it. `units.<id>` set to None removes that unit."""
    section, _, rest = key.partition(".")
    section = resolve(section, ["units", "parts"], "A correction starts with units or parts, not")
    tags = ctx._rules.tags
    records = ctx.state.units if section == "units" else {tags[kind]: part for kind, part in ctx.state.parts.items()}
    name, rest = _step(rest, list(records), section)
    record = records[name]
    if rest:
        told, args = _set(ctx, record, rest, value, f"{section}.{name}")
    elif isinstance(record, Unit) and value is None:
        if any(held is record for held in _held_by(paused)):
            raise AreagameError(f"{record} is in the middle of an action. Remove it once that is over.")
        ctx.remove(record)
        told, args = "Correction: {} is removed.", (record,)
    else:
        raise AreagameError(f"Name one value of it, such as {section}.{name}.{next(reversed(plain(record)))}.")
    if faults := ctx._faults():
        raise AreagameError(f"The position would be impossible: {faults[0].rstrip('.')}.")
    unlogged, ctx._unlogged = ctx._unlogged, ()  # half a typed roll belongs to the event that it is rolled for
    ctx.log(rule, told, *args, kind="correction")
    ctx._unlogged = unlogged


def _step(path: str, known: list[str], within: str) -> tuple[str, str]:
    """The first key of a dotted path, which may itself hold dots, and the rest."""
    for key in sorted(known, key=len, reverse=True):
        if path == key or path.startswith(f"{key}."):
            return key, path[len(key) + 1 :]
    first, _, rest = path.partition(".")
    return resolve(first, known, f"{within} has no"), rest


def _set(ctx: Context, record: Any, path: str, value: Any, where: str) -> tuple[str, tuple[object, ...]]:
    kind: type = type(record)
    name, rest = _step(path, list(field_types(kind)), where)
    if isinstance(record, Unit) and name in _FIXED:
        raise AreagameError(f"A unit's {name} cannot change.")
    if isinstance(record, Unit) and name == "place" and value is not None:
        value = _place(ctx, str(value))
    hint, old = field_types(kind)[name], getattr(record, name)
    new = structure(_changed(plain(old), hint, rest, value, f"{where}.{name}"), hint, ctx._rules.data, (where, name))
    if isinstance(old, list) and isinstance(new, list):
        old[:] = new  # in place, since the paused phase may hold it
    elif isinstance(old, dict) and isinstance(new, dict):
        old.clear()
        old.update(new)
    else:
        setattr(record, name, new)
    subject = record if isinstance(record, Unit) else where
    if any(name == secret for secret, _ in secret_fields(kind)):
        return "Correction: a secret of {} is changed.", (subject,)
    return "Correction: {}, {} is now {}.", (subject, path, "nothing" if value is None else str(value))


def _place(ctx: Context, typed: str) -> str:
    return typed if typed in ctx.board else resolve(typed, ctx.board.places, "The board has no place")


def _changed(data: Any, hint: Any, path: str, value: Any, where: str) -> Any:
    """Plain data with the value at a path replaced. In a dict, a new key is added and None removes one."""
    if not path:
        return value
    hint = bare(hint)
    if isinstance(data, list):
        index, rest = _step(path, [str(each) for each in range(len(data))], where)
        data[int(index)] = _changed(data[int(index)], get_args(hint)[0], rest, value, f"{where}.{index}")
    elif not isinstance(data, dict):
        raise AreagameError(f'{where} is a single value, with no "{path}" in it.')
    elif attrs.has(hint):
        key, rest = _step(path, list(data), where)
        data[key] = _changed(data[key], field_types(hint)[key], rest, value, f"{where}.{key}")
    elif value is None and path in data:
        del data[path]
    else:
        key, rest = _step(path, list(data), where) if "." in path else (path, "")
        data[key] = _changed(data.get(key), get_args(hint)[1], rest, value, f"{where}.{key}")
    return data


def _held_by(coroutine: Any) -> Iterator[object]:
    """The local values of a paused phase, and of the rules that it is waiting for."""
    while (frame := getattr(coroutine, "cr_frame", None)) is not None:
        for value in frame.f_locals.values():
            yield value
            if type(value) is tuple and frame.f_code is Context.ask.__code__:
                yield from value
        coroutine = coroutine.cr_await
