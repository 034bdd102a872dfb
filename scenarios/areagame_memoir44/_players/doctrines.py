"""How the `standard` bot makes up its mind. Each priority's name is the reason that it gives in the log.

Only the choice of a card depends on the hand, so no other reason can give a card away.
"""

from typing import NamedTuple

from areagame import Doctrine, Position, least, most, prefer
from areagame_memoir44._players.appraisal import order_worth, shot_worth, stations, strike_worth
from areagame_memoir44._rules.battle import Action, Attack
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._rules.dice import chance_of_hits, hit_faces, stars_hit
from areagame_memoir44._special.terrain import Recovery
from areagame_memoir44._special.troops import Resupply
from areagame_memoir44._state import Troop, hex_of, type_of

RISK = 0.3
STEPS_TO_A_FIGURE = 4
LIKELY = 0.5


class Spot(NamedTuple):
    """A hex that a unit could end up in."""

    place: str
    objective: bool = False
    shot: float = 0
    danger: float = 0
    to_go: float = 0
    losses: int = 0

    def __str__(self) -> str:
        return self.place


def _use_of_an_order(position: Position, side: str, unit: Troop) -> float:
    card = card_in_effect(position)
    return order_worth(position, unit, stations(position, side, card)[unit], card)


def _trade(position: Position, unit: Troop, spot: Spot) -> float:
    return round(STEPS_TO_A_FIGURE * (spot.shot - position.dial("risk", RISK, 0.25) * spot.danger))


def _can_fire(position: Position, unit: Troop, spot: Spot) -> bool:
    return spot.shot > max(0, position.dial("risk", RISK, 0.25)) * spot.danger


def _likely_to_eliminate(position: Position, side: str, action: Action) -> bool:
    if not isinstance(action, Attack) or action.dice.size < action.target.figures:
        return False
    faces, armoured = hit_faces(position, action.unit, action.target), type_of(position, action.target).armoured
    return chance_of_hits(action.dice.size, faces, action.target.figures, armoured) >= LIKELY


def _harm(position: Position, side: str, action: Action) -> float:
    if isinstance(action, Attack):
        stars = stars_hit(position, action.unit, hex_of(action.unit), action.target)
        return shot_worth(position, action.target, action.dice.size, stars)
    return action.figures if isinstance(action, Resupply) else isinstance(action, Recovery)


def _harm_from_above(position: Position, side: str, foe: Troop) -> float:
    return strike_worth(position, side, card_in_effect(position), foe)


CARD: Doctrine[dict[str, float], str] = Doctrine(
    "card", "2.1", [most("the most use now", lambda _, worth, card: worth[card])]
)
"""Its actor is the worth of each card in hand. Its verdict compares them, so only its own side reads it."""

ORDER: Doctrine[str, Troop] = Doctrine("order", "2.1", [most("it can do the most with an order", _use_of_an_order)])

MOVE: Doctrine[Troop, Spot] = Doctrine(
    "move",
    "4.1",
    [
        prefer("an objective", lambda _, unit, spot: spot.objective),
        prefer("it can fire from there", _can_fire),
        most("the best shot for the risk", lambda position, unit, spot: spot.shot and _trade(position, unit, spot)),
        least("the closest to its goal", lambda _, unit, spot: spot.to_go),
        least("the least exposed", lambda _, unit, spot: spot.danger),
    ],
)

BATTLE: Doctrine[str, Action] = Doctrine(
    "battle", "5.1", [prefer("likely to eliminate it", _likely_to_eliminate), most("the most harm", _harm)]
)

RETREAT: Doctrine[Troop, Spot] = Doctrine(
    "retreat",
    "6.1",
    [
        least("the fewest losses", lambda _, unit, spot: spot.losses),
        prefer("an objective", lambda _, unit, spot: spot.objective),
        least("the least exposed", lambda _, unit, spot: spot.danger),
        least("the closest to its goal", lambda _, unit, spot: spot.to_go),
    ],
)

TAKE_GROUND: Doctrine[Troop, Spot] = Doctrine(
    "take-ground",
    "6.2",
    [
        prefer("an objective", lambda _, unit, spot: spot.objective),
        prefer("it can overrun", lambda _, unit, spot: spot.shot),
        least("the least exposed", lambda _, unit, spot: spot.danger),
        least("the closest to its goal", lambda _, unit, spot: spot.to_go),
    ],
)

STRIKE: Doctrine[str, Troop] = Doctrine("strike", "9.5", [most("the most harm", _harm_from_above)])

REPAIR: Doctrine[str, Troop] = Doctrine(
    "repair", "9.13", [most("it has lost the most", lambda _, side, unit: unit.full - unit.figures)]
)
