"""Moving units one at a time, in whatever order the player likes."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from areagame import Context, Unit

U = TypeVar("U", bound=Unit)

LATER = "later"
"""The id of the option that puts a unit's move off until others have moved."""


async def one_by_one(ctx: Context, units: Iterable[U], move: Callable[[Context, U, bool], Awaitable[bool]]) -> None:
    """`move` is told whether the unit may wait, and returns False if it does. They cannot all wait."""
    queue, waits = list(units), 0
    while queue:
        unit = queue.pop(0)
        if unit.id not in ctx.state.units or await move(ctx, unit, waits < len(queue)):
            waits = 0
        else:
            queue.append(unit)
            waits += 1
