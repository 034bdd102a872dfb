"""Corrections as a person types them."""

import json
from typing import Any

from areagame._cli.output import tell
from areagame._cli.terminal.looking import find_place, find_unit, values_in
from areagame._cli.terminal.screen import Screen
from areagame._cli.terminal.story import show_sheet
from areagame._model.errors import AreagameError, fold
from areagame._model.picture import Sheet

_USAGE = """\
correct UNIT              lists its values
correct UNIT FIELD = X    sets one, such as its place
correct UNIT = none       removes the unit
correct parts             lists the tracks, piles and the rest
correct KEY = X           sets one of those
correct turn = N          moves the turn marker"""
_FIXED = ("type", "id", "name", "side")
_WORDS = {"none": None, "true": True, "yes": True, "false": False, "no": False}


def correct(screen: Screen, typed: str) -> None:
    if not typed:
        for line in _USAGE.splitlines():
            tell(line, lead="  ")
        return
    subject, equals, value = (part.strip() for part in typed.partition("="))
    view = screen.session.view
    known = dict(values_in(view.snapshot()))
    key = _key(screen, subject)
    if not equals:
        rows = [(each, now) for each, now in known.items() if f"{each}.".startswith(f"{key}.")]
        rows = [(each, now) for each, now in rows if key.startswith("parts") or each.rpartition(".")[2] not in _FIXED]
        if not rows:
            raise AreagameError(f'There is no value "{key}". To set one, type: correct KEY = VALUE')
        show_sheet(Sheet("Set one with: correct KEY = VALUE", (), tuple(rows)))
    elif key.startswith("units.") and key.endswith(".place") and fold(value) != "none":
        screen.session.correct(key, find_place(view, value) or value)
    else:
        screen.session.correct(key, _value(value, _now(view.snapshot(), key)))


def _key(screen: Screen, subject: str) -> str:
    """The dotted key for "Ann", "Ann strength" or a key itself. It names no unit that the reader cannot see."""
    view = screen.session.view
    if subject == "turn" or subject.partition(".")[0] == "parts":
        return subject
    if subject.startswith("units."):
        rest = subject.removeprefix("units.")
        if any(f"{rest}.".startswith(f"{id}.") for id in view.state.units):
            return subject
        subject = rest.replace(".", " ", 1)
    try:
        return f"units.{find_unit(view, subject).id}"
    except AreagameError:
        if key := _of_a_part(view.snapshot()["parts"], subject):
            return key
        name, _, field = subject.rpartition(" ")
        if not name:
            raise
    return f"units.{find_unit(view, name).id}.{field.casefold()}"


def _of_a_part(parts: dict[str, dict[str, Any]], subject: str) -> str | None:
    """The key for "fort", "fort food" or "food", if just one fits."""
    names: list[tuple[str, tuple[str, ...]]] = [(f"parts.{tag}", (tag,)) for tag in parts]
    names += [(f"parts.{tag}.{field}", (field, f"{tag} {field}")) for tag, part in parts.items() for field in part]
    found = [key for key, spellings in names if fold(subject.replace(".", " ")) in map(fold, spellings)]
    return found[0] if len(found) == 1 else None


def _now(data: Any, key: str) -> object:
    for step in key.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def _value(typed: str, now: object) -> object:
    """Text stays text where the value is text now, since an id may look like a number."""
    if fold(typed) in _WORDS and (fold(typed) == "none" or not isinstance(now, str)):
        return _WORDS[fold(typed)]
    if isinstance(now, str):
        return typed.strip('"')
    try:
        return json.loads(typed)
    except (ValueError, RecursionError):
        return typed
