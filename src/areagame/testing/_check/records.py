"""A game that was played, in a form that another playing can be held to."""

import hashlib
import json
from collections.abc import Callable, Iterator
from typing import NamedTuple

from areagame._engine.game import Game, start
from areagame._engine.history import Setup
from areagame._model.errors import AreagameError


class Record(NamedTuple):
    setup: Setup
    choices: list[str]
    marks: list[str]
    """The mark of the game at each decision, and at its end."""

    def game_at(self, number: int, at_each: Callable[[], None] = lambda: None) -> Game:
        """The game after so many choices, or as far as it still goes."""
        game = start(self.setup)
        game.machine.spacing = 0  # a copy must owe nothing to the steps before
        for choice in self.choices[:number]:
            at_each()
            try:
                game.choose(choice)
            except AreagameError:
                break
        return game


def mark(game: Game, seen: int) -> str:
    """A digest of the question and of the events after the first `seen`, and at the end of the whole position."""
    decision, result = game.decision, game.result
    told = [(event.rule, event.text, event.dice) for event in game.machine.ctx.record.events[seen:]]
    asked = decision and (decision.side, decision.kind, [option.id for option in decision.options])
    ended = result and (result.to_dict(), game.snapshot())
    return hashlib.sha256(json.dumps([told, asked, ended], sort_keys=True).encode()).hexdigest()[:16]


def replay(game: Game, choices: list[str]) -> Iterator[str]:
    """Makes the choices, and yields the mark after each. A choice that fails has a mark that matches none."""
    for choice in choices:
        seen = len(game.machine.ctx.record.events)
        try:
            game.choose(choice)
            yield mark(game, seen)
        except AreagameError:
            yield ""
            return


def when(game: Game) -> str:
    return f'turn {game.state.turn}, phase "{game.state.phase}"'
