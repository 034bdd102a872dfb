"""The kinds of decision in a game, with their verbs and the types of their values, as trial games show them."""

import sys
import types
from collections.abc import Iterator
from itertools import cycle

from attrs import define, field

from areagame._bots.pacing import played_out
from areagame._bots.playing import named
from areagame._engine.game import start
from areagame._engine.machine import Setup
from areagame._engine.orders import at_random
from areagame._model.decisions import Decision

MOST_GAMES = 400
QUIET_GAMES = 40
"""It stops after so many games in a row have shown nothing new."""


@define
class Kind:
    example: str
    """One of its prompts."""
    sides: set[str] = field(factory=set)
    rules: set[str] = field(factory=set)
    verbs: dict[str, set[type]] = field(factory=dict)

    def note(self, decision: Decision) -> None:
        self.sides.add(decision.side)
        self.rules.add(decision.rule)
        for option in decision.options:
            self.verbs.setdefault(option.verb, set()).add(type(option.value))

    def to_dict(self) -> dict[str, object]:
        verbs = {verb: sorted(map(importable_name, kinds)) for verb, kinds in self.verbs.items()}
        return {"sides": sorted(self.sides), "rules": sorted(self.rules), "example": self.example, "verbs": verbs}


def vocabulary(setup: Setup) -> tuple[dict[str, Kind], int]:
    """The kinds by name, and the number of games that it took."""
    kinds: dict[str, Kind] = {}
    known = last_news = games = 0
    bots = cycle([at_random, *(named(name, setup.rules) for name in setup.rules.players)])
    while games < min(MOST_GAMES, last_news + QUIET_GAMES):
        games += 1
        for _, decision, _ in played_out(start(setup._replace(seed=games)), next(bots)):
            if decision.kind not in kinds:
                kinds[decision.kind] = Kind(decision.prompt)
            kinds[decision.kind].note(decision)
        if (now := sum(len(each) for kind in kinds.values() for each in kind.verbs.values())) > known:
            known, last_news = now, games
    return kinds, games


def importable_name(kind: type) -> str:
    """By the nearest public module that has it, such as `areagame_chariot.Move`."""
    if kind.__module__ == "builtins":
        return "None" if kind is types.NoneType else kind.__name__
    homes = (name for name in _packages(kind.__module__) if getattr(sys.modules.get(name), kind.__name__, None) is kind)
    home = next(homes, kind.__module__)
    return kind.__name__ if home.startswith("areagame_file_") else f"{home}.{kind.__name__}"


def _packages(module: str) -> Iterator[str]:
    names = module.split(".")
    return (".".join(names[:depth]) for depth in range(1, len(names) + 1))
