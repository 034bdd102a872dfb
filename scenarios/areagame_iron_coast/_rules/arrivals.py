"""1, 2 and 9: who comes onto the table, at set-up, in the landing and as reinforcements."""

from enum import StrEnum

from areagame import Context, Table, procedure
from areagame.kit import next_unit
from areagame_iron_coast._components import BRITISH, GERMAN, Entry, EntryPoint, IronCoast, Role
from areagame_iron_coast._rules.combat import eliminate
from areagame_iron_coast._state import Commando, Defender, Fixture, Raid, parameters, table


class Landing(StrEnum):
    SAFE = "safe"
    LOSS = "loss"


LANDING = Table("landing", Landing, good=(Landing.SAFE,))


def set_up(ctx: Context) -> None:
    """1.1, 1.2: the commandos are in their ships, and a patrol stands on each reinforcement point."""
    box = ctx.components(IronCoast)
    for key, party in box.commandos.items():
        place = table(ctx).spelt(box.ships[party.ship].lands)
        ctx.add(Commando(id=key, name=party.name, side=BRITISH, place=place, role=party.role))
    for key, each in box.fixtures.items():
        ctx.add(Fixture(id=key, name=each.name, side=GERMAN, place=table(ctx).spelt(each.at), kind=each.kind))
    roles = [party.role for party in box.commandos.values()]
    text = "{} assault units and {} demolition units sail up the Loire."
    ctx.log("1.1", text, roles.count(Role.ASSAULT), roles.count(Role.DEMOLITION), kind="set-up")
    for entry in box.entries.values():
        if patrol := bring_patrol(ctx, entry):
            ctx.log("1.2", "{} stands at {}.", patrol, ctx.board.name(entry.at), kind="set-up", minor=True)


async def land(ctx: Context) -> None:
    """2.1, 2.2: in the first turn the ships run in, and each 6 costs a unit."""
    if ctx.turn != 1:
        return
    losses = 0
    for ship in ctx.components(IronCoast).ships.values():
        arrival = "{} rams the dock gate at the {}." if ship.rams else "{} makes for the {}."
        ctx.log("2.1", arrival, ship.name, ctx.board.name(ship.lands), kind="landing", place=ship.lands)
        roll = ctx.roll(LANDING, about=ship, side=BRITISH)
        losses += roll.result is Landing.LOSS
        outcome = "A unit is lost" if roll.result is Landing.LOSS else "No loss"
        ctx.log("2.2", "German fire: {}. {}.", roll, outcome, kind="landing", effect=True, place=ship.lands)
    for _ in range(losses):
        await take_landing_loss(ctx)


async def take_landing_loss(ctx: Context) -> None:
    """2.2: the choice is free, so the unit may be from any ship."""

    def whereabouts(unit: Commando) -> str:
        box = ctx.components(IronCoast)
        ship = box.ships[box.commandos[unit.id].ship]
        return f"in {ship.name}, at the {ctx.board.name(ship.lands)}"

    prompt, units = "Which unit is lost in the landing?", lambda: ctx.units(Commando)
    if unit := await next_unit(
        ctx, BRITISH, units, prompt, kind="landing-loss", verb="lose", rule="2.2", explain=whereabouts
    ):
        eliminate(ctx, unit, "2.2", effect=False)


class Reserve(StrEnum):
    PATROL = "patrol"
    ARMOURED_CAR = "armoured-car"


REINFORCEMENT_POINT = Table("reinforcement-point", EntryPoint)
REINFORCEMENT_KIND = Table("reinforcement-kind", Reserve)


@procedure
def reinforce(ctx: Context) -> None:
    """9.1: one unit a turn, at a point picked by a die."""
    roll = ctx.roll(REINFORCEMENT_POINT, side=GERMAN)
    entry = ctx.components(IronCoast).entries[roll.result]
    point = ctx.board.name(entry.at)
    ctx.log("9.1", "The reinforcement rolls {}, and comes by {}.", roll, point, kind="reinforcement", place=entry.at)
    unit = bring_car(ctx, entry) if car_comes(ctx, entry) else bring_patrol(ctx, entry)
    if unit is None:
        ctx.log("9.3", "Every patrol is already on the table, so none arrives.", kind="reinforcement", effect=True)
    else:
        ctx.log("9.2" if unit.armoured else "9.3", "{} arrives.", unit, kind="arrival", effect=True)


def car_comes(ctx: Context, entry: Entry) -> bool:
    """9.2: a second die at the second point, until both cars have come."""
    if not entry.cars or ctx.part(Raid).cars_arrived >= parameters(ctx).armoured_cars:
        return False
    roll = ctx.roll(REINFORCEMENT_KIND, side=GERMAN)
    comes = roll.result is Reserve.ARMOURED_CAR
    answer = "Yes" if comes else "No"
    ctx.log("9.2", "Is it an armoured car? {}. {}.", roll, answer, kind="reinforcement", effect=True, place=entry.at)
    return comes


def bring_car(ctx: Context, entry: Entry) -> Defender:
    raid = ctx.part(Raid)
    raid.cars_arrived += 1
    number, place = raid.cars_arrived, table(ctx).spelt(entry.at)
    return ctx.add(Defender(id=f"car-{number}", name=f"Armoured car {number}", side=GERMAN, place=place, armoured=True))


def bring_patrol(ctx: Context, entry: Entry) -> Defender | None:
    """9.3: any patrol that is not on the table, so that eliminated ones return, with no hits."""
    for number in range(1, parameters(ctx).patrols + 1):
        if (key := f"patrol-{number}") not in ctx.state.units:
            return ctx.add(Defender(id=key, name=f"Patrol {number}", side=GERMAN, place=table(ctx).spelt(entry.at)))
    return None
