"""All that the raid lays over the base game."""

from collections.abc import Iterator

from areagame import Phase, Position, Victory, Wrapping, wrap
from areagame_memoir44._raid import demolition, forces, queues, victory, withdrawal
from areagame_memoir44._raid.state import Raid, fallen_crossings, plan
from areagame_memoir44._rules import battle, deck, dice, losses, movement, orders, tactics, turn
from areagame_memoir44._rules.invariants import units_are_sound
from areagame_memoir44._rules.victory import award_medal
from areagame_memoir44._state import Troop

SETUP = [
    Phase("queues", "Queues", "10.1", queues.form_queues),
    Phase("rearrangement", "British queues", "10.2", queues.rearrange),
]
CLOSING = [Phase("round-up", "Round-up", "15.1", victory.round_up)]


def wrappings() -> list[Wrapping]:
    return [
        wrap(orders.muster, queues.muster),
        wrap(movement.moves, queues.moves),
        wrap(movement.relocate, queues.relocate),
        wrap(dice.firepower, queues.firepower),
        wrap(battle.may_take_ground, queues.may_take_ground),
        wrap(deck.replace_card, forces.replace_card),
        wrap(deck.read_card, forces.read_card),
        wrap(tactics.repair_limit, forces.repair_limit),
        wrap(movement.gait, forces.gait),
        wrap(losses.eliminate, forces.eliminate),
        wrap(movement.is_fixed, forces.is_fixed),
        wrap(dice.targets, forces.targets),
        wrap(movement.passes_through, forces.passes_through),
        wrap(losses.retreat_steps, forces.retreat_steps),
        wrap(battle.battle_options, demolition.battle_options),
        wrap(movement.closed_hexes, demolition.closed_hexes),
        wrap(movement.moves, withdrawal.moves),
        wrap(movement.make_move, withdrawal.make_move),
        wrap(turn.begin_turn, withdrawal.begin_turn),
        wrap(award_medal, victory.award_medal),
    ]


def result(last_turn: int) -> Victory:
    return Victory(last_turn, victory.score, victory.winner, victory.raid_ends, victory.measures)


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
