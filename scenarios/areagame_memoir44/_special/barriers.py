"""16.6: hexes that are closed to some of one side's units, such as a river that only Allied infantry crosses."""

from collections.abc import Sequence

from areagame import Position
from areagame_memoir44._board import Gait
from areagame_memoir44._pieces import Card
from areagame_memoir44._rules import battle, losses, movement
from areagame_memoir44._special.rule import Usual, for_sides, own_rules
from areagame_memoir44._state import Troop, type_of

BARRIERS = for_sides("16.6", lambda own: own.barred)


def barred(position: Position, unit: Troop) -> frozenset[str]:
    arm = type_of(position, unit).arm
    return frozenset(place for place, arms in own_rules(position, unit.side).barred.items() if arm in arms)


@BARRIERS.wraps(movement.gait)
def gait(usual: Usual[Gait], position: Position, unit: Troop, card: Card) -> Gait:
    return usual(position, unit, card)._replace(barred=barred(position, unit))


@BARRIERS.wraps(losses.retreat_steps)
def steps(
    usual: Usual[Sequence[str]], position: Position, unit: Troop, place: str, attacker: str | None
) -> Sequence[str]:
    return [step for step in usual(position, unit, place, attacker) if step not in barred(position, unit)]


@BARRIERS.wraps(battle.may_take_ground)
def may_take_ground(usual: Usual[bool], position: Position, unit: Troop, place: str) -> bool:
    return place not in barred(position, unit) and usual(position, unit, place)
