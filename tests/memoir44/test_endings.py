"""The ways in which a battle ends without its medals."""

import pytest

import areagame
from areagame import AreagameError
from areagame.testing import check
from areagame_memoir44 import Cards, Memoir
from areagame_memoir44._rules.turn import end_turn
from areagame_memoir44._rules.victory import outcome
from tests.memoir44.pieces import THREE_BRIDGES, ally, axis, field, play

pytestmark = pytest.mark.filterwarnings("ignore::areagame.Notice")


@pytest.mark.parametrize(("strong", "weak"), [("allies", "axis"), ("axis", "allies")])
def test_a_side_with_no_unit_left_loses(strong, weak):
    units = {place: {"side": strong, "kind": "armour"} for place in ("F5", "H5")}
    units["G5"] = {"side": weak, "kind": "infantry", "figures": 1}
    game = areagame.new_game(
        "memoir44", seed=1, rules=[THREE_BRIDGES, {"battle": {"units": {"replace": True, **units}}}]
    )
    result = areagame.play(game)

    (loss,) = (event for event in game.events if event.kind == "score")
    assert (result.winner, game.state.turn) == (strong, loss.turn)
    assert "has no unit left" in result.reason


@pytest.mark.parametrize(
    ("second", "phase", "won"),
    [
        ("B1", "allies-draw", True),
        ("C1", "allies-draw", False),
        ("B1", "allies-movement", False),
        ("B1", "axis-draw", False),
    ],
)
def test_sudden_death_needs_enough_hexes_at_the_end_of_the_sides_own_turn(second, phase, won):
    town = {"side": "allies", "hexes": ["A1", "B1", "A2"], "needs": 2, "medals": 0, "sudden-death": True}
    game = field(ally("A1"), ally(second, id="b"), axis("A2"), objectives={"town": town})
    game.state.phase = phase
    assert (outcome(game) or [None])[0] == ("allies" if won else None)


@pytest.mark.parametrize(("empty_deck", "discards"), [("reshuffle", []), ("axis", ["their-finest-hour"])])
def test_their_finest_hour_reshuffles_only_if_the_scenario_does(empty_deck, discards):
    game = field(ally("A9"), axis("A1"), empty_deck=empty_deck)
    play(game, "allies", "their-finest-hour", dice=[6])
    game.run(end_turn, "allies", draws=["barrage"])
    assert game.part(Cards).discards == discards


@pytest.mark.parametrize(("left", "over"), [(1, False), (0, True)])
def test_with_no_reshuffle_the_battle_ends_with_the_last_card(left, over):
    game = field(ally("A9"), axis("A1"), empty_deck="axis")
    game.part(Cards).discards += game.components(Memoir).deck[left:]
    assert outcome(game) == (("axis", "The deck has run out.") if over else None)


def test_a_deck_may_run_out_in_any_draw():
    few = {key: {"copies": 0} for key in field().components(Memoir).cards if "recon" not in key and key != "ambush"}
    few["ambush"] = {"copies": 4}
    assert (
        check("memoir44", rules=[THREE_BRIDGES, {"battle": {"empty-deck": "draw"}, "cards": few}], games=6).faults == []
    )


@pytest.mark.parametrize(("empty_deck", "cause"), [("german", "its own victory rules"), ("nobody", "must be one of")])
def test_an_ending_that_cannot_apply_is_refused(empty_deck, cause):
    with pytest.raises(AreagameError, match=cause):
        areagame.new_game("memoir44", rules=[{"battle": {"empty-deck": empty_deck}}])
