"""18: the nations' own ways of command and of fighting."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from areagame import Context, Modifier, Option, Position
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Card, Effect
from areagame_memoir44._rules import battle, deck, losses, movement, orders, turn
from areagame_memoir44._rules.deck import gain_card, hand_size, lose_card, read_card
from areagame_memoir44._rules.dice import Handful, dice_against, handful, hitting, targets
from areagame_memoir44._rules.orders import Orders
from areagame_memoir44._special.rule import Awaited, Specials, Targets, Usual, for_sides, for_units, own_rules
from areagame_memoir44._state import Cards, Play, Troop, battlefield, box_of, hex_of, is_engaged, title, type_of

COMMISSAR = for_sides("18.1", lambda own: own.commissar)
JAPANESE = for_units("18.2", lambda troops: troops.stubborn or troops.zeal or troops.charge)
GUNG_HO = for_sides("18.3", lambda own: own.gung_ho)
COMMONWEALTH = for_units("18.4", lambda troops: troops.strikes_back)
HIGH_COMMAND = for_sides("18.6", lambda own: own.high_command)

EXTRA = "extra"
CHARGE = "Charge with {} to {}"


# 18.6 and 18.1: the Italian high command and the Soviet commissar


async def take_command(ctx: Context, side: str) -> None:
    surplus = hand_size(ctx, side) - box_of(ctx).special.high_command_cards[0]
    for _ in range(abs(surplus)):
        (lose_card if surplus > 0 else gain_card)(ctx, side, "18.6")


HIGH_COMMAND.begins_with("high-command", "High command", take_command)


@HIGH_COMMAND.wraps(losses.eliminate)
def loses_heart(usual: Usual[None], ctx: Context, unit: Troop) -> None:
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


# 18.2 to 18.4: the Japanese, the Marines and the Commonwealth


@JAPANESE.wraps(losses.suffer)
async def stands_firm(
    usual: Awaited[None], ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None
) -> None:
    stubborn = type_of(ctx, target).stubborn
    if not (flags and stubborn and attacker):
        await usual(ctx, target, hits, flags, attacker)
        return
    ignored = min(flags, stubborn + losses.steadiness(ctx, target))
    await usual(ctx, target, hits, 0, attacker)
    if target.figures:
        ctx.log("18.2", "{} must ignore {} of the flags.", target, ignored, kind="retreat", effect=True)
        if flags > ignored:
            await losses.retreat(ctx, target, flags - ignored, attacker.place, may_ignore=False)


@JAPANESE.wraps(dice_against)
def zeal(
    usual: Usual[Handful], position: Position, unit: Troop, origin: str, target: Troop, own: Modifier, bonus: Modifier
) -> Handful:
    is_close = battlefield(position).distance(origin, hex_of(target)) == 1
    more = type_of(position, unit).zeal if is_close and unit.figures == unit.full else 0
    return handful(*usual(position, unit, origin, target, own, bonus).parts, Modifier("at full strength", more))


@JAPANESE.wraps(movement.moves)
def charges(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    troops, pace = type_of(position, unit), movement.gait(position, unit, card)
    if unit.place is None or not troops.move_and_battle or troops.charge <= pace.and_battle:
        yield from usual(position, unit, card)
        return
    rushes = movement.moves_from(position, unit, unit.place, pace._replace(and_battle=troops.charge))
    reaches = {move.path[-1]: move for move in rushes if move.battles}
    for move in usual(position, unit, card):
        rush = None if move.battles or move.exit else reaches.get(move.path[-1])
        yield rush._replace(label=CHARGE) if rush and is_engaged(position, unit.side, move.path[-1]) else move


@JAPANESE.wraps(movement.make_move)
def charge(usual: Usual[None], ctx: Context, unit: Troop, move: Move) -> None:
    if move.label == CHARGE:
        ctx.part(Specials).charging.append(unit.id)
    usual(ctx, unit, move)


@JAPANESE.wraps(targets)
def bayonets_only(usual: Usual[Targets], position: Position, unit: Troop, origin: str) -> Targets:
    found = usual(position, unit, origin)
    if unit.id not in position.part(Specials).charging:
        return found
    return [(foe, own) for foe, own in found if foe.place in battlefield(position).adjacent(origin)]


@JAPANESE.wraps(deck.replace_card)
async def charge_ends(usual: Awaited[None], ctx: Context, side: str) -> None:
    ctx.part(Specials).charging.clear()
    await usual(ctx, side)


@GUNG_HO.wraps(orders.orders_of)
def one_more(usual: Usual[Orders], position: Position, side: str, card: Card, play: Play) -> Orders:
    given = usual(position, side, card, play)
    if card.units is None or not own_rules(position, side).gung_ho:
        return given
    if len(given.quota) == 1:
        return given._replace(quota={sort: count + 1 for sort, count in given.quota.items()})
    return Orders({**given.quota, EXTRA: 1}, {unit: (*sorts, EXTRA) for unit, sorts in given.takers.items()})


@GUNG_HO.wraps(turn.carry_out)
async def one_more_patient(usual: Awaited[None], ctx: Context, side: str, card: Card, play: Play) -> None:
    if card.effect is Effect.MEDICS and own_rules(ctx, side).gung_ho:
        card = evolve(card, units=(card.units or 1) + 1)
    await usual(ctx, side, card, play)


@COMMONWEALTH.wraps(battle.press_home)
async def strikes_back(usual: Awaited[None], ctx: Context, attack: battle.Attack) -> None:
    attacker, target, place, board = attack.unit, attack.target, hex_of(attack.target), battlefield(ctx)
    await usual(ctx, attack)
    count = 0 if board.ground[place].afloat else type_of(ctx, target).strikes_back
    if count and target.figures == 1 and target.place == place and attacker.place in board.adjacent(place):
        answer = handful(Modifier("in answer", count))
        await losses.roll_against(ctx, target.side, target, attacker, answer, hitting(ctx, attacker), "18.4")
