"""What a commando squad should be doing: which target, which exit, and when to go."""

import math
from functools import lru_cache
from typing import NamedTuple

from areagame import Position, kit
from areagame.boards import Tabletop
from areagame_chariot._components import Role
from areagame_chariot._rules.demolition import may_attack
from areagame_chariot._rules.escape import escape_chance
from areagame_chariot._rules.ground import holders_of
from areagame_chariot._rules.movement import pace, top_speed
from areagame_chariot._rules.queries import ashore, box, can_demolish, germans, primary_of, standing_targets, table
from areagame_chariot._state import Commando, Condition, Force, Infantry, Piece, Raid

NEAR = 8
FAR = 18
ROADS = 25
"""How much farther a squad will walk to leave by an exit that the 679th does not come in beside."""
BRIGADE_UNIT = 8


def walk(position: Position, start: str, end: str) -> float:
    return position.board.routes().cost(start, end)


def turns_for(position: Position, inches: float, speed: float) -> float:
    return math.inf if inches == math.inf else math.ceil(max(inches - table(position).map.contact, 0) / speed)


def can_finish(position: Position, squad: Commando, key: str) -> bool:
    """Whether there is time to get there, blow it up and leave. The dash from the blast is part of the way out."""
    components, speed = box(position), pace(position, squad)
    at = components.targets[key].at
    way_out = min([walk(position, at, spot.at) for spot in components.hot_spots.values()])
    to_place = position.part(Raid).sites[key].charged is None
    there = max(turns_for(position, walk(position, squad.at, at), speed), to_place)
    return position.turn - 1 + there + turns_for(position, way_out, speed) <= components.parameters.last_turn


def partner(position: Position, squad: Commando) -> Commando | None:
    """The demolition squad that a squad is, or escorts."""
    squads = box(position).squads
    wards = dict(zip(squads[Role.ASSAULT], squads[Role.DEMOLITION], strict=False))
    sappers = position.state.units.get(squad.id if squad.role is Role.DEMOLITION else wards.get(squad.id, ""))
    return sappers if isinstance(sappers, Commando) else None


def first_target(position: Position, squad: Commando) -> str | None:
    """The primary target of the squad or its partner, if there are charges for it."""
    sappers = partner(position, squad)
    return primary_of(position, sappers.id) if sappers and can_demolish(sappers) else None


def target_for(position: Position, squad: Commando) -> str | None:
    """What it should attack now. None sends it home."""
    if position.turn > position.dial(f"{squad.role}: last turn of work", box(position).parameters.last_turn, 4):
        return None
    if squad.role is Role.ASSAULT and (key := escort_duty(position, squad)):
        return key
    sites, targets = position.part(Raid).sites, box(position).targets
    own = primary_of(position, squad.id)
    if own and has_work(position, squad, own) and can_finish(position, squad, own) and dares(position, squad, own):
        return own

    def way(key: str) -> float:
        return walk(position, squad.at, targets[key].at)

    spare = [
        key
        for key in standing_targets(position)
        if has_work(position, squad, key)
        and (way(key) <= NEAR or (not sites[key].charged and is_early(position, squad, key)))
        and can_finish(position, squad, key)
        and not is_better_placed(position, squad, key)
    ]
    return min(spare, key=way, default=None)


def dares(position: Position, squad: Commando, key: str) -> bool:
    """The standard bot goes for its primary target, however far off and well guarded that is."""
    at, fear = box(position).targets[key].at, position.dial("fear of a guarded target", 0, 1)
    return fear <= 0 or fear * (dangers(position)[at] + walk(position, squad.at, at) / 2) <= 4 * len(squad.men)


def has_work(position: Position, squad: Commando, key: str) -> bool:
    site = position.part(Raid).sites[key]
    if site.condition is Condition.DESTROYED or site.fired_by:
        return False
    return site.charged is not None or (can_demolish(squad) and may_attack(position, squad, key))


def is_early(position: Position, squad: Commando, key: str) -> bool:
    """Whether it would be there before the 679th is."""
    turns = turns_for(position, walk(position, squad.at, box(position).targets[key].at), pace(position, squad))
    return position.turn + turns <= position.dial(f"{squad.role}: early", box(position).parameters.brigade_turn, 2)


def is_better_placed(position: Position, squad: Commando, key: str) -> bool:
    """Whether another demolition squad that may attack a target is nearer to it."""
    at = box(position).targets[key].at
    own = walk(position, squad.at, at), squad.id
    rivals = [each for each in ashore(position) if each.role is Role.DEMOLITION and each.men]
    return any(has_work(position, each, key) and (walk(position, each.at, at), each.id) < own for each in rivals)


def escort_duty(position: Position, squad: Commando) -> str | None:
    """Its partner's target, if it can get there in time to help."""
    if not (sappers := partner(position, squad)) or not sappers.men:
        return None
    key = target_for(position, sappers) if sappers.place else None
    if sappers.due is not None and position.turn < box(position).parameters.brigade_turn - 1:
        key = first_target(position, sappers)
    if key is None or key not in standing_targets(position):
        return None
    at = box(position).targets[key].at
    is_needed = bool(holders_of(position, key)) and table(position).in_range(squad.at, at, NEAR)
    return key if (is_needed or is_early(position, squad, key)) and can_finish(position, squad, key) else None


def dangers(position: Position) -> kit.Danger[Piece]:
    return kit.Danger(position, germans(position), threat, FAR)


def threat(unit: Piece, place: str, inches: float) -> float:
    """Counted in Stosstruppen. The 679th counts for more, and from farther off."""
    if not isinstance(unit, Infantry) or unit.force is Force.BRIGADE:
        return BRIGADE_UNIT
    return len(unit.men) if inches <= NEAR + 1e-9 else 0


def exit_for(position: Position, squad: Commando) -> str:
    """The exit that is near, safe and good for the escape roll, among those that it has time to reach."""
    components, board, speed = box(position), table(position), top_speed(position, squad)
    turns_left = components.parameters.last_turn - position.turn + 1
    trips = []
    for rank, (key, spot) in enumerate(components.hot_spots.items()):
        inches = walk(position, squad.at, spot.at)
        cost = inches + position.dial("exit: escape roll", 2, 6) * spot.escape
        cost += position.dial("exit: roads", ROADS, 15) * is_by_the_roads(board, spot.at, components.harbour.roads)
        trips.append((turns_for(position, inches, speed) > turns_left, cost, rank, key))
    danger, best = dangers(position), (True, math.inf, len(trips), "")
    for late, cost, rank, key in sorted(trips):
        if (late, cost, rank, key) < best:  # danger only adds to a cost, so no other can win
            best = min(best, (late, cost + danger[components.hot_spots[key].at] / 4, rank, key))
    return best[-1]


@lru_cache(maxsize=64)
def is_by_the_roads(board: Tabletop, place: str, roads: tuple[str, ...]) -> bool:
    return any(board.in_range(place, road, FAR) for road in roads)


class Refuge(NamedTuple):
    """An exit, and where to wait for it."""

    exit: str
    place: str


def refuge(position: Position) -> Refuge:
    """The exit that has cover nearest to it, of those away from the 679th's roads."""
    spots = tuple((key, spot.at) for key, spot in box(position).hot_spots.items())
    usual = _refuge(table(position), spots, box(position).harbour.roads)
    key, at = max(spots, key=lambda spot: position.dial(f"refuge: exit {spot[0]}", spot[0] == usual.exit, 0.6))
    return usual if key == usual.exit else Refuge(key, table(position).nearest_cover(at) or at)


@lru_cache(maxsize=16)
def _refuge(board: Tabletop, spots: tuple[tuple[str, str], ...], roads: tuple[str, ...]) -> Refuge:
    places, cost = dict(spots), board.routes().cost
    return min(
        (Refuge(key, board.nearest_cover(at) or at) for key, at in spots),
        key=lambda each: (is_by_the_roads(board, places[each.exit], roads), cost(each.place, places[each.exit])),
    )


def is_time_to_go(position: Position, squad: Commando) -> bool:
    """Whether to make for an exit now: time is up, or waiting would gain nothing on the escape roll."""
    components, spot = box(position), exit_for(position, squad)
    turns = turns_for(position, walk(position, squad.at, components.hot_spots[spot].at), top_speed(position, squad))
    leaves_in = position.turn + max(turns - 1, 0)
    if leaves_in >= min(0, position.dial("leaves: turns late", 0, 1.2)) + components.parameters.last_turn:
        return True
    fear = position.dial("leaves: under threat", 0, 1)
    if fear > 0 and fear * dangers(position)[squad.at] * (leaves_in - 4) > 100:
        return True
    now, later = (escape_chance(position, squad, spot, int(leaves_in) + wait) for wait in (0, 1))
    return now > 0 and later <= now
