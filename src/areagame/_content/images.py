"""Users' pictures. Each is copied into their data folder and named by its content, so that no save holds a path."""

import base64
import hashlib
import io
import os
import re
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from areagame._content.outputs import made_folder, write_file
from areagame._model.errors import AreagameError, Notice, fold, refusing

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

MOST_BYTES = 64_000_000
MOST_PIXELS = 160_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_NAME = re.compile(r"[0-9a-f]{64}\.(png|jpeg|webp)")
_ORIENTATION, _ON_ITS_SIDE = 0x112, (5, 6, 7, 8)
_ANY = "*"
_FILES = {"board": {"image": {"file": None}, "counter-images": {_ANY: {"front": None, "back": None}}}}
"""The keys of components that name an image."""


def folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("AREAGAME_DATA") or user_data_path("areagame", appauthor=False), "images")


def stored(name: str) -> Path | None:
    """The file of a name that `store` gave, if it is still there. Any other name finds nothing."""
    return file if _NAME.fullmatch(name) and (file := folder() / name).is_file() else None


def read_image(file: Path, origin: str = "") -> bytes:
    with refusing(f"{origin or file}: cannot read it"):
        _check_size(file.stat().st_size, origin or str(file))
        return file.read_bytes()


def store(content: bytes, origin: str) -> str:
    """Keeps an image, and gives its name."""
    _check_size(len(content), origin)
    picture = _opened(content, origin)
    name = f"{hashlib.sha256(content).hexdigest()}.{str(picture.format).lower()}"
    if not (file := stored(name)) or file.read_bytes() != content:
        try:
            picture.draft(None, (1, 1))
            picture.load()
        except (OSError, SyntaxError, ValueError) as error:
            raise AreagameError(f"{origin}: the image is damaged: {error}.") from None
        write_file(made_folder(folder()) / name, content)
    return name


def _check_size(size: int, origin: str) -> None:
    if size > MOST_BYTES:
        raise AreagameError(f"{origin}: it is larger than {MOST_BYTES // 1_000_000} MB, the limit for an image.")


def _opened(content: bytes, origin: str) -> "ImageFile":
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    # Not `Image.open`, whose own limit on pixels is lower than large boards need.
    for kind in (PngImagePlugin.PngImageFile, JpegImagePlugin.JpegImageFile, WebPImagePlugin.WebPImageFile):
        try:
            picture = kind(io.BytesIO(content))
        except (OSError, SyntaxError, ValueError):
            continue
        if picture.width * picture.height > MOST_PIXELS:
            raise AreagameError(f"{origin}: it has more than {MOST_PIXELS:,} pixels, which is the limit.")
        return picture
    raise AreagameError(f"{origin}: it is not a PNG, JPEG or WebP image.")


def size_of(name: str) -> tuple[int, int] | None:
    """The width and height of a stored image as it is seen, or None if it is missing or spoilt."""
    file = stored(name)
    return _size(file, file.stat().st_mtime_ns) if file else None


@lru_cache(4096)
def _size(file: Path, _changed: int) -> tuple[int, int] | None:
    try:
        picture = _opened(file.read_bytes(), file.name)
    except (AreagameError, OSError):
        return None
    is_turned = picture.format == "JPEG" and picture.getexif().get(_ORIENTATION) in _ON_ITS_SIDE
    return (picture.height, picture.width) if is_turned else picture.size


@lru_cache(256)
def data_address(name: str, longest: int) -> str:
    """A stored image as a `data:` address, upright and with no side longer than so many pixels."""
    from PIL import ImageOps

    picture, packed = _opened((folder() / name).read_bytes(), name), io.BytesIO()
    try:
        picture.draft(None, (longest, longest))
        upright = ImageOps.exif_transpose(picture) if picture.format == "JPEG" else picture
        shown = upright.convert("RGBA" if picture.has_transparency_data else "RGB")
    except (OSError, SyntaxError, ValueError) as error:
        raise AreagameError(f"{folder() / name}: the image is damaged: {error}. Delete it.") from None
    shown.thumbnail((longest, longest))
    is_opaque = shown.mode == "RGB" or shown.getchannel("A").getextrema() == (255, 255)
    kind = "jpeg" if is_opaque and (picture.format != "PNG" or max(picture.size) > longest / 2) else "png"
    (shown.convert("RGB") if is_opaque else shown).save(packed, kind, quality=88)
    return f"data:image/{kind};base64,{base64.b64encode(packed.getvalue()).decode()}"


def with_images_stored(data: Mapping[str, Any], home: Path | None, origin: str) -> dict[str, Any]:
    """Components in which each image's path has become its stored name, or nothing if there is no such file.

    Paths reach only in or under `home`. With None they are a program's own, and may lead anywhere.
    """
    missing: list[str] = []

    def name_of(typed: str, key: str) -> str:
        name = named(typed, home, f"{origin}: {key}")
        if not stored(name):
            missing.append(typed)
        return name

    changed: dict[str, Any] = _renamed(data, _FILES, name_of, ())
    if missing:
        more = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        told = f'{Path(origin).name}: cannot find the image "{missing[0]}"{more}, so areagame draws its own.'
        warnings.warn(told, Notice, stacklevel=2)
    return changed


def named(typed: str, home: Path | None, origin: str) -> str:
    """Stores the image at a path, and gives its name, or nothing if there is no such file."""
    where = f"{origin}: {typed}"
    with refusing(f"{where}: cannot read it", ValueError, RuntimeError):
        if file := found(typed, home, where):
            return store(read_image(file, where), where)
    return typed if _NAME.fullmatch(typed) else ""


def found(typed: str, home: Path | None, where: str) -> Path | None:
    path = Path(typed.replace("\\", "/"))
    if home is None:
        return path if path.is_file() else None
    for file in (home / path, home / path.name):  # an upload loses its folders
        if not file.resolve().is_relative_to(home.resolve()):
            raise AreagameError(f"{where}: an image must be in the folder of the file that names it, or under that.")
        if file.is_file():
            return file
    return None


def _renamed(
    data: Any, keys: Mapping[str, Any] | None, name_of: Callable[[str, str], str], path: tuple[str, ...]
) -> Any:
    if keys is None:
        is_file = isinstance(data, str) and data and fold(data) != "remove"
        return name_of(data, ".".join(path)) if is_file else data
    if not isinstance(data, Mapping):
        return data
    renamed = dict(data)
    for key, item in data.items():
        if (known := _ANY if _ANY in keys else fold(key)) in keys:
            renamed[key] = _renamed(item, keys[known], name_of, (*path, key))
    return renamed
