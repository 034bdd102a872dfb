"""5.2 to 5.5: who can be attacked, and with how many dice."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from areagame import Dice, Modifier, Position, procedure
from areagame_memoir44._pieces import Arm, Card, Face
from areagame_memoir44._state import Troop, Works, battlefield, box_of, enemies, hex_of, occupied, remembered, type_of
from areagame_memoir44._terrain import Obstacle, Terrain
from areagame_memoir44._troops import Troops, unmoved

FACES = (Face.INFANTRY, Face.INFANTRY, Face.ARMOUR, Face.GRENADE, Face.STAR, Face.FLAG)
IN_CLOSE = (Arm.INFANTRY, Arm.ARMOUR)
"""The arms that cover takes dice from, and that take ground."""
NOTHING = Modifier("", 0)
FLAG = FACES.index(Face.FLAG) + 1


@cache
def battle_dice(count: int) -> Dice:
    return Dice(count, faces=tuple(face.value for face in FACES))


@cache
def showing(*symbols: str) -> tuple[int, ...]:
    """The numbers of the faces that bear any of these symbols."""
    return tuple(number for number, face in enumerate(FACES, 1) if face in symbols)


def symbols(faces: Collection[int]) -> str:
    """ "infantry or grenade"."""
    return " or ".join(dict.fromkeys([FACES[face - 1] for face in faces]))


class Handful(NamedTuple):
    """A number of dice, and how it comes about: the first part is the unit's own."""

    size: int
    parts: Sequence[Modifier]

    def __str__(self) -> str:
        own, *changes = self.parts
        dice = "1 die" if self.size == 1 else f"{self.size} dice"
        if not changes:
            return f"{dice} {own.name}".strip()
        return f"{dice} ({', '.join([f'{own.value} {own.name}', *map(str, changes)])})"


@lru_cache(maxsize=4096)
def handful(*parts: Modifier) -> Handful:
    counted = tuple([part for part in parts if part.value])
    return Handful(max(sum([part.value for part in counted]), 0), counted or parts[:1])


def shelters(position: Position, side: str, place: str) -> Iterator[tuple[str, Terrain | Obstacle]]:
    """7: all that protects a side's unit in a hex, by name."""
    board, obstacles = battlefield(position), box_of(position).obstacles
    for id in board.layers[place]:
        yield id, board.map.terrains[id]
    if board.map.bunkers.get(place) == side:
        yield "bunker", obstacles.bunker
    if place in position.part(Works).sandbags:
        yield "sandbags", obstacles.sandbags
    if board.map.sea_walls.get(place) == side:
        yield "sea wall", obstacles.sandbags
    if place in board.map.hedgehogs:
        yield "hedgehog", obstacles.hedgehog


def ground_at(position: Position, side: str, place: str) -> str:
    """A hex's terrain and obstacles, in words."""
    names = [name.replace("-", " ") for name, _ in shelters(position, side, place)]
    return ", ".join(names + ["wire"] * (place in position.part(Works).wire))


def cover(position: Position, arm: Arm, origin: str, side: str, place: str) -> Modifier:
    """5.4: only the best cover in a hex counts, and hardly any against artillery."""
    board = battlefield(position)
    source = board.ground[origin]
    key = (arm, source.high, source.peak, source.sunken, side, place, place in position.part(Works).sandbags)
    if (best := board.covers.get(key)) is None:
        best = NOTHING
        for name, shelter in shelters(position, side, place):
            lost = shelter.cover[arm is Arm.ARMOUR] if arm in IN_CLOSE else 0
            if isinstance(shelter, Terrain):
                lost = (lost if arm in IN_CLOSE else shelter.gun_cover) * shelter.covers_against(source)
            if lost > -best.value:
                best = Modifier(name.replace("-", " "), -lost)
        board.covers[key] = best
    return best


@procedure
def protection(position: Position, arm: Arm, origin: str, target: Troop) -> Modifier:
    """5.4: the cover that a unit has against an arm."""
    return cover(position, arm, origin, target.side, hex_of(target))


@procedure
def hindrance(position: Position, arm: Arm, origin: str) -> Modifier:
    """7.2 and 7.8: what the attacker's own hex costs it."""
    ground = battlefield(position).ground[origin]
    lost = ground.penalty + (arm is Arm.ARMOUR and ground.armour_penalty)
    if arm is Arm.INFANTRY and origin in position.part(Works).wire:
        return Modifier("in wire", -lost - box_of(position).obstacles.wire_penalty)
    return Modifier(f"from a {battlefield(position).terrain(origin).replace('-', ' ')}", -lost) if lost else NOTHING


def as_firer(position: Position, unit: Troop, origin: str) -> Troops:
    """A unit's type, with what it gains by firing from where it stands without having moved."""
    troops = type_of(position, unit)
    return unmoved(troops) if troops.still and origin == unit.place and not unit.moved else troops


def card_bonus(card: Card, close: bool, overrun: bool = False) -> Modifier:
    applies = close if card.bonus_for == "close-assault" else card.bonus_for == "any" or not overrun
    return Modifier(card.name, card.bonus if applies else 0)


@cache
def at_range(apart: int, dice: int) -> Modifier:
    return Modifier(f"at range {apart}", dice)


@procedure
def firepower(position: Position, unit: Troop, origin: str) -> Sequence[int]:
    """5.2: a unit's dice at a range of 1, 2 and so on. 7.4: only a ship has any in the ocean."""
    ground, troops = battlefield(position).ground[origin], as_firer(position, unit, origin)
    if (ground.afloat and troops.arm is not Arm.SHIP) or troops.arm in ground.silences:
        return ()
    if ground.gun_dice and troops.arm is Arm.ARTILLERY and troops.lobs:
        return max(troops.dice, ground.gun_dice, key=len)
    return troops.dice


@procedure
@remembered
def screens(position: Position) -> set[str]:
    """5.3: the hexes in which something other than terrain blocks sight."""
    return occupied(position).union(battlefield(position).map.bunkers)


@procedure
def targets(position: Position, unit: Troop, origin: str) -> list[tuple[Troop, Modifier]]:
    """5.1 to 5.3: the enemies that a unit could attack from a hex, each with the unit's own dice against it."""
    board, dice = battlefield(position), firepower(position, unit, origin)
    ranges, reach, side = board.distances(origin), len(dice), unit.side
    near = [(ranges[at], at, foe) for at, foe in enemies(position, side).items() if ranges[at] <= reach]
    if not near:
        return []
    troops = as_firer(position, unit, origin)
    if adjacent := [each for each in near if each[0] == 1]:
        near = adjacent
    elif not board.is_plain:
        blocked = screens(position).difference([unit.place])
        near = [each for each in near if not board.is_out_of_reach(origin, each[1], troops)]
        near = [each for each in near if not board.in_the_way(origin, each[1], troops, blocked)]
    elif not troops.lobs:
        blocked = screens(position).difference([unit.place])
        near = [each for each in near if board.sees(origin, each[1], blocked)]
    if troops.spares:
        near = [each for each in near if type_of(position, each[2]).arm not in troops.spares]
    return [(foe, at_range(apart, dice[apart - 1])) for apart, _, foe in near if dice[apart - 1]]


@procedure
def dice_against(
    position: Position, unit: Troop, origin: str, target: Troop, own: Modifier, bonus: Modifier
) -> Handful:
    """5.4: a unit's own dice, with its card's bonus and less cover."""
    arm = type_of(position, unit).arm
    return handful(own, bonus, protection(position, arm, origin, target), hindrance(position, arm, origin))


def shots(
    position: Position, unit: Troop, origin: str, card: Card, overrun: bool = False
) -> list[tuple[Troop, Handful]]:
    """Every attack from a hex that has a die to roll."""
    found = []
    for target, own in targets(position, unit, origin):
        bonus = (
            card_bonus(card, target.place in battlefield(position).adjacent(origin), overrun) if card.bonus else NOTHING
        )
        dice = dice_against(position, unit, origin, target, own, bonus)
        if dice.size:
            found.append((target, dice))
    return found


def hitting(position: Position, target: Troop, stars: bool = False) -> tuple[int, ...]:
    """5.5: the faces that hit a unit."""
    troops = type_of(position, target)
    return showing("" if troops.elusive else troops.arm, "grenade", "star" if stars else "")


def stars_hit(position: Position, unit: Troop, origin: str, target: Troop) -> bool:
    arms = as_firer(position, unit, origin).stars
    return bool(arms) and type_of(position, target).arm in arms


def hit_faces(position: Position, unit: Troop, target: Troop) -> tuple[int, ...]:
    """The faces with which one unit hits another."""
    return hitting(position, target, stars_hit(position, unit, hex_of(unit), target))


def chance_of_hits(dice: int, faces: Collection[int], hits: int, armoured: bool) -> Fraction:
    """17.4: against an armoured unit, one hit in six counts."""
    return (Dice(dice, 36) if armoured else battle_dice(dice)).chance_of_hits(faces, hits)
