"""Whole games."""

import pytest

import areagame
from areagame import wrap
from areagame_st_nazaire import boat_mf, commando_mf, wound
from tests.st_nazaire.invariants import Watch, check_the_story
from tests.st_nazaire.pieces import variant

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


def too_fast(rule, position, unit):
    return 2 * rule(position, unit)


def resupplied(rule, ctx, party, loss, place):
    party.ammo += 2
    rule(ctx, party, loss, place)


@pytest.mark.parametrize(("rule", "fault"), [(boat_mf, too_fast), (commando_mf, too_fast), (wound, resupplied)])
def test_the_watch_catches_a_rule_that_is_broken(rule, fault):
    with pytest.raises((AssertionError, areagame.PluginError)) as caught:
        watched(1, areagame.player("historical"), [variant(procedures=lambda: [wrap(rule, fault)])])

    assert isinstance(caught.value.__cause__ or caught.value, AssertionError)


def test_the_map_keeps_the_campbeltowns_wreck_once_she_has_rammed():
    game = areagame.new_game("st-nazaire", seed=1)
    assert "still to go off" not in game._repr_svg_()
    while "campbeltown" in game.state.units:
        game.choose(areagame.player("standard")(game.view("british")))

    assert game.snapshot()["parts"]["game-log"]["rammed"]
    assert "still to go off" in game._repr_svg_()


def test_a_correction_puts_a_party_ashore_and_another_puts_it_back_aboard():
    game = areagame.new_game("st-nazaire", seed=1)

    game.correct("units.burn.place", "366")
    assert "Burn" not in next(row for row in flotilla(game) if row[0] == "ML 192")[4]

    game.correct("units.burn.place", None)
    assert "Burn" in next(row for row in flotilla(game) if row[0] == "ML 192")[4]


def flotilla(game):
    ahead = game.clone()
    ahead.choose("accept")
    return ahead.view("british").sheets()[0].rows
