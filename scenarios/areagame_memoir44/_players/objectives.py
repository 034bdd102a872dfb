"""What the `standard` bot knows of a battle for medals: objectives, exits, and the quickest way to them."""

import heapq
import math
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial

from areagame import Position, Wrapping, kit, procedure, wrap
from areagame_memoir44._board import Battlefield
from areagame_memoir44._components import Hold, Memoir
from areagame_memoir44._pieces import Arm, Card
from areagame_memoir44._players import appraisal
from areagame_memoir44._rules.movement import gait, is_fixed
from areagame_memoir44._rules.tactics import lacks
from areagame_memoir44._rules.victory import holders, is_settled
from areagame_memoir44._special.medals import PRIZES, exit_medals, exits, exits_owed
from areagame_memoir44._special.rule import own_rules
from areagame_memoir44._special.terrain import minefields
from areagame_memoir44._special.troops import TIGERS, passengers_aboard
from areagame_memoir44._state import Troop, Works, battlefield, box_of, enemies, hex_of, remembered, type_of

LEAD = 3
"""How many hexes further off than an enemy a medal may be, and still come first."""
ROAD, ICE, MINES = 0.7, 0.5, 2
"""What a step by road costs, and what the others add to a step."""
HALT = {Arm.INFANTRY: 0.3, Arm.ARMOUR: 1}
OFF_THE_BEACH = 0.4
KEPT_BACK = 3
"""So many units stay on the board, unless leaving wins."""


@remembered
def medals_needed(position: Position, side: str) -> float:
    return (box_of(position).battle.armies[side].medals or math.inf) - position.scores()[side]


ways_out = remembered(exits)


def would_exit(position: Position, unit: Troop) -> bool:
    if not ways_out(position, unit.side) or not (medals := exit_medals(position, unit)):
        return False
    others = len(kit.friends(position, unit.side)) - 1
    needed = medals_needed(position, unit.side) - medals
    return others >= min(KEPT_BACK, max(needed, exits_owed(position, unit.side) - 1))


@remembered
def prizes(position: Position, unit: Troop) -> dict[str, float]:
    """The hexes that a unit's side would gain by its standing on, and their medals. The rest hold enough already."""
    found = dict.fromkeys(exits(position, unit.side) if would_exit(position, unit) else (), 1.0)
    if found and exits_owed(position, unit.side) >= medals_needed(position, unit.side):
        found = dict.fromkeys(found, math.inf)
    for bridge, medals in own_rules(position, unit.side).blows.items():
        if medals and bridge not in position.part(Works).razed and not own_rules(position, unit.side).blows_from_afar:
            banks = battlefield(position).adjacent(bridge)
            if not any(each.place in banks for each in kit.friends(position, unit.side, Troop) if each is not unit):
                found |= dict.fromkeys(banks, medals)
    for key, each in box_of(position).battle.objectives.items():
        if each.side == unit.side and each.hold is not Hold.DENIED and not is_settled(position, key, each):
            own, theirs = holders(position, each)
            if own - (unit.place in each.hexes) < (theirs + 1 if each.hold is Hold.MAJORITY else each.needs):
                found |= dict.fromkeys(each.hexes, 2 if each.sudden_death else each.medals)
    if found:
        held = {each.place for each in position.units(Troop) if each.side == unit.side and each is not unit}
        return {place: min(medals, 10) for place, medals in found.items() if place not in held}
    return found


@remembered
def kills_score(position: Position, side: str) -> bool:
    return any(type_of(position, foe).medals for foe in enemies(position, side).values())


def presses_on(position: Position, unit: Troop) -> bool:
    """Where no enemy is worth a medal, a unit does not stop or turn aside to fight."""
    return not kills_score(position, unit.side) and bool(prizes(position, unit))


@remembered
def tolls(position: Position, side: str, arm: Arm) -> frozenset[tuple[str, float]]:
    mined = [(place, MINES) for place, owner in minefields(position).items() if owner != side]
    barred = [(place, math.inf) for place, arms in own_rules(position, side).barred.items() if arm in arms]
    return frozenset(mined + barred)


@lru_cache(maxsize=16)
def marches(
    board: Battlefield, arm: Arm, mover: str, tolls: frozenset[tuple[str, float]]
) -> Callable[[str], dict[str, float]]:
    return cache(partial(march, board, arm, mover, tolls))


def march(board: Battlefield, arm: Arm, mover: str, tolls: frozenset[tuple[str, float]], goal: str) -> dict[str, float]:
    """What it costs to get from each hex to a goal, over several turns. A toll counts in its own hex too."""
    extra, costs, frontier = dict(tolls), dict[str, float](), [(0.0, goal)]
    while frontier:
        spent, place = heapq.heappop(frontier)
        if place in costs:
            continue
        costs[place], ground = spent, board.ground[place]
        delay = HALT.get(arm, 0) * (arm in ground.stops) + ICE * ground.ice + extra.get(place, 0)
        for before in board.adjacent(place):
            if before not in costs and (cost := board.neighbours(before, mover).get(place, place == goal)):
                by_road = ground.road and board.ground[before].road and board.linked(before, place)
                heapq.heappush(frontier, (spent + (ROAD if by_road else cost) + delay, before))
    return {place: cost + extra.get(place, 0) for place, cost in costs.items() if cost < math.inf}


def errands(position: Position, unit: Troop) -> dict[str, float]:
    """Where a unit with no weapons is of use: trucks beside damaged friends, and a loaded train at a station."""
    if type_of(position, unit).supplies:
        return {hex_of(each): 0 for each in kit.friends(position, unit.side, Troop) if lacks(position, each) > 0}
    is_loaded = type_of(position, unit).arm is Arm.TRAIN and passengers_aboard(position, unit.side)
    return {place: 0 for place, ground in battlefield(position).ground.items() if is_loaded and ground.station}


@procedure
def course(position: Position, unit: Troop, start: str) -> Mapping[str, float]:
    """To an objective or an exit, unless an enemy is much nearer."""
    board, troops = battlefield(position), type_of(position, unit)
    goals = dict.fromkeys(enemies(position, unit.side), 0.0) if troops.dice else errands(position, unit)
    if troops.arm not in (Arm.SHIP, Arm.TRAIN):
        goals = {} if presses_on(position, unit) else goals
        goals |= {place: LEAD * medals for place, medals in prizes(position, unit).items()}
    return appraisal.toward(
        position, start, goals, marches(board, troops.arm, troops.mover, tolls(position, unit.side, troops.arm))
    )


def order_worth(usual: Callable[..., float], position: Position, unit: Troop, station: str, card: Card) -> float:
    worth, board, troops = usual(position, unit, station, card), battlefield(position), type_of(position, unit)
    if card.move == 0 or (troops.arm is Arm.ARTILLERY and is_fixed(position, unit)):
        return worth
    if not troops.dice:
        return appraisal.ENGAGE * bool(errands(position, unit))
    wanted, ranges = prizes(position, unit), board.distances(station)
    if station in wanted:
        leaves = station in exits(position, unit.side) and would_exit(position, unit)
        return appraisal.KILL + wanted[station] if leaves else appraisal.best_shot(position, unit, station, card)
    if wanted:
        foes, pace = enemies(position, unit.side), max(gait(position, unit, card).distance, 1)
        turns = [medals / math.ceil(ranges[at] / pace) ** 2 for at, medals in wanted.items() if at not in foes]
        worth += min(1.5 * max(turns, default=0), appraisal.KILL)
    ground = board.ground[station]
    return worth + OFF_THE_BEACH * (troops.arm is not Arm.SHIP and (ground.afloat or ground.beach))


def menace(usual: Callable[..., float], position: Position, foe: Troop) -> float:
    """By its medals, and how many hits count."""
    troops = type_of(position, foe)
    return usual(position, foe) * (1 + troops.medals) / 2 / (4 if troops.armoured else 1)


def wrappings(box: Memoir) -> list[Wrapping]:
    is_even = not PRIZES.applies(box) and not TIGERS.applies(box)
    return [wrap(appraisal.order_worth, order_worth), *([] if is_even else [wrap(appraisal.menace, menace)])]
