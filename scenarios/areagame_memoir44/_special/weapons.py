"""17.1 to 17.5: what special units and weapons change in a battle."""

from attrs import define

from areagame import Context, Modifier, Position, kit
from areagame_memoir44._pieces import Card, Face
from areagame_memoir44._rules import battle, losses, movement, tactics
from areagame_memoir44._rules.battle import Action
from areagame_memoir44._rules.dice import (
    Handful,
    as_firer,
    battle_dice,
    dice_against,
    handful,
    protection,
    showing,
    targets,
)
from areagame_memoir44._special.rule import Actions, Awaited, Specials, Targets, Usual, for_units, shed
from areagame_memoir44._state import Troop, Works, battlefield, hex_of, type_of

WEAPONS = for_units("17.1", lambda troops: troops.ignores_cover or troops.close_cover is not None or troops.bonus)
ENGINEERS = for_units("17.2", lambda troops: troops.engineer)
BIG_GUNS = for_units("17.3", lambda troops: troops.marks)
TIGERS = for_units("17.4", lambda troops: troops.armoured)
CAMOUFLAGE = for_units("17.5", lambda troops: troops.camouflaged)


@WEAPONS.wraps(dice_against)
def special_weapons(
    usual: Usual[Handful], position: Position, unit: Troop, origin: str, target: Troop, own: Modifier, bonus: Modifier
) -> Handful:
    troops, rolled = as_firer(position, unit, origin), usual(position, unit, origin, target, own, bonus)
    is_close = battlefield(position).distance(origin, hex_of(target)) == 1
    most = 0 if troops.ignores_cover else troops.close_cover if is_close else None
    pierced = 0 if most is None else max(-protection(position, troops.arm, origin, target).value - most, 0)
    return handful(*rolled.parts, Modifier(f"as {troops.name}", pierced + troops.bonus))


@define
class Clearing(Action):
    """17.2: engineers remove the roadblock in their hex."""

    async def take(self, ctx: Context) -> None:
        ctx.part(Works).razed.append(hex_of(self.unit))
        ctx.log("17.2", "{} clears the way at {}.", self.unit, self.unit.place)


@ENGINEERS.wraps(battle.battle_options)
def clears(usual: Usual[Actions], position: Position, unit: Troop, card: Card) -> Actions:
    options = usual(position, unit, card)
    if unit.place and type_of(position, unit).engineer and battlefield(position).ground[unit.place].clearable:
        return [*options, Clearing(unit).option("clear", "{} clears the way")]
    return options


@ENGINEERS.wraps(losses.open_fire)
def cuts_wire(usual: Usual[None], ctx: Context, unit: Troop) -> None:
    if type_of(ctx, unit).engineer and unit.place in ctx.part(Works).wire:
        battle.cut_wire(ctx, unit)
    usual(ctx, unit)


@BIG_GUNS.wraps(losses.suffer)
async def ranges_in(
    usual: Awaited[None], ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None
) -> None:
    place, marks = target.place, ctx.part(Specials).marks
    await usual(ctx, target, hits, flags, attacker)
    is_new = hits and target.place == place and target.id not in marks
    if attacker and is_new and list(marks.values()).count(attacker.id) < type_of(ctx, attacker).marks:
        marks[target.id] = attacker.id
        ctx.log("17.3", "{} has the range of {}.", attacker, target, effect=True)


@BIG_GUNS.wraps(movement.relocate)
def loses_the_range(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    state = ctx.part(Specials)
    for target in [target for target, gun in state.marks.items() if unit.id in (target, gun)]:
        del state.marks[target]
    usual(ctx, unit, place)


@BIG_GUNS.wraps(dice_against)
def on_the_mark(
    usual: Usual[Handful], position: Position, unit: Troop, origin: str, target: Troop, own: Modifier, bonus: Modifier
) -> Handful:
    is_marked = position.part(Specials).marks.get(target.id) == unit.id and origin == unit.place
    return handful(*usual(position, unit, origin, target, own, bonus).parts, Modifier("ranged in", int(is_marked)))


@TIGERS.wraps(losses.lose_figures)
def shrugs_off(usual: Usual[None], ctx: Context, unit: Troop, count: int, rule: str, why: str) -> None:
    if count and rule != "16.1" and type_of(ctx, unit).armoured:
        purpose = f"piercing the armour of {unit} (17.4), which takes a grenade"
        roll = ctx.pool(purpose, battle_dice(count), showing(Face.GRENADE), kit.opponent(ctx, unit.side))
        ctx.log("17.4", "{} is heavily armoured, so its losses are rolled again: {}.", unit, roll, effect=True)
        count = roll.result
    usual(ctx, unit, count, rule, why)


def break_cover(ctx: Context, unit: Troop) -> None:
    if shed(ctx, unit, "camouflaged"):
        ctx.log("17.5", "{} loses its camouflage.", unit, effect=True)


@CAMOUFLAGE.wraps(targets)
def unseen(usual: Usual[Targets], position: Position, unit: Troop, origin: str) -> Targets:
    beside = battlefield(position).adjacent(origin)
    found = usual(position, unit, origin)
    return [(foe, own) for foe, own in found if foe.place in beside or not type_of(position, foe).camouflaged]


@CAMOUFLAGE.wraps(tactics.exposed)
def unseen_from_above(usual: Usual[dict[str, Troop]], position: Position, side: str) -> dict[str, Troop]:
    return {place: foe for place, foe in usual(position, side).items() if not type_of(position, foe).camouflaged}


@CAMOUFLAGE.wraps(movement.relocate)
def seen_moving(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    if place:
        break_cover(ctx, unit)
    usual(ctx, unit, place)


@CAMOUFLAGE.wraps(losses.open_fire)
def seen_firing(usual: Usual[None], ctx: Context, unit: Troop) -> None:
    break_cover(ctx, unit)
    usual(ctx, unit)
