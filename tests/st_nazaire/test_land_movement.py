"""Chapter 10, with the lines of 3.14."""

import pytest

from areagame_st_nazaire import GameLog, Port, Stosstrupp, commando_mf
from tests.st_nazaire.pieces import (
    OUT,
    WALK,
    assault,
    boat,
    car,
    cited,
    demolition,
    gun,
    ids,
    in_play,
    squad,
    table,
    tower,
)

HUNT = "german-movement"
EAST_QUAY = ["163", "153", "141", "123", "112", "111"]
"""The shortest way from 163 to 111 and beyond, all by single lines."""


def reach(*units):
    return ids(table(*units).run_to_decision(WALK))


def moved(unit, *others, dice, destroyed=()):
    raid = table(unit, *others)
    raid.part(Port).destroyed += destroyed
    raid.run(HUNT, dice=dice)
    return unit.place


# The commandos


@pytest.mark.parametrize(("strength", "landed", "mf"), [(4, False, 3), (3, False, 2), (4, True, 2), (3, True, 1)])
def test_a_party_has_3_mf_or_2_at_strength_3_and_1_less_on_the_turn_it_lands(strength, landed, mf):
    party = assault(strength, "412", landed=landed)

    assert commando_mf(table(party), party) == mf
    assert reach(party) & {"408", "407", "410", "413"} == set(["408", "407", "410"][:mf])


def test_a_party_has_its_full_mf_again_on_the_turn_after_it_lands():
    party = assault(4, aboard="x")
    raid = table(boat("336"), party)

    raid.run("landings", choices=["land-a"])
    assert commando_mf(raid, party) == 2
    raid.run("end-of-turn")
    assert commando_mf(raid, party) == 3


def test_a_single_line_costs_1_a_double_2_and_a_dashed_line_cannot_be_crossed():
    assert reach(assault(3, "407", landed=True)) == {"408", "410"}
    assert reach(assault(3, "407")) == {"408", "410", "411", "412", "413"}


@pytest.mark.parametrize(
    ("enemies", "places"),
    [
        ([], {"408", "407", "410"}),
        (["412"], {"408", "407"}),
        (["407"], {"408", "407"}),
        (["408"], {"408"}),
        (["412", "408"], {"408"}),
        (["410"], {"408", "407"}),
    ],
)
def test_it_costs_1_mf_more_to_enter_an_enemys_area_and_1_more_to_leave_it(enemies, places):
    assert reach(assault(4, "412"), *(squad(2, place, place) for place in enemies)) == places


def test_a_wounded_party_cannot_go_from_one_enemys_area_to_another():
    raid = table(assault(3, "412"), squad(2, "412"), gun("408", status=OUT))

    raid.run(WALK)

    assert raid.decisions == []


def test_a_party_leaves_by_a_triple_line_for_3_mf_whoever_is_in_the_holding_zone():
    raid = table(assault(4, "415"), squad(6, "703rd"))

    raid.run(WALK, choices=["703rd"])

    assert (raid.part(GameLog).by_land, in_play(raid)) == (4, {"s"})
    assert "703rd" not in reach(assault(3, "415")) | reach(assault(6, "421"))


def test_any_number_of_parties_share_an_area_and_none_has_to_move():
    parties = [assault(4, "333", id) for id in "abcd"]

    table(*parties).run(WALK, choices=["334", "334", "334", "pass"])

    assert [party.place for party in parties] == ["334", "334", "334", "333"]


@pytest.mark.parametrize(
    ("place", "label"),
    [
        ("333", "To 333 Root of the Mole: 1 MF; open; 3 MF from 315"),
        ("341", "To 341 Old Town, north: 3 MF; cover; 4 MF from 315"),
        ("320", "To 320 Old Town sea wall: 2 MF; open; under fire from s (4); 2 MF from 315"),
        ("342", "To 342 Old Mole head: 2 MF; open; held by g (3, out of action); 5 MF from 315"),
    ],
)
def test_a_move_names_the_place_its_cover_who_can_fire_on_it_and_how_far_the_target_is(place, label):
    raid = table(demolition(4, "336", primary="315"), squad(4, "319"), gun("342", status=OUT))

    assert raid.run_to_decision(WALK).option(place).label == label


@pytest.mark.parametrize(("others", "is_named"), [([], True), ([squad(2, "313")], False)])
def test_a_move_warns_of_a_flak_tower_unless_a_german_there_bars_its_fire(others, is_named):
    raid = table(assault(4, "319"), tower(), *others)

    assert ("gun-411" in raid.run_to_decision(WALK).option("313").label) is is_named


# The Germans


@pytest.mark.parametrize(("strength", "mf"), [(2, 0), (3, 1), (4, 2), (5, 3), (8, 3)])
def test_a_stosstrupp_has_1_mf_at_the_move_number_and_1_more_for_each_point_up_to_3(strength, mf):
    assert moved(squad(strength, "163"), assault(4, "215"), dice=[3], destroyed=["161"]) == EAST_QUAY[mf]


@pytest.mark.parametrize("number", [1, 6])
def test_an_armored_car_has_4_mf_whatever_the_move_number(number):
    assert moved(car("163"), assault(4, "215"), dice=[number], destroyed=["161"]) == EAST_QUAY[4]


def test_an_armored_car_keeps_to_single_lines():
    assert moved(car("323"), assault(4, "341"), dice=[1]) == "323"
    assert moved(squad(5, "323"), assault(4, "341"), dice=[1]) == "341"


@pytest.mark.parametrize(
    ("unit", "number", "place"),
    [(car("703rd"), 6, "421"), (squad(5, "703rd"), 3, "415"), (squad(5, "703rd"), 4, "703rd")],
)
def test_leaving_a_holding_zone_costs_3_mf(unit, number, place):
    assert moved(unit, assault(4, "412"), dice=[number]) == place


def test_no_german_moves_or_rolls_while_no_commando_is_ashore():
    assert moved(squad(6, "333"), boat("336"), assault(4, aboard="x"), dice=[]) == "333"


def test_a_german_makes_for_the_closest_commandos_however_weak():
    assert moved(squad(6, "407"), assault(1, "408"), assault(6, "413", "b"), dice=[1]) == "408"


def test_closeness_is_measured_in_mf():
    assert moved(squad(6, "407"), assault(6, "411"), assault(1, "410", "b"), dice=[1]) == "410"


def test_of_equally_close_areas_a_german_takes_the_one_with_most_commando_strength():
    parties = [assault(4, "412"), demolition(2, "413"), demolition(3, "413", "e")]

    assert moved(squad(6, "407"), *parties, dice=[1]) == "413"


def test_a_die_settles_what_is_still_tied():
    ends = {moved(squad(6, "407"), assault(4, "412"), assault(4, "413", "b"), dice=[1, die]) for die in (3, 4)}

    assert ends == {"412", "413"}


def test_a_die_settles_equally_short_routes():
    ends = {moved(squad(3, "131"), assault(4, "113"), dice=[3, die]) for die in (3, 4)}

    assert ends == {"121", "125"}


@pytest.mark.parametrize(("number", "place"), [(3, "323"), (2, "324")])
def test_a_german_with_a_shot_stays_unless_it_can_pay_the_extra_mf_to_close(number, place):
    assert moved(squad(4, "323"), assault(5, "324"), dice=[number]) == place


def test_a_german_with_a_shot_across_water_does_not_set_off_round_it():
    assert moved(squad(6, "462"), assault(4, "254"), dice=[1]) == "462"


@pytest.mark.parametrize(("number", "place"), [(4, "462"), (3, "453")])
def test_a_german_that_cannot_get_next_to_the_closest_commandos_goes_where_it_has_a_shot(number, place):
    parties = [assault(4, "445"), assault(4, "254", "b")]
    unit = squad(4, "456")
    raid = table(unit, *parties)

    raid.run(HUNT, dice=[number])

    assert unit.place == place
    assert ("10.41" in cited(raid)) is (place == "462")


@pytest.mark.parametrize("make", [lambda: squad(6, "333"), lambda: car("333")])
def test_a_german_in_a_commandos_area_stays_there(make):
    assert moved(make(), assault(1, "333"), assault(6, "334", "b"), dice=[1]) == "333"


def test_a_german_goes_round_a_destroyed_crossing_and_stays_if_there_is_no_way():
    assert moved(squad(3, "112"), assault(4, "221"), dice=[3], destroyed=["111"]) == "123"
    assert moved(squad(3, "112"), assault(4, "221"), dice=[3], destroyed=["111", "161"]) == "112"


def test_guns_never_move():
    assert moved(gun("333", strength=6), squad(1, "163"), assault(4, "336"), dice=[2]) == "333"


# Consolidation


@pytest.mark.parametrize("place", ["705th", "333"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((4, 4), [2, 6]),
        ((2, 3), [5]),
        ((3, 3), [6]),
        ((6, 1), [1, 6]),
        ((1, 1, 1, 1), [1, 1, 2]),
        ((1, 2, 3), [1, 5]),
        ((5, 4, 2), [5, 6]),
    ],
)
def test_one_pair_in_each_area_joins_into_the_strongest_unit_up_to_6(place, before, after):
    raid = table(*(squad(strength, place, f"s{number}") for number, strength in enumerate(before)))

    raid.run("end-of-turn")

    assert sorted(unit.strength for unit in raid.units(Stosstrupp)) == after


@pytest.mark.parametrize(
    "others", [[squad(3, "333", "t"), assault(1, "333")], [car("333")], [gun("333")], [squad(3, "334", "t")]]
)
def test_nobody_joins_beside_a_commando_or_with_a_car_a_gun_or_a_neighbor(others):
    unit = squad(2, "333")
    raid = table(unit, *others)

    raid.run("end-of-turn")

    assert (unit.strength, len(raid.units())) == (2, 1 + len(others))


def test_parties_that_wait_keep_their_turn_in_the_line_and_cannot_all_wait():
    raid = table(assault(3, "435"), assault(3, "435", "b"), assault(3, "435", "c"))

    raid.run(WALK, choices=["later", "pass", "later", "pass", "pass"])

    assert [decision.unit for decision in raid.decisions] == ["a", "b", "c", "a", "c"]
    assert ["later" in [option.id for option in each.options] for each in raid.decisions] == [True] * 3 + [False] * 2
