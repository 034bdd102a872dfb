"""The `standard` player, for either side."""

from typing import Any

from areagame import Option, View
from areagame_chariot._components import BRITISH
from areagame_chariot._players.british import british
from areagame_chariot._players.german import german


def standard(view: View) -> Option[Any] | str:
    assert view.decision is not None
    return (british if view.side == BRITISH else german)(view, view.decision)
