"""The reference and the pages on playing and testing are held to the code."""

import doctest
import inspect
import re
from pathlib import Path

import pytest
import typer

import areagame
import areagame.testing
from areagame import hookspecs
from areagame._cli import app
from areagame._cli.terminal.commands import COMMANDS
from tests.cli.running import run

ROOT = Path(__file__).parents[2]
PUBLIC = {name: getattr(module, name) for module in (areagame, areagame.testing) for name in module.__all__}
HOOKS = {name: hook for name, hook in vars(hookspecs).items() if name.startswith("areagame_")}
INSTANCES = {"pos": areagame.Position, "ctx": areagame.Context, "game": areagame.Game, "view": areagame.View}


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def code_in(text):
    return re.findall(r"`([^`\n]+)`", re.sub(r"(?ms)^```.*?^```", "", text))


CODE = code_in(page("reference") + page("testing"))
NAMED = {re.match(r"[\w.]*", each)[0] for each in CODE}


def test_every_public_name_and_hook_is_in_the_reference():
    members = [f"{prefix}.{name}" for prefix, kind in INSTANCES.items() for name in vars(kind) if name[0] != "_"]
    members.remove("ctx.decide")  # it is pos.decide, with a die for a tie

    assert [name for name in (*PUBLIC, *HOOKS, *members) if name not in NAMED] == []


def test_every_call_in_the_reference_exists_with_just_those_parameters():
    wrong = []
    for owner, member, parameters in (
        m.groups() for each in CODE if (m := re.fullmatch(r"(\w+)\.?(\w*)\((.*)\)", each))
    ):
        found = (PUBLIC | HOOKS | INSTANCES).get(owner)
        if found is None:  # a function that a plugin supplies
            assert not member
            assert owner.islower()
            assert not owner.startswith("areagame_")
            continue
        actual = inspect.signature(getattr(found, member) if member else found).parameters
        if re.findall(r"\w+", parameters) != [name for name in actual if name != "self"]:
            wrong.append(f"{owner}.{member}({', '.join(actual)})")

    assert wrong == []


def test_every_attribute_in_the_reference_exists():
    game = areagame.new_game(ROOT / "examples" / "one_file_scenario.py")
    view = game.view("rearguard")
    instances = {"game": game, "view": view, "pos": view, "ctx": game.machine.ctx}
    named = [name.split(".") for name in NAMED if name.partition(".")[0] in instances and "." in name]

    assert named
    assert [name for owner, name in named if not hasattr(instances[owner], name)] == []


def test_the_page_on_playing_lists_every_command_and_option():
    code = [each.replace(r"\|", "|") for each in code_in(page("playing"))]
    options = [name for each in typer.main.get_command(app).commands["play"].params for name in each.opts]

    assert [each.name for each in COMMANDS if f"{each.name} {each.takes}".strip() not in code] == []
    assert {name for name in options if name.startswith("--")} <= {each.split()[0] for each in code}


def test_the_python_on_the_page_on_playing_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "playing.md"), module_relative=False, encoding="utf-8")

    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("command", re.findall(r"(?m)^\$ areagame ((?:rules|odds) .*)", page("playing")))
def test_the_look_ups_on_the_page_on_playing_find_something(command):
    assert run(*command.split()).status == 0


def test_the_scenario_in_one_file_passes_the_check(tmp_path):
    report = areagame.testing.check(ROOT / "examples" / "one_file_scenario.py", games=1, saves=tmp_path)

    assert report.decisions
