"""Who plays a study's games: processes of our own, a caller's executor, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import connection
from multiprocessing.process import BaseProcess
from typing import Any

from areagame._model.errors import AreagameError

CONNECT_SECONDS = 10
DESERTED_SECONDS = 15.0
"""How long a cluster may be without workers, as when they start or restart, before the study gives it up."""
_UNKNOWN_SIZE = 32


def cores() -> int:
    """How many this process may use. A daemon process may start none of its own."""
    if multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew:
    """A caller's executor, which is left running."""

    def __init__(self, executor: Executor, size: int | None = None) -> None:
        self.executor = executor
        self.size: int = size or getattr(executor, "_max_workers", None) or _UNKNOWN_SIZE

    def is_gone(self) -> bool:
        """Whether it will never finish its tasks, though it has not said so."""
        return False

    def dismiss(self) -> None:
        """Ends whatever was started for the study."""


class Processes(Crew):
    """Worker processes of our own."""

    executor: ProcessPoolExecutor

    def __init__(self, size: int) -> None:
        super().__init__(ProcessPoolExecutor(size, initializer=_enlist), size)

    def _processes(self) -> list[BaseProcess]:
        return list((self.executor._processes or {}).values())

    def is_gone(self) -> bool:
        """The executor never hears of a worker that dies halfway through sending a result: it waits for the rest."""
        return bool(connection.wait([process.sentinel for process in self._processes()], timeout=0))

    def dismiss(self) -> None:
        for process in self._processes():  # public as kill_workers from Python 3.14
            process.kill()
        if (results := self.executor._result_queue) is not None:
            results._writer.close()  # type: ignore[attr-defined]  # so that half a result ends, and is not waited for
        self.executor.shutdown(cancel_futures=True)


def _enlist() -> None:
    """Leaves Ctrl-C to the parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


class Cluster(Crew):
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
