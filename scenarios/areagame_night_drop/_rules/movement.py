"""7, 12.3 and 12.5: where a unit can go, and what happens on the way."""

from collections.abc import Mapping

from areagame import Context, Position, procedure
from areagame.boards import Way as Way  # the game exports it
from areagame.kit import full_places, passengers
from areagame_night_drop._components import FOOT, VEHICLE, Figure
from areagame_night_drop._rules.fire import opportunity_fire
from areagame_night_drop._rules.losses import shake
from areagame_night_drop._rules.queries import box, ground, is_steady, is_tank, model, on_map, squads_in, stack, terrain
from areagame_night_drop._rules.weapons import direct_fire, op_attacks, watchers
from areagame_night_drop._state import PINNED, STEADY, Action, Activation, Damage, Piece, Squad, Town, Vehicle


def mover(unit: Piece) -> str:
    return VEHICLE if isinstance(unit, Vehicle) else FOOT


@procedure
def allowance(position: Position, unit: Piece, action: Action) -> int:
    """7.1, 7.3, 10.1, 11.1 and 12.1: a unit's movement points for an action."""
    numbers = box(position).movement
    if isinstance(unit, Squad):
        points = numbers.squad + (numbers.officer if Figure.OFFICER in unit.figures else 0)
        if action is Action.ADVANCE:
            return points
        return max(points - (numbers.assault if action is Action.ASSAULT else numbers.squad_firing), 0)
    assert isinstance(unit, Vehicle)
    if unit.damage is Damage.HEAVY:
        return 0
    points = model(position, unit).move - (unit.damage is Damage.LIGHT)
    return max(points - (numbers.vehicle_firing if action is Action.FIRE_AND_MOVE else 0), 0)


def obstacles(position: Position, unit: Piece) -> tuple[set[str], list[str]]:
    """4.1 and 7.2: the hexes that are burning or too full for a unit, and the hex of each enemy."""
    numbers, others = box(position).movement, [other for other in on_map(position, unit.side) if other is not unit]
    closed = full_places(others, numbers.units_per_hex).union(position.part(Town).burning)
    if isinstance(unit, Vehicle):
        closed |= full_places([other for other in others if isinstance(other, Vehicle)], numbers.vehicles_per_hex)
    return closed, [enemy.place for enemy in position.units(Piece) if enemy.side != unit.side and enemy.place]


def may_enter(position: Position, unit: Piece, place: str) -> bool:
    closed, enemies = obstacles(position, unit)
    return place not in closed and place not in enemies and mover(unit) in terrain(position, place).costs


@procedure
def ways(position: Position, unit: Piece, points: float) -> dict[str, Way]:
    """Every hex in which a unit could end a move, nearest first."""
    board, kind = ground(position), mover(unit)
    closed, enemies = obstacles(position, unit)
    starts: Mapping[str, float] | str
    if unit.place is None:
        costs = {place: terrain(position, place).costs.get(kind) for place in board.edge(unit.edge or "north")}
        starts = {place: cost for place, cost in costs.items() if cost}
    else:
        starts = unit.place if unit.exposed else {unit.place: box(position).movement.boarding}
    if not is_tank(position, unit):
        return board.routes(kind, frozenset(closed.union(enemies))).ways(starts, points)
    found = board.routes(kind, frozenset(closed)).ways(starts, points, {at: enemies.count(at) for at in enemies})
    return {place: way for place, way in found.items() if place not in enemies}


def watched_hexes(position: Position, unit: Piece, way: Way) -> list[str]:
    """Where on a way a unit could meet op fire."""
    guns = watchers(position, unit)
    return [place for place in way.path if any(direct_fire(position, one, one.hex, unit, place) for one in guns)]


def put(position: Position, unit: Piece, place: str) -> None:
    """Sets a unit down in a hex, with whoever rides in it."""
    for each in (unit, *passengers(position, unit, Squad)) if isinstance(unit, Vehicle) else (unit,):
        each.place, each.edge = place, None


async def walk(ctx: Context, unit: Piece, way: Way) -> bool:
    """Moves a unit hex by hex under op fire. Returns whether its action may go on.

    The log never runs ahead of the unit, so that whoever may op fire does not learn where it is bound.
    """
    activation, watched, origin = ctx.part(Activation), watchers(ctx, unit), _origin(ctx, unit)
    trail = [unit.place] if unit.place else []
    for place in way.path:
        trail.append(place)
        crossed = [other for other in stack(ctx, place) if other.side != unit.side] if is_tank(ctx, unit) else []
        if isinstance(unit, Squad) and unit.aboard:
            unit.aboard, cost = None, box(ctx).movement.boarding
        else:
            cost = terrain(ctx, place).costs[mover(unit)] + len(crossed)
        activation.points = max(activation.points - cost, 0)
        if crossed:
            _overrun(ctx, unit, place)
            continue
        put(ctx, unit, place)
        is_threatened = watched and any(op_attacks(ctx, unit))
        if is_threatened or place == way.path[-1]:
            rule, start = origin
            ctx.log(rule, "{} moves from {} to {}.", unit, start, place, kind="move", path=trail)
            origin, trail = _origin(ctx, unit), [place]
        if is_threatened and (may_go_on := await _run_gauntlet(ctx, unit)) is not None:
            return may_go_on
    return True


def _origin(position: Position, unit: Piece) -> tuple[str, str]:
    """The rule under which a unit sets out, and where from."""
    if unit.place is None:
        return "7.4", f"the {unit.edge} edge"
    if not unit.exposed:
        return "12.5", "its half-track"
    return "7.3" if position.part(Activation).action is Action.FIRE_AND_MOVE else "7.1", unit.place


async def _run_gauntlet(ctx: Context, unit: Piece) -> bool | None:
    """9.2: None if op fire leaves the mover on its way, and otherwise whether it may choose a new one."""
    before = unit.damage if isinstance(unit, Vehicle) else None
    await opportunity_fire(ctx, unit)
    if unit.id not in ctx.state.units:
        return False
    if is_steady(unit) and (not isinstance(unit, Vehicle) or unit.damage is before):
        return None
    if is_tank(ctx, unit) and allowance(ctx, unit, Action.ADVANCE):
        activation = ctx.part(Activation)
        activation.points = max(activation.points - 1, 0)
        ctx.log("9.2", "{} is slowed in {}, but may go on.", unit, unit.place, kind="halt", effect=True)
        return True
    ctx.log("9.2", "{} stops in {}.", unit, unit.place, kind="halt", effect=True)
    return False


def _overrun(ctx: Context, tank: Piece, place: str) -> None:
    ctx.log("12.3", "{} drives through {}.", tank, place, kind="overrun", place=place)
    for squad in squads_in(ctx, place):
        if squad.morale is STEADY:
            shake(squad, PINNED)
            ctx.log("12.3", "{} is pinned.", squad, kind="hit", effect=True)


def empty_carriers(position: Position, side: str) -> list[Vehicle]:
    """12.5: the vehicles that have room for a squad."""
    carriers = [each for each in position.units(Vehicle) if each.side == side and model(position, each).carries]
    return [each for each in carriers if not passengers(position, each, Squad)]
