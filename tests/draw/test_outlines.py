"""Outlined areas as they are drawn."""

import itertools
import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
import shapely

import areagame
from areagame._draw.ground import covered
from areagame._draw.outlines import OutlineGround
from areagame._draw.page import board_svg
from areagame._draw.scene import Scene
from areagame._lab.heat import heat_map
from areagame._model.picture import Marker
from areagame.boards import Area, AreaBoard, AreaMap
from tests.boards.test_borders import box

CITY = Path(__file__).parents[2] / "examples" / "area_impulse.py"
AREAS = {
    "bend": Area(outline=[[0, 0], [300, 0], [300, 70], [70, 70], [70, 300], [0, 300]], x=200, y=200),
    "ring": Area(outline=box(300, 0, 600, 300), holes=box(360, 60, 540, 240)),
    "isles": Area(outline=[box(0, 400, 90, 490), box(200, 400, 290, 490)]),
    "field": Area(outline=box(600, 0, 800, 200), terrain="woods"),
    "fort": Area(outline=box(660, 60, 740, 140)),
    "port": Area(x=500, y=450),
}


@pytest.fixture(scope="module")
def ground():
    return OutlineGround(AreaBoard(AreaMap(areas=AREAS, lines={"port-isles": "open", "bend-ring": "bridge"})), ())


@pytest.mark.parametrize("count", [1, 5, 40])
def test_counters_stand_inside_their_areas_and_hide_nothing(ground, count):
    outlined = [place for place in AREAS if place != "port"]
    stacks, pins = ground.arrange(dict.fromkeys(outlined, count), {at: [Marker(at, "flag")] for at in outlined})
    boxes = []
    for place in outlined:
        area = AREAS[place]
        inside = shapely.MultiPolygon([(ring, area.holes) for ring in area.outline])
        assert (len(stacks[place]), len(pins[place])) == (count, 1)
        for each in (covered([spot]) for spot in stacks[place]):
            left, top, right, bottom = (edge / ground.scale for edge in each)
            assert inside.covers(shapely.box(left, -bottom, right, -top))
            boxes.append(each)
    assert not any(one.overlap(other) for one, other in itertools.combinations(boxes, 2))


def test_an_area_takes_clicks_everywhere_but_on_what_lies_over_it(ground):
    rings = [
        shapely.Polygon(re.findall(r"([-\d.]+) ([-\d.]+)", ring)) for ring in ground.outline("field").split("Z")[:-1]
    ]
    assert [ring.area / ground.scale**2 for ring in rings] == pytest.approx([200 * 200, 80 * 80], rel=0.01)
    assert rings[0].exterior.is_ccw != rings[1].exterior.is_ccw


def test_points_and_outlines_share_a_map(ground):
    words = {each.text for each in ET.fromstring(f"<g>{ground.backdrop()}</g>").iter("text")}
    assert words == {"BEND", "RING", "ISLES", "FIELD", "FORT", "port"}


def test_control_tints_an_area_in_its_holders_colour():
    def tints(rules):
        under = Scene(areagame.new_game(CITY, seed=1, rules=rules).view("blue")).lay_out()[0]
        return [each.get("fill") for each in ET.fromstring(f"<g>{under}</g>")]

    before, after = tints([]), tints([{"control": {"quays": {"side": "blue"}}}])
    blue, red = before[0], before[2]
    assert (before.count(blue), before.count(red), after.count(blue), after.count(red)) == (2, 13, 3, 12)


def test_a_heat_map_fills_areas_more_deeply_for_greater_losses():
    picture = ET.fromstring(heat_map(areagame.new_game(CITY, seed=1).view("blue"), "map", {"docks": 2, "farms": 1}, 2))
    depths = {each[0].text: float(each.get("fill-opacity")) for each in picture.iter("path")}
    assert depths["Docks: 2 a game"] > depths["Farms: 1 a game"] > 0
    assert not [*picture.iter("circle")]


def test_a_crowded_map_shows_names_unless_its_areas_are_numbered():
    areas = {str(101 + each): Area(name="Quay", x=each, y=0) for each in range(30)}
    areas["reval"] = Area(name="Reval", x=0, y=1)
    lines = dict.fromkeys((f"reval-{place}" for place in [*areas][:-1]), "open")

    words = {*ET.fromstring(board_svg(AreaBoard(AreaMap(areas=areas, lines=lines)), "Map")).itertext()}

    assert words & {"101", "Quay", "reval", "Reval"} == {"101", "Reval"}
