"""Keeping the game on disk, and never over another."""

import os
import re
import tempfile
from itertools import count
from pathlib import Path

from areagame._cli.output import warn
from areagame._cli.terminal.seats import Seats
from areagame._content.files import write_text
from areagame._engine.game import Game
from areagame._model.errors import AreagameError
from areagame._model.text import play_command

_Stamp = tuple[int, int, int]


class Autosave:
    """A game's own file, and the copies that its player asks for."""

    def __init__(self, game: Game, seats: Seats, file: str | None, resumed: str | None) -> None:
        self._seats = seats
        self._plugins = [_short(each.file) for each in game._machine.setup.recipe.plugins if each.file]
        self._ours: dict[str, _Stamp | None] = {os.path.realpath(resumed): _stamp(resumed)} if resumed else {}
        self._kept: object = None
        self.file = file or resumed
        if file:
            self.write(game, file)
        if self.file:
            self._kept = game._machine.head

    def write(self, game: Game, file: str) -> None:
        """Writes to a file that is new, or that holds what this sitting last read or wrote there."""
        if (stamp := _stamp(file)) is not None and stamp != self._ours.get(os.path.realpath(file)):
            raise AreagameError(f"{file} holds something else, and is left as it is. Choose another name.")
        write_text(file, self._seats.note + game.dumps())
        self._ours[os.path.realpath(file)] = _stamp(file)

    def keep(self, game: Game) -> None:
        """Brings the file up to date. If that cannot be written it takes another, and says so."""
        if self._kept is game._machine.head:
            return
        for folder in (*([None] if self.file else []), "", tempfile.gettempdir()):
            file = self.file if folder is None else _fresh_file(Path(folder), game.scenario)
            try:
                self.write(game, str(file))
            except AreagameError as error:
                warn(f"Not saved. {error}")
                if folder is not None and _stamp(str(file)) is None:
                    _release(str(file))
                continue
            if self.file not in (None, file):
                warn(f"The game is now kept in {file}.")
            self.file, self._kept = file, game._machine.head
            return

    def holds(self, game: Game) -> bool:
        return self._kept is game._machine.head

    def resume_command(self, file: str | None = None) -> str:
        return play_command(file or self.file, self._plugins)


def _short(file: Path) -> str:
    here = Path.cwd()
    return str(file.relative_to(here) if file.is_relative_to(here) else file)


def _stamp(file: str) -> _Stamp | None:
    """What tells one writing of a file from another. None if it holds nothing."""
    try:
        found = Path(file).stat()
    except (OSError, ValueError):
        return None
    return (found.st_ino, found.st_mtime_ns, found.st_size) if found.st_size else None


def _fresh_file(folder: Path, scenario: str) -> str:
    """Claims a name by making an empty file, so that two games that start together take two."""
    stem = re.sub(r"[^\w-]", "-", scenario)
    for number in count(1):
        file = folder / f"{stem}-{number}.toml"
        try:
            file.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError:
            break  # writing to it will give the cause
        break
    return str(file)


def _release(file: str) -> None:
    if Path(file).is_file():
        Path(file).unlink()
