"""The saves folder: the only place where the server reads or writes."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from areagame._content.outputs import is_read_only
from areagame._model.errors import AreagameError, refusing
from areagame._session.autosave import move
from areagame._session.heading import Heading

LONGEST_NAME = 200
"""In bytes."""
_SUFFIX = ".toml"
_UNFIT = re.compile(r'[/\\:*?"<>|\x00-\x1f\x7f]')
"""What some system allows in no file's name."""
_HEAD_BYTES = 16_000


class Missing(AreagameError):
    """There is no such game."""


def shown(file: Path) -> str:
    """A file's name as text, even if its bytes are not UTF-8."""
    return os.fsencode(file.name).decode(errors="backslashreplace")


def name_of(file: Path) -> str:
    """What an address calls a save: its file's name, less ".toml" where that leaves no doubt."""
    stem = shown(file).removesuffix(_SUFFIX)
    return shown(file) if _is_toml(stem) or not stem.strip(".") else stem


def fit_name(name: str) -> str:
    """As much of a name as any system takes for a file's."""
    return _UNFIT.sub("-", name).encode(errors="replace")[-LONGEST_NAME:].decode(errors="ignore").strip(". ") or "file"


class Folder:
    def __init__(self, path: Path) -> None:
        with refusing(f"{path}: cannot keep saves there"):
            path.mkdir(parents=True, exist_ok=True)
        self.path = path

    def listing(self) -> list[dict[str, Any]]:
        """The saves, newest first, by the comments at their heads."""
        found = [
            {"name": name_of(file), "file": shown(file), "about": _about(file), "time": str(time)}
            for file in self._files()
            if (time := _time(file)) is not None
        ]
        return sorted(found, key=lambda each: int(each["time"]), reverse=True)

    def file(self, name: str) -> Path:
        """A name is looked up among the files, and never made into a path."""
        for file in self._files():
            if name_of(file) == name and _time(file) is not None:
                return file
        raise Missing(f'There is no saved game "{name}". It may have been renamed or deleted.')

    @contextmanager
    def claimed(self, name: str) -> Iterator[Path]:
        """A new, empty file with a name like this one. It stays only if it is filled."""
        stem = re.sub(r"(?i)\.toml\Z", "", fit_name(name))
        with refusing(f"{name}: cannot put it in {self.path}"):
            files = (self.path / (f"{stem} ({n}){_SUFFIX}" if n > 1 else stem + _SUFFIX) for n in count(1))
            with _held(next(filter(_claim, files))) as file:
                yield file

    def rename(self, name: str, to: str) -> None:
        """Never over another file."""
        file, to = self.file(name), to.strip()
        if not to.strip(".") or _UNFIT.search(to) or len(to.encode()) > LONGEST_NAME:
            raise AreagameError(f'A name takes from 1 to {LONGEST_NAME} bytes, and none of / \\ : * ? " < > |')
        new = self.path / (to if _is_toml(to) else to + _SUFFIX)
        with refusing(f"{shown(file)}: cannot rename it"):
            if _claim(new):
                with _held(new):
                    move(file, new)
            elif new.name.casefold() == file.name.casefold() and new.name not in {each.name for each in self._files()}:
                move(file, new)  # the same file, on a disk that ignores case
            elif new.name != file.name:
                raise AreagameError(f"{new.name} exists already, and is left as it is. Choose another name.")

    def delete(self, name: str, time: str) -> None:
        """Only the save that the player was shown, which is known by its time in the listing."""
        file = self.file(name)
        with refusing(f"{shown(file)}: cannot delete it"):
            if str(_time(file)) != time:
                raise AreagameError(f"{shown(file)} has changed since it was listed, so it is not deleted. Look again.")
            if is_read_only(file):
                raise AreagameError(f"{shown(file)} is read-only, so it is not deleted.")
            file.unlink()

    def _files(self) -> list[Path]:
        with refusing(f"{self.path}: cannot read it"):
            return [file for file in self.path.iterdir() if _is_toml(file.name)]


def _is_toml(name: str) -> bool:
    return name.casefold().endswith(_SUFFIX)


def _time(file: Path) -> int | None:
    """When it was written, in milliseconds. None unless it is an ordinary file with something in it."""
    with suppress(OSError):
        found = file.lstat()
        if stat.S_ISREG(found.st_mode) and found.st_size:
            return found.st_mtime_ns // 1_000_000
    return None


def _about(file: Path) -> str:
    with suppress(OSError), file.open("rb") as opened:
        return Heading.of(opened.read(_HEAD_BYTES).decode(errors="replace")).about
    return ""


def _claim(file: Path) -> bool:
    """Takes a name with an empty file, so that nobody else can meanwhile."""
    with suppress(FileExistsError):
        file.touch(exist_ok=False)
        return True
    return False


@contextmanager
def _held(claim: Path) -> Iterator[Path]:
    try:
        yield claim
    finally:
        if not claim.stat().st_size:
            claim.unlink()
