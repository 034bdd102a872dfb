"""Reading lines, and telling those that were typed before their screen could be read."""

import contextlib
import io
import sys
import time
from typing import NamedTuple

from areagame._cli.output import say


class Leave(BaseException):
    """The person has quit, or the input has closed."""


class Line(NamedTuple):
    text: str
    seconds: float
    """How long after its prompt it came: no time at all if it was typed ahead. A script's lines are never early."""


def is_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def prepare() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    if is_keyboard() and sys.platform != "win32":  # Windows edits lines by itself
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401


def forget_lines() -> None:
    """So that the up arrow does not show one person what the other typed."""
    if readline := sys.modules.get("readline"):
        readline.clear_history()


def read() -> Line:
    asked = time.monotonic()
    try:
        line = input("> ") if sys.stdin is not None else None
    except EOFError:
        line = None
    if line is None or not is_keyboard():
        say(line or "")  # no terminal has echoed it
    if line is None:
        raise Leave
    return Line(line.strip(), time.monotonic() - asked if is_keyboard() else float("inf"))
