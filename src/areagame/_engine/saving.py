"""A game as a save: a checkpoint, every entry since set-up, the log and the components in use."""

from typing import Any

from areagame._content.layers import without_sources
from areagame._engine.history import Entry
from areagame._engine.machine import Machine
from areagame._engine.own_dice import AUTO
from areagame._model.errors import AreagameError
from areagame._model.events import Event
from areagame._model.state import snapshot
from areagame._rules.ruleset import CLOSING, RuleSet
from areagame._saves.format import FORMAT, STAGES, digest, fields_in, spelt
from areagame._saves.state import check_readable
from areagame._saves.text import Rows, joined, toml

_ALWAYS = ("turn", "phase", "kind", "rule", "text")


def position_of(machine: Machine) -> tuple[dict[str, Any], str | None]:
    """What a digest is made of."""
    return snapshot(machine.ctx.state, machine.rules.tags), machine.decision.side if machine.decision else None


def _entry_data(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry._asdict().items() if value or key in ("side", "id")}


def _event_data(event: Event) -> dict[str, Any]:
    data = {key: value for key, value in event.to_dict().items() if value or key in _ALWAYS}
    if "luck" in data:
        data["luck"] = data.pop("luck")  # last, whatever the order of the event's arguments
    return data | ({"secret": list(event.secret)} if event.secret else {})


def _parts(machine: Machine) -> tuple[dict[str, Any], list[Entry], list[Event]]:
    setup, rules = machine.setup, machine.rules
    machine.checkpoint_this_step()
    base, journal = machine.head.since_checkpoint()
    checkpoint, entries = base.checkpoint or setup.start(), machine.head.entries()
    before = entries[: len(entries) - len(journal)]
    position, side = position_of(machine)
    state = spelt(snapshot(checkpoint.state, rules.tags))
    front = {
        "format": FORMAT,
        "plugins": [{"id": about.id, "version": about.version} for about in rules.plugins],
        "seed": setup.seed,
        "dice": setup.hands.dice,
        **({} if setup.hands.draws == AUTO else {"draws": setup.hands.draws}),
        "undo": "strict" if setup.strict else "free",
        "position": digest(position, side),
        "fields": fields_in(position["units"], position["parts"]),
        "orders": [list(order) for order in machine.head.orders],
        "checkpoint": {
            "entries": len(before),
            "stage": STAGES[checkpoint.cursor.stage],
            "repeat": checkpoint.cursor.repeat,
            "ending": checkpoint.cursor.ending,
            "asked": checkpoint.asked,
            "disclosures": checkpoint.disclosures,
            **({"seed": checkpoint.setup.seed} if any(entry.kind == "imagine" for entry in before) else {}),
            **({} if checkpoint.record else {"record": False}),
            **({"over": True} if checkpoint.cursor[:2] == (CLOSING, len(rules.stages[CLOSING])) else {}),
            "state": state,
        },
    }
    return front, entries, checkpoint.log[: checkpoint.logged]


def document(machine: Machine) -> dict[str, Any]:
    """A game as plain data, without its components."""
    front, entries, events = _parts(machine)
    return front | {"entries": [*map(_entry_data, entries)], "events": [*map(_event_data, events)]}


class SaveWriter:
    """Writes the saves of one game, and remembers the text of what does not change."""

    def __init__(self) -> None:
        self._components = ""
        self._rules: RuleSet | None = None
        self._entries = Rows("entries", _entry_data)
        self._events = Rows("events", _event_data)

    def text(self, machine: Machine) -> str:
        front, entries, events = _parts(machine)
        if any(entry.kind == "imagine" for entry in entries):
            raise AreagameError("An imagined game cannot be saved.")
        checkpoint = front.pop("checkpoint")
        first = machine.setup.rules
        rules = (machine.head.since_checkpoint()[0].checkpoint or machine).setup.rules
        check_readable(checkpoint["state"], rules)
        if rules is not self._rules:
            is_revised = any(entry.kind == "rules" for entry in entries[: checkpoint["entries"]])
            kept = {"components": rules} | ({"first_components": first} if is_revised else {})
            self._components = toml({key: without_sources(each.data) for key, each in kept.items()})
            self._rules = rules
        rows = self._entries.text(entries), self._events.text(events)
        return joined(toml(front), *rows, toml({"checkpoint": checkpoint}), self._components)
