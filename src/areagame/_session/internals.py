"""All that a session needs from inside the engine."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from areagame._engine import replay, saves
from areagame._engine.game import Game, failure
from areagame._engine.history import Link
from areagame._engine.machine import Machine
from areagame._model.decisions import Decision
from areagame._model.errors import AreagameError, PluginError
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet

IsTyped = Callable[[Decision], bool]
"""Whether a person enters a die, and not the program."""


def rules_of(game: Game) -> RuleSet:
    return game._machine.rules


def has_own_dice(game: Game) -> bool:
    return game._machine.setup.manual


def plugin_files(game: Game) -> list[Path]:
    """The plugins that are not installed."""
    return [each.file for each in game._machine.setup.recipe.plugins if each.file]


def sides_with_orders(game: Game) -> set[str]:
    return {side for side, _ in game._machine.head.orders}


def blame(game: Game, error: Exception) -> PluginError:
    return failure(game._machine, None, error)


def bookmark(game: Game) -> Callable[[], Game]:
    """Gives the game back as it is now. Unlike a clone, it costs nothing until then."""
    setup, head = game._machine.setup, game._machine.head
    return lambda: game if game._machine.head is head else Game(Machine.at(setup, head))


def watch(game: Game, lines: Collection[int], side: str | None, look: Callable[[int, Position], None]) -> None:
    """Shows `look` the position as each of these lines of the whole log was written."""
    if lines:
        machine = game._machine = replay.reaching(game._machine, min(lines))
        stretch = range(min(lines), max(lines) + 1)
        replay.watch(machine, stretch, side, lambda line, position: look(line, position) if line in lines else None)


def can_rewind(game: Game, people: Collection[str], is_typed: IsTyped) -> bool:
    machine = game._machine
    link = next(_entered(machine, machine.head, people, is_typed), None)
    return link is not None and not _is_final(machine, link)


def rewound(game: Game, people: Collection[str], is_typed: IsTyped, line: int | None) -> tuple[Game, str]:
    """The game before the last thing that a person entered, of all or before a line was logged; and its kind."""
    machine = game._machine if line is None else replay.reaching(game._machine, line)
    start = machine.head
    if line is not None:
        links = [link for link in start.back() if link.entry is not None]
        found = bisect_left(links, True, key=lambda link: len(_before(machine, link).ctx._events) <= line)
        start = links[found] if found < len(links) else Link(None, None, None, ())
    link = next(_entered(machine, start, people, is_typed), None)
    if link is None or link.entry is None:
        raise AreagameError("There is nothing to undo." if line is None else "That came before your first decision.")
    if _is_final(machine, link):
        raise AreagameError("Undo is strict in this game, and there has been a roll, a draw or a revealed secret.")
    if link.before is None or link.before.since_checkpoint()[0] is None:
        return rewound(Game(saves.replayed_from_setup(machine)), people, is_typed, line)
    earlier = _before(machine, link)
    # A roll is entered within one step, and each of its dice is asked for with one fewer to come.
    while (head := earlier.head).entry and head.entry.kind == link.entry.kind == "die":
        first = _before(machine, head)
        if not (first.decision and earlier.decision) or len(first.decision.dice) <= len(earlier.decision.dice):
            break
        earlier = first
    return Game(earlier), link.entry.kind


def _entered(machine: Machine, start: Link, people: Collection[str], is_typed: IsTyped) -> Iterator[Link]:
    for link in start.back():
        if (entry := link.entry) is None or entry.by_order:
            continue
        die = _before(machine, link).decision if entry.kind == "die" else None
        if entry.side in people or entry.kind == "correction" or (die and is_typed(die)):
            yield link


def _is_final(machine: Machine, link: Link) -> bool:
    return machine.setup.strict and link.entry is not None and link.entry.disclosures != machine.ctx._disclosures


def _before(machine: Machine, link: Link) -> Machine:
    return Machine.at(machine.setup, link.before or Link(None, None, None, ()))
