"""What the hooks return, beside phases, tables, doctrines and procedures."""

from collections.abc import Callable, Iterable, Mapping
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from attrs import field, frozen

from areagame._model.decisions import Option
from areagame._model.errors import PluginError
from areagame._model.events import Event
from areagame._model.picture import Counter, Marker, Shape, Sheet
from areagame._model.results import Score
from areagame._model.state import Unit

if TYPE_CHECKING:
    from areagame._engine.view import View
    from areagame._rules.position import Position

C = TypeVar("C")

Source: TypeAlias = Traversable | Mapping[str, Any]
"""A TOML file, a folder of them, or the same as data."""
Player: TypeAlias = "Callable[[View], Option[Any] | str]"


@frozen
class About:
    """Who a plugin is."""

    id: str
    description: str
    title: str = ""
    variant_of: str | None = None
    version: int = 1
    """Of its state and components in a save. Raise it together with a migration."""


@frozen(init=False)
class Box:
    """A plugin's components: TOML, and the frozen attrs class whose fields are its own top-level sections.

    The class is None if it has no sections but `tables`, or only changes another plugin's.
    """

    kind: type | None
    sources: tuple[Source, ...]

    def __init__(self, kind: type | None, *sources: Source) -> None:
        self.__attrs_init__(kind, sources)


@frozen
class Components:
    """The components in use, house rules applied. Call it with a plugin's class to get that plugin's."""

    _by_type: Mapping[type, Any]

    def __call__(self, kind: type[C]) -> C:
        try:
            found: C = self._by_type[kind]
        except KeyError:
            raise PluginError(f"{kind.__name__} is not a class that areagame_components gave.") from None
        return found


@frozen
class Reader:
    """Claims a kind of file given as `rules`."""

    suffix: str
    read: Callable[[str], Mapping[str, Any]]
    """Turns the file's text into house-rule data. It refuses with `AreagameError`; the core adds the file's name."""


@frozen
class Side:
    """One of the forces."""

    id: str
    automated: bool = False
    """The rules play it, so it is never asked anything."""
    scored: bool = True


@frozen
class Victory:
    """When a game ends, and who has won."""

    last_turn: int
    score: "Callable[[Position], Iterable[Score]]"
    """The score so far, line by line."""
    winner: "Callable[[Position, Mapping[str, float]], tuple[str | None, str]]"
    """From the final totals: the winner, or None for a draw, and a sentence that says why."""
    ends: "Callable[[Position], str | None] | None" = None
    """Asked after each phase: a sentence, if play is over."""
    measures: "Callable[[Position], Mapping[str, float]] | None" = None
    """What a study should count besides the score."""
    rule: str | tuple[str, ...] = ()
    """The id of the rule, or of each rule, that says who wins."""


@frozen
class Display:
    """How a position is shown. Each function gets only what the viewer knows."""

    clock: "Callable[[Position], str] | None" = None
    """The time of day, or whatever else belongs beside the turn's number."""
    art: "Callable[[Position], Iterable[Shape]] | None" = None
    """The backdrop, under the board. It does not change in play."""
    shapes: "Callable[[Position], Iterable[Shape]] | None" = None
    """What play draws over the board: beams, rings."""
    markers: "Callable[[Position], Iterable[Marker]] | None" = None
    counter: "Callable[[Position, Unit], Counter | None] | None" = None
    """None leaves the unit off the picture."""
    sheets: "Callable[[Position], Iterable[Sheet]] | None" = None
    why_not: "Callable[[Position, Unit], str | None] | None" = None
    """Why a unit cannot act now, with the rule's number."""


@frozen
class Order:
    """A way to answer many decisions at once. It stays in force until it is stopped or no longer offered."""

    id: str
    label: str
    answer: "Callable[[View], Option[Any] | str | None]" = field(repr=False)
    """Its answer to the pending decision, or None to leave that to the player."""
    units: tuple[str, ...] = ()
    """The ids of the units that it covers. It displaces an earlier order that covers no others."""
    place: str | None = None
    """Where it sends them."""
    stops_on: Callable[[Event], object] | None = field(default=None, repr=False)
    suggested: bool = False
    """Front ends list it beside the options of any decision that it would answer."""
    horizon: int | None = None
    """The turns after which the score is a fair measure of it, if there are such. `search` then looks no further."""
