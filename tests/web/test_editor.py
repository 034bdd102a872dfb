"""The map editor, with a real mouse."""

import tomllib

import pytest
from PIL import Image

import areagame
from areagame._maps.editing.draft import Draft
from areagame._plugins.recipe import recipe_for
from areagame._web.editor import editor
from areagame._web.server import server_of
from tests.web.browsing import BARE, connected, run_on

ON_SCREEN = """([x, y]) => {
  const picture = document.querySelector(".leaflet-image-layer"), box = picture.getBoundingClientRect();
  return [box.x + (x * box.width) / picture.naturalWidth, box.y + (y * box.height) / picture.naturalHeight];
}"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    app = editor(None)
    with run_on(server_of(app)) as address:
        yield app, address


class Mapper:
    """Its points are pixels of the picture, which is 800 by 600."""

    def __init__(self, page, served, folder):
        self.page, (self.app, self.address), self.file = page, served, folder / "map.toml"

    def open(self, scenario=None):
        Image.new("RGB", (800, 600), "tan").save(picture := self.file.with_name("scan.png"))
        self.app.state.draft = Draft(self.file, scenario and recipe_for(scenario))
        self.app.state.draft.use_picture(picture.read_bytes(), picture.name)
        self.page.goto(self.address)
        self.rest()

    def rest(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def press(self, words):
        self.page.locator(f'button:text-is("{words}"), button:has(b:text-is("{words}"))').first.click()
        self.rest()

    def click(self, *point):
        self.page.mouse.click(*self.page.evaluate(ON_SCREEN, point))

    def drag(self, start, end):
        """From a point, or from what a selector finds."""
        if isinstance(start, str):
            self.page.hover(start, force=True)
        else:
            self.page.mouse.move(*self.page.evaluate(ON_SCREEN, start))
        self.page.mouse.down()
        self.page.mouse.move(*self.page.evaluate(ON_SCREEN, end), steps=2)
        self.page.mouse.up()
        self.rest()

    def reload(self):
        self.page.reload()
        self.rest()

    def add(self, name, *corners):
        for corner in corners:
            self.click(*corner)
        self.page.fill("[data-key=Name]:focus", name)
        self.page.keyboard.press("Enter")
        self.rest()

    def saved(self):
        self.press("Save")
        return tomllib.loads(self.file.read_text("utf-8"))["board"]


@pytest.fixture
def mapper(tab, served, tmp_path):
    errors = []
    tab.on("pageerror", note := lambda error: errors.append(error))
    yield Mapper(tab, served, tmp_path)
    tab.remove_listener("pageerror", note)
    assert errors == []


def test_areas_are_drawn_reshaped_and_joined_and_outlive_a_reload(mapper):
    mapper.open()
    mapper.press("Areas")
    mapper.click(100, 100), mapper.click(300, 100)
    mapper.reload()
    mapper.add("<b>West</b>", (300, 300), (100, 300), (100, 100))
    mapper.add("East Bank", (304, 104), (500, 100), (500, 300), (296, 304), (304, 104))  # near enough to snap
    mapper.press("Point")
    mapper.add("Fort", (700, 500))
    assert mapper.page.locator("#cut-off button").all_inner_texts() == ["Fort"]
    assert mapper.page.inner_text('[data-place="areas/b-west-b"]') == "<b>West</b>"

    mapper.press("Join")
    mapper.click(700, 500), mapper.click(450, 150)
    mapper.press("river")
    mapper.click(150, 150), mapper.click(450, 150)
    mapper.press("Select")
    mapper.click(150, 150)
    mapper.drag((300, 100), (340, 60))
    mapper.page.keyboard.press("Delete")
    mapper.reload()
    mapper.press("Undo")

    board = mapper.saved()
    west, east = (board["areas"][id]["outline"] for id in ("b-west-b", "east-bank"))
    shared = sorted(corner for corner in west if corner in east)
    assert shared == [pytest.approx([300, 300], abs=2), pytest.approx([340, 540], abs=2)]
    assert board["lines"] == {"fort-east-bank": "open", "b-west-b-east-bank": "river"}


def test_a_hex_grid_is_lined_up_and_painted(mapper):
    mapper.file.write_text('[board]\nrows = 4\ncolumns = 5\ntop = "pointy"\n')
    mapper.open()

    mapper.press("Line up")
    mapper.drag(".handle:has-text('A1')", (100, 100))
    mapper.drag(".handle:has-text('E4')", (550, 360))  # 4.5 hexes of 100 pixels across, and 3 rows of 86.6 down
    mapper.press("Paint")
    mapper.press("woods")
    mapper.drag((150, 187), (350, 187))

    board = mapper.saved()
    assert board["hexes"] == dict.fromkeys(["A2", "B2", "C2"], "woods")
    assert [*board["image"]["origin"], board["image"]["scale"]] == pytest.approx([100, 100, 100], abs=2)


def test_a_bundled_map_is_dragged_onto_a_scan_that_lies_the_other_way(mapper):
    mapper.open("st-nazaire")
    pins = {"4th-works": (700, 400), "open-sea": (200, 250), "703rd": (330, 100)}

    for place, pixel in pins.items():
        mapper.press("See all")
        mapper.drag(f'[data-place="areas/{place}"]', pixel)
        if place == "open-sea":
            mapper.reload()  # which keeps the pins

    image = mapper.saved()["image"]
    board = areagame.new_game("st-nazaire", seed=1, rules=[mapper.file]).rules.board
    (left, top), scale = image["origin"], image["scale"]
    pixels = {place: (left + board.point(place)[0] * scale, top - board.point(place)[1] * scale) for place in pins}
    assert pixels == {place: pytest.approx(pixel, abs=5) for place, pixel in pins.items()}


def test_the_editor_answers_only_its_own_page_and_writes_only_beside_its_file(served, tmp_path):
    (app, address), home = served, tmp_path / "maps"
    home.mkdir()
    app.state.draft = Draft(home / "map.toml")
    Image.new("RGB", (8, 8)).save(picture := tmp_path / "mine.png")

    with connected(address) as client:
        foreign = client.post("/api/change", json={"areas": {}}, headers={"Origin": "http://localhost:1"})
        stale = client.post("/api/change?draft=another", json={"areas": {}})
        client.post("/api/picture?name=../up.png", content=picture.read_bytes(), headers={"Content-Type": BARE})
        state = client.post("/api/save", json={}).json()
        outside = client.post("/api/change", json={"image": {"file": "../mine.png"}}).json()

    assert (foreign.status_code, stale.status_code, state["board"]) == (403, 409, {"image": {"file": "up.png"}})
    assert sorted(each.name for each in home.iterdir()) == ["map.toml", "up.png"]
    assert outside["picture"] is None
