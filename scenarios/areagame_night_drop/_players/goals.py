"""Which objective each of a bot's units is for, and the best hex on the way there."""

from collections.abc import Mapping
from functools import lru_cache

from areagame import Position
from areagame.boards import HexBoard
from areagame_night_drop._components import AMERICAN, ENEMY, FOOT
from areagame_night_drop._players.worth import Exposure
from areagame_night_drop._rules.movement import Way
from areagame_night_drop._state import (
    Activation,
    Counterattack,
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
UNSEEN_THREAT = 2
SQUADS_PER_DEFENDER = 3
HEXES_WEIGHED = 9
FAR = 99.0


def costs_to(position: Position, place: str) -> Mapping[str, float]:
    return position.board_of(HexBoard).routes(FOOT).costs_to(place)


class _Journeys(dict[str, float]):
    """The cost of the march to each hex that is asked for, from another or from behind an edge."""

    def __init__(self, board: HexBoard, start: str | None, edge: str | None) -> None:
        self._routes, self._entry = board.routes(FOOT), int(start is None)
        self._starts = board.edge(edge or "north") if start is None else [start]

    def __missing__(self, place: str) -> float:
        costs = self._routes.costs_to(place)
        cost = self[place] = self._entry + min(costs.get(start, FAR) for start in self._starts)
        return cost


_journeys = lru_cache(maxsize=1024)(_Journeys)


@lru_cache(maxsize=32)
def from_edge(board: HexBoard, edge: str) -> Mapping[str, int]:
    """The range to every hex from just behind an edge."""
    return {place: 1 + min(board.distance(each, place) for each in board.edge(edge)) for place in board.places}


def _threats(position: Position, side: str) -> list[tuple[Mapping[str, int], int]]:
    """For each enemy squad, and each edge that may yet yield some: the ranges from it, and hexes to add for doubt."""
    board = position.board_of(HexBoard)
    squads = [enemy for enemy in on_map(position, ENEMY[side]) if isinstance(enemy, Squad)]
    waiting = {unit.edge for unit in position.units(Squad) if unit.side != side and unit.edge and not unit.lost}
    hidden = box(position).counterattack.edges if side == AMERICAN and position.part(Counterattack).earliest else ()
    return [
        *((board.distances(squad.hex), 0) for squad in squads),
        *((from_edge(board, edge), 0) for edge in waiting),
        *((from_edge(board, edge), UNSEEN_THREAT) for edge in hidden),
    ]


def _jobs(position: Position, side: str) -> list[tuple[str, float]]:
    """A hex for each squad that is wanted there, with how many movement points' detour that is worth."""
    control, threats = position.part(Town).control, _threats(position, side)
    jobs: list[tuple[str, float]] = []
    for place, points in objectives(position).items():
        ranges = [distances[place] + delay for distances, delay in threats]
        safety = min(3 * max(min(ranges, default=FAR) - THREAT_RANGE, 0), 24)
        if defenders := ranges.count(0):
            jobs += [(place, 2 * points - 2 - number) for number in range(SQUADS_PER_DEFENDER * defenders)]
        elif control.get(place) != side:
            jobs.append((place, 2 + 2 * points))
        else:
            jobs.append((place, 1 + 2 * points - safety))
        if not defenders and points > 1 and safety < points:
            jobs.append((place, points - 4 - safety))
    return jobs


def goals(position: Position, side: str) -> dict[str, str]:
    """By unit id. Squads take the jobs, the best match first; the rest go where the nearest enemy is."""
    jobs, move = _jobs(position, side), box(position).movement.squad
    board = position.board_of(HexBoard)
    units = [unit for unit in position.units(Piece) if unit.side == side and (unit.place or unit.edge)]
    rounds_left = box(position).parameters.rounds - position.turn
    activation = position.part(Activation)
    # A unit is fatigued as soon as it declares its action, but must keep the goal that it set out for.
    moving = activation.unit if activation.action else None
    matches: list[tuple[float, int, str]] = []
    for unit in units:
        if isinstance(unit, Squad) and not unit.lost:
            is_free = (unit.posture is Posture.FRESH or unit.id == moving) and is_steady(unit)
            in_time, delay = (move + 1) * (rounds_left + is_free), 0 if is_free else move
            journeys = _journeys(board, unit.place, unit.edge)
            matches += [
                ((cost and cost + delay) - value, number, unit.id)
                for number, (place, value) in enumerate(jobs)
                if (cost := journeys[place]) <= in_time
            ]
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
            found[unit.id] = min(fallback, key=_journeys(board, unit.place, unit.edge).__getitem__)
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

    fire, shared = Exposure(position, unit), {other.place for other in on_map(position, unit.side) if other is not unit}

    def promise(place: str) -> float:
        worth = 0.3 * terrain(position, place).cover - max(costs.get(place, FAR), near_enough)
        if place in points and place not in shared:
            worth += points[place] * (0.5 if control.get(place) == unit.side else 20 if is_last else 3)
        return worth + (2 if place == goal else 0)

    def weighed(place: str) -> float:
        risk = fire.danger(place) + (fire.gauntlet(routes[place].path) if place in routes else 0)
        return promise(place) + (2 if is_gunner else 0.5) * fire.field_of_fire(place) - 0.7 * risk

    shortlist = sorted(routes, key=promise, reverse=True)[: HEXES_WEIGHED * (2 if is_gunner else 1)]
    best = max([*([unit.hex] if unit.exposed else []), *shortlist], key=weighed)
    return best if best in routes else None
