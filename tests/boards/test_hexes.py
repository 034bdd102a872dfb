import itertools
import math
import random

import pytest
import shapely

from areagame.boards import HexBoard, HexMap, HexTerrain, HexTop

TERRAINS = {
    "clear": HexTerrain(costs={"foot": 1, "car": 1}),
    "woods": HexTerrain(costs={"foot": 2}, blocks_sight=True),
    "wire": HexTerrain(stops=("foot",)),
    "hill": HexTerrain(blocks_sight=True, high=True),
    "pond": HexTerrain(costs={}),
}
SECTIONS = {"left": (1, 4.5), "centre": (4.5, 9.5), "right": (9.5, 13)}


def pointy(edge_blocks_sight=True, **hexes):
    shape = {"rows": 9, "columns": 13, "trimmed": True, "edge_blocks_sight": edge_blocks_sight}
    return HexBoard(HexMap(**shape, terrains=TERRAINS, hexes=hexes, sections=SECTIONS))


def flat(**hexes):
    return HexBoard(HexMap(rows=19, columns=15, top=HexTop.FLAT, terrains=TERRAINS, hexes=hexes))


def test_trimmed_rows_alternate_and_a_hex_on_a_dividing_line_is_in_two_sections():
    board = pointy()
    assert len(board.places) == 5 * 13 + 4 * 12
    assert (board.at(1, 11), board.at(1, 12), board.row_and_column("L2")) == ("L2", None, (1, 11))
    assert [board.sections_of(place) for place in ("D1", "D2", "E1")] == [("left",), ("left", "centre"), ("centre",)]
    assert board.edge("east") == ("M1", "L2", "M3", "L4", "M5", "L6", "M7", "L8", "M9")


def test_every_second_column_of_flat_hexes_sits_lower():
    board = flat()
    assert board.adjacent("G9") == ("G8", "H8", "H9", "G10", "F9", "F8")
    assert board.step("H10", "south", 2) == "H12"
    assert board.step("H10", "north-east", 2) == "J9"
    assert board.point("B1")[1] == board.point("A1")[1] - 0.5
    assert len(board.edge("south")) == 15


@pytest.mark.parametrize(
    ("start", "direction", "edge"),
    [
        ("H2", "north", "north"),
        ("B9", "south-west", "west"),
        ("N9", "north-east", "east"),
        ("A1", "north-west", "north"),
    ],
)
def test_a_drift_off_the_map_names_its_edge(start, direction, edge):
    assert flat().step(start, direction, 3) is None
    assert flat().edge_toward(start, direction) == edge


@pytest.mark.parametrize("board", [pointy(), flat()])
def test_range_is_the_number_of_steps_and_rings_grow_by_six(board):
    assert all(board.distance("E5", place) == board.routes().cost("E5", place) for place in board.places)
    assert [len(board.ring("G5", radius)) for radius in range(4)] == [1, 6, 12, 18]
    assert len(board.within("G5", 2)) == 18
    assert all(math.dist(board.point("G5"), board.point(each)) == pytest.approx(1) for each in board.adjacent("G5"))


def test_each_mover_pays_its_own_price_for_the_hex_it_enters():
    board = pointy(B1="woods", A2="pond")
    assert (board.routes().cost("A1", "B1"), board.routes().cost("B1", "A1")) == (2, 1)
    assert board.routes("car").cost("A1", "C1") == math.inf
    assert pointy(B1="wire", A2="pond").routes().reach("A1", 3) == {"B1": 1}
    assert pointy(B1="pond", A2="pond").unreachable() == ["A1"]


def test_a_hex_between_blocks_sight_but_the_ends_do_not():
    assert not pointy(B1="woods").sees("A1", "C1")
    assert not pointy().sees("A1", "C1", {"B1"})
    assert pointy(A1="woods").sees("A1", "C1", {"A1", "C1"})


def test_hills_do_not_block_between_hills():
    assert pointy(A1="hill", B1="hill", C1="hill").sees("A1", "C1")
    assert not pointy(A1="hill", B1="hill").sees("A1", "C1")


def test_a_line_along_edges_is_blocked_only_with_an_obstruction_on_each_side():
    board = pointy(B2="woods")
    assert board.sees("C1", "C5", {"B4"})
    assert not board.sees("C1", "C5", {"C4"})


def test_the_half_hexes_off_the_board_obstruct_where_the_map_says_so():
    assert pointy().sees("A1", "A3")
    assert not pointy(A2="woods").sees("A1", "A3")
    assert pointy(False, A2="woods").sees("A1", "A3")


@pytest.mark.parametrize("board", [pointy(), HexBoard(HexMap(rows=9, columns=9, top=HexTop.FLAT))])
def test_sight_is_symmetric_on_every_pair(board):
    blocked = set(random.Random(1).sample(board.places, 15))
    for start, end in itertools.combinations(board.places, 2):
        assert board.sees(start, end, blocked) == board.sees(end, start, blocked)


def test_the_hexes_crossed_are_those_that_plane_geometry_finds():
    board = pointy(False)
    insides = [shapely.Polygon(board.corners(place)).buffer(-1e-6) for place in board.places]
    for start, end in itertools.product(["A1", "F4"], board.places):
        hit = shapely.intersects(insides, shapely.LineString([board.point(start), board.point(end)]))
        crossed = set.intersection(*map(set, board.sight_lines(start, end)))
        assert crossed == set(itertools.compress(board.places, hit)) - {start, end}


def test_changed_terrain_leaves_the_board_itself_alone():
    board = pointy(B1="woods")
    assert board.changed({"B1": "clear"}).sees("A1", "C1")
    assert not board.sees("A1", "C1")


def test_a_hex_off_the_map_or_an_unknown_terrain_is_refused():
    with pytest.raises(ValueError, match="They run from A1 to M9"):
        pointy(M2="woods")
    with pytest.raises(ValueError, match='Did you mean "woods"'):
        pointy(A1="wood")
