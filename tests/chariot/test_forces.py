"""Chapters 1 to 3: the turn, the forces and their arrival."""

import pytest

from areagame import IllegalChoice
from areagame_chariot import Commando, Infantry, Plans, Raid, initiative_dice, may_attack, top_speed
from areagame_chariot._rules.activation import activate
from areagame_chariot._rules.movement import is_tied_to_post
from areagame_chariot._rules.mustering import muster_squad
from areagame_chariot._rules.quality import morale_die, quality
from areagame_chariot._rules.reactions import travel
from areagame_chariot._state import Condition
from tests.chariot.pieces import TARGETS, assault, demolition, ids, port, regulars, sentries, stoss, vehicle


def kinds(squad):
    return [man.kind for man in squad.men]


def test_what_lasts_a_turn_ends_with_it():
    squad = assault("6,2", pinned=True, lit=True, spotted=True, in_smoke=True, shots=2, activated=True, dependants=1)
    port(squad).run("end-of-turn")
    assert not any((squad.pinned, squad.lit, squad.spotted, squad.in_smoke, squad.shots, squad.activated))
    assert squad.dependants == 1


def test_the_british_have_the_initiative_for_three_turns_without_a_roll():
    raid = port(assault("6,2"), stoss("14,2"), turn=3)
    raid.run("initiative")
    assert raid.part(Raid).initiative == "british"


@pytest.mark.parametrize(("dice", "holder"), [((3, 4, 4, 3), "british"), ((3, 4, 4, 4), "german")])
def test_from_turn_four_more_passes_take_the_initiative_and_a_tie_keeps_it(dice, holder):
    germans = [stoss("14,2", id=f"stoss-{n}") for n in (1, 2, 3)]
    raid = port(assault("6,2"), demolition("6,3"), *germans, turn=4)
    raid.run("initiative", dice=dice)
    assert raid.part(Raid).initiative == holder


def test_an_armoured_car_is_an_initiative_die_and_hidden_sentries_are_none():
    raid = port(assault("30,30"), vehicle("6,2"), regulars("6,3"), sentries(hidden=True))
    assert str(initiative_dice(raid, "german")) == "2d8"  # the car, and more units


@pytest.mark.parametrize(("face", "men"), [(1, 3), (4, 6)])
def test_a_demolition_squad_is_1d4_plus_2_men_with_three_charges_and_cannot_run(face, men):
    raid = port()
    squad = raid.run(muster_squad, "d1", dice=[face])
    assert (len(squad.men), squad.charges, top_speed(raid, squad)) == (men, 3, 6)
    assert (quality(raid, squad), morale_die(raid, squad)) == (10, 12)


@pytest.mark.parametrize(("face", "men", "shells", "smoke"), [(2, 4, 0, 0), (3, 5, 3, 1)])
def test_an_assault_squad_has_a_mortar_on_a_three_or_four(face, men, shells, smoke):
    squad = port().run(muster_squad, "a1", dice=[face])
    assert (len(squad.men), squad.shells, squad.smoke_shells) == (men, shells, smoke)
    assert kinds(squad)[:2] == ["leader", "bren"]


def test_each_squad_rolls_its_arrival():
    raid = port(turn=0)
    raid.run("muster", dice=[face for arrival in (1, 2, 3, 4, 5, 6, 1, 1) for face in (1, arrival)])
    assert [squad.due for squad in raid.units(Commando)] == [1, 1, 1, 2, 2, 0, 1, 1]


def test_each_demolition_squad_gets_its_own_primary_in_secret():
    raid = port(*(demolition(None, id=f"d{n}", due=1) for n in (1, 2, 3, 4)), turn=0)
    raid.run("primaries", choices=["lock-gate", "power-station", "lifting-bridge"])
    assert raid.part(Plans).primaries == ["lock-gate", "power-station", "lifting-bridge", "swing-bridge"]
    assert "lock-gate" not in ids(raid.decisions[1])
    assert not raid.events_for("german")


def test_a_squad_attacks_another_target_only_when_its_primary_is_destroyed():
    squad = demolition("10,15")
    raid = port(squad)
    raid.part(Plans).primaries = list(TARGETS)
    primary = raid.part(Raid).sites["power-station"]
    primary.condition = Condition.DAMAGED
    assert not may_attack(raid, squad, "lock-gate")
    primary.charged, primary.charged_by = 5, "d2"
    assert not may_attack(raid, squad, "lock-gate")
    primary.charged, primary.charged_by, primary.condition = None, None, Condition.DESTROYED
    assert may_attack(raid, squad, "lock-gate")


def test_a_squad_cut_off_from_its_primary_may_attack_another():
    squad = demolition("6,15")
    raid = port(squad, rules=[{"board": {"regions": {"moat": {"kind": "water", "x": [13, 14], "y": [0, 36]}}}}])
    raid.part(Plans).primaries = list(TARGETS)
    assert may_attack(raid, squad, "lock-gate")


def test_a_squad_chooses_its_hot_spot_in_turn_one_and_rolls_for_it_later():
    early, late = assault(None, due=1), demolition(None, due=2)
    raid = port(early, late, turn=1)
    raid.run("landing", choices=["4"])
    assert (early.place, late.place) == ("35,0", None)
    raid.state.turn = 2
    raid.run("landing", dice=[3])
    assert late.place == "2,36"


def test_a_six_leaves_the_hot_spot_to_the_owner():
    squad = assault(None, due=2)
    port(squad, turn=2).run("landing", dice=[6], choices=["1"])
    assert squad.place == "36,24"


def test_a_lost_squad_arrives_on_a_roll_under_the_turn_number():
    squad = assault(None, due=0)
    raid = port(squad, turn=1)
    for raid.state.turn, dice, place in ((1, [], None), (2, [2], None), (3, [2, 5], "2,0")):
        raid.run("landing", dice=dice)
        assert squad.place == place


def test_too_few_sentries_are_raised_to_two_a_target():
    raid = port(turn=0)
    raid.run("garrison", dice=[1, 1, 2, 2], choices=["lock-gate"])
    raid.run("sentries")
    assert [kinds(post).count("rifleman") for post in raid.units(Infantry)] == [2, 2, 2, 2]
    assert "sentry-leader" in kinds(raid.unit("sentries-lock-gate"))


def test_the_german_posts_the_spare_sentries_as_he_likes_and_the_british_learn_nothing():
    raid = port(turn=0)
    raid.run("garrison", dice=[3, 3, 3, 4], choices=["power-station"])
    raid.run("sentries", choices=["lock-gate", "lock-gate", "lock-gate", "evenly"])
    assert [len(post.men) for post in raid.units(Infantry)] == [3, 3, 5, 3]
    assert [(event.text, event.dice) for event in raid.events_for("british")] == [
        ("The Germans post their guards in secret.", ())
    ]


def test_the_leader_lends_his_post_his_morale_but_not_his_quality():
    led, unled, alone = sentries(3, "sentry-leader"), sentries(post="swing-bridge"), sentries(1, "sentry-leader")
    raid = port()
    assert [(quality(raid, post), morale_die(raid, post)) for post in (led, unled, alone)] == [(6, 10), (6, 8), (8, 10)]


@pytest.mark.parametrize(("end", "hidden"), [("20.1,15", True), ("20,15", False)])
def test_sentries_stay_hidden_until_an_enemy_is_within_ten_inches(end, hidden):
    squad, post = assault("24,15"), sentries(hidden=True)
    raid = port(squad, post, initiative="german")
    raid.run(travel, squad, end)
    assert post.hidden is hidden


def test_hidden_sentries_make_no_reaction_and_show_themselves_by_acting():
    squad, post = assault("6,30", spotted=True), sentries(hidden=True)
    raid = port(squad, post)
    raid.run(travel, squad, "6,28")
    assert not raid.decisions
    raid.run(activate, post, choices=["pass"])
    assert not post.hidden


@pytest.mark.parametrize(
    ("friend", "tied"),
    [
        (regulars("14,15", 4, "officer"), False),
        (regulars("16.1,15", 4, "officer"), True),
        (regulars("14,15", 4, "leader"), True),
        (stoss("11,15"), False),
    ],
)
def test_sentries_quit_their_post_only_when_ordered_or_relieved(friend, tied):
    post = sentries()
    assert is_tied_to_post(port(post, friend), post) is tied


def test_a_sentry_post_refuses_a_move_and_one_that_leaves_with_its_leader_loses_its_cover():
    post = sentries()
    decision = port(post, assault("14,15", spotted=True)).run_to_decision(activate, post)
    assert ids(decision) == ["fire-a1", "pass"]
    with pytest.raises(IllegalChoice, match=r"3\.3"):
        decision.option("12,15")
    led = sentries(3, "sentry-leader")
    port(led).run(activate, led, choices=["13,15"])
    assert (led.place, led.dug_in) == ("13,15", False)


def test_stosstruppen_roll_again_on_a_one():
    raid = port()
    raid.run("stosstruppen", dice=[1, 4, 2, 4, 3, 5])
    assert [(len(unit.men), unit.place) for unit in raid.units(Infantry)] == [(4, "33,36"), (5, "2,0")]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([2, 1, 1], [["leader", "rifleman"]]),
        ([3, 2, 1], [["rifleman"] * 2]),
        ([5, 1, 1], [["leader", "mg-34", "rifleman"]]),
        ([6, 1, 2, 1, 3, 1, 1], [["leader", *["rifleman"] * 3], ["rifleman"]]),
    ],
)
def test_the_rows_of_the_stosstruppen_table(dice, expected):
    raid = port()
    raid.run("stosstruppen", dice=dice)
    assert [kinds(unit) for unit in raid.units(Infantry)] == expected


def test_the_679th_brings_on_one_vehicle_a_turn_from_turn_six():
    raid = port(turn=5)
    raid.run("brigade")
    assert not raid.units()
    raid.state.turn = 6
    raid.run("brigade", choices=["hq-truck", "0,30"])
    assert {unit.id: (len(unit.men), unit.aboard) for unit in raid.units(Infantry)} == {
        "hq": (4, "hq-truck"),
        "mg-team": (3, "hq-truck"),
        "mortar-team": (3, "hq-truck"),
    }
    raid.run("brigade", choices=["rifle-truck-on-foot", "south-road"])
    assert [(len(raid.unit(id).men), raid.unit(id).place) for id in ("gun-group", "rifle-group")] == [(5, "0,6.5")] * 2
    assert ids(raid.run_to_decision("brigade")) == ["car", "pass"]


@pytest.mark.parametrize(("point", "reason"), [("5,30", "west edge"), ("0.5,11", "West bank")])
def test_the_679th_enters_only_on_open_ground_at_the_west_edge(point, reason):
    with pytest.raises(IllegalChoice, match=reason):
        port().run_to_decision("brigade", choices=["car"]).option(point)


def test_a_squad_that_runs_at_a_hidden_post_stops_short_of_the_sentries():
    squad = assault("21,15")
    raid = port(squad, sentries(hidden=True), initiative="german")
    raid.run(travel, squad, "10,15")
    assert 1 <= raid.board.distance(squad.place, "lock-gate") < 1.5
