"""The `standard` bot, for any side of any battle."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from areagame import Decision, Doctrine, Option, Position, View, procedure
from areagame_memoir44._pieces import Arm, Effect
from areagame_memoir44._players import appraisal, doctrines, objectives, specials
from areagame_memoir44._players.doctrines import Spot
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._special.terrain import minefields
from areagame_memoir44._state import Command, Moment, Troop, type_of

A = TypeVar("A")
C = TypeVar("C")

WORTH_AN_AMBUSH = 2
"""Dice."""


def standard(view: View) -> Option[Any]:
    assert view.decision is not None
    return answer(Moment(view), view.decision)


@procedure
def answer(position: Position, decision: Decision) -> Option[Any]:
    """The bot's answer. To a kind of decision that a variant has added, the first option."""
    reply = _REPLIES.get(decision.kind)
    return reply(position, decision) if reply else decision.options[0]


def by_doctrine(
    position: Position, doctrine: Doctrine[A, C], actor: A, choices: Sequence[tuple[C, Option[Any]]]
) -> Option[Any]:
    """The option that a doctrine picks, with the reason."""
    verdict = position.decide(doctrine, actor, [candidate for candidate, _ in choices])
    assert verdict is not None
    option = next(option for candidate, option in choices if candidate is verdict.choice)
    return option.because(verdict.reason if len(choices) > 1 else "it is better than doing nothing")


def meanings(position: Position, decision: Decision) -> list[tuple[Any, Option[Any]]]:
    """The options other than to pass, each after its value. A unit is the position's own, which may be a copy."""
    return [
        (position.unit(option.value.id) if isinstance(option.value, Troop) else option.value, option)
        for option in decision.options
        if option.value is not None
    ]


def subject(position: Position, decision: Decision) -> Troop:
    return position.unit(decision.unit or "", Troop)


def _card(position: Position, decision: Decision) -> Option[Any]:
    known: dict[Troop, float] = {}
    worth = {each.value: appraisal.card_worth(position, decision.side, each.value, known) for each in decision.options}
    worth = {key: now - appraisal.thrift(position, key) for key, now in worth.items()}
    verdict = position.decide(doctrines.CARD, worth, list(worth))
    assert verdict is not None
    return decision.option(verdict.choice).because(verdict.reason)


def _keep(position: Position, decision: Decision) -> Option[Any]:
    known: dict[Troop, float] = {}
    return max(
        decision.options, key=lambda option: abs(appraisal.card_worth(position, decision.side, option.value, known))
    ).because("it is of the most use as things stand")


def _section(position: Position, decision: Decision) -> Option[Any]:
    card, play = card_in_effect(position), position.part(Command).play
    assert play is not None
    return max(
        decision.options,
        key=lambda option: appraisal.orders_worth(
            position, decision.side, card, evolve(play, section=option.value), {}
        ),
    ).because("its infantry can do the most")


def _order(position: Position, decision: Decision) -> Option[Any]:
    if card_in_effect(position).effect is Effect.DIG_IN:
        _, dug = max(meanings(position, decision), key=lambda each: appraisal.danger(position, each[0], each[0].place))
        return dug.because("it is in the most danger")
    return by_doctrine(position, doctrines.ORDER, decision.side, meanings(position, decision))


def _mover(position: Position, decision: Decision) -> Option[Any]:
    stations = appraisal.stations(position, decision.side, card_in_effect(position))

    def to_go(unit: Troop) -> float:
        start = stations.get(unit) or unit.place or ""
        return objectives.course(position, unit, start).get(start, math.inf) + (start != unit.place) * len(stations)

    return min(meanings(position, decision), key=lambda each: to_go(each[0]))[1].because(
        "it is in front, and makes room"
    )


def survey(position: Position, unit: Troop, start: str) -> Callable[[str, bool], Spot]:
    """A function that sizes a hex up for a unit, given whether it could fire from there."""
    card, mines = card_in_effect(position), minefields(position)
    prizes, course = objectives.prizes(position, unit), objectives.course(position, unit, start)
    fights = type_of(position, unit).arm is Arm.ARTILLERY or not objectives.presses_on(position, unit)

    def spot(place: str, fires: bool) -> Spot:
        is_safe = place == unit.place or mines.get(place, unit.side) == unit.side
        shot = appraisal.best_shot(position, unit, place, card) if fires and fights and is_safe else 0
        return Spot(place, place in prizes, shot, appraisal.danger(position, unit, place), course.get(place, math.inf))

    return spot


def _move(position: Position, decision: Decision) -> Option[Any]:
    unit, every = subject(position, decision), meanings(position, decision)
    if (ways_out := [option for move, option in every if move.exit]) and objectives.would_exit(position, unit):
        return ways_out[0].because("leaving is a medal")
    moves, fires = [each for each in every if not each[0].exit], unit.battles > 0 or decision.kind == "roll-on"
    spot = survey(position, unit, unit.place or moves[0][0].path[0])
    choices = [(spot(unit.place, fires), decision.options[-1])] if unit.place else []
    choices += [(spot(move.path[-1], fires and move.battles), option) for move, option in moves]
    return by_doctrine(position, doctrines.MOVE, unit, choices)


def _retreat(position: Position, decision: Decision) -> Option[Any]:
    unit = subject(position, decision)
    spot = survey(position, unit, unit.place or "")
    choices = [
        (spot(way.end, False)._replace(losses=way.losses), option) for way, option in meanings(position, decision)
    ]
    return by_doctrine(position, doctrines.RETREAT, unit, choices)


def _take_ground(position: Position, decision: Decision) -> Option[Any]:
    unit, (advance, stay) = subject(position, decision), decision.options
    spot, troops = survey(position, unit, unit.place or ""), type_of(position, unit)
    overruns = troops.overruns or troops.arm is Arm.ARMOUR
    choices = [(spot(unit.place or "", False), stay), (spot(advance.value, overruns), advance)]
    return by_doctrine(position, doctrines.TAKE_GROUND, unit, choices)


def _by(doctrine: Doctrine[str, Any]) -> Callable[[Position, Decision], Option[Any]]:
    return lambda position, decision: by_doctrine(position, doctrine, decision.side, meanings(position, decision))


def _ambush(position: Position, decision: Decision) -> Option[Any]:
    way, spring = meanings(position, decision)[0]
    if way.dice.size >= WORTH_AN_AMBUSH:
        return spring.because("it has dice enough to drive the attacker off")
    return decision.options[-1].because("it has too few dice to be worth the card")


_REPLIES: dict[str, Callable[[Position, Decision], Option[Any]]] = {
    "card": _card,
    "keep": _keep,
    "section": _section,
    "order": _order,
    "mover": _mover,
    "move": _move,
    "battle": _by(doctrines.BATTLE),
    "retreat": _retreat,
    "take-ground": _take_ground,
    "strike": _by(doctrines.STRIKE),
    "repair": _by(doctrines.REPAIR),
    "ambush": _ambush,
    "roll-on": _move,
    **specials.REPLIES,
}
