"""Orders that a bot gives itself, and the courses open to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from areagame._bots.geography import Field, geography_of
from areagame._engine.game import View
from areagame._model.options import PASS, Option
from areagame._rules.orders import Order

TURNS = 4
"""How long an order is kept to, with the turn in which it is given."""
_MARCH = "march/"
_MOST_MARCHES = 8


class Plan(NamedTuple):
    """An order, and the last turn of it."""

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


class Course(NamedTuple):
    """An option, and the plan that it begins or follows, if any."""

    option: Option[Any]
    plan: Plan | None = None


def in_force(view: View, ends: Mapping[str, tuple[str, int]]) -> list[Plan]:
    """The plans that still hold, of the orders with these ids, units and last turns."""
    plans = []
    for id, (unit, until) in ends.items():
        if until >= view.turn and unit in view.state.units:
            place = id.removeprefix(f"{_MARCH}{unit}/")
            offered = [_march(view, unit, place)] if place != id and place in view.board else view.orders(unit)
            plans += [Plan(order, until) for order in offered if order.id == id][:1]
    return plans


def followed(plans: Iterable[Plan], view: View) -> Course | None:
    """The answer of the first plan that has one."""
    for plan in plans:
        if view.turn <= plan.until and (option := answer_if_any(plan.order.answer, view)):
            return Course(option, plan)
    return None


def orders_for(view: View, field: Field) -> list[Order]:
    """The scenario's orders for the unit in question. If it has none, that unit can march to an objective."""
    assert view.decision is not None
    unit = view.state.units.get(view.decision.unit or "")
    if unit is None or unit.side != view.side:
        return []
    if (orders := view.orders(unit.id)) or unit.place is None or not any(_moves(view, unit.id)):
        return orders
    start, goals = unit.place, {**field.held, **field.wanted}
    best = sorted(goals, key=lambda goal: -goals[goal] / (2 + field.geography.walk[goal][start]))
    return [_march(view, unit.id, goal) for goal in best[:_MOST_MARCHES]]


def _march(view: View, unit: str, goal: str) -> Order:
    label = f"{view.unit(unit)}: go to {view.board.name(goal)}"
    return Order(f"{_MARCH}{unit}/{goal}", label, partial(_toward, unit, goal), (unit,), goal)


def _moves(view: View, unit: str) -> Iterator[Option[Any]]:
    decision = view.decision
    if decision is not None and decision.unit == unit:
        yield from (option for option in decision.options if option.verb == "move" and option.places)


def _toward(unit: str, goal: str, view: View) -> Option[Any] | str | None:
    if not (moves := list(_moves(view, unit))) or (start := view.unit(unit).place) is None:
        return None
    walks = geography_of(view.board).walk[goal]
    best = min(moves, key=lambda option: walks[option.places[-1]])
    return best if walks[best.places[-1]] < walks[start] else PASS if start == goal else None


def answer_if_any(answer: Callable[[View], Option[Any] | str | None], view: View) -> Option[Any] | None:
    """Asks an order in a position that it was not written for, where to fail is only to have no answer."""
    assert view.decision is not None
    try:
        given = answer(view)
        return None if given is None else view.decision.option(given if isinstance(given, str) else given.id)
    except Exception:
        return None
