"""The standard bot."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from areagame import Option, Position, View
from areagame_iron_coast._components import Role
from areagame_iron_coast._players.tactics import acting_unit, place_of, pursue
from areagame_iron_coast._rules.escape import bars_escape
from areagame_iron_coast._rules.movement import MOLE
from areagame_iron_coast._rules.shooting import protection
from areagame_iron_coast._state import Commando, Defender, Fixture, parameters, standing_targets, table

MOVES_A_TURN = 2
"""What an unhurt unit averages."""
WORK = 20
"""The time that a job takes once there, as the inches that a unit could have covered in it."""
SECOND_HAND = 0.8
"""What one more unit on a job is worth, against the one before."""
THREAT = 40
"""A German unit within so many inches of a demolition unit needs holding off."""
TIME_IN_HAND = 48
"""An escort starts for the Mole with so many inches to spare."""


def standard(view: View) -> Option[Any] | str:
    """Shares out the targets and guns, holds the Germans off the demolitions, and leaves by the Mole in time."""
    decision = view.decision
    assert decision is not None
    if decision.kind == "landing-loss":
        return min(decision.options, key=lambda option: need_for(view, option.value))
    unit = acting_unit(view)
    if unit is None:
        return decision.options[0]
    aim = aim_of(view, unit)
    answer = pursue(view, decision, unit, aim)
    return answer if isinstance(answer, str) else answer.because(purpose(view, aim))


def purpose(position: Position, aim: str) -> str:
    if aim == MOLE:
        return "its job now is to get away"
    if target := standing_targets(position).get(aim):
        return f"its job is the {target.name}"
    piece = position.unit(aim)
    return f"its job is the {piece}" if isinstance(piece, Fixture) else f"its job is to hold off {piece}"


def need_for(position: Position, unit: Commando) -> tuple[bool, int]:
    """An assault unit can best be spared, and one from where there are most."""
    alongside = [each for each in position.at(unit.place, Commando) if each.role is unit.role]
    return unit.role is Role.DEMOLITION, -len(alongside)


def aim_of(position: Position, unit: Commando) -> str:
    if unit.role is Role.DEMOLITION:
        return target_for(position, unit) or gun_for(position, unit) or MOLE
    return gun_for(position, unit, most_hands=1) or threat_for(position, unit) or MOLE


def target_for(position: Position, unit: Commando) -> str | None:
    return share_of(position, unit, {key: target.points for key, target in standing_targets(position).items()})


def gun_for(position: Position, unit: Commando, most_hands: float = math.inf) -> str | None:
    return share_of(position, unit, {each.id: 1 for each in position.units(Fixture) if bars_escape(each)}, most_hands)


def threat_for(position: Position, unit: Commando) -> str | None:
    """The German that an unhurt unit with time in hand should take on, to cover the demolitions."""
    board = table(position)
    routes = board.routes()
    time_in_hand = inches_left(position) - routes.cost(unit.place, place_of(position, unit, MOLE))
    if unit.hits or time_in_hand <= TIME_IN_HAND or not standing_targets(position):
        return None
    wards = [each for each in position.units(Commando) if each.role is Role.DEMOLITION]
    threats = [german for german in position.units(Defender) if board.units_within(german.place, THREAT, wards)]
    if in_range := board.units_within(unit.place, parameters(position).fire_range, threats):
        return max(in_range, key=lambda german: (german.hits, not protection(position, german))).id
    return min(threats, key=lambda german: routes.cost(unit.place, german.place)).id if threats else None


def inches_left(position: Position) -> float:
    """How far a unit can expect to go before the raid ends."""
    numbers = parameters(position)
    return (numbers.last_turn - position.turn + 1) * MOVES_A_TURN * numbers.infantry_move


def share_of(position: Position, unit: Commando, jobs: Mapping[str, int], most_hands: float = math.inf) -> str | None:
    """The job that falls to a unit, when those of its role take in turn whatever pays best for the walk."""
    routes, limit = position.board.routes(), inches_left(position)
    places = {job: place_of(position, unit, job) for job in jobs}
    rates = {
        (each.id, job): points / (walk + WORK)
        for each in position.units(Commando)
        if each.role is unit.role
        for job, points in jobs.items()
        if (walk := routes.cost(each.place, places[job])) < limit
    }
    hands: Counter[str] = Counter()
    while rates:
        taker, job = max(rates, key=lambda pair: rates[pair] * math.pow(SECOND_HAND, hands[pair[1]]))
        if taker == unit.id:
            return job
        hands[job] += 1
        rates = {pair: rate for pair, rate in rates.items() if pair[0] != taker and hands[pair[1]] < most_hands}
    return None
