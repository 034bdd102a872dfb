from pathlib import Path

import pytest

import areagame as ag
from areagame.testing import check
from tests.positions import set_up_with_only

GAME = Path(__file__).parents[2] / "examples" / "area_impulse.py"
NO_CARDS = {"hand": {"size": {"blue": 0}}}


def city(rules=NO_CARDS, **places):
    """Only these units, where they are given."""
    return set_up_with_only(GAME, places, rules=[rules])


def test_it_is_short_and_passes_the_check(tmp_path):
    assert len(GAME.read_text(encoding="utf-8").splitlines()) <= 250
    assert check(GAME, games=1, saves=tmp_path).decisions


def test_a_tied_assault_costs_the_attacker_a_step_and_leaves_the_area_contested():
    ctx = city(able="highway", depot="station")

    ctx.run("impulses", choices=["able-assault-station"], dice=[4, 4, 3, 3])  # 3 + 8 against 3 + 2 for cover + 6

    assert [(unit.id, unit.strength, unit.spent) for unit in ctx.at("station")] == [
        ("able", 2, True),
        ("depot", 3, False),
    ]
    assert ctx.scores() == {"blue": 0}


def test_a_won_assault_drives_the_defender_back_and_takes_the_area():
    ctx = city(able="highway", depot="station")

    ctx.run("impulses", choices=["able-assault-station", "gasworks"], dice=[5, 6, 4, 3])

    assert {option.id for option in ctx.decisions[-1].options} == {"market", "gasworks"}
    assert (ctx.unit("depot").place, ctx.unit("depot").strength, ctx.scores()) == ("gasworks", 2, {"blue": 1})


def test_a_win_by_three_takes_a_second_step():
    ctx = city(able="highway", depot="station")

    ctx.run("impulses", choices=["able-assault-station"], dice=[6, 6, 4, 3])

    assert "depot" not in ctx.state.units


def test_sappers_add_one_and_cancel_cover():
    ctx = city({"support": {"cards": {"sappers": {"count": 200}}}}, able="highway", depot="station")

    ctx.run("impulses", choices=["able-assault-station", "sappers", "market"], dice=[4, 4, 4, 4])

    assert ctx.scores() == {"blue": 1}


def test_cover_takes_dice_from_a_shelling():
    ctx = city(battery="farms", depot="station")

    ctx.run("impulses", choices=["battery-shell-station"], dice=[5])

    assert (ctx.unit("depot").steps, ctx.unit("battery").spent) == (1, True)


def test_a_stack_leaves_a_unit_behind_and_takes_the_areas_on_its_way():
    ctx = city(able="highway", baker="highway")

    ctx.run("impulses", choices=["able+baker-market", "baker"])

    assert [(unit.place, unit.spent) for unit in ctx.units()] == [("market", True), ("highway", False)]
    assert [line.label for line in ctx.score()] == ["Station", "Market"]


@pytest.mark.parametrize(("area", "steps"), [("station", 2), ("market", 1)])
def test_a_unit_behind_enemy_ground_loses_a_step_at_night(area, steps):
    ctx = city(able=area)

    ctx.run("night")

    assert ctx.unit("able").steps == steps


def test_either_side_can_win():
    for side in ("blue", "red"):
        assert any(ag.play(ag.new_game(GAME, seed=seed)).winner == side for seed in range(20))
