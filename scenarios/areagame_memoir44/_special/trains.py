"""17.7: trains. The locomotive has the order and the hits, and the wagon is the unit that stands next to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from areagame import Context, Position
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Arm, Card
from areagame_memoir44._rules import losses, movement, orders
from areagame_memoir44._rules.losses import Retreat
from areagame_memoir44._rules.setup import enlist
from areagame_memoir44._special.rule import Awaited, Specials, Usual, for_units, own_rules
from areagame_memoir44._state import Troop, battlefield, box_of, hex_of, nearest_foe, type_of

TRAINS = for_units("17.7", lambda troops: troops.arm is Arm.TRAIN)
FURTHEST = 12
"""No move or retreat is longer."""


class Run(NamedTuple):
    """Where a train could go."""

    path: tuple[str, ...]
    """Of the locomotive."""
    wagon: str | None
    backward: bool


def coupled(position: Position, unit: Troop) -> Troop | None:
    """A locomotive's wagon, or a wagon's locomotive."""
    own = type_of(position, unit)
    if own.arm is not Arm.TRAIN or unit.place is None:
        return None
    beside = battlefield(position).adjacent(unit.place)
    trains = [each for each in position.units(Troop) if each.place in beside and each.side == unit.side]
    others = [each for each in trains if (its := type_of(position, each)).arm is Arm.TRAIN and its.wagon != own.wagon]
    return others[0] if others else None


def runs(position: Position, engine: Troop, distance: int) -> dict[str, Run]:
    """By the hex in which the locomotive ends, nearest first."""
    board, closed, wagon = battlefield(position), movement.closed_hexes(position), coupled(position, engine)
    here = hex_of(engine)
    lines: list[tuple[str, ...]] = [(hex_of(wagon), here), (here, hex_of(wagon))] if wagon else [(here,)]
    found: dict[str, Run] = {}
    for _ in range(distance):
        lines = [
            (*line, step)
            for line in lines
            for step in board.neighbours(line[-1], Arm.TRAIN)
            if step not in closed and step not in line
        ]
        for line in lines:
            if wagon is None:
                run = Run(line[1:], None, _draws_off(position, engine, line[-1]))
            else:
                run = Run(line[1:-1], line[-1], True) if line[0] == here else Run(line[2:], line[-2], False)
            found.setdefault(run.path[-1], run)
    return found


def _draws_off(position: Position, engine: Troop, end: str) -> bool:
    """A locomotive by itself runs backward when it goes no nearer to the enemy."""
    return nearest_foe(position, engine.side, end) >= nearest_foe(position, engine.side, hex_of(engine))


def is_engine(position: Position, unit: Troop) -> bool:
    troops = type_of(position, unit)
    return troops.arm is Arm.TRAIN and not troops.wagon


@TRAINS.wraps(orders.muster)
def muster(usual: Usual[dict[Troop, str]], position: Position, side: str, card: Card) -> dict[Troop, str]:
    return {unit: at for unit, at in usual(position, side, card).items() if not type_of(position, unit).wagon}


@TRAINS.wraps(movement.moves)
def moves(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    if not is_engine(position, unit) or unit.place is None:
        return usual(position, unit, card)
    found = runs(position, unit, movement.gait(position, unit, card).distance)
    return (Move(run.path, frozenset(run.path[:-1]), True, False, 0) for run in found.values())


@TRAINS.wraps(losses.retreats)
def retreats(
    usual: Usual[list[Retreat]], position: Position, unit: Troop, flags: int, ignorable: int, attacker: str | None
) -> list[Retreat]:
    if not is_engine(position, unit):
        return usual(position, unit, flags, ignorable, attacker)
    back = {hex_of(unit): 0} | {end: len(run.path) for end, run in runs(position, unit, flags).items() if run.backward}
    needed = max(flags - ignorable, 0)
    least = min(needed, max(back.values()))
    return [Retreat(end, max(needed - steps, 0)) for end, steps in back.items() if steps >= least]


@TRAINS.wraps(movement.relocate)
def pulls(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    wagon = coupled(ctx, unit) if is_engine(ctx, unit) else None
    run = runs(ctx, unit, FURTHEST).get(place) if wagon and place else None
    usual(ctx, unit, place)
    if wagon:
        usual(ctx, wagon, run.wagon if run else None)
        if run is None:
            ctx.remove(wagon)


@TRAINS.wraps(losses.suffer)
async def suffer(
    usual: Awaited[None], ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None
) -> None:
    if type_of(ctx, target).wagon:
        target = coupled(ctx, target) or target
    await usual(ctx, target, hits, flags, attacker)


@TRAINS.wraps(losses.lose_figures)
def lose_figures(usual: Usual[None], ctx: Context, unit: Troop, count: int, rule: str, why: str) -> None:
    wagon = coupled(ctx, unit) if is_engine(ctx, unit) else None
    if wagon and count:
        usual(ctx, wagon, count, "17.7", "")
    usual(ctx, unit, count, rule, why)


def passengers_aboard(position: Position, side: str) -> bool:
    load = own_rules(position, side).passengers
    return load is not None and position.part(Specials).spent.count(f"passenger-{side}") < load.units


@TRAINS.wraps(movement.cross)
def unloads(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    """At a station the passengers get off, as far as there is room beside the train."""
    usual(ctx, unit, path)
    load, state, board = own_rules(ctx, unit.side).passengers, ctx.part(Specials), battlefield(ctx)
    cars = [hex_of(each) for each in (unit, coupled(ctx, unit)) if each and each.place]
    if load is None or not is_engine(ctx, unit) or not any(board.ground[place].station for place in cars):
        return
    mover, key = box_of(ctx).troops[load.kind].arm, f"passenger-{unit.side}"
    free = [place for car in cars for place in board.neighbours(car, mover) if place not in movement.closed_hexes(ctx)]
    aboard = load.units if len(cars) > 1 else -(-load.units // 2)
    for place in list(dict.fromkeys(free))[: max(aboard - state.spent.count(key), 0)]:
        state.spent.append(key)
        passenger = enlist(ctx, unit.side, load.kind, place, traits=load.traits)
        ctx.log("17.7", "{} gets off the train at {}.", passenger, place, kind="arrival", effect=True)
