"""Breaks off a rule that loops without ever asking a question."""

import ctypes
import math
import sys
import threading
import time
from collections.abc import Sized
from typing import Self

PATIENCE = 10.0
"""Processor seconds from one decision to the next."""
MOST_EVENTS = 200_000
_GLANCE = 0.05


class Stuck(BaseException):
    """Raised in the watched thread. It is no `Exception`, so that no rule catches it."""


class Watchdog:
    """Watches the thread that enters it, which calls `feed` at each decision."""

    def __init__(self) -> None:
        self._fed = time.process_time()
        self._log: Sized = ()
        self._watched = threading.get_ident()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._usual_hook, sys.unraisablehook = sys.unraisablehook, self._swallowed
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        self._thread.join()
        sys.unraisablehook = self._usual_hook

    def _swallowed(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """`Stuck` is lost if it lands in a finaliser or a callback of the garbage collector, so it is raised again."""
        if isinstance(unraisable.exc_value, Stuck):
            self._fed = -math.inf
        else:
            self._usual_hook(unraisable)

    def feed(self, log: Sized = ()) -> None:
        """`log` is watched too, since a loop that logs would fill the memory before the time is up."""
        self._fed, self._log = time.process_time(), log

    def _watch(self) -> None:
        while not self._done.wait(_GLANCE):
            if time.process_time() - self._fed > PATIENCE or len(self._log) > MOST_EVENTS:
                self.feed()
                # Unlike a signal, this reaches any thread on any system.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._watched), ctypes.py_object(Stuck))
