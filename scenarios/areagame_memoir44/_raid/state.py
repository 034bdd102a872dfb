"""What changes in the raid alone."""

from typing import Annotated

from attrs import define, field

from areagame import Position, Ref, Within
from areagame_memoir44._components import Memoir
from areagame_memoir44._raid_plan import RaidPlan, Target

QueueId = Annotated[str, Ref("raid.queues")]
Count = Annotated[int, Within(0)]


@define
class Raid:
    queues: dict[str, list[str]] = field(factory=dict)
    """The ids of the units in each, head first."""
    stacks: dict[str, Count] = field(factory=dict)
    """How many stacks of tokens each target has given up."""
    withdrawn: Count = 0
    """Figures."""
    embarked_at: list[QueueId] = field(factory=list)
    """The landings that a unit has withdrawn from this turn."""
    entered: list[str] = field(factory=list)
    """The ids of the units that have come on this turn."""
    tank_entered: bool = False


def plan(position: Position) -> RaidPlan:
    box: Memoir = position.rules.components.by_type[Memoir]
    return box.raid


def tokens(position: Position) -> int:
    """The Victoria Cross tokens won so far."""
    targets = plan(position).targets
    return sum(sum(targets[key].stacks[:taken]) for key, taken in position.part(Raid).stacks.items())


def stacks_left(position: Position, key: str) -> tuple[int, ...]:
    return plan(position).targets[key].stacks[position.part(Raid).stacks.get(key, 0) :]


def standing(position: Position) -> dict[str, Target]:
    """The targets that still have tokens."""
    taken = position.part(Raid).stacks
    return {key: each for key, each in plan(position).targets.items() if taken.get(key, 0) < len(each.stacks)}


def fallen_crossings(position: Position) -> list[str]:
    """The hexes of the bridges and gates that have been destroyed."""
    if not (stacks := position.part(Raid).stacks):
        return []
    targets = plan(position).targets
    return [
        target.at for key, taken in stacks.items() if (target := targets[key]).crossing and taken >= len(target.stacks)
    ]
