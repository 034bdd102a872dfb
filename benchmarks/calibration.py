"""Sets the coach's forecasts against how the games then ended, on seeds that no training has seen.

    python benchmarks/calibration.py [--games 200] [--player NAME] [SCENARIO ...]

A forecast is taken at each side's first decision of each turn. By default the expert plays every side without its
search, which would cost many times as much. Training uses only negative seeds. Ctrl-C reports the finished games.
"""

import argparse
from contextlib import suppress

import numpy as np
from attrs import evolve

import areagame
from areagame._bots.expert import Expert
from areagame._bots.features import lead
from areagame._bots.guide import played_out
from areagame._coach.forecast import Judge

BANDS = np.linspace(0, 1, 6)


def forecasts(scenario, judges, player, seed):
    """By side, rows of: the seed, the chance, whether it won, the expected lead and the final one."""
    game, said = areagame.new_game(scenario, seed), {}
    for _, decision, _ in played_out(game, player):
        if (key := (decision.side, game.state.turn)) not in said:
            said[key] = judges[decision.side].prospect(game.view(decision.side))
    result = game.result
    for (side, _), found in said.items():
        yield side, (seed, found.chance, result.winner == side, found.lead, lead(result.scores, side))


def mean_and_doubt(seeds, gaps):
    """With two standard errors. The forecasts of one game share its ending, so games are what is counted."""
    games = np.unique(seeds, return_inverse=True)[1]
    return gaps.mean(), 2 * np.linalg.norm(np.bincount(games, gaps - gaps.mean())) / len(gaps)


def report(rows):
    seeds, chances, wins, expected, leads = np.array(rows, float).T
    bands = np.digitize(chances, BANDS[1:-1])
    for band in np.unique(bands):
        said, won = chances[bands == band], wins[bands == band]
        doubt = mean_and_doubt(seeds[bands == band], won - said)[1]
        print(f"  said {said.mean():4.0%}, won {won.mean():4.0%} ± {doubt:3.0%} in {len(said):,} forecasts")
    skill = 1 - np.mean((wins - chances) ** 2) / wins.var() if wins.var() else np.nan
    print("  wins less the chance: {:+.1%} ± {:.1%};".format(*mean_and_doubt(seeds, wins - chances)), end=" ")
    print(f"Brier skill over the plain rate {skill:.2f}")
    print("  lead less the forecast: {:+.1f} ± {:.1f};".format(*mean_and_doubt(seeds, leads - expected)), end=" ")
    print(f"out by {np.sqrt(np.mean((leads - expected) ** 2)):.1f}, where results spread by {leads.std():.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default all that are installed")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=7_000_000, help="the first")
    parser.add_argument("--player", help="such as expert or standard")
    asked = parser.parse_args()
    for scenario in asked.scenarios or areagame.scenarios():
        game = areagame.new_game(scenario, 0)
        judges = {side: Judge(game.view(side)) for side in game.sides}
        if not all(judge.is_trained for judge in judges.values()):
            print(f"{scenario} has no expert that was trained on its present rules.")
            continue
        quick = Expert(evolve(judges[game.sides[0]].knowledge, thinking=0))
        player, rows = areagame.player(asked.player) if asked.player else quick, {side: [] for side in game.sides}
        games = 0
        with suppress(KeyboardInterrupt):
            while games < asked.games:
                for side, row in forecasts(scenario, judges, player, asked.seed + games):
                    rows[side].append(row)
                games += 1
        for side in filter(rows.get, game.sides):
            print(f"{scenario}, {side}, {games} games", flush=True)
            report(rows[side])
        if games < asked.games:
            return


if __name__ == "__main__":
    main()
