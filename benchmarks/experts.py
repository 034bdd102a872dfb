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
EXPERTS = {
    # scenario: its file, and CPU minutes
    "st-nazaire": ("scenarios/areagame_st_nazaire/expert.toml", 40),
    "iron-coast": ("scenarios/areagame_iron_coast/expert.toml", 8),
    "chariot": ("scenarios/areagame_chariot/expert.toml", 14),
    "memoir44": ("scenarios/areagame_memoir44/expert.toml", 15),
    "night-drop": ("scenarios/areagame_night_drop/expert.toml", 30),
    "examples/area_impulse.py": ("examples/area_impulse_expert.toml", 10),
    "examples/hex_and_counter.py": ("examples/hex_and_counter_expert.toml", 10),
    "examples/siege_lanes.py": ("examples/siege_lanes_expert.toml", 10),
}
DIALS_SHARE = 0.85
"""Of a bundled game's time. The examples learn as `areagame train --from-nothing` does, with their bots left out."""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default all")
    parser.add_argument("--times", type=float, default=1, help="multiplies the time for each")
    parser.add_argument("--folder", type=Path, default=TOP / "build" / "experts")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    for scenario in asked.scenarios or EXPERTS:
        (shipped, minutes), is_example = EXPERTS[scenario], scenario.endswith(".py")
        lineup = Lineup.of(TOP / scenario if is_example else scenario, (), ())
        file = asked.folder / f"{lineup.rules.id}.toml"
        training = Training(lineup, file, lineup.rules.deciders, from_nothing=is_example)
        terms = {} if is_example else {"dials_share": DIALS_SHARE}
        training.run(60 * minutes * asked.times, workers=1, clock=time.process_time, **terms)
        shutil.copyfile(file, TOP / shipped)
        print(f"{shipped}: {training.knowledge.games:,} games, {training.knowledge.trials:,} trials", flush=True)
        if training.interrupted:
            return


if __name__ == "__main__":
    main()
