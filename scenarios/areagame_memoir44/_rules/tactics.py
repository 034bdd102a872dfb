"""9: the tactic cards that do more than give orders."""

from __future__ import annotations  # a nested function's would be evaluated at every call

from collections.abc import Callable, Collection, Iterator

from attrs import evolve

from areagame import Context, Modifier, Option, Position, procedure
from areagame_memoir44._pieces import SECTIONS, Arm, Card, Effect, Face
from areagame_memoir44._rules.dice import battle_dice, handful, hitting, showing, symbols
from areagame_memoir44._rules.losses import prospects, roll_against
from areagame_memoir44._rules.orders import ANY, Orders, give_orders, muster, on_the_map, orders_of, pick_units
from areagame_memoir44._state import Cards, Play, Troop, Works, battlefield, box_of, enemies, hex_of, title, type_of


def strike_dice(position: Position, side: str, card: Card) -> int:
    return card.dice or (card.effect is Effect.AIR_POWER and box_of(position).battle.armies[side].air_dice)


def strikes_with_stars(card: Card) -> bool:
    return card.stars or card.effect is Effect.AIR_POWER


@procedure
def exposed(position: Position, side: str) -> dict[str, Troop]:
    """The units that a side's Air Power or Barrage can strike, by hex."""
    return enemies(position, side)


async def strike(ctx: Context, side: str, card: Card, first_in: Collection[str] | None = None) -> None:
    """9.1 and 9.5: Air Power at a group of adjacent units, or a Barrage at one. All are named before any roll."""
    board, stars = battlefield(ctx), strikes_with_stars(card)
    dice = handful(Modifier("", strike_dice(ctx, side, card)))
    group: list[Troop] = []

    def may_strike(place: str, foe: Troop) -> bool:
        if not group:
            return first_in is None or place in first_in
        return foe not in group and any(each.place in board.adjacent(place) for each in group)

    def options() -> list[Option[Troop]]:
        return [
            Option(foe.id, "Strike {} at {}", foe, place, value=foe, verb="strike", places=(place,), target=foe.id)
            for place, foe in exposed(ctx, side).items()
            if may_strike(place, foe)
        ]

    while card.units is None or len(group) < card.units:
        target = await ctx.ask(
            side,
            options,
            "{}: strike which unit?",
            card.name,
            kind="strike",
            rule=card.rule,
            or_pass="Strike no more" if group else "Strike none",
            explain=lambda foe: prospects(ctx, foe, dice, hitting(ctx, foe, stars)),
        )
        if target is None:
            break
        group.append(target)
    for target in ctx.each(group):
        await roll_against(ctx, side, card.name, target, dice, hitting(ctx, target, stars), card.rule)


async def dig_in(ctx: Context, side: str, card: Card, play: Play) -> None:
    """9.9: the units get sandbags, and do nothing else."""
    for unit in await pick_units(ctx, side, card, orders_of(ctx, side, card, play)):
        ctx.part(Works).sandbags.append(hex_of(unit))
        ctx.log(card.rule, "{} digs in.", unit, effect=True)


async def pick_section(ctx: Context, side: str, card: Card, play: Play) -> Play:
    """9.12: the section of an Infantry Assault."""

    def options() -> Iterator[Option[str]]:
        for section in SECTIONS:
            if units := tuple(orders_of(ctx, side, card, evolve(play, section=section)).takers):
                own = on_the_map(ctx, side, section)
                yield Option(own, "Your {}: {}", own, units, value=section, verb="select")

    if not any(options()):
        return play
    section = await ctx.ask(side, options, "{}: in which section?", card.name, kind="section", rule=card.rule)
    return evolve(play, section=section)


@procedure
def repair_limit(position: Position, unit: Troop) -> int:
    """9.13: the most figures that Medics and Mechanics can bring a unit back to."""
    return 0 if type_of(position, unit).no_repair else unit.full


def lacks(position: Position, unit: Troop) -> int:
    """The figures that a unit could regain."""
    return repair_limit(position, unit) - unit.figures


def damaged(position: Position, side: str, card: Card) -> list[Troop]:
    return [unit for unit in muster(position, side, card) if lacks(position, unit) > 0]


def cards_held(position: Position, side: str) -> int:
    """With the one just played."""
    cards = position.part(Cards)
    return len(cards.hands[side]) + len(cards.chips.get(side, ())) + 1


async def pick_patient(ctx: Context, side: str, card: Card, fits: Callable[[Troop], bool]) -> Troop | None:
    def options() -> list[Option[Troop]]:
        label = "Restore {}, at {} of {}"
        return [
            Option(each.id, label, each, each.figures, each.full, value=each, verb="restore", unit=each.id)
            for each in damaged(ctx, side, card)
            if fits(each)
        ]

    return await ctx.ask(side, options, "{}: which unit?", card.name, kind="repair", rule=card.rule, or_pass="None")


def recover(ctx: Context, unit: Troop, dice: int, rule: str) -> int:
    """Rolls for a damaged unit: its symbol or a star restores a figure. Returns how many it regains."""
    faces = showing(type_of(ctx, unit).arm, Face.STAR)
    purpose = f"restoring {unit} ({rule}): a figure for each {symbols(faces)}"
    roll = ctx.pool(purpose, battle_dice(dice), faces, unit.side)
    regained = min(roll.result, lacks(ctx, unit))
    unit.figures += regained
    ctx.log(rule, "{} rolls {}: it regains {}, and has {}.", unit, roll, regained, unit.figures, effect=True)
    return regained


async def medics(ctx: Context, side: str, card: Card) -> None:
    """9.13: a unit that regains a figure is also ordered."""
    tried: dict[Troop, int] = {}
    while len(tried) < (card.units or 1):
        if (unit := await pick_patient(ctx, side, card, lambda each: each not in tried)) is None:
            break
        tried[unit] = recover(ctx, unit, cards_held(ctx, side), card.rule)
    give_orders(ctx, list(ctx.each(unit for unit, regained in tried.items() if regained)), card)


async def finest_hour(ctx: Context, side: str, card: Card) -> None:
    """9.15: each symbol orders a unit of its arm, and each star any unit."""
    useful = showing(Face.INFANTRY, Face.ARMOUR, Face.STAR)
    purpose = f"the orders of {card.name} ({card.rule}): one for each {symbols(useful)}"
    roll = ctx.pool(purpose, battle_dice(cards_held(ctx, side)), useful, side)
    ctx.log(card.rule, "{} rolls for orders: {}.", title(ctx, side), roll, effect=True)
    wanted = {Arm.INFANTRY.value: Face.INFANTRY, Arm.ARMOUR.value: Face.ARMOUR, ANY: Face.STAR}
    rolled = {sort: sum(face in showing(symbol) for face in roll.faces) for sort, symbol in wanted.items()}
    quota = {sort: count for sort, count in rolled.items() if count}
    sorts = {
        unit: [each for each in (type_of(ctx, unit).arm, ANY) if each in quota] for unit in muster(ctx, side, card)
    }
    orders = Orders(quota, {unit: each for unit, each in sorts.items() if each})
    give_orders(ctx, await pick_units(ctx, side, card, orders), card)
