"""Orders in force: they answer decisions, as ordinary choices, until something stops them."""

from typing import TYPE_CHECKING, Any

from areagame._engine.history import Standing
from areagame._engine.view import View
from areagame._model.decisions import Option
from areagame._model.events import seen_by
from areagame._rules.contributions import Order

if TYPE_CHECKING:
    from areagame._engine.game import Game

PETTY = "bot:petty"
PHASE = "bot:phase"


def at_random(view: View) -> Option[Any]:
    """Takes any option, each as likely as the next."""
    assert view.decision is not None
    return view.pick(view.decision.options)


def offered(view: View) -> dict[str, Order]:
    """The scenario's orders by id, and the two that leave decisions to its bot in any game."""
    bot = view._rules.players.get("standard", at_random)
    orders = [
        *view.orders(),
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


def follow(game: "Game", seen: int) -> None:
    """Lets the orders in force answer for as long as they will. `seen` is how much of the log they have heard."""
    while (machine := game._machine).decision is not None and machine.head.orders:
        news, seen = machine.ctx._events[seen:], len(machine.ctx._events)
        views = {side: View(machine, side, shared=True) for side, _ in machine.head.orders}
        offers = {side: offered(view) for side, view in views.items()}
        kept: list[tuple[str, Order]] = []
        for side, id in machine.head.orders:
            if (order := offers[side].get(id)) is None:
                continue
            cause = order.stops_on and next(filter(order.stops_on, seen_by(news, side)), None)
            if cause:
                game._notices.append(f'The order "{order.label}" has stopped: {cause.text}')
            else:
                kept.append((side, order))
        if len(kept) < len(machine.head.orders):
            machine.head = machine.head.with_orders(tuple((side, order.id) for side, order in kept))
        # The newest order speaks first, but the bot takes only the petty decisions that no other order wants.
        kept.reverse()
        ranked = sorted(kept, key=lambda each: each[1].id == PETTY)
        answers = (order.answer(views[side]) for side, order in ranked if side == machine.decision.side)
        answer = next((each for each in answers if each is not None), None)
        if answer is None:
            return
        game._answer(answer, by_order=True)
