"""What a player is told about a hex: what a move there would bring, or why it is not on offer."""

import math

from areagame import Position, Unit
from areagame.boards import Way
from areagame_night_drop._rules.assault import open_to_assault
from areagame_night_drop._rules.movement import allowance, mover, obstacles, ways
from areagame_night_drop._rules.night import sees
from areagame_night_drop._rules.queries import ground, objectives, terrain
from areagame_night_drop._rules.weapons import direct_fire, moving_attacks, watchers
from areagame_night_drop._state import Action, Activation, Piece, Town


def _prospects(position: Position, unit: Piece, place: str) -> str:
    """What the action's attack could strike from a hex."""
    activation = position.part(Activation)
    if activation.action is Action.ASSAULT:
        hexes = open_to_assault(position, unit.side, place)
        return f"can assault {' or '.join(hexes)}" if hexes else ""
    if activation.action is Action.FIRE_AND_MOVE and not activation.fired:
        targets = dict.fromkeys(str(attack.target) for attack in moving_attacks(position, unit, place))
        return f"can fire at {' or '.join(targets)}" if targets else ""
    return ""


def way_in_words(position: Position, unit: Piece, way: Way) -> str:
    end = way.path[-1]
    notes = [ground(position).terrain(end), f"costs {way.cost:g}"]
    if cover := terrain(position, end).cover:
        notes.append(f"cover {cover}")
    if points := objectives(position).get(end):
        notes.append(f"worth {points}")
    guns = watchers(position, unit)
    risky = [place for place in way.path if any(direct_fire(position, one, one.hex, unit, place) for one in guns)]
    if prospects := _prospects(position, unit, end):
        notes.append(prospects)
    if risky:
        notes.append(f"under op fire in {', '.join(risky)}")
    return ", ".join(notes)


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
