"""Many games played one way."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from areagame._content.outputs import write_file
from areagame._engine.game import Game
from areagame._lab import events, report
from areagame._lab.estimates import Estimate
from areagame._lab.findings import Findings
from areagame._lab.layout import Block, interval, number
from areagame._lab.lines import ScoreLine, points_of, score_lines, tables
from areagame._lab.plan import Played
from areagame._lab.plots import Plot
from areagame._lab.sample import Figure, Sample
from areagame._lab.spreadsheet import csv_text
from areagame._model.errors import AreagameError, resolve
from areagame._model.picture import Sheet

_PERCENTILES = {"least": 0, "10%": 10, "25%": 25, "median": 50, "75%": 75, "90%": 90, "most": 100}


class Estimator(Findings):
    """Findings that have one estimate for each figure."""

    _figures: list[Figure]
    _estimate: Callable[[Figure], Estimate]

    def _named(self, kind: str, name: str, complaint: str) -> Figure:
        figures = {figure.name: figure for figure in self._figures if figure.kind == kind}
        return figures[resolve(name, figures, complaint)]

    def win_rate(self, side: str) -> Estimate:
        """The share of games that a side wins, from 0 to 1."""
        return self._estimate(self._named("wins", side, "There is no side"))

    def score(self, side: str) -> Estimate:
        """A side's mean score."""
        return self._estimate(self._named("score", side, "There is no score for"))

    def measure(self, name: str) -> Estimate:
        """The mean of one of the scenario's own measures."""
        return self._estimate(self._named("measure", name, "There is no measure"))


def as_data(figures: Iterable[Figure], estimate: Callable[[Figure], Estimate]) -> dict[str, Any]:
    return {
        key: {figure.name: estimate(figure).to_dict() for figure in figures if figure.kind == kind}
        for key, kind in (("win_rates", "wins"), ("scores", "score"), ("measures", "measure"))
    }


class Results(tuple[Played, ...]):
    """The games of a study, in order."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each game, as `pandas.DataFrame` takes them."""
        lines = dict.fromkeys(sorted({(line.side, line.id) for game in self for line in game.lines}), 0)
        return [_row(game, lines | points_of(game) if game.error is None else {}) for game in self]


def _row(game: Played, points: Mapping[tuple[str, str], float]) -> dict[str, Any]:
    own = {"seed": game.seed, "winner": game.winner} | {f"{side} score": each for side, each in game.scores.items()}
    rest = {"turns": game.turns, "decisions": game.decisions, "reason": game.reason, "error": game.error}
    rest |= {f"{side} score: {id}": each for (side, id), each in points.items()}
    taken = {*own, *rest, "arm", "key", "value", "written_by"}
    return own | {f"{name} (measure)" if name in taken else name: each for name, each in game.measures.items()} | rest


class Study(Estimator):
    """What `simulate` found. A crashed game is in `results` and `crashes`, and in no figure."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._parts, self._figures, self._estimate = [("", sample)], sample.figures, sample.estimate
        self.seed = sample.seed
        """The seed that the study was run with."""
        self.results = Results(sample.results)
        """One for each game, in order."""

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self.results)

    @property
    def wins(self) -> dict[str, int]:
        """How many games each side won."""
        winners = Counter(game.winner for game in self.sample.counted)
        return {side.id: winners[side.id] for side in self.sample.lineup.sides}

    @property
    def draws(self) -> int:
        """How many games nobody won."""
        return sum(game.winner is None for game in self.sample.counted)

    @cached_property
    def lines(self) -> tuple[ScoreLine, ...]:
        """Each line of the score that any game had, side by side, with those that give most first."""
        return tuple(score_lines(self.sample.counted, [side.id for side in self.sample.lineup.sides]))

    def events(self) -> Iterator[dict[str, Any]]:
        """A flat row for each event, or for each of its rolls if it has several. It needs `simulate(events=True)`."""
        if not self.sample.lineup.logged:
            raise AreagameError("This study has kept no events. Give simulate events=True.")
        return (row for game in self.results for row in events.rows_in(game.seed, game.log))

    def write_events(self, path: str | os.PathLike[str]) -> None:
        """Writes `events` as CSV."""
        write_file(path, csv_text(self.events(), events.FIELDS))

    def distribution(self, side: str) -> dict[float, int]:
        """How many games ended with each score of a side, lowest first."""
        return dict(sorted(Counter(self.sample.values(self._named("score", side, "There is no score for"))).items()))

    def replay(self, seed: int) -> Game:
        """Plays the game of one seed again, in this process and to its end. A crash is raised."""
        return self.sample.lineup.finish(self.sample.lineup.start(seed))

    def rows(self) -> list[dict[str, Any]]:
        return self.results.rows()

    def to_dict(self) -> dict[str, Any]:
        data = as_data(self._figures, self._estimate)
        return {
            "scenario": self.sample.lineup.plugin_ids[0],
            "variants": self.sample.lineup.plugin_ids[1:],
            "rules": [origin for origin, _ in self.sample.lineup.recipe.house],
            "players": self.sample.lineup.player_names,
            "seed": self.seed,
            "games": self.games,
            "counted": len(self.sample.counted),
            "interrupted": self.interrupted,
            "wins": self.wins,
            "draws": self.draws,
            "mean_scores": {side: estimate["value"] for side, estimate in data["scores"].items()},
            **data,
            "lines": [line.to_dict() for line in self.lines],
            "distributions": {side: [*map(list, self.distribution(side).items())] for side in data["scores"]},
            "crashes": [{"seed": game.seed, "error": game.error} for game in self.crashes],
        }

    def _plots(self) -> Iterator[Plot]:
        yield from report.histograms(self._parts)
        yield from report.lines(self.lines)

    def _blocks(self) -> list[Block]:
        means, spreads = [], []
        for figure in self._figures:
            estimate = self._estimate(figure)
            means.append((str(figure), number(estimate.value, figure.is_rate), interval(estimate, figure.is_rate)))
            if figure.kind == "score" and (scores := sorted(self.sample.values(figure))):
                ranks = [round((len(scores) - 1) * share / 100) for share in _PERCENTILES.values()]
                spreads.append((str(figure), *(f"{scores[rank]:g}" for rank in ranks)))
        return [
            self.sample.heading(),
            self.sample.terms(),
            Sheet("", ("", "mean", "95% interval"), tuple(means)),
            *([Sheet("", ("", *_PERCENTILES), tuple(spreads))] if spreads else []),
            *tables(self.lines),
            *self.sample.crash_report(),
        ]
