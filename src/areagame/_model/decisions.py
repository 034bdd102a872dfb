"""A question to a player, and its answers."""

import copy
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, overload

from attrs import frozen

from areagame._model.errors import IllegalChoice, PluginError, hint, match
from areagame._model.state import Unit
from areagame._model.text import percent, sentence

T_co = TypeVar("T_co", covariant=True)

PASS = "pass"
"""The id of the option to do nothing."""
DICE = "dice"
"""The side that is asked for a player's own dice."""


class Modifier(NamedTuple):
    """A named addition to a roll. One of 0 is left unsaid."""

    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.value:+d} {self.name}"


@frozen
class Outlook:
    """What a player should know before taking an option."""

    note: str = ""
    chance: Fraction | None = None
    of: str = ""
    """What the chance is of: "to hit"."""
    modifiers: Sequence[Modifier] = ()


_NO_OUTLOOK = Outlook()
_ITS_ID: Any = object()


class Option(Generic[T_co]):
    """One answer to a decision. Each `{}` in the label takes one of `args`.

    The rule that asked receives `value`, which is the id unless another is given.
    """

    __slots__ = (
        "_adviser",
        "_args",
        "_memo",
        "_outlook",
        "_reason",
        "_rule",
        "_text",
        "id",
        "places",
        "target",
        "unit",
        "value",
    )

    @overload
    def __init__(
        self: "Option[str]",
        id: str,
        label: str,
        *args: object,
        unit: str | None = None,
        places: tuple[str, ...] = (),
        target: str | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self,
        id: str,
        label: str,
        *args: object,
        value: T_co,
        unit: str | None = None,
        places: tuple[str, ...] = (),
        target: str | None = None,
    ) -> None: ...
    def __init__(
        self,
        id: str,
        label: str,
        *args: object,
        value: Any = _ITS_ID,
        unit: str | None = None,
        places: tuple[str, ...] = (),
        target: str | None = None,
    ) -> None:
        self.id = id
        self.value: T_co = id if value is _ITS_ID else value  # type: ignore[assignment]
        self.unit = unit
        """The id of the unit that acts."""
        self.places = places
        """Where it goes or what it affects. The last is the one to click."""
        self.target = target
        """The id of the unit acted upon."""
        self._text = label
        self._args = args
        self._reason = self._rule = self._memo = ""
        self._adviser: Adviser | None = None
        self._outlook: Outlook | None = None

    def _look(self) -> Outlook:
        if self._outlook is None:
            self._outlook = self._adviser.outlook_of(self) if self._adviser else _NO_OUTLOOK
        return self._outlook

    @property
    def _title(self) -> str:
        return sentence(self._text, self._args)

    @property
    def label(self) -> str:
        """What it does, in a player's words."""
        note = self._look().note
        return f"{self._title}: {note}" if note else self._title

    @property
    def chance(self) -> Fraction | None:
        """The exact chance of success, where it leads to a roll."""
        return self._look().chance

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """The modifiers of that roll."""
        return tuple(each for each in self._look().modifiers if each.value)

    def because(self, reason: str, rule: str = "") -> Self:
        """The same option with a bot's reason, which enters the log for all to read unless the question is secret.

        The event cites `rule`, such as a verdict's, or else the question's.
        """
        explained = copy.copy(self)
        explained._reason, explained._rule = reason, rule
        return explained

    def _odds(self) -> str:
        outlook = self._look()
        if outlook.chance is None:
            return ""
        chance = f"{percent(outlook.chance)} {outlook.of}".strip()
        return ", ".join([chance, *map(str, self.modifiers)])

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data. The chance is a fraction such as "5/36", and `odds` says it in words."""
        return {
            "id": self.id,
            "label": self.label,
            "unit": self.unit,
            "places": list(self.places),
            "target": self.target,
            "chance": None if self.chance is None else str(self.chance),
            "modifiers": [each._asdict() for each in self.modifiers],
            "odds": self._odds(),
        }

    def __str__(self) -> str:
        odds = self._odds()
        return f"{self.label} ({odds})" if odds else self.label

    def __repr__(self) -> str:
        return f"<Option {self.id}: {self._title}>"


class Moment(Protocol):
    def decision(self) -> "Decision | None":
        """The decision that was pending then, with the position as it was."""


class Adviser:
    """Works out the outlooks of a decision's options.

    It stands apart from the decision so that nothing refers back to that, and the garbage collector has no work.
    """

    __slots__ = ("explain", "past")

    def __init__(self, explain: Callable[[Any], Outlook | str | None] | None) -> None:
        self.explain = explain
        self.past: Moment | None = None

    def twin(self) -> "Decision | None":
        """Once the game has moved on, the same decision in a replay, whose closures see the old position."""
        return None if self.past is None else self.past.decision()

    def outlook_of(self, option: Option[Any]) -> Outlook:
        if self.explain is None:
            return _NO_OUTLOOK
        if (twin := self.twin()) is not None:
            return twin.option(option.id)._look()
        outlook = self.explain(option.value)
        return Outlook(outlook) if isinstance(outlook, str) else outlook or _NO_OUTLOOK


class Decision:
    """A choice that the rules leave to a side."""

    __slots__ = (
        "_adviser",
        "_anywhere",
        "_args",
        "_list",
        "_pass",
        "_text",
        "dice",
        "kind",
        "number",
        "options",
        "petty",
        "roller",
        "rule",
        "secret",
        "side",
    )

    def __init__(
        self,
        side: str,
        kind: str,
        rule: str,
        prompt: str,
        args: tuple[object, ...],
        list_options: Callable[[], Iterable[Option[Any]]],
        or_pass: str | None = None,
        explain: Callable[[Any], Outlook | str | None] | None = None,
        anywhere: Callable[[str], Option[Any]] | None = None,
        petty: bool = False,
        listed: tuple[Option[Any], ...] | None = None,
    ) -> None:
        self.side = side
        self.kind = kind
        self.rule = rule
        self.petty = petty
        """It hardly matters, so a person may leave it to the bot."""
        self.number = 0
        """Counts this side's decisions, from 1."""
        self.dice: tuple[int, ...] = ()
        """When a player's own die is asked for: its size, and the sizes of the rest of that roll."""
        self._text = prompt
        self._args = args
        self._list = list_options
        self._pass = or_pass
        self._adviser = adviser = Adviser(explain)
        self._anywhere = anywhere
        self.roller: str | None = None
        """When a player's own die is asked for: the side whose roll it is, if it is any one's."""
        self.secret = False
        """Only the deciding side, or for a die the roller, may learn the answer or the reason for it."""
        options = tuple(list_options()) if listed is None else listed
        if options and not isinstance(options[0], Option):
            raise PluginError(f'each option of "{self.prompt}" must be an Option(id, label), not {options[0]!r:.40}.')
        if explain is not None:
            for option in options:
                option._adviser = adviser
        self.options: Sequence[Option[Any]] = (*options, Option(PASS, or_pass, value=None)) if or_pass else options

    @property
    def prompt(self) -> str:
        """The question, in a player's words."""
        return sentence(self._text, self._args)

    @property
    def unit(self) -> str | None:
        """The id of the first unit that the prompt names."""
        return next((arg.id for arg in self._args if isinstance(arg, Unit)), None)

    @property
    def anywhere(self) -> bool:
        """Beside its options it accepts any legal point, by an id such as "12.5,30"."""
        return self._anywhere is not None

    def option(self, id: str) -> Option[Any]:
        """The option with an id, or the move to a point. Raises `IllegalChoice` with the reason if there is none."""
        for option in self.options:
            if option.id == id:
                return option
        ids = [option.id for option in self.options]
        if (meant := match(id, ids)) is not None:
            return self.options[ids.index(meant)]
        if self._anywhere is not None and "," in id:
            return (self._adviser.twin() or self)._point(id)
        raise IllegalChoice(f'"{id}" is not an option of "{self.prompt}". {hint(id, ids)}')

    def _point(self, id: str) -> Option[Any]:
        assert self._anywhere is not None
        option = self._anywhere(id)
        option._adviser = self._adviser
        return option

    def _asked_afresh(self) -> "Decision":
        again = Decision(
            self.side,
            self.kind,
            self.rule,
            self._text,
            self._args,
            self._list,
            self._pass,
            self._adviser.explain,
            self._anywhere,
            self.petty,
        )
        again.number, again.secret = self.number, self.secret
        return again

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        return {
            "number": self.number,
            "side": self.side,
            "kind": self.kind,
            "prompt": self.prompt,
            "rule": self.rule,
            "unit": self.unit,
            "petty": self.petty,
            "anywhere": self.anywhere,
            "dice": list(self.dice),
            "options": [option.to_dict() for option in self.options],
        }

    def __repr__(self) -> str:
        return f"<Decision {self.number} of {self.side}, {self.rule}: {self.prompt} ({len(self.options)} options)>"
