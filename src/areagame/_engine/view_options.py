"""A decision as a view has it: the units in its options' values are that view's own copies."""

import copy
import dataclasses
from collections.abc import Callable
from functools import cached_property
from typing import Any

import attrs

from areagame._model.decisions import Decision
from areagame._model.options import Option, Outlook
from areagame._model.state import Unit

Twin = Callable[[Unit], Unit]

_DEEPEST = 4


def _with_twins(value: Any, twin: Twin, depth: int = 0) -> Any:
    """A value with each unit swapped for its twin. One that holds no unit is given back itself."""
    if isinstance(value, Unit):
        return twin(value)
    if value is None or isinstance(value, str | int | type) or depth > _DEEPEST:
        return value
    kind: Any = type(value)
    if isinstance(value, tuple | list):
        items = [_with_twins(item, twin, depth + 1) for item in value]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        return getattr(kind, "_make", kind)(items)
    fields = (
        attrs.fields(kind) if attrs.has(kind) else dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    )
    swapped = value
    for field in fields:
        old = getattr(value, field.name)
        if (new := _with_twins(old, twin, depth + 1)) is not old:
            swapped = copy.copy(value) if swapped is value else swapped
            object.__setattr__(swapped, field.name, new)
    return swapped


class _Seen:
    """Stands for an original, which it equals."""

    original: Any
    _twin: Twin

    def __eq__(self, other: object) -> bool:
        return self.original is getattr(other, "original", other)

    def __hash__(self) -> int:
        return hash(self.original)


class _SeenOption(_Seen, Option[Any]):
    def __init__(self, original: Option[Any], twin: Twin) -> None:
        vars(self).update(vars(original), original=original, _twin=twin)
        del vars(self)["value"]

    @cached_property
    def value(self) -> Any:
        return _with_twins(self.original.value, self._twin)

    @property
    def outlook(self) -> Outlook:
        outlook: Outlook = self.original.outlook
        return outlook


class SeenDecision(_Seen, Decision):
    def __init__(self, original: Decision, twin: Twin) -> None:
        options = tuple([_SeenOption(option, twin) for option in original.options])
        vars(self).update(vars(original), original=original, _twin=twin, _options=options)

    def option(self, id: str) -> Option[Any]:
        found = super().option(id)
        return found if isinstance(found, _SeenOption) else _SeenOption(found, self._twin)
