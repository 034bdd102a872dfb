"""Shorthand for the tests of the core."""

import random
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

import areagame
from areagame import About, Phase, hookimpl
from tests.core import toy


def plugin(**hooks):
    """A plugin with `areagame_<name>` for each argument: a function, or else what that hook returns."""
    functions = {name: hook if callable(hook) else returning(hook) for name, hook in hooks.items() if hook is not None}
    return SimpleNamespace(**{f"areagame_{name}": hookimpl(function) for name, function in functions.items()})


def returning(value):
    return lambda: value


def variant(id="fog", **hooks):
    return plugin(**{"about": About(id, "A variant.", variant_of="ridge"), **hooks})


def scenario(**hooks):
    """The toy game with some hooks replaced, or with None taken out."""
    own = {name.removeprefix("areagame_"): hook for name, hook in vars(toy).items() if name.startswith("areagame_")}
    return plugin(**(own | hooks))


def phase(run, id="extra"):
    return Phase(id, id.title(), "2", run)


def scout(id="ann", place="wood", strength=3):
    return toy.Scout(id=id, name=id.title(), side="blue", place=place, strength=strength)


def marching(seed=1, scenario=toy, **options):
    """A game at Ann's first move."""
    game = areagame.new_game(scenario, seed, **options)
    game.choose("wood")
    return game


def wander(game, decisions=10_000, seed=0):
    """Plays on at random."""
    chance = random.Random(seed)
    for _ in range(decisions):
        if game.over:
            break
        game.choose(chance.choice(game.decision.options).id)
    return game


def seen(game):
    """All that can be told about a game from outside."""
    pending = game.result if game.over else game.decision
    return game.snapshot(), list(game.state.units), [event.to_dict() for event in game.events], pending.to_dict()


def future(game):
    return seen(wander(game.clone()))


def texts(holder):
    return [event.text for event in holder.events]


@contextmanager
def refused(*words, kind=areagame.AreagameError):
    """Expects an error whose message has all these words."""
    with pytest.raises(kind) as caught:
        yield caught
    for word in words:
        assert word in str(caught.value)
