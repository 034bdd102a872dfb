"""4.4: commandos go ashore, and come back aboard."""

from typing import NamedTuple

from areagame import Context, Option, Position
from areagame_st_nazaire._rules.commando_movement import enter_area
from areagame_st_nazaire._rules.losses import leave_play
from areagame_st_nazaire._rules.naval_movement import may_enter
from areagame_st_nazaire._rules.queries import commandos_ashore, gone_areas, harbor, parties_aboard, room, sections
from areagame_st_nazaire._state import BRITISH, Boat, Commando, GameLog

LAND_ALL = "land-all"


class Crossing(NamedTuple):
    """The value of an option: parties that land, or one that boards a boat."""

    parties: tuple[Commando, ...]
    boards: Boat | None = None


async def load_and_unload(ctx: Context) -> None:
    while crossing := await ctx.ask(
        BRITISH, lambda: crossings(ctx), "Who lands or embarks?", kind="landings", rule="4.4", or_pass="Nobody more"
    ):
        for party in crossing.parties:
            if crossing.boards is None:
                _land(ctx, party)
            else:
                _embark(ctx, party, crossing.boards)


def crossings(position: Position) -> list[Option[Crossing]]:
    board = harbor(position)
    alongside = [boat for boat in position.units(Boat) if boat.place not in board.sea_zones]
    if not alongside:
        return []
    gone, ashore = gone_areas(position), commandos_ashore(position)
    landing: list[Option[Crossing]] = []
    boarding: list[Option[Crossing]] = []
    for boat in alongside:
        places, label = (boat.place,), board.labels[boat.place]
        if boat.place not in gone and may_enter(position, boat, boat.place):
            landing += [
                Option(
                    f"land-{party.id}",
                    "Land {} at {}",
                    party,
                    label,
                    value=Crossing((party,)),
                    verb="land",
                    unit=boat.id,
                    places=places,
                )
                for party in parties_aboard(position, boat)
            ]
        boarding += [
            Option(
                f"embark-{party.id}-{boat.id}",
                "{} boards {}, for good",
                party,
                boat,
                value=Crossing((party,), boat),
                verb="embark",
                unit=party.id,
                target=boat.id,
            )
            for party in ashore.get(boat.place, ())
            if not party.landed and party.strength <= room(position, boat)
        ]
    if len(landing) > 1:
        everyone = tuple(option.value.parties[0] for option in landing)
        landing.insert(0, Option(LAND_ALL, "Land all {} parties", len(everyone), value=Crossing(everyone), verb="land"))
    return landing + boarding


def _land(ctx: Context, party: Commando) -> None:
    place, log = ctx.unit(party.aboard or "", Boat).place, ctx.part(GameLog)
    party.aboard, party.landed = None, True
    log.first_landing = log.first_landing or ctx.turn
    ctx.log("4.4", "{} lands at {}.", party, harbor(ctx).labels[place], kind="move", place=place)
    enter_area(ctx, party, place)


def _embark(ctx: Context, party: Commando, boat: Boat) -> None:
    boat.passengers += party.strength
    ctx.log("8.3", "{} boards {} with {}.", party, boat, sections(party.strength), kind="rescue")
    leave_play(ctx, party, "picked up")
