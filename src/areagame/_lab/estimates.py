"""Figures with their 95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

Z = statistics.NormalDist().inv_cdf(0.975)
_FEW_DEGREES = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}
"""Student's t where the series below is not yet good to four digits."""
_FEW_CHANGED = 12


class Estimate(NamedTuple):
    """A figure and its 95% confidence interval, which is endless where there are too few games to tell."""

    value: float
    """The figure."""
    low: float = -math.inf
    """The lower end of its interval."""
    high: float = math.inf
    """The upper end of its interval."""

    @property
    def within_noise(self) -> bool:
        """Of a difference: its interval includes zero."""
        return self.low <= 0 <= self.high

    def to_dict(self) -> dict[str, float | None]:
        """JSON-ready data, with None for what is not known."""
        return {name: number if math.isfinite(number) else None for name, number in self._asdict().items()}


def student(degrees: int) -> float:
    """The 97.5% point of Student's t, by the Cornish-Fisher series (Abramowitz and Stegun 26.7.5)."""
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return _FEW_DEGREES.get(degrees) or sum(term / degrees**power for power, term in enumerate(terms))


def mean(values: Sequence[float]) -> Estimate:
    """A mean, with Student's interval."""
    count = len(values)
    if count < 2:
        return Estimate(values[0] if values else math.nan)
    centre = statistics.fmean(values)
    variance = math.fsum((value - centre) ** 2 for value in values) / (count - 1)
    margin = student(count - 1) * math.sqrt(variance / count)
    return Estimate(centre, centre - margin, centre + margin)


def mean_difference(changes: Sequence[float]) -> Estimate:
    """The mean of paired changes, with Student's interval.

    That is too sure of itself where few games changed, so it then reaches zero unless they pass Fisher's exact test:
    at most one in twenty of the ways to give the changes signs adds up to as much.
    """
    found, changed = mean(changes), [*filter(None, changes)]
    if len(changed) > _FEW_CHANGED:
        return found
    totals, reached = [0.0], abs(sum(changed)) * (1 - 1e-9)
    for change in changed:
        totals = [total + signed for total in totals for signed in (change, -change)]
    is_luck = sum(abs(total) >= reached for total in totals) > 0.05 * len(totals)
    return Estimate(found.value, min(found.low, 0.0), max(found.high, 0.0)) if is_luck else found


def rate(outcomes: Sequence[float]) -> Estimate:
    """The share of ones among ones and zeros, with Wilson's interval, which holds up near 0% and 100%."""
    count, hits = len(outcomes), sum(outcomes)
    if not count:
        return Estimate(math.nan)
    centre = (hits + Z**2 / 2) / (count + Z**2)
    margin = Z * math.sqrt(hits * (count - hits) / count + Z**2 / 4) / (count + Z**2)
    return Estimate(hits / count, centre - margin if hits else 0.0, centre + margin if hits < count else 1.0)


def rate_difference(changes: Sequence[float]) -> Estimate:
    """The mean of paired changes of -1, 0 or 1, with Bonett and Price's interval, which never shrinks to a point."""
    count = len(changes)
    if not count:
        return Estimate(math.nan)
    gained, lost = ((changes.count(change) + 1) / (count + 2) for change in (1, -1))
    margin = Z * math.sqrt((gained + lost - (gained - lost) ** 2) / (count + 2))
    return Estimate(sum(changes) / count, max(gained - lost - margin, -1.0), min(gained - lost + margin, 1.0))
