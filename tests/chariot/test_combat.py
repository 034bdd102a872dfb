"""Chapters 5 and 6: fire, casualties, morale, close assault and vehicles."""

from fractions import Fraction
from itertools import product

import pytest

from areagame import Dice, IllegalChoice
from areagame_chariot import Condition, Figure, Raid, Toll, assault_dice, charge, defence, firepower, holds, shoot
from areagame_chariot._rules.activation import activate
from areagame_chariot._rules.assault import fight
from areagame_chariot._rules.casualties import check_morale, suffer
from areagame_chariot._rules.firepower import chance_of_a_hit, fire_die, total, unmatched
from tests.chariot.pieces import assault, demolition, ids, port, regulars, sentries, stoss, vehicle


def volleys(shooter, target, shell=False):
    return [total(terms) for terms in firepower(port(shooter, target), shooter, target, shell)]


@pytest.mark.parametrize(
    ("shooter", "target", "dice"),
    [
        (assault("14,2"), stoss("14,7"), [6]),  # 4 men, Bren, optimum, exposed, night
        (assault("14,2"), stoss("14,8"), [5]),
        (assault("14,2"), stoss("14,8", ran=True), [6]),
        (assault("14,2"), stoss("17,12"), [4]),  # in a building
        (assault("14,2"), stoss("15,12"), [4]),  # by a wall
        (assault("14,2", ran=True), stoss("14,8"), [4]),
        (assault("14,2", shots=2), stoss("14,8"), [3]),
        (assault("14,2", dependants=1), stoss("14,8"), [4]),
        (assault("14,2", lit=True), stoss("14,8"), [4]),
        (demolition("14,2"), stoss("14,7"), [5]),
        (demolition("14,2"), stoss("14,7.1"), []),
        (stoss("14,2", 13), assault("14,4"), [9]),  # ten, less the night
        (stoss("14,2"), assault("14,8"), [4]),
        (stoss("14,2"), assault("14,8", lit=True), [6]),  # optimum range is whole again, and no night
        (stoss("14,2", 4, "mg-34"), assault("14,8"), [6]),
        (regulars("14,2", 3, "heavy-mg"), assault("14,10"), [9]),  # 3 men, team 2, heavy 3, optimum, exposed, night
        (regulars("14,2", 1, "heavy-mg"), assault("14,10"), [4]),
        (regulars("14,2", 5, "squad-mg"), assault("14,20"), [9]),
        (regulars("14,2", 3, "mortar"), assault("14,20"), [7]),
        (regulars("14,2", 3, "mortar", moved=True), assault("14,20"), []),
        (vehicle("14,2", ran=True), assault("14,20"), [4, 4]),  # the gun, optimum, exposed, night
        (vehicle("14,2"), assault("14,20.1"), [3, 3]),  # past half the table
        (vehicle("6,1"), assault("6,30"), [3, 3]),
        (vehicle("6,1"), assault("6,30", lit=True), [5, 5]),
        (vehicle("14,2", "hq-truck"), assault("14,4"), []),
        (assault("14,2"), vehicle("14,6"), [1]),  # the Bren, optimum, night
        (demolition("14,2"), vehicle("14,6"), []),
        (demolition("14,2"), vehicle("14,6", "hq-truck"), [4]),
    ],
)
def test_firepower(shooter, target, dice):
    assert volleys(shooter, target) == dice


@pytest.mark.parametrize(
    ("target", "attack", "dice"),
    [
        (assault("14,2"), 2, 2),
        (assault("14,2"), 9, 4),
        (assault("14,2", in_smoke=True), 9, 5),
        (assault("30,5"), 9, 5),  # still, in a park
        (assault("17,12", moved=True), 9, 5),
        (assault("17,12"), 9, 6),
        (assault("17,12", lit=True), 9, 5),
        (assault("14,2", lit=True), 9, 4),
        (sentries(), 9, 5),
        (vehicle("14,12", facing=90), 9, 2),
        (vehicle("14,12", facing=0), 9, 1),
    ],
)
def test_defence(target, attack, dice):
    assert total(defence(port(target), target, attack, "14,20")) == dice


@pytest.mark.parametrize(
    ("attack", "parry", "hits"),
    [((9, 6, 4, 2), (6, 5, 3), 1), ((4, 5), (5, 4), 0), ((4, 3), (3, 3), 1), ((5, 5), (9,), 1)],
)
def test_each_passing_attack_die_is_a_hit_unless_its_own_defence_die_matches_it(attack, parry, hits):
    assert unmatched(attack, parry, 4) == hits


@pytest.mark.parametrize(
    ("attack", "parry"), [(Dice(2, 10), Dice(2, 6)), (Dice(3, 4), Dice(2, 8)), (Dice(1, 6), Dice(0, 6))]
)
def test_the_chance_shown_is_that_of_counting_every_roll(attack, parry):
    rolls = list(product(*(product(range(1, each.sides + 1), repeat=each.count) for each in (attack, parry))))
    assert chance_of_a_hit(attack, parry, 4) == Fraction(sum(unmatched(*roll, 4) > 0 for roll in rolls), len(rolls))


def test_a_shot_from_the_dice_to_the_morale_check():
    squad, enemy = assault("14,2"), stoss("14,12", 3)
    raid = port(squad, enemy)
    raid.run(shoot, squad, enemy, dice=[9, 6, 4, 2, 1, 6, 5, 3, 4, 4])
    assert (len(enemy.men), enemy.down, enemy.place, squad.spotted) == (2, [], "14,12", True)


def test_the_mortar_adds_two_dice_and_spends_one_turn_of_fire():
    squad, enemy = assault("14,2", shells=3, smoke_shells=1), regulars("14,22", 1)
    raid = port(squad, enemy)
    raid.run(shoot, squad, enemy, "5.1", True, dice=[*[1] * 7, 1])  # and the Confident target checks morale
    assert (squad.shells, enemy.pinned) == (2, True)


def test_very_confident_troops_shrug_off_mortar_fire_that_misses():
    team, squad = regulars("14,2", 3, "mortar"), assault("14,22")
    raid = port(team, squad)
    raid.run(shoot, team, squad, dice=[1] * 7)
    assert [event.kind for event in raid.events] == ["fire"]


def test_a_mortar_team_that_has_fired_cannot_move():
    team = regulars("14,2", 3, "mortar")
    raid = port(team, demolition("14,22", spotted=True))
    raid.run(activate, team, choices=["fire-d1"], dice=[1] * 7)
    assert len(raid.decisions) == 1


def test_smoke_screens_one_squad_and_only_once():
    squad, friend = assault("14,2", shells=3, smoke_shells=1), demolition("14,12")
    raid = port(squad, friend)
    raid.run(activate, squad, choices=["smoke-d1", "pass"])
    assert (friend.in_smoke, squad.shells) == (True, 2)
    assert not [id for id in ids(raid.run_to_decision(activate, squad)) if id.startswith("smoke")]


def test_a_regular_who_is_hit_is_down_and_takes_his_weapon_with_him():
    squad = assault("14,2")
    port(squad).run(suffer, squad, 1, draws=[Figure("bren")])
    assert (squad.down, volleys(squad, stoss("14,12"))) == ([Figure("bren")], [3])


def test_first_aid_finds_one_dead_one_serious_and_one_unhurt():
    squad = assault("14,2", 2, down=[Figure("commando")] * 3)
    raid = port(squad)
    raid.run("first-aid", dice=[1, 3, 6, 4])
    assert (raid.part(Toll).killed, squad.dependants, len(squad.men), squad.tending) == (1, 1, 3, True)


@pytest.mark.parametrize(("dice", "tending", "wounded"), [([1, 3], True, 0), ([1, 4], False, 0), ([4], False, 1)])
def test_a_squad_must_pass_a_check_to_leave_its_dead(dice, tending, wounded):
    squad = assault("14,2", down=[Figure("commando")])
    port(squad).run("first-aid", dice=dice)
    assert (squad.tending, sum(man.wounded for man in squad.men)) == (tending, wounded)


def test_a_squad_in_which_nobody_gets_up_is_captured():
    squad = assault("14,2", 0, down=[Figure("leader"), Figure("bren")])
    raid = port(squad)
    raid.run("first-aid", dice=[1, 2])
    assert (squad.place, raid.part(Toll).killed, raid.part(Toll).captured) == (None, 1, 1)


def test_irregulars_who_fail_morale_fall_back_and_lose_a_die_size_and_then_flee():
    squad = stoss("14,12")
    raid = port(squad)
    raid.run(check_morale, squad, "14,2", dice=[5, 4, 3, 2])
    assert (squad.place, squad.spent) == ("14,18", True)
    raid.run(check_morale, squad, "14,2", dice=[2, 2, 2, 2])
    assert "4d6" in raid.events[-2].text
    assert not raid.units()


def test_each_one_costs_irregulars_a_rifleman_even_if_they_hold():
    squad = stoss("14,12", 3, "leader")
    port(squad).run(check_morale, squad, "14,2", dice=[1, 4, 4])
    assert ([man.kind for man in squad.men], squad.place) == (["leader", "rifleman"], "14,12")


def test_regulars_who_fail_morale_are_pinned_and_then_fall_back():
    squad = assault("14,12", 2)
    raid = port(squad)
    raid.run(check_morale, squad, "14,2", dice=[12, 3])
    assert (squad.pinned, squad.place, fire_die(raid, squad)) == (True, "14,12", 8)
    raid.run(check_morale, squad, "14,2", dice=[1, 1])
    assert (squad.place, len(squad.men)) == ("14,18", 2)


@pytest.mark.parametrize(
    ("squad", "place", "charging", "dice"),
    [
        (assault("14,2"), "14,3", False, 5),
        (demolition("14,2"), "14,3", True, 4),
        (demolition("15,12"), "16,12", True, 5),
    ],
)
def test_assault_squads_add_a_die_in_close_assault_and_sappers_against_a_building(squad, place, charging, dice):
    assert total(assault_dice(port(), squad, stoss(place), charging)) == dice


def test_a_squad_that_fails_its_check_does_not_charge():
    squad, enemy = assault("14,2"), stoss("14,8")
    port(squad, enemy).run(charge, squad, enemy, dice=[3])
    assert squad.place == "14,2"


def test_a_charge_ignores_cover_and_captures_a_defender_who_fails_morale():
    squad, post = assault("14,15"), sentries(3)
    raid = port(squad, post)
    raid.run(charge, squad, post, dice=[4, 3, 7, 1, 1, 1, 1, 6, 6, 6, 2, 3])
    assert (squad.place, post.place, raid.part(Toll).germans) == ("11,15", None, 3)


def test_a_ready_defender_may_flee():
    squad, enemy = assault("14,2"), stoss("14,8")
    raid = port(squad, enemy)
    raid.run(charge, squad, enemy, dice=[4, 4], choices=["flee"])
    assert (squad.place, enemy.place) == ("14,7", "14,14")


def test_defensive_fire_has_a_die_less_and_stops_a_charger_who_fails_morale():
    squad, enemy = assault("14,2", 2), stoss("14,8", 2)
    port(squad, enemy).run(charge, squad, enemy, dice=[4, 4, 6, 1, 1], choices=["fire"])
    assert (squad.place, squad.pinned) == ("14,2", True)


def test_commandos_beaten_in_close_assault_are_prisoners():
    enemy, squad = regulars("14,2", 1), demolition("14,3", 2, dependants=1)
    raid = port(enemy, squad)
    raid.run(fight, enemy, squad, dice=[8, 1, 3])
    assert (squad.place, raid.part(Toll).captured) == (None, 3)


def test_after_five_rounds_the_attacker_falls_back():
    squad, enemy = demolition("14,5", 1), stoss("14,6", 1)
    port(squad, enemy).run(fight, squad, enemy, dice=[1] * 20)
    assert squad.place == "14,3"


@pytest.mark.parametrize(
    ("point", "reason"), [("17,12", "Old Town"), ("10,15", "Lock gate"), ("10,6.5", "Swing bridge")]
)
def test_vehicles_keep_out_of_buildings_off_the_lock_gate_and_off_fallen_bridges(point, reason):
    car = vehicle("14,10")
    raid = port(car)
    raid.part(Raid).sites["swing-bridge"].condition = Condition.DESTROYED
    with pytest.raises(IllegalChoice, match=reason):
        raid.run_to_decision(activate, car).option(point)


def test_getting_out_of_a_truck_and_into_it_is_a_squads_move():
    truck, squad = vehicle("6,2", "rifle-truck"), regulars(None, aboard="rifle-truck")
    raid = port(truck, squad)
    raid.run(activate, truck, choices=["6,20"])
    raid.run(activate, squad)
    assert (squad.place, squad.aboard) == ("6,20", None)
    raid.run(activate, squad, choices=["mount-rifle-truck"])
    assert (squad.place, squad.aboard) == (None, "rifle-truck")


@pytest.mark.parametrize(("survival", "wrecked"), [(4, False), (3, True)])
def test_the_car_survives_a_hit_on_a_four(survival, wrecked):
    squad, car = assault("14,2"), vehicle("14,6", facing=-90)
    port(squad, car).run(shoot, squad, car, dice=[7, 6, 6, survival])
    assert (car.place is None) is wrecked


def test_passengers_of_a_wreck_each_pass_a_roll_or_are_hit():
    squad, truck, riders = (
        demolition("14,2", 1),
        vehicle("14,6", "rifle-truck"),
        regulars(None, 2, aboard="rifle-truck"),
    )
    port(squad, truck, riders).run(shoot, squad, truck, dice=[7, 1, 1, 3, 4])
    assert (riders.place, len(riders.men), len(riders.down)) == ("14,6", 1, 1)


def test_men_on_foot_can_harm_armour_by_charging_it():
    squad, car = demolition("14,2", 2), vehicle("14,6")
    port(squad, car).run(charge, squad, car, dice=[4, 7, 1, 6, 1])
    assert car.place is None


def test_the_car_fires_both_guns_and_scoots_at_full_speed():
    car = vehicle("14,20")
    raid = port(car, demolition("14,30", spotted=True))
    raid.run(activate, car, choices=["fire-d1", "14,2"], dice=[1] * 8)
    assert [event.rule for event in raid.events] == ["6.3", "6.3", "4.2"]
    assert (car.place, car.facing) == ("14,2", -90)


def test_the_morale_check_that_costs_a_rifleman_is_not_hidden_as_routine():
    squad = stoss("14,2", 3)
    raid = port(squad)
    raid.run(holds, squad, dice=[1, 4, 4])
    assert [(event.kind, event.minor) for event in raid.events] == [("morale", False), ("loss", False)]
