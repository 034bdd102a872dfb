"""Chapter 15."""

import pytest

import areagame
from areagame_st_nazaire import GameLog, Port
from areagame_st_nazaire._rules.victory import raid_ends, winner
from tests.st_nazaire.pieces import WALK, assault, boat, campbeltown, demolition, squad, table, two


@pytest.mark.parametrize(("by_land", "points", "side"), [(6, 70.0, "british"), (5, 69.9, "german")])
def test_70_points_win_and_a_tenth_less_does_not(by_land, points, side):
    raid = table()
    port, log = raid.part(Port), raid.part(GameLog)
    port.destroyed, port.successes, port.damaged = ["111"], {"441": 10}, ["443"]
    log.home, log.by_land = 27, by_land

    raid.run("delayed-attacks")

    assert raid.scores() == {"british": points}
    assert winner(raid, raid.scores())[0] == side


def test_each_section_of_crew_passengers_or_unlanded_commandos_home_scores_a_fifth():
    raid = table(boat("open-sea", crew=4, passengers=3), demolition(2, aboard="x"), turn=8)

    raid.run("open-sea", dice=two(5))

    assert raid.scores() == {"british": 1.8}


@pytest.mark.parametrize(("place", "box"), [("415", "703rd"), ("165", "4th-works")])
def test_each_commando_section_that_leaves_by_zone_5_or_6_scores_a_tenth(place, box):
    raid = table(assault(5, place))

    raid.run(WALK, choices=[box])

    assert raid.scores() == {"british": 0.5}


@pytest.mark.parametrize(
    ("units", "is_over"),
    [
        ([squad(2, "333")], True),
        ([assault(1, "333")], False),
        ([boat("open-sea")], False),
        ([campbeltown("111", rammed=2)], False),
        ([campbeltown("111", rammed=2, scuttled=True)], True),
        ([campbeltown("111", rammed=2, scuttled=True), assault(4, aboard="ct")], False),
    ],
)
def test_the_game_ends_when_the_last_british_unit_that_could_leave_is_gone(units, is_over):
    assert (raid_ends(table(*units)) is not None) is is_over


def test_men_who_are_not_safe_after_the_last_turn_score_nothing():
    game = areagame.new_game("st-nazaire", seed=1, rules=[{"parameters": {"last-turn": 1}}])

    result = areagame.play(game, {"british": lambda view: view.decision.options[-1 if view.turn else 0]})

    assert (game.state.turn, result.scores, result.winner) == (1, {"british": 0}, "german")
