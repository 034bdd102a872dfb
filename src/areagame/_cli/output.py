"""Printing. What plugins and files say stays text: it is never read as markup, and cannot steer the terminal."""

import functools
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TYPE_CHECKING, TextIO

from areagame._model.text import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

WIDEST = 110
Stresses = Iterable[tuple[str, str]]
"""Phrases of a text, each with a style of its own."""
_kept_for_json: ContextVar[TextIO] = ContextVar("kept_for_json")


def console() -> "Console":
    """Standard output, with colour where that is a terminal which wants it."""
    return _console(sys.stdout)


@functools.lru_cache(maxsize=1)
def _console(file: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False, soft_wrap=True)


def width() -> int:
    """The columns to fill: 80 in a pipe."""
    return min(max(console().width, 40), WIDEST) if console().is_terminal else 80


def say(text: str = "", style: str = "", stressed: Stresses = ()) -> None:
    """Prints text as it is laid out."""
    console().print(_styled(printable(text), style, stressed))


def _styled(text: str, style: str, stressed: Stresses) -> "Text":
    from rich.text import Text

    styled = Text(text, style)
    for phrase, its_style in stressed if console().color_system else ():
        styled.highlight_regex(r"(?<!\w)" + r"\s+".join(map(re.escape, phrase.split())) + r"(?!\w)", its_style)
    return styled


def tell(text: str, style: str = "", lead: str = "", stressed: Stresses = ()) -> None:
    """Prints a paragraph, wrapped. It hangs under a dim lead, such as a rule's number."""
    import textwrap

    from rich.text import Text

    lead = printable(lead)
    lines = textwrap.wrap(printable(text), max(width() - len(lead), 20), break_on_hyphens=False)
    paragraph = _styled(f"\n{' ' * len(lead)}".join(lines), style, stressed)
    console().print(Text.assemble((lead, "dim"), paragraph))


@contextmanager
def only_json() -> Iterator[None]:
    """Keeps standard output for `say_json`. Whatever a bot or a plugin prints goes to standard error."""
    token = _kept_for_json.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _kept_for_json.reset(token)


def say_json(value: object) -> None:
    """Prints the one value that `--json` promises."""
    print(json.dumps(value, indent=2), file=_kept_for_json.get(), flush=True)


def warn(text: str) -> None:
    """Prints on standard error."""
    print(printable(text), file=sys.stderr)
