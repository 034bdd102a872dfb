"""What the three boards have in common when they are drawn."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from areagame._draw import images, shapes
from areagame._draw.markup import Bounds, rect
from areagame._draw.tokens import COUNTER, MARKER, marker_width
from areagame._model.picture import Marker, Point, Shape
from areagame.boards._board import Board

ACROSS, DOWN = COUNTER + 4, COUNTER + 9
"""From one counter to the next, with room for a status tag."""
_SMALLEST = 0.58


class Spot(NamedTuple):
    """Where a token is drawn, and how large."""

    x: float
    y: float
    scale: float = 1


Spots = dict[str, list[Spot]]
"""By place."""


class Key(NamedTuple):
    """A line of the legend: a sample about 30 wide, and what it means."""

    sample: str
    meaning: str


class Ground:
    """A board in the picture's units, with y downward. It is made once for a rule set."""

    is_measured = False
    """Any point is a place."""
    largest = 1.0
    """The size of a counter that has its place to itself."""

    def __init__(self, board: Board, art: Sequence[Shape], scale: float) -> None:
        self.board = board
        self.art = art
        self.scale = scale
        self.scan = images.scan_of(board)
        """The user's image, which takes the place of the drawn map and its art."""
        self.bounds = self.extent()
        if self.scan:
            self.bounds = self.bounds.joined(Bounds.round(map(self.project, self.scan.corners)))
        elif corners := [
            self.project(point) for shape in art if not shapes.is_lettering(shape) for point in shape.points
        ]:
            self.bounds = self.bounds.joined(Bounds.round(corners))

    def project(self, point: Point) -> Point:
        return point[0] * self.scale, -point[1] * self.scale

    def centre(self, place: str) -> Point:
        return self.project(self.board.point(place))

    def extent(self) -> Bounds:
        return Bounds.round(map(self.centre, self.board.places), 2 * COUNTER)

    def backdrop(self) -> str:
        """All that never changes."""
        if not self.scan:
            return self.drawn_map()
        image = images.scan(self.scan.name, Bounds.round(map(self.project, self.scan.corners)))
        return image + (self.overlay() if self.scan.overlay else "")

    def drawn_map(self) -> str:
        raise NotImplementedError

    def overlay(self) -> str:
        """As little as shows where the places are, to lie over an image."""
        raise NotImplementedError

    def is_outlined(self, place: str) -> bool:
        """Whether a place is a stretch of ground that can be filled with a colour."""
        return False

    def tint(self, place: str, colour: str) -> str:
        """What shows that a side holds an outlined place."""
        return ""

    def outline(self, place: str) -> str:
        """The path round a place."""
        return shapes.circle(self.centre(place), COUNTER * 0.4)

    def keys(self) -> list[Key]:
        return []

    def shape(self, shape: Shape) -> str:
        if shape.style == "night":
            return rect(self.bounds, fill="#101c3c", opacity=0.27)
        if shape.place is None:
            return shapes.drawn(shape, [*map(self.project, shape.points)], shape.radius * self.scale)
        if shapes.is_lettering(shape) or shape.radius:
            return shapes.drawn(shape, [self.centre(shape.place)], shape.radius * self.scale)
        return self.restyled(shape.place, shape.style)

    def restyled(self, place: str, style: str) -> str:
        return shapes.filled(style, self.outline(place))

    def sketch(self, art: Iterable[Shape]) -> str:
        """Shapes in order, but with the lettering on top."""
        return "".join(map(self.shape, sorted(art, key=shapes.is_lettering)))

    def feature(self, marker: Marker) -> str | None:
        """A marker that this board draws as part of the ground."""
        return None

    def room(self, place: str) -> tuple[float, float]:
        """The width and height that the counters on a place may fill."""
        return 1.5 * ACROSS, 1.5 * DOWN

    def beneath(self, place: str, stack: Sequence[Spot]) -> str:
        """What goes under a place's counters: its label if they hide that, or a tie if they have had to stand aside."""
        return ""

    def arrange(self, counters: dict[str, int], markers: dict[str, list[Marker]]) -> tuple[Spots, Spots]:
        """The spots for so many counters on each place, and for the markers."""
        stacks = {
            place: grid(self.centre(place), count, *self.room(place), self.largest) for place, count in counters.items()
        }
        return stacks, {place: self.pins(place, each, stacks.get(place, [])) for place, each in markers.items()}

    def pins(self, place: str, markers: Sequence[Marker], stack: Sequence[Spot]) -> list[Spot]:
        """The spots for a place's markers: a row above its counters."""
        x, y = self.centre(place)
        return row((x, (covered(stack).top if stack else y - 15) - 7), markers, 0.9)


def row(centre: Point, markers: Sequence[Marker], scale: float, most: int = 6) -> list[Spot]:
    """Markers side by side, in further rows upward if there are many."""
    spots = []
    for line, first in enumerate(range(0, len(markers), most)):
        widths = [(marker_width(each.icon, each.text) + 2) * scale for each in markers[first : first + most]]
        left = centre[0] - sum(widths) / 2
        for width in widths:
            spots.append(Spot(left + width / 2, centre[1] - line * (MARKER + 2) * scale, scale))
            left += width
    return spots


def grid(centre: Point, count: int, width: float, height: float, largest: float = 1) -> list[Spot]:
    """Counters in rows that fill a room. They shrink to fit, and overlap once they would be too small to read."""

    def fit(columns: int) -> float:
        return min(largest, width / (columns * ACROSS), height / (math.ceil(count / columns) * DOWN))

    squarest = math.sqrt(count * width / height)
    columns = max(range(1, count + 1), key=lambda each: (round(fit(each), 2), -abs(each - squarest - 0.2)))
    rows, scale = math.ceil(count / columns), max(_SMALLEST, fit(columns))
    squeeze = max(0.7, min(1, fit(columns) / scale))
    spots = []
    for index in range(count):
        line, column = divmod(index, columns)
        in_line = min(columns, count - line * columns)
        x = centre[0] + (column - (in_line - 1) / 2) * ACROSS * scale * squeeze
        spots.append(Spot(x, centre[1] + (line - (rows - 1) / 2) * DOWN * scale * squeeze, scale))
    return spots


def covered(spots: Sequence[Spot]) -> Bounds:
    return Bounds.round([spot[:2] for spot in spots], COUNTER / 2 * spots[0].scale)
