"""Hexes and the measured table as text."""

from pathlib import Path

import pytest

from tests.cli.running import run, written

REARGUARD = Path(__file__).parents[2] / "examples" / "one_file_scenario.py"


def map_of(scenario, *typed, options=()):
    out = run("play", scenario, "--seed", 1, *options, typed=[*typed, "map"]).out
    return out.partition("> map\n")[2].splitlines()


def find(lines, text):
    return next((number, line.index(text)) for number, line in enumerate(lines) if text in line)


@pytest.mark.parametrize("top", ["pointy", "flat"])
def test_a_unit_stands_under_the_name_and_terrain_of_its_hex(top):
    house = written("house.toml", f'board.top = "{top}"')

    lines = map_of(REARGUARD, "correct guard-2 place = E2", options=["--rules", house])

    for name, unit in (("B3b", "guard1"), ("E2w", "guard2"), ("C4", "guard3")):
        line, column = find(lines, name)
        assert find(lines, unit) == (line + 1, column)
    assert "w woods" in " ".join(lines)


def test_a_board_too_wide_for_text_is_drawn_in_a_file():
    lines = map_of(REARGUARD, options=["--rules", written("wide.toml", "board.columns = 40")])

    assert lines[0].startswith("Drawn in rearguard-1.svg")


def test_a_table_of_72_inches_has_a_column_an_inch_and_a_line_for_two():
    lines = map_of("iron-coast", "correct patrol-1 place = 50,44")

    line, column = find(lines, "P1")
    edge, origin = find(lines, "0           12")
    assert (column - origin, edge - 1 - line) == (50, 22)
    assert lines[edge - 1][origin:] == "~" * 72  # the Loire


def test_a_hidden_unit_is_not_on_the_map():
    variant = """
from areagame import About, Phase, hookimpl

def hide(ctx):
    ctx.add(type(ctx.units()[0])(id="spy-9", name="Spy 9", side="pursuit", place="A1", steps=1, hidden=HIDDEN))

@hookimpl
def areagame_about():
    return About("spy", "A spy.", variant_of="rearguard")

@hookimpl
def areagame_setup():
    return [Phase("hide", "Hide", "1", hide)]

@hookimpl
def areagame_secrets():
    return lambda ctx, side: None
"""
    shown = [
        "SPY9" in "".join(map_of(REARGUARD, options=["--plugin", written(f"{h}.py", variant.replace("HIDDEN", h))]))
        for h in ("False", "True")
    ]

    assert shown == [True, False]
