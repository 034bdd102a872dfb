"""What a file is, for the message when it has been put in the wrong place."""

import re

SAVE = "a saved game"
HEADING = "# A saved game of areagame."
_SIGNS = {
    SAVE: rf"(?m)^{HEADING}|^format *= *\d+\s+plugins *=",
    "a file of another program, and not text": r"\0",
    "a file in JSON, such as a scenario from a game's own editor": r'\A\s*\{\s*"',
    "a picture or a page in XML or HTML": r"\A\s*<",
    "a Python file, which is given as a plugin": r"(?m)^(from [\w.]+ import \w|import areagame)",
}


def kind_of(text: str) -> str | None:
    """In words, unless it may be house rules."""
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, text[:4000])), None)
