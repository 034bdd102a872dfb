import random
import tomllib

import pytest

from areagame._content.bare_board import bare_board
from areagame._model.errors import AreagameError


def box(left, near, right, far):
    return [[left, near], [right, near], [right, far], [left, far]]


def board(outlines, **more):
    areas = {name: each if isinstance(each, dict) else {"outline": each} for name, each in outlines.items()}
    return bare_board({"board": {"areas": areas, **more}}, "map.toml")


def pairs(found):
    return {one + other for one, other, _ in found.lines}


@pytest.mark.parametrize(("side", "slip"), [(1, 0), (100, 0), (100, 7), (300, 7.5)])
@pytest.mark.parametrize("way", ["gaps", "overlaps", "both"])
def test_hand_drawn_squares_are_neighbours_across_their_sides_and_never_at_corners(side, slip, way):
    chance = random.Random(1)
    cells = [(column, row) for column in range(6) for row in range(6)]

    def drawn(column, row):
        inset = slip if way == "gaps" else -slip
        corners = box(column * side + inset, row * side + inset, (column + 1) * side - inset, (row + 1) * side - inset)
        if way != "both":
            return corners
        exact = box(column * side, row * side, (column + 1) * side, (row + 1) * side)
        return [[each + chance.uniform(-slip, slip) for each in corner] for corner in exact]

    found = board({f"{column}{row}": drawn(column, row) for column, row in cells})
    assert pairs(found) == {f"{a}{b}{c}{d}" for a, b in cells for c, d in cells if (c - a, d - b) in ((0, 1), (1, 0))}


def test_a_wide_gap_or_a_narrow_area_keeps_two_areas_apart():
    assert not pairs(board({"a": box(0, 0, 200, 200), "b": box(230, 0, 400, 200)}))
    assert pairs(board({"a": box(0, 0, 200, 200), "b": box(230, 0, 400, 200)}, border_gap=35)) == {"ab"}
    strip = board({"a": box(0, 0, 200, 200), "b": box(200, 0, 208, 200), "c": box(208, 0, 400, 200)})
    assert pairs(strip) == {"ab", "bc"}


def test_holes_islands_and_areas_drawn_on_top_have_borders():
    ring = {"outline": box(0, 0, 600, 600), "holes": box(100, 100, 500, 500)}
    islands = [box(250, 250, 350, 350), box(600, 0, 700, 100)]
    found = board({"a": ring, "b": box(100, 100, 200, 200), "c": islands, "d": box(280, 280, 320, 320)})
    assert pairs(found) == {"ab", "ac", "cd"}
    assert not all(100 <= each <= 500 for each in found.point("a"))


def test_a_border_may_be_added_removed_or_retyped():
    row = {name: box(100 * index, 0, 100 * index + 100, 100) for index, name in enumerate("abcd")}
    found = board(row, lines={"b-a": "river", "b-c": "none", "a-d": "bridge", "c-d": "wall"})
    assert found.neighbours("a") == {"b": 2, "d": 1}
    assert (found.adjacent("c"), found.unreachable()) == (("d",), ["c"])
    assert not pairs(board(row, border="none"))


@pytest.mark.parametrize(
    ("area", "cause"),
    [
        ({"outline": [[0, 0], [1, 1]]}, "areas.a.outline: a polygon is three or more corners"),
        ({"outline": [[0, 0], [1, 1], [2, 2]], "x": 0, "y": 0}, "areas.a.outline: it encloses nothing"),
        ({"name": "A"}, "areas.a: it lacks x and y, or an outline"),
    ],
)
def test_an_area_that_is_nowhere_is_refused(area, cause):
    with pytest.raises(AreagameError, match=f"map.toml: board.{cause}"):
        board({"a": area})


def test_hexes_take_a_printed_maps_numbers():
    text = """[board]
    rows = 3
    columns = 28
    top = "flat"
    first-shifted = true
    numbering = { pattern = "{column}.{row}", columns.letters = "AA-BB", rows.digits = 2, stagger = 1 }"""
    hexes = bare_board(tomllib.loads(text), "map.toml")
    assert (hexes.at(0, 0), hexes.at(0, 27)) == ("A.02", "BB.01")
    assert set(hexes.adjacent("A.02")) == {"A.03", "B.01", "B.02"}
