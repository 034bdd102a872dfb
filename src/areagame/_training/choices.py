"""Learning what a course gains over the usual one, by gradient-boosted trees."""

from typing import Any

import numpy as np
from lightgbm import Booster, Dataset, train

from areagame._bots.knowledge import Policy
from areagame._bots.models import CHANGE, DEEPEST, USUAL, Array, Trees, packed
from areagame._training.rows import Table

_LEAST_TRIALS = 100
_MOST_TRIALS = 60_000
_LEAST_SEEN = 20
_MOST_TRAITS = 200
_FOLDS = 3
_MARGINS = (0, 0.05, 0.1, 0.2, 0.4)
"""As shares of the noise of a trial."""
_CLEAR = 1.5
"""In standard errors: the gain that overruling a scenario's own bot must show, in games that the trees did not see."""
_HARM = 2.5
"""In standard errors."""
_FLAT, _LEAST_GAMES = 0.15, 20
_FEW = 400
"""With so few trials it must show a standard error more, since luck then often passes for a gain."""
_SETTINGS = {
    "verbose": -1,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "learning_rate": 0.08,
    "num_leaves": 12,
    "max_depth": DEEPEST,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.4,
    "lambda_l2": 20,
    "max_bin": 31,
    "use_missing": False,
}


def policy(courses: Table, worth: Array, side: int, is_guided: bool) -> Policy | None:
    """`worth` is what came of each course. None if there have been too few trials."""
    is_usual = courses["usual"] > 0
    rows = np.flatnonzero(~is_usual & (courses["side"] == side))[-_MOST_TRIALS:]
    if len(rows) < _LEAST_TRIALS:
        return None
    usual = np.maximum.accumulate(np.where(is_usual, np.arange(len(courses)), 0))[rows]
    gains = np.where(courses["met"][rows] > 0, 0, worth[rows] - worth[usual])
    names, table = _traits(courses, rows, usual)
    rounds, folds, unseen = min(150, 30 + len(rows) // 80), courses["game"][rows] // 2 % _FOLDS, np.zeros(len(rows))
    data = Dataset(table, gains, params=_SETTINGS, free_raw_data=False)
    for fold in np.unique(folds) if np.ptp(folds) else ():
        trees = train(_SETTINGS, data.subset(np.flatnonzero(folds != fold).tolist()), rounds)
        unseen[folds == fold] = trees.predict(table[folds == fold], num_threads=1)
    noise = train(_SETTINGS, Dataset(table, 1.25 * np.abs(gains - unseen)), 30)
    margin = _margin(unseen, gains, usual, (_CLEAR if is_guided else 0.5) + _FEW / len(rows))
    return Policy(_exported(train(_SETTINGS, data, rounds), names), _exported(noise, names), margin)


def is_misled(lessons: Table, side: str) -> bool:
    """Whether a side's trees have clearly lost to its guide in whole games, or those have nearly all ended alike.

    The value of a side that always loses is flat, and its slight slopes mislead every trial the same way.
    """
    tried, gains = lessons.dense([f"tried.{side}", f"gain.{side}"]).T
    is_flat = tried.sum() >= _LEAST_GAMES and np.count_nonzero(gains) < _FLAT * tried.sum()
    return bool(is_flat or gains.sum() < -_HARM * np.sqrt(np.sum(gains**2)))


def _traits(courses: Table, rows: Array, usual: Array) -> tuple[list[str], Array]:
    names = courses.common(rows, _LEAST_SEEN, _MOST_TRAITS)
    names += [name for name in courses.common(usual, _LEAST_SEEN, _MOST_TRAITS) if name not in names]
    own, theirs = courses.dense(names, rows), courses.dense(names, usual)
    differs = np.flatnonzero((own != theirs).sum(axis=0) >= _LEAST_SEEN)
    compared = [prefix + names[column] for prefix in (CHANGE, USUAL) for column in differs]
    return names + compared, np.hstack([own, (own - theirs)[:, differs], theirs[:, differs]])


def _margin(expected: Array, gains: Array, trials: Array, clear: float) -> float | None:
    """The one with which the favourite of each trial has most surely gained."""
    order = np.lexsort((-expected, trials))
    favourites = order[np.concatenate([[True], np.diff(trials[order]) > 0])]

    def sure_gain(margin: float) -> float:
        taken = gains[favourites[expected[favourites] > margin]]
        return float(taken.sum() - clear * np.sqrt(np.sum(taken**2)))

    best = max((round(share * float(gains.std()), 3) for share in _MARGINS), key=sure_gain)
    return best if sure_gain(best) > 0 else None


def _exported(booster: Booster, names: list[str]) -> Trees:
    nodes: list[list[float]] = []
    used: dict[str, int] = {}

    def added(node: dict[str, Any]) -> int:
        number = len(nodes)
        nodes.append([0, 0, number, number, node.get("leaf_value", 0)])
        if "split_feature" in node:
            trait = used.setdefault(names[node["split_feature"]], len(used))
            nodes[number][:4] = trait, node["threshold"], added(node["left_child"]), added(node["right_child"])
        return number

    roots = [added(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return Trees(tuple(used), packed(roots), packed(nodes))
