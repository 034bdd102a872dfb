"""The forms of question that several chapters put to the player."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from areagame import Context, Option, Outlook, Position
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._state import BRITISH

T = TypeVar("T")
Listing = Callable[[Position], list[Option[T]]]
Explaining = Callable[[Position, T], Outlook]

LATER = "later"
"""The id of the option that puts a unit's move off until others have moved."""


def area_options(position: Position, places: Iterable[str], verb: str) -> list[Option[str]]:
    return [Option(place, "{}", harbor(position).labels[place], verb=verb, places=(place,)) for place in places]


def who(
    ctx: Context, options: Listing[T], prompt: str, kind: str, rule: str, explain: Explaining[T] | None = None
) -> Awaitable[T | None]:
    """Asks for the next of some actions, which the player takes in any order until nobody more is to act."""
    told = explain and partial(explain, ctx)
    return ctx.ask(BRITISH, partial(options, ctx), prompt, kind=kind, rule=rule, or_pass="Nobody more", explain=told)
