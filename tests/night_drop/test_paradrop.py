import pytest

from areagame_night_drop import Edge, Round, Town, activate, land
from tests.night_drop.pieces import field, ger, gone, ids, men, offered, us


def test_the_germans_set_up_in_their_own_zones():
    town = field(turn=0)
    town.run("muster")

    assert ids(town.run_to_decision("german-set-up")) == ["G9", "I9", "G8"]
    town.run("german-set-up", choices=["I9"])
    assert (town.unit("ger1").place, town.unit("ger2").place) == ("I9", "J9")


def test_the_marker_goes_in_any_hex_and_is_gone_after_the_drop():
    squad = us(None)
    town = field(squad, turn=0)

    town.run("drop-zone", choices=["H10"])
    town.run("drop", dice=[4, 2])

    assert len(town.decisions[0].options) == 15 * 19
    assert squad.place == "H12"
    assert town.part(Town).drop_marker is None
    assert town.part(Round).initiative == "american"


def test_a_six_sets_a_building_on_fire_and_its_germans_step_out_unharmed():
    squad = ger("G9")
    town = field(squad, turn=0, rules=[{"board": {"hexes": {"F9": "building"}}}])

    town.run("fires", dice=[5, 1, 6, 1, 1], choices=["H9"])

    assert town.part(Town).burning == ["G9"]
    assert set(ids(town.decisions[0])) == {"F8", "G10", "H8", "H9"}
    assert (squad.place, men(squad)) == ("H9", "RRRR")


def test_germans_flee_farther_when_every_near_hex_is_a_building():
    ring = {"board": {"hexes": dict.fromkeys(["F8", "F9", "G10", "H8", "H9"], "building")}}
    town = field(ger("G9"), turn=0, burning=["G9"], rules=[ring])

    decision = town.run_to_decision("fires", dice=[1] * 9)

    assert {town.board.distance("G9", place) for place in ids(decision)} == {2}


@pytest.mark.parametrize(("red", "place"), [(1, "H7"), (2, "K9"), (3, "K12"), (4, "H13"), (5, "E12"), (6, "E9")])
def test_the_red_die_is_the_direction_and_the_black_the_distance(red, place):
    squad = us(None)
    field(squad, turn=0).run(land, squad, "H10", dice=[red, 3])
    assert (squad.place, men(squad)) == (place, "RRRR")


@pytest.mark.parametrize(
    ("figures", "die", "left"),
    [
        ("RRRR", 2, "RRRR"),
        ("RRRR", 3, "RRR"),
        ("GRR", 4, "GR"),
        ("RRRR", 5, "RR"),
        ("GRR", 5, "RR"),
        ("MRR", 6, "RR"),
        ("OEER", 6, "OE"),
    ],
)
def test_landing_losses(figures, die, left):
    squad = us(None, figures)
    field(squad, turn=0).run(land, squad, "H10", dice=[2, 2, die])
    assert (squad.place, men(squad)) == ("J9", left)


@pytest.mark.parametrize(("marker", "place"), [("C2", "C3"), ("C12", "C13")])
def test_woods_and_ponds_are_hard_landings_that_a_squad_can_walk_out_of(marker, place):
    squad = us(None)
    town = field(squad, turn=0)
    town.run(land, squad, marker, dice=[4, 1, 3])
    assert (squad.place, men(squad)) == (place, "RRR")
    assert marker in offered(town, squad)


@pytest.mark.parametrize(("burning", "germans"), [(["J9"], []), ([], ["J9"])])
def test_a_squad_that_lands_in_a_fire_or_on_germans_is_removed(burning, germans):
    squad = us(None)
    town = field(squad, *map(ger, germans), turn=0, burning=burning)
    town.run(land, squad, "H10", dice=[2, 2])
    assert gone(town, squad)


def test_a_fourth_squad_drifts_on():
    squads = [us(None, id=str(number)) for number in range(4)]
    town = field(*squads, turn=0)
    town.part(Town).drop_marker = "H10"
    town.run("drop", dice=[4, 2] * 4)
    assert [squad.place for squad in squads] == ["H12", "H12", "H12", "H13"]


def test_a_lost_squad_rolls_each_round_until_it_may_enter_by_its_edge():
    squad = us(None)
    town = field(squad, turn=1)
    town.run(land, squad, "H2", dice=[1, 3])
    assert (squad.place, squad.edge, squad.lost) == (None, Edge.NORTH, True)

    town.run("lost-squads", dice=[3])
    town.run("action")
    assert not town.decisions

    town.run("lost-squads", dice=[2])
    town.run("lost-squads")
    assert {"A1", "O1", "H4"} <= set(offered(town, squad))
    assert not {"H5", "A19"} & set(offered(town, squad))
    town.run(activate, squad, choices=["H4"])
    assert (squad.place, squad.edge) == ("H4", None)


@pytest.mark.parametrize(
    ("marker", "red", "edge"), [("M1", 2, "north"), ("N10", 2, "east"), ("B19", 5, "south"), ("B10", 6, "west")]
)
def test_a_squad_that_drifts_aslant_is_lost_behind_the_edge_that_it_crosses(marker, red, edge):
    squad = us(None)
    field(squad, turn=0).run(land, squad, marker, dice=[red, 6])
    assert squad.edge == edge


@pytest.mark.parametrize(("die", "removed"), [(4, False), (5, True)])
def test_a_lost_squad_may_be_lost_for_good(die, removed):
    squad = us(None, edge=Edge.EAST, lost=True)
    town = field(squad, turn=1)
    town.run("lost-squads", dice=[die])
    assert gone(town, squad) is removed
