"""2: a player's turn."""

from functools import partial

from areagame import Context, Option, Phase, Position, kit, procedure
from areagame_memoir44._components import Battle
from areagame_memoir44._pieces import Card, Effect
from areagame_memoir44._rules import tactics
from areagame_memoir44._rules.battle import fight_battles
from areagame_memoir44._rules.deck import PLAIN_ORDER, card_options, discard, read_card, replace_card
from areagame_memoir44._rules.movement import move_units
from areagame_memoir44._rules.orders import card_or_plain_order, give_orders, orders_of, pick_units
from areagame_memoir44._rules.victory import sudden_death
from areagame_memoir44._state import Cards, Command, Play, Troop, title

IDLE = (Effect.AMBUSH, Effect.COUNTER_ATTACK)
"""An Ambush on its owner's turn, or a Counter-Attack with nothing to repeat, does nothing."""


def phases(battle: Battle) -> list[Phase]:
    steps = [
        ("command", "2.1", play_card),
        ("movement", "2.2", move_units),
        ("battles", "2.3", fight_battles),
        ("draw", "2.4", end_turn),
    ]
    return [
        Phase(f"{side}-{step}", f"{battle.armies[side].adjective} {step}", rule, partial(run, side=side))
        for side in sorted(battle.armies, key=lambda side: side != battle.first)
        for step, rule, run in steps
    ]


def play_of(position: Position, side: str, key: str) -> Play:
    """9.8: a Counter-Attack is the opponent's last card, on the same part of the board."""
    if read_card(position, key).effect is Effect.COUNTER_ATTACK:
        return position.part(Command).last.get(kit.opponent(position, side)) or Play(key, side)
    return Play(key, side)


def forecast(position: Position, side: str, key: str) -> str:
    """What a card would do now, in a few words."""
    play = play_of(position, side, key)
    printed = read_card(position, play.card)
    card = card_or_plain_order(position, side, printed)
    repeats = f"repeats {printed.name}; " if play.card != key else ""
    if card.effect in IDLE:
        return f"{repeats}no effect now"
    if card is PLAIN_ORDER:
        return f"{repeats}no {printed.arm} to order, so any one unit"
    if card.effect is Effect.MEDICS:
        units = tactics.damaged(position, side, card)
    elif card.effect in (Effect.ORDERS, Effect.DIG_IN) and not (card.any_section and play.section is None):
        units = list(orders_of(position, side, card, play).takers)
    else:
        return f"{repeats}{card.text}"
    counters = ", ".join(unit.id.capitalize() for unit in units)
    return repeats + (f"can order {counters}" if units else "no unit to order")


@procedure
def begin_turn(ctx: Context, side: str) -> None:
    """Whatever happens before a card is played. In the base game, nothing."""


@procedure
async def choose_card(ctx: Context, side: str) -> str:
    """2.1: the card of its hand that a side plays."""

    def options() -> list[Option[str]]:
        return card_options(ctx, ctx.part(Cards).hands[side], "play")

    explain = partial(forecast, ctx, side)
    return await ctx.ask(side, options, "Play which card?", kind="card", rule="2.1", secret=True, explain=explain)


async def play_card(ctx: Context, side: str) -> None:
    """2.1: plays a card, and does what it says up to the first move."""
    begin_turn(ctx, side)
    command, key = ctx.part(Command), await choose_card(ctx, side)
    discard(ctx, side, key)
    played, play = read_card(ctx, key), play_of(ctx, side, key)
    printed = read_card(ctx, play.card)
    ctx.log(played.rule, "{} plays {}.", title(ctx, side), played.name, kind="card")
    if play.card != key:
        where = ", on the same part of the board" if printed.sections or play.section else ""
        ctx.log(played.rule, "It repeats {}{}.", printed.name, where, effect=True)
    card = card_or_plain_order(ctx, side, printed)
    command.play, command.plain = play, card is PLAIN_ORDER
    if command.plain:
        ctx.log("3.3", "With no {} to order, it orders any one unit.", printed.arm, effect=True)
    if card.any_section and play.section is None:
        command.play = play = await tactics.pick_section(ctx, side, card, play)
    command.last[side] = play
    await carry_out(ctx, side, card, play)


@procedure
async def carry_out(ctx: Context, side: str, card: Card, play: Play) -> None:
    """8 and 9: a card's effect."""
    match card.effect:
        case Effect.ORDERS:
            give_orders(ctx, await pick_units(ctx, side, card, orders_of(ctx, side, card, play)), card)
        case Effect.AIR_POWER | Effect.BARRAGE:
            await tactics.strike(ctx, side, card)
        case Effect.DIG_IN:
            await tactics.dig_in(ctx, side, card, play)
        case Effect.MEDICS:
            await tactics.medics(ctx, side, card)
        case Effect.FINEST_HOUR:
            await tactics.finest_hour(ctx, side, card)
        case Effect.AMBUSH | Effect.COUNTER_ATTACK:
            ctx.log(card.rule, "It has no effect.", effect=True)


async def end_turn(ctx: Context, side: str) -> None:
    """2.4: the orders lapse, and the card is replaced."""
    for unit in ctx.units(Troop):
        if unit.ordered:
            unit.ordered = unit.may_move = unit.moved = unit.halted = False
            unit.battles = 0
    if won := sudden_death(ctx):
        ctx.end(won[1])
    await replace_card(ctx, side)
    command = ctx.part(Command)
    command.play, command.plain = None, False
