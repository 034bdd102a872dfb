"""What a piece of the kit brings to the game that names it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from types import GenericAlias, MethodType
from typing import Any, Generic, TypeVar, cast

import attrs
from attrs import field, frozen

from areagame._model.errors import PluginError, hint
from areagame._rules.components import Components
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.opponents import Opponent
from areagame._rules.position import Position
from areagame._rules.procedures import procedure
from areagame._rules.ruleset import Dealer, Invariant

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S")


@frozen(kw_only=True)
class Brings:
    """All that a piece adds to a rule set. What several pieces bring is added once."""

    section: Any = None
    """The type of the section of the components that bears its id. One with a default for every key may be left out."""
    summary: str = ""
    """Stands in the rule index if that lacks the piece's rule."""
    state: Sequence[type] = ()
    uses: Sequence[object] = ()
    """Tables, doctrines and other pieces, which then need no name of their own. Anything else is skipped."""
    setup: Callable[[Context], None] | None = None
    """Runs before the game's own set-up."""
    invariant: Invariant | None = None
    dealer: Dealer | None = None
    display: Display | None = None
    opponent: Opponent | None = None


@frozen(eq=False, slots=False, repr=False)
class Piece(Generic[S]):
    """A `Scenario` or `Variant` finds a piece as it finds a table. `S` is the type of its section."""

    id: str = field()
    """The name of its section in the components."""
    rule: str = field(kw_only=True)
    """The id of the rule that its events and decisions cite."""

    @id.validator
    def _is_a_key(self, _: object, id: object) -> None:
        if not isinstance(id, str) or not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", id):
            kind = type(self).__name__
            raise PluginError(f"{kind} first takes an id of small letters, digits and hyphens, not {id!r:.40}.")

    def brings(self) -> Brings:
        return Brings()

    def check(self, position: Position) -> None:
        # Called on loading, on an empty board. It refuses with ValueError("key: cause"), for a key of its section.
        # A key that starts with "/" is in another section.
        pass

    @property
    def title(self) -> str:
        return self.id.replace("-", " ").capitalize()

    @cached_property
    def holder(self) -> type:
        # The class of its Box. The underscore lets an id be a keyword of Python.
        section, name = self.brings().section, self._field
        is_optional = attrs.has(section) and all(each.default is not attrs.NOTHING for each in attrs.fields(section))
        body = {"__annotations__": {name: section}, name: field(factory=section if is_optional else None)}
        return frozen(type(type(self).__name__, (), body))

    @cached_property
    def _field(self) -> str:
        return f"{self.id.replace('-', '_')}_"

    def printed(self, position: Position) -> S:
        """Its section of the components, if it has one, with house rules applied. Each key is an attribute or item."""
        return self.among(position.rules.components)

    def among(self, components: Components) -> S:
        try:
            return cast(S, getattr(components.by_type[self.holder], self._field))
        except KeyError:
            raise self.unnamed() from None

    def unnamed(self) -> PluginError:
        return PluginError(f"{self!r} is no part of this game. Give it a name above the Scenario.")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


class _Wrappable:
    def __init__(self, method: Callable[..., Any]) -> None:
        self.method = method
        self.__doc__ = method.__doc__

    def __get__(self, piece: object, kind: type) -> Callable[..., Any]:
        if piece is None:
            return self.method
        bound: Callable[..., Any] = procedure(MethodType(self.method, piece))
        vars(piece)[self.method.__name__] = bound
        return bound


def wrappable(method: F) -> F:
    """`procedure` for a method of a piece, so that `wrap(SUPPLY.lines, ...)` changes that one piece."""
    return cast(F, _Wrappable(method))


def with_all_they_use(found: Iterable[object]) -> list[object]:
    """Each once, and each piece after what it uses."""
    met: dict[int, object] = {}
    for each in found:
        used = with_all_they_use(each.brings().uses) if isinstance(each, Piece) else []
        met |= {id(item): item for item in (*used, each)}
    return list(met.values())


def require(key: str, name: str | None, known: Iterable[str], what: str) -> None:
    """For `Piece.check`: refuses a name that is given and is not among those known."""
    if name is not None and name not in (known := list(known)):
        raise ValueError(f'{key}: there is no {what} "{name}". {hint(name, known)}')


def side_ids(position: Position) -> list[str]:
    return [side.id for side in position.rules.sides]


def narrowed(section: type, key: str, item: type) -> type:
    """The class of a section, with the items of one of its tables typed as the author's own class."""
    body = {"__annotations__": {key: GenericAlias(dict, (str, item))}}
    return frozen(kw_only=True)(type(section.__name__, (section,), body))
