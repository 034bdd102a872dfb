import json
from pathlib import Path

import pytest

import areagame as ag
from areagame.testing import check
from tests.cli.running import run
from tests.positions import set_up_with_only

GAME = Path(__file__).parents[2] / "examples" / "hex_and_counter.py"


def field(**places):
    return set_up_with_only(GAME, places)


def test_it_is_short_and_passes_the_check(tmp_path):
    assert len(GAME.read_text(encoding="utf-8").splitlines()) <= 250
    assert check(GAME, games=1, rules=[{"victory": {"last-turn": 4}}], saves=tmp_path).decisions


@pytest.mark.parametrize(
    ("die", "choices", "ash", "flint"),
    [
        (1, [], ("B4", 3), ("D5", 3)),  # AL
        (2, [], ("B4", 6), ("D5", 3)),  # AR
        (3, [], ("C5", 3), ("D5", 2)),  # EX
        (4, ["E6", "ash"], ("D5", 6), ("E6", 3)),  # DR
        (6, ["E5", "pass"], ("C5", 6), ("E5", 2)),  # DL
    ],
)
def test_two_to_one_against_a_town_is_read_at_three_to_two(die, choices, ash, flint):
    ctx = field(ash="C5", flint="D5", oak="B5")

    ctx.run("cup", draws=["left"], choices=["pass", "flint", *choices], dice=[die])

    assert [(ctx.unit(id).place, ctx.unit(id).strength) for id in ("ash", "flint")] == [ash, flint]


def test_only_the_formation_drawn_moves_and_only_a_bridge_crosses_the_river():
    ctx = field(ash="E4", oak="A7")

    assert [option.id for option in ctx.run_to_decision("cup", draws=["right"]).options] == ["oak", "pass"]
    paths = [option.places for option in ctx.run_to_decision("cup", draws=["left"], choices=["ash"]).options]
    assert {place for path in paths for place in path if place[0] == "F"} == {"F2", "F5"}


def test_the_command_gives_the_odds_of_every_column():
    columns = json.loads(run("odds", str(GAME), "combat", "--json", "--modifier", "1").out)["columns"]

    assert columns["4:1"] == {"DR": "1/6", "DL": "1/3", "DE": "1/2"}
    assert "AL   AR   EX   DR   DR   DL" in run("odds", str(GAME), "combat").out


def test_either_side_can_win():
    for side in ("blue", "red"):
        assert any(ag.play(ag.new_game(GAME, seed=seed)).winner == side for seed in range(20))
