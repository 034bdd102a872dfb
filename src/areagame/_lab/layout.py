"""Figures in words and columns, for a terminal and a page alike."""

import math
import textwrap
from collections.abc import Iterable

from rich.cells import cell_len

from areagame._lab.estimates import Estimate
from areagame._model.picture import Sheet
from areagame._model.text import printable

Block = str | Sheet
"""A paragraph or a table."""

WIDTH = 80
UNKNOWN = "-"


def number(value: float, is_rate: bool = False, signed: bool = False) -> str:
    if not math.isfinite(value):
        return UNKNOWN
    return f"{value:{'+' if signed else ''}z,{'.1%' if is_rate else '.2f'}}"


def interval(estimate: Estimate, is_rate: bool = False, signed: bool = False) -> str:
    if not math.isfinite(estimate.low):
        return UNKNOWN
    return f"{number(estimate.low, is_rate, signed)} to {number(estimate.high, is_rate, signed)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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
