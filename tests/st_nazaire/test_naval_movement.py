"""Chapter 8."""

from fractions import Fraction

import pytest

from areagame_st_nazaire import GameLog, Port, boat_mf
from areagame_st_nazaire._rules.covering_fire import flotilla_guns
from tests.st_nazaire.pieces import (
    SAIL,
    assault,
    boat,
    campbeltown,
    demolition,
    gun,
    ids,
    in_play,
    mtb,
    squad,
    table,
    tml,
)


def offered(raid):
    return ids(raid.run_to_decision(SAIL))


def wreck(place="A", **fields):
    return boat(place, "wreck", sinking=True, **fields)


# 8.1


@pytest.mark.parametrize(("turn", "lost", "mf"), [(1, 0, 2), (2, 0, 2), (2, 2, 0), (3, 0, 4), (3, 2, 2)])
def test_no_boat_has_more_than_2_mf_on_the_first_two_turns_and_turning_away_comes_off_that(turn, lost, mf):
    x = mtb("A", mf_lost=lost)

    assert boat_mf(table(x, turn=turn), x) == mf


@pytest.mark.parametrize(
    ("start", "lost", "places"),
    [
        ("A", 1, {"approach", "B", "Z"}),
        ("A", 0, {"approach", "near-approach", "B", "C", "Z", "336"}),
        ("B", 1, {"A", "C", "336"}),
        ("336", 1, {"B"}),
        ("336", 0, {"A", "B", "C"}),
    ],
)
def test_a_zone_costs_1_mf_and_so_does_entering_or_leaving_a_landing_area(start, lost, places):
    assert offered(table(boat(start, mf_lost=lost))) == places


@pytest.mark.parametrize(
    ("start", "losses", "outward"),
    [("approach", 0, {"open-sea"}), ("approach", 1, {"near-approach"}), ("near-approach", 1, {"open-sea"})],
)
def test_the_open_sea_is_2_mf_from_the_approach_or_1_and_1_by_the_near_approach(start, losses, outward):
    assert offered(table(boat(start, speed_losses=losses), turn=6)) & {"open-sea", "near-approach"} == outward


def test_the_near_approach_is_a_section_of_the_approach_and_so_1_mf_from_zone_a():
    assert offered(table(boat("near-approach", speed_losses=1), turn=6)) == {"A", "open-sea"}


@pytest.mark.parametrize("fields", [{"speed_losses": 2}, {"mf_lost": 2}, {"place": "open-sea"}])
def test_a_boat_that_is_stopped_or_in_the_open_sea_is_not_asked_to_move(fields):
    raid = table(boat(**fields), turn=6)

    raid.run(SAIL)

    assert raid.decisions == []


def test_boats_move_in_any_order_but_cannot_all_wait():
    raid = table(boat("A", "x"), boat("D", "y"))

    raid.run(SAIL, choices=["later", "C", "B"])

    assert [decision.unit for decision in raid.decisions] == ["x", "y", "x"]
    assert "later" not in [option.id for option in raid.decisions[1].options]


def test_a_boats_move_tells_its_cost_the_guns_that_bear_and_the_way_to_her_landing():
    raid = table(boat("A"), assault(4, aboard="x", landing="366"), gun(zones="B"), gun(zones="CB", id="h"))

    assert raid.run_to_decision(SAIL).option("B").label == "To Zone B: 1 MF; 2 guns can fire there; 2 MF from 366"


def test_a_move_on_the_first_turn_does_not_count_the_guns_that_reach_the_approach_on_that_turn_alone():
    raid = table(boat("approach", mf_lost=1), gun(zones="A"), turn=1)

    assert "gun" not in raid.run_to_decision(SAIL).option("near-approach").label


# 8.2


@pytest.mark.parametrize(
    ("start", "losses", "end"), [("approach", 0, "B"), ("A", 0, "C"), ("B", 0, "111"), ("B", 1, "C"), ("C", 1, "111")]
)
def test_the_campbeltown_makes_for_the_caisson_unasked_and_rams_for_1_mf(start, losses, end):
    ship = campbeltown(start, speed_losses=losses)
    raid = table(ship)

    raid.run(SAIL)

    assert (ship.place, ship.dead_in_water, raid.part(GameLog).rammed) == (end, end == "111", end == "111")


def test_the_campbeltowns_commandos_may_land_on_the_turn_she_rams():
    parties = [assault(6, id=id, aboard="ct", landing="111") for id in "ab"]
    raid = table(campbeltown("C"), *parties)
    raid.run(SAIL)

    raid.run("landings", choices=["land-all"])

    assert [(party.place, party.aboard) for party in parties] == [("111", None)] * 2


def test_the_campbeltown_rams_a_destroyed_caisson_but_lands_nobody():
    party = assault(6, aboard="ct", landing="111")
    raid = table(campbeltown("C"), party)
    raid.part(Port).destroyed.append("111")

    raid.run(SAIL)
    raid.run("landings")

    assert (raid.unit("ct").place, party.aboard) == ("111", "ct")


def test_the_rammed_campbeltowns_guns_still_give_covering_fire():
    raid = table(campbeltown("111", rammed=2), gun(zones="C"), turn=3)

    assert ids(raid.run_to_decision("covering-fire")) == {"g"}


@pytest.mark.parametrize(
    ("fields", "may"),
    [
        ({"place": "C"}, False),
        ({"place": "111", "rammed": 3}, True),
        ({"place": "111", "rammed": 2, "scuttled": True}, True),
        ({"place": "C", "sinking": True, "crew": 0}, True),
    ],
)
def test_men_may_be_taken_off_the_campbeltown_from_the_turn_after_she_rams_or_if_she_is_sinking(fields, may):
    raid = table(boat("C"), campbeltown(**fields), assault(2, aboard="ct", landing="111"), turn=4)

    assert bool(offered(raid) & {"rescue-ct", "transfer"}) is may


def test_the_campbeltown_takes_nobody_aboard():
    party = assault(4, "111")
    raid = table(campbeltown("111", rammed=2), party, turn=4)

    raid.run("landings")

    assert raid.decisions == []


def test_scuttling_is_offered_from_the_turn_after_the_ramming_and_costs_her_guns():
    raid = table(campbeltown("111", rammed=3, guns=3), boat(), turn=3)
    raid.run("demolition")
    assert (raid.decisions, flotilla_guns(raid)) == ([], 5)

    raid.state.turn = 4
    raid.run("demolition", choices=["scuttle"])
    assert (raid.part(GameLog).scuttled, flotilla_guns(raid)) == (True, 2)


@pytest.mark.parametrize("fields", [{"place": "C"}, {"rammed": 2, "crew": 0}, {"rammed": 2, "scuttled": True}])
def test_scuttling_needs_a_ramming_and_a_crew_and_is_done_once(fields):
    raid = table(campbeltown(**{"place": "111"} | fields), turn=4)

    raid.run("demolition")

    assert raid.decisions == []


# 8.3


def test_a_rescue_costs_1_mf_and_fills_12_places_less_the_commandos_aboard():
    x = boat(passengers=4)
    raid = table(x, assault(5, aboard="x"), wreck())

    after = raid.run_to_decision(SAIL, choices=["rescue-wreck", "all"])

    assert (x.passengers, raid.unit("wreck").crew) == (7, 1)
    assert ids(after) == {"approach", "B", "Z"}


@pytest.mark.parametrize(
    ("fields", "may"),
    [({"place": "B"}, True), ({"place": "C"}, False), ({"passengers": 12}, False), ({"passengers": 11}, True)],
)
def test_a_rescuer_needs_room_and_1_mf_in_the_wrecks_zone(fields, may):
    assert ("rescue-wreck" in offered(table(boat(**fields), wreck("A")))) is may


def test_men_may_be_taken_off_a_sound_boat_which_sinks_without_her_crew():
    x = boat()
    raid = table(x, boat(id="y", passengers=2), demolition(3, aboard="y"))

    raid.run(SAIL, choices=["transfer", "all", "pass"])

    assert (x.crew, x.passengers, in_play(raid)) == (4, 9, {"x"})


def test_the_player_chooses_who_is_taken_off_and_commandos_become_passengers_for_good():
    x, other = boat("336"), boat("B", "y", speed_losses=2)
    raid = table(x, other, demolition(3, aboard="y"))

    raid.run(SAIL, choices=["rescue-y", "d", "one-crew", "pass", "pass"])
    raid.run("landings")

    assert (x.passengers, other.crew, in_play(raid)) == (4, 3, {"x", "y"})


def test_crew_taken_off_the_campbeltown_cost_her_guns():
    ship = campbeltown("111", rammed=2)

    table(boat("C", passengers=10), ship, turn=4).run(SAIL, choices=["rescue-ct", "all", "pass"])

    assert (ship.crew, ship.guns) == (6, 4)


@pytest.mark.parametrize(("passengers", "choices", "after"), [(8, ["embark-a-x"], 12), (9, [], 9)])
def test_a_party_in_a_landing_area_boards_a_boat_that_has_room_for_it(passengers, choices, after):
    x = boat("336", passengers=passengers)
    raid = table(x, boat("B", "offshore"), assault(4, "336"))

    raid.run("landings", choices=choices)

    assert (x.passengers, "a" in in_play(raid)) == (after, not choices)


# 8.4


@pytest.mark.parametrize(
    ("was_damaged", "die", "destroyed", "damaged"),
    [
        (False, 2, True, False),
        (False, 3, False, True),
        (False, 4, False, True),
        (False, 5, False, False),
        (True, 3, True, False),
        (True, 4, False, True),
        (True, 6, False, True),
    ],
)
def test_a_torpedo_destroys_on_2_and_damages_on_4_with_minus_1_if_damaged(was_damaged, die, destroyed, damaged):
    x = tml("C")
    raid = table(x)
    port = raid.part(Port)
    port.damaged += ["212"] * was_damaged

    raid.run(SAIL, choices=["torpedo-212", "pass"], dice=[die])

    assert (port.destroyed, port.damaged, x.torpedo) == (["212"] * destroyed, ["212"] * damaged, False)
    assert raid.decisions[0].option("torpedo-212").chance == Fraction(3 if was_damaged else 2, 6)


def test_a_torpedo_costs_1_mf_and_is_rolled_for_only_when_the_move_is_over():
    after = table(tml("C")).run_to_decision(SAIL, choices=["torpedo-212"])

    assert ids(after) == {"B", "D", "366"}


@pytest.mark.parametrize(("die", "left"), [(1, {"x"}), (4, {"x", "a", "b"})])
def test_the_sperrbrechers_guns_go_down_with_her_but_damage_leaves_them_working(die, left):
    guns = [gun("300", "A", id) for id in "ab"]
    raid = table(tml("A"), *guns)

    raid.run(SAIL, choices=["torpedo-300", "pass"], dice=[die])

    assert in_play(raid) == left
    assert all(each.functioning for each in guns)


@pytest.mark.parametrize(
    ("x", "targets"),
    [(tml("A"), {"300", "316"}), (tml("A", mf_lost=1), {"300"}), (mtb("A"), {"316"}), (boat("A"), set())],
)
def test_torpedoes_are_for_gates_and_the_sperrbrecher_and_the_mtbs_for_gates_alone(x, targets):
    assert {id[8:] for id in offered(table(x)) if id.startswith("torpedo")} == targets


def test_the_mtbs_torpedoes_are_rolled_for_at_the_end_even_if_she_is_lost():
    raid = table(mtb("C"))
    raid.run(SAIL, choices=["torpedo-212", "pass"])
    raid.remove(raid.unit("x"))

    raid.run("delayed-attacks", dice=[2])

    assert raid.part(Port).destroyed == ["212"]


# 8.5, 8.6


def loaded(place, turn, **fields):
    return table(boat(place, **fields), assault(4, aboard="x", landing="366"), turn=turn)


@pytest.mark.parametrize(("turn", "landings"), [(4, {"366"}), (5, {"366", "336", "force"})])
def test_before_0152_a_boat_with_commandos_may_land_only_where_the_game_log_says(turn, landings):
    assert offered(loaded("B", turn)) & {"336", "366", "force"} == landings


@pytest.mark.parametrize(("die", "choices", "place"), [(2, ["land-a"], "344"), (3, [], None)])
def test_a_forced_landing_takes_all_mf_and_succeeds_on_2(die, choices, place):
    raid = loaded("B", turn=5)

    raid.run(SAIL, choices=["force", "344"], dice=[die])
    raid.run("landings", choices=choices)

    assert (raid.unit("x").place, raid.unit("a").place) == (place or "B", place)
    assert raid.decisions[1].option("344").chance == Fraction(1, 3)


def test_a_loaded_boat_forces_a_landing_only_at_a_circle_of_the_zone_in_which_she_starts():
    raid = loaded("B", turn=5)

    shores = ids(raid.run_to_decision(SAIL, choices=["force"]))

    assert shores == {key for key, area in raid.board.areas.items() if area.shore == "B"} - {"336"}


def test_a_loaded_boat_that_has_spent_mf_cannot_force_a_landing():
    raid = loaded("B", turn=5)
    raid.add(wreck("B"))

    assert "force" not in ids(raid.run_to_decision(SAIL, choices=["rescue-wreck", "all"]))


def test_an_empty_boat_fetches_a_party_from_any_shore_with_the_mf_that_remain():
    x = boat("A")
    raid = table(x, assault(4, "344"), turn=5)

    raid.run(SAIL, choices=["force", "344"], dice=[2])
    raid.run("landings", choices=["embark-a-x"])

    assert x.passengers == 4


def test_the_caisson_is_a_forced_landing_for_any_boat_but_the_campbeltown():
    raid = loaded("C", turn=5)

    assert "111" in ids(raid.run_to_decision(SAIL, choices=["force"]))
    assert "111" not in ids(raid.decisions[0])


def test_a_landing_area_takes_any_number_of_boats_whatever_germans_are_there_and_they_cannot_fire_at_boats():
    boats = [boat("B", id) for id in "xyz"]
    raid = table(*boats, assault(4, aboard="x"), squad(6, "336"))

    raid.run(SAIL, choices=["336"] * 3)
    raid.run("german-fire")
    raid.run("landings", choices=["land-a"])

    assert {unit.place for unit in raid.units()} == {"336"}


def test_a_boat_that_sinks_at_her_landing_is_gone_before_she_can_unload():
    raid = table(wreck("336"), assault(2, aboard="wreck"))

    raid.run(SAIL)
    raid.run("landings")

    assert in_play(raid) == set()
