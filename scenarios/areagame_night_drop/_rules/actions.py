"""What one unit can do with an action."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import partial
from typing import NamedTuple, TypeAlias

from areagame import Context, Option, Outlook, Position, Table, procedure
from areagame.boards import Way
from areagame.kit import way_options
from areagame_night_drop._components import GERMAN, SQUAD_SLOTS, Figure, Specialty, slots
from areagame_night_drop._rules.assault import assault, assault_outlook, best_party, open_to_assault
from areagame_night_drop._rules.fire import attack_option, attack_outlook, concentrated_fire, resolve_attack
from areagame_night_drop._rules.movement import allowance, empty_carriers, walk, watched_hexes, ways
from areagame_night_drop._rules.queries import box, grid, ground, is_steady, is_tank, objectives, squads_in, terrain
from areagame_night_drop._rules.weapons import Attack, concentrated_attacks, could_fire_from, moving_attacks, watchers
from areagame_night_drop._state import FATIGUED, WATCHING, Action, Activation, Piece, Posture, Squad, Vehicle


class Treatment(StrEnum):
    NOTHING = "nothing"
    HEALED = "healed"


MEDIC = Table("medic", Treatment, good=(Treatment.HEALED,))


class Storm(NamedTuple):
    """An assault on a hex."""

    place: str


class Heal(NamedTuple):
    """A medic's treatment of a squad in its hex."""

    patient: Squad


class Mount(NamedTuple):
    """The boarding of a vehicle, with the way to it if it is in another hex."""

    vehicle: Vehicle
    way: Way | None


Step: TypeAlias = Way | Attack | Storm | Heal | Mount | Action | Posture
"""What an option does. An `Action` declares a move that is still to be made, and a `Posture` is simply taken up."""


def must_enter(position: Position, unit: Piece) -> bool:
    """5.4: a unit of the counterattack stays behind its edge only while it has no way in."""
    if unit.side != GERMAN or unit.place is not None or unit.aboard:
        return False
    return bool(ways(position, unit, allowance(position, unit, Action.ADVANCE)))


def _mounts(position: Position, unit: Piece, routes: Mapping[str, Way], points: int) -> Iterator[Option[Step]]:
    if not isinstance(unit, Squad) or unit.aboard:
        return
    for vehicle in empty_carriers(position, unit.side):
        way = routes.get(vehicle.place or "")
        is_near = way is not None or (vehicle.place is not None and vehicle.place == unit.place)
        if is_near and (way.cost if way else 0) + box(position).movement.boarding <= points:
            key, mount = f"board-{vehicle.id}", Mount(vehicle, way)
            yield Option(key, "Board {}", vehicle, value=mount, verb="board", unit=unit.id, target=vehicle.id)


def footholds(position: Position, unit: Piece, routes: Mapping[str, Way], action: Action) -> list[str]:
    """The hexes from which a unit could attack in an action, its own first."""
    points = allowance(position, unit, action)
    return ([unit.hex] if unit.exposed else []) + [place for place, way in routes.items() if way.cost <= points]


def _declarations(position: Position, unit: Piece, routes: Mapping[str, Way]) -> Iterator[Option[Step]]:
    """Fire and movement, and the assault, are offered only where they could lead to an attack."""
    if isinstance(unit, Squad) and unit.has_crew:
        return
    places = footholds(position, unit, routes, Action.FIRE_AND_MOVE)
    if len(places) > unit.exposed and could_fire_from(position, unit, places):
        yield Option("fire-and-move", "Fire and move", value=Action.FIRE_AND_MOVE, verb="declare", unit=unit.id)
    if isinstance(unit, Squad):
        starts, label = set(footholds(position, unit, routes, Action.ASSAULT)), "Assault, after a move if need be"
        if not all(map(starts.isdisjoint, map(grid(position).adjacent, open_to_assault(position, unit.side)))):
            yield Option("assault", label, value=Action.ASSAULT, verb="declare", unit=unit.id)


def action_options(position: Position, unit: Piece) -> Iterator[Option[Step]]:
    if unit.exposed:
        yield from map(attack_option, concentrated_attacks(position, unit))
    if is_steady(unit):
        points = allowance(position, unit, Action.ADVANCE)
        routes = ways(position, unit, points)
        yield from _declarations(position, unit, routes)
        if unit.exposed:
            yield from _treatments(position, unit)
            yield Option("op-fire", "Go into op fire", value=WATCHING, verb="watch", unit=unit.id)
        yield from _mounts(position, unit, routes, points)
        yield from way_options(unit, "Advance to {}", routes)
    if not is_steady(unit) or not must_enter(position, unit):
        yield Option("fatigue", "Do nothing this round", value=FATIGUED, verb="pass", unit=unit.id)


def _treatments(position: Position, unit: Piece) -> Iterator[Option[Step]]:
    if isinstance(unit, Squad) and unit.specialty is Specialty.MEDIC:
        for other in squads_in(position, unit.place):
            if slots(other.figures) < SQUAD_SLOTS:
                key = f"heal-{other.id}"
                yield Option(key, "Heal {}", other, value=Heal(other), verb="heal", unit=unit.id, target=other.id)


def _further_options(position: Position, unit: Piece, may_move: bool) -> Iterator[Option[Step]]:
    activation = position.part(Activation)
    if unit.exposed and activation.action is Action.FIRE_AND_MOVE and not activation.fired:
        yield from map(attack_option, moving_attacks(position, unit, unit.hex))
    if unit.exposed and activation.action is Action.ASSAULT:
        for place in open_to_assault(position, unit.side, unit.hex):
            key, storm = f"assault-{place}", Storm(place)
            yield Option(key, "Assault {}", place, value=storm, verb="assault", unit=unit.id, places=(place,))
    if may_move and activation.points:
        routes = ways(position, unit, activation.points)
        if activation.action is Action.ADVANCE:
            yield from _mounts(position, unit, routes, activation.points)
        yield from way_options(unit, "Move to {}", routes)


def _outlook(position: Position, unit: Piece, step: Step) -> Outlook | str | None:
    if isinstance(step, Attack):
        return attack_outlook(position, step)
    if isinstance(step, Storm) and isinstance(unit, Squad):
        return assault_outlook(position, best_party(position, unit, step.place), step.place)
    if isinstance(step, Heal):
        return position.outlook(MEDIC, about=unit, of="to add a regular")
    return _way_in_words(position, unit, step) if isinstance(step, Way) else None


def _prospects(position: Position, unit: Piece, place: str) -> str:
    """What the action's attack could strike from a hex."""
    activation = position.part(Activation)
    if activation.action is Action.ASSAULT:
        hexes = open_to_assault(position, unit.side, place)
        return f"can assault {' or '.join(hexes)}" if hexes else ""
    if activation.action is Action.FIRE_AND_MOVE and not activation.fired:
        targets = dict.fromkeys(str(attack.target) for attack in moving_attacks(position, unit, place))
        return f"can fire at {' or '.join(targets)}" if targets else ""
    return ""


def _way_in_words(position: Position, unit: Piece, way: Way) -> str:
    end = way.path[-1]
    notes = [ground(position).terrain(end), f"costs {way.cost:g}"]
    if cover := terrain(position, end).cover:
        notes.append(f"cover {cover}")
    if points := objectives(position).get(end):
        notes.append(f"worth {points}")
    if prospects := _prospects(position, unit, end):
        notes.append(prospects)
    if risky := watched_hexes(position, unit, way):
        notes.append(f"under op fire in {', '.join(risky)}")
    return ", ".join(notes)


@procedure
async def activate(ctx: Context, unit: Piece) -> None:
    """One unit takes one action."""
    activation = ctx.part(Activation)
    activation.unit = unit.id
    options, explain = partial(action_options, ctx, unit), partial(_outlook, ctx, unit)
    prompt = "What does {} do?"
    step = await ctx.ask(unit.side, options, prompt, unit, kind="action", rule="6.1", unit=unit, explain=explain)
    unit.posture = step if isinstance(step, Posture) else FATIGUED
    if step is WATCHING:
        ctx.log("9.1", "{} goes into op fire.", unit, kind="op-fire")
    elif step is FATIGUED:
        ctx.log("6.1", "{} does nothing.", unit, minor=True)
    elif isinstance(step, Attack):
        await concentrated_fire(ctx, step)
    elif isinstance(step, Heal):
        _heal(ctx, unit, step.patient)
    else:
        activation.action = step if isinstance(step, Action) else Action.ADVANCE
        activation.points = allowance(ctx, unit, activation.action)
        await _manoeuvre(ctx, unit, None if isinstance(step, Action) else step)
    activation.unit, activation.action, activation.points, activation.fired = None, None, 0, False
    activation.guns.clear()


async def _manoeuvre(ctx: Context, unit: Piece, step: Step | None) -> None:
    """Moves leg by leg, so that a player can pick the route, with the action's shot or assault where it belongs."""
    activation, has_moved = ctx.part(Activation), False
    # A second leg gains nothing unless the route matters: under op fire, or for a tank that overruns.
    by_legs = bool(watchers(ctx, unit)) or is_tank(ctx, unit)
    while step := step or await _ask_further(ctx, unit, by_legs or not has_moved):
        if isinstance(step, Way):
            has_moved = True
            if not await walk(ctx, unit, step):
                return
        elif isinstance(step, Attack):
            activation.fired = True
            await resolve_attack(ctx, step, "7.3")
            if has_moved:
                return
        else:
            if isinstance(step, Storm) and isinstance(unit, Squad):
                await assault(ctx, unit, step.place)
            elif isinstance(step, Mount) and isinstance(unit, Squad):
                await _mount(ctx, unit, step)
            return
        step = None


async def _ask_further(ctx: Context, unit: Piece, may_move: bool) -> Step | None:
    action = ctx.part(Activation).action
    return await ctx.ask(
        unit.side,
        lambda: _further_options(ctx, unit, may_move),
        "{} has {} of its movement left. What next?",
        *(unit, ctx.part(Activation).points),
        kind="manoeuvre",
        rule="10.1" if action is Action.ASSAULT else "7.3" if action is Action.FIRE_AND_MOVE else "7.1",
        unit=unit,
        or_pass=None if must_enter(ctx, unit) and any(_further_options(ctx, unit, may_move)) else "End the action",
        explain=lambda step: _outlook(ctx, unit, step),
    )


async def _mount(ctx: Context, squad: Squad, mount: Mount) -> None:
    vehicle = mount.vehicle
    if mount.way is None or await walk(ctx, squad, mount.way):
        squad.aboard = vehicle.id
        ctx.log("12.5", "{} boards {}.", squad, vehicle, kind="move")


def _heal(ctx: Context, medic: Piece, patient: Squad) -> None:
    roll = ctx.roll(MEDIC, about=medic, side=medic.side)
    is_healed = roll.result is Treatment.HEALED
    if is_healed:
        patient.figures.append(Figure.REGULAR)
    outcome = "It gains a regular" if is_healed else "It does no good"
    ctx.log("11.2", "The medic of {} treats {}: {}. {}.", medic, patient, roll, outcome, kind="heal")
