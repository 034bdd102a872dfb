"""What runs only when somebody looks: explanations, displays and orders."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial

from areagame._engine.game import Game, View
from areagame._model.decisions import Decision
from areagame._model.errors import PluginError, describe
from areagame.testing._check.records import when
from areagame.testing._check.report import Report

_ORDERS_TRIED = 12
_SHARE_DRAWN = 0.1
"""A picture costs as much as hundreds of decisions."""


def inspect(game: Game, report: Report, sampler: random.Random) -> None:
    """Looks at all that a front end could, for each side. Nothing may fail, and looking may change nothing."""
    before = game.snapshot()
    for what, look in _sights(game, sampler):
        try:
            look()
        except Exception as error:
            text = f"In {when(game)}, {what} fails: {describe(error).rstrip('.')}."
            report.add("display", text, game.machine, key=describe(error).rpartition(" (")[2])
    if game.snapshot() != before:
        report.add("display", f"In {when(game)}, explaining the options changes the position.", key="changes")


def _sights(game: Game, sampler: random.Random) -> Iterator[tuple[str, Callable[[], object]]]:
    if game.decision is not None:
        yield "showing the decision", partial(_read, game.decision)
    for side in (*game.sides, *([None] if game.rules.dealers else [])):
        view, whose = game.view(side), f"for {side or 'an onlooker'}"
        yield f"the status screen {whose}", view.__str__
        if game.over or sampler.random() < _SHARE_DRAWN:
            yield f"the picture {whose}", view._repr_svg_
        yield f"why_not {whose}", partial(_ask_why_not, view)
        if view.decision is not None:
            yield f"an order {whose}", partial(_try_orders, view, view.decision, sampler)


def _read(decision: Decision) -> None:
    json.dumps(decision.to_dict())
    if not decision.prompt or not all(option.label for option in decision.options):
        raise PluginError(f'the decision "{decision.kind}" lacks a prompt or the label of an option')
    if not all(0 <= (option.chance or 0) <= 1 for option in decision.options):
        raise PluginError(f'an option of "{decision.prompt}" has a chance outside 0 to 1')


def _ask_why_not(view: View) -> None:
    for id in view.state.units:
        view.why_not(id)


def _try_orders(view: View, decision: Decision, sampler: random.Random) -> None:
    orders = view.orders()
    if len({order.id for order in orders}) < len(orders):
        raise PluginError("two orders have one id")
    some = sampler.sample(orders, min(len(orders), _ORDERS_TRIED))
    for order in (*some, *(order for order in orders if order.suggested)):
        if (answer := order.answer(view)) is not None:
            decision.option(answer if isinstance(answer, str) else answer.id)
