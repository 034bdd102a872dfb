import doctest
from pathlib import Path
from xml.etree import ElementTree

import pytest

import areagame as ag
from areagame._cli.reference import find_rules, show_rules
from areagame._draw.aid import player_aid
from areagame.testing import check, position

SIEGE = Path(__file__).parents[2] / "examples" / "siege_lanes.py"


def siege(khan, **tracks):
    rules = {id: {"start": start} for id, start in tracks.items()} | {"actions": {"points": 1}}
    box = position(SIEGE, setup=True, rules=[rules])
    box.unit("khan").place = khan
    return box


@pytest.mark.parametrize(("walls", "place"), [(1, "west-gate"), (0, "varn")])
def test_an_army_enters_only_when_the_walls_are_down(walls, place):
    box = siege("west-gate", walls=walls)
    box.run("warlord", choices=["march-khan"])
    assert box.unit("khan").place == place
    assert box.snapshot()["parts"]["tracks"]["at"]["walls"] == 0


@pytest.mark.parametrize(("die", "place"), [(2, "west-gate"), (3, "downs"), (6, "wells")])
def test_a_sally_must_beat_the_armys_strength_and_a_six_drives_it_twice_as_far(die, place):
    box = siege("west-gate")
    box.run("news", draws=["beacons"])
    box.run("council", choices=["khan"], dice=[die])
    assert box.unit("khan").place == place


def test_a_hungry_city_loses_morale():
    box = siege("steppe", stores=0, morale=4)
    box.run("supper")
    assert box.snapshot()["parts"]["tracks"]["at"]["morale"] == 3


def test_a_lane_with_a_gap_is_refused():
    with pytest.raises(ag.AreagameError, match='"varn" is not next to "steppe"'):
        ag.new_game(SIEGE, rules=[{"lanes": {"routes": {"khan": ["steppe", "varn"]}}}])


def test_it_passes_the_check_in_250_lines(tmp_path):
    assert check(SIEGE, games=2, saves=tmp_path).decisions > 20
    assert len(SIEGE.read_text().splitlines()) <= 250


@pytest.mark.parametrize("scenario", [SIEGE, "st-nazaire"])
def test_every_doctrine_and_opponent_is_printed_and_drawn(scenario, capsys):
    rules = ag.new_game(scenario, seed=1).rules
    assert rules.outlines()
    for id, outline in rules.outlines().items():
        show_rules(rules, find_rules(rules, id))
        printed = " ".join(capsys.readouterr().out.split())
        drawn = " ".join(ElementTree.fromstring(player_aid(outline)).itertext())
        assert len({player_aid(outline) for _ in range(4)}) == 1
        for box in outline.boxes:
            assert box.text in printed
            assert box.text.replace(" ", "") in drawn.replace(" ", "")


def test_the_page_on_opponents_runs_as_shown(monkeypatch):
    monkeypatch.chdir(SIEGE.parents[1])
    failed, tried = doctest.testfile("docs/opponents.md", module_relative=False)
    assert tried
    assert not failed


def test_no_rally_saves_a_city_whose_morale_has_reached_0():
    box = position(SIEGE, setup=True, rules=[{"morale": {"start": 1}}])
    box.run("news", draws=["beacons"])
    box.run("council", choices=["thane"], dice=[1])  # a Loss, with three actions left
    assert len(box.decisions) == 1


@pytest.mark.parametrize(
    ("rules", "wrong"),
    [
        ({"news": {"cards": {"beacons": {"advance": ["kahn"]}}}}, "kahn"),
        ({"news": {"cards": {"rats": {"tracks": {"store": -1}}}}}, "store"),
        ({"numbers": {"spirit": {"Stedy": 1}}}, "Stedy"),
    ],
)
def test_a_misspelt_army_track_or_space_is_refused(rules, wrong):
    with pytest.raises(ag.AreagameError, match=wrong):
        ag.new_game(SIEGE, rules=[rules])
