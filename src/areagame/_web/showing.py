"""A session as the page's data. All of it comes from the reader's view."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from attrs import asdict

from areagame._bots.knowledge import EXPERT
from areagame._draw.ground import Ground
from areagame._draw.icons import icon, known
from areagame._draw.scene import Scene, definitions, ground_of
from areagame._engine.game import View
from areagame._engine.orders import PETTY, PHASE, offered
from areagame._engine.status import sheets_of
from areagame._model.errors import AreagameError, IllegalChoice, blamed_on
from areagame._model.events import Event
from areagame._model.options import Option
from areagame._model.text import percent
from areagame._rules.orders import Order
from areagame._rules.viewpoint import Viewpoint
from areagame._session import teaching
from areagame._session.session import Session
from areagame._web.beside import edition
from areagame._web.folder import shown
from areagame._web.open_games import OpenGame

MOST_FRAMES = 40
Data = dict[str, Any]


def board(game: OpenGame) -> Data:
    """What changes only with the rules."""
    session = game.session
    rules, ground = session.rules, ground_of(session.view)
    return {
        "identity": game.identity,
        "edition": edition(session),
        "standard": session.standard,
        "expert": EXPERT in session.rules.trained,
        "title": rules.title,
        "description": rules.plugins[0].description,
        "variants": list(session.game.variants),
        "sides": [side.id for side in rules.sides],
        "seats": dict(session.seats),
        "rules": list(rules.index.items()),
        "phases": {phase.id: phase.name for stage in rules.stages for phase in stage},
        "backdrop": definitions() + ground.backdrop(),
        "scale": ground.scale,
        "places": _places(ground, rules.board.places),
        "measured": ground.is_measured,
        "turn": rules.guide.turn_title,
        "good_rolls": rules.guide.good_rolls,
        "terms": [*teaching.terms(rules).items()],
        "glossary": [*rules.guide.terms.items()],
        "faces": [(word, _face(face)) for word, face in rules.guide.faces.items()],
    }


def _face(face: str) -> Data:
    return {"picture": icon(face, 0, 0, 1, "currentColor")} if known(face) else {"text": face}


def _score(view: Viewpoint) -> Data:
    return {"scores": view.scores(), "score": [line._asdict() for line in view.score()]}


def _lines(session: Session, log: list[Event], start: int) -> list[Data]:
    return [
        log[line].to_dict() | detail._asdict() | {"reason": teaching.reason_for(log, line)}
        for line, detail in enumerate(session.details(start), start)
    ]


def _places(ground: Ground, places: Iterable[str | None]) -> Data:
    return {
        place: {
            "name": ground.board.name(place),
            "at": ground.centre(place),
            "outline": ground.outline(place),
            "bounded": ground.is_outlined(place),
        }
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
    drawn = []
    for token in tokens:
        name = f"unit:{token.unit}" if token.unit else f"marker:{token.place}:{token.title}"
        seen[name] += 1
        drawn.append(token._asdict() | {"key": f"{name}:{seen[name]}"})
    return {"under": under, "tokens": drawn, "bounds": scene.bounds}


def _option(option: Option[Any]) -> Data:
    chance = option.chance
    more = {"title": option.title, "note": option.outlook.note, "percent": "" if chance is None else percent(chance)}
    return option.to_dict() | more | {"of": option.outlook.of}


def _order(order: Order) -> Data:
    return {"id": order.id, "label": order.label, "units": order.units, "place": order.place}


def _orders(session: Session, view: View) -> Data:
    """Those worth showing beside the decision. The page asks for the rest when it needs them."""
    offers = offered(view) if session.reader and not session.game.over else {}
    in_force = [order.id for order in session.orders(in_force=True)]
    idle = [order for id, order in offers.items() if id not in in_force] if view.decision else []
    return {
        "in_force": [_order(offers[id]) for id in in_force],
        "suggested": [_order(order) for order in idle if order.suggested and order.answer(view) is not None],
        "phase": next((order.id for order in idle if order.id.startswith(PHASE)), None),
        "petty": next((order.id for order in idle if order.id == PETTY), None),
        "more": sum(order.id != PETTY and not order.id.startswith(PHASE) for order in idle),
    }


def state(game: OpenGame, known: int = 0, news: int = 0) -> Data:
    """The game now. The page has the log's first `known` lines, and is to play out its last `news`."""
    session = game.session
    view, decision, log = session.view, session.decision, session.log()
    scene, known = Scene(view), min(known, len(log))
    lines = _lines(session, log, known)
    asides = [event.to_dict() | {"before": before} for before, event in session.asides(known)]
    session.news()  # the page has it all from here on
    options = decision.options if decision else ()
    places = [place for option in options for place in option.places]
    places += [place for line in lines for place in (line["place"], *line["path"])]
    return {
        "name": game.name,
        "file": game.file and shown(game.file),
        "stamp": session.stamp,
        "edition": edition(session),
        "reader": session.reader,
        "awaited": session.awaited,
        "heading": view.heading,
        **_score(view),
        "sides": {unit.id: unit.side for unit in view.units()},
        "goals": teaching.goals(view),
        "briefing": teaching.briefing(view, session.people),
        "note": decision and teaching.note(session.rules, decision),
        "is_new": not any(entry.side in session.people for entry in session.game.history.entries()),
        "sheets": [asdict(sheet) for sheet in sheets_of(view)],
        "decision": decision and decision.to_dict() | {"options": [*map(_option, options)]},
        "orders": _orders(session, view),
        "scene": _scene(scene),
        "ground": teaching.ground(view),
        "key": [key._asdict() for key in scene.keys()],  # noqa: SIM118
        "places": _points(scene.ground, places),
        "log": {"start": known, "lines": lines, "asides": asides},
        "news": len(log) - news,
        "notices": session.notices(),
        "trouble": session.trouble and f"{session.trouble} Download the save to keep this game.",
        "can_undo": session.can_undo,
        "first_undoable": session.first_undoable,
        "can_redo": session.can_redo,
        "result": view.result and view.result.to_dict() | {"seed": str(session.game.seed), "luck": _luck(session)},
    }


def _luck(session: Session) -> list[Data]:
    """For each side, the successes that its rolls gave against those that the odds promised."""
    rolls = [roll for event in session.game.events for roll in event.facts().get("luck", ())]
    return [
        {"side": side.id, "rolls": len(own)} | {key: sum(roll[key] for roll in own) for key in ("expected", "got")}
        for side in session.rules.sides
        if (own := [roll for roll in rolls if roll["side"] == side.id])
    ]


def frames(session: Session, start: int, count: int) -> list[Data | None]:
    """The map and the score at each of some lines of the reader's log.

    A frame that looks like the one before is None, and a token that has not changed is only its key.
    """
    lines = range(start, min(start + min(count, MOST_FRAMES), len(session.log())))
    found: dict[int, Data] = {}
    contents: object = None
    tokens: Data = {}

    def look(line: int, position: Viewpoint) -> None:
        nonlocal contents, tokens
        try:
            scene, score = Scene(position), _score(position)
            frame = None if (scene.contents(), score) == contents else _scene(scene) | score
        except Exception:  # a display has only to make sense of a position at a decision, and this is mid-rule
            return
        if frame is not None:
            contents = scene.contents(), score
            earlier, tokens = tokens, {each["key"]: each for each in frame["tokens"]}
            found[line] = frame | {
                "tokens": [key if earlier.get(key) == each else each for key, each in tokens.items()]
            }

    session.watch(lines, look)
    return [found.get(line) for line in lines]


def orders(session: Session) -> Data:
    """Every order of the scenario's that the reader could give now."""
    view = session.view
    in_force = {order.id for order in session.orders(in_force=True)}
    idle = [order for order in view.orders() if order.id not in in_force] if view.decision else []
    return {"orders": [*map(_order, idle)], "places": _points(ground_of(view), (order.place for order in idle))}


def point(session: Session, id: str) -> Data:
    """The move to a point of a measured table, or why there is none."""
    if session.decision is None:
        raise AreagameError("It is not for you to decide now.")
    try:
        return {"option": _option(session.decision.option(id))}
    except IllegalChoice as refusal:
        return {"refusal": str(refusal)}


def hint(session: Session, player: str, is_wanted: Callable[[], bool]) -> Callable[[], Data]:
    """Returns the thinking, which may take many seconds, and needs the session no more."""
    think, ground, scenario = session.hint(player, is_wanted), ground_of(session.view), session.rules.id

    def thought() -> Data:
        with blamed_on(scenario, "to give a hint"):
            advice = think()
            return advice._asdict() | {
                "option": _option(advice.option),
                "places": _points(ground, advice.option.places),
            }

    return thought
