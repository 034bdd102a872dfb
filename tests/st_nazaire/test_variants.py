"""Chapter 16, and variants of one's own."""

import pytest

import areagame
from areagame import Doctrine, Modifier, least, when, wrap
from areagame_st_nazaire import (
    GERMAN_FIRE,
    GERMAN_MOVEMENT,
    Blast,
    Garrison,
    Move,
    Raid,
    Stosstrupp,
    fire_modifiers,
    hit_boat,
    strike,
)
from tests.st_nazaire.pieces import assault, attacks, boat, demolition, gun, squad, table, two, variant

BOTH = ["no-bombing-raid", "u-593"]
NO_BOMBING = pytest.mark.parametrize("variants", [["no-bombing-raid"], BOTH, BOTH[::-1]])
U_593 = pytest.mark.parametrize("variants", [["u-593"], BOTH, BOTH[::-1]])
EVADE = two(9)


@NO_BOMBING
@pytest.mark.parametrize(("turn", "dice", "burning", "sinking"), [(3, (1, 1), True, False), (4, (), False, True)])
def test_with_no_bombing_raid_the_effect_dr_has_plus_1_for_three_turns(variants, turn, dice, burning, sinking):
    x = boat()

    table(x, turn=turn, variants=variants).run(hit_boat, x, dice=(*two(2), *dice))

    assert (x.burning, x.sinking) == (burning, sinking)


@NO_BOMBING
def test_with_no_bombing_raid_harbor_defense_has_10_attempts_all_game_and_dockside_fire_keeps_12(variants):
    raid = table(boat(), gun(zones="A"), turn=9, variants=variants)

    raid.run("harbor-defense", dice=(1, 1, 1, *EVADE) * 10)
    raid.run("dockside-fire", dice=(1, 1, 1, *EVADE) * 12)

    assert len(attacks(raid)) == 22


@pytest.mark.parametrize(("variants", "units"), [([], 5), (["u-593"], 5), (["no-bombing-raid"], 4), (BOTH, 4)])
def test_with_no_bombing_raid_activation_has_a_further_minus_1(variants, units):
    raid = table(turn=1, cup=[2] * 9, variants=variants)

    raid.run("activation", dice=(*two(9), *(5, 1, 1) * units))

    assert len(raid.units(Stosstrupp)) == units


@U_593
def test_five_destroyers_each_start_with_an_8_out_of_alarm_level_5(variants):
    raid = table(setup=True, variants=variants)
    level_5 = raid.components(Raid).alarm_levels["5"].strengths

    crews = {raid.board.name(unit.place): unit.strength for unit in raid.units(Stosstrupp)}

    assert crews == dict.fromkeys(["Seeadler", "Falke", "Kondor", "Jaguar", "Iltis"], 8)
    assert sorted(raid.part(Garrison).waiting["5"] + [8] * 5) == sorted(level_5)


@pytest.mark.parametrize(("variants", "points"), [([], 1), (["no-bombing-raid"], 1), (["u-593"], 2), (BOTH, 2)])
def test_a_destroyer_scores_twice_a_minesweepers_point(variants, points):
    raid = table(setup=True, variants=variants)

    raid.run(strike, "231", Blast.DESTROYED)

    assert raid.scores() == {"british": points}


def test_a_variant_can_replace_the_fire_doctrine():
    weakest = Doctrine(GERMAN_FIRE.id, "11.31", [least("the weakest", lambda _, firer, party: party.strength)])
    for variants, target in [([], "a"), ([variant(doctrines=lambda: [weakest])], "d")]:
        raid = table(squad(4, "334"), assault(6, "333"), demolition(2, "343"), variants=variants)

        raid.run("german-fire", dice=[6])

        assert attacks(raid) == [("s", target)]
    assert raid.events[0].to_dict()["reason"] == "the weakest"


def test_a_variant_can_replace_the_movement_doctrine():
    def to_the_power_station(position, mover):
        return [Move("315", mover.closest[0])] if "315" in mover.reach() else []

    steps = [when("to guard the power station", to_the_power_station), *GERMAN_MOVEMENT.priorities]
    guards = variant(doctrines=lambda: [Doctrine(GERMAN_MOVEMENT.id, "10.4", steps, tie="die")])
    for variants, places in [([], ["333", "352"]), ([guards], ["315", "352"])]:
        units = [squad(6, "320"), squad(6, "362", "t")]
        raid = table(*units, assault(4, "333"), assault(4, "352", "b"), variants=variants)

        raid.run("german-movement", dice=[1])

        assert [unit.place for unit in units] == places


def test_a_variant_can_wrap_a_procedure_and_the_chances_follow():
    def in_smoke(rule, position, firer, target):
        return (*rule(position, firer, target), Modifier("smoke", 2))

    raid = table(
        assault(4, "334"), squad(4, "333"), variants=[variant(procedures=lambda: [wrap(fire_modifiers, in_smoke)])]
    )

    assert raid.run_to_decision("commando-fire").option("a-fire-s").chance == 0.5


def test_a_whole_game_with_both_scenarios_saves_and_resumes_to_the_same_end():
    game = areagame.new_game("st-nazaire", seed=2, variants=BOTH)
    while game.state.turn < 4:
        game.choose(areagame.player("historical")(game.view("british")))

    resumed = areagame.loads(game.dumps())

    assert areagame.play(resumed) == areagame.play(game)
