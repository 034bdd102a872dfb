"""The icons: silhouettes about 24 wide, centred on the origin."""
# ruff: noqa: E501

from areagame._draw.markup import moved, tag, text
from areagame._draw.symbols import SYMBOLS


def _disc(x: float, y: float, radius: float) -> str:
    return f"M{x - radius:g} {y:g}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"


_SOLDIER = "M-4.6-6.4a3.2 3.4 0 0 1 6.4 0h1v1h-2a2.3 2.3 0 0 1-4.4 0h-2v-1zM-4.5-3h5l.6 6.5h-6z"
_STRIDE = "M-3.5 3l-1.5 3-3 3.2M-.5 3l2.5 2.8v3.7"
_STAR = "M0-10l2.6 6.6 7 .4-5.4 4.5 1.8 6.8L0 4.5l-6 3.8 1.8-6.8L-9.6-3l7-.4z"

# Each is what is filled, and what is stroked.
_ICONS = {
    "infantry": (_SOLDIER, _STRIDE + "M-6 1.5L9-4"),
    "elite": (_SOLDIER + "M7 1l1.2 3h3l-2.4 2 .9 3L7 7.2 4.3 9l.9-3-2.4-2h3z", _STRIDE + "M-6 1.5L9-5"),
    "demolition": (_disc(-2, 2.5, 6.8) + "M0-5l2.5-2 3 3.2-2 2.3z", "M4-5q2-4 4.5-2.5M10-10l.1.1M11-5l.1.1"),
    "leader": ("M-9-3l9-6 9 6v4l-9-6-9 6zM-9 5l9-6 9 6v4l-9-6-9 6z", ""),
    "sentry": (_SOLDIER, "M-3.5 3v6.5M-.5 3v6.5M4.5 4V-9.5M0-1l4 2"),
    "paratroops": ("M-10-1a10 9 0 0 1 20 0q-3.3-2.5-6.6 0-3.4-2.5-6.8 0-3.3-2.5-6.6 0z", "M-9 0l9 9 9-9M0-1v9"),
    "machine-gun": ("M-11-5h11v5h-8l-3 2z", "M0-3h11.5M-2 0l-6 8M-2 0l7 8"),
    "mortar": ("M-8 5L3-9l3.5 2.7L-4.5 7.5zM-11 7h11v2.5h-11z", "M2-2l6 10.5"),
    "medic": ("M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z", ""),
    "anti-tank": ("M-12-4h17l3-2 4.5 3.5L8 1 5-1h-17z", "M-4-1v6M1-1v4"),
    "cavalry": ("M-7 10q0-7 5-11l-3 .5-3 2-2.5-3L-4-8l.5-3L-1-8.5Q9-7 8 10z", ""),
    "armour": ("M-6-6h7l2 4H-7.5zM-11-1h20l2.5 2.5h-23zM-11.5 2.5h23l-3.5 5h-16z", "M1-4.2h10.5"),
    "armoured-car": ("M-4-7h6l1.5 3.5H-5zM-11 0l3-2.5H7L11.5 1v2H-11z" + _disc(-6, 5.5, 2.8) + _disc(6, 5.5, 2.8), "M2-5.5h7"),
    "half-track": ("M-12-4H2l3 3h6v4h-23zM-11.5 4H2l-1.5 4H-10z" + _disc(7.5, 6, 2.4), "M-2-4v-3h6"),
    "truck": ("M-12-6H2v9h-14zM3-3.5h5l3.5 3.5v3H3z" + _disc(-7, 5.5, 2.5) + _disc(7, 5.5, 2.5), ""),
    "locomotive": ("M-11-7h8v4H5v-5h4v5h2v7h-22z" + _disc(-6, 6, 3) + _disc(1, 6.5, 2.3) + _disc(7.5, 6.5, 2.3), ""),
    "wagon": ("M-11-6h22v9h-22z" + _disc(-6, 6, 2.6) + _disc(6, 6, 2.6), ""),
    "ski": (_SOLDIER, "M-3.5 3l1 5M-.5 3l2 5M-11 9H8l3-3M1-1l7 6"),
    "aircraft": ("M0-10l1.6 3v3L12 0v2.5L1.5 1.5 1 6.5l3.5 2V10h-9V8.5l3.5-2-.5-5L-12 2.5V0l10.4-4v-3z", ""),
    "vessel": ("M-12 2L12.5.5 9 6h-20zM-5-2.5h8l2 3.4-10 .6z", "M-1-2.5V-7M7-1l2.5-1.5"),
    "warship": ("M-13 3l26.5-1.5L10 6.5h-22zM2-3h4.5v4.5L2 2zM-2-4h2v6h-2zM-5.5-4h2v6h-2zM-9-3h2v5.5h-2z", "M4-3v-5M8.5 0h2.5"),
    "submarine": ("M-13 3q3-3 9-3H7q5 0 6 3-2 3-7 3H-5q-6 0-8-3zM-2-4h5l1 4h-7z", "M1-4v-3.5h2"),
    "artillery": (_disc(-1, 3.5, 4.6) + "M-5-1l15-7.5 1.5 2.5L-3 2.5z", "M-3 4l-8.5 4"),
    "gun": ("M-9 4a6.5 7 0 0 1 13 0zM-11 5H7v3h-18zM-1-2l11-6.5 1.5 2.3L1 1z", ""),
    "light": ("M-9-2l6-4 5 7.5-6 4zM-9 7.5H2V10H-9z", "M-3.5 4v4M1-7l3-3M3.5-3.5L10-7M5 .5l6-1"),
    "bunker": ("M-11 7V0q0-7 11-7t11 7v7zM-6-1v3H6v-3z", ""),
    "target": (_disc(0, 0, 2.4), _disc(0, 0, 7) + "M0-10.5v5M0 10.5v-5M-10.5 0h5M10.5 0h-5"),
    "objective": (_STAR, ""),
    "medal": (_disc(0, 4, 5.6) + "M-6-10h4.5L0-6l1.5-4H6L2.5-2.5h-5z", ""),
    "flag": ("M-5-9H9L5.5-4.5 9 0H-5z", "M-6-9V10"),
    "entry": ("M-10-3h8v-5l8 8-8 8V3h-8z", "M9-8V8"),
    "exit": ("M-5-3h8v-5l8 8-8 8V3h-8z", "M-9-8V8"),
    "anchor": ("", _disc(0, -7, 2.2) + "M0-4.5V9M-4.5-2h9M-8.5 2.5Q-7 9 0 9t8.5-6.5"),
    "charge": ("M-8-3h4.5V9H-8zM-2.3-3h4.6V9h-4.6zM3.5-3H8V9H3.5z", "M0-3q0-6 6-5.5"),
    "explosion": ("M0-11l2.5 6.5L9-8.5 5.8-2l5.7 2.5L5 3l3 7-6.5-4L-2 11l-1.8-6.5L-10.5 6-6 .5l-5-5 7 .3z", ""),
    "fire": ("M0-11c1 5 8 7 8 14a8 7.5 0 0 1-16 0c0-3 1.5-5 3-6.5.3 2 1 3 2 3.5C-3.5-4-3-8 0-11zM0 2q-3 3-2.5 5a2.6 2.6 0 0 0 5 0Q3 5 0 2z", ""),
    "smoke": ("M-6 7a5 5 0 0 1-1-10 6.5 6.5 0 0 1 12.5-1A5.5 5.5 0 0 1 6 7z", ""),
    "wreck": ("M-8 4L7-7l1 6-5 5zM-5-1l-2-3 5-3.5L0-4.6z", "M-11 7.5q2.7-3 5.5 0t5.5 0 5.5 0 5.5 0"),
    "damage": ("M3-11L-7 2h5.5L-3 11 7-2.5H1.5z", ""),
    "sandbags": ("".join(f"M{x} {y}h6a2.4 2.4 0 0 1 0 5h-6a2.4 2.4 0 0 1 0-5z" for x, y in ((-9, 1), (3, 1), (-3, -5))), ""),
    "wire": ("", _disc(-6, 0, 4.5) + _disc(0, 0, 4.5) + _disc(6, 0, 4.5)),
    "hedgehog": ("", "M-8 8L8-8M8 8L-8-8M0-9V9"),
    "mine": (_disc(0, 0, 6), "M0-9V9M-9 0H9M-6.5-6.5l13 13M6.5-6.5l-13 13"),
    "bridge": ("M-12-4h24V7H7a7 7 0 0 0-14 0h-5z", ""),
    "roadblock": ("M-11-5h22v5h-22z", "M-7 0l-3 8M7 0l3 8"),
    "dragons-teeth": ("M-12 7l4-12h3l4 12zM1 7L5-5h3l4 12z", ""),
    "sheer-wall": ("", "M-10-7h20V7h-20zM-10 0h20M0-7v7M-5 0v7M5 0v7"),
    "no-entry": ("M-6-2H6v4H-6z", _disc(0, 0, 9.5)),
    "supply": ("", "M-8-8h16v16h-16zM-8-3h16M-8 3h16"),
    "cut-off": ("", "M-7-7h14v14h-14zM-10 10L10-10"),
    "unknown": (_disc(0, 8, 1.7), "M-5-4a5 5 0 1 1 7 4.5Q0 1.5 0 4"),
    "eye": (_disc(0, 0, 3.3), "M-11 0Q0-12 11 0 0 12-11 0z"),
}  # fmt: skip
_ALIASES = {
    "battle-star": "objective",
    "pillbox": "bunker",
    "sniper": "target",
    "engineer": "demolition",
    "mobile-gun": "half-track",
    "armor": "armour",
    "tank": "armour",
    "armored-car": "armoured-car",
}


def known(name: str) -> str | None:
    """The icon that draws a name: itself, or the end of it, so that a "floodlight" is a `light`."""
    name = _ALIASES.get(name, name)
    if name in SYMBOLS:
        return name
    return name if name in _ICONS else next((each for each in _ICONS if name.endswith(each)), None)


def icon(name: str, x: float, y: float, scale: float, colour: str) -> str:
    if found := known(name):
        return tag("use", href=f"#ag-icon-{found}", color=colour, transform=moved(x, y, scale))
    initials = "".join(word[:1] for word in name.replace("-", " ").split())[:3].upper()
    return text(initials, x, y, 16 * scale, fit=22 * scale, fill=colour, font_weight="bold")


def definitions() -> str:
    pen = {"stroke": "currentColor", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return "".join(
        tag(
            "g",
            tag("path", d=filled, fill="currentColor", fill_rule="evenodd") if filled else "",
            tag("path", d=stroked, fill="none", stroke_width=1.3 if name in SYMBOLS else 2, **pen) if stroked else "",
            id=f"ag-icon-{name}",
        )
        for name, (filled, stroked) in (_ICONS | SYMBOLS).items()
    )
