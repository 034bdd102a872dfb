"""A game's past: checkpoints, and what was entered between them.

It is a chain that only grows at its head, so copies of a game share it, and any link names a moment to go back to.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from areagame._model.events import Event
from areagame._model.state import State

Standing = tuple[tuple[str, str], ...]
"""The orders in force, oldest first: side and id."""


class Entry(NamedTuple):
    """One thing entered into a game."""

    kind: Literal["choice", "die", "order", "correction", "imagine"]
    side: str
    id: str
    """The option, face, order, key or seed."""
    disclosures: int = 0
    """How many rolls, draws and revealed secrets had gone before."""
    note: str = ""
    """A bot's reason, or a correction's value as JSON."""
    by_order: bool = False
    rule: str = ""
    """The rule that a bot's reason cites, if it is not the question's."""
    memo: str = ""
    """What `search` wants to remember. Nobody else reads it."""


class Cursor(NamedTuple):
    """Where play is in the sequence."""

    stage: int = 0
    number: int = 0
    repeat: int = 0
    ending: str = ""
    """Why play ended, once it has."""


class Checkpoint(NamedTuple):
    """All that is needed to run a game from the start of a step."""

    state: State
    cursor: Cursor
    asked: dict[str, int]
    disclosures: int
    log: list[Event]
    """Shared with the game that goes on adding to it."""
    logged: int
    seed: int
    manual: bool
    record: bool


class Link:
    """An entry or a checkpoint, and all that came before it."""

    __slots__ = ("before", "checkpoint", "entry", "orders")

    def __init__(
        self, before: "Link | None", entry: Entry | None, checkpoint: Checkpoint | None, orders: Standing
    ) -> None:
        self.before = before
        self.entry = entry
        self.checkpoint = checkpoint
        self.orders = orders

    def back(self) -> Iterator["Link"]:
        """This link and the earlier ones, newest first."""
        link: Link | None = self
        while link is not None:
            yield link
            link = link.before

    def entries(self) -> list[Entry]:
        """Every entry since set-up."""
        return [link.entry for link in self.back() if link.entry is not None][::-1]

    def since_checkpoint(self) -> tuple[Checkpoint | None, list[Entry]]:
        """The latest checkpoint, and the journal since. A loaded game has no checkpoint before the one it saved."""
        journal: list[Entry] = []
        for link in self.back():
            if link.checkpoint is not None:
                return link.checkpoint, journal[::-1]
            if link.entry is not None:
                journal.append(link.entry)
        return None, journal[::-1]

    def with_orders(self, orders: Standing) -> "Link":
        return Link(self.before, self.entry, self.checkpoint, orders)
