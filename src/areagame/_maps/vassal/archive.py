"""A module's files, packed or not, within limits. Nothing is ever unpacked under a name that the module gives."""

import io
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from ftfy import guess_bytes
from PIL import Image

from areagame._content import images as kept
from areagame._model.errors import AreagameError

MOST_BYTES = 2_000_000_000
MOST_FILES = 100_000
MOST_BUILD_BYTES = 100_000_000
MOST_COMPONENTS = 500_000
MOST_IMAGE_BYTES = 200_000_000

_BUILD_FILES = ("buildFile.xml", "buildFile")
_KEPT = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}
_DAMAGE = (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error, NotImplementedError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Picture(NamedTuple):
    """An image, in a format that a browser shows."""

    content: bytes
    suffix: str
    size: tuple[int, int]


class _File(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]


class Module:
    """The build file, which describes all that a module holds, and the images."""

    def __init__(self, path: Path, build: _File, images: dict[str, _File]) -> None:
        self.path = path
        self._images = {_plain(name): file for name, file in images.items()}
        self._any_case = {name.casefold(): file for name, file in self._images.items()}
        self.root = self._parsed(self._read(build, "the build file", MOST_BUILD_BYTES))

    def has_image(self, name: str) -> bool:
        return self._image(name) is not None

    def picture(self, name: str) -> Picture | None:
        """None if the image is missing, damaged, a drawing or too large to show. A GIF or BMP is turned into a PNG."""
        if (file := self._image(name)) is None:
            return None
        content = self._read(file, f'the image "{name}"', MOST_IMAGE_BYTES)
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP"))
            size = image.size
            if image.width * image.height > kept.MOST_PIXELS:
                return None
            image.draft(None, (1, 1))
            image.load()
            if image.format not in _KEPT:
                image.save(converted := io.BytesIO(), "PNG")
                content = converted.getvalue()
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            return None
        return (
            Picture(content, _KEPT.get(image.format or "", ".png"), size) if len(content) <= kept.MOST_BYTES else None
        )

    def _image(self, name: str) -> _File | None:
        """`DataArchive`: a name with no extension is a GIF's."""
        names = [_plain(name) + suffix for suffix in ("", ".gif", ".png", ".jpg")]
        found = [*map(self._images.get, names), *(self._any_case.get(each.casefold()) for each in names)]
        return next(filter(None, found), None)

    def _read(self, file: _File, what: str, most: int) -> bytes:
        if file.size > most:
            raise _past(self.path, f"{what} is", f"{most // 1_000_000} MB")
        with _reading(self.path, what), file.open() as stream:
            return stream.read(file.size)

    def _parsed(self, content: bytes) -> Element:
        """Old modules say that they are UTF-8, whatever their author's computer wrote."""
        if content.count(b"<") - content.count(b"</") > MOST_COMPONENTS:
            raise _past(self.path, "the build file has", f"{MOST_COMPONENTS:,} components")
        try:
            root: Element = fromstring(guess_bytes(content)[0].lstrip("\ufeff \t\r\n"), forbid_dtd=True)
        except DefusedXmlException:
            raise AreagameError(f"{self.path}: it declares a DOCTYPE or entities, which no module does.") from None
        except (ParseError, ValueError) as error:
            raise AreagameError(f"{self.path}: it is no VASSAL module, or its XML is damaged: {error}.") from None
        return root


@contextmanager
def opened(path: Path) -> Iterator[Module]:
    """The module in a .vmod file, in a build file, or in the folder that holds one."""
    with _reading(path, "it"):
        build = next((path / name for name in _BUILD_FILES if (path / name).is_file()), path)
        if not build.is_file() and build.stat():
            raise AreagameError(f"{path}: it is neither a .vmod file nor a build file, nor a folder that holds one.")
        if build.stat().st_size > MOST_BYTES:
            raise _past(path, "it is", f"{MOST_BYTES // 1_000_000:,} MB")
        with build.open("rb") as file:
            archive = zipfile.ZipFile(build) if file.read(2) == b"PK" else None
        images = {} if archive else _images_beside(build)
    if archive is None:
        yield Module(path, _on_disk(build), images)
        return
    with archive:
        files = _packed_files(path, archive)
        builds = [name for wanted in _BUILD_FILES for name in files if name.rpartition("/")[2] == wanted]
        if not builds:
            advice = " Unzip it, and import the .vmod file in it." if any(".vmod" in name for name in files) else ""
            raise AreagameError(f"{path}: it is no VASSAL module: it holds no buildFile.xml or buildFile.{advice}")
        top = min(builds, key=lambda name: name.count("/"))  # a module zipped by hand may lie in a folder
        folder = re.sub("[^/]*$", "", top) + "images/"
        images = {name.removeprefix(folder): file for name, file in files.items() if name.startswith(folder)}
        yield Module(path, files[top], images)


def _packed_files(path: Path, archive: zipfile.ZipFile) -> dict[str, _File]:
    entries = archive.infolist()
    if len(entries) > MOST_FILES:
        raise _past(path, "it holds", f"{MOST_FILES:,} files")
    if sum(entry.file_size for entry in entries) > MOST_BYTES:
        largest = max(entries, key=lambda entry: entry.file_size).filename
        raise _past(path, f'with "{largest:.100}" it unpacks to', f"{MOST_BYTES // 1_000_000:,} MB")
    files = {}
    for entry in entries:
        name = entry.filename.replace("\\", "/")
        if PureWindowsPath(name).anchor or ".." in name.split("/"):
            raise AreagameError(f'{path}: it is refused, since "{entry.filename:.100}" leads outside its folder.')
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise AreagameError(f'{path}: "{name:.100}" is encrypted, or packed in a way that VASSAL does not read.')
        if not entry.flag_bits & _UTF8_NAME:  # older Java wrote UTF-8 without saying so
            name = guess_bytes(name.encode("cp437", "replace"))[0]
        files[name] = _File(entry.file_size, partial(archive.open, entry))
    return files


def _images_beside(build: Path) -> dict[str, _File]:
    """A link that leads out of the module's folder is no image of the module's."""
    folder = build.parent.resolve()
    files = (file for file in (folder / "images").rglob("*") if file.is_file())
    own = (file for file in files if file.resolve().is_relative_to(folder))
    return {file.relative_to(folder / "images").as_posix(): _on_disk(file) for file in own}


def _on_disk(file: Path) -> _File:
    return _File(file.stat().st_size, lambda: file.open("rb"))


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _past(path: Path, what: str, limit: str) -> AreagameError:
    return AreagameError(f"{path}: {what} more than {limit}, which is the limit.")


@contextmanager
def _reading(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"the archive is damaged or cut short ({error})"
        raise AreagameError(f"{path}: cannot read {what}: {cause}.") from None
