"""The components of a measured table."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

import shapely
from attrs import evolve, field, frozen

from areagame._model.errors import hint, match
from areagame._model.marks import Within
from areagame._model.picture import Point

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
    name: str = ""
    x: tuple[float, float] | None = None
    y: tuple[float, float] | None = None
    points: tuple[tuple[float, float], ...] = ()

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
    y: float
    name: str = ""
    isolated: bool = False
    """Nobody is meant to be able to move there."""


@frozen(kw_only=True)
class TableMover:
    """How a kind of mover gets about."""

    avoids: tuple[RegionKind, ...] = (RegionKind.WATER,)
    barred: tuple[str, ...] = ()
    """Single regions that it cannot enter, such as a footbridge."""
    straight: bool = False
    """Each move is one straight line. Otherwise it follows the shortest route."""


@frozen(kw_only=True)
class TableMap:
    """A table in inches, from (0, 0) at the near left corner. Whatever is not water is land."""

    width: Annotated[float, Within(1, 10_000)]
    depth: Annotated[float, Within(1, 10_000)]
    regions: Mapping[str, Region] = field(factory=dict)
    landmarks: Mapping[str, Landmark] = field(factory=dict)
    movers: dict[str, TableMover] = field(factory=lambda: {"foot": TableMover()})
    sight_blocked_by: tuple[RegionKind, ...] = (RegionKind.BUILDING,)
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
            self.movers[name] = evolve(mover, barred=tuple(self._barred(name, region) for region in mover.barred))

    def _barred(self, mover: str, region: str) -> str:
        if (meant := match(region, self.regions)) is None:
            raise ValueError(f'movers.{mover}.barred: there is no region "{region}". {hint(region, self.regions)}')
        return meant
