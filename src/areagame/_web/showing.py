"""A table as the page's data. All of it comes from the reader's view."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import asdict

from areagame._draw.ground import Ground
from areagame._draw.scene import Scene, definitions, ground_of
from areagame._engine import replay
from areagame._engine.orders import PETTY, PHASE, offered
from areagame._engine.status import sheets_of
from areagame._engine.view import View
from areagame._model.decisions import DICE, Option
from areagame._model.errors import AreagameError, IllegalChoice
from areagame._model.events import seen_by
from areagame._model.text import percent
from areagame._players.search import Search
from areagame._rules.contributions import Order
from areagame._rules.position import Position
from areagame._web.table import Table

MOST_FRAMES = 40
Data = dict[str, Any]


def board(table: Table) -> Data:
    """What never changes in a game."""
    rules, ground = table.rules, ground_of(table.view)
    return {
        "title": rules.title,
        "description": rules.plugins[0].description,
        "variants": list(table.game.variants),
        "sides": [side.id for side in rules.sides],
        "seats": dict(table.seats),
        "rules": list(rules.index.items()),
        "phases": {phase.id: phase.name for stage in rules.stages for phase in stage},
        "backdrop": definitions() + ground.backdrop(),
        "scale": ground.scale,
        "places": _places(ground, rules.board.places),
        "measured": ground.is_measured,
    }


def _places(ground: Ground, places: Iterable[str | None]) -> Data:
    return {
        place: {"name": ground.board.name(place), "at": ground.centre(place), "outline": ground.outline(place)}
        for place in dict.fromkeys(places)
        if place is not None and place in ground.board
    }


def _points(ground: Ground, places: Iterable[str | None]) -> Data:
    """The places that are not among the board's named ones."""
    named = {*ground.board.places}
    return _places(ground, (place for place in places if place not in named))


def _scene(scene: Scene) -> Data:
    under, tokens = scene.lay_out()
    seen: Counter[str] = Counter()
    shown = []
    for token in tokens:
        name = f"unit:{token.unit}" if token.unit else f"marker:{token.place}:{token.title}"
        seen[name] += 1
        shown.append(token._asdict() | {"key": f"{name}:{seen[name]}"})
    return {"under": under, "tokens": shown, "bounds": scene.bounds}


def _option(option: Option[Any]) -> Data:
    chance = option.chance
    more = {"title": option._title, "note": option._look().note, "percent": "" if chance is None else percent(chance)}
    return option.to_dict() | more | {"of": option._look().of}


def _order(order: Order) -> Data:
    return {"id": order.id, "label": order.label, "units": order.units, "place": order.place}


def _orders(table: Table, view: View) -> Data:
    """Those worth showing beside the decision. The page asks for the rest when it needs them."""
    offers = offered(view) if table.reader and not table.game.over else {}
    in_force = [id for side, id in table.machine.head.orders if side == table.reader and id in offers]
    idle = [order for id, order in offers.items() if id not in in_force] if view.decision else []
    return {
        "in_force": [_order(offers[id]) for id in in_force],
        "suggested": [_order(order) for order in idle if order.suggested and order.answer(view) is not None],
        "phase": next((order.id for order in idle if order.id.startswith(PHASE)), None),
        "petty": next((order.id for order in idle if order.id == PETTY), None),
        "more": sum(order.id != PETTY and not order.id.startswith(PHASE) for order in idle),
    }


def state(table: Table, known: int = 0, news: int | None = None) -> Data:
    """The table now. The page has the log's first `known` lines; `news` is where in the whole log to play from."""
    view, decision, lines, log = table.view, table.decision, table.lines(), table.machine.ctx._events
    scene, known = Scene(view), min(known, len(lines))
    events = seen_by([log[number] for number in lines[known:]], table.reader)
    options = decision.options if decision else ()
    places = [*(place for option in options for place in option.places), *(event.place for event in events)]
    return {
        "stamp": table.stamp,
        "reader": table.reader,
        "awaited": table.awaited,
        "heading": view.heading,
        "scores": view.scores(),
        "score": [line._asdict() for line in view.score()],
        "sheets": [asdict(sheet) for sheet in sheets_of(view)],
        "decision": decision and decision.to_dict() | {"options": [*map(_option, options)]},
        "orders": _orders(table, view),
        "scene": _scene(scene),
        "key": [key._asdict() for key in scene.keys()],  # noqa: SIM118
        "places": _points(scene.ground, places),
        "log": {"start": known, "lines": [event.to_dict() for event in events]},
        "news": len(lines) if news is None else bisect_left(lines, news),
        "notices": table.notices(),
        "trouble": table.trouble,
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "result": view.result and view.result.to_dict() | {"seed": str(table.game.seed), "luck": _luck(table)},
    }


def _luck(table: Table) -> list[Data]:
    """For each side, the successes that its rolls gave against those that the odds promised."""
    sides: dict[str, Data] = {}
    for event in table.game.events:
        for roll in event._facts().get("luck", ()):
            total = sides.setdefault(roll["side"], {"side": roll["side"], "rolls": 0, "expected": 0, "got": 0})
            total["rolls"] += 1
            total["expected"] += roll["expected"]
            total["got"] += roll["got"]
    return [sides[side.id] for side in table.rules.sides if side.id in sides]


def frames(table: Table, start: int, count: int) -> list[Data | None]:
    """The map at each of some lines of the reader's log.

    A frame that looks like the one before is None, and a token that has not changed is only its key.
    """
    lines = table.lines()[start : start + min(count, MOST_FRAMES)]
    if not lines:
        return []
    table.reach_back_to(lines[0])
    found: dict[int, Data] = {}
    contents: object = None
    tokens: Data = {}

    def look(line: int, position: Position) -> None:
        nonlocal contents, tokens
        if line not in lines:
            return
        try:
            scene = Scene(position)
            frame = None if scene.contents() == contents else _scene(scene)
        except Exception:  # a display has only to make sense of a position at a decision, and this is mid-rule
            return
        if frame is not None:
            contents, earlier, tokens = scene.contents(), tokens, {each["key"]: each for each in frame["tokens"]}
            found[line] = frame | {
                "tokens": [key if earlier.get(key) == each else each for key, each in tokens.items()]
            }

    replay.watch(table.machine, range(lines[0], lines[-1] + 1), table.reader, look)
    return [found.get(line) for line in lines]


def orders(table: Table) -> Data:
    """Every order of the scenario's that the reader could give now."""
    view = table.view
    in_force = {id for side, id in table.machine.head.orders if side == table.reader}
    idle = [order for order in view.orders() if order.id not in in_force] if view.decision else []
    return {"orders": [*map(_order, idle)], "places": _points(ground_of(view), (order.place for order in idle))}


def why_not(table: Table, id: str) -> str:
    """Why a unit has no option. Where the scenario does not say, what can be told from the decision."""
    view, decision = table.view, table.decision
    unit = view.unit(id)
    if view.result is not None:
        return "The game is over."
    if decision and (decision.unit == id or any(option.unit == id for option in decision.options)):
        return ""
    if reason := view.why_not(id):
        return reason
    if unit.side != table.reader:
        return f"It belongs to the {unit.side} side."
    if decision is None or decision.side == DICE:
        return "The dice come first."
    if decision.unit in view.state.units:
        return f"This decision is about {view.state.units[decision.unit]} ({decision.rule})."
    return f"It has no part in this decision ({decision.rule}): {decision.prompt}"


def point(table: Table, id: str) -> Data:
    """The move to a point of a measured table, or why there is none."""
    if table.decision is None:
        raise AreagameError("It is not for you to decide now.")
    try:
        return {"option": _option(table.decision.option(id))}
    except IllegalChoice as refusal:
        return {"refusal": str(refusal)}


def hint(table: Table) -> Data:
    option = table.advice()
    return _hint(table.view, option, option._reason)


def searched_hint(view: View) -> Data:
    """It may take many seconds."""
    advice = Search().advise(view)
    return _hint(view, advice.option, advice.reason) | {"overrules": advice.overrules}


def _hint(view: View, option: Option[Any], reason: str) -> Data:
    return {"option": _option(option), "reason": reason, "places": _points(ground_of(view), option.places)}
