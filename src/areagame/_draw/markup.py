"""Writing SVG. All text and every attribute is escaped here, so a name stays a name."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from areagame._model.picture import Point
from areagame._model.text import printable

SANS = "Liberation Sans, Arial, Helvetica, DejaVu Sans, sans-serif"
SERIF = "Georgia, Liberation Serif, DejaVu Serif, serif"
_LETTER_WIDTH = 0.6


class Bounds(NamedTuple):
    """A rectangle of the picture, in which y grows downward."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def round(cls, points: Iterable[Point], margin: float = 0) -> "Bounds":
        xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def joined(self, other: "Bounds") -> "Bounds":
        return Bounds.round([self[:2], self[2:], other[:2], other[2:]])

    def grown(self, margin: float) -> "Bounds":
        return Bounds.round([self[:2], self[2:]], margin)

    def shifted(self, across: float, down: float) -> "Bounds":
        return Bounds(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def overlap(self, other: "Bounds") -> float:
        """The area that both cover."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def view_box(self) -> str:
        return " ".join(map(number, (self.left, self.top, self.width, self.height)))


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _escaped(value: object) -> str:
    return number(value) if isinstance(value, float) else escape(printable(str(value)))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element. Its children are markup; `stroke_width` is written `stroke-width`, and None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def rect(bounds: Bounds, **attributes: object) -> str:
    return tag("rect", x=bounds.left, y=bounds.top, width=bounds.width, height=bounds.height, **attributes)


def clipped(bounds: Bounds, *children: str) -> str:
    size = {"width": bounds.width, "height": bounds.height}
    return tag("svg", *children, x=bounds.left, y=bounds.top, viewBox=bounds.view_box, **size)


def document(bounds: Bounds, width: float, height: float, *children: str, **attributes: object) -> str:
    """A whole picture, to be shown at a size in pixels."""
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": bounds.view_box, "width": width, "height": height}
    return tag("svg", *children, **frame, font_family=SANS, **attributes)


def trace(points: Iterable[Point], closed: bool = False) -> str:
    """The `d` of a path through some points."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + ("Z" if closed else "")


def moved(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    turned = f" rotate({number(turn)})" if turn else ""
    scaled = f" scale({number(scale)})" if scale != 1 else ""
    return f"translate({number(x)} {number(y)}){turned}{scaled}"


def title(words: str) -> str:
    return tag("title", _escaped(words))


def width_of(words: str, size: float) -> float:
    """About how wide some text is, in any of the fonts."""
    return sum(1.2 if letter.isupper() else 0.5 if letter in " .,'il" else 1 for letter in words) * size * _LETTER_WIDTH


def text(words: str, x: float, y: float, size: float, fit: float = 0, halo: str = "", **attributes: object) -> str:
    """Text centred on a point. It is set smaller if it would be wider than `fit`."""
    if not words:
        return ""
    if fit:
        size *= min(1, fit / width_of(words, size))
    if halo:
        attributes |= {"stroke": halo, "stroke_width": size / 4, "paint_order": "stroke", "stroke_linejoin": "round"}
    attributes = {"text_anchor": "middle"} | attributes
    return tag("text", _escaped(words), x=float(x), y=y + size * 0.35, font_size=float(size), **attributes)
