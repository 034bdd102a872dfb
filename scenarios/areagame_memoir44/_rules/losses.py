"""5.5 and 6.1: hits, flags and retreats."""

from __future__ import annotations  # a nested function's would be evaluated at every call

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from areagame import Context, Option, Outlook, Position, procedure
from areagame_memoir44._rules.dice import FLAG, Handful, battle_dice, chance_of_hits, ground_at, shelters, symbols
from areagame_memoir44._rules.movement import closed_hexes, is_fixed, relocate
from areagame_memoir44._rules.victory import award_medal, count_medals
from areagame_memoir44._state import Troop, battlefield, box_of, hex_of, type_of
from areagame_memoir44._terrain import Terrain


class Retreat(NamedTuple):
    """6.1: where a retreat ends, and the figures lost on the way."""

    end: str
    losses: int


@procedure
def eliminate(ctx: Context, unit: Troop) -> None:
    """6.4: takes a beaten unit out of play."""
    relocate(ctx, unit, None)
    unit.figures = 0
    ctx.remove(unit)
    award_medal(ctx, unit)
    count_medals(ctx)


@procedure
def lose_figures(ctx: Context, unit: Troop, count: int, rule: str, why: str) -> None:
    if count >= unit.figures:
        ctx.log(rule, "{}{} is eliminated.", unit, why, kind="loss", effect=True)
        eliminate(ctx, unit)
    elif count:
        unit.figures -= count
        ctx.log(rule, "{}{} loses {}, and has {} left.", unit, why, count, unit.figures, kind="loss", effect=True)


@procedure
def retreat_steps(position: Position, unit: Troop, place: str, attacker: str | None) -> Sequence[str]:
    """6.1: the hexes that lie the right way from a hex: the next row toward the unit's own edge."""
    board = battlefield(position)
    back = -1 if box_of(position).battle.armies[unit.side].edge == "top" else 1
    row = board.row_and_column(place)[0] + back
    return [each for each in board.adjacent(place) if board.row_and_column(each)[0] == row]


@procedure
def retreats(position: Position, unit: Troop, flags: int, ignorable: int, attacker: str | None) -> list[Retreat]:
    """6.1: a unit goes the whole way if it can, and loses a figure for each hex that it cannot."""
    board, troops, closed = battlefield(position), type_of(position, unit), closed_hexes(position)
    reached = [[hex_of(unit)]]
    for _ in range(0 if is_fixed(position, unit) else flags * troops.retreat):
        further = [
            step
            for place in reached[-1]
            for step in retreat_steps(position, unit, place, attacker)
            if step not in closed
            and step in board.neighbours(place, troops.arm)
            and (troops.at_sea or not board.ground[step].afloat)
        ]
        if not further:
            break
        reached.append(list(dict.fromkeys(further)))
    ways: dict[str, int] = {}
    for heeded in range(max(flags - ignorable, 0), flags + 1):
        steps = min(heeded, len(reached) - 1)
        for ends in reached[steps : heeded * troops.retreat + 1]:
            for end in ends:
                ways.setdefault(end, heeded - steps)
    return [Retreat(end, losses) for end, losses in ways.items()]


def way_back(position: Position, unit: Troop, end: str, attacker: str | None) -> tuple[str, ...]:
    """The hexes by which a unit retreats to one. Of several ways it takes that with the least ice (16.1)."""
    board, closed, arm = battlefield(position), closed_hexes(position), type_of(position, unit).arm
    ways = {hex_of(unit): tuple[str, ...]()}
    for _ in range(board.distance(hex_of(unit), end)):
        onward = [
            (*path, step)
            for place, path in ways.items()
            for step in retreat_steps(position, unit, place, attacker)
            if step not in closed and step in board.neighbours(place, arm)
        ]
        onward.sort(key=lambda path: -sum(board.ground[place].ice for place in path))
        ways = {path[-1]: path for path in onward}
    return ways.get(end, (end,))


@procedure
def fall_back(ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    """6.1: takes a unit along its retreat."""
    ctx.log("6.1", "{} retreats to {}.", unit, path[-1], kind="retreat", effect=True, path=(hex_of(unit), *path))
    relocate(ctx, unit, path[-1])


def steadiness(position: Position, unit: Troop) -> int:
    """How many flags a unit's hex lets it ignore."""
    arm = type_of(position, unit).arm
    return max(
        each.flags * (not isinstance(each, Terrain) or arm in (each.flags_for or [arm]))
        for _, each in shelters(position, unit.side, hex_of(unit))
    )


async def retreat(ctx: Context, unit: Troop, flags: int, attacker: str | None, may_ignore: bool) -> None:
    """6.1: the owner picks the way, and whether to ignore what flags the unit may."""

    def options() -> Iterator[Option[Retreat]]:
        ignorable = max(steadiness(ctx, unit), type_of(ctx, unit).flags) if may_ignore else 0
        for way in retreats(ctx, unit, flags, ignorable, attacker):
            label = "Hold {}" if way.end == unit.place else "Retreat to {}"
            yield Option(way.end, label, way.end, value=way, verb="retreat", unit=unit.id, places=(way.end,))

    def describe(way: Retreat) -> str:
        terrain = ground_at(ctx, unit.side, way.end)
        return f"{terrain}, losing {way.losses}" if way.losses else terrain

    prompt = "{} is driven back. Where to?"
    way = await ctx.ask(unit.side, options, prompt, unit, kind="retreat", rule="6.1", unit=unit, explain=describe)
    if way.end != unit.place:
        fall_back(ctx, unit, way_back(ctx, unit, way.end, attacker))
    elif not way.losses:
        ctx.log("6.1", "{} ignores the flag and holds.", unit, kind="retreat", effect=True)
    if unit.figures:
        lose_figures(ctx, unit, way.losses, "6.1", " has no room to retreat and")
    count_medals(ctx)


@procedure
async def suffer(ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None) -> None:
    """5.5: hits come first, and then flags. With no attacker it is a strike, whose flags cannot be ignored."""
    lose_figures(ctx, target, hits, "5.5", "")
    if flags and target.figures:
        await retreat(ctx, target, flags, attacker.place if attacker else None, may_ignore=attacker is not None)


@procedure
def open_fire(ctx: Context, unit: Troop) -> None:
    """Whatever comes of a unit's rolling against another. In the base game, nothing."""


async def roll_against(
    ctx: Context, side: str, attacker: Troop | str, target: Troop, dice: Handful, hits: Collection[int], rule: str
) -> None:
    """Rolls for a unit, or for the card with this name, and applies the result."""
    unit = attacker if isinstance(attacker, Troop) else None
    if unit:
        open_fire(ctx, unit)
    purpose = f"the attack by {attacker} on {target.name} at {target.place} ({rule}), which hits on {symbols(hits)}"
    roll = ctx.pool(purpose, battle_dice(dice.size), hits, side)
    ctx.log(rule, "{} attacks {} with {}: {}.", attacker, target, dice, roll, kind="attack", place=target.place)
    await suffer(ctx, target, roll.result, roll.faces.count(FLAG), unit)


def prospects(position: Position, target: Troop, dice: Handful, hits: Collection[int]) -> Outlook:
    """What a player should know before rolling."""
    armoured = type_of(position, target).armoured
    kill = chance_of_hits(dice.size, hits, target.figures, armoured)
    note = f"{dice}, {max(round(100 * kill), 1)}% to eliminate it by hits" if kill else str(dice)
    return Outlook(note, chance_of_hits(dice.size, hits, 1, armoured), "to hit")
