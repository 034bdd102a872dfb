"""What a bot's author does from the command line."""

import json
import shlex
import tomllib
from pathlib import Path

import pytest

from tests.cli.running import run, written

ROOT = Path(__file__).parents[2]
FERRY = ROOT / "examples" / "minimal.py"
REARGUARD = ROOT / "examples" / "one_file_scenario.py"
BOTS = """
def dawdle(view):
    return view.decision.option("A2" if view.unit("boat").place == "A1" else "A1").because("the bank is safer")

def hurry(view):
    return min(view.decision.options, key=lambda option: view.board.distance(option.value, "D1"))

def sink(view):
    return 1 / 0

def forget(view):
    view.decision.options[0]
"""


def test_the_version_is_the_projects():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]

    assert run("--version") == (0, f"areagame {version}\n", "")


def test_decisions_are_listed_with_their_verbs_and_the_types_of_their_values():
    ran = run("rules", REARGUARD, "--decisions")

    assert ran.status == 0
    assert all(each in ran.words for each in ("act (rearguard; 2)", "fire Company", "move str", "pass None"))


def test_decisions_come_as_json_and_a_verb_is_by_default_the_kind():
    assert json.loads(run("rules", FERRY, "--decisions", "--json").out) == {
        "row": {"sides": ["crew"], "rules": ["1"], "example": "Where to?", "verbs": {"row": ["str"]}}
    }


def test_a_mistyped_kind_of_decision_gets_the_nearest():
    ran = run("rules", FERRY, "rows", "--decisions")

    assert (ran.status, 'Did you mean "row"?' in ran.err) == (2, True)


def test_a_bot_in_a_file_plays_and_gives_its_reasons():
    ran = run("play", FERRY, "--auto", "--json", "--seed", 1, "--player", f"crew={written('bot.py', BOTS)}:dawdle")

    assert sum("the bank is safer" in event["text"] for event in json.loads(ran.out)["events"]) == 5


def test_a_game_against_a_bot_in_a_file_resumes_with_it_or_says_that_it_does_not():
    player = f"red={written('first.py', 'def bot(view): return view.decision.options[0]')}:bot"
    begun = run("play", ROOT / "examples" / "hex_and_counter.py", "--player", player, "--save", "river.toml")
    (line,) = [each for each in begun.out.splitlines() if "Resume with: areagame" in each]
    resume = shlex.split(line.partition("areagame ")[2])

    assert "cannot seat" not in run(*resume).err
    assert "first.py:bot, which a save cannot seat" in " ".join(run(*resume[:2], *resume[4:]).err.split())


@pytest.mark.parametrize("workers", [1, 2])
def test_a_study_plays_the_bot_that_is_named_in_the_file(workers):
    def wins(bot):
        player = f"crew={written('bot.py', BOTS)}:{bot}"
        ran = run("simulate", FERRY, "--games", 20, "--seed", 1, "--workers", workers, "--json", "--player", player)
        study = json.loads(ran.out)
        assert study["crashes"] == []
        return study["wins"]["crew"]

    assert wins("dawdle") == 0 < wins("hurry")


@pytest.mark.parametrize("command", [("play", "--auto"), ("simulate", "--games", 2, "--workers", 1)], ids=str)
@pytest.mark.parametrize(
    ("bot", "cause"),
    [("bot.py:hury", 'Did you mean "hurry"?'), ("bot.py", "bot.py:NAME"), ("boat.py:hurry", "boat.py")],
)
def test_a_bot_that_is_not_there_is_refused_with_the_cause(command, bot, cause):
    written("bot.py", BOTS)

    ran = run(command[0], FERRY, *command[1:], "--player", f"crew={bot}")

    assert (ran.status, cause in ran.err) == (2, True)


def test_a_bot_that_fails_is_named_with_its_line():
    ran = run("play", FERRY, "--auto", "--player", f"crew={written('bot.py', BOTS)}:sink")

    assert ran.status != 0
    assert "bot.py:sink failed: ZeroDivisionError: division by zero (bot.py, line 9)" in " ".join(ran.err.split())


def test_a_bot_that_returns_nothing_is_told_so():
    ran = run("play", FERRY, "--auto", "--player", f"crew={written('bot.py', BOTS)}:forget")

    assert (ran.status, ran.err) == (2, "An answer is an option or its id, not None.\n")


def test_a_kind_that_no_trial_game_meets_is_still_named():
    rare = "\nasync def swim(ctx):\n    await ctx.ask('crew', list, 'Swim?', kind='overboard', rule='1')\n"
    listed = json.loads(run("rules", written("rare.py", FERRY.read_text() + rare), "--decisions", "--json").out)

    assert (listed["overboard"]["rules"], listed["overboard"]["verbs"]) == (["1"], {})


@pytest.mark.parametrize("command", [("play", "--auto"), ("simulate", "--games", 2, "--workers", 1)], ids=str)
def test_what_a_bot_prints_stays_out_of_the_json(command):
    chatty = written("chatty.py", f"print('loaded'){BOTS}\ndef chat(view):\n    print('hmm')\n    return hurry(view)")

    ran = run(command[0], FERRY, *command[1:], "--json", "--player", f"crew={chatty}:chat")

    assert json.loads(ran.out)
    assert {"loaded", "hmm"} <= {*ran.err.split()}
