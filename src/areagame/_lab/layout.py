"""Figures in words and columns, for a terminal and a page alike."""

import math
import re
import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from areagame._lab.estimates import Estimate
from areagame._model.picture import Sheet
from areagame._model.text import printable

Block = str | Sheet
"""A paragraph or a table."""

WIDTH = 80
UNKNOWN = "-"
_HALF_CHART = 20


def number(value: float, is_rate: bool = False, signed: bool = False) -> str:
    if not math.isfinite(value):
        return UNKNOWN
    return f"{value:{'+' if signed else ''}z,{'.1%' if is_rate else '.2f'}}"


def interval(estimate: Estimate, is_rate: bool = False, signed: bool = False) -> str:
    if not math.isfinite(estimate.low):
        return UNKNOWN
    return f"{number(estimate.low, is_rate, signed)} to {number(estimate.high, is_rate, signed)}"


def without_count(label: str) -> str:
    """What "Men home: 4" and "Men home: 12" have in common."""
    return re.sub(r": [\d.]+$", "", label)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def text_chart(name: str, rows: Sequence[tuple[str, Estimate]], is_rate: bool) -> str:
    """Changes on one scale about a bar for zero: `o` is the figure, and the dashes are its interval."""
    rows = [(" ".join(printable(label).split()), each) for label, each in rows if math.isfinite(each.low)]
    reach = max((max(-each.low, each.high) for _, each in rows), default=0) or 1
    left, right = (number(end, is_rate, signed=True) for end in (-reach, reach))
    lines = [(printable(name), f"{left:<{_HALF_CHART}}0{right:>{_HALF_CHART}}")] if rows else []
    for label, estimate in rows:
        value, low, high = (_HALF_CHART + round(_HALF_CHART * each / reach) for each in estimate)
        marks = dict.fromkeys(range(low, high + 1), "-") | {_HALF_CHART: "|", value: "o"}
        lines.append((label, "".join(marks.get(at, " ") for at in range(max(marks) + 1))))
    width = max((cell_len(label) for label, _ in lines), default=0)
    return "\n".join(f"{set_cell_size(label, width)}  {bar}" for label, bar in lines)


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_paragraph(block) if isinstance(block, str) else _table(block) for block in blocks)


def _paragraph(text: str) -> str:
    return "\n".join(textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in printable(text).split("\n"))


def _table(sheet: Sheet) -> str:
    """The first column is set left, and the figures right."""
    rows = [[" ".join(printable(cell).split()) for cell in row] for row in (sheet.columns, *sheet.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = [_paragraph(sheet.title)] if sheet.title else []
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)
