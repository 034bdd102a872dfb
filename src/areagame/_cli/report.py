"""`areagame report`."""

from pathlib import Path
from typing import Annotated

import typer

from areagame._cli.authoring import Force
from areagame._cli.output import say
from areagame._cli.shared import Plugins, is_save, open_game
from areagame._model.errors import AreagameError
from areagame._model.text import listed


def report(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A saved game, finished or not.")],
    file: Annotated[str, typer.Argument(metavar="FILE", help="Its name ends in .md or .html.")],
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Tell an unfinished game as this side knows it.")
    ] = None,
    plugins: Plugins = None,
    force: Force = False,
) -> None:
    """Write an after-action report."""
    from areagame._session import reporting

    if not is_save(save, plugins):
        raise AreagameError(f"{save} is not a saved game. A report is made from the file that `areagame play` keeps.")
    written = reporting.report(open_game(save, plugins=plugins), Path(file), side=side, force=force)
    say(f"Wrote {listed(written)}")
