"""No answer to a side depends on what that side cannot see."""

import pytest

import areagame
from tests.core import toy
from tests.core.kit import marching, phase, refused, variant

HAND = "parts.cards.hands"


def answer(game, key, value):
    try:
        game.correct(key, value, side="british")
    except areagame.AreagameError as error:
        return str(error)
    return "taken"


def with_barrage_in_the_german_hand(held):
    games = (areagame.new_game("memoir44", seed) for seed in range(200))
    hands = ((game, game.snapshot()["parts"]["cards"]["hands"]) for game in games)
    return next(g for g, each in hands if ("barrage" in each["german"]) == held and "barrage" not in each["british"])


@pytest.mark.parametrize("key", [f"{HAND}.german.0", f"{HAND}.German.1", f"{HAND}.german.99", HAND])
def test_another_sides_hand_cannot_be_corrected_whatever_it_holds(key):
    answers = {answer(with_barrage_in_the_german_hand(held), key, "barrage") for held in (True, False)}

    assert answers == {f"{key} cannot be corrected so. It is not yours to see."}


@pytest.mark.parametrize("held", [True, False])
def test_a_card_can_be_put_in_ones_own_hand_even_if_the_enemy_held_it(held):
    game = with_barrage_in_the_german_hand(held)
    before = game.snapshot()["parts"]["cards"]["hands"]["german"]

    assert answer(game, f"{HAND}.british.0", "barrage") == "taken"

    hands = game.snapshot()["parts"]["cards"]["hands"]
    assert (hands["british"][0], "barrage" in hands["german"]) == ("barrage", False)
    assert (hands["german"] == before, len(hands["german"])) == (not held, len(before))
    assert areagame.loads(game.dumps()).snapshot() == game.snapshot()
    assert "only 1 of Barrage" in answer(game, f"{HAND}.british.1", "barrage")


def test_a_hidden_unit_is_neither_found_nor_suggested():
    with refused('units has no "picket"') as caught:
        marching().correct("units.picket.place", "ford", side="blue")

    assert "picket" not in str(caught.value).partition('has no "picket"')[2]


@pytest.mark.parametrize(("secret_from", "secret"), [(1, True), (6, True), (7, False)])
def test_a_typed_roll_is_as_secret_as_the_event_that_may_tell_of_it(secret_from, secret):
    def rolls(ctx):
        (face,) = ctx.dice("the ambush")
        ctx.log("2", "Rolled {}.", face, secret="red" if face >= secret_from else None)

    die = marching(variants=[variant(phases=[phase(rolls).before("marches")])], dice="manual").decision

    assert (die.side, die.secret, die.roller) == ("dice", secret, "red" if secret else None)


def test_a_typed_roll_says_whose_it_is():
    game = marching(scenario=toy, dice="manual")
    game.choose("ford")

    assert (game.decision.roller, game.decision.secret) == ("blue", False)
