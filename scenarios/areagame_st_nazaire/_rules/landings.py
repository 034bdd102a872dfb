"""4.4: commandos go ashore, and come back aboard."""

from typing import NamedTuple

from areagame import Context, Option, Position
from areagame.kit import stacks
from areagame_st_nazaire._rules.asking import who
from areagame_st_nazaire._rules.commando_movement import enter_area
from areagame_st_nazaire._rules.losses import leave_play
from areagame_st_nazaire._rules.naval_movement import may_enter
from areagame_st_nazaire._rules.queries import gone_areas, harbor, parties_aboard, room, sections
from areagame_st_nazaire._state import Boat, Commando, GameLog


class Crossing(NamedTuple):
    """The value of an option: parties that land, or one that boards a boat."""

    parties: tuple[Commando, ...]
    boards: Boat | None = None


async def load_and_unload(ctx: Context) -> None:
    while crossing := await who(ctx, crossings, "Who lands or embarks?", "landings", "4.4"):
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
    gone, ashore = gone_areas(position), stacks(position.units(Commando))
    landing: list[Option[Crossing]] = []
    boarding: list[Option[Crossing]] = []
    for boat in alongside:
        id, at, label = boat.id, (boat.place,), board.labels[boat.place]
        for party in parties_aboard(position, boat):
            if boat.place not in gone and may_enter(position, boat, boat.place):
                key, lands = f"land-{party.id}", Crossing((party,))
                landing.append(Option(key, "Land {} at {}", party, label, value=lands, verb="land", unit=id, places=at))
        for party in ashore.get(boat.place, ()):
            if not party.landed and party.strength <= room(position, boat):
                key, text, boards = f"embark-{party.id}-{id}", "{} boards {}, for good", Crossing((party,), boat)
                boarding.append(Option(key, text, party, boat, value=boards, verb="embark", unit=party.id, target=id))
    if len(landing) > 1:
        everyone = Crossing(tuple(option.value.parties[0] for option in landing))
        landing.insert(0, Option("land-all", "Land all {} parties", len(landing), value=everyone, verb="land"))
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
