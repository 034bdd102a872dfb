"""Tiles and units in words, made from their effects, so that an owner's own are described too."""

from collections.abc import Iterator

from attrs import fields_dict

from areagame import Position
from areagame_memoir44._files import document
from areagame_memoir44._state import Works, battlefield, box_of
from areagame_memoir44._terrain import ON_LAND, Obstacle, Terrain
from areagame_memoir44._troops import Abilities, Troops

EVERY_FLAG = 12


def effects(record: Terrain | Obstacle | Abilities) -> Iterator[str]:
    known = fields_dict(type(record))
    for name, words in document("effects.toml")["troops" if isinstance(record, Abilities) else "terrain"].items():
        if name in known and (value := getattr(record, name)) != known[name].default:
            if name == "stops" and set(value) >= set(ON_LAND):
                value = "every unit"
            elif name == "flags" and value >= EVERY_FLAG:
                value = "any"
            elif isinstance(value, tuple) and name != "cover":
                value = ("-" if name == "gun_dice" else ", ").join(map(str, value))
            yield words.format(value)


def tile(name: str, terrain: Terrain | Obstacle) -> str:
    movers = [arm for arm in ON_LAND if arm in terrain.costs] if isinstance(terrain, Terrain) else ON_LAND
    entry = [] if len(movers) == len(ON_LAND) else [f"{' and '.join(movers)} only" if movers else "impassable"]
    facts = [*entry, *effects(terrain)] if movers else [*entry, *(each for each in effects(terrain) if "block" in each)]
    return f"{name.replace('-', ' ').capitalize()}: {'; '.join(facts) or 'open ground'}."


def ground(position: Position, place: str) -> str:
    """A hex's terrain, and each obstacle in it."""
    board, obstacles, works = battlefield(position), box_of(position).obstacles, position.part(Works)
    armies, told = box_of(position).battle.armies, [tile(id, board.map.terrains[id]) for id in board.layers[place]]
    if side := board.map.bunkers.get(place):
        told.append(tile(f"{armies[side].adjective} bunker, for its own side", obstacles.bunker))
        told.append("Only infantry enters it, artillery in it is fixed, and it blocks sight.")
    if side := board.map.sea_walls.get(place):
        told.append(tile(f"{armies[side].adjective} sea wall, for its own side", obstacles.sandbags))
    if place in works.sandbags:
        told.append(tile("Sandbags, until the unit leaves", obstacles.sandbags))
    if place in board.map.hedgehogs:
        told.append(tile("Hedgehog, for infantry only", obstacles.hedgehog))
    if place in works.wire:
        told.append(f"Wire: stops every unit; infantry has {obstacles.wire_penalty} die fewer from it, or removes it.")
    return " ".join(told)


def unit(troops: Troops) -> str:
    pace, stride = f"Moves {troops.move}", troops.move_and_battle
    if troops.dice:
        pace += " and battles" if stride >= troops.move else f", or {stride} and battles" if stride else " or battles"
    facts = [pace, f"dice by range {'-'.join(map(str, troops.dice))}" if troops.dice else "no attack", *effects(troops)]
    if still := troops.still:
        reach = [f"dice by range {'-'.join(map(str, still.dice))}"] if still.dice else []
        facts.append(f"if it has not moved: {', '.join([*reach, *effects(still)])}")
    return "; ".join(facts) + "."
