"""The `search` player: it races a few orders or options against its guide's choice, in imagined games."""

import math
from typing import Any

from attrs import frozen

from areagame._bots.memory import Memory, Tally, recalled
from areagame._bots.pacing import guide_of, pace_of, sort_of
from areagame._bots.plans import Plan, followed, in_force
from areagame._bots.race import DRAWS, Advice, Race
from areagame._engine.game import View
from areagame._model.errors import AreagameError
from areagame._model.options import Option

ROLLOUTS = 80
LEAST_ROLLOUTS, MOST_ROLLOUTS = 16, 100_000
ALLOWANCE = 5
"""For a whole game: the work of this many games, for each rollout of the budget."""
_SMALLEST = 0.4
"""Of a race, as a share of the budget. Where it can afford less, it races only now and then."""
_SECOND_THOUGHTS = 0.5
"""The share of its effort that goes to a decision which one of its own orders already answers."""


@frozen
class Search:
    """A player that makes at most `rollouts` imagined games for one decision."""

    rollouts: int = ROLLOUTS

    def __call__(self, view: View) -> Option[Any]:
        usual = _usual(view)
        memory = recalled(view)
        plans = in_force(view, memory.plans)
        plan, usual = followed(plans, view) or (None, usual)
        found = self._think(view, memory, plans, usual, _SECOND_THOUGHTS if plan else 1)
        if found and found.overrules:
            plans = [each for each in (found.plan, *plans) if each and each is not plan]
        elif plan:
            found = Advice(usual, plan.note(usual), True, plan)
        elif found is None:
            return usual
        done = found.plan if found.plan and found.plan.ends_with(found.option) else None
        memory.plans = {each.order.id: each.until for each in plans if each is not done}
        explains = found.overrules and _may_explain(view)
        return memory.attached(found.option, found.reason if explains else found.option.reason)

    def _think(self, view: View, memory: Memory, plans: list[Plan], usual: Option[Any], share: float) -> Advice | None:
        """Races the decision if it is worth its part of the allowance, and remembers what that cost."""
        assert view.decision is not None
        if view.decision.petty:
            return None
        pace, sort = pace_of(view), sort_of(view)
        left = ALLOWANCE * self.rollouts * pace.game - memory.work
        effort = share * pace.effort(sort, view.turn, left / self.rollouts, memory.tallies)
        smallest = max(_SMALLEST, LEAST_ROLLOUTS / self.rollouts)
        if view.pick(DRAWS) >= len(DRAWS) * effort / smallest:
            return None
        rollouts = self.rollouts * min(1, max(effort, smallest))
        tally = memory.tallies.setdefault(sort, Tally())
        race = Race(view, plans, usual, tally, _size(rollouts))
        advice = race.run(rollouts, left)
        memory.work += race.work
        tally.races += 1
        tally.used = round(tally.used + race.work / (rollouts * pace.rollout(sort, view.turn)), 2)
        return advice

    def advise(self, view: View) -> Advice:
        """For a hint: searches this decision, however little it seems to matter, and with four times the budget."""
        usual, rollouts = _usual(view), 4 * self.rollouts
        return Race(view, (), usual, Tally(), _size(rollouts)).run(rollouts)


def _size(rollouts: float) -> int:
    return math.isqrt(int(rollouts) // ROLLOUTS) or 1


def _usual(view: View) -> Option[Any]:
    """The guide's choice."""
    if view.decision is None:
        raise AreagameError("The player search was given a view with no decision to take.")
    answer = guide_of(view.rules)(view)
    return view.decision.option(answer) if isinstance(answer, str) else answer


def _may_explain(view: View) -> bool:
    """All sides read the reason for an answer, unless the question is secret, and it might give something away."""
    return not view.rules.dealers or (view.decision is not None and view.decision.secret)
