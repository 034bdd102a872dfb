"""`sensitivity`, `sweep` with two keys and `tune`, on a game whose odds are known."""

import json
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

import areagame
from areagame import AreagameError, Notice
from tests.cli.running import run
from tests.lab import gamble
from tests.lab.gamble import house

GAMBLE = (gamble.__file__, "--workers", 1)
TO_WIN, BALLAST, THROW = "parameters.to-win", "parameters.ballast", "tables.throw"


def one_die(sides, to_win):
    table = {"dice": f"1d{sides}", "rows": {f"1-{sides}": "safe"}}
    return [{"tables": {"throw": table}}, *house(to_win=to_win)]


def stop_at(games):
    def press(done, total):
        if done == games:
            raise KeyboardInterrupt

    return press


# sensitivity


def test_sensitivity_ranks_by_effect_and_a_number_that_does_nothing_last():
    found = areagame.sensitivity(gamble, games=300, workers=1)

    assert [each[:3] for each in found.effects] == [
        ("parameters.last-turn", 1, 2),  # there is no turn 0
        (TO_WIN, 7, 11),
        (THROW, -1, 1),
        (BALLAST, 8, 12),
        ("parameters.petty", False, True),
    ]
    nine_on_4d6 = 1 - 70 / 1296
    for effect, truth in zip(found.effects, [nine_on_4d6 - 10 / 36, (3 - 21) / 36, (15 - 6) / 36, 0, 0], strict=True):
        assert effect.change.low < truth < effect.change.high
    assert found.effects[2].comparison.score("us") == (2, 2, 2)
    assert f"was changed by {BALLAST} and parameters.petty." in " ".join(str(found).split())
    assert re.search(rf"{TO_WIN} +-*o-* +\|\n", str(found))


def test_sensitivity_takes_keys_sections_ends_and_another_figure(tmp_path):
    vary = ("--vary", "tables", "--vary", "Parameters.Habit=lead,gold", "--vary", f"{TO_WIN}=2..12")
    files = ("--chart", tmp_path / "chart.svg", "--csv", tmp_path / "games.csv")

    ran = run("sensitivity", *GAMBLE, "--games", 20, *vary, "--by", "score", "--json", *files)

    effects = [
        (each["key"], each["change"]["value"], each["changed_a_game"]) for each in json.loads(ran.out)["effects"]
    ]
    assert effects == [("parameters.habit", 6, True), (THROW, 2, True), (TO_WIN, 0, True)]
    assert "parameters.habit, lead to gold" in (tmp_path / "chart.svg").read_text("utf-8")
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 1 + 7 * 20


def test_a_stopped_sensitivity_keeps_the_keys_that_were_played():
    with pytest.warns(Notice, match="Interrupted after 30 of 110"):
        found = areagame.sensitivity(gamble, games=10, workers=1, progress=stop_at(31))

    assert (found.interrupted, [each.key for each in found.effects]) == (True, [BALLAST])


def test_a_value_that_crashes_costs_no_other_key_a_seed():
    with pytest.warns(Notice, match="crashed"):
        found = areagame.sensitivity(gamble, {"parameters.on-twelve": ["raise"], THROW: None}, 100, workers=1)

    assert found.effects[0].comparison.to_dict()["a"]["counted"] == 100
    assert "With parameters.on-twelve = raise" in str(found)


# sweep


def test_a_sweep_of_two_keys_plays_every_pair():
    grid = areagame.sweep(gamble, (TO_WIN, THROW), ([0, 9, 30], [-20, 0]), 10, workers=1)
    usual = areagame.simulate(gamble, 10, workers=1).wins["us"]

    assert [[study.wins["us"] for study in row] for row in grid.studies] == [[0, 10], [0, usual], [0, 0]]
    assert re.search(rf"\n9 +0.0% +\*{usual / 10:.1%}\n", str(grid))
    assert [(row[TO_WIN], row[THROW]) for row in grid.rows()[:20:10]] == [(0, -20), (0, 0)]
    assert "<caption>us wins, each within" in grid.to_html()


def test_the_command_draws_the_grid(tmp_path):
    values = ("--values", "7..11..2", "--values", "lead,gold")

    ran = run(
        "sweep", *GAMBLE, TO_WIN, "parameters.habit", *values, "--games", 5, "--json", "--chart", tmp_path / "g.png"
    )

    assert json.loads(ran.out)["values"] == [[7, 9, 11], ["lead", "gold"]]
    assert (tmp_path / "g.png").read_bytes().startswith(b"\x89PNG")


# tune


def test_tune_finds_the_fair_value_leaves_an_idle_key_alone_and_writes_house_rules(tmp_path):
    (rules := tmp_path / "die.toml").write_text('[tables.throw]\ndice = "1d6"\nrows = { "1-6" = "safe" }')
    terms = ("--rules", rules, "--vary", f"{TO_WIN}=1..12", "--vary", f"{BALLAST}=0..20", "--games", 600)

    ran = run("tune", *GAMBLE, *terms, "--target", "us=50%", "--confirm", 200, "--out", tmp_path / "fair.toml")

    assert tomllib.loads((tmp_path / "fair.toml").read_text()) == {"parameters": {"to-win": 4}}
    again = areagame.simulate(gamble, 200, rules=[rules, tmp_path / "fair.toml"], workers=1).win_rate("us")
    assert f"Confirmed on 200 fresh seeds: the us side wins {again.value:.1%}" in ran.out


def test_tune_makes_the_least_change_and_confirms_it_on_seeds_that_it_has_not_seen():
    vary = {
        TO_WIN: range(1, 101),
        THROW: range(-25, 26),
    }  # a step is a hundredth of one range, and a fiftieth of the other

    found = areagame.tune(gamble, vary, target={"us": 0.5}, confirm=300, rules=one_die(100, 71), workers=1)

    assert found.values == {TO_WIN: pytest.approx(51, abs=3), THROW: 0}
    seeds = {arm: {row["seed"] for row in found.rows() if row["arm"] == arm} for arm in ("search", "tuned")}
    assert (len(seeds["tuned"]), seeds["search"] & seeds["tuned"]) == (300, set())
    assert found.to_dict()["search"]["games"] <= 2000


def test_a_game_that_is_fair_already_is_left_as_it_is(tmp_path):
    found = areagame.tune(
        gamble, {TO_WIN: "1..6"}, 300, target={"us": 0.5}, confirm=400, rules=one_die(6, 4), workers=1
    )
    found.write_toml(tmp_path / "fair.toml")

    assert (found.rules, "with no change" in found.verdict) == ({}, True)
    assert not areagame.new_game(gamble, rules=[tmp_path / "fair.toml"]).over


def test_a_target_out_of_reach_gets_the_nearest_and_is_not_confirmed():
    found = areagame.tune(gamble, {TO_WIN: [8, 9, 10]}, 200, target={"us": 0.9}, confirm=100, workers=1)

    assert (found.values, found.confirmed) == ({TO_WIN: 8}, False)
    assert "# Not confirmed" in found.to_toml()


def test_a_few_seeds_confirm_no_target_though_their_interval_includes_it():
    found = areagame.tune(gamble, {BALLAST: [0, 1]}, 20, target={"us": 0.5}, confirm=10, workers=1)  # 10 in 36 win

    _, low, high = found.confirmation.b.win_rate("us")
    assert (low < 0.5 < high, found.confirmed, "too few to tell" in found.verdict) == (True, False, True)


def test_maximise_passes_over_what_the_components_refuse_and_is_the_same_on_any_executor():
    vary = {"parameters.habit": ["lead", "plain", "gold"], "parameters.last-turn": range(-2, 4), TO_WIN: range(5, 15)}
    seen = []

    found = areagame.tune(gamble, vary, 100, maximise="us", confirm=30, workers=1, progress=lambda *at: seen.append(at))
    with ThreadPoolExecutor(2) as threads:
        assert areagame.tune(gamble, vary, 100, maximise="us", confirm=30, executor=threads).rows() == found.rows()

    assert (found.rules, found.confirmed) == ({"parameters": {"habit": "gold", "last-turn": 3}}, True)
    assert "must be at least 1" in " ".join(str(found).split())
    assert (seen == sorted(seen, key=lambda at: at[0]), seen[-1]) == (True, (len(found.rows()),) * 2)
    assert "modelled us score" in found.to_html()


def test_a_side_with_no_score_maximises_its_wins_and_a_setting_that_crashes_is_dropped():
    with pytest.warns(Notice, match="crashed"):
        found = areagame.tune(
            gamble, {"parameters.habit": "gold,lead,tin"}, 100, maximise="house", confirm=50, workers=1
        )

    assert (found.values, found.confirmed) == ({"parameters.habit": "lead"}, True)


def test_a_stopped_tune_gives_its_best_so_far_unconfirmed():
    with pytest.warns(Notice, match="Interrupted"):
        found = areagame.tune(gamble, {THROW: "-2..2"}, 200, maximise="us", workers=1, progress=stop_at(45))

    assert (found.values, found.confirmed, found.interrupted) == ({THROW: 2}, False, True)
    assert "interrupted" in str(found) and "interrupted" in found.to_html()  # noqa: PT018


def test_tune_replaces_its_own_file_and_not_one_that_has_been_edited(tmp_path):
    command = ("tune", *GAMBLE, "--vary", f"{THROW}=0,1", "--maximize", "us", "--games", 20, "--confirm", 5)
    statuses = [run(*command, "--out", file := tmp_path / "best.toml").status for _ in range(2)]
    file.write_text(mine := file.read_text().replace("house = 1", "house = 2"))

    assert (*statuses, run(*command, "--out", file).status, file.read_text()) == (0, 0, 2, mine)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (f"tune --vary {TO_WIN}=2..9", "either a target"),
        (f"tune --vary {TO_WIN}=2..9 --target us=0.5 --maximise us", "not both"),
        (f"tune --vary {TO_WIN}=2..9 --target us=50", "from 0 to 1"),
        (f"tune --vary {TO_WIN}=2..9 --target su=0.5", '"us"'),
        (f"tune --vary {TO_WIN}=2..9 --target us", "SIDE=RATE"),
        (f"tune --vary {TO_WIN} --maximise us", "needs the values"),
        (f"tune --vary {TO_WIN}=0..99999 --maximise us", "at most 10,000"),
        (f"tune --vary {TO_WIN}=a,b --maximise us", "whole number"),
        (f"tune --vary {TO_WIN}=1,2 --vary parameters.To_Win=3,4 --maximise us", "twice"),
        ("tune --vary parameters.to-wn=2..9 --maximise us", '"to-win"'),
        ("tune --vary parameters=2..9 --maximise us", "not a table"),
        ("sensitivity --vary parameters.to-wn", '"to-win"'),
        ("sensitivity --vary tables.thro", '"throw"'),
        ("sensitivity --vary parameters.habit", "holds no number"),
        ("sensitivity --by luck --games 1", "luck"),
        ("sensitivity --chart chart.pdf", ".svg or .png"),
        (f"sweep {TO_WIN} {BALLAST} --values 1,2", "once for each"),
        (f"sweep {TO_WIN} {BALLAST} --values 1..30 --values 1..30", "at most 400"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, complaint):
    command, *rest = arguments.split()

    ran = run(command, *GAMBLE, *rest)

    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


def test_values_that_fit_no_game_together_are_refused():
    with pytest.raises(AreagameError, match="at least 1"):
        areagame.tune(gamble, {"parameters.last-turn": [-1, 0]}, maximise="us", workers=1)
