import json
import re
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

import areagame
from areagame._bots import judging
from areagame._bots.knowledge import Origin, read
from areagame._lab.plan import Lineup
from areagame._lab.stops import stops_handled_by
from areagame._training import choices
from areagame._training.rows import Rows
from areagame._training.training import Training
from areagame._training.values import Positions
from tests.bots import lookout
from tests.cli.running import run
from tests.lab import gamble, hill

EXAMPLES = Path(__file__).parents[2] / "examples"
BUNDLED = [*areagame.scenarios(), *(EXAMPLES / f"{n}.py" for n in ("area_impulse", "hex_and_counter", "siege_lanes"))]


def lessons_of(training):
    """A clock by which the amount of training does not depend on the machine."""
    return lambda: len(training._experience.lessons)


def trained(scenario, file, lessons=80, rules=(), **options):
    training = Training(Lineup.of(scenario, (), rules), file, ["us"], **options)
    training.run(lessons, 1, clock=lessons_of(training))
    return str(file)


def score(scenario, player, games=20):
    return areagame.simulate(scenario, games, players={"us": player}, workers=1).score("us").value


@pytest.fixture(scope="module")
def gambler(tmp_path_factory):
    return trained(gamble, tmp_path_factory.mktemp("trained") / "gambler.toml")


@pytest.fixture(scope="module")
def watcher(tmp_path_factory):
    return trained(lookout.LOOKOUT, tmp_path_factory.mktemp("trained") / "watcher.toml", lessons=200)


def test_it_learns_an_option_that_its_guide_never_takes(gambler):
    assert score(gamble, gambler) == pytest.approx(score(gamble, "standard") + 3)


def test_trees_that_a_wrong_value_has_misled_give_way_once_they_have_lost_whole_games(tmp_path, monkeypatch):
    right = Positions.outcomes
    monkeypatch.setattr(Positions, "outcomes", lambda *given: [-each for each in right(*given)])

    assert score(gamble, trained(gamble, tmp_path / "p.toml")) == pytest.approx(score(gamble, "standard") - 3)
    assert score(gamble, trained(gamble, tmp_path / "p.toml")) == score(gamble, "standard")


@pytest.mark.parametrize(("gains", "misled"), [([0] * 29 + [5], True), ([0] * 9, False), ([0, 5, -4] * 10, False)])
def test_trees_are_not_trusted_by_a_side_whose_games_all_end_alike(gains, misled):
    lessons = Rows()
    for gain in gains:
        lessons.add({"tried.us": 1, "gain.us": gain})

    assert choices.is_misled(lessons.table(), "us") == misled


def test_it_learns_from_nothing(tmp_path):
    player = trained(gamble, tmp_path / "p.toml", lessons=240, from_nothing=True)

    assert score(gamble, player) >= score(gamble, "standard") + 2.5


def test_it_learns_an_order_whose_first_step_its_guide_would_undo(tmp_path, monkeypatch):
    monkeypatch.setattr("areagame._training.training._HORIZON", 0.7)

    assert score(hill, trained(hill, tmp_path / "p.toml", lessons=50), games=2) == 10


def test_it_turns_a_dial_to_its_best_and_standard_stays_as_it_was(watcher):
    view = areagame.new_game(lookout.LOOKOUT, 1).view("us")

    assert 4 + read(Path(watcher)).dials["us"]["range"] == pytest.approx(lookout.BEST, abs=1)
    assert areagame.player(watcher)(view).id == str(lookout.BEST)
    assert areagame.player("standard")(view) == "4"


def test_the_value_is_near_the_exact_one(watcher):
    """With a right guess a turn is worth 5 and a die, and the last one wins if the die makes up the 34."""
    knowledge, game = read(Path(watcher)), areagame.new_game(lookout.LOOKOUT, 1)
    for _ in range(3):
        game.choose(str(lookout.BEST))

    def prospect(points):
        game.correct("parts.tally.points", points)
        return judging.prospect(game.view("us"), knowledge=knowledge)

    assert prospect(25).lead == pytest.approx(25 + 8.5, abs=1.5)
    assert prospect(19).chance < 0.15 < prospect(26).chance < prospect(30).chance


def test_with_no_training_a_prospect_is_from_imagined_games_and_at_the_end_is_exact():
    game = areagame.new_game(gamble, 1)

    assert judging.prospect(game.view("us")).lead == pytest.approx(7, abs=1.5)
    result = areagame.play(game)
    assert judging.prospect(game.view("us")) == (result.scores["us"], result.winner == "us")


def test_exported_trees_give_what_the_library_gives():
    table = np.random.default_rng(1).integers(0, 9, (300, 2)).astype("f")
    booster = choices.train(choices._SETTINGS, choices.Dataset(table, table[:, 0] * (table[:, 1] > 4)), 20)
    courses = [{"a": 3}, *({"a": a + 3, "b": b} for a, b in table)]

    assert choices._exported(booster, ["change:a", "b"]).of({}, courses)[1:] == pytest.approx(
        booster.predict(table), abs=1e-4
    )


def test_training_goes_on_from_where_it_stopped_and_on_new_seeds(tmp_path):
    file = tmp_path / "p.toml"
    first = read(Path(trained(gamble, file, lessons=8))).games
    again = Training(Lineup.of(gamble, (), ()), file, ["us"])

    def stop(share):
        if share > 0.5:
            raise KeyboardInterrupt

    again.run(16, 1, progress=stop, clock=lessons_of(again))

    seeds = again._experience.lessons.table()["seed"]
    assert again.interrupted
    assert read(file).games > first
    assert len(set(seeds)) == len(seeds)
    assert seeds.max() < 0  # a study's are never


def test_the_command_trains_in_workers_and_measures(tmp_path):
    file = tmp_path / "p.toml"

    done = run("train", gamble.__file__, str(file), "--minutes", "0.01", "--games", "9", "--workers", "2", "--json")

    assert json.loads(done.out)["sides"]["us"]["games"] == 9
    assert run("play", gamble.__file__, "--auto", "--player", f"us={file}").status == 0


def test_a_ctrl_c_while_it_saves_loses_nothing(tmp_path, monkeypatch):
    training, fit = Training(Lineup.of(gamble, (), ()), tmp_path / "p.toml", ["us"]), Training._fit
    training.run(4, 1, clock=lessons_of(training))
    (tmp_path / "p.toml").unlink()
    monkeypatch.setattr(Training, "_fit", lambda self: (signal.raise_signal(signal.SIGINT), fit(self)))

    with stops_handled_by(lambda *_: pytest.fail("The save was cut short.")):
        training.save()

    assert read(tmp_path / "p.toml").games == training.knowledge.games


def test_with_no_minutes_it_only_measures_and_that_file_whatever_its_name(gambler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(gambler, "standard")

    done = run("train", gamble.__file__, "standard", "--minutes", "0", "--games", "9", "--workers", "1", "--json")

    assert json.loads(done.out)["sides"]["us"]["lead"]["value"] == pytest.approx(3)
    assert not Path("standard.npz").exists()


def test_a_game_with_no_score_is_measured_in_wins(gambler):
    done = run("train", str(EXAMPLES / "minimal.py"), gambler, "--minutes", "0", "--games", "4", "--workers", "1")

    assert "4 seeds: wins " in done.out
    assert "lead" not in done.out


def test_it_refuses_a_name_that_could_not_be_played(tmp_path):
    done = run("train", gamble.__file__, str(tmp_path / "p.py"), "--minutes", "0.01")

    assert (done.status, (tmp_path / "p.py").exists()) == (2, False)


@pytest.mark.parametrize("name", ["notes.toml", "notes.toml.npz"])
def test_the_command_leaves_a_users_file_alone(tmp_path, name):
    (file := tmp_path / name).write_text("mine = 1")

    done = run("train", gamble.__file__, str(tmp_path / "notes.toml"), "--minutes", "0.01")

    assert (done.status, file.read_text()) == (2, "mine = 1")


def test_it_does_not_go_on_from_notes_that_are_damaged_or_another_players(gambler, watcher, tmp_path):
    file, own = shutil.copy(gambler, tmp_path / "p.toml"), Path(f"{gambler}.npz").read_bytes()
    damaged = [own[:at] + bytes(range(200)) + own[at + 200 :] for at in range(60, 2000, 120)]

    for notes in (Path(f"{watcher}.npz").read_bytes(), own[:999], *damaged):
        (tmp_path / "p.toml.npz").write_bytes(notes)
        with pytest.raises(areagame.AreagameError, match=r"p\.toml\.npz.* not what.*training"):
            trained(gamble, file)


def test_it_does_not_go_on_under_other_rules(gambler):
    with pytest.raises(areagame.AreagameError, match=r"trained on other components.*--force"):
        trained(gamble, gambler, rules=gamble.house(to_win=5))


def test_under_other_rules_it_plays_with_a_notice(gambler):
    with pytest.warns(areagame.Notice, match="gambler.toml was trained on other components"):
        areagame.play(areagame.new_game(gamble, 1, rules=gamble.house(to_win=5)), {"us": gambler})
    with pytest.warns(areagame.Notice, match="trained on gamble"):
        assert areagame.play(areagame.new_game(hill, 1), {"us": gambler}).reason


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (r"(?s).*", "x = 1", "not a trained player"),
        (r"(?s)\[policies.*", "", "cut off"),
        ("format = 1", "format = 2", "another version"),
        ('weights = "', 'weights = "AAAAAAAAAAAAAAAA', "damaged"),
        (r'roots = ".*"', 'roots = "AAB6RQ=="', "damaged"),
        (r"spread = .*", "spread = 0", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_by_name(gambler, tmp_path, old, new, complaint):
    (file := tmp_path / "bad.toml").write_text(re.sub(old, new, Path(gambler).read_text(), count=1))

    with pytest.raises(areagame.AreagameError, match=rf"bad\.toml.*{complaint}"):
        areagame.play(areagame.new_game(gamble, 1), {"us": str(file)})


@pytest.mark.parametrize("scenario", BUNDLED, ids=lambda each: Path(each).stem)
def test_a_bundled_expert_plays_and_hints_and_judges(scenario):
    game = areagame.new_game(scenario, 1)
    knowledge = read(game.rules.trained["expert"])
    for _ in range(25):
        game.choose(areagame.player("expert")(game.view(game.decision.side)))
    view = game.view(game.decision.side)

    hint = judging.advice(view, evolve(knowledge, pace=evolve(knowledge.pace, seconds=4 * knowledge.pace.seconds)))

    assert knowledge.rules.scenario == Origin.of(game.rules).scenario
    assert hint.option.id in [option.id for option in view.decision.options]
    assert re.search(r".+; about .* \"", hint.reason)
    assert 0 < judging.prospect(view).chance < 1
