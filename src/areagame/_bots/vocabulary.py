"""The kinds of decision in a game, with their verbs and the types of their values, as trial games show them."""

import ast
import sys
import types
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from attrs import define, field

from areagame._bots.guide import played_out
from areagame._bots.playing import named
from areagame._engine.game import start
from areagame._engine.history import Setup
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
    for said in _asks_in_source(setup):
        kinds.setdefault(said["kind"], Kind("It did not come up.", rules={said.get("rule", "")}))
    return kinds, games


def _asks_in_source(setup: Setup) -> Iterator[dict[str, str]]:
    """What each `ask` in the plugins' code states outright, so that a rare kind is at least named."""
    for module in filter(None, (plugin.module for plugin in setup.recipe.plugins)):
        package = sys.modules.get((module.__package__ or "").partition(".")[0])
        home = Path(str((package or module).__file__))
        for file in sorted(home.parent.rglob("*.py")) if package and package.__file__ else filter(Path.is_file, [home]):
            for call in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "ask":
                    said = {str(k.arg): str(k.value.value) for k in call.keywords if isinstance(k.value, ast.Constant)}
                    yield from [said] if "kind" in said else ()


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
