"""Looking back: the position at any line of the log, and the decision that led up to it."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from contextlib import suppress

from areagame._engine import saves
from areagame._engine.history import Entry, Link
from areagame._engine.machine import Machine
from areagame._model.errors import AreagameError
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


def is_by(entry: Entry | None, sides: Collection[str]) -> bool:
    """Whether one of these sides entered it by hand."""
    return entry is not None and not entry.by_order and (entry.side in sides or entry.kind == "correction")


def rewound(machine: Machine, sides: Collection[str], line: int | None = None) -> Machine:
    """The game before the last thing that one of these sides entered: the last of all, or before a line was logged."""
    if line is not None:
        machine = reaching(machine, line)
    links = [link for link in machine.head.back() if is_by(link.entry, sides)]

    def before(link: Link) -> Machine:
        return Machine.at(machine.setup, link.before or Link(None, None, None, ()))

    found = 0 if line is None else bisect_left(links, True, key=lambda link: len(before(link).ctx._events) <= line)
    if found == len(links):
        raise AreagameError("There is nothing to undo." if line is None else "That came before your first decision.")
    link = links[found]
    if machine.setup.strict and link.entry and link.entry.disclosures != machine.ctx._disclosures:
        raise AreagameError("Undo is strict in this game, and there has been a roll, a draw or a revealed secret.")
    if link.before is None or link.before.since_checkpoint()[0] is None:
        return rewound(saves.replayed_from_setup(machine), sides, line)
    return before(link)
