"""A question to a player. Its options are listed only as far as somebody needs them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

from attrs import define

from areagame._model.errors import IllegalChoice, PluginError, describe, hint, match
from areagame._model.options import NO_OUTLOOK, PASS, Option, Outlook
from areagame._model.state import Unit
from areagame._model.text import sentence

DICE = "dice"
"""The side that is asked for a player's own dice."""


class Moment(Protocol):
    def decision(self) -> "Decision | None":
        """The decision that was pending then, with the position as it was."""


@define(eq=False, repr=False, weakref_slot=False)
class Question:
    """What a rule asked. Options refer to it and not to their decision, so the garbage collector has no work."""

    kind: str
    template: str
    args: tuple[object, ...]
    options: Callable[[], Iterable[Option[Any]]]
    or_pass: str | None = None
    explain: Callable[[Any], Outlook | str | None] | None = None
    anywhere: Callable[[str], Option[Any]] | None = None
    past: Moment | None = None

    def replayed(self) -> "Decision | None":
        """Once the game has moved on, the same decision in a replay, whose closures see the old position."""
        return None if self.past is None else self.past.decision()

    def outlook_of(self, id: str, value: Any) -> Outlook:
        if self.explain is None:
            return NO_OUTLOOK
        if (again := self.replayed()) is not None:
            return again.option(id).outlook
        outlook = self.explain(value)
        return Outlook(outlook) if isinstance(outlook, str) else outlook or NO_OUTLOOK


class Decision:
    """A choice that the rules leave to a side."""

    number = 0
    """Counts this side's decisions, from 1."""
    dice: tuple[int, ...] = ()
    """When a player's own die is asked for: its size, and the sizes of the rest of that roll."""
    roller: str | None = None
    """When a player's own die is asked for: the side whose roll it is, if it is any one's."""
    _options: Sequence[Option[Any]] | None = None
    _pass: Option[None] | None = None
    _typed: Option[Any] | None = None

    def __init__(
        self,
        side: str,
        rule: str,
        question: Question,
        listed: list[Option[Any]],
        unlisted: Iterator[Option[Any]] | None = None,
        unit: str | None = None,
        petty: bool = False,
        secret: bool = False,
    ) -> None:
        self.side = side
        """Who decides."""
        self.kind = question.kind
        """The sort of decision, by which a bot tells it from others."""
        self.rule = rule
        """The rule that asks."""
        self.petty = petty
        """It hardly matters, so a person may leave it to the bot."""
        self.secret = secret
        """Only the deciding side, or for a die the roller, may learn the answer or the reason for it."""
        self.question = question
        self._listed = listed
        self._unlisted = unlisted
        self._unit = unit
        if listed and not isinstance(listed[0], Option):
            raise PluginError(f'each option of "{self.prompt}" must be an Option(id, label), not {listed[0]!r:.40}.')

    @property
    def prompt(self) -> str:
        """The question, in a player's words."""
        return sentence(self.question.template, self.question.args)

    @property
    def unit(self) -> str | None:
        """The id of the unit that it is about: the one that `ask` was given, or else the first in its prompt."""
        return self._unit or next((arg.id for arg in self.question.args if isinstance(arg, Unit)), None)

    @property
    def anywhere(self) -> bool:
        """Beside its options it accepts any legal point, by an id such as "12.5,30"."""
        return self.question.anywhere is not None

    @property
    def options(self) -> Sequence[Option[Any]]:
        """All the answers, in a stable order."""
        if self._options is None:
            question, listed = self.question, self._listed
            if self._unlisted is not None and (again := question.replayed()) is not None:
                self._options = again.options
                return self._options
            self._list_on(None)
            for option in listed:
                option.asker = question
            self._options = (*listed, self._passing()) if question.or_pass else tuple(listed)
        return self._options

    def scan(self, until: str | None = None) -> Iterator[Option[Any]]:
        """Goes through the options, listing no more than are read. It stops at the first with the verb `until`."""
        listed, index = self._listed, 0
        while (
            self._options is None and self.question.past is None and (index < len(listed) or self._list_on(None, True))
        ):
            option = listed[index]
            option.asker = self.question
            if until and option.verb == until:
                return
            yield option
            index += 1
        for option in self.options[index:]:
            if until and option.verb == until:
                return
            yield option

    def find(self, *ids: str) -> Option[Any] | None:
        """The first listed option that has one of these ids, if any has. It lists no further than that."""
        return next((option for option in self.scan() if option.id in ids), None)

    def option(self, id: str) -> Option[Any]:
        """The option with an id, or the move to a point. Raises `IllegalChoice` with the reason if there is none."""
        question = self.question
        if self._typed is not None and self._typed.id == id and question.past is None:
            return self._typed
        if self._options is None and question.past is None and (found := self._soonest(id)):
            return found
        for option in self.options:
            if option.id == id:
                return option
        if not isinstance(id, str):
            raise IllegalChoice(f"An answer is an option or its id, not {id!r:.60}.")
        ids = [option.id for option in self.options]
        if (meant := match(id, ids)) is not None:
            return self.options[ids.index(meant)]
        if question.anywhere is None or "," not in id:
            raise IllegalChoice(f'"{id}" is not an option of "{self.prompt}". {hint(id, ids)}')
        if (again := question.replayed()) is not None:
            return again.option(id)
        option = question.anywhere(id)
        option.asker = question
        if option.id == id:
            self._typed = option
        return option

    def _soonest(self, id: str) -> Option[Any] | None:
        if id == PASS and self.question.or_pass:
            return self._passing()
        for option in self._listed:
            if option.id == id:
                option.asker = self.question
                return option
        return self._list_on(id)

    def _list_on(self, id: str | None, just_one: bool = False) -> Option[Any] | None:
        """Lists as far as the option with an id, or to the end."""
        if self._unlisted is None:
            return None
        try:
            for option in self._unlisted:
                self._listed.append(option)
                if just_one or option.id == id:
                    option.asker = self.question
                    return option
        except BaseException as error:
            self._listed.clear()  # so that it never passes for a whole list
            self._unlisted = iter(self.question.options())
            if not isinstance(error, Exception):
                raise
            raise PluginError(f'listing the options of "{self.prompt}" fails: {describe(error)}') from error
        self._unlisted = None
        return None

    def _passing(self) -> Option[None]:
        if self._pass is None:
            self._pass = Option(PASS, self.question.or_pass or "", value=None, verb=PASS)
        return self._pass

    def asked_afresh(self) -> "Decision":
        listed = list(self.question.options())
        again = Decision(self.side, self.rule, self.question, listed, None, self._unit, self.petty, self.secret)
        again.number = self.number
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
