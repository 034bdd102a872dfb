"""Units that ride in others. A rider has a field `aboard`: the id of its carrier, or None."""

from collections.abc import Iterator
from typing import Any, TypeVar

from areagame._model.state import Unit
from areagame._rules.position import Position

U = TypeVar("U", bound=Unit)


def passengers(position: Position, carrier: Unit, kind: type[U]) -> list[U]:
    """The units of a class whose field `aboard` holds a carrier's id."""
    riders: Any = position.units(kind)
    id = carrier.id
    return [unit for unit in riders if unit.aboard == id]


def stranded(position: Position, kind: type[U], carriers: type[Unit]) -> Iterator[U]:
    """For an invariant: the units of a class that are `aboard` anything but a carrier of their own side."""
    riders: Any = position.units(kind)
    for unit in riders:
        carrier = position.state.units.get(unit.aboard)
        if unit.aboard is not None and not (isinstance(carrier, carriers) and carrier.side == unit.side):
            yield unit
