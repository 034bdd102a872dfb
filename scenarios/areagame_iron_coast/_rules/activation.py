"""3: how many actions a unit has, in what order it may take them, and the commandos' turn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from areagame import Context, IllegalChoice, Modifier, Option, Outlook, Position, Table, procedure
from areagame.kit import next_unit
from areagame_iron_coast._components import BRITISH, GERMAN, IronCoast
from areagame_iron_coast._rules.combat import (
    chance_to_win,
    enemies_in_contact,
    fight,
    fire_table,
    protection,
    shoot,
    targets_of,
)
from areagame_iron_coast._rules.demolition import DEMOLITION, demolish, targets_touched
from areagame_iron_coast._rules.escape import embark, embarks_at
from areagame_iron_coast._rules.movement import Move, menu_of, move_note, move_to, offered_moves
from areagame_iron_coast._state import Action, Activation, Commando, Defender, Fixture, Piece, parameters

ACTIVATION = Table("activation", int)


@procedure
def roll_actions(ctx: Context, unit: Piece) -> int:
    """3.1: a die, less one for a German and less one for a hit."""
    confusion = Modifier("confusion", parameters(ctx).confusion if unit.side == GERMAN else 0)
    wound = Modifier("hit", parameters(ctx).wounded if unit.hits else 0)
    roll = ctx.roll(ACTIVATION, confusion, wound, about=unit, side=unit.side)
    actions = max(roll.result, 0)
    text = "{} activates: {}. One action." if actions == 1 else "{} activates: {}. {} actions."
    ctx.log("3.1", text, unit, roll, actions or "No", kind="activation", minor=unit.side == GERMAN)
    return actions


def may_take(action: Action, taken: Sequence[Action]) -> bool:
    """3.2: moves go together, and so do shots. Once a unit has turned to something else it cannot go back."""
    return action not in taken or taken[-1] is action


class Shoot(NamedTuple):
    """The value of an option to shoot."""

    target: Piece


class Demolish(NamedTuple):
    """The value of an option to blow up a target, given by its id."""

    target: str


class Fight(NamedTuple):
    """The value of an option to fight hand to hand."""

    enemy: Defender


class Embark(NamedTuple):
    """The value of the option to leave by the Mole."""


Deed: TypeAlias = Move | Shoot | Demolish | Fight | Embark


def waiting(position: Position) -> list[Commando]:
    return [unit for unit in position.units(Commando) if not unit.activated]


async def commando_turn(ctx: Context) -> bool:
    """3.1: activates one unit of the player's choice, and says whether any is left."""

    def whereabouts(unit: Commando) -> str:
        return f"{'aboard ' if unit.aboard else ''}at {ctx.board.name(unit.place)}{', hit' if unit.hits else ''}"

    prompt = "Which unit activates next?"
    if unit := await next_unit(ctx, BRITISH, lambda: waiting(ctx), prompt, rule="3.1", explain=whereabouts):
        await activate(ctx, unit)
    if waiting(ctx):
        return True
    for unit in ctx.units(Commando):
        unit.activated = False
    return False


async def activate(ctx: Context, unit: Commando) -> None:
    """3.1, 3.2: the unit rolls for its actions, and spends as many as it likes."""
    activation = ctx.part(Activation)
    unit.activated = True
    activation.unit = unit.id
    activation.actions = roll_actions(ctx, unit)
    while activation.actions > 0 and unit.id in ctx.state.units and (deed := await choose_deed(ctx, unit)) is not None:
        await carry_out(ctx, unit, deed)
    activation.unit, activation.actions, activation.taken = None, 0, []


async def choose_deed(ctx: Context, unit: Commando) -> Deed | None:
    activation = ctx.part(Activation)

    def anywhere(text: str) -> Option[Move]:
        if activation.actions == 0 or not may_take(Action.MOVE, activation.taken):
            raise IllegalChoice(f"{unit} has finished moving. (3.2)")
        return menu_of(ctx, unit, parameters(ctx).infantry_move).typed(text, "4.1")

    must_land = unit.aboard and any(offered_moves(ctx, unit))
    return await ctx.ask(
        BRITISH,
        lambda: deeds_open(ctx, unit),
        "{} has {}. What does it do?",
        unit,
        "one action left" if activation.actions == 1 else f"{activation.actions} actions",
        kind="action",
        rule="3.2",
        unit=unit,
        or_pass=None if must_land else "End its activation",
        explain=lambda deed: outlook(ctx, unit, deed),
        anywhere=anywhere if may_take(Action.MOVE, activation.taken) else None,
    )


def deeds_open(position: Position, unit: Commando) -> Iterator[Option[Deed]]:
    """3.2: what the unit may do with its next action. A unit that is still aboard can only land (2.3)."""
    activation = position.part(Activation)
    if activation.actions == 0:
        return
    if not unit.aboard:
        yield from attacks_open(position, unit, activation)
    if may_take(Action.MOVE, activation.taken):
        if not unit.aboard and embarks_at(position, unit.place):
            label = "Re-embark, and leave the table for good"
            yield Option("embark", label, value=Embark(), verb="embark", unit=unit.id, places=(unit.place,))
        yield from offered_moves(position, unit)


def attacks_open(position: Position, unit: Commando, activation: Activation) -> Iterator[Option[Deed]]:
    who = unit.id
    if activation.actions >= parameters(position).demolition_actions:
        for key in targets_touched(position, unit):
            target = position.components(IronCoast).targets[key]
            label, deed, at = "Blow up the {}", Demolish(key), (target.at,)
            yield Option(f"demolish-{key}", label, target.name, value=deed, verb="demolish", unit=who, places=at)
    if may_take(Action.SHOOT, activation.taken):
        for foe in targets_of(position, unit):
            yield Option(f"shoot-{foe.id}", "Shoot at {}", foe, value=Shoot(foe), verb="shoot", unit=who, target=foe.id)
    for foe in enemies_in_contact(position, unit):
        label = "Fight {} hand to hand"
        yield Option(f"fight-{foe.id}", label, foe, value=Fight(foe), verb="fight", unit=who, target=foe.id)


async def carry_out(ctx: Context, unit: Commando, deed: Deed) -> None:
    activation = ctx.part(Activation)
    activation.actions -= parameters(ctx).demolition_actions if isinstance(deed, Demolish) else 1
    match deed:
        case Move(place):
            activation.taken.append(Action.MOVE)
            move_to(ctx, unit, place)
        case Shoot(target):
            activation.taken.append(Action.SHOOT)
            shoot(ctx, unit, target, "5.2" if isinstance(target, Fixture) else "5.1")
        case Demolish(key):
            activation.taken.append(Action.DEMOLISH)
            await demolish(ctx, unit, key)
        case Fight(enemy):
            activation.taken.append(Action.FIGHT)
            fight(ctx, unit, enemy)
        case Embark():
            embark(ctx, unit)


def outlook(position: Position, unit: Commando, deed: Deed) -> Outlook | str | None:
    """What a player should know before choosing."""
    match deed:
        case Move():
            return move_note(position, deed)
        case Shoot(target):
            inches = f'{position.board.distance(unit.place, target.place):.1f}"'
            note = ", ".join(filter(None, (inches, protection(position, target), "already hit" if target.hits else "")))
            return position.outlook(fire_table(position, target), about=(unit, target), of="to hit", note=note)
        case Demolish(key):
            about = unit, position.components(IronCoast).targets[key]
            note = f"{parameters(position).demolition_actions} actions"
            return position.outlook(DEMOLITION, about=about, of="to destroy it", note=note)
        case Fight():
            return Outlook("the loser is eliminated", chance_to_win(position), "to win")
    return None
