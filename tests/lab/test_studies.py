import json

import pytest
from attrs import evolve

import areagame
from areagame import AreagameError, Notice, PluginError
from tests.core import toy
from tests.lab import gamble
from tests.lab.gamble import house


def test_any_game_of_a_study_can_be_played_alone_from_its_seed():
    players = {"blue": "random", "red": "random"}
    study = areagame.simulate(toy, 8, 3, players=players, workers=1)

    for played in study.results:
        alone = areagame.play(areagame.new_game(toy, played.seed), players)
        assert (alone.winner, alone.scores) == (played.winner, played.scores)
        assert study.replay(played.seed).result == alone


def test_another_seed_shares_no_game():
    first, second = ({game.seed for game in areagame.simulate(gamble, 20, n, workers=1).results} for n in (1, 2))

    assert len(first | second) == 40


def test_the_figures_are_those_of_the_games():
    study = areagame.simulate(gamble, 60, workers=1)
    scores = [sum(study.replay(game.seed).events[-1].dice) for game in study.results]

    assert study.wins == {"us": sum(each >= 9 for each in scores), "house": sum(each < 9 for each in scores)}
    assert study.score("us").value == pytest.approx(sum(scores) / 60)
    assert study.measure("Runner").value == pytest.approx(2 * sum(scores) / 60)
    assert study.distribution("us") == {each: scores.count(each) for each in scores}
    assert [row["us score"] for row in study.rows()] == scores


def test_compare_pairs_the_seeds_so_that_luck_cancels():
    found = areagame.compare(gamble, {}, {"rules": house(habit="gold")}, 50, workers=1)

    assert found.score("us") == (3, 3, 3)
    assert "B raises the us score by 3.00" in found.verdict


def test_compare_says_when_a_difference_is_within_the_noise():
    found = areagame.compare(gamble, {}, {"players": {"us": "random"}}, 200, workers=1)  # the doors average 0

    assert found.score("us").within_noise
    assert "within the noise" in found.verdict


def test_sweep_takes_a_parameter_or_a_modifier():
    by_parameter = areagame.sweep(gamble, "parameters.to-win", [2, 13], 20, workers=1)
    by_modifier = areagame.sweep(gamble, "tables.throw.modifiers.luck", range(3), 20, workers=1)

    assert [study.wins["us"] for study in by_parameter.studies] == [20, 0]
    assert [each["difference"]["scores"]["us"]["value"] for each in by_modifier.to_dict()["studies"]] == [0, 1, 2]


@pytest.mark.parametrize(
    ("key", "values", "changes"),
    [("tables.throw.modifiers.luck", [-1, 0, 2], [-1, 0, 2]), ("tables.throw.modifiers.luck", [1, 3], [0, 2])],
)
def test_a_sweep_measures_from_the_unchanged_game_if_it_tried_that(key, values, changes):
    found = areagame.sweep(gamble, key, values, 5, workers=1)

    assert [each["difference"]["scores"]["us"]["value"] for each in found.to_dict()["studies"]] == changes
    assert "Runner" in str(found)  # the scenario's own measure


def test_a_sweep_knows_the_printed_value_however_its_key_is_typed():
    assert areagame.sweep(gamble, "Parameters.To Win", [7, 9, 11], 2, workers=1).base == 1


def test_a_sweep_that_adds_a_name_like_an_old_one_says_so():
    luck = [{"tables": {"throw": {"modifiers": {"weather": 1}}}}]

    with pytest.warns(Notice, match='adds "waether". Did you mean "weather"'):
        areagame.sweep(gamble, "tables.throw.modifiers.waether", [1, 2], 2, rules=luck, workers=1)


def test_a_measure_of_yes_or_no_has_the_interval_of_a_rate():
    class Tally:
        @areagame.hookimpl
        def areagame_about(self):
            return areagame.About("tally", "Counts that the game was played.", variant_of="gamble")

        @areagame.hookimpl
        def areagame_result(self, components):
            return evolve(gamble.areagame_result(components), measures=lambda pos: {"played": 1})

    played = areagame.simulate(gamble, 10, variants=[Tally()], workers=1).measure("played")

    assert played == pytest.approx((1, 10 / (10 + 1.96**2), 1), abs=0.001)  # Wilson's for 10 in 10


def test_a_crash_is_counted_left_out_of_the_figures_and_saved(tmp_path):
    twelves = [game.seed for game in areagame.simulate(gamble, 100, workers=1).results if game.scores["us"] == 12]

    with pytest.warns(Notice, match="crashed"):
        study = areagame.simulate(gamble, 100, rules=house(on_twelve="raise"), workers=1)

    assert [game.seed for game in study.crashes] == twelves != []
    assert sum(study.wins.values()) == 100 - len(twelves)
    assert "boxcars" in str(study)
    saved = areagame.load(study.save_crashes(tmp_path)[0], plugins=[gamble])
    with pytest.raises(PluginError, match="boxcars"):
        areagame.play(saved)


def test_after_crashes_the_figures_agree_and_there_is_no_verdict():
    with pytest.warns(Notice, match="crashed"):
        found = areagame.compare(gamble, {}, {"rules": house(on_twelve="raise")}, 100, workers=1)
    with pytest.warns(Notice, match="crashed"):
        swept = areagame.sweep(gamble, "parameters.on-twelve", ["nothing", "raise"], 100, workers=1)
    left = [game.scores["us"] for game in found.a.results if game.scores["us"] != 12]
    mean = sum(left) / len(left)

    assert [each.score("us").value for each in (found.a, found.b, *swept.studies)] == [pytest.approx(mean)] * 4
    assert f"us score {mean:.2f} {mean:.2f} +0.00" in " ".join(str(found).split())
    for text in (" ".join(str(each).split()) for each in (found, swept)):
        assert ("no verdict" in text, f"{len(left)} seeds" in text, "noise" in text or "~" in text) == (
            True,
            True,
            False,
        )


def test_a_study_in_which_every_game_crashes_still_reports(tmp_path):
    with pytest.warns(Notice, match="3 games crashed"):
        found = areagame.compare(gamble, {}, {"players": {"us": lambda view: 1 / 0}}, 3, workers=1)

    found.write_html(tmp_path / "report.html")

    assert "Too few games" in found.verdict
    assert "ZeroDivisionError" in (tmp_path / "report.html").read_text("utf-8")
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["b"]["mean_scores"] == {"us": None}


def test_ctrl_c_keeps_the_seeds_that_were_played_both_ways():
    def press(done, total):
        if done == 7:
            raise KeyboardInterrupt

    with pytest.warns(Notice, match="after 6 of 100"):
        found = areagame.compare(gamble, games=50, workers=1, progress=press)

    assert found.interrupted
    assert found.a.results == found.b.results == areagame.simulate(gamble, 3, workers=1).results


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: areagame.simulate(gamble, 0), "number of games"),
        (lambda: areagame.simulate(gamble, 2.5), "number of games"),
        (lambda: areagame.simulate(gamble, workers=0), "number of workers"),
        (lambda: areagame.simulate(gamble, seed="x"), "A seed"),
        (lambda: areagame.simulate(gamble, executor=3), "executor"),
        (lambda: areagame.simulate(gamble, players={"us": "serch"}), '"search"'),
        (lambda: areagame.compare(gamble, b={"variant": []}), '"variants"'),
        (lambda: areagame.sweep(gamble, "parameters.to-wn", [1]), '"to-win"'),
        (lambda: areagame.sweep(gamble, "parameters.to-win", []), "from 1 to"),
        (lambda: areagame.sweep(gamble, "parameters.to-win", ["many"]), "to-win"),
    ],
)
def test_bad_terms_are_refused_by_name(call, complaint):
    with pytest.raises(AreagameError, match=complaint):
        call()
