"""The log: one line for every roll, change and automated choice."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from areagame._model.state import Unit
from areagame._model.text import sentence


class Cited:
    """An argument of an event, such as a roll, that has more to tell than its text."""

    __slots__ = ()

    def add_facts(self, facts: dict[str, Any]) -> None:
        raise NotImplementedError


class Event:
    """Something that happened, with the rule that made it happen. It never changes."""

    __slots__ = (
        "args",
        "depth",
        "dice",
        "kind",
        "minor",
        "path",
        "phase",
        "place",
        "rule",
        "secret",
        "template",
        "turn",
    )

    def __init__(
        self,
        turn: int,
        phase: str,
        kind: str,
        rule: str,
        text: str,
        args: tuple[object, ...] = (),
        dice: tuple[int, ...] = (),
        depth: int = 0,
        minor: bool = False,
        place: str | None = None,
        secret: tuple[str, str] | None = None,
        path: Sequence[str] = (),
    ) -> None:
        self.turn = turn
        """The turn in which it happened, and 0 for set-up."""
        self.phase = phase
        """The id of its phase."""
        self.kind = kind
        """A noun for what it is, such as "move". Studies map the events of the kind "loss" by their place."""
        self.rule = rule
        """The id of the rule that it cites."""
        self.dice = dice
        """Every die rolled since the event before, in order."""
        self.depth = depth
        """1 for an effect of the nearest earlier event of depth 0."""
        self.minor = minor
        """A digest leaves it out."""
        self.place = place
        """Where it happened, if anywhere."""
        self.path = path  # for the map alone, so no save holds it
        self.template = text
        self.args = args
        self.secret = secret  # its owner, and what others read: nothing at all if that is empty

    @property
    def text(self) -> str:
        """What happened, as a sentence."""
        return sentence(self.template, self.args)

    @property
    def units(self) -> tuple[str, ...]:
        """The ids of the units that it names."""
        return tuple(unit.id for unit in named_units(self.args))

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


class StoredEvent(Event):
    """An event read back from a save."""

    __slots__ = ("stored_facts", "stored_units")

    stored_facts: Mapping[str, Any]
    stored_units: tuple[str, ...]

    @property
    def units(self) -> tuple[str, ...]:
        return self.stored_units

    def facts(self) -> dict[str, Any]:
        return dict(self.stored_facts)


def named_units(args: Iterable[Any]) -> Iterable[Unit]:
    """The units among an event's arguments, those in tuples and lists too."""
    for arg in args:
        if isinstance(arg, Unit):
            yield arg
        elif type(arg) in (tuple, list):
            yield from named_units(arg)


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
