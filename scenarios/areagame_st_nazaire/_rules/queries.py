"""Questions about a position that several chapters ask."""

from areagame import Dice, Position
from areagame_st_nazaire._components import BoatType, Raid, Turn
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._parameters import Parameters
from areagame_st_nazaire._state import Boat, Commando, Emplacement, German, Port

DR = Dice(2, names=("colored", "white"))
TRIAD = Dice(3, names=("red", "colored", "white"))


def sections(count: int) -> str:
    return "1 section" if count == 1 else f"{count} sections"


def with_strength(unit: German) -> str:
    if isinstance(unit, Emplacement) and not unit.functioning:
        return f"{unit} ({unit.strength}, {unit.status.in_words})"
    return f"{unit} ({unit.strength})"


def harbor(position: Position) -> Harbor:
    return position.board_of(Harbor)


def parameters(position: Position) -> Parameters:
    return position.components(Raid).parameters


def turn_box(position: Position, turn: int) -> Turn:
    """The Turn Record Chart's box for a turn. The last one serves for any later turn."""
    turns = position.components(Raid).turns
    return turns[str(min(max(turn, 1), len(turns)))]


def destroyer(position: Position) -> Boat | None:
    for boat in reversed(position.units(Boat)):
        if boat.kind is BoatType.DD:
            return boat
    return None


def parties_aboard(position: Position, boat: Boat) -> list[Commando]:
    key = boat.id
    return [party for party in position.units(Commando) if party.aboard == key and party.place is None]


def room(position: Position, boat: Boat) -> int:
    """7.183, 8.2: how many more passengers a boat can take."""
    if boat.kind is BoatType.DD or boat.sinking:
        return 0
    taken = boat.passengers
    for party in parties_aboard(position, boat):
        taken += party.strength
    return parameters(position).passenger_room - taken


def commandos_ashore(position: Position) -> dict[str, list[Commando]]:
    """By area."""
    stacks: dict[str, list[Commando]] = {}
    for party in position.units(Commando):
        if party.place is not None:
            stacks.setdefault(party.place, []).append(party)
    return stacks


def german_stacks(position: Position) -> dict[str, list[German]]:
    """By area."""
    stacks: dict[str, list[German]] = {}
    for unit in position.units(German):
        if unit.place in stacks:
            stacks[unit.place].append(unit)
        else:
            stacks[unit.place] = [unit]
    return stacks


def gone_areas(position: Position) -> frozenset[str]:
    """3.12: the over-water areas that have been destroyed, sunk or withdrawn."""
    port = position.part(Port)
    return harbor(position).over_water.intersection(port.destroyed + port.withdrawn)


def cut_crossings(position: Position) -> frozenset[str]:
    """The gone areas that a route could have passed through. Routes are cached by these, so the fewer the better."""
    return gone_areas(position) - harbor(position).dead_ends
