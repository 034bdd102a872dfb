"""A measured table."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from areagame._model.errors import AreagameError, hint, match, resolve
from areagame._model.picture import Point
from areagame._model.state import Unit
from areagame.boards._board import SLACK, Board
from areagame.boards._memo import Memo
from areagame.boards._outlines import BoxIndex, Outline
from areagame.boards._table_map import RegionKind, TableMap
from areagame.boards._table_points import SKIN, read_point, spell
from areagame.boards._table_routes import TableRoutes

AnyUnit = TypeVar("AnyUnit", bound=Unit)

_MOST_POINTS = 16_384
_MOST_LINES = 32_768
_MOST_ROUTE_SETS = 16
_MOST_SCREENS = 256
_COVER = (RegionKind.BUILDING, RegionKind.COVER)
_DEPTHS = (0.3, 0.1, 0.01, 0)
"""How far inside a region is "just inside": the first of these that it is wide enough for, at that spot."""
_TENTHS: Memo[float, float] = Memo(lambda inches: round(inches, 1), _MOST_POINTS)


class Tabletop(Board):
    """A table measured in inches. A place is a landmark's id or a point spelt "12.5,30".

    What is `closed` or `blocked` here is a set of region ids.

    >>> from areagame.boards import Landmark, TableMap, Tabletop
    >>> table = Tabletop(TableMap(width=48, depth=24, landmarks={"mill": Landmark(x=3, y=4)}))
    >>> table.distance("0,0", "mill")
    5.0
    """

    def __init__(self, table_map: TableMap) -> None:
        self.map = table_map
        """The components that it was built from."""
        self.regions = table_map.regions
        """The regions by id."""
        self._places = tuple(table_map.landmarks)
        shapes = {name: self._shape(name) for name in self.regions}
        self._outlines = {name: Outline(shape) for name, shape in shapes.items()}
        self._region_index = BoxIndex(list(shapes), [shape.bounds for shape in shapes.values()])
        self.points = Memo(self._locate, 2 * _MOST_POINTS)
        self._regions_at = Memo(self._find_regions, _MOST_POINTS)
        self._touching = Memo(self._find_landmarks, _MOST_POINTS)
        self._landmark_index = BoxIndex(self._places, [(*point, *point) for point in map(self.point, self._places)])
        self._routes = lru_cache(_MOST_ROUTE_SETS)(self._new_routes)
        self._screens = Memo(self._screen, _MOST_SCREENS)
        self._screens_between = lru_cache(_MOST_POINTS)(self._screen_between)
        self._sight = lru_cache(_MOST_LINES)(self._has_sight)
        self._insides = Memo(self._inside, len(shapes) + 1)
        self._entries = lru_cache(_MOST_POINTS)(self._nearest_inside)
        self._opaque = frozenset(self.regions_of_kind(*table_map.sight_blocked_by))
        self._cover = frozenset(self.regions_of_kind(*_COVER))

    def __repr__(self) -> str:
        return f"<Tabletop of {self.map.width:g} by {self.map.depth:g} inches>"

    @property
    def places(self) -> Sequence[str]:
        return self._places

    def __contains__(self, place: object) -> bool:
        if not isinstance(place, str) or not (place in self.map.landmarks or read_point(place)):
            return False
        return any(self.routes(mover).allows(place) for mover in self.map.movers)

    @staticmethod
    def place(x: float, y: float) -> str:
        """A point as a place, to a hundredth of an inch."""
        return spell(x, y)

    def spelt(self, place: str) -> str:
        """A landmark as a point, which is how a unit's place is best kept."""
        return spell(*self.points[place])

    def parse(self, text: str) -> str | None:
        """The spelt point for what a player typed: two numbers, or a landmark's id. It may not be a legal one."""
        if point := read_point(text):
            return spell(*point)
        landmark = match(text, self._places)
        return spell(*self.points[landmark]) if landmark else None

    def name(self, place: str) -> str:
        if landmark := self.map.landmarks.get(place):
            return landmark.name or place
        for each in self._regions_at[place]:
            if (region := self.regions[each]).name and region.kind != RegionKind.WATER:
                return f"{place} ({region.name})"
        return place

    def point(self, place: str) -> Point:
        return self.points[place]

    def distance(self, start: str, end: str) -> float:
        return math.dist(self.points[start], self.points[end])

    def in_range(self, start: str, end: str, inches: float) -> bool:
        """Whether two places are within a range, which includes its limit."""
        return math.dist(self.points[start], self.points[end]) <= inches + SLACK

    def in_contact(self, start: str, end: str) -> bool:
        """Whether two places are near enough to touch."""
        return math.dist(self.points[start], self.points[end]) <= self.map.contact + SLACK

    def units_within(self, place: str, inches: float, units: Iterable[AnyUnit]) -> list[AnyUnit]:
        """Those of some units that are on the table and in range of a place."""
        point, limit, dist, near = self.points.__getitem__, inches + SLACK, math.dist, []
        centre = point(place)
        for unit in units:
            if (at := unit.place) and dist(centre, point(at)) <= limit:
                near.append(unit)
        return near

    def landmarks_touching(self, place: str) -> Sequence[str]:
        """The ids of the landmarks that are in contact with a place."""
        return self._touching[place]

    def regions_of_kind(self, *kinds: RegionKind) -> Sequence[str]:
        """The ids of the regions of some kinds."""
        return [name for name, region in self.regions.items() if region.kind in kinds]

    def regions_at(self, place: str) -> Sequence[str]:
        """The regions that a place is in or on the edge of."""
        return self._regions_at[place]

    def regions_near(self, place: str, inches: float) -> Sequence[str]:
        """The regions that come within a distance of a place."""
        x, y = point = self.points[place]
        limit = inches + SLACK
        near = self._region_index.touching(x - limit, y - limit, x + limit, y + limit)
        return [name for name in near if self._outlines[name].nearest(point)[0] <= limit]

    def in_cover(self, place: str) -> bool:
        """Whether a place is in a building or other cover."""
        return not self._cover.isdisjoint(self._regions_at[place])

    def nearest_in(self, region: str, place: str) -> str:
        """The point just inside a region that is nearest to a place."""
        return self._entries(region, place)

    def nearest_cover(self, place: str) -> str | None:
        """The nearest point just inside a building or other cover, if the table has any."""
        return self._entries(None, place) if self._cover else None

    def routes(self, mover: str = "foot", closed: frozenset[str] = frozenset()) -> TableRoutes:
        return self._routes(mover, closed)

    def sees(self, start: str, end: str, blocked: frozenset[str] = frozenset()) -> bool:
        """A region blocks sight through it, but not into it, out of it or along its edge."""
        if not (self._opaque or blocked):
            return True
        return self._sight(start, end, blocked) if start < end else self._sight(end, start, blocked)

    def seen_from(self, start: str, ends: Iterable[str], blocked: frozenset[str] = frozenset()) -> Sequence[str]:
        """Those of many places that `sees` would accept."""
        return [end for end in dict.fromkeys(ends) if self.sees(start, end, blocked)]

    def unreachable(self) -> Sequence[str]:
        """The landmarks that no mover can get to from the bulk of them."""
        joined: set[str] = set()
        for mover in self.map.movers:
            routes = self.routes(mover)
            groups = [[end for end in self._places if routes.cost(start, end) < math.inf] for start in self._places]
            joined.update(*sorted(groups, key=len, reverse=True)[:1])
        return [place for place in self._places if place not in joined and not self.map.landmarks[place].isolated]

    def obstacle(self, start: str, end: str, mover: str = "foot", closed: frozenset[str] = frozenset()) -> str:
        """What bars a straight line that is not clear, as a player would say it."""
        if not all(0 <= x <= self.map.width and 0 <= y <= self.map.depth for x, y in map(self.point, (start, end))):
            return f"off the table, which is {self.map.width:g} by {self.map.depth:g}"
        origin = shapely.Point(self.points[start])
        line = shapely.MultiPoint([self.points[start], self.points[end]]).convex_hull
        barred = line.difference(self._ground(mover, closed).buffer(SKIN, join_style="mitre"))
        culprits = [name for name in self._barring(mover, closed) if self._shape(name).intersects(barred)]
        first = min(culprits, key=lambda name: self._shape(name).intersection(barred).distance(origin), default=None)
        if first is None:
            return "barred ground"
        region = self.regions[first]
        kind = "closed to it" if region.kind in (RegionKind.LAND, RegionKind.OPEN) else region.kind.value
        return f"{region.name or first} ({kind})"

    def require_footing(self, *stands: tuple[str, str, str]) -> None:
        """For components that name landmarks: raises `ValueError` unless each `(key, place, mover)` is on dry land.

        The mover must be one that avoids water, and be able to stand there.
        """
        for key, place, mover in stands:
            if mover not in self.map.movers or RegionKind.WATER not in self.map.movers[mover].avoids:
                raise ValueError(f'board.movers.{mover}: the rules need this mover, and it must avoid "water".')
            if place in self.map.landmarks and not self.routes(mover).allows(place):
                raise ValueError(f'{key}: "{place}" is in {self.obstacle(place, place, mover)}.')

    def _locate(self, place: str) -> Point:
        if landmark := self.map.landmarks.get(place):
            return round(landmark.x, 2), round(landmark.y, 2)
        if point := read_point(place):
            return point
        raise AreagameError(
            f'"{place}" is neither a point such as "12.5,30" nor a landmark. {hint(place, self._places)}'
        )

    def _find_regions(self, place: str) -> tuple[str, ...]:
        x, y = point = self.points[place]
        if not (boxed := self._region_index.touching(x, y, x, y)):
            return ()
        regions, outlines = self.regions, self._outlines
        return tuple([name for name in boxed if regions[name].x or outlines[name].nearest(point)[0] <= SLACK])

    def _find_landmarks(self, place: str) -> tuple[str, ...]:
        (x, y), reach = self.points[place], self.map.contact + 2 * SLACK
        boxed = self._landmark_index.touching(x - reach, y - reach, x + reach, y + reach)
        return tuple([name for name in boxed if self.in_contact(place, name)]) if boxed else ()

    def _shape(self, region: str) -> BaseGeometry:
        return shapely.polygons(self.regions[region].outline)

    def _union(self, regions: Iterable[str]) -> BaseGeometry:
        known = sorted(resolve(name, self.regions, "The table has no region") for name in regions)
        return shapely.union_all([self._shape(name) for name in known])

    def _inside(self, region: str | None) -> tuple[Outline, Outline]:
        """The whole of a region or of all cover, and the part that is well inside it."""
        whole = narrow = self._union([region] if region else self._cover)
        cores = []
        for depth in _DEPTHS:
            cores.append(narrow.buffer(-depth, join_style="mitre"))
            narrow = narrow.difference(cores[-1].buffer(depth + SKIN, join_style="mitre"))
        return Outline(whole), Outline(*cores)

    def _nearest_inside(self, region: str | None, place: str) -> str:
        whole, core = self._insides[region]
        x, y = core.nearest(self.points[place])[1]
        rounded = _TENTHS[x], _TENTHS[y]
        if not whole.encloses(rounded):
            return spell(x, y)
        self.points.keep(entry := spell(*rounded), rounded)
        return entry

    def _barring(self, mover: str, closed: frozenset[str]) -> list[str]:
        kind = self.map.movers[mover]
        return [*sorted(closed), *kind.barred, *self.regions_of_kind(*kind.avoids)]

    def _ground(self, mover: str, closed: frozenset[str]) -> BaseGeometry:
        water = set(self.regions_of_kind(RegionKind.WATER))
        barring = set(self._barring(mover, closed))
        bridged = self._union(barring & water).difference(self._union(self.regions_of_kind(RegionKind.LAND)))
        table = shapely.box(0, 0, self.map.width, self.map.depth)
        return table.difference(bridged).difference(self._union(barring - water))

    def _new_routes(self, mover: str, closed: frozenset[str]) -> TableRoutes:
        mover = resolve(mover, self.map.movers, "The table has no mover")
        return TableRoutes(self._ground(mover, closed), self.points, self._places, self.map.movers[mover].straight)

    def _screen(self, opaque: frozenset[str]) -> Outline:
        return Outline(self._union(opaque).buffer(-SKIN, join_style="mitre"))

    def _screen_between(self, one: tuple[str, ...], other: tuple[str, ...], blocked: frozenset[str]) -> Outline:
        return self._screens[(self._opaque | blocked).difference(one, other)]

    def _has_sight(self, start: str, end: str, blocked: frozenset[str]) -> bool:
        screen = self._screens_between(self._regions_at[start], self._regions_at[end], blocked)
        return not screen.meets(self.points[start], self.points[end])
