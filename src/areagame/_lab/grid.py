"""A sweep of two keys."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from areagame._lab import plots
from areagame._lab.findings import Findings
from areagame._lab.keys import Key, shown
from areagame._lab.layout import Block, number
from areagame._lab.paired import headline, no_verdict
from areagame._lab.sample import Figure, on_common_seeds
from areagame._lab.study import Study
from areagame._model.picture import Sheet

_OWN = "*"
_MOST_COLUMNS = 8


class Grid(Findings):
    """What `sweep` found for two keys: a study for each pair of values. A seed that crashed with one is in none."""

    def __init__(self, keys: Sequence[Key], values: Sequence[Sequence[Any]], studies: Sequence[Study]) -> None:
        self.keys = str(keys[0]), str(keys[1])
        """That of the rows, and that of the columns."""
        self.values = tuple(values[0]), tuple(values[1])
        """Those that were tried, for each key."""
        flat, width = [*map(Study, on_common_seeds([study.sample for study in studies]))], len(values[1])
        self.studies = tuple(tuple(flat[at : at + width]) for at in range(0, len(flat), width))
        """Row by row, in the order of `values`."""
        self._cells = list(zip(product(*self.values), flat, strict=True))
        self._parts = [(f"{shown(row)} and {shown(column)}", study.sample) for (row, column), study in self._cells]
        is_tried = all(key.own in each for key, each in zip(keys, values, strict=True))
        self._own = (values[0].index(keys[0].own), values[1].index(keys[1].own)) if is_tried else None

    def rows(self) -> list[dict[str, Any]]:
        return [dict(zip(self.keys, pair, strict=True)) | row for pair, study in self._cells for row in study.rows()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "keys": list(self.keys),
            "values": [*map(list, self.values)],
            "games": self.studies[0][0].games,
            "interrupted": self.interrupted,
            "studies": [{"values": list(pair), **study.to_dict()} for pair, study in self._cells],
        }

    def _shown(self) -> list[Figure]:
        """The wins, the scores and the user's own measures."""
        figures = list(dict.fromkeys(figure for _, sample in self._parts for figure in sample.figures))
        first = self._parts[0][1]
        own = [Figure("measure", name) for name in first.lineup.measures.functions]
        return sorted(headline(figures, first), key=lambda figure: not figure.is_rate) + own

    def _means(self, figure: Figure) -> list[list[float]]:
        return [[study.sample.estimate(figure).value for study in row] for row in self.studies]

    def _plots(self) -> Iterator[plots.Plot]:
        rows, columns = ((key, [*map(shown, each)]) for key, each in zip(self.keys, self.values, strict=True))
        for figure in self._shown() if any(sample.counted for _, sample in self._parts) else ():
            yield plots.grid(str(figure), rows, columns, self._means(figure), figure.is_rate, self._own)

    def _blocks(self) -> list[Block]:
        first = self._parts[0][1]
        return [
            f"{first.heading()}, for each pair of values",
            f"{first.terms(house=slice(-1))}\nRows: {self.keys[0]}. Columns: {self.keys[1]}."
            + (f" {_OWN} marks the game's own values." if self._own else ""),
            *(sheet for figure in self._shown() for sheet in self._sheets(figure)),
            *([no_verdict(self._parts)] if self.crashes else []),
            *(block for label, sample in self._parts for block in sample.crash_report(f"With {label}")),
        ]

    def _sheets(self, figure: Figure) -> Iterator[Sheet]:
        found = [sample.estimate(figure) for _, sample in self._parts]
        reach = max(
            (max(high - value, value - low) for value, low, high in found if math.isfinite(low)), default=math.nan
        )
        title = f"{figure}, each within {number(reach, figure.is_rate)} (95% interval)" if reach >= 0 else str(figure)
        cells = [
            [_OWN * ((y, x) == self._own) + number(mean, figure.is_rate) for x, mean in enumerate(row)]
            for y, row in enumerate(self._means(figure))
        ]
        for at in range(0, len(self.values[1]), _MOST_COLUMNS):
            part = slice(at, at + _MOST_COLUMNS)
            rows = tuple((shown(value), *row[part]) for value, row in zip(self.values[0], cells, strict=True))
            yield Sheet("" if at else title, ("", *map(shown, self.values[1][part])), rows)
