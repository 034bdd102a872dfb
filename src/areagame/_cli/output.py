"""Printing. What plugins and files say stays text: it is never read as markup, and cannot steer the terminal."""

import functools
import json
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from areagame._model.text import printable

if TYPE_CHECKING:
    from rich.console import Console

WIDEST = 110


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


def say(text: str = "", style: str = "") -> None:
    """Prints text as it is laid out."""
    console().print(printable(text), style=style or None)


def tell(text: str, style: str = "", lead: str = "", stressed: Iterable[tuple[str, str]] = ()) -> None:
    """Prints a paragraph, wrapped. It hangs under a dim lead, such as a rule's number.

    `stressed` gives some of its phrases a style of their own.
    """
    import textwrap

    from rich.text import Text

    lead = printable(lead)
    lines = textwrap.wrap(printable(text), max(width() - len(lead), 20), break_on_hyphens=False)
    paragraph = Text(f"\n{' ' * len(lead)}".join(lines), style)
    for phrase, its_style in stressed if console().color_system else ():
        paragraph.highlight_regex(r"(?<!\w)" + r"\s+".join(map(re.escape, phrase.split())) + r"(?!\w)", its_style)
    console().print(Text.assemble((lead, "dim"), paragraph))


def say_json(value: object) -> None:
    """Prints the one value that `--json` promises."""
    print(json.dumps(value, indent=2))


def warn(text: str) -> None:
    """Prints on standard error."""
    print(printable(text), file=sys.stderr)
