"""Which objective each of a bot's units is for, and the best hex on the way there."""

import heapq
from collections.abc import Iterable, Mapping
from functools import lru_cache

from areagame import Position
from areagame.boards import HexBoard, Way
from areagame_night_drop._components import AMERICAN, ENEMY, FOOT
from areagame_night_drop._players.worth import Exposure
from areagame_night_drop._rules.queries import box, objectives, on_map, stack, terrains
from areagame_night_drop._state import Activation, Counterattack, Morale, Piece, Posture, Squad, Town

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


Jobs = tuple[tuple[str, float], ...]
"""A hex for each squad that is wanted there, with how many movement points' detour that is worth."""


def _jobs(position: Position, side: str) -> Jobs:
    """The threats are the enemy's squads, and each edge that may yet yield some, with hexes added for the doubt."""
    squads, control = [unit for unit in position.units(Squad) if unit.side != side], position.part(Town).control
    hidden = box(position).counterattack.edges if side == AMERICAN and position.part(Counterattack).earliest else ()
    return _jobs_under_threat(
        position.board_of(HexBoard),
        tuple([(place, points, control.get(place) == side) for place, points in objectives(position).items()]),
        tuple([squad.place for squad in squads if squad.place and not squad.aboard]),
        frozenset(
            [(one.edge, 0) for one in squads if one.edge and not one.lost] + [(at, UNSEEN_THREAT) for at in hidden]
        ),
    )


@lru_cache(maxsize=64)
def _jobs_under_threat(
    board: HexBoard, prizes: Iterable[tuple[str, int, bool]], squads: Iterable[str], edges: Iterable[tuple[str, int]]
) -> Jobs:
    jobs: list[tuple[str, float]] = []
    for place, points, is_held in prizes:
        ranges = [*map(board.distances(place).__getitem__, squads)]
        ranges += [from_edge(board, edge)[place] + delay for edge, delay in edges]
        safety = min(3 * max(min(ranges, default=FAR) - THREAT_RANGE, 0), 24)
        if defenders := ranges.count(0):
            jobs += [(place, 2 * points - 2 - number) for number in range(SQUADS_PER_DEFENDER * defenders)]
        else:
            jobs.append((place, 1 + 2 * points - safety if is_held else 2 + 2 * points))
        if not defenders and points > 1 and safety < points:
            jobs.append((place, points - 4 - safety))
    return tuple(jobs)


@lru_cache(maxsize=512)
def _bids(
    board: HexBoard, jobs: Jobs, start: tuple[str | None, str | None], most: int, delay: int
) -> list[tuple[float, int]]:
    """For each job that a squad can get to in time, the best first."""
    journeys = _journeys(board, *start)
    costs = [(journeys[place], value) for place, value in jobs]
    return sorted([((cost and cost + delay) - value, job) for job, (cost, value) in enumerate(costs) if cost <= most])


def goals(position: Position, side: str) -> dict[str, str]:
    """By unit id. Squads take the jobs, the best match first; the rest go where the nearest enemy is."""
    jobs, move, board = _jobs(position, side), box(position).movement.squad, position.board_of(HexBoard)
    units = [unit for unit in position.units(Piece) if unit.side == side and (unit.place or unit.edge)]
    rounds_left, activation = box(position).parameters.rounds - position.turn, position.part(Activation)
    # A unit is fatigued as soon as it declares its action, but must keep the goal that it set out for.
    moving = activation.unit if activation.action else None
    queue = []
    for unit in units:
        if isinstance(unit, Squad) and not unit.lost:
            is_free = (unit.posture is Posture.FRESH or unit.id == moving) and unit.morale is Morale.STEADY
            in_time, delay = (move + 1) * (rounds_left + is_free), 0 if is_free else move
            if bids := _bids(board, jobs, (unit.place, unit.edge), in_time, delay):
                queue.append((bids[0], unit.id, iter(bids)))
    found, filled = {}, set()
    heapq.heapify(queue)
    while queue:
        (_, job), key, later = heapq.heappop(queue)
        if job not in filled:
            found[key] = jobs[job][0]
            filled.add(job)
        elif bid := next((bid for bid in later if bid[1] not in filled), None):
            heapq.heappush(queue, (bid, key, later))
    if len(found) < len(units):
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
    kinds, is_last = terrains(position), position.turn == box(position).parameters.rounds

    fire, shared = Exposure(position, unit), {other.place for other in on_map(position, unit.side) if other is not unit}

    def promise(place: str) -> float:
        worth = 0.3 * kinds[place].cover - max(costs.get(place, FAR), near_enough)
        if place in points and place not in shared:
            worth += points[place] * (0.5 if control.get(place) == unit.side else 20 if is_last else 3)
        return worth + (2 if place == goal else 0)

    def weighed(place: str) -> float:
        risk = fire.danger(place) + (fire.gauntlet(routes[place].path) if place in routes else 0)
        return promise(place) + (2 if is_gunner else 0.5) * fire.field_of_fire(place) - 0.7 * risk

    shortlist = sorted(routes, key=promise, reverse=True)[: HEXES_WEIGHED * (2 if is_gunner else 1)]
    best = max([*([unit.hex] if unit.exposed else []), *shortlist], key=weighed)
    return best if best in routes else None
