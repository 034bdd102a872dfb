"""A phone, a low laptop, and the rules of accessibility. In a real browser."""

import pytest

import areagame
from areagame import Counter
from areagame._draw.markup import SANS
from areagame._draw.palette import Livery
from areagame._draw.tokens import COUNTER, counter_face
from areagame._web import setups
from tests.session.guided import guided_in
from tests.web.browsing import WOOD, games_in

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BOXES = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect().toJSON())"
CUT = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""


def boxes(page, selector):
    return [box for box in page.evaluate(BOXES, selector) if box["width"]]


def ashore(player, folder):
    """A raid at a commando's move."""
    game = areagame.new_game("st-nazaire", 1)
    while game.state.phase != "commando-movement" or not game.decision.unit:
        game.choose(areagame.player("standard")(game.view("british")))
    folder.mkdir(exist_ok=True)
    game.save(folder / "ashore.toml")
    player.open("ashore")


def violations(page):
    """Sending axe to the page, or its whole result back, costs more than the check."""
    from axe_playwright_python.sync_playwright import Axe

    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate("""async () => (await axe.run({ resultTypes: ["violations"] })).violations
      .map(({ id, nodes }) => [id, nodes.map(({ target }) => target)])""")


def test_a_phone_has_the_unit_the_decision_and_the_tools_in_sight_and_plays_by_touch(seat, address, folder):
    player = seat(address, apart=True, **PHONE)
    page = player.page
    ashore(player, folder)
    for box in boxes(page, "#tools button, #show-score, nav button, #question h2, #over .focus"):
        assert 0 <= box["left"] < box["right"] <= 390
        assert 0 <= box["top"] < box["bottom"] <= 844
    assert min(box["height"] for box in boxes(page, "#tools button, nav button, #ask .option")) >= 44
    assert page.evaluate(CUT, "#heading, #table > header button, #tools button") == []
    assert player.text("#advice").startswith("Tap ")
    page.tap("#show-log")
    assert page.is_visible("#log")

    start = player.begin("ridge")
    (wood,) = boxes(page, WOOD)
    page.touchscreen.tap(wood["x"] + wood["width"] / 2, wood["y"] + wood["height"] / 2)
    page.wait_for_selector("#question :text('Bob')")
    page.tap("#undo")
    page.wait_for_selector("#question :text('Ann')")
    assert player.stamp() == start


def test_a_low_window_shows_orders_and_counts_what_is_below(seat, address, shared_server, folder, tmp_path):
    shared_server[0].state.games = games_in(folder, [guided_in(tmp_path)])
    player = seat(address, apart=True, viewport={"width": 1366, "height": 625})
    page = player.page
    player.begin("ridge")
    orders, (pane,) = boxes(page, "#suggested .option"), boxes(page, "#suggested")
    unseen = [box for box in orders if box["bottom"] > pane["bottom"] + 6]
    assert 0 < len(unseen) < len(orders)
    assert player.text("#suggested h3").startswith(f"{len(orders)} ORDERS")
    assert player.text("#more-suggested").startswith(f"↓ {len(unseen)} more order")
    for width in (1181, 861, 360):
        page.set_viewport_size({"width": width, "height": 625})
        assert max(box["right"] for box in boxes(page, "#table > header :is(button, a), #tools button")) <= width


def test_a_counters_lettering_stays_on_it(tab):
    faces = [
        Counter(label, "infantry", "4-4-10", ("disrupted",)) for label in ("Column", "Campbeltown", "MMG", "Hammer")
    ]
    tab.set_content(
        f"<svg font-family='{SANS}'>{''.join(counter_face(each, Livery('#fff', '#000', 2)) for each in faces)}</svg>"
    )
    assert max(box["width"] for box in boxes(tab, "text")) <= COUNTER + 1


@pytest.mark.parametrize("window", [{}, PHONE], ids=["desk", "phone"])
def test_axe_finds_no_fault(seat, address, window, monkeypatch):
    monkeypatch.setattr(setups, "_scenario_ids", lambda games: ["ridge"])  # each game's card is like another's
    player = seat(address, apart=bool(window), **window)
    page = player.page
    page.goto(address)
    page.wait_for_selector("#begin:enabled")
    page.evaluate("document.body.style.opacity = 1; localStorage.notes = 'on'")
    assert violations(page) == []
    player.begin("ridge", seed=4)
    page.evaluate("document.body.style.opacity = 1")
    page.wait_for_selector("#to-table")
    assert violations(page) == []
    page.click("#to-table")
    player.click('.option[data-id="wood"]')
    player.click_on('.token[data-unit="ann"]')
    assert violations(page) == []
