"""Small positions on the real map. The units' values are invented, so that no test rests on a reconstructed counter."""

from types import SimpleNamespace

from areagame import About, hookimpl
from areagame.testing import position
from areagame_st_nazaire import (
    Boat,
    BoatType,
    Commando,
    CommandoKind,
    Garrison,
    Gun,
    Searchlight,
    Status,
    Stosstrupp,
)
from areagame_st_nazaire._rules.commando_movement import commando_movement
from areagame_st_nazaire._rules.naval_movement import naval_movement

WORKING, DISRUPTED, OUT = Status.FUNCTIONING, Status.DISRUPTED, Status.OUT_OF_ACTION
KEEPS_AMMO = 1
"""An Ammo dr that never fails."""


def table(*units, turn=2, cup=(), **options):
    raid = position("st-nazaire", *units, turn=turn, **options)
    raid.part(Garrison).cup += cup
    return raid


def whole(phase, step):
    """A phase of many steps, as one rule."""

    async def steps(ctx):
        ctx.state.phase = phase
        while await step(ctx):
            pass

    return steps


SAIL, WALK = whole("naval-movement", naval_movement), whole("commando-movement", commando_movement)


def variant(**hooks):
    hooks["about"] = lambda: About("mine", "A variant for a test.", variant_of="st-nazaire")
    return SimpleNamespace(**{f"areagame_{name}": hookimpl(hook) for name, hook in hooks.items()})


def two(total):
    """Two dice that make a DR."""
    return total // 2, total - total // 2


def boat(place="A", id="x", **fields):
    """An ML with 2 MF, or 1 when slowed."""
    return Boat(id=id, name=id, place=place, **{"selection": (11, 12), "crew": 4, "guns": 2} | fields)


def campbeltown(place="A", **fields):
    return boat(place, "ct", kind=BoatType.DD, **{"selection": (65, 66), "crew": 8, "guns": 6} | fields)


def tml(place, id="x", **fields):
    return boat(place, id, kind=BoatType.TML, torpedo=True, **fields)


def mtb(place, id="x", **fields):
    return boat(place, id, kind=BoatType.MTB, torpedo=True, speed=4, slowed_speed=2, **fields)


def assault(strength, place=None, id="a", **fields):
    return _party(CommandoKind.ASSAULT, strength, place, id, fields)


def demolition(strength, place=None, id="d", **fields):
    return _party(CommandoKind.DEMOLITION, strength, place, id, fields)


def _party(kind, strength, place, id, fields):
    return Commando(id=id, name=id, kind=kind, strength=strength, place=place, **{"landing": "336"} | fields)


def squad(strength, place, id="s", **fields):
    return Stosstrupp(id=id, name=id, place=place, strength=strength, **fields)


def car(place, id="car"):
    return squad(5, place, id, armored=True)


def gun(place="344", zones="", id="g", strength=3, **fields):
    return Gun(id=id, name=id, place=place, zones=tuple(zones), strength=strength, **fields)


def tower(id="gun-411", **fields):
    """A flak gun of the map, whose color some areas bear."""
    return gun(id[4:7], id=id, flak_tower=True, **fields)


def light(place="342", zones="ABC", id="light", **fields):
    return Searchlight(id=id, name=id, place=place, zones=tuple(zones), **fields)


def beam(zone, id="light", place="125", **fields):
    """A searchlight with an effective beam."""
    return light(place, id=id, beam=zone, effective=True, **fields)


def ids(decision):
    return {option.id for option in decision.options} - {"pass", "later"}


def asks(raid, phase):
    """The options of a phase's first question, or none if it ends without one."""
    try:
        return ids(raid.run_to_decision(phase))
    except AssertionError as failure:
        if "without asking" not in str(failure):
            raise
        return set()


def in_play(raid):
    return set(raid.state.units)


def attacks(raid):
    """The first two units that each attack names."""
    return [event.units[:2] for event in raid.events if event.kind == "attack"]


def cited(raid):
    return [event.rule for event in raid.events]
