from itertools import groupby

import pytest

import areagame
from areagame_iron_coast import Defender, Raid
from tests.iron_coast.pieces import assault, car, demolition, fixture, patrol, table


def test_a_german_closes_until_in_range_and_must_then_shoot():
    german, commando = patrol("50,45"), assault("30,45")
    raid = table(german, commando)

    raid.run("germans", dice=[6, 5])

    assert [event.place for event in raid.events if event.kind == "move"] == ["44,45", "42,45"]
    assert commando.hits == 1


def test_a_german_in_range_only_shoots_and_at_the_closest():
    german = patrol("40,45")
    raid = table(german, assault("29,45", "far"), assault("35,45", "near", hits=1))

    raid.run("germans", dice=[4, 5, 2])

    assert [event.units[1] for event in raid.events if event.kind == "fire"] == ["near", "far"]
    assert "the closest" in raid.events[1].text
    assert (german.place, list(raid.state.units)) == ("40,45", ["patrol-1", "far"])


def test_a_german_that_clears_its_range_may_move_but_not_shoot_again():
    german = patrol("50,45")
    raid = table(german, assault("36,45", "far"), assault("45,45", "near", hits=1))
    raid.run("germans", dice=[6, 5])
    assert german.place == "48,45"


def test_a_german_that_has_moved_and_shot_cannot_move_again():
    german = patrol("50,45")
    table(german, assault("36,45", "near", hits=1), assault("20,45", "far")).run("germans", dice=[6, 5])
    assert german.place == "48,45"


@pytest.mark.parametrize(
    ("other", "chosen"),
    [(assault("45,45", "b", hits=1), "b"), (demolition("45,45", "b"), "b"), (assault("45,45", "b"), "a1")],
)
def test_a_tie_for_closest_goes_to_a_hit_unit_and_then_a_demolition_unit(other, chosen):
    raid = table(patrol("40,45"), assault("35,45"), other)
    raid.run("germans", dice=[2, 1])
    assert raid.events[1].units[1] == chosen


def test_a_german_walks_round_water():
    german = patrol("62,38")
    table(german, assault("62,11")).run("germans", dice=[2])
    assert not 60 < table().board.point(german.place)[0] < 65


def test_an_armoured_car_moves_twelve_inches():
    german = car("55,45")
    table(german, assault("20,45")).run("germans", dice=[2])
    assert german.place == "43,45"


def test_an_armoured_car_goes_round_a_built_up_area():
    german = car("19,19")
    raid = table(german, assault("1,19"))
    raid.run("germans", dice=[2])
    assert german.place.startswith(("17.", "18"))
    assert raid.board.routes("car").is_clear("19,19", german.place)
    assert not raid.board.routes("car").allows("10,19")


@pytest.mark.parametrize(("place", "dice", "hits"), [("42,45", [5], 1), ("43,45", [], 0)])
def test_a_pillbox_has_one_shot_without_rolling_to_activate(place, dice, hits):
    commando = assault(place)
    table(fixture("pillbox", "30,45"), commando).run("germans", dice=dice)
    assert commando.hits == hits


def test_guns_and_searchlights_never_fire():
    raid = table(fixture("gun", "30,45"), fixture("searchlight", "31,45"), assault("32,45"))
    raid.run("germans")
    assert raid.events == ()


@pytest.mark.parametrize(
    ("dice", "point", "armoured"),
    [
        ([1], "first", False),
        ([2], "first", False),
        ([3, 6], "second", True),
        ([4, 5], "second", False),
        ([5], "third", False),
        ([6], "third", False),
    ],
)
def test_a_die_picks_the_point_and_at_the_second_a_six_brings_a_car(dice, point, armoured):
    raid = table()

    raid.run("reinforcement", dice=dice)

    [unit] = raid.units(Defender)
    assert (raid.board.point(unit.place), unit.armoured) == (raid.board.point(f"{point}-point"), armoured)


def test_only_two_cars_come_in_a_game():
    raid = table()
    for dice in ([3, 6], [3, 6], [4]):
        raid.run("reinforcement", dice=dice)
    assert [unit.armoured for unit in raid.units(Defender)] == [True, True, False]


def test_with_ten_patrols_out_none_arrives_until_one_is_eliminated():
    raid = table(assault("30,45"), *(patrol("40,45", f"patrol-{number}", hits=1) for number in range(1, 11)))

    raid.run("reinforcement", dice=[1])
    assert len(raid.units(Defender)) == 10

    raid.run("commandos", dice=[1, 5], choices=["shoot-patrol-4"])
    raid.run("reinforcement", dice=[1])
    assert (raid.unit("patrol-4").hits, raid.part(Raid).defenders_eliminated) == (0, 1)


def test_a_car_comes_even_with_ten_patrols_out_and_commandos_on_the_point():
    raid = table(assault("36,46.5"), *(patrol("40,45", f"patrol-{number}") for number in range(1, 11)))
    raid.run("reinforcement", dice=[3, 6])
    assert raid.unit("car-1").place == "36,46.5"


def test_a_car_that_cannot_get_in_range_goes_as_near_as_it_can():
    german = car("23,19")
    table(german, assault("14,19"), rules=[{"parameters": {"fire-range": 2}}]).run("germans", dice=[6])
    assert german.place == "18,19"


def test_a_turn_is_the_commandos_then_the_germans_then_one_arrival():
    game = areagame.new_game("iron-coast", seed=1)
    while game.state.turn < 3:
        game.choose(game.decision.options[0])

    second = [event for event in game.events if event.turn == 2]
    assert [phase for phase, _ in groupby(event.phase for event in second)] == ["commandos", "germans", "reinforcement"]
    assert [event.kind for event in second].count("arrival") == 1
