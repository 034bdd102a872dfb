"""The ground that outlines enclose, and which of them share a border. Only plain numbers are kept."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from areagame._model.picture import Point

Rings = tuple[tuple[Point, ...], ...]
Figure = tuple[Rings, Rings]
"""An area's polygons, and its holes."""

_WIDEST_GAP = 0.4
"""No gap is bridged that is wider than this share of an area's breadth, so that any units will do."""
_SHORTEST_BORDER = 0.25
"""A contact as long as this share of an area's breadth is no corner, whatever the gap."""
_CORNER = 1.3
"""Outlines that miss a corner by the gap each way are in contact for up to so many gaps."""
_FACING = -0.5
"""The cosine between two edges that face each other, at most."""
_MOST_PROBES = 1000
_AT_ONCE = 500


def ground_of(outline: Rings, holes: Rings = ()) -> BaseGeometry:
    """What some polygons cover, less their holes. One that crosses itself, as hand-drawn ones do, is mended."""

    def covered(rings: Rings) -> BaseGeometry:
        parts = shapely.make_valid([shapely.Polygon(ring) for ring in rings], method="structure", keep_collapsed=False)
        return parts[0] if len(parts) == 1 else shapely.union_all(parts)

    if not holes:
        return covered(outline)
    cuts = [covered((hole,)) for hole in holes]
    parts = [covered((ring,)) for ring in outline]  # an island in a hole stays
    return shapely.union_all(
        [part.difference(shapely.union_all([cut for cut in cuts if not cut.covers(part)])) for part in parts]
    )


@lru_cache(16)
def middle_of(outline: Rings, holes: Rings) -> Point:
    """A point well inside: the centre of gravity, unless that is near the edge or beyond it."""
    ground = ground_of(outline, holes)
    if ground.is_empty:
        raise ValueError("outline: it encloses nothing.")
    radius = shapely.maximum_inscribed_circle([ground], math.sqrt(ground.area) / 50)[0]
    centre = ground.centroid
    is_central = ground.contains(centre) and ground.boundary.distance(centre) > 0.8 * radius.length
    x, y = (centre if is_central else radius).coords[0]
    return x, y


def sharing_borders(figures: Sequence[Figure], gap: float) -> list[tuple[int, int]]:
    """The pairs of indexes of the figures that face each other along more than a corner or overlap widely."""
    grounds = shapely.orient_polygons(np.array([ground_of(*figure) for figure in figures]))
    breadths = np.sqrt(shapely.area(grounds))
    parts, part_owners = shapely.get_parts(grounds, return_index=True)
    rings, ring_parts = shapely.get_rings(parts, return_index=True)
    corners, corner_rings = shapely.get_coordinates(rings, return_index=True)
    points = corners[:, 0] + 1j * corners[:, 1]
    is_edge = (corner_rings[:-1] == corner_rings[1:]) & (points[:-1] != points[1:])
    starts, ends = points[:-1][is_edge], points[1:][is_edge]
    owners = part_owners[ring_parts[corner_rings[:-1][is_edge]]]

    edges = dict(zip(zip(starts.tolist(), ends.tolist(), strict=True), owners.tolist(), strict=True))
    pairs = {(one, edges[end, start]) for (start, end), one in edges.items() if (end, start) in edges}
    pairs |= _overlapping(grounds, breadths, gap)
    if gap:
        pairs |= _facing(starts, ends, owners, breadths, gap)
    return sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})


def _overlapping(grounds: NDArray[Any], breadths: NDArray[Any], gap: float) -> set[tuple[int, int]]:
    """Those that share more ground than a careless corner would: one drawn on top of another, say."""
    one, other = shapely.STRtree(grounds).query(grounds, "intersects")
    one, other = one[one < other], other[one < other]
    shared = shapely.intersection(grounds[one], grounds[other])
    breadth = np.minimum(breadths[one], breadths[other])
    area = shapely.area(shared)
    is_border = area > np.minimum(breadth**2 / 2, (2 * gap) ** 2)
    is_border |= (area == 0) & (shapely.length(shared) > np.minimum(gap, _SHORTEST_BORDER * breadth))
    return set(zip(one[is_border].tolist(), other[is_border].tolist(), strict=True))


def _facing(
    starts: NDArray[Any], ends: NDArray[Any], owners: NDArray[Any], breadths: NDArray[Any], gap: float
) -> set[tuple[int, int]]:
    """Probes stand across every edge, close together. Each finds the nearest edge of another area that faces it.

    So a narrow area keeps apart those on its two sides. The probes that find one area must span more than a corner.
    """
    runs = ends - starts
    lengths = np.abs(runs)
    reaches = np.minimum(gap, _WIDEST_GAP * breadths)
    spacing = np.maximum(reaches / 4, np.bincount(owners, lengths) / _MOST_PROBES)
    counts = np.ceil(lengths / spacing[owners]).astype(int)
    edge = np.repeat(np.arange(len(runs)), counts)
    feet = starts[edge] + runs[edge] * (np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge] + 0.5) / counts[edge]
    outward = -1j * runs / lengths
    arms = (outward * reaches[owners])[edge]

    tree = shapely.STRtree(_lines(starts, ends))
    batches = np.array_split(np.arange(len(feet)), 1 + len(feet) // _AT_ONCE)  # few shapes at a time are quicker
    near = ((each, tree.query(_lines(feet[each] - arms[each], feet[each] + arms[each]))) for each in batches)
    probe, met = np.hstack([(each[probes], edges) for each, (probes, edges) in near])
    faces = ((outward[edge[probe]].conj() * outward[met]).real < _FACING) & (owners[edge[probe]] != owners[met])
    probe, met = probe[faces], met[faces]
    offset, slant = starts[met] - feet[probe], (arms[probe].conj() * runs[met]).imag
    away, along = np.abs((offset.conj() * runs[met]).imag / slant), (offset.conj() * arms[probe]).imag / slant
    hits = np.flatnonzero((away <= 1) & (along >= 0) & (along <= 1))
    hits = hits[np.lexsort((away[hits], probe[hits]))]
    hits = hits[np.unique(probe[hits], return_index=True)[1]]

    contacts: dict[tuple[int, int], list[complex]] = {}
    found = owners[edge[probe[hits]]].tolist(), owners[met[hits]].tolist(), feet[probe[hits]].tolist()
    for one, other, foot in zip(*found, strict=True):
        contacts.setdefault((one, other), []).append(foot)
    return {
        (one, other)
        for (one, other), contact in contacts.items()
        if min(_span(contact) + spacing[one], len(contact) * spacing[one])
        > min(_CORNER * gap, _SHORTEST_BORDER * min(breadths[one], breadths[other]))
    }


def _span(points: list[complex]) -> float:
    end = max(points, key=lambda point: abs(point - points[0]))
    return max(abs(point - end) for point in points)


def _lines(starts: NDArray[Any], ends: NDArray[Any]) -> Any:
    return shapely.linestrings(np.stack([starts, ends], axis=1).view(float).reshape(-1, 2, 2))
