"""9: German reinforcements."""

from enum import StrEnum

from areagame import Context, Table, procedure
from areagame_iron_coast._components import GERMAN, Entry, EntryPoint, IronCoast
from areagame_iron_coast._state import Defender, Raid, parameters, table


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
