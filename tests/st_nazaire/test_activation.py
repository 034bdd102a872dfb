"""Chapter 9."""

import pytest

from areagame_st_nazaire import Garrison, Port, Stosstrupp, bring_squad, muster
from areagame_st_nazaire._rules.losses import weaken
from tests.st_nazaire.pieces import DISRUPTED, OUT, WORKING, assault, gun, light, table, two

ONE_UNIT = two(4)
"""On the first turn, whose DRM is -3."""
TO_THE_705TH = (5, 1, 1)
PLUS_ONE = [{"turns": {"2": {"activation-drm": 1}}}]


def arrivals(raid):
    return [unit.place for unit in raid.units(Stosstrupp)]


def activate_one(triad, *units, destroyed=(), withdrawn=(), choices=(), **options):
    raid = table(*units, turn=1, cup=[4], **options)
    raid.part(Port).destroyed += destroyed
    raid.part(Port).withdrawn += withdrawn
    raid.run("activation", dice=(*ONE_UNIT, *triad), choices=choices)
    return raid


@pytest.mark.parametrize(("roll", "units"), [(2, 1), (4, 1), (5, 2), (8, 4), (10, 5), (11, 6)])
def test_the_first_turns_activation_dr_has_minus_3(roll, units):
    raid = table(turn=1, cup=[2] * 9)

    raid.run("activation", dice=(*two(roll), *TO_THE_705TH * units))

    assert len(arrivals(raid)) == units


@pytest.mark.parametrize(("final", "units", "cars"), [(10, 7, 0), (11, 8, 0), (12, 8, 1), (13, 9, 1)])
def test_a_final_12_makes_the_first_unit_an_armored_car_in_zone_5_and_leaves_its_counter_in_the_cup(final, units, cars):
    raid = table(cup=[2] * 9, rules=PLUS_ONE)
    raid.part(Garrison).cars = 3

    raid.run("activation", dice=(*two(final - 1), *(2, 2, 1) * units))

    came = [(unit.armored, unit.strength, unit.place) for unit in raid.units(Stosstrupp)]
    assert came == [(True, 5, "705th")] * cars + [(False, 2, "221")] * (units - cars)
    assert len(raid.part(Garrison).cup) == 9 - units + cars


def test_the_car_replaces_the_first_unit_that_is_received_and_not_one_that_is_refused():
    raid = table(assault(4, "315"), cup=[2] * 9, rules=PLUS_ONE)
    raid.part(Garrison).cars = 3

    raid.run("activation", dice=(*two(11), *(3, 1, 5) * 7, 2, 4, 1))

    assert [(unit.armored, unit.place) for unit in raid.units(Stosstrupp)] == [(True, "703rd")]


@pytest.mark.parametrize(
    ("triad", "place"),
    [
        ((6, 3, 6), "2nd-works"),
        ((6, 4, 1), "4th-works"),
        ((5, 1, 1), "705th"),
        ((5, 3, 6), "705th"),
        ((5, 4, 1), "703rd"),
        ((5, 6, 6), "703rd"),
        ((3, 1, 5), "315"),
        ((4, 4, 3), "443"),
    ],
)
def test_the_red_die_is_the_zone_and_the_selection_dr_the_area(triad, place):
    assert arrivals(activate_one(triad)) == [place]


@pytest.mark.parametrize("choice", ["314", "316"])
def test_the_player_settles_a_roll_that_is_equally_near_two_red_numbers(choice):
    black = {"board": {"areas": {"315": {"activation": []}}}}

    assert arrivals(activate_one((3, 1, 5), choices=[choice], rules=[black])) == [choice]


@pytest.mark.parametrize(
    ("triad", "commandos", "marks"),
    [((3, 1, 5), ["315"], {}), ((2, 1, 1), [], {"destroyed": ["211"]}), ((2, 3, 1), [], {"withdrawn": ["231"]})],
)
def test_no_unit_comes_to_a_commandos_area_or_to_one_that_is_gone_and_the_activation_is_spent(triad, commandos, marks):
    raid = activate_one(triad, *(assault(4, place) for place in commandos), **marks)

    assert (arrivals(raid), raid.part(Garrison).cup) == ([], [4])


def test_a_unit_comes_to_a_destroyed_target_on_land():
    assert arrivals(activate_one((2, 2, 2), destroyed=["222"])) == ["222"]


@pytest.mark.parametrize("triad", [(1, 2, 1), (6, 4, 1)])
@pytest.mark.parametrize(
    ("destroyed", "commandos", "comes"),
    [
        (["111"], ["226"], True),
        (["111", "161"], ["226"], False),
        (["111", "161"], ["226", "131"], True),
        (["111", "161"], [], True),
    ],
)
def test_no_unit_comes_where_destroyed_crossings_cut_it_off_from_every_commando(triad, destroyed, commandos, comes):
    parties = [assault(4, place, place) for place in commandos]

    assert len(arrivals(activate_one(triad, *parties, destroyed=destroyed))) == comes


@pytest.mark.parametrize(("triad", "comes"), [((2, 2, 6), True), ((3, 3, 4), True), ((1, 2, 1), False)])
def test_a_party_that_still_stands_on_the_bridge_it_blew_can_be_reached_from_either_bank(triad, comes):
    assert len(arrivals(activate_one(triad, assault(4, "211"), destroyed=["111", "161", "211"]))) == comes


@pytest.mark.parametrize("make", [gun, light])
@pytest.mark.parametrize(("status", "strength"), [(OUT, 3), (DISRUPTED, 3), (WORKING, 4)])
def test_a_unit_gives_up_1_strength_to_restore_a_gun_or_light_where_it_appears(make, status, strength):
    silenced = make("222", status=status)

    raid = activate_one((2, 2, 2), silenced)

    assert (raid.units(Stosstrupp)[0].strength, silenced.status) == (strength, WORKING)


def test_of_two_marked_guns_only_the_worse_is_restored():
    guns = [gun("222", status=DISRUPTED), gun("222", id="h", status=OUT)]

    activate_one((2, 2, 2), *guns)

    assert [each.status for each in guns] == [DISRUPTED, WORKING]


def test_an_alarm_level_goes_into_the_cup_only_when_the_one_before_is_used_up():
    raid = table(cup=[2, 2])
    raid.part(Garrison).waiting = {"2": [3, 3], "3": [4]}

    for _ in range(6):
        raid.run(bring_squad, "221", "9.3")

    assert [unit.strength for unit in raid.units(Stosstrupp)] == [2, 2, 3, 3, 4]


@pytest.mark.parametrize(("level", "loss", "returns"), [(2, 5, False), (3, 5, True), (5, 2, True), (5, 1, False)])
def test_after_level_5_the_counters_of_levels_3_to_5_that_have_left_the_map_return(level, loss, returns):
    raid = table()
    raid.run(weaken, raid.run(muster, "221", 5, level), loss)

    raid.run(bring_squad, "333", "9.3")

    assert [unit.strength for unit in raid.at("333")] == [5] * returns
