"""Chapter 4: activations, moves and reactions."""

from fractions import Fraction

import pytest

from areagame import IllegalChoice
from areagame_chariot import Figure, goes_first
from areagame_chariot._rules.activation import activate, waiting
from areagame_chariot._rules.reactions import open_fire, travel
from tests.chariot.pieces import assault, cited, demolition, ids, port, regulars, sentries, stoss


def shooters(raid):
    return [event.units[0] for event in raid.events if event.kind == "fire"]


def test_the_side_with_the_initiative_acts_first_and_a_unit_that_reacted_loses_its_turn():
    raid = port(assault("30,2"), stoss("6,2", reacted=True), stoss("6,30", id="stoss-2"))
    assert ids(raid.run_to_decision("first-side")) == ["a1", "pass"]
    assert ids(raid.run_to_decision("second-side")) == ["stoss-2", "pass"]


def test_a_unit_moves_and_fires_once_each_and_cannot_run_after_firing():
    squad = assault("14,2")
    raid = port(squad, stoss("14,22", spent=True))
    after_fire = raid.run_to_decision(activate, squad, choices=["fire-stoss-1"], dice=[1] * 5)
    assert not {"fire-stoss-1", "fast"} & set(ids(after_fire))
    assert after_fire.option("14,8")
    with pytest.raises(IllegalChoice, match='the move is 6"'):
        after_fire.option("14,8.1")


@pytest.mark.parametrize(("end", "fast"), [("14,8", False), ("14,8.1", True), ("14,14", True)])
def test_a_move_of_more_than_six_inches_is_fast(end, fast):
    squad = assault("14,2")
    port(squad).run(activate, squad, choices=[end])
    assert (squad.place, squad.ran) == (end, fast)


@pytest.mark.parametrize(
    ("squad", "point", "reason"),
    [
        (assault("14,2"), "14,14.1", 'the move is 12"'),
        (demolition("14,2"), "14,8.1", 'the move is 6"'),
        (assault("14,2", dependants=1), "14,8.1", 'the move is 6"'),
        (assault("14,2"), "10,2", "New Entrance"),
        (demolition("12.5,1"), "7.5,1", "The way to"),
        (assault("14,20"), "14,24", "of an enemy"),
        (assault("14,2"), "x,y", "not a point"),
        (assault("14,12", pinned=True), "14,10", "pinned"),
    ],
)
def test_an_illegal_point_is_refused_with_the_reason(squad, point, reason):
    decision = port(squad, stoss("14,22")).run_to_decision(activate, squad)
    with pytest.raises(IllegalChoice, match=reason):
        decision.option(point)


@pytest.mark.parametrize(("face", "place"), [(3, "14,2"), (4, "14,6")])
def test_leaderless_irregulars_must_pass_a_check_to_move(face, place):
    squad = stoss("14,2")
    port(squad).run(activate, squad, choices=["14,6"], dice=[face])
    assert squad.place == place


def test_leaderless_sentries_who_fail_a_check_do_not_react():
    squad, post = assault("14,12", spotted=True), sentries()
    raid = port(squad, post)
    raid.run(travel, squad, "14,14", choices=["fire-sentries-lock-gate"], dice=[3])
    assert cited(raid) == ["4.2", "4.3"]


@pytest.mark.parametrize(
    ("dice", "ran", "first"),
    [((5, 5), False, False), ((5, 6), False, True), ((5, 5), True, True), ((1, 3), False, False)],
)
def test_a_reactor_goes_first_only_if_it_passes_and_rolls_higher(dice, ran, first):
    squad, post = assault("14,12", ran=ran), sentries(3, "sentry-leader")
    assert port(squad, post).run(goes_first, squad, post, "4.4", dice=dice)[0] is first


@pytest.mark.parametrize(("test", "order"), [((5, 5), ["a1", "stoss-1"]), ((5, 6), ["stoss-1", "a1"])])
def test_the_reaction_test_decides_who_fires_first(test, order):
    squad = demolition("14,2", id="a1")
    raid = port(squad, stoss("14,6", 4, "leader"))
    choices = ["fire-stoss-1", "fire-stoss-1", "pass", "pass"]
    raid.run(activate, squad, choices=choices, dice=[*test, *[1] * 9])
    assert shooters(raid) == order


def test_a_reactor_that_loses_has_no_shot_at_a_unit_that_has_moved_out_of_sight():
    squad = assault("13,8", spotted=True)
    raid = port(squad, stoss("14,24", 4, "leader"))
    raid.run(activate, squad, choices=["19,8", "fire-stoss-1"], dice=[6, 4])
    assert "lost its shot" in raid.events[-1].text
    assert not shooters(raid)


def test_fire_that_pins_a_mover_stops_it_where_it_was_seen():
    squad = assault("14,2", spotted=True)
    raid = port(squad, stoss("14,22", 2, "leader"))
    dice = [1, 6, 6, 1, 1, 1, 1, 1, 1]  # test, 2 attack, 2 defence, 3 morale
    raid.run(travel, squad, "14,8", choices=["fire-stoss-1", "pass"], dice=dice)
    assert (squad.place, squad.pinned, len(squad.down)) == ("14,5", True, 1)


def test_irregulars_react_once_a_turn_and_regulars_again():
    squad = assault("14,2", spotted=True)
    raid = port(squad, stoss("14,22", reacted=True), regulars("14,24", reacted=True, shots=1))
    assert ids(raid.run_to_decision(travel, squad, "14,4")) == ["fire-rifle-group", "pass"]


def test_a_unit_near_the_enemy_may_react_by_moving():
    squad, enemy = assault("14,2", spotted=True), regulars("14,12")
    port(squad, enemy).run(travel, squad, "14,4", choices=["move-rifle-group", "17,12"], dice=[1, 4])
    assert (enemy.place, enemy.shots) == ("17,12", 1)


def test_the_second_side_draws_only_return_fire():
    target, enemy = assault("14,2", spotted=True), regulars("14,22")
    raid = port(target, assault("14,3", id="a2"), enemy)
    raid.run(open_fire, enemy, target, choices=["fire"], dice=[1] * 9)
    assert shooters(raid) == ["rifle-group", "a1"]
    assert cited(raid) == ["5.1", "4.5"]


@pytest.mark.parametrize(
    ("test", "order", "watching"),
    [((3, 4), ["a2", "rifle-group"], True), ((8, 4), ["rifle-group", "a2"], True), ((1, 3), ["rifle-group"], False)],
)
def test_overwatch_tests_to_fire_first_until_it_fails_a_check(test, order, watching):
    target, watcher, enemy = demolition("14,2", spotted=True), assault("14,3", id="a2"), regulars("14,22")
    raid = port(target, watcher, enemy)
    raid.run(activate, watcher, choices=["overwatch"])
    raid.run(open_fire, enemy, target, dice=[*test, *[1] * (9 if watching else 4)])
    assert (shooters(raid), watcher.overwatch) == (order, watching)


def test_a_squad_with_nobody_standing_or_tending_its_wounded_is_not_activated():
    raid = port(assault("6,2", 0, down=[Figure("leader")]), assault("6,4", id="a2", tending=True), demolition("6,6"))
    assert [unit.id for unit in waiting(raid, "british")] == ["d1"]


@pytest.mark.parametrize(
    ("kind", "spotted", "checks"), [("leader", True, 0), ("rifleman", True, 1), ("rifleman", False, 2)]
)
def test_the_chance_shown_for_a_reaction_counts_the_checks_to_spot_and_to_react(kind, spotted, checks):
    squad = assault("14,2", 1, spotted=spotted)
    decision = port(squad, stoss("14,10", 1, kind)).run_to_decision(activate, squad, choices=["14,3"])
    d6_beats_d10 = Fraction(3 + 4 + 5, 60)  # a 4, 5 or 6, against a lower defence die
    assert decision.option("fire-stoss-1").chance == d6_beats_d10 * Fraction(1, 2) ** checks
