"""A game's art, for when its areas have been moved onto a picture and that picture is missing."""

import cmath
import math
from collections.abc import Sequence

from attrs import evolve

from areagame._model.picture import Shape
from areagame.boards._board import Board

_Move = tuple[complex, complex]


def following(art: Sequence[Shape], printed_art: Sequence[Shape], board: Board, printed: Board) -> Sequence[Shape]:
    """Each shape goes with the places near it, unless the house rules have moved it themselves."""
    moves = [(complex(*printed.point(at)), complex(*board.point(at))) for at in board.places if at in printed]
    if all(start == end for start, end in moves):
        return art
    return [_moved(shape, moves) if shape.points and shape in printed_art else shape for shape in art]


def _moved(shape: Shape, moves: Sequence[_Move]) -> Shape:
    points, turns = zip(*(_carried(complex(*point), moves) for point in shape.points), strict=True)
    upright = (shape.angle + math.degrees(cmath.phase(turns[0])) + 90) % 180 - 90
    corners = tuple((each.real, each.imag) for each in points)
    return evolve(shape, points=corners, angle=upright, radius=shape.radius * abs(turns[0]))


def _carried(point: complex, moves: Sequence[_Move]) -> tuple[complex, complex]:
    """Moving least squares: where a point goes, and the turn and growth there."""
    weighed = [(1 / (1e-9 + abs(start - point) ** 4), start, end) for start, end in moves]
    total = sum(weight for weight, _, _ in weighed)
    before = sum(weight * start for weight, start, _ in weighed) / total
    after = sum(weight * end for weight, _, end in weighed) / total
    spread = sum(weight * abs(start - before) ** 2 for weight, start, _ in weighed)
    pull = sum(weight * (start - before).conjugate() * (end - after) for weight, start, end in weighed)
    turn = pull / spread if spread else 1
    return after + turn * (point - before), turn
