"""What stands in a hex, centred on the origin, for hexes whose centres are 80 apart."""
# ruff: noqa: E501

from typing import NamedTuple

from areagame._draw import palette
from areagame._draw.icons import icon
from areagame._draw.markup import moved, tag
from areagame._draw.palette import texture


class Terrain(NamedTuple):
    fill: str | None
    """None leaves the board's own ground."""
    scenery: str = ""


def _trees(*spots: tuple[int, int, int]) -> str:
    return "".join(
        tag("circle", cx=x + 2, cy=y + 2, r=radius, fill="#2f4a2a", opacity=0.5)
        + tag("circle", cx=x, cy=y, r=radius, fill=palette.LEAF, stroke="#3f5c35")
        + tag("circle", cx=x - 2, cy=y - 2, r=radius / 2, fill="#76995c")
        for x, y, radius in spots
    )


def _house(x: float, y: float, width: float, depth: float, turn: float = 0, roof: str = "#b4674d") -> str:
    left, top = -width / 2, -depth / 2
    return tag(
        "g",
        tag("rect", x=left + 2, y=top + 2, width=width, height=depth, fill="#000000", opacity=0.25),
        tag("rect", x=left, y=top, width=width, height=depth, fill=roof, stroke="#4d3a2e", stroke_width=0.9),
        tag("rect", x=left, y=top, width=width, height=depth / 2, fill="#ffffff", opacity=0.22),
        transform=moved(x, y, turn=turn),
    )


def _silhouette(outline: str, fill: str = "#7d7468") -> str:
    return tag("path", d=outline, fill=fill, stroke="#3d372f", stroke_linejoin="round", fill_rule="evenodd")


def _contours(*fills: str) -> str:
    loop = "M-32 2C-33-16-17-30 2-30S33-16 32 2 18 30-1 30-31 19-32 2z"
    return "".join(
        tag("path", d=loop, fill=fill, stroke="#8d7b4c", transform=moved(0, -ring, 1 - 0.28 * ring))
        for ring, fill in enumerate(fills)
    )


def _pen(lines: str, colour: str, width: float, dashes: str | None = None) -> str:
    return tag(
        "path", d=lines, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes, stroke_linecap="round"
    )


_PAVED, _SLATE = "#d8ceb6", "#77808a"
_HEDGES = "M-29-14L24-23M-30 17L29 12M-12-17L-16 15M14 13L17-21"
_POOL = "M-29 0C-30-17-12-27 4-25S31-12 29 4 12 27-4 25-28 15-29 0z"
_WOOD = ((-13, -22, 10), (10, -23, 9), (-26, -3, 9), (25, -4, 10), (-2, -3, 11), (-18, 18, 10), (18, 17, 9), (0, 25, 9))
_TANKS = "".join(
    tag("circle", cx=x, cy=y, r=12, fill="#b9bcbb", stroke="#4d5254") + tag("circle", cx=x, cy=y, r=4, fill="#8d9292")
    for x, y in ((-17, -10), (17, -10), (0, 17))
)

_ROCK = "#6d5f43"
_CAVE = _silhouette("M-13 30v-6a13 12 0 0 1 26 0v6z", "#2b2621")
_ZIGZAG = "M-32-16h13v-8h19v8h16v-8h12M-30 18h12v8h20v-8h15v8h8"


def _palms(*spots: tuple[int, int], colour: str = "#3f7a3a") -> str:
    fronds = "M0 0q-5-7-12-3M0 0q5-7 12-3M0 0q-8 0-10 7M0 0q8 0 10 7M0 0v-10M0 0v9"
    return "".join(tag("g", _pen(fronds, colour, 3), transform=moved(x, y)) for x, y in spots)


def _tents(fill: str) -> str:
    tent = _silhouette("M-13 9L0-12 13 9zM-3 9h6L0 0z", fill)
    return "".join(tag("g", tent, transform=moved(x, y)) for x, y in ((-20, 14), (20, 14), (0, -20)))


TERRAINS = {
    "clear": Terrain(texture("park")),
    "beach": Terrain(texture("beach")),
    "desert": Terrain(texture("beach")),
    "snow": Terrain("#eef2f3"),
    "rough": Terrain(texture("rough")),
    "marsh": Terrain(texture("marsh")),
    "rubble": Terrain(texture("rubble")),
    "hill": Terrain(None, _contours("#c9bd84", "#d6c78e", "#e3d39c")),
    "high-ground": Terrain("#d3c896", _contours("#dcd1a0")),
    "mountain": Terrain("#b5aa92", _silhouette("M-32 18L-12-22 0-2 11-16 32 18z", "#8f8676")),
    "cliff": Terrain("#c4b68a", _pen("M-30 12L-12 17 8 11 30 15", "#6d5f43", 13, "0.1 5") + _contours()),
    "woods": Terrain("#93ac70", _trees(*_WOOD)),
    "hedgerow": Terrain("#b9c283", _pen(_HEDGES, "#3f5c35", 7) + _pen(_HEDGES, "#6d9155", 5, "1 6")),
    "ocean": Terrain(texture("sea")),
    "water": Terrain(texture("water")),
    "lake": Terrain(texture("water")),
    "pond": Terrain(None, tag("path", d=_POOL, fill=texture("water"), stroke=palette.SHORE, stroke_width=1.5)),
    **dict.fromkeys(("river", "road", "rail", "bridge", "pontoon"), Terrain(None)),
    "town": Terrain(
        _PAVED,
        _house(-15, -18, 22, 13, -12) + _house(15, -17, 18, 13, 18, _SLATE) + _house(-23, 7, 20, 12, 80)
        + _house(22, 9, 21, 13, 100) + _house(0, 23, 22, 12, 0, _SLATE) + _house(0, 1, 15, 11),
    ),
    "building": Terrain(_PAVED, _house(-6, -15, 42, 18, -6) + _house(-17, 14, 22, 15, 84, _SLATE) + _house(15, 14, 26, 16, 8)),
    "church": Terrain(_PAVED, _house(0, 0, 58, 20, 0, _SLATE) + _house(8, 0, 48, 16, 90, _SLATE) + _pen("M-17-6v12M-22-2h10", "#fff", 2)),
    "barracks": Terrain(_PAVED, "".join(_house(0, y, 50, 11, 0, "#857f5c") for y in (-17, 0, 17))),
    "factory": Terrain(_PAVED, _silhouette("M-28 20V-4l14-9v9l14-9v9l14-9v-14h8v23h6v24z", "#9b6f5a")),
    "power-plant": Terrain(_PAVED, _silhouette("M-27 21V-5h8v-20h7v20h7v-20h7v20h25v26z") + icon("damage", 11, 8, 0.9, palette.GOLD)),
    "station": Terrain(_PAVED, _pen("M-32 17h64", "#6b6257", 8, "0.1 6") + _pen("M-32 15h64M-32 19h64", "#4d463d", 1.2) + _house(0, -7, 52, 22)),
    "lighthouse": Terrain(texture("quay"), _silhouette("M-10 27l4-38h-3v-4h4v-8l5-5 5 5v8h4v4H6l4 38z", "#f4efe2") + _pen("M-6 2H6M-7 15H7", palette.RED, 5)),
    "fortress": Terrain(_PAVED, _silhouette("M-29-25L0-19 29-25 23 0 29 25 0 19-29 25-23 0zM-12-9v18h24V-9z", "#979488")),
    "depot": Terrain(_PAVED, _TANKS),
    "palms": Terrain(None, _palms((-15, -20), (15, -20), (-25, 6), (25, 6), (0, 24), (0, -2))),
    "jungle": Terrain("#5f8f52", _palms(*(spot[:2] for spot in _WOOD), colour="#1f4a28")),
    "oasis": Terrain(None, tag("path", d=_POOL, fill=texture("water"), stroke="#5f8f52", stroke_width=6) + _palms((-24, -14), (24, -12), (14, 24))),
    "paddy": Terrain("#a5c9b8", _pen("M-33-13h66M-33 13h66M-13-33v66M13-33v66", "#7c9a55", 3.5)),
    "ice": Terrain("#c4e0ee", _pen("M-32-8l13 4 6-16 14 5 9-12M-26 20l15-4 9 12M14 20l7-14 12-3", "#ffffff", 2.2)),
    "ridge": Terrain(None, _contours("#c9bd84") + _silhouette("M-33 10l8-22 9 8 9-22L3-10l9-17 8 17 6-5 7 25z", "#b89f6b")),
    "escarpment": Terrain("#a98d62", _pen("M-31-14L-10-22 9-16 31-20M-33 4l20-5L8 6l25-5M-26 22l18-4 16 6 18-4", "#4f3f2a", 5)),
    "wadi": Terrain(None),
    "ravine": Terrain(None, _silhouette("M-35-3l14-14 15 5L9-22l26 17-5 15-17 14-14-5-18 6z", "#8a7c66") + _pen("M-31 2l14 4L0 0l15 5 16-6", "#2f2a22", 4)),
    "trenches": Terrain(None, _pen(_ZIGZAG, "#a8905e", 8) + _pen(_ZIGZAG, "#3d3222", 3.5)),
    "cemetery": Terrain("#b7c496", _pen("".join(f"M{x} {y - 7}v15M{x - 5} {y - 2}h10" for x, y in ((-27, 0), (27, 0), (-12, -23), (12, -23), (-12, 24), (12, 24), (0, 0))), "#55595c", 2.6)),
    "castle": Terrain(_PAVED, _silhouette("M-30 24v-44h6v5h5v-5h6v14h8v-5H5v5h8v-14h6v5h5v-5h6v44H7V14a7 7 0 0 0-14 0v10z", "#979488")),
    "prison": Terrain(_PAVED, _pen("M-28-23h56v46h-56z", "#33373a", 3, "1 5") + _house(0, -9, 36, 10, 0, "#857f5c") + _house(0, 9, 36, 10, 0, "#857f5c") + _house(-28, -20, 9, 9, 0, _SLATE) + _house(28, 20, 9, 9, 0, _SLATE)),
    "radar": Terrain(_PAVED, _silhouette("M-28-20a34 34 0 0 0 52 28zM-14 29L-4 6l11 3 7 20z", "#b9bcbb") + _pen("M-2-6l13-21", "#33373a", 2.5)),
    "tents": Terrain(None, _tents("#9c9468")),
    "hospital": Terrain(None, _tents("#f7f4ea") + icon("medic", -25, -10, 0.7, palette.RED) + icon("medic", 25, -10, 0.7, palette.RED)),
    "airfield": Terrain(None, _pen("M-30 14L30-14", "#8d8f8c", 19) + _pen("M-30 14L30-14", "#ffffff", 1.6, "6 6") + icon("aircraft", 8, 25, 0.7, "#55595c")),
    "dam": Terrain(texture("water"), _silhouette("M-39-14Q0-30 39-14v26Q0-2-39 12z", "#bfc0b8") + _pen("M-20 11v14M0 9v20M20 11v14", "#ffffff", 3)),
    "pier": Terrain(texture("sea"), _silhouette("M-14-37h28v70h-28z", "#a98f63") + _pen("".join(f"M-14 {y}h28" for y in range(-28, 30, 9)), "#6f5744", 1)),
    **dict.fromkeys(("ford", "stream"), Terrain(None)),
}  # fmt: skip
_ALIASES = {
    "forest": "woods", "hills": "hill", "railway": "rail", "sea": "ocean", "village": "town", "bluff": "cliff",
    "dump": "depot", "land": "clear", "open": "clear", "grass": "clear", "winter": "snow", "ruins": "rubble",
    "palm-forest": "palms", "frozen-river": "ice", "wide-river": "water", "rail-crossing": "rail",
}  # fmt: skip
_TOUCHES = {
    "steep": _pen("M-32 2C-33-16-17-30 2-30S33-16 32 2 18 30-1 30-31 19-32 2z", _ROCK, 4, "0.1 7"),
    "bluff": _pen("M-27 19Q0 40 27 19", _ROCK, 6),
    "impassable": _pen("M-32 2C-33-16-17-30 2-30S33-16 32 2 18 30-1 30-31 19-32 2zM-21-21l42 44", "#4f3f2a", 4),
    "cave": _CAVE,
    "ford": _pen("M-11-30L11 30", "#e6dcc0", 11, "0.1 14"),
    "stream": _pen("M-22-8q4-4 8 0t8 0M6 10q4-4 8 0t8 0", "#ffffff", 2),
    "lake": _pen("M-20 0h40M-12 10h24M-12-10h24", palette.SHORE, 1.5),
}
"""What a word of an id adds to the terrain that draws it."""


def fill(look: str, ground: str | None) -> str | None:
    """On snow or sand, woods and houses stand on that."""
    return None if ground in ("snow", "desert") and look in ("woods", "town") else TERRAINS[look].fill


def scenery(id: str, look: str) -> str:
    """With a hill beneath it, if the id has that word too."""
    words, own = id.split("-"), TERRAINS[look].scenery
    if "hill" in words and look != "hill":
        own = tag("g", _contours("#c9bd84", "#d6c78e"), transform="scale(1.12)") + tag("g", own, transform="scale(0.8)")
    return own + "".join(_TOUCHES.get(word, "") for word in words)


def known(name: str) -> str | None:
    """The terrain that draws an id: itself, or the last of its words that is one."""
    words = (_ALIASES.get(word, word) for word in (name, *name.split("-")[::-1]))
    return next((word for word in words if word in TERRAINS), None)


def deck(turn: float, fill: str = "#cdbf9f") -> str:
    """A bridge."""
    planks = tag("rect", x=-37, y=-11, width=74, height=22, fill=fill)
    return tag(
        "g", planks, _pen("M-39-15l4 4h70l4-4M-39 15l4-4h70l4 4", "#4d463d", 3), transform=moved(0, 0, turn=turn)
    )


_BAGS = "M-31 12Q-24 31 0 31T31 12"
_FLAMES = ((-19, 6, 1.2), (19, 6, 1.2), (0, -6, 2))

FEATURES = {
    "bunker": _silhouette("M-30-14l15-15h30l15 15v28L15 29h-30l-15-15z", "#a3a49c")
    + _silhouette("M-20-9l10-10h20L20-9V9L10 19h-20L-20 9z", "#bfc0b8")
    + _pen("M-10 24h20M-10-24h20M-25-6V6M25-6V6", palette.INK, 3),
    "sandbags": _pen(_BAGS, "#5f5033", 10, "6 9") + _pen(_BAGS, "#dcc78f", 7.5, "6 9"),
    "wire": "".join(tag("circle", cx=x, cy=24 - abs(x) / 3, r=6, fill="none", stroke="#33373a", stroke_width=1.3) for x in range(-28, 29, 7)),
    "hedgehog": "".join(icon("hedgehog", x, y, 0.75, "#33373a") for x, y in ((-28, 4), (28, 4), (0, 29))),
    "roadblock": _pen("M-27 25h54M-22 18l-5 14M22 18l5 14", "#3d372f", 6) + _pen("M-27 25h54", "#ffffff", 4) + _pen("M-24 25h54", palette.RED, 4, "5 10"),
    "dragons-teeth": "".join(_silhouette(f"M{x - 6} {y + 5}l4-11h4l4 11z", "#bfc0b8") for x, y in ((-29, 6), (29, 6), (-16, 25), (0, 29), (16, 25))),
    "fire": tag("circle", r=35, fill="#ff9d2e", opacity=0.45)
    + "".join(icon("fire", x, y, size * 1.15, "#b3302a") + icon("fire", x, y + 3, size * 0.8, "#ffc240") for x, y, size in _FLAMES),
}  # fmt: skip
"""The markers that a hex board draws large, under the counters."""
