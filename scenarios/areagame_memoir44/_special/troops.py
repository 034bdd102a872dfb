"""17: special units, their weapons and their transport."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import define

from areagame import Context, Modifier, Option, Position, kit
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Arm, Card, Face
from areagame_memoir44._rules import battle, dice, losses, movement, orders, tactics, victory
from areagame_memoir44._rules.battle import Action
from areagame_memoir44._rules.dice import Handful, as_firer, battle_dice, handful, showing
from areagame_memoir44._rules.losses import Retreat
from areagame_memoir44._rules.setup import enlist
from areagame_memoir44._special.rule import Awaited, Specials, Targets, Usual, for_units, own_rules
from areagame_memoir44._state import Troop, Works, battlefield, box_of, hex_of, nearest_foe, type_of

WEAPONS = for_units("17.1", lambda troops: troops.ignores_cover or troops.close_cover is not None or troops.bonus)
ENGINEERS = for_units("17.2", lambda troops: troops.engineer)
BIG_GUNS = for_units("17.3", lambda troops: troops.marks)
TIGERS = for_units("17.4", lambda troops: troops.armoured)
CAMOUFLAGE = for_units("17.5", lambda troops: troops.camouflaged)
BOATS = for_units("17.6", lambda troops: troops.boats or troops.until_ashore)
TRAINS = for_units("17.7", lambda troops: troops.arm is Arm.TRAIN)
TRUCKS = for_units("17.8", lambda troops: troops.supplies or troops.figures_a_medal)

FURTHEST = 12
"""No move or retreat is longer."""


def shed(position: Position, unit: Troop, ability: str) -> bool:
    """Takes from a unit each trait that has an ability, and says whether there was one."""
    before = unit.traits
    unit.traits = tuple(key for key in before if not getattr(box_of(position).traits[key], ability))
    return unit.traits != before


# 17.1 to 17.5: what they change in a battle


@WEAPONS.wraps(dice.dice_against)
def special_weapons(
    usual: Usual[Handful], position: Position, unit: Troop, origin: str, target: Troop, own: Modifier, bonus: Modifier
) -> Handful:
    troops, rolled = as_firer(position, unit, origin), usual(position, unit, origin, target, own, bonus)
    is_close = battlefield(position).distance(origin, hex_of(target)) == 1
    most = 0 if troops.ignores_cover else troops.close_cover if is_close else None
    pierced = 0 if most is None else max(-dice.protection(position, troops.arm, origin, target).value - most, 0)
    return handful(*rolled.parts, Modifier(f"as {troops.name}", pierced + troops.bonus))


@define
class Clearing(Action):
    """17.2: engineers remove the roadblock in their hex."""

    async def take(self, ctx: Context) -> None:
        ctx.part(Works).razed.append(hex_of(self.unit))
        ctx.log("17.2", "{} clears the way at {}.", self.unit, self.unit.place)


@ENGINEERS.offers
def clears(position: Position, unit: Troop, place: str, card: Card) -> Iterator[Option[Action]]:
    if type_of(position, unit).engineer and battlefield(position).ground[place].clearable:
        yield Clearing(unit).option("clear", "{} clears the way")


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


@BIG_GUNS.wraps(dice.dice_against)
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


@CAMOUFLAGE.wraps(dice.targets)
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


# 17.6: boats and landing craft


def is_on_water(position: Position, place: str) -> bool:
    ground = battlefield(position).ground[place]
    return ground.afloat or not ground.is_land


@BOATS.wraps(movement.relocate)
def lands(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    comes_ashore = unit.place and place and is_on_water(ctx, unit.place) and not is_on_water(ctx, place)
    usual(ctx, unit, place)
    if comes_ashore and shed(ctx, unit, "until_ashore"):
        ctx.log("17.6", "{} is ashore, and leaves its boats.", unit, effect=True, minor=True)


@BOATS.wraps(dice.hindrance)
def unsteady(usual: Usual[Modifier], position: Position, arm: Arm, origin: str) -> Modifier:
    ground = battlefield(position).ground[origin]
    return Modifier("in boats", -1) if ground.navigable and not ground.is_land else usual(position, arm, origin)


@BOATS.wraps(losses.retreat_steps)
def cannot_turn_back(
    usual: Usual[Sequence[str]], position: Position, unit: Troop, place: str, attacker: str | None
) -> Sequence[str]:
    if type_of(position, unit).boats and is_on_water(position, place):
        return ()
    return usual(position, unit, place, attacker)


# 17.7: trains. The locomotive has the order and the hits, and the wagon is the unit that stands next to it.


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
    near = [(each, type_of(position, each)) for each in kit.friends(position, unit.side, Troop) if each.place in beside]
    return next((each for each, its in near if its.arm is Arm.TRAIN and its.wagon != own.wagon), None)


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
            if wagon is None:  # by itself it runs backward when it goes no nearer to the enemy
                before, after = (nearest_foe(position, engine.side, place) for place in (here, line[-1]))
                run = Run(line[1:], None, after >= before)
            else:
                run = Run(line[1:-1], line[-1], True) if line[0] == here else Run(line[2:], line[-2], False)
            found.setdefault(run.path[-1], run)
    return found


def is_engine(position: Position, unit: Troop) -> bool:
    troops = type_of(position, unit)
    return troops.arm is Arm.TRAIN and not troops.wagon


@TRAINS.wraps(orders.muster)
def engines_only(usual: Usual[dict[Troop, str]], position: Position, side: str, card: Card) -> dict[Troop, str]:
    return {unit: at for unit, at in usual(position, side, card).items() if not type_of(position, unit).wagon}


@TRAINS.wraps(movement.moves)
def runs_on_rails(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    if not is_engine(position, unit) or unit.place is None:
        return usual(position, unit, card)
    found = runs(position, unit, movement.gait(position, unit, card).distance)
    return (Move(run.path, frozenset(run.path[:-1]), True, False, 0) for run in found.values())


@TRAINS.wraps(losses.retreats)
def backs_up(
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
async def hits_the_engine(
    usual: Awaited[None], ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None
) -> None:
    if type_of(ctx, target).wagon:
        target = coupled(ctx, target) or target
    await usual(ctx, target, hits, flags, attacker)


@TRAINS.wraps(losses.lose_figures)
def hits_the_wagon(usual: Usual[None], ctx: Context, unit: Troop, count: int, rule: str, why: str) -> None:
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


# 17.8: supply trucks


@define
class Resupply(Action):
    """17.8: trucks give up figures to restore as many to a neighbour."""

    friend: Troop
    figures: int

    async def take(self, ctx: Context) -> None:
        unit, friend = self.unit, self.friend
        unit.figures -= self.figures
        friend.figures += self.figures
        ctx.log("17.8", "{} restores {} to {}, which has {}.", unit, self.figures, friend, friend.figures)
        if not unit.figures:
            ctx.log("17.8", "{} has nothing left, and is removed.", unit, effect=True)
            movement.relocate(ctx, unit, None)
            ctx.remove(unit)


@TRUCKS.offers
def supplies(position: Position, unit: Troop, place: str, card: Card) -> Iterator[Option[Action]]:
    beside, label = battlefield(position).adjacent(place), "{} restores {} to {}"
    for friend in kit.friends(position, unit.side, Troop) if type_of(position, unit).supplies else ():
        if (at := hex_of(friend)) in beside:
            for count in range(1, min(tactics.lacks(position, friend), unit.figures) + 1):
                id = f"{friend.id}-{count}"
                yield Resupply(unit, friend, count).option("supply", label, count, friend, at=at, id=id)


@TRUCKS.wraps(losses.lose_figures)
def count_trucks(usual: Usual[None], ctx: Context, unit: Troop, count: int, rule: str, why: str) -> None:
    share, lost = type_of(ctx, unit).figures_a_medal, min(count, unit.figures)
    usual(ctx, unit, count, rule, why)
    if share and lost:
        tally = ctx.part(Specials).trucks_lost
        medals, tally[unit.side] = divmod(tally.get(unit.side, 0) + lost, share)
        if medals:
            victory.reward(ctx, kit.opponent(ctx, unit.side), "Trucks destroyed", medals, "17.8")
