"""The progress bar."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from areagame._lab.running import Progress

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(counts_games: bool = True) -> Iterator[Progress]:
    """On standard error, in a notebook too. It has no thread of its own, which a fork would not survive."""
    from rich import progress
    from rich.console import Console

    count = (progress.MofNCompleteColumn(), "games") if counts_games else (progress.TaskProgressColumn(),)
    columns = (progress.BarColumn(), *count, progress.TimeRemainingColumn())
    console = Console(stderr=True, force_terminal=True, force_jupyter=False)
    bar = progress.Progress(*columns, console=console, auto_refresh=False, transient=True)
    task, drawn = bar.add_task("", visible=False), 0.0

    def show(done: int, total: int) -> None:
        nonlocal drawn
        if done == total or time.monotonic() - drawn > _REDRAW_SECONDS:  # a notebook keeps the last that is drawn
            with suppress(OSError):  # a closed terminal is no reason to lose a study
                bar.update(task, completed=done, total=total, visible=True, refresh=True)
            drawn = time.monotonic()

    bar.start()
    try:
        yield show
    finally:
        with suppress(OSError):
            bar.stop()


def bar_if_watched(counts_games: bool = True) -> AbstractContextManager[Progress]:
    return progress_bar(counts_games) if sys.stderr.isatty() else nullcontext(lambda done, total: None)
