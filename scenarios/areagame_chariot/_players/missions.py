"""What a commando squad should be doing: which target, which exit, and when to go."""

import math

from areagame import Position
from areagame_chariot._components import FOOT, Role
from areagame_chariot._players.tactics import strength
from areagame_chariot._rules.demolition import may_attack
from areagame_chariot._rules.escape import escape_chance
from areagame_chariot._rules.movement import pace, top_speed
from areagame_chariot._state import (
    Commando,
    Raid,
    box,
    demolition_squads,
    germans,
    primary_of,
    standing_targets,
    table,
)

SPARE_TURNS = 1
"""Kept in hand on the way out, against being pinned or having wounded to tend."""
NEAR = 8


def walk(position: Position, start: str, end: str) -> float:
    return table(position).routes(FOOT).cost(start, end)


def turns_for(position: Position, inches: float, speed: float) -> float:
    return math.inf if inches == math.inf else math.ceil(max(inches - table(position).map.contact, 0) / speed)


def can_finish(position: Position, squad: Commando, key: str) -> bool:
    """Whether there is time to get there, blow it up and leave. The dash from the blast is part of the way out."""
    components, speed = box(position), pace(position, squad)
    at = components.targets[key].at
    way_out = min(walk(position, at, spot.at) for spot in components.hot_spots.values())
    there = max(
        turns_for(position, walk(position, squad.at, at), speed), position.part(Raid).sites[key].charged is None
    )
    return position.turn - 1 + there + turns_for(position, way_out, speed) <= components.parameters.last_turn


def can_demolish(squad: Commando) -> bool:
    return bool(squad.charges and squad.men) and squad.exit is None


def partner(position: Position, squad: Commando) -> str | None:
    """The id of the demolition squad that a squad is, or escorts."""
    if squad.role is Role.DEMOLITION:
        return squad.id
    escorts = [key for key, party in box(position).commandos.items() if party.role is Role.ASSAULT]
    return dict(zip(escorts, demolition_squads(position), strict=False)).get(squad.id)


def first_target(position: Position, squad: Commando) -> str | None:
    return primary_of(position, partner(position, squad) or "")


def target_for(position: Position, squad: Commando) -> str | None:
    """Its own or its partner's primary, and then the nearest that it can still help to destroy."""
    sites, standing = position.part(Raid).sites, standing_targets(position)
    sappers = [each for each in position.units(Commando) if can_demolish(each)]

    def has_work(key: str) -> bool:
        if sites[key].fired_by:
            return False
        if sites[key].charged:
            return True
        if squad.role is Role.DEMOLITION:
            return can_demolish(squad) and may_attack(position, squad, key)
        return any(
            may_attack(position, each, key) and can_finish(position, each, key) for each in sappers if each.place
        ) or any(each.due and primary_of(position, each.id) == key for each in sappers)

    own = first_target(position, squad)
    if own in standing and own is not None and has_work(own) and can_finish(position, squad, own):
        return own
    open_jobs = [key for key in standing if has_work(key) and can_finish(position, squad, key)]
    return min(open_jobs, key=lambda key: walk(position, squad.at, box(position).targets[key].at), default=None)


def danger_at(position: Position, place: str) -> float:
    """The Germans near a place, with a vehicle as a squad of five."""
    return sum(strength(unit) or 5 for unit in table(position).units_within(place, NEAR, germans(position)))


def exit_for(position: Position, squad: Commando) -> str:
    """The exit that is near, unguarded and good for the escape roll, among those that it has time to reach."""
    components = box(position)
    turns_left = components.parameters.last_turn - position.turn + 1

    def cost(key: str) -> tuple[bool, float]:
        spot = components.hot_spots[key]
        inches = walk(position, squad.at, spot.at)
        late = turns_for(position, inches, top_speed(position, squad)) > turns_left
        return late, inches + danger_at(position, spot.at) / 2 + 2 * spot.escape

    return min(components.hot_spots, key=cost)


def is_time_to_go(position: Position, squad: Commando, spot: str) -> bool:
    """Whether waiting on the quay would gain nothing on the escape roll, or risks more than it gains."""
    components = box(position)
    at = components.hot_spots[spot].at
    leaves_in = position.turn + max(turns_for(position, walk(position, squad.at, at), pace(position, squad)) - 1, 0)
    if leaves_in + SPARE_TURNS >= components.parameters.last_turn:
        return True
    if escape_chance(position, squad, spot, int(leaves_in) + 1) <= escape_chance(position, squad, spot, int(leaves_in)):
        return escape_chance(position, squad, spot, int(leaves_in)) > 0
    return (
        danger_at(position, squad.at) > 2 * len(squad.men)
        and escape_chance(position, squad, spot, int(leaves_in)) > 0.5
    )
