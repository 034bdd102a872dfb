"""What a scenario tells front ends to show. It is all data: the core owns the colours and the art."""

from attrs import frozen

Point = tuple[float, float]
"""x to the right and y upward, in the board's own units."""


@frozen
class Shape:
    """A piece of the map. Its style, such as "water", "road" or "label", says whether it is filled, a line or text."""

    style: str
    points: tuple[Point, ...]
    text: str = ""
    radius: float = 0
    """With one point, makes a circle: a range ring, say."""


@frozen
class Marker:
    """A token on a place: a target with its points, a fire, a wreck."""

    place: str
    icon: str
    text: str = ""
    title: str = ""
    """What it means, in words."""


@frozen
class Counter:
    """The face of a unit's counter."""

    label: str
    icon: str = ""
    strength: str = ""
    status: tuple[str, ...] = ()


@frozen
class Sheet:
    """A record kept beside the map, such as a roster or a hand of cards."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    cards: bool = False
    """Each row is a card: the id of the option that plays it, its title and its text."""
    on_request: bool = False
    """Left out of the status screen."""
