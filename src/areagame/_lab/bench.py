"""Where a study's games are played: its seeds, its workers and its progress, over one round of games or many."""

import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager

from areagame._engine.game import checked_seed
from areagame._lab.layout import counted
from areagame._lab.plan import Lineup, Plan, Played
from areagame._lab.pools import Pool, cluster_at
from areagame._lab.progress import progress_bar
from areagame._lab.running import Progress, Run
from areagame._lab.sample import Sample
from areagame._model.errors import AreagameError, Notice

SEED = 1
MOST_GAMES = 1_000_000
"""Each study seed has this many game seeds of its own."""
MOST_WORKERS = 1024
_SEEDS = 10**15  # a spreadsheet keeps 15 digits


def checked_count(name: str, given: object, most: int = MOST_GAMES, least: int = 1) -> int:
    if not isinstance(given, int) or isinstance(given, bool) or not least <= given <= most:
        raise AreagameError(f"The number of {name} is a whole number from {least} to {most:,}, not {given!r:.40}.")
    return given


class Bench:
    """Call `play` inside `at_work`."""

    def __init__(
        self, seed: int | None, workers: int | None, executor: Executor | str | None, progress: Progress | bool | None
    ) -> None:
        if not isinstance(executor, Executor | str | None):
            raise AreagameError(f"executor is a concurrent.futures executor or a Dask address, not {executor!r:.60}.")
        if not (isinstance(progress, bool | None) or callable(progress)):
            raise AreagameError(f"progress is True, or a function of the games done and in all, not {progress!r:.60}.")
        self.seed = SEED if seed is None else checked_seed(seed)
        self.interrupted = False
        self._workers = None if workers is None else checked_count("workers", workers, MOST_WORKERS)
        self._executor, self._progress = executor, progress
        self._pool = Pool(executor, self._workers) if isinstance(executor, Executor) else None
        self._crashes: list[Played] = []
        self._done = self._total = 0

    @contextmanager
    def at_work(self, total: int) -> Iterator[None]:
        """For so many games in all."""
        self._total = total
        with ExitStack() as stack:
            if isinstance(self._executor, str):
                self._pool = stack.enter_context(cluster_at(self._executor))
            if self._progress is True:
                self._progress = stack.enter_context(progress_bar())
            yield
        if self.interrupted:
            warnings.warn(f"Interrupted after {self._done:,} of {counted(total, 'game')}.", Notice, stacklevel=5)
        if crashes := self._crashes:
            text = f"{counted(len(crashes), 'game')} crashed, first seed {crashes[0].seed}."
            warnings.warn(text, Notice, stacklevel=5)

    @contextmanager
    def unless_stopped(self) -> Iterator[None]:
        """For the work between rounds: Ctrl-C ends the block, and sets `interrupted`."""
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True

    def play(self, lineups: Sequence[Lineup], games: int, after: int = 0) -> list[Sample]:
        """Each line-up plays the same seeds: the study's own, `after` so many. Ctrl-C keeps those that all finished."""
        first = self.seed * MOST_GAMES % _SEEDS + after
        run = Run(Plan(lineups, range(first, first + games)), self._tell)
        if self._pool is not None:
            self._pool.in_hand.clear()
        if not self.interrupted:
            run.play(self._workers, self._pool)
        self.interrupted |= run.interrupted
        by_seed = (run.played[number : number + len(lineups)] for number in range(0, len(run.played), len(lineups)))
        whole = [done for each in by_seed if len(done := [game for game in each if game]) == len(lineups)]
        samples = [
            Sample(lineup, self.seed, games, [each[index] for each in whole], run.losses[index])
            for index, lineup in enumerate(lineups)
        ]
        self._done += len(whole) * len(lineups)
        self._crashes += [game for sample in samples for game in sample.crashes]
        for lineup in lineups:
            lineup.shed()
        return samples

    def forgo(self, games: int) -> None:
        """Takes games that will not be played out of the total."""
        self._total -= games

    def _tell(self, done: int, _: int) -> None:
        if callable(self._progress):
            self._progress(self._done + done, self._total)
