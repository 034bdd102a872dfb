"""Corrections as a person types them."""

import re
from typing import Any

from areagame._cli.output import tell
from areagame._cli.terminal.looking import find_place, find_unit, values_in
from areagame._cli.terminal.menu import mentions
from areagame._cli.terminal.screen import Screen
from areagame._cli.terminal.story import show_sheet
from areagame._model.errors import AreagameError, fold, hint
from areagame._model.picture import Sheet
from areagame._session import assisting

_USAGE = """\
correct UNIT              lists its values
correct UNIT FIELD = X    sets one, such as its place
correct UNIT = none       removes the unit
correct return            lists the units that are out of play
correct return UNIT = X   brings one back, at the place X
correct add UNIT = X      adds a counter like that one, at X
correct parts             lists the tracks, piles and the rest
correct KEY = X           sets one of those
correct turn = N          moves the turn marker"""
_FIXED = ("type", "id", "name", "side")


def correct(screen: Screen, typed: str) -> None:
    if not typed:
        for line in _USAGE.splitlines():
            tell(line, lead="  ")
        return
    subject, equals, value = (part.strip() for part in typed.partition("="))
    verb, _, named = subject.partition(" ")
    if verb.casefold() in ("return", "add"):
        _bring(screen, named.strip(), value, is_copy=verb.casefold() == "add")
        return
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
        screen.session.correct(key, assisting.typed_value(value, assisting.value_at(view.snapshot(), key)))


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


def _bring(screen: Screen, named: str, typed: str, is_copy: bool) -> None:
    """`typed` is a place, some values, or both: "315, strength = 2"."""
    session = screen.session
    gone = assisting.departed(session.game, session.reader)
    if not named:
        show_sheet(Sheet("Out of play", (), tuple((id, unit.name) for id, unit in gone.items())))
        return
    known = gone | (session.view.state.units if is_copy else {})
    found = [id for id, unit in known.items() if fold(named) in (fold(id), fold(unit.name))]
    found = found or [id for id, unit in known.items() if mentions(unit.name, named)]
    if len(found) != 1:
        among = "unit" if is_copy else "unit out of play"
        raise AreagameError(
            f'{"More than one" if found else "No"} {among} is called "{named}". {hint(named, found or known)}'
        )
    pairs = (part.rpartition("=") for part in re.split(r",(?=[^,=]*=)", typed) if part.strip())
    values = {name.strip() or "place": value.strip() for name, _, value in pairs}
    if "place" in values:
        values["place"] = find_place(session.view, values["place"]) or values["place"]
    session.correct(*assisting.recruit(session.game, known[found[0]], values, is_copy))
