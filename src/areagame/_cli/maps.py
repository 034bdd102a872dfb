"""`areagame map`: for a board that has no game yet."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from areagame._cli.draw import picture_writer
from areagame._cli.output import say, say_json, tell
from areagame._cli.serve import NoBrowser, Port, run_server
from areagame._cli.shared import Changes, Folder, Force, Json, Plugins, Variants, argument, option
from areagame._model.errors import AreagameError, fold

app = typer.Typer(help="Make, edit, draw and check a map.", no_args_is_help=True, rich_markup_mode=None)

BoardFile = Annotated[Path, argument("FILE.toml", "A file with a [board] table.")]


@app.command()
def edit(
    file: Annotated[Path, argument("FILE.toml", "It is made if need be.")],
    image: Annotated[Path | None, option("--image PICTURE", "A PNG, JPEG or WebP to lay under the map.")] = None,
    scenario: Annotated[
        str | None, option("--scenario ID", "Start from this game's map, and write house rules.")
    ] = None,
    variants: Variants = None,
    plugins: Plugins = None,
    port: Port = 0,
    no_browser: NoBrowser = False,
) -> None:
    """Draw a map, or change one, in the browser."""
    from areagame._content.images import read_image
    from areagame._maps.editing.draft import Draft
    from areagame._maps.editing.showing import next_command
    from areagame._web.editor import editor
    from areagame._web.server import listen, server_of

    if file.suffix.casefold() != ".toml":
        raise AreagameError(f"{file}: the name of a map ends in .toml. A picture goes after --image.")
    if scenario is None and (variants or plugins):
        raise AreagameError("--variant and --plugin need a game: name it with --scenario.")
    with listen(port) as listener:
        draft = Draft(file, None if scenario is None else Changes(variants=variants, plugins=plugins).recipe(scenario))
        if image:
            is_near = image.resolve().is_relative_to(home := file.parent.resolve())
            draft.use_picture(read_image(image), str(image.resolve().relative_to(home)) if is_near else image.name)
        run_server(server_of(editor(draft)), listener, "The editor", f"Save there writes {file}.", no_browser)
    if not draft.is_saved:
        say("Your unsaved changes are kept, and the same command brings them back.")
    elif draft.now.board:
        say(f"Next: {next_command(draft)}")


@app.command("import")
def import_(
    module: Annotated[Path, argument("MODULE", "A .vmod file, or an unpacked buildFile.xml.")],
    folder: Folder,
    board: Annotated[str | None, option("--board NAME", "Which, if it has several.")] = None,
    force: Force = False,
) -> None:
    """Make a board and its counters from a VASSAL module."""
    from areagame._maps.vassal.importing import BOARD, COUNTERS, import_module

    report = import_module(module, folder, board, force)
    for heading, lines in {"Took": report.took, "Left": report.left, "A module cannot tell": report.unknown}.items():
        if lines:
            say(f"{heading}:", "bold")
        for line in lines:
            tell(line, lead="  - ")
    say(f"Wrote {folder / BOARD} and {folder / COUNTERS}. Next:", "bold")
    for command in ("map check", "map edit", "new my-game --map"):
        say(f"  areagame {command} {shlex.quote(str(folder / BOARD))}")


@app.command()
def draw(
    file: BoardFile,
    picture: Annotated[str, argument("FILE.svg", "Its name ends in .svg or .png.")],
    force: Force = False,
) -> None:
    """Write a board as a picture."""
    from areagame._content.bare_board import bare_board
    from areagame._content.images import with_images_stored
    from areagame._draw.page import board_svg

    write = picture_writer(picture, force)
    board = bare_board(with_images_stored(_data_in(file), file.parent, str(file)), str(file))
    write(board_svg(board, file.name))


@app.command()
def check(file: BoardFile, as_json: Json = False) -> None:
    """List each place's neighbours, and what is cut off."""
    from areagame._content.bare_board import bare_board
    from areagame.boards import Tabletop

    board = bare_board(_data_in(file), str(file))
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


def _data_in(file: Path) -> dict[str, Any]:
    from areagame._content.files import parse_toml, read_text

    return parse_toml(read_text(file), str(file))
