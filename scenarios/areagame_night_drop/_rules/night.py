"""2 to 4: darkness, and the burning buildings that light it."""

import math

from areagame import Context, Position, procedure
from areagame_night_drop._rules.queries import box, grid, ground
from areagame_night_drop._state import Town


def sight_limit(position: Position) -> float:
    """2.1: by day there is none."""
    limits, turn = box(position).night.sight, position.state.turn or 1
    return limits[turn - 1] if turn <= len(limits) else math.inf


def support_limit(position: Position) -> float:
    """3.1: how far a supporter may be from the lead firer."""
    limits, turn = box(position).night.combined_fire, position.state.turn or 1
    return limits[turn - 1] if turn <= len(limits) else math.inf


def is_lit(position: Position, place: str) -> bool:
    """2.2: next to a fire."""
    burning = position.part(Town).burning
    return bool(burning) and not set(burning).isdisjoint(grid(position).adjacent(place))


@procedure
def sees(position: Position, start: str, end: str) -> bool:
    """2.1, 2.2 and 8.1: whether a unit at `start` can see one at `end`. At night it need not be mutual."""
    if position.board.distance(start, end) > sight_limit(position) and not is_lit(position, end):
        return False
    return ground(position).sees(start, end)


def burn_out(ctx: Context) -> None:
    """4.2: the fires die down, and leave rough ground."""
    town, night = ctx.part(Town), box(ctx).night
    if ctx.turn < night.fires_until:
        return
    for place in town.burning:
        town.burnt.append(place)
        town.control.pop(place, None)
        text = "The fire in {} goes out, and leaves {} ground that is worth no points."
        ctx.log("4.2", text, place, night.burnt_terrain, kind="fire", place=place)
    town.burning.clear()
