"""The exact chances of attacks and assaults."""

from fractions import Fraction
from functools import lru_cache

from areagame import Dice, Position
from areagame.kit import hit_odds, net_odds
from areagame_night_drop._rules.queries import box
from areagame_night_drop._rules.weapons import Attack, defence_dice, has_thick_armour
from areagame_night_drop._state import Piece


@lru_cache(maxsize=4096)
def net_hits(dice: int, hits_on: int, cover: int, cancels_on: int, thick: bool = False) -> tuple[Fraction, ...]:
    """The chance of each number of hits that cover leaves standing."""
    saves = hit_odds(Dice(cover), range(cancels_on, 7))
    if thick and cover:  # 12.4: one more, unless every die has saved
        saves = (Fraction(0), *saves[:-2], saves[-2] + saves[-1])
    return net_odds(hit_odds(Dice(dice), range(hits_on, 7)), saves)


def terms(position: Position, attack: Attack, victim: Piece) -> tuple[int, int, int, int, bool]:
    """The arguments of `net_hits` for an attack on one of its victims."""
    cover = defence_dice(position, victim, attack.suppressive)
    return attack.dice, attack.hits_on, cover, box(position).combat.cover, has_thick_armour(position, victim)


@lru_cache(maxsize=4096)
def assault_wins(dice: int, against: int, cover: int, hits_on: int, cancels_on: int) -> Fraction:
    """The chance that the attackers score more hits than the defenders."""
    return 1 - net_odds(net_hits(dice, hits_on, cover, cancels_on), hit_odds(Dice(against), range(hits_on, 7)))[0]
