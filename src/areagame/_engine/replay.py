"""Looking back: the position at any line of the log, and the game before what a person last entered."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from areagame._engine.game import Game
from areagame._engine.history import AMENDMENTS, History
from areagame._engine.loading import replayed_from_setup
from areagame._engine.machine import Machine
from areagame._model.decisions import Decision
from areagame._model.errors import AreagameError
from areagame._model.events import Event
from areagame._model.secrets import as_known_to
from areagame._rules.viewpoint import Viewpoint

IsTyped = Callable[[Decision], bool]
"""Whether a person enters a die, and not the program."""


class _Enough(BaseException):
    """Unwinds a replay that has passed the last line wanted."""


def _reaching(machine: Machine, line: int) -> Machine:
    """The same game with a checkpoint before a line of its log. A loaded one has none before the one that it saved."""
    return machine if machine.head.since_checkpoint(line)[0].checkpoint else replayed_from_setup(machine)


def watch(game: Game, lines: Collection[int], side: str | None, look: Callable[[int, Viewpoint], None]) -> None:
    """Shows `look` what a side knew as each of these lines of the whole log was written, good only for that call."""
    if not lines:
        return
    first, last = min(lines), max(lines)
    game.machine = _reaching(game.machine, first)
    base, journal = game.history.since_checkpoint(first)
    is_early = base.checkpoint is None or base.checkpoint.logged > first
    again = Machine(game.setup, base, game.setup.start() if is_early else None)

    def heard(_: Event) -> None:
        line = len(again.ctx.record.events) - 1
        if line in lines:
            glimpse = Viewpoint(again.rules, side)
            glimpse.state = as_known_to(again.ctx.state, side)
            look(line, glimpse)
        if line >= last:
            raise _Enough

    again.ctx.record.listener = heard
    with suppress(_Enough):
        again.replay(journal)


def bookmark(game: Game) -> Callable[[], Game]:
    """Gives the game back as it is now. Unlike a clone, it costs nothing until then."""
    head = game.history
    return lambda: game if game.history is head else Game(Machine.at(game.setup, head))


def can_rewind(game: Game, people: Collection[str], is_typed: IsTyped) -> bool:
    link = next(_entered(game.machine, game.history, people, is_typed), None)
    return link is not None and link.entry is not None and not game.machine.is_final(link.entry)


def rewound(game: Game, people: Collection[str], is_typed: IsTyped, line: int | None) -> tuple[Game, str]:
    """The game before the last thing that a person entered, of all or before a line was logged; and its kind."""
    machine = game.machine if line is None else _reaching(game.machine, line)
    start = machine.head
    if line is not None:
        links = [link for link in start.back() if link.entry is not None]
        found = bisect_left(links, True, key=lambda link: len(_before(machine, link).ctx.record.events) <= line)
        start = links[found] if found < len(links) else History()
    link = next(_entered(machine, start, people, is_typed), None)
    if link is None or link.entry is None:
        raise AreagameError("There is nothing to undo." if line is None else "That came before your first decision.")
    if machine.is_final(link.entry):
        raise AreagameError("Undo is strict in this game, and there has been a roll, a draw or a revealed secret.")
    if link.before is None or link.before.since_checkpoint()[0].checkpoint is None:
        return rewound(Game(replayed_from_setup(machine)), people, is_typed, line)
    earlier = _before(machine, link)
    # A roll is entered within one step, and each of its dice is asked for with one fewer to come.
    while (head := earlier.head).entry and head.entry.kind == link.entry.kind == "die":
        first = _before(machine, head)
        if not (first.decision and earlier.decision and 0 < len(earlier.decision.dice) < len(first.decision.dice)):
            break
        earlier = first
    return Game(earlier), "cancellation" if link.entry.kind == "order" and link.entry.note else link.entry.kind


def _entered(machine: Machine, start: History, people: Collection[str], is_typed: IsTyped) -> Iterator[History]:
    for link in start.back():
        if (entry := link.entry) is None or entry.by_order:
            continue
        die = _before(machine, link).decision if entry.kind == "die" else None
        if entry.side in people or entry.kind in AMENDMENTS or (die and is_typed(die)):
            yield link


def _before(machine: Machine, link: History) -> Machine:
    return Machine.at(machine.setup, link.before or History())
