"""How a scenario wants to be shown."""

from collections.abc import Callable, Iterable

from attrs import frozen

from areagame._model.picture import Counter, Marker, Shape, Sheet
from areagame._model.state import Unit
from areagame._rules.components import Source
from areagame._rules.position import Position


@frozen
class Display:
    """How a position is shown. Each function gets only what the viewer knows."""

    clock: Callable[[Position], str] | None = None
    """The time of day, or whatever else belongs beside the turn's number."""
    art: Callable[[Position], Iterable[Shape]] | None = None
    """The backdrop, under the board. It does not change in play."""
    shapes: Callable[[Position], Iterable[Shape]] | None = None
    """What play draws over the board: beams, rings."""
    markers: Callable[[Position], Iterable[Marker]] | None = None
    """The tokens on the map."""
    counter: Callable[[Position, Unit], Counter | None] | None = None
    """None leaves the unit off the picture."""
    sheets: Callable[[Position], Iterable[Sheet]] | None = None
    """The records on the status screen. Without them, it lists the units and parts that no piece of the kit shows."""
    why_not: Callable[[Position, Unit], str | None] | None = None
    """Why a unit cannot act now, with the rule's number."""
    refusal: Callable[[Position, Unit, str], str | None] | None = None
    """Why the acting unit cannot go to a place, or attack what stands there, with the rule's number."""
    goal: Callable[[Position, str], float | None] | None = None
    """The score with which a side wins, if there is such a number."""
    guide: Source | None = None
    """TOML for a newcomer: `briefing`, `terms`, `notes`, `faces`, `turn` and `good-rolls`. It may quote components."""
    ground: Callable[[Position, str], str] | None = None
    """What a place's terrain does, for a player who points at it or asks."""
