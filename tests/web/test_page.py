"""The page in a real browser, on the small game."""

import httpx
import pytest

import areagame
from tests.web.browsing import RIDGE, WOOD, sent, serving

MARKUP = '<img src=x onerror="window.ran=1">'


def number(folder, name="ridge-1"):
    return areagame.load(folder / f"{name}.toml", plugins=[RIDGE]).decision.number


def test_a_look_that_is_lost_is_sent_again(seat, address):
    player = seat(address, apart=True)
    player.page.route("**/state?*", lambda route: route.abort(), times=1)
    player.begin("ridge")
    assert player.text("#question h2") == "Move Ann."
    assert "ERR_FAILED" in player.errors.pop()


def test_a_slow_answer_is_announced(seat, address):
    player, held = seat(address, apart=True), []
    player.begin("ridge")
    player.page.route("**/act?*", lambda route: held.append(route))
    player.page.click('.option[data-id="wood"]')
    while not held:
        player.page.wait_for_selector("#waiting:visible")
    held[0].continue_()
    player.stamp()
    assert player.page.locator("#waiting").is_hidden()


def test_an_option_shows_its_exact_chance_in_the_list_and_on_the_map(player):
    player.begin("ridge")
    assert "83% to arrive (5/6)" in player.text('.option[data-id="wood"]')
    assert player.page.locator(".badge").all_text_contents() == ["83%", "83%"]
    player.page.hover(WOOD)
    assert "83% to arrive" in player.text("#tip")


def test_undo_redo_and_reload(player):
    start = player.begin("ridge")
    moved = player.click_on(WOOD)
    log = player.text("#log")
    assert player.click("#undo") == start != moved
    assert "marches" not in player.text("#log")
    assert player.click("#redo") == moved
    player.page.reload()
    assert (player.stamp(), player.text("#log"), player.text("#question h2")) == (moved, log, "Move Bob.")


def test_a_line_of_the_log_explains_itself_and_can_be_undone_to(player):
    player.begin("ridge", seed=4)
    player.click_on(WOOD)
    before = player.stamp()
    player.click_on('.aim[data-place="ford"]')
    player.click('.option[data-id="pass"]')
    player.click(".line:has-text('A volley at Ann')")
    facts = player.text(".facts")
    assert all(each in facts for each in ("Ann; Bob", "the strongest", "A volley is fired.", "Wood"))
    assert player.page.locator(".facts .dice b").count() == 2
    assert player.page.locator('#marks .pointed[data-unit="ann"]').count() == 1
    assert player.click("text=Undo to before this") == before


def test_a_stale_tab_makes_no_move_and_catches_up(player, seat, folder):
    player.begin("ridge")
    stale = seat(player.address, apart=True)
    stale.page.add_init_script("addEventListener('focus', (event) => event.stopImmediatePropagation())")
    assert stale.open(player.name) == player.stamp()
    moved = player.click_on(WOOD)
    assert stale.click('.option[data-id="ford"]') == moved
    assert "that click was not taken" in stale.text("#toasts")
    assert number(folder) == 2
    assert "409" in stale.errors.pop()  # the browser's own note of the refusal


@pytest.mark.parametrize("notices", ["click", "focus"])
def test_a_tab_whose_save_is_now_another_game_neither_draws_it_nor_plays_into_it(player, folder, notices):
    start, file = player.begin("ridge"), folder / "ridge-1.toml"
    areagame.new_game(RIDGE, 1, rules=[{"scouts": {"ann": {"name": "Zoe"}}}]).save(file)
    before = file.read_bytes()
    if notices == "click":
        player.click_on(WOOD)
    else:
        player.page.evaluate("dispatchEvent(new Event('focus'))")
    player.page.wait_for_selector("#question:has-text('is now the name of another game')")
    assert player.click_on('.place[data-place="wood"]') == start
    assert "Zoe" not in player.page.content()
    assert (file.read_bytes(), [*folder.iterdir()]) == (before, [file])
    player.refused(410)


def test_play_from_a_kept_copy_goes_on_in_a_file_that_the_page_names_and_reloads(player, folder):
    areagame.new_game(RIDGE, 1).save(folder / "snap.toml")
    player.open("snap")
    assert player.text("#kept") == "Saved in snap.toml"
    moved = player.click('.option[data-id="wood"]')
    assert "snap.toml stays as it is" in player.text("#toasts")
    player.page.reload()
    assert (player.stamp(), player.text("#kept")) == (moved, "Saved in ridge-1.toml")


def test_without_a_standard_bot_the_hint_is_a_search_and_no_random_move(seat, folder, tmp_path):
    plain = tmp_path / "plain.py"
    plain.write_text(RIDGE.read_text().replace('{"standard": to_the_ridge}', "{}"))
    with serving(folder, [plain]) as address:
        player = seat(address)
        player.begin("ridge", files=[sent("short.toml", b"[parameters]\nlast-turn = 2")])
        player.page.click("#hint")
        assert player.text(".hint:has(#take-hint)").startswith("The search bot would choose")


def test_an_open_tab_plays_on_with_a_restarted_server(seat, folder):
    with serving(folder) as address:
        player = seat(address)
        player.begin("ridge")
        for _ in range(3):
            player.decide()
    with serving(folder, port=httpx.URL(address).port):
        player.decide()
    assert number(folder) == 5


def test_two_people_keep_their_secrets_behind_a_cover(player):
    page = player.page
    player.begin("ridge", players={"blue": "human", "red": "human"})
    assert player.text("#cover h2") == "Red to play"
    player.click("#uncover")
    player.click('.option[data-id="wood"]')
    for step in (page.reload, lambda: player.click("#uncover"), lambda: None):
        player.stamp()
        assert "Picket" not in page.content()
        assert "red draws a card." in player.text("#log")
        step()
    assert player.text("#question h2") == "Move Ann."
    assert "blue draws a card." not in player.text("#log")


def test_what_happens_is_played_out_line_by_line_or_skipped(seat, address):
    player = seat(address, apart=True)  # a window keeps the clock that it is given
    page = player.page
    player.begin("ridge", seed=4)
    player.click_on(WOOD)
    page.select_option("#speed", "2000")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    page.click('.option[data-id="ford"]')
    page.wait_for_selector("#caption:has-text('Bob marches')")
    assert "A volley" not in player.text("#log")
    page.clock.run_for(2100)
    page.wait_for_selector("#caption:has-text('A volley')")
    page.click("#skip")
    page.clock.resume()
    player.stamp()
    assert player.text("#heading") == "Turn 2 of 6, Marches"


def test_hint_order_and_bot(player):
    player.begin("ridge", seed=4)
    player.page.click("#hint")
    assert "the ridge is the goal" in player.text(".hint")
    player.page.click("#search")
    assert player.text(".hint:has-text('The search bot') b") == player.text(".hinted .title")
    player.page.click("#show-orders")
    player.click("text=Ann: take the ridge")
    assert "Ann: take the ridge" in player.text("#in-force")
    assert player.text("#question h2") == "Move Bob."
    player.click("#in-force button")
    player.click("#leave-phase")
    assert (player.text("#heading"), player.text("#question h2")) == ("Turn 2 of 6, Marches", "Move Ann.")


def test_a_game_by_keyboard_ends_with_its_score_luck_and_replay(player):
    page = player.page
    player.begin("ridge", seed=4)
    page.keyboard.press("ArrowDown")
    while not player.is_over:
        page.keyboard.press("Enter")
        player.stamp()
    assert all(each in player.text("#dialog") for each in ("side wins", "In all", "Successes", "The seed was 4."))
    page.click("#dialog >> text=Replay the game")
    page.keyboard.press("End")
    page.wait_for_selector("#moment:has-text('Turn')")
    page.keyboard.press("Home")
    page.wait_for_selector("#caption:has-text('A picket hides.')")
    assert (player.text("#show-score b"), page.locator("#log button.line").count()) == ("0", 1)
    player.click_on('.token[data-unit="bob"]')
    assert page.locator("#inspector .stack button").count() == 1  # Ann is still in camp with him


def test_the_map_pans_and_zooms_and_a_drag_is_no_click(player):
    page, start = player.page, player.begin("ridge")
    whole = page.locator(WOOD).bounding_box()
    page.hover(WOOD)
    page.mouse.wheel(0, -200)
    page.wait_for_function(f"() => document.querySelector('{WOOD}').getBoundingClientRect().width > {whole['width']}")
    near = page.locator(WOOD).bounding_box()
    page.mouse.down()
    page.mouse.move(whole["x"] + whole["width"] / 2 + 30, whole["y"] + whole["height"] / 2)
    page.mouse.up()
    assert page.locator(WOOD).bounding_box()["x"] > near["x"] + 20
    assert player.click("#zoom-all") == start


def test_names_stay_text(player, tmp_path):
    page, rules = player.page, tmp_path / "house.toml"
    rules.write_text(f"[scouts.ann]\nname = '{MARKUP}'\n[board.areas.wood]\nname = '</text>{MARKUP}'\n")
    page.goto(player.address)
    page.get_by_text("Scouts cross a ridge.").click()
    page.set_input_files("#files", rules)
    player.click("#begin")
    assert player.text("#question h2") == f"Move {MARKUP}."
    player.click_on(WOOD)
    player.click_on('.token[data-unit="ann"]')
    assert MARKUP in player.text("#log")
    assert page.locator("img[src=x]").count() == 0
