"""Sets a player against `standard` on paired seeds, in each seat of each game, and counts what it costs.

    python benchmarks/strength.py [--games 200] [--player expert] [--side SIDE] [--hints N] [SCENARIO ...]

It plays on one core, so that it can time each game. With --hints it times so many hints instead.
"""

import argparse
import random
import time
from pathlib import Path
from statistics import quantiles

import areagame
from areagame._bots import judging
from areagame._bots.guide import played_out
from areagame._lab.gains import Gain

EXAMPLES = sorted(str(file).replace("_expert.toml", ".py") for file in Path("examples").glob("*_expert.toml"))


def timed(scenario, players, games, seed):
    began = time.process_time()
    study = areagame.simulate(scenario, games, seed, players=players, workers=1)
    return study, time.process_time() - began


def contest(scenario, sides, player, games, seed):
    """The games of `standard` serve for every seat."""
    areagame.simulate(scenario, 3, seed + 1, workers=1)  # fills the caches
    usual, unit = timed(scenario, {}, games, seed)
    for side in sides:
        tried, seconds = timed(scenario, {side: player}, games, seed)
        print(f"{scenario}: {Gain.of(usual, tried, side)} A game costs {seconds / unit:.1f} of standard's.", flush=True)


def hints(scenario, count, seed):
    """At decisions drawn evenly from games of `standard`."""
    seconds, luck = [], random.Random(seed)
    while len(seconds) < count:
        game = areagame.new_game(scenario, luck.randrange(10**9))
        for _, decision, _ in played_out(game, areagame.player("standard")):
            if luck.random() < 0.02 and len(seconds) < count:
                began = time.process_time()
                judging.advice(game.clone().view(decision.side))
                seconds.append(time.process_time() - began)
    usual, slow = quantiles(seconds, n=20, method="inclusive")[9::9]
    print(
        f"{scenario}: a hint takes {usual:.2f} s, 19 in 20 under {slow:.2f}, and at most {max(seconds):.2f}.",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default all that have an expert")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1942)
    parser.add_argument("--player", default="expert", help="such as search:200, or a file")
    parser.add_argument("--side", help="by default each in turn")
    parser.add_argument("--hints", type=int, metavar="N")
    asked = parser.parse_args()
    for scenario in asked.scenarios or [*areagame.scenarios(), *EXAMPLES]:
        if asked.hints:
            hints(scenario, asked.hints, asked.seed)
        else:
            sides = [asked.side] if asked.side else areagame.new_game(scenario).sides
            contest(scenario, sides, asked.player, asked.games, asked.seed)


if __name__ == "__main__":
    main()
