import pytest

import areagame
from areagame import Option
from tests.core import toy
from tests.core.kit import future, marching, phase, refused, seen, texts, variant, wander
from tests.core.toy import Cards


def test_a_correction_is_logged_saved_and_undoable_and_the_decision_is_asked_afresh():
    game = marching()
    before = seen(game)

    game.correct("units.ann.place", "ford")

    assert [option.id for option in game.decision.options] == ["camp", "ridge", "pass"]
    assert (game.events[-1].kind, game.events[-1].text) == ("correction", "Correction: Ann, place is now ford.")
    assert future(areagame.loads(game.dumps(), plugins=[toy])) == future(game)
    corrected = seen(game)
    game.undo()
    assert seen(game) == before
    game.redo()
    assert seen(game) == corrected


def test_a_removed_unit_is_skipped_by_the_rest_of_the_phase():
    game = marching()
    game.correct("units.bob", None)
    game.choose("pass")

    assert (game.state.turn, game.decision.prompt, "bob" in game.state.units) == (2, "Move Ann.", False)


def test_keys_and_values_may_be_typed_loosely():
    game = marching()
    game.correct("Units.ANN.Place", "Ford")
    game.correct("units.ann.strength", "5")
    game.correct("parts.cards.last-moved", "bob")

    assert (game.state.units["ann"].place, game.state.units["ann"].strength) == ("ford", 5)
    assert game.state.part(Cards).last_moved == "bob"


def test_items_of_lists_and_dicts_are_set_and_removed_without_telling_a_secret():
    game = marching()
    game.correct("parts.cards.hands.Red", ["dig", "dash", "rest"])
    game.correct("parts.cards.hands.red.0", "storm")
    game.correct("parts.cards.hands.red.1", None)
    game.correct("units.picket.place", "ford")

    assert game.state.part(Cards).hands["red"] == ["storm", "rest"]
    assert list(game.state.part(Cards).hands) == ["blue", "red"]
    assert texts(game.view("blue"))[3:] == ["Correction: a secret of parts.cards is changed."] * 3


def test_the_turn_can_be_corrected_within_the_games_length():
    game = marching()
    game.correct("turn", 6)

    assert wander(areagame.loads(game.dumps(), plugins=[toy]), 2).over
    with refused("during a turn"):
        areagame.new_game(toy).correct("turn", 2)


def test_a_paused_phase_sees_the_correction_in_a_list_that_it_holds():
    async def plays(ctx):
        hand = ctx.part(Cards).hands["blue"]

        def cards():
            return [Option(card, card, value=card) for card in hand]

        if card := await ctx.ask("blue", cards, "Play?", kind="card", rule="2", or_pass="No"):
            hand.remove(card)

    game = marching(variants=[variant(phases=[phase(plays).before("marches")])])
    game.correct("parts.cards.hands.blue", ["dig", "dash"])
    game.choose("dash")

    assert game.state.part(Cards).hands["blue"] == ["dig"]


def test_a_correction_in_the_middle_of_a_typed_roll_keeps_its_dice():
    game = marching(dice="manual")
    for answer in ("ford", "1", "pass", "2"):
        game.choose(answer)
    game.correct("units.bob.strength", 6)
    game.choose("6")

    assert [event.dice for event in game.events[-2:]] == [(), (2, 6)]


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("unit.ann.place", "ford", 'Did you mean "units"?'),
        ("units.anne.place", "ford", 'Did you mean "ann"?'),
        ("units.ann.strenght", 1, 'Did you mean "strength"?'),
        ("units.ann.place", "frod", 'Did you mean "ford"?'),
        ("units.ann.strength", 0, "at least 1"),
        ("units.ann.strength", "much", "whole number"),
        ("units.ann.strength", {1}, "units.ann.strength"),
        ("units.ann.strength.x", 1, "single value"),
        ("units.ann.side", "red", "cannot change"),
        ("units.ann.type", "unit", "cannot change"),
        ("units.ann", 3, "Name one value"),
        ("units.ann", None, "middle of an action"),
        ("units.ann.place", None, "units.ann.place cannot be corrected"),
        ("units.bob.place", None, "could not go on"),
        ("units.bob.place", "ridge", "impossible: Bob is too far ahead."),
        ("parts.cards.deck.9", "dig", '"9"'),
        ("parts.cards.hands.gren", None, '"gren"'),
        ("turn", 7, "at most 6"),
        ("phase", "volley", "units, parts or turn"),
    ],
)
def test_a_wrong_correction_is_refused_and_changes_nothing(key, value, words):
    careful = variant(invariants=[lambda pos: [f"{unit} is too far ahead" for unit in pos.at("ridge")]])
    game = marching(variants=[careful])
    before = seen(game), game.dumps()
    with refused(words):
        game.correct(key, value)

    assert (seen(game), game.dumps()) == before


def test_a_correction_that_leaves_no_answer_is_refused_and_one_that_leaves_one_takes_it():
    async def rallies(ctx):
        def scouts():
            return [Option(unit.id, "{}", unit, value=unit) for unit in ctx.at("camp")]

        ctx.log("2", "{} rallies.", await ctx.ask("blue", scouts, "Who rallies?", kind="rally", rule="2"))

    def unless_moved(ctx):
        return [] if ctx.part(Cards).last_moved == "nobody" else [Option(id, id, value=id) for id in ("a", "b")]

    async def picks(ctx):
        await ctx.ask("blue", lambda: unless_moved(ctx), "Which?", kind="pick", rule="2")

    game = marching(variants=[variant(phases=[phase(picks, "picks").before("marches"), phase(rallies).after("picks")])])
    with refused('no answer to "Which?"'):
        game.correct("parts.cards.last_moved", "nobody")
    game.choose("a")
    game.correct("units.ann.place", "wood")

    assert (texts(game)[-1], game.decision.kind) == ("Bob rallies.", "move")


def test_a_finished_game_cannot_be_corrected():
    with refused("over"):
        wander(marching()).correct("turn", 1)
