"""Sets `search` against `standard` on paired seeds, for each side of each game, and counts what it costs.

    python benchmarks/strength.py [--games 40] [--player search] [--workers N] [SCENARIO ...]

A game of `search` takes as long as some hundreds of `standard`, so all five take hours on a small machine.
"""

import argparse
import os
import time

import areagame

USUAL_GAMES = 30


def cpu_seconds():
    """Of this process, and of its workers that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def seconds_a_game(scenario):
    areagame.simulate(scenario, USUAL_GAMES, seed=2, workers=1)  # fills the caches
    began = cpu_seconds()
    areagame.simulate(scenario, USUAL_GAMES, workers=1)
    return (cpu_seconds() - began) / USUAL_GAMES


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default all that are installed")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--player", default="search", help="such as search:200")
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    for scenario in asked.scenarios or areagame.scenarios():
        usual = seconds_a_game(scenario)
        for side in areagame.new_game(scenario).sides:
            began, change = cpu_seconds(), {"players": {side: asked.player}}
            found = areagame.compare(scenario, {}, change, asked.games, asked.seed, workers=asked.workers)
            cost = (cpu_seconds() - began) / found.a.games - usual
            print(f"{found}\n\nA game of B costs {cost:.1f} CPU seconds, or {cost / usual:.0f} of A.\n\n", flush=True)


if __name__ == "__main__":
    main()
