"""Closing on the nearest enemy until able to fire, on any board."""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter

from attrs import frozen

from areagame.boards._board import SLACK, Board, Routes


@frozen
class Approach:
    """One move toward the enemy."""

    quarry: str | None
    """The enemy place that the mover made for: None if it had no need or no way to move."""
    path: tuple[str, ...]
    """Without the start, so empty if the mover stays."""
    targets: tuple[str, ...]
    """The enemy places that it can fire on from where it stops."""


def close_in(
    board: Board,
    start: str,
    enemies: Sequence[str],
    *,
    allowance: float,
    fire_range: float,
    mover: str = "foot",
    closed: frozenset[str] = frozenset(),
    blocked: frozenset[str] = frozenset(),
    quarry: str | None = None,
    may_stop: Callable[[str], bool] | None = None,
) -> Approach:
    """Follow the cheapest route toward the nearest enemy, and stop at the first place with a shot at any enemy.

    The nearest is the cheapest to reach, and on a tie the first listed; give `quarry` where the rules pick otherwise.
    An enemy's own place may be closed: the mover then stops short of it. `may_stop` rules out places to end in.
    """
    ranges, limit = [(enemy, board.distance(start, enemy)) for enemy in enemies], fire_range + SLACK
    closest = min(map(itemgetter(1), ranges), default=math.inf)

    def targets_from(place: str) -> tuple[str, ...]:
        if closest > (farthest := limit + board.distance(start, place) + SLACK):
            return ()
        near = [enemy for enemy, apart in ranges if apart <= farthest and board.distance(place, enemy) <= limit]
        return tuple([enemy for enemy in near if board.sees(place, enemy, blocked)])

    if (targets := targets_from(start)) or not enemies:
        return Approach(None, (), targets)
    routes = board.routes(mover, closed)
    quarry, goal = _nearest(board, routes, start, [quarry] if quarry else enemies)
    if goal is None:
        return Approach(None, (), ())

    path: list[str] = []
    for step in routes.walk(start, goal, allowance):
        for halt in routes.halts(path[-1] if path else start, step, enemies, fire_range):
            if (may_stop is None or may_stop(halt)) and (targets := targets_from(halt)):
                return Approach(quarry, (*path, halt), targets)
        path.append(step)
    while path and may_stop is not None and not may_stop(path[-1]):
        path.pop()
    return Approach(quarry, tuple(path), ())


def _nearest(board: Board, routes: Routes, start: str, enemies: Sequence[str]) -> tuple[str | None, str | None]:
    """The nearest enemy, and the place to make for: its own, or else the nearest to it that can be reached."""
    best: tuple[str | None, str | None] = None, None
    least = math.inf
    for enemy in enemies:
        goal = routes.nearest(start, enemy)
        if goal is not None and (cost := routes.cost(start, goal) + board.distance(goal, enemy)) < least - SLACK:
            best, least = (enemy, goal), cost
    return best
