"""Rows as CSV in which text stays text."""

import csv
import functools
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from areagame._model.text import printable

_DATE_WORD = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|[ap]m?|[etz]"
_NOT_READ_AS_TEXT = re.compile(
    rf"""[=+\-@#\uff1d\uff0b\uff0d\uff20].* | true | false   # a formula, an error or a truth value
    | (?=.*\d) (?:[\W\d] | (?:{_DATE_WORD})(?![a-z]))++      # a number, a price, a time or a date
    | \d[\W\d]*+ [^\W\d]++ [\W\d]*+                          # a date in another language""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


def csv_text(rows: Iterable[Mapping[str, object]], columns: Sequence[str] = ()) -> str:
    """With `columns`, the rows are read one at a time."""
    if not columns:
        rows = list(rows)
        columns = list({column: None for row in rows for column in row})
    text, lines = io.StringIO(), chain([columns], (map(row.get, columns) for row in rows))
    csv.writer(text).writerows(map(_cell, line) for line in lines)
    return text.getvalue()


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    return _as_text(str(value))


@functools.lru_cache(maxsize=4096)
def _as_text(text: str) -> str:
    text = printable(text)
    return f"'{text}" if _NOT_READ_AS_TEXT.fullmatch(text.strip()) else text
