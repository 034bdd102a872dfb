"""Moving units one at a time, in whatever order the player likes. Each move is a step of its phase."""

from collections.abc import Awaitable, Callable
from operator import attrgetter
from typing import TypeVar

from areagame import Context
from areagame_st_nazaire._state import Boat, Commando

U = TypeVar("U", Boat, Commando)

LATER = "later"
"""The id of the option that puts a unit's move off until others have moved."""


async def move_one(ctx: Context, units: list[U], move: Callable[[Context, U, bool], Awaitable[bool]]) -> None:
    """`move` is told whether the unit may wait, and returns False if it does. They cannot all wait."""
    line = sorted(units, key=attrgetter("waits"))
    for unit in ctx.each(line):
        if await move(ctx, unit, unit is not line[-1]):
            unit.moved = True
            return
        unit.waits += 1
