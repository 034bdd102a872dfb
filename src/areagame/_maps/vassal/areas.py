"""Zones and regions as an area board. Its units are the image's pixels, with y negative since it runs upward."""

import math
from collections.abc import Sequence
from typing import Any

from areagame._maps.vassal.elements import Ids
from areagame._maps.vassal.report import Report, counted, listed
from areagame._maps.vassal.zones import Layout, Region, Zone
from areagame._model.errors import fold
from areagame._model.picture import Point
from areagame.boards._areas import NO_LINE, Area, AreaMap, shared_borders

_ON_THE_SPOT = 60
"""Pixels within which a stack stands on a region, where no zone says what it belongs to."""


class Areas:
    """The `[board]` table, and the place of any pixel or location."""

    def __init__(self, layout: Layout, report: Report) -> None:
        self.image: dict[str, Any] = {"origin": [0, 0], "scale": 1}
        self._layout, self._ids = layout, Ids("area")
        self._areas: dict[str, dict[str, Any]] = {}
        self._of_zone: dict[Zone, str] = {}
        self._points: dict[str, dict[str, Point]] = {}
        """The regions of each outlined area, and under "" the rest."""
        self._named: dict[str, str] = {}

        alike: dict[object, list[Zone]] = {}
        for zone in layout.zones:
            if zone not in layout.backdrops:
                alike.setdefault((zone.name, zone in layout.boxes) if zone.name else zone, []).append(zone)
        for zones in sorted(alike.values(), key=lambda zones: zones[0] in layout.boxes):
            self._add_outline(zones)
        regions = [(region, place) for zone, place in self._of_zone.items() for region in zone.regions]
        for region, place in [*regions, *((each, self._outline_at(each.point)) for each in layout.regions)]:
            self._add_point(region, place)
        for place, area in self._areas.items():
            self._named.setdefault(area["name"], place)
        self.table = {"areas": self._areas, "lines": self._partings()}
        self._tell(report)

    def place_at(self, point: Point) -> str | None:
        outline = self._outline_at(point)
        near = self._points.get(outline, {})
        nearest = min(near, key=lambda place: math.dist(near[place], point), default=None)
        if nearest and (outline or math.dist(near[nearest], point) <= _ON_THE_SPOT):
            return nearest
        return outline or None

    def place_named(self, location: str) -> str | None:
        return self._named.get(location)

    def _outline_at(self, point: Point) -> str:
        return next((self._of_zone[zone] for zone in self._layout.zones_at(point) if zone in self._of_zone), "")

    def _add_outline(self, zones: Sequence[Zone]) -> None:
        """Zones of one name are one area, as an island is with its mainland."""
        place = self._ids.new(zones[0].name)
        self._of_zone |= dict.fromkeys(zones, place)
        area: dict[str, Any] = {"name": zones[0].name or place}
        self._areas[place] = area
        if zones[0] in self._layout.boxes:
            area |= {"isolated": True, "through": False}
        polygons = [[[x, -y] for x, y in zone.corners] for zone in zones]
        area["outline"] = polygons if len(polygons) > 1 else polygons[0]
        near = self._layout.near
        inside = [each for zone in zones for each in near[zone] if zone.ground.contains_properly(each.ground)]
        if holes := [[[x, -y] for x, y in each.corners] for each in inside if each not in zones]:
            area["holes"] = holes

    def _add_point(self, region: Region, outline: str) -> None:
        x, y = region.point
        around = self._areas.get(outline, {})
        if around and fold(region.name) == fold(around["name"]) and self._is_alone(region):
            around |= {"x": x, "y": -y}  # it is only where the zone's pieces gather
            return
        place = self._ids.new(region.name)
        area: dict[str, Any] = {"name": region.name or place, "x": x, "y": -y}
        self._areas[place] = area
        if around:
            area["zone"] = around["zone"] = around["name"]
            area |= {"isolated": True} if "isolated" in around else {}
            area["name"] += " (point)" * (region.name == around["name"])
        self._points.setdefault(outline, {})[place] = region.point
        for spelling in self._spellings(region):
            self._named.setdefault(spelling, place)

    def _is_alone(self, region: Region) -> bool:
        return any(zone.regions == [region] for zone in self._layout.zones_at(region.point))

    def _spellings(self, region: Region) -> list[str]:
        """A region's name, alone and as its zone words it."""
        zones = [zone for zone in self._layout.zones_at(region.point) if region in zone.regions]
        return [region.name, *(each for zone in zones if (each := zone.location(region.name)) != zone.name)]

    def _partings(self) -> dict[str, str]:
        """Takes away every border of a box."""
        outlined = {place: area for place, area in self._areas.items() if "outline" in area}
        if not any("isolated" in area for area in outlined.values()):
            return {}
        areas = {place: Area(outline=area["outline"], holes=area.get("holes", ())) for place, area in outlined.items()}
        pairs = shared_borders(AreaMap(areas=areas))
        return {"-".join(pair): NO_LINE for pair in pairs if any("isolated" in outlined[end] for end in pair)}

    def _tell(self, report: Report) -> None:
        def names(outlined: bool, apart: bool) -> list[str]:
            areas = self._areas.values()
            return [area["name"] for area in areas if ("outline" in area, "isolated" in area) == (outlined, apart)]

        if outlined := names(outlined=True, apart=False):
            report.took.append(f"{counted(outlined, 'area')} with outlines, from its zones: {listed(outlined)}.")
            report.unknown.append("Which borders are rivers or walls: all that the outlines share are open.")
        if points := names(outlined=False, apart=False):
            report.took.append(f"{counted(points, 'point area')}, from its regions: {listed(points)}.")
            report.unknown.append("The lines between points: no point area is joined to another yet.")
        if boxes := names(outlined=True, apart=True):
            slots = f" and their {counted(inner, 'slot')}" if (inner := names(outlined=False, apart=True)) else ""
            report.took.append(
                f"{counted(boxes, 'track or box', 'tracks and boxes')}{slots}, kept apart from the map as "
                f"isolated areas. This is a guess: {listed(boxes, 100)}."
            )
        if backdrops := [zone.name for zone in self._layout.backdrops]:
            report.left.append(f"{counted(backdrops, 'zone')} lying under the others: {listed(backdrops)}.")
        if not self._areas:
            report.unknown.append("Where the places are: this board has no zones, regions or hexes. Draw them.")
