"""8.3: a target's cover, and the exact chances of attacks and assaults against it."""

from fractions import Fraction
from functools import lru_cache

from areagame import Dice, Modifier, Position, procedure
from areagame.kit import hit_odds, net_odds
from areagame_night_drop._components import Figure, Specialty
from areagame_night_drop._rules.queries import box, has_officer, model, squads_in, stack, terrain
from areagame_night_drop._rules.weapons import Attack
from areagame_night_drop._state import Damage, Piece, Squad, Vehicle


def victims(position: Position, attack: Attack) -> list[Piece]:
    if not attack.by_mortar:
        return [attack.target]
    return [unit for unit in stack(position, attack.target.place) if isinstance(unit, Squad) or not attack.suppressive]


def armour(position: Position, vehicle: Vehicle) -> int:
    """12.1: any damage costs a point."""
    return max(model(position, vehicle).armour - (vehicle.damage is not Damage.NONE), 0)


@procedure
def protection(position: Position, target: Piece, suppressive: bool) -> list[Modifier]:
    """8.3: a target's defence dice, by their causes."""
    dice = [Modifier("terrain", terrain(position, target.hex).cover)]
    if isinstance(target, Vehicle):
        dice.append(Modifier("armour", armour(position, target)))
    elif isinstance(target, Squad):
        if suppressive:
            dice.append(Modifier("officer", int(has_officer(position, target.place))))
            dice.append(Modifier("elite", target.figures.count(Figure.ELITE)))
        else:
            squads = squads_in(position, target.place)
            dice.append(Modifier("medic", int(any(squad.specialty is Specialty.MEDIC for squad in squads))))
    return [each for each in dice if each.value]


def defence_dice(position: Position, target: Piece, suppressive: bool) -> int:
    return sum(each.value for each in protection(position, target, suppressive))


def has_thick_armour(position: Position, unit: Piece) -> bool:
    return isinstance(unit, Vehicle) and model(position, unit).thick_armour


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
