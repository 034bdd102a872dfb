"""What changes in a game. Whatever is eliminated or re-embarked leaves play."""

from collections.abc import Callable
from enum import StrEnum
from operator import attrgetter
from typing import Annotated

from attrs import define, field

from areagame import Position, Ref, Unit, Within
from areagame.boards import Tabletop
from areagame_iron_coast._components import FixtureKind, IronCoast, Parameters, Role, Target


class Action(StrEnum):
    MOVE = "move"
    SHOOT = "shoot"
    DEMOLISH = "demolish"
    FIGHT = "fight"


@define(eq=False, kw_only=True)
class Piece(Unit):
    """Anything that can be shot at. It is always on the table."""

    place: str
    hits: Annotated[int, Within(0, 20)] = 0

    @property
    def strength(self) -> float:
        """1 when unhurt. A hit leaves a half, since the next eliminates it (5.3)."""
        return 1 / (1 + self.hits)


@define(eq=False, kw_only=True)
class Commando(Piece):
    role: Role
    aboard: bool = True
    """It has not yet left its ship, which lies at its place."""
    activated: bool = False
    """In this turn."""


@define(eq=False, kw_only=True)
class Defender(Piece):
    """A German patrol or armoured car."""

    armoured: bool = False


@define(eq=False, kw_only=True)
class Fixture(Piece):
    """A gun, a searchlight or a pillbox."""

    kind: FixtureKind


@define
class Raid:
    demolished: list[Annotated[str, Ref("targets")]] = field(factory=list)
    embarked: list[Annotated[str, Ref("commandos")]] = field(factory=list)
    cars_arrived: Annotated[int, Within(0, 200)] = 0
    defenders_eliminated: Annotated[int, Within(0)] = 0


@define
class Activation:
    """The commando unit that is acting, and what it has done."""

    unit: str | None = None
    actions: Annotated[int, Within(0, 100)] = 0
    """How many it has left."""
    taken: list[Action] = field(factory=list)


# Rules ask this thousands of times a game, which is too often for `board_of`.
table: Callable[[Position], Tabletop] = attrgetter("board")


def parameters(position: Position) -> Parameters:
    return position.components(IronCoast).parameters


def standing_targets(position: Position) -> dict[str, Target]:
    demolished = position.part(Raid).demolished
    return {key: target for key, target in position.components(IronCoast).targets.items() if key not in demolished}
