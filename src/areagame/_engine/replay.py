"""Looking back: the position at any line of the log."""

from collections.abc import Callable
from contextlib import suppress

from areagame._engine import saves
from areagame._engine.history import Link
from areagame._engine.machine import Machine
from areagame._model.events import Event
from areagame._model.secrets import as_known_to
from areagame._model.state import State
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet


class Glimpse(Position):
    """What a side knows in the middle of a rule. It is good only until that rule goes on."""

    def __init__(self, rules: RuleSet, state: State, side: str | None) -> None:
        super().__init__(rules)
        self.side = side
        self.state = as_known_to(state, side)


class _Enough(BaseException):
    """Unwinds a replay that has passed the last line wanted."""


class _WatchedLog(list[Event]):
    heard: Callable[[int], None]

    def append(self, event: Event) -> None:
        super().append(event)
        self.heard(len(self) - 1)


def reaching(machine: Machine, line: int) -> Machine:
    """The same game with a checkpoint before a line of its log. A loaded one has none before the one that it saved."""
    if any(link.checkpoint and link.checkpoint.logged <= line for link in machine.head.back()):
        return machine
    return saves.replayed_from_setup(machine)


def watch(machine: Machine, lines: range, side: str | None, look: Callable[[int, Position], None]) -> None:
    """Plays a stretch of the game again, and shows `look` the position as each of its lines is logged."""
    checkpoint, journal = machine.setup.start(), []
    for link in machine.head.back():
        if link.checkpoint is not None and link.checkpoint.logged <= lines.start:
            checkpoint = link.checkpoint
            break
        if link.entry is not None:
            journal.append(link.entry)
    again = Machine(machine.setup, checkpoint, Link(None, None, checkpoint, ()))

    def heard(line: int) -> None:
        if line in lines:
            look(line, Glimpse(again.rules, again.ctx.state, side))
        if line + 1 >= lines.stop:
            raise _Enough

    log = again.ctx._events = _WatchedLog(again.ctx._events)
    log.heard = heard
    with suppress(_Enough):
        again.replay(journal[::-1])
