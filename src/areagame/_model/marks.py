"""Marks for `typing.Annotated` that say what a field of the components or the state may hold."""

from attrs import frozen


@frozen
class Within:
    """A number's limits, both included: `strength: Annotated[int, Within(1, 12)]`."""

    low: float
    """The least."""
    high: float = 1_000_000
    """The most."""


@frozen(init=False)
class Ref:
    """An id that must be a key of one of these component sections: `at: Annotated[str, Ref("board.areas")]`."""

    sections: tuple[str, ...]
    """Their dotted paths."""

    def __init__(self, *sections: str) -> None:
        object.__setattr__(self, "sections", sections)


@frozen
class Secret:
    """A field of the state that only its owner sees: `token: Annotated[int | None, Secret("red")]`.

    With no owner named, a unit's field belongs to the unit's side, and each value of a dict to the side that its key
    names. An owner that is no side, such as `Secret("nobody")` on a deck, hides the field from all. Others see a
    `list[str]` as that many `"?"`, and an optional value as `None`; no other type can be secret.
    """

    owner: str | None = None
    """The side that sees it."""


@frozen
class Joins:
    """A table of lines. Each key is "one-other", two keys of the sibling section `ends`.
    Each value is a key of the sibling `kinds`.

    A house rule may then name a line from either end, and a place that it removes takes its lines along.
    """

    ends: str
    kinds: str
