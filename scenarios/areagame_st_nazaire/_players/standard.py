"""A bot that plays to score. It keeps to the Game Log, and otherwise departs from the plan wherever points lie."""

from collections.abc import Callable
from functools import partial

from areagame import Decision, Option, Position
from areagame.kit import by_kind
from areagame_st_nazaire._components import APPROACH, ZONE_A, BoatType, CommandoKind
from areagame_st_nazaire._players import historical
from areagame_st_nazaire._players.boats import (
    Answer,
    best_rescue,
    go_home,
    is_worth_a_torpedo,
    nearest_landing,
    steer,
    torpedo_run,
    voyage,
)
from areagame_st_nazaire._players.commandos import FAR, cross, distances_from, has_work, march, set_charges
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.queries import foot_routes, harbor, parties_aboard
from areagame_st_nazaire._rules.torpedoes import torpedo_targets
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, Gun, Port, Searchlight

CAUTION = {CommandoKind.DEMOLITION: 1.5, CommandoKind.ASSAULT: 0.3}


def cover(position: Position, decision: Decision) -> Answer:
    """Silences what will fire on the boats this turn, and best of all what the commandos must also get past."""
    board = harbor(position)
    boats: dict[str, int] = {}
    for boat in position.units(Boat):
        zone = board.waters[boat.place]
        boats[zone] = boats.get(zone, 0) + (6 if boat.kind is BoatType.DD and not boat.scuttled else 1)
    if position.turn == 1:
        boats[ZONE_A] = boats.get(APPROACH, 0)
    paths = {place for party in position.units(Commando) for place in (party.place or party.landing, party.primary)}

    def worth(option: Option[Emplacement | None]) -> float:
        unit = option.value
        if unit is None:
            return -1
        if isinstance(unit, Searchlight):
            return 1.2 * boats.get(unit.beam or "", 0) * unit.effective
        threat = next((boats[zone] for zone in unit.zones if zone in boats), 0)
        in_the_way = unit.place in paths or not paths.isdisjoint(board.fire_neighbours(unit.place))
        return threat + (8 if unit.place in paths else 4) * in_the_way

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
    return rescue or go_home(position, decision, boat)


def _is_worth_landing(position: Position, boat: Boat, party: Commando) -> bool:
    """A party too weak to do its job scores more by going home, unless it is almost there."""
    speed = boat.slowed_speed if boat.speed_losses else boat.speed
    turns = voyage(harbor(position), boat.place, party.landing) / speed
    if party.kind is CommandoKind.DEMOLITION:
        return party.ammo > 0 and party.strength >= turns + boat.burning
    return party.strength >= 2 + turns + boat.burning and position.turn + turns < 6


def _torpedo_target(position: Position, boat: Boat) -> str | None:
    board, damaged = harbor(position), position.part(Port).damaged
    best, most = None, 0.0
    for zone in board.sea_zones:
        for place in torpedo_targets(position, boat, zone):
            if is_worth_a_torpedo(position, place):
                out_and_back = voyage(board, boat.place, zone) + voyage(board, zone, APPROACH)
                detour = out_and_back - voyage(board, boat.place, APPROACH) + 1
                points = board.targets[place].points * (0.4 if place in damaged else 0.5)
                worth = points + 0.3 * len(position.at(place, Gun)) - 0.4 * detour / boat.speed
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
        worth *= _share_to_gain(position, place)
        for area, only in rivals if worth > most else ():
            if only in (None, place) and routes.costs_to(place).get(area, FAR) < distances[place] + bool(only):
                worth *= 0.6
        if worth > most:
            best, most = place, worth
    return best


def _share_to_gain(position: Position, place: str) -> float:
    """Less where points are already won or on their way, or are well guarded."""
    board, log = harbor(position), position.part(GameLog)
    share = 0.65 if place in position.part(Port).damaged else 1.0
    if place == board.ramming_point and log.rammed:
        return share * (0.05 if log.scuttled and not log.rammed_slowly else 0.25)
    if place in board.warships or place in board.pens:
        return share * 0.4
    return share * 0.5 if place in log.delayed_torpedoes else share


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


def goal_of(position: Position, party: Commando) -> str | None:
    return (target_of if party.kind is CommandoKind.DEMOLITION else post_of)(position, party)


def move_party(position: Position, decision: Decision) -> Answer:
    party = position.unit(decision.unit or "", Commando)
    return march(position, decision, party, goal_of(position, party), CAUTION[party.kind])


def prepare(position: Position, decision: Decision) -> Answer:
    """Only where the party meant to go: ammo is scarce, and a blown bridge can cut off the rest."""
    return set_charges(decision, lambda party: target_of(position, party) == party.place)


ANSWERS: dict[str, Callable[[Position, Decision], Answer]] = historical.ANSWERS | {
    "covering-fire": cover,
    "boat-move": move_boat,
    "landings": partial(cross, is_finished=lambda position, party: goal_of(position, party) is None),
    "commando-move": move_party,
    "preparation": prepare,
}
standard = by_kind(ANSWERS)
