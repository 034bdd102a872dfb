"""Sets `search` against `standard` on paired seeds, for each side of each game, and counts what it costs.

    python benchmarks/strength.py [--games 40] [--player search] [--side SIDE] [SCENARIO ...]

It plays on one core, so that it can time each game. A game of `search` takes as long as some hundreds of `standard`,
so all five take hours. Ctrl-C reports the finished games.
"""

import argparse
import time
from itertools import pairwise
from statistics import fmean

import areagame


def contest(scenario, players, games, seed):
    """The comparison, and the CPU seconds of each game of A and of B, which are played by turns."""
    areagame.simulate(scenario, 10, seed + 1, workers=1)  # fills the caches
    ends = []

    def clock(done, total):
        ends.append(time.process_time())

    found = areagame.compare(scenario, {}, {"players": players}, games, seed, workers=1, progress=clock)
    seconds = [after - before for before, after in pairwise(ends)]
    return found, seconds[::2], seconds[1::2]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default all that are installed")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--player", default="search", help="such as search:200")
    parser.add_argument("--side", help="by default each in turn")
    asked = parser.parse_args()
    for scenario in asked.scenarios or areagame.scenarios():
        for side in [asked.side] if asked.side else areagame.new_game(scenario).sides:
            found, usual, searched = contest(scenario, {side: asked.player}, asked.games, asked.seed)
            print(found, flush=True)
            if searched:
                mean, dearest = fmean(searched), max(searched)
                print(f"\nA game of B costs {mean:.1f} CPU seconds, or {mean / fmean(usual):.0f} of A.", end=" ")
                print(f"The dearest cost {dearest / fmean(usual):.0f}.\n\n", flush=True)
            if found.a.interrupted:
                return


if __name__ == "__main__":
    main()
