"""Runs phases, by hand and with no event loop, from a checkpoint through a journal to the next decision."""

import inspect
from collections import deque
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from areagame._engine.corrections import correct, deal_anew
from areagame._engine.history import Checkpoint, Cursor, Entry, Link
from areagame._engine.recipe import Recipe, several
from areagame._model.decisions import DICE, Decision, Option
from areagame._model.errors import AreagameError, PluginError, hint
from areagame._model.events import seen_by
from areagame._model.results import Result
from areagame._rules.context import Context, PlayEnds
from areagame._rules.dice import Dice
from areagame._rules.phases import Phase
from areagame._rules.ruleset import CLOSING, SETUP, TURN, RuleSet

MOST_REPEATS = 10_000
MOST_DEALS = 1000
_HIGHEST_FACE = _MOST_GUESSES = 1000
SILENT = "silent"
"""The note of an entry that imagines without recording."""


class Setup(NamedTuple):
    """What a game starts from."""

    recipe: Recipe
    rules: RuleSet
    seed: int
    manual: bool = False
    strict: bool = False
    record: bool = True

    def start(self) -> Checkpoint:
        return Checkpoint(self.rules.empty_state(), Cursor(), {}, 0, [], 0, self.seed, self.manual, self.record)


class Moment(NamedTuple):
    """A point in a game's past, which can be played up to again."""

    setup: Setup
    link: Link

    def decision(self) -> Decision | None:
        return Machine.at(self.setup, self.link).decision


class _NeedsDie(BaseException):
    """Unwinds a step that rolls with no typed die left."""


class Machine:
    """One run of a game. It only goes forward: to go back, make another with `at`."""

    def __init__(self, setup: Setup, checkpoint: Checkpoint, head: Link) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.head = head
        self.cursor = checkpoint.cursor
        self.asked = checkpoint.asked.copy()
        self.seed = checkpoint.seed
        self.ctx = Context(
            setup.rules,
            checkpoint.state.copy(),
            checkpoint.log[: checkpoint.logged],
            str(checkpoint.seed),
            checkpoint.record,
        )
        self.ctx._disclosures = checkpoint.disclosures
        if checkpoint.manual:
            self.ctx._typed_die = self._typed_die
        self.decision: Decision | None = None
        self.result: Result | None = None
        self.thrifty = False
        """Takes one checkpoint a turn and not one a phase, for play that nobody is likely to clone or undo."""
        self.last_turn = setup.rules.victory.last_turn
        """An imagined game may be cut short."""
        self._checkpointed_turn = -1
        self._feed: deque[Entry] = deque()
        self._guesses: list[int] = []
        self._guessed_at: int | None = None
        self._phase: Phase
        self._paused: Coroutine[Decision, Option[Any] | None, bool | None] | None = None

    @classmethod
    def at(cls, setup: Setup, head: Link, then: Entry | None = None) -> "Machine":
        """The game as it stood at a link, or after one more entry."""
        checkpoint, journal = head.since_checkpoint()
        if then is not None:
            journal.append(then)
            head = Link(head, then, None, () if then.kind == "imagine" else head.orders)
        machine = cls(setup, checkpoint or setup.start(), head)
        machine.replay(journal)
        return machine

    def replay(self, journal: Iterable[Entry]) -> None:
        feed = self._feed
        feed.extend(entry for entry in journal if entry.kind != "order")
        self._run(None)
        while feed:
            entry = feed.popleft()
            if self.decision is None or entry.kind == "die":
                raise AreagameError(f'The game does not ask for the recorded {entry.kind} "{entry.id}".')
            if entry.kind == "choice":
                self._take(self.decision.option(entry.id), entry)
            else:
                self._intervene(entry, self.decision)

    def enter(self, entry: Entry) -> "Machine":
        """The game after one recorded entry: this machine, unless the step has to be run again."""
        if entry.kind == "order":
            self.head = Link(self.head, entry, None, self.head.orders)
        elif entry.kind == "choice" and self.decision is not None:
            self.choose(self.decision.option(entry.id), entry.note, entry.rule, entry.by_order, entry.memo)
        else:
            return Machine.at(self.setup, self.head, entry)
        return self

    def choose(self, option: Option[Any], reason: str, rule: str, by_order: bool, memo: str) -> None:
        """Answers the pending decision, which is not a die."""
        decision, head = self.decision, self.head
        assert decision is not None
        decision._adviser.past = Moment(self.setup, head)
        entry = Entry("choice", decision.side, option.id, self.ctx._disclosures, reason, by_order, rule, memo)
        self.head = Link(head, entry, None, head.orders)
        self._take(option, entry)

    def _take(self, option: Option[Any], entry: Entry) -> None:
        if entry.note and self.decision is not None:
            owner = self.decision.side if self.decision.secret else None
            rule = entry.rule or self.decision.rule
            self.ctx.log(rule, "{}: {}.", option._title, entry.note, kind="reason", minor=True, secret=owner)
        self._run(option)

    # The sequence of play

    def _run(self, answer: Option[Any] | None) -> None:
        """Goes on until there is a decision or a result."""
        self.decision = None
        while self.result is None:
            try:
                again = self._begin_phase() if self._paused is None else None
                if self._paused is not None:
                    self._pause_at(self._paused.send(answer))
                    return
            except StopIteration as finished:
                if self._paused is None:
                    raise
                again = finished.value
            except PlayEnds as ending:
                self._end_phase(False, str(ending))
                answer = None
                continue
            except _NeedsDie as need:
                self._paused = None
                self._pause_at(need.args[0])
                self._guard_roll(need.args[0])
                return
            if self.result is None:
                self._end_phase(again is True, None)
            answer = None

    def _pause_at(self, decision: Decision) -> None:
        if not isinstance(decision, Decision):
            raise PluginError("a phase may await only ctx.ask and other rules.")
        number = self.asked.get(decision.side)
        if number is None and decision.side not in (*self.rules.deciders, DICE):
            advice = hint(decision.side, self.rules.deciders)
            raise PluginError(f'"{decision.side}" is asked a question, but is no side that decides. {advice}')
        decision.number = self.asked[decision.side] = (number or 0) + 1
        self.decision = decision

    def _begin_phase(self) -> bool | None:
        ctx, stages = self.ctx, self.rules.stages
        while self.cursor.number >= len(stages[self.cursor.stage]):
            if self.cursor.stage == CLOSING:
                self.result = self._outcome()
                return None
            self._next_turn()
        phase = self._phase = stages[self.cursor.stage][self.cursor.number]
        ctx.state.phase = phase.id
        if (phase._asks or ctx._typed_die is not None) and not self._feed:
            self._checkpoint()
        ctx._begin_step(self.cursor.repeat, self.cursor.stage == CLOSING)
        outcome = phase.run(ctx)
        if outcome is None or not inspect.iscoroutine(outcome):
            return outcome is True
        self._paused = outcome
        return None

    def _next_turn(self) -> None:
        state = self.ctx.state
        if self.cursor.stage == TURN and state.turn >= self.last_turn:
            self.cursor = Cursor(CLOSING, ending="The last turn is over.")
        else:
            state.turn += 1
            self.cursor = Cursor(TURN)

    def _end_phase(self, again: bool, ending: str | None) -> None:
        self._paused = None
        ctx, (stage, number, repeat, ended), ends = self.ctx, self.cursor, self.rules.victory.ends
        if ctx._unlogged:
            ctx._log_stray_dice(self._phase.rule)
        if ending is None and stage == TURN and ends is not None:
            ending = ends(ctx)
        if ending is not None and stage in (SETUP, TURN):
            self.cursor = Cursor(CLOSING, ending=ending)
        elif not again:
            self.cursor = Cursor(stage, number + 1, 0, ended)
        elif repeat < MOST_REPEATS:
            self.cursor = Cursor(stage, number, repeat + 1, ended)
        else:
            raise PluginError(f'the phase "{self._phase.id}" is endless: it asked {MOST_REPEATS:,} times to run again.')

    def _outcome(self) -> Result:
        ctx, victory = self.ctx, self.rules.victory
        scores = ctx.scores()
        judged = victory.winner(ctx, scores)
        if not isinstance(judged, tuple | list) or len(judged) != 2:
            raise PluginError(f"a Victory's winner must give a side or None, and a sentence, not {judged!r:.40}.")
        winner, why = judged
        measures = dict(victory.measures(ctx)) if victory.measures else {}
        cited = tuple(several(victory.rule))
        return Result(winner, f"{self.cursor.ending} {why}".strip(), scores, ctx.score(), measures, cited)

    def _checkpoint(self) -> None:
        ctx, head = self.ctx, self.head
        if self.thrifty and (self._checkpointed_turn == ctx.state.turn or not ctx._record):
            return
        self._checkpointed_turn = ctx.state.turn
        checkpoint = Checkpoint(
            ctx.state.copy(),
            self.cursor,
            self.asked.copy(),
            ctx._disclosures,
            ctx._events,
            len(ctx._events),
            self.seed,
            ctx._typed_die is not None,
            ctx._record,
        )
        # Nobody can go back to a checkpoint after which nothing was entered.
        self.head = Link(head if head.checkpoint is None else head.before, None, checkpoint, head.orders)

    # The player's own dice

    def _typed_die(self, dice: Dice, index: int, purpose: str, side: str | None) -> int:
        while self._feed and self.ctx._typed_die is not None:
            entry = self._feed.popleft()
            if entry.kind == "die" and entry.id in map(str, range(1, dice.sides + 1)):
                self.asked[DICE] = self.asked.get(DICE, 0) + 1
                self.ctx._disclosures += 1
                return int(entry.id)
            if entry.kind in ("choice", "die"):
                raise AreagameError(f'The game asks for a d{dice.sides} where "{entry.id}" is recorded.')
            self._intervene(entry, None)
        if self.ctx._typed_die is None:  # an imagined game rolls for itself from here
            return self.ctx._face(dice.sides)
        if self._guesses and len(self.ctx._events) == self._guessed_at:
            return min(self._guesses.pop(), dice.sides)
        raise _NeedsDie(_die_decision(dice, index, purpose, self._phase.rule, side))

    def _guard_roll(self, die: Decision) -> None:
        """A roll is as secret as the event that will tell of it, so this tries it with low faces and with high."""
        if self._guessed_at is not None or not self.rules.dealers:
            return
        for face in (1, _HIGHEST_FACE):
            checkpoint, journal = self.head.since_checkpoint()
            trial = Machine(self.setup, checkpoint or self.setup.start(), self.head)
            trial._guesses, trial._guessed_at = [face] * _MOST_GUESSES, len(self.ctx._events)
            with suppress(Exception):  # the real roll will run into it, and be blamed
                trial.replay(journal)
            for event in trial.ctx._events[trial._guessed_at :][:1]:
                if event._secret is not None:
                    die.roller, die.secret = event._secret[0], True

    # Changes under a paused phase

    def _intervene(self, entry: Entry, pending: Decision | None) -> None:
        if entry.kind == "imagine":
            self._imagine(entry, pending)
            return
        correct(self.ctx, entry, self._phase.rule, self._paused)
        if pending is not None:
            self.decision = pending._asked_afresh()
            if not self.decision.options:
                raise AreagameError(f'It would leave no answer to "{pending.prompt}". Answer that first.')
            if len(self.decision.options) == 1:
                self._run(self.decision.options[0])

    def _imagine(self, entry: Entry, pending: Decision | None) -> None:
        ctx, side = self.ctx, entry.side or None
        self.seed = int(entry.id)
        self.asked = {each: count for each, count in self.asked.items() if each == side}
        ctx._seed, ctx._typed_die, ctx._disclosures = entry.id, None, 0
        ctx._begin_step(self.cursor.repeat, self.cursor.stage == CLOSING)
        ctx._events, ctx._record = seen_by(ctx._events, side), False
        for _ in range(MOST_DEALS if self.rules.dealers else 0):
            deal_anew(ctx, side)
            ctx._unlogged = ()
            self.decision = pending and pending._asked_afresh()
            if self.decision is None or len(self.decision.options) > 1:
                break
        ctx._record = entry.note != SILENT
        if self.decision is not None:
            self.decision.number = self.asked.setdefault(self.decision.side, 1)
            if len(self.decision.options) < 2:
                raise PluginError(
                    f'areagame_secrets never deals a position in which "{self.decision.prompt}" is asked.'
                )


def _die_decision(dice: Dice, index: int, purpose: str, rule: str, side: str | None) -> Decision:
    rest = dice.count - index
    which = f" ({', '.join(dice.names[index:])})" if dice.names else ""
    more = " more" if index else ""
    faces = [f"{face} ({symbol})" for face, symbol in enumerate(dice.faces, 1)] or range(1, dice.sides + 1)
    options = [Option(str(face), str(label), value=face) for face, label in enumerate(faces, 1)]
    decision = Decision(DICE, "die", rule, f"Roll {rest}d{dice.sides}{more}{which} for {purpose}.", (), lambda: options)
    decision.dice, decision.roller = (dice.sides,) * rest, side
    return decision
