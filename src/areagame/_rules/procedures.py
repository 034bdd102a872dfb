"""Procedures: single rules that variants can wrap."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from attrs import frozen

from areagame._model.errors import PluginError
from areagame._rules.position import Position

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
R = TypeVar("R")


def procedure(rule: F) -> F:
    """Lets variants wrap a rule function, plain or async, whose first argument is the context or position."""

    @functools.wraps(rule)
    def dispatch(position: Position, /, *args: Any, **options: Any) -> Any:
        return position.rules.wrapped.get(rule, rule)(position, *args, **options)

    dispatch.procedure = rule  # type: ignore[attr-defined]
    return cast(F, dispatch)


@frozen
class Wrapping:
    """A variant's change to a procedure."""

    rule: Callable[..., Any]
    wrapper: Callable[..., Any]


def wrap(target: Callable[P, R], wrapper: Callable[Concatenate[Callable[P, R], P], R]) -> Wrapping:
    """For `areagame_procedures`: calls of `target` go to `wrapper`, which first receives the rule that it wraps."""
    if not hasattr(target, "procedure"):
        raise PluginError(f"{getattr(target, '__name__', target)} is not a procedure, so it cannot be wrapped.")
    return Wrapping(target.procedure, wrapper)
