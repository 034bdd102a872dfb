"""2.4 and 2.5: the deck, the hands and the draw."""

from collections.abc import Iterable
from itertools import chain

from areagame import Context, Option, Position, procedure
from areagame_memoir44._components import RESHUFFLE
from areagame_memoir44._pieces import Card, Effect
from areagame_memoir44._state import Cards, Command, box_of, title

UNKNOWN = "?"
DECK_IS_OUT = "The deck has run out."
PLAIN_ORDER = Card(name="A single order", rule="3.3", text="Order any one unit.", units=1)


@procedure
def read_card(position: Position, card: str) -> Card:
    """What the card with this id does in this battle."""
    return box_of(position).cards[card]


def card_in_effect(position: Position) -> Card:
    """The card that this turn's orders come from."""
    command = position.part(Command)
    return PLAIN_ORDER if command.play is None or command.plain else read_card(position, command.play.card)


def secret_piles(position: Position) -> list[list[str]]:
    cards = position.part(Cards)
    return [*cards.hands.values(), *cards.drawn.values(), *cards.buried.values(), *cards.chips.values()]


def unseen(position: Position) -> list[str]:
    """The cards not known to be elsewhere: to the referee, the deck."""
    rest = list(box_of(position).deck)
    for card in chain(position.part(Cards).discards, *secret_piles(position)):
        if card != UNKNOWN:
            rest.remove(card)
    return rest


def cards_left(position: Position) -> int:
    """In the deck, as both sides can count."""
    gone = len(position.part(Cards).discards) + sum(map(len, secret_piles(position)))
    return len(box_of(position).deck) - gone


def reshuffles(position: Position) -> bool:
    """2.5: a scenario may allow one pass through the deck, and no more."""
    return box_of(position).battle.empty_deck == RESHUFFLE


def deal_anew(ctx: Context, side: str | None) -> None:
    """Fills every card that a side cannot see with one that it could be."""
    rest = unseen(ctx)
    for pile in secret_piles(ctx):
        pile[:] = [ctx.draw(rest) if card == UNKNOWN else card for card in pile]


def reshuffle(ctx: Context, rule: str) -> None:
    cards = ctx.part(Cards)
    for pile in (cards.discards, *cards.buried.values()):
        pile.clear()
    ctx.log(rule, "The discards are shuffled into the deck.", kind="shuffle")


def draw_card(ctx: Context, side: str) -> str:
    """2.5: the top card, from a new deck if the old one has run out."""
    deck = unseen(ctx)
    if not deck:
        if not reshuffles(ctx):
            ctx.end(DECK_IS_OUT)
        reshuffle(ctx, "2.5")
        deck = unseen(ctx)
    return ctx.draw(deck, "deck", side)


def discard(ctx: Context, side: str, card: str) -> None:
    cards = ctx.part(Cards)
    cards.hands[side].remove(card)
    cards.discards.append(card)
    ctx.reveal()


def draw_into_hand(ctx: Context, side: str, rule: str) -> None:
    card = draw_card(ctx, side)
    ctx.part(Cards).hands[side].append(card)
    who, name = title(ctx, side), read_card(ctx, card).name
    ctx.log(rule, "{} draws {}.", who, name, kind="draw", minor=True, secret=side, blank=f"{who} draws a card.")


def card_options(position: Position, pile: Iterable[str], verb: str) -> list[Option[str]]:
    """One for each kind of card in a pile."""
    label = verb.capitalize() + " {}"
    return [Option(key, label, read_card(position, key).name, verb=verb) for key in dict.fromkeys(pile)]


async def draw_two_keep_one(ctx: Context, side: str) -> None:
    """8.1: after a Recon. The other card is discarded unseen."""
    cards, who = ctx.part(Cards), title(ctx, side)
    for _ in range(2):
        cards.drawn[side].append(draw_card(ctx, side))

    def options() -> list[Option[str]]:
        return card_options(ctx, cards.drawn[side], "keep")

    prompt = "Which of the two cards do you keep?"
    kept = await ctx.ask(
        side, options, prompt, kind="keep", rule="8.1", secret=True, explain=lambda key: read_card(ctx, key).text
    )
    cards.drawn[side].remove(kept)
    cards.hands[side].append(kept)
    cards.buried[side] += cards.drawn[side]
    cards.drawn[side].clear()
    blank = f"{who} draws two cards and keeps one."
    name = read_card(ctx, kept).name
    ctx.log("8.1", "{} draws two cards and keeps {}.", who, name, kind="draw", minor=True, secret=side, blank=blank)


@procedure
async def replace_card(ctx: Context, side: str) -> None:
    """2.4: whoever sprang an Ambush draws, and then the player whose turn it is."""
    command, card = ctx.part(Command), card_in_effect(ctx)
    if card.effect is Effect.FINEST_HOUR and reshuffles(ctx):
        reshuffle(ctx, card.rule)
    while command.ambushes:
        draw_into_hand(ctx, command.ambushes[-1], "9.2")
        command.ambushes.pop()
    if card.scouts:
        await draw_two_keep_one(ctx, side)
    else:
        draw_into_hand(ctx, side, "2.4")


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
    draw_into_hand(ctx, side, rule)
    gained[side] = gained.get(side, 0) + 1
