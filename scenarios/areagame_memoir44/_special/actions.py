"""19: the conditions of a battle, and what else a side may do in it."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from areagame import Context, Dice, Option, Outlook, Position, kit
from areagame_memoir44._board import Move
from areagame_memoir44._conditions import Drop, Night
from areagame_memoir44._pieces import AIR_POWER, Arm, Card, Effect, Face
from areagame_memoir44._rules import battle, deck, dice, losses, movement, orders, tactics, turn, victory
from areagame_memoir44._rules.deck import PLAIN_ORDER, read_card
from areagame_memoir44._rules.dice import battle_dice, showing, symbols
from areagame_memoir44._rules.orders import Orders
from areagame_memoir44._rules.setup import enlist
from areagame_memoir44._special.rule import Awaited, SpecialRule, Specials, Targets, Usual, for_sides, own_rules
from areagame_memoir44._state import Command, Play, Troop, Works, battlefield, box_of, hex_of, title, type_of

NIGHT = SpecialRule("19.1", lambda box: box.special.night)
SMOKE = for_sides("19.2", lambda own: own.smoke)
AIR_STRIKES = for_sides("19.3", lambda own: own.air_strikes or own.spotters)
BRIDGES = for_sides("19.4", lambda own: own.blows)
BREAKTHROUGH_DECK = SpecialRule(
    "19.5",
    lambda box: any(card.on_the_move or (card.effect is Effect.MEDICS and card.dice) for card in box.cards.values()),
)
AIR_DROPS = for_sides("19.6", lambda own: own.drops)
ARMOUR_BREAKS_THROUGH = for_sides("19.7", lambda own: own.breakthrough)
DESERT = SpecialRule("19.8", lambda box: box.special.desert)

SMOKE_TURNS = 2
ONE_MORE_HEX = evolve(PLAIN_ORDER, move=1, move_and_battle=1)


# 19.1 and 19.2: night and smoke


def darkness(position: Position) -> int | None:
    """How far anyone can see. None by day."""
    if (night := box_of(position).special.night) is None:
        return None
    visibility = position.part(Specials).visibility or (night.day if night.falling else 1)
    return visibility if visibility < night.day else None


@NIGHT.wraps(turn.begin_turn)
def light_changes(usual: Usual[None], ctx: Context, side: str) -> None:
    night = box_of(ctx).special.night or Night()
    now, last = darkness(ctx) or night.day, 1 if night.falling else night.day
    if box_of(ctx).camp(side) == night.rolls and now != last:
        purpose = f"the visibility (19.1), which each star {'shortens' if night.falling else 'lengthens'} by a hex"
        roll = ctx.pool(purpose, battle_dice(night.dice), showing(Face.STAR), side)
        now = max(now - roll.result, 1) if night.falling else min(now + roll.result, night.day)
        ctx.part(Specials).visibility = now
        told = "It is full day" if now == night.day else f"Visibility is {now}"
        ctx.log("19.1", "{} rolls for the light: {}. {}.", title(ctx, side), roll, told, kind="light")
    usual(ctx, side)


@NIGHT.wraps(dice.targets)
def within_sight(usual: Usual[Targets], position: Position, unit: Troop, origin: str) -> Targets:
    found = usual(position, unit, origin)
    if not found or (visibility := darkness(position)) is None:
        return found
    ranges = battlefield(position).distances(origin)
    return [(foe, own) for foe, own in found if ranges[hex_of(foe)] <= visibility]


@NIGHT.wraps(deck.read_card)
def grounded(usual: Usual[Card], position: Position, card: str) -> Card:
    printed = usual(position, card)
    if printed.effect in (Effect.AIR_POWER, Effect.BARRAGE) and darkness(position):
        text = f"Until day, order any one unit. Then: {printed.text}"
        return evolve(PLAIN_ORDER, name=printed.name, rule="19.1", text=text)
    return printed


async def lay_screen(ctx: Context, side: str) -> None:
    board, screen = battlefield(ctx), ctx.part(Specials).smoke.setdefault(side, [])

    def options() -> list[Option[str]]:
        near = dict.fromkeys(each for place in screen for each in board.adjacent(place)) if screen else board.places
        return kit.place_options(ctx, None, "Smoke on {}", [each for each in near if each not in screen], "place")

    while len(screen) < own_rules(ctx, side).smoke:
        place = await ctx.ask(side, options, "Lay smoke where?", kind="smoke", rule="19.2", or_pass="Lay no more")
        if place is None:
            break
        screen.append(place)
        ctx.log("19.2", "{} lays smoke on {}.", title(ctx, side), place, place=place)


SMOKE.begins_with("smoke", "Smoke screen", lay_screen)


@SMOKE.wraps(dice.screens)
def smoke_blocks(usual: Usual[set[str]], position: Position) -> set[str]:
    return usual(position).union(*position.part(Specials).smoke.values())


@SMOKE.wraps(deck.replace_card)
async def smoke_clears(usual: Awaited[None], ctx: Context, side: str) -> None:
    if ctx.turn >= SMOKE_TURNS and ctx.part(Specials).smoke.pop(side, []) != []:
        ctx.log("19.2", "The smoke clears.")
    await usual(ctx, side)


# 19.3 to 19.5: what else a card can be used for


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

    def odds(place: str) -> Outlook:
        return Outlook(f"{count} dice", battle_dice(count).chance_of_hits(star), "to succeed")

    prompt = "Spend {} on a bridge?"
    place = await ctx.ask(
        side, options, prompt, card.name, kind="bridge", rule="19.4", or_pass="Give its orders", explain=odds
    )
    if place is None:
        await usual(ctx, side, card, play)
        return
    roll = ctx.pool(f"the charges on the bridge at {place} (19.4), which take a star", battle_dice(count), star, side)
    outcome = "falls" if roll.result else "stands"
    text = "The charges at {} are fired: {}. The bridge {}."
    ctx.log("19.4", text, place, roll, outcome, kind="demolition", place=place)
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


# 19.6 and 19.7: units that come into play, from the air or behind the enemy


def drift(position: Position, aim: str, faces: Sequence[int]) -> str | None:
    """A hex for each die, clockwise from north-east. None once it is off the board."""
    board, place = battlefield(position), aim
    for face in faces:
        if (step := board.step(place, board.directions[face - 1])) is None:
            return None
        place = step
    return place


def has_room(position: Position, kind: str, place: str) -> bool:
    board, arm = battlefield(position), box_of(position).troops[kind].arm
    is_barred = arm is not Arm.INFANTRY and (place in board.map.bunkers or place in board.map.hedgehogs)
    return arm in board.ground[place].costs and not is_barred and place not in movement.closed_hexes(position)


async def jump(ctx: Context, side: str, drop: Drop) -> None:
    def options() -> list[Option[str]]:
        return kit.place_options(ctx, None, "Over {}", drop.aims or ctx.board.places, "place")

    prompt = "Drop {} over which hex? Each drifts up to {} hexes."
    troops = "a unit" if drop.units == 1 else f"{drop.units} units"
    aim = await ctx.ask(side, options, prompt, troops, drop.scatter, kind="drop", rule="19.6")
    for _ in range(drop.units):
        purpose = f"the drift of a drop over {aim} (19.6): a hex for each die, clockwise from 1 for north-east"
        faces = ctx.dice(purpose, Dice(drop.scatter), side)
        place = drift(ctx, aim, faces)
        if place is None or not has_room(ctx, drop.kind, place):
            where = f"on {place}, where there is no room" if place else "off the board"
            ctx.log("19.6", "A unit dropped over {} drifts by {} and is lost {}.", aim, faces, where, place=aim)
            continue
        unit = enlist(ctx, side, drop.kind, None, traits=drop.traits)
        text = "{} jumps over {}, drifts by {} and lands on {}."
        ctx.log("19.6", text, unit, aim, faces, place, kind="arrival", place=place)
        movement.relocate(ctx, unit, place)
        if drop.waits:
            ctx.part(Specials).waiting.append(unit.id)
    victory.count_medals(ctx)


async def make_drops(ctx: Context, side: str, by_day: bool = False) -> None:
    spent = ctx.part(Specials).spent
    for key, drop in own_rules(ctx, side).drops.items():
        if drop.at_daybreak == by_day and f"drop-{side}-{key}" not in spent:
            spent.append(f"drop-{side}-{key}")
            await jump(ctx, side, drop)


AIR_DROPS.begins_with("air-drops", "Air drops", make_drops)


@AIR_DROPS.wraps(turn.choose_card)
async def drops_by_day(usual: Awaited[str], ctx: Context, side: str) -> str:
    if not darkness(ctx):
        await make_drops(ctx, side, by_day=True)
    return await usual(ctx, side)


@AIR_DROPS.wraps(orders.muster)
def not_yet_gathered(usual: Usual[dict[Troop, str]], position: Position, side: str, card: Card) -> dict[Troop, str]:
    waiting = position.part(Specials).waiting
    return {unit: at for unit, at in usual(position, side, card).items() if unit.id not in waiting}


@AIR_DROPS.wraps(deck.replace_card)
async def gathered(usual: Awaited[None], ctx: Context, side: str) -> None:
    waiting = ctx.part(Specials).waiting
    waiting[:] = [unit.id for unit in ctx.units(Troop) if unit.id in waiting and unit.side != side]
    await usual(ctx, side)


@ARMOUR_BREAKS_THROUGH.wraps(turn.carry_out)
async def break_through(usual: Awaited[None], ctx: Context, side: str, card: Card, play: Play) -> None:
    reserve, state, board = own_rules(ctx, side).breakthrough, ctx.part(Specials), battlefield(ctx)
    arrived: list[Troop] = []
    is_free = card.effect is Effect.ORDERS and card.arm in (None, Arm.ARMOUR) and card.engaged is None

    def options() -> Iterator[Option[str]]:
        given = orders.orders_of(ctx, side, card, play)
        at_top = box_of(ctx).battle.armies[side].edge == "top"
        for place in board.edge("south" if at_top else "north") if reserve else ():
            sorts = [sort for sort in given.quota if sort == orders.ANY or sort in board.sections_of(place)]
            comer = Troop(id="", name="", side=side, kind="", figures=1, full=1)
            fits = sorts and Orders(given.quota, {**given.takers, comer: sorts}).allow([*arrived, comer])
            if reserve and fits and has_room(ctx, reserve.kind, place):
                yield Option(place, "Bring armour on at {}", place, verb="place", places=(place,))

    while reserve and is_free and f"breakthrough-{side}" not in state.spent and len(arrived) < reserve.units:
        prompt = "Use an order to break through? Up to {} more, in one turn of the battle."
        left = reserve.units - len(arrived)
        place = await ctx.ask(side, options, prompt, left, kind="breakthrough", rule="19.7", or_pass="Bring none on")
        if place is None:
            break
        arrived.append(unit := enlist(ctx, side, reserve.kind, place, traits=reserve.traits))
        unit.ordered = unit.moved = True
        ctx.log("19.7", "{} breaks through at {}.", unit, place, kind="arrival")
    if arrived:
        state.spent.append(f"breakthrough-{side}")
    await usual(ctx, side, card, play)
    state.arrived[:] = [unit.id for unit in arrived]
    for unit in ctx.each(arrived):
        ground = board.ground[hex_of(unit)]
        unit.may_move, unit.battles = False, 0 if ground.bars_battle else unit.battles
        victory.count_medals(ctx)


@ARMOUR_BREAKS_THROUGH.wraps(battle.overrun)
async def no_overrun(usual: Awaited[None], ctx: Context, unit: Troop) -> None:
    if unit.id not in ctx.part(Specials).arrived:
        await usual(ctx, unit)


# 19.8: the North African desert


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
