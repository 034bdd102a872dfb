"""Group and standing orders."""

import pytest

import areagame
from areagame_st_nazaire import Boat, Commando, Raid
from tests.st_nazaire.pieces import ids

SIDE = "british"
STANDARD = areagame.player("standard")
QUIET_RIVER = {
    "parameters": {"harbor-shots": 0, "dockside-shots": 0},
    "tables": {"harbor-defense": {"rows": {str(total): "evade" for total in range(2, 13)}}},
}
EMPTY_TOWN = {
    "parameters": {"attacks-per-area": 0},
    "tables": {"activation": {"rows": {str(total): 0 for total in range(1, 14)}}},
}


def sailing(seed=1, rules=(QUIET_RIVER, EMPTY_TOWN)):
    game = areagame.new_game("st-nazaire", seed=seed, rules=rules)
    game.choose("accept")
    return game


def idle_until(game, stop):
    """Passes on all that the orders leave open, and returns those decisions."""
    asked = []
    while not stop():
        asked.append(game.decision)
        game.choose(game.decision.options[-1])
    return asked


def in_force(game):
    return {order.id for order in game.orders(SIDE, in_force=True)}


def column(game, name):
    return {key for key, spec in game.view(SIDE).components(Raid).boats.items() if spec.column == name}


def at_the_first_march(rules=(QUIET_RIVER, EMPTY_TOWN)):
    game = sailing(rules=rules)
    idle_until(game, lambda: game.decision.kind == "landings")
    game.choose("land-all")
    return game


@pytest.mark.parametrize("seed", range(4))
def test_following_the_plan_through_four_turns_takes_at_most_60_answers_with_every_shot_aimed_by_hand(seed):
    game, answers = sailing(seed, rules=[{"parameters": {"last-turn": 4}}]), 1

    while not game.over:
        if answers == 1 or game.notices:
            game.give(SIDE, "plan")
        else:
            game.choose(STANDARD(game.view(SIDE)))
        answers += 1

    assert answers <= 60
    assert any(event.rule == "4.4" for event in game.events)


def test_three_orders_answer_everything_but_the_scuttling():
    game = sailing(rules=[QUIET_RIVER, EMPTY_TOWN, {"parameters": {"last-turn": 3}}])
    for order in ("plan", "gunners", "fire-at-will"):
        game.give(SIDE, order)

    asked = idle_until(game, lambda: game.over)

    assert {decision.kind for decision in asked} == {"scuttle"}


def test_following_the_plan_stops_when_a_demolition_party_is_lost():
    game = sailing(rules=[{"tables": {"harbor-defense": {"rows": {str(total): "sinking" for total in range(2, 13)}}}}])
    game.give(SIDE, "plan")

    idle_until(game, lambda: game.notices)

    lost = {key for key in game.view(SIDE).components(Raid).commandos if key not in game.state.units}
    assert in_force(game) == set()
    assert any(key.capitalize() in game.notices[0] for key in lost)


def test_a_column_ordered_to_land_sails_and_lands_unasked_while_the_other_boats_are_asked():
    game = sailing()
    port = column(game, "port")
    parties = [party.id for party in game.state.of_type(Commando) if party.aboard in port]
    loaded = {game.state.units[party].aboard for party in parties}
    game.give(SIDE, "port-land-336")

    asked = idle_until(game, lambda: game.state.turn == 3)

    assert {game.state.units[party].place for party in parties} == {"336"}
    assert {decision.unit for decision in asked if decision.kind == "boat-move"} == {
        boat.id for boat in game.state.of_type(Boat)
    } - loaded - {"campbeltown"}


def test_a_column_cannot_be_ordered_off_its_plan_before_0152():
    game = sailing()
    assert "port-land-366" not in {order.id for order in game.orders(SIDE)}

    idle_until(game, lambda: game.state.turn == 5)
    game.give(SIDE, "port-land-366")
    idle_until(game, lambda: game.state.turn == 7)

    assert game.state.units["birney"].place == "366"


def test_a_column_ordered_home_goes_home():
    game = sailing()
    game.give(SIDE, "starboard-home")

    idle_until(game, lambda: game.state.turn == 2)

    assert {event.units[0] for event in game.events if event.place == "open-sea"} == column(game, "starboard")


def test_a_columns_order_stops_when_one_of_its_boats_is_crippled():
    sinking = {"tables": {"harbor-defense": {"rows": {str(total): "sinking" for total in range(2, 13)}}}}
    game = sailing(rules=[sinking, EMPTY_TOWN])
    game.give(SIDE, "port-land-336")

    idle_until(game, lambda: game.notices)

    assert in_force(game) == set()
    assert "has stopped" in game.notices[0]
    assert any(game.view(SIDE).components(Raid).boats[key].name in game.notices[0] for key in column(game, "port"))


def test_a_standing_order_marches_a_party_turn_after_turn_and_ends_at_its_goal():
    game = at_the_first_march()
    game.give(SIDE, "purdon-to-256")

    asked = idle_until(game, lambda: game.state.units["purdon"].place == "256")

    assert game.state.turn > 2
    assert "purdon" not in [decision.unit for decision in asked]
    assert in_force(game) == set()


def test_a_standing_order_stops_when_its_party_is_hit():
    deadly = {
        "tables": EMPTY_TOWN["tables"],
        "guns": {"gun-222a": {"strength": 12}},
        "commandos": {"purdon": {"strength": 12}},
    }
    game = at_the_first_march([QUIET_RIVER, deadly])
    game.give(SIDE, "purdon-to-256")

    idle_until(game, lambda: game.notices or game.state.turn > 3)

    assert in_force(game) == set()
    assert "Purdon is down to" in game.notices[0]


def test_a_later_order_to_a_party_replaces_the_earlier():
    game = at_the_first_march()

    game.give(SIDE, "purdon-to-256")
    game.give(SIDE, "purdon-to-143")

    assert in_force(game) == {"purdon-to-143"}


def test_a_unit_can_be_called_on_to_move_next():
    game = at_the_first_march()

    game.give(SIDE, "brett-next")

    assert (game.decision.unit, bool(ids(game.decision))) == ("brett", True)
    assert not any(party.moved for party in game.state.of_type(Commando))
