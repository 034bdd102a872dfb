from fractions import Fraction

from attrs import define

import areagame as ag
from areagame import kit
from areagame.testing import position
from areagame_night_drop import Squad, Vehicle


@define(kw_only=True)
class Walker(ag.Unit):
    side: str = "american"
    name: str = "A walker"
    waits: int = 0
    moved: bool = False


def squad(id, **fields):
    return Squad(id=id, name=id, figures=["regular"], **{"side": "german"} | fields)


def test_a_place_is_full_at_the_limit():
    units = [Walker(id=str(n), place=place) for n, place in enumerate(["A1", "A1", "A2", None, None, None])]

    assert [kit.full_places(units, limit) for limit in (1, 2, 3)] == [{"A1", "A2"}, {"A1"}, set()]


def test_riders_need_a_carrier_of_their_own_side():
    truck = Vehicle(id="truck", name="Truck", side="german", model="half-track")
    riders = squad("rider", aboard="truck"), squad("foe", aboard="truck", side="american"), squad("lost", aboard="gone")
    pos = position("night-drop", truck, squad("walker"), *riders)

    assert [unit.id for unit in kit.passengers(pos, truck, Squad)] == ["rider", "foe"]
    assert [unit.id for unit in kit.stranded(pos, Squad, Vehicle)] == ["foe", "lost"]


def test_the_last_in_line_cannot_wait():
    line = Walker(id="patient", waits=1), Walker(id="first"), Walker(id="second")
    ctx = position("night-drop")
    for unit in line:
        ctx.add(unit)

    async def act(ctx, unit, may_wait):
        return not may_wait

    assert list(kit.next_in_line(ctx, line, act).__await__()) == []
    assert [(unit.waits, unit.moved) for unit in line] == [(1, True), (1, False), (1, False)]


def test_each_save_cancels_a_hit():
    two_coins, one_coin = kit.hit_odds(ag.Dice(2), {4, 5, 6}), kit.hit_odds(ag.Dice(1), {4, 5, 6})

    assert kit.net_odds(two_coins, one_coin) == (Fraction(1, 2), Fraction(3, 8), Fraction(1, 8))


def test_a_cause_explains_an_event_and_stays_out_of_its_text():
    hit, spared = squad("hit"), squad("spared")
    pos = position("night-drop", hit, spared)

    pos.run(lambda ctx: ctx.log("8.4", "{} is hit.", hit, kit.cause("8.4", "it is the nearest", (hit, spared))))

    told = pos.events[-1].to_dict()
    assert (told["text"], told["reason"], told["candidates"]) == ("hit is hit.", "it is the nearest", ["hit", "spared"])
