"""The PettingZoo environment."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from areagame._engine.game import Game
from areagame._plugins.recipe import HouseRules
from areagame.rl._episodes import Episodes, Observation, Reward


class GameEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """A game with an agent for each side that decides, named as that side. One may act many times in a row.

    Actions, observations and rewards are those of `SideEnv`.
    """

    metadata = {"name": "areagame_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    """PettingZoo's facts about the environment."""

    def __init__(
        self,
        scenario: object,
        *,
        variants: Iterable[object] = (),
        rules: Iterable[HouseRules] = (),
        reward: Reward = "win",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._episodes = episodes = Episodes(scenario, variants, rules, reward, render_mode)
        self._chance = np.random.default_rng()
        self.render_mode = episodes.render_mode
        """The mode: "ansi", or None."""
        self.possible_agents = list(episodes.rules.deciders)
        """The sides that decide."""
        self.action_spaces = {side: episodes.action_space() for side in self.possible_agents}
        """Each agent's actions."""
        self.observation_spaces = {side: episodes.observation_space() for side in self.possible_agents}
        """What each agent observes."""
        self.action_names = episodes.action_names
        """What each action means."""
        self.feature_names = episodes.feature_names
        """What each element of an observation means."""

    @property
    def game(self) -> Game:
        """The episode's game, secrets included. Only read, clone or save it."""
        return self._episodes.game

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An agent's actions."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """What an agent observes."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game."""
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._episodes.begin(self._chance)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._take_stock(None)

    def step(self, action: int | None) -> None:
        """Takes the selected agent's action, which is None once the episode has ended."""
        episodes = self._episodes
        if episodes.game.over or episodes.truncated:
            self._was_dead_step(action)
            return
        agent, was_allowed = self.agent_selection, episodes.act(action)
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {side: episodes.pay(side) for side in self.agents}
        self._accumulate_rewards()
        self._take_stock(None if was_allowed else agent)

    def _take_stock(self, offender: str | None) -> None:
        self.terminations = dict.fromkeys(self.agents, self.game.over)
        self.truncations = dict.fromkeys(self.agents, self._episodes.truncated)
        self.infos = {side: {"illegal": side == offender} for side in self.agents}
        if (decision := self.game.decision) is not None:
            self.agent_selection = decision.side

    def observe(self, agent: str) -> Observation:
        """What an agent knows, with the mask of its legal actions."""
        return self._episodes.observe(agent)

    def render(self) -> str | None:
        """The status screen of the side that is to act."""
        return self._episodes.render(self.agent_selection)

    def close(self) -> None:
        """There is nothing to release."""
