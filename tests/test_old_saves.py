"""Files that users stored with format 1. They are never rewritten: a change that breaks one needs a migration."""

import json
from pathlib import Path

import pytest

import areagame

FOLDER = Path(__file__).with_name("old_saves")
STORED = json.loads((FOLDER / "stored.json").read_text(encoding="utf-8"))
"""For each save, the position and the log of the game that wrote it."""


def holds(now, then):
    """All that was stored is still there, though later versions may have added keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    return now == then


def test_there_is_a_save_of_every_bundled_game():
    games = {areagame.load(FOLDER / name).scenario for name in STORED}

    assert games == {"st-nazaire", "iron-coast", "chariot", "memoir44", "night-drop"}


@pytest.mark.parametrize("name", STORED)
def test_an_old_save_opens_whole_and_plays_to_the_end(name):
    game, stored = areagame.load(FOLDER / name), STORED[name]

    assert game.notices == ()
    assert holds(game.snapshot(), stored["position"])
    assert (game.decision.side, game.decision.number) == (stored["side"], stored["decision"])
    assert len(game.events) == stored["events"]
    assert areagame.play(game, dict.fromkeys(game.sides, "random")).scores


def test_an_old_house_rule_file_still_applies():
    game = areagame.new_game("st-nazaire", seed=1, rules=[FOLDER / "house-rules.toml"])

    units = game.snapshot()["units"]
    assert units["ml-192"]["crew"] == 5
    assert units["birney"]["landing"] == "366"
    assert "gun-125" not in units
    assert game.board.line("333", "344").cost == 2


@pytest.mark.parametrize("name", [name for name in STORED if name != "chariot.toml"])  # its rules have been mended
def test_an_old_save_is_undone_past_its_phase_though_the_state_has_gained_fields(name):
    game = areagame.load(FOLDER / name)
    turn = game.state.turn

    while game.state.turn == turn:
        game.undo()

    assert game.state.turn == turn - 1
