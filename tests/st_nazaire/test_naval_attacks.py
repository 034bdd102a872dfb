"""The glossary's dice, and chapter 7 but for what a hit does."""

from fractions import Fraction

import pytest

from areagame import Modifier
from areagame_st_nazaire import GameLog, Gun, Raid
from areagame_st_nazaire._rules.covering_fire import flotilla_guns
from areagame_st_nazaire._rules.queries import DR
from tests.st_nazaire.pieces import (
    DISRUPTED,
    OUT,
    SAIL,
    WORKING,
    assault,
    attacks,
    beam,
    boat,
    campbeltown,
    gun,
    ids,
    in_play,
    light,
    table,
    tml,
    two,
)

EVADE, SINKING, TURN_AWAY_KO = two(9), two(2), two(6)
MISS = (6, 1, 1)
NO_DRM = [{"flotilla-gun-display": {"bands": [{"at-least": 1, "drm": 0}]}}]


def fired_on(raid):
    return [units[0] for units in attacks(raid)]


def hits(raid):
    return sum(event.text.startswith("Effect") for event in raid.events)


def batteries(raid):
    """The guns that gave dockside fire into each zone."""
    return {event.place: set(event.units) for event in raid.events if "will fire" in event.text}


# The glossary


def test_a_dr_is_the_sum_of_two_dice_and_a_modifier_is_added_to_the_roll():
    def rolls(ctx):
        return [
            ctx.check("a DR", dice=DR).total,
            ctx.check("a dr", Modifier("drm", +1)).total,
            ctx.check("a DR", Modifier("DRM", -1), dice=DR).total,
        ]

    assert table().run(rolls, dice=(4, 3, 3, 4, 3)) == [7, 4, 6]


@pytest.mark.parametrize(("colored", "white", "target"), [(3, 5, "35"), (5, 3, "53"), (4, 3, "43"), (3, 4, "34")])
def test_a_triad_reads_the_red_die_alone_and_then_the_colored_die_first(colored, white, target):
    raid = table(*(boat(id=str(number), selection=(number,)) for number in (34, 35, 43, 53)), turn=4)

    raid.run("harbor-defense", dice=(4, colored, white, *EVADE, 5, 3, 4))

    assert (fired_on(raid)[0], hits(raid)) == (target, 1)


@pytest.mark.parametrize(
    ("one", "other", "roll", "target"),
    [
        ((24,), (31,), (2, 6), "y"),
        ((11, 12), (61, 62), (6, 6), "x"),
        ((11, 12), (61, 62), (6, 4), "y"),
        ((14,), (21,), (1, 6), "y"),
    ],
)
def test_a_selection_dr_goes_to_the_nearest_number_round_the_ring(one, other, roll, target):
    raid = table(boat(id="x", selection=one), boat(id="y", selection=other))

    raid.run("harbor-defense", dice=(1, *roll, *EVADE, *MISS))

    assert fired_on(raid)[0] == target


@pytest.mark.parametrize("choice", ["x", "y"])
def test_the_player_settles_a_tied_selection_dr(choice):
    raid = table(boat(id="x", selection=(21, 22)), boat(id="y", selection=(26,)))

    raid.run("harbor-defense", dice=(1, 2, 4, *EVADE, 6, 2, 1), choices=[choice])

    assert raid.unit(choice).mf_lost == 1


def test_in_a_tie_the_player_may_pick_the_boat_that_the_shot_misses():
    raid = table(boat(id="x", selection=(22,), speed_losses=2), boat(id="y", selection=(26,)))

    raid.run("harbor-defense", dice=(6, 2, 4), choices=["y"])

    assert hits(raid) == 0
    assert ["a hit" in option.label for option in raid.decisions[0].options] == [True, False]


# 7.1


@pytest.mark.parametrize(
    ("turn", "dice", "count"),
    [(3, (5, 1, 1, *EVADE, *MISS), 1), (4, (5, 1, 1), 0), (4, (4, 1, 1, *EVADE, 5, 1, 1), 1)],
)
def test_harbor_defense_hits_on_5_until_0146_and_then_on_4_and_a_miss_ends_it(turn, dice, count):
    raid = table(boat(), turn=turn)

    raid.run("harbor-defense", dice=dice)

    assert hits(raid) == count


@pytest.mark.parametrize(("speed_losses", "dice", "count"), [(1, MISS, 1), (2, (6, 1, 1, *EVADE, 6, 4, 1), 2)])
def test_fire_and_lying_dead_in_the_water_each_give_minus_1(speed_losses, dice, count):
    raid = table(boat(burning=True, speed_losses=speed_losses), boat(id="y", selection=(41,)), turn=4)

    raid.run("harbor-defense", dice=(*EVADE, *dice))

    assert hits(raid) == count


def test_the_campbeltown_and_then_each_burning_boat_are_hit_with_no_roll():
    raid = table(boat(id="burning", burning=True), boat(id="sound", selection=(41,)), campbeltown(burning=True))

    raid.run("harbor-defense", dice=(*EVADE * 3, 6, 4, 1))

    assert (fired_on(raid), hits(raid)) == (["ct", "burning", "ct", "sound"], 3)


def test_the_campbeltown_set_on_fire_by_the_first_shot_takes_a_second():
    raid = table(boat(), campbeltown())

    raid.run("harbor-defense", dice=(*two(4), *EVADE, *MISS))

    assert fired_on(raid) == ["ct", "ct", "x"]


def test_harbor_defense_stops_after_12_attempts_not_counting_predesignated_shots():
    raid = table(boat(), campbeltown())

    raid.run("harbor-defense", dice=(*EVADE, *(1, 1, 1, *EVADE) * 12))

    assert hits(raid) == 13


@pytest.mark.parametrize("shelter", ["Z", "410", "open-sea"])
def test_harbor_defense_cannot_reach_the_avant_port_or_the_open_sea(shelter):
    raid = table(boat(shelter, selection=(21, 22), burning=True), boat("B", "y", selection=(55, 56)))

    raid.run("harbor-defense", dice=(1, 2, 1, *EVADE, *MISS))

    assert fired_on(raid) == ["y", "y"]


@pytest.mark.parametrize("place", ["336", "344", "approach", "near-approach"])
def test_harbor_defense_reaches_landing_areas_and_the_whole_approach(place):
    raid = table(boat(place))

    raid.run("harbor-defense", dice=(1, 1, 1, *EVADE, *MISS))

    assert hits(raid) == 1


def test_the_scuttled_campbeltown_takes_her_first_shot_but_is_never_selected():
    raid = table(boat(selection=(31,)), campbeltown("111", rammed=2, scuttled=True), turn=4)

    raid.run("harbor-defense", dice=(*EVADE, 6, 6, 6))

    assert fired_on(raid) == ["ct", "x"]


def test_the_campbeltown_draws_no_fire_once_her_crew_is_gone():
    raid = table(boat(selection=(31,)), campbeltown(crew=1, burning=True))

    raid.run("harbor-defense", dice=(*two(12), 6, 6, 6))

    assert fired_on(raid) == ["ct", "x"]


def test_a_sinking_boat_is_still_a_target_and_one_that_has_exploded_is_not():
    raid = table(boat(id="x"), boat(id="y", selection=(41,), burning=True))

    raid.run("harbor-defense", dice=(*two(4), 1, 4, 1, *SINKING, 1, 4, 1, *EVADE, *MISS))

    assert fired_on(raid) == ["y", "x", "x", "x"]


# 7.2


def test_covering_fire_hits_on_7_with_1_more_for_each_earlier_shot_and_a_miss_ends_it():
    raid = table(boat(), *(gun(zones="A", id=id) for id in "ghj"), rules=NO_DRM)

    raid.run("covering-fire", choices="ghj", dice=(3, 4, 1, 3, 3, 3, 3, 3))

    assert {unit.id: unit.status for unit in raid.units(Gun)} == {"h": OUT, "j": WORKING}
    chances = [decision.options[0].chance for decision in raid.decisions]
    assert chances == [Fraction(21, 36), Fraction(15, 36), Fraction(10, 36)]


@pytest.mark.parametrize("make", [lambda: gun(zones="A"), lambda: beam("A", "g")])
@pytest.mark.parametrize(("die", "left"), [(1, []), (2, [OUT]), (3, [OUT]), (4, [DISRUPTED]), (6, [DISRUPTED])])
def test_a_covering_hit_destroys_on_1_puts_out_of_action_on_2_or_3_and_else_disrupts(make, die, left):
    raid = table(boat(), make(), rules=NO_DRM)

    raid.run("covering-fire", choices="g", dice=(1, 1, die))

    assert [unit.status for unit in raid.units() if unit.id == "g"] == left


def test_covering_fire_is_only_at_what_works_and_can_affect_a_zone_with_an_armed_boat():
    raid = table(
        boat("B"),
        tml("A", "unarmed", guns=0),
        boat("A", "sinking", sinking=True),
        gun(zones="AB", id="g"),
        gun(zones="A", id="h"),
        gun(zones="B", id="j", status=DISRUPTED),
        light(id="l", beam="B"),
        beam("A", "m"),
    )

    assert ids(raid.run_to_decision("covering-fire")) == {"g", "l"}


@pytest.mark.parametrize(("guns", "chance"), [(5, Fraction(26, 36)), (4, Fraction(15, 36))])
def test_covering_fire_takes_its_drm_from_the_flotillas_guns(guns, chance):
    display = {"flotilla-gun-display": {"bands": [{"at-least": 5, "drm": -1}, {"at-least": 1, "drm": 1}]}}
    raid = table(boat(guns=1), boat("D", "y", guns=guns - 1), gun(zones="A"), rules=[display])

    assert raid.run_to_decision("covering-fire").option("g").chance == chance


@pytest.mark.parametrize(("place", "total"), [("B", 2), ("approach", 0), ("near-approach", 0)])
def test_a_boat_that_withdraws_to_the_approach_takes_her_guns_from_the_flotilla(place, total):
    raid = table(boat("A"), turn=6)

    raid.run(SAIL, choices=[place])

    assert flotilla_guns(raid) == total


def test_a_light_that_is_hit_loses_its_beam_before_dockside_fire():
    raid = table(boat(), beam("A"), gun(zones="A"), rules=NO_DRM)
    raid.run("covering-fire", choices=["light", "pass"], dice=(1, 1, 6))

    raid.run("dockside-fire", dice=(2, 1, 1))

    assert hits(raid) == 0


# 7.3


def the_example(ml_447, *others):
    raid = table(ml_447, boat("A", "near", selection=(25,)), boat("A", "far", selection=(51,)), *others)
    for key, spec in raid.components(Raid).guns.items():
        raid.add(gun(spec.area, spec.zones, key, status=OUT if key == "gun-336" else WORKING))
    raid.add(boat("B", "in-b", selection=(41,)))
    return raid


def ml_447(place="A", **fields):
    return boat(place, "ml-447", selection=(21, 22), **fields)


def test_dockside_fire_goes_zone_by_zone_as_in_the_example():
    raid = the_example(ml_447())

    raid.run("dockside-fire", dice=(6, 2, 1, 4, 4, 1, *EVADE, 5, 4, 1))

    assert batteries(raid) == {
        "A": {"gun-411", "gun-311", "gun-312", "gun-300a", "gun-300b"},
        "B": {"gun-344", "gun-222a", "gun-222b", "gun-113"},
    }
    assert (fired_on(raid), hits(raid)) == (["ml-447", "in-b", "in-b"], 1)


@pytest.mark.parametrize(
    ("fields", "lights"),
    [({"burning": True}, []), ({"speed_losses": 2}, []), ({}, [light(beam="A", trapped="ml-447")]), ({}, [beam("A")])],
)
def test_the_examples_6_hits_a_boat_that_is_burning_stopped_or_lit(fields, lights):
    raid = the_example(ml_447(**fields), *lights)

    raid.run("dockside-fire", dice=(6, 2, 1, *EVADE, 6, 5, 1, 6, 4, 1))

    assert (fired_on(raid), hits(raid)) == (["ml-447", "far", "in-b"], 1)


def test_dockside_fire_selects_only_among_the_boats_of_its_zone():
    raid = the_example(ml_447("B"))

    raid.run("dockside-fire", dice=(6, 2, 1, 6, 4, 1))

    assert fired_on(raid) == ["near", "in-b"]


@pytest.mark.parametrize(("commando", "silenced"), [("344", True), ("333", True), ("336", True), ("334", False)])
def test_a_gun_fires_into_its_first_zone_with_a_boat_unless_commandos_are_in_or_next_to_its_area(commando, silenced):
    guns = [gun("125", "AB", "g"), gun("125", "BA", "h"), gun("125", "CA", "j"), gun("344", "A", "k")]
    raid = table(boat("A"), boat("B", "y"), assault(4, commando), *guns)

    raid.run("dockside-fire", dice=MISS * 2)

    assert batteries(raid) == {"A": {"g", "j"} if silenced else {"g", "j", "k"}, "B": {"h"}}


@pytest.mark.parametrize(("guns", "number"), [(1, 1), (4, 4), (5, 5), (6, 5)])
def test_the_dockside_number_is_the_guns_up_to_5_even_after_0146(guns, number):
    raid = table(boat(), *(gun(zones="A", id=f"g{each}") for each in range(guns)), turn=6)

    raid.run("dockside-fire", dice=(number, 1, 1, *EVADE, number + 1, 1, 1))

    assert hits(raid) == 1


def test_dockside_fire_has_no_predesignated_shots_and_12_in_each_zone():
    raid = table(campbeltown("A", burning=True), boat("Z"), gun(zones="A"), gun(zones="Z", id="h"))

    raid.run("dockside-fire", dice=(1, 1, 1, *EVADE) * 24)

    assert fired_on(raid) == ["ct"] * 12 + ["x"] * 12


@pytest.mark.parametrize(
    ("turn", "dice", "firing"), [(1, MISS, {"approach": {"first", "second", "third"}}), (2, (), {})]
)
def test_on_the_first_turn_alone_every_gun_that_lists_zone_a_fires_on_the_approach(turn, dice, firing):
    zones = {"first": "AB", "second": "BA", "third": "CBA", "none": "B"}
    raid = table(boat("approach"), *(gun(zones=code, id=id) for id, code in zones.items()), turn=turn)

    raid.run("dockside-fire", dice=dice)

    assert batteries(raid) == firing


def test_on_the_first_turn_the_boats_may_answer_guns_with_a_first_or_second_and_the_two_lights():
    raid = table(turn=1, setup=True)
    raid.run("illumination", dice=[1] * (len(raid.components(Raid).searchlights) - 2))
    raid.add(gun(zones="CBA", id="third"))
    raid.add(gun(zones="BA", id="second"))

    targets = ids(raid.run_to_decision("covering-fire"))

    assert {"gun-311", "second", "light-342", "light-412"} <= targets
    assert not {"third", "gun-344", "light-125"} & targets


# 7.4


def at_sea(*boats):
    return table(*boats or [boat("open-sea")], turn=8)


@pytest.mark.parametrize(
    ("dice", "home"),
    [
        (two(5), 4),
        ((*two(4), 6), 4),
        ((*two(4), 5, *EVADE, 6), 4),
        ((*two(4), 1, *TURN_AWAY_KO, 6), 0),
    ],
)
def test_a_boat_in_the_open_sea_gets_home_unless_an_attack_leaves_her_no_mf(dice, home):
    raid = at_sea()

    raid.run("open-sea", dice=dice)

    assert raid.part(GameLog).home == home
    assert ("x" in in_play(raid)) is (not home)


def test_a_boat_that_was_held_in_the_open_sea_rolls_again_next_turn():
    raid = at_sea()
    raid.run("open-sea", dice=(*two(4), 1, *TURN_AWAY_KO, 6))
    raid.run(SAIL)

    raid.run("open-sea", dice=two(5))

    assert raid.part(GameLog).home == 3


def test_a_boat_that_meets_nobody_gets_home_even_if_dead_in_the_water():
    raid = at_sea(boat("open-sea", speed_losses=2))

    raid.run("open-sea", dice=two(5))

    assert raid.part(GameLog).home == 4


def test_destroyers_go_on_to_a_random_boat_after_each_sinking_until_they_miss():
    raid = at_sea(*(boat("open-sea", id) for id in "xyz"))

    raid.run("open-sea", dice=(*two(2), 5, *EVADE, 5, *SINKING, 6, 5, *SINKING, 6, *two(5)))

    assert fired_on(raid) == ["x", "x", "z", "y"]
    assert raid.part(GameLog).fates == {"y": "home"}


@pytest.mark.parametrize(("guns", "dice", "count"), [(2, (4,), 0), (2, (3, *EVADE, 4), 1), (0, (5, *EVADE, 6), 1)])
def test_a_patrol_boat_has_plus_1_for_each_gun_but_not_for_a_torpedo(guns, dice, count):
    raid = at_sea(tml("open-sea", guns=guns))

    raid.run("open-sea", dice=(*two(3), *dice))

    assert hits(raid) == count


@pytest.mark.parametrize("encounter", [3, 4])
def test_a_patrol_boat_or_aircraft_attack_one_boat_only(encounter):
    raid = at_sea(boat("open-sea"), boat("open-sea", "y"))

    raid.run("open-sea", dice=(*two(encounter), 1, *SINKING, *two(5)))

    assert (fired_on(raid), raid.part(GameLog).fates) == (["x"], {"y": "home"})


def test_aircraft_make_three_attempts_at_most():
    raid = at_sea()

    raid.run("open-sea", dice=(*two(4), *(5, *EVADE) * 3))

    assert hits(raid) == 3
