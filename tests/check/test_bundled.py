from unittest import mock

import pytest

import areagame
from areagame.testing import check
from tests.cli.running import BUNDLED, BUNDLED_VARIANTS


@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_bundled_game_passes(scenario, tmp_path):
    """Seed 1 is played at random, and seed 2 by the bot, with all the variants that there are."""
    variants = [variant for of, variant in BUNDLED_VARIANTS if of == scenario]

    reports = [check(scenario, games=1 if variants else 2, saves=tmp_path)]
    if variants:
        reports.append(check(scenario, variants=variants, games=1, seed=2, saves=tmp_path))

    assert all(report.decisions and not report.remarks for report in reports)


@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_question_names_its_unit_outright_so_that_rewording_it_changes_no_bot(scenario):
    game, bot = areagame.new_game(scenario, seed=3), areagame.player("standard")

    while decision := game.decision:
        answer, unit = bot(game.view(decision.side)), decision.unit
        with mock.patch.object(decision.question, "args", ()):
            assert decision.unit == unit, decision.kind
        game.choose(answer)
