"""The table teaches, and plays only what was meant. In a real browser."""

import pytest

import areagame
from tests.session.guided import guided_in
from tests.web.browsing import WOOD, games_in

STAY = '.option[data-id="pass"]'


@pytest.fixture
def pupil(player, shared_server, folder, tmp_path):
    shared_server[0].state.games = games_in(folder, [guided_in(tmp_path)])
    return player


def test_a_briefing_terms_and_a_first_time_note(pupil):
    page = pupil.page
    pupil.begin("ridge")
    page.keyboard.press("b")
    page.check("#dialog input")
    page.reload()
    assert "Hold the ridge by round 6." in pupil.text("#dialog[open]")
    page.click("#dialog >> text=Close")
    assert (pupil.text("#heading"), pupil.text("#show-score").strip()) == ("Round 1 of 6, Marches", "Blue 0 of 3")
    page.hover("#note abbr")
    assert pupil.text("#gloss") == "volley: All the picket's rifles at once."
    pupil.click(STAY)
    assert page.locator("#note").count() == 0


def test_an_enemy_move_is_an_arrow_and_can_be_asked_why_and_a_refusal_says_why(pupil):
    page = pupil.page
    pupil.begin("ridge")
    pupil.click_on('.place[data-place="ridge"]')
    assert pupil.text("#menu .refusal") == "Ann cannot reach ridge in one step (2)."
    pupil.click(STAY)
    pupil.click(STAY)
    assert page.locator(".arrow").count() == 1
    assert all(each in pupil.text("#log") for each in ("You chose: Stay (Ann).", "prowls", "The only choice: Wait."))
    pupil.click(".line:has-text('sniffs') .why")
    assert page.locator(".facts .dice svg").count() == 1
    page.click("#show-sheets")
    page.locator("#dialog").get_by_role("button", name="Fox").first.press("Enter")
    page.click(".deed:has-text('prowls') summary")
    assert "Ridge → Ford" in pupil.text(".deed[open]")


def test_a_click_that_closes_a_card_moves_nobody(player):
    start = player.begin("ridge")
    player.click_on('.token[data-unit="bob"]')
    assert player.click_on(WOOD) == start
    assert player.click("#menu .option") != start


def test_on_a_table_a_marker_asks_a_card_closes_and_a_point_is_typed(player, folder):
    game, page = areagame.new_game("iron-coast", 3), player.page
    while not (game.decision.anywhere and any(each.id == "demolish-pump-house" for each in game.decision.options)):
        game.choose(areagame.player("standard")(game.view(game.decision.side)))
    folder.mkdir(exist_ok=True)
    game.save(folder / "charge.toml")
    start = player.open("charge")
    player.click_on('.token[data-key^="marker:"][data-key*="Pump house"]')
    assert "Blow up the Pump house" in player.text("#menu:visible")
    player.click_on("#over .focus")
    unit = page.locator("#over .focus").bounding_box()
    page.mouse.click(unit["x"] - 40, unit["y"] - 40)
    assert (player.stamp(), page.is_visible("#inspector")) == (start, False)
    place = next(each.places[-1] for each in game.decision.options if each.id.startswith("toward"))
    page.keyboard.type(f"p{place}\n")
    assert player.stamp() != start


def test_in_a_playback_the_score_waits_and_cancel_works(player):
    page = player.page
    player.begin("ridge", seed=14)  # Bob reaches the ridge unhurt
    page.click("#show-orders")
    player.click("text=Bob: take the ridge")
    player.click(STAY)
    page.evaluate("document.querySelector('#speed').selectedOptions[0].value = 600000")
    page.click('.option[data-id="wood"]')
    page.wait_for_selector("#caption:has-text('Ann marches')")
    page.click("#show-score")
    assert "Bob" not in player.text("#dialog")
    page.keyboard.press("Escape")
    player.click("#in-force button")
    page.wait_for_selector("#log :text('You cancelled')")
    assert page.locator("#in-force li").count() == 0
    page.click("#show-score")
    assert "Bob on the ridge" in player.text("#dialog")


def test_strict_undo_is_not_offered_past_a_roll(player):
    player.begin("ridge", undo="strict")
    player.click_on(WOOD)
    assert player.page.is_disabled("#undo")
    player.click(STAY)
    player.click(".line:has-text('Ann marches')")
    assert "Undo" not in player.text(".facts")


def test_options_show_their_keys_and_a_hint_takes_the_focus(player):
    page, start = player.page, player.begin("ridge")
    assert page.get_attribute(STAY, "aria-keyshortcuts") == "3"
    page.keyboard.press("h")
    page.wait_for_selector(".hinted:focus")
    page.keyboard.press("Enter")
    assert player.stamp() != start
