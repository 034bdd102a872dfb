"""Who plays a study's games: processes of our own, a caller's executor, or a Dask cluster."""

import gc
import multiprocessing
import os
import pickle
import secrets
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import loky  # type: ignore[import-untyped]

from areagame._lab.plan import Batch, Unfit, play_packed
from areagame._lab.stops import STOPS
from areagame._model.errors import AreagameError

CONNECT_SECONDS = 10
DESERTED_SECONDS = 15.0
"""How long a cluster may be without workers, as when they start or restart, before the study gives it up."""
_UNKNOWN_SIZE = 32


def cores() -> int:
    """How many this process may use. A daemon process may start none of its own."""
    if multiprocessing.current_process().daemon:
        return 1
    return int(loky.cpu_count())  # at most what Windows lets a pool have


class Pool:
    """A caller's executor, which is left running."""

    def __init__(self, executor: Executor, size: int | None = None) -> None:
        self.executor = executor
        self.size = size or max(cores(), _UNKNOWN_SIZE)
        self.in_hand: dict[Future[Any], range] = {}
        """The tasks whose games have not been taken back."""

    def submit(self, packed: bytes, numbers: range) -> Future[Any]:
        return self.executor.submit(play_packed, packed, numbers)

    def batch(self, result: Any) -> Batch:
        return Batch(*result)

    def is_gone(self) -> bool:
        """Whether it will never finish its tasks, though it has not said so."""
        return False

    def dismiss(self) -> None:
        """Ends whatever was started for the study."""
        for future in self.in_hand:
            future.cancel()


class Processes(Pool):
    """Worker processes of our own.

    A batch comes back in a file: an executor waits for ever for a long result whose worker died while sending it.
    """

    executor: Any

    def __init__(self, size: int) -> None:
        # In Python's own way of starting them, workers find what a script or a notebook has defined.
        super().__init__(
            loky.ProcessPoolExecutor(size, context=multiprocessing.get_context(), initializer=_enlist), size
        )
        self._folder = tempfile.TemporaryDirectory(prefix="areagame-", ignore_cleanup_errors=True)

    def submit(self, packed: bytes, numbers: range) -> Future[Any]:
        file = Path(self._folder.name, secrets.token_hex(8))
        future: Future[Path] = self.executor.submit(_play_into, file, packed, numbers)
        return future

    def batch(self, result: Path) -> Batch:
        batch: Batch = pickle.loads(result.read_bytes())
        result.unlink()
        return batch

    def dismiss(self) -> None:
        self.executor.shutdown(kill_workers=True)
        self._folder.cleanup()


def _play_into(file: Path, packed: bytes, numbers: range) -> Path:
    batch = play_packed(packed, numbers)
    try:
        file.write_bytes(pickle.dumps(batch))
    except OSError as error:
        raise Unfit(str(error)) from None
    return file


def _enlist() -> None:
    """Leaves Ctrl-C and its like to the parent, and does not outlive it. Standard output is the parent's too."""
    sys.stdout = sys.stderr
    for each in STOPS:
        signal.signal(each, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    gc.freeze()  # loky collects after the first task, which would copy all that a fork shares


def _follow_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


class Cluster(Pool):
    """The workers of a Dask scheduler."""

    def __init__(self, client: Any) -> None:
        super().__init__(client.get_executor(pure=False), sum(client.nthreads().values()))
        self._client = client
        self._last_seen = time.monotonic()

    def is_gone(self) -> bool:
        if self._client.status != "running":
            return True
        try:
            if self._client.nthreads(callback_timeout=CONNECT_SECONDS):
                self._last_seen = time.monotonic()
        except OSError:
            return True
        return time.monotonic() - self._last_seen > DESERTED_SECONDS


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    """Connects to a Dask scheduler for the length of a study."""
    try:
        from distributed import Client
    except ImportError:
        raise AreagameError('A Dask cluster needs the extra "dask": pip install ".[dask]" in the checkout.') from None
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise AreagameError(f'There is no Dask scheduler at "{address}": {error}') from None
    with client:
        try:
            client.wait_for_workers(1, timeout=DESERTED_SECONDS)
        except TimeoutError:
            raise AreagameError(f'The Dask scheduler at "{address}" has no workers.') from None
        yield Cluster(client)
