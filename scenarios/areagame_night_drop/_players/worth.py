"""What a shot or an assault is worth to a bot, in figures' worth of harm."""

from functools import lru_cache

from areagame import Position
from areagame_night_drop._components import ENEMY, slots
from areagame_night_drop._rules.assault import attacking_dice, best_party, chance_to_win, defending_dice
from areagame_night_drop._rules.harm import DAMAGES, MORALES, steps
from areagame_night_drop._rules.odds import net_hits, terms
from areagame_night_drop._rules.weapons import Attack, direct_fire, firepower, victims
from areagame_night_drop._state import (
    Activation,
    Piece,
    Posture,
    Squad,
    Vehicle,
    box,
    is_steady,
    model,
    objectives,
    on_map,
    squads_in,
    terrain,
)

A_SQUAD_LESS = 2
"""Beyond its figures: one unit fewer to act and to hold a building."""
SUPPRESSED = (0, 0.4, 1.8)
LOST_ACTION = 0.8
DAMAGED = (0, 2, 5, 9)


@lru_cache(maxsize=4096)
def _chances(dice: int, hits_on: int, cover: int, cancels_on: int, thick: bool = False) -> tuple[float, ...]:
    return tuple(map(float, net_hits(dice, hits_on, cover, cancels_on, thick)))


@lru_cache(maxsize=4096)
def mean_hits(dice: int, hits_on: int, cover: int, cancels_on: int) -> float:
    return sum(hits * chance for hits, chance in enumerate(_chances(dice, hits_on, cover, cancels_on)))


def _harm_done(position: Position, victim: Piece, suppressive: bool, most: int) -> list[float]:
    """The worth of each number of hits, from none."""
    if isinstance(victim, Vehicle):
        level = DAMAGES.index(victim.damage)
        return [DAMAGED[min(level + steps(position, hits), 3)] - DAMAGED[level] for hits in range(most + 1)]
    assert isinstance(victim, Squad)
    size = slots(victim.figures)
    whole = max(size, firepower(position, victim)) + A_SQUAD_LESS
    if not suppressive:
        return [hits if hits < size else whole for hits in range(most + 1)]
    level = MORALES.index(victim.morale)
    is_active = victim.posture is not Posture.FATIGUED or position.part(Activation).unit == victim.id
    stopped = LOST_ACTION if is_active and not level else 0
    by_steps = [0, *(SUPPRESSED[new] - SUPPRESSED[level] + stopped for new in range(level + 1, 3)), whole, whole, whole]
    return [by_steps[steps(position, hits)] for hits in range(most + 1)]


def attack_worth(position: Position, attack: Attack) -> float:
    total = 0.0
    for victim in victims(position, attack):
        harm = _harm_done(position, victim, attack.suppressive, attack.dice)
        total += sum(map(float.__mul__, _chances(*terms(position, attack, victim)), harm))
    return total


def assault_worth(position: Position, squad: Squad, place: str) -> float:
    combat, party = box(position).combat, best_party(position, squad, place)
    size = sum(slots(each.figures) for each in squads_in(position, place))
    dealt = _chances(attacking_dice(position, party), combat.assault, terrain(position, place).cover, combat.cover)
    taken = _chances(defending_dice(position, place), combat.assault, 0, combat.cover)
    own = slots(squad.figures)
    gain = sum(chance * (hits if hits < size else size + A_SQUAD_LESS) for hits, chance in enumerate(dealt))
    loss = sum(chance * (hits if hits < own else hits + A_SQUAD_LESS) for hits, chance in enumerate(taken))
    # Ground matters more, and men less, as the end comes near.
    lateness = position.turn / box(position).parameters.rounds
    prize = SUPPRESSED[2] + objectives(position).get(place, 0) * (1 + 3 * lateness)
    return gain - loss * (1 - lateness**4) + float(chance_to_win(position, party, place)) * prize


def _hits(position: Position, unit: Piece, start: str, target: Piece, end: str) -> float:
    fires = direct_fire(position, unit, start, target, end)
    if not fires:
        return 0
    cover = terrain(position, end).cover + (model(position, target).armour if isinstance(target, Vehicle) else 0)
    return mean_hits(fires[0].dice, fires[0].hits_on, cover, box(position).combat.cover)


def field_of_fire(position: Position, unit: Piece, place: str) -> float:
    """The hits of the best shot that a unit would have from a hex."""
    enemies = on_map(position, ENEMY[unit.side])
    return max((_hits(position, unit, place, enemy, enemy.hex) for enemy in enemies), default=0)


def danger(position: Position, unit: Piece, place: str) -> float:
    """The hits that a unit may expect in a hex. An enemy that has acted must wait for the next round."""
    return sum(
        _hits(position, enemy, enemy.hex, unit, place) * (0.5 if enemy.posture is Posture.FATIGUED else 1)
        for enemy in on_map(position, ENEMY[unit.side])
        if is_steady(enemy)
    )


def gauntlet(position: Position, unit: Piece, path: tuple[str, ...]) -> float:
    """The hits that a unit may expect from op fire along a route."""
    return sum(
        max((_hits(position, enemy, enemy.hex, unit, place) for place in path), default=0)
        for enemy in on_map(position, ENEMY[unit.side])
        if enemy.posture is Posture.OP_FIRE
    )
