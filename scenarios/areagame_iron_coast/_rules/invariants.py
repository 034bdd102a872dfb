"""What is true of every position."""

from collections.abc import Iterator

from areagame import Position
from areagame_iron_coast._components import BRITISH, CAR, FOOT, GERMAN, IronCoast
from areagame_iron_coast._state import Activation, Commando, Defender, Piece, Raid, parameters, table


def pieces_are_sound(position: Position) -> Iterator[str]:
    board = table(position)
    for piece in position.units(Piece):
        mover = CAR if isinstance(piece, Defender) and piece.armoured else FOOT
        if piece.place is None:
            yield f"{piece} is in play but not on the table"
        elif not board.routes(mover).allows(piece.place):
            yield f"{piece} is in {board.obstacle(piece.place, piece.place, mover)}"
        if piece.hits >= parameters(position).hits_to_eliminate:
            yield f"{piece} has enough hits to be eliminated"
        if piece.side != (BRITISH if isinstance(piece, Commando) else GERMAN):
            yield f"{piece} is on the wrong side"


def records_agree(position: Position) -> Iterator[str]:
    raid, box = position.part(Raid), position.components(IronCoast)
    if len(set(raid.demolished)) < len(raid.demolished) or not set(raid.demolished) <= box.targets.keys():
        yield "the targets destroyed are not distinct targets"
    if len(set(raid.embarked)) < len(raid.embarked) or not position.state.units.keys().isdisjoint(raid.embarked):
        yield "a unit has re-embarked twice, or is still on the table"
    if raid.cars_arrived > box.parameters.armoured_cars:
        yield "too many armoured cars have come"
    if f"car-{raid.cars_arrived + 1}" in position.state.units:
        yield "an armoured car is on the table that has not come"
    acting = position.part(Activation).unit
    if acting is not None and not any(unit.id == acting and unit.activated for unit in position.units(Commando)):
        yield f'"{acting}" is acting, but is not a commando unit on the table that has activated'
