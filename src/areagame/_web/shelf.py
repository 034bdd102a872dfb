"""The saves folder: the only place where the server reads or writes."""

import hashlib
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from areagame._content.files import read_text, write_text
from areagame._engine.game import Game, load
from areagame._engine.plugins import Plugin, blamed_on
from areagame._model.errors import AreagameError
from areagame._players import seating
from areagame._players.playing import STANDARD
from areagame._web.table import Table

_NAME = re.compile(r"\w[\w .()-]{0,120}")
_ABOUT = "# Stands at: "
"""The comment that the list of saves shows."""
_MOST_OPEN = 16

_Version = tuple[int, int, int]


class Missing(AreagameError):
    """There is no such game."""


class Shelf:
    def __init__(self, folder: Path, plugins: Sequence[Plugin] = ()) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AreagameError(f"{folder}: cannot keep saves there: {error.strerror}.") from None
        self.folder, self.plugins = folder, plugins
        self._open: dict[str, tuple[Table, _Version | None]] = {}

    def listing(self) -> list[dict[str, Any]]:
        """The saves, newest first, by the comments at their heads."""
        found = []
        for file in self.folder.glob("*.toml"):
            if _NAME.fullmatch(file.stem) and (version := _version(file)):
                try:
                    with file.open(encoding="utf-8", errors="replace") as lines:
                        head = lines.read(1000)
                except OSError:
                    head = ""
                found.append({"name": file.stem, "about": _about(head), "time": version[0] // 1_000_000})
        return sorted(found, key=lambda each: each["time"], reverse=True)

    def table(self, name: str) -> Table:
        """A game, read again if another program has written its file since."""
        version = _version(self._file(name)) if _NAME.fullmatch(name) else None
        if name in self._open and version in (None, self._open[name][1]):
            return self._open[name][0]
        if version is None:
            raise Missing(f'There is no saved game "{name}".')
        table = self.resumed(self._file(name))
        self._stamp(table, self.text(table))
        self._hold(name, table, version)
        return table

    def resumed(self, file: Path) -> Table:
        game = load(file, plugins=self.plugins)
        return Table(game, _seats(game, read_text(file)))

    def add(self, table: Table) -> str:
        """Saves a game under a new name. An empty file claims it, so two servers never take the same."""
        stem = re.sub(r"\W", "-", table.rules.id).strip("-")[:60] or "game"
        for number in count(1):
            name = f"{stem}-{number}"
            try:
                if name not in self._open:
                    self._file(name).touch(exist_ok=False)
                    break
            except FileExistsError:
                continue
            except OSError:
                break  # `keep` gives the cause
        self.keep(name, table)
        return name

    def keep(self, name: str, table: Table) -> None:
        """Brings a game's file up to date. If it cannot be written, the game goes on and the page says so."""
        text, file = self.text(table), self._file(name)
        self._stamp(table, text)
        try:
            if file.is_symlink():
                raise AreagameError(f"{file} is a link, and is left as it is.")
            write_text(file, text)
            table.trouble = ""
        except AreagameError as error:
            table.trouble = f"Not saved. {error} Download the save to keep this game."
        self._hold(name, table, _version(file))

    def text(self, table: Table) -> str:
        with blamed_on(table.rules.id, "to tell the time"):
            about = f"{table.rules.title}: {table.game.view(None).heading}"
        return f"{seating.note(table.seats)}{_ABOUT}{_one_line(about)}\n{table.save_text()}"

    @contextmanager
    def lent(self, name: str, content: bytes) -> Iterator[Path]:
        """An upload as a file, for as long as it takes to read it. Complaints call it by its own name."""
        suffix = re.search(r"\.\w{1,10}\Z", name, re.ASCII)
        try:
            with tempfile.TemporaryDirectory(dir=self.folder, prefix=".upload-") as folder:
                file = Path(folder, f"upload{suffix[0] if suffix else ''}")
                file.write_bytes(content)
                try:
                    yield file
                except AreagameError as error:
                    raise AreagameError(str(error).replace(str(file), name)) from None
        except OSError as error:
            raise AreagameError(f"{name}: cannot put it in {self.folder}: {error.strerror}.") from None

    def _file(self, name: str) -> Path:
        return self.folder / f"{name}.toml"

    @staticmethod
    def _stamp(table: Table, text: str) -> None:
        table.stamp = hashlib.sha256(f"{table.reader}\n{text}".encode(errors="replace")).hexdigest()[:16]

    def _hold(self, name: str, table: Table, version: _Version | None) -> None:
        self._open.pop(name, None)
        self._open[name] = table, version
        for old in [each for each, (held, _) in self._open.items() if not held.trouble][:-_MOST_OPEN]:
            del self._open[old]


def _version(file: Path) -> _Version | None:
    """What tells one writing of a file from another. None unless it is an ordinary file with something in it."""
    try:
        found = file.stat()
        is_ours = file.is_file() and not file.is_symlink()
    except OSError:
        return None
    return (found.st_mtime_ns, found.st_ino, found.st_size) if is_ours and found.st_size else None


def _one_line(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def _about(head: str) -> str:
    return next((line.removeprefix(_ABOUT) for line in head.splitlines()[:2] if line.startswith(_ABOUT)), "")


def _seats(game: Game, save: str) -> dict[str, str]:
    """As the save was played. Failing that, a person takes the side that is to decide."""
    noted = seating.noted(save, game._machine.rules)
    if not noted:
        pending = [game.decision.side] if game.decision and game.decision.side in game.sides else []
        noted = dict.fromkeys([*pending, *game.sides][:1], seating.HUMAN)
    return {side: noted.get(side, STANDARD) for side in game.sides}
