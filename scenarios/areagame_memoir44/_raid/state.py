"""What changes in the raid alone, how to read it, and what can never be so of it."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define, field

from areagame import Position, Ref
from areagame_memoir44._components import Memoir
from areagame_memoir44._pieces import Count
from areagame_memoir44._raid_plan import Queue, RaidPlan, Target
from areagame_memoir44._rules.invariants import units_are_sound
from areagame_memoir44._state import Troop

QueueId = Annotated[str, Ref("raid.queues")]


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


def waiting_in(position: Position, key: str) -> list[Troop]:
    """A queue's units, head first. One that a player's correction has removed or put ashore is no longer there."""
    boat, units = plan(position).queues[key].boat, position.state.units
    listed = [units.get(id) for id in position.part(Raid).queues.get(key, ())]
    return [unit for unit in listed if isinstance(unit, Troop) and unit.place in (None, boat)]


def queue_of(position: Position, unit: Troop) -> Queue | None:
    """The queue that a unit waits in."""
    for key, ids in position.part(Raid).queues.items():
        if unit.id in ids:
            queue = plan(position).queues[key]
            return queue if unit.place in (None, queue.boat) else None
    return None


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


def raid_is_sound(position: Position) -> Iterator[str]:
    raid, box = position.part(Raid), plan(position)
    if raid.queues.keys() != box.queues.keys() or not raid.stacks.keys() <= box.targets.keys():
        yield "the queues and targets must be those of the set-up"
        return
    yield from units_are_sound(position, [None, *(queue.boat for queue in box.queues.values())])
    yield from queues_are_sound(position)
    for key, taken in raid.stacks.items():
        if taken > len(box.targets[key].stacks):
            yield f"the {box.targets[key].name} has given up more stacks than it had"
    for place in fallen_crossings(position):
        yield from (
            f"{unit} stands on a crossing that has fallen" for unit in position.at(place, Troop) if not unit.ordered
        )


def queues_are_sound(position: Position) -> Iterator[str]:
    listed = [id for ids in position.part(Raid).queues.values() for id in ids]
    if len(set(listed)) < len(listed):
        yield "a unit is queued twice"
    for key, queue in plan(position).queues.items():
        line = waiting_in(position, key)
        if any(unit.side != queue.side for unit in line):
            yield f"the {queue.name} queue is for {queue.side} units"
        if queue.boat and any(unit not in line[:1] for unit in position.at(queue.boat)):
            yield f"only the head of the {queue.name} queue can be in its boat"
    for unit in position.at(None):
        if unit.id not in listed:
            yield f"{unit} is neither on the board nor in a queue"
