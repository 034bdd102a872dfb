"""The colours, and the textures made of them."""

from typing import NamedTuple

from areagame._draw.markup import tag

INK = "#26292c"
PAPER = "#f6f1e1"
FRAME = "#20282f"
LAND = "#e3dbc0"
QUAY = "#c9c2ae"
SEA = "#6f9db3"
WATER = "#82aec1"
SHORE = "#466f85"
DEEP_INK = "#1f4358"
GRASS = "#c3cc96"
LEAF = "#5c7f4a"
ROOF = "#bd9a80"
BROWN = "#6f5744"
RED = "#b3302a"
GOLD = "#f2c14e"
GLARE = "#fff3b0"


class Livery(NamedTuple):
    """A side's counters. Neighbours differ in lightness and in their corners, not in hue alone."""

    fill: str
    ink: str
    corner: float


_LIVERIES = (
    Livery("#f0cd78", INK, 7),
    Livery("#46535f", "#ffffff", 0.5),
    Livery("#b9dba6", INK, 13),
    Livery("#7a3b52", "#ffffff", 4),
)
_NAMED = {"blue": ("#a9cdf0", INK), "red": ("#9c3630", "#ffffff")}


def livery(side: str, index: int) -> Livery:
    usual = _LIVERIES[index % len(_LIVERIES)]
    return Livery(*_NAMED[side], usual.corner) if side in _NAMED else usual


def tint(side: Livery) -> str:
    """The colour of the ground that a side holds. A pale counter's own would not show on a map."""
    return {"#f0cd78": "#d9930d", "#b9dba6": "#3f8f3a", "#a9cdf0": "#2668b8"}.get(side.fill, side.fill)


def _pattern(name: str, size: int, ground: str, lines: str, stroke: str, width: float = 1, turn: int = 0) -> str:
    return tag(
        "pattern",
        tag("rect", x=-1, y=-1, width=size + 2, height=size + 2, fill=ground),
        tag("path", d=lines, fill="none", stroke=stroke, stroke_width=width, stroke_linecap="round"),
        id=f"ag-{name}",
        width=size,
        height=size,
        patternUnits="userSpaceOnUse",
        patternTransform=f"rotate({turn})" if turn else None,
    )


_WAVES = "M6 14q4-4 8 0t8 0t8 0M42 50q4-4 8 0t8 0t8 0"
_SPECKS = "M5 7h.1M22 3h.1M33 16h.1M14 21h.1M27 31h.1M7 35h.1M38 37h.1"
_TUFTS = "M7 12l-2-4M8 12v-5M9 12l2-4M25 29l-2-4M26 29v-5M27 29l2-4"
_TEXTURES = {
    "sea": _pattern("sea", 72, SEA, _WAVES, "#8bb3c5", 1.2),
    "water": _pattern("water", 72, WATER, _WAVES, "#a0c4d2", 1.2),
    "land": _pattern("land", 41, LAND, _SPECKS, "#cfc5a5", 1.8),
    "quay": _pattern("quay", 12, QUAY, "M0 3h12M0 9h12M3 3v6M9 0v3M9 9v3", "#b8b09a", 0.7),
    "park": _pattern("park", 36, GRASS, _TUFTS, "#97a86c"),
    "building": _pattern("building", 6, ROOF, "M0 3h6", "#ad896f", 1, 45),
    "woods": _pattern("woods", 26, "#8fab6e", "M3 10a5 5 0 1 1 9 0M15 23a5 5 0 1 1 9 0", LEAF, 1.6),
    "rough": _pattern("rough", 28, "#cdbf94", "M3 9l4-5 4 5M16 23l3-4 4 4M19 7h.1M7 21h.1", "#998a60", 1.3),
    "beach": _pattern("beach", 41, "#ecdcaa", _SPECKS, "#cdb97f", 2),
    "marsh": _pattern("marsh", 36, "#a9c1a4", _TUFTS + "M2 14h13M20 31h13", "#5f8a7c"),
    "rubble": _pattern("rubble", 22, "#a8a095", "M3 4l5 2-2 4zM13 13l6-1-2 6zM15 4h3M4 17l3 1", "#6b645b", 1.2),
}


def texture(name: str) -> str:
    return f"url(#ag-{name})"


def definitions() -> str:
    glow = tag(
        "linearGradient",
        tag("stop", offset=0, stop_color=GLARE, stop_opacity=0.9),
        tag("stop", offset=0.7, stop_color=GLARE, stop_opacity=0.35),
        tag("stop", offset=1, stop_color=GLARE, stop_opacity=0),
        id="ag-beam",
    )
    return "".join(_TEXTURES.values()) + glow
