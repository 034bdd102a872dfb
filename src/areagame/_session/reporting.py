"""Writing an after-action report to its files."""

import os
from pathlib import Path

from areagame._content.outputs import Output
from areagame._draw.documents import Block, Picture, as_html, as_markdown
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, blamed_on
from areagame._session.after_action import AfterAction


def report(game: Game, path: str | os.PathLike[str], *, side: str | None = None, force: bool = False) -> list[Path]:
    """Writes an after-action report as one `.html` page, or as `.md` with its maps beside it. Returns the files.

    A game that is not over is told as `side` knows it: by default the only side that decides, or else an onlooker.
    Without `force` it replaces only an earlier report that nobody has edited.
    """
    file = Path(path)
    if file.suffix.casefold() not in (".md", ".html"):
        raise AreagameError(f"{file}: the name of a report ends in .md or .html.")
    output, blocks = Output(file, "after-action report", force), contents(game, side)
    if file.suffix.casefold() == ".html":
        output.write(as_html(blocks))
        return [file]
    pictures = [block for block in blocks if isinstance(block, Picture)]
    maps = [file.with_name(f"{file.stem}-map-{number + 1}.svg") for number in range(len(pictures))]
    for each, picture in zip([Output(name, "picture", force) for name in maps], pictures, strict=True):
        each.write(picture.svg)
    output.write(as_markdown(blocks, [name.name for name in maps]))
    return [file, *maps]


def contents(game: Game, side: str | None) -> list[Block]:
    reader = game.view(side).side or (game.sides[0] if len(game.sides) == 1 else None)
    with blamed_on(game.scenario, "to show the game"):
        return AfterAction(game, reader).blocks()
