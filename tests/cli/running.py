"""Runs the command line in this process."""

import contextlib
import io
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import areagame
from areagame._cli import main

RIDGE = str(Path(__file__).parents[1] / "core" / "toy.py")
BUNDLED = ("st-nazaire", "iron-coast", "chariot", "memoir44", "night-drop")
BUNDLED_VARIANTS = [
    tuple(point.name.split(".")) for point in entry_points(group="areagame.variants") if point.dist.name == "areagame"
]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its line breaks and columns."""
        return " ".join(self.out.split())

    def after(self, typed):
        """What was printed between the first prompt at which this was typed and the next."""
        _, found, rest = self.out.partition(f"> {typed}\n")
        assert found, self.out
        return " ".join(f"\n{rest}".partition("\n> ")[0].split())


class Keys(io.StringIO):
    """Typed lines, in which ^C stands for that key."""

    def readline(self, *limit):
        line = super().readline(*limit)
        if line == "^C\n":
            raise KeyboardInterrupt
        return line


def run(*arguments, typed=()):
    """`typed` is every line that is typed. After them the input is closed."""
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", Keys("".join(f"{line}\n" for line in typed))),
        pytest.raises(SystemExit) as ending,
    ):
        main([str(each) for each in arguments])
    return Ran(ending.value.code or 0, out.getvalue(), err.getvalue())


def ridge(*typed, options=()):
    """Plays the blue side of the small game, and keeps it in game.toml."""
    return run("play", RIDGE, "--seed", 2, "--save", "game.toml", *options, typed=typed)


def kept(file="game.toml", plugins=()):
    return areagame.load(file, plugins=[RIDGE, *plugins])


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name
