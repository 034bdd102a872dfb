"""The cache that the boards share."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A dict that works out what it lacks, and starts afresh when full.

    For a key of one value, a hit is faster than with `functools.lru_cache`. Threads may share one: two may work out the
    same value, or one empty it at any moment, so a value must depend on its key alone.
    """

    __slots__ = ("_limit", "_work_out")

    def __init__(self, work_out: Callable[[Key], Value], limit: int) -> None:
        self._work_out = work_out
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        return self.keep(key, self._work_out(key))

    def keep(self, key: Key, value: Value) -> Value:
        if len(self) >= self._limit:
            self.clear()
        self[key] = value
        return value
