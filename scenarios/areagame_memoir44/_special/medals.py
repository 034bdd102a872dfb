"""20: other ways to medals."""

from collections.abc import Iterator
from itertools import tee

from areagame import Context, Position, kit
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Arm, Card
from areagame_memoir44._rules import movement, turn, victory
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._special.rule import SpecialRule, Specials, Usual, for_sides, for_units, own_rules
from areagame_memoir44._state import Troop, box_of, hex_of, type_of

EXITS = for_sides("20.1", lambda own: own.exits or own.exits_at_arrows or own.must_exit)
PRIZES = for_units("20.2", lambda troops: troops.medals != 1)
TURN_START = SpecialRule("20.3", lambda box: any(each.turn_start for each in box.battle.objectives.values()))
NO_KILLS = for_sides("20.4", lambda own: own.traits.get("worthless"))

EXIT = "exit"


def exits(position: Position, side: str) -> tuple[str, ...]:
    own = own_rules(position, side)
    return own.exits + box_of(position).board.arrows * own.exits_at_arrows


def exit_medals(position: Position, unit: Troop) -> int:
    troops = type_of(position, unit)
    if troops.stays or troops.arm is Arm.TRAIN:
        return 0
    return own_rules(position, unit.side).infantry_exit if troops.arm is Arm.INFANTRY else 1


def exits_owed(position: Position, side: str) -> int:
    return max(own_rules(position, side).must_exit - position.part(Specials).exited.get(side, 0), 0)


@EXITS.wraps(movement.moves)
def moves(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    plain, made = tee(usual(position, unit, card))
    yield from plain
    if (ways_out := exits(position, unit.side)) and exit_medals(position, unit):
        for end, move in movement.leaving(position, unit, card, made, ways_out).items():
            yield move._replace(exit=f"{EXIT}-{end}", label="Take {} off the board for good, at {}")


@EXITS.wraps(movement.make_move)
def leave(usual: Usual[None], ctx: Context, unit: Troop, move: Move) -> None:
    if not move.exit.startswith(f"{EXIT}-"):
        usual(ctx, unit, move)
        return
    end = move.path[-1]
    ctx.log("20.1", "{} makes for the exit at {}.", unit, end, kind="move", place=end, path=(hex_of(unit), *move.path))
    if end != unit.place:
        movement.relocate(ctx, unit, end)
        if not card_in_effect(ctx).infiltrates:  # 16.5: that card passes safely
            movement.cross(ctx, unit, move.path)
    if unit.figures:
        exited = ctx.part(Specials).exited
        exited[unit.side] = exited.get(unit.side, 0) + 1
        ctx.log("20.1", "{} leaves the board.", unit, kind="withdrawal", effect=True)
        movement.relocate(ctx, unit, None)
        ctx.remove(unit)
        victory.reward(ctx, unit.side, "Units exited", exit_medals(ctx, unit), "20.1")


@EXITS.wraps(victory.may_win)
def may_win(usual: Usual[bool], position: Position, side: str) -> bool:
    return usual(position, side) and not exits_owed(position, side)


@EXITS.wraps(victory.objectives)
def objectives(usual: Usual[dict[str, float]], position: Position, side: str) -> dict[str, float]:
    return dict.fromkeys(exits(position, side), 1.0) | usual(position, side)


@PRIZES.wraps(victory.award_medal)
def award_medal(usual: Usual[None], ctx: Context, lost: Troop) -> None:
    if worth := type_of(ctx, lost).medals:
        usual(ctx, lost)
    if worth > 1:
        victory.reward(ctx, kit.opponent(ctx, lost.side), "Prize units", worth - 1, "20.2")


@TURN_START.wraps(turn.begin_turn)
def begin_turn(usual: Usual[None], ctx: Context, side: str) -> None:
    victory.count_medals(ctx, beginning=side)
    usual(ctx, side)
