"""A save as TOML text, and back."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import tomli_w

from areagame._content.files import SAVES, parse_toml
from areagame._content.kinds import HEADING, SAVE, kind_of
from areagame._content.typed import structure
from areagame._model.errors import AreagameError, fold
from areagame._model.marks import Within
from areagame._saves.format import FORMAT

_ORDER = "<order>"
_CUT_OFF = "the save is cut off: its [end] is missing."
_ROOM_FOR_NOTES = 10_000


def data_of(text: str, origin: str) -> dict[str, Any]:
    if kind_of(text) == SAVE and "[end]" not in text.casefold():
        raise AreagameError(f"{origin}: {_CUT_OFF}")
    data: dict[str, Any] = _in_order(parse_toml(text, origin, SAVES))
    folded = {fold(key): value for key, value in data.items()}
    return folded if len(folded) == len(data) else data


def check_whole(data: Mapping[str, Any]) -> None:
    """Refuses all but a whole save in a format that this version reads."""
    if "format" not in data:
        raise AreagameError("it is not a saved game: it has no format number. House rules are given to a new game.")
    if structure(data["format"], Annotated[int, Within(1)], {}, ("format",)) > FORMAT:
        raise AreagameError(f"it is in format {data['format']}, from a newer areagame. This one reads up to {FORMAT}.")
    if not isinstance(end := data.get("end"), dict) or list(end.values()) != [True]:
        raise AreagameError(_CUT_OFF)


def toml(data: Mapping[str, Any]) -> str:
    return tomli_w.dumps({key: _with_order(item) for key, item in data.items()}) + "\n"


def joined(*parts: str) -> str:
    text = "".join([f"{HEADING}\n", *parts, toml({"end": {"whole": True}})])
    SAVES.check_size(len(text.encode(errors="replace")) + _ROOM_FOR_NOTES, "This game cannot be saved")
    return text


def _with_order(data: Any) -> Any:
    """TOML puts a table's plain values before its tables. Order settles ties in play, so then it is noted."""
    if isinstance(data, list):
        return [_with_order(item) for item in data]
    if not isinstance(data, dict):
        return data
    ranks = [2 if isinstance(item, dict) else _holds_tables(item) for item in data.values()]
    is_kept = ranks == sorted(ranks) and ranks.count(1) < 2
    noted = {f"<{key}" if _is_like_order(key) else key: _with_order(item) for key, item in data.items()}
    return noted if is_kept else noted | {_ORDER: list(noted)}


def _is_like_order(key: str) -> bool:
    return key.startswith("<") and key.endswith(_ORDER)


def _holds_tables(item: object) -> bool:
    return isinstance(item, list) and bool(item) and isinstance(item[0], dict)


def _in_order(data: Any) -> Any:
    if isinstance(data, list):
        return [_in_order(item) for item in data]
    if not isinstance(data, dict):
        return data
    noted = data.pop(_ORDER, None)
    keys = [*(key for key in map(str, noted) if key in data), *data] if isinstance(noted, list) else data
    return {key[1:] if _is_like_order(key) else key: _in_order(data[key]) for key in dict.fromkeys(keys)}


class Rows:
    """The text of an array of tables that mostly grows, kept so that an autosave spells only what is new."""

    def __init__(self, name: str, data: Callable[[Any], dict[str, Any]]) -> None:
        self._name, self._data = name, data
        self._items: Sequence[object] = ()
        self._texts: list[str] = []

    def text(self, items: Sequence[object]) -> str:
        same = next((n for n, (old, new) in enumerate(zip(self._items, items, strict=False)) if old is not new), None)
        same = min(len(items), len(self._items)) if same is None else same
        # A table becomes an item of an array by a second pair of brackets.
        tables = (tomli_w.dumps({self._name: self._data(item)}) for item in items[same:])
        self._texts[same:] = ["[" + table.replace("]", "]]", 1) + "\n" for table in tables]
        self._items = items
        return "".join(self._texts)
