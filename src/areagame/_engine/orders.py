"""Orders in force: they answer decisions, as ordinary choices, until something stops them."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from areagame._engine.history import Standing
from areagame._engine.own_dice import BY_SEED
from areagame._model.decisions import DICE
from areagame._model.events import Event, seen_by
from areagame._model.options import Option
from areagame._rules.orders import Order
from areagame._rules.viewpoint import Viewpoint

PETTY = "bot:petty"
PHASE = "bot:phase"
CANCELLED = "it was cancelled."
_LAPSED = "it is done, or can no longer be carried out."
_NO_UNIT = ""

Units = dict[tuple[str, str], str]
"""A unit of each order in force, by side and id, so as to ask the scenario for only that unit's orders."""


def at_random(view: Viewpoint) -> Option[Any]:
    """Takes any option, each as likely as the next. A draw it leaves to the pile, whose items are not so."""
    assert view.decision is not None
    if view.decision.side == DICE and not view.decision.dice:
        return view.decision.option(BY_SEED)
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


def conflicts(new: Order, in_force: Iterable[Order]) -> Iterator[tuple[Order, bool, str]]:
    """Each order that a new one bears on: whether that ends it, and how they are settled, in words."""
    for old in in_force:
        if old.id == new.id or not old.units:
            continue
        if set(old.units) <= set(new.units):
            yield old, True, f'"{new.label}" replaces it.'
        elif set(old.units) & set(new.units):
            yield old, False, f'"{new.label}" comes before "{old.label}" for the units that both cover.'
        elif not new.units and new.id != PETTY:
            yield old, False, f'"{old.label}" still holds, and comes before "{new.label}" until you cancel it.'


def still_in_force(
    standing: Standing,
    units: Units,
    views: dict[str, Viewpoint],
    news: Sequence[Event],
    end: Callable[[str, str, str, Order | None], None],
) -> list[tuple[str, Order]]:
    """Those that are still offered, and that the news has not stopped. `end` hears why each other one ends."""
    offers = functools.cache(lambda side, unit: offered(views[side], unit))
    kept = []
    for side, id in standing:
        order = offers(side, units.get((side, id), _NO_UNIT)).get(id) or offers(side, None).get(id)
        if order is None:
            end(side, id, _LAPSED, None)
            continue
        units[side, id] = order.units[0] if order.units else _NO_UNIT
        if cause := order.stops_on and next(filter(order.stops_on, seen_by(news, side)), None):
            end(side, id, cause.text, order)
        else:
            kept.append((side, order))
    return kept


def answer(in_force: list[tuple[str, Order]], view: Viewpoint) -> Option[Any] | str | None:
    """Orders to named units speak before general ones, and then the newest. The bot's petty answers come last."""
    own = sorted((order for side, order in in_force[::-1] if side == view.side), key=_rank)
    return next((each for order in own if (each := order.answer(view)) is not None), None)


def _rank(order: Order) -> tuple[bool, bool]:
    return order.id == PETTY, not order.units
