"""A game's past: checkpoints, and what was entered between them.

It is a chain that only grows at its head, so copies of a game share it, and any link names a moment to go back to.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from attrs import define

from areagame._engine.own_dice import Hands
from areagame._model.events import Event
from areagame._model.state import State
from areagame._plugins.recipe import Recipe
from areagame._rules.ruleset import RuleSet
from areagame._saves.format import EntryKind

Standing = tuple[tuple[str, str], ...]
"""The orders in force, oldest first: side and id."""
AMENDMENTS = ("correction", "dice", "rules", "note")
"""The entries that a person makes unasked. Their `note` is the value, the way of drawing, the data or the text."""


class Entry(NamedTuple):
    """One thing entered into a game."""

    kind: EntryKind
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


class Setup(NamedTuple):
    """What a game is played by."""

    recipe: Recipe
    rules: RuleSet
    seed: int
    hands: Hands = Hands()
    strict: bool = False

    def start(self) -> "Checkpoint":
        return Checkpoint(self, self.rules.empty_state(), Cursor(), {}, 0, [], 0, True)

    def beginning(self) -> "History":
        return History(checkpoint=self.start())


class Checkpoint(NamedTuple):
    """All that is needed to run a game from the start of a step."""

    setup: Setup
    """As it stands then: an entry may have changed the rules, the seed or the way of rolling."""
    state: State
    cursor: Cursor
    asked: dict[str, int]
    disclosures: int
    log: list[Event]
    """Shared with the game that goes on adding to it."""
    logged: int
    record: bool


@define(eq=False, repr=False, weakref_slot=False)
class History:
    """An entry, and all that came before it. The first link has none."""

    before: "History | None" = None
    entry: Entry | None = None
    orders: Standing = ()
    step: tuple[int, Cursor] | None = None
    """The turn and cursor of the last step that could ask and that began after this entry, before the next."""
    checkpoint: Checkpoint | None = None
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
