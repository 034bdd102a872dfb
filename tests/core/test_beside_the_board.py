"""The owner of a printed game: own dice and draws, and changes in the middle of play."""

import pickle
import random
import re

import pytest

import areagame
from areagame import AreagameError
from tests.core import toy

SHORT_CUT = {"board": {"lines": {"camp-ridge": "path"}}}


def ridge(*answers, seed=2, **modes):
    game = areagame.new_game(toy, seed, **modes)
    for answer in answers:
        game.choose(answer)
    return game


def told(game):
    return [event.text for event in game.events]


def ids(game):
    return [option.id for option in game.decision.options]


def seen(game):
    return game.snapshot(), told(game), game.decision and (game.decision.prompt, ids(game))


def reopened(game):
    again = areagame.loads(game.dumps(), plugins=[toy])
    assert not again.notices
    assert seen(again) == seen(game)
    return again


def test_a_check_is_asked_for_with_who_rolls_and_what_is_needed():
    die = ridge("ford", "wood", dice="manual").decision

    assert die.prompt == "Roll 1d6 for Ann's march.\nThe Blue side rolls for Ann in Camp.\nNeeds 5 or less (83%)."
    assert (die.rule, die.roller) == ("2", "blue")


def test_a_table_is_asked_for_with_its_target_its_modifiers_and_its_rows_as_the_dice_fall():
    die = ridge("ford", "wood", "1", "pass", dice="manual").decision

    assert die.prompt == (
        "Roll 2d6 for the volley table.\nThe Red side rolls at Ann in Wood.\nModifiers: +1 in the wood.\n"
        "As the dice fall: 2-4 = hit; 5-12 = miss."
    )


def test_a_request_cites_the_rule_of_the_roll_and_not_of_its_phase():
    game, bot = areagame.new_game("st-nazaire", 3, dice="german"), areagame.player("standard")
    while "for the fire of" not in game.decision.prompt:
        game.choose("6" if game.decision.side == "dice" else bot(game.view("british")))

    assert game.decision.rule == "11.31"
    assert re.search(
        r"The German side rolls for .+ in \d+ .+, at .+ Needs \d+ or less", " ".join(game.decision.prompt.split())
    )


def test_a_side_rolls_its_own_dice_and_the_program_the_rest():
    game = ridge("ford", "wood", dice="blue")
    assert game.decision.roller == "blue"

    game.choose("1")
    game.choose("pass")

    assert (game.state.turn, game.decision.side) == (2, "blue")
    assert any(text.startswith("A volley at Ann") for text in told(game))
    reopened(game)


def test_own_draws_take_the_named_card_out_of_the_deck():
    game = ridge("ford", "storm", draws="manual")
    assert "storm" not in ids(game)

    game.choose("dig")

    assert game.snapshot()["parts"]["cards"]["hands"] == {"blue": ["storm"], "red": ["dig"]}
    reopened(game)


def test_random_leaves_a_draw_to_the_pile_in_which_some_cards_are_commoner_than_others():
    game = areagame.new_game("memoir44", 1, draws="manual")

    areagame.advance(game, {"dice": "random"})

    assert game.snapshot() == areagame.new_game("memoir44", 1).snapshot()


@pytest.mark.parametrize("bot", ["standard", "search"])
def test_any_named_player_of_the_dice_rolls_them_at_random(bot):
    games = [areagame.new_game("night-drop", 1, dice="manual") for _ in range(3)]

    for game, player in zip(games, ["random", bot, lambda view: areagame.player(bot)(view)], strict=True):
        while not any(event.dice for event in game.events):
            areagame.advance(game, {"dice": player})
            game.choose(game.decision.options[0])

    assert told(games[0]) == told(games[1]) == told(games[2])
    assert len({die for event in games[1].events for die in event.dice}) > 1


def test_manual_dice_leave_the_draws_to_the_seed():
    assert ridge("ford", dice="manual").snapshot() == ridge("ford").snapshot()


def test_the_way_of_rolling_changes_even_in_the_middle_of_a_roll():
    game = ridge("ford")
    game.change_dice("manual")
    for answer in ("wood", "1", "pass", "6"):
        game.choose(answer)

    game.change_dice("auto")

    assert game.state.turn == 2
    assert next(event for event in game.events if event.kind == "attack").dice[0] == 6
    again = reopened(game)
    again.undo()
    assert again.decision.prompt.startswith("Roll 1d6 more")


def test_new_rules_hold_from_their_moment_through_undo_redo_and_reload():
    game = ridge("ford", "pass", "pass")
    game.change_rules([SHORT_CUT])
    assert "ridge" in ids(game)
    assert told(game)[-1] == "The game goes on under new rules, from rules. Changed: board.lines.camp-ridge."
    for answer in ("ridge", "pass", "pass"):
        reopened(game)
        game.choose(answer)

    for copy in (reopened(game), pickle.loads(pickle.dumps(game)), game):
        for _ in range(3):
            copy.undo()
        assert "ridge" in ids(reopened(copy))
        copy.undo()
        assert "ridge" not in ids(reopened(copy))
        copy.redo()
        assert "ridge" in ids(copy)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"board": {"areas": {"wood": "remove"}}}, 'Ann is at "wood", which is not on the board'),
        ({"parameters": {"last-turn": 1}}, "It is turn 2"),
        ({"parameters": {"last-turn": 6}}, "change nothing"),
        ({"parameters": {"last-trun": 6}}, 'Did you mean "last-turn"'),
    ],
)
def test_rules_that_do_not_fit_are_refused_by_name(rules, cause):
    game = ridge("ford", "wood", "1", "pass", dice="blue")
    before = game.dumps()

    with pytest.raises(AreagameError, match=cause):
        game.change_rules([rules])

    assert game.dumps() == before


def test_a_refusal_of_rules_does_not_tell_where_a_hidden_unit_is():
    with pytest.raises(AreagameError, match="something that you cannot see") as refusal:
        ridge("ford").change_rules([{"board": {"areas": {"ford": "remove"}}}], side="blue")
    assert "Picket" not in str(refusal.value)


def test_the_file_that_a_game_began_with_can_be_edited_and_given_again():
    game = ridge("ford", rules=[{"board": {"lines": {"ford-camp": "remove"}}}])

    game.change_rules([{"board": {"lines": {"ford-camp": "remove", "camp-ridge": "path"}}}])

    assert sorted(ids(game)) == ["pass", "ridge", "wood"]


def test_a_removed_unit_comes_back_as_it_was():
    game = ridge("ford")
    game.correct("units.bob", None)
    game.choose("pass")
    game = reopened(game)

    game.correct("units.bob", {"place": "ford"})

    bob = reopened(game).state.units["bob"]
    assert (bob.name, bob.strength, bob.place) == ("Bob", 2, "ford")


def test_a_counter_is_added_like_another_or_by_its_type():
    game = ridge("ford")

    game.correct("units.cy", {"like": "bob", "name": "Cy", "strength": 5})
    game.correct("units.di", {"type": "scout", "name": "Di", "side": "blue", "strength": 1, "place": "Ridge"})

    assert [(unit.name, unit.strength, unit.place) for unit in reopened(game).state.of_type(toy.Scout)][2:] == [
        ("Cy", 5, "camp"),
        ("Di", 1, "ridge"),
    ]


@pytest.mark.parametrize(
    ("id", "values", "cause"),
    [
        ("ann", {"place": "ford"}, "Ann is in play"),
        ("cy", {}, 'needs "like"'),
        ("cy", {"like": "picket"}, "There is no unit"),
        ("cy", {"like": "bob", "strength": 9}, "strength"),
        ("cy", {"like": "bob", "side": "green"}, "no side"),
        ("cy", {"like": "bob", "place": "moon"}, "no place"),
    ],
)
def test_an_impossible_unit_is_refused(id, values, cause):
    with pytest.raises(AreagameError, match=cause):
        ridge("ford").correct(f"units.{id}", values, side="blue")


def test_a_renamed_area_is_renamed_everywhere():
    game = areagame.new_game("st-nazaire", 1)

    game.change_rules([{"board": {"areas": {"222": {"name": "Pumping station"}}}}])

    view = game.view("british")
    (targets,) = (sheet for sheet in view.sheets() if sheet.title == "Targets")
    assert "222 Pumping station" in [row[0] for row in targets.rows]
    assert "Pump house" not in f"{view.sheets()}{view._repr_svg_()}"


@pytest.mark.parametrize("scenario", ["st-nazaire", "iron-coast", "chariot", "memoir44", "night-drop"])
def test_any_game_reopens_and_undoes_across_changes_of_hands(scenario):
    game, chance = areagame.new_game(scenario, 1), random.Random(1)
    start = seen(game)
    for dice in (game.sides[0], "manual", "auto"):
        game.change_dice(dice, "auto" if dice == "auto" else "manual")
        game.note("So far.")
        for _ in range(12):
            game.choose(chance.choice(game.decision.options))
    again = reopened(game)
    for _ in range(3 * 14):
        again.undo()
    assert seen(again) == start
