"""Learning what positions lead to: TD(λ) by ridge regression, and a logistic curve for the chance of winning."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.linear_model import LogisticRegression

from areagame._bots.models import Array, Value, odds_terms, packed, terms
from areagame._training.rows import Table

_MOST_FEATURES = 260
_LEAST_SEEN = 20
_LAMBDA = 0.7
_RIDGE = 60
_SWEEPS = 8
_FOLDS = 4
_IMAGINED = 0.3
"""The weight of a position from a trial, whose games are much alike."""
_MOST_ROWS = 40_000


class Positions:
    """The runs of positions, with each side's lead in the first columns and its win in the rest."""

    def __init__(self, table: Table, sides: tuple[str, ...]) -> None:
        self.table, self.sides = table, sides
        self.is_last, self.is_over, self.is_whole = (table[name] > 0 for name in ("last", "over", "whole"))
        self.now = np.stack([table[f"{what}.{side}"] for what in ("lead", "win") for side in sides], axis=1)
        self.turns = table["turn"]

    def fit(self, turns: float, recent: float) -> Value:
        """From the latest share of them."""
        first = max(len(self.table) - _MOST_ROWS, int((1 - recent) * len(self.table)))
        rows = np.arange(first, len(self.table))
        is_open, is_whole, now = ~self.is_over[rows], self.is_whole[rows], self.now[rows]
        names = self.table.common(rows, _LEAST_SEEN, _MOST_FEATURES)
        plain = self.table.dense(names, rows)
        centres, scales = plain[is_open].mean(axis=0), np.maximum(plain[is_open].std(axis=0), 0.5)
        progress = self.turns[rows] / turns
        design, runs = terms((plain - centres) / scales, progress), _Runs(self.is_last[rows])
        weights, folds = np.where(is_whole, 1, _IMAGINED) * ~self.is_last[rows], self.table["game"][rows] % _FOLDS
        parts = (design[folds == fold] * np.sqrt(weights[folds == fold], dtype="f")[:, None] for fold in range(_FOLDS))
        grams = [(part.T @ part).astype(float) for part in parts]
        final = runs.returns(now, 1)

        def solved(without: int | None) -> tuple[Array, Array]:
            gram = sum(each for fold, each in enumerate(grams) if fold != without) + _RIDGE * np.eye(design.shape[1])
            factor, values = cho_factor(gram), np.where(is_open[:, None], final[is_whole].mean(axis=0), now)
            for _ in range(_SWEEPS):
                targets = (runs.returns(values, _LAMBDA) - now) * (weights * (folds != without))[:, None]
                solution = cho_solve(factor, design.T @ targets.astype("f"))
                values = now + is_open[:, None] * (design @ solution.astype("f"))
            return solution, values

        unseen = sum(solved(fold)[1] * (folds == fold)[:, None] for fold in range(_FOLDS))
        assert isinstance(unseen, np.ndarray)
        known, count = is_whole & is_open, len(self.sides)
        odds = [
            _curve(
                odds_terms(unseen[known, side], unseen[known, count + side], progress[known]),
                final[known, count + side],
            )
            for side in range(count)
        ]
        return Value(self.sides, turns, tuple(names), *map(packed, (centres, scales, solved(None)[0], odds)))

    def outcomes(self, value: Value, side: str, rows: Array) -> tuple[Array, Array]:
        """The lead and the chance of winning that some of them stand for."""
        number, is_over = self.sides.index(side), self.is_over[rows]
        lead, win = self.now[rows, number], self.now[rows, len(self.sides) + number]
        final, chance = value.of(side, self.table.dense(value.features, rows), self.turns[rows], lead)
        return np.where(is_over, lead, final), np.where(is_over, win, chance)


class _Runs:
    def __init__(self, is_last: Array) -> None:
        ends, rows = np.flatnonzero(is_last), np.arange(len(is_last))
        to_go = ends[np.searchsorted(ends, rows)] - rows
        self._levels = [np.flatnonzero(to_go == steps) for steps in range(1, to_go.max() + 1)]

    def returns(self, values: Array, far: float) -> Array:
        """For each position a blend of the values after it: of the next alone if `far` is 0, of the last if it is 1."""
        blends = values.copy()
        for rows in self._levels:
            blends[rows] = (1 - far) * values[rows + 1] + far * blends[rows + 1]
        return blends


def _curve(inputs: Array, wins: Array) -> Array:
    """One made-up win and loss keep it finite for a side that has always won."""
    inputs, scales = inputs[:, 1:], np.maximum(inputs[:, 1:].std(axis=0), 0.05)
    centres = inputs.mean(axis=0)
    standard = np.vstack([(inputs - centres) / scales, np.zeros((2, len(scales)))])
    model = LogisticRegression(C=0.05).fit(standard, [*(wins > 0.5), True, False])
    slopes = model.coef_[0] / scales
    return np.concatenate([model.intercept_ - slopes @ centres, slopes])
