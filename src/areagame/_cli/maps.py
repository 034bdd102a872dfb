"""`areagame map`: for a board that has no game yet."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from areagame._cli.authoring import Force
from areagame._cli.draw import picture_writer
from areagame._cli.output import say, say_json, tell
from areagame._cli.shared import Json
from areagame._model.errors import fold

if TYPE_CHECKING:
    from areagame.boards import AreaBoard, HexBoard, Tabletop

app = typer.Typer(help="Make, draw and check a map.", no_args_is_help=True, rich_markup_mode=None)

BoardFile = Annotated[Path, typer.Argument(metavar="FILE.toml", help="A file with a [board] table.")]


@app.command()
def draw(
    file: BoardFile,
    picture: Annotated[str, typer.Argument(metavar="FILE.svg", help="Its name ends in .svg or .png.")],
    force: Force = False,
) -> None:
    """Write a board as a picture."""
    import areagame as ag

    write, board = picture_writer(picture, force), _board_in(file)
    empty = ag.Scenario(
        "map",
        "A board alone.",
        title=file.stem,
        board=board,
        rules={"1": "Nothing happens."},
        sides=["player"],
        phases=[ag.Phase("map", "Map", "1", lambda ctx: None)],
        victory=ag.Victory(1, lambda pos: [], lambda pos, scores: (None, "")),
    )
    write(ag.new_game(empty, seed=1)._repr_svg_())


@app.command()
def check(file: BoardFile, as_json: Json = False) -> None:
    """List each place's neighbours, and what is cut off."""
    from areagame.boards import Tabletop

    board = _board_in(file)
    neighbours = {place: [] if isinstance(board, Tabletop) else [*board.adjacent(place)] for place in board.places}
    cut_off = [*board.unreachable()]
    if as_json:
        places = {place: {"name": board.name(place), "neighbours": each} for place, each in neighbours.items()}
        say_json({"places": places, "cut_off": cut_off})
        return
    for place, each in neighbours.items():
        name = "" if fold(board.name(place)) == fold(place) else f" ({board.name(place)})"
        say(f"{place}{name}: {', '.join(each) or 'no neighbours'}")
    say()
    tell(f"Cut off, {len(cut_off)} of {len(neighbours)}: {', '.join(cut_off)}." if cut_off else "Nothing is cut off.")


def _board_in(file: Path) -> "AreaBoard | HexBoard | Tabletop":
    from areagame._content.bare_board import bare_board
    from areagame._content.files import parse_toml, read_text

    return bare_board(parse_toml(read_text(file), str(file)), str(file))
