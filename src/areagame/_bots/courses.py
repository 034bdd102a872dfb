"""All that a bot could do at a decision, set beside what it usually does."""

from collections.abc import Sequence
from typing import Any

from areagame._bots.features import Features
from areagame._bots.guide import as_option, instinct
from areagame._bots.plans import TURNS, Course, Plan, answer_if_any, orders_for
from areagame._bots.traits import Traits
from areagame._engine.game import Player, View
from areagame._model.options import Option
from areagame._rules.orders import Order

_MOST_OPTIONS = 120
"""Of more, it looks at an even sample."""


class Courses:
    """The usual course is number 0. The other options follow, and then the orders for the unit in question."""

    def __init__(self, view: View, guide: Player, plans: Sequence[Plan] = (), orders: bool = True) -> None:
        assert view.decision is not None
        self._view, self._traits = view, Traits(view, plans)
        usual = as_option(instinct(view, self._traits) if guide is instinct else guide(view), view.decision)
        self.usual = Course(usual)
        others = [option for option in view.decision.options if option.id != usual.id]
        self._ways: list[Option[Any] | Order] = [
            view.decision.option(usual.id),
            *others[:: 1 + len(others) // _MOST_OPTIONS],
            *(orders_for(view, self._traits.field) if orders else ()),
        ]

    def __len__(self) -> int:
        return len(self._ways)

    def course(self, number: int) -> Course | None:
        """None for an order that has no answer here, or only the usual one."""
        way = self._ways[number]
        if isinstance(way, Option):
            return Course(way) if number else self.usual
        option = answer_if_any(way.answer, self._view)
        if option is None or option.id == self.usual.option.id:
            return None
        return Course(option, Plan(way, self._view.turn + TURNS - 1))

    def number(self, id: str) -> int:
        """Of the option with an id, which may be one that it had not looked at."""
        assert self._view.decision is not None
        option = self._view.decision.option(id)
        known = (at for at, way in enumerate(self._ways) if isinstance(way, Option) and way.id == option.id)
        if (number := next(known, len(self._ways))) == len(self._ways):
            self._ways.append(option)
        return number

    def sort(self, number: int) -> str:
        """One sort, such as moves, may far outnumber another, such as shots."""
        way = self._ways[number]
        return way.verb if isinstance(way, Option) else f"order {way.place is None}"

    @property
    def setting(self) -> Features:
        return self._traits.setting

    def goal(self, option: Option[Any]) -> str | None:
        return self._traits.goal(option)

    def traits(self, number: int) -> Features:
        way = self._ways[number]
        return self._traits.of_option(way) if isinstance(way, Option) else self._traits.of_order(way)
