"""What `tune` found."""

import math
import os
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w

from areagame._content.outputs import write_file
from areagame._lab import plots
from areagame._lab.estimates import Estimate
from areagame._lab.findings import Findings
from areagame._lab.keys import Key, house_rules, shown
from areagame._lab.layout import Block, counted, interval, number
from areagame._lab.paired import NOISE, Comparison, headline, no_verdict
from areagame._lab.sample import Figure, Sample
from areagame._lab.study import Results
from areagame._model.picture import Sheet
from areagame._model.text import printable

_MOST_PLOTTED_KEYS = 12
_NEAR = 0.1
"""A confirming interval reaches no farther than this from the target. That of a few games includes almost any rate."""
_ENOUGH_SEEDS = 400
"""The interval of so many is never wider than `_NEAR`."""


class Goal(NamedTuple):
    figure: Figure
    target: float | None = None
    """None for the most that can be had."""

    def __str__(self) -> str:
        return f"the best {self.figure}" if self.target is None else f"{self.figure} of {self.target:.1%}"


class Search(NamedTuple):
    trials: Sequence[tuple[Mapping[str, Any], Sample]]
    """The values and games of each setting in each round."""
    expected: Mapping[str, Sequence[tuple[Any, Estimate]]]
    """What the model expects at values of each key, with the others as in the answer."""
    refused: int
    fault: str


class Tuning(Findings):
    """What `tune` found. All its figures are from fresh seeds, since those of the search flatter the answer."""

    _mapped = 2

    def __init__(self, goal: Goal, chosen: Sequence[tuple[Key, Any]], search: Search, confirmation: Comparison) -> None:
        self._goal, self._chosen, self._search = goal, chosen, search
        self.values = {str(key): value for key, value in chosen}
        """The answer: a value for each key that was varied."""
        self.rules = house_rules((key, value) for key, value in chosen if value != key.own)
        """Those that differ from the game's own, as an item of `rules`."""
        self.confirmation = confirmation
        """The unchanged game as `a`, and the answer as `b`."""
        self._pair = confirmation.pair
        self._parts = [("unchanged", self._pair.a), ("tuned", self._pair.b)]
        self._parts += [("search", sample) for _, sample in search.trials if sample.crashes]

    @property
    def confirmed(self) -> bool:
        """On fresh seeds the gain is beyond the noise, or the interval holds the target and keeps within 10 points."""
        figure, target = self._goal
        if self.interrupted or self.confirmation.crashes:
            return False
        if target is None:
            return self._pair.estimate(figure).low > 0
        _, low, high = self._pair.b.estimate(figure)
        return target - _NEAR <= low <= target <= high <= target + _NEAR

    @property
    def verdict(self) -> str:
        """What the fresh seeds show, in plain words."""
        (figure, target), tuned = self._goal, self._pair.b
        if self.interrupted:
            return "Not confirmed: the study was interrupted, and these are the best values so far."
        if self.confirmation.crashes:
            return no_verdict(self._parts[:2])
        lead = f"{'Confirmed' if self.confirmed else 'Not confirmed'} on {counted(len(tuned.results), 'fresh seed')}:"
        if target is None:
            gain = self._pair.estimate(figure)
            size = f"{number(gain.value, figure.is_rate, True)} ({interval(gain, figure.is_rate, True)})"
            found = f"{lead} the change in the {figure} is {size}."
            return found if self.rules else f"Nothing was found that betters the {figure} of the unchanged game."
        rate = tuned.estimate(figure)
        found = f"{lead} the {figure.name} side wins {rate.value:.1%} ({interval(rate, is_rate=True)})"
        if self.confirmed:
            return f"{found}." if self.rules else f"{found}, with no change."
        if rate.low <= target <= rate.high:
            return f"{found}. Those are too few to tell: confirm on {_ENOUGH_SEEDS} or more."
        advice = "Try wider ranges, finer steps, more games, or a key that `sensitivity` ranks higher."
        return f"{found}, and not {target:.1%}. {advice}"

    def to_toml(self) -> str:
        """The text of a house-rule file with `rules`, under a comment that says what they were tuned for."""
        notes = f"Tuned for {self._goal}, over: {self._pair.a.terms()}.", self.verdict
        lines = [line for note in notes for line in textwrap.wrap(" ".join(printable(note).split()), 118)]
        return "".join(f"# {line}\n" for line in lines) + f"\n{tomli_w.dumps(self.rules)}\n"

    def write_toml(self, path: str | os.PathLike[str]) -> None:
        """Writes `to_toml`."""
        write_file(path, self.to_toml())

    def rows(self) -> list[dict[str, Any]]:
        own = {str(key): key.own for key, _ in self._chosen}
        played = [("search", *trial) for trial in self._search.trials]
        played += [("unchanged", own, self._pair.a), ("tuned", self.values, self._pair.b)]
        return [
            {"arm": arm, **values} | row for arm, values, sample in played for row in Results(sample.results).rows()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "goal": {"figure": str(self._goal.figure), "target": self._goal.target},
            "values": self.values,
            "rules": self.rules,
            "confirmed": self.confirmed,
            "verdict": self.verdict,
            "interrupted": self.interrupted,
            "search": {"games": self._games(), "settings": self._settings(), "refused": self._search.refused},
            "confirmation": self.confirmation.to_dict(),
        }

    def _games(self) -> int:
        return sum(len(sample.results) for _, sample in self._search.trials)

    def _settings(self) -> int:
        return len({tuple(values.values()) for values, _ in self._search.trials})

    def _plots(self) -> Iterator[plots.Plot]:
        figure, target = self._goal
        rows = [(label, sample.estimate(figure)) for label, sample in self._parts[:2]]
        if math.isfinite(rows[1][1].value):
            yield plots.intervals(f"{figure} on fresh seeds", rows, figure.is_rate, target or None)
        changed_first = sorted(self._chosen, key=lambda each: each[1] == each[0].own)
        for key in (str(key) for key, _ in changed_first[:_MOST_PLOTTED_KEYS]):
            if points := [(shown(value), estimate) for value, estimate in self._search.expected[key]]:
                yield plots.trend(key, f"modelled {figure}", points, figure.is_rate)

    def _blocks(self) -> list[Block]:
        (usual, tuned), search = self._pair, self._search
        values = [(str(key), shown(key.own), "same" if new == key.own else shown(new)) for key, new in self._chosen]
        figures = dict.fromkeys([self._goal.figure, *headline(self._pair.figures(), usual)])
        figures |= dict.fromkeys(Figure("measure", name) for name in usual.lineup.measures.functions)
        rows = tuple(
            (
                str(figure),
                *(number(sample.estimate(figure).value, figure.is_rate) for sample in self._pair),
                *self._pair.cells(figure, judged=not self.confirmation.crashes),
            )
            for figure in figures
        )
        crashes = [game for _, sample in self._parts[2:] for game in sample.crashes]
        notes = [f"The search played {counted(self._games(), 'game')} with {counted(self._settings(), 'setting')}."]
        if search.refused:
            notes.append(f"It passed over {search.refused:,} that cannot be played. The first: {search.fault}")
        if crashes:
            notes.append(f"{len(crashes):,} of its games crashed. Seed {crashes[0].seed}: {crashes[0].error}")
        marks = f"{NOISE} marks a change that is within the noise.\n" * any(row[3][0] == NOISE for row in rows)
        return [
            f"{usual.lineup.title}: tuned for {self._goal}, seed {usual.seed}",
            "\n".join([usual.terms(), *notes]),
            Sheet("", ("", "unchanged", "tuned"), tuple(values)),
            *([Sheet("", ("", "unchanged", "tuned", "change", "95% interval"), rows)] if tuned.results else []),
            marks + self.verdict,
            *usual.crash_report("Unchanged"),
            *tuned.crash_report("Tuned"),
        ]
