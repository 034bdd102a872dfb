"""What must follow from a change, for the board to stay whole."""

import shapely

from areagame._maps.editing.merging import Table, patched
from areagame._maps.editing.reading import Reader, Version
from areagame._model.errors import AreagameError
from areagame.boards import AreaBoard, HexBoard
from areagame.boards._areas import gap_of
from areagame.boards._borders import ground_of

_GRID = ("rows", "columns", "top", "trimmed", "first-shifted", "numbering")
_SLIVER = 0.03
"""A piece that trimming leaves is dropped if it is less than this share of the largest."""


def with_terrain_in_place(before: Version, table: Table, reader: Reader) -> Table:
    """When hexes are renamed, their terrain stays where it was painted."""
    old = before.board
    if not isinstance(old, HexBoard) or not old.map.hexes or all(before.table.get(k) == table.get(k) for k in _GRID):
        return table
    if not isinstance(new := reader.version(table | {"hexes": {}}).board, HexBoard):
        return table
    names = {new.row_and_column(place): place for place in new.places}
    moved = ((names.get(old.row_and_column(place)), terrain) for place, terrain in old.map.hexes.items())
    return table | {"hexes": {place: terrain for place, terrain in moved if place}}


def without_loose_lines(table: Table, *sources: Table) -> Table:
    """Drops the lines to areas that one of the merged boards had, and that are gone."""
    areas = table.get("areas", {})
    gone = {place for each in sources for place in each.get("areas", ()) if place not in areas}

    def is_loose(line: str) -> bool:
        splits = [{line[:at], line[at + 1 :]} for at, sign in enumerate(line) if sign == "-"]
        return any(ends & gone for ends in splits) and not any(ends <= areas.keys() for ends in splits)

    loose = dict.fromkeys(filter(is_loose, table.get("lines", ())))
    return patched(table, {"lines": loose}) if loose else table


def first_placing(version: Version, width: int, height: int) -> Table:
    """Where a first picture goes under some areas: round them, unless they seem to be drawn in its pixels."""
    if not isinstance(board := version.board, AreaBoard) or len(board.places) < 2 or board.map.image:
        return {}
    corners = [corner for area in board.areas.values() for ring in area.outline for corner in ring]
    left, bottom, right, top = shapely.MultiPoint([*corners, *map(board.point, board.places)]).bounds
    share = max((right - left) / width, (top - bottom) / height)
    if not share or (share > 0.5 and min(left, bottom) >= 0 and right <= width and top <= height):
        return {}
    if share > 0.5 and left >= 0 >= top and right <= width and -bottom <= height:  # as an import counts them
        return {"origin": [0, 0]}
    scale = float(f"{0.9 / share:.3g}")
    origin = [round((width - (left + right) * scale) / 2), round((height + (top + bottom) * scale) / 2)]
    return {"origin": origin, "scale": scale}


def trimmed(version: Version, place: str) -> Table:
    """The board with an area cut back to its neighbours' borders. One that lies inside another stays on top of it."""
    if not isinstance(board := version.board, AreaBoard) or place not in board or not board.areas[place].outline:
        raise AreagameError(f'There is no outline of "{place}" to trim.')
    grounds = {id: ground_of(area.outline, area.holes) for id, area in board.areas.items() if area.outline}
    drawn = grounds.pop(place)
    under = [each for each in grounds.values() if 0 < each.intersection(drawn).area < (1 - _SLIVER) * drawn.area]
    left = drawn.difference(shapely.union_all(under))
    if not under or left.area < _SLIVER * drawn.area:
        return version.table
    pieces = [*shapely.get_parts(shapely.simplify(left, gap_of(board.map) / 30))]
    pieces = [each for each in pieces if each.area >= _SLIVER * max(shapely.area(pieces))]
    holes = [_corners(ring) for each in pieces for ring in each.interiors]
    shape = {"outline": _alone([_corners(each.exterior) for each in pieces]), "holes": _alone(holes) or None}
    return patched(version.table, {"areas": {place: shape}})


def _corners(ring: shapely.LinearRing) -> list[list[float]]:
    return [
        [int(each) if (each := round(at, 2)).is_integer() else each for at in corner] for corner in ring.coords[:-1]
    ]


def _alone(polygons: list[list[list[float]]]) -> object:
    return polygons[0] if len(polygons) == 1 else polygons
