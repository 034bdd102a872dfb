"""At a keyboard, no input acts on a screen that has only just appeared."""

from types import SimpleNamespace

import pytest

from areagame._cli.terminal import keyboard
from tests.cli.running import Keys, kept, ridge

BOTH = ("--side", "blue", "--side", "red")


@pytest.fixture
def at_keyboard(monkeypatch):
    """Plays with lines that each come so many seconds after their prompt."""

    def play(*timed, options=()):
        clock = iter([moment for _, seconds in timed for moment in (0, seconds)])
        monkeypatch.setattr(keyboard, "time", SimpleNamespace(monotonic=lambda: next(clock, 0)))
        monkeypatch.setattr(Keys, "isatty", lambda keys: True)
        return ridge(*(text for text, _ in timed), options=options)

    return play


@pytest.mark.parametrize("early", ["1", "wood", "b"])
def test_an_answer_that_is_typed_ahead_takes_no_option(at_keyboard, early):
    ran = at_keyboard(("1", 5), (early, 0), (early, 0.1))

    assert "is not taken" in ran.words
    assert kept().decision.unit == "bob"


def test_a_command_may_be_typed_ahead(at_keyboard):
    at_keyboard(("1", 5), ("undo", 0))

    assert kept().decision.unit == "ann"


@pytest.mark.parametrize(
    "slips",
    [[("", 0.15)], [("", 0.5), *[("", 0.03)] * 40], [("1", 3)]],
    ids=["double-enter", "enter-held-down", "an-answer"],
)
def test_only_an_enter_that_is_meant_lifts_the_cover(at_keyboard, slips):
    until_covered = [("", 2), ("ford", 2), ("", 2)]

    assert "blue draws storm" not in at_keyboard(*until_covered, *slips, options=BOTH).words
    assert "blue draws storm" in at_keyboard(*until_covered, *slips, ("", 2), options=[*BOTH, "--force"]).words
