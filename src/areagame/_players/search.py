"""The `search` player: it tries the options in imagined games, and overrules its guide only on good evidence."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import frozen

from areagame._engine.view import View
from areagame._model.decisions import DICE, Option
from areagame._model.errors import AreagameError, IllegalChoice
from areagame._players.pacing import guide_of, guided, lead, pace_of

ROLLOUTS = 64
LEAST_ROLLOUTS, MOST_ROLLOUTS = 16, 100_000
BAR = 1.5
"""By how many standard errors a rival must beat the guide's option."""
_LEAST_PAIRS = 4
_DRAWS = range(2**31 - 1)


class Advice(NamedTuple):
    """An option, and what the search found."""

    option: Option[Any]
    reason: str
    overrules: bool = False


@frozen
class Search:
    """A player that makes at most `rollouts` imagined games for one decision."""

    rollouts: int = ROLLOUTS

    def __call__(self, view: View) -> Option[Any]:
        usual = _usual(view)
        assert view.decision is not None
        if view.decision.petty or view.side == DICE:
            return usual
        if view.pick(_DRAWS) >= len(_DRAWS) * pace_of(view).chance(view.decision.kind, view.turn):
            return usual
        advice = self._weigh(view, usual)
        # All sides read a reason, and the option that it is for may be a secret.
        return advice.option.because(advice.reason) if advice.overrules and not view._rules.dealers else advice.option

    def advise(self, view: View) -> Advice:
        """For a hint: searches this decision, however little it seems to matter."""
        usual = _usual(view)
        return Advice(usual, "a die is left to chance") if view.side == DICE else self._weigh(view, usual)

    def _weigh(self, view: View, usual: Option[Any]) -> Advice:
        trials = _Trials(view, usual)
        rival = _best_rival(trials, _rivals(view, usual, self.rollouts // 8), self.rollouts // 2)
        if rival is not None:
            # The rival was picked for its luck as well as its worth, so it is judged on new games alone.
            gains = _duel(trials, rival, (self.rollouts - trials.played) // 2)
            if _standing(gains) > (BAR if "standard" in view._rules.players else 0):
                better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
                found = f"better than the usual choice in {better} of {len(gains)} imagined games, and worse in {worse}"
                return Advice(rival, found, overrules=True)
        return Advice(usual, usual._reason or f"nothing did clearly better in {trials.played} imagined games")


def _usual(view: View) -> Option[Any]:
    """The guide's choice."""
    if view.decision is None:
        raise AreagameError("The player search was given a view with no decision to take.")
    if view.side == DICE:
        return view.pick(view.decision.options)
    answer = guide_of(view._rules)(view)
    return view.decision.option(answer) if isinstance(answer, str) else answer


def _rivals(view: View, usual: Option[Any], most: int) -> list[Option[Any]]:
    """The other options, or a sample of them that takes from each sort in turn: moves, shots and so on."""
    assert view.decision is not None
    sorts: dict[object, list[Option[Any]]] = {}
    for option in view.decision.options:
        if option.id != usual.id:
            sorts.setdefault(option._text, []).append(option)
    rivals: list[Option[Any]] = []
    while len(rivals) < most and (piles := [pile for pile in sorts.values() if pile]):
        while piles and len(rivals) < most:
            pile = piles.pop(view.pick(range(len(piles))))
            rivals.append(pile.pop(view.pick(range(len(pile)))))
    return rivals


class _Trials:
    """Rollouts from one view. Options are compared in the same imagined game, so that they share its luck."""

    def __init__(self, view: View, usual: Option[Any]) -> None:
        self.view = view
        self.usual = usual
        self.played = 0
        self._win = pace_of(view).spread / 2 or 1

    def gains(self, rivals: Sequence[Option[Any]]) -> list[float]:
        """By how much each rival beats the guide's option, in one more imagined game."""
        seed = self.view.pick(_DRAWS)
        usual, *others = (self._worth(option, seed) for option in (self.usual, *rivals))
        return [0 if usual is None or other is None else other - usual for other in others]

    def _worth(self, option: Option[Any], seed: int) -> float | None:
        """The final lead, and more for a win. None if the secrets, dealt anew, do not allow the option."""
        self.played += 1
        game = self.view.imagine(seed, record=False)
        try:
            game.choose(option.id)
        except IllegalChoice:
            return None
        deque(guided(game), maxlen=0)
        result, side = game.result, self.view.side
        assert result is not None
        return lead(result.scores, side) + (
            0 if result.winner is None else self._win * (2 * (result.winner == side) - 1)
        )


def _best_rival(trials: _Trials, rivals: list[Option[Any]], budget: int) -> Option[Any] | None:
    """Successive halving. None once no rival is ahead of the guide."""
    totals = dict.fromkeys(rivals, 0.0)
    while len(rivals) > 1:
        rounds = math.ceil(math.log2(len(rivals)))
        for _ in range(max(1, (budget - trials.played) // rounds // (len(rivals) + 1))):
            for rival, gain in zip(rivals, trials.gains(rivals), strict=True):
                totals[rival] += gain
        rivals = sorted(rivals, key=lambda rival: -totals[rival])[: (len(rivals) + 1) // 2]
        if trials.played > budget // 2 and totals[rivals[0]] <= 0:
            return None
    return rivals[0] if rivals else None


def _duel(trials: _Trials, rival: Option[Any], pairs: int) -> list[float]:
    """The rival's gains over the guide. It stops early for a rival that is not ahead."""
    gains: list[float] = []
    while len(gains) < pairs and (len(gains) < max(_LEAST_PAIRS, pairs // 3) or sum(gains) > 0):
        gains += trials.gains([rival])
    return gains


def _standing(gains: Sequence[float]) -> float:
    """The mean gain in standard errors, less a share for Student's fatter tails where the games are few."""
    if len(gains) < 2 or sum(gains) <= 0:
        return 0
    error = statistics.stdev(gains) / math.sqrt(len(gains))
    return statistics.fmean(gains) / error * (1 - 1 / len(gains)) if error else math.inf
