"""The page's side of the printed board: what can be corrected, and the changes that a player sends."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from areagame._engine.requests import labelled
from areagame._model.errors import resolve
from areagame._session import assisting
from areagame._session.session import Session
from areagame._web.folder import Folder
from areagame._web.uploads import Upload, house_rules

_FIXED = ("type", "id", "name", "side")


def edition(session: Session) -> str:
    """Differs once the rules do, and the page must then fetch its board again."""
    changes = [entry.note for entry in session.game.history.entries() if entry.kind == "rules"]
    return hashlib.sha256(json.dumps(changes).encode()).hexdigest()[:16]


def _typed(values: Mapping[str, Any], left_out: tuple[str, ...] = ()) -> list[tuple[str, str]]:
    """As a person would type them."""
    shown = ((name, value) for name, value in values.items() if name not in left_out)
    return [(name, "none" if it is None else it if isinstance(it, str) else json.dumps(it)) for name, it in shown]


def choices(session: Session) -> dict[str, Any]:
    view, hands = session.view, session.game.machine.hands
    data, is_mine = view.snapshot(), hands.dice == ",".join(sorted(session.people))
    units = [
        {"id": unit.id, "name": unit.name, "place": unit.place, "values": _typed(data["units"][unit.id], _FIXED)}
        for unit in view.units()
    ]
    gone = assisting.departed(session.game, session.reader).values()
    return {
        "dice": assisting.MINE if is_mine else hands.dice,
        "draws": hands.draws,
        "turn": view.turn,
        "units": units,
        "gone": [{"id": unit.id, "name": unit.name, "place": unit.place} for unit in gone],
        "parts": [{"id": tag, "values": _typed(part)} for tag, part in data["parts"].items()],
        "places": [(place, labelled(view.board, place)) for place in view.board.places],
    }


def correct(session: Session, key: str, typed: str) -> None:
    session.correct(key, assisting.typed_value(typed.strip(), assisting.value_at(session.view.snapshot(), key)))


def bring(session: Session, id: str, values: Mapping[str, str], is_copy: bool) -> None:
    known = assisting.departed(session.game, session.reader) | (session.view.state.units if is_copy else {})
    model = known[resolve(id, known, "There is no unit")]
    session.correct(*assisting.recruit(session.game, model, values, is_copy))


def change_rules(session: Session, folder: Folder, files: tuple[Upload, ...]) -> None:
    with house_rules(folder, files) as paths:
        session.change_rules(paths)
