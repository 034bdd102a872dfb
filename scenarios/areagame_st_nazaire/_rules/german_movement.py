"""10.2 to 10.5, 13.1, 14.2: the Germans close on the commandos."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from areagame import Context, Doctrine, Position, Verdict, most, when
from areagame.boards import GraphRoutes
from areagame.kit import stacks
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._rules.queries import any_ashore, gone_areas, harbor, parameters
from areagame_st_nazaire._state import GERMAN, Commando, German, Stosstrupp


class Move(NamedTuple):
    """Where a German ends its move, and the commandos' area that it is making for."""

    place: str
    quarry: str


class Hunt:
    """What stays the same through one movement phase: where the commandos are, and the ways to them."""

    def __init__(self, position: Position) -> None:
        board = self.board = harbor(position)
        self.gone = gone_areas(position)
        ashore = stacks(position.units(Commando))
        self.strength = {area: sum([party.strength for party in parties]) for area, parties in ashore.items()}
        """Of the commandos in each area that holds any."""
        self.shots: dict[str, list[str]] = {}
        """For each area, the commandos' areas that can be fired on from it."""
        for area in self.strength:
            for near in board.fire_neighbours(area):
                self.shots.setdefault(near, []).append(area)
        # 10.41 A: a pen may be entered only to join or adjoin commandos.
        self._barred = (self.gone & board.crossings) | board.pens.difference(self.strength, self.shots)
        self._ways: dict[tuple[bool, bool], tuple[GraphRoutes, list[tuple[str, Mapping[str, float]]]]] = {}

    def ways(self, unit: Stosstrupp) -> tuple[GraphRoutes, list[tuple[str, Mapping[str, float]]]]:
        """The routes open to a unit, and by them the cost of each commandos' area from everywhere."""
        kind = unit.armored, unit.place in self.board.pens
        if kind not in self._ways:
            closed = self.board.outside_pens if kind[1] else self._barred  # 14.2: freely among the pens, never out
            routes = self.board.routes("car" if unit.armored else "foot", closed)
            self._ways[kind] = routes, [(area, routes.costs_to(area)) for area in self.strength]
        return self._ways[kind]


class Mover:
    """A Stosstrupp about to move: the actor of the movement doctrine."""

    __slots__ = ("closest", "distance", "hunt", "mf", "routes", "unit")
    side = GERMAN

    def __init__(self, hunt: Hunt, unit: Stosstrupp, mf: int) -> None:
        self.unit, self.mf, self.hunt = unit, mf, hunt
        self.routes, costs = hunt.ways(unit)
        self.distance = math.inf
        """In MF to the closest commandos, without the 1 MF for entering their area."""
        self.closest: list[str] = []
        """The commandos' areas at that distance."""
        for area, cost_from in costs:
            cost = cost_from.get(unit.place, math.inf)
            if cost < self.distance:
                self.distance, self.closest = cost, [area]
            elif cost == self.distance and self.closest:
                self.closest.append(area)

    def shots_from(self, place: str) -> Sequence[str]:
        """The commandos' areas that it could fire on from a place."""
        return self.hunt.shots.get(place, ())

    def strength_in(self, area: str) -> int:
        """Of the commandos there."""
        return self.hunt.strength.get(area, 0)

    def reach(self) -> dict[str, float]:
        """The areas free of commandos that it can move to, with their costs."""
        hunt, costs = self.hunt, self.routes.reach(self.unit.place, self.mf)
        return {place: cost for place, cost in costs.items() if place not in hunt.strength and place not in hunt.gone}

    def paths_to(self, area: str) -> Sequence[tuple[str, ...]]:
        """Every shortest route toward an area, as far as its MF go."""
        return _paths(self.hunt.board, self.routes, self.unit.place, area, self.mf)

    def route_to(self, move: Move) -> Sequence[str]:
        """The areas that it enters."""
        for path in self.paths_to(move.quarry):
            if move.place in path:
                return path[: path.index(move.place) + 1]
        return self.routes.path(self.unit.place, move.place)


@lru_cache(maxsize=8192)
def _paths(board: Harbor, routes: GraphRoutes, start: str, end: str, mf: float) -> Sequence[tuple[str, ...]]:
    costs = routes.costs_to(end)
    paths: list[tuple[str, ...]] = []
    for step, cost in routes.steps(start).items():
        if costs.get(step) != costs.get(start, 0) - cost or step in board.boxes:
            continue
        left = mf - cost - (step == end)
        if left < 0 or (start in board.pens and step not in board.pens):
            paths.append(())
        elif not left or step == end or step in board.ships:  # 13.1: a lone unit cannot go on from a ship
            paths.append((step,))
        else:
            paths += [(step, *rest) for rest in _paths(board, routes, step, end, left)]
    return tuple(paths)


def _distinct(mover: Mover, moves: Iterable[Move]) -> list[Move]:
    """Moves that end in the same area are one, made for the strongest quarry."""
    best: dict[str, Move] = {}
    for move in moves:
        if move.place not in best or mover.strength_in(move.quarry) > mover.strength_in(best[move.place].quarry):
            best[move.place] = move
    return list(best.values())


def can_close(position: Position, mover: Mover) -> list[Move]:
    if mover.distance >= mover.mf:
        return []
    return [Move(area, area) for area in mover.closest if any(area in path for path in mover.paths_to(area))]


def has_a_shot(position: Position, mover: Mover) -> list[Move]:
    shots = mover.shots_from(mover.unit.place)
    return [Move(mover.unit.place, shots[0])] if shots else []


def route_gives_a_shot(position: Position, mover: Mover) -> list[Move]:
    gives_a_shot = mover.hunt.shots.__contains__
    firsts = [(next(filter(gives_a_shot, path), None), area) for area in mover.closest for path in mover.paths_to(area)]
    return _distinct(mover, [Move(place, area) for place, area in firsts if place])


def detour_gives_a_shot(position: Position, mover: Mover) -> list[Move]:
    hunt, unit = mover.hunt, mover.unit
    if hunt.shots.keys().isdisjoint(hunt.board.routes("car" if unit.armored else "foot").reach(unit.place, mover.mf)):
        return []  # not even if nothing were closed
    stands = {place: cost for place, cost in mover.reach().items() if place in hunt.shots}
    least = min(stands.values(), default=0)
    return _distinct(mover, [Move(at, area) for at, cost in stands.items() if cost == least for area in hunt.shots[at]])


def has_a_route(position: Position, mover: Mover) -> list[Move]:
    start = mover.unit.place
    moves = [Move(path[-1] if path else start, area) for area in mover.closest for path in mover.paths_to(area)]
    return _distinct(mover, moves)


GERMAN_MOVEMENT: Doctrine[Mover, Move] = Doctrine(
    "german-movement",
    rule="10.4",
    priorities=[
        when("it can reach the closest commandos", can_close),
        when("it has a shot, and cannot close", has_a_shot, rule="10.41"),
        when("its route to the closest commandos gives it a shot", route_gives_a_shot),
        when("it can get a shot off its route", detour_gives_a_shot, rule="10.41"),
        when("toward the closest commandos", has_a_route),
        most("the strongest of those", lambda _, mover, move: mover.strength_in(move.quarry)),
    ],
    tie="die",
)


def german_movement(ctx: Context) -> None:
    """10.2, 10.4: in order of area and the strongest first, each Stosstrupp that can move does."""
    if not any_ashore(ctx) or not ctx.units(Stosstrupp):
        return
    hunt, numbers, ships = Hunt(ctx), parameters(ctx), harbor(ctx).ships
    (move_number,) = ctx.dice("the Move Number, the least strength with which a Stosstrupp moves", side=GERMAN)
    ctx.log("10.2", "The German Move Number is {}.", move_number)
    free = [unit for unit in ctx.units(Stosstrupp) if unit.place not in hunt.strength]
    movers = [unit for unit in free if unit.strength >= move_number or unit.armored]
    for unit in sorted(movers, key=lambda unit: (unit.place, -unit.strength)):
        if unit.place in ships and not _may_leave_ship(ctx, unit):
            ctx.log("13.1", "{} stays aboard: no unit as strong would be left.", unit, minor=True)
        else:
            mf = numbers.car_mf if unit.armored else min(unit.strength - move_number + 1, numbers.german_mf)
            _move(ctx, Mover(hunt, unit, mf))


def _may_leave_ship(position: Position, unit: Stosstrupp) -> bool:
    return any(other is not unit and other.strength >= unit.strength for other in position.at(unit.place, German))


@lru_cache(maxsize=4096)
def _in_words(board: Harbor, *moves: Move) -> tuple[str, ...]:
    return tuple(f"{board.labels[place]}, against the commandos in {board.labels[quarry]}" for place, quarry in moves)


def _move(ctx: Context, mover: Mover) -> None:
    unit, labels = mover.unit, mover.hunt.board.labels
    if (verdict := ctx.decide(GERMAN_MOVEMENT, mover)) is None:
        return
    place, start, rule = verdict.choice.place, unit.place, "10.5" if unit.armored else verdict.rule
    named: Verdict[Any] = verdict
    named.candidates = _in_words(mover.hunt.board, *named.candidates)
    if place != start:
        path = start, *mover.route_to(verdict.choice)
        unit.place, text, is_minor = place, "{} moves from {} to {}: {}.", not mover.strength_in(place)
        ctx.log(rule, text, unit, labels[start], labels[place], verdict, kind="move", minor=is_minor, path=path)
    elif mover.shots_from(place):
        ctx.log(rule, "{} stays in {}: {}.", unit, labels[place], verdict, minor=True)
    else:
        ctx.log(rule, "{} has too few MF for its next step: {}.", unit, verdict, minor=True)
