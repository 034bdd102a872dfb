"""5: shooting, hits and elimination."""

from enum import StrEnum

from areagame import Context, Position, Table, Verdict, procedure
from areagame_iron_coast._components import FixtureKind
from areagame_iron_coast._rules.escape import bars_escape, escape_is_open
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


def firers(position: Position) -> list[Piece]:
    """5.1, 8.3: the German pieces that can shoot."""
    return [*position.units(Defender), *(each for each in position.units(Fixture) if each.kind is FixtureKind.PILLBOX)]


def firers_covering(position: Position, place: str) -> list[Piece]:
    board = table(position)
    near = board.units_within(place, parameters(position).fire_range, firers(position))
    return [each for each in near if board.sees(each.place, place)]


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
    if why is None:
        ctx.log(rule, "{} shoots at {}{}: {}. {}.", firer, target, cover, roll, outcome, kind="fire")
    else:
        ctx.log(rule, "{} shoots at {}{} ({}): {}. {}.", firer, target, cover, why, roll, outcome, kind="fire")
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
    elif isinstance(unit, Fixture) and bars_escape(unit) and escape_is_open(ctx):
        ctx.log(
            "10.1", "The last gun or searchlight is out: the commandos may re-embark at the Old Mole.", kind="escape"
        )
