"""One game, with everything checked that can be seen while it is played."""

import random
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from areagame._engine.game import Game, Player, View
from areagame._engine.history import Setup
from areagame._engine.machine import Machine
from areagame._engine.misuse import diagnosis, unawaited
from areagame._engine.orders import at_random
from areagame._model.decisions import Decision
from areagame._model.errors import PluginError, describe, hint
from areagame._model.events import Event
from areagame._model.options import Option
from areagame._rules import opponents
from areagame._rules.ruleset import RuleSet
from areagame.testing._check import secrets, showing
from areagame.testing._check.records import Record, mark, when
from areagame.testing._check.report import Report, unknown_rule
from areagame.testing._check.watchdog import Stuck, Watchdog

MOST_DECISIONS_IN_A_PHASE = 2000
_SHARE_INSPECTED = 0.02
_SHARE_ASKED_TWICE = 0.1
_NEVER_AWAITED = "coroutine '(.*)' was never awaited"


def _option(index: int) -> Player:
    def take(view: View) -> Option[Any]:
        assert view.decision is not None
        return view.decision.options[index]

    return take


def _taken(decision: Decision, answer: object) -> Option[Any]:
    if not isinstance(answer, str | Option):
        raise PluginError(f'A bot answers "{decision.prompt}" with {answer!r:.40}, and not with an option or its id.')
    return decision.option(answer if isinstance(answer, str) else answer.id)


def styles(rules: RuleSet) -> list[Player]:
    """The ways to play, seed by seed. Always the first or last option finds loops that chance leaves."""
    return [at_random, *rules.players.values(), _option(0), _option(-1), at_random, at_random]


def _text_of(event: Event) -> str | Exception:
    try:
        return event.text
    except Exception as error:
        return error


class _Abandoned(Exception):
    """The game has a fault that it cannot be played past."""


class Trial:
    def __init__(self, setup: Setup, report: Report, watchdog: Watchdog) -> None:
        self.setup, self.report, self.watchdog = setup, report, watchdog
        self.game = Game(self._unstarted())
        record = self.game.machine.ctx.record
        self.log, self.texts = record.events, list[str | Exception]()
        record.listener = lambda event: self.texts.append(_text_of(event))  # the engine waits until somebody looks
        self.record = Record(setup, [], [])
        self.seen = 0
        self.asked: Counter[object] = Counter()
        self.sampler = random.Random(setup.seed)
        self.secrets = secrets.Watch(self.game, report)

    def _unstarted(self) -> Machine:
        return Machine(self.setup, self.setup.beginning())

    def fault(self, kind: str, text: str, key: object = None) -> None:
        self.report.add(kind, text, self.game.machine, key=key)

    def play(self, player: Player) -> Record | None:
        """The game's record, if it came to an end."""
        chance = random.getstate()
        try:
            with self._awaits_watched():
                with self._running(self._unstarted):
                    self.game.machine.replay(())
                while (decision := self._arrive()) is not None:
                    self._answer(decision, player)
        except _Abandoned:
            return None
        if random.getstate() != chance:
            text = "The plugin uses the random module. Use ctx.dice or ctx.draw in a rule, and view.pick in a bot."
            self.report.add("randomness", text)
        return self.record if self._texts_held() else None

    @contextmanager
    def _awaits_watched(self) -> Iterator[None]:
        """A rule that is never awaited never runs, and Python only warns of that."""
        with warnings.catch_warnings():
            warnings.filterwarnings("always", _NEVER_AWAITED, RuntimeWarning)
            show = warnings.showwarning

            def heed(message: Warning | str, category: type[Warning], file: str, line: int, *rest: Any) -> None:
                if found := re.match(_NEVER_AWAITED, str(message)):
                    self.report.add("await", f"{unawaited(found[1])} ({Path(file).name}, line {line}).", key=found[1])
                else:
                    show(message, category, file, line, *rest)

            warnings.showwarning = heed  # type: ignore[assignment]
            yield

    @contextmanager
    def _running(self, before: Callable[[], Machine], answer: str | None = None) -> Iterator[None]:
        """Runs a plugin's code, and gives the game up if that fails."""
        self.watchdog.feed(self.log)
        try:
            yield
        except Stuck:
            text = f"A rule or a bot runs on and on with no question asked, from {when(self.game)}."
            self.report.add("endless", text, before(), answer)
            raise _Abandoned from None
        except Exception as error:
            cause = diagnosis(error.__cause__ if isinstance(error, PluginError) and error.__cause__ else error)
            kind = "dead-end" if "is a dead end" in cause else "endless" if "is endless" in cause else "crash"
            text = f"{cause.rstrip('.')}, on seed {self.setup.seed}."
            self.report.add(kind, text, before(), answer, key=cause.rpartition(" (")[2])
            raise _Abandoned from None
        finally:
            self.watchdog.feed()

    def _answer(self, decision: Decision, player: Player) -> None:
        with self._running(lambda: self.game.machine):
            view = self.game.view(decision.side)
            answer = player(view)
            option = _taken(decision, answer)
            if isinstance(answer, Option) and answer.rule:
                self._cite(answer.rule, "A bot's reason")
            if player in self.setup.rules.players.values() and (
                self.asked[decision.kind] <= 2 or self.sampler.random() < _SHARE_ASKED_TWICE
            ):
                self._check_bot(player, view, decision, option)
        id = opponents.BY + answer.by if isinstance(answer, Option) and answer.by else option.id
        with self._running(lambda: self.game.machine, id):
            self.game.choose(id)
        self.record.choices.append(id)
        self.report.decisions += 1

    def _check_bot(self, player: Player, view: View, decision: Decision, option: Option[Any]) -> None:
        """A study spares a plugin's own bot the copy of the state, which must make no difference."""
        uncopied = View(self.game.machine, decision.side, shared=True)
        if view.snapshot() != uncopied.snapshot():
            self.fault("bot", f"In {when(self.game)}, a bot changes the position that it is shown.", "changes")
        elif (again := _taken(decision, player(uncopied))).id != option.id:
            text = f'Asked "{decision.prompt}" twice, a bot takes "{option.id}" and then "{again.id}".'
            advice = "It must answer from its view alone, use view.pick for chance, and compare records by their ids."
            self.fault("bot", f"{text} {advice}", decision.kind)

    def _arrive(self) -> Decision | None:
        """Checks the game at a decision, or at its end."""
        game, news = self.game, self.log[self.seen :]
        self._check_events(news)
        with self._running(lambda: game.machine):
            self.record.marks.append(mark(game, self.seen))
            for broken in game.machine.ctx.faults() if game.decision else ():
                self.fault("invariant", f"In {when(game)}: {broken.rstrip('.')}.", key=game.state.phase)
            self._check_sides()
            self.secrets.read(news)
        self.seen = len(self.log)
        decision = game.decision
        if decision is not None:
            self._check_decision(decision)
        for rule in game.result.rules if game.result else ():
            self._cite(rule, "The Victory")
        if decision is None or self.asked[decision.kind] == 1 or self.sampler.random() < _SHARE_INSPECTED:
            with self._running(lambda: game.machine):
                showing.inspect(game, self.report, self.sampler)
                self.secrets.deal_anew()
        return decision

    def _check_sides(self) -> None:
        sides = [side.id for side in self.setup.rules.sides]
        for unit in self.game.state.units.values():
            if unit.side not in sides:
                self.fault("side", f'{unit} is of "{unit.side}", which is no side. {hint(unit.side, sides)}', unit.side)

    def _check_events(self, news: Sequence[Event]) -> None:
        for event, text in zip(news, self.texts[self.seen :], strict=True):
            self._cite(event.rule, f'The event "{event.template}"')
            for path in (arg for arg in event.args if isinstance(arg, opponents.Path)):
                self.report.taken.update((path.opponent, branch) for branch in path.taken)
            if isinstance(text, Exception):
                self.fault("text", f'The event "{event.template}" fails to format: {describe(text)}.', event.template)
                raise _Abandoned
            if "{}" in text:
                self.fault("text", f'The event "{event.template}" has no argument for its {{}}.', event.template)

    def _check_decision(self, decision: Decision) -> None:
        with self._running(lambda: self.game.machine):
            ids = [option.id for option in decision.options]
        self._cite(decision.rule, f'The decision "{decision.question.template}"')
        phase = self.game.state.turn, self.game.state.phase
        self.asked.update([decision.kind, phase])
        if len(set(ids)) < len(ids):
            twice = next(id for id in ids if ids.count(id) > 1)
            self.fault(
                "option-id", f'The decision "{decision.question.template}" has the id "{twice}" twice.', decision.kind
            )
        if self.asked[phase] > MOST_DECISIONS_IN_A_PHASE:
            text = f"After {MOST_DECISIONS_IN_A_PHASE:,} decisions the game is still in {when(self.game)}."
            self.fault("endless", f'{text} It asks "{decision.question.template}"')
            raise _Abandoned

    def _cite(self, rule: str, who: str) -> None:
        self.report.cited.add(rule)
        if rule not in self.setup.rules.index:
            self.fault("unknown-rule", unknown_rule(who, rule), rule)

    def _texts_held(self) -> bool:
        changed = [(event, then) for event, then in zip(self.log, self.texts, strict=True) if _text_of(event) != then]
        for event, then in changed:
            text = f'An event that read "{then}" now reads "{_text_of(event)}". Log values that do not change.'
            self.fault("text", text, event.template)
        return not changed
