import csv
import json
import re
import shlex
import warnings
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import matplotlib
import pytest

import areagame
from areagame._lab.spreadsheet import csv_text
from tests.cli.running import run
from tests.lab import gamble
from tests.lab.gamble import house

GAMBLE = (gamble.__file__, "--workers", 1, "--games", 40)


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2+3", "1-2", "007"])
def test_text_stays_text_in_a_spreadsheet(tmp_path, name):
    study = areagame.simulate(gamble, 5, rules=house(name=name, habit="lead"), workers=1)

    study.write_csv(tmp_path / "games.csv")

    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [int(row[f"'{name}"]) for row in rows] == [2 * game.scores["us"] for game in study.results]


def test_only_text_that_a_spreadsheet_would_change_is_marked():
    changed = ["1 Jan", "March 2", "SEPT2", "3 mai", "1:30 PM", "$5", "(5)", "5%", "1e5", "TRUE", "#N/A", " =1", "+a"]
    kept = ["british", "u-593", "player1", "May", "Turn 12 is over.", "3 targets were destroyed.", "e"]

    _, *cells = csv.reader(csv_text([{"a": each} for each in [*changed, *kept, -2, "\x1b[2Jred\x9b"]]).splitlines())

    assert [cell for (cell,) in cells] == [*(f"'{each}" for each in changed), *kept, "-2", " [2Jred "]


def test_the_report_needs_no_other_file_and_maps_the_losses(tmp_path):
    name = "<script>alert(1)</script> $x^$"
    study = areagame.simulate(gamble, 200, rules=house(name=name), workers=1)

    study.write_html(tmp_path / "report.html")

    page = Page(tmp_path / "report.html")
    links = [value for _, attrs in page.tags for key, value in attrs.items() if key.endswith(("href", "src"))]
    ids = {f"#{attrs.get('id')}" for _, attrs in page.tags}
    assert set(links) <= ids
    assert name in page.text
    assert "script" not in dict(page.tags)
    assert f"Hall: {study.distribution('us')[2] / 200:.3g} a game" in page.text
    assert "share of games" in page.text


def test_simulate_prints_a_table_that_fits_or_json():
    table, data = run("simulate", *GAMBLE), json.loads(run("simulate", *GAMBLE, "--json").out)

    assert data == areagame.simulate(gamble, 40, workers=1).to_dict()
    assert re.search(rf"us score +{data['mean_scores']['us']:.2f} ", table.out)
    assert max(map(len, table.out.splitlines())) <= 80


def test_compare_sets_house_rules_against_the_unchanged_game(tmp_path):
    (tmp_path / "gold.toml").write_text('[parameters]\nhabit = "gold"\n')
    files = ("--csv", tmp_path / "games.csv", "--html", tmp_path / "report.html")

    ran = run("compare", *GAMBLE, "--rules", tmp_path / "gold.toml", *files)

    assert "B raises the us score by 3.00" in ran.out
    assert len((tmp_path / "games.csv").read_text("utf-8").splitlines()) == 1 + 2 * 40
    assert "B - A on one seed" in Page(tmp_path / "report.html").text


def test_sweep_takes_lists_and_ranges(tmp_path):
    key = "tables.throw.modifiers.luck"

    ran = run("sweep", *GAMBLE, key, "--values", "-2..2..2,5", "--json", "--html", tmp_path / "report.html")

    assert json.loads(ran.out)["values"] == [-2, 0, 2, 5]
    assert "us wins, 95% interval" in Page(tmp_path / "report.html").text


def test_a_crash_is_saved_and_sets_the_exit_status(tmp_path):
    (tmp_path / "bug.toml").write_text('[parameters]\non-twelve = "raise"\n')

    ran = run("simulate", *GAMBLE, "--games", 100, "--rules", tmp_path / "bug.toml", "--crashes", tmp_path, "--json")

    assert ran.status == 1
    assert (tmp_path / f"crash-{json.loads(ran.out)['crashes'][0]['seed']}.toml").exists()
    assert run(*shlex.split(ran.err.partition("areagame ")[2])[:4], "--auto").err.count("boxcars") == 1


def test_a_file_that_cannot_be_written_does_not_cost_the_others(tmp_path, monkeypatch):
    def full(findings):
        raise areagame.AreagameError("report.html: cannot write it: the disk is full.")

    monkeypatch.setattr(areagame.Study, "to_html", full)

    ran = run("simulate", *GAMBLE, "--csv", tmp_path / "games.csv", "--html", tmp_path / "report.html")

    assert (ran.status, "disk is full" in ran.err) == (2, True)
    assert "us score" in (tmp_path / "games.csv").read_text()


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_a_study_replaces_its_own_file_and_a_users_only_by_force(tmp_path, option):
    (file := tmp_path / "raid.toml").write_text("mine")

    ran = run("simulate", *GAMBLE, option, file)

    assert (ran.status, ran.out, "raid.toml exists" in ran.err, file.read_text()) == (2, "", True, "mine")
    assert [run("simulate", *GAMBLE, option, file, *more).status for more in (["--force"], [])] == [0, 0]


def test_a_file_that_the_user_makes_during_the_study_costs_neither(tmp_path, monkeypatch):
    file, rows = tmp_path / "games.csv", areagame.Study.rows
    monkeypatch.setattr(areagame.Study, "rows", lambda study: file.write_text("mine") and rows(study))

    ran = run("simulate", *GAMBLE, "--csv", file)

    assert (file.read_text(), "games (2).csv" in ran.err) == ("mine", True)
    assert len((tmp_path / "games (2).csv").read_text().splitlines()) == 1 + 40


def test_a_crash_save_that_has_been_played_on_is_never_replaced(tmp_path):
    (rules := tmp_path / "bug.toml").write_text('[parameters]\non-twelve = "raise"\n')
    command = ("simulate", *GAMBLE, "--games", 100, "--rules", rules, "--crashes", tmp_path / "crashes", "--force")
    run(*command)
    played_on, *others = (tmp_path / "crashes").iterdir()
    areagame.load(played_on, plugins=[gamble]).save(played_on)
    mine = played_on.read_bytes()

    run(*command)
    run(*command)

    assert played_on.read_bytes() == mine
    assert {*played_on.parent.iterdir()} == {played_on, *others, played_on.with_stem(f"{played_on.stem} (2)")}


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_a_study_does_not_write_over_what_it_reads(tmp_path, option):
    (rules := tmp_path / "gold.toml").write_text('[parameters]\nhabit = "gold"\n')

    ran = run("compare", *GAMBLE, "--rules", tmp_path, option, tmp_path / "." / "gold.toml", "--force")

    assert (ran.status, "the study reads that file" in ran.err) == (2, True)
    assert "habit" in rules.read_text()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["compare", *GAMBLE], "nothing to compare"),
        (["simulate", *GAMBLE, "--csv", "no/such/folder.csv"], "cannot write"),
        (["simulate", *GAMBLE, "--csv", "same", "--html", "same"], "both"),
        (["simulate", *GAMBLE, "--player", "us=search:many"], "rollouts"),
        (["sweep", *GAMBLE, "parameters.to-win", "--values", "9..1"], "rising range"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, complaint):
    ran = run(*arguments)

    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


def test_reports_drawn_in_threads_are_alike_and_leave_the_settings_alone():
    study = areagame.simulate(gamble, 10, workers=1)
    alone, filters = study.to_html(), warnings.filters.copy()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda _: study.to_html(), range(8))) == {alone}
    assert warnings.filters == filters
    assert matplotlib.rcParams["svg.hashsalt"] is None
