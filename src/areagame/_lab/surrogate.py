"""A model of a figure at settings that have been played a little or not at all: a Gaussian process."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct, Kernel, Matern

Floats = NDArray[np.float64]

_MOST_OWN_SCALES = 12
"""With up to so many features, each has a length scale of its own, by which one that does nothing drops out."""


class Round(NamedTuple):
    """Settings that played the same seeds."""

    features: Floats
    """A row for each setting."""
    figures: Floats
    """A row for each setting, and a column for each seed."""


class Surrogate:
    """A straight-line effect for each feature, and a smooth remainder.

    Settings that played the same seeds had much the same luck, so the model trusts their differences more than their
    level. `spread` is the standard deviation of one game, if that is known where it matters.
    """

    def __init__(self, rounds: Sequence[Round], spread: float | None) -> None:
        features = np.vstack([each.features for each in rounds])
        means = np.concatenate([each.figures.mean(axis=1) for each in rounds])
        variance, shared = _luck(rounds)
        self.spread = float(np.sqrt(variance)) if spread is None else spread
        self._centre, self._origin = float(means.mean()), features.mean(axis=0)
        self._scale = max(self.spread, float(means.std())) or 1.0
        self.spread = max(self.spread, self._scale / 100)
        shapes = [each.figures.shape for each in rounds]
        noise = block_diag(*((shared + (1 - shared) * np.eye(settings)) / seeds for settings, seeds in shapes))
        width = features.shape[1]
        lengths = np.ones(width) if 1 < width <= _MOST_OWN_SCALES else 1.0
        trend = ConstantKernel(0.1, (1e-3, 100)) * DotProduct(1, "fixed")
        rest = ConstantKernel(0.1, (0.1 / width**2, 100)) * Matern(lengths, (0.03, 30), nu=2.5)
        luck = _Known(noise * (self.spread / self._scale) ** 2)
        self._process = GaussianProcessRegressor(trend + rest + luck, alpha=1e-8)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # a scale at its bound is an answer too
            self._process.fit(features - self._origin, (means - self._centre) / self._scale)
        self._process.kernel_ = self._process.kernel_.k1  # what it predicts is free of luck

    def means(self, features: Floats) -> Floats:
        means: Floats = self._process.predict(features - self._origin)
        return self._centre + self._scale * means

    def errors(self, features: Floats) -> Floats:
        """The standard error of each mean."""
        errors: Floats = self._process.predict(features - self._origin, return_std=True)[1]
        return self._scale * errors

    def guesses(self, features: Floats, count: int, random: np.random.Generator) -> Floats:
        """So many rows of figures, each of which fits all that has been played."""
        means, covariance = self._process.predict(features - self._origin, return_cov=True)
        drawn = random.multivariate_normal(means, covariance + 1e-6 * np.eye(len(means)), count, method="cholesky")
        return self._centre + self._scale * drawn


def _luck(rounds: Sequence[Round]) -> tuple[float, float]:
    """The variance of one game, and how much of it settings share on a seed."""
    whole = own = degrees = own_degrees = 0.0
    for _, figures in rounds:
        (settings, seeds), luck = figures.shape, figures - figures.mean(axis=1, keepdims=True)
        whole, degrees = whole + (luck**2).sum(), degrees + settings * (seeds - 1)
        own, own_degrees = own + ((luck - luck.mean(axis=0)) ** 2).sum(), own_degrees + (settings - 1) * (seeds - 1)
    if not (whole and own_degrees):
        return whole / max(degrees, 1), 0
    return whole / degrees, float(np.clip(1 - (own / own_degrees) / (whole / degrees), 0, 0.999))


class _Known(Kernel):  # type: ignore[misc]
    """The covariance of the training points' errors, which scikit-learn otherwise takes to be independent."""

    def __init__(self, covariance: Floats) -> None:
        self.covariance = covariance

    def __call__(self, points: Floats, others: None = None, eval_gradient: bool = False) -> Any:
        return (self.covariance, np.empty((*self.covariance.shape, 0))) if eval_gradient else self.covariance

    def diag(self, points: Floats) -> Floats:
        return np.diag(self.covariance)

    def is_stationary(self) -> bool:
        return False
