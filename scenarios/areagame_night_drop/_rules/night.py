"""2 to 4: darkness, and the burning buildings that light it."""

from areagame import Context, Position, procedure
from areagame.boards import HexBoard
from areagame_night_drop._state import Town, box, ground


def _this_round(position: Position, limits: tuple[int, ...]) -> int | None:
    index = (position.state.turn or 1) - 1
    return limits[index] if index < len(limits) else None


def sight_limit(position: Position) -> int | None:
    """2.1: None by day."""
    return _this_round(position, box(position).night.sight)


def support_limit(position: Position) -> int | None:
    """3.1: how far a supporter may be from the lead firer. None by day."""
    return _this_round(position, box(position).night.combined_fire)


def is_lit(position: Position, place: str) -> bool:
    """2.2: next to a fire."""
    burning = position.part(Town).burning
    return bool(burning) and not set(burning).isdisjoint(position.board_of(HexBoard).adjacent(place))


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
