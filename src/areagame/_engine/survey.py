"""A whole game played again, to learn what its state has forgotten: how each phase began, and who has left play."""

from collections import defaultdict
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from areagame._engine.history import Entry, History, Setup
from areagame._engine.machine import Machine
from areagame._model.events import Event
from areagame._model.state import State, Unit
from areagame._rules.ruleset import RuleSet


class Outset(NamedTuple):
    """How things stood as a step began."""

    state: State
    rules: RuleSet
    logged: int


class Survey(Machine):
    def __init__(self, setup: Setup, base: History) -> None:
        super().__init__(setup, base)
        self.outsets: list[Outset] = []
        self.met: dict[str, Unit] = {}
        """Every unit that has been in play, as it was when the last step that it saw began."""
        self.last_lines: dict[str, int] = {}
        """For each unit, the last line of the log that was written with it in play."""
        self.visited: dict[str, set[str | None]] = defaultdict(set)
        self.ctx.record.listener = self._heard

    @classmethod
    def of(cls, machine: Machine) -> "Survey":
        """A save that mended rules no longer replay is surveyed from its saved phase on."""
        with suppress(Exception):  # a changed rule can fail in any way on choices made for the old one
            survey = cls(machine.setup, machine.setup.beginning())
            survey.follow(machine.head.entries())
            if len(survey.ctx.record.events) == len(machine.ctx.record.events):
                return survey
        found, journal = machine.head.since_checkpoint()
        survey = cls(machine.setup, History(checkpoint=found.checkpoint))
        survey.follow([link.entry for link in journal if link.entry])
        return survey

    def follow(self, entries: list[Entry]) -> None:
        self.replay([*accumulate(entries, History.then, initial=self.head)][1:])

    def _begin_phase(self) -> bool | None:
        state = self.ctx.state.copy()
        self.outsets.append(Outset(state, self.rules, len(self.ctx.record.events)))
        self.met |= state.units
        return super()._begin_phase()

    def _heard(self, event: Event) -> None:
        for id, unit in self.ctx.state.units.items():
            self.met.setdefault(id, unit)
            self.last_lines[id] = len(self.ctx.record.events) - 1
            self.visited[id].add(unit.place)
