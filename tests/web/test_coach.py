import pytest

import areagame
from tests.coach import stalls
from tests.web.browsing import TWO_PEOPLE, Seat, games_in
from tests.web.test_screens import PHONE, violations


def test_a_player_turns_the_chance_on_reviews_and_plays_on_in_a_new_save(
    seat, address, shared_server, folder, monkeypatch
):
    monkeypatch.setattr("areagame._coach.review.SECONDS", 0.5)
    shared_server[0].state.games = games_in(folder, [stalls.__file__])
    player = seat(address, apart=True, **PHONE)
    page = player.page
    player.begin("stalls")
    assert not page.is_visible("#chance")
    player.click('.option[data-id="red"]')
    player.click('.option[data-id="crooked"]')
    kept = (folder / "stalls-1.toml").read_bytes()

    page.click("#show-coach")
    page.check("#want-chance")
    page.wait_for_selector("#chance:has-text('Expected score')")
    page.click("#review")
    assert "crooked stall" in player.text("#costs .mistake")
    page.evaluate("document.body.style.opacity = 1")
    assert violations(page) == []
    page.click(".play-on")
    page.wait_for_url("**/?game=stalls-2")

    page.wait_for_selector("#toasts :text('The other move was')")
    assert len(areagame.load(folder / "stalls-2.toml", plugins=[stalls.__file__]).history.entries()) == 1
    assert (folder / "stalls-1.toml").read_bytes() == kept


@pytest.mark.parametrize("what", ["chance", "review"])
def test_the_coach_is_silent_under_the_cover(client, what):
    table = Seat(client, players=TWO_PEOPLE)
    assert table.state["reader"] is None

    assert "side at the screen" in table.get(what).json()["error"]
