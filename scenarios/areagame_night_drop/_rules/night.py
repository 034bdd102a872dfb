"""2 to 4: darkness, and the burning buildings that light it."""

from areagame import Context, Position, procedure
from areagame_night_drop._state import Town, box, ground


def sight_limit(position: Position) -> int | None:
    """2.1: None by day."""
    limits = box(position).night.sight
    return limits[max(position.turn, 1) - 1] if max(position.turn, 1) <= len(limits) else None


def support_limit(position: Position) -> int | None:
    """3.1: how far a supporter may be from the lead firer. None by day."""
    limits = box(position).night.combined_fire
    return limits[max(position.turn, 1) - 1] if max(position.turn, 1) <= len(limits) else None


def is_lit(position: Position, place: str) -> bool:
    """2.2: next to a fire."""
    return any(position.board.distance(fire, place) == 1 for fire in position.part(Town).burning)


@procedure
def sees(position: Position, start: str, end: str) -> bool:
    """2.1, 2.2 and 8.1: whether a unit at `start` can see one at `end`. At night it need not be mutual."""
    limit = sight_limit(position)
    if limit is not None and position.board.distance(start, end) > limit and not is_lit(position, end):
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
