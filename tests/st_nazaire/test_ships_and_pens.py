"""Chapters 13 and 14."""

import pytest

from areagame_st_nazaire import Blast, Charges, Garrison, Port, Stosstrupp, strike
from tests.st_nazaire.pieces import KEEPS_AMMO, WALK, assault, beam, demolition, ids, in_play, light, squad, table

HUNT, WITHDRAW = "german-movement", "ship-withdrawal"
SHIP, QUAY, NUMBER = "251", "243", 3
PENS = ["441", "443", "444"]


def germans(raid):
    return sorted(unit.place for unit in raid.units(Stosstrupp))


# 13


@pytest.mark.parametrize("ship", [SHIP, "353"])
@pytest.mark.parametrize(("crew", "staying"), [((5,), [5]), ((5, 3), [5]), ((4, 4), [4]), ((5, 4, 3), [5])])
def test_a_german_leaves_a_ship_only_if_one_as_strong_stays(ship, crew, staying):
    units = [squad(strength, ship, f"s{number}") for number, strength in enumerate(crew)]
    raid = table(assault(4, "263" if ship == SHIP else "345"), *units)

    raid.run(HUNT, dice=[1])

    assert [unit.strength for unit in raid.at(ship)] == staying


@pytest.mark.parametrize(("turn", "dice", "withdrawn"), [(9, [], []), (10, [NUMBER], [SHIP]), (10, [1], ["231"])])
def test_from_0222_a_die_withdraws_the_ship_with_that_number(turn, dice, withdrawn):
    raid = table(turn=turn)

    raid.run(WITHDRAW, dice=dice)

    assert raid.part(Port).withdrawn == withdrawn


def test_a_ship_takes_its_germans_and_one_more_to_443_and_puts_commandos_off_at_its_mooring():
    party = demolition(2, SHIP)
    raid = table(squad(4, SHIP), party, turn=10, cup=[2, 2])
    raid.part(Port).charges[SHIP] = Charges("d")

    raid.run(WITHDRAW, dice=[NUMBER])

    assert (germans(raid), party.place, raid.part(Port).charges) == (["443", "443"], QUAY, {})
    assert SHIP not in ids(raid.run_to_decision(WALK))


@pytest.mark.parametrize("mark", ["withdrawn", "destroyed", "damaged"])
def test_no_ship_goes_in_the_place_of_one_that_is_withdrawn_sunk_or_damaged(mark):
    raid = table(turn=10, cup=[2])
    getattr(raid.part(Port), mark).append(SHIP)

    raid.run(WITHDRAW, dice=[NUMBER])

    assert (raid.part(Port).withdrawn, germans(raid)) == ([SHIP] * (mark == "withdrawn"), [])


@pytest.mark.parametrize(("quay", "ship", "activated"), [(QUAY, SHIP, [SHIP]), ("354", "353", [])])
def test_boarding_a_ship_but_not_a_tug_activates_one_stosstrupp_however_many_parties_board(quay, ship, activated):
    raid = table(assault(6, quay), assault(6, quay, "b"), cup=[2, 2])

    raid.run(WALK, choices=[ship, ship])

    assert germans(raid) == activated


@pytest.mark.parametrize(("quay", "ship", "goes_on"), [(QUAY, SHIP, False), ("354", "353", True)])
def test_a_party_that_boards_a_ship_but_not_a_tug_may_move_no_further(quay, ship, goes_on):
    gangway = {"board": {"lines": {f"{ship}-412": "single"}}}

    assert ("412" in ids(table(assault(6, quay), rules=[gangway]).run_to_decision(WALK))) is goes_on


# 14.1


def test_the_pens_score_5_5_and_3_for_every_success_and_can_be_attacked_again():
    raid = table(demolition(4, "441"), demolition(4, "444", "e"))

    for pen in ("441", "441", "444"):
        raid.run(strike, pen, Blast.DESTROYED)

    assert raid.scores() == {"british": 13}
    assert ids(raid.run_to_decision("preparation")) == {"d-prepare", "e-prepare"}


def test_each_party_in_a_pen_may_attack_once_a_turn():
    raid = table(demolition(4, "443"), demolition(4, "443", "e"))
    raid.run("preparation", choices=["d-prepare"], dice=[1])

    raid.run("demolition", choices=["d-detonate", "e-prepare", "e-detonate"], dice=(3, 1, 3))

    assert raid.scores() == {"british": 10}


def test_damage_in_a_pen_helps_the_next_attack_and_a_success_clears_it():
    raid = table(demolition(4, "441"))

    for die, points, damaged in [(4, 0, ["441"]), (4, 5, []), (4, 5, ["441"])]:
        raid.run("preparation", choices=["d-prepare"], dice=[1])
        raid.run("demolition", choices=["d-detonate"], dice=[die])
        raid.run("end-of-turn")
        assert (raid.scores()["british"], raid.part(Port).damaged) == (points, damaged)


# 14.2


def test_the_first_party_next_to_a_pen_brings_two_units_into_each_once_a_game():
    raid = table(assault(3, "435"), assault(3, "435", "b"), assault(3, "435", "c"), cup=[2] * 12)

    raid.run_to_decision(WALK, choices=["433"])
    assert germans(raid) == []

    raid.run(WALK, choices=["442", "445"])
    assert germans(raid) == sorted(PENS * 2)


def test_a_party_that_rouses_the_pens_in_passing_stops_to_see_them_and_keeps_its_other_mf():
    raid = table(assault(4, "433"), cup=[2] * 6)

    rest = raid.run_to_decision(WALK, choices=["442"])

    assert "441" not in ids(raid.decisions[0]) | ids(rest)
    assert {"445", "453"} <= ids(rest)
    assert raid.part(Garrison).pens_manned


@pytest.mark.parametrize(
    ("start", "commando", "number", "end"),
    [
        ("441", "442", 1, "441"),
        ("441", "433", 1, "441"),
        ("444", "441", 1, "441"),
        ("444", "441", 6, "443"),
        ("443", "442", 6, "441"),
        ("444", "442", 5, "441"),
        ("444", "442", 6, "444"),
    ],
)
def test_germans_never_leave_the_pens_and_move_in_them_only_to_end_with_or_next_to_commandos(
    start, commando, number, end
):
    unit = squad(6, start)

    table(unit, assault(4, commando)).run(HUNT, dice=[number])

    assert unit.place == end


@pytest.mark.parametrize(
    ("start", "commando", "number", "end"),
    [("442", "441", 1, "441"), ("434", "443", 5, "441"), ("434", "444", 5, "433")],
)
def test_a_german_outside_enters_a_pen_only_to_be_with_or_next_to_commandos(start, commando, number, end):
    unit = squad(6, start)

    table(unit, assault(4, commando)).run(HUNT, dice=[number])

    assert unit.place == end


def test_grenades_in_a_pen_destroy_one_unit_of_the_players_choice():
    raid = table(assault(4, "441"), squad(2, "441"), squad(6, "441", "t"))

    raid.run("commando-fire", choices=["a-grenade-t"], dice=[3])

    assert in_play(raid) == {"a", "s"}


@pytest.mark.parametrize(
    ("make", "highest"),
    [(lambda: light("125"), 4), (lambda: beam("4"), 4), (lambda: light("125", beam="4", trapped="a"), 5)],
)
def test_a_german_in_a_pen_has_minus_1_which_adds_to_a_trap_but_not_to_a_free_beam(make, highest):
    for dice, left in [((highest, 1, KEEPS_AMMO), 3), ((highest + 1,), 4)]:
        party = assault(4, "442")

        table(party, squad(3, "441"), make()).run("german-fire", dice=dice)

        assert party.strength == left
