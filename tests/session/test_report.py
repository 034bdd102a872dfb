import pytest

import areagame
from areagame import AreagameError
from tests.core import toy

NOTE = "<script>alert(1)</script> *bold* | [a](b)\n# title"


@pytest.fixture
def game():
    """Ann takes the ridge, and Bob falls in the wood on turn 2."""
    game = areagame.new_game(toy, 2, dice="manual", rules=[{"parameters": {"last-turn": 2}}])
    for answer in ("ford", "pass", "wood", "1", "1", "1"):
        game.choose(answer)
    game.correct("units.ann.place", "ridge")
    game.correct("units.ann.place", "camp")
    for answer in ("pass", "pass", "1"):
        game.choose(answer)
    game.note(NOTE)
    game.choose("1")
    assert game.over
    game.note("Afterwards.")
    return areagame.loads(game.dumps(), plugins=[toy])


def test_a_report_tells_the_outcome_the_fates_and_the_notes_as_text(game, tmp_path):
    page, *maps = areagame.report(game, tmp_path / "my raid.md")

    text = page.read_text()
    assert "The Red side wins." in text
    assert "| Bob | Turn 2: Bob is hit. (3) |" in text
    assert "| Ann | In Camp, strength 3. |" in text
    assert "Lost: Bob." in text
    assert (
        "- Turn 2: \\<script\\>alert(1)\\</script\\> \\*bold\\* \\| \\[a\\](b) \\# title\n- Turn 2: Afterwards." in text
    )
    assert "(my%20raid-map-1.svg)" in text
    assert [each.read_text()[:4] for each in maps] == ["<svg", "<svg"]


def test_a_page_holds_its_maps_and_no_markup_of_the_players(game, tmp_path):
    (page,) = areagame.report(game, tmp_path / "raid.html")

    assert "<script" not in page.read_text()
    assert "&lt;script&gt;" in page.read_text()
    assert page.read_text().count('src="data:image/svg+xml') == 2


@pytest.mark.parametrize("edited", ["raid.md", "raid-map-2.svg"])
def test_a_report_replaces_only_its_own_unedited_files(game, tmp_path, edited):
    areagame.report(game, tmp_path / "raid.md")
    areagame.report(game, tmp_path / "raid.md")
    (tmp_path / edited).write_text("Mine.")

    with pytest.raises(AreagameError, match=f"{edited} exists already"):
        areagame.report(game, tmp_path / "raid.md")

    assert (tmp_path / edited).read_text() == "Mine."


def test_a_game_in_progress_keeps_its_secrets(tmp_path):
    game = areagame.new_game(toy, 2)
    game.choose("ford")
    game.note("It is at the ford.", side="red")

    blue, red = (areagame.report(game, tmp_path / f"{side}.md", side=side)[0].read_text() for side in ("blue", "red"))

    assert ("Picket" in blue, "at the ford" in blue) == (False, False)
    assert ("Picket" in red, "at the ford" in red) == (True, True)


def test_a_plan_is_set_against_its_outcome(tmp_path):
    game = areagame.new_game("st-nazaire", 1)
    game.choose(game.decision.options[0])
    game.change_rules([{"board": {"areas": {"222": {"name": "Big pumps"}}}}])

    text = areagame.report(game, tmp_path / "raid.md")[0].read_text()

    assert "| Chant | Primary: 222 Big pumps | Did not get there. |" in text
    assert "Pump house" not in text
