"""Questions about a position that several chapters ask."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import filterfalse
from operator import attrgetter

from areagame import Components, Position
from areagame.boards import HexBoard
from areagame_night_drop._components import Figure, Model, NightDrop, Terrain
from areagame_night_drop._state import STEADY, Piece, Squad, Town, Vehicle


class Battlefield(HexBoard):
    """The map. It carries the components too, since rules ask for them thousands of times a game."""

    box: NightDrop

    @classmethod
    def of(cls, components: Components) -> "Battlefield":
        board = cls(components(NightDrop).board)
        board.box = components(NightDrop)
        return board


box: Callable[[Position], NightDrop] = attrgetter("board.box")
grid: Callable[[Position], Battlefield] = attrgetter("board")


def ground(position: Position) -> Battlefield:
    """The map as it is now, with burnt-out buildings turned to rough ground."""
    return _burnt_out(position.board, *position.part(Town).burnt)


@lru_cache(maxsize=16)
def _burnt_out(board: Battlefield, *places: str) -> Battlefield:
    return board.changed(dict.fromkeys(places, board.box.night.burnt_terrain))


def terrain(position: Position, place: str) -> Terrain:
    board, kinds = grid(position), box(position).board.terrains
    return kinds[board.box.night.burnt_terrain if place in position.part(Town).burnt else board.terrain(place)]


def model(position: Position, vehicle: Vehicle) -> Model:
    return box(position).vehicles[vehicle.model]


def is_tank(position: Position, unit: Piece) -> bool:
    return isinstance(unit, Vehicle) and model(position, unit).tank


def is_steady(unit: Piece) -> bool:
    return not isinstance(unit, Squad) or unit.morale is STEADY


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
    ranges = grid(position).distances(place)
    return [unit for unit in units if ranges[unit.hex] <= hexes]


def objectives(position: Position) -> dict[str, int]:
    """The points of each objective that has not burnt, and is not burning."""
    town, points = position.part(Town), box(position).objectives.copy()
    for place in (*town.burning, *town.burnt, *filterfalse(points.get, points)):
        points.pop(place, None)
    return points


def half(firepower: int) -> int:
    """Halves round up."""
    return (firepower + 1) // 2
