"""Movement, zones and control on a measured table."""

import pytest

import areagame as ag
from areagame import kit
from areagame.boards import Tabletop
from areagame.testing import check
from tests.kit.games import game_of, table_with

FORCES = kit.Forces("forces", rule="1")
ZONES = kit.Zones("zones", rule="2")
MOVEMENT = kit.Movement("movement", FORCES, zones=ZONES, rule="3")
CONTROL = kit.Control("control", rule="4")


def printed(red="10,10", blue="16,10"):
    counters = {"red": {"side": "red", "place": red}, "blue": {"side": "blue", "place": blue}}
    return {
        "board": {"width": 30, "depth": 20, "landmarks": {"well": {"x": 10, "y": 14}}},
        "forces": {"counters": {id: each | {"movement": 6} for id, each in counters.items()}},
        "zones": {"inches": 3, "exit-cost": 2},
        "control": {"well": {"points": 1}},
    }


def table(**places):
    ctx = table_with(MOVEMENT, CONTROL, data=printed(**places), board=Tabletop)
    return ctx, ctx.unit("red")


def test_a_move_toward_an_enemy_stops_at_its_zone():
    ctx, red = table()

    ends = {move.to: move.cost for move in MOVEMENT.moves(ctx, [red])}

    assert (ends["13,10"], ends["4,10"], ends["10,14"]) == (3, 6, 4)
    assert min(ctx.board.distance(end, "16,10") for end in ends) == 3
    assert (ZONES.covers(ctx, "red", "13,10"), ZONES.covers(ctx, "red", "12.9,10")) == (True, False)


@pytest.mark.parametrize(
    ("start", "point", "refusal"),
    [("10,10", "14,10", "of an enemy"), ("10,10", "3.9,10", 'move is 6"'), ("13,10", "8.9,10", 'move is 4"')],
)
def test_a_typed_point_is_held_to_the_zones_and_the_allowance(start, point, refusal):
    ctx, red = table(red=start)

    with pytest.raises(ag.IllegalChoice, match=refusal):
        ctx.run_to_decision(MOVEMENT.move, [red]).option(point)


@pytest.mark.parametrize(("point", "holder"), [("10,13", "red"), ("10,12.9", None)])
def test_a_unit_takes_a_landmark_that_it_touches(point, holder):
    ctx, red = table()

    ctx.run(MOVEMENT.move, [red], choices=[point])
    CONTROL.update(ctx)

    assert (red.place, CONTROL.holder_of(ctx, "well")) == (point, holder)


def test_a_retreat_leaves_the_zone_and_the_attacker_may_follow():
    ctx, red = table(red="14,10")

    assert MOVEMENT.retreats(ctx, red, 1) == []
    ctx.run(MOVEMENT.retreat, [red], 2, choices=["12,10"])
    ctx.run(MOVEMENT.advance, [ctx.unit("blue")], "14,10", choices=["blue"])

    assert [unit.place for unit in ctx.units()] == ["12,10", "14,10"]


def test_whole_games_show_no_fault(tmp_path):
    async def march(ctx):
        for unit in ctx.each(ctx.units()):
            await MOVEMENT.move(ctx, [unit])

    game = game_of(MOVEMENT, CONTROL, data=printed(), board=Tabletop, phases=[ag.Phase("march", "March", "3", march)])

    assert check(game, games=3, saves=tmp_path).decisions == 18
