"""What a bot remembers. It travels with its answers, so it follows the game through an undo, a copy or a save."""

import json
from typing import Any

from attrs import asdict, define, field

from areagame._content.typed import REACHED_IN_PLAY, structure
from areagame._engine.game import View
from areagame._model.errors import AreagameError
from areagame._model.options import Option


@define
class Memory:
    work: int = 0
    """Spent on imagined games so far."""
    plans: dict[str, tuple[str, int]] = field(factory=dict)
    """A unit and the last turn of each order that it has given itself, by id, newest first."""

    def attached(self, option: Option[Any], reason: str) -> Option[Any]:
        answer = option.because(reason, option.rule)
        answer.memo = json.dumps(asdict(self), separators=(",", ":"))
        return answer


def recalled(view: View) -> Memory:
    for link in view.history.back():
        if (entry := link.entry) is None:
            continue
        if entry.kind == "imagine" and entry.side != view.side:  # whoever imagined this game could not know
            break
        if entry.memo and entry.side == view.side:
            try:
                memory: Memory = structure(json.loads(entry.memo), Memory, {}, numbers=REACHED_IN_PLAY)
            except (ValueError, AreagameError):  # a damaged save still holds the game
                break
            return memory
    return Memory()
