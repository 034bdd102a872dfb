"""However play stops, the game is kept, and never over another file."""

import shlex
from pathlib import Path

import pytest

from tests.cli.running import RIDGE, kept, ridge, run, written


@pytest.mark.parametrize(("last", "status"), [([], 0), (["quit"], 0), (["^C"], 130)], ids=["closed", "quit", "ctrl-c"])
def test_the_command_that_is_printed_resumes_the_game(last, status):
    ran = run("play", RIDGE, "--seed", 2, typed=["1", *last])

    assert (ran.status, ran.err) == (status, "")
    program, *arguments = shlex.split(ran.out.partition("Resume with: ")[2])
    assert program == "areagame"
    assert "Move Bob." in run(*arguments).out


def test_a_second_game_takes_another_file():
    run("play", RIDGE, "--seed", 1)
    run("play", RIDGE, "--seed", 2)

    assert [kept(f"ridge-{number}.toml").seed for number in (1, 2)] == [1, 2]


def test_bots_alone_leave_no_file_unless_asked():
    run("play", RIDGE, "--auto")
    assert not list(Path().iterdir())

    ridge(options=["--auto", "--json"])
    assert kept().over


def test_save_keeps_a_copy_that_play_leaves_alone():
    ridge("save été 1.toml", "1")

    assert (kept("été 1.toml").decision.unit, kept().decision.unit) == ("ann", "bob")


def test_another_file_is_never_written_over():
    notes = written("notes.toml", "mine")

    assert run("play", RIDGE, "--save", notes).status == 2
    assert "left as it is" in ridge(f"save {notes}").words
    assert Path(notes).read_text() == "mine"


FAILING = """
from areagame import About, Phase, hookimpl

@hookimpl
def areagame_about():
    return About("failing", "It fails.", variant_of="ridge")

@hookimpl
def areagame_phases():
    return [Phase("fail", "Fail", "2", lambda ctx: 1 / 0).after("marches")]
"""


def test_a_plugin_that_fails_is_named_and_the_game_stays_at_the_last_decision():
    ran = ridge("1", "2", options=["--plugin", written("failing.py", FAILING)])

    assert "ZeroDivisionError: division by zero (failing.py, line 10)" in ran.after("2")
    assert kept(plugins=["failing.py"]).decision.unit == "bob"


def test_play_from_a_kept_copy_goes_on_in_a_new_file_that_is_named():
    ridge("save snap.toml")
    before = Path("snap.toml").read_bytes()

    ran = run("play", "snap.toml", "--plugin", RIDGE, typed=["1"])

    assert "snap.toml stays as it is. The game is now kept in ridge-1.toml." in ran.after("1")
    assert "Resume with: areagame play ridge-1.toml" in ran.words
    assert (Path("snap.toml").read_bytes(), kept("ridge-1.toml").decision.unit) == (before, "bob")


def test_another_games_autosave_is_replaced_only_by_force():
    ridge("1")

    assert ridge().status == 2
    assert kept().decision.unit == "bob"
    ridge(options=["--force"])
    assert kept().decision.unit == "ann"


@pytest.mark.parametrize(("command", "name"), [("save", "notes.toml"), ("map", "notes.svg")])
def test_a_file_of_the_players_is_replaced_only_by_force(command, name):
    written(name, "mine")

    assert f"{name} " in ridge(f"{command} {name}").after(f"{command} {name}")
    assert Path(name).read_text() == "mine"
    ridge(f"{command} {name} --force", options=["--force"])
    assert "Ann" in Path(name).read_text(encoding="utf-8")
