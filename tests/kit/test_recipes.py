"""The page of recipes is one game."""

import re
from pathlib import Path

from areagame.testing import check

PAGE = (Path(__file__).parents[2] / "docs" / "kit.md").read_text(encoding="utf-8")


def test_the_recipes_make_a_game_that_passes_the_check_and_uses_every_rule(tmp_path):
    for language, suffix in (("python", "py"), ("toml", "toml")):
        blocks = re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)
        (tmp_path / f"recipes.{suffix}").write_text("\n".join(blocks), encoding="utf-8")

    report = check(tmp_path / "recipes.py", variants=["night"], games=4, saves=tmp_path)

    assert report.cited == {str(rule) for rule in range(1, 11)}
