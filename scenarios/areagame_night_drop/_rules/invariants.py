"""What is true of every position."""

from collections.abc import Iterator

from areagame import Position
from areagame.kit import passengers, stacks, stranded
from areagame_night_drop._components import ENEMY, SQUAD_SLOTS, slots
from areagame_night_drop._rules.counterattack import possible_tokens
from areagame_night_drop._rules.movement import mover
from areagame_night_drop._rules.queries import box, is_steady, model, objectives, terrain
from areagame_night_drop._state import WATCHING, Activation, Counterattack, Piece, Round, Squad, Town, Vehicle


def units_are_sound(position: Position) -> Iterator[str]:
    for unit in position.units(Piece):
        if position.turn and unit.place is None and unit.edge is None:
            yield f"{unit} is neither on the map nor behind an edge"
        if unit.posture is WATCHING and not (unit.exposed and is_steady(unit)):
            yield f"{unit} is in op fire, but is suppressed or not on the map"
        if isinstance(unit, Squad):
            yield from _squad_faults(unit)
    for squad in stranded(position, Squad, Vehicle):
        yield f"{squad} is aboard nothing that could carry it"
    for vehicle in position.units(Vehicle):
        for number, squad in enumerate(passengers(position, vehicle, Squad)):
            if not model(position, vehicle).carries:
                yield f"{squad} is aboard nothing that could carry it"
            elif number or squad.place != vehicle.place:
                yield f"{squad} is not where {vehicle} is, or is not its only passenger"


def _squad_faults(squad: Squad) -> Iterator[str]:
    if not 1 <= slots(squad.figures) <= SQUAD_SLOTS:
        yield f"{squad} does not fill 1 to {SQUAD_SLOTS} slots"
    if squad.specialty and squad.has_crew:
        yield f"{squad} has both a crew and a specialty"
    if squad.lost and squad.place is not None:
        yield f"{squad} is lost, but on the map"


def hexes_are_sound(position: Position) -> Iterator[str]:
    numbers = box(position).movement
    for place, units in stacks(unit for unit in position.units(Piece) if unit.exposed).items():
        ground = terrain(position, place)
        vehicles = sum(isinstance(unit, Vehicle) for unit in units)
        if len({unit.side for unit in units}) > 1:
            yield f"both sides are in {place}"
        if len(units) > numbers.units_per_hex or vehicles > numbers.vehicles_per_hex:
            yield f"{place} holds too many units"
        if position.turn and place in position.part(Town).burning:
            yield f"{units[0]} is in the fire in {place}"
        for unit in units:
            if mover(unit) not in ground.costs and not (isinstance(unit, Squad) and ground.hard_landing):
                yield f"{unit} cannot be in {place}"


def records_agree(position: Position) -> Iterator[str]:
    town, clock, plan = position.part(Town), position.part(Round), position.part(Counterattack)
    fires = [*town.burning, *town.burnt]
    board = box(position).board
    if len(set(fires)) < len(fires) or not all(board.terrains[board.hexes[place]].building for place in fires):
        yield "the fires are not in distinct buildings"
    if town.drop_marker is not None and town.drop_marker not in position.board:
        yield "the drop marker is off the map"
    if not town.control.keys() <= objectives(position).keys():
        yield "a hex is held that is no objective"
    if not {*town.control.values(), clock.initiative, clock.side or clock.initiative} <= ENEMY.keys():
        yield 'a side is neither "american" nor "german"'
    acting = position.part(Activation).unit
    if acting is not None and acting not in position.state.units:
        yield f'"{acting}" is acting, but is not in play'
    if plan.token not in (possible_tokens(position, plan.earliest) if plan.earliest else [None]):
        yield "the counterattack token is not one that could lie face down now"
    if f"res{plan.bought + 1}" in position.state.units:
        yield "a unit is in play that has not been bought"
