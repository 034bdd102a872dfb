"""The faces of counters and markers, centred on the origin."""

from functools import lru_cache
from typing import Any

from areagame._draw import palette
from areagame._draw.icons import icon, known
from areagame._draw.images import Printing
from areagame._draw.markup import tag, text, width_of
from areagame._draw.palette import Livery
from areagame._draw.symbols import SYMBOLS
from areagame._model.picture import Counter

COUNTER = 40
"""The side of a counter, which is the measure of everything else in the picture."""
MARKER = 22
_SHOWN_STATUSES = 2
_MOST_LETTERS = 12

_PLAIN_TOKEN = (palette.PAPER, palette.INK)
_TOKEN_COLOURS = {
    "target": (palette.RED, "#ffffff"),
    **dict.fromkeys(("objective", "medal"), (palette.GOLD, palette.INK)),
    **dict.fromkeys(("fire", "explosion"), ("#3a2420", "#ffa53a")),
    **dict.fromkeys(("charge", "damage"), ("#f08c2e", palette.INK)),
    **dict.fromkeys(("entry", "exit", "anchor"), (palette.DEEP_INK, "#ffffff")),
    "wreck": ("#2f353a", "#d5d9dc"),
    "light": (palette.GLARE, palette.INK),
}


def _clipped(words: str) -> str:
    return words if len(words) <= _MOST_LETTERS else f"{words[: _MOST_LETTERS - 1]}…"


def _lettering(words: str, x: float, y: float, size: float, fit: float, **attributes: Any) -> str:
    """Text on a counter. Any that nearly fills its room is given its length, as a bold font may be a quarter wider."""
    width = min(fit, width_of(words, size))
    if len(words) > 2 and width > 0.75 * fit:
        attributes |= {"textLength": float(width), "lengthAdjust": "spacingAndGlyphs"}
    return text(words, x, y, size, fit, **attributes)


def _status_tag(words: str, y: float) -> str:
    width = min(COUNTER + 2, width_of(words, 7.5) + 6)
    pill = tag(
        "rect", x=-width / 2, y=y - 4.5, width=width, height=9, rx=3, fill=palette.RED, stroke="#fff", stroke_width=0.6
    )
    return tag("g", pill, _lettering(words, 0, y, 7.5, fit=COUNTER, fill="#ffffff"), class_="status")


def _middle(counter: Counter, ink: str) -> str:
    symbol, strength = counter.icon, _clipped(counter.strength)
    if not symbol:
        return _lettering(strength, 0, 5, 17, fit=34, fill=ink)
    if symbol in SYMBOLS and strength and not counter.status:
        return icon(symbol, 0, 0.5, 0.8, ink) + _lettering(strength, 0, 13.5, 11, fit=37, fill=ink)
    if not strength:
        return icon(symbol, 0, 5, 1.05, ink)
    if len(strength) <= 2:
        return icon(symbol, -6.5, 5, 0.88, ink) + _lettering(strength, 11.5, 5, 16, fit=14, fill=ink)
    if width_of(strength, 10) <= 20:
        return icon(symbol, -9.5, 4, 0.68, ink) + _lettering(strength, 9, 4.5, 12, fit=20, fill=ink)
    if counter.status:  # its tags take the foot of the counter
        return icon(symbol, 0, -2.6, 0.46, ink) + _lettering(strength, 0, 7.4, 9.5, fit=37, fill=ink)
    return icon(symbol, 0, -1, 0.58, ink) + _lettering(strength, 0, 10.5, 10, fit=37, fill=ink)


def _printed(counter: Counter, printing: Printing) -> str:
    """The user's image, with what it cannot tell: the strength now, and the name if others look the same."""
    half = COUNTER // 2
    image = tag("image", href=f"/images/{printing.name}", x=-half, y=-half, width=COUNTER, height=COUNTER)
    name = (
        _lettering(_clipped(counter.label), 0, -12, 10, 33, halo="#ffffff", fill=palette.INK)
        if printing.is_shared
        else ""
    )
    if not (strength := _clipped(counter.strength)):
        return image + name
    width = min(COUNTER, width_of(strength, 9) + 5)
    y = 7 if counter.status else 15.5
    tab = tag("rect", x=half + 1 - width, y=y - 5.5, width=width, height=11, rx=2, fill=palette.INK)
    return image + name + tab + _lettering(strength, half + 1 - width / 2, y, 9, fit=37, fill="#ffffff")


@lru_cache(maxsize=4096)
def counter_face(counter: Counter, livery: Livery, printing: Printing | None = None) -> str:
    half = COUNTER // 2
    square = {"width": COUNTER, "height": COUNTER, "rx": 1 if printing else livery.corner}
    is_faded = counter.spent and not (printing and printing.is_back)
    is_bare = not counter.icon and not counter.strength
    print_ = _lettering(_clipped(counter.label), 0, 0 if is_bare else -12, 11, fit=37, fill=livery.ink)
    fold = tag("path", d="M-20 8v12h12z", fill=palette.PAPER, stroke=palette.INK, stroke_width=0.8)
    shown = [_clipped(each) for each in counter.status[:_SHOWN_STATUSES]]
    return tag(
        "g",
        tag("rect", x=1.5 - half, y=2 - half, fill="#000000", opacity=0.35, **square),
        tag("rect", x=-half, y=-half, fill=livery.fill, stroke="#17191b", stroke_width=1.2, class_="edge", **square),
        _printed(counter, printing) if printing else print_ + _middle(counter, livery.ink),
        tag("rect", x=-half, y=-half, fill="#9a9a94", opacity=0.45, **square) + fold if is_faded else "",
        *(_status_tag(words, (18.5 if len(shown) == 1 else 16) + 8.5 * index) for index, words in enumerate(shown)),
        font_weight="bold",
    )


@lru_cache(maxsize=1024)
def marker_face(symbol: str, words: str, livery: Livery | None = None) -> str:
    fill, ink = (livery.fill, livery.ink) if livery else _TOKEN_COLOURS.get(known(symbol) or "", _PLAIN_TOKEN)
    radius, words = MARKER / 2, _clipped(words)
    rim = {"fill": fill, "stroke": palette.INK if ink == palette.INK else "#ffffff", "stroke_width": 1.2}
    if not words:
        return tag("circle", r=radius, **rim) + icon(symbol, 0, 0, 0.7, ink)
    if known(symbol) == "target" and len(words) <= 2:
        sights = tag("path", d="M0-14v5M0 14v-5M-14 0h5M14 0h-5", stroke=fill, stroke_width=3)
        return sights + tag("circle", r=radius, **rim) + text(words, 0, 0, 13, fill=ink, font_weight="bold")
    width = marker_width(symbol, words)
    return (
        tag("rect", x=-width / 2, y=-9.5, width=width, height=19, rx=9.5, **rim)
        + icon(symbol, 10.5 - width / 2, 0, 0.58, ink)
        + text(words, 7.5, 0, 11, fill=ink, font_weight="bold")
    )


def marker_width(symbol: str, words: str) -> float:
    is_round = not words or (known(symbol) == "target" and len(words) <= 2)
    return MARKER if is_round else 24 + width_of(_clipped(words), 11)
