"""What can never be so in the raid."""

from collections.abc import Iterator

from areagame import Position
from areagame_memoir44._raid import queues
from areagame_memoir44._raid.state import Raid, fallen_crossings, plan
from areagame_memoir44._rules.invariants import units_are_sound
from areagame_memoir44._state import Troop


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
        line = queues.waiting_in(position, key)
        if any(unit.side != queue.side for unit in line):
            yield f"the {queue.name} queue is for {queue.side} units"
        if queue.boat and any(unit not in line[:1] for unit in position.at(queue.boat)):
            yield f"only the head of the {queue.name} queue can be in its boat"
    for unit in position.at(None):
        if unit.id not in listed:
            yield f"{unit} is neither on the board nor in a queue"
