"""Why a unit cannot act, or cannot go to or attack a place."""

import math
from collections.abc import Mapping

from areagame import Position, Unit, View
from areagame_st_nazaire._components import OPEN_SEA, BoatType, CommandoKind
from areagame_st_nazaire._players.boats import voyage
from areagame_st_nazaire._rules.boat_damage import boat_mf
from areagame_st_nazaire._rules.commando_fire import close_attacks, distant_attacks, free_to_attack, mortar_attacks
from areagame_st_nazaire._rules.commando_movement import commando_mf, reach
from areagame_st_nazaire._rules.demolition import attacks, can_prepare, is_locked
from areagame_st_nazaire._rules.naval_movement import mf_left
from areagame_st_nazaire._rules.queries import foot_routes, gone_areas, harbor, parameters, parties_aboard, turn_box
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import Boat, Commando, Emplacement, German, Port


def why_not(position: Position, unit: Unit) -> str | None:
    if isinstance(unit, Boat):
        return _boat(position, unit)
    if isinstance(unit, Commando):
        return _party(position, unit)
    if isinstance(unit, Emplacement) and not unit.functioning:
        return f"It is {unit.status.in_words}: it neither fires nor takes covering fire (6.1, 7.2)."
    return "The rules move and fire the Germans (10.4, 11.31)."


def _boat(position: Position, boat: Boat) -> str | None:
    free_turn = parameters(position).free_landing_turn
    parties = parties_aboard(position, boat)
    reasons = {
        "She is sinking, and goes down after naval movement (7.11).": boat.sinking,
        "She has rammed, and never moves again (8.2).": boat.rammed,
        "She must make for the caisson as fast as she can (8.2).": boat.kind is BoatType.DD,
        "She is dead in the water (7.13).": boat.dead_in_water,
        "She is in the Open Sea, and rolls for the way home (7.4).": boat.place == OPEN_SEA,
        "Boats move in the naval movement phase (4.3).": position.state.phase != "naval-movement",
        "Evading has cost her all her MF this turn (7.17).": not boat_mf(position, boat),
        "She has moved this turn (8.1).": boat.moved,
    }
    if reason := _first(reasons):
        return reason
    if parties and position.turn < free_turn:
        landing, clock = harbor(position).labels[parties[0].landing], turn_box(position, free_turn).clock
        return f"Before {clock} she may land only at {landing} (8.5)."
    return None


def _party(position: Position, party: Commando) -> str | None:
    phase = position.state.phase
    if party.place is None and party.aboard:
        return f"It is aboard {position.unit(party.aboard)}, and lands once she is alongside (4.4, 8.5)."
    if phase == "commando-movement":
        if party.moved:
            return "It has moved this turn (10.1)."
        return None if reach(position, party) else "It has too few MF for any step from here (10.3)."
    if phase in ("commando-fire", "mortar-fire"):
        return _fire(position, party)
    if phase in ("preparation", "demolition"):
        return _demolition(position, party)
    return None if phase == "landings" else "Commandos act in their movement, fire and demolition phases (4.61)."


def _fire(position: Position, party: Commando) -> str | None:
    if party.fired:
        return "It has attacked this turn (11.3)."
    if party not in free_to_attack(position):
        return f"Only {parameters(position).attacks_per_area} units may attack from one area in a turn (11.1)."
    asked = position.decision.kind if isinstance(position, View) and position.decision else None
    is_engaged = bool(position.at(party.place, German))
    if asked == "close-combat" and not is_engaged:
        return "Combat within areas comes before fire into them (11.2)."
    if asked in ("commando-fire", "mortar") and is_engaged:
        return "It cannot fire out of an area that holds an enemy (11.2)."
    if position.state.phase == "mortar-fire":
        options, reason = mortar_attacks(position), "Only an assault party in a flak tower's field has a shot (11.52)."
    elif is_engaged:
        options, reason = close_attacks(position), "It cannot harm the enemy in its area, nor fire out of it (11.2)."
    else:
        options, reason = distant_attacks(position), "No enemy that it could harm is in or next to its area (11.1)."
    return None if any(option.unit == party.id for option in options) else reason


def _demolition(position: Position, party: Commando) -> str | None:
    if position.state.phase == "preparation":
        if can_prepare(position, party):
            return None
    elif any(option.unit == party.id for option in attacks(position, [])):
        return None
    primary = harbor(position).labels.get(party.primary or "")
    reasons = {
        "It has made its demolition attack this turn (12.1).": party.detonated,
        "Its Preparation dr failed this turn (12.2).": party.fumbled,
        "Charges are set here already, and are tried once a turn (12.2).": party.place in position.part(Port).charges,
        "Only demolition parties set charges (12.1).": party.kind is CommandoKind.ASSAULT,
        "It has no ammo left (12.1).": not party.ammo,
        "There is no target in its area (12.1).": not is_standing(position, party.area),
        f"It must first destroy its primary target, {primary} (12.1).": is_locked(position, party, party.area),
    }
    return _first(reasons) or "It has no charges set (12.2)."


def refusal(position: Position, unit: Unit, place: str) -> str | None:
    board, phase, name = harbor(position), position.state.phase, harbor(position).labels[place]
    if place in gone_areas(position):
        return f"{name} is gone (3.12)."
    if isinstance(unit, Boat) and phase == "naval-movement" and not unit.moved:
        if place not in board.sea_zones and place not in board.landing_areas:
            return f"{name} is no landing place. A boat may try to force one at any circle on the shore (8.5)."
        if (cost := voyage(board, unit.place, place)) > (left := mf_left(position, unit)):
            return f"It takes {cost:g} MF to get to {name}, and {unit} has {left} (8.1)."
    if isinstance(unit, Commando) and unit.place and phase == "commando-movement" and not unit.moved:
        if (cost := foot_routes(position).cost(unit.place, place)) == math.inf:
            return f"No way on foot leads from {board.labels[unit.place]} to {name} (3.14)."
        left, extra = commando_mf(position, unit) - unit.mf_spent, "to enter or leave an area with Germans costs 1 more"
        return f"It takes at least {cost:g} MF to get to {name}, and {unit} has {left}; {extra} (10.3)."
    return why_not(position, unit)


def _first(reasons: Mapping[str, object]) -> str | None:
    return next((reason for reason, holds in reasons.items() if holds), None)
