"""Damaged files: only AreagameError comes out. AREAGAME_FUZZ=50 tries fifty times as many."""

import os
import random
import tomllib
from contextlib import suppress

import pytest
import tomli_w

import areagame
from areagame import AreagameError
from tests.core import toy
from tests.core.kit import wander
from tests.core.mangling import mangled, scratched

EFFORT = int(os.environ.get("AREAGAME_FUZZ", "1"))
GAMES = {"ridge": (toy, 100), **{id: (id, 4) for id in areagame.scenarios()}}


def mid_game(scenario, dice="auto"):
    game = wander(areagame.new_game(scenario, 1, dice=dice), 3)
    game.give(game.sides[0], "bot:petty")
    return wander(game, 2)


def damaged_files(text, tries, path):
    """Writes the file anew each time, damaged as data or as text."""
    data = tomllib.loads(text)
    for seed in range(tries * EFFORT):
        chance = random.Random(seed)
        path.write_bytes(tomli_w.dumps(mangled(data, chance)[0]).encode() if seed % 3 else scratched(text, chance))
        yield path


@pytest.mark.parametrize("id", GAMES)
def test_damaged_house_rules_are_refused_by_name_or_can_be_played(id, tmp_path):
    scenario, tries = GAMES[id]
    components = tomllib.loads(areagame.new_game(scenario, 1).dumps())["components"]
    refusals = []
    for path in damaged_files(tomli_w.dumps({"replace": True} | components), tries, tmp_path / "house.toml"):
        try:
            wander(areagame.new_game(scenario, 1, rules=[path]), 5).dumps()
        except AreagameError as error:
            refusals.append(str(error))

    assert refusals
    assert [each for each in refusals if "house.toml" not in each] == []


@pytest.mark.parametrize(("id", "dice"), [("ridge", "manual"), *((id, "auto") for id in GAMES)])
def test_damaged_saves_are_refused_by_name_or_can_be_used(id, dice, tmp_path):
    scenario, tries = GAMES[id]
    refusals = []
    for path in damaged_files(mid_game(scenario, dice).dumps(), tries, tmp_path / "game.toml"):
        try:
            game = areagame.load(path, plugins=[toy])
        except AreagameError as error:
            refusals.append(str(error))
            continue
        areagame.loads(game.dumps(), plugins=[toy])
        with suppress(AreagameError):
            wander(game.clone(), 3)
            for _ in range(5):
                game.undo()

    assert refusals
    assert [each for each in refusals if "game.toml" not in each] == []
