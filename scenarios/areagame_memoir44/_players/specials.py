"""The `standard` bot's answers to the questions that special rules ask."""

from collections.abc import Callable
from typing import Any

from areagame import Decision, Option, Position
from areagame_memoir44._pieces import AIR_POWER
from areagame_memoir44._players import appraisal
from areagame_memoir44._players.objectives import prizes
from areagame_memoir44._rules.deck import PLAIN_ORDER, card_in_effect, read_card
from areagame_memoir44._rules.movement import closed_hexes
from areagame_memoir44._rules.tactics import exposed
from areagame_memoir44._rules.victory import objectives
from areagame_memoir44._special.actions import hexes_of
from areagame_memoir44._special.rule import own_rules
from areagame_memoir44._state import Cards, Command, Troop, battlefield, enemies, nearest_foe

A_BRIDGE = 2
"""What a try at a bridge's medal is worth, in figures."""


def usual_worth(position: Position, side: str) -> float:
    """Of the orders that the card in play would give."""
    play = position.part(Command).play
    return appraisal.orders_worth(position, side, card_in_effect(position), play, {}) if play else 0


def commit(position: Position, decision: Decision) -> Option[Any]:
    known: dict[Troop, float] = {}
    due = sum(
        appraisal.card_worth(position, decision.side, key, known) for key in position.part(Cards).chips[decision.side]
    )

    def worth(option: Option[Any]) -> float:
        return (
            appraisal.card_worth(position, decision.side, option.value.card, known) - due * bool(option.value.now) / 2
        )

    best = max(decision.options, key=worth)
    return best.because("it is of more use now than the one that waits" if best.value.now else "the most use next turn")


def air_strike(position: Position, decision: Decision) -> Option[Any]:
    side, play, card = decision.side, position.part(Command).play, read_card(position, AIR_POWER)
    hexes = hexes_of(position, card_in_effect(position), play) if play else ()
    worth = [
        appraisal.strike_worth(position, side, card, foe) for at, foe in exposed(position, side).items() if at in hexes
    ]
    if max(worth, default=0) > usual_worth(position, side) + appraisal.MARCH:
        return decision.options[0].because("it does more harm than one order")
    return decision.options[-1].because("the order is worth more")


def bridge(position: Position, decision: Decision) -> Option[Any]:
    for option in decision.options[:-1]:
        stakes = own_rules(position, decision.side).blows[option.id]
        stakes += sum(-2 if unit.side == decision.side else 1 for unit in position.at(option.id))
        if A_BRIDGE * stakes > usual_worth(position, decision.side):
            return option.because("a medal is worth more than the card's orders")
    return decision.options[-1].because("the card's orders are worth more")


def on_the_move(position: Position, decision: Decision) -> Option[Any]:
    def use(option: Option[Any]) -> float:
        unit = position.unit(option.id, Troop)
        here = unit.place or ""
        if not here or appraisal.best_shot(position, unit, here, PLAIN_ORDER):
            return 0
        is_far = here not in prizes(position, unit) and nearest_foe(position, unit.side, here) > 3
        worth = appraisal.order_worth(position, unit, here, PLAIN_ORDER)
        return worth * (is_far or worth > 1)

    best = max(decision.options[:-1], key=use)
    return best.because("it is out of the fight") if use(best) else decision.options[-1].because("the rest stand well")


def drop(position: Position, decision: Decision) -> Option[Any]:
    board, closed, aims = battlefield(position), closed_hexes(position), objectives(position, decision.side)

    def promise(option: Option[Any]) -> float:
        free = [at for at in board.within(option.id, 2) if at not in closed and board.ground[at].is_land]
        goals = aims or enemies(position, decision.side)
        return len(free) - min((board.distance(option.id, at) for at in goals), default=0)

    return max(decision.options, key=promise).because("it has open ground round it, near the fight")


def smoke(position: Position, decision: Decision) -> Option[Any]:
    board, friends = battlefield(position), appraisal.stations(position, decision.side, PLAIN_ORDER).values()

    def detour(option: Option[Any]) -> float:
        near = sorted(board.distance(option.id, at) for at in friends)[:3]
        return sum(near) / 3 + 2 * abs(nearest_foe(position, decision.side, option.id) - 1) + 9 * (0 in near)

    return min(decision.options[:-1], key=detour).because("it lies between the two armies")


def breakthrough(position: Position, decision: Decision) -> Option[Any]:
    best = min(decision.options[:-1], key=lambda option: nearest_foe(position, decision.side, option.id))
    if nearest_foe(position, decision.side, best.id) <= 3:
        return best.because("it can fire from there")
    return decision.options[-1].because("no enemy is in range of that row")


REPLIES: dict[str, Callable[[Position, Decision], Option[Any]]] = {
    "commit": commit,
    "air-strike": air_strike,
    "bridge": bridge,
    "on-the-move": on_the_move,
    "drop": drop,
    "smoke": smoke,
    "breakthrough": breakthrough,
}
