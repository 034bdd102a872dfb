"""What a shot, a hex, an order and a card are worth to a bot. The unit of worth is about one figure hit."""

import math
from collections.abc import Callable, Mapping
from functools import cache

from attrs import evolve

from areagame import Position, procedure
from areagame_memoir44._pieces import SECTIONS, Arm, Card, Effect
from areagame_memoir44._rules import tactics
from areagame_memoir44._rules.deck import PLAIN_ORDER, read_card
from areagame_memoir44._rules.dice import battle_dice, cover, firepower, hitting, shots
from areagame_memoir44._rules.movement import is_fixed
from areagame_memoir44._rules.orders import card_or_plain_order, muster, orders_of
from areagame_memoir44._rules.turn import IDLE, play_of
from areagame_memoir44._state import Play, Troop, battlefield, enemies, nearest_foe, remembered, type_of

KILL = 2.0
FLAG = 0.3
MARCH = 0.3
ENGAGE = 0.7
CARDS_TO_FINEST_ORDERS = 0.55

stations = remembered(muster)


@cache
def harm(dice: int, faces: tuple[int, ...], figures: int) -> float:
    """The worth of a roll against a unit."""
    at_least = [float(battle_dice(dice).chance_of_hits(faces, hits)) for hits in range(1, figures + 1)]
    return sum(at_least) + KILL * at_least[-1] + FLAG * dice / 6


@procedure
def menace(position: Position, foe: Troop) -> float:
    """How much more or less than usual it matters to hit this unit."""
    return 1


@remembered
def shot_worth(position: Position, foe: Troop, dice: int, stars: bool = False) -> float:
    weakness = 1 + position.dial("finishing off", 0, 0.6) / foe.figures
    return harm(dice, hitting(position, foe, stars), foe.figures) * menace(position, foe) * weakness


def best_shot(position: Position, unit: Troop, origin: str, card: Card) -> float:
    troops = type_of(position, unit)
    is_short = troops.arm is not Arm.ARTILLERY and not troops.still
    if is_short and nearest_foe(position, unit.side, origin) > len(troops.dice):
        return 0
    return max([shot_worth(position, foe, dice.size) for foe, dice in shots(position, unit, origin, card)], default=0)


def danger(position: Position, unit: Troop, place: str) -> float:
    """Roughly what the two worst-placed enemies would do to a unit in a hex, each after a step closer."""
    ranges, faces, threats = battlefield(position).distances(place), hitting(position, unit), [0.0]
    for at, arm, by_range in gunners(position, unit.side):
        if ranges[at] < len(by_range):
            dice = by_range[ranges[at]] + cover(position, arm, at, unit.side, place).value
            threats.append(harm(max(dice, 0), faces, unit.figures))
    return sum(sorted(threats)[-2:])


@remembered
def gunners(position: Position, side: str) -> list[tuple[str, Arm, tuple[int, ...]]]:
    """Each enemy's hex, its arm, and its dice after a step, by its range now from 0 to 4."""
    types = [(at, type_of(position, foe)) for at, foe in enemies(position, side).items()]
    return [(at, each.arm, (each.dice[:1] * (1 + (each.move_and_battle > 0)) + each.dice)[:5]) for at, each in types]


def toward(
    position: Position, start: str, goals: Mapping[str, float], way_to: Callable[[str], Mapping[str, float]]
) -> Mapping[str, float]:
    """The way to the best of some goals, each with a head start. With no route to any, as the crow flies."""
    board = battlefield(position)
    best: Mapping[str, float] = {}
    least = math.inf
    for goal, lead in goals.items():
        steps = way_to(goal)
        if (far := steps.get(start, math.inf) - lead) < least:
            best, least = steps, far
    if start in best or not goals:
        return best
    return board.distances(min(goals, key=board.distances(start).__getitem__))


@procedure
def order_worth(position: Position, unit: Troop, station: str, card: Card) -> float:
    """Roughly what a unit would do with an order from a card."""
    now = best_shot(position, unit, unit.place, card) * card.battles if unit.place else 0
    if card.move == 0 or is_fixed(position, unit):
        return now
    troops = type_of(position, unit)
    if troops.arm is Arm.ARTILLERY:
        return now * position.dial("artillery", 1) or MARCH / 2
    nearest = nearest_foe(position, unit.side, station)
    stride = (card.move_and_battle or troops.move_and_battle) if firepower(position, unit, station) else 0
    engage, march = position.dial("engage", ENGAGE, 0.4), position.dial("march", MARCH, 0.3)
    closing = engage * (1.5 if nearest <= stride + 1 else 1) + card.bonus / 2 if nearest <= stride + 2 else march
    if (heed := position.dial("orders go to the worst threats", 0, 0.6)) > 0:
        ranges, foes = battlefield(position).distances(station), enemies(position, unit.side).items()
        worst = max([menace(position, foe) for at, foe in foes if ranges[at] <= stride + 2], default=1)
        closing *= max(0, worst) ** heed
    return max(now, closing * unit.figures / unit.full)


def orders_worth(position: Position, side: str, card: Card, play: Play, known: dict[Troop, float]) -> float:
    """`known` keeps the worth of a plain order to each unit, for the other cards in the hand."""
    orders = orders_of(position, side, card, play)
    plain = not (card.bonus or card.move is not None or card.battles > 1)
    worth = known if plain else {}
    for unit in orders.takers:
        if unit not in worth:
            worth[unit] = order_worth(
                position, unit, stations(position, side, card)[unit], PLAIN_ORDER if plain else card
            )
    if len(orders.quota) == 1:
        return sum(sorted(map(worth.__getitem__, orders.takers), reverse=True)[: sum(orders.quota.values())])
    named: list[Troop] = []
    for unit in sorted(orders.takers, key=worth.__getitem__, reverse=True):
        if orders.allow((*named, unit)):
            named.append(unit)
    return sum(worth[unit] for unit in named)


def card_worth(position: Position, side: str, key: str, known: dict[Troop, float]) -> float:
    play = play_of(position, side, key)
    card = card_or_plain_order(position, side, read_card(position, play.card))
    if card.effect in IDLE:
        return -1
    match card.effect:
        case Effect.AIR_POWER | Effect.BARRAGE:
            worth = (strike_worth(position, side, card, foe) for foe in tactics.exposed(position, side).values())
            return max(worth, default=0)
        case Effect.MEDICS:
            lost = max((unit.full - unit.figures for unit in tactics.damaged(position, side, card)), default=0)
            return min(lost, tactics.cards_held(position, side) / 2)
        case Effect.DIG_IN:
            return MARCH * min(len(orders_of(position, side, card, play).takers), card.units or 0)
        case Effect.FINEST_HOUR:
            units = round(CARDS_TO_FINEST_ORDERS * (tactics.cards_held(position, side) - 1))
            return orders_worth(position, side, evolve(card, units=units), play, known)
    if card.any_section and play.section is None:
        return max(orders_worth(position, side, card, evolve(play, section=each), known) for each in SECTIONS)
    return orders_worth(position, side, card, play, known) + MARCH * card.scouts


def thrift(position: Position, key: str) -> float:
    """What a trained player would give up to keep a card for later."""
    card, dial = read_card(position, key), position.dial
    return dial(f"keeps {card.effect}", 0, 0.5) + dial("keeps a card, by its orders", 0, 0.15) * (card.units or 0)


def strike_worth(position: Position, side: str, card: Card, foe: Troop) -> float:
    """Of a strike that starts with this unit."""
    dice, stars = tactics.strike_dice(position, side, card), tactics.strikes_with_stars(card)
    beside = battlefield(position).adjacent(foe.place) if foe.place else ()
    group = [foe, *(each for at, each in enemies(position, side).items() if at in beside)][: card.units]
    return sum(shot_worth(position, each, dice, stars) for each in group)
