"""Flowcharts and priority lists: players that answer by printed steps."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

from attrs import define, field

from areagame._model.decisions import Decision
from areagame._model.errors import AreagameError, PluginError
from areagame._model.options import PASS, Option
from areagame._rules.chance import Chance
from areagame._rules.context import Context
from areagame._rules.opponents import Outline, Path
from areagame._rules.pieces import Brings, Piece
from areagame._rules.position import Position, Rules
from areagame._rules.record import Record
from areagame._rules.viewpoint import Viewpoint
from areagame.kit._opponents.steps import Action, Gamble, Outcome, Step, Walk, all_under, in_order


@define
class Intent:
    """The rest of an action that takes several decisions."""

    during: str
    steps: list[int]


@define
class Intents:
    by_side: dict[str, Intent] = field(factory=dict)


@define
class ChartOutcomes:
    held: dict[str, Outcome] = field(factory=dict)


class Flowchart(Piece[None]):
    """An opponent that goes through steps, made by `ask`, `do`, `roll` and `draw`, until it can take an action.

    It is a player: give it to the `Scenario` among `players`. It starts from the top for each decision, and passes over
    the steps that lead to no verb on offer. If none applies it passes, or else takes the first option. A variant
    replaces it by naming one with the same id.

    Called with a view, it forecasts its answer. Given that option, the game rolls the real dice and logs the path.
    """

    form: ClassVar[str] = "flowchart"
    steps: tuple[Step, ...]

    def __init__(self, id: str, *steps: Step, rule: str) -> None:
        super().__init__(id, rule=rule)
        vars(self)["steps"] = in_order(steps)

    def __call__(self, view: Viewpoint) -> Option[Any]:
        chart = view.rules.opponents.get(self.id)
        if not isinstance(chart, Flowchart):
            raise self.unnamed()
        if view.decision is None:
            raise AreagameError(f"{self!r} was given a view with no decision to take.")
        luck = Context(view.rules, Chance(view.pick(range(2**30)), view.state), Record([], is_kept=False))
        option, path = chart.answer(luck, view, view.decision, is_real=False)
        forecast = option.because(str(path), path.rule)
        forecast.by = self.id
        return forecast

    def answer(
        self, ctx: Context, known: Position, decision: Decision, is_real: bool = True
    ) -> tuple[Option[Any], Path]:
        side, options, during = decision.side, decision.options, f"{self.id}/{ctx.turn}/{ctx.state.phase}"
        held = ctx.part(ChartOutcomes).held if self._holds_outcomes else {}
        walk = Walk(
            ctx, known, side, options, Path(self.id, self.rule), is_real, held if is_real else {**held}, self._all
        )
        intent = ctx.part(Intents).by_side.get(side) if self._has_sequels else None
        numbers = intent.steps if intent and intent.during == during else []
        rest, option = [step for number in numbers for step in self._all[number : number + 1]], None
        while rest and option is None:
            option = walk.through([rest.pop(0)])
        if (option := option or walk.through(self.steps)) is None:
            option = next((each for each in options if each.verb == PASS), options[0])
            walk.path.is_routine = not walk.taken
            walk.path.steps.append("No step applies")
        elif option.verb == "activate" and len(walk.taken) == 1:
            walk.path.is_routine = True  # what the unit then does is the news
        if is_real and self._has_sequels:
            intents = ctx.part(Intents).by_side
            intents.pop(side, None)
            if later := [self._all.index(step) for step in (*walk.following, *rest)]:
                intents[side] = Intent(during, later)
        walk.path.taken = [self._name(step, label) for step, label in walk.taken]
        return option, walk.path

    @cached_property
    def _all(self) -> list[Step]:
        return list(dict.fromkeys(all_under(self.steps)))

    @cached_property
    def _has_sequels(self) -> bool:
        return any(isinstance(step, Action) and step.branches for step in self._all)

    @cached_property
    def _holds_outcomes(self) -> bool:
        return any(isinstance(step, Gamble) and step.per != "decision" for step in self._all)

    def _name(self, step: Step, label: str) -> str:
        return f'step {self._all.index(step) + 1}, "{step.text}"{label and f" ({label})"}'

    def branches(self) -> Iterator[str]:
        for step in self._all:
            yield from (self._name(step, label) for label in ([""] if isinstance(step, Action) else step.branches))

    def cites(self) -> Iterator[str]:
        yield self.rule
        yield from (step.rule for step in self._all if isinstance(step, Action) and step.rule)

    def outline(self, rules: Rules) -> Outline:
        boxes = [step.box(rules) for step in self.steps]
        return Outline(self.id, self.form, self.rule, boxes, "Pass, or else take the first option.")

    def brings(self) -> Brings:
        return Brings(
            summary=f"The {self.form} {self.id} takes the first of its actions that is possible.",
            state=[Intents] * self._has_sequels + [ChartOutcomes] * self._holds_outcomes,
            uses=[step.uses() for step in self._all],
            opponent=self,
        )

    def check(self, position: Position) -> None:
        for step in self._all:
            step.check(position)


class PriorityList(Flowchart):
    """An opponent that takes the first possible action of a list, each made by `do`. Otherwise it is a `Flowchart`."""

    form = "priority list"

    def __init__(self, id: str, *actions: Step, rule: str) -> None:
        super().__init__(id, *actions, rule=rule)
        if not all(isinstance(step, Action) for step in self.steps):
            raise PluginError(f"{self!r} takes only actions, made by do. For questions and dice, use a Flowchart.")
