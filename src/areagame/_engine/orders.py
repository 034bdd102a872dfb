"""Orders in force: they answer decisions, as ordinary choices, until something stops them."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from areagame._engine.history import Standing
from areagame._model.events import Event, seen_by
from areagame._model.options import Option
from areagame._rules.orders import Order
from areagame._rules.viewpoint import Viewpoint

PETTY = "bot:petty"
PHASE = "bot:phase"
_NO_UNIT = ""


def at_random(view: Viewpoint) -> Option[Any]:
    """Takes any option, each as likely as the next."""
    assert view.decision is not None
    return view.pick(view.decision.options)


def offered(view: Viewpoint, unit: str | None = None) -> dict[str, Order]:
    """The scenario's orders by id, and the two that leave decisions to its bot in any game."""
    bot = view.rules.players.get("standard", at_random)
    orders = [
        *(view.orders(unit) if unit != _NO_UNIT else ()),
        Order(
            PETTY,
            "Leave petty decisions to the bot",
            lambda now: bot(now) if now.decision and now.decision.petty else None,
        ),
        Order(f"{PHASE}:{view.turn}:{view.state.phase}", "Leave the rest of this phase to the bot", bot),
    ]
    return {order.id: order for order in orders}


def with_order(in_force: Standing, side: str, order: Order, offers: dict[str, Order]) -> Standing:
    """The orders in force once a new one is given."""

    def is_displaced(id: str) -> bool:
        units = offers[id].units if id in offers else ()
        return id == order.id or (bool(units) and set(units) <= set(order.units))

    return (*((owner, id) for owner, id in in_force if owner != side or not is_displaced(id)), (side, order.id))


class OrderFinder:
    """Finds one game's orders in force. It remembers a unit of each, so as to ask the scenario for only that unit's."""

    def __init__(self) -> None:
        self._units: dict[tuple[str, str], str] = {}

    def still_in_force(
        self, standing: Standing, views: dict[str, Viewpoint], news: Sequence[Event], tell: Callable[[str], None]
    ) -> list[tuple[str, Order]]:
        """Those that are still offered, and that the news has not stopped."""
        offers = functools.cache(lambda side, unit: offered(views[side], unit))
        kept = []
        for side, id in standing:
            order = offers(side, self._units.get((side, id), _NO_UNIT)).get(id) or offers(side, None).get(id)
            if order is None:
                continue
            self._units[side, id] = order.units[0] if order.units else _NO_UNIT
            if cause := order.stops_on and next(filter(order.stops_on, seen_by(news, side)), None):
                tell(f'The order "{order.label}" has stopped: {cause.text}')
            else:
                kept.append((side, order))
        return kept


def answer(in_force: list[tuple[str, Order]], view: Viewpoint) -> Option[Any] | str | None:
    """The newest order speaks first, but the bot takes only the petty decisions that no other order wants."""
    own = sorted((order for side, order in in_force[::-1] if side == view.side), key=lambda order: order.id == PETTY)
    return next((each for order in own if (each := order.answer(view)) is not None), None)
