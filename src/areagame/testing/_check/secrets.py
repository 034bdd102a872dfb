"""Secrets that get into a view: by the log, by the options, or by a deal that does not fit what a side knows."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from areagame._engine.game import Game, start
from areagame._model.decisions import Decision
from areagame._model.errors import PluginError, fold
from areagame._model.events import Event
from areagame._model.fields import plain
from areagame._model.secrets import UNKNOWN, secret_fields
from areagame._model.state import State, Unit
from areagame.testing._check.records import when
from areagame.testing._check.report import Report

_SHORTEST_TELLING_WORD = 3
_DEALS = 3
_OTHER_OPENINGS = 12


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _strings(item)


def _held(state: State) -> Counter[tuple[str, str]]:
    """Each secret that is a word, with its owner: the names of hidden units, and the text in secret fields."""
    held = Counter((unit.side, unit.name) for unit in state.units.values() if unit.hidden)
    for record in (*state.units.values(), *state.parts.values()):
        kind: type = type(record)
        for name, owner in secret_fields(kind):
            value = plain(getattr(record, name))
            owner = owner or (record.side if isinstance(record, Unit) else None)
            for side, secret in [(owner, value)] if owner else value.items():
                held.update((side, word) for word in _strings(secret))
    return held


def _words(text: str) -> str:
    return fold("".join(each if each.isalnum() else " " for each in f"a {text} a"))[1:-1]


class Watch:
    def __init__(self, game: Game, report: Report) -> None:
        self._game, self._report = game, report
        self._before: Counter[tuple[str, str]] = Counter()
        self._opening = True

    def _fault(self, text: str, key: object) -> None:
        self._report.add("secret", text, self._game.machine, key=key)

    def read(self, news: Sequence[Event]) -> None:
        """Looks for an event that tells all sides of something which has just become one side's secret."""
        game = self._game
        if not game.rules.dealers:
            if hidden := next((unit for unit in game.state.units.values() if unit.hidden), None):
                self._fault(f"{hidden} is hidden, but without the hook areagame_secrets the log names it.", "no hook")
            return
        held = _held(game.state)
        new, self._before = held - self._before, held
        opening, self._opening = self._opening, False
        public = [event for event in news if event.secret is None]
        for owner, word in new:
            if owner not in game.sides or len(word) < _SHORTEST_TELLING_WORD or game.over:
                continue
            naming = [event for event in public if _words(word) in _words(event.text)]
            if not naming or self._is_in_plain_sight(word):
                continue
            usual = self._opening_without(owner, word) if opening else ()
            if telling := next((event for event in naming if event.text not in usual), None):
                self._fault(
                    f'Every side reads "{telling.text}", but "{word}" is a secret of {owner}.', telling.template
                )

    def _opening_without(self, owner: str, word: str) -> set[str]:
        """The first events of a game that lacks this secret. One in both games, like a briefing, tells nothing."""
        setup = self._game.setup
        for step in range(1, _OTHER_OPENINGS + 1):
            with suppress(PluginError):
                other = start(setup._replace(seed=setup.seed + step))
                if (owner, word) not in _held(other.state):
                    return {event.text for event in other.events}
        return set()

    def _is_in_plain_sight(self, word: str) -> bool:
        return _words(word) in _words(json.dumps(self._game.view(None).snapshot(), ensure_ascii=False))

    def deal_anew(self) -> None:
        """Whatever is dealt, the deciding side must see the same position and the same options."""
        game, decision = self._game, self._game.decision
        if decision is None or not game.rules.dealers:
            return
        view, side = game.view(decision.side), decision.side
        for seed in range(_DEALS):
            other = view.imagine(seed)
            if other.view(side).snapshot() != view.snapshot():
                self._fault(f"In {when(game)}, areagame_secrets changes what {side} knows.", "changes")
            elif any(word == UNKNOWN for _, word in _held(other.state)):
                self._fault(f"In {when(game)}, areagame_secrets leaves a secret blank for {side}.", "blank")
            elif broken := other.machine.ctx.faults():
                self._fault(f"In {when(game)}, areagame_secrets deals for {side} the impossible: {broken[0]}", "broken")
            elif other.decision is not None and (telling := _offered(decision) ^ _offered(other.decision)):
                text = f'"{min(telling)}" is offered to {side} or not, as the secrets lie, in "{decision.prompt}"'
                self._fault(text, decision.kind)


def _offered(decision: Decision) -> set[str]:
    return {str(option) for option in decision.options}
