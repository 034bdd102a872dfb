"""The start page in a real browser: setting a game up, the player's files, and the list of saves."""

import pytest

import areagame
from tests.web.browsing import RIDGE, WOOD, kept

SHORT, STRONG = b"[parameters]\nlast-turn = 3\n", b"[scouts.ann]\nname = 'Eve'\n"
M44 = b'{"board": {"type": "STANDARD", "hexagons": []}}'


@pytest.fixture
def page(player):
    player.page.goto(player.address)
    player.page.get_by_text("Scouts cross a ridge.").click()
    return player.page


def pick(page, files, box="#files"):
    page.set_input_files(box, [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()])


def listed(page, count):
    page.wait_for_function("(count) => document.querySelectorAll('#file-list li').length === count", arg=count)
    return page.locator("#file-list b").all_text_contents()


def test_the_start_page_begins_a_game_as_it_was_set_up_and_lists_it(player, folder, tmp_path):
    page, rules = player.page, tmp_path / "house.toml"
    rules.write_text("[parameters]\nlast-turn = 3\n", encoding="utf-16")
    page.goto(player.address)
    page.get_by_text("Scouts cross a ridge.").click()
    page.select_option("select[name=red]", "random")
    page.set_input_files("#files", rules)
    page.fill("#seed", "7")
    page.check("#own-dice")
    player.click("#begin")
    assert player.text("#heading") == "Turn 1 of 3, Marches"
    assert areagame.load(folder / "ridge-1.toml", plugins=[RIDGE]).seed == 7
    player.click_on(WOOD)
    assert player.text("#question h2") == "Roll 1d6 for Ann's march."
    page.keyboard.press("6")
    stamp = player.stamp()
    assert "Ann marches: 6. Now in camp." in player.text("#log")
    page.click("#home")
    assert player.click("#saves a") == stamp


def test_each_pick_adds_to_the_files_and_each_can_be_removed(player, page):
    pick(page, {"house.toml": SHORT})
    pick(page, {"house.toml": STRONG, "long.toml": b"[parameters]\nlast-turn = 9\n"})
    pick(page, {"house.toml": SHORT})
    assert listed(page, 3) == ["house.toml", "house (2).toml", "long.toml"]
    page.get_by_label("Remove long.toml").click()
    player.click("#begin")
    assert (player.text("#heading"), player.text("#question h2")) == ("Turn 1 of 3, Marches", "Move Eve.")


def test_a_double_click_removes_one_file(page):
    pick(page, {"a.toml": SHORT, "b.toml": STRONG})
    page.get_by_label("Remove a.toml").dblclick()
    assert listed(page, 1) == ["b.toml"]


@pytest.mark.parametrize("mended", [False, True])
def test_a_refused_file_bars_the_start_and_takes_no_other_with_it(player, page, folder, mended):
    pick(page, {"good.toml": STRONG, "bad.toml": b"[parameters]\nlast-tern = 3\n"})
    assert "parameters.last-tern" in player.text(".refused:has(b:text-is('bad.toml'))")
    assert page.is_disabled("#begin")
    page.press("#seed", "Enter")
    if mended:
        pick(page, {"bad.toml": SHORT})
    else:
        page.get_by_label("Remove bad.toml").click()
    player.click("#begin")
    assert player.text("#heading") == f"Turn 1 of {3 if mended else 6}, Marches"
    assert player.text("#question h2") == "Move Eve."
    assert [each.name for each in folder.iterdir()] == ["ridge-1.toml"]
    player.refused(400)


def test_files_stay_when_another_game_is_chosen_and_bar_one_that_they_do_not_fit(player, page):
    pick(page, {"eve.toml": STRONG})
    page.check("input[value=night-drop]")
    assert "eve.toml" in player.text(".refused")
    assert page.is_disabled("#begin")
    page.check("input[value=ridge]")
    player.click("#begin")
    assert player.text("#question h2") == "Move Eve."
    player.refused(400)


def test_a_file_in_the_wrong_box_is_told_what_it_is_under_its_own_name(player, page):
    save = f"# Played by: blue=human\n# Stands at: Turn 1\n{areagame.new_game(RIDGE, 1).dumps()}".encode()
    for name, content, kind in (("Bob's raid.toml", save, "saved game"), ("pegasus.m44", M44, "memoir44")):
        pick(page, {name: content})
        assert kind in player.text(f'.refused:has(b:text-is("{name}")) p')
        page.get_by_label(f"Remove {name}").click()
    wrong = {"a.m44": (M44, "memoir44"), "cut.toml": (save[:700], "cut off"), "house.toml": (SHORT, "House rules")}
    for name, (content, kind) in wrong.items():
        pick(page, {name: content}, "#save-file")
        assert kind in player.text(f"#save-fault:has-text('{name}: ')")
    assert ".upload" not in page.content()
    player.refused(400)


def test_a_save_of_any_name_is_opened_renamed_and_deleted(player, folder):
    page, game = player.page, areagame.new_game(RIDGE, 1)
    for name in ("Bob's raid.toml", "game #2.toml", "LOUD.TOML"):
        game.save(folder / name)
        page.goto(player.address)
        player.click(f'#saves a:has-text("{name}")')
        assert player.text("#kept") == f"Saved in {name}"
    page.goto(player.address)
    page.get_by_label("Rename game #2.toml").click()
    for name in ("Bob's raid", "100% & more"):
        page.get_by_label("New name").fill(name)
        page.keyboard.press("Enter")
        assert "Bob's raid.toml exists already" in player.text("#toasts p")
    page.wait_for_selector("#saves a:has-text('100% & more.toml')")

    page.get_by_label("Delete LOUD.TOML").dblclick()
    page.keyboard.press("Enter")  # neither answers the question with yes
    page.get_by_label("Delete Bob's raid.toml").click()
    assert "Delete it for good?" in player.text("#saves")
    page.click("#saves .danger")
    page.wait_for_selector("#saves a:has-text('Bob')", state="detached")
    assert {each.name for each in folder.iterdir()} == {"100% & more.toml", "LOUD.TOML"}
    assert kept(folder, "100% & more").dumps() == game.dumps()
    player.refused(400)
