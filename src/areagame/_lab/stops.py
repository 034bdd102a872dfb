"""The signals that ask a study to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def stops_handled_by(handler: Callable[[int, Any], None], stops: list[signal.Signals] = STOPS) -> Iterator[None]:
    """One that is ignored, as under nohup, stays so."""
    with ExitStack() as stack:
        for each in stops if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(each) not in (signal.SIG_IGN, None):
                stack.callback(signal.signal, each, signal.signal(each, handler))
        yield
