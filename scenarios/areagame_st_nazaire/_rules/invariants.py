"""What is true of every position. A correction that breaks one of these is refused."""

from collections.abc import Iterator

from areagame import Position
from areagame.kit import stranded
from areagame_st_nazaire._components import DESTROYER, LAND_ZONES, SEA, SELECTION_NUMBERS
from areagame_st_nazaire._rules.queries import gone_areas, harbor, parameters, room
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, Garrison, German, Port, Searchlight


def boats_are_sound(position: Position) -> Iterator[str]:
    board = harbor(position)
    for boat in position.units(Boat):
        is_destroyer = boat.kind is DESTROYER
        if boat.place not in board.waters:
            yield f"{boat} is at {boat.place}, which no boat can reach (3.2)"
        if not boat.selection or not set(boat.selection) <= set(SELECTION_NUMBERS):
            yield f"{boat} needs Selection Numbers that two dice can roll (7.1)"
        if room(position, boat) < 0 and boat.passengers:
            yield f"{boat} has room for only {parameters(position).passenger_room} sections (7.183)"
        if is_destroyer and (boat.passengers or boat.speed_losses > 1):
            yield f"{boat} takes no passengers and keeps 1 MF (7.13, 8.2)"
        if boat.rammed and (not is_destroyer or boat.place != board.ramming_point):
            yield f"only the Campbeltown rams, and she stays at {board.ramming_point} (8.2)"
        if boat.scuttled and not boat.rammed:
            yield f"{boat} cannot be scuttled before ramming (8.21)"


def commandos_are_sound(position: Position) -> Iterator[str]:
    board, targets = harbor(position), harbor(position).targets
    adrift = list(stranded(position, Commando, Boat))
    for party in position.units(Commando):
        if party.place is None and party.aboard is None:
            yield f"{party} must be either aboard a boat or in an area (5.2)"
        if party.place is None and party in adrift:
            yield f"{party} is aboard {party.aboard}, which is not afloat: remove the party first (7.11)"
        if party.place is not None and board.zone(party.place) not in LAND_ZONES:
            yield f"{party} is at {party.place}, which is not in a land zone (3.1)"
        if party.place is None and (party.landing not in board.waters or party.landing in board.sea_zones):
            yield f"{party} cannot land at {party.landing} (8.5)"
        if party.primary is not None and (party.primary not in targets or party.primary in board.ships):
            yield f"{party.primary} cannot be the primary target of {party} (2.3, 13.3)"


def germans_are_sound(position: Position) -> Iterator[str]:
    board, gone = harbor(position), gone_areas(position)
    zones = (*LAND_ZONES, *board.sea_zones)
    for unit in position.units(German):
        if board.zone(unit.place) == SEA or unit.place in gone:
            yield f"{unit} is at {unit.place}, where there is nothing to stand on (3.12, 3.2)"
        if isinstance(unit, Emplacement) and not set(unit.zones) <= set(zones):
            yield f"{unit} lists a zone that is not on the map (7.3)"
    for light in position.units(Searchlight):
        if not light.zones:
            yield f"{light} needs an Illumination Code (6.2)"
        if light.beam is not None and (light.beam not in zones or light.dark or not light.functioning):
            yield f"{light} cannot have a beam in {light.beam} (6.2)"
    if not all(level.isdecimal() for level in position.part(Garrison).waiting):
        yield "alarm levels go by number (5.4)"


def records_agree(position: Position) -> Iterator[str]:
    targets, port = harbor(position).targets, position.part(Port)
    delayed = position.part(GameLog).delayed_torpedoes
    for place in (*port.destroyed, *port.damaged, *port.successes, *port.charges, *delayed):
        if place not in targets:
            yield f"{place} is not a target (3.132)"
    marked = port.destroyed + port.damaged
    if len(set(marked)) < len(marked):
        yield "a target is destroyed or damaged only once (12.4)"
    if any(place in targets and targets[place].repeatable for place in port.destroyed):
        yield "the pens are never destroyed (14.1)"
    if not harbor(position).warships.issuperset(port.withdrawn):
        yield "only ships withdraw (13.2)"
    if not port.charges.keys().isdisjoint(port.destroyed + port.withdrawn):
        yield "charges lie on a target that is gone (12.2)"


ALL = boats_are_sound, commandos_are_sound, germans_are_sound, records_agree
