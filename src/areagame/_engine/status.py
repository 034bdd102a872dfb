"""The status screen, as plain text of 80 columns."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from areagame._model.picture import Sheet
from areagame._model.secrets import UNKNOWN
from areagame._model.text import printable
from areagame._rules.viewpoint import Viewpoint

WIDTH = 80
_GAP = "  "
_OF_EVERY_UNIT = ("type", "id", "name", "side", "place")


def status_screen(view: Viewpoint) -> str:
    score = ", ".join(f"{side} {points:g}" for side, points in view.scores().items())
    blocks = [f"{view.rules.title}\n{view.heading}\nScore: {score}"]
    blocks += [sheet_text(sheet) for sheet in sheets_of(view) if sheet.rows and not sheet.on_request]
    return printable("\n\n".join(blocks))


def sheets_of(view: Viewpoint) -> list[Sheet]:
    """The scenario's sheets, and the units and parts that those do not stand for, as they are."""
    unlisted = {kind: tag for kind, tag in view.rules.tags.items() if not issubclass(kind, view.rules.on_sheets)}
    if not unlisted:
        return view.sheets()
    data = view.snapshot()
    units = tuple(
        (unit.name, unit.side, view.board.name(unit.place), _values(data["units"][unit.id]))
        for unit in view.units()
        if unit.place is not None and type(unit) in unlisted
    )
    parts = (
        Sheet(tag.capitalize(), (), tuple((name.replace("_", " "), _spelt(value)) for name, value in part.items()))
        for tag, part in data["parts"].items()
        if tag in unlisted.values()
    )
    listing = [Sheet("Units", ("Unit", "Side", "Place", "Values"), units)] if units else []
    return [*listing, *view.sheets(), *parts]


def _values(unit: dict[str, Any]) -> str:
    own = ((name.replace("_", " "), value) for name, value in unit.items() if name not in _OF_EVERY_UNIT)
    shown = ((name, value) for name, value in own if value is not False and value is not None)
    return ", ".join(name if value is True else f"{name} {_spelt(value)}" for name, value in shown)


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key}: {_spelt(item)}" for key, item in value.items()]
    if isinstance(value, list):
        is_secret = value and all(item == UNKNOWN for item in value)
        return f"{len(value)} unseen" if is_secret else ", ".join(map(_spelt, value)) or "-"
    return "-" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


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
