"""A position that stands still while a bot thinks, so that nothing about it need be worked out twice."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from areagame import Position

F = TypeVar("F", bound=Callable[..., Any])


class Moment(Position):
    def __init__(self, position: Position) -> None:
        super().__init__(position.rules)
        self.state, self.dials = position.state, position.dials
        self.known: dict[Hashable, Any] = {}


def remembered(function: F) -> F:
    """For a function of a position and hashable arguments. Its caller must not change what it returns."""

    @wraps(function)
    def recall(position: Position, *args: Hashable) -> Any:
        if type(position) is not Moment:
            return function(position, *args)
        if (found := position.known.get(key := (function, args))) is None:
            found = position.known[key] = function(position, *args)
        return found

    return cast(F, recall)
