"""The comments at the head of a save: who plays, where the game stands, and whether this is its autosave."""

import hashlib
import os
import re
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from areagame._session.seats import Seats

_PLAYED_BY = "# Played by: "
_STANDS_AT = "# Stands at: "
_AUTOSAVE = "# Autosave: "
_LONGEST = 1000


class Heading(NamedTuple):
    """What a save says of itself, without its plugins."""

    seats: Seats
    """Empty in a save that a program wrote."""
    about: str
    """The game's title and turn, for a list of saves."""

    @classmethod
    def of(cls, text: str) -> "Heading":
        """From a save's text, or the start of it. A person's own comments and blank lines may stand anywhere."""
        lines = (line.strip() for line in text.removeprefix("\ufeff").splitlines())
        seats: Seats = {}
        about = ""
        for line in takewhile(lambda line: line[:1] in "#", lines):
            if line.startswith(_PLAYED_BY):
                seats = dict(re.findall(r"([^\s,=]+)=([^\s,=]+)", line[:_LONGEST])) or seats
            elif line.startswith(_STANDS_AT):
                about = line.removeprefix(_STANDS_AT)[:_LONGEST]
        return cls(seats, about)

    def __str__(self) -> str:
        lines = _PLAYED_BY + ", ".join(f"{side}={name}" for side, name in self.seats.items()), _STANDS_AT + self.about
        return "".join("".join(each if each.isprintable() else " " for each in line) + "\n" for line in lines)


def sealed(text: str, file: Path) -> str:
    """A save's text as the autosave in that file. The seal fits no other text and no other file."""
    first, _, rest = text.partition("\n")
    content = os.fsencode(os.path.realpath(file)) + text.encode(errors="replace")
    return f"{first}\n{_AUTOSAVE}{hashlib.sha256(content).hexdigest()[:16]}\n{rest}"


def unsealed(text: str) -> str:
    """An autosave's text as it was before `sealed`."""
    first, _, rest = _as_written(text).partition("\n")
    return first + "\n" + rest.partition("\n")[2]


def is_sealed(text: str, file: Path) -> bool:
    """Whether an autosave wrote just this, to just this file. One that was copied, moved or edited is a kept copy."""
    return _as_written(text) == sealed(unsealed(text), file)


def _as_written(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")
