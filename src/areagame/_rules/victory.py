"""When a game ends, and who has won."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from areagame._model.errors import PluginError
from areagame._model.results import Score
from areagame._rules.position import Position


def highest_score(position: Position, scores: Mapping[str, float]) -> tuple[str | None, str]:
    best, *rest = sorted(scores.values(), reverse=True) or [0]
    if not scores or best in rest:
        return None, f"The scores are level, at {best:g}."
    side = max(scores, key=scores.__getitem__)
    lead = f"by {best:g} points to {rest[0]:g}" if rest else f"with {best:g} points"
    return side, f"The {side.capitalize()} side wins, {lead}."


@frozen
class Victory:
    """When a game ends, and who has won."""

    last_turn: int
    """Play ends after this turn at the latest."""
    score: Callable[[Position], Iterable[Score]]
    """The score so far, line by line."""
    winner: Callable[[Position, Mapping[str, float]], tuple[str | None, str]] = highest_score
    """From the final totals: the winner, or None for a draw, and a sentence that says why. By default the highest."""
    ends: Callable[[Position], str | None] | None = None
    """Asked after each phase: a sentence, if play is over."""
    measures: Callable[[Position], Mapping[str, float]] | None = None
    """What a study should count besides the score."""
    rule: str | tuple[str, ...] = ()
    """The id of the rule, or of each rule, that says who wins."""
    objectives: Callable[[Position, str], Mapping[str, float]] | None = None
    """What each place is now worth to a side as an objective, in points, for any bot to use."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.last_turn, int | float):
            raise PluginError(f"a Victory starts with the number of the last turn, not {self.last_turn!r:.40}.")
