"""Short imagined games that differ in one choice, and in as little else as can be."""

import hashlib
import math
import random
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from areagame._bots.features import Features, features, lead
from areagame._bots.guide import Dials, as_option
from areagame._bots.plans import Course, Plan, followed
from areagame._engine.game import Player, View
from areagame._engine.machine import Machine
from areagame._model.decisions import Decision
from areagame._model.errors import IllegalChoice, Notice, describe
from areagame._model.events import Event
from areagame._model.results import Result
from areagame._model.state import Unit
from areagame._rules.chance import Chance
from areagame._rules.dice import Dice
from areagame._rules.opponents import BY

DRAWS = range(2**31 - 1)
"""The seeds of imagined games."""
_IMAGINING = 12
"""The work of setting an imagined game up."""


def work(events: int, decisions: int) -> int:
    """A measure of play that follows its time, but is the same on any machine."""
    return events + 3 * decisions


class Stop(NamedTuple):
    """A point that a game has reached. The two dicts are by side."""

    turn: int
    features: Features
    leads: dict[str, float]
    wins: dict[str, float] | None
    """Once it is over: 1 for the winner, and 0 for any other."""

    @classmethod
    def ending(cls, result: Result, turn: int, sides: Sequence[str]) -> "Stop":
        wins = {side: float(result.winner == side) for side in sides}
        return cls(turn, {}, {side: lead(result.scores, side) for side in sides}, wins)


def stop_at(machine: Machine) -> Stop:
    ctx, result, sides = machine.ctx, machine.result, machine.rules.deciders
    if result is None:
        scores = ctx.scores()
        return Stop(ctx.turn, features(ctx), {side: lead(scores, side) for side in sides}, None)
    return Stop.ending(result, ctx.turn, sides)


@contextmanager
def left_out() -> Iterator[None]:
    """A fault that only an imagined game runs into does not end the real one."""
    try:
        yield
    except Exception as error:
        cause = describe(error.__cause__ or error)
        text = f"A bot left out an imagined game that crashed ({cause}). Look for it with: areagame check"
        warnings.warn(text, Notice, stacklevel=1)


class _LogWanted(BaseException):
    """Not an `Exception`, so that it passes through a bot's own handlers."""


class _Unlogged(View):
    """Imagined games keep no log, for speed, until a bot turns out to read it."""

    @property
    def events(self) -> Sequence[Event]:
        raise _LogWanted


class _Fated(Chance):
    """Fair dice that go with whom they concern: a unit's third shot is the same in each game, whenever it comes.

    With the game's own dice, one roll more or less would shift all the later ones of its phase.
    """

    def __init__(self, usual: Chance) -> None:
        vars(self).update(vars(usual), subject=None)  # its draws go on
        self._rolled: dict[str, int] = {}

    def begin_step(self, repeat: int, closing: bool) -> None:
        super().begin_step(repeat, closing)
        self.subject: str | None = None
        """The unit that a player or a doctrine last picked in this step."""

    def concerns(self, subject: object) -> None:
        unit = getattr(subject, "unit", subject)
        self.subject = unit.id if isinstance(unit, Unit) else None

    def faces(self, dice: Dice, purpose: str, side: str | None, about: object) -> tuple[int, ...]:
        subject = about if isinstance(about, str) else about.id if isinstance(about, Unit) else self.subject
        series = f"{self.seed}/{purpose}/{subject or self.state.turn}"
        self._rolled[series] = number = self._rolled.get(series, 0) + 1
        luck = int.from_bytes(hashlib.shake_128(f"{series}/{number}".encode()).digest(8 + 2 * dice.count))
        return tuple([luck // dice.sides**index % dice.sides + 1 for index in range(dice.count)])


class Cast(NamedTuple):
    """Who plays an imagined game."""

    bot: Player
    dials: Dials


class Rollout:
    """One imagined game, which a bot plays for every side, except where the viewer's plans answer."""

    def __init__(self, view: View, seed: int, plans: Sequence[Plan], cast: Cast, logged: bool) -> None:
        self._side, self.plans, self._cast = view.side, list(plans), cast
        self._machine = machine = view.imagine(seed, record=logged).machine
        self._viewer = View if logged else _Unlogged
        machine.spacing = math.inf
        machine.ctx.chance = self._luck = _Fated(machine.ctx.chance)
        self._before, self._decisions = self._events(), 0
        self.stops: list[Stop] = []
        """The first decision of each later turn, and the end if it came."""
        self.met = False
        """It came to the same position as the game that it is set against, and was left there."""

    def _events(self) -> int:
        record = self._machine.ctx.record
        return len(record.events) + record.dropped

    @property
    def work(self) -> int:
        return _IMAGINING + work(self._events() - self._before, self._decisions)

    def begins(self, course: Course) -> bool:
        """False if the secrets, dealt anew, do not allow it."""
        assert self._machine.decision is not None
        try:
            option = self._machine.decision.option(course.option.id)
        except IllegalChoice:
            return False
        if course.plan and course.plan not in self.plans:
            self.plans.insert(0, course.plan)
        self._take(Course(option, course.plan))
        return True

    def _take(self, course: Course) -> None:
        (option, plan), machine = course, self._machine
        if plan and plan.ends_with(option):
            self.plans.remove(plan)
        self._luck.subject = option.unit or self._luck.subject
        self._decisions += 1
        machine.choose(machine.meant(BY + option.by if option.by else option.id), "", "", False, "")

    def play(self, turn: int, until: float, against: "Rollout | None" = None) -> None:
        """From one turn to the start of another."""
        machine = self._machine
        while (decision := machine.decision) is not None:
            if machine.ctx.turn > turn:
                turn = machine.ctx.turn
                self.stops.append(stop := stop_at(machine))
                self.met = against is not None and self.plans in ([], against.plans) and stop in against.stops
                if self.met or turn >= until:
                    return
            self._answer(decision)
        self.stops.append(stop_at(machine))

    def play_out(self, every: int) -> dict[str, int]:
        """To the end, with a stop at each turn and at one decision in so many, or with 0 none. Counts decisions."""
        machine, turn = self._machine, -1
        luck = random.Random(machine.seed)  # at even intervals, most of the opening's decisions would never be stops
        while (decision := machine.decision) is not None:
            if every and (machine.ctx.turn > turn or luck.random() * every < 1):
                turn = machine.ctx.turn
                self.stops.append(stop_at(machine))
            self._answer(decision)
        self.stops.append(stop_at(machine))
        return machine.asked

    def _answer(self, decision: Decision) -> None:
        view = self._viewer(self._machine, decision.side, shared=True)
        view.dials = self._cast.dials.get(decision.side)
        course = followed(self.plans, view) if self.plans and view.side == self._side else None
        self._take(course or Course(as_option(self._cast.bot(view), decision)))


def trial(
    view: View, plans: Sequence[Plan], courses: Sequence[Course], cast: Cast, seed: int, turns: float
) -> list[Rollout]:
    """One imagined game for each course, with the same luck, for so many turns with this one. None if one crashes.

    One with no stops could not be played.
    """
    with left_out():
        for logged in (False, True):
            with suppress(_LogWanted):
                games = [Rollout(view, seed, plans, cast, logged) for _ in courses]
                for game, course in zip(games, courses, strict=True):
                    if (game is games[0] or games[0].stops) and game.begins(course):
                        game.play(view.turn, view.turn + turns, None if game is games[0] else games[0])
                return games
    return []


def whole_game(view: View, cast: Cast, seed: int, every: int = 0) -> tuple[Rollout, dict[str, int]]:
    """An imagined game played out, and each side's count of decisions."""
    with suppress(_LogWanted):
        game = Rollout(view, seed, (), cast, logged=False)
        return game, game.play_out(every)
    game = Rollout(view, seed, (), cast, logged=True)
    return game, game.play_out(every)
