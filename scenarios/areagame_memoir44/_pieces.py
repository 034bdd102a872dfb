"""What all the pieces share, and the cards. The values are in `data/`."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeVar

from attrs import evolve, fields, fields_dict, frozen, has

from areagame import Ref, Within

Count = Annotated[int, Within(0)]
Small = Annotated[int, Within(0, 12)]
Hexes = Annotated[int, Within(0, 5)]
Figures = Annotated[int, Within(1, 12)]
TroopKind = Annotated[str, Ref("troops")]
TraitId = Annotated[str, Ref("traits")]
SideId = Annotated[str, Ref("battle.armies")]

SECTIONS = ("left", "centre", "right")
AIR_POWER = "air-power"
"""The card's id."""

L = TypeVar("L", bound="Layer")


def on_hexes(typed: Any) -> Any:
    """The converter of a field that names a hex, lists some or has them as its keys. They may be typed in any case."""
    if isinstance(typed, dict):
        return {place.upper(): each for place, each in typed.items()}
    return typed.upper() if isinstance(typed, str) else typed and tuple(map(str.upper, typed))


def hexes_in(record: Any, path: str) -> Iterator[tuple[str, str]]:
    """Each hex that a record of the components names, after its key. Terrain, the one layer here, names none."""
    for each in fields(type(record)) if has(type(record)) and not isinstance(record, Layer) else ():
        key, value = f"{path}.{each.name.replace('_', '-')}", getattr(record, each.name)
        if each.converter is on_hexes:
            yield from ((key, place) for place in ([value] if isinstance(value, str) else value or ()))
        elif isinstance(value, dict):
            yield from (found for id, item in value.items() for found in hexes_in(item, f"{key}.{id}"))
        elif isinstance(value, tuple):
            yield from ((key, place) for item in value for _, place in hexes_in(item, key))
        else:
            yield from hexes_in(value, key)


class Arm(StrEnum):
    INFANTRY = "infantry"
    ARMOUR = "armour"
    ARTILLERY = "artillery"
    SHIP = "ship"
    TRAIN = "train"


class Face(StrEnum):
    INFANTRY = "infantry"
    ARMOUR = "armour"
    GRENADE = "grenade"
    STAR = "star"
    FLAG = "flag"


class Layer:
    """A record that knows which of its values were stated, so that it can be laid over another."""

    __slots__ = ()
    stated: frozenset[str]

    def __new__(cls, **values: object) -> Self:
        layer = super().__new__(cls)
        object.__setattr__(layer, "stated", frozenset(values))
        return layer

    def over(self, base: L) -> L:
        """The base, with each of its values that this states."""
        record: Any = base
        shared = self.stated & fields_dict(type(record)).keys()
        changed: L = evolve(record, **{name: getattr(self, name) for name in shared})
        object.__setattr__(changed, "stated", base.stated | shared)
        return changed


class Effect(StrEnum):
    ORDERS = "orders"
    AIR_POWER = "air-power"
    AMBUSH = "ambush"
    BARRAGE = "barrage"
    COUNTER_ATTACK = "counter-attack"
    DIG_IN = "dig-in"
    FINEST_HOUR = "finest-hour"
    MEDICS = "medics"


@frozen(kw_only=True, cache_hash=True)
class Card:
    """A command card."""

    name: str
    rule: str
    text: str
    copies: Annotated[int, Within(0, 60)] = 1
    effect: Effect = Effect.ORDERS
    units: Annotated[int, Within(0, 200)] | None = None
    """How many it orders or strikes, in each of its sections if it has any. Left out, all."""
    sections: tuple[Literal["left", "centre", "right"], ...] = ()
    """As its player sees them."""
    any_section: bool = False
    """The player picks one section."""
    arm: Arm | None = None
    """With no unit of this arm, it orders any one unit and gives no benefit."""
    engaged: bool | None = None
    """It orders only units next to an enemy, or only those that are not."""
    move: Hexes | None = None
    move_and_battle: Hexes | None = None
    infiltrates: bool = False
    """Terrain does not slow the unit, and it moves again after the battles."""
    battles: Annotated[int, Within(1, 5)] = 1
    bonus: Small = 0
    bonus_for: Literal["any", "close-assault", "first-battle"] = "any"
    dice: Small = 0
    """Of a barrage; of Air Power, if not the army's own; of Medics, if they are shared among units."""
    scouts: bool = False
    """Draw two cards and keep one."""
    stars: bool = False
    """Stars hit in a barrage."""
    also: Arm | None = None
    """A second arm that it orders."""
    on_the_move: Small = 0
    """How many more units, anywhere, may move but not battle."""
