"""19.3 to 19.5: what else a card can be used for."""

from collections.abc import Collection, Iterator

from attrs import evolve

from areagame import Context, Option, Outlook, Position, kit
from areagame_memoir44._pieces import AIR_POWER, Arm, Card, Effect, Face
from areagame_memoir44._rules import losses, movement, orders, tactics, turn, victory
from areagame_memoir44._rules.deck import read_card
from areagame_memoir44._rules.dice import battle_dice, showing, symbols
from areagame_memoir44._special.rule import Awaited, SpecialRule, for_sides, own_rules
from areagame_memoir44._special.sight import darkness
from areagame_memoir44._state import Command, Play, Troop, Works, battlefield, box_of, title, type_of

AIR_STRIKES = for_sides("19.3", lambda own: own.air_strikes or own.spotters)
BRIDGES = for_sides("19.4", lambda own: own.blows)
BREAKTHROUGH_DECK = SpecialRule(
    "19.5",
    lambda box: any(card.on_the_move or (card.effect is Effect.MEDICS and card.dice) for card in box.cards.values()),
)


def hexes_of(position: Position, card: Card, play: Play) -> Collection[str]:
    """The part of the board that a section card acts in."""
    return battlefield(position).among(tuple(orders.on_the_map(position, play.seat, each) for each in card.sections))


def has_air_cover(position: Position, side: str) -> bool:
    own = own_rules(position, side)
    is_spotting = any(unit.side == side and unit.place in own.spotters for unit in position.units(Troop))
    return (own.air_strikes or is_spotting) and AIR_POWER in box_of(position).cards and not darkness(position)


@AIR_STRIKES.wraps(turn.carry_out)
async def air_strike(usual: Awaited[None], ctx: Context, side: str, card: Card, play: Play) -> None:
    def options() -> list[Option[bool]]:
        if has_air_cover(ctx, side) and any(at in hexes_of(ctx, card, play) for at in tactics.exposed(ctx, side)):
            return [Option("strike", "Call an air strike, and draw only one card", value=True, verb="strike")]
        return []

    prompt = "Play {} as Air Power?"
    if card.scouts and await ctx.ask(
        side, options, prompt, card.name, kind="air-strike", rule="19.3", or_pass="Give its order"
    ):
        ctx.log("19.3", "It calls an air strike.", effect=True)
        ctx.part(Command).play = Play(AIR_POWER, side)
        sortie = evolve(read_card(ctx, AIR_POWER), name="The air strike")  # the card itself may still be in a hand
        await tactics.strike(ctx, side, sortie, first_in=hexes_of(ctx, card, play))
    else:
        await usual(ctx, side, card, play)


@BRIDGES.wraps(turn.carry_out)
async def blow_a_bridge(usual: Awaited[None], ctx: Context, side: str, card: Card, play: Play) -> None:
    own, count, star = own_rules(ctx, side), box_of(ctx).special.bridge_dice, showing(Face.STAR)

    def options() -> Iterator[Option[str]]:
        sappers = {at for unit, at in orders.muster(ctx, side, card).items() if type_of(ctx, unit).arm is Arm.INFANTRY}
        for place in own.blows:
            is_manned = own.blows_from_afar or not sappers.isdisjoint(battlefield(ctx).adjacent(place))
            if is_manned and place in hexes_of(ctx, card, play) and place not in ctx.part(Works).razed:
                yield Option(place, "Blow up the bridge at {}", place, verb="demolish", places=(place,))

    place = await ctx.ask(
        side,
        options,
        "Spend {} on a bridge?",
        card.name,
        kind="bridge",
        rule="19.4",
        or_pass="Give its orders",
        explain=lambda _: Outlook(f"{count} dice", battle_dice(count).chance_of_hits(star), "to succeed"),
    )
    if place is None:
        await usual(ctx, side, card, play)
        return
    roll = ctx.pool(f"the charges on the bridge at {place} (19.4), which take a star", battle_dice(count), star, side)
    outcome = "falls" if roll.result else "stands"
    ctx.log(
        "19.4", "The charges at {} are fired: {}. The bridge {}.", place, roll, outcome, kind="demolition", place=place
    )
    if roll.result:
        for unit in ctx.at(place, Troop):
            ctx.log("19.4", "{} is lost with it.", unit, kind="loss", effect=True)
            losses.eliminate(ctx, unit)
        ctx.part(Works).razed.append(place)
        if own.blows[place]:
            victory.reward(ctx, side, "Bridges blown", own.blows[place], "19.4")


@BREAKTHROUGH_DECK.wraps(turn.carry_out)
async def on_the_move(usual: Awaited[None], ctx: Context, side: str, card: Card, play: Play) -> None:
    if card.effect is Effect.MEDICS and card.dice:
        await share_repairs(ctx, side, card)
        return
    await usual(ctx, side, card, play)

    def idle() -> Iterator[Troop]:
        units = orders.muster(ctx, side, card)
        return (unit for unit in units if not unit.ordered and not movement.is_fixed(ctx, unit))

    for left in range(card.on_the_move, 0, -1):
        prompt = "Which unit is on the move, and will not battle? Up to {} more."
        unit = await kit.next_unit(ctx, side, idle, prompt, left, kind="on-the-move", rule="19.5", or_pass="No more")
        if unit is None:
            break
        unit.ordered = unit.may_move = True
        ctx.log("19.5", "{} is on the move.", unit, kind="order", effect=True, minor=True)


async def share_repairs(ctx: Context, side: str, card: Card) -> None:
    """A symbol restores a figure of its arm, and a star any. Each unit that regains one is ordered."""
    useful, mended = showing(Face.INFANTRY, Face.ARMOUR, Face.STAR), dict[Troop, None]()
    purpose = f"the repairs of {card.name} (19.5): a figure for each {symbols(useful)}"
    roll = ctx.pool(purpose, battle_dice(card.dice), useful, side)
    ctx.log("19.5", "{} rolls for repairs: {}.", title(ctx, side), roll, effect=True)
    for face in sorted(roll.faces):

        def fits(unit: Troop, face: int = face) -> bool:
            return face in showing(type_of(ctx, unit).arm, Face.STAR)

        if unit := await tactics.pick_patient(ctx, side, card, fits):
            unit.figures += 1
            mended[unit] = None
            ctx.log("19.5", "{} regains a figure, and has {}.", unit, unit.figures, effect=True)
    orders.give_orders(ctx, list(ctx.each(mended)), card)
