"""What the log leaves unsaid, found by playing a game's history again, so that bots and saves pay nothing for it."""

from contextlib import suppress
from typing import NamedTuple

from areagame._engine.game import Game, View
from areagame._engine.history import AMENDMENTS, Entry, History
from areagame._engine.machine import Machine
from areagame._engine.orders import CANCELLED, PHASE, offered
from areagame._model.decisions import Decision
from areagame._model.events import Event, among
from areagame._model.options import PASS
from areagame._model.secrets import as_known_to
from areagame._model.state import Unit
from areagame._rules.dice import Pool


class Aside(NamedTuple):
    """A person's choice or order, told as an event."""

    before: int
    """The number of the line of the log that it precedes."""
    event: Event


class Detail(NamedTuple):
    """More about a line of the log."""

    side: str | None = None
    """That of the first unit that it names."""
    path: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    """What its dice show, if they bear symbols."""


class _Step(NamedTuple):
    """How things stood after some entries."""

    head: History
    asides: int
    logged: int


class Chronicle:
    """Follows one game, through its undos too. Each entry is played once."""

    _machine: Machine

    def __init__(self, game: Game, people: list[str]) -> None:
        self._setup, self._people = game.setup, people
        self._labels: dict[tuple[str, str], str] = {}
        self._asides: dict[object, Aside] = {}
        self._steps: list[_Step] = []
        self._entries: list[Entry] = []
        self._start = 0
        self._seen: History | None = None
        self.details: dict[int, Detail] = {}
        """By the number of the line."""

    @property
    def asides(self) -> list[Aside]:
        return [*self._asides.values()]

    def first_undoable(self, game: Game) -> int:
        """The first line of the log that an undo can go back before."""
        for entry, step in zip(self._entries[self._start :], self._steps, strict=False):
            is_entered = not entry.by_order and (entry.side in self._people or entry.kind in ("die", *AMENDMENTS))
            if is_entered and not game.machine.is_final(entry):
                return step.logged
        return len(game.events)

    def catch_up(self, game: Game) -> None:
        """A save that mended rules no longer replay is followed from its saved phase on."""
        if game.history is self._seen:
            return
        entries, self._seen = game.history.entries(), game.history
        with suppress(Exception):  # a changed rule can fail in any way on choices made for the old one
            if not self._steps:
                self._begin(self._setup.beginning())
            self._follow(entries)
            if len(self._machine.ctx.record.events) == len(game.events):
                return
        self._begin(game.history.since_checkpoint()[0])
        self._follow(entries)

    def _begin(self, base: History) -> None:
        self._asides, self.details, self._entries = {}, {}, base.entries()
        self._start, self._steps = len(self._entries), []
        self._run_to(base)
        self._mark()

    def _follow(self, entries: list[Entry]) -> None:
        pairs = enumerate(zip(self._entries, entries, strict=False))
        shared = next((n for n, (old, new) in pairs if old != new), min(len(entries), len(self._entries)))
        if shared < self._start:
            self._begin(self._setup.beginning())
        elif shared < len(self._entries):
            step = self._steps[shared - self._start]
            del self._steps[shared - self._start + 1 :], self._entries[shared:]
            self._run_to(step.head)
            self._asides = dict([*self._asides.items()][: step.asides])
        for entry in entries[len(self._entries) :]:
            if entry.side in self._people:
                self._tell_of(entry)
            if entry.kind in ("choice", "order"):
                self._machine = self._machine.enter(entry)
            else:
                self._run_to(self._machine.head.then(entry))
            self._entries.append(entry)
            self._mark()

    def _mark(self) -> None:
        self._steps.append(_Step(self._machine.head, len(self._asides), len(self._machine.ctx.record.events)))

    def _run_to(self, head: History) -> None:
        base, journal = head.since_checkpoint()
        self._machine = Machine(self._setup, base)
        self._places: dict[str, str | None] = {}
        self._came_from: dict[str, str | None] = {}
        self._note_places()
        record = self._machine.ctx.record
        record.listener, record.on_forced = self._heard, self._forced
        self._machine.replay(journal)

    # Asides

    def _tell_of(self, entry: Entry) -> None:
        decision, key = self._machine.decision, (entry.side, entry.id)
        who = "You" if len(self._people) == 1 else f"The {entry.side} side"
        if entry.kind == "choice" and decision is not None:
            title = decision.option(entry.id).title
            if entry.id == PASS and (unit := self._machine.ctx.state.units.get(decision.unit or "")):
                title = title if unit.name in title else f"{title} ({unit})"
            text = f"By order: {title}" if entry.by_order else f"{who} chose: {title}"
            self._add(len(self._entries), entry.side, "choice", decision.rule, text, minor=entry.by_order)
        elif entry.kind == "order":
            if not entry.note and (order := offered(View(self._machine, entry.side)).get(entry.id)):
                self._labels[key] = order.label
            label = self._labels.get(key, entry.id)
            text = f'The order "{label}" has stopped: {entry.note}' if entry.note else f"{who} ordered: {label}"
            if entry.note == CANCELLED:
                text = f"{who} cancelled: {label}"
            is_routine = entry.by_order and entry.id.startswith(PHASE)
            self._add(len(self._entries), entry.side, "order", "", text, minor=is_routine)

    def _forced(self, decision: Decision) -> None:
        if decision.side in self._people:
            text = f"{decision.prompt} The only choice: {decision.options[0].title}"
            key = len(self._machine.ctx.record.events), text  # a step is run again for each of a player's own dice
            self._add(key, decision.side, "forced", decision.rule, text, minor=decision.petty)

    def _add(self, key: object, side: str, kind: str, rule: str, text: str, minor: bool) -> None:
        ctx = self._machine.ctx
        secret = (side, "") if ctx.rules.has_secrets else None
        words = (text if text.endswith((".", "?", "!")) else f"{text}.",)
        event = Event(ctx.state.turn, ctx.state.phase, kind, rule, "{}", words, minor=minor, secret=secret)
        self._asides.setdefault(key, Aside(len(ctx.record.events), event))

    # Details

    def _note_places(self) -> None:
        """Only those that anyone could see, or an arrow would tell where a unit had been hiding."""
        ctx = self._machine.ctx
        known = as_known_to(ctx.state, None) if ctx.rules.has_secrets else ctx.state
        places = {id: unit.place for id, unit in known.units.items()}
        self._came_from |= {id: self._places.get(id) for id, place in places.items() if self._places.get(id) != place}
        self._places = places

    def _heard(self, event: Event) -> None:
        self._note_places()
        unit, path = next(among(event.args, Unit), None), tuple(event.path)
        if unit is not None and event.kind == "move":
            came_from, here = self._came_from.pop(unit.id, None), self._places.get(unit.id)
            start = came_from if here == event.place else here
            if here != event.place:  # it is told of before it is made
                self._places[unit.id] = event.place
            path = path or ((start, event.place) if start and event.place else ())
        pools = [arg for arg in event.args if isinstance(arg, Pool) and arg.dice.faces and arg.faces == event.dice]
        faces = tuple(pools[0].dice.faces[face - 1] for face in event.dice) if pools else ()
        self.details[len(self._machine.ctx.record.events) - 1] = Detail(unit.side if unit else None, path, faces)
