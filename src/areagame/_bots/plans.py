"""Orders that `search` gives itself."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from areagame._engine.game import View
from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._rules.orders import Order

TURNS = 4
"""How long an order is kept to, with the turn in which it is given."""


class Plan(NamedTuple):
    """One of the scenario's orders, and the last turn of it."""

    order: Order
    until: int

    @property
    def horizon(self) -> float:
        return self.order.horizon or math.inf

    def ends_with(self, option: Option[Any]) -> bool:
        """Whether the option brings its only unit to its place."""
        return len(self.order.units) == 1 and option.places[-1:] == (self.order.place,)

    def note(self, option: Option[Any]) -> str:
        """The reason to give for the option that it takes."""
        if self.ends_with(option):
            return f'completing the order "{self.order.label}"'
        return f'following the order "{self.order.label}" until turn {self.until}'


Offer = dict[str, list[Plan]]
"""By the id of the option that they begin with."""


def in_force(view: View, ends: Mapping[str, int]) -> list[Plan]:
    """The plans that still hold, of the orders with these ids and last turns."""
    ends = {id: until for id, until in ends.items() if until >= view.turn}
    offered = {order.id: order for order in view.orders()} if ends else {}
    return [Plan(offered[id], until) for id, until in ends.items() if id in offered]


def followed(plans: Iterable[Plan], view: View) -> tuple[Plan, Option[Any]] | None:
    """The first plan that answers the decision, and its answer."""
    for plan in plans:
        if view.turn <= plan.until and (option := answer_if_any(plan.order.answer, view)):
            return plan, option
    return None


def unit_of(view: View, usual: Option[Any]) -> Unit | None:
    """The unit in question."""
    assert view.decision is not None
    return view.state.units.get(view.decision.unit or usual.unit or "")


def orders_for(view: View, unit: Unit | None) -> list[Order]:
    return view.orders(unit.id) if unit else []


def on_offer(view: View, usual: Option[Any]) -> Offer:
    """The orders for the unit in question that would depart from the usual option."""
    plans: Offer = {}
    for order in orders_for(view, unit_of(view, usual)):
        if (option := answer_if_any(order.answer, view)) and option.id != usual.id:
            plans.setdefault(option.id, []).append(Plan(order, view.turn + TURNS - 1))
    return plans


def answer_if_any(answer: Callable[[View], Option[Any] | str | None], view: View) -> Option[Any] | None:
    """Asks a bot or an order in a position that it was not written for, where to fail is only to have no answer."""
    assert view.decision is not None
    try:
        given = answer(view)
        return None if given is None else view.decision.option(given if isinstance(given, str) else given.id)
    except Exception:
        return None
