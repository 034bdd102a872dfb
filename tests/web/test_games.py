"""Every game, played in a real browser by clicking on its map."""

import random
import re
from itertools import combinations, product
from pathlib import Path

import pytest

import areagame
from tests.cli.running import BUNDLED, run
from tests.web.browsing import Seat, sent, serving, upload

DECISIONS = 4


@pytest.mark.parametrize("scenario", [each for each in BUNDLED if each != "st-nazaire"])
def test_a_game_is_played_by_clicking_on_its_map(player, folder, scenario):
    player.begin(scenario)
    while player.clicks["map"] < DECISIONS and player.clicks.total() < 6 * DECISIONS:
        player.decide()
    assert player.clicks["map"] == DECISIONS
    stamp = player.stamp()
    assert player.click("#undo") != stamp
    assert player.click("#redo") == stamp
    for record in ("score", "sheets", "rules", "key"):
        player.page.click(f"#show-{record}")
        assert len(player.text("#dialog-body")) > 10
        player.page.keyboard.press("Escape")
    assert player.text("#question h2") == areagame.load(folder / f"{player.name}.toml").decision.prompt


@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_unit_that_cannot_act_says_why(client, scenario):
    game = f"/api/games/{client.post('/api/games', json={'scenario': scenario, 'seed': '1'}).json()['name']}"
    state = client.get(f"{game}/state").json()
    while not re.match(r"\w+ 2 of", state["heading"]):
        action = {"stamp": state["stamp"], "do": "give", "id": state["orders"]["phase"]}
        state = client.post(f"{game}/act", json=action).json()
    acting = {state["decision"]["unit"], *(option["unit"] for option in state["decision"]["options"])}
    for unit in filter(None, (token["unit"] for token in state["scene"]["tokens"])):
        assert bool(client.get(f"{game}/why", params={"unit": unit}).json()) == (unit not in acting)


@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_game_is_known_again_when_its_save_is_uploaded(client, scenario):
    seat = Seat(client, scenario)
    again = Seat(client, name=upload(client, "again.toml", seat.get("save").content).json()["name"])
    assert again.get("stamp", game=seat.get("board").json()["identity"]).json() == seat.state["stamp"]


def test_a_short_raid_is_played_to_the_end(player, shared_server, folder):
    """Each kind of decision is taken once by clicks, and its repeats behind the page, which is much cheaper."""
    player.begin("st-nazaire", files=[sent("short.toml", b"[parameters]\nlast-turn = 2")])
    clicked, chance = set(), random.Random(1)
    while not player.is_over:
        with shared_server[0].state.games.opened(player.name) as game:
            while (decision := game.session.decision) and decision.kind in clicked:
                game.session.choose(chance.choice(decision.options))
        player.catch_up(game.session.stamp)
        if decision:
            clicked.add(decision.kind)
            player.decide()
    result = areagame.load(folder / "st-nazaire-1.toml").result
    assert result.reason in player.text("#dialog")
    assert player.clicks["map"] > DECISIONS
    player.page.click("#dialog >> text=Replay the game")
    player.page.wait_for_selector('.token[data-unit="campbeltown"]')
    player.page.keyboard.press("Escape")
    player.click("#undo")
    assert not player.is_over


def test_the_game_that_new_writes_is_played_to_the_end(seat, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "outpost").status == 0
    (plugin,) = tmp_path.rglob("game.py")
    with serving(folder, [plugin]) as address:
        player = seat(address)
        player.begin("outpost")
        player.play_out()
    assert player.clicks["map"] > 0


def test_any_point_of_a_table_can_be_clicked_and_one_out_of_reach_says_why(player):
    page = player.page
    player.begin("iron-coast")
    while not page.locator("#map.anywhere").count():
        player.decide()
    before, unit = player.stamp(), page.locator("#over .focus").bounding_box()
    assert "acting" in page.locator("#over .status").all_text_contents()  # over the ring, which would hide it
    page.mouse.move(unit["x"], unit["y"] - 300)
    assert player.text("#tip .refusal")
    for across, down in product(range(-50, 90, 15), repeat=2):
        page.mouse.move(unit["x"] + across, unit["y"] + down)
        page.wait_for_selector("#tip:visible")
        if point := re.match(r"Move to ([\d.]+,[\d.]+)", player.text("#tip")):
            page.mouse.click(unit["x"] + across, unit["y"] + down)
            break
    assert player.stamp() != before
    assert point[1] in page.locator("#log").text_content()


def test_a_far_place_offers_the_order_that_leads_there(player):
    page = player.page
    player.begin("st-nazaire")
    while "Commando movement" not in player.text("#heading"):
        player.click("#leave-phase")
    page.click("#zoom-all")
    player.click_on('.place[data-place="315"]')
    order = player.text("#menu .order")
    player.click("#menu .order")
    assert "315" in order
    assert order in player.text("#in-force") + player.text("#toasts")


def test_counters_grow_into_free_room_on_the_whole_map_which_a_second_click_leaves(player):
    sizes = """() => [...document.querySelectorAll(".token[data-unit] .edge")].map((edge) =>
      edge.getBoundingClientRect().toJSON())"""
    zoom = "() => document.querySelector('#map').getScreenCTM().a"
    page = player.page
    player.begin("st-nazaire")
    close = page.evaluate(zoom)
    page.click("#zoom-all")
    boxes = page.evaluate(sizes)
    assert page.evaluate(zoom) * 40 < 16
    assert max(box["width"] for box in boxes) > 24
    assert max(box["bottom"] for box in boxes) < page.viewport_size["height"]
    for one, other in combinations(boxes, 2):
        assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) > 0.9 * min(one["width"], other["width"])
    page.click("#zoom-all")
    assert page.evaluate(zoom) == pytest.approx(close)


@pytest.mark.filterwarnings("ignore::areagame.Notice")
def test_a_scenario_file_changes_the_sides_and_its_notice_is_shown(player):
    file = Path(__file__).parents[3] / "shared" / "reference" / "m44" / "pegasus-bridge.m44"
    if not file.exists():
        pytest.skip("There is no real .m44 file beside the repository.")
    page = player.page
    page.goto(player.address)
    page.check("input[value=memoir44]")
    page.set_input_files("#files", file)
    page.select_option("select[name=axis]", "random")
    assert "not enforced" in player.text("#files-help")
    player.click("#begin")
    assert player.text("#question .kicker").startswith("ALLIES")


def test_a_click_on_an_enemy_counter_tells_why_it_does_not_act(player):
    player.begin("iron-coast")
    player.click_on('.token[data-unit^="patrol"]')
    assert "Germans" in player.text("#why")
    player.page.click("#show-sheets")
    player.page.get_by_role("button", name="Pillbox").first.press("Enter")
    assert "illbox" in player.text("#inspector")


def test_cards_are_played_from_a_hand_that_the_other_person_never_sees(player):
    player.begin("memoir44", players={"british": "human", "german": "human"})
    hands = set()
    while player.clicks["card"] < 2:
        if player.page.locator("#uncover").count():
            assert player.page.locator(".card").count() == 0
            player.click("#uncover")
        hands.add((player.text("#question .kicker").split()[0].lower(), player.text("#hand h2").split()[0].lower()))
        player.decide()
    assert hands == {("british", "british"), ("german", "german")}
