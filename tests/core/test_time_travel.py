"""Copies, undo and redo."""

import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import areagame
from tests.core import toy
from tests.core.kit import future, marching, refused, seen, wander

COPIES = {
    "clone": lambda game: game.clone(),
    "deepcopy": copy.deepcopy,
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "save": lambda game: areagame.loads(game.dumps(), plugins=[toy]),
}


@pytest.mark.parametrize("dice", ["auto", "manual"])
@pytest.mark.parametrize("how", COPIES)
def test_a_copy_at_any_decision_is_the_same_game_and_independent(how, dice):
    game = areagame.new_game(toy, 5, dice=dice, rules=[{"parameters": {"last-turn": 3}}])
    for number in range(100):
        before, twin = seen(game), COPIES[how](game)
        assert seen(twin) == before
        assert seen(wander(twin)) == future(game)
        assert seen(game) == before
        if game.over:
            break
        wander(game, 1, seed=number)
    assert game.over


@pytest.mark.parametrize("dice", ["auto", "manual"])
@pytest.mark.parametrize("how", COPIES)
def test_a_finished_game_and_its_copies_undo_to_the_start_and_redo_to_the_end(how, dice):
    game, past = areagame.new_game(toy, 2, dice=dice), []
    while not game.over:
        past.append(seen(game))
        wander(game, 1, seed=len(past))
    end, game = seen(game), COPIES[how](game)

    for earlier in reversed(past):
        game.undo()
        assert seen(game) == earlier
    with refused("nothing to undo"):
        game.undo()
    for later in [*past[1:], end]:
        game.redo()
        assert seen(game) == later
    with refused("nothing to redo"):
        game.redo()


def test_the_same_dice_come_again_after_an_undo():
    game = marching()
    game.choose("wood")
    rolled = game.events[-1].dice
    game.undo()
    game.choose("ford")

    assert game.events[-1].dice == rolled
    with refused("nothing to redo"):
        game.redo()


def test_undo_for_a_side_goes_back_to_that_sides_last_choice():
    game = wander(marching(), 3)
    game.undo(side="red")

    assert seen(game) == seen(areagame.new_game(toy, 1))


@pytest.mark.parametrize("how", COPIES)
def test_strict_undo_passes_a_quiet_choice_but_no_roll_or_draw(how):
    game = marching(undo="strict")
    game.choose("pass")
    game = COPIES[how](game)
    game.undo()
    assert game.decision.prompt == "Move Ann."
    with refused("strict"):  # posting the picket led to the cards being drawn
        game.undo()

    game.choose("wood")
    game = COPIES[how](game)
    with refused("strict"):
        game.undo()


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    st.integers(0, 99),
    st.sampled_from(["auto", "manual"]),
    st.lists(st.sampled_from([*["choose"] * 5, "undo", "undo", "correct", *COPIES]), min_size=10, max_size=40),
)
def test_any_mix_of_undos_and_copies_equals_a_game_played_straight(seed, dice, actions):
    game, kept, chance = areagame.new_game(toy, seed, dice=dice), [], random.Random(seed)
    for action in actions:
        if action in COPIES:
            game = COPIES[action](game)
        elif action == "undo" and kept:
            game.undo()
            kept.pop()
        elif action == "choose" and not game.over:
            kept.append(("choose", chance.choice(game.decision.options).id))
            game.choose(kept[-1][1])
        elif action == "correct" and not game.over and "bob" in game.state.units:
            kept.append(("correct", "units.bob.strength", chance.randint(1, 6)))
            game.correct(*kept[-1][1:])

    straight = areagame.new_game(toy, seed, dice=dice)
    for method, *args in kept:
        getattr(straight, method)(*args)
    assert seen(game) == seen(straight)
    assert future(game) == future(straight)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"seed": "1"}, "whole number"), ({"seed": 2**64}, "18 digits"), ({"dice": "manul"}, '"manual"')],
)
def test_a_wrong_argument_of_a_new_game_is_named(options, words):
    with refused(words):
        areagame.new_game(toy, **options)
