"""The exact chances of attacks and assaults."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from areagame import Position
from areagame_night_drop._rules.weapons import Attack, defence_dice, has_thick_armour
from areagame_night_drop._state import Piece, box


@lru_cache(maxsize=1024)
def successes(dice: int, needed: int) -> tuple[Fraction, ...]:
    """The chance of each number of dice showing `needed` or more."""
    each = Fraction(7 - needed, 6)
    return tuple(comb(dice, count) * each**count * (1 - each) ** (dice - count) for count in range(dice + 1))


@lru_cache(maxsize=4096)
def net_hits(dice: int, hits_on: int, cover: int, cancels_on: int, thick: bool = False) -> tuple[Fraction, ...]:
    """The chance of each number of hits that cover leaves standing."""
    chances = [Fraction(0)] * (dice + 1)
    for hits, chance in enumerate(successes(dice, hits_on)):
        for cancelled, other in enumerate(successes(cover, cancels_on)):
            chances[max(hits - min(cancelled + thick, cover), 0)] += chance * other
    return tuple(chances)


def terms(position: Position, attack: Attack, victim: Piece) -> tuple[int, int, int, int, bool]:
    """The arguments of `net_hits` for an attack on one of its victims."""
    cover = defence_dice(position, victim, attack.suppressive)
    return attack.dice, attack.hits_on, cover, box(position).combat.cover, has_thick_armour(position, victim)


@lru_cache(maxsize=4096)
def assault_wins(dice: int, against: int, cover: int, hits_on: int, cancels_on: int) -> Fraction:
    """The chance that the attackers score more hits than the defenders."""
    replies = successes(against, hits_on)
    chances = enumerate(net_hits(dice, hits_on, cover, cancels_on))
    return sum((chance * sum(replies[:hits]) for hits, chance in chances), Fraction(0))
