"""Taking values out of a stranger's JSON, with errors that say where and what is wrong."""

import json
import re
import unicodedata
from string import ascii_uppercase
from typing import Any, NamedTuple

from areagame import AreagameError

HEX_NAME = r"\b([A-Za-z]) *([0-9]{1,2})\b"
SIDES = {"ALLIES": "allies", "AXIS": "axis"}


def parse(text: str) -> dict[str, Any]:
    """Keys come out in small letters. Hard spaces from a web page, and line breaks typed into prose, are let pass."""
    if not text.strip():
        raise AreagameError("it is empty.")
    try:
        document = json.loads(re.sub(r"[^\S\r\n]", " ", text), object_pairs_hook=_without_repeats, strict=False)
    except RecursionError:
        raise AreagameError("it is nested too deeply to be a scenario.") from None
    except ValueError as error:
        raise AreagameError(f"it is not valid JSON, as a .m44 file must be: {error}.") from None
    return as_table(document, "the file")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for typed, value in pairs:
        if (key := typed.strip().lower()) in table:
            raise AreagameError(f"the key {_shown(key)} is given twice in one object.")
        table[key] = value
    return table


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return json.dumps(value)[:40]


def misfit(where: str, wanted: str, value: object) -> AreagameError:
    return AreagameError(f"{where} is missing." if value is None else f"{where} must be {wanted}, not {_shown(value)}.")


def as_table(value: object, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise misfit(where, "an object", value)
    return value


def as_list(value: object, where: str) -> list[Any]:
    if not isinstance(value, list):
        raise misfit(where, "a list", value)
    return value


def as_word(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise misfit(where, "text", value)
    return printable(value.strip()[:40]).replace("\n", " ")


def as_key(value: object, where: str) -> str:
    """A name as the vocabulary spells it. One that is left out is empty."""
    return "" if is_blank(value) or value is False else as_word(value, where).lower()


def as_number(value: object, where: str, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value.strip(), re.ASCII):
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or value not in range(low, high + 1):
        raise misfit(where, f"a whole number from {low} to {high}", value)
    return int(value)


def is_blank(value: object) -> bool:
    return value in (None, "", [], {})


def is_off(value: object) -> bool:
    """Real files write a switch as a boolean, a number or text."""
    return str(value).strip().lower() in ("false", "0", "0.0")


def as_switch(value: object, where: str) -> bool:
    if not is_off(value) and str(value).strip().lower() not in ("true", "1", "1.0"):
        raise misfit(where, "true or false", value)
    return not is_off(value)


def as_side(value: object, where: str) -> str:
    if (side := SIDES.get(as_word(value, where).upper())) is None:
        raise misfit(where, "ALLIES or AXIS", value)
    return side


class Grid(NamedTuple):
    """A board as the editor counts it: rows from 0 at the top, and columns doubled."""

    rows: int
    last_column: int

    def hex(self, row: int, column: int, where: str) -> str:
        if (row + column) % 2 or not (0 <= row < self.rows and 0 <= column <= self.last_column):
            raise AreagameError(f"{where}: the board has no hex at row {row}, col {column}.")
        return f"{ascii_uppercase[column // 2]}{row + 1}"

    def cells(self) -> dict[str, tuple[int, int]]:
        every = ((row, column) for row in range(self.rows) for column in range(row % 2, self.last_column + 1, 2))
        return {self.hex(*cell, "board"): cell for cell in every}

    def named(self, name: object, where: str) -> str:
        """Its names count rows from the bottom. Their small letters for shifted rows say no more than the row does."""
        if (found := re.fullmatch(HEX_NAME, as_word(name, where))) is None:
            raise misfit(where, 'a hex such as "F9"', name)
        row = self.rows - int(found[2])
        return self.hex(row, 2 * ascii_uppercase.index(found[1].upper()) + row % 2, where)

    def group(self, value: object, where: str) -> list[str]:
        return list(dict.fromkeys(self.named(each, where) for each in as_list(value, where)))


def printable(text: str) -> str:
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)
