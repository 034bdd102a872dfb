"""Answers to the commandos' decisions, from which both bots and the orders are made."""

import math
from collections.abc import Mapping

from areagame import Decision, Position
from areagame_st_nazaire._components import CommandoKind
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._players.seamanship import PASS, Answer
from areagame_st_nazaire._rules.commando_fire import Attack, Weapon, fire_modifiers, is_helpless
from areagame_st_nazaire._rules.demolition import can_prepare
from areagame_st_nazaire._rules.order_of_play import LATER
from areagame_st_nazaire._rules.queries import cut_crossings, german_stacks, gone_areas, harbor, room
from areagame_st_nazaire._state import Boat, Commando, Emplacement, German, Port

FAR = 30
"""The distance put on a place that no route leads to."""


def distances_to(position: Position, goal: str) -> Mapping[str, float]:
    return harbor(position).routes("foot", cut_crossings(position)).costs_to(goal)


def distances_from(position: Position, start: str) -> Mapping[str, float]:
    """Lines cost the same both ways, so one search serves for every goal."""
    return harbor(position).routes("foot", cut_crossings(position) - {start}).costs_to(start)


def danger(board: Harbor, stacks: Mapping[str, list[German]], place: str) -> float:
    """Roughly how many hits a party would take in an area from the Germans as they stand."""
    cover, hits = place in board.cover, 0.0
    for near in (place, *board.fire_neighbours(place)):
        if near in stacks:
            strengths = sorted([unit.strength for unit in stacks[near] if unit.functioning])
            for strength in strengths[-2:]:
                hits += min(strength + (near == place) - cover, 6) / 6
    return hits


def march(position: Position, decision: Decision, party: Commando, goal: str, caution: float) -> Answer:
    """The move that best trades MF gained toward a goal against danger, at `caution` MF a hit."""
    board, stacks, distances = harbor(position), german_stacks(position), distances_to(position, goal)

    def walk(place: str) -> float:
        if place == goal:
            return -3
        return (
            10 * FAR
            if place in board.boxes or place in board.warships
            else distances.get(place, FAR) + (place in stacks)
        )

    def risk(place: str) -> float:
        return caution * danger(board, stacks, place) / (2 if place == goal else 1)

    best: Answer = PASS
    here = party.area
    least = math.inf if here in gone_areas(position) else walk(here) + risk(here) + 0.5 * (here != goal)
    for option in decision.options:
        place = option.value
        if place and place != LATER and (weight := walk(place)) < least and (weight := weight + risk(place)) < least:
            best, least = option, weight
    return best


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
            return 1.2
        return sum([unit.strength + 1 for unit in targets if unit.functioning]) / 2 - 0.3
    target = targets[0]
    shift = sum([modifier.value for modifier in fire_modifiers(position, party, target)])
    chance, strength = min(max(party.strength - shift, 0), 6) / 6, target.strength
    silences = max(7 - strength, 0) / 6
    if isinstance(target, Emplacement):
        return chance * (silences * (strength + 0.5) if target.functioning else 0.05)
    capped = min(strength, 6)
    loss = capped * (13 - capped) / 12  # the mean of a die that counts for at most its strength
    return chance * (loss + silences + 0.5 * (target.place == party.place))


def fire_at_will(position: Position, decision: Decision) -> Answer:
    """The best attack left. A party about to set charges holds its fire if that would spoil its chance."""
    best: Answer = PASS
    most = 0.0
    for option in decision.options:
        attack: Attack | None = option.value
        if attack is None:
            continue
        value = attack_value(position, attack)
        party = attack.party
        if party.kind is CommandoKind.DEMOLITION and can_prepare(position, party):
            value -= 0 if party.strength - 2 * party.entered > 6 else 1.2
        if value > most:
            best, most = option, value
    return best


def has_work(position: Position, party: Commando) -> bool:
    """It can still set charges, or has some to fire where it stands."""
    return party.kind is CommandoKind.DEMOLITION and (party.ammo > 0 or party.place in position.part(Port).charges)
