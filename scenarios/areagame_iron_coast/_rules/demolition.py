"""6: demolition."""

from enum import StrEnum
from functools import partial

from areagame import Context, IllegalChoice, Option, Position, Table, procedure
from areagame_iron_coast._components import BRITISH, IronCoast, Role
from areagame_iron_coast._rules.movement import Move, menu_of, move_note, move_to, plan_move
from areagame_iron_coast._state import Commando, Raid, parameters, standing_targets, table

ROUNDING = 0.2
"""How far short of the full distance a step away may fall, since points are rounded."""


class Charges(StrEnum):
    NOT_SET = "not-set"
    DESTROYED = "destroyed"


DEMOLITION = Table("demolition", Charges, good=(Charges.DESTROYED,))


def targets_touched(position: Position, unit: Commando) -> list[str]:
    """6.1: only a demolition unit, and only on or touching the target."""
    touched = table(position).landmarks_touching(unit.place) if unit.role is Role.DEMOLITION else ()
    return [key for key, target in standing_targets(position).items() if target.at in touched] if touched else []


@procedure
async def demolish(ctx: Context, unit: Commando, key: str) -> None:
    """6.1: a 5 or 6 destroys the target. Otherwise the unit stays, and may try again."""
    target = ctx.components(IronCoast).targets[key]
    roll = ctx.roll(DEMOLITION, about=(unit, target), side=BRITISH)
    if roll.result is Charges.NOT_SET:
        text = "{} tries to blow up the {}: {}. The charges are not set."
        ctx.log("6.1", text, unit, target.name, roll, kind="demolition")
        return
    ctx.part(Raid).demolished.append(key)
    ctx.log("6.1", "{} blows up the {}: {}. Bang!", unit, target.name, roll, kind="demolition", place=target.at)
    await step_away(ctx, unit)


def room_to_step(position: Position, unit: Commando) -> float:
    """6.2: the full distance, or for a unit that is hemmed in as much of it as there is room for."""
    inches = parameters(position).step_away
    while inches > ROUNDING and not plan_move(position, unit, inches).around():
        inches -= ROUNDING
    return inches


async def step_away(ctx: Context, unit: Commando) -> None:
    """6.2: the unit moves 3" away."""

    def ways() -> list[Option[Move]]:
        return list(menu_of(ctx, unit, room_to_step(ctx, unit)).around())

    def anywhere(text: str) -> Option[Move]:
        inches = room_to_step(ctx, unit)
        option = menu_of(ctx, unit, parameters(ctx).step_away).typed(text, "4.1")
        if ctx.board.distance(unit.place, option.value.place) < inches - ROUNDING:
            raise IllegalChoice(f'{option.value.place} is too near: the unit must move {inches:g}" away. (6.2)')
        return option

    if ways():
        asked, note = ("Which way does {} get clear of the blast?", unit), partial(move_note, ctx)
        way = await ctx.ask(
            BRITISH, ways, *asked, kind="step-away", rule="6.2", unit=unit, explain=note, anywhere=anywhere, petty=True
        )
        move_to(ctx, unit, way.place, "6.2")
