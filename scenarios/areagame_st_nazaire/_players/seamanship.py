"""Answers to a boat's decisions, from which both bots and the orders are made."""

import math
from typing import Any

from areagame import Decision, Option, Position
from areagame_st_nazaire._components import OPEN_SEA
from areagame_st_nazaire._rules.naval_movement import Course, Errand
from areagame_st_nazaire._rules.queries import harbor, parameters, parties_aboard, room
from areagame_st_nazaire._rules.rescue import men_aboard
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import Boat, Commando, GameLog

PASS = "pass"
Answer = Option[Any] | str
_ANY_MF = 99


def voyage(position: Position, start: str, end: str) -> float:
    """The MF from one place of a boat to another, either of which may be a land area."""
    if start == end:
        return 0
    board = harbor(position)
    zone = end if end in board.sea_zones else board.waters[end]
    return board.sea_reach(start, _ANY_MF).get(zone, math.inf) + (end != zone)


def steer(position: Position, decision: Decision, boat: Boat, goal: str) -> Answer:
    """The move that ends nearest a place."""
    best: Answer = PASS
    least = voyage(position, boat.place, goal)
    for option in decision.options if least else ():
        course: Course | None = option.value
        if course and course.errand is Errand.SAIL and (left := voyage(position, course.place, goal)) < least:
            best, least = option, left
    return best


def go_home(position: Position, decision: Decision, boat: Boat) -> Answer:
    return steer(position, decision, boat, OPEN_SEA)


def landing_of(position: Position, boat: Boat) -> str | None:
    """Where the Game Log has a boat put its commandos ashore."""
    parties = parties_aboard(position, boat)
    return parties[0].landing if parties else None


def nearest_landing(position: Position, boat: Boat, planned: str) -> str:
    if position.turn < parameters(position).free_landing_turn:
        return planned
    landings = harbor(position).landing_areas
    return min(landings, key=lambda place: voyage(position, boat.place, place) - 1.5 * (place == planned))


def torpedo_run(position: Position, decision: Decision, boat: Boat, target: str) -> Answer:
    for option in decision.options:
        if option.value and option.value.errand is Errand.TORPEDO and option.value.aim == target:
            return option
    return steer(position, decision, boat, harbor(position).areas[target].torpedo_from or boat.place)


def is_worth_a_torpedo(position: Position, target: str) -> bool:
    return is_standing(position, target) and target not in position.part(GameLog).delayed_torpedoes


def best_rescue(position: Position, decision: Decision, boat: Boat) -> Option[Course] | None:
    """The doomed boat that yields the most men, if at least two for each MF that the stop and a detour cost."""
    best, most = None, 1.99
    for option in decision.options:
        course: Course | None = option.value
        if course is None or course.errand is not Errand.RESCUE:
            continue
        other = position.unit(course.aim, Boat)
        if _is_doomed(position, other):
            detour = course.cost + voyage(position, course.place, OPEN_SEA) - voyage(position, boat.place, OPEN_SEA)
            gain = min(men_aboard(position, other), room(position, boat)) / (1 + detour)
            if gain > most:
                best, most = option, gain
    return best


def _is_doomed(position: Position, boat: Boat) -> bool:
    if boat.rammed and not boat.sinking:
        return boat.scuttled and not parties_aboard(position, boat)
    return boat.sinking or (boat.dead_in_water and boat.place in harbor(position).sea_zones)


def spare(position: Position, decision: Decision) -> Answer:
    """7.15: a crew that can afford it takes the loss, so that the commandos need not."""
    boat = position.unit(decision.unit or "", Boat)
    if boat.crew > (8 if boat.speed_losses == 0 and len(decision.options) > 2 and not boat.rammed else 2):
        return decision.options[0]

    def expendable(option: Option[Any]) -> int:
        party = option.value
        if not isinstance(party, Commando):
            return -10 if option is decision.options[0] else 0
        return party.strength + (10 if party.primary is None else 0)

    return max(decision.options, key=expendable)


def sturdier(position: Position, decision: Decision) -> Answer:
    """Of two boats that a shot could be aimed at, the one that matters least."""

    def stake(option: Option[Boat]) -> float:
        boat = option.value
        if boat.sinking:
            return -10
        return 3 * len(parties_aboard(position, boat)) + 2 * boat.burning - boat.crew / 4

    return min(decision.options, key=stake)
