"""Corrections at every kind of decision of every installed game. AREAGAME_FUZZ=10 plays ten games of each, in full."""

import os
import random

import pytest

import areagame
from areagame import AreagameError
from tests.core import toy
from tests.core.kit import seen, wander
from tests.core.mangling import at, paths

EFFORT = int(os.environ.get("AREAGAME_FUZZ", "1"))


def one_of_each_kind(scenario, seed):
    """Copies of a game, one at a random decision of each kind that it asks. The bot takes it into its later stages."""
    chance, bot = random.Random(seed), areagame.player("standard")
    game, found, counts = areagame.new_game(scenario, seed), {}, {}
    while not game.over:
        decision = game.decision
        counts[decision.kind] = counts.get(decision.kind, 0) + 1
        if chance.randrange(counts[decision.kind]) == 0:
            found[decision.kind] = game.clone()
        game.choose(chance.choice(decision.options) if chance.random() < 0.2 else bot(game.view(decision.side)))
    return [*found.values(), typing_a_die(scenario, seed)]


def typing_a_die(scenario, seed):
    game = areagame.new_game(scenario, seed, dice="manual")
    while game.decision.side != "dice":
        wander(game, 1, seed := seed + 1)
    return game


def plausible_corrections(game, chance):
    """A move, a removal and a value, most often of a unit that the pending decision is about."""
    snapshot, options = game.snapshot(), game.decision.options
    units = snapshot["units"]
    named = [game.decision.unit, *(id for option in options for id in (option.unit, option.target))]
    involved = [id for id in named if id in units] or list(units)
    places = [unit["place"] for unit in units.values()] + [place for option in options for place in option.places]
    if units:
        moved, removed, changed = (chance.choice(chance.choice([involved, involved, list(units)])) for _ in range(3))
        yield f"units.{moved}.place", chance.choice(places)
        yield f"units.{removed}", None
        field = chance.choice([key for key in units[changed] if key not in ("type", "id", "name", "side")])
        others = [unit[field] for unit in units.values() if field in unit]
        yield f"units.{changed}.{field}", near(units[changed][field], others, chance)
    path = chance.choice([("turn",), *paths(snapshot["parts"], ("parts",))])
    yield ".".join(map(str, path)), near(at(snapshot, path), [*units, *places], chance)


def near(value, others, chance):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + chance.choice([-1, 1, 2])
    return value[1:] if isinstance(value, list) else chance.choice([None, *others])


def try_correction(game, key, value, thoroughly):
    """Whether it was accepted. A refusal changes nothing; an accepted one is logged, saved, playable and undoable."""
    before = glance(game)
    try:
        game.correct(key, value)
    except AreagameError:
        assert glance(game) == before
        return False
    assert "correction" in [event.kind for event in game.events[before[0] :]]
    assert all(str(game.view(side)) for side in game.sides)
    if thoroughly:
        loaded = areagame.loads(game.dumps(), plugins=[toy])
        assert (seen(loaded), loaded.notices) == (seen(game), ())
        assert wander(loaded).over
    else:
        wander(game.clone(), 10)
    game.undo()
    assert glance(game) == before
    return True


def glance(game):
    return len(game.events), game.snapshot(), [option.id for option in game.decision.options]


@pytest.mark.parametrize("scenario", [pytest.param(toy, id="ridge"), *areagame.scenarios()])
def test_a_correction_at_any_kind_of_decision_is_refused_or_leaves_a_sound_game(scenario):
    accepted = 0
    for seed in range(EFFORT):
        chance = random.Random(seed)
        for game in one_of_each_kind(scenario, seed):
            corrections = list(plausible_corrections(game, chance))
            for key, value in corrections if EFFORT > 1 else chance.sample(corrections, min(2, len(corrections))):
                try:
                    accepted += try_correction(game, key, value, thoroughly=EFFORT > 1 or accepted < 2)
                except Exception as error:
                    error.add_note(f"Seed {seed}, {game!r}: {key} = {value!r}")
                    raise

    assert accepted
