"""Which objective each of a bot's units is for, and the best hex on the way there."""

from collections.abc import Mapping
from typing import cast

from areagame import Position
from areagame.boards import HexBoard
from areagame_night_drop._components import ENEMY, FOOT
from areagame_night_drop._players.worth import danger, field_of_fire, gauntlet
from areagame_night_drop._rules.movement import Way
from areagame_night_drop._state import (
    Piece,
    Posture,
    Squad,
    Town,
    box,
    is_steady,
    objectives,
    on_map,
    stack,
    terrain,
)

THREAT_RANGE = 5
SQUADS_PER_DEFENDER = 3
HEXES_WEIGHED = 9
FAR = 99.0


def costs_to(position: Position, place: str) -> Mapping[str, float]:
    return cast(HexBoard, position.board).routes(FOOT).costs_to(place)


def _journey(position: Position, unit: Piece, place: str) -> float:
    costs = costs_to(position, place)
    if unit.place is not None:
        return costs.get(unit.place, FAR)
    return 1 + min(costs.get(each, FAR) for each in cast(HexBoard, position.board).edge(unit.edge or "north"))


def _jobs(position: Position, side: str) -> list[tuple[str, float]]:
    """A hex for each squad that is wanted there, with how many movement points' detour that is worth."""
    control, enemies = position.part(Town).control, on_map(position, ENEMY[side])
    jobs: list[tuple[str, float]] = []
    for place, points in objectives(position).items():
        ranges = [position.board.distance(enemy.hex, place) for enemy in enemies if isinstance(enemy, Squad)]
        if defenders := ranges.count(0):
            jobs += [(place, points - 1 - number) for number in range(SQUADS_PER_DEFENDER * defenders)]
        elif control.get(place) != side:
            jobs.append((place, 2 + 2 * points))
        elif min(ranges, default=FAR) <= THREAT_RANGE:
            jobs.append((place, 1 + 2 * points))
        else:
            jobs.append((place, points - 8))
    return jobs


def goals(position: Position, side: str) -> dict[str, str]:
    """By unit id. Squads take the jobs, the best match first; the rest go where the nearest enemy is."""
    jobs, numbers = _jobs(position, side), box(position).movement
    units = [unit for unit in position.units(Piece) if unit.side == side and (unit.place or unit.edge)]
    rounds_left = box(position).parameters.rounds - position.turn
    matches = []
    for unit in units:
        if isinstance(unit, Squad) and not unit.lost:
            is_free = unit.posture is Posture.FRESH and is_steady(unit)
            in_time = (numbers.squad + 1) * (rounds_left + is_free)
            journeys = {place: _journey(position, unit, place) for place in dict(jobs)}
            for number, (place, value) in enumerate(jobs):
                if (cost := journeys[place]) <= in_time:
                    delay = 0 if is_free or not cost else numbers.squad
                    matches.append((cost + delay - value, number, unit.id))
    found: dict[str, str] = {}
    filled = set()
    for _, number, key in sorted(matches):
        if key not in found and number not in filled:
            found[key] = jobs[number][0]
            filled.add(number)
    points, held = objectives(position), [enemy.hex for enemy in on_map(position, ENEMY[side])]
    fallback = [place for place in held if place in points] or held or list(points)
    for unit in units:
        if unit.id not in found and fallback:
            found[unit.id] = min(fallback, key=lambda place: _journey(position, unit, place))
    return found


def destination(position: Position, unit: Piece, goal: str | None, routes: Mapping[str, Way]) -> str | None:
    """The hex that best weighs progress, ground taken and field of fire against danger. None means to stay."""
    if goal is None or goal == unit.place or not routes:
        return None
    costs, points, control = costs_to(position, goal), objectives(position), position.part(Town).control
    is_gunner = not isinstance(unit, Squad) or unit.has_crew
    is_contested = any(other.side != unit.side for other in stack(position, goal))
    near_enough = (4 if is_gunner else 2) if is_contested or not isinstance(unit, Squad) else 0
    is_last = position.turn == box(position).parameters.rounds

    def promise(place: str) -> float:
        worth = 0.3 * terrain(position, place).cover - max(costs.get(place, FAR), near_enough)
        if place in points and not any(other is not unit for other in stack(position, place)):
            worth += points[place] * (0.5 if control.get(place) == unit.side else 20 if is_last else 3)
        return worth + (2 if place == goal else 0)

    def weighed(place: str) -> float:
        risk = danger(position, unit, place) + (gauntlet(position, unit, routes[place].path) if place in routes else 0)
        return promise(place) + (2 if is_gunner else 0.5) * field_of_fire(position, unit, place) - 0.7 * risk

    shortlist = sorted(routes, key=promise, reverse=True)[: HEXES_WEIGHED * (2 if is_gunner else 1)]
    best = max([*([unit.hex] if unit.exposed else []), *shortlist], key=weighed)
    return best if best in routes else None
