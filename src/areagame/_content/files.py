"""Users' files: reading them within limits, and writing them without loss."""

import math
import os
import re
import secrets
import shutil
import tomllib
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from areagame._content.spelling import tidied
from areagame._model.errors import AreagameError

MOST_BYTES = 16_000_000
MOST_DEPTH = 24
MOST_VALUES = 1_000_000
MOST_KEY = 200
MOST_NUMBER = 2**63 - 1

# tomllib needs quadratic time and memory for a dotted key, so a deep one must be refused before it is parsed.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,\[])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_DEPTH}}}""", re.M
)
_TOO_DEEP = f"it is nested more than {MOST_DEPTH} levels deep, which is the limit."
_TOO_LARGE = f"it is larger than {MOST_BYTES // 1_000_000} MB, which is the limit."
_TOO_MANY = f"it holds more than {MOST_VALUES:,} values, which is the limit."
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_text(path: str | os.PathLike[str]) -> str:
    """A user's file as text."""
    try:
        with Path(path).open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        raise AreagameError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}.") from None
    if len(raw) > MOST_BYTES:
        raise AreagameError(f"{path}: {_TOO_LARGE}")
    # Its scores of what looks like prose reject or garble short files of symbols, so take any reading, Unicode first.
    readings = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, preemptive_behaviour=False)
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None:
        raise AreagameError(f"{path}: it is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(text)


def parse_toml(text: str, origin: str) -> dict[str, Any]:
    """The data of a TOML text, within the limits."""
    if len(text) > MOST_BYTES:
        raise AreagameError(f"{origin}: {_TOO_LARGE}")
    if text.count(",") + text.count("=") > 2 * MOST_VALUES:  # so many that parsing them first would take long
        raise AreagameError(f"{origin}: {_TOO_MANY}")
    try:
        try:
            data = _parsed(text)
        except tomllib.TOMLDecodeError:
            data = _parsed(tidied(text))
    except RecursionError:
        raise AreagameError(f"{origin}: {_TOO_DEEP}") from None
    except ValueError as error:
        raise AreagameError(f"{origin}: it is not valid TOML: {error!s:.200}.{_quote_line(text, str(error))}") from None
    return plain_data(data, origin)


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


def plain_data(data: Mapping[Any, Any], origin: str) -> dict[str, Any]:
    """A copy made of only what TOML can hold, and within the limits."""
    count = 0

    def copy(value: Any, path: tuple[str, ...]) -> Any:
        nonlocal count
        count += 1
        if count > MOST_VALUES:
            raise AreagameError(f"{origin}: {_TOO_MANY}")
        if len(path) > MOST_DEPTH:
            raise AreagameError(f"{origin}: {_TOO_DEEP}")
        if isinstance(value, Mapping):
            return {(name := _key(key, origin, path)): copy(item, (*path, name)) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [copy(item, (*path, str(index))) for index, item in enumerate(value, 1)]
        return _scalar(value, origin, path)

    copied: dict[str, Any] = copy(data, ())
    return copied


def _key(key: object, origin: str, path: tuple[str, ...]) -> str:
    name = str(_scalar(key, origin, path))
    if len(name) > MOST_KEY:
        where = ".".join((*path, name[:40]))
        raise AreagameError(f"{origin}: {where}...: the key is longer than {MOST_KEY} characters, which is the limit.")
    return name


def _scalar(value: Any, origin: str, path: tuple[str, ...]) -> Any:
    if isinstance(value, Enum):
        return _scalar(value.value, origin, path)
    if isinstance(value, str):
        if value.isascii() or not _HALF_CHARACTER.search(value):
            return value
        raise AreagameError(f"{origin}: {'.'.join(path)}: {value!a:.40} is not valid Unicode.")
    if isinstance(value, int | float) and -MOST_NUMBER <= value <= MOST_NUMBER:
        return value
    if isinstance(value, int) or (isinstance(value, float) and not math.isnan(value)):
        raise AreagameError(f"{origin}: {'.'.join(path)}: the number is too large.")
    raise AreagameError(f"{origin}: {'.'.join(path)}: {value!s:.40} is not text, a number, true or false.")


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Writes beside the file and then renames, so that a full disk or a kill leaves the earlier file whole."""
    try:
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise AreagameError(f"{path}: cannot write it: it is not an ordinary file.")
        draft = target.with_name(f".areagame-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise AreagameError(f"{path}: cannot write it: {getattr(error, 'strerror', None) or error}.") from None
