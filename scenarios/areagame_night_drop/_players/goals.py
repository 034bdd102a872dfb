"""Which objective each of a bot's units is for, and the best hex on the way there."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from itertools import chain, islice
from operator import itemgetter

from areagame import Position
from areagame.boards import HexBoard, Way
from areagame.kit import share_out
from areagame_night_drop._components import AMERICAN, ENEMY, FOOT
from areagame_night_drop._players.worth import Exposure
from areagame_night_drop._rules.queries import box, grid, ground, objectives, on_map, stack
from areagame_night_drop._state import FRESH, STEADY, Activation, Counterattack, Piece, Squad, Town

THREAT_RANGE = 5
UNSEEN_THREAT = 2
SQUADS_PER_DEFENDER = 3
HEXES_WEIGHED = 9
FAR = 99.0


def costs_to(position: Position, place: str) -> Mapping[str, float]:
    return grid(position).routes(FOOT).costs_to(place)


@lru_cache(maxsize=65536)
def _march(board: HexBoard, start: str | None, edge: str | None, end: str) -> float:
    """Its cost, from a hex or from behind an edge."""
    costs = board.routes(FOOT).costs_to(end)
    return costs.get(start, FAR) if start else 1 + min(costs.get(each, FAR) for each in board.edge(edge or "north"))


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
    doubt = round(position.dial("doubt about the token", UNSEEN_THREAT, 2)) if hidden else 0
    return _jobs_under_threat(
        grid(position),
        tuple([(place, points, control.get(place) == side) for place, points in objectives(position).items()]),
        tuple([squad.place for squad in squads if squad.place and not squad.aboard]),
        frozenset([(one.edge, 0) for one in squads if one.edge and not one.lost] + [(at, doubt) for at in hidden]),
        round(position.dial("range of a threat", THREAT_RANGE, 2)),
        max(1, round(position.dial("squads to a defender", SQUADS_PER_DEFENDER, 1))),
        round(position.dial("pull of a point", 2), 1),
        max(0, round(position.dial("pull of a point on more guards", 0, 0.8), 1)),
    )


@lru_cache(maxsize=64)
def _jobs_under_threat(
    board: HexBoard,
    prizes: Iterable[tuple[str, int, bool]],
    squads: Iterable[str],
    edges: Iterable[tuple[str, int]],
    reach: int,
    attackers: int,
    pull: float,
    guards: float,
) -> Jobs:
    jobs: list[tuple[str, float]] = []
    for place, points, is_held in prizes:
        ranges = [*map(board.distances(place).__getitem__, squads)]
        ranges += [from_edge(board, edge)[place] + delay for edge, delay in edges]
        safety = min(3 * max(min(ranges, default=FAR) - reach, 0), 24)
        if defenders := ranges.count(0):
            jobs += [(place, pull * points - 2 - number) for number in range(attackers * defenders)]
        else:
            jobs.append((place, 1 + pull * points - safety if is_held else 2 + pull * points))
        if not defenders and points > 1 and safety < points:
            jobs.append((place, (1 + guards) * points - 4 - safety))
            jobs += [(place, guards * points - safety)] * (guards > 0)
    return tuple(jobs)


Runner = tuple[str, str | None, str | None, int, int]
"""A squad's id, hex and edge, the movement points that it has left in the game, and those that it must first wait."""


@lru_cache(maxsize=512)
def _bids(board: HexBoard, jobs: Jobs, runner: Runner) -> list[tuple[float, str, int]]:
    """For each job that a squad can get to in time, the best first."""
    key, place, edge, most, delay = runner
    costs = [(_march(board, place, edge, end), value) for end, value in jobs]
    bids = [(value - (cost and cost + delay), key, job) for job, (cost, value) in enumerate(costs) if cost <= most]
    return sorted(bids, key=itemgetter(0), reverse=True)


@lru_cache(maxsize=64)
def _shares(board: HexBoard, jobs: Jobs, *runners: Runner) -> dict[str, str]:
    matches = chain.from_iterable([_bids(board, jobs, runner)[: len(runners)] for runner in runners])
    return {key: jobs[job][0] for key, job in islice(share_out(matches), len(runners))}


def goals(position: Position, side: str) -> dict[str, str]:
    """By unit id. Squads take the jobs, the best match first; the rest go where the nearest enemy is."""
    jobs, move, board = _jobs(position, side), box(position).movement.squad, grid(position)
    units = [unit for unit in position.units(Piece) if unit.side == side and (unit.place or unit.edge)]
    rounds_left, activation = box(position).parameters.rounds - position.turn, position.part(Activation)
    # A unit is fatigued as soon as it declares its action, but must keep the goal that it set out for.
    moving = activation.unit if activation.action else None
    runners = []
    for unit in units:
        if isinstance(unit, Squad) and not unit.lost:
            is_free = (unit.posture is FRESH or unit.id == moving) and unit.morale is STEADY
            in_time, delay = (move + 1) * (rounds_left + is_free), 0 if is_free else move
            runners.append((unit.id, unit.place, unit.edge, in_time, delay))
    found = _shares(board, jobs, *runners).copy()
    if len(found) < len(units):
        points, held = objectives(position), [enemy.hex for enemy in on_map(position, ENEMY[side])]
        fallback = [place for place in held if place in points] or held or list(points)
        for unit in units:
            if unit.id not in found and fallback:
                found[unit.id] = min(fallback, key=partial(_march, board, unit.place, unit.edge))
    return found


def destination(position: Position, unit: Piece, goal: str | None, routes: Mapping[str, Way]) -> str | None:
    """The hex that best weighs progress, ground taken and field of fire against danger. None means to stay."""
    if goal is None or goal == unit.place or not routes:
        return None
    costs, points, control = costs_to(position, goal), objectives(position), position.part(Town).control
    is_gunner = not isinstance(unit, Squad) or unit.has_crew
    is_contested = any(other.side != unit.side for other in stack(position, goal))
    near_enough = (4 if is_gunner else 2) if is_contested or not isinstance(unit, Squad) else 0
    board, kinds = ground(position), box(position).board.terrains
    is_last = position.turn == box(position).parameters.rounds
    fire, shared = Exposure(position, unit), {other.place for other in on_map(position, unit.side) if other is not unit}

    caution, liking = max(0, position.dial("caution", 0.7, 0.5)), position.dial("cover", 0.3, 0.3)

    def promise(place: str) -> float:
        worth = liking * kinds[board.terrain(place)].cover - max(costs.get(place, FAR), near_enough)
        if place in points and place not in shared:
            worth += points[place] * (0.5 if control.get(place) == unit.side else 20 if is_last else 3)
        return worth + (2 if place == goal else 0)

    shortlist = sorted(routes, key=promise, reverse=True)[: HEXES_WEIGHED * (2 if is_gunner else 1)]
    best, most, danger = None, -math.inf, fire.dangers()
    for place in [unit.hex, *shortlist] if unit.exposed else shortlist:
        worth = promise(place) + (2 if is_gunner else 0.5) * fire.field_of_fire(place)
        if worth > most:  # or else its risk need not be weighed
            worth -= caution * (danger[place] + (fire.gauntlet(routes[place].path) if place in routes else 0))
            best, most = (place, worth) if worth > most else (best, most)
    return best if best in routes else None
