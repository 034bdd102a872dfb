"""Saves: a checkpoint, the journal since, the log, the components in use and every entry since set-up."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

import tomli_w
from attrs import evolve, field, frozen

from areagame._content.files import MOST_NUMBER, parse_toml
from areagame._content.layers import without_sources
from areagame._content.typed import Misfit, structure
from areagame._engine import plugins
from areagame._engine.assembly import build
from areagame._engine.history import Checkpoint, Cursor, Entry, Link
from areagame._engine.machine import Machine, Setup
from areagame._engine.recipe import Recipe, several
from areagame._model.errors import AreagameError, PluginError, hint
from areagame._model.events import Event, StoredEvent
from areagame._model.fields import plain
from areagame._model.marks import Within
from areagame._model.state import State, Unit, snapshot
from areagame._rules.ruleset import RuleSet

FORMAT = 1
_NONE = "<none>"
_STAGES = ("setup", "turn", "closing")

Seed = Annotated[int, Within(-MOST_NUMBER, MOST_NUMBER)]
Count = Annotated[int, Within(0, MOST_NUMBER)]


@frozen
class _Entry:
    kind: Literal["choice", "die", "order", "correction", "imagine"]
    side: str
    id: str
    disclosures: Count = 0
    note: str = ""
    by_order: bool = False


@frozen
class _Luck:
    side: str
    expected: float
    got: int


@frozen
class _Event:
    turn: Count
    phase: str
    kind: str
    rule: str
    text: str
    dice: tuple[int, ...] = ()
    depth: Count = 0
    minor: bool = False
    place: str | None = None
    units: tuple[str, ...] = ()
    luck: tuple[_Luck, ...] = ()
    reason: str | None = None
    candidates: tuple[str, ...] = ()
    secret: tuple[str, str] | None = None


@frozen
class _State:
    turn: Count
    phase: str
    units: dict[str, dict[str, Any]]
    parts: dict[str, dict[str, Any]]


@frozen
class _Checkpoint:
    entries: Count
    """How many of the entries came before it. The rest are the journal."""
    stage: Literal["setup", "turn", "closing"]
    repeat: Count
    ending: str
    asked: dict[str, Count]
    disclosures: Count
    seed: Seed
    manual: bool
    record: bool
    state: _State


@frozen
class _Plugin:
    id: str
    version: Count


@frozen
class Save:
    format: int
    plugins: tuple[_Plugin, ...]
    seed: Seed
    dice: Literal["auto", "manual"]
    undo: Literal["free", "strict"]
    position: str
    """A digest of the position that the journal leads to."""
    checkpoint: _Checkpoint
    orders: tuple[tuple[str, str], ...] = ()
    entries: tuple[_Entry, ...] = ()
    events: tuple[_Event, ...] = ()
    components: dict[str, Any] = field(factory=dict)
    end: dict[str, bool] = field(factory=dict)


# Writing


def _spelt(data: Any) -> Any:
    """TOML has no None, so it is spelt out; text that could be taken for that gets one more `<`."""
    if isinstance(data, dict):
        return {key: _spelt(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_spelt(item) for item in data]
    if isinstance(data, str) and data.startswith("<"):
        return f"<{data}"
    return _NONE if data is None else data


def _unspelt(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _unspelt(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_unspelt(item) for item in data]
    if data == _NONE:
        return None
    return data[1:] if isinstance(data, str) and data.startswith("<<") else data


def _digest(machine: Machine) -> str:
    position = snapshot(machine.ctx.state, machine.rules.tags), machine.decision and machine.decision.side
    return hashlib.sha256(json.dumps(position, sort_keys=True).encode()).hexdigest()[:16]


def _entry_data(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry._asdict().items() if value or key in ("side", "id")}


def _event_data(event: Event) -> dict[str, Any]:
    data = {key: value for key, value in event.to_dict().items() if value or key in ("turn", "phase", "rule", "text")}
    return data | ({"secret": list(event._secret)} if event._secret else {})


def _parts(machine: Machine) -> tuple[dict[str, Any], list[Entry], list[Event]]:
    setup, rules = machine.setup, machine.rules
    found, journal = machine.head.since_checkpoint()
    checkpoint, entries = found or setup.start(), machine.head.entries()
    front = {
        "format": FORMAT,
        "plugins": [{"id": about.id, "version": about.version} for about in rules.plugins],
        "seed": setup.seed,
        "dice": "manual" if setup.manual else "auto",
        "undo": "strict" if setup.strict else "free",
        "position": _digest(machine),
        "orders": [list(order) for order in machine.head.orders],
        "checkpoint": {
            "entries": len(entries) - len(journal),
            "stage": _STAGES[checkpoint.cursor.stage],
            "repeat": checkpoint.cursor.repeat,
            "ending": checkpoint.cursor.ending,
            "asked": checkpoint.asked,
            "disclosures": checkpoint.disclosures,
            "seed": checkpoint.seed,
            "manual": checkpoint.manual,
            "record": checkpoint.record,
            "state": _spelt(snapshot(checkpoint.state, rules.tags)),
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
        self._texts[same:] = [self._row(self._data(item)) for item in items[same:]]
        self._items = items
        return "".join(self._texts)

    def _row(self, data: dict[str, Any]) -> str:
        # Each row is a table of its own, so that rows can be joined whichever way tomli-w lays them out.
        text = tomli_w.dumps({self._name: data})
        return f"\n[[{self._name}]]\n{text.removeprefix(f'[{self._name}]').lstrip()}"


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
        self._components = self._components or tomli_w.dumps({"components": without_sources(machine.rules.data)})
        rows = self._entries.text(entries) + self._events.text(events)
        return f"# A saved game of areagame.\n{tomli_w.dumps(front)}\n{self._components}{rows}\n[end]\nwhole = true\n"


# Reading


def checked(data: Mapping[str, Any]) -> Save:
    save: Save = structure(data, Save, {})
    return save


def read(text: str, origin: str, given: Iterable[object]) -> tuple[Machine, list[str]]:
    """The game in a save's text, and what its player should be told."""
    data = parse_toml(text, origin)
    at_hand = [plugins.given(each) for each in several(given)]
    try:
        _check_whole(data)
        found = _plugins(data, at_hand)
        save = checked(data)
        recipe = Recipe(found)
        if json.dumps(without_sources(build(recipe).data), sort_keys=True) != json.dumps(
            save.components, sort_keys=True
        ):
            recipe = evolve(recipe, saved=json.dumps(save.components))
        return resumed(recipe, save)
    except AreagameError as error:
        raise AreagameError(f"{origin}: {error}") from error


def _check_whole(data: Mapping[str, Any]) -> None:
    if type(data.get("format")) is not int or data["format"] < 1:
        raise AreagameError("it is not a saved game: it has no format number.")
    if data["format"] > FORMAT:
        raise AreagameError(f"it is in format {data['format']}, from a newer areagame. This one reads up to {FORMAT}.")
    if data.get("end") != {"whole": True}:
        raise AreagameError("the save is cut off: its [end] is missing.")


def _plugins(data: dict[str, Any], at_hand: list[plugins.Plugin]) -> tuple[plugins.Plugin, ...]:
    """Finds the plugins that a save names, and lets each bring the data up to its version."""
    found: list[plugins.Plugin] = []
    for needed in structure(data.get("plugins", []), tuple[_Plugin, ...], {}, ("plugins",)):
        if needed.id.endswith(".py") or any(needed.id == each.about.id for each in found):
            raise Misfit(("plugins",), f'"{needed.id}" cannot be a plugin of this save.')  # a save never names code
        try:
            plugin = (
                plugins.variant(needed.id, str(found[0]), at_hand) if found else plugins.scenario(needed.id, at_hand)
            )
        except PluginError:
            raise
        except AreagameError:
            raise AreagameError(
                f'it needs the plugin "{needed.id}". Install that, or give its file or object.'
            ) from None
        _migrate(data, plugin, needed.version)
        found.append(plugin)
    if not found:
        raise AreagameError("it names no scenario.")
    return tuple(found)


def _migrate(data: dict[str, Any], plugin: plugins.Plugin, saved: int) -> None:
    if saved > plugin.about.version:
        raise AreagameError(f"it was saved with version {saved} of {plugin}, and this is {plugin.about.version}.")
    for version in range(saved, plugin.about.version):
        steps = {
            key: step
            for _, each in plugins.Hooks([plugin]).answers("areagame_migrations")
            for key, step in each.items()
        }
        if version not in steps:
            raise AreagameError(f"it was saved with version {version} of {plugin}, which has no migration from that.")
        with plugins.blamed_on(plugin, f"to migrate from version {version}"):
            steps[version](data)


def resumed(recipe: Recipe, save: Save) -> tuple[Machine, list[str]]:
    setup = Setup(recipe, build(recipe), save.seed, save.dice == "manual", save.undo == "strict")
    entries = [Entry(e.kind, e.side, e.id, e.disclosures, e.note, e.by_order) for e in save.entries]
    head = None
    for entry in entries[: save.checkpoint.entries]:
        head = Link(head, entry, None, ())
    head = step = Link(head, None, _checkpoint(save, setup.rules), ())
    for entry in entries[save.checkpoint.entries :]:
        head = Link(head, entry, None, ())
    try:
        machine = Machine.at(setup, head.with_orders(save.orders))
        if _digest(machine) == save.position or head is step:
            return machine, []
    except Exception:  # a changed rule can fail in any way on choices made for the old one
        pass
    try:
        notice = "The saved choices no longer lead to the saved position, so play resumes at the start of their phase."
        return Machine.at(setup, step), [notice]
    except Exception as error:
        raise AreagameError(f"its position cannot be played: {plugins.describe(error)}") from error


def _checkpoint(save: Save, rules: RuleSet) -> Checkpoint:
    saved = save.checkpoint
    stage = _STAGES.index(saved.stage)
    phases = [phase.id for phase in rules.stages[stage]]
    if saved.state.phase and saved.state.phase not in phases:
        raise Misfit(("checkpoint", "state", "phase"), f"there is no such phase. {hint(saved.state.phase, phases)}")
    cursor = Cursor(stage, phases.index(saved.state.phase) if saved.state.phase else 0, saved.repeat, saved.ending)
    log = [_event(each) for each in save.events]
    state = _state(saved.state, rules)
    return Checkpoint(
        state, cursor, saved.asked, saved.disclosures, log, len(log), saved.seed, saved.manual, saved.record
    )


def _state(saved: _State, rules: RuleSet) -> State:
    state, classes = rules.empty_state(), {tag: kind for kind, tag in rules.tags.items()}
    state.turn, state.phase = saved.turn, saved.phase
    for id, data in _unspelt(saved.units).items():
        path, kind = ("checkpoint", "state", "units", id), classes.get(str(data.pop("type", None)))
        if kind is None or not issubclass(kind, Unit):
            raise Misfit((*path, "type"), f"{rules.id} has no such type of unit.")
        unit = state.units[id] = structure(data, kind, rules.data, path)
        if unit.id != id or (unit.place is not None and unit.place not in rules.board):
            raise Misfit(path, "its id does not match, or its place is not on the board.")
    for tag, data in _unspelt(saved.parts).items():
        path = ("checkpoint", "state", "parts", tag)
        if classes.get(tag) not in state.parts:
            raise Misfit(path, f"{rules.id} has no such part.")
        state.parts[classes[tag]] = structure(data, classes[tag], rules.data, path)
    return state


def _event(saved: _Event) -> Event:
    event = StoredEvent(
        saved.turn,
        saved.phase,
        saved.kind,
        saved.rule,
        saved.text,
        (),
        saved.dice,
        saved.depth,
        saved.minor,
        saved.place,
        saved.secret,
    )
    facts: dict[str, Any] = {"luck": [plain(each) for each in saved.luck]} if saved.luck else {}
    if saved.reason is not None:
        facts |= {"reason": saved.reason, "candidates": list(saved.candidates)}
    event._units, event._stored_facts = saved.units, facts
    return event


def replayed_from_setup(machine: Machine) -> Machine:
    """A loaded game with a checkpoint for each of its steps, so that it can be undone past the one that was saved."""
    setup, checkpoint = machine.setup, machine.setup.start()
    try:
        again = Machine.at(setup, Link(None, None, checkpoint, ()))
        for entry in machine.head.entries():
            again = again.enter(entry)
        if _digest(again) == _digest(machine):
            again.head = again.head.with_orders(machine.head.orders)
            return again
    except Exception:  # as in `resumed`
        pass
    raise AreagameError("This game no longer replays from its set-up, so it cannot go back before its saved phase.")
