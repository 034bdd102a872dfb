"""Keeping a game on disk, and never over anything but its own autosave."""

import contextlib
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from areagame._content.files import SAVES, read_text
from areagame._content.outputs import is_read_only, write_file
from areagame._model.errors import AreagameError
from areagame._session.heading import Heading, is_sealed, sealed, unsealed

Version = tuple[int, int, int]


def version(file: Path) -> Version | None:
    """What tells one writing of a file from another. None if it holds nothing. A link is not followed."""
    try:
        found = file.lstat()
    except (OSError, ValueError):
        return None
    return (found.st_mtime_ns, found.st_ino, found.st_size) if found.st_size else None


class Found(NamedTuple):
    """A save as it was when play resumed. Read this before loading its game, so that no writing slips in between."""

    file: Path
    version: Version | None
    heading: Heading
    is_autosave: bool

    @classmethod
    def at(cls, file: Path) -> "Found":
        seen, text = version(file), read_text(file, SAVES)
        return cls(file, seen, Heading.of(text), is_sealed(text, file) and not file.is_symlink())


class Autosave:
    """The file that holds a game. It changes for a new one, in the first of `folders` that will take it, rather than
    replace what it must not: a kept copy, a read-only file, or what another program has written there since.
    """

    def __init__(self, folders: Sequence[Path], found: Found | None = None) -> None:
        self.file = found.file if found else None
        """Where the game was last read from or written to."""
        self.noted = found.heading.seats if found else {}
        """The seats that the file named when it was read."""
        self._folders = folders
        self._version = found.version if found else None
        self._is_ours = found is not None and found.is_autosave
        self._copies: dict[str, Version | None] = {}

    @property
    def is_overtaken(self) -> bool:
        """Whether another program has written the file since."""
        return self.file is not None and version(self.file) not in (None, self._version)

    @property
    def is_intact(self) -> bool:
        """Whether the file is still as it was last read or written."""
        return self.file is not None and version(self.file) == self._version

    def disown(self) -> None:
        """Leaves the present file as it is from now on."""
        self._is_ours = False

    def keep(self, text: str, scenario: str) -> str:
        """Writes the save. Returns what to tell the player if that took a new file; raises if none could be written."""
        earlier, faults = self.file, []
        if earlier is not None and self._may_replace(earlier):
            try:
                self._write(text, earlier)
                return ""
            except AreagameError as error:
                faults.append(str(error))
        why = "was changed by another program, and stays so" if self.is_overtaken else "stays as it is"
        for folder in self._folders:
            file = _claimed(folder, scenario)
            try:
                self._write(text, file)
            except AreagameError as error:
                faults.append(str(error))
                with contextlib.suppress(OSError):
                    file.unlink()
                continue
            causes = faults or ([f"{self._short(earlier)} {why}."] if earlier else [])
            return " ".join([*causes, f"The game is now kept in {self._short(file)}."]) if causes else ""
        raise AreagameError(faults[0])

    def keep_in(self, text: str, file: Path, force: bool = False) -> None:
        """Makes a file of the player's choice the autosave. Without `force` it must be new, or the autosave already."""
        if not (self._is_at(file) and self._may_replace(file)):
            _check_free(file, force)
        self._write(text, file.resolve() if file.is_symlink() else file)

    def copy(self, text: str, file: Path, force: bool = False) -> None:
        """Writes a kept copy. Without `force` it replaces only the copy that it last wrote there."""
        key = os.path.realpath(file)
        if self._copies.get(key) != version(Path(key)) or _is_read_only(file):
            _check_free(file, force or (self._is_at(file) and self._may_replace(file)))
        write_file(file, text)
        self._copies[key] = version(Path(key))
        if self.file is not None and self._is_at(file):
            self._is_ours, self._version = False, version(self.file)

    def _is_at(self, file: Path) -> bool:
        return self.file is not None and os.path.realpath(file) == os.path.realpath(self.file)

    def _may_replace(self, file: Path) -> bool:
        return self._is_ours and not self.is_overtaken and not _is_read_only(file)

    def _write(self, text: str, file: Path) -> None:
        write_file(file, sealed(text, file))
        self.file, self._version, self._is_ours = file, version(file), True

    def _short(self, file: Path) -> str:
        return file.name if file.parent == self._folders[0] else str(file)


def move(file: Path, to: Path) -> None:
    """Renames a save, over whatever is there. An autosave stays one, and a kept copy stays as it is."""
    text, was = read_text(file, SAVES), file.stat()
    is_autosave = is_sealed(text, file) and not _is_read_only(file)
    file.replace(to)
    if is_autosave:
        write_file(to, sealed(unsealed(text), to))
        os.utime(to, ns=(was.st_atime_ns, was.st_mtime_ns))


def _check_free(file: Path, force: bool) -> None:
    if not force and version(Path(os.path.realpath(file))) is not None:
        raise AreagameError(f"{file} already exists, and is left as it is. Choose another name, or add --force.")


def _is_read_only(file: Path) -> bool:
    return version(file) is not None and is_read_only(file)


def _claimed(folder: Path, scenario: str) -> Path:
    """The next free name. An empty file claims it, so that two games that start together take two."""
    stem = re.sub(r"\W", "-", scenario).strip("-")[:60] or "game"
    for number in count(1):
        file = folder / f"{stem}-{number}.toml"
        try:
            file.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError:
            pass  # writing to it will give the cause
        break
    return file
