"""What `search` remembers. It travels with its answers, so it follows the game through an undo, a copy or a save."""

import json
from collections.abc import Sequence
from typing import Any

from attrs import asdict, define, field

from areagame._content.typed import structure
from areagame._engine.game import View
from areagame._model.errors import AreagameError
from areagame._model.options import Option


@define
class Tally:
    """How the races have gone, in one sort of decision."""

    won: float = 0
    """In points, by rivals to the guide's choice."""
    lost: float = 0
    races: int = 0
    used: float = 0
    """The sum of the shares of their budgets that they took."""

    @property
    def usage(self) -> float:
        """The share of its budget that the next race is likely to take."""
        return (self.used + 1) / (self.races + 3)

    def add(self, gains: Sequence[float]) -> None:
        self.won = round(self.won + sum(gain for gain in gains if gain > 0), 3)
        self.lost = round(self.lost - sum(gain for gain in gains if gain < 0), 3)

    def trust(self, doubt: float) -> float:
        """In the guide: 0 if its rivals do as well, and nearly 1 if they have lost far more than `doubt`."""
        return (self.lost - self.won) / (self.won + self.lost + doubt) if self.lost > self.won >= 0 else 0


@define
class Memory:
    work: int = 0
    """Spent on imagined games so far."""
    plans: dict[str, int] = field(factory=dict)
    """The last turn of each order that it has given itself, by id, newest first."""
    tallies: dict[str, Tally] = field(factory=dict)

    def attached(self, option: Option[Any], reason: str) -> Option[Any]:
        answer = option.because(reason, option.rule)
        answer.memo = json.dumps(asdict(self), separators=(",", ":"))
        return answer


def recalled(view: View) -> Memory:
    for link in view.history.back():
        if (entry := link.entry) is None:
            continue
        if entry.kind == "imagine" and entry.side != view.side:  # whoever imagined this game could not know
            break
        if entry.memo and entry.side == view.side:
            try:
                memory: Memory = structure(json.loads(entry.memo), Memory, {})
            except (ValueError, AreagameError):  # a damaged save still holds the game
                break
            return memory
    return Memory()
