"""What a study tells beyond the totals: score lines, the user's measures, events, a save's prospects, a notebook."""

import base64
import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from attrs import evolve

import areagame
from areagame import AreagameError, Notice, Score
from tests.cli.running import run
from tests.core import toy
from tests.lab import gamble
from tests.lab.gamble import house

GAMBLE = (gamble.__file__, "--workers", 1, "--games", 30)


def lines(position):
    """The roll, in two lines of one id, and 5 more for a 7. So a 7 wins, as do 9 and up."""
    roll = position.part(gamble.Purse).points
    yield Score("us", f"Pips thrown: {roll}", roll - 1, "pips")
    yield Score("us", "Pips thrown: the first", 1, "pips")
    if roll == 7:
        yield Score("us", f"Lucky seven: {position.turn}", 5)


class Sevens:
    @areagame.hookimpl
    def areagame_about(self):
        return areagame.About("sevens", "A seven pays.", variant_of="gamble")

    @areagame.hookimpl
    def areagame_result(self, components):
        return evolve(gamble.areagame_result(components), score=lines)


def rolls(games):
    return [game.scores["us"] for game in areagame.simulate(gamble, games, workers=1).results]


def read(file):
    with file.open(encoding="utf-8", newline="") as opened:
        return list(csv.DictReader(opened))


def test_each_score_line_has_its_frequency_its_points_and_the_wins_with_and_without_it():
    thrown = rolls(120)
    sevens, high = thrown.count(7), sum(each >= 9 for each in thrown)

    study = areagame.simulate(gamble, 120, variants=[Sevens()], workers=1)

    pips, seven = study.lines
    assert [(each.id, each.label) for each in study.lines] == [("pips", "Pips thrown"), ("Lucky seven", "Lucky seven")]
    assert (pips.scored.value, pips.points.value) == (1, pytest.approx(sum(thrown) / 120))
    assert [each.value for each in seven[3:]] == pytest.approx(
        [sevens / 120, 5 * sevens / 120, 1, high / (120 - sevens)]
    )
    assert re.search(rf"Lucky seven +{sevens / 120:.1%} +{5 * sevens / 120:.2f} +100.0%", str(study))
    assert json.loads(json.dumps(study.to_dict(), allow_nan=False))["lines"][0]["wins_without"]["value"] is None
    assert [(row["us score: pips"], row["us score: Lucky seven"]) for row in study.rows()] == [
        (each, 5 * (each == 7)) for each in thrown
    ]


def test_own_measures_reach_the_workers_though_they_are_lambdas(recwarn):
    measures = {
        "double": lambda game: np.equal(*game.events[-1].dice),
        "winning roll": lambda game: game.result.scores["us"] if game.result.winner == "us" else None,
    }

    study = areagame.simulate(gamble, 40, measures=measures, workers=2)

    dice = [study.replay(game.seed).events[-1].dice for game in study.results]
    assert study.measure("double").value == sum(one == other for one, other in dice) / 40
    assert study.measure("winning roll").value == pytest.approx(np.mean([sum(each) for each in dice if sum(each) >= 9]))
    assert not [each for each in recwarn if each.category is Notice]


def test_a_measure_comes_from_a_file_which_no_output_replaces(tmp_path):
    (file := tmp_path / "mine.py").write_text("def half(game):\n    return game.result.scores['us'] / 2\n")

    found = json.loads(run("simulate", *GAMBLE, "--measure", f"{file}:half", "--json").out)

    assert found["measures"]["half"]["value"] == pytest.approx(found["mean_scores"]["us"] / 2)
    assert "reads that file" in run("simulate", *GAMBLE, "--measure", f"{file}:half", "--csv", file, "--force").err
    assert '"half"' in run("simulate", *GAMBLE, "--measure", f"{file}:hlaf").err


@pytest.mark.parametrize(
    ("measure", "cause"), [(lambda game: 1 / 0, "ZeroDivision"), (lambda game: "x", "not a finite")]
)
def test_a_measure_that_fails_is_named(measure, cause):
    with pytest.warns(Notice, match="crashed"):
        study = areagame.simulate(gamble, 2, measures={"mine": measure}, workers=1)

    assert re.search(f'measure "mine".*{cause}', study.crashes[0].error)


def test_events_have_their_table_and_result_as_fields(tmp_path):
    (tmp_path / "ill.toml").write_text("tables.throw.modifiers.ill = -3")

    run("simulate", *GAMBLE, "--rules", tmp_path / "ill.toml", "--events", tmp_path / "events.csv")

    rows = [row for row in read(tmp_path / "events.csv") if row["table"]]
    assert [(row["table"], row["modifier"], int(row["total"]), row["result"]) for row in rows] == [
        ("throw", "-3", each - 3, "lost" if each - 3 <= 2 else "safe") for each in rolls(30)
    ]
    assert {row["units"] for row in rows} == {"runner"}
    assert [sum(map(int, row["dice"].lstrip("'").split())) for row in rows] == rolls(30)


def test_events_are_those_of_the_games_on_any_executor_and_only_if_asked_for():
    terms = {"players": {"blue": "random", "red": "random"}}
    with ThreadPoolExecutor(2) as threads:
        study = areagame.simulate(toy, 3, events=True, executor=threads, **terms)

    told = {(row["seed"], row["event"]): row["text"] for row in study.events()}

    assert [*told.values()] == [event.text for game in study.results for event in study.replay(game.seed).events]
    with pytest.raises(AreagameError, match="events=True"):
        areagame.simulate(gamble, 1, workers=1).events()
    with pytest.raises(AreagameError, match="2,000"):
        areagame.simulate(gamble, 2001, events=True)


@pytest.mark.parametrize("dice", ["auto", "manual"])
def test_a_study_from_a_save_keeps_its_past_and_rolls_its_future_anew(tmp_path, dice):
    game = areagame.new_game(gamble, 1, rules=house(last_turn=2))
    game.choose("gold")
    so_far = game.state.part(gamble.Purse).points
    if dice == "manual":
        game.change_dice("manual")
        game.choose("plain")
    game.save(tmp_path / "half.toml")
    before = game.dumps()

    study = areagame.simulate(game, 150, events=True, workers=2)
    ran = run("simulate", tmp_path / "half.toml", "--plugin", *GAMBLE, "--games", 150, "--json")

    assert study.score("us").low < so_far + 7 < study.score("us").high
    assert {so_far + 3, so_far + 11} <= study.distribution("us").keys() <= {*range(so_far + 2, so_far + 13)}
    assert {row["turn"] for row in study.events()} == {2}
    assert json.loads(ran.out)["distributions"] == study.to_dict()["distributions"]
    assert "from turn 2" in str(study)
    assert game.dumps() == before


def test_a_save_is_taken_by_its_path_but_not_under_other_rules_or_once_over(tmp_path):
    game = areagame.new_game("memoir44", 1)
    game.save(file := tmp_path / "raid.toml")
    over = areagame.new_game(gamble, 1)
    over.choose("gold")

    assert areagame.simulate(file, 1, workers=1).results == areagame.simulate(game, 1, workers=1).results
    assert "reads that file" in run("simulate", file, "--csv", file, "--force").err
    with pytest.raises(AreagameError, match="keeps its own"):
        areagame.sweep(game, "battle.last-turn", [9])
    with pytest.raises(AreagameError, match="is over"):
        areagame.simulate(over)


def test_the_command_line_compares_bots_from_a_save_but_changes_no_rule_of_it(tmp_path):
    areagame.new_game(gamble, 1).save(file := tmp_path / "start.toml")
    (rules := tmp_path / "short.toml").write_text("parameters.last-turn = 2")

    ran = run("compare", file, "--plugin", *GAMBLE, "--versus", "us=random", "--json")

    same = areagame.compare(areagame.load(file, plugins=[gamble]), b={"players": {"us": "random"}}, games=30, workers=1)
    assert json.loads(ran.out)["difference"] == same.to_dict()["difference"]
    for command, *more in (("compare", "--rules", rules), ("sensitivity",)):
        refused = run(command, file, *more, "--plugin", *GAMBLE)
        assert (refused.status, "keeps" in refused.err) == (2, True)


def test_a_study_shows_itself_in_a_notebook_with_plots_and_no_styles():
    study = areagame.simulate(gamble, 20, variants=[Sevens()], rules=house(name="<b>Bold</b>"), workers=1)

    cell = study._repr_html_()

    pictures = [base64.b64decode(each).decode() for each in re.findall(r'base64,(.*?)"', cell)]
    assert ["share of games" in pictures[0], "Lucky seven" in pictures[1]] == [True, True]
    assert ("<td>Lucky seven</td>" in cell, "<b>" in cell, "<style" in cell) == (True, False, False)


def test_progress_true_draws_a_bar(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")

    areagame.simulate(gamble, 17, workers=1, progress=True)

    counts = re.findall(r"\d+/\d+", capsys.readouterr().err)
    assert ({count.partition("/")[2] for count in counts}, counts[-1]) == ({"17"}, "17/17")


@pytest.mark.parametrize("scenario", ["st-nazaire", "iron-coast", "chariot", "memoir44", "night-drop"])
def test_each_bundled_game_gives_its_score_lines_ids(scenario):
    lines = areagame.play(areagame.new_game(scenario, 1)).lines

    assert lines
    assert [line for line in lines if not re.fullmatch(r"[\w-]+", line.id)] == []


def test_a_study_from_a_save_gives_away_no_secret_of_the_other_side():
    game = areagame.new_game(toy, 1)
    while game.decision.side != "blue":
        game.choose(game.decision.options[0])
    other = game.clone()
    other.correct("units.picket.place", next(at for at in ("ford", "wood") if at != game.state.units["picket"].place))
    players = {"blue": "random", "red": "random"}

    one, two = (areagame.simulate(each, 20, players=players, workers=1).results for each in (game, other))

    assert one == two
