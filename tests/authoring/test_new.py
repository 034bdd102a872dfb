"""The project that `areagame new` writes is built, installed and used from another process."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.cli.running import run

ROOT = Path(__file__).parents[2]
CONTRACT = ROOT.parent / "shared" / "checks" / "contract.py"
EACH_COMMAND = """
import sys
from areagame._cli import main

for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as ending:
        assert not ending.code, command
    print(end=chr(0))
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert run("new", "night-run").status == 0
    return folder / "night-run"


@pytest.fixture(scope="module")
def python(project):
    """Runs a Python that has the project's wheel on its path, and returns the output."""
    site = project.parent / "site"

    def python(*arguments, cwd=project.parent):
        path = os.pathsep.join([str(site), *filter(None, [os.environ.get("PYTHONPATH")])])
        env = {**os.environ, "PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("-m", "hatchling", "build", "--target", "wheel", cwd=project)
    with zipfile.ZipFile(next(project.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
    return python


def test_it_has_under_200_lines_of_python(project):
    assert sum(len(file.read_text().splitlines()) for file in project.rglob("*.py")) < 200


def test_installed_it_is_listed_and_plays_saves_and_simulates(python):
    commands = [
        "list --json",
        "play night-run --variant fog --auto --save run.toml",
        "play run.toml --auto",
        "simulate night-run --games 40 --workers 1 --json",
    ]

    listed, _, resumed, study, _ = python("-c", EACH_COMMAND, *commands).split("\0")

    assert list(json.loads(listed)["night-run"]["variants"]) == ["fog"]
    assert "Night Run, with fog" in resumed
    assert 0 < json.loads(study)["wins"]["smugglers"] < 40


def test_its_own_tests_pass(python, project):
    assert "4 passed" in python("-m", "pytest", "-p", "no:cacheprovider", cwd=project)


@pytest.mark.parametrize("like", ["area-impulse", "siege-lanes", "hex-and-counter"])
def test_a_project_like_an_example_is_renamed_and_passes_its_tests(like, python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "last-stand", "--like", like).status == 0
    source = Path("last-stand/src/areagame_last_stand/game.py").read_text()

    tested = python("-m", "pytest", "-o", "pythonpath=src", "-k", "not whole_games", cwd=tmp_path / "last-stand")

    assert "2 passed" in tested
    assert [word for word in (like, "examples/", "__main__") if word in source] == []
    assert 'title="Last Stand"' in source


def test_the_wheel_has_the_examples_where_new_looks_for_them():
    packed = {each.distribution_path for each in WheelBuilder(str(ROOT)).recurse_included_files()}

    assert {f"areagame/_cli/examples/siege_lanes{end}" for end in (".py", ".toml", "_guide.toml")} <= packed


def test_a_mistyped_example_gets_the_nearest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    ran = run("new", "mine", "--like", "seige-lanes")

    assert (ran.status, '"siege-lanes"' in ran.err, list(Path().iterdir())) == (2, True, [])


@pytest.mark.skipif(not CONTRACT.exists(), reason="the contract check is not beside this checkout")
def test_it_keeps_the_contract(python):
    held, _, promised, *_ = python(CONTRACT, "--seeds", "1", "night-run").split()

    assert held == promised


def test_it_plays_as_a_file_too_and_survives_the_loss_of_its_cutter(project, tmp_path):
    game = project / "src" / "areagame_night_run" / "game.py"

    ran = run("play", game, "--save", tmp_path / "run.toml", typed=["correct cutter = none", "bot game"])

    assert "9 in all" in ran.words  # all of 4 + 3 + 2 is landed


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("mine", "exists already"),
        ("iron_coast", "installed already"),
        ("My Game!", '"my-game"'),
        ("../up", '"up"'),
        ("1942", "starting with a letter"),
    ],
)
def test_a_name_that_will_not_do_writes_nothing(name, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()

    ran = run("new", name)

    assert ran.status == 2
    assert told in ran.err
    assert list(Path().rglob("*")) == [Path("mine")]
