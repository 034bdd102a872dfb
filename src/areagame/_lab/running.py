"""Sharing a study's games out, and getting every one of them back."""

import pickle
import queue
import secrets
import signal
import threading
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager

from areagame._engine.plugins import describe
from areagame._lab.arms import Batch, Losses, Plan, Played, play_packed
from areagame._lab.crews import Crew, Processes, cores
from areagame._model.errors import Notice

Progress = Callable[[int, int], object]
"""Hears how many games are done, and of how many."""

BATCH_SECONDS = 0.2
"""Long enough to hide the cost of a task, and short enough that Ctrl-C loses little."""
_POLL_SECONDS = 1
_MOST_LONE_FAILURES = 2


class Run:
    """Plays a plan. What it gathers is the same whoever plays which game."""

    def __init__(self, plan: Plan, progress: Progress | None = None) -> None:
        self.plan = plan
        self.played: list[Played | None] = []
        """By number. Only an interruption leaves a gap."""
        self.losses = [Losses() for _ in plan.arms]
        self.interrupted = False
        self._progress = progress or (lambda done, total: None)
        self._done = 0
        self._seconds = 0.0
        self._in_hand: dict[Future[Batch], range] = {}
        self._back: queue.SimpleQueue[Future[Batch] | None] = queue.SimpleQueue()
        """The tasks that have ended, and None for Ctrl-C."""
        self._suspects: deque[range] = deque()
        self._lone_failures: Counter[int] = Counter()
        self._task: tuple[bytes, str]

    def play(self, workers: int | None, crew: Crew | None) -> None:
        """Plays every game, or as many as finish before Ctrl-C."""
        self._workers = min(workers or cores(), len(self.plan))
        self._crew = crew or (Processes(self._workers) if self._workers > 1 else None)
        try:
            self._progress(0, len(self.plan))
            with self._ctrl_c_put_off():
                if self._crew is not None and self._reaches_workers():
                    self._share_out()
            while numbers := self._next_games(1):
                self._keep(numbers, self.plan.play(numbers))
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            self._dismiss()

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

    def _dismiss(self) -> None:
        if self._crew is not None:
            if not isinstance(self._crew, Processes):
                for future in self._in_hand:
                    future.cancel()
            self._crew.dismiss()

    # In workers

    @contextmanager
    def _ctrl_c_put_off(self) -> Iterator[None]:
        """Leaves Ctrl-C for `_next_back` to raise: raised anywhere, it could leave an executor's lock held."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        before = signal.getsignal(signal.SIGINT)
        if before is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: self._back.put(None))
        try:
            yield
        finally:
            if before is signal.default_int_handler:
                signal.signal(signal.SIGINT, before)

    def _reaches_workers(self) -> bool:
        """Tries a task of no games, which fails if a worker cannot start or cannot load the plugins and players."""
        try:
            self._task = (pickle.dumps(self.plan), secrets.token_hex())
        except Exception as error:
            trouble: BaseException | None = error
        else:
            self._submit(range(0))
            future = self._next_back()
            trouble = _failure(future) if future else BrokenExecutor("no worker is left")
            self._in_hand.clear()
        if trouble is not None:
            self._dismiss()
            _notice(
                f"The games are played in this process alone, as they cannot reach a worker ({describe(trouble)}). "
                "Define plugins and players at the top level of a module, and start a script's study under "
                '`if __name__ == "__main__":`.'
            )
        return trouble is None

    def _share_out(self) -> None:
        while self._done < len(self.plan):
            self._hand_out()
            future = self._next_back()
            error = _failure(future) if future else BrokenExecutor("no worker is left")
            if future is not None and error is None:
                self._keep(self._in_hand.pop(future), future.result())
            elif error is not None:
                self._recover(future, error)

    def _hand_out(self) -> None:
        assert self._crew is not None
        if self._suspects:  # one task at a time, so that a death has one cause
            if not self._in_hand:
                self._submit(self._suspects.popleft())
            return
        in_hand = 2 * self._crew.size
        while len(self._in_hand) < in_hand:
            timely = int(BATCH_SECONDS * self._done / self._seconds) if self._seconds else 1
            fair = (len(self.plan) - len(self.played)) // in_hand
            if not (numbers := self._next_games(max(1, min(timely, fair)))):
                return
            self._submit(numbers)

    def _submit(self, numbers: range) -> None:
        assert self._crew is not None
        try:
            future = self._crew.executor.submit(play_packed, *self._task, numbers)
        except Exception as error:
            if isinstance(self._crew, Processes) and not isinstance(error, BrokenExecutor | OSError):
                raise  # such as Python's own complaint, in a spawned child, of a script with no main guard
            future = Future()
            future.set_exception(BrokenExecutor(str(error)))
        self._in_hand[future] = numbers
        future.add_done_callback(self._back.put)

    def _next_back(self) -> Future[Batch] | None:
        """The next task to end, or None if none ever will."""
        assert self._crew is not None
        while True:
            try:
                future = self._back.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if self._crew.is_gone():
                    return None
            else:
                if future is None:
                    raise KeyboardInterrupt
                if future in self._in_hand:
                    return future

    def _recover(self, future: Future[Batch] | None, error: BaseException) -> None:
        """Plays again what a dead worker had in hand, halving it until the game that kills workers stands alone."""
        was_alone = len(self._in_hand) == 1
        if future is not None and not isinstance(error, BrokenExecutor):
            lost = [self._in_hand.pop(future)]
        else:
            lost = list(self._in_hand.values())
            if not isinstance(self._crew, Processes):
                _notice(f"The executor has failed ({describe(error)}), so this machine plays the remaining games.")
            self._dismiss()
            self._in_hand.clear()
            self._crew = Processes(self._workers)
        for numbers in lost:
            half = len(numbers) // 2
            self._lone_failures[numbers.start] += was_alone and not half
            if self._lone_failures[numbers.start] < _MOST_LONE_FAILURES:
                self._suspects += filter(None, (numbers[:half], numbers[half:]))
            else:
                crash = Played(self.plan.seed(numbers.start), error=f"Its worker died: {describe(error)}")
                self._keep(numbers, Batch([crash], [], 0))


def _failure(future: Future[Batch]) -> BaseException | None:
    return BrokenExecutor("its tasks were cancelled") if future.cancelled() else future.exception()


def _notice(text: str) -> None:
    warnings.warn(text, Notice, stacklevel=2)
