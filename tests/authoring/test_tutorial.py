"""Follows docs/tutorial.md as a reader would: adds each block to its file, and runs each command."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.cli.running import run

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def output_of(command):
    program, *arguments = shlex.split(command)
    if program == "python":
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
        status, out = done.returncode, done.stdout + done.stderr
    else:
        status, *outputs = run(*arguments)
        out = "".join(outputs)
    assert status == 0, f"{command}\n{out}"
    return out


def add(block):
    file = Path(block.split()[1])
    above, *declaration = (file.read_text("utf-8") if file.exists() else "").partition("CONVOY = ag.Scenario(")
    file.write_text("".join([above, block, "\n", *declaration]), encoding="utf-8")


def test_every_step_works_and_prints_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    commands = 0
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", TUTORIAL.read_text(encoding="utf-8")):
        if language != "console":
            add(block)
            continue
        for session in re.split(r"(?m)^\$ ", block)[1:]:
            command, *shown = session.splitlines()
            out = output_of(command if shown else re.sub(r"--games \d+", "--games 4", command))
            assert [line for line in shown if line not in out] == [], out
            commands += 1

    assert commands == TUTORIAL.read_text(encoding="utf-8").count("\n$ ") > 0
