"""The editor's draft: what it writes, and that it loses nothing."""

import io
import tomllib
from pathlib import Path

import pytest
from PIL import Image

import areagame
from areagame._maps.editing.draft import Draft
from areagame._maps.editing.merging import Renaming
from areagame._maps.editing.showing import state
from areagame._plugins.recipe import recipe_for
from tests.cli.running import run

TOWN = """\
# My town
title = "kept"

[board.areas]  # the places
# West of the river
mill = { x = 0, y = 0 }   # by the weir
ford = { x = 10, y = 0 }  # shallow

# How they join
[board.lines]
mill-ford = "open"

# The rest is the game's
[numbers]
orders = 3  # a turn
"""


def square(left, bottom, side=100):
    return [[left, bottom], [left + side, bottom], [left + side, bottom + side], [left, bottom + side]]


def picture(size=(40, 30), colour="green"):
    Image.new("RGB", size, colour).save(content := io.BytesIO(), "png")
    return content.getvalue()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "town.toml").write_text(TOWN)
    return tmp_path / "town.toml"


def saved(file, *patches, scenario=None):
    draft = Draft(file, scenario and recipe_for(scenario))
    for patch in patches:
        draft.change(patch)
    draft.save()
    return file.read_bytes().decode()


def board_in(file):
    return tomllib.loads(file.read_text("utf-8"))["board"]


# Writing


def test_a_change_touches_only_its_own_line(file):
    assert saved(file, {"areas": {"mill": {"x": 5}}}) == TOWN.replace("mill = { x = 0", "mill = { x = 5")


def test_new_entries_and_tables_go_above_the_comment_on_what_follows(file):
    text = saved(file, {"areas": {"inn": {"x": 5, "y": 5, "name": 'The "Bell" # 1'}}, "shapes": {"circle": "open"}})

    inn = '# shallow\ninn = { name = "The \\"Bell\\" # 1", x = 5, y = 5 }\n'
    shapes = '[board.shapes]\ncircle = "open"\n\n# The rest'
    assert text == TOWN.replace("# shallow\n", inn).replace("# The rest", shapes)


def test_the_comments_of_what_is_deleted_stay(file):
    text = saved(file, {"areas": {"ford": None}, "lines": None})

    assert tomllib.loads(text) == {
        "title": "kept",
        "board": {"areas": {"mill": {"x": 0, "y": 0}}},
        "numbers": {"orders": 3},
    }
    assert [each for each in ("# shallow", "# How they join", "# The rest is the game's") if each not in text] == []


LAYOUTS = {
    "headers": "[board.areas.a]\nx = 0\ny = 0\n\n[board.areas.b]\nx = 1\ny = 0\n[board.lines]\na-b = 'open'\n",
    "dotted": "[board]\nareas.a.x = 0\nareas.a.y = 0\nareas.b = { x = 1, y = 0 }\nlines.a-b = 'open'",
    "dotted from the top": "board.areas.a = {x=0,y=0}\nboard.areas.b = {x=1,y=0}\nboard.lines.a-b = 'open'\nz = 1\n",
    "inline": "board = { areas = { a = { x = 0, y = 0 }, b = { x = 1, y = 0 } }, lines = { a-b = 'open' } }\n",
    "scattered": "[board.areas.a]\nx=0\ny=0\n[z]\n[board.lines]\na-b='open'\n[y]\n[board.areas.b]\nx=1\ny=0\n[board]\n",
    "as typed": "\ufeff[Board.Areas]\r\na = { X = 0, Y = '0' }\r\nb = {x=1, y=0}\r\n[Board.Lines]\r\nA-B = “Open”",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_of_the_file_is_changed_rightly(file, text):
    file.write_bytes(text.encode())
    areas = {"a": {"x": 7, "name": "É"}, "b": None, "c": {"outline": square(0, 0)}}

    written = saved(file, {"areas": areas, "lines": {"a-b": None, "a-c": "river"}, "border-gap": 3, "shapes": {}})

    board = Draft(file).now.board
    assert ({*board.places}, board.point("a"), board.name("a")) == ({"a", "c"}, (7, 0), "É")
    assert (board.neighbours("a"), board.map.border_gap) == ({"c": 2}, 3)
    assert written.count("\r\n") == (written.count("\n") if "\r" in text else 0)


@pytest.mark.parametrize(
    "text",
    [
        "[board.areas]\na.x = 1 # one\nb.x = 5\na.y = 1\nb.y = 3 # two\n[own]\nz = 1\n",
        "own.z = 1\nboard.areas.a.x = 1 # one\nboard.areas.a.y = 1\nboard.areas.b = { x = 5, y = 3 } # two\n",
        "[board.areas.a] # one\nx = 1\ny = 1\n[own]\nz = 1\n[board.areas.b] # two\nx = 5\ny = 3\n",
    ],
)
def test_a_point_in_scattered_keys_becomes_an_outline_and_each_comment_stands_once(file, text):
    file.write_text(text)

    written = saved(file, {"areas": {"a": {"x": None, "y": None, "outline": square(0, 0)}, "c": {"x": 9, "y": 9}}})

    areas = {"a": {"outline": square(0, 0)}, "b": {"x": 5, "y": 3}, "c": {"x": 9, "y": 9}}
    assert tomllib.loads(written) == {"board": {"areas": areas}, "own": {"z": 1}}
    assert (written.count("# one"), written.count("# two")) == (1, 1)


def test_keys_that_only_a_game_knows_and_sources_are_left_alone(file):
    file.write_text('[board]\nsource = "text"\nwind = 3\n[board.areas]\na = { x = 0, y = 0, supply = [1] }\n')
    draft = Draft(file)

    draft.change({"areas": {"b": {"x": 4}}}, renaming=Renaming("areas", "a", "b"))
    draft.save()

    assert board_in(file) == {"source": "text", "wind": 3, "areas": {"b": {"x": 4, "y": 0, "supply": [1]}}}


def test_a_change_that_leaves_no_sound_board_is_refused(file):
    draft = Draft(file)

    with pytest.raises(areagame.AreagameError, match='there is no line kind "rivr"'):
        draft.change({"lines": {"mill-ford": "rivr"}})

    assert draft.is_saved


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[board", "not valid TOML"), ("[board.lines]\n111-112 = 'remove'", "--scenario"), ("<svg/>", "not a map")],
)
def test_a_file_that_is_no_map_is_refused(file, text, cause):
    file.write_text(text)

    with pytest.raises(areagame.AreagameError, match=cause):
        Draft(file)


# What follows from a change


def test_a_new_outline_stops_at_its_neighbours_unless_it_lies_within_one(tmp_path):
    draft = Draft(tmp_path / "new.toml")
    draft.change({"areas": {"west": {"outline": square(0, 0)}}})

    draft.change({"areas": {"east": {"outline": square(60, 0)}}}, trim="east")
    draft.change({"areas": {"keep": {"outline": square(10, 10, 30)}}}, trim="keep")

    areas = draft.now.table["areas"]
    assert sorted(areas["east"]["outline"]) == [[100, 0], [100, 100], [160, 0], [160, 100]]
    assert areas["keep"]["outline"] == square(10, 10, 30)
    assert [border[:2] for border in state(draft)["borders"]] == [["west", "east"], ["west", "keep"]]


def test_terrain_stays_in_place_when_the_grid_is_renumbered_or_shrunk(file):
    file.write_text("[board]\nrows = 3\ncolumns = 3\nhexes = { b1 = 'Woods', C3 = 'woods' }\n")
    file.write_text(file.read_text() + "terrains = { clear = {}, woods = {} }\n")

    saved(file, {"rows": 2, "numbering": {"columns": {"digits": 2}, "rows": {"digits": 2}}})

    assert board_in(file)["hexes"] == {"0201": "woods"}


def test_guessed_lines_leave_nothing_cut_off(file):
    draft = Draft(file)
    draft.change({"areas": {"inn": {"x": 20, "y": 1}}})
    assert state(draft)["cutOff"] == ["inn"]

    draft.guess_lines()

    assert (state(draft)["cutOff"], draft.now.board.adjacent("inn")) == ([], ("ford",))


def test_a_picture_is_copied_beside_the_file_and_over_no_other(file):
    file.with_name("scan.png").write_bytes(other := picture(colour="red"))
    draft = Draft(file)

    draft.use_picture(picture(), "scan.png")
    assert not file.with_name("scan-2.png").exists()
    Draft(file).save()

    assert board_in(file)["image"]["file"] == "scan-2.png"
    assert (file.with_name("scan.png").read_bytes(), file.with_name("scan-2.png").read_bytes()) == (other, picture())


@pytest.mark.parametrize(
    ("corner", "placing"),
    [((35, 25), {}), ((35, -25), {"origin": [0, 0]}), ((360, 0), {"origin": [2, 15], "scale": 0.1})],
)
def test_a_first_picture_goes_under_the_areas(file, corner, placing):
    draft = Draft(file)
    draft.change({"areas": {"ford": dict(zip("xy", corner, strict=True))}})

    draft.use_picture(picture(), "scan.png")

    assert draft.now.table["image"] == {"file": "scan.png", **placing}


# House rules


def test_house_rules_say_only_what_differs_from_the_game(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('[board.lines]\n112-111 = "double"  # as printed\n')

    lines = {"111-112": "triple", "112-121": None, "113-121": None, "111-113": "dashed"}
    saved(file, {"areas": {"112": {"x": 55}, "113": {"x": 1}}, "lines": lines}, scenario="st-nazaire")
    saved(file, {"areas": {"113": {"x": 84}}, "lines": {"113-121": "single"}}, scenario="st-nazaire")

    assert board_in(file)["areas"] == {"112": {"x": 55}}
    assert board_in(file)["lines"].items() >= {"112-111": "triple", "112-121": "remove", "111-113": "dashed"}.items()
    board = areagame.new_game("st-nazaire", seed=1, rules=[file]).rules.board
    assert (board.point("112"), board.neighbours("112")["111"], board.line("112", "121")) == ((55, 42), 3, None)


@pytest.mark.parametrize(
    ("scenario", "patch"),
    [("night-drop", {"hexes": {"A1": "woods"}}), ("iron-coast", {"landmarks": {"east-gun": {"x": 68}}})],
)
def test_house_rules_for_hexes_and_tables(tmp_path, scenario, patch):
    assert tomllib.loads(saved(tmp_path / "house.toml", patch, scenario=scenario)) == {"board": patch}


def test_what_the_game_would_refuse_is_shown_and_can_be_saved(tmp_path):
    draft = Draft(tmp_path / "house.toml", recipe_for("st-nazaire"))

    draft.change({"areas": {"111": {"shape": "square"}}})
    draft.save()

    assert ["boats can land only at a circle" in each for each in state(draft)["problems"]] == [True]


# Losing nothing


def test_unsaved_changes_outlive_the_editor_and_can_be_undone(file):
    Draft(file).change({"areas": {"mill": {"x": 5}}})

    draft = Draft(file)
    assert (file.read_text(), draft.now.board.point("mill"), draft.is_saved) == (TOWN, (5, 0), False)
    draft.undo()
    assert Draft(file).is_saved


@pytest.mark.parametrize("is_restarted", [False, True])
def test_changes_on_disk_are_merged_with_the_editors(file, is_restarted):
    draft = Draft(file)
    draft.change({"areas": {"mill": {"x": 5}}})
    file.write_text(theirs := TOWN.replace("y = 0 }   #", "y = 9 }   #").replace("orders = 3", "orders = 4"))

    (Draft(file) if is_restarted else draft).save()

    assert file.read_text() == theirs.replace("mill = { x = 0", "mill = { x = 5")
    assert [each.name for each in file.parent.glob("town*")] == ["town.toml"]


def test_undo_takes_back_only_the_editors_own_change(file):
    draft = Draft(file)
    draft.change({"areas": {"mill": {"x": 5}}})
    file.write_text(TOWN.replace("x = 10", "x = 11"))
    draft.follow_file()

    draft.undo()
    assert [*map(draft.now.board.point, ("mill", "ford"))] == [(0, 0), (11, 0)]
    draft.redo()
    assert [*map(draft.now.board.point, ("mill", "ford"))] == [(5, 0), (11, 0)]


def test_where_both_changed_a_key_the_other_version_is_kept(file):
    draft = Draft(file)
    draft.change({"areas": {"mill": {"x": 5}}})
    file.write_text(theirs := TOWN.replace("mill = { x = 0", "mill = { x = 6"))

    draft.save()

    assert (board_in(file)["areas"]["mill"]["x"], Path(f"{file}.bak").read_text()) == (5, theirs)
    assert any("areas.mill.x" in each for each in draft.news)


def test_a_line_to_an_area_that_was_deleted_on_disk_goes_with_it(file):
    draft = Draft(file)
    draft.change({"areas": {"inn": {"x": 5, "y": 5}}, "lines": {"inn-ford": "open", "inn-mill": "open"}})
    file.write_text("[board.areas]\nmill = { x = 0, y = 0 }\n[board.lines]\n")

    draft.save()

    assert board_in(file)["lines"] == {"inn-mill": "open"}


def test_a_broken_file_is_not_written_over_and_a_deleted_one_is_written_anew(file):
    draft = Draft(file)
    draft.change({"areas": {"mill": {"x": 5}}})
    file.write_text(broken := TOWN + "half typed")

    with pytest.raises(areagame.AreagameError, match=r"changed on disk.*not valid TOML"):
        draft.save()
    assert file.read_text() == broken

    file.unlink()
    Draft(file).save()
    assert file.read_text() == TOWN.replace("mill = { x = 0", "mill = { x = 5")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scan.png"], "A picture goes after --image"),
        (["town.toml", "--image", "lost.png"], "lost.png: cannot read it"),
        (["town.toml", "--image", "town.toml"], "it is not a PNG, JPEG or WebP image"),
        (["town.toml", "--scenario", "st-nazare"], "st-nazaire"),
        (["nowhere/town.toml"], "a folder that exists"),
    ],
)
def test_the_command_refuses_by_name_before_it_serves(file, arguments, cause):
    ran = run("map", "edit", *arguments, "--no-browser")

    assert (ran.status, cause in " ".join(ran.err.split()), file.read_text()) == (2, True, TOWN)
