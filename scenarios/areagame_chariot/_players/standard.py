"""The players: `standard`, for either side, and `hiding`."""

from areagame import View, kit
from areagame_chariot._components import BRITISH
from areagame_chariot._players import british, german
from areagame_chariot._players.tactics import Answer

_BRITISH, _GERMAN, _HIDING = map(kit.by_kind, (british.CHOOSERS, german.CHOOSERS, british.CHOOSERS | british.HIDING))


def standard(view: View) -> Answer:
    return (_BRITISH if view.side == BRITISH else _GERMAN)(view)


def hiding(view: View) -> Answer:
    """Commandos who attack no target, hole up by an exit, and leave at the last moment. As the Germans, `standard`."""
    return (_HIDING if view.side == BRITISH else _GERMAN)(view)
