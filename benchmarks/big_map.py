"""Measures what a map ten times the size costs to load, play, save and reopen, on each kind of board.

python benchmarks/big_map.py [--times 10] [--games 2]

Each big map is a house-rule file for a bundled game, and is timed beside the same file at the ordinary size.
"""

import argparse
import math
import random
import tempfile
import time
import tomllib
from pathlib import Path

import tomli_w

import areagame

ROUNDS = 3


def more_areas(board, times):
    """Copies of the town's streets, each joined to the one before."""
    town = {id: area for id, area in board["areas"].items() if id.isdigit()}
    streets = {line: kind for line, kind in board["lines"].items() if all(end in town for end in line.split("-"))}
    gate = link = next(iter(town))
    copy = 0
    size = times * len(board["areas"])
    while len(board["areas"]) < size:
        copy += 1
        for id, area in town.items():
            board["areas"][f"{id}x{copy}"] = {"x": area["x"] + 2000 * copy, "y": area["y"], "zone": area["zone"]}
        board["lines"] |= {f"{line.replace('-', f'x{copy}-')}x{copy}": kind for line, kind in streets.items()}
        board["lines"][f"{link}-{gate}x{copy}"] = "single"
        link = f"{gate}x{copy}"
    return f"{len(board['areas'])} areas"


def more_table(board, times):
    """The same table again and again, side by side."""
    regions, width = dict(board["regions"]), board["width"]
    for copy in range(1, times):
        for id, region in regions.items():
            shift = copy * width
            if "x" in region:
                moved = {"x": [x + shift for x in region["x"]]}
            else:
                moved = {"points": [[x + shift, y] for x, y in region["points"]]}
            board["regions"][f"{id}-{copy}"] = region | moved
    board["width"] *= times
    return f"{len(board['regions'])} regions"


def more_hexes(board, times):
    """Further rows and columns, with the terrain repeated down the rows."""
    hexes, rows, columns = dict(board["hexes"]), board["rows"], board["columns"]
    deeper = min(times, 200 // rows)
    board["rows"], board["columns"] = rows * deeper, math.ceil(columns * times / deeper)
    for copy in range(1, deeper):
        board["hexes"] |= {f"{name[0]}{int(name[1:]) + copy * rows}": terrain for name, terrain in hexes.items()}
    return f"{board['rows'] * board['columns']} hexes"


def timed(work, *args, **options):
    start = time.process_time()
    return work(*args, **options), time.process_time() - start


def costs(scenario, house, games):
    """Seconds to load, for a decision of random play, and to save and reopen."""
    _, loading = timed(areagame.new_game, scenario, 0, rules=[house])
    playing = decisions = 0
    for seed in range(games):
        game, chance = areagame.new_game(scenario, seed, rules=[house]), random.Random(seed)
        start = time.process_time()
        while not game.over:
            game.choose(chance.choice(game.decision.options))
            decisions += 1
        playing += time.process_time() - start
    fresh = areagame.new_game(scenario, 0, rules=[house])
    _, saving = timed(lambda: areagame.loads(fresh.dumps()))
    return loading, playing / decisions, saving


def measure(scenario, grow, times, games, folder):
    components = tomllib.loads(areagame.new_game(scenario, 0).dumps())["components"]
    size, rounds = grow(components["board"], times), []
    for number in range(ROUNDS):
        first, *rest = components["parameters"].items()
        components["parameters"] = dict([*rest, first])  # another order, so that no round reuses another's rule set
        house = folder / f"{scenario}-{times}-{number}.toml"
        changed = {key: {"replace": True} | components[key] for key in ("board", "parameters")}
        house.write_text(tomli_w.dumps(changed), encoding="utf-8")
        rounds.append(costs(scenario, house, games))
    return size, [min(column) for column in zip(*rounds, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--games", type=int, default=2)
    options = parser.parse_args()
    print("| Game | Map | Load | A decision | Save and reopen |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for scenario, grow in (("st-nazaire", more_areas), ("iron-coast", more_table), ("night-drop", more_hexes)):
            small, usual = measure(scenario, grow, 1, options.games, Path(folder))
            large, big = measure(scenario, grow, options.times, options.games, Path(folder))
            ratios = " | ".join(f"{after / before:.1f}x" for before, after in zip(usual, big, strict=True))
            print(f"| `{scenario}` | {small} to {large} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
