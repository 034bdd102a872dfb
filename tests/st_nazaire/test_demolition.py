"""Chapter 12."""

from fractions import Fraction

import pytest

from areagame_st_nazaire import Blast, Charges, Port, strike, wound
from tests.st_nazaire.pieces import (
    DISRUPTED,
    KEEPS_AMMO,
    OUT,
    SAIL,
    WALK,
    asks,
    assault,
    boat,
    campbeltown,
    car,
    demolition,
    gun,
    ids,
    in_play,
    light,
    squad,
    table,
    tml,
    two,
)

SET, FIRE = "preparation", "demolition"


def with_charges(place, *units, at_risk=False, damaged=False):
    raid = table(*units)
    raid.part(Port).charges[place] = Charges("d", at_risk)
    raid.part(Port).damaged += [place] * damaged
    return raid


# 12.1


def test_until_its_primary_is_destroyed_a_party_may_attack_a_gun_but_no_other_target():
    raid = table(demolition(4, "222", primary="215"), gun("222"))

    assert (asks(raid, SET), asks(raid, FIRE)) == (set(), {"d-wreck-g"})


@pytest.mark.parametrize(
    ("primary", "blast", "free"),
    [("215", Blast.DESTROYED, True), ("215", Blast.DAMAGED, False), ("441", Blast.DESTROYED, True)],
)
def test_the_destruction_of_its_primary_by_anyone_frees_a_party_and_damage_does_not(primary, blast, free):
    raid = table(demolition(4, "222", primary=primary))

    raid.run(strike, primary, blast)

    assert bool(asks(raid, SET)) is free


@pytest.mark.parametrize(
    "party", [assault(4, "222"), demolition(4, "222", primary="222", ammo=0), demolition(4, "216", primary="222")]
)
def test_it_takes_a_demolition_party_with_ammo_in_the_same_area(party):
    raid = table(party, gun("222"))

    assert asks(raid, SET) == asks(raid, FIRE) == set()


@pytest.mark.parametrize("make", [gun, light])
@pytest.mark.parametrize(("die", "destroyed"), [(3, True), (4, False)])
def test_a_gun_or_light_needs_no_preparation_and_costs_ammo_only_if_destroyed(make, die, destroyed):
    party = demolition(4, "344", primary="222", fired=True)
    raid = table(party, make("344", id="g"))

    raid.run(FIRE, choices=["d-wreck-g"], dice=[die])

    assert ("g" not in in_play(raid), party.ammo) == (destroyed, 3 - destroyed)
    assert raid.decisions[0].option("d-wreck-g").chance == Fraction(1, 2)


@pytest.mark.parametrize(
    ("others", "dice", "destroyed"),
    [
        ([], [], True),
        ([squad(1, "344")], [5], False),
        ([gun("344", id="h", status=OUT)], [5], False),
        ([light("344", status=OUT)], [5], False),
    ],
)
def test_a_marked_gun_is_blown_up_with_no_roll_only_if_no_other_german_unit_is_there(others, dice, destroyed):
    raid = table(demolition(4, "344"), gun("344", status=DISRUPTED), *others)

    raid.run(FIRE, choices=["d-wreck-g"], dice=dice)

    assert ("g" not in in_play(raid)) is destroyed
    assert raid.decisions[0].option("d-wreck-g").chance == (1 if destroyed else Fraction(1, 2))


@pytest.mark.parametrize("choice", ["d-wreck-g", "d-detonate"])
def test_a_party_makes_one_demolition_attack_a_turn(choice):
    raid = with_charges("222", demolition(4, "222"), gun("222"), gun("222", id="h"))

    raid.run(FIRE, choices=[choice], dice=[6])
    raid.run("end-of-turn")

    assert asks(raid, FIRE) == {"d-detonate", "d-wreck-g", "d-wreck-h"}


# 12.2


@pytest.mark.parametrize(
    ("fields", "enemies", "highest"),
    [
        ({}, [], 4),
        ({"primary": "222"}, [], 5),
        ({"entered": True}, [], 2),
        ({"shot_at": True}, [], 3),
        ({"fired": True}, [], 3),
        ({}, [squad(6, "222"), gun("222"), gun("222", id="h", status=OUT), squad(6, "216", "t")], 2),
    ],
)
def test_charges_are_set_for_one_ammo_on_a_modified_dr_up_to_the_partys_strength(fields, enemies, highest):
    for die, is_set in [(highest, True), (highest + 1, False)]:
        party = demolition(4, "222", **fields)
        raid = table(party, *enemies)

        raid.run(SET, choices=["d-prepare"], dice=[die])

        assert ("222" in raid.part(Port).charges, party.ammo) == (is_set, 3 - is_set)
        assert raid.decisions[0].option("d-prepare").chance == Fraction(highest, 6)


@pytest.mark.parametrize(("die", "ammo"), [(2, 2), (3, 3)])
def test_entering_and_being_shot_at_count_on_that_turn_even_if_the_shot_missed(die, ammo):
    party = demolition(4, "216", primary="222")
    raid = table(party, squad(1, "245"))
    raid.run(WALK, choices=["222"])
    raid.run("german-fire", dice=[6])

    raid.run(SET, choices=["d-prepare"], dice=[die])

    assert party.ammo == ammo


def test_the_modifiers_for_entering_firing_and_being_shot_at_end_with_the_turn():
    raid = table(demolition(4, "222", entered=True, fired=True, shot_at=True))

    raid.run("end-of-turn")

    assert raid.run_to_decision(SET).option("d-prepare").chance == Fraction(4, 6)


def test_a_second_party_may_try_after_the_first_fails_but_a_target_takes_one_set():
    raid = table(*(demolition(4, "222", id) for id in "def"))

    raid.run(SET, choices=["d-prepare", "e-prepare"], dice=(5, 4))

    assert raid.part(Port).charges == {"222": Charges("e")}
    assert asks(raid, FIRE) == {"e-detonate", "f-detonate"}


def test_a_party_fires_the_charges_that_took_its_last_ammo():
    raid = table(demolition(4, "222", ammo=1))
    raid.run(SET, choices=["d-prepare"], dice=[1])

    raid.run(FIRE, choices=["d-detonate"], dice=[1])

    assert raid.part(Port).destroyed == ["222"]


@pytest.mark.parametrize(("choice", "at_risk"), [("216", True), ("pass", False)])
def test_charges_are_at_risk_once_the_party_that_set_them_leaves_whoever_stays(choice, at_risk):
    raid = with_charges("222", demolition(4, "222"), demolition(4, "222", "e"), assault(4, "222"))

    raid.run(WALK, choices=[choice, "pass", "226"])

    assert raid.part(Port).charges["222"].at_risk is at_risk


@pytest.mark.parametrize(("loss", "dice", "at_risk"), [(4, [], True), (3, [KEEPS_AMMO], False)])
def test_charges_are_at_risk_once_the_party_that_set_them_is_eliminated(loss, dice, at_risk):
    party = demolition(4, "222")
    raid = with_charges("222", party)

    raid.run(wound, party, loss, "222", dice=dice)

    assert raid.part(Port).charges["222"].at_risk is at_risk


@pytest.mark.parametrize("make", [lambda: squad(5, "222"), lambda: car("222")])
@pytest.mark.parametrize(("roll", "found"), [(5, True), (6, False)])
def test_a_stosstrupp_removes_charges_at_risk_on_a_dr_up_to_its_strength(make, roll, found):
    raid = with_charges("222", make(), at_risk=True)

    raid.run(FIRE, dice=two(roll))

    assert ("222" not in raid.part(Port).charges) is found


@pytest.mark.parametrize(
    ("units", "choices"),
    [([gun("222")], []), ([squad(5, "216")], []), ([squad(5, "222"), assault(1, "222")], ["pass"])],
)
def test_charges_are_not_searched_for_by_a_gun_from_next_door_or_beside_a_commando(units, choices):
    raid = with_charges("222", *units, at_risk=True)

    raid.run(FIRE, choices=choices)

    assert "222" in raid.part(Port).charges


# 12.3


@pytest.mark.parametrize(
    ("die", "destroyed", "damaged", "next_turn"),
    [(3, ["222"], [], set()), (4, [], ["222"], {"d-prepare"}), (5, [], [], set())],
)
def test_charges_destroy_on_3_and_damage_on_4_which_spends_them(die, destroyed, damaged, next_turn):
    party = demolition(4, "222", ammo=2)
    raid = with_charges("222", party)

    raid.run(FIRE, choices=["d-detonate"], dice=[die])
    raid.run("end-of-turn")

    port = raid.part(Port)
    assert (port.destroyed, port.damaged, party.ammo, asks(raid, SET)) == (destroyed, damaged, 2, next_turn)
    assert port.charges == ({"222": Charges("d", at_risk=True)} if die == 5 else {})


def test_a_set_of_charges_is_rolled_for_once_a_turn():
    raid = with_charges("222", demolition(4, "222"), assault(4, "222"))

    raid.run(FIRE, choices=["d-detonate"], dice=[5])

    assert [ids(decision) for decision in raid.decisions] == [{"d-detonate", "a-detonate"}]


@pytest.mark.parametrize(
    ("make", "place", "state", "highest"),
    [
        (demolition, "222", {"damaged": True}, 4),
        (demolition, "111", {}, 2),
        (demolition, "161", {}, 2),
        (demolition, "212", {}, 3),
        (demolition, "222", {"at_risk": True}, 2),
        (assault, "222", {}, 2),
        (assault, "161", {"at_risk": True, "damaged": True}, 1),
    ],
)
def test_damage_gives_minus_1_and_a_caisson_risk_and_an_assault_party_plus_1_each(make, place, state, highest):
    for die, destroyed in [(highest, [place]), (highest + 1, [])]:
        raid = with_charges(place, make(4, place, "d"), **state)

        raid.run(FIRE, choices=["d-detonate"], dice=[die])

        assert raid.part(Port).destroyed == destroyed
        assert raid.decisions[0].option("d-detonate").chance == Fraction(highest, 6)


# 12.4 to 12.6


@pytest.mark.parametrize(
    ("blasts", "in_play", "at_the_end"),
    [([Blast.DAMAGED], 0, 2), ([Blast.DAMAGED] * 2, 0, 2), ([Blast.DAMAGED, Blast.DESTROYED], 5, 5)],
)
def test_damage_scores_half_rounded_down_at_the_end_and_no_target_scores_twice(blasts, in_play, at_the_end):
    raid = table(rules=[{"targets": {"215": {"points": 5}}}])

    for blast in blasts:
        raid.run(strike, "215", blast)
    assert raid.scores() == {"british": in_play}

    raid.run("delayed-attacks")
    assert raid.scores() == {"british": at_the_end}


@pytest.mark.parametrize(("choice", "left"), [("221", {"d"}), ("pass", set())])
def test_a_blown_bridge_kills_germans_at_once_and_commandos_who_do_not_leave_in_their_next_move(choice, left):
    raid = with_charges("211", demolition(4, "211"), squad(2, "211"))

    raid.run(FIRE, choices=["d-detonate"], dice=[1])
    assert in_play(raid) == {"d"}

    raid.run(WALK, choices=[choice])
    assert in_play(raid) == left


def test_a_party_on_a_torpedoed_gate_must_leave_it_on_the_same_turn():
    raid = table(tml("C"), assault(4, "212"))
    raid.run(SAIL, choices=["torpedo-212", "pass"], dice=[1])

    raid.run(WALK, choices=["pass"])

    assert in_play(raid) == {"x"}


@pytest.mark.parametrize(("blast", "is_open"), [(Blast.DAMAGED, True), (Blast.DESTROYED, False)])
def test_a_destroyed_target_over_water_cannot_be_entered_or_crossed_but_one_on_land_can(blast, is_open):
    raid = table(assault(4, "221"), squad(2, "222"))
    raid.run(strike, "211", blast)
    raid.run(strike, "222", blast)

    places = asks(raid, WALK)

    assert ("211" in places, "364" in places, "222" in places) == (is_open, is_open, True)
    assert "s" in in_play(raid)


def after_the_ramming(speed_losses=0, scuttle="scuttle"):
    raid = table(campbeltown("C", speed_losses=speed_losses), boat("D", speed_losses=2), turn=3)
    raid.run(SAIL)
    raid.state.turn = 4
    raid.run(FIRE, choices=[scuttle])
    return raid


@pytest.mark.parametrize(
    ("speed_losses", "scuttle", "points"), [(0, "scuttle", 12), (0, "pass", 6), (1, "scuttle", 6), (1, "pass", 0)]
)
def test_the_campbeltown_has_minus_2_less_1_if_unscuttled_and_1_if_she_rammed_slowly(speed_losses, scuttle, points):
    raid = after_the_ramming(speed_losses, scuttle)

    raid.run("delayed-attacks", dice=[5])

    assert raid.scores() == {"british": points}


def test_a_campbeltown_that_sinks_after_ramming_still_explodes_but_not_as_if_scuttled():
    raid = after_the_ramming(scuttle="pass")
    raid.unit("ct").sinking = True
    raid.run(SAIL)

    raid.run("delayed-attacks", dice=[5])

    assert raid.scores() == {"british": 6}


@pytest.mark.parametrize(("blast", "dice"), [(Blast.DAMAGED, [6]), (Blast.DESTROYED, [])])
def test_the_campbeltown_has_minus_1_more_at_a_damaged_caisson_and_no_roll_at_a_destroyed_one(blast, dice):
    raid = after_the_ramming()
    raid.run(strike, "111", blast)

    raid.run("delayed-attacks", dice=dice)

    assert raid.scores() == {"british": 12}


def test_a_campbeltown_that_never_rammed_and_charges_never_fired_score_nothing():
    raid = with_charges("222", campbeltown("C"))

    raid.run("delayed-attacks")

    assert raid.scores() == {"british": 0}
