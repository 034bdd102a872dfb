"""Small games made of the pieces under test."""

import areagame as ag
from areagame.boards import HexBoard
from areagame.testing import position

HEXES = {"rows": 5, "columns": 7}
NO_WINNER = ag.Victory(3, lambda pos: [], lambda pos, scores: (None, "Over."))
IDLE = ag.Phase("idle", "Idle", "0", lambda ctx: None)


def game_of(*pieces, data, **declared):
    """A scenario in a module that names these pieces and nothing else."""
    usual = {
        "board": HexBoard,
        "sides": ["red", "blue"],
        "phases": [IDLE],
        "victory": NO_WINNER,
        "rules": {"0": "Idle."},
    }
    declared = usual | {"components": {"board": HEXES} | data} | declared
    names = {"ag": ag, "declared": declared} | {f"piece{number}": piece for number, piece in enumerate(pieces)}
    return eval('ag.Scenario("trial", "A trial.", **declared)', names)


def table_with(*pieces, data, **declared):
    return position(game_of(*pieces, data=data, **declared), setup=True)
