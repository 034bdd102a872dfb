import math
from fractions import Fraction
from itertools import pairwise

import pytest

from areagame import AreagameError
from areagame.boards import Area, AreaBoard, AreaMap, HexBoard, HexMap, HexTerrain, LineKind, close_in

LANE = [f"{letter}1" for letter in "ABCDEFGHIJKLM"]


def overridden(costs):
    class Lane(HexBoard):
        def step_cost(self, mover, start, end):
            return costs[min(LANE.index(start), LANE.index(end))]

    return Lane(HexMap(rows=1, columns=len(costs) + 1))


def terrains(costs):
    kinds = {"clear": HexTerrain()} | {f"t{at}": HexTerrain(costs={"foot": cost}) for at, cost in enumerate(costs)}
    hexes = {LANE[at + 1]: f"t{at}" for at in range(len(costs))}
    return HexBoard(HexMap(rows=1, columns=len(costs) + 1, terrains=kinds, hexes=hexes))


def lines(costs):
    places = LANE[: len(costs) + 1]
    return AreaBoard(
        AreaMap(
            areas={place: Area(x=at, y=0) for at, place in enumerate(places)},
            line_kinds={place: LineKind(cost=cost) for place, cost in zip(places, costs, strict=False)},
            lines={f"{one}-{other}": one for one, other in pairwise(places)},
        )
    )


every_board = pytest.mark.parametrize("lane", [overridden, terrains, lines])


@every_board
def test_an_infinite_cost_bars_the_step_both_ways(lane):
    board = lane([1, math.inf, 1])
    routes = board.routes()
    for start, end in ("A1", "D1"), ("D1", "A1"):
        assert routes.cost(start, end) == math.inf
        assert not routes.path(start, end)
        assert not routes.walk(start, end, math.inf)
        assert not routes.next_steps(start, end)
    assert list(routes.reach("A1", math.inf)) == list(routes.ways("A1", math.inf)) == ["B1"]
    assert list(board.neighbours("B1")) == ["A1"]
    assert routes.nearest("A1", "D1") == "B1"
    assert close_in(board, "A1", ["D1"], allowance=9, fire_range=1).path == ("B1",)


@every_board
@pytest.mark.parametrize("cost", [-1, 0, math.nan, -math.inf, 1e-12, 1e30, "2"])
@pytest.mark.parametrize("method", ["cost", "path", "reach", "ways"])
def test_a_bad_cost_is_refused_with_its_step(lane, cost, method):
    ask = getattr(lane([1, cost, 1]).routes(), method)
    with pytest.raises(AreagameError, match=r"step from B1 to C1 costs .* must be a number from 0\.001"):
        ask("A1", "D1" if method in ("cost", "path") else 9)


@every_board
@pytest.mark.parametrize(
    ("cost", "allowance", "steps"),
    [(1 / 3, 1, 3), (1 / 3, 2, 6), (1 / 3, 3, 9), (Fraction(1, 3), 2, 6), (0.1, 0.3, 3), (1 / 3, 0.999, 2)],
)
def test_fractions_go_as_far_by_every_method(lane, cost, allowance, steps):
    routes, expected = lane([cost] * 12).routes(), LANE[1 : steps + 1]
    assert list(routes.reach("A1", allowance)) == list(routes.ways("A1", allowance)) == expected
    assert list(routes.walk("A1", "M1", allowance)) == list(routes.path("A1", expected[-1])) == expected
    assert routes.cost("A1", expected[-1]) == pytest.approx(float(steps * cost))


def test_a_very_dear_step_does_not_make_the_others_tie():
    assert overridden([1, 1, 1e9, 1e9, 1e9]).routes().path("A1", "F1") == tuple(LANE[1:6])


def test_an_infinite_toll_bars_a_place_and_a_bad_one_is_refused():
    routes = overridden([1, 1, 1]).routes()
    assert list(routes.ways("A1", math.inf, {"C1": math.inf})) == ["B1"]
    with pytest.raises(AreagameError, match="C1 is -2"):
        routes.ways("A1", 3, {"C1": -2})
    with pytest.raises(AreagameError, match="A1 is nan"):
        routes.ways({"A1": math.nan}, 3)
