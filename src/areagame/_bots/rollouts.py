"""Imagined games that differ in one choice, and in as little else as can be."""

import hashlib
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from areagame._bots.pacing import IMAGINING, guide_of, lead, left_out, work
from areagame._bots.plans import Plan, followed
from areagame._engine.game import View
from areagame._model.errors import IllegalChoice
from areagame._model.events import Event
from areagame._model.fields import plain
from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._rules.chance import Chance
from areagame._rules.dice import Dice


class Course(NamedTuple):
    """An option, and the plan that it begins, if any."""

    option: Option[Any]
    plan: Plan | None = None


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


class _Rollout:
    """One imagined game, which the guide plays for every side, except where the viewer's plans answer."""

    def __init__(self, view: View, seed: int, plans: Sequence[Plan], last_turn: float, logged: bool) -> None:
        self.side, self.plans = view.side, list(plans)
        self.game, self.viewer = view.imagine(seed, record=logged), View if logged else _Unlogged
        self.machine = self.game.machine
        self.machine.spacing, self.machine.last_turn = math.inf, int(min(self.machine.last_turn, last_turn))
        self.ctx = self.machine.ctx
        self.ctx.chance = self.luck = _Fated(self.ctx.chance)
        self._before = self._events()
        self.decisions = 0

    def _events(self) -> int:
        return len(self.ctx.record.events) + self.ctx.record.dropped

    def work(self) -> int:
        return IMAGINING + work(self._events() - self._before, self.decisions)

    def begins(self, course: Course) -> bool:
        try:
            self.take(course.option.id, course.plan)
        except IllegalChoice:
            return False
        return True

    def take(self, answer: Option[Any] | str, plan: Plan | None = None) -> None:
        assert self.machine.decision is not None
        option = self.machine.decision.option(answer) if isinstance(answer, str) else answer
        if plan and plan.ends_with(option):
            self.plans.remove(plan)
        self.luck.subject = option.unit or self.luck.subject
        self.decisions += 1
        self.game.answer(option)

    def play_through(self, turn: int, phase: str | None) -> None:
        """To the end of a phase, or with None of the turn."""
        machine, state, guide = self.machine, self.ctx.state, guide_of(self.machine.rules)
        while machine.decision is not None and state.turn <= turn and phase in (None, state.phase):
            view = self.viewer(machine, machine.decision.side, shared=True)
            if self.plans and view.side == self.side and (step := followed(self.plans, view)):
                self.take(step[1], step[0])
            else:
                self.take(guide(view))
        self.plans = [plan for plan in self.plans if plan.until >= state.turn]

    def has_met(self, other: "_Rollout") -> bool:
        """Whether the two have come to the same position."""
        ours, theirs = self.ctx.state, other.ctx.state
        return (
            (ours.turn, self.machine.cursor, self.plans) == (theirs.turn, other.machine.cursor, other.plans)
            and [(key, unit.place) for key, unit in ours.units.items()]
            == [(key, unit.place) for key, unit in theirs.units.items()]
            and all(plain(part) == plain(theirs.parts[kind]) for kind, part in ours.parts.items())
            and all(plain(unit) == plain(theirs.units[key]) for key, unit in ours.units.items())
        )

    def worth(self, win: float) -> float:
        result, side = self.machine.result, self.side
        assert result is not None
        return lead(result.scores, side) + (0 if result.winner is None else win if result.winner == side else -win)


class Trial(NamedTuple):
    """What came of one imagined game for each course."""

    gains: list[float]
    """By how much each later course beat the first: in final lead, and a bonus for a win."""
    work: int


def trial(
    view: View, plans: Sequence[Plan], courses: Sequence[Course], seed: int, win: float, turns: float = math.inf
) -> Trial:
    """Plays the courses side by side. After `turns` turns, this one included, a game is scored as if time had run out.

    A course gains nothing if its game meets the first, which ends it early, or if the secrets, dealt anew, do not
    allow it. None gains if one of the games crashes.
    """
    games: list[_Rollout] = []
    gains, last_turn = [0.0] * (len(courses) - 1), view.turn + turns - 1
    orders = [[each.plan, *plans] if each.plan else plans for each in courses]
    with left_out():
        for logged in (False, True):
            with suppress(_LogWanted):
                games = [_Rollout(view, seed, each, last_turn, logged) for each in orders]
                gains = _gains(view, games, courses, win)
                break
    return Trial(gains, sum(game.work() for game in games))


def _gains(view: View, games: Sequence[_Rollout], courses: Sequence[Course], win: float) -> list[float]:
    begun = [game for game, course in zip(games, courses, strict=True) if game.begins(course)]
    base, *rivals = games
    apart = begun[1:] if base in begun else []
    turn = view.turn
    phase: str | None = view.state.phase
    while apart and not all(each.game.over for each in (base, *apart)):
        for each in (base, *apart):
            each.play_through(turn, phase)
        apart = [each for each in apart if each.game.over or not each.has_met(base)]
        turn, phase = turn + (phase is None), None
    return [rival.worth(win) - base.worth(win) if rival in apart else 0 for rival in rivals]
