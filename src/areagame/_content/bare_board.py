"""The board of a `[board]` table that belongs to no game yet."""

from collections.abc import Mapping
from typing import Any

from areagame import boards
from areagame._content.layers import Layers, without_sources
from areagame._content.typed import Misfit, structure
from areagame._model.errors import AreagameError, fold


def bare_board(data: Mapping[str, Any], origin: str) -> "boards.AreaBoard | boards.HexBoard | boards.Tabletop":
    """The board of a file's data, whose kind its keys tell. The file's other sections are ignored."""
    table = next((item for key, item in data.items() if fold(key) == "board"), None)
    keys = set(map(fold, table)) if isinstance(table, Mapping) else set()
    kinds: tuple[Any, Any]
    if "areas" in keys:
        kinds = boards.AreaMap, boards.AreaBoard
    elif keys & {"rows", "columns"}:
        kinds = boards.HexMap, boards.HexBoard
    elif keys & {"width", "depth"}:
        kinds = boards.TableMap, boards.Tabletop
    else:
        raise AreagameError(f"{origin}: it has no [board] with areas, with rows and columns, or with width and depth.")
    layers = Layers({"board": kinds[0]})
    layers.lay({"board": table}, origin)
    plain = without_sources(layers.data)
    try:
        board: boards.AreaBoard | boards.HexBoard | boards.Tabletop
        board = kinds[1](structure(plain["board"], kinds[0], plain, ("board",)))
    except Misfit as misfit:
        raise layers.blame(misfit) from None
    return board
