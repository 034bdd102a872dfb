"""The user's own images in a picture: where the board's lies, and which a counter wears."""

import re
from typing import NamedTuple

from areagame._content.images import data_address, size_of
from areagame._draw.markup import Bounds, tag
from areagame._model.errors import fold
from areagame._model.picture import Counter, Point
from areagame._model.state import Unit
from areagame.boards._board import Board
from areagame.boards._images import Pictured

_LINKED = re.compile(r'<image href="/images/([0-9a-f]+\.[a-z]+)"( class="scan")?')
_COUNTER_PIXELS = 200


class Scan(NamedTuple):
    """The image under a board."""

    name: str
    corners: tuple[Point, Point]
    """Its top left and its bottom right, in the board's units."""
    overlay: bool


def _pictured(board: Board) -> Pictured:
    printed = getattr(board, "map", None)
    return printed if isinstance(printed, Pictured) else Pictured()


def has_scan(board: Board) -> bool:
    return size_of(getattr(_pictured(board).image, "file", "")) is not None


def lacks_scan(board: Board) -> bool:
    """Whether its areas were laid out on an image that is missing."""
    return hasattr(board, "areas") and _pictured(board).image is not None and not has_scan(board)


def scan_of(board: Board) -> Scan | None:
    """None if the board has no image, or if that is missing."""
    printed = _pictured(board)
    if not (image := printed.image) or not has_scan(board) or not (size := size_of(image.file)):
        return None
    width, height = size
    if hasattr(board, "corners"):  # hexes
        field = Bounds.round(corner for place in board.places for corner in board.corners(place))
        scale = image.scale or width / field.width
        x, y = board.point(board.places[0])
        across, down = image.origin or ((x - field.left) * scale, (field.bottom - y) * scale * image.stretch)
    else:
        scale = image.scale or width / getattr(printed, "width", width)
        (x, y), (across, down) = (0, 0), image.origin or (0, height)
    left, top = x - across / scale, y + down / scale / image.stretch
    return Scan(image.file, ((left, top), (left + width / scale, top - height / scale / image.stretch)), image.overlay)


def scan(name: str, bounds: Bounds) -> str:
    box = {"x": bounds.left, "y": bounds.top, "width": bounds.width, "height": bounds.height}
    return tag("image", href=f"/images/{name}", class_="scan", preserveAspectRatio="none", **box)


class Printing(NamedTuple):
    """The image on a counter."""

    name: str
    is_back: bool
    is_shared: bool
    """The whole side has it, so it does not tell which unit this is."""


class CounterImages:
    def __init__(self, board: Board) -> None:
        self._images = {fold(key): each for key, each in _pictured(board).counter_images.items()}

    def of(self, unit: Unit, counter: Counter) -> Printing | None:
        own = (counter.label,) if counter.icon == "unknown" else (unit.id, counter.label)
        for key in (*own, unit.side) if self._images else ():
            if (images := self._images.get(fold(key))) and size_of(images.front):
                is_back = counter.spent and size_of(images.back) is not None
                return Printing(images.back if is_back else images.front, is_back, key not in own)
        return None


def embedded(markup: str, longest: int = 4000) -> str:
    """Markup that holds its images, for a document that has no server behind it."""

    def held(found: re.Match[str]) -> str:
        return f'<image href="{data_address(found[1], longest if found[2] else _COUNTER_PIXELS)}"'

    return _LINKED.sub(held, markup)
