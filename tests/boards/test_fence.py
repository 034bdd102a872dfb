import random

import shapely

from areagame.boards._fence import Fence

YARD = shapely.Polygon([(2, 2), (14, 2), (14, 9), (8, 6), (2, 12)], holes=[[(4, 4), (6, 4), (6, 6), (4, 6)]])
SHAPE = shapely.MultiPolygon([YARD, shapely.box(16, 0, 20, 8)])


def test_a_fence_agrees_with_shapely_even_along_edges_and_through_corners():
    fence, chance, verdicts = Fence(SHAPE), random.Random(1), set()
    for _ in range(3000):
        start = chance.randint(-1, 21), chance.randint(-1, 13)
        end = start[0] + chance.randint(-7, 7), start[1] + chance.randint(-7, 7)
        expected = shapely.MultiPoint([start, end]).convex_hull.intersects(SHAPE.boundary)

        assert fence.meets(start, end) == expected, (start, end)
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_nothing_meets_an_empty_shape():
    assert not Fence(shapely.Polygon()).meets((0, 0), (5, 5))
