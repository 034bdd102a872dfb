"""19.8: the North African desert."""

from collections.abc import Iterator

from attrs import evolve

from areagame import Context, Option
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Arm
from areagame_memoir44._rules import battle, movement
from areagame_memoir44._rules.deck import PLAIN_ORDER
from areagame_memoir44._special.rule import Awaited, SpecialRule
from areagame_memoir44._state import Troop, hex_of, type_of

DESERT = SpecialRule("19.8", lambda box: box.special.desert)

ONE_MORE_HEX = evolve(PLAIN_ORDER, move=1, move_and_battle=1)


@DESERT.wraps(battle.overrun)
async def rolls_on(usual: Awaited[None], ctx: Context, unit: Troop) -> None:
    def options() -> Iterator[Option[Move]]:
        pace = movement.gait(ctx, unit, ONE_MORE_HEX)._replace(roads=False)
        for move in movement.moves_from(ctx, unit, hex_of(unit), pace):
            end = move.path[-1]
            yield Option(end, move.label, unit, end, value=move, verb="move", unit=unit.id, places=move.path)

    move = None
    if type_of(ctx, unit).arm is Arm.ARMOUR and not unit.halted:
        prompt = "{} may go one more hex before its overrun. Where?"
        move = await ctx.ask(unit.side, options, prompt, unit, kind="roll-on", rule="19.8", unit=unit, or_pass="Stay")
    if move:
        ctx.log("19.8", "{} rolls on to {}.", unit, move.path[-1], kind="move", effect=True, place=move.path[-1])
        movement.advance(ctx, unit, move.path, move.halts)
    if unit.place and (move is None or move.battles):
        await usual(ctx, unit)
