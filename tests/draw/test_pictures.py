"""Pictures: whole, with every counter in sight, names as text and no secrets."""

import itertools
import re
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import areagame
from areagame._draw import icons, shapes, terrain
from areagame._draw.ground import covered
from areagame._draw.scene import Scene, ground_of
from areagame._model.picture import Shape
from tests.cli.running import BUNDLED, RIDGE, run

SVG = "{http://www.w3.org/2000/svg}"
MANUAL = (Path(__file__).parents[2] / "docs" / "drawing.md").read_text(encoding="utf-8")


def played(scenario, turn, **setup):
    game, bot = areagame.new_game(scenario, seed=1, **setup), areagame.player("standard")
    while game.decision and game.state.turn < turn:
        game.choose(bot(game.view(game.decision.side)))
    return game


def words(picture, tag="text"):
    return [each.text for each in ET.fromstring(picture).iter(SVG + tag)]


def listed_under(heading):
    section = MANUAL.partition(heading)[2].partition("\n## ")[0]
    rows = (line for line in section.splitlines() if line.startswith("|"))
    return {name for row in rows for name in re.findall(r"`([a-z-]+)`", row.split("|")[2])}


@pytest.mark.parametrize("turn", [0, 4])
@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_picture_is_whole_and_its_counters_are_in_sight(scenario, turn):
    game = played(scenario, turn)
    picture = game._repr_svg_()
    defined = {each.get("id") for each in ET.fromstring(picture).iter()}
    assert set(re.findall(r'(?:url\(|href=")([^)"]*)', picture)) <= {f"#{id}" for id in defined}

    scene = Scene(game.view(game.sides[0]))
    boxes = [covered([token.spot]) for token in scene.lay_out()[1] if token.unit]
    assert boxes or turn == 0
    for box in boxes:
        assert box.overlap(scene.bounds) == pytest.approx(box.width * box.height)
    for one, other in itertools.combinations(boxes, 2):
        assert one.overlap(other) < 0.35 * min(one.width, other.width) ** 2


def test_the_whole_flotilla_can_be_read_in_any_sea_zone():
    view = areagame.new_game("st-nazaire", seed=1).view("british")
    ground = ground_of(view)
    for zone in view.board.zones["sea"]:
        spots = ground.arrange({zone: 18}, {})[0][zone]
        assert min(spot.scale for spot in spots) >= 0.7
        assert not any(covered([a]).overlap(covered([b])) for a, b in itertools.combinations(spots, 2))


def test_a_name_stays_text():
    name = '</text><script>"&\x07'
    picture = played(RIDGE, 1, rules=[{"board": {"areas": {"wood": {"name": name}}}}])._repr_svg_()
    assert name.replace("\x07", " ") in words(picture)
    assert words(picture, "script") == []


def test_a_hidden_unit_is_drawn_only_for_its_side():
    game = played(RIDGE, 1)
    assert "Picket" in words(game.view("red")._repr_svg_())
    assert "Picket" not in game.view("blue")._repr_svg_() + game._repr_svg_()


def test_the_manual_lists_just_the_icons_and_styles_that_there_are():
    assert {icons.known(name) for name in listed_under("## Icons")} == {*icons._ICONS, *icons.SYMBOLS}
    assert {terrain.known(name) for name in listed_under("## Boards")} == set(terrain.TERRAINS)
    styles = {*shapes._FILLS, *shapes._PENS, *shapes._LETTERING, "beam", "night"}
    assert listed_under("## Shapes") - {"text"} == styles


@pytest.mark.parametrize("points", [(), ((1, 1),), ((1, 1), (1, 1)), ((0, 0), (9, 0), (9, 9), (0, 9))])
def test_any_style_takes_any_number_of_points(points):
    ground = ground_of(played(RIDGE, 1).view(None))
    for style in (*listed_under("## Shapes"), "unheard-of"):
        drawn = ET.fromstring(f"<g>{ground.shape(Shape(style, points, 'Words'))}</g>")
        assert len(drawn) > 0 or not points


def test_draw_writes_what_a_notebook_shows(tmp_path):
    game = played(RIDGE, 2)
    game.save(tmp_path / "game.toml")
    assert run("draw", tmp_path / "game.toml", tmp_path / "red.svg", "--side", "red", "--plugin", RIDGE).status == 0
    assert (tmp_path / "red.svg").read_text(encoding="utf-8").startswith(game.view("red")._repr_svg_())


def test_draw_writes_a_png(tmp_path):
    pytest.importorskip("resvg_py")
    assert run("draw", RIDGE, tmp_path / "start.png").status == 0
    assert (tmp_path / "start.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("file", "cause"), [("a.jpg", "ends in .svg or .png"), ("no/a.svg", "cannot write it"), ("a.png", 'extra "png"')]
)
def test_draw_says_why_it_cannot(tmp_path, monkeypatch, file, cause):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    ran = run("draw", RIDGE, tmp_path / file)
    assert ran.status == 2
    assert cause in ran.err


def test_the_legend_says_what_the_shapes_of_areas_mean():
    house = {"board": {"shapes": {"Square": "<warehouse>", "triangle": "remove"}}}

    said = words(areagame.new_game("st-nazaire", seed=1, rules=[house])._repr_svg_())

    assert {"open ground", "<warehouse>"} <= set(said)
    assert "ship, gives cover" not in said


def test_a_meaning_for_no_shape_is_refused():
    with pytest.raises(areagame.AreagameError, match=r'shapes\.sqare: there is no such shape\. Did you mean "square"'):
        areagame.new_game("st-nazaire", rules=[{"board": {"shapes": {"sqare": "house"}}}])


def test_a_sides_marker_wears_the_colour_of_its_counters():
    scene = Scene(played("night-drop", 2).view(None))
    fills = {side: f'fill="{livery.fill}"' for side, livery in scene._liveries.items()}
    flags = [token.face for token in scene.lay_out()[1] if token.title.startswith("Held by the German")]

    assert flags
    assert all(fills["german"] in face and fills["american"] not in face for face in flags)
