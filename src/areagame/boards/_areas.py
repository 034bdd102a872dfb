"""Areas joined by typed lines and grouped in zones."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any

from attrs import Factory, field, frozen

from areagame._model.errors import hint, match, resolve
from areagame._model.marks import Joins, Within
from areagame._model.picture import Point
from areagame.boards._graph_routes import GraphBoard, GraphRoutes, Network
from areagame.boards._images import Pictured

NO_LINE = "none"
"""In place of a kind of line: these two areas are not neighbours, though they share a border."""

_GAP_IN_PIXELS = 18
_FEWEST_CORNERS = 3
_FARTHEST = 1_000_000


class AreaShape(StrEnum):
    """How an area is drawn."""

    CIRCLE = "circle"
    SQUARE = "square"
    TRIANGLE = "triangle"
    HEXAGON = "hexagon"


class Stroke(StrEnum):
    """How a line is drawn."""

    SINGLE = "single"
    DOUBLE = "double"
    TRIPLE = "triple"
    DASHED = "dashed"
    HIDDEN = "hidden"
    RIVER = "river"
    WALL = "wall"
    BRIDGE = "bridge"


def _is_point(given: Any) -> bool:
    is_pair = isinstance(given, list | tuple) and len(given) == 2
    return is_pair and all(isinstance(each, int | float) and abs(each) <= _FARTHEST for each in given)


def _polygons(given: Sequence[Any], key: str) -> tuple[tuple[Point, ...], ...]:
    """One polygon may stand for a list of one."""
    polygons = [given] if given and _is_point(given[0]) else given
    for corners in polygons:
        if not isinstance(corners, list | tuple) or len(corners) < _FEWEST_CORNERS or not all(map(_is_point, corners)):
            raise ValueError(f"{key}: a polygon is three or more corners, as in [[0, 0], [40, 0], [20, 30]].")
    return tuple(tuple((x, y) for x, y in corners) for corners in polygons)


def _outline(given: Sequence[Any]) -> tuple[Any, ...]:
    return _polygons(given, "outline")


def _holes(given: Sequence[Any]) -> tuple[Any, ...]:
    return _polygons(given, "holes")


def _middle(area: "Area") -> Point:
    if not area.outline:
        raise ValueError("it lacks x and y, or an outline.")
    from areagame.boards._borders import middle_of

    return middle_of(area.outline, area.holes)


def _has_ground(area: "Area", _field: object, outline: tuple[Any, ...]) -> None:
    if outline:
        _middle(area)


@frozen(kw_only=True)
class Area:
    """A place on the map. A scenario may subclass it to add fields."""

    outline: tuple[Any, ...] = field(default=(), converter=_outline, validator=_has_ground)
    """Its polygons, each a sequence of corners. One polygon may be given alone."""
    holes: tuple[Any, ...] = field(default=(), converter=_holes)
    """The polygons that are cut out of it."""
    x: float = field(default=Factory(lambda self: _middle(self)[0], takes_self=True))
    """Where it is drawn, to the right. With an outline it may be left out."""
    y: float = field(default=Factory(lambda self: _middle(self)[1], takes_self=True))
    """Where it is drawn, upward."""
    name: str = ""
    """What players call it, if not its id."""
    shape: AreaShape = AreaShape.CIRCLE
    """How it is drawn."""
    zone: str = ""
    """The group of areas that it is in, if any."""
    terrain: str = ""
    """What the ground is, such as "woods". It colours an outline, and means what the game's rules make of it."""
    through: bool = True
    """False for a holding box: a route may start or end there, but never pass through."""
    isolated: bool = False
    """Nobody is meant to be able to move there."""


def _lower_case(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name.strip().lower() for name in names)


@frozen(kw_only=True)
class LineKind:
    """What a kind of line allows. With no cost, nobody moves along it."""

    cost: Annotated[int, Within(1, 1000)] | None = None
    """What a mover pays to go along it."""
    fire: bool = True
    """Fire reaches along it."""
    movers: tuple[str, ...] = field(default=("foot",), converter=_lower_case)
    """The kinds of mover that may use it."""
    drawn: Stroke = Stroke.SINGLE
    """How it is drawn."""


USUAL_KINDS = {
    "open": LineKind(cost=1),
    "river": LineKind(cost=2, drawn=Stroke.RIVER),
    "bridge": LineKind(cost=1, drawn=Stroke.BRIDGE),
    "wall": LineKind(fire=False, drawn=Stroke.WALL),
}
"""The kinds that a map may use without stating them."""


@frozen(kw_only=True)
class AreaMap(Pictured):
    """The components of an area board. A subclass may narrow `areas` to `dict[str, ItsOwnArea]`."""

    areas: Mapping[str, Area]
    """The areas by id."""
    line_kinds: dict[str, LineKind] = field(factory=dict)
    """What each kind of line allows, by its name."""
    lines: Annotated[dict[str, str], Joins("areas", "line-kinds")] = field(factory=dict)
    """The kind of each line, by "one-other". Either order is the same line, and the later entry holds."""
    shapes: dict[str, str] = field(factory=dict)
    """What each shape of area means, for the legend."""
    border: str = "open"
    """The kind of every shared border that `lines` does not list. With "none", outlines make no neighbours."""
    border_gap: Annotated[float, Within(0, 1_000_000)] | None = None
    """How far apart two outlines may run and still share a border. By default, 18 pixels."""

    def __attrs_post_init__(self) -> None:
        for shape in self.shapes:
            if shape not in tuple(AreaShape):
                raise ValueError(f"shapes.{shape}: there is no such shape. {hint(shape, tuple(AreaShape))}")
        for line in self.lines:
            _ends(line, self.areas)
        known = {*self.line_kinds, *USUAL_KINDS, NO_LINE}
        meant = {kind: match(kind, known) or kind for kind in {*self.lines.values(), self.border}}
        object.__setattr__(self, "lines", {line: meant[kind] for line, kind in self.lines.items()})
        object.__setattr__(self, "border", meant[self.border])
        used = {f"lines.{line}": kind for line, kind in self.lines.items()}
        if any(area.outline for area in self.areas.values()):
            used["border"] = self.border
        kinds = dict(self.line_kinds)
        for key, kind in used.items():
            if kind not in kinds and kind != NO_LINE:
                if kind not in USUAL_KINDS:
                    raise ValueError(f'{key}: there is no line kind "{kind}". {hint(kind, kinds | USUAL_KINDS)}')
                kinds[kind] = USUAL_KINDS[kind]
        object.__setattr__(self, "line_kinds", kinds)


def gap_of(area_map: AreaMap) -> float:
    """How far apart two outlines may run and still share a border, in the board's units."""
    if area_map.border_gap is not None:
        return area_map.border_gap
    return _GAP_IN_PIXELS / ((area_map.image and area_map.image.scale) or 1)


def shared_borders(area_map: AreaMap) -> list[tuple[str, str]]:
    """The pairs of areas whose outlines make them neighbours, whatever `lines` says."""
    outlined = {place: (area.outline, area.holes) for place, area in area_map.areas.items() if area.outline}
    if not outlined or area_map.border not in area_map.line_kinds:
        return []
    from areagame.boards._borders import sharing_borders

    places = list(outlined)
    return [(places[one], places[other]) for one, other in sharing_borders([*outlined.values()], gap_of(area_map))]


def _ends(line: str, areas: Mapping[str, Area]) -> tuple[str, str]:
    """The two areas that a line's key names. Their ids may hold hyphens too."""
    splits = [(line[:at], line[at + 1 :]) for at, letter in enumerate(line) if letter == "-"]
    if not splits:
        raise ValueError(f'lines.{line}: a line is two areas with a hyphen between them, as in "north-south".')
    readings = [(one, other) for one, other in splits if one in areas and other in areas]
    if not readings:
        one, other = max(splits, key=lambda split: sum(len(end) for end in split if end in areas))
        missing = other if one in areas else one
        raise ValueError(f'lines.{line}: there is no area "{missing}". {hint(missing, areas)}')
    if len({frozenset(reading) for reading in readings}) > 1:
        meanings = " or ".join(f'"{one}" to "{other}"' for one, other in readings)
        raise ValueError(f"lines.{line}: this could join {meanings}. Rename one of those areas.")
    one, other = readings[0]
    if one == other:
        raise ValueError(f"lines.{line}: a line must join two different areas.")
    return one, other


class AreaBoard(GraphBoard):
    """Points joined by lines, or areas by borders. Range counts lines of any kind, and fire reaches along one.

    >>> from areagame.boards import Area, AreaBoard, AreaMap, LineKind
    >>> areas = {"quay": Area(x=0, y=0), "yard": Area(x=1, y=0), "gate": Area(x=2, y=0)}
    >>> lines = {"quay-yard": "road", "yard-gate": "road"}
    >>> board = AreaBoard(AreaMap(areas=areas, line_kinds={"road": LineKind(cost=2)}, lines=lines))
    >>> board.distance("quay", "gate"), board.routes().cost("quay", "gate")
    (2.0, 4.0)
    """

    def __init__(self, area_map: AreaMap) -> None:
        self.map = area_map
        """The components that it was built from."""
        self.areas = area_map.areas
        """The areas by id."""
        self._order = {area: index for index, area in enumerate(self.areas)}
        self._lines: dict[str, dict[str, LineKind]] = {area: {} for area in self.areas}
        joins = [(ends, area_map.border) for ends in shared_borders(area_map)]
        for (one, other), kind in joins + [(_ends(line, self.areas), kind) for line, kind in area_map.lines.items()]:
            if kind in area_map.line_kinds:
                self._lines[one][other] = self._lines[other][one] = area_map.line_kinds[kind]
            else:
                self._lines[one].pop(other, None)
                self._lines[other].pop(one, None)
        for area, lines in self._lines.items():
            self._lines[area] = {other: lines[other] for other in sorted(lines, key=self._order.__getitem__)}

        movers = (mover for kind in area_map.line_kinds.values() for mover in kind.movers)
        super().__init__({area: tuple(lines) for area, lines in self._lines.items()}, movers)
        self._in_fire = {
            area: tuple(other for other, kind in lines.items() if kind.fire) for area, lines in self._lines.items()
        }
        self._zones: dict[str, list[str]] = {}
        for area in self._places:
            self._zones.setdefault(self.areas[area].zone, []).append(area)

        self._ranges = GraphRoutes(Network(self._adjacent, lambda _start, _end: 1), frozenset())

    def __repr__(self) -> str:
        return f"<AreaBoard of {len(self._places)} areas>"

    @property
    def lines(self) -> Sequence[tuple[str, str, LineKind]]:
        """Every line once, with its two ends."""
        return [
            (one, other, kind)
            for one, lines in self._lines.items()
            for other, kind in lines.items()
            if self._order[one] < self._order[other]
        ]

    @property
    def zones(self) -> Mapping[str, Sequence[str]]:
        """The areas of each zone."""
        return self._zones

    def name(self, place: str) -> str:
        return self.areas[place].name or place

    def point(self, place: str) -> Point:
        area = self.areas[place]
        return area.x, area.y

    def zone(self, place: str) -> str:
        """The zone that an area lies in."""
        return self.areas[place].zone

    def line(self, start: str, end: str) -> LineKind | None:
        """The kind of line that joins two areas, if any does."""
        return self._lines[start].get(end)

    def fire_neighbours(self, place: str) -> Sequence[str]:
        """The other areas that can be fired on from here."""
        return self._in_fire[place]

    def distance(self, start: str, end: str) -> float:
        return self._ranges.cost(start, end)

    def sees(self, start: str, end: str, blocked: frozenset[str] = frozenset()) -> bool:
        """No area lies between the ends of a line, so nothing can block it."""
        return start == end or end in self._in_fire[start]

    def unreachable(self) -> Sequence[str]:
        """The areas that lie in the main network of no kind of mover."""
        joined = set(self._places if len(self._places) == 1 else ())
        for network in map(self._networks.__getitem__, self.movers):
            joined |= network.bulk([area for area in self._places if network.steps[area]])
        return [area for area in self._places if area not in joined and not self.areas[area].isolated]

    def _network(self, mover: str) -> Network:
        mover = resolve(mover, self.movers, "No line of this board is open to the mover")
        return Network(
            self._adjacent,
            lambda start, end: kind.cost if mover in (kind := self._lines[start][end]).movers else None,
            (area for area in self._places if not self.areas[area].through),
        )
