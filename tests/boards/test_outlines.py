import math
import random

import pytest
import shapely

from areagame.boards._outlines import Outline, Viewpoints

YARD = shapely.Polygon([(2, 2), (14, 2), (14, 9), (8, 6), (2, 12)], holes=[[(4, 4), (6, 4), (6, 6), (4, 6)]])
SHAPE = shapely.orient_polygons(shapely.MultiPolygon([YARD, shapely.box(16, 0, 20, 8)]))
OUTLINE = Outline(SHAPE)


def scattered(count, margin):
    chance = random.Random(1)
    return [(chance.uniform(-margin, 20 + margin), chance.uniform(-margin, 12 + margin)) for _ in range(count)]


def test_meeting_agrees_with_shapely_even_along_edges_and_through_corners():
    chance, verdicts = random.Random(1), set()
    for _ in range(3000):
        start = chance.randint(-1, 21), chance.randint(-1, 13)
        end = start[0] + chance.randint(-7, 7), start[1] + chance.randint(-7, 7)
        expected = shapely.MultiPoint([start, end]).convex_hull.intersects(SHAPE.boundary)

        assert OUTLINE.meets(start, end) == expected, (start, end)
        verdicts.add(expected)
    assert verdicts == {True, False}


@pytest.mark.parametrize("margin", [1, 100])
def test_the_nearest_point_agrees_with_shapely(margin):
    for point in scattered(300, margin):
        gap, found = OUTLINE.nearest(point)
        assert found == pytest.approx(shapely.shortest_line(SHAPE, shapely.Point(point)).coords[0])
        assert gap == pytest.approx(math.dist(point, found))


def test_a_viewpoint_sees_what_a_line_inside_the_shape_reaches():
    eyes = [(3, 3), (8, 5.99), (13, 8), (17, 1)]
    views = Viewpoints(OUTLINE, eyes)
    for point in [*scattered(300, 1), (2.5, 3), (1, 3)]:
        clear = [index for index, eye in enumerate(eyes) if SHAPE.contains(shapely.LineString([eye, point]))]
        assert views.seeing(point) == clear


def test_an_empty_shape_is_never_met_and_has_no_views():
    empty = Outline(shapely.Polygon())
    assert not empty.meets((0, 0), (5, 5))
    assert Viewpoints(empty, []).seeing((1, 1)) == []
