"""The log: one line for every roll, change and automated choice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from attrs import define, field

from areagame._model.state import Unit
from areagame._model.text import sentence

T = TypeVar("T")


class Cited:
    """An argument of an event, such as a roll, that has more to tell than its text."""

    __slots__ = ()

    def add_facts(self, facts: dict[str, Any]) -> None:
        raise NotImplementedError


@define(eq=False, repr=False, weakref_slot=False)
class Event:
    """Something that happened, with the rule that made it happen. It never changes."""

    turn: int
    """The turn in which it happened, and 0 for set-up."""
    phase: str
    """The id of its phase."""
    kind: str
    """A noun for what it is, such as "move". Studies map the events of the kind "loss" by their place."""
    rule: str
    """The id of the rule that it cites."""
    template: str = field(alias="text")
    args: tuple[object, ...] = ()
    dice: tuple[int, ...] = ()
    """Every die rolled since the event before, in order."""
    depth: int = 0
    """1 for an effect of the nearest earlier event of depth 0."""
    minor: bool = False
    """A digest leaves it out."""
    place: str | None = None
    """Where it happened, if anywhere."""
    secret: tuple[str, str] | None = None  # its owner, and what others read: nothing at all if that is empty
    path: Sequence[str] = ()  # for the map alone, so no save holds it

    @property
    def text(self) -> str:
        """What happened, as a sentence."""
        return sentence(self.template, self.args)

    @property
    def units(self) -> tuple[str, ...]:
        """The ids of the units that it names."""
        return tuple(unit.id for unit in among(self.args, Unit))

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data. A roll adds `luck`; an automated choice adds `reason`, `candidates` and any `path`."""
        return {
            "turn": self.turn,
            "phase": self.phase,
            "kind": self.kind,
            "rule": self.rule,
            "text": self.text,
            "dice": list(self.dice),
            "depth": self.depth,
            "minor": self.minor,
            "place": self.place,
            "units": list(self.units),
            **self.facts(),
        }

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        for arg in self.args:
            if isinstance(arg, Cited):
                arg.add_facts(facts)
        return facts

    def __str__(self) -> str:
        return f"{self.rule}  {self.text}"

    def __repr__(self) -> str:
        return f"<Event turn {self.turn}, {self.rule}: {self.text}>"


@define(eq=False, repr=False, weakref_slot=False, kw_only=True)
class StoredEvent(Event):
    """An event read back from a save."""

    stored_facts: Mapping[str, Any]
    stored_units: tuple[str, ...]

    @property
    def units(self) -> tuple[str, ...]:
        return self.stored_units

    def facts(self) -> dict[str, Any]:
        return dict(self.stored_facts)


def among(args: Iterable[Any], kind: type[T]) -> Iterator[T]:
    """The units, say, among an event's arguments, those in tuples and lists too."""
    for arg in args:
        if isinstance(arg, kind):
            yield arg
        elif type(arg) in (tuple, list):
            yield from among(arg, kind)


def hidden_side(args: Iterable[Any]) -> str | None:
    """The side of the first hidden unit among an event's arguments."""
    for arg in args:
        if isinstance(arg, Unit):
            if arg.hidden:
                return arg.side
        elif type(arg) in (tuple, list) and (side := hidden_side(arg)):
            return side
    return None


def seen_by(events: Iterable[Event], side: str | None) -> list[Event]:
    """The events as a side may read them."""
    seen = []
    for event in events:
        secret = event.secret
        if secret is None or secret[0] == side:
            seen.append(event)
        elif secret[1]:
            seen.append(
                Event(event.turn, event.phase, event.kind, event.rule, secret[1], (), (), event.depth, event.minor)
            )
    return seen
