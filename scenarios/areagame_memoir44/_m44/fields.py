"""The vocabulary, and an account of each field outside it: it only describes, or it is named to the player."""

from collections.abc import Collection, Mapping
from typing import Any

from areagame_memoir44._files import document
from areagame_memoir44._m44.values import as_word, is_blank, is_off

REMARKS = ("author", "comment", "comments", "designer", "id", "note", "notes", "title", "url", "version")
"""Fields that can only describe, wherever they stand."""
SWITCHES = ("behavior", "behavior2", "equipment")
"""These may be false. Any other unknown field may turn a base rule off by being so."""
WORDS = document("_m44/vocabulary.toml")


def meaning(table: str, name: str) -> str | None:
    """Our id for a piece, from a table that lists each one's names."""
    return next((id for id, names in WORDS[table].items() if name in names.split()), None)


def unread(table: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The other fields of a table that could bear on play."""
    return {
        key: value
        for key, value in table.items()
        if key not in known and key not in REMARKS and not is_blank(value) and not (key in SWITCHES and is_off(value))
    }


class Gaps:
    """What a file asks for and does not get."""

    def __init__(self) -> None:
        self.lacking: dict[str, dict[str, None]] = {}
        """By sort. Any of these refuses the file."""
        self.passed_over: dict[str, None] = {}
        """These cannot change play, or say too little to be played, so a notice names them."""

    def lack(self, sort: str, name: str) -> None:
        self.lacking.setdefault(sort, {})[name] = None

    def pass_over(self, name: str) -> None:
        self.passed_over[name] = None

    def only(self, piece: Mapping[str, Any], known: Collection[str], of: str) -> None:
        """Any other setting of a piece may change the rules."""
        for key, value in unread(piece, known).items():
            setting = as_word(value if key in SWITCHES and isinstance(value, str) else key, of)
            self.lack("settings", f"{setting} on {of}")

    def only_fields(self, table: Mapping[str, Any], known: Collection[str], path: str) -> None:
        for key in unread(table, known):
            self.lack("fields", f"{path}.{as_word(key, path)}".lstrip("."))
