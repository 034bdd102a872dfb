"""What a scenario tells front ends to show. It is all data: the core owns the colours and the art."""

from attrs import frozen

Point = tuple[float, float]
"""x to the right and y upward, in the board's own units."""


@frozen
class Shape:
    """A piece of the map. Its style, such as "water", "road" or "label", says whether it is filled, a line or text."""

    style: str
    """What it is, which settles how it is drawn."""
    points: tuple[Point, ...]
    """Its corners or its course, or the one point at which it stands."""
    text: str = ""
    """A label's words."""
    radius: float = 0
    """With one point, makes a circle: a range ring, say."""
    angle: float = 0
    """Turns a label, in degrees anticlockwise."""
    size: float = 1
    """Scales a label."""
    place: str | None = None
    """Instead of points: the hex, area or table region that takes this style."""


@frozen
class Marker:
    """A token on a place: a target with its points, a fire, a wreck."""

    place: str
    """Where it lies."""
    icon: str
    """The name of its picture."""
    text: str = ""
    """A few characters to show with it."""
    title: str = ""
    """What it means, in words."""
    side: str | None = None
    """Whose colours it wears, if not its icon's."""


@frozen
class Counter:
    """The face of a unit's counter."""

    label: str
    """Its name, in short."""
    icon: str = ""
    """The name of the picture on it."""
    strength: str = ""
    """The figures printed on it."""
    status: tuple[str, ...] = ()
    """Short words. The first two are shown on the counter, and all when it is pointed at."""
    spent: bool = False
    """It has acted or cannot act, so it is drawn faded and with a folded corner."""
    details: str = ""
    """What else a player should know of it, shown when it is pointed at."""
    at: Point | None = None
    """Where to draw it, if not on its place. The picture grows to take in a point beyond the board."""
    tray: str = ""
    """For a unit off the board: the title of a box beside the map to show it in."""


@frozen
class Sheet:
    """A record kept beside the map, such as a roster or a hand of cards."""

    title: str
    """Its heading."""
    columns: tuple[str, ...]
    """The heading of each column."""
    rows: tuple[tuple[str, ...], ...]
    """The text of each cell, row by row."""
    cards: bool = False
    """Each row is a card: the id of the option that plays it, its title and its text."""
    on_request: bool = False
    """Left out of the status screen."""
