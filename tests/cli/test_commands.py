"""`list`, `rules`, `odds` and `play --auto`, and what every command does with bad input."""

import json
from pathlib import Path

import pytest

import areagame
from tests.cli.running import RIDGE, ridge, run, written

SHARP_EYES = """
from areagame import About, Box, hookimpl

@hookimpl
def areagame_about():
    return About("sharp-eyes", "The picket aims well.", variant_of="ridge")

@hookimpl
def areagame_components():
    return Box(None, {"parameters": {"last-turn": 2}, "tables": {"volley": {"rows": {"2-7": "hit", "8-12": "miss"}}}})
"""


def as_json(*arguments):
    ran = run(*arguments, "--json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


def test_list_names_the_scenarios_with_their_sides_variants_and_players():
    listed = run("list", "--plugin", RIDGE, "--plugin", written("eyes.py", SHARP_EYES)).words

    assert "iron-coast: Attack on the Iron Coast" in listed
    assert "british, german (by the rules)" in listed
    assert "Sides blue, red Variants sharp-eyes: The picket aims well. Players standard, random, search" in listed


def test_odds_are_exact():
    assert as_json("odds", RIDGE) == ["volley"]
    assert as_json("odds", RIDGE, "volley") == {"table": "volley", "odds": {"hit": "5/18", "miss": "13/18"}}
    assert as_json("odds", RIDGE, "Volley", "--modifier", -2)["odds"] == {"hit": "7/12", "miss": "5/12"}


def test_rules_and_odds_show_house_values_also_from_a_save():
    house = written("house.toml", "parameters.last-turn = 9\ntables.volley.modifiers.night = 3")
    ridge(options=["--rules", house])

    for source in (["ridge", "--rules", house], ["game.toml"]):
        assert as_json("rules", *source, "1", "--plugin", RIDGE) == {"1": "Set up for 9 turns."}
        assert as_json("odds", *source, "volley", "--plugin", RIDGE)["odds"]["hit"] == "1/36"


def test_a_chapter_brings_its_rules_and_no_others():
    found = as_json("rules", "iron-coast", "1")

    assert found
    assert all(id.startswith("1.") for id in found)


def test_auto_plays_the_game_that_the_library_does():
    game = areagame.new_game(RIDGE, seed=5)
    result = areagame.play(game, {"blue": "random"})

    told = as_json("play", RIDGE, "--auto", "--seed", 5, "--player", "blue=random")

    assert [told[key] for key in ("scenario", "seed", "winner", "scores")] == ["ridge", 5, result.winner, result.scores]
    assert [event["text"] for event in told["events"]] == [event.text for event in game.events]


def test_the_end_shows_the_score_line_by_line():
    house = written("safe.toml", 'tables.volley.rows = { "2-12" = "miss" }\nparameters.last-turn = 30')

    ending = run("play", RIDGE, "--auto", "--seed", 1, "--rules", house).words

    assert "3 Ann on the ridge 2 Bob on the ridge 5 in all" in ending
    assert "The Blue side wins." in ending


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        (["play", "ridge", "--auto"], "The Ridge, with sharp-eyes"),
        (["rules", "ridge"], "Set up for 2 turns."),
        (["odds", "ridge", "volley"], "7/12"),
        (["simulate", "ridge", "--games", 3, "--workers", 1], "sharp-eyes"),
        (["compare", "ridge", "--games", 3, "--workers", 1], "sharp-eyes"),
        (["sweep", "ridge", "scouts.ann.strength", "--values", "1,2", "--games", 2, "--workers", 1], "sharp-eyes"),
        (["check", "ridge", "--games", 1], "ridge + sharp-eyes: no faults"),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_every_command_takes_plugins_as_files(command, sign):
    ran = run(*command, "--plugin", RIDGE, "--plugin", written("eyes.py", SHARP_EYES))

    assert (ran.status, ran.err) == (0, "")
    assert sign in ran.words


def test_draw_and_export_take_plugins_as_files():
    plugins = ["--plugin", RIDGE, "--plugin", written("eyes.py", SHARP_EYES)]

    run("draw", "ridge", "ridge.svg", *plugins)
    run("export", "ridge", "parts", *plugins)

    assert "Ann" in Path("ridge.svg").read_text(encoding="utf-8")
    assert "last-turn = 2" in Path("parts/parameters.toml").read_text(encoding="utf-8")


def test_a_save_names_the_plugin_that_it_needs():
    ridge()

    ran = run("play", "game.toml")

    assert ran.status == 2
    assert 'needs the plugin "ridge"' in ran.err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["play", "iron-cost"], 'Did you mean "iron-coast"?'),
        (["rules", "iron-cost"], 'Did you mean "iron-coast"?'),
        (["check", "iron-cost"], 'Did you mean "iron-coast"?'),
        (["export", "iron-cost", "out"], 'Did you mean "iron-coast"?'),
        (["paly", "iron-coast"], "play"),
        (["play", RIDGE, "--sed", 1], "--seed"),
        (["play", RIDGE, "--seed", "one"], "--seed"),
        (["play", RIDGE, "--seed", 10**30], "at most 18 digits"),
        (["play", RIDGE, "--variant", "fog"], 'no variant "fog"'),
        (["play", RIDGE, "--side", "bleu"], 'Did you mean "blue"?'),
        (["play", RIDGE, "--player", "red=rndom"], 'Did you mean "random"?'),
        (["play", RIDGE, "--player", "red=search:0"], "rollouts"),
        (["play", RIDGE, "--player", "random"], "SIDE=NAME"),
        (["play", RIDGE, "--player", "red=random", "--side", "red"], "both to a person and"),
        (["play", RIDGE, "--auto", "--side", "red"], "--auto"),
        (["play", RIDGE, "--json"], "--auto"),
        (["play", RIDGE, "--dice", "manaul"], 'Did you mean "manual"?'),
        (["play", RIDGE, "--rules", "missing.toml"], "missing.toml"),
        (["play", RIDGE, "--rules", "misspelt.toml"], 'Did you mean "last-turn"?'),
        (["play", RIDGE, "--save", "no/folder.toml"], "cannot write"),
        (["play", "iron-coast", "--side", "german"], "The rules of iron-coast play the german side"),
        (["play", "missing.toml"], "missing.toml"),
        (["play", "misspelt.toml"], "misspelt.toml"),
        (["play", "missing.py"], "no such Python file"),
        (["play", "broken.py"], "broken.py failed on import: SyntaxError"),
        (["odds", RIDGE, "voley"], 'Did you mean "volley"?'),
        (["rules", RIDGE, "44"], 'no rule "44"'),
        (["check", RIDGE, "--games", 0], "at least one game"),
        (["check", RIDGE, "--rules", "misspelt.toml"], 'Did you mean "last-turn"?'),
        (["export", RIDGE, "misspelt.toml"], "cannot write"),
    ],
    ids=lambda each: " ".join(Path(str(word)).name for word in each) if isinstance(each, list) else "",
)
def test_bad_input_gets_status_2_and_a_short_message(arguments, told):
    written("misspelt.toml", "parameters.last-trun = 3")
    written("broken.py", "def (")

    ran = run(*arguments)

    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err
    assert len(ran.err.splitlines()) <= 5
    assert sorted(path.name for path in Path().iterdir()) == ["broken.py", "misspelt.toml"]


def test_a_save_cannot_be_given_another_seed():
    ridge()

    assert "Leave out --seed" in run("play", "game.toml", "--plugin", RIDGE, "--seed", 3).err
