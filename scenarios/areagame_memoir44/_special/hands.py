"""16.4, 18.1 and 18.6: the rules that take cards from a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from areagame import Context, Option, Position
from areagame_memoir44._pieces import Effect
from areagame_memoir44._rules import deck, losses, movement, turn
from areagame_memoir44._rules.deck import read_card
from areagame_memoir44._special.rule import Awaited, SpecialRule, Specials, Usual, for_sides, own_rules
from areagame_memoir44._state import Cards, Troop, box_of, title

HEADQUARTERS = SpecialRule("16.4", lambda box: box.special.headquarters)
COMMISSAR = for_sides("18.1", lambda own: own.commissar)
HIGH_COMMAND = for_sides("18.6", lambda own: own.high_command)


def hand_size(position: Position, side: str) -> int:
    return box_of(position).battle.armies[side].cards + position.part(Cards).gained.get(side, 0)


def lose_card(ctx: Context, side: str, rule: str) -> bool:
    """At random. A side always keeps a card to play."""
    cards = ctx.part(Cards)
    if not cards.hands[side] or hand_size(ctx, side) < 2:
        return False
    key = ctx.draw(cards.hands[side])
    cards.discards.append(key)
    cards.gained[side] = cards.gained.get(side, 0) - 1
    ctx.log(rule, "{} loses a card from the hand: {}.", title(ctx, side), read_card(ctx, key).name, kind="card")
    return True


def gain_card(ctx: Context, side: str, rule: str) -> None:
    gained = ctx.part(Cards).gained
    deck.draw_into_hand(ctx, side, rule)
    gained[side] = gained.get(side, 0) + 1


@HEADQUARTERS.wraps(movement.relocate)
def relocate(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    usual(ctx, unit, place)
    overrun = ctx.part(Specials).overrun
    if place is None or (owner := box_of(ctx).special.headquarters.get(place)) is None:
        return
    if unit.side != owner and place not in overrun:
        ctx.log("16.4", "{} overruns the headquarters.", unit, effect=True)
        if lose_card(ctx, owner, "16.4"):
            overrun.append(place)
    elif unit.side == owner and place in overrun:
        overrun.remove(place)
        ctx.log("16.4", "{} retakes the headquarters.", unit, effect=True)
        gain_card(ctx, owner, "16.4")


async def take_command(ctx: Context, side: str) -> None:
    surplus = hand_size(ctx, side) - box_of(ctx).special.high_command_cards[0]
    for _ in range(abs(surplus)):
        (lose_card if surplus > 0 else gain_card)(ctx, side, "18.6")


HIGH_COMMAND.begins_with("high-command", "High command", take_command)


@HIGH_COMMAND.wraps(losses.eliminate)
def eliminate(usual: Usual[None], ctx: Context, unit: Troop) -> None:
    usual(ctx, unit)
    if own_rules(ctx, unit.side).high_command and hand_size(ctx, unit.side) > box_of(ctx).special.high_command_cards[1]:
        lose_card(ctx, unit.side, "18.6")


class Commitment(NamedTuple):
    """18.1: a card of the hand, and whether it is played at once instead of going under the chip."""

    card: str
    now: bool


async def commit(ctx: Context, side: str) -> str | None:
    """Returns the card to play, which is then in the hand. With none under the chip there is none."""
    cards = ctx.part(Cards)
    hand, chip = cards.hands[side], cards.chips.setdefault(side, [])

    def options() -> Iterator[Option[Commitment]]:
        for key in dict.fromkeys(hand):
            card = read_card(ctx, key)
            if card.effect is not Effect.AMBUSH:
                label = "Put {} under the chip" + (", and play {}" if chip else "")
                names = card.name, *(read_card(ctx, each).name for each in chip)
                yield Option(key, label, *names, value=Commitment(key, False), verb="commit")
            if chip and (card.scouts or card.effect is Effect.COUNTER_ATTACK):
                yield Option(f"{key}-now", "Play {} now", card.name, value=Commitment(key, True), verb="play")

    def describe(way: Commitment) -> str:
        return turn.forecast(ctx, side, way.card) if way.now else read_card(ctx, way.card).text

    way = None
    if any(options()):
        prompt = "Which card do you commit for your next turn?"
        way = await ctx.ask(side, options, prompt, kind="commit", rule="18.1", secret=True, explain=describe)
    if way and way.now:
        return way.card
    due = chip.pop() if chip else None
    if way:
        hand.remove(way.card)
        chip.append(way.card)
        ctx.log("18.1", "{} puts a card under the commissar's chip.", title(ctx, side), kind="card", minor=True)
    if due:
        hand.append(due)
    return due


COMMISSAR.begins_with("commissar", "The commissar's chip", commit)


@COMMISSAR.wraps(turn.choose_card)
async def choose_card(usual: Awaited[str], ctx: Context, side: str) -> str:
    if not own_rules(ctx, side).commissar:
        return await usual(ctx, side)
    if not ctx.part(Cards).chips.get(side):
        await commit(ctx, side)
    return await commit(ctx, side) or await usual(ctx, side)
