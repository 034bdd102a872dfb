"""What fills an outlined area: its colour, and the houses, trees or fields that stand wholly inside it."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from areagame._draw import palette, shapes, terrain
from areagame._draw.markup import moved, tag, trace
from areagame._draw.palette import texture
from areagame._model.picture import Point

_VERGE = 9
_MOST_PLOTS = 400
"""An area with room for more is left bare."""


def path_of(shape: BaseGeometry) -> str:
    """The `d` of some polygons or lines. Holes run the other way round, so any fill rule leaves them open."""
    parts = shapely.get_parts(shapely.get_parts(shapely.orient_polygons(shape)))
    rings = (trace(ring.coords[:-1], closed=True) for ring in shapely.get_rings(parts))
    return "".join([*rings, *(trace(part.coords) for part in parts if part.geom_type == "LineString" and part.length)])


class _Site:
    """An area, turned so that its longest side lies level."""

    def __init__(self, ground: BaseGeometry, clear: BaseGeometry, seed: str, is_upright: bool) -> None:
        corners = shapely.get_coordinates(ground.simplify(14)).tolist()
        (x, y), (to_x, to_y) = max(pairwise(corners), key=lambda edge: math.dist(*edge))
        self.turn = 0 if is_upright else round((math.degrees(math.atan2(to_y - y, to_x - x)) + 45) % 90 - 45)
        self.whole = affinity.rotate(ground.buffer(-_VERGE), -self.turn, (0, 0))
        self.room = self.whole.difference(affinity.rotate(clear, -self.turn, (0, 0)))
        self.chance = random.Random(seed)

    def plots(self, width: float, depth: float) -> Iterator[Point]:
        if not self.whole.is_empty:
            left, top, right, bottom = self.whole.bounds
            columns, rows = math.ceil((right - left) / width), math.ceil((bottom - top) / depth)
            if columns * rows <= _MOST_PLOTS:
                yield from ((left + x * width, top + y * depth) for x in range(columns) for y in range(rows))

    def holds(self, x: float, y: float, width: float, depth: float) -> bool:
        return bool(self.room.covers(shapely.box(x, y, x + width, y + depth)))


def _box(x: float, y: float, width: float, depth: float) -> str:
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{depth:.1f}h{-width:.1f}z"


def _roofs(site: _Site, houses: Sequence[tuple[float, float, float, float]], colours: Sequence[str]) -> str:
    standing = [house for house in houses if site.holds(*house)]
    roofs = dict.fromkeys(colours, "")
    for house in standing:
        roofs[site.chance.choice(colours)] += _box(*house)
    lit = "".join(_box(x, y, *((w, d / 2) if w >= d else (w / 2, d))) for x, y, w, d in standing)
    return (
        tag("path", d="".join(roofs.values()), fill="#3a2f22", opacity=0.25, transform="translate(1.5 2)")
        + "".join(tag("path", d=d, fill=fill, stroke="#6b5646", stroke_width=0.6) for fill, d in roofs.items())
        + tag("path", d=lit, fill="#ffffff", opacity=0.2)
    )


def _town(site: _Site, colours: Sequence[str] = ("#c48f72", "#b9a08b", "#cfa283", "#a9a39b")) -> str:
    houses = []
    for x, y in site.plots(54, 36):
        for row in (0, 1):
            cuts = [0, site.chance.uniform(11, 17), site.chance.uniform(28, 35), 46]
            for start, end in pairwise(cuts):
                depth = site.chance.uniform(9, 13)
                houses.append((x + start, y + row * (28 - depth), end - start, depth))
    return _roofs(site, houses, colours)


def _halls(site: _Site) -> str:
    """Stone buildings round their courts."""
    wings = ((0, 0, 42, 10), (0, 10, 10, 16), (32, 10, 10, 16), (0, 26, 16, 9), (26, 26, 16, 9))
    houses = [(x + left, y + top, w, d) for x, y in site.plots(50, 43) for left, top, w, d in wings]
    return _roofs(site, houses, ("#9aa3ab", "#a6abae"))


def _works(site: _Site) -> str:
    sheds, tanks = [], ""
    for x, y in site.plots(46, 36):
        if site.chance.random() < 0.25 and site.holds(x + 5, y, 28, 28):
            tanks += shapes.circle((x + 19, y + 14), 14) + shapes.circle((x + 19, y + 14), 9)
        else:
            length = site.chance.uniform(28, 40)
            sheds += [(x, y + 9.5 * bay, length, 9.5) for bay in range(site.chance.choice((2, 3, 3)))]
    return _roofs(site, sheds, ("#a39488", "#ab8b7a")) + tag("path", d=tanks, fill="#b4b8b6", stroke="#6d7273")


def _crowns(site: _Site, pitch: float, radius: float, slip: float, share: float = 1) -> str:
    crowns, lights = "", ""
    for left, top in site.plots(pitch, pitch):
        x, y = (each + pitch / 2 + site.chance.uniform(-slip, slip) for each in (left, top))
        size = radius * site.chance.uniform(0.8, 1.15)
        if site.chance.random() < share and site.holds(x - size / 2, y - size / 2, size, size):
            crowns += shapes.circle((x, y), size)
            lights += shapes.circle((x - size / 4, y - size / 4), size / 2)
    return (
        tag("path", d=crowns, fill="#2f4a2a", opacity=0.3, transform="translate(1.5 2)")
        + tag("path", d=crowns, fill="#6f9257", stroke="#527243", stroke_width=0.7)
        + tag("path", d=lights, fill="#8aab6c")
    )


def _fields(site: _Site) -> str:
    fields = dict.fromkeys(("#dcd49a", "#c5cc8e", "#d6c28c", "#b9c585"), "")
    for x, y in site.plots(74, 52):
        cut = x + site.chance.uniform(22, 52)
        for left, right in ((x, cut), (cut, x + 74)):
            field = site.whole.intersection(shapely.box(left, y, right, y + 52))
            fields[site.chance.choice([*fields])] += path_of(field)
    return "".join(tag("path", d=d, fill=fill, stroke="#93a46a", stroke_width=1.3) for fill, d in fields.items())


def _graves(site: _Site) -> str:
    plots = (at for at in site.plots(19, 20) if site.holds(*at, 8, 11) and site.chance.random() < 0.75)
    crosses = "".join(f"M{x + 4:.1f} {y:.1f}v10m-3.5-7h7" for x, y in plots)
    return tag("path", d=crosses, stroke="#77806a", stroke_width=1.4) + _crowns(site, 40, 7, 12, 0.4)


def _tracks(site: _Site) -> str:
    lines = [shapely.LineString([(x, y + 8), (x + 1e4, y + 8)]) for x, y in site.plots(1e4, 17)]
    rails = path_of(site.room.intersection(shapely.MultiLineString(lines)))
    cars = [(x, y + 4.5, 21, 7) for x, y in site.plots(23, 17) if site.chance.random() < 0.2]
    sleepers = tag("path", d=rails, stroke="#8d8272", stroke_width=6, stroke_dasharray="1.2 4")
    return (
        sleepers + tag("path", d=rails, stroke="#756b5e", stroke_width=1.6) + _roofs(site, cars, ("#96705c", "#7f8488"))
    )


def _stalls(site: _Site) -> str:
    stalls = [(x, y, 14, 8) for x, y in site.plots(24, 24) if site.chance.random() < 0.6]
    return _roofs(site, stalls, ("#d9b36a", "#c98572", "#e8e0cb", "#8fa9a0"))


def _contours(site: _Site) -> str:
    step = max(12, math.sqrt(site.whole.area) / 11)
    rings = (path_of(site.whole.buffer(-step * (ring + 1)).buffer(step * 0.8)) for ring in range(4))
    return "".join(
        tag("path", d=d, fill="#a8894e", fill_opacity=0.13, stroke="#9c8555", stroke_width=0.9) for d in rings
    )


def _peaks(site: _Site) -> str:
    feet = ((x + site.chance.uniform(0, 12), y + site.chance.uniform(0, 9)) for x, y in site.plots(40, 30))
    peaks = "".join(f"M{x:.1f} {y + 20:.1f}l14-20 14 20m-14-20l3 20" for x, y in feet if site.holds(x, y, 28, 20))
    return tag("path", d=peaks, fill="#a2977f", stroke="#6f6553", stroke_linejoin="round")


class Look(NamedTuple):
    fill: str
    scenery: Callable[[_Site], str] | None = None
    is_upright: bool = False


_PAVED = "#ddd3bb"
LOOKS = {
    **{name: Look(each.fill or texture("park")) for name, each in terrain.TERRAINS.items()},
    "clear": Look("#d3d6a4", lambda site: _crowns(site, 44, 6, 16, 0.22)),
    **dict.fromkeys(("fields", "farm", "hedgerow"), Look("#cdd19a", _fields)),
    "woods": Look("#a3b97f", lambda site: _crowns(site, 19, 10, 5)),
    "orchard": Look("#c2cf94", lambda site: _crowns(site, 21, 6, 0.6)),
    "park": Look(texture("park"), lambda site: _crowns(site, 28, 8, 9, 0.5)),
    "cemetery": Look("#c3cba5", _graves, is_upright=True),
    **dict.fromkeys(("hill", "high-ground", "cliff"), Look("#d9cf9d", _contours)),
    "mountain": Look("#c2b79e", _peaks, is_upright=True),
    **dict.fromkeys(("town", "building", "buildings", "city", "urban"), Look(_PAVED, _town)),
    **dict.fromkeys(("church", "fortress", "barracks", "stone"), Look("#d4d0c4", _halls)),
    **dict.fromkeys(("factory", "power-plant", "depot", "docks", "industry"), Look("#cfc6b4", _works)),
    **dict.fromkeys(("rail", "station"), Look("#d2c8b0", _tracks)),
    **dict.fromkeys(("square", "quay"), Look("#e6dcc0", _stalls)),
    "river": Look(texture("water")),
}


def look_of(name: str) -> Look | None:
    """By a terrain's id, or else by the last of its words that is known."""
    words = (name.casefold(), *name.casefold().replace("-", " ").split()[::-1])
    return next((LOOKS[each] for word in words for each in (word, terrain.known(word)) if each in LOOKS), None)


def scenery(look: Look, ground: BaseGeometry, clear: BaseGeometry, seed: str) -> str:
    """What stands on some ground. It keeps off the `clear` part, and is the same for the same seed."""
    if look.scenery is None or ground.is_empty:
        return ""
    site = _Site(ground, clear, seed, look.is_upright)
    return tag("g", look.scenery(site), transform=moved(0, 0, turn=site.turn))


def sample(look: Look) -> str:
    """For the legend."""
    tile = shapely.box(-38, -29, 38, 29)
    filled = tag("path", d=path_of(tile), fill=look.fill, stroke=palette.BROWN)
    return tag("g", filled, scenery(look, tile, shapely.Polygon(), ""), transform="scale(0.42)")
