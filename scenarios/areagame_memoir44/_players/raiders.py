"""What the `standard` bot knows of the raid. The British share the targets out, and go home when that pays better."""

import math
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from areagame import Decision, Option, Position, Wrapping, kit, wrap
from areagame.boards import GraphRoutes
from areagame_memoir44._board import Battlefield
from areagame_memoir44._pieces import Arm, Card
from areagame_memoir44._players import appraisal, objectives, standard
from areagame_memoir44._raid.demolition import Demolition
from areagame_memoir44._raid.state import Raid, fallen_crossings, plan, stacks_left, standing, waiting_in
from areagame_memoir44._raid.victory import withdrawals_count
from areagame_memoir44._raid.withdrawal import BY_BOAT, land_exits
from areagame_memoir44._raid_plan import BRITISH
from areagame_memoir44._rules.deck import PLAIN_ORDER
from areagame_memoir44._special.rule import Usual
from areagame_memoir44._state import Troop, battlefield, box_of, enemies, remembered, type_of

TURNS_TO_GET_HOME = 8
SQUAD_FIRST = 1.4
STILL_WORTH_IT = 0.8
"""Tokens a hex, below which a unit would rather go home once that scores."""
STEP = 0.6
"""What a hex of progress is worth, in figures."""
HOLDS_UP_THE_QUEUE = 2


class Job(NamedTuple):
    place: str
    worth: float


@remembered
def routes_for(position: Position, arm: Arm) -> GraphRoutes:
    return battlefield(position).routes(arm, frozenset(fallen_crossings(position)))


@lru_cache(maxsize=2048)
def steps_to(board: Battlefield, routes: GraphRoutes, goal: str) -> Mapping[str, float]:
    """The steps from each hex to a goal, over several turns: unlike one move, that may lead through a forest."""
    steps, frontier = {goal: 0}, [goal]
    for place in frontier:
        for before in board.adjacent(place):
            if before not in steps and routes.steps(before) and (place == goal or place in routes.steps(before)):
                steps[before] = steps[place] + 1
                frontier.append(before)
    return steps


@remembered
def jobs(position: Position) -> Mapping[str, Job]:
    """The target of each British unit that has one, by the unit's id."""
    box, going_counts = box_of(position), withdrawals_count(position)
    if going_counts and position.turn > box.battle.last_turn - position.dial("turns to get home", TURNS_TO_GET_HOME):
        return {}
    units, taken = appraisal.stations(position, BRITISH, PLAIN_ORDER).items(), position.part(Raid).stacks
    left = [(target.at, target.stacks[taken.get(key, 0) :]) for key, target in box.raid.targets.items()]
    return shared_out(
        battlefield(position),
        routes_for(position, Arm.INFANTRY),
        tuple([(unit.id, at, at != unit.place, unit.kind == box.raid.squad) for unit, at in units]),
        tuple([(at, sum(stacks)) for at, stacks in left if stacks]),
        position.dial("still worth it", STILL_WORTH_IT, 0.35) if going_counts else 0,
        position.dial("squads first", SQUAD_FIRST),
    )


@lru_cache(maxsize=8)
def shared_out(
    board: Battlefield,
    routes: GraphRoutes,
    units: tuple[tuple[str, str, bool, bool], ...],
    targets: tuple[tuple[str, int], ...],
    least: float,
    squads: float,
) -> Mapping[str, Job]:
    """The best match first, with one unit to a target."""
    matches = []
    for at, tokens in targets:
        steps = steps_to(board, routes, at)
        for id, start, afloat, is_squad in units:
            hexes = steps.get(start, math.inf) + afloat
            worth = tokens / (hexes + 1) * (squads if is_squad else 1)
            if worth > least:
                matches.append((hexes == 0, worth, id, at))
    ranked = sorted(matches, reverse=True)
    worths = {(id, at): worth for _, worth, id, at in ranked}
    return {id: Job(at, worths[id, at]) for id, at in kit.share_out((0, id, at) for _, _, id, at in ranked)}


@remembered
def going_home(position: Position, unit: Troop) -> bool:
    shared = jobs(position)
    return unit.id not in shared and (withdrawals_count(position) or not shared)


def held_up(position: Position, unit: Troop) -> list[str]:
    """The entry hexes that other British units have yet to land on."""
    return [entry for entry, waiting in landings(position) if waiting != [unit]]


@remembered
def landings(position: Position) -> list[tuple[str, list[Troop]]]:
    queues = plan(position).queues.items()
    return [(each.entry, line) for key, each in queues if each.side == BRITISH and (line := waiting_in(position, key))]


def course(usual: Usual[Mapping[str, float]], position: Position, unit: Troop, start: str) -> Mapping[str, float]:
    """The British make for a target or a way home, and otherwise fight. The Germans hunt them, worst first."""
    routes = partial(steps_to, battlefield(position), routes_for(position, type_of(position, unit).arm))
    foes = enemies(position, unit.side)
    if unit.side != BRITISH:
        manned = {each.place for each in position.units(Troop) if each is not unit}
        free = {at: worth for at, worth in posts(position).items() if at not in manned}
        return appraisal.toward(position, start, quarry(position, unit.side) | free, routes)
    if job := jobs(position).get(unit.id):
        return appraisal.toward(position, start, {job.place: 0}, routes)
    if not going_home(position, unit):
        return appraisal.toward(position, start, dict.fromkeys(foes, 0), routes)
    busy = held_up(position, unit)
    boats = {each.entry: -3 if each.entry in busy else 1 for each in plan(position).queues.values() if each.way_home}
    return appraisal.toward(position, start, open_exits(position) | boats, routes)


@remembered
def open_exits(position: Position) -> dict[str, int]:
    board, foes = battlefield(position), enemies(position, BRITISH)
    return {at: 0 for at in land_exits(position) if board.ground[at].is_land and at not in foes}


@remembered
def quarry(position: Position, side: str) -> dict[str, float]:
    return {at: appraisal.menace(position, foe) for at, foe in enemies(position, side).items()}


@remembered
def posts(position: Position) -> dict[str, float]:
    """Where a trained German may stand in the way, on a target or a landing place, and what that is worth."""
    guard, block = position.dial("guards targets", 0, 0.5), position.dial("blocks landings", 0, 2)
    found = {target.at: guard * sum(stacks_left(position, key)) for key, target in standing(position).items()}
    found |= {entry: block * len(waiting) / 2 for entry, waiting in landings(position)}
    return {at: worth for at, worth in found.items() if worth > 0}


def german_move(position: Position, decision: Decision) -> Option[Any] | None:
    """To a post, if that is worth more than the best shot from anywhere else."""
    unit, moves = standard.subject(position, decision), standard.meanings(position, decision)
    ends = [(unit.place, True, decision.options[-1])] * bool(unit.place)
    ends += [(move.path[-1], move.battles, option) for move, option in moves if not move.exit]
    if not any(place in posts(position) for place, _, _ in ends):
        return None
    spot = standard.survey(position, unit, ends[0][0] or "")
    place, _, best = max(ends, key=lambda end: posts(position).get(end[0] or "", 0) + spot(end[0] or "", end[1]).shot)
    return best.because("it stands in the commandos' way") if place in posts(position) else None


@remembered
def targets_left(position: Position) -> set[str]:
    return {target.at for target in standing(position).values()}


def menace(usual: Usual[float], position: Position, foe: Troop) -> float:
    """The Germans fear a unit on a target, and squads. The British gain less from a unit that will be back."""
    if foe.side != BRITISH:
        return 0.7 if type_of(position, foe).arm is Arm.INFANTRY else 1.3
    at_work, squad = position.dial("menace on a target", 0.8, 0.7), position.dial("menace of a squad", 0.2, 0.5)
    return 1 + at_work * (foe.place in targets_left(position)) + squad * (foe.kind == plan(position).squad)


def order_worth(usual: Usual[float], position: Position, unit: Troop, station: str, card: Card) -> float:
    if unit.side != BRITISH:
        return usual(position, unit, station, card)
    job = jobs(position).get(unit.id)
    if job and job.place == unit.place:
        return position.dial("order: demolish", 2, 1.2) + min(job.worth, 3)
    if card.move == 0:
        return usual(position, unit, station, card) / 2
    in_the_way = position.dial("order: clear the landing", 1, 0.8) * (unit.place in held_up(position, unit))
    if job:
        return position.dial("order: march", 1, 0.7) + min(job.worth, 2) + in_the_way
    if going_home(position, unit):
        to_go = objectives.course(position, unit, station).get(station, math.inf) + (station != unit.place)
        return position.dial("order: go home", 0.3, 0.8) + unit.figures / (2 + to_go) + in_the_way
    return usual(position, unit, station, card) + in_the_way + (station != unit.place) / 2


def answer(usual: Usual[Option[Any]], position: Position, decision: Decision) -> Option[Any]:
    if decision.side == BRITISH:
        if decision.kind == "arrange":
            return arrange(position, decision)
        if decision.kind == "move":
            return british_move(position, decision)
        if decision.kind == "get-clear":
            return get_clear(position, decision)
        if decision.kind == "take-ground" and standard.subject(position, decision).id in jobs(position):
            return decision.options[-1].because("it has a target to go to")
        for option in decision.options:
            if isinstance(option.value, Demolition):
                return option.because("only demolitions score")
    elif decision.kind == "move" and posts(position) and (post := german_move(position, decision)):
        return post
    return usual(position, decision)


def arrange(position: Position, decision: Decision) -> Option[Any]:
    """A trained player may land a queue's squads before its commandos, or after them."""
    *firsts, leave = decision.options
    queue = next(key for key, ids in position.part(Raid).queues.items() if firsts[0].unit in ids)
    if abs(liking := position.dial(f"{queue}: squads land first", 0, 1)) > 0.5:
        for option in firsts:
            if (option.value.kind == plan(position).squad) == (liking > 0):
                return option.because("the squads need the most time" if liking > 0 else "commandos clear the way")
    return leave.because("the printed order will serve")


def get_clear(position: Position, decision: Decision) -> Option[Any]:
    """To the bank from which the most is still to be had, or failing that a way home."""
    board, routes = battlefield(position), routes_for(position, Arm.INFANTRY)
    prizes = {target.at: sum(stacks_left(position, key)) for key, target in standing(position).items()}
    prizes |= {each.entry: 3 for each in plan(position).queues.values() if each.way_home}

    def promise(option: Option[Any]) -> float:
        return sum(
            worth / (1 + steps_to(board, routes, at).get(option.value, math.inf)) for at, worth in prizes.items()
        )

    return max(decision.options, key=promise).because("the most is still to be had on that bank")


def british_move(position: Position, decision: Decision) -> Option[Any]:
    unit, stay = standard.subject(position, decision), decision.options[-1]
    job, leaving, busy = jobs(position).get(unit.id), going_home(position, unit), held_up(position, unit)
    if job and job.place == unit.place:
        return stay.because("it must stand still to demolish its target")
    last_call = position.turn >= box_of(position).battle.last_turn - 1
    moves = standard.meanings(position, decision)
    for move, option in moves:
        if move.exit and leaving and (last_call or not (move.exit.startswith(BY_BOAT) and move.path[-1] in busy)):
            return option.because("it has no target left worth the risk")
    here = unit.place or ""
    spot = standard.survey(position, unit, appraisal.stations(position, BRITISH, PLAIN_ORDER).get(unit, here))
    haste = position.dial("haste to a target" if job else "haste home", 1) if job or leaving else 0.3
    zeal, fear = position.dial("shots on the way", 1, 0.8), position.dial("danger on the way", 1, 0.8)

    def worth(place: str, fires: bool) -> float:
        there = spot(place, fires and unit.battles > 0)
        blocks = place in busy or not battlefield(position).ground[place].is_land
        return (
            zeal * there.shot / 2
            - fear * there.danger / 3
            - haste * STEP * min(there.to_go, 99)
            - HOLDS_UP_THE_QUEUE * blocks
            + (there.to_go == 0)
        )

    choices = [(worth(here, True), stay)]
    choices += [(worth(move.path[-1], move.battles), option) for move, option in moves if not move.exit]
    _, best = max(choices, key=lambda each: each[0])
    why = f"its target is at {job.place}" if job else "it is going home" if leaving else "it covers the others"
    return best.because("no move is worth the risk" if best is stay else why)


def wrappings() -> list[Wrapping]:
    return [
        wrap(objectives.course, course),
        wrap(appraisal.menace, menace),
        wrap(appraisal.order_worth, order_worth),
        wrap(standard.answer, answer),
    ]
