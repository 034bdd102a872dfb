"""15.4: two raids with the sides swapped."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from attrs import frozen

import areagame
from areagame import AreagameError, Player, Result
from areagame_memoir44._raid_plan import BRITISH, GERMAN


@frozen
class Match:
    """How a match came out. Each pair has the first player's game as the British, and then the second's."""

    results: tuple[Result, Result]

    @property
    def scores(self) -> tuple[float, float]:
        """What each player scored as the British."""
        return self.results[0].scores[BRITISH], self.results[1].scores[BRITISH]

    @property
    def winner(self) -> str | None:
        """ "first", "second", or None for a draw."""
        return {GERMAN: "first", BRITISH: "second"}.get(self.results[1].winner or "")


def play_match(
    first: "str | Player" = "standard",
    second: "str | Player" = "standard",
    *,
    seed: int | None = None,
    variants: Iterable[object] = (),
    rules: Iterable[str | PathLike[str] | Mapping[str, Any]] = (),
) -> Match:
    """Plays the raid twice, with `first` as the British and then as the Germans. The second game's seed is one more."""
    variants, rules = list(variants), list(rules)
    game = areagame.new_game("memoir44", seed, variants=variants, rules=rules)
    if BRITISH not in game.sides:
        raise AreagameError("A match is two games of the raid, so it takes no .m44 file.")
    opening = areagame.play(game, {BRITISH: first, GERMAN: second})
    to_beat = {"raid": {"to-beat": opening.scores[BRITISH]}}
    game = areagame.new_game("memoir44", game.seed + 1, variants=variants, rules=[*rules, to_beat])
    return Match((opening, areagame.play(game, {BRITISH: second, GERMAN: first})))
