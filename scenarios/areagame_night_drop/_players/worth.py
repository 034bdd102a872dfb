"""What a shot or an assault is worth to a bot, in figures' worth of harm."""

from collections.abc import Iterable
from functools import lru_cache

from areagame import Position
from areagame.kit import Danger
from areagame_night_drop._components import ENEMY, slots
from areagame_night_drop._rules.assault import attacking_dice, best_party, chance_to_win, defending_dice
from areagame_night_drop._rules.losses import DAMAGES, MORALES, steps
from areagame_night_drop._rules.night import sight_limit
from areagame_night_drop._rules.odds import net_hits, terms, victims
from areagame_night_drop._rules.queries import box, ground, is_steady, model, objectives, on_map, squads_in, terrain
from areagame_night_drop._rules.weapons import Attack, firepower, ratings
from areagame_night_drop._state import FATIGUED, WATCHING, Activation, Piece, Squad, Town, Vehicle

A_SQUAD_LESS = 2
"""Beyond its figures: one unit fewer to act and to hold a building."""
SUPPRESSED = (0, 0.4, 1.8)
LOST_ACTION = 0.8
FARTHEST_FIRE = 10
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
    is_active = victim.posture is not FATIGUED or position.part(Activation).unit == victim.id
    stopped = LOST_ACTION if is_active and not level else 0
    by_steps = [0, *(SUPPRESSED[new] - SUPPRESSED[level] + stopped for new in range(level + 1, 3)), whole, whole, whole]
    return [by_steps[steps(position, hits)] for hits in range(most + 1)]


def attack_worth(position: Position, attack: Attack) -> float:
    total = 0.0
    for victim in victims(position, attack):
        harm = _harm_done(position, victim, attack.suppressive, attack.dice)
        total += sum(map(float.__mul__, _chances(*terms(position, attack, victim)), harm))
    return total * position.dial("suppression", 1) if attack.suppressive else total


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
    prize = SUPPRESSED[2] + objectives(position).get(place, 0) * (1 + position.dial("ground won late", 3, 2) * lateness)
    return (
        gain
        - position.dial("losses in assault", 1, 0.4) * loss * (1 - lateness**4)
        + float(chance_to_win(position, party, place)) * prize
    )


class Exposure:
    """The fire that a unit could give and take in any hex, with all that is the same for every hex worked out once."""

    def __init__(self, position: Position, unit: Piece) -> None:
        self._position, self._unit, self._combat = position, unit, box(position).combat
        self._board, self._limit = ground(position), sight_limit(position)
        self._lit = {place for fire in position.part(Town).burning for place in self._board.adjacent(fire)}
        self._enemies = [(one, one.hex, self._board.distances(one.hex)) for one in on_map(position, ENEMY[unit.side])]
        self._watchers = [each for each in self._enemies if each[0].posture is WATCHING]
        self._known: dict[tuple[Piece, Piece, str, str], float] = {}

    def _hits(self, firer: Piece, start: str, target: Piece, end: str, apart: int) -> float:
        if apart > self._limit and end not in self._lit:
            return 0
        if (hits := self._known.get(key := (firer, target, start, end))) is None:
            hits = self._known[key] = self._mean_hits(firer, target, end, apart) if self._board.sees(start, end) else 0
        return hits

    def _mean_hits(self, firer: Piece, target: Piece, end: str, apart: int) -> float:
        (_, reach, dice), combat = ratings(self._position, firer, target, end)[0], self._combat
        hits_on = combat.close if apart == 1 else combat.normal if apart <= reach else combat.long
        armour = model(self._position, target).armour if isinstance(target, Vehicle) else 0
        cover = terrain(self._position, end).cover + armour
        return mean_hits(dice, hits_on, cover, combat.cover) if apart <= 2 * reach else 0

    def field_of_fire(self, place: str) -> float:
        """The hits of the best shot from a hex."""
        close = [each for each in self._enemies if each[2][place] <= FARTHEST_FIRE]
        return max([self._hits(self._unit, place, enemy, at, ranges[place]) for enemy, at, ranges in close], default=0)

    def dangers(self) -> Danger[Piece]:
        """The hits to be expected in each hex. An enemy that has acted must wait for the next round."""

        def threat(enemy: Piece, place: str, apart: float) -> float:
            return self._hits(enemy, enemy.hex, self._unit, place, int(apart)) / (2 if enemy.posture is FATIGUED else 1)

        def in_sight(place: str) -> Iterable[str]:
            farthest = FARTHEST_FIRE if place in self._lit else min(FARTHEST_FIRE, self._limit)
            return dict.fromkeys([at for _, at, ranges in self._enemies if ranges[place] <= farthest])

        return Danger(self._position, [enemy for enemy, _, _ in self._enemies if is_steady(enemy)], threat, in_sight)

    def gauntlet(self, path: tuple[str, ...]) -> float:
        """The hits to be expected from op fire along a route."""
        close = [each for each in self._watchers if each[2][path[-1]] <= FARTHEST_FIRE]
        return sum([max([self._hits(one, at, self._unit, to, ranges[to]) for to in path]) for one, at, ranges in close])
