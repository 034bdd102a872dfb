"""The commands of a person with the printed board beside them: dice, draws, house rules, notes and the report."""

from pathlib import Path

from areagame._cli.output import say, tell
from areagame._cli.terminal.screen import Screen
from areagame._model.errors import AreagameError
from areagame._model.text import listed
from areagame._session import reporting


def dice(screen: Screen, typed: str) -> None:
    if typed:
        screen.session.change_dice(typed, None)
    _tell_of_hands(screen, typed, '"dice mine" rolls your side\'s, "dice manual" all, and "dice auto" none.')


def draws(screen: Screen, typed: str) -> None:
    if typed:
        screen.session.change_dice(None, typed)
    _tell_of_hands(screen, typed, '"draws manual" draws from your own cup or deck, and "draws auto" stops that.')


def _tell_of_hands(screen: Screen, typed: str, advice: str) -> None:
    if not typed:
        tell(f"{screen.session.game.machine.hands} {advice}")


def apply(screen: Screen, file: str) -> None:
    if not file:
        raise AreagameError("Name a house-rule file, or a folder of them: apply FILE")
    screen.session.change_rules([file])


def note(screen: Screen, typed: str) -> None:
    if not typed:
        raise AreagameError("Type your words after it: note TEXT")
    screen.session.note(typed)
    if screen.session.game.over:
        tell("Noted.", "dim")


def report(screen: Screen, file: str, force: bool) -> None:
    session = screen.session
    stem = str((session.autosave and session.autosave.file) or session.rules.id).removesuffix(".toml")
    written = reporting.report(session.game, Path(file or f"{stem}.html"), side=session.reader, force=force)
    say(f"Wrote {listed(written)}")
