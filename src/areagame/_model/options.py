"""One answer to a decision, and what a player should know before giving it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, Self, TypedDict, TypeVar, Unpack, overload

from attrs import frozen

from areagame._model.text import percent, sentence

T_co = TypeVar("T_co", covariant=True)

PASS = "pass"
"""The id and the verb of the option to do nothing."""


class Modifier(NamedTuple):
    """A named addition to a roll. One of 0 is left unsaid."""

    name: str
    """What the log calls it."""
    value: int
    """What it adds."""

    def __str__(self) -> str:
        return f"{self.value:+d} {self.name}"


@frozen
class Outlook:
    """What a player should know before taking an option."""

    note: str = ""
    """Words to follow the option's label."""
    chance: Fraction | None = None
    """The exact chance of success."""
    of: str = ""
    """What the chance is of: "to hit"."""
    modifiers: Sequence[Modifier] = ()
    """Those of the roll."""


NO_OUTLOOK = Outlook()
_ITS_ID: Any = object()


class Asker(Protocol):
    """What an option learns from its question."""

    kind: str

    def outlook_of(self, id: str, value: Any) -> Outlook: ...


class _Keywords(TypedDict, total=False):
    """Those that both overloads of `Option` take."""

    verb: str
    unit: str | None
    places: tuple[str, ...]
    target: str | None


class Option(Generic[T_co]):
    """One answer to a decision. Each `{}` in the label takes one of `args`.

    The rule that asked receives `value`, which is the id unless another is given. Ids are stable, and unique within
    a decision. `unit`, `places` and `target` make the map clickable.

    >>> option = areagame.Option("to-B2", "Move to {}", "B2", value="B2", verb="move", places=("B2",))
    >>> option.label, option.verb, option.value
    ('Move to B2', 'move', 'B2')
    """

    reason = ""
    """Why a bot took it, as given to `because`."""
    rule = ""
    """The rule that the reason cites, if it is not the question's."""
    memo = ""
    by = ""  # the printed opponent whose forecast it is, and which the game lets answer for itself
    asker: Asker | None = None
    _outlook: Outlook | None = None

    @overload
    def __init__(self: "Option[str]", id: str, label: str, *args: object, **more: Unpack[_Keywords]) -> None: ...

    @overload
    def __init__(self, id: str, label: str, *args: object, value: T_co, **more: Unpack[_Keywords]) -> None: ...
    def __init__(
        self,
        id: str,
        label: str,
        *args: object,
        value: Any = _ITS_ID,
        verb: str = "",
        unit: str | None = None,
        places: tuple[str, ...] = (),
        target: str | None = None,
    ) -> None:
        self.id = id
        """What saves, and answers given as text, know it by."""
        self.value: T_co = id if value is _ITS_ID else value  # type: ignore[assignment]
        """What it means, typed."""
        self.unit = unit
        """The id of the unit that acts."""
        self.places = places
        """Where it goes or what it affects. The last is the one to click."""
        self.target = target
        """The id of the unit acted upon."""
        self.template = label
        self.args = args
        self.given_verb = verb

    @property
    def verb(self) -> str:
        """What sort of thing it does, such as "move" or "fire". By default it is the kind of the decision."""
        return self.given_verb or (self.asker.kind if self.asker else "")

    @property
    def outlook(self) -> Outlook:
        if self._outlook is None:
            self._outlook = self.asker.outlook_of(self.id, self.value) if self.asker else NO_OUTLOOK
        return self._outlook

    @property
    def title(self) -> str:
        return sentence(self.template, self.args)

    @property
    def label(self) -> str:
        """What it does, in a player's words."""
        note = self.outlook.note
        return f"{self.title}: {note}" if note else self.title

    @property
    def chance(self) -> Fraction | None:
        """The exact chance of success, where it leads to a roll."""
        return self.outlook.chance

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """The modifiers of that roll."""
        return tuple(each for each in self.outlook.modifiers if each.value)

    @property
    def odds(self) -> str:
        if self.chance is None:
            return ""
        return ", ".join([f"{percent(self.chance)} {self.outlook.of}".strip(), *map(str, self.modifiers)])

    def because(self, reason: str, rule: str = "") -> Self:
        """The same option with a bot's reason, which enters the log for all to read unless the question is secret.

        The event cites `rule`, such as a verdict's, or else the question's.
        """
        explained = self.__copy__()
        explained.reason, explained.rule, explained.by = reason, rule, ""
        return explained

    def __copy__(self) -> Self:
        same = object.__new__(type(self))
        vars(same).update(vars(self))
        return same

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data. The chance is a fraction such as "5/36", and `odds` says it in words."""
        return {
            "id": self.id,
            "verb": self.verb,
            "label": self.label,
            "unit": self.unit,
            "places": list(self.places),
            "target": self.target,
            "chance": None if self.chance is None else str(self.chance),
            "modifiers": [each._asdict() for each in self.modifiers],
            "odds": self.odds,
        }

    def __str__(self) -> str:
        return f"{self.label} ({self.odds})" if self.odds else self.label

    def __repr__(self) -> str:
        return f"<Option {self.id}: {self.title}>"
