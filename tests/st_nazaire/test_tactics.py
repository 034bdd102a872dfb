"""The tactics that only a trained player takes up."""

from collections import defaultdict

import pytest

import areagame
from areagame_st_nazaire import Charges, Commando, Port
from areagame_st_nazaire._players.teamwork import goal_of
from tests.st_nazaire.pieces import assault, demolition, table


def goals(raid):
    return {party.id: goal_of(raid, party) for party in raid.units(Commando)}


def test_one_party_keeps_the_charges_and_it_is_the_one_with_no_ammo():
    raid = table(demolition(6, "161", "spent", ammo=0), demolition(6, "161", "fresh"))
    raid.part(Port).charges["161"] = Charges("spent", at_risk=True)
    raid.part(Port).destroyed += ["111", "222"]

    assert goals(raid) == {"spent": "161", "fresh": "256"}  # the North winding hut is two steps on


def test_a_party_is_sent_to_its_primary_while_that_stands():
    raid = table(demolition(6, "215", primary="256"))

    assert goals(raid) == {"d": "256"}


def test_two_parties_take_two_targets_and_each_gets_an_escort():
    raid = table(
        demolition(6, "263", "d1"), demolition(6, "263", "d2"), assault(6, "263", "a1"), assault(6, "263", "a2")
    )
    raid.part(Port).destroyed += ["111", "222"]

    found = goals(raid)

    assert {found["d1"], found["d2"]} == {found["a1"], found["a2"]} == {"161", "256"}


def test_an_escort_with_nobody_to_guard_has_no_goal():
    assert goals(table(assault(6, "263"))) == {"a": None}


@pytest.mark.parametrize(("turned", "primary"), [(0, "266"), (1, "212")])
def test_a_party_may_be_given_the_best_free_target_by_its_landing(turned, primary):
    game = areagame.new_game("st-nazaire", 1)

    while not game.state.turn:
        view = game.view("british")
        view.dials = defaultdict(float, {"Game Log: pennington goes elsewhere": turned})
        game.choose(game.rules.players["standard"](view))

    assert game.state.units["pennington"].primary == primary  # 4 points, at 2 MF from the Old Entrance
