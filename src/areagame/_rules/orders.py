"""Answering decisions by a function of a view: a bot, or an order.

A view can imagine a whole game, which rules know nothing of, so these types leave it open.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from attrs import field, frozen

from areagame._model.events import Event
from areagame._model.options import Option

Bot: TypeAlias = Callable[[Any], Option[Any] | str]


@frozen
class Order:
    """A way to answer many decisions at once. It stays in force until it is stopped or no longer offered."""

    id: str
    """What saves, `give` and `cancel` know it by."""
    label: str
    """What it does, in a player's words."""
    answer: Callable[[Any], Option[Any] | str | None] = field(repr=False)
    """Its answer to the pending decision, or None to leave that to the player."""
    units: tuple[str, ...] = ()
    """The ids of the units that it covers. It displaces an earlier order that covers no others."""
    place: str | None = None
    """Where it sends them."""
    stops_on: Callable[[Event], object] | None = field(default=None, repr=False)
    """The order ends at the first event for which this is true."""
    suggested: bool = False
    """Front ends list it beside the options of any decision that it would answer."""
    horizon: int | None = None
    """The turns after which the score is a fair measure of it, if any. An untrained `search` looks no further."""


Offer: TypeAlias = Callable[..., Iterable[Order]]
"""Takes a view. If it takes `unit` too, then given an id it may leave out the orders that do not cover that unit."""
