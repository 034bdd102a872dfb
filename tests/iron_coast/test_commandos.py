from fractions import Fraction

import pytest

from areagame import IllegalChoice
from areagame_iron_coast import Commando, Defender, Fixture, Raid, Role, roll_actions
from tests.iron_coast.pieces import assault, car, demolition, fixture, offered, patrol, table

PUMP_HOUSE = "56.5,15.5"


def test_the_forces_are_those_of_the_text():
    raid = table(setup=True)

    assert (raid.board.map.width, raid.board.map.depth) == (72, 48)
    assert [unit.role for unit in raid.units(Commando)] == [Role.ASSAULT] * 8 + [Role.DEMOLITION] * 4
    kinds = [each.kind for each in raid.units(Fixture)]
    assert (kinds.count("gun"), kinds.count("searchlight")) == (3, 2)
    points = [raid.board.point(f"{each}-point") for each in ("first", "second", "third")]
    assert [raid.board.point(unit.place) for unit in raid.units(Defender)] == points


def test_each_six_at_the_landing_costs_a_unit_of_the_players_choice():
    raid = table(setup=True)

    raid.run("landing", dice=[6, 1, 2, 6, 5], choices=["a8", "d3"])

    assert len(raid.units(Commando)) == 10
    assert {"a8", "d3"}.isdisjoint(raid.state.units)
    assert "rams the dock gate" in raid.events[0].text


def test_the_landing_is_only_in_the_first_turn():
    raid = table(setup=True, turn=2)
    raid.run("landing")
    assert raid.events == ()


def test_a_unit_aboard_can_only_move_and_then_acts_as_any_other():
    raid = table(assault("44,11", aboard=True), patrol("50,11"))

    decision = raid.run_to_decision("commandos", dice=[3], choices=["45,11"])

    assert offered(raid.decisions[0], "shoot") == offered(raid.decisions[0], "pass") == []
    assert offered(decision, "shoot") == ["shoot-patrol-1"]


@pytest.mark.parametrize(
    ("make", "hits", "actions"),
    [
        (assault, 0, [1, 1, 2, 2, 3, 3]),
        (assault, 1, [0, 1, 1, 2, 2, 3]),
        (patrol, 0, [0, 1, 1, 2, 2, 3]),
        (patrol, 1, [0, 0, 1, 1, 2, 2]),
    ],
)
def test_actions_come_from_a_die_less_one_for_a_german_and_one_for_a_hit(make, hits, actions):
    unit = make("30,45", hits=hits)
    assert [table(unit).run(roll_actions, unit, dice=[die]) for die in range(1, 7)] == actions


def test_every_unit_activates_once_a_turn():
    raid = table(assault("30,45"), assault("31,45", "a2"))

    assert raid.run("commandos", dice=[1], choices=["a2", "pass"]) is True
    assert raid.run("commandos", dice=[1], choices=["pass"]) is False
    assert [event.units for event in raid.events] == [("a2",), ("a1",)]


def test_a_unit_cannot_move_shoot_and_move_again():
    raid = table(assault("30,45"), patrol("40,45"))
    decision = raid.run_to_decision("commandos", dice=[5, 1], choices=["31,45", "shoot-patrol-1"])

    assert [option.id for option in decision.options] == ["shoot-patrol-1", "pass"]
    with pytest.raises(IllegalChoice):
        decision.option("32,45")


def test_a_unit_cannot_shoot_move_and_shoot_again():
    raid = table(assault("30,45"), patrol("40,45"))
    decision = raid.run_to_decision("commandos", dice=[5, 1], choices=["shoot-patrol-1", "31,45"])

    assert offered(decision, "shoot") == []
    assert decision.option("32,45").places == ("32,45",)


def test_each_move_is_its_own_six_inches_through_friends_and_buildings():
    unit = assault("4,20")
    table(unit, assault("7,20", "a2")).run("commandos", dice=[3], choices=["a1", "10,20", "10,14"])
    assert unit.place == "10,14"


@pytest.mark.parametrize(
    ("point", "reason"),
    [
        ("44,15", "crosses Old Entrance"),
        ("41,15", "is in Old Entrance"),
        ("32.9,15", 'is 6.1", and the move is 6"'),
        ("39,20", "of an enemy"),
        ("39,-1", "off the table"),
        ("north,15", "is not a point"),
    ],
)
def test_an_illegal_point_is_refused_with_the_reason(point, reason):
    decision = table(assault("39,15"), patrol("39,18")).run_to_decision("commandos", dice=[1])
    with pytest.raises(IllegalChoice, match=reason):
        decision.option(point)


def test_a_move_offers_targets_cover_contact_flight_and_the_way_out():
    raid = table(assault("47,24"), patrol("47,29"), fixture("gun", "52,24"))
    decision = raid.run_to_decision("commandos", dice=[1])
    assert {"toward-mole", "range-gun", "cover", "contact-patrol-1", "away"} <= set(offered(decision, ""))


@pytest.mark.parametrize(
    ("target", "die", "hits"),
    [
        (lambda: patrol("20,20"), 4, 0),
        (lambda: patrol("20,20"), 5, 1),
        (lambda: patrol("17,20"), 5, 0),
        (lambda: patrol("17,20"), 6, 1),
        (lambda: car("20,20"), 5, 0),
        (lambda: car("20,20"), 6, 1),
        (lambda: fixture("gun", "17,18"), 4, 0),
        (lambda: fixture("gun", "17,18"), 5, 1),
        (lambda: fixture("searchlight", "20,21"), 5, 1),
        (lambda: fixture("pillbox", "20,21"), 5, 0),
        (lambda: fixture("pillbox", "20,21"), 6, 1),
    ],
)
def test_a_five_hits_but_cover_armour_and_pillboxes_need_a_six(target, die, hits):
    target = target()
    table(assault("20,18"), target).run("commandos", dice=[1, die], choices=[f"shoot-{target.id}"])
    assert target.hits == hits


@pytest.mark.parametrize(
    ("enemy", "in_range"),
    [
        (patrol("42,45"), True),
        (patrol("42.1,45"), False),
        (fixture("gun", "33,45"), True),
        (fixture("gun", "33.5,45"), False),
        (fixture("pillbox", "33.5,45"), False),
    ],
)
def test_range_is_twelve_inches_but_three_against_a_fixture(enemy, in_range):
    decision = table(assault("30,45"), enemy).run_to_decision("commandos", dice=[1])
    assert bool(offered(decision, "shoot")) is in_range


@pytest.mark.parametrize("enemy", [patrol("42,45"), car("42,45"), fixture("pillbox", "33,45")])
def test_the_second_hit_eliminates(enemy):
    raid = table(assault("30,45"), enemy)
    raid.run("commandos", dice=[3, 6, 6], choices=[f"shoot-{enemy.id}"] * 2)
    assert enemy.id not in raid.state.units


def test_a_failed_demolition_leaves_the_unit_to_try_again_and_a_good_one_moves_it_three_inches():
    unit = demolition(PUMP_HOUSE)
    raid = table(unit)

    raid.run("commandos", dice=[3, 4], choices=["demolish-pump-house"])
    assert (raid.part(Raid).demolished, unit.place) == ([], PUMP_HOUSE)

    raid.run("commandos", dice=[3, 5], choices=["demolish-pump-house", "left"])
    assert (raid.part(Raid).demolished, unit.place) == (["pump-house"], "53.5,15.5")
    assert "Bang!" in raid.events[-2].text


@pytest.mark.parametrize("point", ["56.5,17", "56.5,19"])
def test_the_step_away_is_neither_shorter_nor_longer(point):
    raid = table(demolition(PUMP_HOUSE))
    decision = raid.run_to_decision("commandos", dice=[3, 6], choices=["demolish-pump-house"])
    with pytest.raises(IllegalChoice, match='3"'):
        decision.option(point)


@pytest.mark.parametrize(
    ("unit", "die", "allowed"),
    [
        (demolition("56.5,14.5"), 3, True),
        (demolition("56.5,14.4"), 3, False),
        (demolition(PUMP_HOUSE), 2, False),
        (assault(PUMP_HOUSE), 6, False),
    ],
)
def test_demolition_takes_a_demolition_unit_that_touches_the_target_and_two_actions(unit, die, allowed):
    assert bool(offered(table(unit).run_to_decision("commandos", dice=[die]), "demolish")) is allowed


@pytest.mark.parametrize(("dice", "survivor"), [([2, 4, 4, 1, 5, 3], "a1"), ([1, 2, 3], "patrol-1")])
def test_hand_to_hand_is_the_better_of_two_dice_against_one_with_ties_rolled_again(dice, survivor):
    raid = table(assault("20,20"), patrol("17,20"))

    raid.run("commandos", dice=[3, *dice], choices=["contact-patrol-1", "fight-patrol-1"])

    assert list(raid.state.units) == [survivor]
    assert raid.decisions[-1].option("fight-patrol-1").chance == Fraction(125, 125 + 55)


@pytest.mark.parametrize(
    ("unit", "enemy"),
    [
        (demolition("20,20"), patrol("21,20")),
        (assault("20,20"), patrol("21.1,20")),
        (assault("20,20"), fixture("gun", "21,20")),
    ],
)
def test_only_an_assault_unit_in_contact_with_a_unit_may_fight(unit, enemy):
    assert offered(table(unit, enemy).run_to_decision("commandos", dice=[1]), "fight") == []


@pytest.mark.parametrize(("left", "embarked"), [("searchlight", []), ("gun", []), ("pillbox", ["a1"])])
def test_a_move_on_to_the_mole_re_embarks_once_the_guns_and_searchlights_are_gone(left, embarked):
    raid = table(assault("21,13"), fixture(left, "68,12"))
    raid.run("commandos", dice=[1], choices=["21,9"])
    assert raid.part(Raid).embarked == embarked


def test_a_unit_already_on_the_mole_leaves_for_an_action():
    raid = table(assault("21,5"), fixture("searchlight", "21,3", hits=1))

    raid.run("commandos", dice=[3, 5], choices=["shoot-searchlight", "embark"])

    assert [event.rule for event in raid.events[-2:]] == ["10.1", "10.2"]
    assert raid.units(Commando) == ()


def test_two_shots_at_a_patrol_in_cover_score_only_with_the_six():
    german = patrol("17,20")
    table(assault("20,20"), german).run("commandos", dice=[3, 5, 6], choices=["shoot-patrol-1"] * 2)
    assert german.hits == 1


def test_each_shot_may_have_its_own_target():
    one, other = patrol("40,45"), patrol("20,45", "patrol-2")
    table(assault("30,45"), one, other).run("commandos", dice=[3, 5, 5], choices=["shoot-patrol-1", "shoot-patrol-2"])
    assert (one.hits, other.hits) == (1, 1)


def test_the_step_away_is_free_so_a_third_action_remains():
    raid = table(demolition(PUMP_HOUSE))
    decision = raid.run_to_decision("commandos", dice=[5, 5], choices=["demolish-pump-house", "left"])
    assert "one action left" in decision.prompt


def test_a_fight_may_be_with_an_armoured_car_and_ends_a_run_of_moves():
    raid = table(assault("30,45"), car("34,45"), patrol("40,45"))

    decision = raid.run_to_decision("commandos", dice=[5, 1, 2, 1], choices=["contact-car-1", "fight-car-1"])

    assert "car-1" not in raid.state.units
    assert offered(decision, "") == ["shoot-patrol-1", "pass"]


def test_a_move_into_range_of_a_german_stops_at_twelve_inches_and_warns_of_its_fire():
    decision = table(assault("30,45"), patrol("46,45")).run_to_decision("commandos", dice=[1])
    assert decision.option("range-patrol-1").label == "Move into range of patrol-1: 34,45, under fire"


@pytest.mark.parametrize(
    ("enemy", "label"),
    [
        (fixture("pillbox", "40,45"), "Move out of range: 24,45"),
        (patrol("40,45"), "Move out of range: 24,45"),
        (patrol("33,45"), "Move away from the Germans: 24,45, under fire"),
    ],
)
def test_a_unit_under_fire_is_offered_a_way_out(enemy, label):
    decision = table(assault("30,45"), enemy).run_to_decision("commandos", dice=[1])
    assert decision.option("away").label == label


def test_a_unit_hemmed_in_by_water_steps_as_far_as_it_can():
    islet = {"board": {"regions": {"north-caisson": {"x": [62, 64], "y": [37.5, 38.5]}}}}
    unit = demolition("62.5,38")

    table(unit, rules=[islet]).run("commandos", dice=[3, 5], choices=["demolish-north-caisson"])

    assert unit.place == "64,38"
