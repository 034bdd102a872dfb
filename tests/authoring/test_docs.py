"""The reference and the pages on playing and testing are held to the code."""

import doctest
import inspect
import re
import runpy
from operator import attrgetter
from pathlib import Path

import pytest
import typer

import areagame
import areagame.testing
from areagame._cli import app
from areagame._cli.terminal.commands import COMMANDS
from tests.cli.running import run

ROOT = Path(__file__).parents[2]
REFERENCE = {path.name: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/reference/*.md"))}
EXAMPLES = {
    f"{name}: {section.splitlines()[0]}": examples
    for name, text in REFERENCE.items()
    for section in re.split(r"(?m)^#+ ", text)
    if (examples := re.findall(r"(?ms)^ *```pycon\n(.*?)^ *```", section))
}


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def code_in(text):
    return re.findall(r"`([^`\n]+)`", re.sub(r"(?ms)^```.*?^```", "", text))


def test_the_reference_is_up_to_date():
    fresh = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["pages"]()

    stale = sorted(name for name in fresh | REFERENCE if fresh.get(name) != REFERENCE.get(name))

    assert not stale, "Run `python docs/make_reference.py`, and commit docs/reference/."
    assert [name for name in fresh if f"(reference/{name})" not in page("reference")] == [], (
        "Link it from reference.md."
    )


@pytest.mark.parametrize("section", EXAMPLES)
def test_an_example_in_the_reference_runs(section):
    names = {"areagame": areagame, "__name__": "example"}
    example = doctest.DocTestParser().get_doctest("\n".join(EXAMPLES[section]), names, section, None, 0)

    failed, tried = doctest.DocTestRunner(verbose=False).run(example)

    assert (failed, tried > 0) == (0, True)


def test_the_reference_has_the_members_that_were_promised_and_no_others():
    sections = re.split(r"(?m)^## ", "".join(REFERENCE.values()))
    classes = {text.split()[1]: text for text in sections if text.startswith("class ")}

    def has(kind, member):
        base = re.search(r"It is a kind of \[`(\w+)`", classes[kind])
        own = re.search(rf"(?m)^(- `|### {kind}\.){member}\b", classes[kind])
        return bool(own or (base and has(base[1], member)))

    promised = [line.split() for line in (Path(__file__).parent / "promised.txt").read_text("utf-8").splitlines()]
    assert [f"{kind}.{each}" for kind, *members in promised for each in members if not has(kind, each)] == []
    assert not any(has(*name.split(".")) for name in ("Game.machine", "Game.answer", "Context.chance", "View.rules"))


def test_the_calls_on_the_page_on_testing_have_just_those_parameters():
    calls = re.findall(r"`((?:Sandbox\.\w+|position|check))\((.*?)\)`", page("testing"))

    assert calls
    for name, parameters in calls:
        actual = inspect.signature(attrgetter(name)(areagame.testing)).parameters
        assert re.findall(r"\w+", parameters) == [each for each in actual if each != "self"]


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
