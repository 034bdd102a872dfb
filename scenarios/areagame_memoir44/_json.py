"""Taking values out of a stranger's JSON, with errors that say where and what is wrong."""

import json
import re
import unicodedata
from typing import Any

from areagame import AreagameError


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


def as_number(value: object, where: str, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value.strip(), re.ASCII):
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or value not in range(low, high + 1):
        raise misfit(where, f"a whole number from {low} to {high}", value)
    return int(value)


def printable(text: str) -> str:
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)
