"""Everything that changes in a game."""

from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import define, field

from areagame._model.errors import PluginError, hint
from areagame._model.fields import copier_of, plain

U = TypeVar("U", bound="Unit")
P = TypeVar("P")


@define(eq=False, kw_only=True)
class Unit:
    """A playing piece. Subclass it with `attrs.define` to add typed fields.

    A unit equals only itself. Its id and name never change, since events read them late.

    Give these fields by keyword. A field or property `strength` tells any bot what the unit is worth in a fight.

    >>> import attrs
    >>> @attrs.define
    ... class Squad(areagame.Unit):
    ...     strength: int = 4
    >>> print(Squad(id="first", name="1st Squad", side="red", place="A1"))
    1st Squad
    """

    id: str
    """Unique in the game. The state names a unit by it."""
    name: str
    """What the log calls it."""
    side: str
    """The id of its side."""
    place: str | None = None
    """None while it is off the board."""
    hidden: bool = False
    """A hidden unit, and every event that names it, is in its own side's view alone."""

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        for method in ("__eq__", "__ne__", "__hash__"):
            setattr(cls, method, getattr(object, method))

    def __str__(self) -> str:
        return self.name


@define(eq=False)
class State:
    """The turn, the units by id, and one or more typed parts per plugin for all the rest.

    A part is an attrs class with a default for every field, and a game has one of each. The fields of units and parts
    hold numbers, text, enums, `None`, attrs classes, and lists, tuples and dicts of these. They hold no sets, and name
    a unit by its id.
    """

    turn: int = 0
    """0 during set-up."""
    phase: str = ""
    """The id of the phase in progress."""
    units: dict[str, Unit] = field(factory=dict)
    """By id, in the order in which they came into play."""
    parts: dict[type, Any] = field(factory=dict)
    """By class."""
    by_type: dict[type, tuple[Any, ...]] = field(factory=dict, init=False, repr=False)

    def of_type(self, kind: type[U]) -> Sequence[U]:
        """The units of a class, in the order in which they came into play."""
        try:
            return self.by_type[kind]
        except KeyError:
            found = self.by_type[kind] = tuple([unit for unit in self.units.values() if isinstance(unit, kind)])
            return found

    def part(self, kind: type[P]) -> P:
        """The one instance of a plugin's state class."""
        try:
            found: P = self.parts[kind]
        except KeyError:
            known = hint(kind.__name__, (each.__name__ for each in self.parts))
            raise PluginError(f"{kind.__name__} is not a part that areagame_state lists. {known}") from None
        return found

    def add(self, unit: Unit) -> None:
        if unit.id in self.units:
            raise PluginError(f'There is already a unit with the id "{unit.id}".')
        self.units[unit.id] = unit
        for kind in type(unit).__mro__:
            if kind in self.by_type:
                self.by_type[kind] += (unit,)

    def remove(self, unit: Unit) -> None:
        unit = self.units.pop(unit.id)
        for kind in type(unit).__mro__:
            if units := self.by_type.get(kind):
                index = units.index(unit)
                self.by_type[kind] = units[:index] + units[index + 1 :]

    def copy(self) -> "State":
        """An independent copy."""
        return State(
            self.turn,
            self.phase,
            {key: copier_of[type(unit)](unit) for key, unit in self.units.items()},
            {kind: copier_of[kind](part) for kind, part in self.parts.items()},
        )


def snapshot(state: State, tags: dict[type, str]) -> dict[str, Any]:
    """The state as JSON-ready data. Classes go by their declared tags, so that they can be renamed."""
    for unit in state.units.values():
        if type(unit) not in tags:
            raise PluginError(f"{unit.id} is a {type(unit).__name__}, a class that areagame_state does not list.")
    return {
        "turn": state.turn,
        "phase": state.phase,
        "units": {key: {"type": tags[type(unit)], **plain(unit)} for key, unit in state.units.items()},
        "parts": {tags[kind]: plain(part) for kind, part in state.parts.items()},
    }
