"""Tables as the components spell them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any

from attrs import evolve, field, frozen

from areagame._content.layers import RANGES
from areagame._content.typed import Misfit, Path, structure
from areagame._model.marks import Within
from areagame._model.options import Modifier
from areagame._rules.tables import Chart, ColumnTable, Table, TableModifier, dice_named, heading_value


@frozen
class PrintedTable:
    rule: str
    dice: str
    rows: Annotated[dict[str, Any], RANGES]
    modifiers: dict[str, Annotated[int, Within(-1000, 1000)]] = field(factory=dict)
    """Named modifiers that apply to every roll."""
    columns: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        dice_named(self.dice)


def chart_of(table: Table[Any], data: Mapping[str, Any], added: Iterable[TableModifier]) -> Chart[Any]:
    """Reads and checks the table that a handle names."""
    path = ("tables", table.id)
    printed: PrintedTable = structure(data["tables"][table.id], PrintedTable, data, path)
    dice = dice_named(printed.dice)
    headings = _headings(printed.columns, isinstance(table, ColumnTable), (*path, "columns"))
    rows: dict[int, Any] = {}
    for key, result in printed.rows.items():
        where = (*path, "rows", key)
        cells = _cells(result, len(headings), where) if headings else [result]
        results = tuple(structure(cell, table.results, data, where) for cell in cells)
        for total in _totals(key, where):
            if total in rows:
                raise Misfit((*path, "rows"), f"two rows cover a roll of {total}.")
            rows[total] = results if headings else results[0]
    low, high = min([dice.count, *rows]), max([dice.count * dice.sides, *rows])
    for total in range(low, high + 1):
        if total not in rows:
            raise Misfit((*path, "rows"), f"no row covers a roll of {total}. The rows must cover {low} to {high}.")
    standing = tuple(Modifier(name, value) for name, value in printed.modifiers.items())
    chart = Chart(table.id, printed.rule, dice, dict(sorted(rows.items())), standing, tuple(added))
    columns = {
        heading: evolve(chart, id=f"{table.id} at {heading}", rows={at: row[index] for at, row in chart.rows.items()})
        for index, heading in enumerate(headings)
    }
    return evolve(chart, columns=columns)


def _headings(typed: tuple[str, ...], are_wanted: bool, path: Path) -> list[str]:
    """As printed, but for odds such as "3-1", which are spelt "3:1"."""
    if bool(typed) != are_wanted:
        raise Misfit(path, 'it needs headings, such as ["1:1", "2:1"].' if are_wanted else "this table has none.")
    headings = [re.sub(r"(?<=\d)-", ":", "".join(_plain_dashes(each).split())) for each in typed]
    odds = r"(?:[1-9]\d{0,3}(?:\.\d{1,3})?)"
    if not any(all(re.fullmatch(form, each) for each in headings) for form in (f"{odds}:{odds}", r"[-+]?\d{1,4}")):
        raise Misfit(path, 'they must all be odds such as "3:2", or all differences such as "+1".')
    for left, right in pairwise(headings):
        if heading_value(left) >= heading_value(right):
            raise Misfit(path, f'they must rise from left to right, but "{right}" follows "{left}".')
    return headings


def _cells(row: object, count: int, path: Path) -> Sequence[object]:
    """A row is a list, or text with spaces between the results."""
    cells = row.split() if isinstance(row, str) else row if isinstance(row, list) else [row]
    if len(cells) != count:
        raise Misfit(path, f"it needs a result for each of the {count} columns, and has {len(cells)}.")
    return cells


def _plain_dashes(text: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def _totals(key: str, path: Path) -> range:
    text = _plain_dashes(key).strip()
    spelt = re.fullmatch(r"(-?\d{1,4})(?:\s*-\s*(-?\d{1,4}))?", text)
    if spelt is None or int(spelt[1]) > int(spelt[2] or spelt[1]):
        raise Misfit(path, 'a row is a total such as "4", or a rising range such as "4-6".')
    return range(int(spelt[1]), int(spelt[2] or spelt[1]) + 1)
