"""Runs phases, by hand and with no event loop, from a checkpoint through a journal to the next decision."""

import types
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from areagame._engine import revisions
from areagame._engine.corrections import correct, deal_anew
from areagame._engine.history import Checkpoint, Cursor, Entry, History, Setup
from areagame._engine.own_dice import BY_SEED, HIGHEST, LOWEST, Hands, NeedsDie, OwnDice, WantedDraw, WantedRoll
from areagame._engine.requests import request
from areagame._model.decisions import DICE, Decision
from areagame._model.errors import AreagameError, PluginError, hint
from areagame._model.events import Event, seen_by
from areagame._model.options import Option
from areagame._model.results import Result
from areagame._model.secrets import as_known_to
from areagame._model.text import Phrase
from areagame._plugins.assembly import build
from areagame._plugins.recipe import several
from areagame._rules.chance import Chance
from areagame._rules.context import Context, PlayEnds
from areagame._rules.opponents import BY, Opponent, hides
from areagame._rules.phases import Phase
from areagame._rules.record import Record
from areagame._rules.ruleset import CLOSING, SETUP, TURN
from areagame._rules.viewpoint import Viewpoint

SPACING = 32
"""The entries between two checkpoints, in a game that nobody has copied or saved."""
MOST_REPEATS = 10_000
MOST_DEALS = 1000
_MOST_GUESSES = 1000
SILENT = "silent"
"""The note of an entry that imagines without recording."""

_new = tuple.__new__  # makes a named tuple in half the time that calling its class does


class Moment(NamedTuple):
    """A point in a game's past, which can be played up to again."""

    setup: Setup
    link: History

    def decision(self) -> Decision | None:
        return Machine.at(self.setup, self.link).decision


class _Foreseen(BaseException):
    """Unwinds a guess at the event that tells of it."""


class Machine:
    """One run of a game. It only goes forward: to go back, make another with `at`."""

    def __init__(self, setup: Setup, base: History, checkpoint: Checkpoint | None = None) -> None:
        checkpoint = checkpoint or base.checkpoint
        self._is_trusted = checkpoint is not None  # a save's early entries may lead elsewhere under mended rules
        checkpoint = checkpoint or setup.start()
        self.setup = setup
        self.recipe, self.rules, self.seed, hands, _ = checkpoint.setup
        self.head = base
        self.cursor = checkpoint.cursor
        self.asked = checkpoint.asked.copy()
        chance = Chance(self.seed, checkpoint.state.copy(), checkpoint.disclosures)
        self.ctx = Context(self.rules, chance, Record(checkpoint.log[: checkpoint.logged], checkpoint.record))
        self.decision: Decision | None = None
        self.result: Result | None = None
        self.spacing: float = SPACING
        self._take_up(hands)
        self.last_turn = self.rules.victory.last_turn
        """An imagined game may be cut short."""
        self._entered = 0
        self._feed: deque[History] = deque()
        self._last_step: History | None = None
        self._guesses: list[str] | None = None
        self._is_guessing = self._is_dealing = False
        self._phase: Phase
        self._paused: Coroutine[Decision, Option[Any] | None, bool | None] | None = None

    @classmethod
    def at(cls, setup: Setup, head: History, then: Entry | None = None) -> "Machine":
        """The game as it stood at a link, or after one more entry. It leaves a checkpoint at the start of that step."""
        base, journal = (head if then is None else head.then(then)).since_checkpoint()
        machine = cls(setup, base)
        machine.replay(journal)
        return machine

    def replay(self, journal: Sequence[History]) -> None:
        self._feed.extend(journal)
        self._last_step = next((link for link in (*journal[::-1], self.head) if link.step), None)
        self._run(None)
        while (entry := self._next_entry()) is not None:
            if (self.decision is None and entry.kind != "note") or entry.kind == "die":
                raise AreagameError(f'The game does not ask for the recorded {entry.kind} "{entry.id}".')
            if entry.kind == "choice":
                self._take(self.meant(entry.id), entry)
            else:
                self._intervene(entry, self.decision)

    def _next_entry(self) -> Entry | None:
        while self._feed:
            self.head = self._feed.popleft()
            if (entry := self.head.entry) is not None and entry.kind != "order":
                return entry
        return None

    def enter(self, entry: Entry) -> "Machine":
        """The game after one recorded entry: this machine, unless the step has to be run again."""
        if entry.kind == "order":
            self.head = self.head.then(entry)
        elif entry.kind == "choice" and self.decision is not None:
            self.choose(self.meant(entry.id), entry.note, entry.rule, entry.by_order, entry.memo)
        else:
            return Machine.at(self.setup, self.head, entry)
        return self

    def meant(self, id: str) -> Option[Any] | Opponent:
        """The option of the pending decision with an id, or the printed opponent that the id leaves it to."""
        assert self.decision is not None
        opponent = self.rules.opponents.get(id[1:]) if id.startswith(BY) and self.decision.side != DICE else None
        return opponent or self.decision.option(id)

    def is_final(self, entry: Entry) -> bool:
        """Whether strict undo can no longer take it back."""
        return self.setup.strict and entry.disclosures != self.ctx.chance.disclosures

    def choose(self, option: Option[Any] | Opponent, reason: str, rule: str, by_order: bool, memo: str) -> None:
        """Answers the pending decision, which is not a die."""
        decision, head = self.decision, self.head
        assert decision is not None
        id = option.id if isinstance(option, Option) else BY + option.id
        entry = _new(Entry, ("choice", decision.side, id, self.ctx.chance.disclosures, reason, by_order, rule, memo))
        self.head = History(head, entry, head.orders)
        self._entered += 1
        self._take(option, entry, _new(Moment, (self.setup, head)))

    def _take(self, answer: Option[Any] | Opponent, entry: Entry, past: Moment | None = None) -> None:
        decision = self.decision
        assert decision is not None
        try:
            option = answer if isinstance(answer, Option) else self._left_to(answer, decision)
        except NeedsDie as need:
            self._ask_for(need.args[0])
            return
        finally:
            decision.question.past = past
        if entry.note:
            owner = decision.side if decision.secret else None
            rule, title = entry.rule or decision.rule, Phrase(option.template, option.args)
            self.ctx.log(rule, "{}: {}.", title, entry.note, kind="reason", minor=True, secret=owner)
        self._run(option)

    def _left_to(self, opponent: Opponent, decision: Decision) -> Option[Any]:
        ctx, known = self.ctx, Viewpoint(self.rules, decision.side)
        known.decision = decision
        known.state = as_known_to(ctx.state, decision.side) if self.rules.has_secrets else ctx.state
        option, path = opponent.answer(ctx, known, decision)
        owner = decision.side if decision.secret or hides(known, option) else None
        minor = decision.petty or path.is_routine
        ctx.log(path.rule, "{}: {}.", option.title, path, kind="reason", minor=minor, secret=owner)
        return option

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
            except NeedsDie as need:
                self._ask_for(need.args[0])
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
        stage, number, repeat, _ = self.cursor
        while number >= len(stages[stage]):
            if stage == CLOSING:
                self._mark_step()  # so that a finished game stays as it ended, whatever rule is mended later
                self.result = self._outcome()
                return None
            self._next_turn()
            stage, number, repeat, _ = self.cursor
        phase = self._phase = stages[stage][number]
        ctx.state.phase = phase.id
        if phase.asks or self.manual:
            self._mark_step()
        ctx.chance.begin_step(repeat, stage == CLOSING)
        outcome = phase.run(ctx)
        if not isinstance(outcome, types.CoroutineType):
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
        if ctx.record.dice:
            ctx.log_stray_dice(self._phase.rule)
        if ending is None and stage == TURN and ends is not None:
            ending = ends(ctx)
        if ending is not None and stage in (SETUP, TURN):
            self.cursor = Cursor(CLOSING, ending=ending)
        elif not again:
            self.cursor = _new(Cursor, (stage, number + 1, 0, ended))
        elif repeat < MOST_REPEATS:
            self.cursor = _new(Cursor, (stage, number, repeat + 1, ended))
        else:
            raise PluginError(f'the phase "{self._phase.id}" is endless: it asked {MOST_REPEATS:,} times to run again.')

    def _outcome(self) -> Result:
        ctx, victory = self.ctx, self.rules.victory
        scores = ctx.scores()
        judged = victory.winner(ctx, scores)
        if not isinstance(judged, tuple | list) or len(judged) != 2:
            raise PluginError(f"a Victory's winner must give a side or None, and a sentence, not {judged!r:.40}.")
        winner, why = judged
        if winner is not None and winner not in (sides := [side.id for side in self.rules.sides]):
            raise PluginError(f'the winner is "{winner}", which is no side. {hint(str(winner), sides)}')
        measures = dict(victory.measures(ctx)) if victory.measures else {}
        cited = tuple(several(victory.rule))
        return Result(winner, f"{self.cursor.ending} {why}".strip(), scores, ctx.score(), measures, cited)

    # Checkpoints

    def checkpoint_this_step(self) -> None:
        """Makes sure of a checkpoint at the start of the present step, and takes one at each from now on."""
        self.spacing = 0
        link = next((link for link in self.head.back() if link.step or link.checkpoint), None)
        if link is not None and not _is_checkpointed(link):
            Machine.at(self.setup, self.head)

    def _mark_step(self) -> None:
        ctx, head = self.ctx, self.head
        step = ctx.state.turn, self.cursor
        if head is self._last_step:
            is_due = head.step == step
        else:
            head.step, is_due = step, not self._feed and self._entered >= self.spacing
        if is_due and self._is_trusted and not _is_checkpointed(head):
            self._entered, log = 0, ctx.record.events
            now = Setup(self.recipe, self.rules, self.seed, self.hands, self.setup.strict)
            state, asked, disclosures = ctx.state.copy(), self.asked.copy(), ctx.chance.disclosures
            head.checkpoint = Checkpoint(now, state, self.cursor, asked, disclosures, log, len(log), ctx.record.is_kept)

    # The player's own dice

    def _take_up(self, hands: Hands) -> None:
        self.hands, self.manual = hands, hands.are_used
        if self.manual:
            self.spacing = 0
            if not isinstance(self.ctx.chance, OwnDice):
                self.ctx.chance = OwnDice(self.ctx.chance, self._typed)

    def _typed(self, is_by_hand: Callable[[Hands], bool]) -> str | None:
        while not self._is_guessing:
            if self._is_dealing or not is_by_hand(self.hands):
                return BY_SEED
            if (entry := self._next_entry()) is None:
                break
            if entry.kind == "die":
                self.asked[DICE] = self.asked.get(DICE, 0) + 1
                return entry.id
            if entry.kind == "choice":
                raise AreagameError(f'The game asks for a roll or a draw where "{entry.id}" is recorded.')
            self._intervene(entry, None)
        self._is_guessing = self._guesses is not None
        return self._guesses.pop() if self._guesses else None

    def _ask_for(self, wanted: WantedRoll | WantedDraw) -> None:
        """The event that will tell of a roll gives its rule, units and secrecy, so it is first tried low and high."""
        if self._guesses is not None:
            raise _Foreseen(None)
        foreseen = []
        for face in (LOWEST, HIGHEST):
            base, journal = History(self.head).since_checkpoint()  # with a link of its own for what the guess leads to
            foreseen.append(Machine(self.setup, base).guess(face, journal))
        self._paused = None
        self._pause_at(request(wanted, self.ctx, foreseen, self._phase.rule))

    def guess(self, face: str, journal: Sequence[History]) -> Event | None:
        """The first event after a journal, if every die that it lacks comes up so."""

        def heard(event: Event) -> None:
            if self._is_guessing:
                raise _Foreseen(event)

        self._guesses, self.ctx.record.listener = [face] * _MOST_GUESSES, heard
        try:
            with suppress(Exception):  # the real roll will run into it, and be blamed
                self.replay(journal)
        except _Foreseen as foreseen:
            event: Event | None = foreseen.args[0]
            return event
        return None

    # Changes under a paused phase

    def _tell(self, kind: str, text: str, *args: object, secret: str | None = None) -> None:
        record = self.ctx.record
        unlogged, record.dice = record.dice, ()  # half a typed roll belongs to the event that it is rolled for
        self.ctx.log("", text, *args, kind=kind, secret=secret)
        record.dice = unlogged

    def _revise(self, entry: Entry) -> None:
        recipe = revisions.revised(self.recipe, [entry])
        rules = build(recipe)
        if not (changes := revisions.changes(self.rules, rules)):
            raise AreagameError("They change nothing.")
        revisions.check_fit(self.ctx.state, self.rules, rules, entry.side)
        self.recipe, self.rules, self.last_turn = recipe, rules, rules.victory.last_turn
        self.ctx.go_on_under(rules)
        self._tell("revision", "The game goes on under new rules, from {}. Changed: {}.", entry.id, changes)

    def _intervene(self, entry: Entry, pending: Decision | None) -> None:
        if entry.kind == "imagine":
            self._imagine(entry, pending)
            return
        if entry.kind == "note":
            owner = entry.side if self.rules.has_secrets and entry.side not in ("", DICE) else None
            self._tell("note", "Note: {}", entry.note, secret=owner)
            return
        if entry.kind == "dice":
            self._take_up(Hands(entry.id, entry.note))
            self._tell("revision", "From here on: {}", self.hands)
            return
        if entry.kind == "rules":
            self._revise(entry)
        else:
            self._is_dealing = True
            correct(self.ctx, self.rules, entry, self._phase.rule, self._paused)
            self._is_dealing = False
        if pending is not None:
            self.decision = pending.asked_afresh()
            if not self.decision.options:
                raise AreagameError(f'It would leave no answer to "{pending.prompt}". Answer that first.')
            if len(self.decision.options) == 1:
                self._run(self.decision.options[0])

    def _imagine(self, entry: Entry, pending: Decision | None) -> None:
        ctx, side = self.ctx, entry.side or None
        self.seed = int(entry.id)
        self.asked = {each: count for each, count in self.asked.items() if each == side}
        earlier, ctx.chance = ctx.chance, Chance(self.seed, ctx.state)
        if isinstance(earlier, OwnDice):
            earlier.successor = ctx.chance
        self.hands, self.manual, self.spacing = Hands(), False, SPACING
        ctx.chance.begin_step(self.cursor.repeat, self.cursor.stage == CLOSING)
        ctx.record.events, ctx.record.is_kept = seen_by(ctx.record.events, side), False
        for _ in range(MOST_DEALS if self.rules.dealers else 0):
            deal_anew(ctx, self.rules, side)
            ctx.record.dice = ()
            self.decision = pending and pending.asked_afresh()
            if self.decision is None or len(self.decision.options) > 1:
                break
        ctx.record.is_kept = entry.note != SILENT
        if self.decision is not None:
            self.decision.number = self.asked.setdefault(self.decision.side, 1)
            if len(self.decision.options) < 2:
                raise PluginError(
                    f'areagame_secrets never deals a position in which "{self.decision.prompt}" is asked.'
                )


def _is_checkpointed(link: History) -> bool:
    return link.checkpoint is not None and link.step in (None, (link.checkpoint.state.turn, link.checkpoint.cursor))
