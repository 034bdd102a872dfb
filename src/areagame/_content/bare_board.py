"""The board of a `[board]` table that belongs to no game yet."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from areagame import boards
from areagame._content.layers import Layers, without_sources
from areagame._content.typed import Misfit, structure
from areagame._model.errors import AreagameError, fold

AnyBoard: TypeAlias = "boards.AreaBoard | boards.HexBoard | boards.Tabletop"


def board_table(data: Mapping[str, Any]) -> Any:
    return next((item for key, item in data.items() if fold(key) == "board"), None)


def kinds_of(table: object) -> tuple[Any, Any] | None:
    """The classes of a board's components and of the board, which its keys tell."""
    keys = set(map(fold, table)) if isinstance(table, Mapping) else set()
    if "areas" in keys:
        return boards.AreaMap, boards.AreaBoard
    if keys & {"rows", "columns"}:
        return boards.HexMap, boards.HexBoard
    return (boards.TableMap, boards.Tabletop) if keys & {"width", "depth"} else None


def bare_board(data: Mapping[str, Any], origin: str) -> AnyBoard:
    """The board of a file's data. The file's other sections are ignored."""
    if not (kinds := kinds_of(table := board_table(data))):
        raise AreagameError(f"{origin}: it has no [board] with areas, with rows and columns, or with width and depth.")
    layers = Layers({"board": kinds[0]})
    layers.lay({"board": table}, origin)
    plain = without_sources(layers.data)
    try:
        board: AnyBoard = kinds[1](structure(plain["board"], kinds[0], plain, ("board",)))
    except Misfit as misfit:
        raise layers.blame(misfit) from None
    return board
