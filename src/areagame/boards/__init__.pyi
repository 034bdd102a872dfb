# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._approach import Approach as Approach, close_in as close_in
from ._areas import (
    Area as Area,
    AreaBoard as AreaBoard,
    AreaMap as AreaMap,
    AreaShape as AreaShape,
    LineKind as LineKind,
    Stroke as Stroke,
)
from ._board import Board as Board, Routes as Routes
from ._graph_routes import GraphRoutes as GraphRoutes, Way as Way
from ._hex_grid import HexTop as HexTop
from ._hex_map import HexMap as HexMap, HexTerrain as HexTerrain
from ._hexes import HexBoard as HexBoard
from ._table_map import (
    Landmark as Landmark,
    Region as Region,
    RegionKind as RegionKind,
    TableMap as TableMap,
    TableMover as TableMover,
)
from ._table_move import Destination as Destination, TableMove as TableMove
from ._table_routes import TableRoutes as TableRoutes
from ._tabletop import Tabletop as Tabletop
