"""A bot that plays to score. It keeps to the Game Log, and otherwise departs from the plan wherever points lie.

A dial that is usually 0 is a tactic that only a trained player may take up.
"""

from collections.abc import Callable
from functools import partial

from areagame import Decision, Option, Position
from areagame.kit import by_kind
from areagame_st_nazaire._components import APPROACH, ASSAULT, DEMOLISHERS, DESTROYER, ZONE_A
from areagame_st_nazaire._players import game_log, historical, teamwork
from areagame_st_nazaire._players.boats import Answer, best_rescue, go_home, nearest_landing, steer, torpedo_run, voyage
from areagame_st_nazaire._players.commandos import (
    FAR,
    cross,
    distances_from,
    has_work,
    march,
    set_charges,
    share_to_gain,
)
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.queries import foot_routes, harbor, parties_aboard
from areagame_st_nazaire._rules.targets import torpedo_targets
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, Gun, Port, Searchlight

CAUTION = {DEMOLISHERS: 1.5, ASSAULT: 0.3}


def cover(position: Position, decision: Decision) -> Answer:
    """Silences what will fire on the boats this turn, and best of all what the commandos must also get past."""
    board, dial = harbor(position), position.dial
    heed = dial("cover: boats under it", 1)
    boats: dict[str, float] = {}
    for boat in position.units(Boat):
        zone = board.waters[boat.place]
        boats[zone] = boats.get(zone, 0) + (
            dial("cover: Campbeltown", 6) if boat.kind is DESTROYER and not boat.scuttled else 1
        )
    if position.turn == 1:
        boats[ZONE_A] = boats.get(APPROACH, 0)
    paths = {place for party in position.units(Commando) for place in (party.place or party.landing, party.primary)}

    def worth(option: Option[Emplacement | None]) -> float:
        unit = option.value
        if unit is None:
            return -1
        if isinstance(unit, Searchlight):
            return dial("cover: lights", 1.2, 0.6) * boats.get(unit.beam or "", 0) * unit.effective
        threat = next((boats[zone] for zone in unit.zones if zone in boats), 0)
        in_the_way = unit.place in paths or not paths.isdisjoint(board.fire_neighbours(unit.place))
        way = dial("cover: gun on the way", 8, 5) if unit.place in paths else dial("cover: gun by the way", 4, 3)
        points = board.targets[unit.place].points if unit.place in board.targets else 0
        return heed * threat + way * in_the_way + dial("cover: gun on a target", 0, 0.8) * points

    return max(decision.options, key=worth).because("it most threatens the boats, or the way of the commandos")


def move_boat(position: Position, decision: Decision) -> Answer:
    boat = position.unit(decision.unit or "", Boat)
    parties = parties_aboard(position, boat)
    if parties and _is_worth_landing(position, boat, parties[0]):
        landing = nearest_landing(position, boat, parties[0].landing)
        return steer(position, decision, boat, landing, "to land her commandos")
    if boat.torpedo and (target := _torpedo_target(position, boat)):
        return torpedo_run(position, decision, boat, target)
    rescue = best_rescue(position, decision, boat)
    if rescue is None and boat.guns and position.turn <= position.dial("boats: turns as escort", 0, 1.1):
        return steer(position, decision, boat, ZONE_A, "to draw fire and add her guns to the flotilla's")
    return rescue or go_home(position, decision, boat)


def _is_worth_landing(position: Position, boat: Boat, party: Commando) -> bool:
    """A party too weak to do its job scores more by going home, unless it is almost there."""
    speed = boat.slowed_speed if boat.speed_losses else boat.speed
    turns = voyage(harbor(position), boat.place, party.landing) / speed
    if party.kind is DEMOLISHERS:
        return party.ammo > 0 and party.strength + position.dial("land: weak demolition", 0, 1) >= turns + boat.burning
    is_strong = party.strength >= position.dial("land: least assault", 2, 1) + turns + boat.burning
    return is_strong and position.turn + turns < position.dial("land: last turn for assault", 6, 1.5)


def _torpedo_target(position: Position, boat: Boat) -> str | None:
    board, damaged = harbor(position), position.part(Port).damaged
    best, most = None, 0.0
    for zone in board.sea_zones:
        for place in torpedo_targets(position, boat, zone):
            if place not in position.part(GameLog).delayed_torpedoes:
                out_and_back = voyage(board, boat.place, zone) + voyage(board, zone, APPROACH)
                detour = out_and_back - voyage(board, boat.place, APPROACH) + 1
                points = board.targets[place].points * (0.4 if place in damaged else 0.5)
                worth = (
                    points
                    + 0.3 * len(position.at(place, Gun))
                    - position.dial("torpedo: detour", 0.4, 0.3) * detour / boat.speed
                )
                if worth > most:
                    best, most = place, worth
    return best


def target_of(position: Position, party: Commando) -> str | None:
    """The most points for the walk, leaving to other parties what they are better placed for."""
    port, routes = position.part(Port), foot_routes(position)
    if party.place in port.charges:
        return party.place
    if party.ammo and (primary := bound_to(position, party)):
        return primary if party.area in routes.costs_to(primary) else None
    if not party.ammo and not port.charges:
        return None
    distances, done = distances_from(position, party.area), {*port.destroyed, *port.withdrawn}
    targets = harbor(position).targets
    open_to_it = (targets.keys() - done if party.ammo else port.charges.keys() - done) & distances.keys()
    candidates = [(targets[place].points / (distances[place] + 3), place) for place in open_to_it]
    others = [other for other in position.units(Commando) if other.place and other.primary and other.ammo]
    rivals = [(other.area, None if other.primary in done else other.primary) for other in others if other is not party]
    best, most = None, 0.0
    for worth, place in sorted(candidates, reverse=True):
        if worth <= most:
            break
        worth *= share_to_gain(position, place)
        for area, only in rivals if worth > most else ():
            if only in (None, place) and routes.costs_to(place).get(area, FAR) < distances[place] + bool(only):
                worth *= 0.6
        if worth > most:
            best, most = place, worth
    return best


def post_of(position: Position, party: Commando) -> str | None:
    """An escort goes ahead to the target of the demolition party that has most at stake for its distance."""
    if party.place in position.part(Port).charges:
        return party.place
    distances, targets = distances_from(position, party.area), harbor(position).targets
    wards = [other for other in position.units(Commando) if other.place in distances and has_work(position, other)]
    best, most = None, 0.0
    for ward in sorted(wards, key=lambda ward: distances[ward.area])[:3]:
        if target := target_of(position, ward):
            walks = distances.get(target, FAR) + foot_routes(position).costs_to(target).get(ward.area, FAR)
            if (worth := targets[target].points / (walks + 2)) > most:
                best, most = target, worth
    return best


def _in_teams(position: Position) -> bool:
    return position.dial("team: jobs are shared out", 0, 1) > 0.5


def goal_of(position: Position, party: Commando) -> str | None:
    if _in_teams(position):
        return teamwork.goal_of(position, party)
    return (post_of if party.kind is ASSAULT else target_of)(position, party)


def move_party(position: Position, decision: Decision) -> Answer:
    party = position.unit(decision.unit or "", Commando)
    caution = max(0, position.dial(f"{party.kind}: caution", CAUTION[party.kind], 0.5))
    return march(position, decision, party, goal_of(position, party), caution)


def prepare(position: Position, decision: Decision) -> Answer:
    """Only where the party meant to go: ammo is scarce, and a blown bridge can cut off the rest."""
    keenness = position.dial("target: one in passing", 0, 0.4)

    def is_meant(party: Commando) -> bool:
        points = harbor(position).targets[party.area].points * share_to_gain(position, party.area)
        return keenness * points > 1 or goal_of(position, party) == party.place

    return set_charges(decision, is_meant)


ANSWERS: dict[str, Callable[[Position, Decision], Answer] | str] = historical.ANSWERS | {
    "covering-fire": cover,
    "boat-move": move_boat,
    "landings": partial(cross, is_finished=lambda position, party: goal_of(position, party) is None),
    "commando-move": move_party,
    "preparation": prepare,
    "game-log": game_log.game_log,
    "game-log-party": game_log.next_party,
    "landing": game_log.landing,
    "primary": game_log.primary,
}
standard = by_kind(ANSWERS)
