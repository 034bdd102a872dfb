"""The command line."""

import functools
import io
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated

import typer

from areagame._cli import authoring, draw, lookup, maps, play, review, serve, studies, train
from areagame._cli.output import warn
from areagame._cli.shared import gathering, option
from areagame._model.errors import AreagameError, Notice

BAD_INPUT = 2

app = typer.Typer(
    help="A referee for solitaire wargames. Start with: areagame list",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(lookup.list_games)
for _command in (
    play.play,
    serve.serve,
    draw.draw,
    review.report,
    review.review,
    lookup.rules,
    lookup.odds,
    studies.simulate,
    studies.compare,
    studies.sweep,
    studies.sensitivity,
    studies.tune,
    train.train,
    authoring.export,
    authoring.new,
    authoring.check,
):
    app.command()(gathering(_command))
app.add_typer(maps.app, name="map")


def _tell_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"areagame {version('areagame')}")
        raise typer.Exit


_Version = Annotated[bool, option("--version", "Print the version.", callback=_tell_version, is_eager=True)]


@app.callback()
def _options(version: _Version = False) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs a command and exits. Bad input gets a short message on standard error, and the status 2."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # None, if closed from the start
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with warnings.catch_warnings():
        warnings.simplefilter("default", Notice)
        note_once = functools.cache(warn)
        warnings.showwarning = lambda message, *where: note_once(f"Note: {message}")
        try:
            app(arguments, prog_name="areagame")
        except AreagameError as error:
            warn(str(error))
            sys.exit(BAD_INPUT)
