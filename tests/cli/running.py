"""Runs the command line in this process."""

import contextlib
import io
from typing import NamedTuple
from unittest import mock

import pytest

from areagame._cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, input=""):
    """`input` is all that is typed. After it the input is closed."""
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.StringIO(input)),
        pytest.raises(SystemExit) as ending,
    ):
        main([str(each) for each in arguments])
    return Ran(ending.value.code or 0, out.getvalue(), err.getvalue())
