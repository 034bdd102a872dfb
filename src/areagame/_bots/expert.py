"""The players `expert` and `search`, and any trained one. They differ in what they know and how long they think."""

import math
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from areagame._bots.guide import as_option
from areagame._bots.knowledge import Knowledge, knowledge_of
from areagame._bots.memory import Memory, recalled
from areagame._bots.plans import Course, Plan, followed, in_force
from areagame._bots.weighing import Rival, Weighing
from areagame._engine.game import View
from areagame._model.errors import AreagameError
from areagame._model.options import PASS, Option

ROLLOUTS = 80
LEAST_ROLLOUTS, MOST_ROLLOUTS = 16, 100_000
ALLOWANCE = 5
"""Of `search`, for a whole game: the work of this many games, for each rollout that a decision may take."""
_EXPERT_ROLLOUTS = 24
_USUAL_STAKE = 0.01
_THRIFT = 10
"""How steeply the stake that is worth a race rises as it spends ahead of the game, or falls as it saves."""


@frozen
class Expert:
    knowledge: Knowledge | None = None
    """By default the scenario's own."""
    rollouts: int | None = None
    """The most imagined games for one decision. With None it thinks as much as its training says."""

    def knows(self, view: View) -> Knowledge:
        return self.knowledge or knowledge_of(view.setup, view.rules)

    def __call__(self, view: View) -> Option[Any]:
        if (decision := view.decision) is None:
            raise AreagameError("A bot was given a view with no decision to take.")
        knowledge = self.knows(view)
        view, policy = knowledge.tuned(view), knowledge.policies.get(decision.side)
        if not (self.rollouts or knowledge.thinking or (policy and policy.margin is not None)):
            return as_option(knowledge.guide(view.rules)(view), decision)
        memory = recalled(view)
        plans, spent = in_force(view, memory.plans), memory.work
        if course := followed(plans, view):
            reason = course.plan.note(course.option) if course.plan else ""
        elif decision.petty:
            return as_option(knowledge.guide(view.rules)(view), decision)
        else:
            weighing = Weighing(view, knowledge, plans)
            if rival := self._think(view, knowledge, weighing, memory):
                course, reason = rival.course, why(weighing, rival)
            elif memory.work == spent:
                return weighing.courses.usual.option
            else:
                course = weighing.courses.usual
                return memory.attached(course.option, course.option.reason)
        memory.plans = _kept(plans, course, decision.unit)
        return memory.attached(course.option, reason if _may_explain(view) else "")

    def _think(self, view: View, knowledge: Knowledge, weighing: Weighing, memory: Memory) -> Rival | None:
        """Races the decision if enough is at stake, and remembers what that cost."""
        assert view.decision is not None
        rollouts = self.rollouts or _EXPERT_ROLLOUTS
        pace = knowledge.pace
        allowance = pace.work * (ALLOWANCE * self.rollouts if self.rollouts else knowledge.thinking)
        if memory.work >= allowance:
            return weighing.favourite()
        rivals = weighing.rivals(math.isqrt(rollouts) - 1)
        gone = min(1, view.decision.number / pace.decisions.get(view.decision.side, 1))
        cheapness = knowledge.reach(0) / knowledge.reach(view.turn)
        if weighing.at_stake(rivals) * cheapness < _USUAL_STAKE * math.exp(_THRIFT * (memory.work / allowance - gone)):
            return weighing.favourite()
        winner = weighing.race(rivals, rollouts, allowance - memory.work)
        memory.work += weighing.work
        return winner


def _kept(plans: Sequence[Plan], course: Course, unit: str | None) -> dict[str, tuple[str, int]]:
    option, plan = course
    if plan is not None:
        plans = [each for each in (plan, *plans) if each is not plan or not plan.ends_with(option)]
    return {each.order.id: (unit if unit in each.order.units else each.order.units[0], each.until) for each in plans}


def why(weighing: Weighing, rival: Rival) -> str:
    return f"{purpose(weighing, rival.number, rival.course)}, for about {points(rival.gain)} more than the usual choice"


def points(gain: float) -> str:
    return f"{max(gain, 0.1):.1f} points"


def purpose(weighing: Weighing, number: int, course: Course) -> str:
    """What a course is for, as far as its plan, its own reason or its traits tell."""
    option, plan = course
    if plan or option.reason:
        return plan.note(option) if plan else option.reason
    traits = weighing.courses.traits(number)
    if option.chance is not None:
        return f"it has {option.odds}"
    if worth := traits.get("to.wanted"):
        return f"it {'reaches' if 'walk' in traits else 'is at'} an objective worth {worth:g}"
    if traits.get("gain.need", 0) > 0 and (goal := weighing.courses.goal(option)):
        return f"it nears {goal}"
    if threat := traits.get("gain.enemies.about"):
        return "it closes with the enemy" if threat > 0 else "it draws away from the enemy"
    if traits.get("to.held"):
        return "it is at an objective that must be held"
    return "nothing else is worth doing now" if option.id == PASS else "it should lead to the best result"


def _may_explain(view: View) -> bool:
    """All sides read the reason for an answer, unless the question is secret, and it might give something away."""
    return not view.rules.dealers or (view.decision is not None and view.decision.secret)
