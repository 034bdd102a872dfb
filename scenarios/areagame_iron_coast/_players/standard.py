"""The standard bot. A dial that is usually 0 is a tactic that only a trained player may take up."""

import math
from collections.abc import Mapping
from typing import Any

from areagame import Decision, Option, Position, View, kit
from areagame_iron_coast._components import Role
from areagame_iron_coast._players.tactics import place_of, pursue
from areagame_iron_coast._rules.combat import protection
from areagame_iron_coast._rules.escape import guns
from areagame_iron_coast._rules.movement import MOLE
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


def act(view: View, decision: Decision) -> Option[Any]:
    unit = view.unit(decision.unit or "", Commando)
    aim = aim_of(view, unit)
    return pursue(view, decision, unit, aim).because(purpose(view, aim))


def lose(view: View, decision: Decision) -> Option[Any]:
    """An assault unit can best be spared, and one from where there are most."""

    def need(option: Option[Commando]) -> tuple[bool, int]:
        unit = option.value
        return unit.role is Role.DEMOLITION, -sum(each.role is unit.role for each in view.at(unit.place, Commando))

    return min(decision.options, key=need).because("it can best be spared")


IN_ORDER = "the units go in their order, the assault units clearing the way"
standard = kit.by_kind({"landing-loss": lose, "activate": IN_ORDER, "action": act, "step-away": act})
"""Shares out the targets and guns, holds the Germans off the demolitions, and leaves by the Mole in time."""


def purpose(position: Position, aim: str) -> str:
    if aim == MOLE:
        return "its job now is to get away"
    if target := standing_targets(position).get(aim):
        return f"its job is the {target.name}"
    piece = position.unit(aim)
    return f"its job is the {piece}" if isinstance(piece, Fixture) else f"its job is to hold off {piece}"


def aim_of(position: Position, unit: Commando) -> str:
    if unit.role is Role.DEMOLITION:
        return target_for(position, unit) or gun_for(position, unit) or MOLE
    hands = max(1, round(position.dial("hands to a gun", 1, 0.7)))
    return gun_for(position, unit, hands) or threat_for(position, unit) or ward_for(position, unit) or MOLE


def target_for(position: Position, unit: Commando) -> str | None:
    jobs = {key: position.dial(f"worth: {key}", target.points) for key, target in standing_targets(position).items()}
    needed = position.dial("time that a demolition needs", 0, 20) + unit.hits * position.dial("and when hit", 0, 25)
    return share_of(position, unit, jobs, needed=needed)


def gun_for(position: Position, unit: Commando, most_hands: float = math.inf) -> str | None:
    return share_of(position, unit, {gun.id: 1 for gun in guns(position)}, most_hands)


def is_free(position: Position, unit: Commando) -> bool:
    """Whether an escort is fit, and has time in hand."""
    if unit.hits > position.dial("escort: hits", 0.5, 0.7) or not standing_targets(position):
        return False
    spare = inches_left(position) - position.board.routes().cost(unit.place, place_of(position, unit, MOLE))
    return spare > position.dial("escort: time in hand", TIME_IN_HAND, 24)


def ward_for(position: Position, unit: Commando) -> str | None:
    """With no German to hold off, the target of the nearest demolition unit."""
    reach, routes = position.dial("escort: follows within", 0, 20), position.board.routes()
    if reach <= 0 or not is_free(position, unit):
        return None
    walks = {
        each: routes.cost(unit.place, each.place) for each in position.units(Commando) if each.role is Role.DEMOLITION
    }
    ward = min(walks, key=walks.__getitem__, default=None)
    return target_for(position, ward) if ward and walks[ward] <= reach else None


def threat_for(position: Position, unit: Commando) -> str | None:
    """The German that an unhurt unit with time in hand should take on, to cover the demolitions."""
    if not is_free(position, unit):
        return None
    board, routes, reach = table(position), position.board.routes(), position.dial("escort: threats within", THREAT)
    wards = [each for each in position.units(Commando) if each.role is Role.DEMOLITION]
    threats = [german for german in position.units(Defender) if board.units_within(german.place, reach, wards)]
    if in_range := board.units_within(unit.place, parameters(position).fire_range, threats):
        return max(in_range, key=lambda german: (german.hits, not protection(position, german))).id
    return min(threats, key=lambda german: routes.cost(unit.place, german.place)).id if threats else None


def inches_left(position: Position) -> float:
    """How far a unit can expect to go before the raid ends."""
    numbers = parameters(position)
    return (numbers.last_turn - position.turn + 1) * MOVES_A_TURN * numbers.infantry_move


def share_of(
    position: Position, unit: Commando, jobs: Mapping[str, float], most_hands: float = math.inf, needed: float = 0
) -> str | None:
    """The job that falls to a unit, when those of its role take in turn whatever pays best for the walk."""
    routes, limit = position.board.routes(), inches_left(position) - max(needed, 0)
    work = position.dial(f"{unit.role}: work", WORK)
    second = min(1, max(position.dial(f"{unit.role}: second hand", SECOND_HAND, 0.15), 0.05))
    goals = [(job, points, place_of(position, unit, job)) for job, points in jobs.items()]
    matches = [
        (points / (walk + work), each, job)
        for each in position.units(Commando)
        if each.role is unit.role
        for job, points, place in goals
        if (walk := routes.cost(each.place, place)) < limit
    ]
    return next((job for taker, job in kit.share_out(matches, most_hands, second) if taker.id == unit.id), None)
