"""`areagame review`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from areagame._cli.output import say_json
from areagame._cli.shared import Json, Plugins, is_save, open_game
from areagame._model.errors import AreagameError


def review(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A saved game, finished or not.")],
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Whose game. By default the person's.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--from", metavar="N", help="Play on from choice N, in a new save.")
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Review a game: its course, dice against choices, and the costliest choices."""
    from areagame._cli.terminal import coaching
    from areagame._cli.terminal.loop import run
    from areagame._coach.replaying import played_on, side_in_save
    from areagame._session.autosave import Found

    if not is_save(save, plugins):
        raise AreagameError(f"{save} is not a saved game. A review is made from the file that `areagame play` keeps.")
    if as_json and number is not None:
        raise AreagameError("--from starts a game, and --json leaves no room for questions. Give one of them.")
    seats, game = Found.at(Path(save)).heading.seats, open_game(save, plugins=plugins)
    side = side_in_save(game, seats, side)
    if number is not None:
        session = played_on(game, seats, side, number, [Path(), Path(tempfile.gettempdir())])
        run(session, [each.file for each in game.setup.recipe.plugins if each.file], full_log=False)
    elif as_json:
        say_json(coaching.reviewed(game, side).to_dict())
    else:
        coaching.show_review(game, side, save, plugins or ())
