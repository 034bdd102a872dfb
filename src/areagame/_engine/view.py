"""A game as one side knows it."""

from collections.abc import Sequence
from functools import cached_property

from areagame._engine.machine import Machine
from areagame._engine.status import status_screen
from areagame._engine.view_options import SeenDecision
from areagame._model.events import Event, seen_by
from areagame._model.secrets import as_known_to
from areagame._model.state import State, Unit
from areagame._rules.viewpoint import Viewpoint


class SideView(Viewpoint):
    """All of a `View` but `imagine`. A `shared` one spares the copy of the state, and is good only until an answer."""

    def __init__(self, machine: Machine, side: str | None, shared: bool = False) -> None:
        super().__init__(machine.rules, side, machine.seed)
        self.result = machine.result
        self.setup = machine.setup
        self.history = machine.head
        self._machine = machine
        self._log = machine.ctx.record.events
        self._logged = len(self._log)
        self._shared = shared
        if shared and not machine.rules.has_secrets:
            self.state = machine.ctx.state
        if (pending := machine.decision) is not None and pending.side == side:
            self._originals = {} if shared else machine.ctx.state.units.copy()
            self.decision = pending if shared else SeenDecision(pending, self._twin)

    @cached_property
    def state(self) -> State:  # type: ignore[override]
        """The state, with the other sides' secrets blanked and their hidden units left out."""
        machine = self._machine if self._machine.head is self.history else Machine.at(self.setup, self.history)
        known = as_known_to(machine.ctx.state, self.side)
        return known if self._shared else known.copy()

    def _twin(self, unit: Unit) -> Unit:
        return self.state.units.get(unit.id, unit) if self._originals.get(unit.id) is unit else unit

    @cached_property
    def events(self) -> Sequence[Event]:
        """The log, without what this side may not read."""
        return tuple(seen_by(self._log[: self._logged], self.side))

    def __str__(self) -> str:
        return status_screen(self)

    def __repr__(self) -> str:
        return f"<View of {self.rules.id} for {self.side or 'an onlooker'}: {self.heading}>"

    def _repr_svg_(self) -> str:
        from areagame._draw.page import svg

        return svg(self)
