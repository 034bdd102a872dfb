"""`areagame export`, `new` and `check`."""

from pathlib import Path
from typing import Annotated

import typer

from areagame._cli.output import say, say_json, tell
from areagame._cli.shared import UNCHANGED, Changes, Folder, Force, Json, Scenario, argument, option
from areagame._model.errors import AreagameError

FAULTS_FOUND = 1


def export(scenario: Scenario, folder: Folder, changes: Changes = UNCHANGED, force: Force = False) -> None:
    """Write the components as house-rule files to edit."""
    from areagame._cli.exporting import files_of, with_house_marked
    from areagame._content.outputs import Output, is_ours, made_folder
    from areagame._plugins.assembly import build

    recipe = changes.recipe(scenario)
    data = with_house_marked(build(recipe).data, build(recipe).as_printed().data)
    files = files_of(data, " + ".join(map(str, recipe.plugins)))
    outputs = {name: Output(made_folder(folder) / name, "components file", force) for name in files}
    for name, text in files.items():
        outputs[name].write(text)
    for file in folder.glob("*.toml"):  # the rest of an earlier export would be read as part of this one
        if file.name not in files and is_ours(file, "components file"):
            file.unlink()
    for name in files:
        say(str(folder / name))
    tell("Edit them, and give one or their whole folder to a command with --rules.")


def new(
    name: Annotated[str, argument("NAME", "The scenario's id, and the folder's name.")],
    like: Annotated[
        str, option("--like EXAMPLE", "The game to start from: area-impulse, siege-lanes or hex-and-counter.")
    ] = "smugglers",
    board: Annotated[Path | None, option("--map FILE.toml", "Play on this board, with the counters beside it.")] = None,
    force: Force = False,
) -> None:
    """Start a plugin project: a small, whole game to change."""
    from areagame._cli.map_scaffold import project_on_map
    from areagame._cli.scaffold import project_files
    from areagame._content.outputs import made_folder, write_file

    if board and like != "smugglers":
        raise AreagameError("Give --like or --map, not both: each example has its own map.")
    files, folder = project_on_map(name, board) if board else project_files(name, like), Path(name)
    if not force and (folder.exists() or folder.is_symlink()):
        raise AreagameError(f"{name} exists already, and is left as it is. Choose another name, or give --force.")
    for file, text in files.items():
        made_folder((folder / file).parent)
        write_file(folder / file, text)
    tell(f"Made ./{name}. Its README.md says what is where. Next:")
    for command in (f"python -m pip install -e ./{name}", f"areagame play {name}", f"areagame check {name}"):
        say(f"  {command}")
    say("Once it is installed, areagame serve offers it in the browser too.")


def check(
    scenario: Scenario,
    games: Annotated[int, option("--games N", "How many games to play.")] = 12,
    seed: Annotated[int, option("--seed N", "The first game's seed.")] = 1,
    changes: Changes = UNCHANGED,
    saves: Annotated[str | None, option("--saves DIR", "For the saves that repeat faults.")] = None,
    as_json: Json = False,
) -> None:
    """Play seeded games, and report a plugin's faults."""
    from areagame.testing._check import examine

    report = examine(changes.recipe(scenario), games, seed, saves)
    if as_json:
        say_json(report.to_dict())
    else:
        say(str(report))
    if report.faults:
        raise typer.Exit(FAULTS_FOUND)
