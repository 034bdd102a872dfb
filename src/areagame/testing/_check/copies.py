"""A game must go the same way when it is played again, cloned, or saved and loaded."""

import random

from areagame._engine.game import Game, loads, start
from areagame._model.errors import describe
from areagame._saves.format import SavedState, spelt
from areagame._saves.state import restored
from areagame.testing._check.records import Record, mark, replay, when
from areagame.testing._check.report import Report
from areagame.testing._check.watchdog import Stuck, Watchdog

_OUTSIDE = "Keep all that changes in a unit or a part, not in a global, the context or the components."


def check_copies(record: Record, report: Report, watchdog: Watchdog) -> bool:
    """Returns whether the game repeats at all."""
    try:
        stop = _parting(start(record.setup), record, 0, watchdog)
    except (Exception, Stuck):
        stop = "its set-up"
    if stop is not None:
        text = f"Seed {record.setup.seed} and the same choices give another game, from {stop}."
        causes = "A rule uses chance other than the dice, goes through a set of units, or keeps state outside the game."
        report.add("randomness", f"{text} {causes}", key="repeat")
        return False
    watchdog.feed()
    _check_at(record, random.Random(record.setup.seed).randint(0, len(record.choices)), report, watchdog)
    return True


def _check_at(record: Record, number: int, report: Report, watchdog: Watchdog) -> None:
    game = record.game_at(number, watchdog.feed)

    def same(copy: Game) -> Game:
        if copy.snapshot() != game.snapshot() or copy.notices:
            raise ValueError(f"its position differs. {_OUTSIDE}")
        return copy

    def reloaded() -> Game:
        restored(SavedState(**spelt(game.snapshot())), game.rules, as_written=False)  # its types and limits hold
        return loads(game.dumps(), plugins=record.setup.recipe.plugins)

    for kind, copy in (("clone", game.clone), ("save", reloaded)):
        try:
            stop = _parting(same(copy()), record, number, watchdog)
            fault = stop and f"goes another way from {stop}. {_OUTSIDE}"
        except (Exception, Stuck) as error:
            fault = f"is not the game: {describe(error).removeprefix('ValueError: ')}"
        if fault:
            report.add(kind, f"A {kind} made in {when(game)} {fault}", game.machine, key="")
            return


def _parting(game: Game, record: Record, number: int, watchdog: Watchdog) -> str | None:
    """Where a game that stands after so many choices leaves the record, if it does."""
    if number == 0 and mark(game, 0) != record.marks[0]:
        return when(game)
    for found, recorded in zip(replay(game, record.choices[number:]), record.marks[number + 1 :], strict=True):
        watchdog.feed()
        if found != recorded:
            return when(game)
    return None
