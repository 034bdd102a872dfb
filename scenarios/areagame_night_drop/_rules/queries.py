"""Questions about a position that several chapters ask."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from areagame import Position
from areagame.boards import HexBoard
from areagame_night_drop._components import Figure, Model, NightDrop, Terrain
from areagame_night_drop._state import Morale, Piece, Squad, Town, Vehicle


def box(position: Position) -> NightDrop:
    return position.components(NightDrop)


def ground(position: Position) -> HexBoard:
    """The map as it is now, with burnt-out buildings turned to rough ground."""
    return _burnt_out(position.board, box(position).night.burnt_terrain, *position.part(Town).burnt)


@lru_cache(maxsize=16)
def _burnt_out(board: HexBoard, terrain: str, *places: str) -> HexBoard:
    return board.changed(dict.fromkeys(places, terrain))


def terrain(position: Position, place: str) -> Terrain:
    parts = box(position)
    if place in position.part(Town).burnt:
        return parts.board.terrains[parts.night.burnt_terrain]
    return parts.board.terrains[parts.board.hexes.get(place, parts.board.ground)]


def terrains(position: Position) -> Mapping[str, Terrain]:
    """`terrain` by hex, for a loop that asks about many."""
    return _terrains(ground(position))


@lru_cache(maxsize=16)
def _terrains(board: HexBoard) -> dict[str, Any]:
    return {place: board.map.terrains[board.terrain(place)] for place in board.places}


def model(position: Position, vehicle: Vehicle) -> Model:
    return box(position).vehicles[vehicle.model]


def is_tank(position: Position, unit: Piece) -> bool:
    return isinstance(unit, Vehicle) and model(position, unit).tank


def is_steady(unit: Piece) -> bool:
    return not isinstance(unit, Squad) or unit.morale is Morale.STEADY


def on_map(position: Position, side: str) -> list[Piece]:
    """A side's units that stand on the map."""
    return [unit for unit in position.units(Piece) if unit.side == side and unit.place and not unit.aboard]


def stack(position: Position, place: str | None) -> list[Piece]:
    """The units that stand in a hex."""
    return [unit for unit in position.units(Piece) if unit.place == place and unit.exposed]


def squads_in(position: Position, place: str | None) -> list[Squad]:
    return [squad for squad in position.units(Squad) if squad.place == place and squad.exposed]


def has_officer(position: Position, place: str | None) -> bool:
    return any(Figure.OFFICER in squad.figures for squad in squads_in(position, place))


def near(position: Position, place: str, units: Iterable[Piece], hexes: float) -> list[Piece]:
    """Those of some units on the map that are within a range of a hex."""
    ranges = position.board_of(HexBoard).distances(place)
    return [unit for unit in units if ranges[unit.place or ""] <= hexes]


def objectives(position: Position) -> dict[str, int]:
    """The points of each objective that has not burnt, and is not burning."""
    town = position.part(Town)
    return {
        place: points
        for place, points in box(position).objectives.items()
        if points and place not in town.burning and place not in town.burnt
    }


def half(firepower: int) -> int:
    """Halves round up."""
    return (firepower + 1) // 2
