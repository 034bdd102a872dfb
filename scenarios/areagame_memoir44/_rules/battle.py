"""5, 6.2 and 6.3: battles, with the Ambush that may meet them and the ground that they may win."""

from __future__ import annotations  # a nested function's would be evaluated at every call

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from attrs import define

from areagame import Context, Option, Outlook, Position, kit, procedure
from areagame_memoir44._pieces import Arm, Card, Effect
from areagame_memoir44._rules.deck import PLAIN_ORDER, card_in_effect, discard, read_card
from areagame_memoir44._rules.dice import IN_CLOSE, Handful, hit_faces, shots
from areagame_memoir44._rules.losses import prospects, roll_against
from areagame_memoir44._rules.movement import advance, closed_hexes, gait, move_unit
from areagame_memoir44._state import Cards, Command, Troop, Works, battlefield, hex_of, title, type_of


@define
class Action(ABC):
    """Something that a unit can do as its battle. A variant adds its own by wrapping `battle_options`."""

    unit: Troop

    @abstractmethod
    async def take(self, ctx: Context) -> None:
        """Carries it out."""

    def outlook(self, position: Position) -> Outlook | None:
        """Its dice and chances."""
        return None

    def option(self, verb: str, label: str, *args: object, id: str = "", at: str = "") -> Option[Action]:
        """The option to take it, in the unit's hex unless it is `at` another. The label's first `{}` is the unit."""
        unit, places = self.unit, (at or hex_of(self.unit),)
        return Option(f"{unit.id}-{id or verb}", label, unit, *args, value=self, verb=verb, unit=unit.id, places=places)


@define
class Attack(Action):
    """5.1: a battle against a unit."""

    target: Troop
    dice: Handful
    overrun: bool = False

    def outlook(self, position: Position) -> Outlook:
        return prospects(position, self.target, self.dice, hit_faces(position, self.unit, self.target))

    async def take(self, ctx: Context) -> None:
        unit, target = self.unit, self.target
        origin, place = hex_of(unit), hex_of(target)
        close = battlefield(ctx).distance(origin, place) == 1
        if close:
            await ambush(ctx, target, unit)
            if unit.place != origin:
                unit.battles = 0  # 9.2: a bombarding gun loses its second shot too
                return
        await press_home(ctx, self)
        if close and target.place != place:
            troops = type_of(ctx, unit)
            pace = gait(ctx, unit, PLAIN_ORDER)._replace(bold=False)
            goes_on = (troops.arm is Arm.ARMOUR or troops.overruns) and not self.overrun
            goes_on = goes_on and battlefield(ctx).lets_battle(origin, place, pace, from_next_door=not unit.moved)
            if await take_ground(ctx, unit, place) and goes_on and unit.place:
                await overrun(ctx, unit)


@procedure
async def press_home(ctx: Context, attack: Attack) -> None:
    """5.5: the roll of an ordered attack."""
    unit, target, rule = attack.unit, attack.target, "6.3" if attack.overrun else "5.1"
    await roll_against(ctx, unit.side, unit, target, attack.dice, hit_faces(ctx, unit, target), rule)


@define
class WireCutting(Action):
    """7.8: infantry removes the wire in its hex instead of attacking."""

    async def take(self, ctx: Context) -> None:
        cut_wire(ctx, self.unit)


def cut_wire(ctx: Context, unit: Troop) -> None:
    ctx.part(Works).wire.remove(hex_of(unit))
    ctx.log("7.8", "{} removes the wire at {}.", unit, unit.place)


class Ambush(NamedTuple):
    """9.2: the card that a defender can spring, and the dice of its first strike."""

    card: str
    dice: Handful


def attacks(position: Position, unit: Troop, card: Card, overrun: bool = False) -> list[Option[Action]]:
    return [
        Option(
            f"{unit.id}-{target.id}",
            "{} attacks {} at {}",
            unit,
            target,
            target.place,
            value=Attack(unit, target, dice, overrun),
            verb="attack",
            unit=unit.id,
            places=(hex_of(target),),
            target=target.id,
        )
        for target, dice in shots(position, unit, hex_of(unit), card, overrun)
    ]


@procedure
def battle_options(position: Position, unit: Troop, card: Card) -> list[Option[Action]]:
    """5.1: all that an ordered unit could do as its battle."""
    if unit.place is None:
        return []
    options = attacks(position, unit, card)
    if unit.place in position.part(Works).wire and type_of(position, unit).arm is Arm.INFANTRY:
        options.append(WireCutting(unit).option("cut-wire", "{} removes the wire", id="wire"))
    return options


async def ambush(ctx: Context, defender: Troop, attacker: Troop) -> None:
    """9.2: a defender who holds the card may strike first. One who declines leaves nothing in the log or the state."""
    side, cards = defender.side, ctx.part(Cards)

    def first_strike() -> Handful | None:
        return dict(shots(ctx, defender, hex_of(defender), PLAIN_ORDER)).get(attacker)

    def options() -> Iterator[Option[Ambush]]:
        for key in dict.fromkeys(cards.hands[side]):
            if (card := read_card(ctx, key)).effect is Effect.AMBUSH and (dice := first_strike()):
                way = Ambush(key, dice)
                yield Option(key, "Play {}", card.name, value=way, verb="play", unit=defender.id, target=attacker.id)

    sprung = await ctx.ask(
        side,
        options,
        "{} is about to be assaulted by {}. Strike first?",
        defender,
        attacker,
        kind="ambush",
        rule="9.2",
        unit=defender,
        secret=True,
        or_pass="Keep the card",
        explain=lambda way: prospects(ctx, attacker, way.dice, hit_faces(ctx, defender, attacker)),
    )
    if sprung is not None:
        key, dice = sprung
        discard(ctx, side, key)
        ctx.part(Command).ambushes.append(side)
        name = read_card(ctx, key).name
        ctx.log("9.2", "{} plays {} as {} closes in.", title(ctx, side), name, attacker, kind="card")
        await roll_against(ctx, side, defender, attacker, dice, hit_faces(ctx, defender, attacker), "9.2")


@procedure
def may_take_ground(position: Position, unit: Troop, place: str) -> bool:
    """6.2: infantry and armour may follow up a close assault, unless terrain forbids it."""
    board, troops = battlefield(position), type_of(position, unit)
    here, there = board.ground[hex_of(unit)], board.ground[place]
    if troops.arm not in IN_CLOSE or troops.holds_back or unit.halted:
        return False
    if place in closed_hexes(position) or place not in board.neighbours(hex_of(unit), troops.mover):
        return False
    if card_in_effect(position).infiltrates:
        return True
    return not (there.hedged and unit.moved) and not (there.sheer and here.beach)


async def take_ground(ctx: Context, unit: Troop, place: str) -> bool:
    def options() -> list[Option[str]]:
        return kit.place_options(ctx, unit, "Advance to {}", [place] * may_take_ground(ctx, unit, place), "advance")

    if await ctx.ask(
        unit.side, options, "Does {} take the ground?", unit, kind="take-ground", rule="6.2", unit=unit, or_pass="Stay"
    ):
        ctx.log("6.2", "{} takes the ground at {}.", unit, place, kind="move", effect=True, place=place)
        advance(ctx, unit, (place,), battlefield(ctx).ground[place].halts(type_of(ctx, unit).arm))
        return True
    return False


@procedure
async def overrun(ctx: Context, unit: Troop) -> None:
    """6.3: armour that has taken ground battles once more."""
    action = await ctx.ask(
        unit.side,
        lambda: attacks(ctx, unit, card_in_effect(ctx), overrun=True),
        "{} may overrun. Attack again?",
        unit,
        kind="battle",
        rule="6.3",
        unit=unit,
        or_pass="Stop here",
        explain=lambda action: action.outlook(ctx),
    )
    if action is not None:
        await action.take(ctx)


async def fight_battles(ctx: Context, side: str) -> None:
    """2.3: the ordered units battle one by one, in any order."""
    card = card_in_effect(ctx)
    if not (ordered := [unit for unit in ctx.units(Troop) if unit.ordered]):
        return

    def options() -> Iterator[Option[Action]]:
        for unit in ordered:
            if unit.battles and unit.id in ctx.state.units:
                yield from battle_options(ctx, unit, card)

    while any(unit.battles for unit in ordered):
        action = await ctx.ask(
            side,
            options,
            "Which battle is next?",
            kind="battle",
            rule="2.3",
            or_pass="Battle no more",
            explain=lambda action: action.outlook(ctx),
        )
        if action is None:
            break
        action.unit.battles -= 1
        await action.take(ctx)
    for unit in ctx.each(ordered):
        unit.battles = 0
        if card.infiltrates and unit.place is not None:
            unit.may_move = True
            await move_unit(ctx, unit, card)
