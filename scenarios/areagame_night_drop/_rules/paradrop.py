"""1: the German set-up, the fires and the drop."""

from enum import StrEnum
from functools import partial

from areagame import Context, Dice, Option, Position, Table, procedure
from areagame.kit import enemies, full_places, place_options
from areagame_night_drop._components import AMERICAN, CREWS, GERMAN, Edge
from areagame_night_drop._rules.losses import EXPENDABLE, NAMES, eliminate
from areagame_night_drop._rules.movement import may_enter
from areagame_night_drop._rules.queries import box, ground, on_map, terrain
from areagame_night_drop._state import Piece, Squad, Tally, Town


class Blaze(StrEnum):
    UNHARMED = "unharmed"
    BURNING = "burning"


class Direction(StrEnum):
    NORTH = "north"
    NORTH_EAST = "north-east"
    SOUTH_EAST = "south-east"
    SOUTH = "south"
    SOUTH_WEST = "south-west"
    NORTH_WEST = "north-west"


class Landing(StrEnum):
    SAFE = "safe"
    ONE_FIGURE = "one-figure"
    CREW_OR_TWO = "crew-or-two"


class Bearings(StrEnum):
    FOUND = "found"
    STILL_LOST = "still-lost"
    REMOVED = "removed"


FIRE = Table("fire", Blaze)
DRIFT = Table("drift", Direction)
LANDING = Table("landing", Landing, good=(Landing.SAFE,))
LOST_SQUAD = Table("lost-squad", Bearings, good=(Bearings.FOUND,))


def muster(ctx: Context) -> None:
    for side, rosters in ((AMERICAN, box(ctx).americans), (GERMAN, box(ctx).germans)):
        for key, each in rosters.items():
            ctx.add(Squad(id=key, name=each.name, side=side, figures=list(each.figures), specialty=each.specialty))


async def set_up_germans(ctx: Context) -> None:
    """1.1: each squad in a building of its zone."""
    for squad in ctx.each(ctx.units(Squad)):
        if squad.id in box(ctx).germans:
            await _set_up(ctx, squad)


async def _set_up(ctx: Context, squad: Squad) -> None:
    parts = box(ctx)
    roster = parts.germans[squad.id]

    def options() -> list[Option[str]]:
        places = sorted(dict.fromkeys(parts.zones[roster.zone]), key=lambda place: place != roster.usual)
        full = full_places(ctx.units(), parts.movement.units_per_hex)
        return place_options(ctx, squad, "{}", (place for place in places if place not in full), "place")

    def worth(place: str) -> str:
        return f"{ground(ctx).terrain(place)}, worth {parts.objectives.get(place, 0)}"

    prompt = "Where does {} set up?"
    squad.place = await ctx.ask(GERMAN, options, prompt, squad, kind="set-up", rule="1.1", unit=squad, explain=worth)
    ctx.log("1.1", "{} sets up in {}.", squad, squad.place, kind="arrival")


def landing_hexes(position: Position, marker: str) -> list[str | None]:
    """Where each of the 36 throws would put a squad. None is off the map."""
    board, chances = ground(position), position.odds(DRIFT)
    directions = [direction for direction, chance in chances.items() for _ in range(round(chance * 6))]
    return [board.step(marker, direction, hexes) for direction in directions for hexes in range(1, 7)]


def _drop_in_words(position: Position, marker: str) -> str:
    places = landing_hexes(position, marker)
    held = {squad.place for squad in position.units(Squad) if squad.side == GERMAN}
    landed = [place for place in places if place is not None]
    caught = sum(place in held for place in landed)
    hard = sum(terrain(position, place).hard_landing for place in landed if place not in held)
    lost = len(places) - len(landed)
    return f"of {len(places)} throws, {lost} off the map, {caught} on Germans, {hard} risking losses"


async def place_marker(ctx: Context) -> None:
    """1.2: the middle of the drop zone."""
    hexes, explain = partial(place_options, ctx, None, "{}", ctx.board.places, "place"), partial(_drop_in_words, ctx)
    prompt = "Where is the centre of the drop zone?"
    marker = await ctx.ask(AMERICAN, hexes, prompt, kind="drop-zone", rule="1.2", explain=explain)
    ctx.part(Town).drop_marker = marker
    ctx.log("1.2", "The drop marker is placed in {}.", marker, place=marker)


async def start_fires(ctx: Context) -> None:
    """1.3: one die for each building, row by row from the north-west."""
    burning, board, kinds = ctx.part(Town).burning, ground(ctx), box(ctx).board.terrains
    for place in board.places:
        if kinds[board.terrain(place)].building:
            roll = ctx.roll(FIRE, about=place, side=AMERICAN)
            if roll.result is Blaze.BURNING and place not in burning:
                burning.append(place)
                ctx.log("1.3", "The building in {} catches fire: {}.", place, roll, kind="fire", place=place)
            else:
                ctx.log("1.3", "The building in {} is unharmed: {}.", place, roll, minor=True, place=place)
    for squad in ctx.each(ctx.units(Squad)):
        if squad.place in burning:
            await _flee(ctx, squad)


async def _flee(ctx: Context, squad: Squad) -> None:
    board, start = ground(ctx), squad.hex

    def options() -> list[Option[str]]:
        for radius in range(1, max(board.distances(start).values()) + 1):
            ring = [place for place in board.ring(start, radius) if not terrain(ctx, place).building]
            if places := [place for place in ring if may_enter(ctx, squad, place)]:
                return place_options(ctx, squad, "{}", places, "move")
        return []

    if not options():
        eliminate(ctx, squad, "1.3", "has nowhere to flee to")
        return
    prompt = "{} flees the fire in {}. Where to?"
    squad.place = await ctx.ask(GERMAN, options, prompt, squad, start, kind="flee", rule="1.3", unit=squad)
    ctx.log("1.3", "{} flees from {} to {}.", squad, start, squad.place, kind="move")


def drop(ctx: Context) -> None:
    """1.4 and 1.8: every squad jumps, and the marker is taken away."""
    town = ctx.part(Town)
    for squad in ctx.each(ctx.units(Squad)):
        if squad.side == AMERICAN and squad.place is None and town.drop_marker:
            land(ctx, squad, town.drop_marker)
    town.drop_marker = None
    ctx.part(Tally).lost_in_drop = ctx.part(Tally).eliminated.get(AMERICAN, 0)
    ctx.log("1.8", "The drop is over. The Americans have the initiative.")


@procedure
def land(ctx: Context, squad: Squad, marker: str) -> None:
    """1.4 to 1.7: one squad's drift and landing."""
    board = ground(ctx)
    red = ctx.roll(DRIFT, about=squad, side=AMERICAN)
    (black,) = ctx.dice(f"the hexes that {squad} drifts", Dice(names=("black",)), AMERICAN)
    direction, place = red.result, board.step(marker, red.result, black)
    crowded = ""
    full = full_places(on_map(ctx, AMERICAN), box(ctx).movement.units_per_hex)
    while place is not None and place in full:
        place, crowded = board.step(place, direction), ", and on past a full hex,"
    text = "{} drifts {} (red {}, black {}){} {} {}."
    if place is None:
        squad.edge, squad.lost = Edge(board.edge_toward(marker, direction)), True
        ctx.log("1.7", text, squad, direction, red, black, crowded, "and is lost to the", squad.edge, kind="drop")
        return
    is_held = bool(enemies(ctx, AMERICAN, Piece, at=place))
    squad.place = place
    ctx.log("1.4", text, squad, direction, red, black, crowded, "to", place, kind="drop")
    if place in ctx.part(Town).burning:
        eliminate(ctx, squad, "1.5", "falls into the fire")
    elif is_held:
        eliminate(ctx, squad, "1.5", "lands among the Germans and surrenders")
    elif terrain(ctx, place).hard_landing:
        _land_hard(ctx, squad)


def _land_hard(ctx: Context, squad: Squad) -> None:
    roll = ctx.roll(LANDING, about=squad, side=AMERICAN)
    crews = [figure for figure in squad.figures if figure in CREWS]
    men = sorted((figure for figure in squad.figures if figure not in CREWS), key=EXPENDABLE.index)
    lost = {Landing.ONE_FIGURE: men[:1], Landing.CREW_OR_TWO: crews[:1] or men[:2]}.get(roll.result, [])
    for figure in lost:
        squad.figures.remove(figure)
    where, names = ground(ctx).terrain(squad.hex), tuple(NAMES[figure] for figure in lost)
    text = "{} lands in the {}: {}. It loses {}."
    ctx.log("1.6", text, squad, where, roll, names, kind="hit" if lost else "event", effect=True)
    if not squad.figures:
        eliminate(ctx, squad, "1.6")


def seek_bearings(ctx: Context) -> None:
    """1.7: each lost squad tries to find the battle."""
    for squad in ctx.each(ctx.units(Squad)):
        if squad.lost:
            roll = ctx.roll(LOST_SQUAD, about=squad, side=AMERICAN)
            squad.lost = roll.result is not Bearings.FOUND
            if squad.lost:
                ctx.log("1.7", "{} does not find its way: {}.", squad, roll)
            else:
                ctx.log("1.7", "{} finds its way: {}. It may enter from the {}.", squad, roll, squad.edge)
            if roll.result is Bearings.REMOVED:
                eliminate(ctx, squad, "1.7", "is lost for good")
                ctx.part(Tally).lost_in_drop += 1
