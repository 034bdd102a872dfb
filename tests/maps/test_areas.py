"""Zones and regions, and the commands for a bare board."""

from pathlib import Path

import pytest

from tests.cli.running import run
from tests.maps.modules import (
    FIELDS,
    box,
    checked,
    imported,
    neighbours,
    part,
    picture,
    regions,
    vmod,
    window,
    written,
    zone,
    zoned,
)

SAMPLES = Path(__file__).parents[3] / "shared" / "reference" / "vassal"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="no real modules")


def test_zones_side_by_side_are_neighbours_over_gaps_and_overlaps():
    imported(vmod(window(zoned(*FIELDS))))

    assert neighbours() == {"West": {"Middle"}, "Middle": {"West", "East"}, "East": {"Middle"}}
    assert "Nothing is cut off." in run("map", "check", "out/board.toml").out


def test_a_region_is_a_point_in_its_zone_with_north_upward():
    land = zone("Land", [(0, 0), (300, 40), (200, 300)], regions(Ash=(100, 50), Elm=(190, 200)))

    ran = imported(vmod(window(zoned(land, regions(Reef=(400, 400))))))

    areas = written("board")["board"]["areas"]
    assert areas["ash"] == {"name": "Ash", "x": 100, "y": -50, "zone": "Land"}
    assert "zone" not in areas["reef"]
    assert {"ash", "elm", "reef"} <= set(checked()["cut_off"])
    assert "lines between points" in ran.words


def test_tracks_and_boxes_are_kept_apart_and_a_backdrop_is_left():
    track = box("Days", 0, 100, 300, 150, regions(D1=(50, 120), D2=(150, 120), D3=(250, 120)))
    others = box("Dead pile", 300, 0, 400, 100), box("Elsewhere", 0, 0, 900, 900)

    ran = imported(vmod(window(zoned(*FIELDS, track, *others))))

    found = neighbours()
    assert (found["East"], found["Days"], found["Dead pile"]) == ({"Middle"}, set(), set())
    assert "Elsewhere" not in found
    assert "under the others: Elsewhere" in ran.words
    assert checked()["cut_off"] == []


def test_an_island_or_a_place_with_a_boxs_word_in_its_name_is_no_box():
    hill = zone("Table Mountain", [(0, 0), (100, 20), (80, 100), (10, 90)])
    town = zone("Town", [(100, 20), (200, 0), (180, 120), (80, 100)])

    imported(vmod(window(zoned(hill, town, zone("Isle", [(400, 0), (450, 20), (420, 60)])))))

    assert neighbours()["Town"] == {"Table Mountain"}
    assert checked()["cut_off"] == ["isle"]


def test_a_sea_that_lies_under_its_islands_borders_each():
    isles = [zone(name, [(at, 50), (at + 50, 70), (at + 20, 110)]) for name, at in [("Skye", 50), ("Mull", 200)]]

    imported(vmod(window(zoned(*isles, box("The Sea", 0, 0, 300, 200)))))

    assert neighbours() == {"Skye": {"The Sea"}, "Mull": {"The Sea"}, "The Sea": {"Skye", "Mull"}}


def test_zones_of_one_name_are_one_area_and_any_name_gets_an_id():
    names = ["Sea", "Source", "Москва", 'a "b"\\', "", "Sea"]

    imported(vmod(window(zoned(*(box(name, at * 50, 0, at * 50 + 50, 50) for at, name in enumerate(names))))))

    assert list(checked()["places"]) == ["sea", "source_2", "moskva", "a_b", "area"]
    assert neighbours()["Sea"] == {"Source", "area"}


def test_a_board_that_is_only_a_picture_is_ready_to_be_drawn_on():
    ran = imported(vmod(window(part("SquareGrid"), image="map.png"), files={"images/map.png": picture()}))

    assert checked()["places"] == {}
    assert "1 square grid" in ran.words
    assert run("map", "draw", "out/board.toml", "map.svg").status == 0


def test_a_board_is_drawn_over_its_image_and_never_over_a_users_file():
    imported(vmod(window(zoned(*FIELDS), image="map.png"), files={"images/map.png": picture((300, 100))}))
    Path("mine.svg").write_text("mine")

    assert run("map", "draw", "out/board.toml", "mine.svg").status == 2
    assert run("map", "draw", "out/board.toml", "mine.svg", "--force").status == 0
    assert "data:image/" in Path("mine.svg").read_text()


def test_a_file_with_no_board_is_named():
    Path("notes.toml").write_text("[notes]")

    ran = run("map", "check", "notes.toml")

    assert (ran.status, ran.err.partition(" with")[0]) == (2, "notes.toml: it has no [board]")


@needs_samples
def test_the_states_of_a_real_module_border_as_in_an_atlas():
    imported(SAMPLES / "for-the-people.xml", "--board", "Main Map")

    areas = written("board")["board"]["areas"].values()
    assert neighbours()["Alabama"] == {"Mississippi", "Tennessee", "Georgia", "Florida"}
    assert sum("outline" in area and "isolated" not in area for area in areas) == 22  # its states, and DC


@needs_samples
def test_the_towns_of_a_real_module_are_told_from_its_slots():
    imported(SAMPLES / "nevsky.xml", "--board", "Nevsky")

    areas = written("board")["board"]["areas"].values()
    towns = [area["zone"] for area in areas if not {"outline", "isolated"} & set(area)]
    assert (len(towns), set(towns)) == (53, {"Danish Estonia", "Crusader Livonia", "Novgorodan Rus"})


@needs_samples
def test_the_hexes_of_a_real_module_end_at_its_frame():
    imported(SAMPLES / "vive-l-empereur.xml", "--board", "Map")

    assert sorted(checked()["places"]) == [f"{column:02}{row:02}" for column in range(1, 21) for row in range(1, 16)]
