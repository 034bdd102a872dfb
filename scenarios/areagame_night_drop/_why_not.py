"""Why a unit cannot act, or cannot move to or fire at a hex."""

import math

from areagame import Position, Unit
from areagame_night_drop._rules.movement import allowance, mover, obstacles, ways
from areagame_night_drop._rules.night import sees
from areagame_night_drop._rules.queries import ground, is_steady, terrain
from areagame_night_drop._rules.rounds import can_act
from areagame_night_drop._rules.weapons import direct_fire
from areagame_night_drop._state import Action, Activation, Piece, Posture, Round, Squad, Town


def why_not(position: Position, unit: Unit) -> str | None:
    acting = position.part(Activation).unit
    if not isinstance(unit, Piece) or acting == unit.id:
        return None
    if not position.turn:
        return "Nobody moves or fires before round 1 (1.8)."
    if position.state.phase != "action":
        return "Units act in the Action Phase (6.1)."
    if not can_act(position, unit):
        return _hindrance(unit)
    if acting is not None:
        return f"{position.unit(acting)} must finish its action first (6.1)."
    return None if position.part(Round).side == unit.side else "It is the other side's turn (6.1)."


def _hindrance(unit: Piece) -> str:
    if isinstance(unit, Squad) and unit.lost:
        return "It is lost off the map, and rolls again next round (1.7)."
    if isinstance(unit, Squad) and not is_steady(unit):
        return f"It is {unit.morale} (8.5)."
    if unit.posture is Posture.OP_FIRE:
        return "It is in op fire: it waits for an enemy to move, or supports another's fire (9.1)."
    if unit.posture is Posture.FATIGUED:
        return "It is fatigued until the Status Phase (6.1)."
    return "Its half-track has not entered the map yet (12.5)."


def refusal(position: Position, unit: Unit, place: str) -> str | None:
    activation, kind = position.part(Activation), ground(position).terrain(place)
    if not isinstance(unit, Piece) or activation.unit != unit.id:
        return None
    closed, enemies = obstacles(position, unit)
    if place in enemies and unit.exposed:
        if not sees(position, unit.hex, place):
            cause = "it is too dark (2.1)" if ground(position).sees(unit.hex, place) else "the view is blocked (8.1)"
            return f"{unit} cannot see {place}: {cause}."
        if not any(direct_fire(position, unit, unit.hex, each, place) for each in position.at(place, Piece)):
            return f"{place} is beyond twice the range of {unit} (8.2)."
    if place in enemies:
        return f"The enemy holds {place}, so a unit gets there only by an assault (7.2, 10.1)."
    if place in closed:
        return f"{place} is {'burning (4.1)' if place in position.part(Town).burning else 'full (7.2)'}."
    if mover(unit) not in terrain(position, place).costs:
        return f"{unit} cannot enter the {kind} in {place} (7.1)."
    points = activation.points if activation.action else allowance(position, unit, Action.ADVANCE)
    if (way := ways(position, unit, math.inf).get(place)) and way.cost > points:
        return f"The way to {place} costs {way.cost:g}, and {unit} has {points} movement points (7.1)."
    return None
