"""Chapter 6."""

import pytest

from areagame_st_nazaire import Blast, GameLog, Searchlight, strike
from tests.st_nazaire.pieces import (
    DISRUPTED,
    KEEPS_AMMO,
    OUT,
    SAIL,
    WORKING,
    assault,
    beam,
    boat,
    campbeltown,
    gun,
    light,
    squad,
    table,
    two,
)

EVADE = two(9)


def three_boats_in_each(zones):
    return [boat(zone, f"{zone}{number}") for zone in zones for number in range(3)]


def three_guns():
    return [gun(zones="A", id=f"g{number}") for number in range(3)]


@pytest.mark.parametrize("make", [gun, light])
@pytest.mark.parametrize(
    ("before", "roll", "after"),
    [
        (OUT, 3, WORKING),
        (OUT, 4, DISRUPTED),
        (OUT, 7, DISRUPTED),
        (OUT, 8, OUT),
        (DISRUPTED, 2, WORKING),
        (DISRUPTED, 7, WORKING),
        (DISRUPTED, 8, DISRUPTED),
    ],
)
def test_a_marked_unit_is_restored_on_2_or_3_and_improves_a_step_on_up_to_7(make, before, roll, after):
    unit = make(status=before)

    table(unit, gun(id="unharmed")).run("restoration", dice=two(roll))

    assert unit.status is after


@pytest.mark.parametrize(
    ("dice", "zone", "effective"), [((3, 3), "A", True), ((4, 1), "B", True), ((5, 4), "B", False), ((6, 1), "C", True)]
)
def test_a_light_rolls_for_its_zone_and_finds_a_target_on_no_more_than_the_boats_there(dice, zone, effective):
    lamp = light(zones="ABC")

    table(lamp, *three_boats_in_each("ABC")).run("illumination", dice=dice)

    assert (lamp.beam, lamp.effective) == (zone, effective)


@pytest.mark.parametrize(
    ("landed", "dice", "zone"), [(0, (2, 1), "B"), (0, (6, 1), "A"), (3, (2, 1), "B"), (2, (2,), "3")]
)
def test_a_land_zone_gives_way_to_the_first_eligible_until_the_turn_after_a_landing(landed, dice, zone):
    lamp = light(zones="3BA")
    raid = table(lamp, *three_boats_in_each("AB"), turn=3)
    raid.part(GameLog).first_landing = landed

    raid.run("illumination", dice=dice)

    assert lamp.beam == zone


@pytest.mark.parametrize(("die", "effective"), [(2, True), (3, False)])
def test_on_land_a_beam_counts_commando_units_and_not_their_strength(die, effective):
    lamp = light(zones="3BA")
    raid = table(lamp, assault(6, "333"), assault(6, "334", "b"), assault(6, "221", "c"), turn=3)
    raid.part(GameLog).first_landing = 2

    raid.run("illumination", dice=(1, die))

    assert lamp.effective is effective


@pytest.mark.parametrize(
    ("place", "code", "zone"), [("approach", "AB1", "A"), ("open-sea", "AB1", "1"), ("open-sea", "ABC", "3")]
)
def test_with_no_boat_short_of_the_open_sea_a_light_turns_to_land_or_to_its_own_zone(place, code, zone):
    lamp = light("342", code)
    raid = table(lamp, boat(place), turn=5)
    raid.part(GameLog).first_landing = 2

    raid.run("illumination", dice=[1])

    assert lamp.beam == zone


@pytest.mark.parametrize("state", [{"status": DISRUPTED}, {"status": OUT}, {"dark": True}])
def test_a_marked_or_dark_light_does_not_shine(state):
    lamp = light(**state)

    table(lamp, boat()).run("illumination")

    assert lamp.beam is None


def test_on_the_first_turn_412_lights_the_approach_with_no_roll_and_342_joins_it_for_covering_fire():
    raid = table(turn=1, setup=True)

    def on_the_approach():
        return {lamp.place for lamp in raid.units(Searchlight) if lamp.beam == "approach" and lamp.effective}

    raid.run("illumination", dice=[1] * (len(raid.units(Searchlight)) - 2))
    assert on_the_approach() == {"412"}
    raid.run("covering-fire", choices=["pass"])
    assert on_the_approach() == {"342", "412"}


def test_a_beam_is_used_only_to_turn_a_miss_into_a_hit_and_then_holds_that_one_boat():
    lamp, x, y = beam("A"), boat(id="x"), boat(id="y", selection=(41,))
    raid = table(lamp, x, y, *three_guns())

    raid.run("dockside-fire", dice=(3, 1, 1, *EVADE, 4, 1, 1, *EVADE, 4, 1, 1, *EVADE, 4, 4, 1))

    rules = [event.rule for event in raid.events if event.kind == "attack" or event.rule == "6.3"]
    assert rules == ["7.3", "7.3", "6.3", "7.3", "7.3"]
    assert (lamp.trapped, lamp.effective, y.mf_lost) == ("x", False, 0)


def test_two_beams_give_no_more_than_one():
    x = boat()

    table(beam("A"), beam("A", "second"), x, *three_guns()).run("dockside-fire", dice=(5, 1, 1))

    assert x.mf_lost == 0


def test_a_beam_adds_to_the_modifier_for_a_burning_boat():
    x = boat(burning=True)

    table(beam("A"), x, *three_guns()).run("dockside-fire", dice=(5, 1, 1, *EVADE, 6, 1, 1))

    assert x.mf_lost == 1


def test_an_ineffective_beam_gives_nothing():
    x = boat()

    table(light(beam="A"), x, *three_guns()).run("dockside-fire", dice=(4, 1, 1))

    assert x.mf_lost == 0


@pytest.mark.parametrize(("zone", "trapped"), [("B", "x"), ("Z", None)])
def test_a_boat_slips_a_beam_by_entering_a_zone_that_the_light_cannot_reach(zone, trapped):
    lamp = light(zones="ABC", beam="A", trapped="x")

    table(lamp, boat("A")).run(SAIL, choices=[zone])

    assert lamp.trapped == trapped


def test_a_beam_that_has_trapped_a_boat_does_nothing_against_commandos_at_her_landing():
    party = assault(4, "336")
    raid = table(light("125", beam="B", trapped="x"), boat("336"), party, squad(3, "333"))

    raid.run("german-fire", dice=[4])

    assert party.strength == 4


def test_on_land_too_a_beam_traps_the_one_unit_that_it_got_hit():
    lamp, party = beam("3"), assault(6, "334")
    raid = table(lamp, party, squad(3, "333"), squad(3, "345", "t"))

    raid.run("german-fire", dice=(4, 1, KEEPS_AMMO, 4, 1, KEEPS_AMMO))

    assert (lamp.trapped, party.strength) == ("a", 4)


def test_beams_and_traps_end_with_the_turn():
    lamp = light(beam="A", trapped="x")

    table(lamp, boat()).run("end-of-turn")

    assert (lamp.beam, lamp.trapped) == (None, None)


@pytest.mark.parametrize("blast", [Blast.DAMAGED, Blast.DESTROYED])
def test_a_hit_on_the_power_station_darkens_the_lights_until_a_7_from_two_turns_later(blast):
    lamp = beam("A")
    raid = table(lamp, boat(), turn=6)

    raid.run(strike, "315", blast)
    assert (lamp.beam, lamp.dark) == (None, True)

    for raid.state.turn, dice, dark in [(7, (), True), (8, two(8), True), (9, two(7), False)]:
        raid.run("restoration", dice=dice)
        assert lamp.dark is dark
    raid.run("illumination", dice=(1, 1))
    assert lamp.beam == "A"


def test_destroying_the_damaged_power_station_does_not_stop_a_generator():
    lamp = light()
    raid = table(lamp, turn=6)
    raid.run(strike, "315", Blast.DAMAGED)
    raid.state.turn = 8
    raid.run("restoration", dice=two(7))

    raid.run(strike, "315", Blast.DESTROYED)

    assert not lamp.dark


def test_a_light_that_begins_the_turn_marked_rolls_for_its_marker_but_not_for_power():
    lamp = light(status=DISRUPTED)
    raid = table(lamp, turn=6)
    raid.run(strike, "315", Blast.DAMAGED)
    raid.state.turn = 8

    raid.run("restoration", dice=two(2))

    assert (lamp.status, lamp.dark) == (WORKING, True)


@pytest.mark.parametrize(("dice", "left"), [((2, 1, KEEPS_AMMO), 3), ((3,), 4)])
def test_a_dark_light_still_fires_at_strength_2(dice, left):
    party = assault(4, "336")

    table(light("342", dark=True), party).run("german-fire", dice=dice)

    assert party.strength == left


@pytest.mark.parametrize(("effect", "status"), [(1, WORKING), (2, DISRUPTED), (3, OUT), (6, OUT)])
def test_land_fire_disrupts_a_light_on_an_effect_of_2_and_puts_it_out_of_action_on_more(effect, status):
    lamp = beam("B", place="342")
    raid = table(lamp, assault(4, "336"))

    raid.run("commando-fire", choices=["a-fire-light"], dice=(1, effect))

    assert raid.unit("light").status is status
    assert lamp.effective is (status is WORKING)


def test_a_beam_does_not_find_the_scuttled_campbeltown():
    lamp = light(zones="CBA")

    table(lamp, campbeltown("111", rammed=2, scuttled=True), boat("A"), turn=4).run("illumination", dice=[1])

    assert (lamp.beam, lamp.effective) == ("C", False)
