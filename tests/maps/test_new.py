"""`areagame new --map`."""

import shutil
from pathlib import Path

import pytest

import areagame
from tests.cli.running import run
from tests.maps.modules import FIELDS, imported, part, picture, piece, regions, stack, vmod, window, zoned

GAME = "mine/src/areagame_mine/game.py"
BOARDS = {
    "hexes": "[board]\nrows = 5\ncolumns = 6",
    "two points": "[board.areas]\na = { x = 0, y = 0 }\nb = { x = 0, y = 0 }\n[another-game]\nturns = 3",
    "points in a row": "[board.areas]\na = { x = 0, y = 0 }\nb = { x = 50, y = 0 }\nc = { x = 99, y = 0 }",
    "an island, for ships": """
        [board]
        rows = 1
        columns = 5
        ground = "sea"
        hexes = { D1 = "land" }
        terrains = { sea = { costs = { ship = 3 } }, land = { costs = {} } }
    """,
}


def made(file):
    ran = run("new", "mine", "--map", file)
    assert ran.status == 0, ran.err
    ran = run("check", GAME, "--games", 1)
    assert ran.status == 0, ran.out + ran.err
    return areagame.new_game(GAME, seed=1)


@pytest.mark.parametrize("board", BOARDS)
def test_any_board_gives_a_game_with_no_fault(board):
    Path("board.toml").write_text(BOARDS[board])

    game = made("board.toml")

    assert {unit.side for unit in game.state.units.values()} == {"blue", "red"}
    assert game.decision.side == "blue"


def test_imported_counters_play_from_their_places_with_their_images():
    swede, dane = piece("Guards", "guards.png", ("mark;Side", "Swedes")), piece("Jutes", "", ("mark;Side", "Danes"))
    stacks = stack(swede, x=250, y=50), stack(dane, x=50, y=50)
    files = {"images/map.png": picture((300, 100)), "images/guards.png": picture(colour="blue")}
    imported(vmod(window(zoned(*FIELDS), *stacks, image="map.png"), files=files))

    made("out/board.toml")
    shutil.rmtree("out")
    game = areagame.new_game(GAME, seed=1)

    units = [(unit.name, unit.side, unit.place) for unit in game.state.units.values()]
    assert units == [("Guards", "swedes", "east"), ("Jutes", "danes", "west")]
    assert game._repr_svg_().count("data:image/") == 2


def test_towns_with_no_lines_are_joined_in_a_file_of_guesses():
    towns = regions(Ash=(0, 0), Elm=(100, 10), Oak=(200, 0), Yew=(100, 130))
    imported(vmod(window(towns), part("PieceWindow", piece("One"), piece("Two"))))

    game = made("out/board.toml")

    assert set(game.view("blue").board.adjacent("elm")) == {"ash", "oak", "yew"}
    assert "guessed" not in Path("mine/src/areagame_mine/data/board.toml").read_text()
    assert [unit.name for unit in game.state.units.values()] == ["One", "Two"]


@pytest.mark.parametrize(
    ("board", "cause"), [("[board]\nwidth = 9\ndepth = 9", "areas or hexes"), ("[board.areas]", "two places")]
)
def test_a_board_that_cannot_be_played_on_makes_nothing(board, cause):
    Path("board.toml").write_text(board)

    ran = run("new", "mine", "--map", "board.toml")

    assert (ran.status, cause in ran.err, Path("mine").exists()) == (2, True, False)
