import pytest

from areagame_night_drop import Posture, Town, activate, sees
from tests.night_drop.pieces import field, ger, ids, offered, us, vehicle


@pytest.mark.parametrize(("turn", "farthest"), [(1, 2), (2, 2), (3, 3), (4, 3), (5, 8), (8, 8)])
def test_fire_reaches_two_hexes_then_three_then_its_full_range(turn, farthest):
    squad = us("E1")
    town = field(squad, ger(f"E{1 + farthest}", id="near"), ger(f"E{2 + farthest}", id="far"), turn=turn)
    assert [key for key in offered(town, squad) if key in ("fire-near", "fire-far")] == ["fire-near"]


@pytest.mark.parametrize(
    ("turn", "burning", "at_lit", "back"), [(1, [], False, False), (1, ["G8"], True, False), (3, ["G8"], True, True)]
)
def test_a_squad_next_to_a_fire_can_be_shot_but_sees_no_farther(turn, burning, at_lit, back):
    dark, lit = us("H4"), ger("H7")
    town = field(dark, lit, turn=turn, burning=burning)
    assert ("fire-ger" in offered(town, dark), "fire-us" in offered(town, lit)) == (at_lit, back)


def test_two_lit_squads_see_each_other_unless_something_is_between():
    town = field(turn=1, burning=["G8", "J9"])
    assert sees(town, "H7", "K9")
    assert sees(town, "K9", "H7")
    assert not sees(town, "G7", "G9")


@pytest.mark.parametrize(
    ("turn", "supporters"),
    [(2, ["same"]), (3, ["same", "next"]), (4, ["same", "next"]), (5, ["same", "next", "apart"])],
)
def test_combined_fire_needs_the_same_hex_and_then_an_adjacent_one(turn, supporters):
    lead = us("E5")
    town = field(lead, us("E5", id="same"), us("F5", id="next"), us("E8", id="apart"), ger("E7"), turn=turn)
    assert ids(town.run_to_decision(activate, lead, choices=["fire-ger"])) == [*supporters, "pass"]


@pytest.mark.parametrize(("turn", "allowed"), [(4, False), (5, True)])
def test_the_american_mortar_must_see_its_target_until_round_five(turn, allowed):
    mortar = us("C2", "MRR")
    town = field(mortar, us("C5", id="spotter"), ger("C4"), turn=turn)
    assert ("fire-C4-mortar" in offered(town, mortar)) is allowed


def test_the_german_mortar_may_use_a_spotter_at_night():
    mortar = ger("C2", "OME")
    assert "fire-C4-mortar" in offered(field(mortar, ger("C5", id="spotter"), us("C4"), turn=4), mortar)


def test_darkness_binds_op_fire_and_fires_light_vehicles():
    mover = us("E1")
    town = field(mover, ger("E6", "G", posture=Posture.OP_FIRE), turn=1)
    assert "enters E4" in town.run_to_decision(activate, mover, choices=["E5"]).prompt

    hunters = us("H3", "G")
    assert "fire-tiger" in offered(field(hunters, vehicle("tiger", "H7"), turn=3, burning=["G8"]), hunters)


def test_nobody_enters_a_burning_building():
    squad = us("H8")
    choices = offered(field(squad, turn=1, burning=["G9"]), squad)
    assert "G8" in choices
    assert "G9" not in choices


def test_at_the_end_of_round_three_a_fire_leaves_worthless_rough_ground():
    tank = vehicle("panzer", "H9")
    town = field(tank, turn=2, burning=["G9"])
    town.run("burn-out")
    assert town.part(Town).burning == ["G9"]
    assert not sees(town, "H8", "F9")

    town.state.turn = 3
    town.run("burn-out")
    assert sees(town, "H8", "F9")
    assert "rough, costs 2, cover 1" in town.run_to_decision(activate, tank).option("G9").label
    town.run(activate, tank, choices=["G9", "pass"])
    town.run("command")
    assert town.scores() == {"american": 0, "german": 0}
