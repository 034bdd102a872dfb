"""The players: `standard`, for either side, and `hiding`."""

from collections.abc import Callable
from functools import partial

from areagame import Decision, View, kit
from areagame_chariot._components import BRITISH
from areagame_chariot._players import british, german
from areagame_chariot._players.british import commando
from areagame_chariot._players.missions import is_time_to_go, refuge
from areagame_chariot._players.tactics import Answer

Answers = dict[str, Callable[[View, Decision], Answer] | str]

EITHER_SIDE: Answers = {
    "destination": "it is the first of the ways toward its goals",
    "return-fire": "firing back costs no activation",
    "charged": "it takes the first answer that is open to it",
}
RAIDING: Answers = EITHER_SIDE | {
    "primary": british.assign,
    "hot-spot": british.land,
    "activate": british.next_unit,
    "action": lambda view, decision: british.follow_mission(view, decision, commando(view, decision)),
    "get-clear": british.get_clear,
    "reaction": british.react,
}
HIDING: Answers = RAIDING | {
    "hot-spot": lambda view, decision: decision.option(refuge(view).exit).because("it is the nearest to cover"),
    "action": lambda view, decision: british.hole_up(view, decision, commando(view, decision)),
    "reaction": partial(british.react, is_free=lambda view, squad: not is_time_to_go(view, squad)),
}
DEFENDING: Answers = EITHER_SIDE | {
    "leader": lambda view, decision: view.pick(decision.options).because("by chance, so that the enemy cannot guess"),
    "sentry": "any of the targets may be attacked",
    "activate": german.next_unit,
    "action": german.act,
    "reaction": german.react,
    "searchlight": german.light,
    "hot-spot": german.entry,
    "road": german.entry,
    "brigade": german.column,
}
_BRITISH, _GERMAN, _HIDING = map(kit.by_kind, (RAIDING, DEFENDING, HIDING))


def standard(view: View) -> Answer:
    return (_BRITISH if view.side == BRITISH else _GERMAN)(view)


def hiding(view: View) -> Answer:
    """Commandos who attack no target, hole up by an exit, and leave at the last moment. As the Germans, `standard`."""
    return (_HIDING if view.side == BRITISH else _GERMAN)(view)
