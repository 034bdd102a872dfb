"""Where a context's events go."""

from collections.abc import Callable

from attrs import define

from areagame._model.decisions import Decision
from areagame._model.events import Event


@define(eq=False)
class Record:
    events: list[Event]
    is_kept: bool = True
    dropped: int = 0
    """How many events have gone unrecorded."""
    dice: tuple[int, ...] = ()
    """Those that the next event will hold."""
    listener: Callable[[Event], None] | None = None
    """Hears of each event while the position is still as it describes."""
    on_forced: Callable[[Decision], None] | None = None
    """Hears of each question that had one answer, and that the log does not tell of."""
