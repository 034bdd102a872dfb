"""`areagame report` and `review`: looking back on a saved game."""

import tempfile
from pathlib import Path
from typing import Annotated

from areagame._cli.output import say, say_json
from areagame._cli.shared import Changes, Force, Json, Plugins, argument, option
from areagame._model.errors import AreagameError
from areagame._model.text import listed

Save = Annotated[str, argument("SAVE", "A saved game, finished or not.")]


def report(
    save: Save,
    file: Annotated[str, argument("FILE", "Its name ends in .md or .html.")],
    side: Annotated[str | None, option("--side SIDE", "Tell an unfinished game as this side knows it.")] = None,
    plugins: Plugins = None,
    force: Force = False,
) -> None:
    """Write an after-action report."""
    from areagame._session import reporting

    if not (given := Changes(plugins=plugins)).is_save(save):
        raise AreagameError(f"{save} is not a saved game. A report is made from the file that `areagame play` keeps.")
    written = reporting.report(given.game(save), Path(file), side=side, force=force)
    say(f"Wrote {listed(written)}")


def review(
    save: Save,
    side: Annotated[str | None, option("--side SIDE", "Whose game. By default the person's.")] = None,
    number: Annotated[int | None, option("--from N", "Play on from choice N, in a new save.")] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Review a game: its course, dice against choices, and the costliest choices."""
    from areagame._cli.terminal import coaching
    from areagame._cli.terminal.loop import run
    from areagame._coach.replaying import played_on, side_in_save
    from areagame._session.autosave import Found

    if not (given := Changes(plugins=plugins)).is_save(save):
        raise AreagameError(f"{save} is not a saved game. A review is made from the file that `areagame play` keeps.")
    if as_json and number is not None:
        raise AreagameError("--from starts a game, and --json leaves no room for questions. Give one of them.")
    seats, game = Found.at(Path(save)).heading.seats, given.game(save)
    side = side_in_save(game, seats, side)
    if number is not None:
        session = played_on(game, seats, side, number, [Path(), Path(tempfile.gettempdir())])
        run(session, [each.file for each in game.setup.recipe.plugins if each.file], full_log=False)
    elif as_json:
        say_json(coaching.reviewed(game, side).to_dict())
    else:
        coaching.show_review(game, side, save, plugins or ())
