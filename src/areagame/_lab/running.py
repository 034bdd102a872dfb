"""Sharing a study's games out, and getting every one of them back."""

import queue
import signal
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import Any

from areagame._lab.plan import Batch, Losses, Plan, Played, Stale, Unfit
from areagame._lab.pools import Pool, Processes, cores
from areagame._lab.stops import STOPS, stops_handled_by
from areagame._model.errors import AreagameError, Notice, describe

Progress = Callable[[int, int], object]
"""Hears how many games are done, and of how many."""

BATCH_SECONDS = 0.2
"""Long enough to hide the cost of a task, and short enough that Ctrl-C loses little."""
_POLL_SECONDS = 1
_MOST_LONE_FAILURES = 2
_STALE_ADVICE = "Give the workers the same files and restart them, and this program too if it has run since the edit."
_UNFIT_ADVICE = (
    "Each worker needs the same areagame and plugins, and a Dask scheduler needs areagame too. Define plugins and "
    'players at the top level of a module, and start a script\'s study under `if __name__ == "__main__":`.'
)


class Run:
    """Plays a plan. What it gathers is the same whoever plays which game."""

    def __init__(self, plan: Plan, progress: Progress | None = None) -> None:
        self.plan = plan
        self.played: list[Played | None] = []
        """By number. Only an interruption leaves a gap."""
        self.losses = [Losses() for _ in plan.lineups]
        self.interrupted = False
        self._progress = progress or (lambda done, total: None)
        self._done = 0
        self._seconds = 0.0
        self._back: queue.SimpleQueue[Future[Any] | None] = queue.SimpleQueue()
        """The tasks that have ended, and None for Ctrl-C."""
        self._suspects: deque[range] = deque()
        self._lone_failures: Counter[int] = Counter()
        self._pool: Pool

    def play(self, workers: int | None, pool: Pool | None) -> None:
        """Plays every game, or as many as finish before Ctrl-C."""
        self._workers = min(workers or cores(), len(self.plan))
        self.plan.versions()  # noted now, should the files be edited before a later study that has workers
        try:
            self._progress(0, len(self.plan))
            if pool or self._workers > 1:
                with self._stops_put_off():
                    self._pool = pool or Processes(self._workers)
                    self._share_out()
            while numbers := self._suspects.popleft() if self._suspects else self._next_games(1):
                self._keep(numbers, self.plan.play(numbers))
        except KeyboardInterrupt:
            self.interrupted = True

    def _keep(self, numbers: range, batch: Batch) -> None:
        self.played[numbers.start : numbers.stop] = batch.played
        for total, more in zip(self.losses, batch.losses, strict=False):
            total.update(more)
        self._done += len(numbers)
        self._seconds += batch.seconds
        self._progress(self._done, len(self.plan))

    def _next_games(self, most: int) -> range:
        numbers = range(len(self.played), min(len(self.played) + most, len(self.plan)))
        self.played += [None] * len(numbers)
        return numbers

    # In workers

    @contextmanager
    def _stops_put_off(self) -> Iterator[None]:
        """Leaves a `KeyboardInterrupt` for `_next_back`: raised anywhere, it could leave an executor's lock held."""
        handlers: dict[Any, Any] = {each: handler for each in STOPS if callable(handler := signal.getsignal(each))}

        def put_off(number: int, frame: object) -> None:
            try:
                handlers[number](number, frame)
            except KeyboardInterrupt:
                self._back.put(None)

        with stops_handled_by(put_off, [*handlers]):
            yield
        while not self._back.empty():
            if self._back.get() is None and self._done < len(self.plan):
                raise KeyboardInterrupt

    def _share_out(self) -> None:
        """Leaves the games to this process if the workers cannot play them."""
        try:
            self._try_workers()
            while self._done < len(self.plan):
                self._hand_out()
                future, error = self._next_back()
                if future is not None and error is None:
                    self._keep(self._pool.in_hand.pop(future), self._pool.batch(future.result()))
                elif error is not None:
                    self._recover(future, error)
        except Unfit as error:
            advice = _STALE_ADVICE if isinstance(error, Stale) else _UNFIT_ADVICE
            if isinstance(error, Stale) and not (self._done or isinstance(self._pool, Processes)):
                raise AreagameError(f"The study would be of other rules than yours: {error}. {advice}") from None
            _notice(f"The games are played in this process alone, as the workers cannot play them ({error}). {advice}")
            self._suspects += filter(None, self._pool.in_hand.values())
        finally:
            self._pool.dismiss()

    def _try_workers(self) -> None:
        """With a task of no games, which fails if a worker cannot start or cannot load the plugins and players."""
        try:
            self._packed = self.plan.packed()
        except Exception as unpicklable:
            raise Unfit(describe(unpicklable)) from None
        self._submit(range(0))
        if error := self._next_back()[1]:
            raise Unfit(_briefly(error))
        self._pool.in_hand.clear()

    def _hand_out(self) -> None:
        if self._suspects:  # one task at a time, so that a death has one cause
            if not self._pool.in_hand:
                self._submit(self._suspects.popleft())
            return
        in_hand = 2 * self._pool.size
        while len(self._pool.in_hand) < in_hand:
            timely = int(BATCH_SECONDS * self._done / self._seconds) if self._seconds else 1
            fair = (len(self.plan) - len(self.played)) // in_hand
            if not (numbers := self._next_games(max(1, min(timely, fair)))):
                return
            self._submit(numbers)

    def _submit(self, numbers: range) -> None:
        try:
            future = self._pool.submit(self._packed, numbers)
        except Exception as error:
            if isinstance(self._pool, Processes) and not isinstance(error, BrokenExecutor | OSError):
                raise  # such as Python's own complaint, in a spawned child, of a script with no main guard
            future = Future()
            future.set_exception(BrokenExecutor(str(error)))
        self._pool.in_hand[future] = numbers
        future.add_done_callback(self._back.put)

    def _next_back(self) -> tuple[Future[Any] | None, BaseException | None]:
        """The next task to end, or None if none ever will, and why it failed."""
        while True:
            try:
                future = self._back.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if self._pool.is_gone():
                    return None, BrokenExecutor("no worker is left")
            else:
                if future is None:
                    raise KeyboardInterrupt
                if future in self._pool.in_hand:
                    error = BrokenExecutor("its tasks were cancelled") if future.cancelled() else future.exception()
                    if isinstance(error, Unfit):
                        raise error
                    return future, error

    def _recover(self, future: Future[Any] | None, error: BaseException) -> None:
        """Plays again what a dead worker had in hand, halving it until the game that kills workers stands alone."""
        was_alone = len(self._pool.in_hand) == 1
        if future is not None and not isinstance(error, BrokenExecutor):
            lost = [self._pool.in_hand.pop(future)]
        else:
            lost = list(self._pool.in_hand.values())
            if not isinstance(self._pool, Processes):
                _notice(f"The executor has failed ({describe(error)}), so this machine plays the remaining games.")
            self._pool.dismiss()
            self._pool = Processes(self._workers)
        for numbers in lost:
            half = len(numbers) // 2
            self._lone_failures[numbers.start] += was_alone and not half
            if self._lone_failures[numbers.start] < _MOST_LONE_FAILURES:
                self._suspects += filter(None, (numbers[:half], numbers[half:]))
            else:
                crash = Played(self.plan.seed(numbers.start), error=f"Its worker died: {_briefly(error)}")
                self._keep(numbers, Batch([crash], [], 0))


def _briefly(error: BaseException) -> str:
    """Without the executor's guesses and advice."""
    return describe(error).split(". ")[0]


def _notice(text: str) -> None:
    warnings.warn(text, Notice, stacklevel=2)
