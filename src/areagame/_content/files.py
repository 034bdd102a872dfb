"""Reading users' files, within limits."""

import math
import os
import re
import sys
import tomllib
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from ftfy import guess_bytes

from areagame._content.spelling import tidied
from areagame._model.errors import AreagameError, refusing

MOST_DEPTH = 24
MOST_NUMBER = 2**63 - 1


class Limits(NamedTuple):
    """The most that a kind of file may hold."""

    size: int
    values: int
    key: int
    number: float

    def check_size(self, size: int, origin: object) -> None:
        if size > self.size:
            raise AreagameError(f"{origin}: it is larger than {self.size // 1_000_000} MB, which is the limit.")

    def check_values(self, count: int, origin: str) -> None:
        if count > self.values:
            raise AreagameError(f"{origin}: it holds more than {self.values:,} values, which is the limit.")


TYPED = Limits(size=16_000_000, values=1_000_000, key=200, number=MOST_NUMBER)
"""For what a person writes."""
SAVES = Limits(size=256_000_000, values=256_000_000, key=256_000_000, number=sys.float_info.max)
"""For what play writes, which only its size bounds."""

# tomllib needs quadratic time and memory for a dotted key, so a deep one must be refused before it is parsed.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,\[])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_DEPTH}}}""", re.M
)
_TOO_DEEP = f"it is nested more than {MOST_DEPTH} levels deep, which is the limit."
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_text(path: str | os.PathLike[str], limits: Limits = TYPED) -> str:
    """A user's file as text."""
    with refusing(f"{path}: cannot read it", ValueError, TypeError):
        limits.check_size(Path(path).stat().st_size, path)
        with Path(path).open("rb") as file:
            raw = file.read(limits.size + 1)  # a pipe tells no size
        limits.check_size(len(raw), path)
        return guess_bytes(raw)[0].removeprefix("\ufeff")


def parse_toml(text: str, origin: str, limits: Limits = TYPED) -> dict[str, Any]:
    """The data of a TOML text, within the limits."""
    limits.check_size(len(text), origin)
    limits.check_values((text.count(",") + text.count("=")) // 2, origin)  # parsing so many first would take long
    try:
        try:
            data = _parsed(text)
        except tomllib.TOMLDecodeError:
            data = _parsed(tidied(text))
    except RecursionError:
        raise AreagameError(f"{origin}: {_TOO_DEEP}") from None
    except ValueError as error:
        raise AreagameError(f"{origin}: it is not valid TOML: {error!s:.200}.{_quote_line(text, str(error))}") from None
    return plain_data(data, origin, limits)


def _parsed(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)


def _quote_line(text: str, complaint: str) -> str:
    where = re.search(r"at line (\d+), column \d+\)$", complaint)
    number = int(where[1]) if where else 0  # or else the last line, at the end of the document
    line = re.split(r"\r\n?|\n", text)[number - 1].strip()[:100]
    dotted = re.match(r"(\d+(?:\.\d+)+)\s*=", line)
    advice = f' A key with a dot needs quotes: "{dotted[1]}".' if dotted else ""
    return f" The line reads: {line!r}{advice}" if line else ""


def plain_data(data: Mapping[Any, Any], origin: str, limits: Limits = TYPED) -> dict[str, Any]:
    """A copy made of only what TOML can hold, and within the limits."""
    count = 0

    def copy(value: Any, path: tuple[str, ...]) -> Any:
        nonlocal count
        count += 1
        limits.check_values(count, origin)
        if len(path) > MOST_DEPTH:
            raise AreagameError(f"{origin}: {_TOO_DEEP}")
        if isinstance(value, Mapping):
            return {(name := _key(key, origin, path, limits)): copy(item, (*path, name)) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [copy(item, (*path, str(index))) for index, item in enumerate(value, 1)]
        return _scalar(value, origin, path, limits)

    copied: dict[str, Any] = copy(data, ())
    return copied


def _key(key: object, origin: str, path: tuple[str, ...], limits: Limits) -> str:
    name = str(_scalar(key, origin, path, limits))
    if len(name) > limits.key:
        where = ".".join((*path, name[:40]))
        raise AreagameError(f"{origin}: {where}...: the key is longer than the limit of {limits.key} characters.")
    return name


def _scalar(value: Any, origin: str, path: tuple[str, ...], limits: Limits) -> Any:
    if isinstance(value, Enum):
        return _scalar(value.value, origin, path, limits)
    if isinstance(value, str):
        if value.isascii() or not _HALF_CHARACTER.search(value):
            return value
        raise AreagameError(f"{origin}: {'.'.join(path)}: {value!a:.40} is not valid Unicode.")
    if isinstance(value, int | float) and -limits.number <= value <= limits.number:
        return value
    if isinstance(value, int) or (isinstance(value, float) and not math.isnan(value)):
        raise AreagameError(f"{origin}: {'.'.join(path)}: the number is too large.")
    raise AreagameError(f"{origin}: {'.'.join(path)}: {value!s:.40} is not text, a number, true or false.")
