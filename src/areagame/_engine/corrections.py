"""Setting one value of a position, under a paused phase."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, get_args

import attrs

from areagame._content.typed import structure
from areagame._engine.history import Entry
from areagame._model.decisions import DICE
from areagame._model.errors import AreagameError, fold, match, resolve
from areagame._model.fields import bare, field_types, is_frozen, is_optional, plain, unmarked
from areagame._model.marks import Within
from areagame._model.secrets import blank, secret_fields
from areagame._model.state import Unit
from areagame._model.text import listed
from areagame._rules.context import Context
from areagame._rules.ruleset import TURN, RuleSet

Told = tuple[str, tuple[object, ...]]
"""The text of an event, and its arguments."""

_MOST_DEALS = 100
_FIXED = ("type", "id", "name", "side")


def correct(ctx: Context, rules: RuleSet, entry: Entry, rule: str, paused: object) -> None:
    """Sets the value at a dotted path of the snapshot and logs it. `units.<id>` set to None removes that unit,
    and set to all the values of one adds it.

    If a side makes it, secrets that it would clash with are dealt anew, since a refusal would give them away.
    """
    section, _, rest = entry.id.partition(".")
    section = resolve(section, ["units", "parts", "turn"], "A correction starts with units, parts or turn, not")
    value, side = json.loads(entry.note), entry.side
    told, args = (
        _set_turn(ctx, rules, rest, value)
        if section == "turn"
        else _change(ctx, rules, section, rest, value, side, paused)
    )
    unlogged, disclosures = ctx.record.dice, ctx.chance.disclosures
    faults = ctx.faults()
    for _ in range(_MOST_DEALS if faults and side and rules.dealers else 0):
        try:
            deal_anew(ctx, rules, None if side == DICE else side)
        except Exception:  # no deal fits, so what the side sees is impossible by itself
            blank(ctx.state, side)
            faults = ctx.faults() or ["no way of dealing the secrets fits it"]
            break
        if not (faults := ctx.faults()):
            break
    if faults:
        raise AreagameError(f"The position would be impossible: {faults[0].rstrip('.')}.")
    ctx.record.dice = ()  # half a typed roll belongs to the event that it is rolled for
    ctx.log(rule, told, *args, kind="correction")
    ctx.record.dice, ctx.chance.disclosures = unlogged, disclosures


def deal_anew(ctx: Context, rules: RuleSet, side: str | None) -> None:
    """Replaces all that a side does not know."""
    blank(ctx.state, side)
    for deal in rules.dealers:
        deal(ctx, side)


def _set_turn(ctx: Context, rules: RuleSet, rest: str, value: Any) -> Told:
    if rest:
        raise AreagameError(f'turn is a single value, with no "{rest}" in it.')
    if all(phase.id != ctx.state.phase for phase in rules.stages[TURN]):
        raise AreagameError("The turn can be changed only during a turn.")
    ctx.state.turn = structure(value, Annotated[int, Within(1, rules.victory.last_turn)], {}, ("turn",))
    return "Correction: it is now turn {}.", (ctx.state.turn,)


def _change(ctx: Context, rules: RuleSet, section: str, rest: str, value: Any, side: str, paused: object) -> Told:
    tags = rules.tags
    units = {id: unit for id, unit in ctx.state.units.items() if not (side and unit.hidden and unit.side != side)}
    records = units if section == "units" else {tags[kind]: part for kind, part in ctx.state.parts.items()}
    if section == "units" and isinstance(value, dict) and value.get("id") == rest:
        return _add(ctx, rules, value)
    name, rest = _step(rest, list(records), section)
    record = records[name]
    if rest:
        return _set(ctx, rules, record, rest, value, side, f"{section}.{name}")
    if not isinstance(record, Unit) or value is not None:
        example = next(reversed(plain(record)), "")
        raise AreagameError(f"Name one value of it, such as {section}.{name}.{example}.")
    if any(held is record for held in _held_by(paused)):
        raise AreagameError(f"{record} is in the middle of an action. Remove it once that is over.")
    ctx.remove(record)
    return "Correction: {} is removed.", (record,)


def _add(ctx: Context, rules: RuleSet, values: dict[str, Any]) -> Told:
    kinds = {tag: kind for kind, tag in rules.tags.items() if issubclass(kind, Unit)}
    kind = kinds[resolve(str(values.pop("type", "")), kinds, "There is no type of unit")]
    if values.get("place") is not None:
        values["place"] = _place(ctx, str(values["place"]))
    unit: Unit = structure(values, kind, rules.data, ("units", values["id"]))
    unit.side = resolve(unit.side, [side.id for side in rules.sides], "There is no side")
    if match(unit.id, ctx.state.units) is not None or not unit.id.strip():
        raise AreagameError("Give it another id.")
    ctx.add(unit)
    return "Correction: {} comes into play{}.", (unit, f" in {ctx.board.name(unit.place)}" if unit.place else "")


def _step(path: str, known: list[str], within: str) -> tuple[str, str]:
    """The first key of a dotted path, which may itself hold dots, and the rest."""
    for key in sorted(known, key=len, reverse=True):
        if path == key or path.startswith(f"{key}."):
            return key, path[len(key) + 1 :]
    first, _, rest = path.partition(".")
    return resolve(first, known, f"{within} has no"), rest


def _set(ctx: Context, rules: RuleSet, record: Any, path: str, value: Any, side: str, where: str) -> Told:
    kind: type = type(record)
    name, rest = _step(path, [*field_types(kind), *(["type"] if isinstance(record, Unit) else [])], where)
    if isinstance(record, Unit) and name in _FIXED:
        raise AreagameError(f"A unit's {name} cannot change.")
    if isinstance(record, Unit) and name == "place" and value is not None:
        value = _place(ctx, str(value))
    owners = dict(secret_fields(kind))
    if side and name in owners:
        owner = owners[name] or (record.side if isinstance(record, Unit) else rest.partition(".")[0])
        if fold(owner) != fold(side):
            raise AreagameError("It is not yours to see.")
    hint, old = field_types(kind)[name], getattr(record, name)
    new = structure(_changed(plain(old), hint, rest, value, f"{where}.{name}"), hint, rules.data, (where, name))
    setattr(record, name, _refilled(old, new))
    subject = record if isinstance(record, Unit) else where
    if name in owners:
        return "Correction: a secret of {} is changed.", (subject,)
    return "Correction: {}, {} is now {}.", (subject, path, _in_words(value))


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return listed(map(_in_words, value))
    return "nothing" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _refilled(old: Any, new: Any) -> Any:
    """The new value, in the old lists, dicts and records as far as it can be: the paused phase may hold those."""
    if plain(old) == plain(new) and type(old) is type(new):
        return old
    if isinstance(old, list) and isinstance(new, list):
        old[:] = map(_refilled, old.copy(), new) if len(old) == len(new) else new
    elif isinstance(old, dict) and isinstance(new, dict):
        items = {key: _refilled(old.get(key), item) for key, item in new.items()}
        old.clear()
        old.update(items)
    elif type(old) is type(new) and attrs.has(kind := type(old)) and not is_frozen(kind):
        for name in field_types(kind):
            setattr(old, name, _refilled(getattr(old, name), getattr(new, name)))
    else:
        return new
    return old


def _place(ctx: Context, typed: str) -> str:
    return typed if typed in ctx.board else resolve(typed, ctx.board.places, "The board has no place")


def _changed(data: Any, hint: Any, path: str, value: Any, where: str) -> Any:
    """Plain data with the value at a path replaced. A new key is added, and None removes an item."""
    if not path:
        return value
    hint = bare(hint)
    key: Any
    if isinstance(data, list):
        index, rest = _step(path, [str(each) for each in range(len(data))], where)
        key, args = int(index), get_args(hint)
        item, old = args[0] if len(args) == 1 or args[1] is ... else args[key], data[key]
    elif not isinstance(data, dict):
        raise AreagameError(f'{where} is a single value, with no "{path}" in it.')
    elif attrs.has(hint):
        key, rest = _step(path, list(data), where)
        item, old = field_types(hint)[key], data[key]
    else:
        meant = match(path, data)
        is_new = meant is None and "." not in path and value is not None
        key, rest = (path, "") if is_new else _step(meant or path, list(data), where)
        item, old = get_args(hint)[1], data.get(key)
    if value is None and not rest and not attrs.has(hint) and not is_optional(unmarked(item)):
        del data[key]
    else:
        data[key] = _changed(old, item, rest, value, f"{where}.{key}")
    return data


def _held_by(coroutine: Any) -> Iterator[object]:
    """The local values of a paused phase, and of the rules that it is waiting for."""
    while (frame := getattr(coroutine, "cr_frame", None)) is not None:
        for value in frame.f_locals.values():
            yield value
            if type(value) is tuple and frame.f_code is Context.ask.__code__:
                yield from value
        coroutine = coroutine.cr_await
