"""Why a unit cannot act."""

import pytest

import areagame
from areagame_st_nazaire import Blast, Commando, strike
from areagame_st_nazaire._why_not import refusal, why_not
from tests.st_nazaire.pieces import assault, boat, car, demolition, squad, table


def reason(phase, unit, *others, turn=2):
    raid = table(unit, *others, turn=turn)
    raid.state.phase = phase
    return why_not(raid, unit)


def test_a_loaded_boat_is_told_of_8_5_until_0152():
    def on(turn):
        return reason("naval-movement", boat("B"), assault(4, aboard="x", landing="366"), turn=turn)

    assert on(4) == "Before 0152 she may land only at 366 Old Entrance (8.5)."
    assert on(5) is None


@pytest.mark.parametrize(
    ("fields", "rule"),
    [({"sinking": True}, "7.11"), ({"speed_losses": 2}, "7.13"), ({"mf_lost": 2}, "7.17"), ({"moved": True}, "8.1")],
)
def test_a_boat_that_cannot_move_says_why(fields, rule):
    assert reason("naval-movement", boat(**fields)).endswith(f"({rule}).")


def test_the_third_party_of_an_area_is_told_of_11_1():
    def after(shots):
        fired = [assault(4, "334", f"a{number}", fired=True) for number in range(shots)]
        return reason("commando-fire", assault(4, "334"), squad(2, "333"), *fired)

    assert after(1) is None
    assert after(2) == "Only 2 units may attack from one area in a turn (11.1)."


@pytest.mark.parametrize(
    ("party", "enemies", "rule"),
    [
        (assault(4, "334", fired=True), [squad(2, "333")], "11.3"),
        (assault(4, "334"), [squad(2, "336")], "11.1"),
        (demolition(4, "334"), [car("334"), squad(2, "333")], "11.2"),
    ],
)
def test_a_party_that_cannot_fire_says_why(party, enemies, rule):
    assert reason("commando-fire", party, *enemies).endswith(f"({rule}).")


def test_a_party_at_another_target_is_told_of_12_1_until_its_primary_is_destroyed():
    party = demolition(4, "215", primary="222")
    raid = table(party)
    raid.state.phase = "preparation"
    assert why_not(raid, party) == "It must first destroy its primary target, 222 Pump house (12.1)."

    raid.run(strike, "222", Blast.DESTROYED)
    assert why_not(raid, party) is None


@pytest.mark.parametrize(
    ("party", "words"),
    [
        (assault(4, "222"), "Only demolition parties"),
        (demolition(4, "222", ammo=0), "no ammo"),
        (demolition(4, "216"), "no target"),
        (demolition(4, "222", prepared=True, fumbled=True), "failed"),
    ],
)
def test_a_party_that_cannot_set_charges_says_why(party, words):
    assert words in reason("preparation", party)


def test_in_play_a_party_has_a_reason_exactly_if_it_has_no_option():
    game, bot, checked = areagame.new_game("st-nazaire", seed=3), areagame.player("historical"), 0
    while decision := game.decision:
        view = game.view("british")
        if decision.kind in ("close-combat", "commando-fire", "mortar", "preparation", "demolition"):
            able = {option.unit for option in decision.options} - {None}
            assert {party.id for party in view.units(Commando) if view.why_not(party.id) is None} == able
            checked += 1
        game.choose(bot(view))
    assert checked > 20


def test_a_place_out_of_reach_is_refused_with_its_cost():
    launch = boat("approach", mf_lost=1)
    raid = table(launch)
    raid.state.phase = "naval-movement"

    assert refusal(raid, launch, "B") == "It takes 2 MF to get to Zone B, and x has 1 (8.1)."
    assert "no landing place" in refusal(raid, launch, "222")


def test_the_report_lists_no_boat_that_came_home_as_lost(tmp_path):
    game = areagame.new_game("st-nazaire", 3)
    areagame.play(game)
    text = areagame.report(game, tmp_path / "raid.md")[0].read_text()
    home = [event.args[0].name for event in game.events if "reaches Britain" in event.text]
    lost = " ".join(part.split(".")[0] for part in text.split("Lost: ")[1:])

    assert lost
    assert "Home: " in text
    assert [name for name in home if name in lost] == []
