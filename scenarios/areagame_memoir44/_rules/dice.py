"""5.2 to 5.5: who can be attacked, and with how many dice."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from areagame import Dice, Modifier, Position, procedure
from areagame_memoir44._pieces import Arm, BonusFor, Card, Face, Obstacle, Terrain
from areagame_memoir44._state import Troop, Works, battlefield, box_of, hex_of, occupied, type_of

FACES = (Face.INFANTRY, Face.INFANTRY, Face.ARMOUR, Face.GRENADE, Face.STAR, Face.FLAG)
NOTHING = Modifier("", 0)
FLAG = FACES.index(Face.FLAG) + 1


@cache
def battle_dice(count: int) -> Dice:
    return Dice(count, faces=tuple(face.value for face in FACES))


@cache
def showing(*symbols: str) -> tuple[int, ...]:
    """The numbers of the faces that bear any of these symbols."""
    return tuple(number for number, face in enumerate(FACES, 1) if face in symbols)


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
    yield board.terrain(place), board.ground[place]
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
    """5.4: only the best cover in a hex counts, and artillery ignores it."""
    if arm is Arm.ARTILLERY:
        return NOTHING
    board, dug_in = battlefield(position), place in position.part(Works).sandbags
    key = (arm, board.ground[origin].high, side, place, dug_in)
    if (known := board.covers.get(key)) is None:
        known = NOTHING
        for name, shelter in shelters(position, side, place):
            lost = shelter.cover[arm is Arm.ARMOUR]
            if lost > -known.value and not (
                board.ground[origin].high and isinstance(shelter, Terrain) and shelter.high
            ):
                known = Modifier(name.replace("-", " "), -lost)
        board.covers[key] = known
    return known


def hindrance(position: Position, arm: Arm, origin: str) -> Modifier:
    """7.2 and 7.8: what the attacker's own hex costs it."""
    if arm is Arm.ARMOUR:
        return Modifier("from a town", -battlefield(position).ground[origin].armour_penalty)
    if arm is Arm.INFANTRY and origin in position.part(Works).wire:
        return Modifier("in wire", -box_of(position).obstacles.wire_penalty)
    return NOTHING


def card_bonus(card: Card, close: bool, overrun: bool = False) -> Modifier:
    applies = close if card.bonus_for is BonusFor.CLOSE_ASSAULT else card.bonus_for is BonusFor.ANY or not overrun
    return Modifier(card.name, card.bonus if applies else 0)


@cache
def at_range(apart: int, dice: int) -> Modifier:
    return Modifier(f"at range {apart}", dice)


@procedure
def firepower(position: Position, unit: Troop, origin: str) -> Sequence[int]:
    """5.2: a unit's dice at a range of 1, 2 and so on. 7.4: it has none in the ocean."""
    return () if battlefield(position).ground[origin].afloat else type_of(position, unit).dice


@procedure
def targets(position: Position, unit: Troop, origin: str) -> list[tuple[Troop, Modifier]]:
    """5.1 to 5.3: the enemies that a unit could attack from a hex, each with the unit's own dice against it."""
    board, dice = battlefield(position), firepower(position, unit, origin)
    ranges, reach, side = board.distances(origin), len(dice), unit.side
    near = [
        (ranges[at], at, foe)
        for foe in position.units(Troop)
        if foe.side != side and (at := foe.place) and ranges[at] <= reach
    ]
    if not near:
        return []
    if adjacent := [each for each in near if each[0] == 1]:
        near = adjacent
    elif type_of(position, unit).arm is not Arm.ARTILLERY:
        blocked = occupied(position).difference([unit.place]).union(board.map.bunkers)
        near = [each for each in near if board.sees(origin, each[1], blocked)]
    return [(foe, at_range(apart, dice[apart - 1])) for apart, _, foe in near if dice[apart - 1]]


@procedure
def dice_against(
    position: Position, unit: Troop, origin: str, target: Troop, own: Modifier, bonus: Modifier
) -> Handful:
    """5.4: a unit's own dice, with its card's bonus and less cover."""
    arm = type_of(position, unit).arm
    return handful(
        own, bonus, cover(position, arm, origin, target.side, hex_of(target)), hindrance(position, arm, origin)
    )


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
    return showing(type_of(position, target).arm, "grenade", "star" if stars else "")
