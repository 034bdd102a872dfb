"""Trains the `expert` of each bundled game, and puts it where the game looks for it.

    python benchmarks/experts.py [--times 1] [--folder build/experts] [SCENARIO ...]

It trains on one core, for so many CPU minutes. The folder keeps what training has seen, so a second run goes on from
the first; empty it when a game's rules or bots have changed. `strength.py` then measures the result.
"""

import argparse
import shutil
import time
from pathlib import Path

from areagame._lab.plan import Lineup
from areagame._training.training import Training

TOP = Path(__file__).parents[1]
BUNDLED, LEARNT_ALONE = {"dials_share": 0.85}, {"from_nothing": True}
GERMAN_FIRST = ["german", "american", "german", "german"]  # his dials tell less, and need more games
EXPERTS = {
    # scenario: its file, CPU minutes, and other terms of its training
    "st-nazaire": ("scenarios/areagame_st_nazaire/expert.toml", 40, BUNDLED),
    "iron-coast": ("scenarios/areagame_iron_coast/expert.toml", 2, {}),
    "chariot": ("scenarios/areagame_chariot/expert.toml", 20, BUNDLED),
    "memoir44": ("scenarios/areagame_memoir44/expert.toml", 42, BUNDLED),
    "night-drop": ("scenarios/areagame_night_drop/expert.toml", 44, BUNDLED | {"in_turn": GERMAN_FIRST}),
    "examples/area_impulse.py": ("examples/area_impulse_expert.toml", 10, LEARNT_ALONE),
    "examples/hex_and_counter.py": ("examples/hex_and_counter_expert.toml", 10, LEARNT_ALONE),
    "examples/siege_lanes.py": ("examples/siege_lanes_expert.toml", 1, {}),
}


def train(lineup, file, minutes, from_nothing=False, in_turn=(), **terms):
    """All sides at once, or one after another, so that the first meets only `standard`."""
    stages = [[side] for side in in_turn] or [lineup.rules.deciders]
    for sides in stages:
        training = Training(lineup, file, sides, from_nothing)
        training.run(60 * minutes / len(stages), workers=1, clock=time.process_time, **terms)
        if training.interrupted:
            break
    return training


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default all")
    parser.add_argument("--times", type=float, default=1, help="multiplies the time for each")
    parser.add_argument("--folder", type=Path, default=TOP / "build" / "experts")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    for scenario in asked.scenarios or EXPERTS:
        shipped, minutes, terms = EXPERTS[scenario]
        lineup = Lineup.of(TOP / scenario if scenario.endswith(".py") else scenario, (), ())
        file = asked.folder / f"{lineup.rules.id}.toml"
        training = train(lineup, file, minutes * asked.times, **terms)
        shutil.copyfile(file, TOP / shipped)
        print(f"{shipped}: {training.knowledge.games:,} games, {training.knowledge.trials:,} trials", flush=True)
        if training.interrupted:
            return


if __name__ == "__main__":
    main()
