"""19.6 and 19.7: units that come into play, from the air or behind the enemy."""

from collections.abc import Iterator, Sequence

from areagame import Context, Dice, Option, Position, kit
from areagame_memoir44._components import Edge
from areagame_memoir44._conditions import Drop
from areagame_memoir44._pieces import Arm, Card, Effect
from areagame_memoir44._rules import battle, deck, movement, orders, turn, victory
from areagame_memoir44._rules.orders import Orders
from areagame_memoir44._rules.setup import enlist
from areagame_memoir44._special.rule import Awaited, Specials, Usual, for_sides, own_rules
from areagame_memoir44._special.sight import darkness
from areagame_memoir44._state import Play, Troop, battlefield, box_of, hex_of

AIR_DROPS = for_sides("19.6", lambda own: own.drops)
ARMOUR_BREAKS_THROUGH = for_sides("19.7", lambda own: own.breakthrough)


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
def muster(usual: Usual[dict[Troop, str]], position: Position, side: str, card: Card) -> dict[Troop, str]:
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
        at_top = box_of(ctx).battle.armies[side].edge is Edge.TOP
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
