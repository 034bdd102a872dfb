import pytest

from areagame.boards import (
    Approach,
    Area,
    AreaBoard,
    AreaMap,
    HexBoard,
    HexMap,
    LineKind,
    Region,
    RegionKind,
    TableMap,
    Tabletop,
    close_in,
)

STREET = AreaBoard(
    AreaMap(
        areas={name: Area(x=index, y=0) for index, name in enumerate("abcdefg")},
        line_kinds={"road": LineKind(cost=1)},
        lines=dict.fromkeys(["a-b", "b-c", "c-d", "d-e", "e-f", "f-g"], "road"),
    )
)
FIELD = HexBoard(HexMap(rows=1, columns=7))
TABLE = Tabletop(TableMap(width=30, depth=9, regions={"barn": Region(kind=RegionKind.BUILDING, x=(20, 22), y=(0, 9))}))


@pytest.mark.parametrize(
    ("board", "start", "far", "near", "path"),
    [(STREET, "e", "a", "g", ("f",)), (FIELD, "E1", "A1", "G1", ("F1",)), (TABLE, "5,1", "1,1", "7.5,1", ("6.5,1",))],
)
def test_a_mover_closes_on_the_nearest_enemy_and_stops_when_it_can_fire(board, start, far, near, path):
    assert close_in(board, start, [far, near], allowance=3, fire_range=1) == Approach(near, path, (near,))
    assert close_in(board, path[-1], [far, near], allowance=3, fire_range=1) == Approach(None, (), (near,))


def test_a_mover_goes_no_farther_than_its_allowance_and_ends_only_where_it_may():
    assert close_in(STREET, "a", ["g"], allowance=2, fire_range=1).path == ("b", "c")
    assert close_in(STREET, "a", ["g"], allowance=2, fire_range=1, may_stop="c".__ne__).path == ("b",)


def test_a_mover_with_no_route_goes_as_near_as_it_can():
    assert close_in(FIELD, "A1", ["G1"], allowance=9, fire_range=1, closed=frozenset({"D1"})).path == ("B1", "C1")


def test_range_without_sight_is_no_shot():
    assert close_in(TABLE, "16,4", ["25,4"], allowance=6, fire_range=12).path == ("20,4",)
