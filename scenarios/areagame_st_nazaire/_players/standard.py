"""A bot that plays to score. It keeps to the Game Log, and otherwise departs from the plan wherever points lie."""

from collections.abc import Callable

from areagame import Decision, Option, Position, View
from areagame_st_nazaire._components import APPROACH, ZONE_A, BoatType, CommandoKind, Raid
from areagame_st_nazaire._players import historical, seamanship
from areagame_st_nazaire._players.fieldcraft import FAR, distances_from, distances_to, has_work, march, way_out
from areagame_st_nazaire._players.seamanship import PASS, Answer, voyage
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.landings import Crossing
from areagame_st_nazaire._rules.queries import harbor, parties_aboard
from areagame_st_nazaire._rules.torpedoes import torpedo_targets
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, Gun, Port, Searchlight

CAUTION = {CommandoKind.DEMOLITION: 1.5, CommandoKind.ASSAULT: 0.3}


def standard(view: View) -> Answer:
    assert view.decision is not None
    return ANSWERS.get(view.decision.kind, historical.first)(view, view.decision)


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

    return max(decision.options, key=worth)


def move_boat(position: Position, decision: Decision) -> Answer:
    boat = position.unit(decision.unit or "", Boat)
    parties = parties_aboard(position, boat)
    if parties and _is_worth_landing(position, boat, parties[0]):
        landing = seamanship.nearest_landing(position, boat, parties[0].landing)
        return seamanship.steer(position, decision, boat, landing)
    if boat.torpedo and (target := _torpedo_target(position, boat)):
        return seamanship.torpedo_run(position, decision, boat, target)
    rescue = seamanship.best_rescue(position, decision, boat)
    return rescue or seamanship.go_home(position, decision, boat)


def _is_worth_landing(position: Position, boat: Boat, party: Commando) -> bool:
    """A party too weak to do its job scores more by going home, unless it is almost there."""
    turns = voyage(position, boat.place, party.landing) / (boat.slowed_speed if boat.speed_losses else boat.speed)
    if party.kind is CommandoKind.DEMOLITION:
        return party.ammo > 0 and party.strength >= turns + boat.burning
    return party.strength >= 2 + turns + boat.burning and position.turn + turns < 6


def _torpedo_target(position: Position, boat: Boat) -> str | None:
    board, targets, damaged = harbor(position), position.components(Raid).targets, position.part(Port).damaged
    best, most = None, 0.0
    for zone in board.sea_zones:
        for place in torpedo_targets(position, boat, zone):
            if seamanship.is_worth_a_torpedo(position, place):
                out_and_back = voyage(position, boat.place, zone) + voyage(position, zone, APPROACH)
                detour = out_and_back - voyage(position, boat.place, APPROACH) + 1
                points = targets[place].points * (0.4 if place in damaged else 0.5)
                worth = points + 0.3 * len(position.at(place, Gun)) - 0.4 * detour / boat.speed
                if worth > most:
                    best, most = place, worth
    return best


def target_of(position: Position, party: Commando) -> str | None:
    """The most points for the walk, leaving to other parties what they are better placed for."""
    port = position.part(Port)
    if party.place in port.charges:
        return party.place
    if party.ammo and (primary := bound_to(position, party)):
        return primary if party.area in distances_to(position, primary) else None
    distances, done = distances_from(position, party.area), {*port.destroyed, *port.withdrawn}
    candidates = [
        (target.points / (distances[place] + 3), place)
        for place, target in position.components(Raid).targets.items()
        if place in distances and place not in done and (party.ammo or place in port.charges)
    ]
    others = [other for other in position.units(Commando) if other.place and other.primary and other.ammo]
    rivals = [(other.area, None if other.primary in done else other.primary) for other in others if other is not party]
    best, most = None, 0.0
    for worth, place in sorted(candidates, reverse=True):
        if worth <= most:
            break
        worth *= _share_to_gain(position, place)
        for area, only in rivals if worth > most else ():
            if only in (None, place) and distances_to(position, place).get(area, FAR) < distances[place] + bool(only):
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
    distances, targets = distances_from(position, party.area), position.components(Raid).targets
    wards = [other for other in position.units(Commando) if other.place in distances and has_work(position, other)]
    best, most = None, 0.0
    for ward in sorted(wards, key=lambda ward: distances[ward.area])[:3]:
        if target := target_of(position, ward):
            walks = distances.get(target, FAR) + distances_to(position, target).get(ward.area, FAR)
            if (worth := targets[target].points / (walks + 2)) > most:
                best, most = target, worth
    return best


def goal_of(position: Position, party: Commando) -> str | None:
    return (target_of if party.kind is CommandoKind.DEMOLITION else post_of)(position, party)


def move_party(position: Position, decision: Decision) -> Answer:
    party = position.unit(decision.unit or "", Commando)
    goal = goal_of(position, party)
    return march(position, decision, party, goal or way_out(position, party), CAUTION[party.kind])


def cross(position: Position, decision: Decision) -> Answer:
    for option in decision.options:
        crossing: Crossing | None = option.value
        if crossing is None:
            continue
        party = crossing.parties[0]
        if crossing.boards is None:
            return option
        if goal_of(position, party) is None:
            return option
    return PASS


def set_charges(position: Position, decision: Decision) -> Answer:
    """Only where the party meant to go: ammo is scarce, and a blown bridge can cut off the rest."""
    for option in decision.options:
        if option.value and target_of(position, option.value.party) == option.value.party.place:
            return option
    return PASS


ANSWERS: dict[str, Callable[[Position, Decision], Answer]] = historical.ANSWERS | {
    "covering-fire": cover,
    "boat-move": move_boat,
    "landings": cross,
    "commando-move": move_party,
    "preparation": set_charges,
}
