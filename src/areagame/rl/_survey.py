"""Finding a rule set's spaces. A plugin declares none, so a few games on fixed seeds show what it needs."""

import functools
from collections.abc import Iterator

from areagame._bots.guide import STANDARD, played_out
from areagame._engine.game import View, start
from areagame._engine.history import Setup
from areagame._engine.orders import at_random
from areagame._plugins.assembly import build
from areagame._plugins.recipe import Recipe
from areagame.rl._actions import Vocabulary
from areagame.rl._features import Features

_LEAST_GAMES, _MOST_GAMES = 4, 60
_DECISIONS = 2000
"""A short game is played more often, until it has had this many."""


@functools.lru_cache(maxsize=16)
def survey(recipe: Recipe) -> tuple[Vocabulary, Features]:
    rules = build(recipe)
    names, ids = set(rules.board.places), set[str]()

    def positions() -> Iterator[View]:
        """The first of each kind of decision in each turn, and the end."""
        decisions = 0
        for seed in range(_MOST_GAMES):
            if seed >= _LEAST_GAMES and decisions >= _DECISIONS:
                return
            game, met = start(Setup(recipe, rules, seed)), set()
            for view, decision, _ in played_out(
                game, rules.players.get(STANDARD, at_random) if seed % 2 else at_random
            ):
                ids.update(option.id for option in decision.options)
                if (sort := (game.state.turn, decision.side, decision.kind)) not in met:
                    met.add(sort)
                    names.update(game.state.units)
                    yield view
                decisions += 1
            yield from (game.view(side) for side in rules.deciders)

    features = Features(positions())
    return Vocabulary(names, ids), features
