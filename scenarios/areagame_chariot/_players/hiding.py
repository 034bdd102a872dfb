"""The `hiding` player: commandos who attack no target, hole up together by an exit, and leave at the last moment."""

from areagame import View
from areagame_chariot._components import BRITISH
from areagame_chariot._players import british
from areagame_chariot._players.missions import is_time_to_go, refuge
from areagame_chariot._players.standard import standard


def hiding(view: View) -> british.Answer:
    """A yardstick for whether the raid pays. As the Germans it is `standard`."""
    decision = view.decision
    assert decision is not None
    if view.side == BRITISH:
        if decision.kind == "hot-spot":
            return refuge(view).exit
        if decision.kind == "action":
            return british.hole_up(view, decision, british.commando(view, decision))
        if decision.kind == "reaction":
            return british.react(view, decision, lambda view, squad: not is_time_to_go(view, squad))
    return standard(view)
