"""Shares the games among processes that order sets differently, to be played again."""

import json
import math
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence

from areagame._engine.game import start
from areagame._engine.history import Setup
from areagame._plugins.assembly import build
from areagame.testing._check.records import Record, mark, replay, when
from areagame.testing._check.report import Report

_HASH_SEEDS = ("101", "202", "303")
_GAMES_WORTH_A_PROCESS = 4
_CAUSES = (
    "If a rule goes through a set or uses hash(), sort it, or use a list or a dict. "
    "If it changes the components or a global, which outlast a game, keep that value in the state."
)


def check_set_order(records: Sequence[Record], report: Report) -> None:
    hash_seeds = _HASH_SEEDS[: math.ceil(len(records) / _GAMES_WORTH_A_PROCESS)]
    for first, hash_seed in enumerate(hash_seeds):
        share = records[first :: len(hash_seeds)]
        played = _marks_elsewhere(share, hash_seed)
        if played is None:
            report.remarks.append("Set order was not checked: give the plugin as an id, a module or a file for that.")
            return
        for record, marks in zip(share, played, strict=True):
            if marks != record.marks:
                number = next(n for n, pair in enumerate(zip(marks, record.marks, strict=False)) if len(set(pair)) > 1)
                game = record.game_at(max(number - 1, 0))
                text = f"With PYTHONHASHSEED={hash_seed}, seed {record.setup.seed} gives another game"
                where = f"after {when(game)}" if number else "before its first decision"
                report.add("set-order", f"{text} {where}. {_CAUSES}", game.machine)
                return


def _marks_elsewhere(records: Sequence[Record], hash_seed: str) -> list[list[str]] | None:
    """None if the plugins cannot be found from another process."""
    try:
        job = pickle.dumps((records[0].setup.recipe, [(record.setup.seed, record.choices) for record in records]))
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    done = subprocess.run(
        [sys.executable, "-c", f"from {__name__} import serve; serve()"],
        input=job,
        capture_output=True,
        env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=False,
    )
    return json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else None


def serve() -> None:
    """The other process. Its last line is its answer, whatever the plugin prints."""
    recipe, games = pickle.load(sys.stdin.buffer)
    rules, played = build(recipe), []
    for seed, choices in games:
        try:
            game = start(Setup(recipe, rules, seed))
            played.append([mark(game, 0), *replay(game, choices)])
        except Exception:
            played.append([""])
    print(f"\n{json.dumps(played)}")
