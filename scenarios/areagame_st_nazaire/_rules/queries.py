"""Questions about a position that several chapters ask."""

from collections.abc import Callable, Container
from operator import attrgetter

from areagame import Dice, Position
from areagame.boards import GraphRoutes
from areagame.kit import passengers, stacks
from areagame_st_nazaire._components import DESTROYER, Parameters, Raid, Turn
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._state import Boat, Commando, Emplacement, German, Port

DR = Dice(2, names=("colored", "white"))
TRIAD = Dice(3, names=("red", "colored", "white"))


def sections(count: int) -> str:
    return "1 section" if count == 1 else f"{count} sections"


def with_strength(unit: German) -> str:
    if isinstance(unit, Emplacement) and not unit.functioning:
        return f"{unit} ({unit.strength}, {unit.status.in_words})"
    return f"{unit} ({unit.strength})"


# Rules ask these thousands of times a game, and a getter costs a quarter of what a function does.
harbor: Callable[[Position], Harbor] = attrgetter("board")
parameters: Callable[[Position], Parameters] = attrgetter("board.parameters")
_strength, _place = attrgetter("strength"), attrgetter("place")


def turn_box(position: Position, turn: int) -> Turn:
    """The Turn Record Chart's box for a turn. The last one serves for any later turn."""
    turns = position.components(Raid).turns
    return turns[str(min(max(turn, 1), len(turns)))]


def destroyer(position: Position) -> Boat | None:
    for boat in reversed(position.units(Boat)):
        if boat.kind is DESTROYER:
            return boat
    return None


def parties_aboard(position: Position, boat: Boat) -> list[Commando]:
    riders = passengers(position, boat, Commando)
    return riders and [party for party in riders if party.place is None]


def room(position: Position, boat: Boat) -> int:
    """7.183, 8.2: how many more passengers a boat can take."""
    if boat.kind is DESTROYER or boat.sinking:
        return 0
    return parameters(position).passenger_room - boat.passengers - sum(map(_strength, parties_aboard(position, boat)))


def gone_areas(position: Position) -> frozenset[str]:
    """3.12: the over-water areas that have been destroyed, sunk or withdrawn."""
    port = position.part(Port)
    return harbor(position).over_water.intersection(port.destroyed + port.withdrawn)


def foot_routes(position: Position) -> GraphRoutes:
    """Routes are cached by what is closed, so that is only the gone areas that a route could have passed through."""
    port, board = position.part(Port), harbor(position)
    return board.routes("foot", board.crossings.intersection(port.destroyed + port.withdrawn))


def any_ashore(position: Position) -> bool:
    return any(map(_place, position.units(Commando)))


def germans_in(position: Position, areas: Container[str | None]) -> dict[str, list[German]]:
    """By area."""
    return stacks([unit for unit in position.units(German) if unit.place in areas])
