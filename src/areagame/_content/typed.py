"""Plain data into typed objects with cattrs, strictly, and with complaints in a user's terms."""

import enum
import json
import math
import re
from collections import abc, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Annotated, Any, Literal, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import configure_union_passthrough

from areagame._model.errors import AreagameError, fold, hint, match
from areagame._model.fields import field_types, marks_of, unmarked
from areagame._model.marks import Ref, Within

Hook = Callable[[Any, Any], Any]
Path = tuple[str, ...]

TYPED_BY_HAND = Within(-1_000_000, 1_000_000)
"""The limits of a number whose field states none."""
REACHED_IN_PLAY = Within(-math.inf, math.inf)

_COLLECTIONS: dict[Any, Any] = {
    **dict.fromkeys((tuple, abc.Sequence, abc.Collection, abc.Iterable), tuple),
    **dict.fromkeys((list, abc.MutableSequence), list),
    **dict.fromkeys((frozenset, abc.Set), frozenset),
    **dict.fromkeys((set, abc.MutableSet), set),
    deque: deque,
}
"""What a list in the data becomes, by the type that is declared."""

_converter = cattrs.Converter()
configure_union_passthrough(int | float | str | bool | None, _converter)


@attrs.frozen
class _Reading:
    components: Mapping[str, Any]
    numbers: Within | None
    """None takes every plain value as it is."""
    names: dict[Ref, "Names"] = attrs.field(factory=dict)


_reading: ContextVar[_Reading] = ContextVar("reading")


class Names:
    """Finds the known name that a typed one stands for, as `match` does, but quickly among many."""

    def __init__(self, known: Iterable[str]) -> None:
        self.known = dict.fromkeys(known)
        self._folded: dict[str, str | None] = {}

    def find(self, typed: str) -> str | None:
        if typed in self.known:
            return typed
        if not self._folded:
            for name in self.known:
                folded = fold(name)
                self._folded[folded] = None if folded in self._folded else name
        return self._folded.get(fold(typed))


class Misfit(AreagameError):
    """A value that does not fit its place in the data."""

    def __init__(self, path: Path, cause: str, missing: bool = False) -> None:
        super().__init__(f"{'.'.join(path)}: {cause}" if path else cause)
        self.path = path
        self.cause = cause
        self.missing = missing


def key_of(name: str) -> str:
    """How TOML spells a field's name."""
    return name.strip("_").replace("_", "-")


def shown(value: object) -> str:
    """A value as its user typed it."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return json.dumps(value, ensure_ascii=False, default=str)[:60]


def _expect(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"it must be {wanted}, not {shown(value)}.")


def _number(value: Any, kind: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,18}(\.\d+)?", text := fold(value), re.ASCII):
        value = float(text) if "." in text else int(text)
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, (int, kind)) or not math.isfinite(value):
        raise ValueError(f"it must be a {'whole ' if kind is int else ''}number, not {shown(value)}.")
    return value


def _bounded(value: Any, limits: Within) -> Any:
    if value < limits.low:
        raise ValueError(f"it must be at least {limits.low:,}, not {value}.")
    if value > limits.high:
        raise ValueError(f"it must be at most {limits.high:,}, not {value}.")
    return value


def _text(value: Any) -> str:
    if type(value) is not int:  # an id such as 315 is often typed without quotes
        _expect(value, str, "text")
    return str(value)


def _flag(value: Any) -> bool:
    _expect(value, bool, "true or false")
    return bool(value)


def _one_of(value: Any, kind: Any) -> Any:
    members = {str(each): each for each in get_args(kind)} or {str(each.value): each for each in kind}
    found = match(str(value), members) if isinstance(value, str | int) else None
    if found is None:
        raise ValueError(f"{shown(value)} is not allowed here. {hint(str(value), members)}")
    return members[found]


def _section(dotted: str) -> Iterable[str]:
    found: Any = _reading.get().components
    for key in dotted.split("."):
        found = found.get(key) if isinstance(found, dict) else None
    return [key for key in found if key != "source"] if isinstance(found, dict | list) else []


def _referred(value: str, ref: Ref) -> str:
    names = _reading.get().names
    if ref not in names:
        names[ref] = Names(key for section in ref.sections for key in _section(section))
    if (meant := names[ref].find(value)) is None:
        raise ValueError(f"there is no {shown(value)} in {' or '.join(ref.sections)}. {hint(value, names[ref].known)}")
    return meant


def _marked(kind: Any) -> Hook:
    inner, marks = unmarked(kind), marks_of(kind)
    is_bounded = inner in (int, float) and any(isinstance(mark, Within) for mark in marks)
    hook: Hook = _number if is_bounded else _converter.get_structure_hook(inner)

    def structure(value: Any, _: Any) -> Any:
        if _reading.get().numbers is None:
            return _converter.structure(value, inner)
        value = hook(value, inner)
        for mark in marks if value is not None else ():
            if isinstance(mark, Within):
                value = _bounded(value, mark)
            elif isinstance(mark, Ref):
                value = _referred(value, mark)
        return value

    return structure


def _sequence(kind: Any) -> Hook:
    origin, args = get_origin(kind) or kind, get_args(kind) or (Any, ...)
    is_fixed = origin is tuple and args[-1] is not ...
    origin = _COLLECTIONS[origin]
    any_length: Hook = list_structure_factory(list.__class_getitem__(args[0]), _converter)  # type: ignore[arg-type]

    def structure(value: Any, _: Any) -> Any:
        _expect(value, (list, tuple), "a list in [brackets]")
        if not is_fixed:
            return origin(any_length(value, kind))
        if len(value) != len(args):
            raise ValueError(f"it must be a list of {len(args)}, not of {len(value)}.")
        return tuple(_converter.structure(item, arg) for item, arg in zip(value, args, strict=True))

    return structure


def _mapping(kind: Any) -> Hook:
    hook: Hook = mapping_structure_factory(kind, _converter)

    def structure(value: Any, _: Any) -> Any:
        _expect(value, dict, "a table")
        typed = hook(value, kind)
        if len(typed) < len(value):
            raise ValueError("a key of it is given twice, in two spellings.")
        return typed

    return structure


def _record(kind: type) -> Hook:
    fields = {key_of(each.name): each for each in attrs.fields(kind) if each.init}
    spellings = fields | {each.name: each for each in fields.values()}
    attrs.resolve_types(kind, include_extras=True)
    # Annotated types get their hooks here, since cattrs would read a class-level mark as its own.
    hooks = {name: cattrs.override(struct_hook=_lazily(hint)) for name, hint in field_types(kind).items()}
    hook: Hook = make_dict_structure_fn(kind, _converter, **hooks)  # type: ignore[arg-type]

    def structure(value: Any, _: Any) -> Any:
        _expect(value, dict, "a table")
        named = {}
        for key, item in value.items():
            if (field := spellings.get(key) or fields.get(fold(key))) is None:
                raise Misfit((key,), f"there is no such key. {hint(key, fields)}")
            if field.name in named:
                raise Misfit((key,), "it is given twice, in two spellings.")
            named[field.name] = item
        if len(named) < len(fields):
            lacking = [key for key, each in fields.items() if each.default is attrs.NOTHING and each.name not in named]
            if lacking:
                raise Misfit((), f"it lacks {', '.join(lacking)}.", missing=True)
        return hook(named, kind)

    return structure


def _of_origin(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: (get_origin(kind) or kind) in origins


def _lazily(kind: Any) -> Hook:
    return lambda value, _: _converter.structure(value, kind)


def _plain(value: Any, kind: Any) -> Any:
    if (numbers := _reading.get().numbers) is None:
        is_key = kind is int and isinstance(value, str) and re.fullmatch(r"-?[0-9]+", value)
        return int(value) if is_key else value
    if issubclass(kind, str):
        return _text(value)
    return _flag(value) if kind is bool else _bounded(_number(value, int if issubclass(kind, int) else float), numbers)


for _kind in (int, float, bool):
    _converter.register_structure_hook(_kind, _plain)
_converter.register_structure_hook_factory(attrs.has, _record)
_converter.register_structure_hook_factory(_of_origin(*_COLLECTIONS), _sequence)
_converter.register_structure_hook_factory(_of_origin(dict, Mapping, abc.MutableMapping), _mapping)
_converter.register_structure_hook_factory(_of_origin(Annotated), _marked)
_converter.register_structure_hook_func(_of_origin(Literal), _one_of)
for _base in (enum.Enum, enum.StrEnum, enum.IntEnum):
    _converter.register_structure_hook(_base, _one_of)
_converter.register_structure_hook(str, _plain)


def _misfits(error: BaseException, path: Path) -> Iterator[Misfit]:
    if isinstance(error, cattrs.ClassValidationError):
        in_fields, in_class = error.group_exceptions()
        for inner, note in in_fields:
            yield from _misfits(inner, (*path, key_of(note.name)))
        for inner in in_class:
            yield from _misfits(inner, path)
    elif isinstance(error, cattrs.IterableValidationError):
        for inner, item in error.group_exceptions()[0]:
            yield from _misfits(inner, (*path, str(item.index + 1 if isinstance(item.index, int) else item.index)))
    elif isinstance(error, Misfit):
        yield Misfit(path + error.path, error.cause, error.missing)
    else:
        # A class's own check says "key: cause", where the key is a dotted path below it.
        key, _, cause = text.partition(": ") if re.match(r"[^\s:]+: ", text := str(error)) else ("", "", text)
        cause = cause if isinstance(error, ValueError | AreagameError) else f"{type(error).__name__}: {cause}"
        cause = cause if cause.endswith((".", "?")) else f"{cause}."
        yield Misfit((*path, *filter(None, key.split("."))), cause, missing=cause.startswith("it lacks "))


def structure(
    data: object, kind: Any, components: Mapping[str, Any], path: Path = (), numbers: Within | None = TYPED_BY_HAND
) -> Any:
    """Builds a typed value, or raises a `Misfit`. `Ref`s are looked up in the components."""
    token = _reading.set(_Reading(components, numbers))
    try:
        return _converter.structure(data, kind)
    except Exception as error:
        raise next(_misfits(error, path), Misfit(path, f"{error}.")) from None
    finally:
        _reading.reset(token)
