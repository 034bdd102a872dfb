"""Writing files without loss: whole or not at all, and never over a user's work.

Each output ends in a seal, which names its kind and holds a checksum of the rest. So a file is plainly our own, and
unedited, if its seal fits it, wherever it has been moved to.
"""

import csv
import hashlib
import io
import os
import secrets
import shutil
import stat
import zlib
from contextlib import AbstractContextManager
from itertools import chain, count
from pathlib import Path
from typing import Literal

from areagame._model.errors import AreagameError, refusing

Kind = Literal[
    "picture",
    "CSV",
    "HTML report",
    "after-action report",
    "components file",
    "imported map",
    "crash save",
    "trained player",
    "house-rule file",
]

_SCANNER_SECONDS = 2
_PNG_START, _PNG_END = b"\x89PNG\r\n\x1a\n", b"\0\0\0\0IEND\xaeB`\x82"
_LONGEST_SEAL = 100
_ADVICE = "Choose another name, or give --force to replace it."


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Writes beside the file and then renames, so that a full disk or a kill leaves the earlier file whole."""
    from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

    # Windows refuses the rename for as long as a virus scanner or an indexer has either file open.
    patiently = Retrying(
        retry=retry_if_exception_type(PermissionError),
        stop=stop_after_delay(_SCANNER_SECONDS),
        wait=wait_fixed(0.05),
        reraise=True,
    )
    with _writing(path):
        target = _ordinary(path)
        draft = target.with_name(f".areagame-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            patiently(draft.replace, target)
        finally:
            draft.unlink(missing_ok=True)


def is_read_only(path: Path) -> bool:
    """By its mode too, since the superuser has access to everything."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)


class Output:
    """A file that a command will write. Make it before the work starts, since that is when it refuses.

    Unless forced, it replaces only our own unedited output of the same kind.
    """

    def __init__(self, path: str | os.PathLike[str], kind: Kind, force: bool = False) -> None:
        self.path = path
        self._kind, self._force = kind, force
        self._check()

    def write(self, content: str | bytes) -> None:
        """Checks again, since the user may have been at the file meanwhile, and writes it with its seal."""
        self._check()
        with _writing(self.path):
            body = _opened(content, self._kind)
            if os.name == "nt" and self._force and Path(self.path).exists():
                Path(self.path).chmod(stat.S_IWRITE)  # Windows renames nothing over a read-only file
        write_file(self.path, body + _seal(body, self._kind))

    def _check(self) -> None:
        with _writing(self.path):
            target = _ordinary(self.path)
            if not target.parent.is_dir():
                raise AreagameError(f"{self.path}: cannot write it: it must be a file in a folder that exists.")
            if not os.access(target.parent, os.W_OK):
                raise AreagameError(f"{self.path}: cannot write it: its folder is read-only.")
            if self._force or not target.exists():
                return
            if is_read_only(target):
                raise AreagameError(f"{self.path} is read-only, and is left as it is. {_ADVICE}")
            if not _is_sealed(target, self._kind):
                raise AreagameError(
                    f"{self.path} exists already, and is left as it is: "
                    f"it is no {self._kind} of areagame's, or has been changed since. {_ADVICE}"
                )


def is_ours(path: Path, kind: Kind) -> bool:
    """Whether a command may replace it unasked."""
    return path.is_file() and os.access(path, os.R_OK) and not is_read_only(path) and _is_sealed(path, kind)


def spare_name(path: Path, kind: Kind | None = None) -> Path:
    """The first of `a.csv`, `a (2).csv` and so on that is free, or that holds our own output of a given kind."""
    names = chain([path], (path.with_stem(f"{path.stem} ({number})") for number in count(2)))
    with _writing(path):
        return next(name for name in names if not os.path.lexists(name) or (kind and is_ours(name, kind)))


def made_folder(path: str | os.PathLike[str]) -> Path:
    with refusing(f"{path}: cannot write there"):
        Path(path).mkdir(parents=True, exist_ok=True)
    return Path(path)


def _writing(path: str | os.PathLike[str]) -> AbstractContextManager[None]:
    return refusing(f"{path}: cannot write it", ValueError, TypeError, RuntimeError)


def _ordinary(path: str | os.PathLike[str]) -> Path:
    if Path(path).exists() and not Path(path).is_file():
        raise AreagameError(f"{path}: cannot write it: it is not an ordinary file.")
    return Path(path).resolve()


def _opened(content: str | bytes, kind: Kind) -> bytes:
    """All that stands before the seal. A CSV has no comments, so it gets a column whose last cell is the seal."""
    raw = content.encode() if isinstance(content, str) else content
    if kind != "CSV":
        return raw.removesuffix(_PNG_END)
    rows, text = csv.reader(io.TextIOWrapper(io.BytesIO(raw), "utf-8", newline="")), io.StringIO()
    csv.writer(text).writerows([*row, "areagame" if number else "written_by"] for number, row in enumerate(rows))
    return text.getvalue().removesuffix("areagame\r\n").encode()


def _seal(body: bytes, kind: Kind) -> bytes:
    mark = f"areagame {kind} {hashlib.sha256(body).hexdigest()[:16]}".encode()
    if body.startswith(_PNG_START):
        chunk = b"tEXtComment\0" + mark
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + _PNG_END
    is_markup = kind in ("picture", "HTML report", "after-action report")
    return (b"<!-- %b -->\n" if is_markup else b"%b\r\n" if kind == "CSV" else b"# %b\n") % mark


def _is_sealed(path: Path, kind: Kind) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _LONGEST_SEAL))
        if f"areagame {kind} ".encode() not in file.read():  # a stranger's file may be too large to read
            return False
    raw = path.read_bytes()
    body = raw[: -len(_seal(raw[: len(_PNG_START)], kind))]
    return raw == body + _seal(body, kind)
