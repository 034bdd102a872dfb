"""What `search` sets against its guide's choice."""

import copy
from collections.abc import Iterator
from itertools import islice
from typing import Any

from areagame._bots.pacing import guide_of
from areagame._bots.plans import answer_if_any, on_offer, unit_of
from areagame._bots.rollouts import Course
from areagame._engine.game import View
from areagame._model.options import Option

ORDERS, NEAREST, OPTIONS = 7, 3, 3
"""The most in a race, at the default budget."""


def rivals(view: View, usual: Option[Any], size: int) -> list[Course]:
    """Orders where there are any, as they have more to gain. A larger search has room for options as well."""
    orders = list(islice(_orders(view, usual, size), ORDERS * size))
    return [*orders, *map(Course, islice(_options(view, usual), OPTIONS * (size - bool(orders))))]


def _orders(view: View, usual: Option[Any], size: int) -> Iterator[Course]:
    """Those to the nearest places, and then at random some that each begin with another option.

    One with no place, such as to withdraw, is like no other.
    """
    assert view.decision is not None
    offer = on_offer(view, usual)
    courses = [Course(view.decision.option(first), plan) for first, plans in offer.items() for plan in plans]
    unit = unit_of(view, usual)
    if unit and (start := unit.place):
        bound = [(course, course.plan.order.place) for course in courses if course.plan and course.plan.order.place]
        for course, _ in sorted(bound, key=lambda each: view.board.distance(start, each[1]))[: NEAREST * size]:
            courses.remove(course)
            yield course
    while courses:
        course = view.pick([each for each in courses if each.plan and each.plan.order.place is None] or courses)
        courses = [each for each in courses if each.option.id != course.option.id]
        yield course


def _options(view: View, usual: Option[Any]) -> Iterator[Option[Any]]:
    """What the other bots would take, and then by turns the guide's next choice and one at random."""
    assert view.decision is not None
    left = {option.id: option for option in view.decision.options if option.id != usual.id}
    guide = guide_of(view.rules)
    for player in view.rules.players.values():
        if player is not guide and (choice := answer_if_any(player, view)) and choice.id in left:
            yield left.pop(choice.id)
    fewer = copy.copy(view)
    fewer.decision = copy.copy(view.decision)
    while left:
        fewer.decision.options = tuple(left.values())
        if (choice := answer_if_any(guide, fewer)) and choice.id in left:
            yield left.pop(choice.id)
        # One sort of option, such as moves, may far outnumber another, such as shots.
        if sorts := list(dict.fromkeys(option.template for option in left.values())):
            sort = view.pick(sorts)
            yield left.pop(view.pick([key for key, option in left.items() if option.template == sort]))
