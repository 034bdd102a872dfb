"""The user's own images: where they may come from, where they are kept, and where they are drawn."""

import base64
import hashlib
import io
import shutil
import xml.etree.ElementTree as ET

import pytest
import shapely
from PIL import Image

import areagame
from areagame._content import images
from areagame._content.bare_board import bare_board
from areagame._draw.images import scan_of
from areagame._draw.scene import ground_of
from areagame._model.errors import Notice
from tests.draw.test_outlines import CITY
from tests.web.browsing import connected, serving


def image(kind="png", size=(400, 300), colour="tan", **more):
    packed = io.BytesIO()
    Image.new("RGB", size, colour).save(packed, kind, **more)
    return packed.getvalue()


def house(folder, file="scans/map.png", more=""):
    (folder / "scans").mkdir(parents=True, exist_ok=True)
    (folder / "scans" / "map.png").write_bytes(image())
    (folder / "house.toml").write_text(f"[board.image]\nfile = '{file}'\n{more}")
    return folder / "house.toml"


def shown(game):
    """The colour of each image in the picture."""
    found = ET.fromstring(game._repr_svg_()).iter("{http://www.w3.org/2000/svg}image")
    return [Image.open(io.BytesIO(base64.b64decode(each.get("href").split(",")[1]))).getpixel((0, 0)) for each in found]


@pytest.mark.parametrize("scenario", [CITY, "night-drop", "iron-coast"], ids=["areas", "hexes", "table"])
def test_a_save_names_its_image_by_content_and_opens_without_it(scenario, tmp_path, data_folder):
    save = areagame.new_game(scenario, seed=1, rules=[house(tmp_path / "own")]).dumps()
    assert f"{hashlib.sha256(image()).hexdigest()}.png" in save
    assert "scans" not in save
    shutil.rmtree(tmp_path / "own")
    assert shown(areagame.loads(save, plugins=[CITY])) == [(210, 180, 140)]
    shutil.rmtree(data_folder)
    assert shown(areagame.loads(save, plugins=[CITY])) == []


def test_a_save_that_names_a_path_shows_nothing(tmp_path):
    save = areagame.new_game("st-nazaire", seed=1, rules=[house(tmp_path)]).dumps()
    name = f"{hashlib.sha256(image()).hexdigest()}.png"
    assert shown(areagame.loads(save.replace(name, (tmp_path / "scans" / "map.png").as_posix()))) == []


@pytest.mark.parametrize("way", ["up", "absolute", "link"])
def test_a_file_reaches_no_image_outside_its_folder(way, tmp_path, data_folder):
    (private := tmp_path / "private.png").write_bytes(image())
    file = house(tmp_path / "own", {"up": "../private.png", "absolute": private, "link": "link.png"}[way])
    if way == "link":
        (file.parent / "link.png").symlink_to(private)
    with pytest.raises(areagame.AreagameError, match=r"board\.image\.file: .*must be in the folder"):
        areagame.new_game("st-nazaire", rules=[file])
    assert not data_folder.exists()


def test_without_the_scan_the_coast_follows_the_areas_that_were_moved_onto_it():
    printed = areagame.new_game("st-nazaire", seed=1).rules.board
    turned = {id: {"x": -area.y + area.x / 5, "y": area.x + area.y**2 / 5000} for id, area in printed.areas.items()}
    own = {"style": "label", "points": [[5, 5]], "text": "Mine"}
    house = {"board": {"areas": turned, "image": {"file": "gone.png"}}, "art": {"own": own}}
    with pytest.warns(Notice):
        game = areagame.new_game("st-nazaire", seed=1, rules=[house])

    art = ground_of(game.view("british")).art
    land = shapely.union_all([shapely.Polygon(shape.points) for shape in art if shape.style == "land"])
    ashore = {place for place in printed.places if land.contains(shapely.Point(game.rules.board.point(place)))}
    assert not ashore & {*printed.sea_zones}
    assert ashore >= {*printed.zones["1"]} - {"111"}  # the caisson is the water's edge
    assert [shape.points for shape in art if shape.text == "Mine"] == [((5, 5),)]


def test_a_missing_image_is_told_of_and_the_map_is_drawn(tmp_path):
    with pytest.warns(Notice, match='cannot find the image "gone.png"'):
        game = areagame.new_game("st-nazaire", rules=[house(tmp_path, "gone.png")])
    assert shown(game) == []
    assert "gone.png" not in game.dumps()


@pytest.mark.parametrize(
    ("content", "limit", "cause"),
    [
        (b"<svg/>", None, "not a PNG, JPEG or WebP"),
        (image("jpeg")[:-400], None, "damaged"),
        (image("webp"), "MOST_PIXELS", "more than 10 pixels"),
        (image(), "MOST_BYTES", "the limit for an image"),
    ],
    ids=["kind", "cut", "pixels", "bytes"],
)
def test_what_is_no_fit_image_is_refused(content, limit, cause, monkeypatch):
    if limit:
        monkeypatch.setattr(images, limit, 10)
    with pytest.raises(areagame.AreagameError, match=f"map.png: .*{cause}"):
        images.store(content, "map.png")


def test_a_photograph_taken_on_its_side_is_measured_upright():
    exif = Image.Exif()
    exif[0x112] = 6
    assert images.size_of(images.store(image("jpeg", exif=exif), "photo.jpg")) == (300, 400)


@pytest.mark.parametrize(
    ("board", "placing", "corners"),
    [
        ({"areas": {"a": {"x": 1, "y": 1}}}, {}, (0, 300, 400, 0)),
        ({"areas": {"a": {"x": 1, "y": 1}}}, {"origin": [100, 60], "scale": 2, "stretch": 1.5}, (-50, 20, 150, -80)),
        ({"width": 40, "depth": 30}, {}, (0, 30, 40, 0)),
        ({"rows": 1, "columns": 4}, {"origin": [50, 100], "scale": 100}, (-0.5, 1, 3.5, -2)),
    ],
)
def test_pixels_map_to_the_boards_units(board, placing, corners):
    board = {**board, "image": {"file": images.store(image(), "map.png"), **placing}}
    top_left, bottom_right = scan_of(bare_board({"board": board}, "map.toml")).corners
    assert (*top_left, *bottom_right) == pytest.approx(corners)


def test_a_counter_wears_its_image_and_its_back_when_spent(tmp_path):
    for colour in ("red", "blue"):
        (tmp_path / f"{colour}.png").write_bytes(image(size=(50, 50), colour=colour))
    (file := tmp_path / "house.toml").write_text('board.counter-images.able = { front = "red.png", back = "blue.png" }')
    game = areagame.new_game(CITY, seed=1, rules=[file])
    assert shown(game) == [(255, 0, 0)]
    game.correct("units.able.spent", True)
    assert shown(game) == [(0, 0, 255)]


def test_the_table_takes_uploaded_images_and_serves_only_those(tmp_path, data_folder):
    sent = {"map.png": image(), "house.toml": house(tmp_path).read_bytes()}
    files = [{"name": name, "base64": base64.b64encode(each).decode()} for name, each in sent.items()]
    with serving(tmp_path / "saves") as address, connected(address) as client:
        name = client.post("/api/games", json={"scenario": "ridge", "files": files}).json()["name"]
        backdrop = ET.fromstring(f"<g>{client.get(f'/api/games/{name}/board').json()['backdrop']}</g>")
        answer = client.get(backdrop.find("image").get("href"))
        assert (answer.content, answer.headers["content-type"]) == (image(), "image/png")
        (data_folder / "images" / "other.png").write_bytes(image())
        assert client.get("/images/other.png").status_code == 404
