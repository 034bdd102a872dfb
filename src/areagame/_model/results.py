"""How a game came out."""

from typing import Any, NamedTuple

from attrs import field, frozen


class Score(NamedTuple):
    """One line of a side's score."""

    side: str
    """Who gets the points."""
    label: str
    """What they are for."""
    points: float
    """How many, which may be fewer than none."""
    id: str = ""
    """What a study knows the line by, from game to game and however it is worded. Without one, its label serves."""


@frozen
class Result:
    """The end of a game."""

    winner: str | None
    """A side, or None for a draw."""
    reason: str
    """A sentence that says why."""
    scores: dict[str, float]
    """The totals of the sides that the rules score."""
    lines: tuple[Score, ...] = field(default=(), repr=False)
    """The score, line by line."""
    measures: dict[str, float] = field(factory=dict, repr=False)
    """What else the scenario counts, for studies."""
    rules: tuple[str, ...] = field(default=(), repr=False)
    """The ids of the rules that say who wins."""

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        return {
            "winner": self.winner,
            "reason": self.reason,
            "scores": dict(self.scores),
            "lines": [line._asdict() for line in self.lines],
            "measures": dict(self.measures),
            "rules": list(self.rules),
        }
