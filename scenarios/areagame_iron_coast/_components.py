"""What never changes in a game. The values are in `data/`."""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from areagame import Ref, Within
from areagame.boards import TableMap, Tabletop

BRITISH = "british"
GERMAN = "german"
FOOT = "foot"
CAR = "car"

Spot = Annotated[str, Ref("board.landmarks")]
Inches = Annotated[float, Within(1, 1000)]
Points = Annotated[int, Within(0, 1000)]


class Role(StrEnum):
    ASSAULT = "assault"
    DEMOLITION = "demolition"


class FixtureKind(StrEnum):
    GUN = "gun"
    SEARCHLIGHT = "searchlight"
    PILLBOX = "pillbox"


class EntryPoint(StrEnum):
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"


@frozen(kw_only=True)
class Ship:
    name: str
    lands: Spot
    berth: tuple[float, float] | None = None
    """Where it is drawn."""
    rams: bool = False


@frozen(kw_only=True)
class Party:
    name: str
    role: Role
    ship: Annotated[str, Ref("ships")]


@frozen(kw_only=True)
class Emplacement:
    name: str
    kind: FixtureKind
    at: Spot


@frozen(kw_only=True)
class Target:
    name: str
    at: Spot
    points: Points


@frozen(kw_only=True)
class Entry:
    """A German reinforcement point."""

    at: Spot
    cars: bool = False


@frozen(kw_only=True)
class Parameters:
    patrols: Annotated[int, Within(0, 200)]
    armoured_cars: Annotated[int, Within(0, 200)]
    confusion: Annotated[int, Within(-6, 6)]
    wounded: Annotated[int, Within(-6, 6)]
    infantry_move: Inches
    car_move: Inches
    fire_range: Inches
    fixture_range: Inches
    hits_to_eliminate: Annotated[int, Within(1, 20)]
    demolition_actions: Annotated[int, Within(1, 20)]
    step_away: Inches
    commando_melee_dice: Annotated[int, Within(1, 6)]
    german_melee_dice: Annotated[int, Within(1, 6)]
    clearance: Annotated[float, Within(0, 12)]
    mole: Annotated[str, Ref("board.regions")]
    last_turn: Annotated[int, Within(1, 200)]
    men_per_unit: Annotated[int, Within(1, 1000)]


@frozen(kw_only=True)
class VictoryPoints:
    gun_or_searchlight: Points
    unit_embarked: Points


@frozen(kw_only=True)
class IronCoast:
    """All the components but the tables."""

    board: TableMap
    ships: dict[str, Ship]
    commandos: dict[str, Party]
    fixtures: dict[str, Emplacement]
    targets: dict[str, Target]
    entries: dict[str, Entry]
    parameters: Parameters
    points: VictoryPoints

    def __attrs_post_init__(self) -> None:
        if set(self.entries) != set(EntryPoint):
            raise ValueError("entries: there are three reinforcement points: first, second and third.")
        if self.parameters.clearance >= self.board.contact:
            raise ValueError("parameters.clearance: it must be less than board.contact, or no unit could make contact.")
        taken = {"mole"}
        for section, ids in (("commandos", self.commandos), ("fixtures", self.fixtures), ("targets", self.targets)):
            for each in ids:
                if each in taken or each.startswith(("patrol-", "car-")):
                    raise ValueError(f"{section}.{each}: something else has that id. Choose another.")
                taken.add(each)
        Tabletop(self.board).require_footing(
            *((f"ships.{key}.lands", ship.lands, FOOT) for key, ship in self.ships.items()),
            *((f"fixtures.{key}.at", fixture.at, FOOT) for key, fixture in self.fixtures.items()),
            *((f"targets.{key}.at", target.at, FOOT) for key, target in self.targets.items()),
            *((f"entries.{key}.at", entry.at, CAR if entry.cars else FOOT) for key, entry in self.entries.items()),
        )
