"""A position on which single rules run with scripted dice, draws and choices."""

import inspect
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from areagame._model.decisions import Decision
from areagame._model.errors import resolve
from areagame._model.events import Event, seen_by
from areagame._model.state import State, Unit, snapshot
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, recipe_for
from areagame._rules.chance import Chance
from areagame._rules.context import Context, PlayEnds
from areagame._rules.dice import Dice
from areagame._rules.record import Record
from areagame._rules.ruleset import SETUP, RuleSet

Rule = Callable[..., Any] | str


def position(
    scenario: object,
    *units: Unit,
    turn: int = 1,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    setup: bool = False,
) -> "Sandbox":
    """A board with only these units on it. With `setup`, the scenario is first set up, taking each first option.

    >>> from areagame.testing import position
    >>> def rally(ctx):
    ...     return ctx.check("rallying", at_least=4).result
    >>> sandbox = position("memoir44")
    >>> sandbox.run(rally, dice=[3]), sandbox.run(rally, dice=[4])
    (False, True)
    """
    sandbox = Sandbox(build(recipe_for(scenario, variants, rules)), setup)
    sandbox.state.turn = turn
    for unit in units:
        sandbox.add(unit)
    return sandbox


class _Script(Chance):
    """Until it is given dice it rolls by a fixed seed, and so it draws when it has no item left."""

    def __init__(self, state: State, story: Callable[[], str]) -> None:
        super().__init__("sandbox", state)
        self.dice: deque[int] | None = None
        self.draws: deque[object] = deque()
        self._story = story

    def faces(self, dice: Dice, purpose: str, side: str | None, about: object) -> tuple[int, ...]:
        if self.dice is None:
            return super().faces(dice, purpose, side, about)
        if len(self.dice) < dice.count:
            raise AssertionError(f"Too few dice: none is left for {purpose}.{self._story()}")
        faces = tuple(self.dice.popleft() for _ in range(dice.count))
        if wrong := [face for face in faces if not 1 <= face <= dice.sides]:
            raise AssertionError(f"A d{dice.sides} for {purpose} cannot show {wrong[0]}.")
        return faces

    def index(self, pile: Sequence[object], name: str = "", side: str | None = None) -> int:
        if not self.draws:
            return super().index(pile)
        if self.draws[0] not in pile:
            raise AssertionError(f"{self.draws[0]!r} is not in the pile that is drawn from.")
        return pile.index(self.draws.popleft())


class Sandbox(Context):
    """A context for tests, made by `position`. A script that is too short or too long fails the test."""

    rules: RuleSet

    def __init__(self, rules: RuleSet, setup: bool = False) -> None:
        self._script = _Script(rules.empty_state(), self._story)
        super().__init__(rules, self._script, Record([]))
        self.decisions: list[Decision] = []
        """Every decision that has been put to a player."""
        self.ended: str | None = None
        """The reason, if a rule has ended the game."""
        for phase in rules.stages[SETUP] if setup else ():
            while self._drive(phase.id, (), lambda decision: decision.options[0].id) is True:
                pass
        self.record.events.clear()
        self.decisions.clear()

    @property
    def events(self) -> Sequence[Event]:
        """The log, secrets included."""
        return tuple(self.record.events)

    def events_for(self, side: str) -> Sequence[Event]:
        """The log as a side reads it."""
        return tuple(seen_by(self.record.events, side))

    def snapshot(self) -> dict[str, Any]:
        """The state as JSON-ready data."""
        return snapshot(self.state, self.rules.tags)

    def run(
        self,
        rule: Rule,
        *args: object,
        dice: Iterable[int] = (),
        choices: Iterable[str] = (),
        draws: Iterable[object] = (),
    ) -> Any:
        """Runs a rule function with `args`, or one step of the phase with that id, and returns what it returns.

        `choices` are option ids, for the decisions that have more than one option. `draws` are the items that come
        out of piles first; any more are drawn by a fixed seed.
        """
        outcome = self._scripted(rule, args, dice, choices, draws)
        if isinstance(outcome, Decision):
            ids = ", ".join(option.id for option in outcome.options)
            raise AssertionError(f'No choice is scripted for "{outcome.prompt}" Its options: {ids}')
        return outcome

    def run_to_decision(
        self,
        rule: Rule,
        *args: object,
        dice: Iterable[int] = (),
        choices: Iterable[str] = (),
        draws: Iterable[object] = (),
    ) -> Decision:
        """As `run`, but stops at the first decision for which no choice is left, and returns that."""
        outcome = self._scripted(rule, args, dice, choices, draws)
        if not isinstance(outcome, Decision):
            raise AssertionError("The rule ended without asking anything more.")
        return outcome

    def _scripted(
        self, rule: Rule, args: tuple[object, ...], dice: Iterable[int], choices: Iterable[str], draws: Iterable[object]
    ) -> Any:
        faces, answers, drawn = deque(dice), deque(choices), deque(draws)
        self._script.dice, self._script.draws = faces, drawn
        outcome = self._drive(rule, args, lambda _: answers.popleft() if answers else None)
        for name, left in (("dice", faces), ("choices", answers), ("draws", drawn)):
            if left:
                raise AssertionError(f"Left over: the {name} {list(left)}.{self._story()}")
        return outcome

    def _drive(self, rule: Rule, args: tuple[object, ...], answer: Callable[[Decision], str | None]) -> Any:
        if isinstance(rule, str):
            phases = {phase.id: phase for stage in self.rules.stages for phase in stage}
            self.state.phase = resolve(rule, phases, f"{self.rules.id} has no phase")
            rule = phases[self.state.phase].run
        try:
            outcome = rule(self, *args)
            option = None
            while inspect.iscoroutine(outcome):
                decision: Decision = outcome.send(option)
                self.decisions.append(decision)
                if (id := answer(decision)) is None:
                    return decision
                decision.to_dict()  # there is no history to replay, so it must be read before the position changes
                option = decision.option(id)
        except StopIteration as finished:
            return finished.value
        except PlayEnds as ending:
            self.ended = str(ending)
            return None
        return outcome

    def _story(self) -> str:
        return "".join(f"\n  {event}" for event in self.record.events)
