"""Orders that `search` gives itself. A bot remembers nothing, so it reads them back from the reasons that it gave."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from areagame._engine.view import View
from areagame._model.decisions import Option
from areagame._rules.contributions import Order

TURNS = 4
"""How long an order is kept to, with the turn in which it is given."""
_NOTE = re.compile(r'(?:following|completing) the order "(?P<label>.*)"(?: until turn (?P<until>\d+))?')


class Plan(NamedTuple):
    """One of the scenario's orders, and the last turn of it."""

    order: Order
    until: int

    def ends_with(self, option: Option[Any]) -> bool:
        """Whether the option brings its only unit to its place."""
        return len(self.order.units) == 1 and option.places[-1:] == (self.order.place,)

    def note(self, option: Option[Any]) -> str:
        """The reason to give for the option that it takes."""
        if self.ends_with(option):
            return f'completing the order "{self.order.label}"'
        return f'following the order "{self.order.label}" until turn {self.until}'


def in_force(view: View) -> list[Plan]:
    """The side's plans, newest first."""
    ends: dict[str, int] = {}
    for link in view._head.back():
        if link.entry and link.entry.side == view.side and (note := _NOTE.match(link.entry.note)):
            ends.setdefault(note["label"], int(note["until"] or -1))
    ends = {label: until for label, until in ends.items() if until >= view.turn}
    offered = {order.label: order for order in view.orders()} if ends else {}
    return [Plan(offered[label], until) for label, until in ends.items() if label in offered]


def followed(plans: Iterable[Plan], view: View) -> tuple[Plan, Option[Any]] | None:
    """The first plan that answers the decision, and its answer."""
    for plan in plans:
        if view.turn <= plan.until and (option := answer_if_any(plan.order.answer, view)):
            return plan, option
    return None


def on_offer(view: View, usual: Option[Any]) -> dict[str, list[Plan]]:
    """The orders for the unit in question that would depart from the usual option, by the id of their first."""
    assert view.decision is not None
    unit = view.decision.unit or usual.unit
    plans: dict[str, list[Plan]] = {}
    for order in view.orders() if may_explain(view) else ():
        if unit in order.units and (option := answer_if_any(order.answer, view)) and option.id != usual.id:
            plans.setdefault(option.id, []).append(Plan(order, view.turn + TURNS - 1))
    return plans


def may_explain(view: View) -> bool:
    """All sides read the reason for an answer, unless the question is secret, and it might give something away."""
    return not view._rules.dealers or (view.decision is not None and view.decision._secret)


def answer_if_any(answer: Callable[[View], Option[Any] | str | None], view: View) -> Option[Any] | None:
    """Asks a bot or an order in a position that it was not written for, where to fail is only to have no answer."""
    assert view.decision is not None
    try:
        given = answer(view)
        return None if given is None else view.decision.option(given if isinstance(given, str) else given.id)
    except Exception:
        return None
