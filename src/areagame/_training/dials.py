"""Tuning dials by simultaneous perturbation (Spall's SPSA): each pair of games moves them all toward its better one."""

import numpy as np

from areagame._bots.knowledge import MOST_TURNED
from areagame._training.rows import Table

_RATE = 0.3
_STEADYING = 60
"""The first pairs move a dial no more than if there had been so many before."""
_AVERAGED = 0.4
"""The last share of its path, whose mean is steadier than its end."""
_DOUBT = 0.6
"""A dial that has moved no farther than this share of what chance alone would move it is put back."""
_IN_USE = 1000
"""A dial that so many of the latest pairs have not read is dropped: its bot may have changed since."""
_LAG = 300
"""A dial that is still on its way is left farther on: after so many pairs by at most half, and later by less."""


def tuned(pairs: Table, side: int, win: float) -> tuple[dict[str, float], dict[str, float]]:
    """Where a side's dials stand for the next games, and where they are best left."""
    rows = np.flatnonzero(pairs["side"] == side)
    names = sorted(pairs.common(rows[-_IN_USE:], 1, len(pairs) * 10_000))
    if not names:
        return {}, {}
    nudges, gains = pairs.dense(names, rows), (pairs["lead"] + win * pairs["win"])[rows]
    gains = np.clip(gains / (np.sqrt(np.mean(gains**2)) or 1), -3, 3)
    steps = _RATE * nudges * gains[:, None] / np.sqrt(_STEADYING + np.cumsum(nudges != 0, axis=0))
    path = np.clip(np.cumsum(steps, axis=0), -MOST_TURNED, MOST_TURNED)
    best = path[int((1 - _AVERAGED) * len(path)) :].mean(axis=0)
    wander = _DOUBT**2 * np.sum(steps**2, axis=0)
    best *= np.maximum(0, 1 - wander / np.maximum(best**2, 1e-9))
    drift = (path[-1] - path[len(path) // 2]) * np.sign(best)
    best += np.sign(best) * np.clip(drift, 0, np.abs(best) * _LAG / (len(rows) + _LAG))
    best = np.clip(best, -MOST_TURNED, MOST_TURNED)
    return dict(zip(names, path[-1].tolist(), strict=True)), dict(zip(names, best.round(2).tolist(), strict=True))
