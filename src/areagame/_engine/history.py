"""A game's past: checkpoints, and what was entered between them.

It is a chain that only grows at its head, so copies of a game share it, and any link names a moment to go back to.
"""

import copy
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from areagame._engine.own_dice import Hands
from areagame._model.events import Event
from areagame._model.state import State
from areagame._plugins.recipe import Recipe
from areagame._rules.ruleset import RuleSet

Standing = tuple[tuple[str, str], ...]
"""The orders in force, oldest first: side and id."""
AMENDMENTS = ("correction", "dice", "rules", "note")
"""The entries that a person makes unasked. Their `note` is the value, the way of drawing, the data or the text."""


class Entry(NamedTuple):
    """One thing entered into a game."""

    kind: Literal["choice", "die", "order", "correction", "dice", "rules", "note", "imagine"]
    side: str
    id: str
    """The option, face or item drawn, order, key, way of rolling, files of rules, or seed."""
    disclosures: int = 0
    """How many rolls, draws and revealed secrets had gone before."""
    note: str = ""
    """A bot's reason, a correction's value as JSON, or for an order that it ends here, and why."""
    by_order: bool = False
    rule: str = ""
    """The rule that a bot's reason cites, if it is not the question's."""
    memo: str = ""
    """What `expert` or `search` wants to remember. Nobody else reads it."""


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
    hands: Hands
    record: bool
    recipe: Recipe
    rules: RuleSet


class History:
    """An entry, and all that came before it. The first link has none."""

    __slots__ = ("before", "checkpoint", "entry", "orders", "step")

    def __init__(self, before: "History | None" = None, entry: Entry | None = None, orders: Standing = ()) -> None:
        self.before = before
        self.entry = entry
        self.orders = orders
        self.step: tuple[int, Cursor] | None = None
        """The turn and cursor of the last step that could ask and that began after this entry, before the next."""
        self.checkpoint: Checkpoint | None = None
        """Of some step that began then. It follows from the entries, so whichever copy has it first may put it here."""

    def then(self, entry: Entry) -> "History":
        return History(self, entry, () if entry.kind == "imagine" else self.orders)

    def back(self) -> Iterator["History"]:
        """This link and the earlier ones, newest first."""
        link: History | None = self
        while link is not None:
            yield link
            link = link.before

    def entries(self) -> list[Entry]:
        """Every entry since set-up."""
        return [link.entry for link in self.back() if link.entry is not None][::-1]

    def since_checkpoint(self, logged: float = math.inf) -> tuple["History", list["History"]]:
        """The latest link with a checkpoint from before so many events, or else the first; and the links since.

        A loaded game has no checkpoint before the one that it saved.
        """
        link, journal = self, []
        while link.before is not None and (link.checkpoint is None or link.checkpoint.logged > logged):
            journal.append(link)
            link = link.before
        return link, journal[::-1]

    def without_order(self, side: str, id: str, disclosures: int, why: str, by_order: bool = True) -> "History":
        """Unless a player has withdrawn it, an undo takes this back with what led to it."""
        left = tuple(each for each in self.orders if each != (side, id))
        return History(self, Entry("order", side, id, disclosures, why, by_order), left)

    def with_orders(self, orders: Standing) -> "History":
        same = copy.copy(self)
        same.orders = orders
        return same
