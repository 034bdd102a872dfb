import re
import tomllib
from pathlib import Path

import pytest

import areagame
from areagame._content.layers import without_sources
from areagame._plugins.assembly import build
from areagame._plugins.recipe import recipe_for
from tests.cli.running import BUNDLED, BUNDLED_VARIANTS, RIDGE, run, written
from tests.core.kit import wander


def exported(*arguments):
    assert run("export", *arguments, "parts").status == 0
    return sorted(Path("parts").iterdir())


def story(scenario, **terms):
    game = areagame.new_game(scenario, seed=3, **terms)
    wander(game, decisions=30)
    rules = game.rules  # all that the rest of the game depends on; a repr shows the order of entries too
    printed = repr(rules.components), [(chart.dice, chart.rows, chart.standing) for chart in rules.charts.values()]
    return printed, [event.text for event in game.events], game.snapshot()


def components(scenario, **terms):
    return without_sources(build(recipe_for(scenario, **terms)).data)


@pytest.mark.parametrize("scenario", BUNDLED)
def test_the_files_loaded_back_unchanged_give_the_same_game(scenario):
    assert story(scenario, rules=exported(scenario)) == story(scenario)


@pytest.mark.parametrize(("scenario", "variant"), BUNDLED_VARIANTS)
def test_a_variant_is_exported_with_its_scenario(scenario, variant):
    files = exported(scenario, "--variant", variant)

    assert components(scenario, variants=[variant], rules=files) == components(scenario, variants=[variant])


def test_each_file_serves_alone():
    assert all(story(RIDGE, rules=[file]) == story(RIDGE) for file in exported(RIDGE))


def test_an_entry_deleted_from_a_file_is_gone_from_the_game():
    exported(RIDGE)
    scouts = Path("parts/scouts.toml")
    scouts.write_text(re.sub(r"(?m)^bob = .*$", "", scouts.read_text()))

    assert list(areagame.new_game(RIDGE, rules=[scouts]).state.units) == ["ann"]


def test_house_values_are_marked_and_awkward_text_survives():
    house = written("house.toml", '[scouts."a b.c"]\nname = "Zoë \\"#\\n\\\\"\nstrength = 1\nat = "camp"')

    files = exported(RIDGE, "--rules", house)

    assert components(RIDGE, rules=files) == components(RIDGE, rules=[house])
    source = tomllib.loads(Path("parts/scouts.toml").read_text(encoding="utf-8"))["scouts"]["source"]
    assert source == {"default": "reconstructed", "a b.c": "house"}


def test_nothing_is_written_if_any_file_is_in_the_way():
    Path("parts").mkdir()
    written("parts/tables.toml", "mine")

    assert run("export", RIDGE, "parts").status == 2
    assert [file.read_text() for file in Path("parts").iterdir()] == ["mine"]
