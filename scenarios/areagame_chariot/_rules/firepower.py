"""5.1, 5.2: how many dice each side of an exchange throws, and what they come to."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from areagame import Dice, Modifier, Position, procedure
from areagame_chariot._rules.ground import Ground, ground_of
from areagame_chariot._rules.quality import DIE_STEP, SMALLEST_DIE, dice, quality
from areagame_chariot._rules.queries import box, table
from areagame_chariot._state import Commando, Piece, Squad, Vehicle

Terms = tuple[Modifier, ...]
"""The named parts of a number of dice."""

VEHICLE_DIE = 6
HALF_FRONT = 45
OPTIMUM_RANGE = Modifier("optimum range", 1)
EXPOSED = Modifier("exposed target", 1)
FAST_TARGET = Modifier("fast target", 1)
FAST = Modifier("moved fast", -1)
DEPENDANTS = Modifier("dependants", -1)
STILL = Modifier("lying still", 1)
term = lru_cache(maxsize=1024)(Modifier)


def total(terms: Sequence[Modifier]) -> int:
    count = 0
    for _, value in terms:
        count += value
    return count if count > 0 else 0


@cache
def headcount(men: int) -> Modifier:
    return Modifier("man" if men == 1 else "men", men)


def is_armoured(position: Position, piece: Piece) -> bool:
    return isinstance(piece, Vehicle) and box(position).vehicles[piece.kind].armoured


def has_mortar(position: Position, piece: Piece) -> bool:
    """Whether it is a mortar team, which cannot move and fire in one turn."""
    figures = box(position).figures
    return isinstance(piece, Squad) and any(figures[man.kind].mortar for man in piece.men)


def fire_die(position: Position, piece: Piece) -> int:
    """5.5: pinned men fire one die size lower."""
    size = quality(position, piece)
    return max(size - DIE_STEP, SMALLEST_DIE) if piece.pinned else size


@procedure
def firepower(position: Position, shooter: Piece, target: Piece, shell: bool = False) -> list[Terms]:
    """5.1: the dice of each volley that the shooter would fire: one, a vehicle's several, or none if it has no dice."""
    if isinstance(shooter, Squad):
        terms = small_arms(position, shooter, target, shell)
        volley = in_the_circumstances(position, terms, shooter, target) if terms else ()
        return [volley] if total(volley) else []
    assert isinstance(shooter, Vehicle)
    bonus = [OPTIMUM_RANGE] if is_in_optimum_range(position, shooter, target) else []
    guns = ([term(name, count), *bonus] for name, count in box(position).vehicles[shooter.kind].guns.items())
    return [volley for terms in guns if total(volley := in_the_circumstances(position, terms, shooter, target))]


def is_in_optimum_range(position: Position, shooter: Piece, target: Piece, team: bool = False) -> bool:
    """5.1, 6.3, 7.1: the quality die's size, twice that for a team, or a vehicle's whole table. Night halves it."""
    if isinstance(shooter, Vehicle):
        board = box(position).board
        return target.lit or table(position).in_range(shooter.at, target.at, max(board.width, board.depth) / 2)
    by_day = quality(position, shooter) * (2 if team else 1)
    return table(position).in_range(shooter.at, target.at, by_day if target.lit else by_day / 2)


def small_arms(position: Position, squad: Squad, target: Piece, shell: bool) -> list[Modifier]:
    """5.1, 6.2, 7.1: men and support weapons. Pistols need optimum range, and only support weapons harm armour."""
    components = box(position)
    figures, pistols, support, team = components.figures, 0, 0, 0
    for man in squad.men:
        kind = figures[man.kind]
        if kind.mortar and squad.moved:
            return []
        pistols += kind.pistol
        support += kind.support
        team += kind.team
    team = team if len(squad.men) > 1 else 0
    close = is_in_optimum_range(position, squad, target, team=bool(team))
    men = 0 if is_armoured(position, target) else len(squad.men) - (0 if close else pistols)
    terms = [headcount(men)] if men else []
    if support:
        terms.append(term("support weapon", support))
    if team:
        terms.append(term("weapon team", team))
    if shell and components.rulings.mortar_dice:
        terms.append(term("mortar", components.rulings.mortar_dice))
    if terms and close:
        terms.append(OPTIMUM_RANGE)
    return terms


def in_the_circumstances(position: Position, terms: list[Modifier], shooter: Piece, target: Piece) -> Terms:
    """5.1, 7.1, 7.3: the bonuses, then the cap, then the penalties."""
    components = box(position)
    if isinstance(target, Squad) and ground_of(position, target) is Ground.EXPOSED:
        terms.append(EXPOSED)
    if target.ran:
        terms.append(FAST_TARGET)
    if (excess := total(terms) - components.base.most_dice) > 0:
        terms.append(term("over the limit", -excess))
    if shooter.ran and isinstance(shooter, Squad):
        terms.append(FAST)
    if shooter.dependants:
        terms.append(DEPENDANTS)
    if shooter.shots:
        terms.append(term("earlier fire", -shooter.shots))
    if not target.lit:
        terms.append(term("night", components.parameters.night))
    if shooter.lit:
        terms.append(term("dazzled", components.parameters.glare))
    return tuple(terms)


@procedure
def defence(position: Position, target: Piece, attack: int, source: str) -> Terms:
    """5.2, 6.2: the dice against `attack` dice from a place: the lesser of men and firepower, and then cover."""
    components = box(position)
    if isinstance(target, Vehicle):
        kind = components.vehicles[target.kind]
        return (Modifier("front", kind.front) if faces(position, target, source) else Modifier("flank", kind.flank),)
    assert isinstance(target, Squad)
    ground, base, cover = ground_of(position, target), components.base, []
    if ground is Ground.SOLID:
        cover.append(term("solid cover", base.solid_cover))
    elif ground is Ground.IMPROVED:
        cover.append(term("improved cover", base.improved_cover))
    if ground is not Ground.EXPOSED and not target.moved:
        cover.append(STILL)
    if isinstance(target, Commando) and target.in_smoke:
        cover.append(term("smoke", base.smoke_cover))
    if target.lit and total(cover):
        cover.append(term("lit", max(components.parameters.glare, -total(cover))))
    return headcount(min(len(target.men), attack)), *cover


def defence_dice(position: Position, target: Piece, terms: Terms) -> Dice:
    return dice(total(terms), VEHICLE_DIE if isinstance(target, Vehicle) else quality(position, target))


def faces(position: Position, vehicle: Vehicle, place: str) -> bool:
    """6.3: a vehicle's front is the quarter circle ahead of it."""
    return abs((bearing(position, vehicle.at, place) - vehicle.facing + 180) % 360 - 180) <= HALF_FRONT


def bearing(position: Position, start: str, end: str) -> int:
    (x, y), (to_x, to_y) = position.board.point(start), position.board.point(end)
    return round(math.degrees(math.atan2(to_y - y, to_x - x)))


def unmatched(attack: Sequence[int], parry: Sequence[int], passes_on: int) -> int:
    """5.2: the attack dice that pass, less as many as defence dice, equal or higher, can cancel one for one."""
    hits, spare = 0, sorted(parry)
    for face in sorted(attack, reverse=True):
        if face < passes_on:
            break
        if spare and spare[-1] >= face:
            spare.pop()
        else:
            hits += 1
    return hits


@cache
def chance_of_a_hit(attack: Dice, parry: Dice, passes_on: int) -> Fraction:
    """The exact chance that some attack die goes unmatched."""
    # All are matched if, from the top face down, the attack dice seen so far never outnumber the defence dice.
    ways = Counter({(0, 0): 1})
    for face in range(max(attack.sides, parry.sides), passes_on - 1, -1):
        before, ways = ways, Counter()
        for (hits, saves), count in before.items():
            for more_saves in range(parry.count - saves + 1 if face <= parry.sides else 1):
                saved = count * math.comb(parry.count - saves, more_saves)
                room = min(attack.count, saves + more_saves) - hits
                for more_hits in range(room + 1 if face <= attack.sides else 1):
                    ways[hits + more_hits, saves + more_saves] += saved * math.comb(attack.count - hits, more_hits)
    low_attack, low_parry = min(passes_on - 1, attack.sides), min(passes_on - 1, parry.sides)
    harmless = sum(
        count * low_attack ** (attack.count - hits) * low_parry ** (parry.count - saves)
        for (hits, saves), count in ways.items()
    )
    return 1 - Fraction(harmless, attack.sides**attack.count * parry.sides**parry.count)
