"""What a hex does, and what blocks a line of sight, as the page shows them."""

import pytest

from tests.web.browsing import sent

pytestmark = pytest.mark.filterwarnings("ignore::areagame.Notice")

BATTLE = b"""
[board.hexes]
replace = true
F5 = "jungle"

[battle]
special-rules = "none"
first = "british"

[battle.units]
replace = true
E5 = { side = "british", kind = "infantry" }
G5 = { side = "german", kind = "infantry" }
E7 = { side = "german", kind = "infantry" }

[cards]
replace = true
firefight = { name = "Firefight", rule = "9.11", text = "Fire.", copies = 20, move = 0 }
"""


def test_a_hex_tells_its_effects_and_a_hidden_enemy_what_hides_it(player):
    player.begin("memoir44", files=[sent("battle.toml", BATTLE)], players={"german": "standard"})
    box = player.page.locator('.place[data-place="F5"]').bounding_box()
    player.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert "Jungle: stops every unit" in player.text("#tip:visible")

    player.click_on('.token[data-unit="inf2"]')
    assert "blocked by the jungle at F5" in player.text("#inspector p.refusal:not(#why)")
    assert player.page.locator('.pointed[data-place="F5"]').count() == 1
    player.click("#inspector .close")
    player.click_on('.place[data-place="F5"]')
    assert "blocks sight" in player.text("#menu:visible")  # it opens when the server has answered
