"""Answers to the commandos' decisions, from which both bots and the orders are made."""

from collections.abc import Callable, Mapping
from operator import attrgetter

from areagame import Decision, Position
from areagame.kit import Danger, follow_route
from areagame_st_nazaire._components import DEMOLISHERS
from areagame_st_nazaire._players.boats import Answer, decline
from areagame_st_nazaire._rules.commando_fire import Attack, Weapon, fire_modifiers, is_helpless
from areagame_st_nazaire._rules.demolition import can_prepare
from areagame_st_nazaire._rules.queries import gone_areas, harbor, room
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, German, Port

FAR = 30
"""The distance put on a place that no route leads to."""


def distances_from(position: Position, start: str) -> Mapping[str, float]:
    """Lines cost the same both ways, so one search serves for every goal."""
    board = harbor(position)
    return board.routes("foot", (gone_areas(position) & board.crossings) - {start}).costs_to(start)


def dangers(position: Position) -> Danger[German]:
    """Roughly how many hits a party would take in each area from the Germans as they stand."""
    board = harbor(position)

    def hits(unit: German, place: str, apart: float) -> float:
        ready = [other for other in germans[unit.place] if other.functioning]
        if unit not in (ready if len(ready) < 3 else sorted(ready, key=attrgetter("strength"))[-2:]):  # 11.1
            return 0
        return min(unit.strength + (not apart) - (place in board.cover), 6) / 6

    danger = Danger(position, position.units(German), hits, lambda place: (place, *board.fire_neighbours(place)))
    germans = danger.enemies
    return danger


def march(position: Position, decision: Decision, party: Commando, goal: str | None, caution: float) -> Answer:
    """The move that best trades MF gained toward a goal, or else a way out, against danger, at `caution` MF a hit."""
    board, why = harbor(position), "where it is needed" if goal else "its way out"
    goal = goal or way_out(position, party)
    arrival, danger, gone = position.dial(f"{party.kind}: arrival", 3), dangers(position), gone_areas(position)
    rest, held = position.dial(f"{party.kind}: impatience", 0.5, 0.7), danger.enemies

    def worth(place: str) -> float:
        hindrance = 10 * FAR if place in board.route_ends[True] else (place in held) + rest * (place == party.place)
        return arrival if place == goal else -hindrance

    def risk(place: str) -> float:
        return caution * danger[place] / (2 if place == goal else 1)

    start, closed = None if party.place in gone else party.place, gone & board.crossings
    options = () if start == goal and risk(goal) <= arrival else decision.options
    if best := follow_route(position, options, goal, risk, lure=worth, closed=closed, start=start):
        return best.because(f"it makes for {board.labels[goal]}, {why}, with as little danger as it can")
    return decline(decision, f"it is {why}" if party.place == goal else "no move gains enough for its danger")


def way_out(position: Position, party: Commando) -> str:
    """A landing area where a boat with room lies, or else the nearest holding zone."""
    board = harbor(position)
    berths = [
        boat.place
        for boat in position.units(Boat)
        if boat.place not in board.sea_zones and not boat.dead_in_water and room(position, boat) >= party.strength
    ]
    distances = distances_from(position, party.area)
    exits = {place: distances.get(place, FAR) for place in (*berths, *sorted(board.boxes))}
    nearest = min(exits, key=exits.__getitem__)
    return nearest if exits[nearest] < FAR else party.area


def attack_value(position: Position, attack: Attack) -> float:
    """About how much German strength an attack takes out of the fight."""
    weapon, party, targets = attack
    if weapon is Weapon.MORTAR:
        return 0.3 if targets[0].functioning else 0.1
    if weapon is Weapon.GRENADE:
        if is_helpless(position.at(party.place, German)):
            return position.dial("fire: grenades at the helpless", 1.2, 1)
        return sum([unit.strength + 1 for unit in targets if unit.functioning]) / 2 - position.dial(
            "fire: ammo", 0.3, 1
        )
    target = targets[0]
    shift = sum([modifier.value for modifier in fire_modifiers(position, party, target)])
    chance, strength = min(max(party.strength - shift, 0), 6) / 6, target.strength
    silences = max(7 - strength, 0) / 6
    if isinstance(target, Emplacement):
        return chance * (silences * (strength + position.dial("fire: guns", 0.5, 2)) if target.functioning else 0.05)
    capped = min(strength, 6)
    loss = capped * (13 - capped) / 12  # the mean of a die that counts for at most its strength
    return chance * (loss + silences + 0.5 * (target.place == party.place))


def fire_at_will(position: Position, decision: Decision) -> Answer:
    """The best attack left. A party about to set charges holds its fire if that would spoil its chance."""
    best, most, zeal = None, 0.0, position.dial("fire: for the demolition parties", 0, 0.7)
    wards = (
        [party.area for party in position.units(Commando) if party.place and has_work(position, party)]
        if zeal > 0
        else []
    )
    threats = {place for ward in wards for place in (ward, *harbor(position).fire_neighbours(ward))}
    for option in decision.options[:-1]:
        value, party = attack_value(position, option.value), option.value.party
        if threats and option.value.targets[0].place in threats:
            value *= 1 + zeal
        if value > most and can_prepare(position, party):
            value -= 0 if party.strength - 2 * party.entered > 6 else position.dial("fire: before charges", 1.2, 0.8)
        if value > most:
            best, most = option, value
    if best is None:
        return decline(decision, "firing would spoil the setting of charges, or do no harm")
    return best.because("it should take the most German strength out of the fight")


def has_work(position: Position, party: Commando) -> bool:
    """It can still set charges, or has some to fire where it stands."""
    return party.kind is DEMOLISHERS and (party.ammo > 0 or party.place in position.part(Port).charges)


def cross(position: Position, decision: Decision, is_finished: Callable[[Position, Commando], bool]) -> Answer:
    """Lands everyone, and takes off the parties that have nothing left to do."""
    for option in decision.options[:-1]:
        if option.value.boards is None:
            return option.because("commandos can do nothing until they are ashore")
        if is_finished(position, option.value.parties[0]):
            return option.because("it has nothing left to do, and scores if it gets home")
    return decline(decision, "those ashore still have work to do")


def set_charges(decision: Decision, is_meant: Callable[[Commando], bool]) -> Answer:
    option = next((option for option in decision.options[:-1] if is_meant(option.value.party)), None)
    return option.because("it is at its target") if option else decline(decision, "ammo is kept for better targets")


def share_to_gain(position: Position, place: str) -> float:
    """Of a target's points: less where they are already won or on their way, or are well guarded."""
    board, log = harbor(position), position.part(GameLog)
    share = min(1, position.dial("target: damaged", 0.65, 0.15)) if place in position.part(Port).damaged else 1.0
    if place == board.ramming_point and log.rammed:
        return share * (0.05 if log.scuttled and not log.rammed_slowly else 0.25)
    if place in board.warships or place in board.pens:
        return share * min(1, position.dial("target: ships and pens", 0.4))
    return share * 0.5 if place in log.delayed_torpedoes else share
