"""Procedures: single rules that variants can wrap."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from attrs import frozen

from areagame._model.errors import PluginError

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
R = TypeVar("R")


def procedure(rule: F) -> F:
    """Lets variants wrap a rule function, plain or async, whose first argument is the context or position."""

    # Rules call these thousands of times a game, and passing *args costs three times what naming them does.
    names = list(inspect.signature(rule, follow_wrapped=False).parameters.values())
    is_plain = names and all(each.kind is each.POSITIONAL_OR_KEYWORD and each.default is each.empty for each in names)
    taken = [each.name for each in names] if is_plain else ["_position", "*args", "**options"]
    call = f"lambda {', '.join(taken)}: {taken[0]}.rules.wrapped.get(_rule, _rule)({', '.join(taken)})"
    dispatch: Any = functools.wraps(rule)(eval(call, {"_rule": rule, "__name__": __name__}))
    dispatch.procedure = rule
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
