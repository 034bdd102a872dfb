"""The terminal itself: width, colour, pipes, real signals, and text that must stay text."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from areagame._cli.terminal.loop import SECONDS_TO_READ
from tests.cli.running import BUNDLED, RIDGE, kept, ridge, run, written

AREAGAME = [sys.executable, "-m", "areagame"]


@pytest.mark.parametrize("scenario", BUNDLED)
def test_each_game_is_played_through_a_pipe_in_80_plain_columns(scenario):
    looks = ["?", "s", "orders", "more", "why", "hint", "rule", "odds", "score", "log"]
    typed = [*looks, *["bot"] * 5, *["bot phase"] * 4, *looks, "undo", "bot game"]

    ran = run("play", scenario, "--seed", 1, "--save", "game.toml", typed=typed)

    assert (ran.status, ran.err) == (0, "")
    assert "in all" in ran.after("bot game")
    assert "The plugin" not in ran.out
    for out in (ran.out, run("rules", scenario).out):
        assert [line for line in out.splitlines() if len(line) > 80 or not line.isprintable()] == []


def test_what_a_file_says_is_neither_markup_nor_control():
    house = written("house.toml", r'scouts.ann.name = "[bold]A{0}nn[/x] :smile: \u001b[2J\u009b\r\u0007"')

    ran = ridge("1", "s", "look ann", "log all", "orders", "hint", "bot game", options=["--rules", house])

    assert "Move [bold]A{0}nn[/x] :smile:" in ran.words
    assert all(line.isprintable() for line in ran.out.split("\n"))


def test_what_is_typed_cannot_steer_the_terminal():
    assert "\x1b" not in ridge("\x1b[2J").out + run("play", "\x1b[2J").err


def test_output_that_only_takes_ascii_and_a_reader_who_leaves_early_end_quietly():
    house = written("house.toml", 'scouts.ann.name = "Zoë"\nparameters.last-turn = 50')
    command = [*AREAGAME, "play", RIDGE, "--rules", house, "--save", "game.toml"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    with subprocess.Popen(command, env={**os.environ, "PYTHONIOENCODING": "ascii"}, **pipes) as child:
        assert any(b"Move Zo?" in line for line in child.stdout)
        child.stdout.close()
        child.stdin.write(b"1\n")
        child.stdin.close()
        assert child.stderr.read() == b""

    assert not kept().over


def read_until(terminal, sign):
    seen = b""
    while sign not in seen:
        assert select.select([terminal], [], [], 120)[0], seen
        seen += os.read(terminal, 4096)
    return seen


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("setting", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_at_a_real_terminal_ctrl_c_keeps_the_game(setting, is_coloured):
    ours, theirs = os.openpty()
    child = subprocess.Popen(
        [*AREAGAME, "play", RIDGE, "--seed", "2"],
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        env={**os.environ, "TERM": "xterm", **setting},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    try:
        screen = read_until(ours, b"> ")
        time.sleep(2 * SECONDS_TO_READ)
        os.write(ours, b"1\n")
        screen += read_until(ours, b"Move Bob")
        child.send_signal(signal.SIGINT)
        screen += read_until(ours, b"Resume with")
        assert child.wait(120) == 130
    finally:
        child.kill()
        os.close(ours)
        os.close(theirs)

    assert (b"36m" in screen) is is_coloured
    assert b"Traceback" not in screen
    assert kept("ridge-1.toml").decision.unit == "bob"
