"""`areagame play`."""

from typing import Annotated, Any

import typer

from areagame._cli.output import say_json
from areagame._cli.shared import (
    Json,
    Players,
    Plugins,
    Rules,
    ScenarioOrSave,
    Seed,
    Variants,
    is_save,
    open_game,
    players_by_side,
)
from areagame._model.errors import AreagameError


def play(
    source: ScenarioOrSave,
    sides: Annotated[
        list[str] | None,
        typer.Option("--side", metavar="SIDE", help="The side that you play. Give it twice for two people."),
    ] = None,
    players: Players = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let bots play every side.")] = False,
    seed: Seed = None,
    variants: Variants = None,
    rules: Rules = None,
    plugins: Plugins = None,
    dice: Annotated[
        str | None, typer.Option("--dice", metavar="auto|manual", help="With manual, you roll real dice.")
    ] = None,
    undo: Annotated[
        str | None,
        typer.Option("--undo", metavar="free|strict", help="With strict, undo stops at a roll, a draw or a secret."),
    ] = None,
    save: Annotated[str | None, typer.Option("--save", metavar="FILE", help="Where to keep the game.")] = None,
    full_log: Annotated[bool, typer.Option("--full-log", help="Show every event, and not a digest.")] = False,
    as_json: Json = False,
) -> None:
    """Play in the terminal, or resume a saved game."""
    from areagame._cli.terminal.autosave import Autosave
    from areagame._cli.terminal.loop import run
    from areagame._cli.terminal.seats import Seats
    from areagame._cli.terminal.sitting import Sitting

    modes: dict[str, Any] = {"dice": dice, "undo": undo}  # new_game checks their spelling
    game = open_game(source, seed, variants, rules, plugins, **modes)
    resumed = source if is_save(source, plugins) else None
    seats = Seats.arranged(game, sides or [], players_by_side(players), auto, resumed)
    is_attended = bool(seats.people) or (game._machine.setup.manual and not game.over)
    if as_json and is_attended:
        raise AreagameError("--json leaves no room for questions: use it with --auto, and without --dice manual.")
    autosave = Autosave(game, seats, save, resumed) if save or is_attended else None
    sitting = Sitting(game, seats, autosave, full_log, resumed is not None)
    if not as_json:
        run(sitting)
        return
    try:
        while not game.over:
            sitting.let_bot_answer()
    finally:
        sitting.keep()
    assert game.result is not None
    front = {"scenario": game.scenario, "variants": list(game.variants), "seed": game.seed}
    say_json({**front, **game.result.to_dict(), "events": [event.to_dict() for event in game.events]})
