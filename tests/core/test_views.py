"""Views, secrets, imagined games and orders."""

import json
import pickle

import pytest

import areagame
from areagame import Order, PluginError
from tests.core import toy
from tests.core.kit import future, marching, refused, returning, seen, texts, variant, wander
from tests.core.toy import CARDS, Cards


def told(view):
    return json.dumps([view.snapshot(), [event.to_dict() for event in view.events], str(view)])


def test_a_side_sees_its_own_secrets_and_only_the_size_of_the_others():
    game = marching()
    hands = game.state.part(Cards).hands
    blue, red, onlooker = game.view("blue"), game.view("red"), game.view(None)

    assert blue.part(Cards).hands == {"blue": hands["blue"], "red": ["?"]}
    assert blue.part(Cards).deck == ["?"] * 4
    assert texts(blue) == ["A picket hides.", f"blue draws {hands['blue'][0]}.", "red draws a card."]
    assert ("picket" in blue.state.units, "picket" in red.state.units) == (False, True)
    assert not any(card in told(onlooker) for card in CARDS)
    assert (blue.decision.prompt, red.decision) == ("Move Ann.", None)


def test_nothing_in_a_view_or_its_imagined_future_depends_on_the_other_sides_secret():
    wood, ford = areagame.new_game(toy, 1), areagame.new_game(toy, 1)
    wood.choose("wood")
    ford.choose("ford")

    assert told(wood.view("blue")) == told(ford.view("blue"))
    assert future(wood.view("blue").imagine(7)) == future(ford.view("blue").imagine(7))


def test_a_view_stays_as_it_was_and_cannot_change_the_game():
    game = marching()
    expected, late, meddled = told(game.view("blue")), game.view("blue"), game.view("blue")
    meddled.unit("ann").strength = 1
    assert game.state.units["ann"].strength == 3

    wander(game)
    assert told(late) == expected


def test_a_view_of_no_side_is_refused():
    with refused('Did you mean "blue"'):
        marching().view("blu")


def test_an_imagined_game_fits_the_view_and_deals_the_rest_anew():
    game = wander(marching(), 1)
    view, before = game.view("blue"), seen(game)
    imagined = [view.imagine(seed) for seed in range(40)]

    for each in imagined:
        assert told(each.view("blue")) == told(view)
        assert each.decision.to_dict() == view.decision.to_dict()
        cards = each.state.part(Cards)
        assert sorted([*cards.deck, *cards.hands["blue"], *cards.hands["red"]]) == list(CARDS)
    assert {each.state.units["picket"].place for each in imagined} == {"wood", "ford"}
    assert len({each.state.part(Cards).hands["red"][0] for each in imagined}) == 5
    assert len({wander(each, 1, seed=1).events[-1].dice for each in imagined}) > 6
    assert seen(game) == before


def test_an_imagined_game_cannot_be_saved_or_undone_past_its_start_but_can_be_copied():
    imagined = marching(dice="manual").view("blue").imagine(3)
    start = seen(imagined)
    for _ in range(4):
        assert future(pickle.loads(pickle.dumps(imagined))) == future(imagined)
        assert wander(imagined, 1).decision.side == "blue"
    with refused("imagined"):
        imagined.dumps()
    for _ in range(4):
        imagined.undo()

    assert seen(imagined) == start
    with refused("past its start"):
        imagined.undo()


def test_an_unrecorded_future_is_the_same_without_the_log():
    view = marching().view("blue")
    silent, recorded = wander(view.imagine(3, record=False)), wander(view.imagine(3))

    assert silent.snapshot() == recorded.snapshot()
    assert texts(silent) == texts(view) != texts(recorded)


def test_a_reason_may_cite_its_own_rule_which_survives_a_save_and_a_redo():
    game = areagame.new_game(toy, 1)
    game.choose(game.view(game.decision.side).decision.options[0].because("orders are orders", "3"))
    loaded = areagame.loads(game.dumps(), plugins=[toy])
    game.undo()
    game.redo()

    for each in (game, loaded):
        assert [event.rule for event in each.events if event.kind == "reason"] == ["3"]


def test_bots_play_the_sides_they_are_given_and_log_their_reasons():
    game = areagame.new_game(toy, 1)
    areagame.advance(game, players={"red": "random"})
    assert game.decision.side == "blue"

    assert areagame.play(game) is game.result
    assert "Go to Wood: the ridge is the goal." in texts(game)


NO_HITS = {"tables": {"volley": {"rows": {"2-12": "miss"}}}}
ALL_HITS = {"tables": {"volley": {"rows": {"2-12": "hit"}}}, "scouts": {"ann": {"strength": 6}}}


def test_an_order_answers_its_units_decisions_until_it_is_cancelled():
    game = marching(rules=[NO_HITS])
    game.give("blue", "advance:ann")
    game.choose("pass")
    assert (game.state.turn, game.decision.prompt) == (2, "Move Bob.")
    assert [order.id for order in game.orders("blue", in_force=True)] == ["advance:ann"]

    game.cancel("blue", "advance:ann")
    game.choose("pass")
    assert game.decision.prompt == "Move Ann."


def test_an_order_stops_on_its_event_and_says_so():
    game = marching(rules=[ALL_HITS])
    game.give("blue", "advance:ann")
    game.choose("pass")

    assert (game.decision.prompt, game.orders("blue", in_force=True)) == ("Move Ann.", [])
    assert game.notices == ('The order "Ann: take the ridge" has stopped: Ann is hit.',)


@pytest.mark.parametrize("reloaded", [False, True])
def test_undo_takes_back_what_an_order_answered_and_at_last_the_order(reloaded):
    game = marching(rules=[NO_HITS])
    past = [(seen(game), 0)]
    game.give("blue", "advance:ann")
    for _ in range(3):
        past.append((seen(game), 1))
        game.choose("pass")
    game = areagame.loads(game.dumps(), plugins=[toy]) if reloaded else game

    for earlier in reversed(past):
        game.undo()
        assert (seen(game), len(game.orders("blue", in_force=True))) == earlier


def test_a_save_keeps_the_orders_in_force():
    game = marching(rules=[NO_HITS])
    game.give("blue", "advance:ann")
    loaded = areagame.loads(game.dumps(), plugins=[toy])

    assert [order.id for order in loaded.orders("blue", in_force=True)] == ["advance:ann"]
    assert future(loaded) == future(game)


def test_the_rest_of_a_phase_can_be_left_to_the_bot():
    game = marching()
    game.give("blue", next(order for order in game.orders("blue") if "rest of this phase" in order.label))

    assert (game.state.turn, game.decision.prompt) == (2, "Move Ann.")


def test_an_unknown_order_is_refused_and_a_failing_one_is_withdrawn():
    faulty = variant(orders=returning(lambda view: [Order("panic", "Panic", lambda now: 1 / 0)]))
    game = marching(variants=[faulty])
    with refused('Did you mean "advance:ann"'):
        game.give("blue", "advance:an")
    with refused("ZeroDivisionError", kind=PluginError):
        game.give("blue", "panic")

    assert game.orders("blue", in_force=True) == []
    assert wander(game).over
