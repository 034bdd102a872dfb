"""Chapter 11."""

from fractions import Fraction

import pytest

from areagame_st_nazaire import commando_mf, wound
from tests.st_nazaire.pieces import (
    DISRUPTED,
    KEEPS_AMMO,
    OUT,
    WORKING,
    asks,
    assault,
    attacks,
    beam,
    boat,
    car,
    demolition,
    gun,
    ids,
    in_play,
    light,
    squad,
    table,
    tower,
)

OURS, MORTARS, THEIRS = "commando-fire", "mortar-fire", "german-fire"


def offered(*units, phase=OURS):
    return asks(table(*units), phase)


# 11.1 to 11.3


@pytest.mark.parametrize(
    ("make", "place", "highest"),
    [
        (assault, "333", 5),
        (assault, "343", 4),
        (assault, "334", 6),
        (demolition, "333", 3),
        (demolition, "343", 2),
        (demolition, "334", 4),
    ],
)
def test_a_party_of_4_hits_on_its_strength_with_the_modifiers_for_its_kind_the_range_and_cover(make, place, highest):
    for die in range(highest, min(highest + 1, 6) + 1):
        target = squad(5, place)
        raid = table(make(4, "334", "a"), target)

        raid.run(OURS, choices=["a-fire-s"], dice=(die, 3) if die == highest else (die,))

        assert target.strength == (2 if die == highest else 5)
        assert raid.decisions[0].option("a-fire-s").chance == Fraction(highest, 6)


@pytest.mark.parametrize(("firer", "target"), [("334", "343"), ("354", "353"), ("442", "441")])
def test_squares_triangles_and_hexagons_all_give_cover(firer, target):
    option = table(assault(4, firer), squad(5, target)).run_to_decision(OURS).option("a-fire-s")

    assert [str(each) for each in option.modifiers] == ["-1 assault party", "+1 cover"]


@pytest.mark.parametrize(
    ("firer", "target", "may"),
    [("407", "408", True), ("407", "411", True), ("407", "313", True), ("407", "412", False), ("415", "703rd", False)],
)
def test_both_sides_fire_along_single_double_and_dashed_lines_but_not_triple(firer, target, may):
    raid = table(assault(4, firer), squad(1, target))
    raid.run(THEIRS, dice=[6] * may)

    assert len(attacks(raid)) == len(offered(assault(4, firer), squad(1, target))) == may


def test_a_german_has_minus_1_in_its_own_area_and_losses_do_not_carry_over():
    other = demolition(2, "333")
    raid = table(squad(5, "333"), assault(3, "333"), other)

    raid.run(THEIRS, dice=(6, 6))

    assert (in_play(raid), other.strength) == ({"s", "d"}, 2)


@pytest.mark.parametrize(("dice", "left"), [((3, 2, KEEPS_AMMO), 4), ((4,), 6)])
def test_a_german_has_plus_1_against_cover(dice, left):
    party = assault(6, "343")

    table(squad(4, "334"), party).run(THEIRS, dice=dice)

    assert party.strength == left


def test_only_two_parties_attack_from_an_area_and_each_once():
    raid = table(*(assault(1, "334", id) for id in "abc"), assault(1, "336", "far"), squad(6, "333"))

    third = raid.run_to_decision(OURS, choices=["a-fire-s", "b-fire-s"], dice=(6, 6))

    assert ids(raid.decisions[1]) == {"b-fire-s", "c-fire-s", "far-fire-s"}
    assert ids(third) == {"far-fire-s"}


def test_grenades_count_toward_the_two_attacks_and_so_bar_a_mortar():
    raid = table(*(assault(4, "313", id) for id in "abc"), squad(2, "313"), tower())
    raid.run(OURS, choices=["a-grenade-s", "b-grenade-s"], dice=(4, 3))

    raid.run(MORTARS)

    assert len(raid.decisions) == 2


def test_combat_within_an_area_comes_before_fire_into_it_and_nobody_fires_out_of_it():
    raid = table(demolition(1, "333"), assault(4, "336"), squad(6, "333"), squad(6, "334", "t"))

    later = raid.run_to_decision(OURS, choices=["pass"])

    assert (ids(raid.decisions[0]), ids(later)) == ({"d-fire-s"}, {"a-fire-s"})


def test_a_party_whose_area_has_been_cleared_may_fire_out_of_it():
    raid = table(assault(4, "333"), demolition(4, "333"), squad(1, "333"), squad(6, "334", "t"))

    assert ids(raid.run_to_decision(OURS, choices=["a-fire-s"], dice=(1, 1))) == {"d-fire-t"}


def test_the_germans_reply_with_the_strength_that_they_have_left():
    party = assault(4, "334")
    raid = table(party, squad(5, "333"))
    raid.run(OURS, choices=["a-fire-s"], dice=(1, 3))

    raid.run(THEIRS, dice=[3])

    assert party.strength == 4


def test_an_armored_car_can_be_attacked_only_with_grenades():
    assert offered(assault(4, "333"), demolition(4, "333"), assault(4, "334", "b"), car("333")) == {"a-grenade-car"}


def test_a_shot_tells_that_its_target_is_disrupted_and_warns_a_party_that_has_charges_to_set():
    raid = table(demolition(4, "215"), gun("214", status=DISRUPTED))

    label = raid.run_to_decision(OURS).option("d-fire-g").label

    assert label == "d fires at g: strength 3, disrupted, in 214; adds 1 to its Preparation dr"


# 11.31


def test_germans_fire_by_area_number_and_the_two_strongest_of_an_area_the_stronger_first():
    germans = [squad(2, "410", "2"), squad(3, "410", "3"), squad(5, "410", "5"), squad(1, "407", "1")]
    raid = table(assault(6, "313"), *germans)

    raid.run(THEIRS, dice=[6] * 3)

    assert [firer for firer, _ in attacks(raid)] == ["1", "5", "3"]


def test_germans_in_a_commandos_area_fire_first_and_only_into_it():
    raid = table(assault(6, "334"), demolition(1, "343"), squad(1, "343", "inside"), squad(1, "333", "outside"))

    raid.run(THEIRS, dice=(6, 6))

    assert attacks(raid) == [("inside", "d"), ("outside", "a")]


def test_a_german_whose_area_has_been_cleared_fires_out_of_it():
    raid = table(assault(1, "333"), demolition(6, "334"), squad(3, "333"), squad(2, "333", "t"))

    raid.run(THEIRS, dice=(1, 1, 6))

    assert attacks(raid) == [("s", "a"), ("t", "d")]


@pytest.mark.parametrize(
    ("chosen", "other", "lights"),
    [
        (demolition(1, "343", "it"), assault(6, "333"), [light("125", beam="3", trapped="it")]),
        (demolition(2, "333", "it"), assault(6, "343"), []),
        (assault(2, "333", "it"), demolition(6, "345"), []),
        (assault(5, "333", "it"), assault(3, "345"), []),
    ],
)
def test_a_german_prefers_the_lit_then_those_in_the_open_then_assault_parties_then_the_strongest(chosen, other, lights):
    raid = table(squad(4, "334"), other, chosen, *lights)

    raid.run(THEIRS, dice=[6])

    assert attacks(raid) == [("s", "it")]


def test_a_party_in_a_zone_with_an_effective_beam_counts_as_lit():
    raid = table(squad(4, "366"), assault(6, "364"), demolition(1, "211"), beam("2"))

    raid.run(THEIRS, dice=[6])

    assert attacks(raid) == [("s", "d")]


@pytest.mark.parametrize(("die", "target"), [(3, "a"), (4, "b")])
def test_a_die_picks_between_equal_targets(die, target):
    raid = table(squad(4, "334"), assault(4, "334"), assault(4, "334", "b"))

    raid.run(THEIRS, dice=(die, 6))

    assert attacks(raid) == [("s", target)]


# 11.4


@pytest.mark.parametrize(
    ("before", "effect", "after"),
    [(WORKING, 2, WORKING), (WORKING, 3, DISRUPTED), (WORKING, 4, OUT), (DISRUPTED, 1, DISRUPTED), (DISRUPTED, 6, OUT)],
)
def test_fire_disrupts_a_gun_on_an_effect_of_its_strength_and_puts_it_out_of_action_on_more(before, effect, after):
    raid = table(assault(4, "333"), gun("344", status=before))

    raid.run(OURS, choices=["a-fire-g"], dice=(1, effect))

    assert (raid.unit("g").status, raid.unit("g").strength) == (after, 3)


@pytest.mark.parametrize(("status", "shots"), [(WORKING, 1), (DISRUPTED, 0), (OUT, 0)])
def test_only_a_functioning_gun_fires(status, shots):
    raid = table(assault(4, "333"), gun("344", status=status))

    raid.run(THEIRS, dice=[6] * shots)

    assert len(attacks(raid)) == shots


@pytest.mark.parametrize(("make", "place"), [(lambda: gun("344", "A"), "333"), (lambda: tower(zones="A"), "313")])
def test_a_gun_that_has_fired_at_boats_still_fires_at_commandos(make, place):
    unit = make()
    raid = table(boat("A"), unit)
    raid.run("dockside-fire", dice=(6, 1, 1))
    raid.add(assault(4, place))

    raid.run(THEIRS, dice=[6])

    assert attacks(raid)[-1] == (unit.id, "a")


# 11.5


@pytest.mark.parametrize(
    ("lights", "dice", "left"),
    [([], (2, KEEPS_AMMO), 4), ([], (3,), 5), ([beam("3")], (3, KEEPS_AMMO), 4), ([beam("3")], (4,), 5)],
)
def test_long_range_fire_hits_on_2_or_with_a_beam_on_3_for_one_section(lights, dice, left):
    party = assault(5, "313")

    table(party, tower(), *lights).run(THEIRS, dice=dice)

    assert party.strength == left


def test_cover_does_not_modify_long_range_fire():
    party = assault(5, "256")

    table(party, tower("gun-464a")).run(THEIRS, dice=(2, KEEPS_AMMO))

    assert party.strength == 4


@pytest.mark.parametrize(
    "units",
    [
        [assault(5, "333"), tower()],
        [assault(5, "313"), tower(status=DISRUPTED)],
        [assault(5, "313"), tower(), gun("313", status=OUT)],
        [assault(5, "334"), tower("gun-434b")],
    ],
)
def test_a_tower_needs_to_be_working_and_a_commando_in_its_own_color_with_no_german(units):
    raid = table(*units)

    raid.run(THEIRS)

    assert attacks(raid) == []


def test_a_tower_that_has_fired_next_door_does_not_fire_at_long_range():
    raid = table(assault(5, "313"), demolition(1, "407"), tower())

    raid.run(THEIRS, dice=[6])

    assert attacks(raid) == [("gun-411", "d")]


def test_long_range_fire_comes_last_and_follows_the_fire_doctrine():
    raid = table(demolition(6, "312"), assault(2, "313"), assault(1, "462", "b"), tower(), squad(1, "463"))

    raid.run(THEIRS, dice=(6, 6))

    assert attacks(raid) == [("s", "b"), ("gun-411", "a")]


@pytest.mark.parametrize(("dice", "left"), [((1, 1), []), ((1, 3), [OUT]), ((1, 4), [DISRUPTED]), ((2,), [WORKING])])
def test_a_mortar_hits_on_1_with_the_effects_of_covering_fire_on_that_gun_alone(dice, left):
    other, crew = tower("gun-434b"), squad(3, "434")
    raid = table(assault(5, "334"), tower("gun-434a"), other, crew)

    raid.run(MORTARS, choices=["a-mortar-gun-434a"], dice=dice)

    assert [unit.status for unit in raid.units() if unit.id == "gun-434a"] == left
    assert (other.status, crew.strength) == (WORKING, 3)
    assert [option.chance for option in raid.decisions[0].options] == [Fraction(1, 6), None]


@pytest.mark.parametrize(
    "units",
    [
        [demolition(5, "313")],
        [assault(5, "313", fired=True)],
        [assault(5, "313"), squad(1, "313")],
        [assault(5, "333")],
    ],
)
def test_a_mortar_needs_an_assault_party_in_the_towers_color_that_has_not_fired_and_has_no_enemy_with_it(units):
    assert offered(tower(), *units, phase=MORTARS) == set()


def test_a_lesser_result_never_replaces_a_worse():
    unit = tower(status=OUT)

    table(assault(5, "313"), unit).run(MORTARS, choices=["a-mortar-gun-411"], dice=(1, 6))

    assert unit.status is OUT


# 11.6


@pytest.mark.parametrize(("die", "left"), [(3, {"a"}), (4, {"a", "s", "t", "car"})])
def test_grenades_eliminate_all_in_the_area_on_3_whatever_the_cover_and_cost_ammo_either_way(die, left):
    party = assault(4, "343")
    raid = table(party, squad(5, "343"), squad(2, "343", "t"), car("343"))

    raid.run(OURS, choices=["a-grenade-s"], dice=[die])

    assert (in_play(raid), party.ammo) == (left, 2)
    assert raid.decisions[0].option("a-grenade-s").chance == Fraction(1, 2)


@pytest.mark.parametrize(("aim", "left"), [("g", {"a", "h", "s", "light"}), ("s", {"a"})])
def test_grenades_at_a_gun_destroy_that_gun_alone_and_at_anyone_else_all_in_the_area(aim, left):
    raid = table(assault(4, "222"), gun("222"), gun("222", id="h"), squad(2, "222"), light("222"))

    raid.run(OURS, choices=[f"a-grenade-{aim}"], dice=[1])

    assert in_play(raid) == left


@pytest.mark.parametrize("make", [gun, light])
@pytest.mark.parametrize(("status", "dice"), [(OUT, []), (DISRUPTED, []), (WORKING, [3])])
def test_grenades_need_no_roll_against_a_marked_gun_or_light_that_is_alone(make, status, dice):
    party = assault(4, "344")
    raid = table(party, make("344", id="g", status=status))

    raid.run(OURS, choices=["a-grenade-g"], dice=dice)

    assert (in_play(raid), party.ammo) == ({"a"}, 2)


def test_grenades_need_no_roll_against_one_of_two_marked_guns():
    raid = table(assault(4, "222"), gun("222", status=OUT), gun("222", id="h", status=DISRUPTED))

    raid.run(OURS, choices=["a-grenade-g"])

    assert in_play(raid) == {"a", "h"}


def test_grenades_must_be_rolled_for_if_another_german_guards_the_marked_gun():
    raid = table(assault(4, "344"), gun("344", status=OUT), squad(1, "344"))

    raid.run(OURS, choices=["a-grenade-g"], dice=[4])

    assert "g" in in_play(raid)


@pytest.mark.parametrize("party", [demolition(4, "333", "a"), assault(4, "333", ammo=0), assault(4, "334")])
def test_grenades_are_for_an_assault_party_with_ammo_in_the_enemys_area(party):
    assert offered(party, squad(2, "333")) == {"a-fire-s"}


# 11.7, 11.8


@pytest.mark.parametrize(("die", "ammo"), [(4, 2), (3, 3)])
def test_a_loss_of_any_size_costs_one_ammo_on_a_dr_over_the_strength_that_is_left(die, ammo):
    party = demolition(5, "333")
    raid = table(party)

    raid.run(wound, party, 2, "333", dice=[die])

    assert (party.strength, party.ammo, commando_mf(raid, party)) == (3, ammo, 2)


def test_a_party_with_no_ammo_has_none_to_lose():
    party = demolition(5, "333", ammo=0)

    table(party).run(wound, party, 4, "333")

    assert (party.strength, party.ammo) == (1, 0)
