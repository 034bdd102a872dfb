"""The games that one line-up played, and the figures that they give."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from attrs import evolve, frozen

from areagame._lab import estimates
from areagame._lab.estimates import Estimate
from areagame._lab.layout import Block, counted
from areagame._lab.plan import Lineup, Losses, Played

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


@frozen(slots=False, eq=False)
class Sample:
    lineup: Lineup
    seed: int
    wanted: int
    results: Sequence[Played]
    losses: Losses
    left_out: Collection[int] = ()
    """The seeds that crashed under a line-up that this one is set against."""

    @cached_property
    def crashes(self) -> list[Played]:
        return [game for game in self.results if game.error is not None]

    @cached_property
    def counted(self) -> list[Played]:
        """The games behind the figures."""
        return [game for game in self.results if game.error is None and game.seed not in self.left_out]

    @cached_property
    def figures(self) -> list[Figure]:
        sides = self.lineup.sides
        measures = {name: None for game in self.counted for name in game.measures}
        return [
            *(Figure("wins", side.id) for side in sides),
            *([Figure("draws")] if any(game.winner is None for game in self.counted) else []),
            *(Figure("score", side.id) for side in sides if side.scored),
            *(Figure("measure", name) for name in measures),
            *([] if "turns" in measures else [Figure("turns")]),
        ]

    def values(self, figure: Figure) -> list[float]:
        return [value for game in self.counted if (value := figure.of(game)) is not None]

    def estimate(self, figure: Figure) -> Estimate:
        return (estimates.rate if self.is_yes_or_no(figure) else estimates.mean)(self.values(figure))

    def is_yes_or_no(self, figure: Figure) -> bool:
        """A measure that is only ever 0 or 1 is as much a rate as wins are."""
        return figure.is_rate or (figure.kind == "measure" and {*self.values(figure)} <= {0, 1})

    def heading(self) -> str:
        stopped = f" of {self.wanted:,} (interrupted)" if len(self.results) < self.wanted else ""
        saved = "" if self.lineup.saved is None else f", from turn {self.lineup.saved.state.turn}"
        return f"{self.lineup.title}{saved}: {counted(len(self.results), 'game')}{stopped}, seed {self.seed}"

    def terms(self, house: slice = slice(None)) -> str:
        """What was played, and by whom."""
        lineup = self.lineup
        changes = ["house rules" if origin == "rules" else origin for origin, _ in lineup.recipe.house[house]]
        seats = [f"{name} plays {side}" for side, name in lineup.player_names.items()]
        return "; ".join(filter(None, (" + ".join([*lineup.plugin_ids, *changes]), ", ".join(seats))))

    def crash_report(self, label: str = "") -> list[Block]:
        if not (crashes := self.crashes):
            return []
        lines = [f"{f'{label}: ' if label else ''}{counted(len(crashes), 'game')} crashed. No figure counts them."]
        return ["\n".join(lines + [f"Seed {game.seed}: {game.error}" for game in crashes[:_SHOWN_CRASHES]])]


def on_common_seeds(samples: Sequence[Sample]) -> list[Sample]:
    """Each without the seeds that crashed in another, so that their figures agree. One with no figures costs none."""
    crashed = {game.seed for sample in samples if sample.counted for game in sample.crashes}
    return [evolve(sample, left_out=crashed) for sample in samples]
