"""A board's zones and regions, and which of them are the map rather than its tracks and boxes."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely
from attrs import define
from shapely.geometry.base import BaseGeometry

from areagame._maps.mending import connected
from areagame._maps.vassal.elements import children, descendants, flag, is_a, measure, name_of, number, tidy
from areagame._model.errors import AreagameError
from areagame._model.picture import Point
from areagame.boards._borders import ground_of

MOST_PLACES = 20_000
MOST_CORNERS = 250_000
MOST_CONTACTS = 200_000

_SURE_WORDS = re.compile(
    r"\b(box(es)?|reinforcement|replacement|available|eliminated|holding|(turn|vp|record) track|(force|dead) pool)s?\b"
)
"""They name a box, whatever its shape."""
_BOX_WORDS = re.compile(
    r"\b(track|turn|round|phase|impulse|deck|card|discard|hand|pool|cup|chit|marker|counter|display|chart|table|legend"
    r"|calendar|reserve|destroyed|removed|dead|graveyard|casualt(y|ies)|victory|vp|score|morale|modifier|activation"
    r"|off.?(board|map))s?\b"
)
_WHOLE_MAP = re.compile(r"\b(map|board)\b", re.I)
_WATER = re.compile(r"\b(sea|ocean|lake|gulf|bay|channel|atlantic|pacific|mediterranean)\b", re.I)
_NEAR = 18
"""Pixels between zones that lie side by side."""
_SLANT = 0.06
"""How far from upright or level the side of a box may be drawn."""


class Region(NamedTuple):
    """A named point, to which pieces snap."""

    name: str
    point: Point


@define(eq=False)
class Zone:
    """A polygon, in the pixels of the board's image."""

    element: Element
    name: str
    corners: tuple[Point, ...]
    regions: list[Region]

    @cached_property
    def ground(self) -> BaseGeometry:
        return ground_of((self.corners,)) if len(set(self.corners)) > 2 else shapely.Polygon()

    @property
    def uses_board_grid(self) -> bool:
        return flag(self.element, "useParentGrid")

    def location(self, on_grid: str) -> str:
        """What the module calls a place on the zone's grid."""
        wording = self.element.get("locationFormat", "$name$")
        return tidy(wording.replace("$name$", self.name).replace("$gridLocation$", on_grid))

    @cached_property
    def squareness(self) -> float:
        """The share of its outline that is level or upright."""
        sides = itertools.pairwise((*self.corners, self.corners[0]))
        runs = [sorted((abs(x1 - x0), abs(y1 - y0))) for (x0, y0), (x1, y1) in sides]
        return sum(long for short, long in runs if short <= _SLANT * long) / sum(long for _, long in runs)

    @property
    def is_square_cornered(self) -> bool:
        return self.squareness > 0.95


class Layout:
    """What lies on a board. `ZonedGrid`: where zones overlap, the first holds."""

    def __init__(self, board: Element) -> None:
        self.grids = [board, *children(board, "ZonedGrid")]
        """What may hold a grid for the whole board."""
        if sum(1 for _ in descendants(board, "Zone", "Region")) > MOST_PLACES:
            raise AreagameError(f"the board has more than {MOST_PLACES:,} zones and regions, which is the limit.")
        elements = [each for grid in self.grids for each in grid if is_a(each, "Zone")]
        if sum(each.get("path", "").count(";") for each in elements) > MOST_CORNERS:
            raise AreagameError(f"the board's zones have more than {MOST_CORNERS:,} corners, which is the limit.")
        zones = [Zone(each, name_of(each), tuple(_corners(each)), _regions(each)) for each in elements]
        self.zones = [zone for zone in zones if not zone.ground.is_empty]
        self.shapeless = [zone for zone in zones if zone.ground.is_empty]
        self.regions = [region for grid in self.grids for region in _regions(grid)]
        """Those of no zone."""
        self.regions += [region for zone in self.shapeless for region in zone.regions]
        self._tree = shapely.STRtree([zone.ground for zone in self.zones])
        self.near: dict[Zone, list[Zone]] = {}
        contacts = 0
        for zone in self.zones:
            found = sorted(self._tree.query(zone.ground, "dwithin", _NEAR))
            self.near[zone] = [self.zones[index] for index in found if self.zones[index] is not zone]
            if (contacts := contacts + len(found) - 1) > 2 * MOST_CONTACTS:
                raise AreagameError(f"more than {MOST_CONTACTS:,} pairs of its zones touch, which is the limit.")

    def zones_at(self, point: Point) -> list[Zone]:
        return [self.zones[index] for index in sorted(self._tree.query(shapely.Point(point), "intersects"))]

    def within(self, zone: Zone) -> list[Zone]:
        """The other zones that lie in one, give or take a careless line."""
        smaller = (each for each in self.near[zone] if each.ground.area < zone.ground.area)
        return [each for each in smaller if each.ground.intersection(zone.ground).area > 0.9 * each.ground.area]

    @cached_property
    def backdrops(self) -> list[Zone]:
        """Zones under the others, which catch a piece that is dropped in none of those. A sea is a place."""

        def is_backdrop(zone: Zone) -> bool:
            if _WHOLE_MAP.search(zone.name):
                return len(self.within(zone)) > 1
            inside = self.within(zone) if zone.is_square_cornered and not _WATER.search(zone.name) else []
            is_all = len(inside) == len(self.zones) - 1 or any(not each.is_square_cornered for each in inside)
            return len(inside) > 1 and is_all

        return [zone for zone in self.zones if not zone.regions and is_backdrop(zone)]

    @cached_property
    def boxes(self) -> set[Zone]:
        """Most have square corners, and also a box's name, slots in rows, or little contact with the map."""
        zones = [zone for zone in self.zones if zone not in self.backdrops]
        has_towns = sum(len(zone.regions) > 1 for zone in zones if not zone.is_square_cornered) > 1
        boxes = {zone for zone in zones if _is_named_as_a_box(zone) or _has_slots(zone, has_towns)}
        if has_towns:
            boxes |= {zone for zone in zones if len(zone.regions) < 2 and self._is_in_the_margin(zone)}
        groups = connected([zone for zone in zones if zone not in boxes], self.near.__getitem__)
        is_freehand = sum(not zone.is_square_cornered for zone in zones) > 1
        main = max(groups, key=lambda group: sum(zone.ground.area for zone in group), default=[])
        for group in groups:
            is_aside = group is not main and all(zone.is_square_cornered for zone in group)
            if is_aside and (is_freehand or _is_a_numbered_row(group)):
                boxes.update(group)
        return boxes

    def _is_in_the_margin(self, zone: Zone) -> bool:
        if not zone.is_square_cornered:
            return False
        land = shapely.union_all([each.ground for each in self.near[zone] if not each.is_square_cornered])
        return bool(zone.ground.boundary.intersection(land.buffer(_NEAR)).length < 0.6 * zone.ground.length)


def _is_named_as_a_box(zone: Zone) -> bool:
    names = [zone.name, *(region.name for region in zone.regions if len(zone.regions) == 1)]
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z0-9])", " ", " ".join(names)).lower()
    return bool(_SURE_WORDS.search(words) or (zone.is_square_cornered and _BOX_WORDS.search(words)))


def _has_slots(zone: Zone, has_towns: bool) -> bool:
    """Regions in rows, or one that bears the zone's name. Where towns lie in rows too, only numbers tell."""
    if len(zone.regions) == 1:
        return has_towns and zone.is_square_cornered and zone.regions[0].name == zone.name
    rows = Counter(round(y / 8) for _, (_, y) in zone.regions)
    columns = Counter(round(x / 8) for _, (x, _) in zone.regions)
    lined_up = sum(rows[round(y / 8)] > 1 or columns[round(x / 8)] > 1 for _, (x, y) in zone.regions)
    numbered = sum(bool(re.search(r"\d", region.name)) for region in zone.regions)
    is_orderly = zone.squareness > 0.7 and lined_up > 0.75 * len(zone.regions)
    return is_orderly and (has_towns or numbered > 0.75 * len(zone.regions) > 2)


def _is_a_numbered_row(zones: Sequence[Zone]) -> bool:
    left, top, right, bottom = shapely.total_bounds([zone.ground.centroid for zone in zones])
    is_row = len(zones) > 2 and min(right - left, bottom - top) < _NEAR
    return is_row and all(re.search(r"\d", zone.name) for zone in zones)


def _corners(zone: Element) -> Iterator[Point]:
    """`PolygonEditor`: "x,y;x,y", where whatever is no pair is skipped."""
    pairs = (each.split(",") for each in zone.get("path", "").split(";"))
    points = ((measure(pair[0], zone, "path"), measure(pair[1], zone, "path")) for pair in pairs if len(pair) > 1)
    return (point for point, _ in itertools.groupby(points))


def _regions(holder: Element) -> list[Region]:
    regions = (each for grid in children(holder, "RegionGrid") for each in children(grid, "Region"))
    return [Region(name_of(each), (number(each, "originx"), number(each, "originy"))) for each in regions]
