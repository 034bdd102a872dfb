"""10.1, 10.3: moving the commandos, with what their arrival sets off (13.21, 14.2)."""

from __future__ import annotations

from collections.abc import Iterator

from areagame import Context, Option, Position, procedure
from areagame.boards import Stroke
from areagame.kit import next_in_line
from areagame_st_nazaire._rules.activation import bring_squad
from areagame_st_nazaire._rules.losses import abandon_charges, leave_play
from areagame_st_nazaire._rules.queries import (
    LATER,
    foot_routes,
    gone_areas,
    harbor,
    parameters,
    sections,
    with_strength,
)
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import BRITISH, Commando, GameLog, Garrison, German


@procedure
def commando_mf(position: Position, party: Commando) -> int:
    """10.1, 10.3."""
    numbers = parameters(position)
    return (numbers.commando_mf if party.strength > numbers.wounded_strength else numbers.wounded_mf) - party.landed


def reach(position: Position, party: Commando) -> dict[str, int]:
    """10.3: the least cost of each area that a party can move to now.

    A route ends at a ship, in a holding zone, and where it first comes next to the pens, since their garrison then
    appears and the rest of the move is chosen afresh.
    """
    board, start = harbor(position), party.place
    if start is None:
        return {}
    mf, hostile = commando_mf(position, party) - party.mf_spent, {unit.place for unit in position.units(German)}
    hostile -= board.boxes  # 3.1: Germans in a holding zone hinder nobody
    ends, steps = board.route_ends[position.part(Garrison).pens_manned], board.steps
    gone, costs, frontier = gone_areas(position), {start: 0}, [start]
    for place in frontier:
        spent = costs[place] + (place in hostile)
        for onward, step in steps[place]:
            cost = spent + step + (onward in hostile)
            if cost <= mf and (onward not in costs or cost < costs[onward]) and onward not in gone:
                costs[onward] = cost
                if cost < mf and onward not in ends:
                    frontier.append(onward)
    del costs[start]
    return costs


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
    labels, costs = harbor(ctx).labels, {}

    def moves() -> Iterator[Option[str]]:
        nonlocal costs
        key, costs = party.id, reach(ctx, party)
        for place in sorted(costs, key=costs.__getitem__):
            yield Option(place, "To {}", labels[place], verb="move", unit=key, places=(place,))
        if costs and may_wait and not party.mf_spent:
            yield Option(LATER, "Let other parties move first", verb="wait", unit=key)

    while party.place is not None:
        place = await ctx.ask(
            BRITISH,
            moves,
            "{} is in {} with {} MF.",
            *(party, labels[party.place], commando_mf(ctx, party) - party.mf_spent),
            kind="commando-move",
            rule="10.1",
            unit=party,
            or_pass="Stay, and be lost with the area" if party.place in gone_areas(ctx) else "Stay",
            explain=lambda place: None if place == LATER else describe(ctx, party, place, costs[place]),
        )
        if place == LATER:
            return False
        if place is None and not party.mf_spent:
            ctx.log("4.61", "{} stays in {}.", party, labels[party.area], minor=True)
        if place is None or not _move(ctx, party, place, costs[place]):
            break
    return True


def _move(ctx: Context, party: Commando, place: str, cost: int) -> bool:
    """Returns whether the move was only interrupted, by the pens' garrison."""
    board, garrison = harbor(ctx), ctx.part(Garrison)
    if place in board.boxes:
        ctx.part(GameLog).by_land += party.strength
        ctx.log("3.143", "{} slips out of the town toward {}.", party, board.labels[place], kind="move")
        ctx.log("3.1", "Away by land: {}.", sections(party.strength), kind="score", effect=True, place=place)
        leave_play(ctx, party, "away by land")
        return False
    rule, text = _rule_of_move(ctx, party.area, place, cost), "{} moves to {} for {} MF."
    ctx.log(rule, text, party, board.labels[place], cost, kind="move", minor=True, place=place)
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
        return f"{cost} MF; leaves the raid for {party.strength * parameters(position).points_by_land:g} points"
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
