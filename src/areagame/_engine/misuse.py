"""Tells an author's slip in the author's terms. It looks only once a rule has failed, so play pays nothing for it."""

import inspect
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from areagame._model.errors import AreagameError, PluginError, describe, hint
from areagame._model.options import Modifier
from areagame._model.state import Unit
from areagame._rules.dice import Dice
from areagame._rules.doctrines import Doctrine
from areagame._rules.position import Position
from areagame._rules.tables import Table
from areagame.boards._board import Board

_PARAMETERS: dict[str, tuple[Any, str]] = {
    "table": (Table, "a Table"),
    "modifiers": (Modifier, "each modifier as a Modifier(name, value)"),
    "dice": (Dice, "its dice as Dice(count, sides)"),
    "doctrine": (Doctrine, "a Doctrine"),
    "pile": (list, "a list, out of which it takes the item"),
    "unit": (Unit, "a Unit"),
    "options": (Callable, "a function that lists the options"),
}


def diagnosis(error: BaseException) -> str:
    """What went wrong in a plugin's code, and where. It ends with no full stop."""
    frames = [] if isinstance(error, AreagameError) else [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    for frame in frames:
        if not frame.f_globals.get("__name__", "").startswith("areagame."):
            slip = _missing_await(frame.f_locals)
        else:
            slip = _wrong_argument(frame.f_code.co_name, frame.f_locals)
        if slip:
            return describe(PluginError(slip).with_traceback(error.__traceback__))
    return describe(error).replace(". (", " (").rstrip(".")


def _missing_await(names: Mapping[str, Any]) -> str | None:
    for value in names.values():
        if inspect.iscoroutine(value) and inspect.getcoroutinestate(value) == inspect.CORO_CREATED:
            value.close()
            return unawaited(value.__qualname__)
    return None


def unawaited(name: str) -> str:
    return f"{name.replace('Context.', 'ctx.')} is called without await, which needs an async def"


def _wrong_argument(call: str, given: Mapping[str, Any]) -> str | None:
    owner = given.get("self")
    if isinstance(owner, Board) and isinstance(place := given.get("place"), str) and place not in owner:
        return f'the board has no place "{place}". {hint(place, owner.places)}'
    if (
        not isinstance(owner, Position)
        or call.startswith("_")
        or not inspect.isfunction(method := getattr(type(owner), call, None))
    ):
        return None
    for name in filter(_PARAMETERS.get, inspect.signature(method).parameters):
        kind, wanted = _PARAMETERS[name]
        for value in given[name] if name == "modifiers" else [given[name]]:
            if not isinstance(value, kind):
                return f"ctx.{call} takes {wanted}, not {value!r:.40}"
    return None
