"""The usual orders: leaving some kinds of decision to a bot, and giving some units a task."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias

from areagame._model.decisions import Decision
from areagame._model.events import Event
from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._rules.orders import Order

Answer: TypeAlias = Option[Any] | str | None


def delegate(id: str, label: str, bot: Callable[[Any], Answer], *kinds: str) -> Order:
    """A suggested order that leaves some kinds of decision to a bot."""

    def answer(view: Any) -> Answer:
        return bot(view) if view.decision and view.decision.kind in kinds else None

    return Order(id, label, answer, suggested=True)


def command(
    id: str,
    label: str,
    units: Iterable[Unit],
    plan: Callable[[Any, Decision, Any], Answer],
    *,
    place: str | None = None,
    until: Collection[str] = (),
    suggested: bool = False,
) -> Order:
    """An order for some units. `plan` takes the view, a decision about one of them and that unit, and may give None.

    Asked which unit is next (the kind "activate"), it takes the first of its own that is offered, in the order given.
    It stops at an event that names one of them and whose kind is in `until`. The rest is as for `Order`.
    """
    covered = tuple([unit.id for unit in units])

    def answer(view: Any) -> Answer:
        decision: Decision | None = view.decision
        if decision is not None and decision.kind == "activate":
            return next((option for key in covered for option in decision.options if option.unit == key), None)
        if decision is None or decision.unit not in covered:
            return None
        return plan(view, decision, view.unit(decision.unit))

    return Order(id, label, answer, covered, place, befalls(covered, *until) if until else None, suggested)


def befalls(units: Collection[str], *kinds: str) -> Callable[[Event], bool]:
    """For an order's `stops_on`: whether an event is of one of some kinds, and names a unit with one of these ids."""
    return lambda event: event.kind in kinds and any(unit in units for unit in event.units)
