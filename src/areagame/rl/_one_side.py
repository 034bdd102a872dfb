"""The Gymnasium environment."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from areagame._bots import playing
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, resolve
from areagame._plugins.recipe import HouseRules
from areagame.rl._episodes import Episodes, Observation, Reward


class SideEnv(gymnasium.Env[Observation, int]):
    """One side of a game, by default its first. Bots play the others: `standard`, unless `players` names another.

    The reward "win" is 1, 0 or -1 at the end. "score" is each change in the side's lead. An action that the mask
    forbids changes nothing and sets `info["illegal"]`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    """Gymnasium's facts about the environment."""

    def __init__(
        self,
        scenario: object,
        side: str | None = None,
        *,
        variants: Iterable[object] = (),
        rules: Iterable[HouseRules] = (),
        players: playing.Players | None = None,
        reward: Reward = "win",
        render_mode: str | None = None,
    ) -> None:
        self._episodes = episodes = Episodes(scenario, variants, rules, reward, render_mode)
        sides = episodes.rules.deciders
        self.side = sides[0] if side is None else resolve(side, sides, f"{episodes.rules.id} has no playable side")
        """The side that the agent plays."""
        bots = playing.settled({} if players is None else players, episodes.rules)
        if self.side in bots:
            raise AreagameError(f"The agent plays the {self.side} side, so that takes no player.")
        episodes.seat({each: bots.get(each, playing.STANDARD) for each in sides if each != self.side})
        self.render_mode = episodes.render_mode
        """The mode: "ansi", or None."""
        self.action_space = episodes.action_space()
        """The actions, of which the mask allows some."""
        self.observation_space = episodes.observation_space()
        """What the agent observes."""
        self.action_names = episodes.action_names
        """What each action means."""
        self.feature_names = episodes.feature_names
        """What each element of an observation means."""

    @property
    def game(self) -> Game:
        """The episode's game, secrets included. Only read, clone or save it."""
        return self._episodes.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a new game, and plays it to the agent's first decision."""
        super().reset(seed=seed)
        self._episodes.begin(self.np_random)
        return self._episodes.observe(self.side), {"illegal": False}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action, and plays on to the agent's next decision or the end."""
        episodes = self._episodes
        info = {"illegal": not episodes.act(action)}
        return episodes.observe(self.side), episodes.pay(self.side), episodes.game.over, episodes.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name by which maskable learners ask for it."""
        return self._episodes.mask(self.side).astype(bool)

    def render(self) -> Any:
        """The side's status screen."""
        return self._episodes.render(self.side)
