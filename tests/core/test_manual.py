"""docs/house-rules.md stays true."""

import re
import tomllib
from pathlib import Path

import pytest

import areagame
from tests.core.kit import marching, refused

PAGE = (Path(__file__).parents[2] / "docs/house-rules.md").read_text(encoding="utf-8")


def test_the_pages_house_rule_does_what_it_says():
    house = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])
    game = areagame.new_game("st-nazaire", 1, rules=[house])

    assert game.board.adjacent("119") == ("115",)
    assert game.board.line("112", "113") is None
    assert game.state.units["chant"].strength == 6
    assert areagame.play(game, players={"british": "random"})


@pytest.mark.parametrize(
    "text", ["commandos.chant.strenght = 6", 'tables.hit-effect.rows = { 1-3 = "destroyed", 5-6 = "disrupted" }']
)
def test_the_pages_refusals_are_the_real_ones(text):
    with refused() as caught:
        areagame.new_game("st-nazaire", rules=[tomllib.loads(text)])

    assert f"\nhouse.toml: {str(caught.value).removeprefix('rules: ')}\n" in PAGE


def test_the_page_lists_the_keys_of_a_save():
    rows = PAGE.partition("### Format 1")[2].partition("###")[0].splitlines()
    listed = {key for row in rows if row.startswith("|") for key in re.findall(r"`(\w+)`", row.split("|")[1])}

    assert listed == set(tomllib.loads(marching().dumps()))
