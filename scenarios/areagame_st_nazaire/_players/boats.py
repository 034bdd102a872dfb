"""Answers to a boat's decisions, from which both bots and the orders are made."""

import math
from functools import lru_cache
from typing import Any

from areagame import Decision, Option, Position
from areagame_st_nazaire._components import OPEN_SEA
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._rules.naval_movement import Course, Errand
from areagame_st_nazaire._rules.queries import harbor, parameters, parties_aboard, room
from areagame_st_nazaire._rules.rescue import men_aboard
from areagame_st_nazaire._state import Boat, Commando

Answer = Option[Any]
_ANY_MF = 99


def decline(decision: Decision, reason: str) -> Answer:
    return decision.option("pass").because(reason)


@lru_cache(maxsize=512)
def voyage(board: Harbor, start: str, end: str) -> float:
    """The MF from one place of a boat to another, either of which may be a land area."""
    zone = end if end in board.sea_zones else board.waters[end]
    return 0 if start == end else board.sea_reach(start, _ANY_MF).get(zone, math.inf) + (end != zone)


def steer(position: Position, decision: Decision, boat: Boat, goal: str, why: str = "as she is ordered") -> Answer:
    """The move that ends nearest a place."""
    board, best = harbor(position), None
    least = voyage(board, boat.place, goal)
    for option in decision.scan() if least else ():
        course: Course | None = option.value
        if course is None or course.errand is not Errand.SAIL:
            break  # they are listed first
        if (left := voyage(board, course.place, goal)) < least:
            best, least = option, left
    if best is None:
        return decline(decision, f"she can get no nearer to {board.labels[goal]}")
    return best.because(f"she makes for {board.labels[goal]}, {why}")


def go_home(position: Position, decision: Decision, boat: Boat) -> Answer:
    return steer(position, decision, boat, OPEN_SEA, "since her men score only once they are home")


def nearest_landing(position: Position, boat: Boat, planned: str) -> str:
    if position.turn < parameters(position).free_landing_turn:
        return planned
    board = harbor(position)
    return min(board.landing_areas, key=lambda place: voyage(board, boat.place, place) - 1.5 * (place == planned))


def torpedo_run(position: Position, decision: Decision, boat: Boat, target: str) -> Answer:
    for option in decision.options:
        if option.value and option.value.errand is Errand.TORPEDO and option.value.aim == target:
            return option.because("her torpedoes are of no use but against a target")
    zone = harbor(position).areas[target].torpedo_from or boat.place
    return steer(position, decision, boat, zone, "to use her torpedoes")


def best_rescue(position: Position, decision: Decision, boat: Boat) -> Option[Course] | None:
    """The doomed boat that yields the most men, if at least two for each MF that the stop and a detour cost."""
    board, best, most = harbor(position), None, position.dial("rescue: least men", 1.99, 1)
    for option in decision.options:
        course: Course | None = option.value
        if course is None or course.errand is not Errand.RESCUE:
            continue
        other = position.unit(course.aim, Boat)
        if _is_doomed(position, other):
            detour = course.cost + voyage(board, course.place, OPEN_SEA) - voyage(board, boat.place, OPEN_SEA)
            gain = min(men_aboard(position, other), room(position, boat)) / (1 + detour)
            if gain > most:
                best, most = option, gain
    return best and best.because("that boat is doomed, and her men can still score")


def _is_doomed(position: Position, boat: Boat) -> bool:
    if boat.rammed and not boat.sinking:
        return boat.scuttled and not parties_aboard(position, boat)
    return boat.sinking or (boat.dead_in_water and boat.place in harbor(position).sea_zones)


def spare(position: Position, decision: Decision) -> Answer:
    """7.15: a crew that can afford it takes the loss, so that the commandos need not."""
    boat = position.unit(decision.unit or "", Boat)
    must_ram = boat.speed_losses == 0 and len(decision.options) > 2 and not boat.rammed
    if boat.crew > (position.dial("crew: Campbeltown", 8, 3) if must_ram else position.dial("crew: others", 2, 1)):
        return decision.options[0].because("the crew can afford it, and the commandos are needed")

    def expendable(option: Option[Any]) -> int:
        party = option.value
        if not isinstance(party, Commando):
            return -10 if option is decision.options[0] else 0
        return party.strength + (10 if party.primary is None else 0)

    return max(decision.options, key=expendable).because("the loss hurts least there")


def sturdier(position: Position, decision: Decision) -> Answer:
    """Of two boats that a shot could be aimed at, the one that matters least."""

    def stake(option: Option[Boat]) -> float:
        boat = option.value
        if boat.sinking:
            return -10
        troops = sum([position.dial(f"spare: {party.kind}", 3, 2) for party in parties_aboard(position, boat)])
        return troops + position.dial("spare: burning", 2, 2) * boat.burning - boat.crew / 4

    return min(decision.options, key=stake).because("she has the least to lose")
