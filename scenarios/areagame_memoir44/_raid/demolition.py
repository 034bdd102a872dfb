"""13: demolition."""

from collections.abc import Collection

from attrs import define

from areagame import Context, Modifier, Option, Outlook, Position, kit
from areagame_memoir44._pieces import Card
from areagame_memoir44._raid.state import Raid, fallen_crossings, plan, stacks_left
from areagame_memoir44._raid_plan import BRITISH, Charges, Target
from areagame_memoir44._rules import movement
from areagame_memoir44._rules.battle import Action
from areagame_memoir44._rules.dice import Handful, battle_dice, card_bonus, handful, showing, symbols
from areagame_memoir44._rules.losses import eliminate
from areagame_memoir44._special.rule import Actions, Usual
from areagame_memoir44._state import Troop, battlefield, type_of


def charges_of(position: Position, unit: Troop) -> Charges:
    raid = plan(position)
    return raid.squad_charges if unit.kind == raid.squad else raid.other_charges


@define
class Demolition(Action):
    """13.2: an attempt on a target."""

    target: str
    dice: Handful
    faces: Collection[int]

    def outlook(self, position: Position) -> Outlook:
        chance = battle_dice(self.dice.size).chance_of_hits(self.faces)
        return Outlook(f"{self.dice}, worth {stacks_left(position, self.target)[0]}", chance, "to succeed")

    async def take(self, ctx: Context) -> None:
        unit, target, stacks = self.unit, plan(ctx).targets[self.target], stacks_left(ctx, self.target)
        purpose = f"the charges of {unit} on the {target.name} (13.2), which go off on {symbols(self.faces)}"
        roll = ctx.pool(purpose, battle_dice(self.dice.size), self.faces, BRITISH)
        outcome = "They go off" if roll.result else "No damage"
        text = "{} lays charges on the {} with {}: {}. {}."
        ctx.log("13.2", text, unit, target.name, self.dice, roll, outcome, kind="demolition")
        if not roll.result:
            return
        taken = ctx.part(Raid).stacks
        taken[self.target] = taken.get(self.target, 0) + 1
        if len(stacks) > 1:
            text = "The {} is damaged: the British score {}, and {} more can be won there."
            ctx.log("13.4", text, target.name, stacks[0], sum(stacks[1:]), kind="score", effect=True, place=target.at)
            return
        text = "The {} is destroyed: the British score {}."
        ctx.log("13.3", text, target.name, stacks[0], kind="score", effect=True, place=target.at)
        if target.crossing:
            await get_clear(ctx, unit, target)


async def get_clear(ctx: Context, unit: Troop, target: Target) -> None:
    """13.3: the unit on a crossing that falls goes to a hex beside it, or is lost."""

    def options() -> list[Option[str]]:
        closed, beside = movement.closed_hexes(ctx), battlefield(ctx).neighbours(target.at, type_of(ctx, unit).arm)
        return kit.place_options(ctx, unit, "To {}", [each for each in beside if each not in closed], "move")

    if not options():
        ctx.log("13.3", "{} has nowhere to go, and is lost with the {}.", unit, target.name, kind="loss", effect=True)
        eliminate(ctx, unit)
        return
    prompt = "{} must get off the {}. Where to?"
    place = await ctx.ask(BRITISH, options, prompt, unit, target.name, kind="get-clear", rule="13.3", unit=unit)
    ctx.log("13.3", "{} gets clear to {}.", unit, place, kind="move", effect=True, place=place)
    movement.relocate(ctx, unit, place)


def battle_options(usual: Usual[Actions], position: Position, unit: Troop, card: Card) -> Actions:
    """13.1: a British unit that has not moved may attack the target in its hex, with its card's bonus."""
    options = usual(position, unit, card)
    if unit.side != BRITISH or unit.moved:
        return options
    for key, target in plan(position).targets.items():
        if target.at == unit.place and stacks_left(position, key):
            charges = charges_of(position, unit)
            dice = handful(Modifier("for its figures", charges.dice * unit.figures), card_bonus(card, close=True))
            demolition = Demolition(unit, key, dice, showing(*charges.faces))
            return [demolition.option("demolish", "{} demolishes the {}", target.name), *options]
    return options


def closed_hexes(usual: Usual[set[str]], position: Position) -> set[str]:
    """13.3: a crossing that has fallen is water."""
    closed = usual(position)
    closed.update(fallen_crossings(position))
    return closed
