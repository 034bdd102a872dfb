import math
import random
from itertools import product

import pytest
from scipy import stats

import areagame
from areagame._lab import estimates
from tests.lab import gamble


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_intervals_cover_known_odds_95_times_in_100():
    studies = [areagame.simulate(gamble, 30, seed, workers=1) for seed in range(300)]

    # Three standard errors of a share of 95% in 300 trials are 3.8 points.
    assert sum(covers(study.score("us"), 7) for study in studies) / 300 == pytest.approx(0.95, abs=0.038)
    assert sum(covers(study.win_rate("us"), 10 / 36) for study in studies) / 300 == pytest.approx(0.95, abs=0.038)


@pytest.mark.parametrize(("gained", "lost"), [(0.2, 0.1), (0.05, 0.05), (0.14, 0)])
def test_the_interval_of_a_paired_rate_covers_the_truth(gained, lost):
    draw = random.Random(1)
    trials = [draw.choices((1, -1, 0), (gained, lost, 1 - gained - lost), k=200) for _ in range(1500)]

    covered = sum(covers(estimates.rate_difference(changes), gained - lost) for changes in trials)

    assert covered / 1500 == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("unchanged", [0, 1000])
@pytest.mark.parametrize("changed", range(1, 9))
def test_a_few_games_that_change_by_the_toss_of_a_coin_give_a_verdict_at_most_1_time_in_20(changed, unchanged):
    tosses = [[*signs] + [0] * unchanged for signs in product((-2, 2), repeat=changed)]

    verdicts = sum(not estimates.mean_difference(changes).within_noise for changes in tosses)

    assert verdicts / len(tosses) <= 0.05
    assert (verdicts > 0) == (changed >= 6)


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 5, 6, 10, 29, 999])
def test_students_t_is_scipys(degrees):
    assert estimates.student(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), rel=2e-4)


@pytest.mark.parametrize("hits", [0, 1, 17, 40])
def test_a_rates_interval_is_wilsons(hits):
    wilson = stats.binomtest(hits, 40).proportion_ci(method="wilson")

    assert estimates.rate([1] * hits + [0] * (40 - hits)) == pytest.approx((hits / 40, wilson.low, wilson.high))


def test_one_game_gives_no_interval():
    study = areagame.simulate(gamble, 1, workers=1)

    assert study.score("us").high == math.inf
    assert study.to_dict()["scores"]["us"]["high"] is None
