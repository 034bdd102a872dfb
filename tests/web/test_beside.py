"""The browser, beside a printed board."""

from pathlib import Path

from tests.web.browsing import kept


def board(player, subject=None):
    player.page.click("#show-beside")
    player.page.wait_for_selector("#own-note")
    if subject:
        player.page.select_option("#subject", subject)


def test_my_own_draws_and_dice_are_asked_for_and_handed_back(player, folder):
    player.begin("ridge", 2, dice="mine", draws="manual")
    assert player.text("#question h2").startswith("Draw from the deck for the blue side")
    for id in ("storm", "*", "wood"):
        player.click(f'#ask [data-id="{id}"]')
    assert player.page.locator("#question .stakes").all_inner_texts()[-1] == "Needs 5 or less (83%)."

    board(player)
    player.page.select_option("#rolling", "auto")
    player.click("#change-dice")

    assert kept(folder).decision.prompt == "Move Bob."
    assert kept(folder).snapshot()["parts"]["cards"]["hands"]["blue"] == ["storm"]


def test_corrections_notes_and_the_report(player, folder):
    player.begin("ridge", 2)
    board(player, "unit:bob")
    player.page.fill('[data-key="units.bob.strength"]', "9")
    player.click('[aria-label="Set strength"]')
    assert "strength" in player.text("#beside-fault")
    player.refused(400)
    player.click("#remove")
    board(player, "gone:bob")
    player.page.fill("#bring-at", "ford")
    player.click("#bring")
    board(player)
    player.page.fill("#own-note", "<b>Bob</b> is back")
    player.click("#add-note")

    board(player)
    with player.page.expect_download() as download:
        player.page.click("#report")

    assert kept(folder).state.units["bob"].place == "ford"
    assert "Note: <b>Bob</b> is back" in player.text("#log")
    assert "&lt;b&gt;Bob&lt;/b&gt; is back" in Path(download.value.path()).read_text()


def test_a_corrected_map_is_shown_in_a_new_save_and_undone(player, folder):
    player.begin("ridge", 2)
    board(player)

    with player.page.expect_event("load"):
        file = {"name": "fix.toml", "mimeType": "text/plain", "buffer": b'[board.areas.wood]\nname = "Copse"'}
        player.page.set_input_files("#new-rules", file)
    player.stamp()

    assert "Copse" in player.page.text_content("#backdrop")
    assert "now kept in ridge-2.toml" in player.text("#toasts")
    assert kept(folder).board.name("wood") == "Wood"
    with player.page.expect_event("load"):
        player.page.click("#undo")
    player.stamp()
    assert "Copse" not in player.page.text_content("#backdrop")
