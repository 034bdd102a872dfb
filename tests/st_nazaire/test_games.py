"""Whole games."""

import pytest

import areagame
from tests.st_nazaire.invariants import Watch, check_the_story

VARIANTS = [(), ("no-bombing-raid",), ("u-593",), ("no-bombing-raid", "u-593")]
WATCH = Watch()


def wanderer(view):
    """Lands as planned and then plays at random, which reaches more of the town than `random` does."""
    afloat = view.turn <= 3 and view.decision.kind in ("game-log", "boat-move", "landings")
    return areagame.player("historical" if afloat else "random")(view)


def watched(seed, player, variants):
    game = areagame.new_game("st-nazaire", seed=seed, variants=[*variants, WATCH])
    WATCH.start(game)
    while not game.over:
        game.choose(player(game.view("british")))
        WATCH.look(game.view("british"), game.state.phase)
    return game


@pytest.mark.parametrize("variants", VARIANTS, ids="+".join)
@pytest.mark.parametrize("bot", ["random", "wanderer", "historical", "standard"])
def test_the_invariants_hold_after_every_decision_and_every_phase(bot, variants):
    game = watched(VARIANTS.index(variants), wanderer if bot == "wanderer" else areagame.player(bot), variants)

    check_the_story(game)
