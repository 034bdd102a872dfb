"""Studies set side by side, on the same seeds."""

import math
from collections.abc import Sequence
from typing import Any

from areagame._lab import estimates
from areagame._lab.estimates import Estimate
from areagame._lab.findings import Findings
from areagame._lab.layout import Block, interval, number
from areagame._lab.study import Estimator, Figure, Study
from areagame._model.picture import Sheet

NOISE = "~"


class Comparison(Estimator):
    """What `compare` found. Its `win_rate`, `score` and `measure` are differences: b less a, seed by seed."""

    def __init__(self, a: Study, b: Study) -> None:
        self.a = a
        self.b = b

    @property
    def verdict(self) -> str:
        """What the scores and wins show, in plain words."""
        figures = self._headline()
        if len(self._changes(figures[0])) < 2:
            return "Too few games were finished both ways to tell."
        clear = [figure for figure in figures if not self._estimate(figure).within_noise]
        if not clear:
            return "The difference is within the noise: these games do not show that B changes the score or the winner."
        return " ".join(map(self._in_words, figures))

    def rows(self) -> list[dict[str, Any]]:
        return [{"arm": label} | row for label, study in self._parts for row in study.rows()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.a.games,
            "interrupted": self.interrupted,
            "verdict": self.verdict,
            "difference": self._estimates_as_data(),
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
        }

    @property
    def _parts(self) -> Sequence[tuple[str, Study]]:
        return [("A", self.a), ("B", self.b)]

    def _figures(self) -> list[Figure]:
        ours, theirs = self.a._figures(), self.b._figures()
        return [
            figure
            for figure in dict.fromkeys(ours + theirs)
            if figure.kind == "draws" or (figure in ours and figure in theirs)
        ]

    def _headline(self) -> list[Figure]:
        return headline(self._figures(), self.a)

    def _changes(self, figure: Figure) -> list[float]:
        pairs = ((figure.of(a), figure.of(b)) for a, b in zip(self.a.results, self.b.results, strict=True))
        return [after - before for before, after in pairs if before is not None and after is not None]

    def _estimate(self, figure: Figure) -> Estimate:
        rates = self.a._is_yes_or_no(figure) and self.b._is_yes_or_no(figure)
        return (estimates.rate_difference if rates else estimates.mean)(self._changes(figure))

    def _in_words(self, figure: Figure) -> str:
        change = self._estimate(figure)
        what = f"the {figure.name} {'win rate' if figure.is_rate else 'score'}"
        if change.within_noise:
            return f"The change in {what} is within the noise."
        size = f"{100 * abs(change.value):.1f} percentage points" if figure.is_rate else number(abs(change.value))
        return f"B {'raises' if change.value > 0 else 'lowers'} {what} by {size}."

    def _cells(self, figure: Figure) -> tuple[str, str]:
        change = self._estimate(figure)
        mark = f"{NOISE} " if change.within_noise and math.isfinite(change.value) else ""
        return mark + number(change.value, figure.is_rate, signed=True), interval(change, figure.is_rate, signed=True)

    def _blocks(self) -> list[Block]:
        rows = [
            (
                str(figure),
                *(number(study._estimate(figure).value, figure.is_rate) for study in (self.a, self.b)),
                *self._cells(figure),
            )
            for figure in self._figures()
        ]
        return [
            f"{self.a._heading()}, each played both ways",
            f"A: {self.a._terms()}\nB: {self.b._terms()}",
            Sheet("", ("", "A", "B", "B - A", "95% interval"), tuple(rows)),
            f"{NOISE} marks a difference that is within the noise.\n{self.verdict}",
            *self.a._crash_report("A"),
            *self.b._crash_report("B"),
        ]


def headline(figures: Sequence[Figure], study: Study) -> list[Figure]:
    """The scores and the win rates, but for the second of two sides' wins, which follow from the first's."""
    wins = [figure for figure in figures if figure.kind == "wins"]
    if len(wins) == 2:
        wins = sorted(wins, key=lambda figure: figure.name not in study._arm.players)[:1]
    return [figure for figure in figures if figure.kind == "score"] + wins


class Sweep(Findings):
    """What `sweep` found: a study for each value."""

    def __init__(self, key: str, values: Sequence[Any], studies: Sequence[Study], base: int = 0) -> None:
        self.key = key
        self.values = tuple(values)
        self.studies = tuple(studies)
        """In the order of `values`."""
        self.base = base
        """The index of the value that changes are measured from: the game's own if it was tried, or else the first."""

    def rows(self) -> list[dict[str, Any]]:
        return [{"value": value} | row for value, study in self._by_value() for row in study.rows()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "values": list(self.values),
            "base": self.base,
            "games": self.studies[0].games,
            "interrupted": self.interrupted,
            "studies": [
                {"value": value, **study.to_dict(), "difference": self._from_base(study)._estimates_as_data()}
                for value, study in self._by_value()
            ],
        }

    def _by_value(self) -> list[tuple[Any, Study]]:
        return list(zip(self.values, self.studies, strict=True))

    def _from_base(self, study: Study) -> Comparison:
        return Comparison(self.studies[self.base], study)

    @property
    def _parts(self) -> Sequence[tuple[str, Study]]:
        return [(str(value), study) for value, study in self._by_value()]

    def _shown(self) -> list[Figure]:
        figures = list(dict.fromkeys(figure for study in self.studies for figure in study._figures()))
        return headline(figures, self.studies[0]) + [figure for figure in figures if figure.kind == "measure"]

    def _blocks(self) -> list[Block]:
        first = self.studies[0]
        return [
            f"{first._heading()}, for each value of {self.key}",
            first._terms(house=slice(-1)),
            *map(self._sheet, self._shown()),
            f"Changes are from {self.values[self.base]}. {NOISE} marks one that is within the noise.",
            *(block for label, study in self._parts for block in study._crash_report(f"With {label}")),
        ]

    def _sheet(self, figure: Figure) -> Sheet:
        rows = []
        for label, study in self._parts:
            own = study._estimate(figure)
            change = ("", "") if study is self.studies[self.base] else self._from_base(study)._cells(figure)
            rows.append((label, number(own.value, figure.is_rate), interval(own, figure.is_rate), *change))
        return Sheet("", ("value", str(figure), "95% interval", "change", "95% interval"), tuple(rows))
