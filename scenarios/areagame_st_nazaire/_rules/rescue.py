"""8.3: taking survivors off another boat."""

from collections.abc import Container
from functools import partial
from typing import NamedTuple

from areagame import Context, Option, Position
from areagame_st_nazaire._components import DESTROYER
from areagame_st_nazaire._rules import queries
from areagame_st_nazaire._rules.boat_damage import CREW, PASSENGERS, lose_crew, reduce_crew
from areagame_st_nazaire._rules.losses import leave_play
from areagame_st_nazaire._rules.queries import harbor, parties_aboard, room
from areagame_st_nazaire._state import BRITISH, Boat, Commando

EVERYONE = "all"


class Batch(NamedTuple):
    """So many sections of the crew, the passengers, a party by its id, or everyone."""

    group: str
    sections: int


def in_distress(boat: Boat) -> bool:
    return boat.sinking or boat.dead_in_water


def groups_aboard(position: Position, boat: Boat) -> dict[str, int]:
    """The crew comes last, since a boat sinks without it."""
    groups = {PASSENGERS: boat.passengers} if boat.passengers else {}
    for party in parties_aboard(position, boat):
        groups[party.id] = party.strength
    return groups | {CREW: boat.crew} if boat.crew else groups


def men_aboard(position: Position, boat: Boat) -> int:
    return sum(groups_aboard(position, boat).values())


def boats_at_hand(position: Position, boat: Boat, zones: Container[str]) -> list[Boat]:
    """Those in some sea zones that have men for a boat to take off."""
    waters = harbor(position).waters
    close = [other for other in position.units(Boat) if waters[other.place] in zones and other is not boat]
    if not close or room(position, boat) <= 0:
        return []
    # 8.2: nobody leaves the Campbeltown by boat until the turn after she has rammed, unless she is sinking.
    close = [one for one in close if one.kind is not DESTROYER or one.sinking or 0 < one.rammed < position.turn]
    return [other for other in close if other.crew or men_aboard(position, other)]


def plight(position: Position, boat: Boat, other: Boat) -> str:
    where = harbor(position).zone_names[harbor(position).waters[other.place]]
    state = "sinking " if other.sinking else "stopped " if other.dead_in_water else "burning " * other.burning
    return f"{state}in {where} with {queries.sections(men_aboard(position, other))}; room for {room(position, boat)}"


async def take_off(ctx: Context, boat: Boat, other: Boat) -> None:
    """One stop takes any number of sections. All are across before a boat that has lost its crew sinks."""
    taken, batches = 0, partial(_batches, ctx, boat, other)
    while room(ctx, boat) > 0 and men_aboard(ctx, other):
        prompt, done = "Whom does {} take off {}? They will not fight again.", "Nobody more" if taken else None
        batch = await ctx.ask(BRITISH, batches, prompt, boat, other, kind="rescue", rule="8.3", unit=boat, or_pass=done)
        if batch is None:
            break
        ctx.log("8.3", "{} takes {} off {}.", boat, queries.sections(batch.sections), other, kind="rescue")
        wanted = batch.sections
        for group, sections in groups_aboard(ctx, other).items():
            if batch.group in (group, EVERYONE) and wanted:
                _hand_over(ctx, other, group, min(sections, wanted))
                wanted -= min(sections, wanted)
        boat.passengers += batch.sections
        taken += batch.sections
    lose_crew(ctx, other, 0)


def _batches(position: Position, boat: Boat, other: Boat) -> list[Option[Batch]]:
    space, groups = room(position, boat), groups_aboard(position, other)
    if space <= 0 or not groups:
        return []
    most = min(space, sum(groups.values()))
    options = [Option(EVERYONE, "As many as fit: {}", most, value=Batch(EVERYONE, most), unit=boat.id, target=other.id)]
    for group, sections in groups.items():
        name = f"the {group}" if group in (CREW, PASSENGERS) else position.unit(group).name
        fit = min(space, sections)
        if fit > 1 and len(groups) > 1:
            options.append(Option(group, "{} sections of {}", fit, name, value=Batch(group, fit), unit=boat.id))
        if most > 1 or len(groups) > 1:
            options.append(Option(f"one-{group}", "One section of {}", name, value=Batch(group, 1), unit=boat.id))
    return options


def _hand_over(ctx: Context, boat: Boat, group: str, sections: int) -> None:
    if group == CREW:
        reduce_crew(ctx, boat, sections)
    elif group == PASSENGERS:
        boat.passengers -= sections
    elif (party := ctx.unit(group, Commando)).strength > sections:
        party.strength -= sections
    else:
        leave_play(ctx, party, "picked up")
