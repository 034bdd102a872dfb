from fractions import Fraction

import pytest

from areagame.testing import position
from areagame_night_drop import Damage, Morale, Posture, Specialty, activate, damage, sees, suppress
from tests.night_drop.pieces import field, ger, gone, ids, men, offered, us, vehicle

MEDIC, ANTI_TANK = Specialty.MEDIC, Specialty.ANTI_TANK


def test_cover_cancels_hits_and_the_rest_remove_figures():
    squad, target = us("J12"), ger("J9")
    field(squad, target).run(activate, squad, choices=["fire-ger"], dice=[5, 6, 6, 2, 5, 1, 1])
    assert (men(target), squad.posture) == ("RR", Posture.FATIGUED)


@pytest.mark.parametrize(("place", "left"), [("E2", "R"), ("E3", "RR"), ("E5", "RR"), ("E6", "RRR"), ("E9", "RRR")])
def test_close_range_hits_on_four_normal_on_five_and_long_on_six(place, left):
    squad, target = us("E1"), ger(place)
    field(squad, target).run(activate, squad, choices=["fire-ger"], dice=[3, 4, 5, 6])
    assert men(target) == left


def test_an_option_gives_the_exact_chance_of_a_hit():
    squad = us("K11", "R")
    decision = field(squad, ger("K12")).run_to_decision(activate, squad)
    assert decision.option("fire-ger").chance == Fraction(3, 6) * Fraction(4, 6)


def test_woods_and_buildings_block_sight_but_units_and_one_hex_edge_do_not():
    town = field(us("E5"))
    assert not sees(town, "C2", "C4")
    assert sees(town, "E4", "E6")
    assert sees(town, "F7", "H7")
    assert not sees(town, "F8", "H8")


def test_by_day_sight_is_mutual_between_all_hexes_of_the_real_map():
    town = position("night-drop", turn=5)
    board, places = town.board, town.board.places
    assert all(board.sees(one, other) == board.sees(other, one) for one in places for other in places if one < other)


def test_a_machine_gun_may_fire_alone_for_its_longer_range():
    squad, target = us("E1", "GRR"), ger("E6")
    town = field(squad, target)
    decision = town.run_to_decision(activate, squad)
    assert "5 dice on 6+" in decision.option("fire-ger").label
    town.run(activate, squad, choices=["fire-ger-gun"], dice=[5, 5, 4])
    assert men(target) == "RR"


def test_the_owner_chooses_losses_and_a_hit_crew_leaves_a_regular():
    squad, target = us("E1", "R"), ger("E2", "OGE")
    town = field(squad, target)
    town.run(activate, squad, choices=["fire-ger", "machine-gun"], dice=[6])
    assert (town.decisions[-1].side, ids(town.decisions[-1])) == ("german", ["elite", "officer", "machine-gun"])
    assert men(target) == "OER"


@pytest.mark.parametrize(
    ("before", "hits", "after"),
    [(0, 0, 0), (0, 1, 1), (0, 2, 1), (0, 3, 2), (0, 4, None), (1, 1, 2), (1, 2, 2), (1, 3, None), (2, 1, None)],
)
def test_suppression_and_damage_go_by_the_same_steps(before, hits, after):
    squad, tank = ger("E2", morale=list(Morale)[before]), vehicle("panzer", "E3", damage=list(Damage)[before])
    town = field(squad, tank)
    town.run(suppress, squad, hits)
    town.run(damage, tank, hits)
    if after is None:
        assert not town.units()
    else:
        assert (squad.morale, tank.damage) == (list(Morale)[after], list(Damage)[after])


def test_a_suppressed_squad_keeps_its_figures_but_loses_op_fire():
    squad, target = us("E1", "EERR"), ger("E2", posture=Posture.OP_FIRE)
    field(squad, target).run(activate, squad, choices=["suppress-ger"], dice=[4, 5, 6, 1, 2, 3])
    assert (target.morale, target.posture, men(target)) == (Morale.DISRUPTED, Posture.FATIGUED, "RRRR")


@pytest.mark.parametrize(("attack", "cover"), [("fire-ger", [5]), ("suppress-ger", [1, 1, 5])])
def test_a_medic_covers_against_fire_and_officers_and_elites_against_suppression(attack, cover):
    squad, target = us("E1", "R"), ger("E2", "EER")
    town = field(squad, target, ger("E2", "OR", id="officer"), ger("E2", id="medic", specialty=MEDIC))
    town.run(activate, squad, choices=[attack], dice=[6, *cover])
    assert (men(target), target.morale) == ("EER", Morale.STEADY)


def test_supporters_add_half_rounded_up_at_the_worst_range_and_are_fatigued():
    lead, target = us("E6"), ger("E7")
    helpers = us("E5", id="one"), us("E5", "ORR", id="two", posture=Posture.OP_FIRE)
    idle = us("E4", id="spent", posture=Posture.FATIGUED), us("E4", id="pinned", morale=Morale.PINNED)
    town = field(lead, target, *helpers, *idle)

    town.run(activate, lead, choices=["fire-ger", "one", "two"], dice=[4] * 7 + [5])

    assert ids(town.decisions[1]) == ["one", "two", "pass"]
    assert men(target) == "RRR"
    assert [helper.posture for helper in helpers] == [Posture.FATIGUED] * 2


def test_a_pinned_squad_acts_only_with_an_officer_and_then_fires_at_half():
    town = field(us("E1", morale=Morale.PINNED), ger("E2", posture=Posture.FATIGUED))
    town.run("action")
    assert not town.decisions

    town.add(us("E1", "O", id="officer", posture=Posture.FATIGUED))
    town.run("action", choices=["us", "fire-ger"], dice=[6, 6])
    assert ids(town.decisions[1]) == ["fire-ger", "suppress-ger", "fatigue"]
    assert men(town.unit("ger")) == "RR"


@pytest.mark.parametrize(("die", "after"), [(3, "GR"), (4, "GRR")])
def test_a_medic_may_add_a_regular_to_a_squad_with_room(die, after):
    medic, patient = us("E1", specialty=MEDIC), us("E1", "GR", id="hurt")
    town = field(medic, patient, us("E2", "R", id="elsewhere"))
    town.run(activate, medic, choices=["heal-hurt"], dice=[die])
    assert [key for key in ids(town.decisions[0]) if key.startswith("heal")] == ["heal-hurt"]
    assert men(patient) == after


@pytest.mark.parametrize(("model", "armour", "harm"), [("tiger", 6, Damage.LIGHT), ("panzer", 4, Damage.HEAVY)])
def test_anti_tank_fire_and_the_tigers_extra_six(model, armour, harm):
    squad, tank = us("E1", "EERR", specialty=ANTI_TANK), vehicle(model, "E4")
    town = field(squad, tank)
    town.run(activate, squad, choices=[f"fire-{model}"], dice=[5, 5, 6, 6, 1, 2, 3, *[5, 1, 1, 2, 2, 3][:armour]])
    assert tank.damage is harm
    assert f"suppress-{model}" not in ids(town.decisions[0])


def test_rifles_cannot_reach_a_vehicle_three_hexes_away():
    squad = us("E1")
    assert "fire-panzer" not in offered(field(squad, vehicle("panzer", "E4")), squad)


def test_damage_costs_armour_and_heavy_damage_half_the_firepower():
    squad, tank = us("E1"), vehicle("panzer", "E2", damage=Damage.HEAVY)
    town = field(squad, tank)
    assert "armour 3" in town.run_to_decision(activate, squad).option("fire-panzer").label
    assert offered(town, tank) == ["fire-us", "suppress-us", "op-fire", "fatigue"]
    town.run(activate, tank, choices=["fire-us"], dice=[4, 4, 4])
    assert men(squad) == "R"


def test_a_tank_has_more_range_and_firepower_at_a_building():
    tank, target = vehicle("panzer", "J1"), us("J9")
    field(tank, target).run(activate, tank, choices=["fire-us"], dice=[5, *[4] * 8, 1, 1, 1])
    assert men(target) == "RRR"


def test_one_mortar_roll_strikes_all_in_the_hex_and_each_defends_alone():
    mortar, first, second = us("C7", "MRR"), ger("C3"), ger("C3", id="other")
    town = field(mortar, first, second)
    town.run(activate, mortar, choices=["suppress-C3-mortar"], dice=[5, 6, 4, 1, 5, 6, 1, 2])
    assert (first.morale, second.morale) == (Morale.STEADY, Morale.PINNED)


@pytest.mark.parametrize(("place", "allowed"), [("E2", False), ("E3", True), ("E9", True), ("E10", False)])
def test_a_mortar_reaches_from_two_hexes_to_eight(place, allowed):
    mortar = us("E1", "M")
    assert (f"fire-{place}-mortar" in offered(field(mortar, ger(place)), mortar)) is allowed


def test_a_mortar_needs_somebody_to_see_and_combines_only_with_mortars():
    mortar, target = us("C2", "M"), ger("C4", "RRR")
    town = field(mortar, target, us("C1", "M", id="second"))
    assert "fire-C4-mortar" not in offered(town, mortar)

    town.add(us("C5", id="rifles"))
    town.run(activate, mortar, choices=["fire-C4-mortar", "second-mortar"], dice=[5, 5, 5])
    assert ids(town.decisions[-1]) == ["second-mortar", "pass"]
    assert gone(town, target)
