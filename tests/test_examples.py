import re
import runpy
from pathlib import Path

import pytest

import areagame

ROOT = Path(__file__).parent.parent
RUN_BY_OTHER_TESTS = {"train_an_agent.py", "minimal.py"}
EXAMPLES = sorted(path for path in (ROOT / "examples").glob("*.py") if path.name not in RUN_BY_OTHER_TESTS)
SMOKE = ROOT / "examples" / "smoke_screen.py"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_runs_and_says_something(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [str(example)])

    runpy.run_path(str(example), run_name="__main__")

    assert capsys.readouterr().out.strip()


def test_the_smoke_screen_is_under_40_lines():
    assert len(SMOKE.read_text(encoding="utf-8").splitlines()) < 40


def test_the_smoke_screen_works_once_and_stacks_with_both_bundled_variants():
    game = areagame.new_game("st-nazaire", seed=1, variants=["no-bombing-raid", "u-593", SMOKE])
    asked = []

    def lay_smoke_on_the_second_turn(view):
        if view.decision.kind != "smoke":
            return areagame.player("standard")(view)
        asked.append(view.turn)
        return "smoke" if view.turn == 2 else "pass"

    areagame.play(game, {"british": lay_smoke_on_the_second_turn})

    assert asked == [1, 2]
    assert {event.turn for event in game.events if "+2 smoke" in event.text} == {2}
    assert {"16.1", "16.2"} <= {event.rule for event in game.events}


def test_the_variant_on_the_variants_page_changes_late_demolitions_only(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "variants.md").read_text(encoding="utf-8"), re.S)
    plugin = tmp_path / "wet_fuses.py"
    plugin.write_text(code, encoding="utf-8")
    game = areagame.new_game("st-nazaire", seed=1, variants=[plugin])

    areagame.play(game)

    rolls = [event for event in game.events if event.kind == "attack" and event.rule in ("12.3", "12.6")]
    assert {event.turn >= 10 for event in rolls} == {True, False}
    assert all(("+1 wet fuses" in event.text) == (event.turn >= 10) for event in rolls)


def test_the_readme_plays_a_raid_to_its_score(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.S)

    exec(code, {})

    printed = capsys.readouterr().out
    assert "to hit" in printed
    assert "The British score" in printed


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.stem)
def test_a_page_links_only_to_files_that_exist(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))

    assert [link for link in links if not (page.parent / link).exists()] == []
