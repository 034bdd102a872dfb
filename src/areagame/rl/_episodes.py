"""What the two environments have in common: a game that is played by actions and seen as arrays."""

import operator
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from areagame._bots import playing
from areagame._bots.features import lead
from areagame._engine.game import Game, View, start
from areagame._engine.history import Setup
from areagame._model.errors import AreagameError, IllegalChoice, resolve
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, recipe_for
from areagame.rl._actions import Spelling
from areagame.rl._features import LIMIT
from areagame.rl._survey import survey

Observation = dict[str, NDArray[Any]]
Reward = Literal["win", "score"]

MOST_ILLEGAL = 100
"""So many masked actions in a row truncate an episode."""
_MOST_DEALS = 100


class Episodes:
    """One game after another. The sides without a bot are the agents'."""

    def __init__(
        self,
        scenario: object,
        variants: Iterable[object],
        rules: Iterable[HouseRules],
        reward: Reward,
        render_mode: str | None,
    ) -> None:
        self._recipe = recipe_for(scenario, variants, rules)
        self.rules = build(self._recipe)
        if not self.rules.deciders:
            raise AreagameError(f"The rules of {self.rules.id} play every side, so there is nothing to learn.")
        self._reward = resolve(reward, ["win", "score"], "The reward is win or score, not")
        self.render_mode = render_mode and resolve(render_mode, ["ansi"], "The one render mode is ansi, not")
        self._vocabulary, self._features = survey(self._recipe)
        self.action_names = self._vocabulary.words
        self.feature_names = (*self._features.names, *(f"spelt={word}" for word in self.action_names))
        self.seat({})
        self._game: Game | None = None
        self._spelling: Spelling | None = None
        self._paid: dict[str, float] = {}
        self._illegal = 0

    def seat(self, bots: playing.Players) -> None:
        self._players, self._bots = bots, playing.seated(bots, self.rules)

    def __getstate__(self) -> dict[str, Any]:
        """The rules and the bots are made again from the recipe."""
        return vars(self) | {"rules": None, "_bots": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, rules=build(state["_recipe"]))
        self.seat(self._players)

    def action_space(self) -> "spaces.Discrete[Any]":
        return spaces.Discrete(len(self.action_names))

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(-LIMIT, LIMIT, (len(self.feature_names),), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    @property
    def game(self) -> Game:
        if self._game is None:
            raise AreagameError("Call reset before anything else.")
        return self._game

    @property
    def truncated(self) -> bool:
        return self._illegal >= MOST_ILLEGAL

    def begin(self, chance: np.random.Generator) -> None:
        """Starts a game in which an agent has something to decide."""
        self._paid, self._illegal = {}, 0
        for _ in range(_MOST_DEALS):
            self._game = start(Setup(self._recipe, self.rules, int(chance.integers(10**15))))
            self._play_on()
            if not self._game.over:
                return
        raise AreagameError(f"{_MOST_DEALS} games of {self.rules.id} ended before an agent had anything to decide.")

    def act(self, action: Any) -> bool:
        """Whether the action was allowed. If not, nothing changes."""
        game = self.game
        if self._spelling is None or self.truncated:
            raise IllegalChoice("The episode is over. Call reset.")
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.action_names):
            raise IllegalChoice(f"An action is a number from 0 to {len(self.action_names) - 1}, not {action!r:.40}.")
        if number not in self._spelling.allowed:
            self._illegal += 1
            return False
        self._illegal = 0
        if (option := self._spelling.add(number)) is not None:
            game.choose(option)
            self._play_on()
        return True

    def _play_on(self) -> None:
        playing.run(self.game, self._bots)
        decision = self.game.decision
        self._spelling = Spelling(self._vocabulary, decision) if decision else None

    def _view(self, side: str) -> View:
        return View(self.game.machine, side, shared=True)

    def _own_spelling(self, side: str) -> Spelling | None:
        decision = self.game.decision
        return self._spelling if decision and decision.side == side else None

    def mask(self, side: str) -> NDArray[np.int8]:
        mask = np.zeros(len(self.action_names), np.int8)
        if spelling := self._own_spelling(side):
            mask[list(spelling.allowed)] = 1
        return mask

    def observe(self, side: str) -> Observation:
        spelt = np.zeros(len(self.action_names), np.float32)
        if spelling := self._own_spelling(side):
            spelt[list(spelling.so_far)] = 1
        vector = np.concatenate([self._features.of(self._view(side)), spelt])
        return {"observation": vector, "action_mask": self.mask(side)}

    def pay(self, side: str) -> float:
        """What a side has earned since it was last paid."""
        result = self.game.result
        if self._reward == "score":
            earned = lead(result.scores if result else self._view(side).scores(), side)
        else:
            earned = 0 if result is None or result.winner is None else 1 if result.winner == side else -1
        owed, self._paid[side] = earned - self._paid.get(side, 0), earned
        return float(owed)

    def render(self, side: str) -> str | None:
        return str(self.game.view(side)) if self.render_mode else None
