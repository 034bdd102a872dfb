"""The sequence of play, and the ways in which a variant edits it."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Literal

from attrs import field, frozen

from areagame._model.errors import PluginError
from areagame._rules.context import Context


@frozen
class Phase:
    """One step of the sequence of play.

    `run` is `async` if it asks a player. If it returns True it is run again, as a new step: that keeps cloning and
    undo quick in a phase of many decisions.

    It is replayed for undo, clones and saves. So it uses no chance but the context's, goes through no set, and changes
    nothing outside the state. A player's correction may move or remove any unit while a question is pending.
    """

    id: str
    """What events, saves and variants know it by."""
    name: str
    """Its name in a heading."""
    rule: str
    """The id of the rule that calls for it."""
    run: Callable[[Context], Awaitable[bool | None] | bool | None] = field(repr=False)
    """The function that plays it."""
    asks: bool = field(init=False, repr=False)

    @asks.default
    def _is_async(self) -> bool:
        if not callable(self.run):
            raise PluginError(f"a Phase takes an id, a name, a rule and then a function, not {self.run!r:.40}.")
        return inspect.iscoroutinefunction(inspect.unwrap(self.run))

    def before(self, id: str) -> "PhaseEdit":
        """Puts this phase in before another."""
        return PhaseEdit("before", id, self)

    def after(self, id: str) -> "PhaseEdit":
        """Puts this phase in after another."""
        return PhaseEdit("after", id, self)

    def instead_of(self, id: str) -> "PhaseEdit":
        """Puts this phase in the place of another."""
        return PhaseEdit("replace", id, self)

    @staticmethod
    def drop(id: str) -> "PhaseEdit":
        """Takes a phase out."""
        return PhaseEdit("replace", id, None)


@frozen
class PhaseEdit:
    """A variant's change to a list of phases."""

    how: Literal["before", "after", "replace"]
    anchor: str
    phase: Phase | None
