"""How a side may expect its game to end, from what that side knows."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from areagame._bots.judging import Prospect, prospect
from areagame._bots.knowledge import Origin, knowledge_of
from areagame._engine.game import View
from areagame._model.errors import AreagameError, blamed_on
from areagame._model.text import percent
from areagame._session.session import Session

_USUAL_SPEED = 20_000
"""The work of a second, where no training has timed the game."""
_LEAST_GAMES, _MOST_GAMES = 12, 200
_FORECAST_SECONDS = 0.8


class Judge:
    """What the coach knows of a game. A value that was learnt under other rules would mislead, so it is not used."""

    def __init__(self, view: View) -> None:
        known = knowledge_of(view.setup, view.rules)
        fits = known.value is not None and view.side in known.value.sides and known.rules == Origin.of(view.rules)
        self.knowledge = known if fits else evolve(known, value=None, horizon=0)
        self.is_trained = fits
        self.speed = known.pace.work / known.pace.seconds if known.games else _USUAL_SPEED
        """The work of a second. Budgets go by this and by no clock, so the figures are the same on any machine."""

    def games(self, seconds: float) -> int:
        """How many whole games to imagine in about so long."""
        return min(max(round(seconds * self.speed / self.knowledge.pace.work), _LEAST_GAMES), _MOST_GAMES)

    def prospect(self, view: View, seconds: float = _FORECAST_SECONDS) -> Prospect:
        return prospect(view, None, self.knowledge, self.games(seconds))


def measure(view: View, leads: Iterable[float]) -> str:
    """What a side's lead is called: "score" if no other side has one, and "" in a game that keeps none."""
    if not (view.score() or any(leads)):
        return ""
    return "score" if [*view.scores()] == [view.side] else "lead"


def as_percent(chance: float) -> str:
    return percent(Fraction(chance))


def as_points(points: float, sign: str = "-") -> str:
    return f"{round(points, 1) + 0.0:{sign}.1f}"


class Forecast(NamedTuple):
    chance: float
    lead: float
    text: str
    basis: str


def forecast(session: Session) -> Callable[[], Forecast]:
    """For the side at the screen. Returns the thinking, which can run in another thread while the game goes on."""
    if session.reader is None:
        raise AreagameError("The coach speaks to the side at the screen, and there is none now.")
    view = session.game.clone().view(session.reader)

    def think() -> Forecast:
        with blamed_on(view.rules.id, "to judge the game"):
            judge = Judge(view)
            lead, chance = judge.prospect(view)
            called = measure(view, [lead])
        basis = f"It is rough: the mean of {judge.games(_FORECAST_SECONDS)} games that the bot played on from here."
        if view.result is not None:
            basis = "The game is over."
        elif judge.is_trained:
            basis = "It is learnt from the expert's games, and expects play like the expert's from every side."
        if view.result is None:
            chance = min(max(chance, 0.001), 0.999)
        expected = f" Expected {called}: {as_points(lead, '+' if called == 'lead' else '-')}." * bool(called)
        return Forecast(chance, lead, f"Chance of winning: {as_percent(chance)}.{expected}", basis)

    return think
