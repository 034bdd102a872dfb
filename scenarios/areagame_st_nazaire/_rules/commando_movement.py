"""10.1, 10.3: moving the commandos, with what their arrival sets off (13.21, 14.2)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from functools import lru_cache

from areagame import Context, Option, Position, procedure
from areagame.boards import Stroke, Way
from areagame.kit import next_in_line
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._rules.activation import bring_squad
from areagame_st_nazaire._rules.asking import LATER
from areagame_st_nazaire._rules.losses import abandon_charges, leave_play
from areagame_st_nazaire._rules.queries import foot_routes, gone_areas, harbor, parameters, sections, with_strength
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import BRITISH, Commando, GameLog, Garrison, German


@procedure
def commando_mf(position: Position, party: Commando) -> int:
    """10.1, 10.3."""
    numbers = parameters(position)
    return (numbers.commando_mf if party.strength > numbers.wounded_strength else numbers.wounded_mf) - party.landed


def reach(position: Position, party: Commando) -> Mapping[str, Way]:
    """10.3: the cheapest way to each area that a party can move to now, the nearest first."""
    board, mf = harbor(position), commando_mf(position, party) - party.mf_spent
    if party.place is None:
        return {}
    around = board.routes().reach(party.place, mf).keys() | {party.place}
    held = frozenset([unit.place for unit in position.units(German) if unit.place in around])
    return _ways(board, party.place, mf, held, gone_areas(position) & around, position.part(Garrison).pens_manned)


@lru_cache(maxsize=8192)
def _ways(board: Harbor, start: str, mf: int, held: Set[str], gone: Set[str], pens_manned: bool) -> dict[str, Way]:
    """A route ends at a ship, in a holding zone, and where it first comes next to the pens, since their garrison then
    appears and the rest of the move is chosen afresh.
    """
    hostile = held - board.boxes  # 3.1: Germans in a holding zone hinder nobody
    ways, frontier = {start: Way(0, (start,))}, [start]
    for place in frontier:
        spent, path = ways[place]
        for onward, step in board.steps[place]:
            cost = spent + step + (place in hostile) + (onward in hostile)
            if cost <= mf and (onward not in ways or cost < ways[onward].cost) and onward not in gone:
                ways[onward] = Way(cost, (*path, onward))
                if cost < mf and onward not in board.route_ends[pens_manned]:
                    frontier.append(onward)
    return dict(sorted(ways.items(), key=lambda each: each[1].cost)[1:])


async def commando_movement(ctx: Context) -> bool:
    """4.61: one party's move, or the end of the phase once all have moved."""
    if await next_in_line(ctx, [party for party in ctx.units(Commando) if party.place], move_party):
        return True
    gone = gone_areas(ctx)
    for party in ctx.units(Commando):
        if party.place in gone:
            leave_play(ctx, party, "eliminated")
            ctx.log("12.5", "{} has not left the wreck of area {}, and is lost.", party, party.place, kind="loss")
    return False


async def move_party(ctx: Context, party: Commando, may_wait: bool) -> bool:
    labels, boxes, key = harbor(ctx).labels, harbor(ctx).boxes, party.id
    ways: Mapping[str, Way] = {}

    def moves() -> Iterator[Option[str]]:
        nonlocal ways
        for place in (ways := reach(ctx, party)):
            label = "To {}, and out of the raid for good" if place in boxes else "To {}"
            yield Option(place, label, labels[place], verb="move", unit=key, places=(place,))
        if ways and may_wait and not party.mf_spent:
            yield Option(LATER, "Let other parties move first", verb="wait", unit=key)

    def explain(place: str) -> str | None:
        return None if place == LATER else describe(ctx, party, place, int(ways[place].cost))

    while party.place is not None:
        stay = "Stay, and be lost with the area" if party.place in gone_areas(ctx) else "Stay"
        asked = "{} is in {} with {} MF.", party, labels[party.place], commando_mf(ctx, party) - party.mf_spent
        place = await ctx.ask(
            BRITISH, moves, *asked, kind="commando-move", rule="10.1", unit=party, or_pass=stay, explain=explain
        )
        if place == LATER:
            return False
        if place is None and not party.mf_spent:
            ctx.log("4.61", "{} stays in {}.", party, labels[party.area], minor=True)
        if place is None or not _move(ctx, party, ways[place]):
            break
    return True


def _move(ctx: Context, party: Commando, way: Way) -> bool:
    """Returns whether the move was only interrupted, by the pens' garrison."""
    board, garrison, place, cost = harbor(ctx), ctx.part(Garrison), way.path[-1], int(way.cost)
    if place in board.boxes:
        ctx.part(GameLog).by_land += party.strength
        ctx.log("3.143", "{} slips out of the town toward {}.", party, board.labels[place], kind="move", path=way.path)
        ctx.log("3.1", "Away by land: {}.", sections(party.strength), kind="score", effect=True, place=place)
        leave_play(ctx, party, "away by land")
        return False
    rule, text = _rule_of_move(ctx, party.area, place, cost), "{} moves to {} for {} MF."
    ctx.log(rule, text, party, board.labels[place], cost, kind="move", minor=True, place=place, path=way.path)
    party.mf_spent += cost
    was_quiet = not garrison.pens_manned
    enter_area(ctx, party, place)
    return was_quiet and garrison.pens_manned and place not in board.warships


def _rule_of_move(position: Position, start: str, end: str, cost: int) -> str:
    line = harbor(position).line(start, end)
    if line is None or line.cost != cost:
        return "10.3"
    return "3.142" if line.drawn is Stroke.DOUBLE else "3.141"


def enter_area(ctx: Context, party: Commando, place: str) -> None:
    board, garrison = harbor(ctx), ctx.part(Garrison)
    abandon_charges(ctx, party)
    is_first_aboard = place in board.warships and not ctx.at(place, Commando)
    party.place, party.entered = place, True
    if is_first_aboard:
        bring_squad(ctx, place, "13.21")
    if place in board.by_pens and not garrison.pens_manned:
        garrison.pens_manned = True
        ctx.log("14.2", "{} comes near the U-boat pens, and their garrison turns out.", party, kind="alarm")
        for pen in sorted(board.pens):
            for _ in range(parameters(ctx).pen_garrison):
                bring_squad(ctx, pen, "14.2")


def describe(position: Position, party: Commando, place: str, cost: int) -> str:
    """A move's cost, the cover there, who can fire on it, and how far the party's target then is."""
    board = harbor(position)
    if place in board.boxes:
        return f"{cost} MF; scores {party.strength * parameters(position).points_by_land:g} points"
    notes = [f"{cost} MF", "cover" if place in board.cover else "open"]
    for text, units in (("held by", position.at(place, German)), ("under fire from", threats_to(position, place))):
        if units:
            notes.append(f"{text} {', '.join(map(with_strength, units))}")
    if is_standing(position, place):
        notes.append(f"a target worth {harbor(position).targets[place].points}")
    if party.primary == place and is_standing(position, place):
        notes.append("its primary target")
    elif party.primary and is_standing(position, party.primary):
        distance = foot_routes(position).costs_to(party.primary).get(place)
        notes.append(f"no way to {party.primary}" if distance is None else f"{distance:g} MF from {party.primary}")
    return "; ".join(notes)


def threats_to(position: Position, place: str) -> list[German]:
    """The working Germans outside an area who could fire into it from where they stand."""
    board = harbor(position)
    near = board.fire_neighbours(place)
    towers = () if position.at(place, German) else board.areas[place].long_range  # 11.51
    return [unit for unit in position.units(German) if (unit.place in near or unit.id in towers) and unit.functioning]
