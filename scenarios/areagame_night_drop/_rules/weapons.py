"""8.2 and 8.6: who can fire at whom, and with how many dice."""

import math
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from areagame import Position, procedure
from areagame_night_drop._components import AMERICAN, CREWS, ENEMY, Figure, NightDrop, Specialty
from areagame_night_drop._rules.night import is_lit, sees, sight_limit, support_limit
from areagame_night_drop._rules.queries import box, grid, half, is_steady, model, near, on_map, squads_in, terrain
from areagame_night_drop._state import FATIGUED, WATCHING, Activation, Damage, Piece, Squad, Vehicle


class Weapon(StrEnum):
    """The figures of a unit that fire together."""

    ALL = "all"
    """All but a mortar crew."""
    GUN = "gun"
    MORTAR = "mortar"


ALL, GUN, MORTAR = Weapon
Rated = tuple[Weapon, int, int]
"""A weapon with its range and firepower."""


class Fire(NamedTuple):
    """One unit's share of an attack."""

    unit: Piece
    weapon: Weapon
    dice: int
    hits_on: int
    long: bool = False

    def halved(self) -> "Fire":
        return Fire(self.unit, self.weapon, half(self.dice), self.hits_on, self.long)


class Attack(NamedTuple):
    """The lead firer and then its supporters, against one unit or, for mortars, all in that unit's hex."""

    fires: tuple[Fire, ...]
    target: Piece
    suppressive: bool

    @property
    def dice(self) -> int:
        return sum([fire.dice for fire in self.fires])

    @property
    def hits_on(self) -> int:
        return max([fire.hits_on for fire in self.fires])

    @property
    def by_mortar(self) -> bool:
        return self.fires[0].weapon is MORTAR


@lru_cache(maxsize=512)
def _weapons(board: Any, at_vehicle: bool, side: str, specialty: str | None, *figures: Figure) -> list[Rated]:
    """Of a squad: all that fire together, and then any machine guns alone."""
    parts: NightDrop = board.box
    found = []
    firing: dict[Weapon, list[Figure]] = {ALL: [figure for figure in figures if figure is not Figure.MORTAR]}
    if Figure.MACHINE_GUN in figures:
        firing[GUN] = [Figure.MACHINE_GUN] * figures.count(Figure.MACHINE_GUN)
    for weapon, men in firing.items():
        arms = [parts.arms.get(f"{side}-{figure}") or parts.arms[figure] for figure in men]
        rated = [each.at_vehicles if at_vehicle else each.at_squads for each in arms]
        reach, dice = min((each.range for each in rated), default=0), sum(each.firepower for each in rated)
        if at_vehicle and specialty is Specialty.ANTI_TANK:
            reach, dice = parts.combat.anti_tank.range, dice + parts.combat.anti_tank.firepower
        found.append((weapon, reach, dice))
    return found


def firepower(position: Position, unit: Piece) -> int:
    """Against squads, and with no regard to where they are."""
    if isinstance(unit, Squad):
        return _weapons(position.board, False, unit.side, unit.specialty, *unit.figures)[0][2]
    assert isinstance(unit, Vehicle)
    full = model(position, unit).at_squads.firepower
    return half(full) if unit.damage is Damage.HEAVY else full


def ratings(position: Position, unit: Piece, target: Piece, place: str) -> list[Rated]:
    """The weapons that a unit has for a target in a hex."""
    if isinstance(unit, Squad):
        return _weapons(position.board, isinstance(target, Vehicle), unit.side, unit.specialty, *unit.figures)
    assert isinstance(unit, Vehicle)
    kind, bonus = model(position, unit), box(position).combat.tank_at_building
    reach, dice = kind.at_squads.range, kind.at_squads.firepower
    if kind.tank and terrain(position, place).building:
        reach, dice = reach + bonus.range, dice + bonus.firepower
    return [(ALL, reach, half(dice) if unit.damage is Damage.HEAVY else dice)]


def longest_range(position: Position, *units: Piece) -> float:
    """A bound that spares most targets a closer look. There is none for vehicles, or once a variant wraps a rule."""
    is_bound = not position.rules.wrapped and set(position.units(Vehicle)).isdisjoint(units)
    return box(position).longest_range if is_bound else math.inf


def in_view(position: Position, place: str, bound: float) -> float:
    """A bound on the range to a hex, cut down to what can be seen in the dark."""
    limit = sight_limit(position)
    return limit if limit < bound < math.inf and not is_lit(position, place) else bound


@procedure
def direct_fire(position: Position, unit: Piece, start: str, target: Piece, end: str) -> list[Fire]:
    """8.2: the ways in which a unit at `start` could fire at a target at `end`, at full firepower."""
    if not sees(position, start, end):
        return []
    apart, combat, fires = position.board.distance(start, end), box(position).combat, []
    for weapon, reach, dice in ratings(position, unit, target, end):
        if dice and apart <= 2 * reach:
            hits_on = combat.close if apart == 1 else combat.normal if apart <= reach else combat.long
            fires.append(Fire(unit, weapon, dice, hits_on, apart > reach))
    return fires


def _worth_offering(fires: list[Fire]) -> list[Fire]:
    """Outside op fire, a machine gun has reason to fire alone only for its longer range."""
    return fires[:1] if len(fires) > 1 and fires[1].hits_on >= fires[0].hits_on else fires


@procedure
def mortar_fire(position: Position, unit: Piece, place: str, suppressive: bool) -> Fire | None:
    """11.4 and 3.2: a mortar's fire at a hex, if it is allowed."""
    if not isinstance(unit, Squad) or Figure.MORTAR not in unit.figures:
        return None
    parts = box(position)
    if not parts.mortar.least_range <= position.board.distance(unit.hex, place) <= parts.mortar.range:
        return None
    must_see = unit.side == AMERICAN and position.turn <= parts.night.direct_mortar_until
    if not any(sees(position, each.hex, place) for each in ([unit] if must_see else on_map(position, unit.side))):
        return None
    dice = parts.mortar.suppressive if suppressive else parts.mortar.normal
    return Fire(unit, MORTAR, dice * unit.figures.count(Figure.MORTAR), parts.mortar.hits_on)


def _either_kind(fire: Fire, target: Piece) -> Iterator[Attack]:
    yield Attack((fire,), target, False)
    if isinstance(target, Squad):
        yield Attack((fire,), target, True)


def concentrated_attacks(position: Position, unit: Piece) -> Iterator[Attack]:
    """8.2, 11.1 and 11.4: what a unit could do by standing still."""
    enemies, steady = on_map(position, ENEMY[unit.side]), is_steady(unit)
    for target in near(position, unit.hex, enemies, 2 * longest_range(position, unit)):
        for fire in _worth_offering(direct_fire(position, unit, unit.hex, target, target.hex)):
            yield from _either_kind(fire if steady else fire.halved(), target)
    if isinstance(unit, Squad) and Figure.MORTAR in unit.figures:
        for place, target in {enemy.hex: enemy for enemy in enemies}.items():
            for suppressive in (False, True) if squads_in(position, place) else (False,):
                if shells := mortar_fire(position, unit, place, suppressive):
                    yield Attack((shells if steady else shells.halved(),), target, suppressive)


def moving_attacks(position: Position, unit: Piece, start: str) -> Iterator[Attack]:
    """7.3: half firepower, and no long range."""
    for target in near(position, start, on_map(position, ENEMY[unit.side]), longest_range(position, unit)):
        for fire in direct_fire(position, unit, start, target, target.hex):
            if not fire.long:
                yield from _either_kind(fire.halved(), target)


def could_fire_from(position: Position, unit: Piece, places: list[str]) -> bool:
    """7.3: whether there is a shot from any of some hexes. It tries the nearest to each target first."""
    ranges, longest = grid(position).distances, longest_range(position, unit)
    farthest = longest + max(map(ranges(places[0]).__getitem__, places))
    for target in near(position, places[0], on_map(position, ENEMY[unit.side]), farthest):
        apart, reach = ranges(target.hex), longest
        if longest < math.inf:
            rated = ratings(position, unit, target, target.hex)
            reach = in_view(position, target.hex, max([each[1] for each in rated]))
        for place in sorted([place for place in places if apart[place] <= reach], key=apart.__getitem__):
            if any(not fire.long for fire in direct_fire(position, unit, place, target, target.hex)):
                return True
    return False


def watchers(position: Position, mover: Piece) -> list[Piece]:
    """A unit's enemies that are in op fire."""
    return [unit for unit in position.units(Piece) if unit.posture is WATCHING and unit.side != mover.side]


def _op_fire(position: Position, unit: Piece, mover: Piece) -> list[Fire]:
    if unit.posture is not WATCHING or unit.id in position.part(Activation).guns:
        return []
    fires = direct_fire(position, unit, unit.hex, mover, mover.hex)
    is_all_guns = fires and isinstance(unit, Squad) and CREWS.issuperset(unit.figures)
    return fires[-1:] if is_all_guns else fires


def op_attacks(position: Position, mover: Piece) -> Iterator[Attack]:
    """9.1: the attacks on a unit that has just entered a hex."""
    ready = watchers(position, mover)
    for unit in near(position, mover.hex, ready, in_view(position, mover.hex, 2 * longest_range(position, *ready))):
        for fire in _op_fire(position, unit, mover):
            yield from _either_kind(fire, mover)


@procedure
def supporting_fire(position: Position, attack: Attack, op_fire: bool) -> list[Fire]:
    """8.6 and 3.1: what other units could add to an attack."""
    lead, target, limit = attack.fires[0].unit, attack.target, support_limit(position)
    firing = [fire.unit for fire in attack.fires]
    fires: list[Fire] = []
    for unit in near(position, lead.hex, on_map(position, lead.side), limit):
        if unit.posture is FATIGUED or unit in firing or not is_steady(unit):
            continue
        if op_fire:
            fires += _op_fire(position, unit, target)
        elif not attack.by_mortar:
            fires += _worth_offering(direct_fire(position, unit, unit.hex, target, target.hex))
        elif shells := mortar_fire(position, unit, target.hex, attack.suppressive):
            fires.append(shells)
    return [fire.halved() for fire in fires]
