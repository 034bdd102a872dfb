"""The user's own pictures: of the board, and of the counters on it."""

from typing import Annotated

from attrs import field, frozen

from areagame._model.marks import Within

Pixels = Annotated[float, Within(0.001, 100_000)]


@frozen(kw_only=True)
class BoardImage:
    """A picture under the board. Its pixels count right and down from its top left corner."""

    file: str
    """A PNG, JPEG or WebP file, in or under the folder of the TOML file that names it."""
    origin: tuple[float, float] | None = None
    """The pixel of the point 0,0, or on hexes of the centre of the top left hex."""
    scale: Pixels | None = None
    """Pixels to one of the board's units, which on hexes is from a centre to the next."""
    stretch: Annotated[float, Within(0.1, 10)] = 1
    """The scale down the picture, as a multiple of the scale across it."""
    overlay: bool = True
    """The board's borders, lines or hexes show faintly over it."""


@frozen(kw_only=True)
class CounterImage:
    """The pictures of a counter's two sides, each a file as for the board."""

    front: str
    """Its face."""
    back: str = ""
    """Its face when it is spent, if not the front faded."""


@frozen(kw_only=True)
class Pictured:
    """What the components of every board may hold."""

    image: BoardImage | None = None
    """A picture to play on, in place of the drawn map."""
    counter_images: dict[str, CounterImage] = field(factory=dict)
    """Pictures for counters, by a unit's id, a counter's label or a side."""
