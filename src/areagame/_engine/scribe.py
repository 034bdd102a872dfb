"""Writing saves: a checkpoint, every entry since set-up, the log and the components in use."""

from collections.abc import Callable, Sequence
from typing import Any

from areagame._content.files import SAVES
from areagame._content.kinds import HEADING
from areagame._content.layers import without_sources
from areagame._content.spelling import inline, lines_of
from areagame._engine.history import Entry
from areagame._engine.machine import Machine
from areagame._engine.save_format import FORMAT, STAGES, digest, fields_in, position_of, spelt
from areagame._engine.saved_state import check_readable
from areagame._model.errors import AreagameError
from areagame._model.events import Event
from areagame._model.state import snapshot

_ROOM_FOR_NOTES = 10_000
_ALWAYS = ("turn", "phase", "kind", "rule", "text")


def _entry_data(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry._asdict().items() if value or key in ("side", "id")}


def _event_data(event: Event) -> dict[str, Any]:
    data = {key: value for key, value in event.to_dict().items() if value or key in _ALWAYS}
    if "luck" in data:
        data["luck"] = data.pop("luck")  # last, whatever the order of the event's arguments
    return data | ({"secret": list(event._secret)} if event._secret else {})


def _parts(machine: Machine) -> tuple[dict[str, Any], list[Entry], list[Event]]:
    setup, rules = machine.setup, machine.rules
    found, journal = machine.head.since_checkpoint()
    checkpoint, entries = found or setup.start(), machine.head.entries()
    before = entries[: len(entries) - len(journal)]
    position, side = position_of(machine)
    state = spelt(snapshot(checkpoint.state, rules.tags))
    check_readable(state, rules)
    front = {
        "format": FORMAT,
        "plugins": [{"id": about.id, "version": about.version} for about in rules.plugins],
        "seed": setup.seed,
        "dice": "manual" if setup.manual else "auto",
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
            **({"seed": checkpoint.seed} if any(entry.kind == "imagine" for entry in before) else {}),
            **({} if checkpoint.record else {"record": False}),
            "state": state,
        },
    }
    return front, entries, checkpoint.log[: checkpoint.logged]


def document(machine: Machine) -> dict[str, Any]:
    """A game as plain data, without its components."""
    front, entries, events = _parts(machine)
    return front | {"entries": [*map(_entry_data, entries)], "events": [*map(_event_data, events)]}


class _Rows:
    """The text of an array of tables that mostly grows, kept so that an autosave writes only what is new."""

    def __init__(self, name: str, data: Callable[[Any], dict[str, Any]]) -> None:
        self._name, self._data = name, data
        self._items: Sequence[object] = ()
        self._texts: list[str] = []

    def text(self, items: Sequence[object]) -> str:
        same = min(len(items), len(self._items))
        while same and items[same - 1] is not self._items[same - 1]:
            same -= 1
        if items[:same] != self._items[:same]:
            same = 0
        self._texts[same:] = [f"    {inline(self._data(item))},\n" for item in items[same:]]
        self._items = items
        return f"\n{self._name} = [\n{''.join(self._texts)}]\n"


class Scribe:
    """Writes the saves of one game."""

    def __init__(self) -> None:
        self._components = ""
        self._entries = _Rows("entries", _entry_data)
        self._events = _Rows("events", _event_data)

    def text(self, machine: Machine) -> str:
        front, entries, events = _parts(machine)
        if any(entry.kind == "imagine" for entry in entries):
            raise AreagameError("An imagined game cannot be saved.")
        self._components = self._components or "".join(lines_of(without_sources(machine.rules.data)))
        checkpoint = front.pop("checkpoint")
        state = checkpoint.pop("state")
        text = "".join(
            [
                f"{HEADING}\n",
                *lines_of(front),
                self._entries.text(entries),
                self._events.text(events),
                "\n[checkpoint]\n",
                *lines_of(checkpoint),
                "\n[checkpoint.state]\n",
                *lines_of(state),
                f"\n[components]\n{self._components}",
                "\n[end]\nwhole = true\n",
            ]
        )
        SAVES.check_size(len(text.encode(errors="replace")) + _ROOM_FOR_NOTES, "This game cannot be saved")
        return text
