"""The reason behind a line of the log, and the terms that explain themselves."""

from types import SimpleNamespace

import pytest

import areagame
from areagame._session.teaching import reason_for, terms


def line(words):
    kind, *units = words.split()
    return SimpleNamespace(kind=kind, units=tuple(units), text="Because.", phase="fight", facts=dict)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("move car", "Because."),
        ("check car, move car", "Because."),
        ("spotting car ann, fire car ann, defence ann, fire car ann", "Because."),
        ("fire car ann, defence ann, fire car bob", ""),
        ("fire car ann, defence ann, fire ann car", ""),
        ("check car, fire ann car", ""),
        ("move car, fire car ann", ""),
    ],
)
def test_a_bots_reason_covers_its_whole_deed_and_no_other(lines, reason):
    log = [line("reason"), *map(line, lines.split(", "))]

    assert reason_for(log, len(log) - 1) == reason


def test_a_code_is_a_term_only_where_the_places_name_does_not_show_it():
    found = terms(areagame.new_game("st-nazaire", 1).rules)

    assert (found["Z"], "C" in found) == ("On the map: Avant Port.", False)
