"""5 and 7: shooting, hand-to-hand combat, hits and elimination."""

from enum import StrEnum
from fractions import Fraction

from areagame import Context, Dice, Position, Table, Verdict, procedure
from areagame_iron_coast._components import FixtureKind, Role
from areagame_iron_coast._rules.escape import escape_is_open
from areagame_iron_coast._state import Commando, Defender, Fixture, Piece, Raid, parameters, table


class Shot(StrEnum):
    MISS = "miss"
    HIT = "hit"


SOFT_TARGET = Table("soft-target", Shot, good=(Shot.HIT,))
HARD_TARGET = Table("hard-target", Shot, good=(Shot.HIT,))


@procedure
def protection(position: Position, target: Piece) -> str | None:
    """5.1: what makes a target hard to hit, if anything does. A gun or searchlight has no cover."""
    if isinstance(target, Fixture):
        return "in concrete" if target.kind is FixtureKind.PILLBOX else None
    if isinstance(target, Defender) and target.armoured:
        return "armoured"
    return "in cover" if table(position).in_cover(target.place) else None


def fire_table(position: Position, target: Piece) -> Table[Shot]:
    return HARD_TARGET if protection(position, target) else SOFT_TARGET


def firers_near(position: Position, place: str, inches: float) -> list[Piece]:
    """5.1, 8.3: the German pieces within a distance that can shoot."""
    near = table(position).units_within(place, inches, (*position.units(Defender), *position.units(Fixture)))
    return [each for each in near if not isinstance(each, Fixture) or each.kind is FixtureKind.PILLBOX]


def is_under_fire(position: Position, place: str, firers: list[Piece] | None = None) -> bool:
    board, inches = table(position), parameters(position).fire_range
    near = firers_near(position, place, inches) if firers is None else board.units_within(place, inches, firers)
    return any(board.sees(each.place, place) for each in near)


def targets_of(position: Position, unit: Commando) -> list[Piece]:
    """5.1, 5.2: fixtures close by, and units in range."""
    numbers, board = parameters(position), table(position)
    in_range = [
        *board.units_within(unit.place, numbers.fixture_range, position.units(Fixture)),
        *board.units_within(unit.place, numbers.fire_range, position.units(Defender)),
    ]
    return [enemy for enemy in in_range if board.sees(unit.place, enemy.place)]


@procedure
def shoot(ctx: Context, firer: Piece, target: Piece, rule: str, why: Verdict[Commando] | None = None) -> None:
    """5.1: one die."""
    hard = protection(ctx, target)
    roll = ctx.roll(HARD_TARGET if hard else SOFT_TARGET, about=(firer, target), side=firer.side)
    cover = f", {hard}" if hard else ""
    outcome = "A hit" if roll.result is Shot.HIT else "A miss"
    text = "{0} shoots at {1}{2} ({3}): {4}. {5}." if why else "{0} shoots at {1}{2}: {4}. {5}."
    ctx.log(rule, text, firer, target, cover, why, roll, outcome, kind="fire")
    if roll.result is Shot.HIT:
        take_hit(ctx, target)


@procedure
def take_hit(ctx: Context, target: Piece) -> None:
    """5.3: the second hit eliminates anything."""
    target.hits += 1
    if target.hits >= parameters(ctx).hits_to_eliminate:
        eliminate(ctx, target, "5.3")
    else:
        ctx.log("5.3", "{} now carries a hit.", target, kind="hit", effect=True)


def eliminate(ctx: Context, unit: Piece, rule: str, effect: bool = True) -> None:
    ctx.log(rule, "{} is eliminated.", unit, kind="loss", effect=effect)
    ctx.remove(unit)
    if isinstance(unit, Defender):
        ctx.part(Raid).defenders_eliminated += 1
    elif isinstance(unit, Fixture) and unit.kind is not FixtureKind.PILLBOX and escape_is_open(ctx):
        text = "The last gun or searchlight is out: the commandos may re-embark at the Old Mole."
        ctx.log("10.1", text, kind="escape")


FACES = 6


def enemies_in_contact(position: Position, unit: Commando) -> list[Defender]:
    """7.1: only an assault unit may start a fight, and only with a unit."""
    if unit.role is not Role.ASSAULT:
        return []
    board = table(position)
    return board.units_within(unit.place, board.map.contact, position.units(Defender))


def chance_to_win(position: Position) -> Fraction:
    numbers = parameters(position)

    def beats(dice: int, against: int) -> int:
        return int(sum((best**dice - (best - 1) ** dice) * (best - 1) ** against for best in range(1, FACES + 1)))

    wins = beats(numbers.commando_melee_dice, numbers.german_melee_dice)
    return Fraction(wins, wins + beats(numbers.german_melee_dice, numbers.commando_melee_dice))


@procedure
def fight(ctx: Context, unit: Commando, enemy: Defender) -> None:
    """7.1: the better of two dice against one. The loser is eliminated, whatever its hits or cover."""
    numbers = parameters(ctx)
    while True:
        british = ctx.dice(f"{unit} fighting {enemy} hand to hand", Dice(numbers.commando_melee_dice), unit.side)
        german = ctx.dice(f"{enemy} fighting {unit} hand to hand", Dice(numbers.german_melee_dice), enemy.side)
        lead = max(british) - max(german)
        outcome = "A tie" if lead == 0 else f"{unit if lead > 0 else enemy} wins"
        ctx.log("7.1", "{} fights {}: {} against {}. {}.", unit, enemy, british, german, outcome, kind="melee")
        if lead:
            eliminate(ctx, enemy if lead > 0 else unit, "7.1")
            return
