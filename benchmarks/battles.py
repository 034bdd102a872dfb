"""Plays every `.m44` battle in a folder: whether it checks, whether it ends, and `standard` against `random`.

    python benchmarks/battles.py FOLDER [--games 20] [--against-random 2] [--checked 1] [NAME ...]

Each NAME keeps to the files whose names hold it. The exit status is 1 if a battle fails its check, if fewer than 95% of
its games between `standard` bots have a winner before the last turn, or if `standard` does not beat `random` from
either seat over the whole set.
"""

import argparse
import sys
import time
import warnings
from collections import Counter
from pathlib import Path

import areagame
from areagame.testing import check

SIDES = ("allies", "axis")
MUST_END = 0.95


def played(file, games, players):
    """The wins of each side, and the turns in all."""
    tally = Counter()
    for seed in range(1, games + 1):
        game = areagame.new_game("memoir44", seed, rules=[file])
        result = areagame.play(game, dict(zip(SIDES, players, strict=True)))
        tally.update({result.winner: 1, "turns": game.state.turn})
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--games", type=int, default=20, help="between standard bots, in each battle")
    parser.add_argument("--against-random", type=int, default=2, help="from each seat, in each battle")
    parser.add_argument("--checked", type=int, default=1, help="games for the check of each battle")
    asked = parser.parse_intermixed_args()
    warnings.simplefilter("ignore", areagame.Notice)
    total, failures = Counter(), []
    print(f"{'':40}{'ended':>7}{'allies':>8}{'turns':>7}{'ms':>6}{'beats random':>14}  check")
    for file in sorted(asked.folder.glob("*.m44")):
        if asked.names and not any(name in file.name for name in asked.names):
            continue
        try:
            areagame.new_game("memoir44", rules=[file])
        except areagame.AreagameError as refusal:
            print(f"{file.stem:40}refused: {str(refusal).removeprefix(f'{file}: ')}")
            continue
        began = time.process_time()
        level = played(file, asked.games, ("standard", "standard"))
        took, ended = time.process_time() - began, level["allies"] + level["axis"]
        wins = {
            "allies": played(file, asked.against_random, ("standard", "random"))["allies"],
            "axis": played(file, asked.against_random, ("random", "standard"))["axis"],
        }
        faults = check("memoir44", rules=[file], games=asked.checked).faults if asked.checked else []
        total.update(wins, battles=1, ended=ended)
        failures += [file.name] * (bool(faults) or ended < MUST_END * asked.games)
        means = f"{level['turns'] / max(asked.games, 1):7.0f}{1000 * took / max(asked.games, 1):6.0f}"
        verdict = faults[0] if faults else "passes" if asked.checked else ""
        print(
            f"{file.stem:40}{ended:7}{level['allies']:8}{means}{wins['allies']:10}{wins['axis']:4}  {verdict}",
            flush=True,
        )
    print(f"\n{total['battles']} battles; {total['ended']} of {total['battles'] * asked.games} games had a winner.")
    tries = total["battles"] * asked.against_random
    for side in SIDES if tries else ():
        print(f"As the {side}, standard beat random in {total[side]} of {tries}.")
        failures += [f"standard as the {side}"] * (2 * total[side] <= tries)
    sys.exit(f"Falls short: {', '.join(failures)}" if failures else 0)


if __name__ == "__main__":
    main()
