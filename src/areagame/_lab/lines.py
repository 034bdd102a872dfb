"""What each line of the score is worth, and how it goes with winning."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from areagame._lab import estimates
from areagame._lab.estimates import Estimate
from areagame._lab.layout import Block, counted, number, without_count
from areagame._lab.plan import Played
from areagame._model.picture import Sheet

_MOST_SHOWN = 60
_LONGEST_LABEL = 40


class ScoreLine(NamedTuple):
    """One line of a side's score, over a study's games. It is scored in a game if it gives any points."""

    side: str
    """Who gets the points."""
    id: str
    """That of its `Score`."""
    label: str
    """As much of its label as is the same in every game."""
    scored: Estimate
    """The share of games in which it is scored."""
    points: Estimate
    """Its mean over all the games."""
    wins_with: Estimate
    """The side's win rate in the games in which it is scored."""
    wins_without: Estimate
    """And in the others. Either is NaN if there are no such games."""

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        return {name: each.to_dict() if isinstance(each, Estimate) else each for name, each in self._asdict().items()}


def points_of(game: Played) -> dict[tuple[str, str], float]:
    """By side and id. Lines that share an id add up."""
    points: dict[tuple[str, str], float] = {}
    for line in game.lines:
        points[line.side, line.id] = round(points.get((line.side, line.id), 0) + line.points, 9)
    return points


def score_lines(games: Sequence[Played], sides: Sequence[str]) -> list[ScoreLine]:
    """Side by side, with the line that gives most first."""
    labels: dict[tuple[str, str], set[str]] = defaultdict(set)
    for game in games:
        for line in game.lines:
            labels[line.side, line.id].add(line.label)
    by_game, lines = [*map(points_of, games)], []
    for (side, id), worded in labels.items():
        points = [each.get((side, id), 0) for each in by_game]
        won: tuple[list[bool], list[bool]] = [], []
        for game, gained in zip(games, points, strict=True):
            won[not gained].append(game.winner == side)
        scored = estimates.rate([each != 0 for each in points])
        label = _shared_words(worded) or id
        lines.append(ScoreLine(side, id, label, scored, estimates.mean(points), *map(estimates.rate, won)))
    return sorted(lines, key=lambda line: (sides.index(line.side), -abs(line.points.value), line.id))


def _shared_words(labels: Collection[str]) -> str:
    words = os.path.commonprefix([label.split() for label in labels])  # noqa: RUF071
    return without_count(" ".join(words)).rstrip(":,")


def tables(lines: Sequence[ScoreLine]) -> Iterator[Block]:
    """One for each side whose score has more lines than one."""
    for side in dict.fromkeys(line.side for line in lines):
        if len(own := [line for line in lines if line.side == side]) > 1:
            columns = (f"{side} score, by line", "scored", "points", "wins with", "without")
            yield Sheet("", columns, tuple(map(_row, own[:_MOST_SHOWN])))
        if rest := own[_MOST_SHOWN:]:
            yield f"The rows and the JSON have {counted(len(rest), 'more line')}."


def _row(line: ScoreLine) -> tuple[str, ...]:
    label = line.label if len(line.label) <= _LONGEST_LABEL else f"{line.label[: _LONGEST_LABEL - 3]}..."
    rates = (number(each.value, is_rate=True) for each in (line.wins_with, line.wins_without))
    return label, number(line.scored.value, is_rate=True), number(line.points.value), *rates
