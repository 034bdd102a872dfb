"""Making a map whole enough to play on, before its author has joined every place."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import shapely

from areagame._model.picture import Point
from areagame.boards import AreaBoard, HexBoard

T = TypeVar("T")

GUESSED = "guessed"


def main_mover(board: AreaBoard | HexBoard) -> str:
    """The kind of mover that has the most steps open to it."""
    return max(board.movers, key=lambda mover: sum(len(board.neighbours(at, mover)) for at in board.places))


def connected(items: Iterable[T], near: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """Those of some items that hang together, starting from the last."""
    found, waiting = [], dict.fromkeys(items, True)
    while waiting:
        found.append(group := [waiting.popitem()[0]])
        for item in group:
            group += [each for each in near(item) if waiting.pop(each, False)]
    return found


def groups(board: AreaBoard | HexBoard, mover: str, places: Sequence[str]) -> list[list[str]]:
    """Those of some places between which a mover can go to and fro, the largest group first."""

    def near(place: str) -> Iterator[str]:
        return (each for each in board.neighbours(place, mover) if place in board.neighbours(each, mover))

    return sorted(connected(reversed(places), near), key=len, reverse=True)


def guesses(board: AreaBoard | HexBoard, mover: str) -> dict[str, dict[str, Any]]:
    """The tables under `[board]` that leave no place cut off: lines between near areas, or hexes closed."""
    if not (cut_off := board.unreachable()):
        return {}
    if isinstance(board, HexBoard):
        return {"terrains": {"cut-off": {"costs": {}}}, "hexes": dict.fromkeys(cut_off, "cut-off")}
    areas = {place: area for place, area in board.areas.items() if not area.isolated}
    towns = [area for place, area in areas.items() if not area.outline and not board.adjacent(place)]
    zones = {area.zone for area in towns} - {""}
    lands = [place for place, area in areas.items() if area.outline and area.zone in zones]
    # Where outlines only group the towns, play is from town to town.
    aside = [place for place, area in areas.items() if area.outline] if len(towns) > 2 * len(lands) > 0 else []
    points = {place: (area.x, area.y) for place, area in areas.items() if place not in aside}
    tables: dict[str, dict[str, Any]] = {
        "areas": {place: {"isolated": True} for place in aside},
        "line-kinds": {GUESSED: {"cost": 1, "movers": [mover], "drawn": "dashed"}},
        "lines": {"-".join(pair): GUESSED for pair in _lines(board, mover, points)},
    }
    return {name: table for name, table in tables.items() if table}


def _lines(board: AreaBoard, mover: str, points: Mapping[str, Point]) -> Iterator[tuple[str, str]]:
    """The shortest that join all up, and between places with no lines those that have no third place in the way."""
    group_of = {place: group for group in groups(board, mover, list(points)) for place in group}
    pairs = _near_pairs(points)
    around: dict[str, set[str]] = {place: set() for place in points}
    for one, other in pairs:
        around[one].add(other)
        around[other].add(one)

    def square(one: str, other: str) -> float:
        return math.dist(points[one], points[other]) ** 2

    for one, other in sorted(pairs, key=lambda pair: square(*pair)):
        is_clear = all(square(one, by) + square(by, other) > square(one, other) for by in around[one] & around[other])
        smaller, larger = sorted((group_of[one], group_of[other]), key=len)
        if smaller is not larger:
            larger += smaller
            group_of |= dict.fromkeys(smaller, larger)
        if smaller is not larger or (is_clear and not board.adjacent(one) and not board.adjacent(other)):
            yield one, other


def _near_pairs(points: Mapping[str, Point]) -> list[tuple[str, str]]:
    """The edges of a triangulation, and places that share a point."""
    at: dict[tuple[float, ...], list[str]] = {}
    for place, point in points.items():
        at.setdefault(point, []).append(place)
    edges = shapely.get_parts(shapely.delaunay_triangles(shapely.MultiPoint(list(at)), only_edges=True))
    ends = [tuple(edge.coords) for edge in edges] or list(itertools.pairwise(sorted(at)))
    pairs = [(at[one][0], at[other][0]) for one, other in ends]
    return pairs + [pair for places in at.values() for pair in itertools.pairwise(places)]
