"""A game as one side knows it."""

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from areagame._engine.history import Entry
from areagame._engine.machine import SILENT, Machine
from areagame._engine.mirror import MirroredDecision
from areagame._engine.status import status_screen
from areagame._model.decisions import Decision
from areagame._model.errors import AreagameError
from areagame._model.events import Event, seen_by
from areagame._model.picture import Sheet
from areagame._model.results import Result
from areagame._model.secrets import as_known_to
from areagame._model.state import State, Unit, snapshot
from areagame._rules.contributions import Order
from areagame._rules.position import Position

if TYPE_CHECKING:
    from areagame._engine.game import Game

T = TypeVar("T")

_WORD = 2**64 - 1


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int) or isinstance(seed, bool) or abs(seed) >= 2**63:
        raise AreagameError(f"A seed is a whole number of at most 18 digits, not {seed!r:.40}.")
    return seed


@lru_cache(maxsize=64)
def _salt(seed: int, side: str | None) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}/{side}".encode()).digest()[:8])


class View(Position):
    """What a side knows at one moment. It stays as it is while the game goes on.

    It guards against accidents, not against hostile code in the same process.
    """

    def __init__(self, machine: Machine, side: str | None, shared: bool = False) -> None:
        super().__init__(machine.rules)
        self.side = side
        """None for an onlooker, who knows no side's secrets."""
        pending = machine.decision
        self.decision: Decision | None = pending if pending is not None and pending.side == side else None
        """None while another side decides, and once the game is over."""
        if self.decision is not None and not shared:
            self._originals = machine.ctx.state.units.copy()
            self.decision = MirroredDecision(self.decision, self._twin)
        self.result: Result | None = machine.result
        self._machine = machine
        self._head = machine.head
        self._log = machine.ctx._events
        self._logged = len(self._log)
        self._shared = shared
        self._picks = 0
        if shared and not machine.rules.dealers:
            self.state = machine.ctx.state

    @cached_property
    def state(self) -> State:  # type: ignore[override]
        """The state, with the other sides' secrets blanked and their hidden units left out."""
        machine = self._machine
        if machine.head is not self._head:
            machine = Machine.at(machine.setup, self._head)
        known = as_known_to(machine.ctx.state, self.side)
        return known if self._shared else known.copy()

    def _twin(self, unit: Unit) -> Unit:
        return self.state.units.get(unit.id, unit) if self._originals.get(unit.id) is unit else unit

    @cached_property
    def events(self) -> Sequence[Event]:
        """The log, without what this side may not read."""
        return tuple(seen_by(self._log[: self._logged], self.side))

    def snapshot(self) -> dict[str, Any]:
        """`state` as JSON-ready data."""
        return snapshot(self.state, self._rules.tags)

    @property
    def heading(self) -> str:
        """The turn, the clock and the phase, in words."""
        clock, phase = self._rules.display.clock, self._rules.phase(self.state.phase)
        turn = f"Turn {self.turn} of {self._rules.victory.last_turn}" if self.turn else "Set-up"
        doing = "the game is over" if self.result else phase.name if phase else None
        return ", ".join(dict.fromkeys(filter(None, (turn, clock(self) if clock else None, doing))))

    def sheets(self) -> list[Sheet]:
        """The scenario's records beside the map."""
        sheets = self._rules.display.sheets
        return list(sheets(self)) if sheets else []

    def why_not(self, unit: str) -> str | None:
        """Why the unit with this id cannot act now, if the scenario says."""
        why_not = self._rules.display.why_not
        return why_not(self, self.unit(unit)) if why_not else None

    def orders(self) -> list[Order]:
        """The group and standing orders that the scenario offers this side now."""
        return [order for offer in self._rules.offers for order in offer(self)] if self.side else []

    def pick(self, items: Sequence[T]) -> T:
        """A bot's random choice. It repeats with the game's seed, and tells nothing of the dice."""
        self._picks += 1
        number = self.decision.number if self.decision else 0
        mixed = (_salt(self._machine.seed, self.side) + (number * 1021 + self._picks) * 0x9E3779B97F4A7C15) & _WORD
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _WORD  # SplitMix64: no generator to seed each time
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _WORD
        return items[(mixed * len(items)) >> 64]

    def imagine(self, seed: int, record: bool = True) -> "Game":
        """A playable game that fits this view, with new dice and the hidden things dealt anew.

        It starts with this view's events. It cannot be saved, or undone past its start.
        """
        from areagame._engine.game import Game, failures_blamed

        machine = self._machine
        machine.thrifty = False
        if self.result is not None:
            raise AreagameError("The game is over, so there is no future to imagine.")
        entry = Entry("imagine", self.side or "", str(checked_seed(seed)), note="" if record else SILENT)
        with failures_blamed(machine, entry):
            return Game(Machine.at(machine.setup, self._head, entry))

    def __str__(self) -> str:
        return status_screen(self)

    def __repr__(self) -> str:
        return f"<View of {self._rules.id} for {self.side or 'an onlooker'}: {self.heading}>"

    def _repr_svg_(self) -> str:
        from areagame._draw import svg

        return svg(self)
