"""The standard bot: share out the targets and the guns, do the work, and leave by the Mole."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from areagame import Option, Position, View
from areagame_iron_coast._components import Role
from areagame_iron_coast._players.tactics import acting_unit, place_of, pursue
from areagame_iron_coast._rules.escape import bars_escape
from areagame_iron_coast._rules.movement import MOLE
from areagame_iron_coast._state import Commando, Fixture, parameters, standing_targets

MOVES_A_TURN = 2
"""What an unhurt unit averages."""
WORK = 20
"""The time that a job takes once there, as the inches that a unit could have covered in it."""
SECOND_HAND = 0.4
"""What one more unit on a job is worth, against the one before."""


def standard(view: View) -> Option[Any] | str:
    decision = view.decision
    assert decision is not None
    if decision.kind == "landing-loss":
        return min(decision.options, key=lambda option: need_for(view, option.value))
    unit = acting_unit(view)
    if unit is None:
        return decision.options[0]
    return pursue(view, decision, unit, aim_of(view, unit))


def need_for(position: Position, unit: Commando) -> tuple[bool, int]:
    """An assault unit can best be spared, and one from where there are most."""
    alongside = [each for each in position.at(unit.place, Commando) if each.role is unit.role]
    return unit.role is Role.DEMOLITION, -len(alongside)


def aim_of(position: Position, unit: Commando) -> str:
    """Targets for a demolition unit; guns and searchlights for the others; and then the Mole."""
    if unit.role is Role.DEMOLITION:
        targets = {key: target.points for key, target in standing_targets(position).items()}
        if aim := share_of(position, unit, targets):
            return aim
    guns = {fixture.id: 1 for fixture in position.units(Fixture) if bars_escape(fixture)}
    return share_of(position, unit, guns) or MOLE


def share_of(position: Position, unit: Commando, jobs: Mapping[str, int]) -> str | None:
    """The job that falls to a unit, when those of its role take the best-paid for the walk in turn."""
    numbers, routes = parameters(position), position.board.routes()
    inches_left = (numbers.last_turn - position.turn + 1) * MOVES_A_TURN * numbers.infantry_move
    rates = {
        (each.id, job): points / (walk + WORK)
        for each in position.units(Commando)
        if each.role is unit.role
        for job, points in jobs.items()
        if (walk := routes.cost(each.place, place_of(position, each, job))) < inches_left
    }
    hands: Counter[str] = Counter()
    while rates:
        taker, job = max(rates, key=lambda pair: rates[pair] * math.pow(SECOND_HAND, hands[pair[1]]))
        if taker == unit.id:
            return job
        hands[job] += 1
        rates = {pair: rate for pair, rate in rates.items() if pair[0] != taker}
    return None
