"""How much longer finding the neighbours of 2,000 outlined areas takes than of 200. It must be at most 15 times.

    python benchmarks/borders.py

Each area has 24 corners, which miss its neighbours' by up to 14 pixels. A time is the processor's, the best of five.
"""

import random
import sys
import time

from areagame.boards import Area, AreaBoard, AreaMap

MOST = 15
SIDE, SLIP = 120, 7
_STEPS = [step / 6 for step in range(6)]
_ROUND = [
    *((at, 0) for at in _STEPS),
    *((1, at) for at in _STEPS),
    *((1 - at, 1) for at in _STEPS),
    *((0, 1 - at) for at in _STEPS),
]


def hand_drawn(columns, rows, side=SIDE):
    """The outlines of a grid of squares, by id."""
    slip = random.Random(1).uniform
    return {
        f"c{column}r{row}": [
            [round((column + x) * side + slip(-SLIP, SLIP)), round((row + y) * side + slip(-SLIP, SLIP))]
            for x, y in _ROUND
        ]
        for column in range(columns)
        for row in range(rows)
    }


def seconds(columns, rows):
    printed = AreaMap(areas={id: Area(outline=outline) for id, outline in hand_drawn(columns, rows).items()})
    start = time.process_time()
    board = AreaBoard(printed)
    taken = time.process_time() - start
    if len(board.lines) != (expected := 2 * columns * rows - columns - rows):
        sys.exit(f"It found {len(board.lines)} borders, and not {expected}.")
    return taken


if __name__ == "__main__":
    few, many = map(min, zip(*((seconds(20, 10), seconds(50, 40)) for _ in range(5)), strict=True))
    print(f"200 areas: {few:.3f} s. 2,000 areas: {many:.3f} s, which is {many / few:.1f} times as long.")
    sys.exit(many / few > MOST)
