"""What a save holds. Every later version must read this, so a key is only ever added, with a default."""

import hashlib
import json
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from attrs import field, frozen

from areagame._content.files import MOST_NUMBER
from areagame._model.marks import Within

FORMAT = 1
_NONE = "<none>"
STAGES = ("setup", "turn", "closing")

Seed = Annotated[int, Within(-MOST_NUMBER, MOST_NUMBER)]
Count = Annotated[int, Within(0, MOST_NUMBER)]
EntryKind = Literal["choice", "die", "order", "correction", "dice", "rules", "note", "imagine"]


@frozen
class SavedEntry:
    kind: EntryKind
    side: str
    id: str
    disclosures: Count = 0
    note: str = ""
    by_order: bool = False
    rule: str = ""
    memo: str = ""


@frozen
class SavedLuck:
    side: str
    expected: float
    got: int


@frozen
class SavedEvent:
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
    luck: tuple[SavedLuck, ...] = ()
    reason: str | None = None
    candidates: tuple[str, ...] = ()
    secret: tuple[str, str] | None = None
    path: tuple[str, ...] = ()


@frozen
class SavedState:
    turn: Count
    phase: str
    units: dict[str, dict[str, Any]]
    parts: dict[str, dict[str, Any]]


@frozen
class SavedCheckpoint:
    entries: Count
    """How many of the entries came before it. The rest are the journal."""
    stage: Literal["setup", "turn", "closing"]
    repeat: Count
    ending: str
    asked: dict[str, Count]
    disclosures: Count
    state: SavedState
    seed: Seed | None = None
    """Only for the pickle of an imagined game, which rolls its own dice by its own seed."""
    record: bool = True
    over: bool = False
    """No step is left to run."""


@frozen
class SavedPlugin:
    id: str
    version: Count


@frozen
class Save:
    format: int
    plugins: tuple[SavedPlugin, ...]
    seed: Seed
    dice: str
    undo: Literal["free", "strict"]
    position: str
    """A digest of the position that the journal leads to."""
    checkpoint: SavedCheckpoint
    fields: dict[str, tuple[str, ...]] = field(factory=dict)
    """Of each class in that position, by tag."""
    orders: tuple[tuple[str, str], ...] = ()
    entries: tuple[SavedEntry, ...] = ()
    events: tuple[SavedEvent, ...] = ()
    components: dict[str, Any] = field(factory=dict)
    """Those in use at the checkpoint."""
    first_components: dict[str, Any] = field(factory=dict)
    """Those of the set-up, if the rules were changed before the checkpoint."""
    draws: Literal["auto", "manual"] = "auto"
    end: dict[str, bool] = field(factory=dict)


def spelt(data: Any) -> Any:
    """TOML has no None, so it is spelt out; text that could be taken for that gets one more `<`."""
    if isinstance(data, dict):
        return {key: spelt(item) for key, item in data.items()}
    if isinstance(data, list):
        return [spelt(item) for item in data]
    if isinstance(data, str) and data.startswith("<"):
        return f"<{data}"
    return _NONE if data is None else data


def unspelt(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: unspelt(item) for key, item in data.items()}
    if isinstance(data, list):
        return [unspelt(item) for item in data]
    if data == _NONE:
        return None
    return data[1:] if isinstance(data, str) and data.startswith("<<") else data


def _without_blanks(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: kept for key, item in data.items() if (kept := _without_blanks(item))}
    if isinstance(data, list):
        return [_without_blanks(item) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data


def digest(position: dict[str, Any], side: str | None, fields: Mapping[str, Collection[str]] | None = None) -> str:
    """Tells positions apart, from a snapshot and the side to decide. Blank values do not count.

    With `fields`, by tag, only those count: a later version of a plugin may have added others.
    """
    if fields is not None:

        def known(tag: str, record: dict[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in record.items() if name == "type" or name in fields.get(tag, ())}

        position = position | {
            "units": {id: known(unit["type"], unit) for id, unit in position["units"].items()},
            "parts": {tag: known(tag, part) for tag, part in position["parts"].items()},
        }
    return hashlib.sha256(json.dumps([_without_blanks(position), side], sort_keys=True).encode()).hexdigest()[:16]


def fields_in(units: Mapping[str, Mapping[str, Any]], parts: Mapping[str, Mapping[str, Any]]) -> dict[str, list[str]]:
    """The fields of each class that a snapshot holds, by tag."""
    records = {str(unit.get("type")): unit for unit in units.values()} | dict(parts)
    return {tag: [name for name in record if name != "type"] for tag, record in records.items()}
