"""Bayesian optimisation of a noisy figure: which settings to play in each round, and which is the best.

A setting is an index into each key's values. SciPy's differential evolution finds the best one on the surrogate, and
its rivals for a round are drawn by Thompson sampling: each is the best on one of the surrogate's guesses.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import differential_evolution
from scipy.stats import qmc

from areagame._lab.estimates import Estimate, Z
from areagame._lab.keys import is_number
from areagame._lab.surrogate import Floats, Round, Surrogate

Setting = tuple[int, ...]
Settings = NDArray[np.int64]
"""A row for each."""

ROUNDS = 10
MISS = 0.02
"""Missing a target by this much is as bad as changing one more key. It counts by its square."""
WHOLE_RANGE = 4
"""Moving a key across its whole range is as bad as changing so many more."""
_LEAST_GAIN = 0.002
"""What changing a key must add to a score, in standard deviations of a game."""
_LEAST_SEEDS = 4
_WIDEST_ROUND = 50
_RIVALS = 500
_LAST_ROUNDS = 2
"""In these, only the keys that have earned their change still move."""
_TELLING_SEEDS = 20
"""A change that makes no difference to so many games is taken back."""


class Axis:
    """The values of one key: numbers in order, or else names."""

    def __init__(self, values: Sequence[Any], own: Any) -> None:
        count, is_changed = len(values), np.array([value != own for value in values])
        moved = np.full(count, 0.5)
        if all(map(is_number, values)):
            self.features = np.linspace(0, 1, count)[:, None]
            if is_number(own):
                moved = np.abs(np.array(values) - own) / (np.ptp([*values, own]) or 1)
        else:
            self.features = np.eye(count) / np.sqrt(2)
        self.costs = is_changed * (1 + WHOLE_RANGE * moved)
        self.home = int(self.costs.argmin())


class Optimiser:
    """Ask for a round's settings with `propose`, play them, and `learn`. With no `target` it maximises.

    It proposes only settings that are `allowed`, which may be slow to say.
    """

    def __init__(
        self, axes: Sequence[Axis], target: float | None, allowed: Callable[[Setting], bool], seed: int
    ) -> None:
        self._axes, self._target, self._allowed = axes, target, allowed
        self._random = np.random.default_rng(abs(seed))
        self._home = np.array([axis.home for axis in axes])
        self._low, self._high = np.zeros(len(axes), np.int64), np.array([len(axis.costs) - 1 for axis in axes])
        self._rounds: list[Round] = []
        self._model: Surrogate | None = None
        self._rivals: Settings = self._home[None]
        self._is_checking = False
        self.best: Setting = tuple(self._home.tolist())

    def propose(self, number: int, rounds: int, games: int) -> list[Setting]:
        """For one of so many rounds, which has so many games to share. Later rounds have fewer settings."""
        width = sum(axis.features.shape[1] for axis in self._axes)
        first = min(max(10, 4 * len(self._axes), width), _WIDEST_ROUND)
        last = 2 if self._target is not None else max(3, first / 3)
        count = max(1, min(round(first * (last / first) ** (number / max(rounds - 1, 1))), games // _LEAST_SEEDS))
        self._is_checking = self._model is not None and number == rounds - _LAST_ROUNDS - 1
        if self._model is None:
            cube = qmc.LatinHypercube(len(self._axes), rng=self._random)
            picks = cube.integers(self._low, u_bounds=self._high, n=count - 1, endpoint=True) if count > 1 else []
        elif self._is_checking:
            picks = np.where(np.eye(len(self._axes), dtype=bool), self._home, self.best)
        else:
            guesses = self._model.guesses(self._features(self._rivals), count - 1, self._random)
            picks = self._rivals[self._loss(self._rivals, guesses).argmin(axis=1)]
        mended = (self._mended(each) for each in (np.array(self.best), *picks))
        return list(dict.fromkeys(filter(None, mended)))[:games]

    def learn(self, settings: Sequence[Setting], figures: Sequence[Sequence[float]]) -> None:
        """Takes each setting's figure in each game of a round, and finds the best setting anew."""
        if settings:
            self._rounds.append(Round(self._features(np.array(settings)), np.array(figures, float)))
        if not self._rounds:
            return
        if self._is_checking and self.best in settings:
            self._settle(dict(zip(settings, figures, strict=True)))
        spread = None if self._target is None else max(self._target * (1 - self._target), 0.05) ** 0.5
        self._model = model = Surrogate(self._rounds, spread)
        self._rivals = self._around([self._evolved(model), np.array(self.best)], settings)
        features = self._features(self._rivals)
        losses = self._loss(self._rivals, model.means(features))
        if self._target is not None:  # a setting that is not well known may well miss
            losses += (model.errors(features) / MISS) ** 2
        ranked = (tuple(each) for each in self._rivals[losses.argsort(kind="stable")].tolist())
        self.best = next(filter(self._allowed, ranked), self.best)

    def along(self, key: int, indices: Sequence[int]) -> list[Estimate]:
        """What the model expects at some values of one key, with the others at their best."""
        if self._model is None:
            return []
        settings = np.tile(self.best, (len(indices), 1))
        settings[:, key] = indices
        means, errors = self._model.means(self._features(settings)), self._model.errors(self._features(settings))
        return [Estimate(*each) for each in np.transpose([means, means - Z * errors, means + Z * errors]).tolist()]

    def _features(self, settings: Settings) -> Floats:
        return np.hstack([axis.features[column] for axis, column in zip(self._axes, settings.T, strict=True)])

    def _loss(self, settings: Settings, figures: Floats) -> Floats:
        assert self._model is not None
        costs = np.sum([axis.costs[column] for axis, column in zip(self._axes, settings.T, strict=True)], axis=0)
        gain = _LEAST_GAIN * self._model.spread
        loss: Floats = costs + (-figures / gain if self._target is None else ((figures - self._target) / MISS) ** 2)
        return loss

    def _evolved(self, model: Surrogate) -> Settings:
        def loss(population: Floats) -> Floats:
            settings = population.T.astype(np.int64)
            return self._loss(settings, model.means(self._features(settings)))

        found = differential_evolution(
            loss,
            list(zip(self._low, self._high, strict=True)),
            integrality=np.ones(len(self._axes), bool),
            x0=np.clip(self.best, self._low, self._high),
            popsize=max(5, 40 // len(self._axes)),
            maxiter=100,
            tol=0,
            atol=0.1,
            polish=False,
            vectorized=True,
            updating="deferred",
            rng=self._random,
        )
        return np.array(found.x, np.int64)

    def _around(self, centres: Sequence[Settings], played: Iterable[Setting]) -> Settings:
        """Settings that differ from these in few keys or many: by a step, by a leap, or by going back."""
        random, shape = self._random, (_RIVALS, len(self._axes))
        starts, others = (np.array(centres)[random.integers(len(centres), size=_RIVALS)] for _ in range(2))
        steps = np.ceil(random.exponential(self._high / 20 + 0.3, shape)) * random.choice([-1, 1], shape)
        leaps = random.integers(self._low, self._high, shape, endpoint=True)
        moved = np.choose(
            random.choice(4, shape, p=[0.3, 0.35, 0.2, 0.15]), [starts + steps, leaps, self._home, others]
        )
        chances = (1 / len(self._axes)) ** random.random((_RIVALS, 1))
        rivals = np.vstack([np.where(random.random(shape) < chances, moved, starts), *centres, self._home, *played])
        return np.unique(np.clip(rivals, self._low, self._high).astype(np.int64), axis=0)

    def _mended(self, setting: Settings) -> Setting | None:
        """A setting that is not allowed gives up half of its differences from the best, until it is."""
        while not self._allowed(tuple(setting.tolist())):
            if not len(differing := np.flatnonzero(setting != self.best)):
                return None
            given_up = self._random.permutation(differing)[len(differing) // 2 :]
            setting = np.where(np.isin(np.arange(len(setting)), given_up), self.best, setting)
        return tuple(setting.tolist())

    def _settle(self, figures: dict[Setting, Sequence[float]]) -> None:
        """Pins each key that the best setting leaves alone, or whose change made no difference to any game."""
        best = self.best
        for key, home in enumerate(self._home.tolist()):
            without = figures.get((*best[:key], home, *best[key + 1 :]))
            if best[key] == home or (without == figures[best] and len(without) >= _TELLING_SEEDS):
                self._low[key] = self._high[key] = home
