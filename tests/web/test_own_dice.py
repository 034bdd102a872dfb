"""The player's own dice, in a real browser."""

import pytest

from tests.web.browsing import WOOD, kept, sent

D10S = b'[tables.volley]\ndice = "2d10"\n[tables.volley.rows]\n"2-5" = "hit"\n"6-20" = "miss"\n'


def face(number):
    return f'.faces [data-id="{number}"]'


def at_the_volley(player, **setup):
    player.begin("ridge", dice="manual", **setup)
    player.click_on(WOOD)
    player.click(face(1))
    player.click('.option[data-id="pass"]')
    assert player.text("#question h2").startswith("Roll 2d")


def entered(player):
    return player.page.locator("#entered b").all_text_contents()


def volley(player, folder):
    player.stamp()
    return next(event.dice for event in kept(folder).events if event.kind == "attack")


def test_a_quick_second_click_on_the_same_face_is_the_second_die(player, folder):
    at_the_volley(player)
    player.linger()
    player.page.dblclick(face(3))
    assert volley(player, folder) == (3, 3)


def test_the_dice_entered_so_far_are_shown_and_can_be_taken_back_or_made_up(player, folder):
    at_the_volley(player)
    assert entered(player) == ["?", "?"]
    for back in (lambda: player.page.keyboard.press("Backspace"), lambda: player.click("#undo")):
        player.click(face(4))
        assert entered(player) == ["4", "?"]
        back()
        assert entered(player) == ["?", "?"]
    player.click(face(5))
    player.click("text=Roll the rest for me")
    assert volley(player, folder)[0] == 5


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("103", (10, 3)), ("1\n10", (1, 10)), ("7\n0\n", (7, 10)), ("1 1 ", (1, 1)), ("15 22", (2, 2)), ("3+3", (3, 3))],
)
def test_a_d10_is_typed_as_it_is_read(player, folder, typed, dice):
    at_the_volley(player, files=[sent("d10.toml", D10S)])
    player.page.keyboard.type(typed)
    assert volley(player, folder) == dice
    assert player.text("#question h2") == "Move Ann."


def test_a_die_that_comes_before_its_question_is_refused_aloud(player):
    player.begin("ridge", dice="manual")
    player.linger()
    asked = player.click_on(WOOD)
    player.page.keyboard.press("3")
    assert (player.stamp(), entered(player)) == (asked, ["?"])
    assert "That die was not taken" in player.text("#toasts")
