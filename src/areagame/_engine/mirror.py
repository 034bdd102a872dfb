"""A decision as a view has it: the units in its options' values are that view's own copies."""

import copy
import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, Self

import attrs

from areagame._model.decisions import Decision, Option, Outlook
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


class _Mirror:
    """Stands for an original, which it equals, and from which it reads whatever it does not hold itself."""

    _original: Any

    def __init__(self, original: Any, twin: Twin) -> None:
        self._original, self._twin = original, twin

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_original"), name)

    def __eq__(self, other: object) -> bool:
        return self._original is getattr(other, "_original", other)

    def __hash__(self) -> int:
        return hash(self._original)


class _MirroredOption(_Mirror, Option[Any]):
    def __getattr__(self, name: str) -> Any:
        if name != "value":
            return super().__getattr__(name)
        self.value = _with_twins(self._original.value, self._twin)
        return self.value

    def _look(self) -> Outlook:
        outlook: Outlook = self._original._look()
        return outlook

    def because(self, reason: str, rule: str = "") -> Self:
        explained = type(self)(self._original, self._twin)
        explained._reason, explained._rule = reason, rule
        return explained


class MirroredDecision(_Mirror, Decision):
    def __init__(self, original: Decision, twin: Twin) -> None:
        super().__init__(original, twin)
        self.options: Sequence[Option[Any]] = tuple([_MirroredOption(option, twin) for option in original.options])

    def option(self, id: str) -> Option[Any]:
        found = self._original.option(id)
        return next((option for option in self.options if option.id == found.id), _MirroredOption(found, self._twin))
