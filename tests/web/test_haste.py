"""No input acts on a screen that has only just appeared. In a real browser."""

import pytest

from tests.web.browsing import TWO_PEOPLE, WOOD, kept

STAY, FORD = '.option[data-id="pass"]', '.option[data-id="ford"]'


def press(player, selector, count=1):
    """With the mouse, whether or not it is ready. A count of 2 is the second click of a double click."""
    box, mouse = player.page.locator(selector).first.bounding_box(), player.page.mouse
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    mouse.down(click_count=count)
    mouse.up(click_count=count)


def try_everything(player, *selectors):
    """Each kind of input, on whatever has come up. Returns the moment that is shown afterwards."""
    for selector in selectors:
        press(player, selector)
    for key in ("Enter", "ArrowDown", "Enter", "Space", "1", "u"):
        player.page.keyboard.press(key)
    return player.stamp()


def test_a_second_input_takes_no_option_that_the_player_never_saw(player, folder):
    player.begin("ridge")
    player.linger()
    player.page.press(STAY, "Enter")
    assert player.stamp() == try_everything(player, STAY, WOOD, "#leave-phase", "#undo")
    assert kept(folder).decision.number == 2


def test_a_second_input_lifts_no_cover(player):
    player.begin("ridge", players=TWO_PEOPLE)
    player.click("#uncover")
    player.linger()
    player.page.press(FORD, "Enter")
    assert player.stamp() == try_everything(player, "#uncover", "#closers .option")
    assert player.text("#cover h2") == "Blue to play"


def test_a_second_input_on_the_cover_takes_no_option_under_it(player, folder):
    player.begin("ridge", players=TWO_PEOPLE)
    player.linger()
    press(player, "#uncover")
    assert player.stamp() == try_everything(player, FORD)
    assert kept(folder).decision.side == "red"


@pytest.mark.parametrize("skipped_on", ["#skip", "#map"])
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_second_click_after_skipping_the_playback_does_nothing(player, skipped_on, is_shared):
    page = player.page
    player.begin("ridge", seed=4, players=TWO_PEOPLE if is_shared else {})
    if is_shared:
        player.click("#uncover")
    else:
        player.click_on(WOOD)
    page.evaluate("document.querySelector('#speed').selectedOptions[0].value = 600000")
    page.click(FORD)
    page.wait_for_selector("#caption p")
    page.wait_for_selector("#ask:not([aria-disabled]) #skip")
    player.linger()
    press(player, skipped_on)
    shown = player.stamp()
    press(player, "#uncover" if is_shared else ".aim", count=2)
    assert try_everything(player, "#closers .option") == shown
    assert page.is_visible("#cover") == is_shared


@pytest.mark.parametrize("key", ["Enter", "Space", "1"])
def test_a_held_key_is_one_input_however_long_it_is_held(player, folder, key):
    player.begin("ridge")
    player.page.focus(FORD)
    for _ in range(4):
        player.page.keyboard.down(key)
        player.stamp()
    player.page.keyboard.up(key)
    player.stamp()
    assert kept(folder).decision.number == 2


def test_a_double_click_is_one_move_however_slow(player, folder):
    player.begin("ridge")
    for count in (1, 2):
        press(player, STAY, count)
        player.stamp()
    assert kept(folder).decision.number == 2


def test_a_button_pressed_before_the_screen_came_does_not_act_when_it_is_let_go(player, folder):
    page = player.page
    player.begin("ridge")
    page.hover("#leave-phase")
    page.mouse.down()
    page.evaluate("document.querySelector('.option[data-id=pass]').click()")
    player.stamp()
    page.mouse.up()
    player.stamp()
    assert kept(folder).decision.number == 2


def test_as_shipped_a_screen_is_ready_after_half_a_second(player, folder):
    page = player.page
    player.begin("ridge")
    page.evaluate("document.documentElement.style.removeProperty('--fresh')")
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--fresh')") == "500ms"
    player.click(STAY)
    player.click(STAY)  # which waits until the button says that it is ready
    assert kept(folder).decision.number == 3
