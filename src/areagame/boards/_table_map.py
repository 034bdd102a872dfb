"""The components of a measured table."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

import shapely
from attrs import evolve, field, frozen

from areagame._model.errors import resolve
from areagame._model.marks import Within
from areagame._model.picture import Point
from areagame.boards._images import Pictured

_FEWEST_CORNERS = 3


class RegionKind(StrEnum):
    """What a region is. Buildings are cover too."""

    WATER = "water"
    LAND = "land"
    """Land over water: a bridge, a gate, a jetty."""
    BUILDING = "building"
    COVER = "cover"
    OPEN = "open"
    """Open ground that a rule needs to name."""


@frozen(kw_only=True)
class Region:
    """A polygon given by its `points`, or a rectangle given by the spans `x` and `y`. Its edge belongs to it."""

    kind: RegionKind
    """What it is."""
    name: str = ""
    """What players call it."""
    x: tuple[float, float] | None = None
    """A rectangle's left and right edges."""
    y: tuple[float, float] | None = None
    """A rectangle's near and far edges."""
    points: tuple[tuple[float, float], ...] = ()
    """A polygon's corners, in order."""

    def __attrs_post_init__(self) -> None:
        if (self.x is None) != bool(self.points) or (self.y is None) != bool(self.points):
            raise ValueError("points: give either the points of a polygon, or both x and y for a rectangle.")
        if len(self.outline) < _FEWEST_CORNERS or not shapely.Polygon(self.outline).is_valid:
            raise ValueError(
                f"{'points' if self.points else 'x'}: the outline must enclose an area and not cross itself."
            )

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners, in order."""
        if self.x is None or self.y is None:
            return self.points
        (left, right), (near, far) = self.x, self.y
        return (left, near), (right, near), (right, far), (left, far)


@frozen(kw_only=True)
class Landmark:
    """A named point. Its id serves as a place."""

    x: float
    """Inches from the left edge."""
    y: float
    """Inches from the near edge."""
    name: str = ""
    """What players call it, if not its id."""
    isolated: bool = False
    """Nobody is meant to be able to move there."""


@frozen(kw_only=True)
class TableMover:
    """How a kind of mover gets about."""

    avoids: tuple[RegionKind, ...] = (RegionKind.WATER,)
    """The kinds of region that it cannot enter."""
    barred: tuple[str, ...] = ()
    """Single regions that it cannot enter, such as a footbridge."""
    straight: bool = False
    """Each move is one straight line. Otherwise it follows the shortest route."""


@frozen(kw_only=True)
class TableMap(Pictured):
    """A table in inches, from (0, 0) at the near left corner. Whatever is not water is land."""

    width: Annotated[float, Within(1, 10_000)]
    """From left to right."""
    depth: Annotated[float, Within(1, 10_000)]
    """From the near edge to the far one."""
    regions: Mapping[str, Region] = field(factory=dict)
    """The water, buildings and other ground, by id."""
    landmarks: Mapping[str, Landmark] = field(factory=dict)
    """The named points, by id."""
    movers: dict[str, TableMover] = field(factory=lambda: {"foot": TableMover()})
    """How each kind of mover gets about, by its name."""
    sight_blocked_by: tuple[RegionKind, ...] = (RegionKind.BUILDING,)
    """The kinds of region that nobody sees through."""
    contact: Annotated[float, Within(0.5, 12)] = 1
    """Two units this near are touching."""

    def __attrs_post_init__(self) -> None:
        for name, landmark in self.landmarks.items():
            if not (0 <= landmark.x <= self.width and 0 <= landmark.y <= self.depth):
                raise ValueError(
                    f"landmarks.{name}: {landmark.x:g},{landmark.y:g} is off the table, "
                    f"which is {self.width:g} by {self.depth:g}."
                )
        for name, mover in self.movers.items():
            complaint = f"movers.{name}.barred: there is no region"
            barred = tuple(resolve(region, self.regions, complaint, ValueError) for region in mover.barred)
            self.movers[name] = evolve(mover, barred=barred)
