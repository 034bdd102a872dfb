"""What a person can look at during play. All of it comes from the reader's view."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from areagame._cli.output import say, tell
from areagame._cli.reference import find_chart, find_rules, show_odds, show_rules, show_tables
from areagame._cli.terminal.maps import markers_in, show_map, surroundings
from areagame._cli.terminal.menu import mentions, words_of
from areagame._cli.terminal.screen import Screen
from areagame._cli.terminal.story import Story, show_score, show_sheet
from areagame._engine.game import View
from areagame._engine.status import sheets_of
from areagame._model.errors import AreagameError, hint, match
from areagame._model.state import Unit
from areagame._model.text import listed
from areagame._session import teaching

_MOST_NAMED = 8
_MOST_DEEDS = 3


def status(screen: Screen, typed: str = "") -> None:
    view = screen.session.view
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
    totals = view.scores()
    goals = {side: f" of {goal:g}" for side, goal in teaching.goals(view).items() if totals.get(side, 0) <= goal}
    scores = ", ".join(f"{side} {points:g}{goals.get(side, '')}" for side, points in totals.items())
    return f"{view.heading}. Score: {scores}" if scores else view.heading


def score(screen: Screen, typed: str) -> None:
    view = screen.session.view
    show_score(view.score(), view.scores())


def log(screen: Screen, typed: str) -> None:
    events = screen.with_asides()
    if not typed and screen.latest:
        found = screen.with_asides(max(len(screen.session.log()) - len(screen.latest), 0))
    elif not typed:
        found = [event for event in events if event.turn == screen.session.game.state.turn]
    elif typed.casefold() == "all":
        found = events
    elif typed in map(str, range(screen.session.game.state.turn + 1)):
        found = [event for event in events if event.turn == int(typed)]
    else:
        found = [event for event in events if event.rule == typed or mentions(event.text, typed)]
    Story(screen.session.rules, full=True).tell(found)
    if not found:
        tell("The log has nothing of that.")


def rule(screen: Screen, typed: str) -> None:
    decision = screen.session.game.decision
    show_rules(screen.session.rules, find_rules(screen.session.rules, typed or (decision.rule if decision else None)))


def odds(screen: Screen, typed: str) -> None:
    table, _, last = typed.rpartition(" ")
    try:
        modifier = int(last)
    except ValueError:
        table, modifier = typed, 0
    if table:
        show_odds(find_chart(screen.session.rules, table), modifier)
    else:
        show_tables(screen.session.rules)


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


def look(screen: Screen, typed: str) -> None:
    view = screen.session.view
    typed = typed or (view.decision.unit if view.decision else None) or ""
    if not typed:
        raise AreagameError('Name a unit or a place after "look".')
    if match(typed, view.state.units) is None and (place := find_place(view, typed)) is not None:
        _look_at_place(screen, place)
        return
    unit = find_unit(view, typed)
    where = "off the board" if unit.place is None else f"at {view.board.name(unit.place)}"
    tell(f"{unit} ({unit.id}), {unit.side}, {where}", "bold")
    counter = screen.session.rules.display.counter
    if face := counter(view, unit) if counter else None:
        marks = [f"strength {face.strength}"] * bool(face.strength) + list(face.status)
        values = ", ".join(marks or ["spent"] * face.spent)
        values = f"{face.details} ({values})" if face.details and values else face.details or values
    else:
        fields = {key: value for key, value in view.snapshot()["units"][unit.id].items() if key not in _SAID}
        values = ", ".join(f"{key} {value}" for key, value in values_in(fields))
    for line in filter(None, (values, screen.session.why_not(unit.id) and view.why_not(unit.id))):
        tell(line, lead="  ")


def _look_at_place(screen: Screen, place: str) -> None:
    view = screen.session.view
    here = view.at(place)
    tell(f"{view.board.name(place)}: {listed(here) if here else 'no units'}.", "bold")
    terrain, neighbours = surroundings(view, place)
    marks = [each.title or f"{each.icon} {each.text}".strip() for each in markers_in(view) if each.place == place]
    for lead, items in (("Terrain", terrain), ("Markers", marks), ("Next to", neighbours)):
        if items:
            tell("; ".join(items), lead=f"  {lead}: ")


_SAID = ("type", "id", "name", "side", "place", "hidden")


def values_in(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The dotted key of each value in part of a snapshot, with the value as a correction would spell it."""
    for key, value in data.items():
        if isinstance(value, dict) and value:
            yield from values_in(value, f"{prefix}{key}.")
        else:
            spelt = "none" if value is None else value if isinstance(value, str) else json.dumps(value)
            yield f"{prefix}{key}", spelt


def why(screen: Screen, typed: str) -> None:
    session, view = screen.session, screen.session.view
    if typed and match(typed, view.state.units) is None and (place := find_place(view, typed)) is not None:
        tell(reason := why_not_there(screen, place))
        if (describe := session.rules.display.ground) and (ground := describe(view, place)) not in reason:
            tell(ground)
        return
    units = [find_unit(view, typed)] if typed else [unit for unit in view.units() if unit.side == session.reader]
    reasons: dict[str, list[Unit]] = {}
    for unit in units:
        reasons.setdefault(session.why_not(unit.id), []).append(unit)
    if able := reasons.pop("", None):
        tell(f"{listed(able)} can act now.")
    for reason, held in reasons.items():
        tell(f"{listed(held)}: {reason}")
    if not units:
        tell('Name a unit after "why".')
    elif typed and units[0].side != session.reader:
        _explain_deeds(screen, units[0])


def why_not_there(screen: Screen, place: str) -> str:
    decision = screen.session.decision
    found = [option.title for option in (decision.options if decision else ()) if option.places[-1:] == (place,)]
    return f"It is on offer: {'; '.join(found)}." if found else screen.session.refusal(place)


def _explain_deeds(screen: Screen, unit: Unit) -> None:
    """Its latest moves and shots, each with what decided it."""
    log, index = screen.session.log(), screen.session.rules.index
    own = [line for line, event in enumerate(log) if event.units[:1] == (unit.id,) and not event.depth]
    for line in own[-_MOST_DEEDS:]:
        event = log[line]
        tell(event.text, "bold", lead=f"  {event.rule}  ")
        facts = {
            "Why": teaching.reason_for(log, line),
            "Chosen among": "; ".join(event.facts().get("candidates", ())),
            "The rule": index.get(event.rule, ""),
        }
        for name, fact in facts.items():
            if fact:
                tell(fact, lead=f"    {name}: ")
