"""Hex grids. What a pixel is called is worked out here step by step, as VASSAL's source has it."""

import itertools
import math

import pytest

from areagame._content.bare_board import bare_board
from tests.cli.running import run
from tests.maps.modules import box, checked, imported, part, picture, piece, stack, vmod, window, written, zoned

WIDTH, HEIGHT, DX, DY = 420, 330, 50, 60


def grid(x0=30, y0=40, sideways=False, kind="HexGridNumbering", **numbering):
    return part("HexGrid", part(kind, **numbering), dx=DX, dy=DY, x0=x0, y0=y0, sideways=sideways)


def centres():
    """Each hex's pixel on the image, by the formula of docs/boards.md."""
    board = bare_board(written("board"), "board")
    image, (left, top) = board.map.image, board.point(board.at(0, 0))
    for place in board.places:
        x, y = board.point(place)
        yield (
            place,
            image.origin[0] + (x - left) * image.scale,
            image.origin[1] + (top - y) * image.scale * image.stretch,
        )


def module_numbers(x, y, origin, sideways, stagger, h_falls, v_falls):
    x, y = (y, x) if sideways else (x, y)
    raw = round((x - origin[0]) / DX)
    row = (y - origin[1] - DY / 2 * (raw % 2)) / DY
    assert (x - origin[0]) / DX == pytest.approx(raw, abs=0.01)
    assert row == pytest.approx(round(row), abs=0.01)
    column, row = raw, round(row)
    most_rows, most_columns = math.floor(HEIGHT / DX + 0.5), math.floor(WIDTH / DY + 0.5)
    if v_falls:
        column, row = (most_rows - column, row) if sideways else (column, most_rows - row)
    if h_falls:
        column, row = (column, most_columns - row) if sideways else (most_columns - column, row)
    if stagger and raw % 2:
        row += -1 if (h_falls if sideways else v_falls) else 1
    return column, row


def with_image(inside, *stacks):
    return vmod(window(inside, *stacks, image="map.png"), files={"images/map.png": picture((WIDTH, HEIGHT))})


@pytest.mark.parametrize("origin", [(30, 40), (-20, 10)])
@pytest.mark.parametrize("ways", list(itertools.product([False, True], repeat=4)))
def test_every_hex_lies_where_the_module_has_it_and_bears_its_number(origin, ways):
    sideways, stagger, h_falls, v_falls = ways
    imported(with_image(grid(*origin, sideways, stagger=stagger, hDescend=h_falls, vDescend=v_falls, hOff=11, vOff=21)))

    found = list(centres())
    assert len(found) >= 0.75 * WIDTH * HEIGHT / (DX * DY)
    for place, x, y in found:
        column, row = module_numbers(x, y, origin, *ways)
        assert place == f"{column + 11}{row + 21}"
        assert (10 < x < WIDTH - 10, 10 < y < HEIGHT - 10) == (True, True)


@pytest.mark.parametrize(("stagger", "x0"), list(itertools.product([False, True], [30, -20])))
def test_oblique_numbers_run_aslant(stagger, x0):
    imported(with_image(grid(x0, kind="ObliqueHexGridNumbering", stagger=stagger, hOff=11, vOff=21)))

    for place, x, y in centres():
        column, row = module_numbers(x, y, (x0, 40), False, stagger, False, False)
        assert place == f"{column + 11}{(column // 2 + row if stagger else row - column // 2 + 1) + 21}"


@pytest.mark.parametrize(
    ("numbering", "second_hex"),
    [
        ({}, "0201"),
        ({"first": "V", "sep": "."}, "01.02"),
        ({"hType": "A", "hOff": 0, "vLeading": 0}, "B1"),
        ({"hType": "A", "hOff": 26, "vLeading": 2}, "BB001"),
        ({"locationFormat": "N$row$/$column$"}, "N01/02"),
    ],
)
def test_names_are_spelt_as_the_module_spells_them(numbering, second_hex):
    imported(with_image(grid(y0=20, **numbering)))

    assert list(checked()["places"])[1] == second_hex


def test_a_grid_in_a_zone_ends_with_it_and_a_box_takes_its_hexes():
    zones = box("Turn track", 100, 0, 200, 50), box("Field", 0, 0, 200, 200, grid(), locationFormat="W$gridLocation$")
    stacks = [
        stack(piece("By pixel"), x=85, y=125),
        stack(piece("By name"), useGridLocation=True, location="W0103"),
        stack(piece("In the box"), x=130, y=40),
    ]

    imported(with_image(zoned(*zones), *stacks))

    board = written("board")["board"]
    assert (board["columns"], board["hexes"]["0301"]) == (4, "off-map")
    assert [each.get("place") for each in written("counters")["counters"].values()] == ["0202", "0103", None]


@pytest.mark.parametrize("is_in_zone", [False, True])
def test_half_hexes_at_the_edge_of_the_stated_size_are_left_out(is_in_zone):
    hexes = grid(x0=0, y0=30)  # every edge runs through centres
    imported(vmod(window(zoned(box("Map", -90, -90, 400, 400, hexes)) if is_in_zone else hexes, width=201, height=121)))

    assert sorted(checked()["places"]) == ["0201", "0301", "0302", "0401"]


@pytest.mark.parametrize(("hexes", "cause"), [({"dx": 2, "dy": 2}, "200 rows or columns"), ({"dy": 0}, "cannot be")])
def test_an_absurd_grid_is_refused(hexes, cause):
    ran = run("map", "import", vmod(window(part("HexGrid", **hexes), width=900_000, height=900_000)), "out")

    assert (ran.status, cause in ran.err) == (2, True)
