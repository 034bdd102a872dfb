"""The commands of a person with the printed board beside them: dice, draws, house rules, notes and the report."""

import os
from pathlib import Path

from areagame._cli.output import say, tell
from areagame._cli.terminal.screen import Screen
from areagame._model.errors import AreagameError
from areagame._model.text import listed
from areagame._session import reporting

_FORCE = "--force"


def file_in(typed: str) -> tuple[str, bool]:
    """The file that is named, and whether it is to be replaced whatever it holds."""
    name = typed.removeprefix(f"{_FORCE} ").removesuffix(_FORCE)
    return os.path.expanduser(name.strip().strip("\"'")), name != typed  # noqa: PTH111


def dice(screen: Screen, typed: str) -> None:
    if typed:
        screen.session.change_dice(typed, None)
    else:
        advice = '"dice mine" rolls your side\'s, "dice manual" all, and "dice auto" none.'
        tell(f"{screen.session.game.machine.hands} {advice}")


def draws(screen: Screen, typed: str) -> None:
    if typed:
        screen.session.change_dice(None, typed)
    else:
        advice = '"draws manual" draws from your own cup or deck, and "draws auto" stops that.'
        tell(f"{screen.session.game.machine.hands} {advice}")


def apply(screen: Screen, typed: str) -> None:
    if not (file := file_in(typed)[0]):
        raise AreagameError("Name a house-rule file, or a folder of them: apply FILE")
    screen.session.change_rules([file])


def note(screen: Screen, typed: str) -> None:
    if not typed:
        raise AreagameError("Type your words after it: note TEXT")
    screen.session.note(typed)
    if screen.session.game.over:
        tell("Noted.", "dim")


def report(screen: Screen, typed: str) -> None:
    session, (file, force) = screen.session, file_in(typed)
    stem = str((session.autosave and session.autosave.file) or session.rules.id).removesuffix(".toml")
    written = reporting.report(session.game, Path(file or f"{stem}.html"), side=session.reader, force=force)
    say(f"Wrote {listed(written)}")
