"""A doctrine or an opponent as a player aid: boxes and arrows, laid out in layers by grandalf."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from grandalf.graphs import Edge, Graph, Vertex
from grandalf.layouts import SugiyamaLayout

from areagame._draw.markup import Bounds, document, number, rect, tag, text, title, width_of
from areagame._draw.palette import GLARE, GRASS, INK, PAPER, QUAY
from areagame._model.picture import Point
from areagame._rules.opponents import Box, Outline

_SIZE, _LINE, _LETTERS = 13, 17, 30
_FILLS = {"question": GLARE, "chance": "#cfe2ec", "action": GRASS, "filter": GRASS, "end": QUAY}


class _Chart:
    """An arrow's label is a vertex too, so that the layout leaves room for it."""

    def __init__(self) -> None:
        self.vertices: list[Any] = []
        self.edges: list[Any] = []

    def add(self, shape: str, words: str, notes: Sequence[str] = ()) -> Any:
        lines = [(line, shape != "label") for line in textwrap.wrap(words, _LETTERS)]
        lines += [(line, False) for note in notes for line in textwrap.wrap(note, _LETTERS + 4)]
        margin = 2 if shape == "label" else 18
        vertex = Vertex((shape, lines))
        width = max((width_of(line, _SIZE) * (1.15 if is_bold else 1) for line, is_bold in lines), default=0)
        vertex.view = SimpleNamespace(w=width + margin, h=len(lines) * _LINE + margin)
        self.vertices.append(vertex)
        return vertex

    def join(self, start: Any, end: Any, label: str = "") -> None:
        stops = [start, self.add("label", label), end] if label else [start, end]
        self.edges += [Edge(one, other) for one, other in pairwise(stops)]

    def chain(self, boxes: Sequence[Box], after: Any) -> Any:
        """The vertex at which some boxes begin. `after` is where they fall through to, if anywhere."""
        for box in reversed(boxes):
            vertex = self.add(box.shape, box.text, box.notes)
            for label, branch in box.branches:
                if (first := self.chain(branch, None if box.shape == "action" else after)) is not None:
                    self.join(vertex, first, label)
            if after is not None and box.shape in ("action", "filter"):
                self.join(vertex, after, "if not possible" if box.shape == "action" else "")
            after = vertex
        return after


def _box(vertex: Any) -> tuple[Bounds, str]:
    (shape, lines), (x, y), view = vertex.data, vertex.view.xy, vertex.view
    bounds = Bounds(x - view.w / 2, y - view.h / 2, x + view.w / 2, y + view.h / 2)
    frame = rect(bounds, fill=_FILLS[shape], stroke=INK, rx=3 if shape == "action" else 12) if shape in _FILLS else ""
    top = y - (len(lines) - 1) * _LINE / 2
    words = (
        text(line, x, top + row * _LINE, _SIZE, fill=INK, font_weight="bold" if is_bold else None)
        for row, (line, is_bold) in enumerate(lines)
    )
    return bounds, frame + "".join(words)


def _arrow(edge: Any, layout: Any) -> tuple[list[Point], str]:
    """It runs straight down through each layer, and bends only between them, where no box stands."""
    start, end = edge.v
    stops = [vertex for _, vertex in sorted(layout.ctrls.get(edge, {0: start, 1: end}).items())]
    points = [(start.view.xy[0], start.view.xy[1] + start.view.h / 2)]
    course = f"M{number(points[0][0])} {number(points[0][1])}"
    for upper, lower in pairwise(stops):
        (x, y), (to_x, to_y) = upper.view.xy, lower.view.xy
        leaves, enters = y + _depth(upper, layout) / 2, to_y - _depth(lower, layout) / 2
        bend = (x, (leaves + enters) / 2, to_x, (leaves + enters) / 2, to_x, enters - 6)
        course += f"V{number(leaves)}C{' '.join(map(number, bend))}"
        points.append((to_x, to_y))
    course += f"V{number(end.view.xy[1] - end.view.h / 2)}"
    head = None if end.data[0] == "label" else "url(#head)"
    return points, tag("path", d=course, fill="none", stroke=INK, stroke_width=1.2, marker_end=head)


def _depth(vertex: Any, layout: Any) -> float:
    return float(max(each.view.h for each in layout.layers[layout.grx[vertex].rank]))


def player_aid(outline: Outline) -> str:
    chart, heading = _Chart(), f"{outline.id}: {outline.form}, rule {outline.rule}"
    start = chart.add("end", heading)
    chart.join(start, chart.chain(outline.boxes, chart.add("end", outline.otherwise)))
    part = next(each for each in Graph(chart.vertices, chart.edges).C if start in each.sV)
    layout = SugiyamaLayout(part)
    layout.xspace, layout.yspace = 24, 30
    layout.init_all(roots=[start], inverted_edges=[])
    layout.draw(3)
    boxes = [_box(each) for each in chart.vertices if each in part.sV]  # the library's own order changes with each run
    arrows = [_arrow(each, layout) for each in chart.edges if each in part.sE]
    corners = [corner for bounds, _ in boxes for corner in (bounds[:2], bounds[2:])]
    page = Bounds.round([*corners, *(point for points, _ in arrows for point in points)], 20)
    point = tag("path", d="M0 0L7 3L0 6Z", fill=INK)
    head = tag("marker", point, id="head", markerWidth=7, markerHeight=6, refX=7, refY=3, orient="auto")
    drawn = (markup for _, markup in (*arrows, *boxes))
    return document(page, page.width, page.height, title(heading), head, rect(page, fill=PAPER), *drawn)
