"""Many games played one way."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from areagame._engine.game import Game
from areagame._lab import estimates
from areagame._lab.arms import Arm, Losses, Played
from areagame._lab.estimates import Estimate
from areagame._lab.findings import Findings
from areagame._lab.layout import Block, counted, interval, number
from areagame._model.errors import resolve
from areagame._model.picture import Sheet

_PERCENTILES = {"least": 0, "10%": 10, "25%": 25, "median": 50, "75%": 75, "90%": 90, "most": 100}
_SHOWN_CRASHES = 3


class Figure(NamedTuple):
    """Something that each game has a number for."""

    kind: Literal["wins", "draws", "score", "measure", "turns"]
    name: str = ""

    def of(self, game: Played) -> float | None:
        """None if the game crashed, or the scenario did not count this."""
        if game.error is not None:
            return None
        if self.is_rate:
            return int(game.winner == (self.name or None))
        if self.kind == "turns":
            return game.turns
        return (game.scores if self.kind == "score" else game.measures).get(self.name)

    @property
    def is_rate(self) -> bool:
        return self.kind in ("wins", "draws")

    def __str__(self) -> str:
        return self.name if self.kind == "measure" else f"{self.name} {self.kind}".strip()


class Estimator(Findings):
    """Findings that have one estimate for each figure."""

    def _figures(self) -> list[Figure]:
        raise NotImplementedError

    def _estimate(self, figure: Figure) -> Estimate:
        raise NotImplementedError

    def _estimates(self, kind: str) -> dict[str, Estimate]:
        return {figure.name: self._estimate(figure) for figure in self._figures() if figure.kind == kind}

    def _named(self, kind: str, name: str, complaint: str) -> Figure:
        figures = {figure.name: figure for figure in self._figures() if figure.kind == kind}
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

    def _estimates_as_data(self) -> dict[str, Any]:
        return {
            key: {name: estimate.to_dict() for name, estimate in self._estimates(kind).items()}
            for key, kind in (("win_rates", "wins"), ("scores", "score"), ("measures", "measure"))
        }


class Results(tuple[Played, ...]):
    """The games of a study, in order."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each game, as `pandas.DataFrame` takes them."""
        return [_row(game) for game in self]


def _row(game: Played) -> dict[str, Any]:
    own = {"seed": game.seed, "winner": game.winner} | {f"{side} score": each for side, each in game.scores.items()}
    rest = {"turns": game.turns, "decisions": game.decisions, "reason": game.reason, "error": game.error}
    taken = {*own, *rest, "arm", "value"}
    return own | {f"{name} (measure)" if name in taken else name: each for name, each in game.measures.items()} | rest


class Study(Estimator):
    """What `simulate` found. A crashed game is in `results` and `crashes`, and in no figure."""

    def __init__(self, arm: Arm, seed: int, wanted: int, results: Sequence[Played], losses: Losses) -> None:
        self._arm = arm
        self._wanted = wanted
        self._losses = losses
        self.seed = seed
        self.results = Results(results)
        """One for each game, in order."""

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self.results)

    @property
    def crashes(self) -> list[Played]:
        """The games that ended in an error."""
        return [game for game in self.results if game.error is not None]

    @property
    def wins(self) -> dict[str, int]:
        """How many games each side won."""
        winners = Counter(game.winner for game in self.results)
        return {side.id: winners[side.id] for side in self._arm.rules.sides}

    @property
    def draws(self) -> int:
        return sum(game.winner is None and game.error is None for game in self.results)

    def distribution(self, side: str) -> dict[float, int]:
        """How many games ended with each score of a side, lowest first."""
        return dict(sorted(Counter(self._values(self._named("score", side, "There is no score for"))).items()))

    def replay(self, seed: int) -> Game:
        """Plays the game of one seed again, in this process and to its end. A crash is raised."""
        return self._arm.finish(self._arm.start(seed))

    def rows(self) -> list[dict[str, Any]]:
        return self.results.rows()

    def to_dict(self) -> dict[str, Any]:
        scores = self._estimates("score")
        return {
            "scenario": self._arm.rules.id,
            "variants": [about.id for about in self._arm.rules.plugins[1:]],
            "rules": [origin for origin, _ in self._arm.recipe.house],
            "players": self._arm.player_names,
            "seed": self.seed,
            "games": self.games,
            "interrupted": self.interrupted,
            "wins": self.wins,
            "draws": self.draws,
            "mean_scores": {side: estimate.to_dict()["value"] for side, estimate in scores.items()},
            **self._estimates_as_data(),
            "distributions": {side: [list(pair) for pair in self.distribution(side).items()] for side in scores},
            "crashes": [{"seed": game.seed, "error": game.error} for game in self.crashes],
        }

    @property
    def _parts(self) -> Sequence[tuple[str, "Study"]]:
        return [("", self)]

    def _figures(self) -> list[Figure]:
        sides = self._arm.rules.sides
        measures = {name: None for game in self.results for name in game.measures}
        return [
            *(Figure("wins", side.id) for side in sides),
            *([Figure("draws")] if self.draws else []),
            *(Figure("score", side.id) for side in sides if side.scored),
            *(Figure("measure", name) for name in measures),
            *([] if "turns" in measures else [Figure("turns")]),
        ]

    def _values(self, figure: Figure) -> list[float]:
        return [value for game in self.results if (value := figure.of(game)) is not None]

    def _estimate(self, figure: Figure) -> Estimate:
        return (estimates.rate if self._is_yes_or_no(figure) else estimates.mean)(self._values(figure))

    def _is_yes_or_no(self, figure: Figure) -> bool:
        """A measure that is only ever 0 or 1 is as much a rate as wins are."""
        return figure.is_rate or (figure.kind == "measure" and {*self._values(figure)} <= {0, 1})

    # In words

    def _heading(self) -> str:
        stopped = f" of {self._wanted:,} (interrupted)" if self.interrupted else ""
        return f"{self._arm.rules.title}: {counted(self.games, 'game')}{stopped}, seed {self.seed}"

    def _terms(self, house: slice = slice(None)) -> str:
        """What was played, and by whom."""
        arm = self._arm
        changes = [about.id for about in arm.rules.plugins[1:]]
        changes += ["house rules" if origin == "rules" else origin for origin, _ in arm.recipe.house[house]]
        seats = [f"{name} plays {side}" for side, name in arm.player_names.items()]
        return "; ".join(filter(None, (" + ".join([arm.rules.id, *changes]), ", ".join(seats))))

    def _crash_report(self, label: str = "") -> list[Block]:
        if not (crashes := self.crashes):
            return []
        lines = [f"{f'{label}: ' if label else ''}{counted(len(crashes), 'game')} crashed. No figure counts them."]
        return ["\n".join(lines + [f"Seed {game.seed}: {game.error}" for game in crashes[:_SHOWN_CRASHES]])]

    def _blocks(self) -> list[Block]:
        means, spreads = [], []
        for figure in self._figures():
            estimate = self._estimate(figure)
            means.append((str(figure), number(estimate.value, figure.is_rate), interval(estimate, figure.is_rate)))
            if figure.kind == "score" and (scores := sorted(self._values(figure))):
                ranks = [round((len(scores) - 1) * share / 100) for share in _PERCENTILES.values()]
                spreads.append((str(figure), *(f"{scores[rank]:g}" for rank in ranks)))
        return [
            self._heading(),
            self._terms(),
            Sheet("", ("", "mean", "95% interval"), tuple(means)),
            *([Sheet("", ("", *_PERCENTILES), tuple(spreads))] if spreads else []),
            *self._crash_report(),
        ]
