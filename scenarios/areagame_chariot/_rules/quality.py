"""4.1, 4.3: troop quality, and the checks that are made against it."""

from fractions import Fraction
from functools import cache
from typing import Any

from areagame import Context, Dice, Modifier, Position, Roll
from areagame_chariot._components import Grade
from areagame_chariot._rules.queries import box
from areagame_chariot._state import Infantry, Piece, Squad

DIE_STEP = 2
SMALLEST_DIE = 4


@cache
def dice(count: int, sides: int) -> Dice:
    return Dice(count, sides)


def own_grade(position: Position, squad: Infantry) -> Grade | None:
    """3.1: the grade of a man in the squad who has one of his own."""
    components = box(position)
    for man in squad.men:
        if grade := components.figures[man.kind].grade:
            return components.grades[grade]
    return None


def quality(position: Position, piece: Piece) -> int:
    """The size of its troop quality die. A leader uses his own only when he is alone."""
    if isinstance(piece, Infantry) and len(piece.men) == 1 and (grade := own_grade(position, piece)):
        return grade.quality
    return box(position).grades[piece.grade].quality


def spirit(position: Position, squad: Squad) -> Grade:
    """3.1: the grade that gives it morale and confidence."""
    return (own_grade(position, squad) if isinstance(squad, Infantry) else None) or box(position).grades[squad.grade]


def morale_die(position: Position, squad: Squad) -> int:
    return spirit(position, squad).morale - (DIE_STEP * squad.shaken if isinstance(squad, Infantry) else 0)


def is_irregular(position: Position, piece: Piece) -> bool:
    return box(position).grades[piece.grade].irregular


def is_led(position: Position, squad: Squad) -> bool:
    figures = box(position).figures
    return any(figures[man.kind].leads for man in squad.men)


def may_hesitate(position: Position, piece: Piece) -> bool:
    """4.3: irregulars with no leader."""
    return isinstance(piece, Infantry) and is_irregular(position, piece) and not is_led(position, piece)


def check(ctx: Context, piece: Piece, purpose: str, *modifiers: Modifier) -> Roll[bool]:
    die, passes_on = dice(1, quality(ctx, piece)), box(ctx).base.passes_on
    return ctx.check(f"{piece.name} {purpose}", *modifiers, dice=die, at_least=passes_on, side=piece.side)


def passes(
    ctx: Context, piece: Piece, rule: str, purpose: str, yes: str, no: str, other: object = None, **how: Any
) -> bool:
    """A check, and its line in the log. In the texts `{2}` is `other`, and `how` is for `ctx.log`."""
    roll = check(ctx, piece, purpose.format(None, None, other))
    ctx.log(rule, "{0} rolls {1}, and " + (yes if roll.result else no), piece, roll, other, **{"kind": "check", **how})
    return roll.result


def throw(ctx: Context, purpose: str, pool: Dice, side: str) -> Roll[int]:
    """Dice that pass or fail singly."""
    return ctx.pool(purpose, pool, range(box(ctx).base.passes_on, pool.sides + 1), side)


def chance_to_pass(position: Position, piece: Piece) -> Fraction:
    return dice(1, quality(position, piece)).chance(at_least=box(position).base.passes_on)


def hesitates(ctx: Context, piece: Piece) -> bool:
    """4.3: irregulars with no leader must pass a check to move or to react."""
    if not may_hesitate(ctx, piece):
        return False
    roll = check(ctx, piece, "to act with no leader")
    text = "{} has no leader, and rolls {}: " + ("it goes ahead." if roll.result else "it hangs back.")
    ctx.log("4.3", text, piece, roll, kind="check", minor=roll.result)
    return not roll.result
