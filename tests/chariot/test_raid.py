"""Chapters 7 to 9: the night, the harbour, demolitions and escape."""

from fractions import Fraction

import pytest

from areagame import IllegalChoice
from areagame_chariot import Condition, Figure, Plans, Raid, Toll, place_charge
from areagame_chariot._rules.activation import activate
from areagame_chariot._rules.reactions import fire_on, travel
from tests.chariot.pieces import assault, cited, demolition, ids, port, regulars, sentries, stoss, vehicle


def gate(raid):
    return raid.part(Raid).sites["lock-gate"]


def charged(*units, key="lock-gate", fired_by=None, **options):
    raid = port(*units, **options)
    site = raid.part(Raid).sites[key]
    site.charged, site.charged_by, site.fired_by = 5, "d1", fired_by
    return raid


@pytest.mark.parametrize(("dice", "spotted"), [([3], False), ([4, 1, 1, 1, 1], True)])
def test_a_german_must_spot_commandos_before_it_fires(dice, spotted):
    squad, enemy = demolition("14,2"), regulars("14,12")
    raid = port(squad, enemy)
    raid.run(activate, enemy, choices=["fire-d1", "pass"], dice=dice)
    assert (squad.spotted, "5.1" in cited(raid)) == (spotted, spotted)


@pytest.mark.parametrize(
    ("squad", "sought", "offered"),
    [
        (demolition("14,1.9"), (), False),
        (demolition("14,2"), ("d1",), False),
        (demolition("14,1", spotted=True), ("d1",), True),
        (demolition("14,1", lit=True), (), True),
        (demolition("22,12", spotted=True), (), False),  # behind a building
    ],
)
def test_an_unspotted_squad_can_be_sought_only_from_near_by_and_once_a_turn(squad, sought, offered):
    enemy = regulars("14,12", sought=sought)
    assert ("fire-d1" in ids(port(squad, enemy).run_to_decision(activate, enemy))) is offered


@pytest.mark.parametrize(("face", "lit"), [(3, False), (4, True)])
def test_the_searchlight_catches_a_squad_in_its_sight_on_a_four(face, lit):
    squad = assault("14,6")
    raid = port(squad, demolition("18,24"))
    raid.run("searchlight", choices=["a1"], dice=[face])
    assert (ids(raid.decisions[0]), squad.lit) == (["a1", "pass"], lit)


def test_damage_to_the_power_station_puts_the_searchlight_out():
    raid = charged(assault("14,6"), key="power-station", fired_by="a1")
    raid.run("demolitions", dice=[4, 3])
    raid.run("searchlight")
    assert cited(raid)[-1] == "7.4"
    assert not raid.decisions


@pytest.mark.parametrize(
    ("turn", "end", "dice", "fired_on"),
    [(5, "30,30", [1, 1], True), (6, "30,30", [], False), (5, "30,28", [3], False), (5, "30,28", [4, 1, 1], True)],
)
def test_until_turn_six_the_boats_fire_near_the_railway_and_stealth_helps_only_south_of_it(turn, end, dice, fired_on):
    squad = assault("30,29")
    raid = port(squad, turn=turn)
    raid.run(travel, squad, end, dice=dice)
    assert any("2d8" in event.text for event in raid.events) is fired_on


@pytest.mark.parametrize(
    ("start", "end", "dice", "volleys"),
    [
        ("30,24", "30,30", [3, 1, 1], 1),  # missed south of the tracks, which is no help north of them
        ("30,24", "30,30", [4, 1, 1], 1),  # fired on south of them, and not again
        ("30,31", "30,25", [1, 1], 1),  # it sets out north of them
        ("30,27", "30,24", [4, 1, 1], 1),  # it sets out near them
        ("30,27", "35,27", [3], 0),  # one roll serves for the whole move
        ("30,25", "35,25", [], 0),
    ],
)
def test_the_boats_watch_the_whole_of_a_move(start, end, dice, volleys):
    squad = assault(start)
    raid = port(squad, turn=5)
    raid.run(travel, squad, end, dice=dice)
    assert sum("2d8" in event.text for event in raid.events) == volleys


@pytest.mark.parametrize(("dice", "men"), [([4], 3), ([3, 8, 1, 6, 6, 4, 4], 2)])
def test_germans_avoid_the_boats_by_a_check_made_once_a_turn(dice, men):
    squad = stoss("30,27", 3)
    port(squad, turn=5).run(travel, squad, "35,27", dice=dice)
    assert len(squad.men) == men


@pytest.mark.parametrize(("face", "placed"), [(4, False), (3, True)])
def test_a_charge_is_placed_on_a_roll_no_higher_than_the_squads_men(face, placed):
    squad = demolition("11,15", 3)
    raid = port(squad)
    raid.run(activate, squad, choices=["place-lock-gate"], dice=[face])
    assert (gate(raid).charged, squad.charges, squad.spent) == ((6, 2, True) if placed else (None, 3, False))


@pytest.mark.parametrize(
    "units",
    [[assault("10,15")], [demolition("11.1,15")], [demolition("10,15", charges=0)]],
)
def test_placing_takes_a_demolition_squad_with_a_charge_at_a_target(units):
    assert "place-lock-gate" not in ids(port(*units).run_to_decision(activate, units[0]))


@pytest.mark.parametrize(
    ("primary", "guards", "reason"),
    [
        ("lock-gate", [], ""),
        ("swing-bridge", [], " It cannot place a charge here: its primary target comes first (2.3)."),
        ("lock-gate", [sentries()], ""),
    ],
)
def test_sappers_at_a_target_are_told_why_they_cannot_place_a_charge(primary, guards, reason):
    squad = demolition("11,15")
    raid = port(squad, *guards)
    raid.part(Plans).primaries = [primary]
    assert raid.run_to_decision(activate, squad).prompt == "What does d1 do?" + reason


def test_a_charge_is_set_off_only_in_a_later_turn_and_by_any_squad():
    sappers, squad = demolition("10,15"), assault("10,15")
    raid = port(sappers, squad)
    raid.run(place_charge, sappers, "lock-gate", dice=[1])
    assert "set-off-lock-gate" not in ids(raid.run_to_decision(activate, squad))
    raid.state.turn += 1
    raid.run(activate, squad, choices=["set-off-lock-gate", "16,15"])
    assert gate(raid).fired_by == "a1"


def test_the_squad_that_sets_a_charge_off_must_get_six_inches_away():
    squad = demolition("10,15")
    raid = charged(squad)
    decision = raid.run_to_decision(activate, squad, choices=["set-off-lock-gate"])
    assert all(raid.board.distance("lock-gate", option.places[-1]) >= 6 for option in decision.options)
    with pytest.raises(IllegalChoice, match='less than 6"'):
        decision.option("15.9,15")


def test_a_squad_stopped_short_leaves_the_charge_unfired():
    squad = demolition("10,15", 2, spotted=True)
    raid = charged(squad, regulars("14,30", 1))
    dice = [1, 4, 8, 1, 1]  # the test, then one die each of attack, defence and morale
    raid.run(activate, squad, choices=["set-off-lock-gate", "16,15", "fire-rifle-group"], dice=dice)
    assert (squad.place, gate(raid).charged, gate(raid).fired_by) == ("13,15", 5, None)


def test_a_failed_check_damages_the_target_and_the_next_charge_destroys_it():
    raid = charged(demolition("16,15"), fired_by="d1")
    raid.run("demolitions", dice=[3, 3])
    assert (gate(raid).condition, gate(raid).charged) == (Condition.DAMAGED, None)
    gate(raid).charged, gate(raid).fired_by = 5, "d1"
    raid.run("demolitions", dice=[4, 2])
    assert gate(raid).condition is Condition.DESTROYED


@pytest.mark.parametrize(
    ("dice", "condition"),
    [([5, 5, 4], "damaged"), ([6, 5, 4], "destroyed"), ([3, 1, 4], "damaged"), ([6, 5, 2], "intact")],
)
def test_the_check_is_opposed_once_the_enemy_has_been_on_the_target(dice, condition):
    enemy = stoss("12,15", 2, "leader")
    raid = charged(assault("30,2"), enemy)
    raid.run(travel, enemy, "11,15")
    raid.run(travel, enemy, "14,15")
    gate(raid).fired_by = "a1"
    raid.run("demolitions", dice=dice)
    assert gate(raid).condition == condition


def test_the_chance_shown_for_a_charge():
    squad = demolition("10,15")
    option = charged(squad).run_to_decision(activate, squad).option("set-off-lock-gate")
    assert option.chance == Fraction(7, 10) * Fraction(4, 6) + Fraction(3, 10) * Fraction(3, 6)


def test_a_vehicle_goes_down_with_its_bridge():
    car = vehicle("9,7")
    charged(demolition("16,8"), car, key="swing-bridge", fired_by="d1").run("demolitions", dice=[4, 4])
    assert car.place is None


def test_a_squad_leaves_by_a_hot_spot_that_it_has_reached():
    squad = assault("2,31")
    raid = port(squad, turn=8)
    raid.run(activate, squad, choices=["2,35", "leave"])
    assert "leave" not in ids(raid.decisions[0])
    assert (squad.place, squad.exit, squad.exit_turn) == (None, "3", 8)


@pytest.mark.parametrize(
    ("fields", "highest"),
    [
        ({"exit": "3"}, 7),
        ({"exit": "5"}, 7),
        ({"exit": "1"}, 8),
        ({"exit": "1", "dependants": 1}, 6),
        ({"exit": "1", "variants": ["early-boats"]}, 5),
    ],
)
def test_a_squad_reaches_england_on_a_d12_under_its_exit_turn(fields, highest):
    for face, dice in ((highest, []), (highest + 1, [1] * (1 + fields.get("dependants", 0)))):
        squad = assault(None, 1, exit_turn=8, **{key: value for key, value in fields.items() if key != "variants"})
        raid = port(squad, variants=fields.get("variants", ()))
        raid.run("escape", dice=[face, *dice])
        assert bool(raid.part(Toll).in_england) is (face == highest)


def test_men_who_miss_the_boats_evade_one_by_one():
    raid = port(assault(None, 6, exit="3", exit_turn=8))
    raid.run("escape", dice=[8, 1, 3, 4, 5, 6, 4, 6, 5])
    assert raid.part(Toll) == Toll(killed=2, captured=2, in_england=1, in_spain=1)


def test_men_still_ashore_or_still_lost_evade():
    raid = port(assault("14,2", 0, down=[Figure("leader")] * 2), demolition(None, 1, due=0))
    raid.run("escape", dice=[3, 4, 6, 1, 4, 1])  # first aid twice, the light wound, the serious one, the sapper
    assert raid.part(Toll) == Toll(killed=1, captured=1, in_england=1, wounded=1)


@pytest.mark.parametrize("serious", [False, True])
@pytest.mark.parametrize(
    ("dice", "british", "german"), [([3], 0, 2), ([4], 0, 3), ([6, 4], 2, 1), ([6, 5], 0, 0), ([6, 6], 0, 0)]
)
def test_any_wounded_man_rolls_to_evade_and_in_spain_scores_for_nobody(serious, dice, british, german):
    squad = assault("14,2", 0, dependants=int(serious))
    squad.men = [] if serious else [Figure("leader", wounded=True)]
    raid = port(squad)
    raid.run("escape", dice=dice)
    scores = raid.scores()
    assert (scores.get("british", 0), scores["german"]) == (british, 4 * 5 + german)


def test_sappers_place_a_charge_on_a_guarded_target_and_its_check_is_then_opposed():
    squad = demolition("11,15")
    raid = port(squad, sentries())
    raid.run(activate, squad, choices=["place-lock-gate"], dice=[4])
    assert (gate(raid).charged, gate(raid).occupied_by) == (6, 6)


def test_a_pinned_squad_may_leave_and_may_place_a_charge():
    squad, sappers = assault("2,35", pinned=True), demolition("10,15", pinned=True)
    raid = port(squad, sappers)
    raid.run(activate, squad, choices=["leave"])
    raid.run(activate, sappers, choices=["place-lock-gate"], dice=[1])
    assert (squad.exit, gate(raid).charged) == ("3", 6)


@pytest.mark.parametrize(("turn", "boats"), [(5, [1, 1]), (6, [])])
def test_the_boats_fire_on_a_squad_that_is_driven_back(turn, boats):
    squad, enemy = demolition("30,30", 2, pinned=True, spotted=True), regulars("30,22", 1)
    raid = port(squad, enemy, turn=turn)
    raid.run(fire_on, enemy, squad, "5.1", dice=[8, 1, 1, *boats])  # attack, defence, morale
    assert squad.place != "30,30"
    assert ("7.5" in cited(raid)) is bool(boats)


def test_victory_points():
    raid = port()
    for site, condition in zip(
        raid.part(Raid).sites.values(), ("destroyed", "destroyed", "damaged", "intact"), strict=True
    ):
        site.condition = Condition(condition)
    raid.state.parts[Toll] = Toll(in_england=6, wounded=1, killed=10, captured=5, in_spain=2)
    raid.run("score")
    assert raid.scores() == {"british": 25, "german": 44}
    winner = raid.rules.victory.winner
    assert [winner(raid, scores)[0] for scores in (raid.scores(), {"british": 9, "german": 9})] == ["german", None]
