"""Tables as the components spell them."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from attrs import field, frozen

from areagame._content.layers import RANGES
from areagame._content.typed import Misfit, Path, structure
from areagame._model.marks import Within
from areagame._model.options import Modifier
from areagame._rules.tables import Chart, Table, TableModifier, dice_named


@frozen
class PrintedTable:
    rule: str
    dice: str
    rows: Annotated[dict[str, Any], RANGES]
    modifiers: dict[str, Annotated[int, Within(-1000, 1000)]] = field(factory=dict)
    """Named modifiers that apply to every roll."""

    def __attrs_post_init__(self) -> None:
        dice_named(self.dice)


def chart_of(table: Table[Any], data: Mapping[str, Any], added: Iterable[TableModifier]) -> Chart[Any]:
    """Reads and checks the table that a handle names."""
    path = ("tables", table.id)
    printed: PrintedTable = structure(data["tables"][table.id], PrintedTable, data, path)
    dice = dice_named(printed.dice)
    rows: dict[int, Any] = {}
    for key, result in printed.rows.items():
        value = structure(result, table.results, data, (*path, "rows", key))
        for total in _totals(key, (*path, "rows", key)):
            if total in rows:
                raise Misfit((*path, "rows"), f"two rows cover a roll of {total}.")
            rows[total] = value
    low, high = min([dice.count, *rows]), max([dice.count * dice.sides, *rows])
    for total in range(low, high + 1):
        if total not in rows:
            raise Misfit((*path, "rows"), f"no row covers a roll of {total}. The rows must cover {low} to {high}.")
    standing = tuple(Modifier(name, value) for name, value in printed.modifiers.items())
    return Chart(table.id, printed.rule, dice, dict(sorted(rows.items())), standing, tuple(added))


def _totals(key: str, path: Path) -> range:
    text = re.sub("[\u2010-\u2015\u2212]", "-", key).strip()
    spelt = re.fullmatch(r"(-?\d{1,4})(?:\s*-\s*(-?\d{1,4}))?", text)
    if spelt is None or int(spelt[1]) > int(spelt[2] or spelt[1]):
        raise Misfit(path, 'a row is a total such as "4", or a rising range such as "4-6".')
    return range(int(spelt[1]), int(spelt[2] or spelt[1]) + 1)
