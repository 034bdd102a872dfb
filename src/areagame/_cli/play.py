"""`areagame play`."""

import tempfile
import warnings
from pathlib import Path
from typing import Annotated

from attrs import evolve

from areagame._cli.output import say_json
from areagame._cli.shared import UNCHANGED, Changes, Json, Players, ScenarioOrSave, Seed, option, players_by_side
from areagame._model.errors import AreagameError, Notice


def play(
    source: ScenarioOrSave,
    sides: Annotated[
        list[str] | None, option("--side SIDE", "The side that you play. Give it twice for two people.")
    ] = None,
    players: Players = None,
    auto: Annotated[bool, option("--auto", "Let bots play every side.")] = False,
    seed: Seed = None,
    changes: Changes = UNCHANGED,
    dice: Annotated[
        str | None, option("--dice auto|mine|manual", "You roll real dice: your side's, or with manual all.")
    ] = None,
    draws: Annotated[
        str | None, option("--draws auto|manual", "With manual, you draw from a real cup or deck.")
    ] = None,
    undo: Annotated[
        str | None, option("--undo free|strict", "With strict, undo stops at a roll, a draw or a secret.")
    ] = None,
    save: Annotated[str | None, option("--save FILE", "Where to keep the game.")] = None,
    force: Annotated[bool, option("--force", "Let --save replace a file that exists.")] = False,
    full_log: Annotated[bool, option("--full-log", "Show every event, and not a digest.")] = False,
    as_json: Json = False,
) -> None:
    """Play in the terminal, or resume a saved game."""
    from areagame._cli.terminal.loop import run
    from areagame._session.assisting import begun_with, hands_for
    from areagame._session.autosave import Autosave, Found
    from areagame._session.seats import HUMAN, arranged
    from areagame._session.session import Session

    found = Found.at(Path(source)) if changes.is_save(source) else None
    game, rules = (evolve(changes, rules=None) if found else changes).game(source, seed, undo), changes.rules
    asked = [*players_by_side(players).items(), *((side, HUMAN) for side in sides or ())]
    seats = arranged(game, asked, found.heading.seats if found else None, auto, files=True)
    hands = hands_for(dice, draws, game.machine.hands, seats, game.rules)
    game = game if found else begun_with(game, dice, draws, seats)
    is_attended = HUMAN in seats.values() or (hands.are_used and not game.over)
    if as_json and is_attended:
        raise AreagameError("--json leaves no room for questions: use it with --auto, and without --dice manual.")
    session = Session(game, seats, Autosave([Path(), Path(tempfile.gettempdir())], found))
    if not (save or is_attended or (found and rules)):
        session.autosave = None
    if found and rules:
        session.change_rules(rules, Path(save) if save else None, force)
    elif save:
        session.keep_in(Path(save), force)
    if hands != game.machine.hands:
        session.change_dice(*hands)
    for notice in session.notices():
        warnings.warn(notice, Notice, stacklevel=1)
    if not as_json:
        run(session, [each.file for each in game.setup.recipe.plugins if each.file], full_log)
        return
    try:
        while not session.game.over:
            session.go_on()
    finally:
        session.keep()
        for notice in filter(None, [*session.notices(), session.trouble]):
            warnings.warn(notice, Notice, stacklevel=1)
    assert game.result is not None
    front = {"scenario": game.scenario, "variants": list(game.variants), "seed": game.seed}
    say_json({**front, **game.result.to_dict(), "events": [event.to_dict() for event in game.events]})
