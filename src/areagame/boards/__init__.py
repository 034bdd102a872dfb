"""Three kinds of board that answer the same questions: areas, hexes and a measured table.

Names load on first use, so that a game on one board never imports the library behind another.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "_approach": ("Approach", "close_in"),
    "_areas": ("Area", "AreaBoard", "AreaMap", "AreaShape", "LineKind", "Stroke"),
    "_board": ("Board", "Routes"),
    "_table_move": ("Destination", "TableMove"),
    "_graph_routes": ("GraphRoutes",),
    "_hex_grid": ("HexTop",),
    "_hex_map": ("HexMap", "HexTerrain"),
    "_hexes": ("HexBoard",),
    "_table_map": ("Landmark", "Region", "RegionKind", "TableMap", "TableMover"),
    "_table_routes": ("TableRoutes",),
    "_tabletop": ("Tabletop",),
}

if TYPE_CHECKING:
    from areagame.boards._approach import Approach, close_in
    from areagame.boards._areas import Area, AreaBoard, AreaMap, AreaShape, LineKind, Stroke
    from areagame.boards._board import Board, Routes
    from areagame.boards._graph_routes import GraphRoutes
    from areagame.boards._hex_grid import HexTop
    from areagame.boards._hex_map import HexMap, HexTerrain
    from areagame.boards._hexes import HexBoard
    from areagame.boards._table_map import Landmark, Region, RegionKind, TableMap, TableMover
    from areagame.boards._table_move import Destination, TableMove
    from areagame.boards._table_routes import TableRoutes
    from areagame.boards._tabletop import Tabletop
else:

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "Approach",
    "Area",
    "AreaBoard",
    "AreaMap",
    "AreaShape",
    "Board",
    "Destination",
    "GraphRoutes",
    "HexBoard",
    "HexMap",
    "HexTerrain",
    "HexTop",
    "Landmark",
    "LineKind",
    "Region",
    "RegionKind",
    "Routes",
    "Stroke",
    "TableMap",
    "TableMove",
    "TableMover",
    "TableRoutes",
    "Tabletop",
    "close_in",
]
