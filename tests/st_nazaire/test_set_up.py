"""Chapters 4 and 5."""

import pytest

import areagame
from areagame_st_nazaire import Boat, Commando, Emplacement, Garrison, Raid, Stosstrupp
from tests.st_nazaire.pieces import ids, table

PLAN = '[game-log.wilson]\nlanding = "366"\nprimary = "213"\n\n[game-log.burn]\nlanding = "336"\n'
CHANGES = ["change", "wilson", "366", "213", "burn", "336", "pass"]
SAFE_PASSAGE = {"tables": {"harbor-defense": {"rows": {str(total): "evade" for total in range(2, 13)}}}}
NO_GERMANS = {
    "parameters": {"harbor-shots": 1, "dockside-shots": 0, "free-landing-turn": 20, "last-turn": 6},
    "tables": {"activation": {"rows": {str(total): 0 for total in range(1, 14)}}},
}


def plan_of(game):
    return {party.id: (party.landing, party.primary) for party in game.state.of_type(Commando)}


def after(*choices):
    game = areagame.new_game("st-nazaire", seed=1)
    for choice in choices:
        game.choose(choice)
    return game


def test_a_turn_follows_the_sequence_of_play():
    game = areagame.new_game("st-nazaire", seed=1)
    areagame.play(game, {"british": "historical"})
    order = ["restoration", "illumination", "harbor-defense", "open-sea", "covering-fire", "dockside-fire",
             "naval-movement", "ship-withdrawal", "landings", "activation", "commando-movement", "german-movement",
             "commando-fire", "mortar-fire", "german-fire", "preparation", "demolition", "end-of-turn",
             "delayed-attacks"]  # fmt: skip

    moments = [(event.turn, order.index(event.phase)) for event in game.events if event.turn]

    assert moments == sorted(moments)
    assert len({phase for _, phase in moments}) >= 14


def test_18_boats_start_in_the_approach_in_order_with_their_commandos_aboard():
    raid = table(setup=True)
    boats = raid.units(Boat)

    assert [boat.place for boat in boats] == ["approach"] * 18
    assert [boat.selection for boat in boats] == sorted(boat.selection for boat in boats)
    assert all(party.place is None and raid.unit(party.aboard, Boat) for party in raid.units(Commando))


def test_guns_and_lights_start_in_their_areas_and_only_alarm_level_1_in_the_cup():
    raid = table(setup=True)
    box, garrison = raid.components(Raid), raid.part(Garrison)

    assert {unit.id: unit.place for unit in raid.units(Emplacement)} == {
        key: spec.area for key, spec in (box.guns | box.searchlights).items()
    }
    assert (garrison.cup, list(garrison.waiting)) == (list(box.alarm_levels["1"].strengths), ["2", "3", "4", "5"])
    assert not raid.units(Stosstrupp)


def test_one_answer_accepts_the_plan_of_1942():
    game = after("accept")

    assert game.state.turn == 1
    assert plan_of(game)["chant"] == ("111", "222")


def test_the_player_may_change_landing_areas_and_primary_targets():
    assert plan_of(after(*CHANGES)) == plan_of(after()) | {"wilson": ("366", "213"), "burn": ("336", None)}


def test_a_landing_area_is_336_or_366_and_the_campbeltowns_parties_have_no_choice_of_one():
    assert ids(after("change", "wilson").decision) == {"336", "366"}
    assert after("change", "chant").decision.kind == "primary"
    assert "roy" not in ids(after("change").decision)


def test_any_target_but_a_ship_may_be_a_primary():
    game = after("change", "chant")
    targets = game.view("british").components(Raid).targets

    assert ids(game.decision) == {place for place in targets if game.board.areas[place].shape != "triangle"}


def test_no_two_parties_share_a_primary_so_taking_anothers_is_an_exchange():
    plan = plan_of(after("change", "chant", "215", "pass"))

    assert (plan["chant"][1], plan["smalley"][1]) == ("215", "222")


@pytest.mark.parametrize("bot", ["historical", "standard"])
@pytest.mark.parametrize("by", ["file", "decisions"])
def test_both_bots_follow_a_changed_game_log(bot, by, tmp_path):
    (tmp_path / "plan.toml").write_text(PLAN, encoding="utf-8")
    plan = [tmp_path / "plan.toml"] if by == "file" else []
    game = areagame.new_game("st-nazaire", seed=1, rules=[*plan, SAFE_PASSAGE, NO_GERMANS])
    for choice in [] if plan else CHANGES:
        game.choose(choice)

    areagame.play(game, {"british": bot})

    def places(party, rule):
        return [event.place for event in game.events if event.rule == rule and event.units[:1] == (party,)]

    assert (places("wilson", "4.4"), places("burn", "4.4")) == (["366"], ["336"])
    assert places("wilson", "12.2")[0] == "213"
