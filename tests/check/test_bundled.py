import pytest

from areagame.testing import check
from tests.cli.running import BUNDLED, BUNDLED_VARIANTS


@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_bundled_game_passes(scenario, tmp_path):
    """One game is random and one is a bot's. Those with variants play one more with all of them."""
    variants = [variant for of, variant in BUNDLED_VARIANTS if of == scenario]

    reports = [check(scenario, games=2, saves=tmp_path)]
    if variants:
        reports.append(check(scenario, variants=variants, games=1, seed=3, saves=tmp_path))

    assert all(report.decisions and not report.remarks for report in reports)
