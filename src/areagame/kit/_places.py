"""What pieces need to know of the three kinds of board."""

from collections.abc import Iterator
from typing import Any

from areagame import boards
from areagame._model.errors import AreagameError
from areagame._model.state import Unit
from areagame._rules.pieces import require
from areagame._rules.position import Position
from areagame.boards._areas import AreaBoard
from areagame.boards._board import Board
from areagame.boards._hexes import HexBoard


def require_place(key: str, place: str | None, position: Position) -> None:
    if place not in position.board:
        require(key, place, position.board.places, "place")


def require_mover(key: str, mover: str, position: Position) -> None:
    try:
        position.board.routes(mover)
    except AreagameError as error:
        raise ValueError(f"{key}: {error}") from None


def table_of(position: Position) -> "boards.Tabletop | None":
    """The board, if it is a measured table. Told without loading the geometry library for other boards."""
    board = position.board
    return board if not isinstance(board, AreaBoard | HexBoard) and isinstance(board, boards.Tabletop) else None


def standing_at(position: Position, place: str) -> list[Unit]:
    """The units in a place, or on the table in contact with it."""
    table = table_of(position)
    return table.units_within(place, table.map.contact, position.units()) if table else position.at(place)


def network_of(position: Position) -> AreaBoard | HexBoard:
    """The board, for a piece that goes from place to place."""
    if not isinstance(position.board, AreaBoard | HexBoard):
        raise ValueError(": it needs a board of areas or hexes.")
    return position.board


def may_pass(board: AreaBoard | HexBoard, place: str, mover: str) -> bool:
    if isinstance(board, AreaBoard):
        return board.areas[place].through
    return mover not in board.map.terrains[board.terrain(place)].stops


def kinds_of_ground(board: Board, place: str) -> Iterator[str]:
    """What a place may be called in a table of terrain effects, the most particular first."""
    yield place
    if isinstance(board, HexBoard):
        yield board.terrain(place)
    elif isinstance(board, AreaBoard):
        area = board.areas[place]
        yield from filter(None, (area.terrain, board.map.shapes.get(area.shape), area.zone))
    else:
        table: Any = board  # untyped, so that the geometry library is not loaded for other boards
        regions = table.regions_at(place)
        yield from regions
        yield from (table.map.regions[id].kind.value for id in regions)


def all_kinds_of_ground(board: Board) -> list[str]:
    if isinstance(board, HexBoard):
        return [*board.map.terrains, *board.places]
    if isinstance(board, AreaBoard):
        return [
            *(area.terrain for area in board.areas.values()),
            *board.map.shapes.values(),
            *board.zones,
            *board.places,
        ]
    table: Any = board
    return [*table.map.regions, *(region.kind.value for region in table.map.regions.values()), *board.places]
