"""What the declared types of a state class tell: how to copy it, and how to spell it as plain data."""

import enum
import functools
import math
import types
from collections.abc import Callable
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from areagame._model.errors import PluginError

_ALLOWED = "finite numbers, text, enums, None, attrs classes, and lists, tuples and dicts of these"


@functools.cache
def field_types(kind: type) -> dict[str, Any]:
    """The types of the fields that an attrs class takes, with their `Annotated` marks."""
    hints = get_type_hints(kind, include_extras=True)
    return {each.name: hints.get(each.name, Any) for each in attrs.fields(kind) if each.init}


def unmarked(hint: Any) -> Any:
    """A type without its `Annotated` marks."""
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def marks_of(hint: Any) -> tuple[object, ...]:
    """The `Annotated` marks of a type."""
    return get_args(hint)[1:] if get_origin(hint) is Annotated else ()


def is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, types.UnionType)


def is_optional(hint: Any) -> bool:
    return is_union(hint) and type(None) in get_args(hint)


def is_frozen(kind: type) -> bool:
    return getattr(kind.__setattr__, "__name__", "") == "_frozen_setattrs"


def bare(hint: Any) -> Any:
    """A type without its marks and without `| None`."""
    hint = unmarked(hint)
    if is_optional(hint) and len(get_args(hint)) == 2:
        return unmarked(next(each for each in get_args(hint) if each is not type(None)))
    return hint


def plain(value: Any) -> Any:
    """A value of the state as JSON-ready data."""
    if isinstance(value, enum.Enum):
        return value.value
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, dict):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if attrs.has(type(value)):
        kind: type = type(value)
        return {name: plain(getattr(value, name)) for name in field_types(kind)}
    raise PluginError(f"The state holds {value!r}. It can hold only {_ALLOWED}.")


def _copy_code(hint: Any, value: str, depth: int = 0) -> str:
    """An expression that copies `value`: that same text if the type is immutable."""
    hint = unmarked(hint)
    origin, args = get_origin(hint), get_args(hint)
    if origin is Literal or hint in (int, float, str, bool, type(None)) or isinstance(hint, enum.EnumType):
        return value
    if is_union(hint):
        copies = [code for each in args if (code := _copy_code(each, value, depth)) != value]
        if not copies:
            return value
        if len(args) == 2 and is_optional(hint):
            return f"(None if {value} is None else {copies[0]})"
    elif origin in (list, dict, tuple):
        return _collection_code(hint, value, depth)
    elif isinstance(hint, type) and attrs.has(hint):
        return _record_code(hint, value)
    raise TypeError(f"{getattr(hint, '__name__', hint)} cannot be in the state, which holds only {_ALLOWED}")


def _collection_code(hint: Any, value: str, depth: int) -> str:
    origin, item, key = get_origin(hint), f"item{depth}", f"key{depth}"
    if origin is dict and (get_origin(keys := bare(get_args(hint)[0])) is tuple or attrs.has(keys) or keys is bool):
        raise TypeError("the keys of a dict in the state are text, whole numbers or enums")
    copies = [_copy_code(each, item, depth + 1) for each in get_args(hint) if each is not ...]
    if all(code == item for code in copies):
        return value if origin is tuple else f"{value}.copy()"
    if origin is list:
        return f"[{copies[0]} for {item} in {value}]"
    if origin is dict:
        return f"{{{key}: {copies[1]} for {key}, {item} in {value}.items()}}"
    raise TypeError("a tuple in the state holds nothing changeable: use a list")


def _record_code(kind: type, value: str) -> str:
    if hasattr(kind, "__attrs_init_subclass__") and "hidden" in field_types(kind):
        raise TypeError(f"{kind.__name__} is a unit: keep its id")
    if is_frozen(kind) and all(_copy_code(hint, "same") == "same" for hint in field_types(kind).values()):
        return value
    copier_of[kind]  # refuses a wrong field now and not in play
    return f"copier_of[type({value})]({value})"


class _Copiers(dict[type, Callable[[Any], Any]]):
    """Field-wise copiers, each compiled on first use: forty times as fast as `copy.deepcopy`."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        lines = ["def copy(old):", "    new = make(kind)"]
        plainly = kind.__setattr__ is object.__setattr__  # type: ignore[comparison-overlap]
        for each in attrs.fields(kind):
            try:
                if not each.init:
                    raise TypeError("a field with init=False could not be saved")
                code = _copy_code(field_types(kind)[each.name], f"old.{each.name}")
            except (TypeError, NameError) as error:
                raise PluginError(f"{kind.__name__}.{each.name}: {error}.") from None
            lines.append(f"    new.{each.name} = {code}" if plainly else f"    put(new, {each.name!r}, {code})")
        names: dict[str, Any] = {"make": object.__new__, "put": object.__setattr__, "kind": kind, "copier_of": self}
        exec("\n".join([*lines, "    return new"]), names)
        self[kind] = names["copy"]
        return self[kind]


copier_of = _Copiers()
