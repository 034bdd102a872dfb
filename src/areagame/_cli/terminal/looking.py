"""What a person can look at during play. All of it comes from the reader's view."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from areagame._cli.output import say, tell
from areagame._cli.reference import find_chart, find_rules, show_odds, show_rules, show_tables
from areagame._cli.terminal.maps import show_map
from areagame._cli.terminal.menu import mentions, words_of
from areagame._cli.terminal.sitting import Sitting
from areagame._cli.terminal.story import Story, show_score, show_sheet
from areagame._engine.status import sheets_of
from areagame._engine.view import View
from areagame._model.errors import AreagameError, hint, match
from areagame._model.state import Unit
from areagame._model.text import listed

_MOST_NAMED = 8


def status(sitting: Sitting, typed: str = "") -> None:
    view = sitting.view
    sheets = sheets_of(view)
    if typed:
        found = [sheet for sheet in sheets if mentions(sheet.title, typed)]
        if not found:
            raise AreagameError(f'There is no sheet "{typed}". {hint(typed, (sheet.title for sheet in sheets))}')
    else:
        found = [sheet for sheet in sheets if sheet.rows and not sheet.on_request]
        say()
        tell(headline(view), "bold reverse")
    for sheet in found:
        say()
        show_sheet(sheet)
    if not typed and (others := [sheet.title for sheet in sheets if sheet.on_request]):
        tell(f'With "status" and a word of its title: {"; ".join(others)}.', "dim")
    if not typed:
        show_map(view)


def headline(view: View) -> str:
    scores = ", ".join(f"{side} {points:g}" for side, points in view.scores().items())
    return f"{view.heading}. Score: {scores}" if scores else view.heading


def score(sitting: Sitting, typed: str) -> None:
    view = sitting.view
    show_score(view.score(), view.scores())


def log(sitting: Sitting, typed: str) -> None:
    events = sitting.events()
    if not typed:
        found = sitting.latest or [event for event in events if event.turn == sitting.game.state.turn]
    elif typed.casefold() == "all":
        found = events
    elif typed in map(str, range(sitting.game.state.turn + 1)):
        found = [event for event in events if event.turn == int(typed)]
    else:
        found = [event for event in events if event.rule == typed or mentions(event.text, typed)]
    Story(sitting.rules, full=True).tell(found)
    if not found:
        tell("The log has nothing of that.")


def rule(sitting: Sitting, typed: str) -> None:
    decision = sitting.game.decision
    show_rules(sitting.rules, find_rules(sitting.rules, typed or (decision.rule if decision else None)))


def odds(sitting: Sitting, typed: str) -> None:
    table, _, last = typed.rpartition(" ")
    try:
        modifier = int(last)
    except ValueError:
        table, modifier = typed, 0
    if table:
        show_odds(find_chart(sitting.rules, table), modifier)
    else:
        show_tables(sitting.rules)


def find_unit(view: View, typed: str) -> Unit:
    """A unit that the reader knows of, by its id or by words of its name."""
    units = view.state.units
    if (id := match(typed, units)) is not None:
        return units[id]
    found = [unit for unit in units.values() if words_of(unit.name) == words_of(typed)]
    found = found or [unit for unit in units.values() if mentions(f"{unit.name} {unit.id}", typed)]
    if len(found) > 1:
        some = ", ".join(f"{unit} ({unit.id})" for unit in found[:_MOST_NAMED])
        raise AreagameError(f'"{typed}" could be {some}{", ..." if len(found) > _MOST_NAMED else "."}')
    if not found:
        raise AreagameError(f'There is no unit "{typed}". {hint(typed, units)}')
    return found[0]


def find_place(view: View, typed: str) -> str | None:
    """A place by its id or its whole name."""
    board = view.board
    named = [place for place in board.places if words_of(board.name(place)) == words_of(typed)]
    return typed if typed in board else match(typed, board.places) or (named[0] if len(named) == 1 else None)


def look(sitting: Sitting, typed: str) -> None:
    view = sitting.view
    typed = typed or (view.decision.unit if view.decision else None) or ""
    if not typed:
        raise AreagameError('Name a unit or a place after "look".')
    if match(typed, view.state.units) is None and (place := find_place(view, typed)) is not None:
        here = view.at(place)
        tell(f"{view.board.name(place)}: {listed(here) if here else 'no units'}.")
        return
    unit = find_unit(view, typed)
    where = "off the board" if unit.place is None else f"at {view.board.name(unit.place)}"
    tell(f"{unit} ({unit.id}), {unit.side}, {where}", "bold")
    counter = view._rules.display.counter
    face = counter(view, unit) if counter else None
    fields = {key: value for key, value in view.snapshot()["units"][unit.id].items() if key not in _SAID}
    if face and face.details:
        marks = [f"strength {face.strength}"] * bool(face.strength) + list(face.status)
        tell(f"{face.details} ({', '.join(marks)})" if marks else face.details, lead="  ")
    elif fields:
        tell(", ".join(f"{key} {value}" for key, value in values_in(fields)), lead="  ")
    if reason := view.why_not(unit.id):
        tell(reason, lead="  ")


_SAID = ("type", "id", "name", "side", "place", "hidden")


def values_in(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The dotted key of each value in part of a snapshot, with the value as a correction would spell it."""
    for key, value in data.items():
        if isinstance(value, dict) and value:
            yield from values_in(value, f"{prefix}{key}.")
        else:
            spelt = "none" if value is None else value if isinstance(value, str) else json.dumps(value)
            yield f"{prefix}{key}", spelt


def why(sitting: Sitting, typed: str) -> None:
    view = sitting.view
    units = [find_unit(view, typed)] if typed else [unit for unit in view.units() if unit.side == sitting.reader]
    reasons: dict[str, list[Unit]] = {}
    for unit in units:
        if reason := view.why_not(unit.id):
            reasons.setdefault(reason, []).append(unit)
    for reason, held in reasons.items():
        tell(f"{listed(held)}: {reason}")
    if not reasons:
        tell(f"The rules give no reason why {units[0] if typed else 'any unit of yours'} cannot act.")
