"""Small positions for the tests."""

from areagame.testing import position
from areagame_iron_coast import Commando, Defender, Fixture, FixtureKind, Role


def table(*units, **options):
    return position("iron-coast", *units, **options)


def assault(place, id="a1", aboard=False, **fields):
    return Commando(id=id, name=id, side="british", place=place, role=Role.ASSAULT, aboard=aboard, **fields)


def demolition(place, id="d1", **fields):
    return Commando(id=id, name=id, side="british", place=place, role=Role.DEMOLITION, aboard=False, **fields)


def patrol(place, id="patrol-1", **fields):
    return Defender(id=id, name=id, side="german", place=place, **fields)


def car(place, id="car-1", **fields):
    return patrol(place, id, armoured=True, **fields)


def fixture(kind, place, **fields):
    return Fixture(id=kind, name=kind, side="german", place=place, kind=FixtureKind(kind), **fields)


def offered(decision, prefix):
    return [option.id for option in decision.options if option.id.startswith(prefix)]
