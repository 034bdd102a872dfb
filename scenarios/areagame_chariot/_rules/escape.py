"""9.1 to 9.3: leaving the table, the boats, and escape and evasion."""

from enum import StrEnum
from fractions import Fraction

from areagame import Context, Modifier, Position, Table, procedure
from areagame_chariot._components import BRITISH
from areagame_chariot._rules.arrivals import spot_name
from areagame_chariot._rules.casualties import treat
from areagame_chariot._rules.quality import dice
from areagame_chariot._rules.queries import box, heads, table
from areagame_chariot._state import Commando, Toll


class Evasion(StrEnum):
    KILLED = "killed"
    CAPTURED = "captured"
    ESCAPED = "escaped"


class Refuge(StrEnum):
    ENGLAND = "england"
    SPAIN = "spain"


EVASION = Table("evasion", Evasion, good=(Evasion.ESCAPED,))
REFUGE = Table("refuge", Refuge, good=(Refuge.ENGLAND,))


def exit_touched(position: Position, squad: Commando) -> str | None:
    touched = table(position).landmarks_touching(squad.at)
    return next((key for key, spot in box(position).hot_spots.items() if spot.at in touched), None) if touched else None


def withdraw(ctx: Context, squad: Commando, spot: str) -> None:
    """9.1: the squad takes its casualties with it."""
    ctx.log("9.1", "{} leaves by {}.", squad, spot_name(ctx, spot), kind="exit")
    squad.place, squad.exit, squad.exit_turn = None, spot, ctx.turn


@procedure
def escape_number(position: Position, exit_turn: int) -> int:
    """9.2: what a squad that left in a turn must roll under. As printed, it is the turn's own number."""
    return exit_turn


def escape_modifiers(position: Position, squad: Commando, spot: str) -> tuple[Modifier, ...]:
    components = box(position)
    unhurt = not squad.dependants and not squad.down and not any(man.wounded for man in squad.men)
    return (
        Modifier("dependants", components.parameters.escape_dependants if squad.dependants else 0),
        Modifier(f"exit {spot}", components.hot_spots[spot].escape),
        Modifier("no wounded", components.parameters.escape_unwounded if unhurt else 0),
    )


def escape_chance(position: Position, squad: Commando, spot: str, turn: int) -> Fraction:
    die = dice(1, box(position).parameters.escape_die)
    return die.chance(*escape_modifiers(position, squad, spot), at_most=escape_number(position, turn) - 1)


def reckon(ctx: Context) -> None:
    """9.2, 9.3: first aid for those still down, then the boats for squads that left, and evasion for all the rest."""
    for squad in ctx.units(Commando):
        treat(ctx, squad)
        if heads(squad) and not (squad.exit and reaches_the_boats(ctx, squad, squad.exit)):
            evade(ctx, squad)


def reaches_the_boats(ctx: Context, squad: Commando, spot: str) -> bool:
    """9.2."""
    number, die = escape_number(ctx, squad.exit_turn), dice(1, box(ctx).parameters.escape_die)
    modifiers = escape_modifiers(ctx, squad, spot)
    roll = ctx.check(f"{squad} to reach the boats", *modifiers, dice=die, at_most=number - 1, side=BRITISH)
    text = "{} left in turn {}, and must roll under {}: {}. "
    text += "It sails for England. Men aboard: {}." if roll.result else "It misses the boats."
    ctx.log("9.2", text, squad, squad.exit_turn, number, roll, heads(squad), kind="escape")
    if roll.result:
        toll = ctx.part(Toll)
        toll.in_england += heads(squad)
        toll.wounded += squad.dependants + sum(man.wounded for man in squad.men)
    return roll.result


def evade(ctx: Context, squad: Commando) -> None:
    """9.3: every man takes his chance, the seriously wounded last."""
    ctx.log("9.3", "{} is left behind.", squad, kind="evasion")
    for man in squad.men:
        take_his_chance(ctx, squad, box(ctx).figures[man.kind].name, man.wounded)
    for _ in range(squad.dependants):
        take_his_chance(ctx, squad, "seriously wounded man", wounded=True)


def take_his_chance(ctx: Context, squad: Commando, name: str, wounded: bool) -> None:
    """9.3, 9.4: a man in Spain scores for nobody, wounded or not."""
    toll = ctx.part(Toll)
    roll = ctx.roll(EVASION, about=squad, side=BRITISH)
    if roll.result is not Evasion.ESCAPED:
        toll.killed += roll.result is Evasion.KILLED
        toll.captured += roll.result is Evasion.CAPTURED
        text = "A {} rolls {}, and is {}."
        ctx.log("9.3", text, name, roll, roll.result, kind="loss", effect=True, place=squad.place)
        return
    refuge = ctx.roll(REFUGE, about=squad, side=BRITISH)
    toll.in_england += refuge.result is Refuge.ENGLAND
    toll.in_spain += refuge.result is Refuge.SPAIN
    toll.wounded += wounded and refuge.result is Refuge.ENGLAND
    text = "A {} rolls {} and {}, and escapes to {}."
    ctx.log("9.3", text, name, roll, refuge, refuge.result.title(), kind="escape", effect=True)
