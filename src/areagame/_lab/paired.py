"""Studies set side by side, on the same seeds."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from areagame._lab import estimates, report
from areagame._lab.estimates import Estimate
from areagame._lab.findings import Findings
from areagame._lab.layout import Block, counted, interval, number
from areagame._lab.plots import Plot, trend
from areagame._lab.sample import Figure, Sample, on_common_seeds
from areagame._lab.study import Estimator, Study, as_data
from areagame._model.picture import Sheet

NOISE = "~"


class Pair(NamedTuple):
    a: Sample
    b: Sample

    def figures(self) -> list[Figure]:
        ours, theirs = self.a.figures, self.b.figures
        shared = {*ours} & {*theirs}
        return [figure for figure in dict.fromkeys(ours + theirs) if figure.kind == "draws" or figure in shared]

    def values(self, figure: Figure) -> list[tuple[float, float]]:
        """Of each seed that has the figure both ways."""
        games = zip(self.a.results, self.b.results, strict=True)
        pairs = ((figure.of(a), figure.of(b)) for a, b in games if a.seed not in self.a.left_out)
        return [(before, after) for before, after in pairs if before is not None and after is not None]

    def changes(self, figure: Figure) -> list[float]:
        return [after - before for before, after in self.values(figure)]

    def estimate(self, figure: Figure) -> Estimate:
        rates = self.a.is_yes_or_no(figure) and self.b.is_yes_or_no(figure)
        return (estimates.rate_difference if rates else estimates.mean_difference)(self.changes(figure))

    def cells(self, figure: Figure, judged: bool) -> tuple[str, str]:
        change = self.estimate(figure)
        mark = f"{NOISE} " if judged and change.within_noise and math.isfinite(change.value) else ""
        return mark + number(change.value, figure.is_rate, signed=True), interval(change, figure.is_rate, signed=True)


def no_verdict(parts: Sequence[tuple[str, Sample]]) -> str:
    seeds = counted(max(len(sample.counted) for _, sample in parts), "seed")
    return f"There is no verdict, since the crashes may have biased the figures. They are from the {seeds} left."


class Comparison(Estimator):
    """What `compare` found. Its `win_rate`, `score` and `measure` are differences: b less a, seed by seed.

    A seed that crashed one way is in no figure of either.
    """

    def __init__(self, a: Study, b: Study) -> None:
        self.pair = pair = Pair(*on_common_seeds([a.sample, b.sample]))
        self._parts, self._figures, self._estimate = [("A", pair.a), ("B", pair.b)], pair.figures(), pair.estimate
        self.a = Study(pair.a)
        """The games played the first way."""
        self.b = Study(pair.b)
        """The games played the second way."""

    @property
    def verdict(self) -> str:
        """What the scores and wins show, in plain words. There is none if a game crashed."""
        figures = headline(self._figures, self.pair.a)
        if len(self.pair.changes(figures[0])) < 2:
            return "Too few games were finished both ways to tell."
        if self.crashes:
            return no_verdict(self._parts)
        if all(self._estimate(figure).within_noise for figure in figures):
            return "The difference is within the noise: these games do not show that B changes the score or the winner."
        return " ".join(map(self._in_words, figures))

    def rows(self) -> list[dict[str, Any]]:
        return [{"arm": label} | row for label, study in (("A", self.a), ("B", self.b)) for row in study.rows()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.a.games,
            "interrupted": self.interrupted,
            "verdict": self.verdict,
            "difference": as_data(self._figures, self._estimate),
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
        }

    def _plots(self) -> Iterator[Plot]:
        return report.histograms(self._parts, self.pair.changes)

    def _in_words(self, figure: Figure) -> str:
        change = self._estimate(figure)
        what = f"the {figure.name} {'win rate' if figure.is_rate else 'score'}"
        if change.within_noise:
            return f"The change in {what} is within the noise."
        size = f"{100 * abs(change.value):.1f} percentage points" if figure.is_rate else number(abs(change.value))
        return f"B {'raises' if change.value > 0 else 'lowers'} {what} by {size}."

    def _blocks(self) -> list[Block]:
        (a, b), rows, judged = self.pair, [], not self.crashes
        for figure in self._figures:
            both: list[Sequence[float]] = [*zip(*self.pair.values(figure), strict=True)]
            sides = both or [a.values(figure), b.values(figure)]
            means = (number(estimates.mean(values).value, figure.is_rate) for values in sides)
            rows.append((str(figure), *means, *self.pair.cells(figure, judged)))
        return [
            f"{a.heading()}, each played both ways",
            f"A: {a.terms()}\nB: {b.terms()}",
            Sheet("", ("", "A", "B", "B - A", "95% interval"), tuple(rows)),
            f"{NOISE} marks a difference that is within the noise.\n{self.verdict}" if judged else self.verdict,
            *a.crash_report("A"),
            *b.crash_report("B"),
        ]


def headline(figures: Sequence[Figure], sample: Sample) -> list[Figure]:
    """The scores and the win rates, but for the second of two sides' wins, which follow from the first's."""
    wins = [figure for figure in figures if figure.kind == "wins"]
    if len(wins) == 2:
        wins = sorted(wins, key=lambda figure: figure.name not in sample.lineup.players)[:1]
    return [figure for figure in figures if figure.kind == "score"] + wins


class Sweep(Findings):
    """What `sweep` found: a study for each value. A seed that crashed with one value is in no figure of any."""

    def __init__(self, key: str, values: Sequence[Any], studies: Sequence[Study], base: int = 0) -> None:
        self.key = key
        """The dotted path of the component that was varied."""
        self.values = tuple(values)
        """The values that were tried."""
        self.studies = tuple(map(Study, on_common_seeds([study.sample for study in studies])))
        """In the order of `values`."""
        self.base = base
        """The index of the value that changes are measured from: the game's own if it was tried, or else the first."""
        self._by_value = list(zip(self.values, self.studies, strict=True))
        self._parts = [(str(value), study.sample) for value, study in self._by_value]
        self._label_prefix = f"{key} = "

    def rows(self) -> list[dict[str, Any]]:
        return [{"value": value} | row for value, study in self._by_value for row in study.rows()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "values": list(self.values),
            "base": self.base,
            "games": self.studies[0].games,
            "interrupted": self.interrupted,
            "studies": [
                {"value": value, **study.to_dict(), "difference": as_data(pair.figures(), pair.estimate)}
                for value, study in self._by_value
                for pair in [self._from_base(study.sample)]
            ],
        }

    def _from_base(self, sample: Sample) -> Pair:
        return Pair(self.studies[self.base].sample, sample)

    def _shown(self) -> list[Figure]:
        figures = list(dict.fromkeys(figure for _, sample in self._parts for figure in sample.figures))
        return headline(figures, self.studies[0].sample) + [figure for figure in figures if figure.kind == "measure"]

    def _plots(self) -> Iterator[Plot]:
        for figure in self._shown():
            points = [(label, sample.estimate(figure)) for label, sample in self._parts]
            yield trend(self.key, str(figure), points, figure.is_rate)

    def _blocks(self) -> list[Block]:
        first = self.studies[0].sample
        marks = no_verdict(self._parts) if self.crashes else f"{NOISE} marks one that is within the noise."
        return [
            f"{first.heading()}, for each value of {self.key}",
            first.terms(house=slice(-1)),
            *map(self._sheet, self._shown()),
            f"Changes are from {self.values[self.base]}. {marks}",
            *(block for label, sample in self._parts for block in sample.crash_report(f"With {label}")),
        ]

    def _sheet(self, figure: Figure) -> Sheet:
        rows, judged = [], not self.crashes
        for label, sample in self._parts:
            own, pair = sample.estimate(figure), self._from_base(sample)
            change = ("", "") if pair.a is sample else pair.cells(figure, judged)
            rows.append((label, number(own.value, figure.is_rate), interval(own, figure.is_rate), *change))
        return Sheet("", ("value", str(figure), "95% interval", "change", "95% interval"), tuple(rows))
