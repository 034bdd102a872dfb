"""What a doctrine chose, and why."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from areagame._model.events import Cited

C = TypeVar("C")


class Verdict(Cited, Generic[C]):
    """What a doctrine chose. As an argument of an event it reads as the reason, and records the candidates."""

    __slots__ = ("candidates", "choice", "reasons", "rule", "tied")

    def __init__(self, tied: Sequence[C], rule: str, reasons: list[str], candidates: tuple[C, ...]) -> None:
        self.choice = tied[0]
        """The candidate that it picked."""
        self.rule = rule
        """The rule of the priority that decided, or else the doctrine's."""
        self.candidates = candidates
        """All that it picked among."""
        self.tied = tied
        self.reasons = reasons

    @property
    def reason(self) -> str:
        """The priority that decided."""
        return ", ".join(self.reasons) or ("the only choice" if len(self.candidates) == 1 else "the first of equals")

    def add_facts(self, facts: dict[str, Any]) -> None:
        facts["reason"] = self.reason
        facts["candidates"] = [str(each) for each in self.candidates]

    def __str__(self) -> str:
        return self.reason
