"""The status screen, as plain text of 80 columns."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from areagame._model.picture import Sheet
from areagame._model.text import printable

if TYPE_CHECKING:
    from areagame._engine.view import View

WIDTH = 80
_GAP = "  "


def status_screen(view: "View") -> str:
    score = ", ".join(f"{side} {points:g}" for side, points in view.scores().items())
    blocks = [f"{view._rules.title}\n{view.heading}\nScore: {score}"]
    sheets = view.sheets() if view._rules.display.sheets else [_roster(view)]
    blocks += [sheet_text(sheet) for sheet in sheets if sheet.rows and not sheet.on_request]
    return printable("\n\n".join(blocks))


def _roster(view: "View") -> Sheet:
    placed = ((unit.name, unit.side, view.board.name(unit.place)) for unit in view.units() if unit.place is not None)
    return Sheet("Units", ("Unit", "Side", "Place"), tuple(placed))


def sheet_text(sheet: Sheet, width: int = WIDTH) -> str:
    """A sheet under its title, with the widest columns wrapped until it fits."""
    rows = [row[1:] for row in sheet.rows] if sheet.cards else [row for row in (sheet.columns, *sheet.rows) if row]
    widths = [max(1, *map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    while sum(widths) + len(_GAP) * len(widths) > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    return "\n".join([*textwrap.wrap(sheet.title, width), *(line for row in rows for line in _lines(row, widths))])


def _lines(row: tuple[str, ...], widths: list[int]) -> Iterator[str]:
    cells = [textwrap.wrap(cell, width) for cell, width in zip(row, widths, strict=False)]
    for line in zip_longest(*cells, fillvalue=""):
        yield "".join(_GAP + part.ljust(width) for part, width in zip(line, widths, strict=False)).rstrip()
