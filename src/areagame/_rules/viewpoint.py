"""A position as one side knows it: all that a display, a printed opponent or an order needs of a view."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from areagame._model.decisions import Decision
from areagame._model.picture import Sheet
from areagame._model.results import Result
from areagame._model.state import snapshot
from areagame._rules.orders import Order
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet

T = TypeVar("T")

_WORD = 2**64 - 1


@lru_cache(maxsize=64)
def _salt(seed: int, side: str | None) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}/{side}".encode()).digest()[:8])


class Viewpoint(Position):
    rules: RuleSet
    decision: Decision | None = None
    """None while another side decides, and once the game is over."""
    result: Result | None = None
    """None until the game is over."""
    _picks = 0

    def __init__(self, rules: RuleSet, side: str | None, seed: int = 0) -> None:
        super().__init__(rules)
        self.side = side
        """None for an onlooker, who knows no side's secrets."""
        self._seed = seed

    def snapshot(self) -> dict[str, Any]:
        """`state` as JSON-ready data."""
        return snapshot(self.state, self.rules.tags)

    @property
    def heading(self) -> str:
        """The turn, the clock and the phase, in words."""
        clock, phase = self.rules.display.clock, self.rules.phase(self.state.phase)
        turn = f"{self.rules.guide.turn_title} {self.turn} of {self.rules.victory.last_turn}" if self.turn else "Set-up"
        doing = "the game is over" if self.result else phase.name if phase else None
        return ", ".join(dict.fromkeys(filter(None, (turn, clock(self) if clock else None, doing))))

    def sheets(self) -> list[Sheet]:
        """The scenario's records beside the map."""
        sheets = self.rules.display.sheets
        return list(sheets(self)) if sheets else []

    def why_not(self, unit: str) -> str | None:
        """Why the unit with this id cannot act now, if the scenario says."""
        why_not = self.rules.display.why_not
        return why_not(self, self.unit(unit)) if why_not else None

    def orders(self, unit: str | None = None) -> list[Order]:
        """The group and standing orders that the scenario offers this side now: all, or those that cover one unit."""
        offered = [order for offer in self.rules.offers for order in offer(self, unit)] if self.side else []
        return offered if unit is None else [order for order in offered if unit in order.units]

    def pick(self, items: Sequence[T]) -> T:
        """A bot's random choice. It repeats with the game's seed, and tells nothing of the dice."""
        self._picks += 1
        number = self.decision.number if self.decision else 0
        mixed = (_salt(self._seed, self.side) + (number * 1021 + self._picks) * 0x9E3779B97F4A7C15) & _WORD
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _WORD  # SplitMix64: no generator to seed each time
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _WORD
        return items[(mixed * len(items)) >> 64]
