"""A review in curves and sentences, which are the same in the terminal and in the browser."""

import math
from typing import NamedTuple

from areagame._coach.choices import Cost
from areagame._coach.forecast import as_points
from areagame._coach.review import Review
from areagame._model.text import listed

_SURE = 2
"""In standard errors: the reach of a "±"."""


class Line(NamedTuple):
    label: str
    figure: str
    meaning: str


class Curve(NamedTuple):
    """A figure for each point of the course, between two round ones."""

    title: str
    unit: str
    low: float
    high: float
    values: list[float]


def curves(review: Review) -> list[Curve]:
    leads = [point.lead for point in review.course]
    step = max(2, 10 ** math.floor(math.log10(max(max(leads) - min(leads), 1))))
    low, high = step * math.floor(min(leads) / step), step * math.ceil(max(leads) / step)
    return [
        Curve("Chance of winning", "%", 0, 100, [100 * point.chance for point in review.course]),
        *[Curve(f"Expected {review.measure}", "", low, max(high, low + step), leads)] * bool(review.measure),
    ]


def _give_or_take(points: float, error: float) -> str:
    return as_points(points, "+") + f" ± {_SURE * error:.1f}" * bool(error)


def account(review: Review) -> list[Line]:
    start, choices, dice, end, choices_error, dice_error = review.account
    what, unit = (review.measure, "") if review.measure else ("chance of winning", "%")
    sign = "+" if what == "lead" else "-"
    unusual = f"{review.unusual} of {review.choices} differed"
    return [
        Line("Expected at the start", as_points(start, sign) + unit, f"the {what} that the coach's usual play brings"),
        Line(
            "Choices", _give_or_take(choices, choices_error), f"what yours gained or lost against that play; {unusual}"
        ),
        Line("Dice", _give_or_take(dice, dice_error), f"the rest: {listed(['rolls', 'draws', *review.also])}"),
        Line(
            f"Final {what}" if review.is_over else "Expected now", as_points(end, sign) + unit, "the sum of the three"
        ),
    ]


def split(review: Review) -> str:
    _, choices, dice, _, *errors = review.account
    if abs(abs(choices) - abs(dice)) < _SURE * sum(errors):
        return "The noise is too large to say whether choices or dice counted for more."
    if abs(choices) == abs(dice):
        return "Choices and dice counted alike."
    return "Choices counted for more than dice." if abs(choices) > abs(dice) else "Dice counted for more than choices."


def mistakes(review: Review) -> str:
    count = sum(cost.is_mistake for cost in review.costs)
    found = f"{count} {'mistake stands' if count == 1 else 'mistakes stand'}" if count else "No mistake stands"
    rest = " A loss within the noise may be none at all." * (count < len(review.costs))
    return f"{found} out from the noise.{rest}"


def verdict(cost: Cost) -> str:
    return "A mistake" if cost.is_mistake else "Within the noise"


def other(cost: Cost) -> str:
    return "Better" if cost.is_mistake else "Or else"


def loss(cost: Cost, review: Review) -> str:
    """What the other move gains."""
    chance = f"{_give_or_take(100 * cost.chance, 100 * cost.chance_error)}% to win"
    lead = f"{_give_or_take(cost.lead, cost.lead_error)} in {review.measure}"
    parts = [lead] * bool(review.measure) + [chance] * (not review.measure or abs(cost.chance) >= 0.0005)
    return f"{' and '.join(parts)}, over {cost.games} imagined games"


def basis(review: Review) -> str:
    rough = " No expert is trained on these rules, so the course is rough and small losses go unseen."
    doubt = "Each ± is two standard errors. A mistake must clear more, as several choices are tried."
    return doubt + rough * (not review.is_trained)
