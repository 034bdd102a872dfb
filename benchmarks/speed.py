"""Times the five games beside Catanatron, in one run. It needs the extra `bench`, and two idle cores.

    python benchmarks/speed.py [--seconds 6] [--games 200] [SCENARIO ...]

The exit status is 1 if a figure falls short of its aim.
"""

import argparse
import gc
import importlib.metadata
import itertools
import os
import platform
import random
import statistics
import subprocess
import sys
import time
from collections import Counter

import catanatron

import areagame

RAID = "st-nazaire"
AIMS = {RAID: 5, "iron-coast": 1.3, "chariot": 1.3, "memoir44": 2.5, "night-drop": 2.5}
"""Random games a second, as a multiple of Catanatron's."""
STANDARD_AIMS = {RAID: 2.2, "iron-coast": 1.3, "chariot": 0.85, "memoir44": 1.05, "night-drop": 0.45}
"""The same for `standard`."""
ROUNDS = 6
"""The contenders take turns, so that a busy spell slows them all."""
CATAN = "Catanatron, 4 random"

IN_A_NEW_PROCESS = """
import pathlib, re, resource, sys, time
{before}
began = time.process_time()
{timed}
took, status = time.process_time() - began, pathlib.Path("/proc/self/status")
if status.exists():  # on Linux, ru_maxrss would start from the parent's
    print(took, int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) / 1024)
else:
    print(took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


def new_catan(seed):
    return catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)


def catan_games():
    """Yields each game's turns, decisions and events. Catanatron's log has one entry for each decision."""
    for seed in itertools.count(1):
        game = new_catan(seed)
        game.play()
        yield game.state.num_turns, len(game.state.actions), len(game.state.actions)


def our_games(scenario, name):
    """Whole games from set-up, with the log on."""
    for seed in itertools.count(1):
        game = areagame.new_game(scenario, seed)
        areagame.play(game, dict.fromkeys(game.sides, name))
        yield game.state.turn, sum(game.machine.asked.values()), len(game.events)


def race(contenders, seconds):
    """The totals of each, after one round that fills the caches."""
    totals = {name: Counter() for name in contenders}
    for round in range(ROUNDS + 1):
        for name, games in contenders.items():
            gc.collect()
            gc.freeze()  # so that no contender's collections walk the others' objects
            total, began = totals[name] if round else Counter(), time.process_time()
            while (took := time.process_time() - began) < seconds / ROUNDS:
                total.update(dict(zip(("turns", "decisions", "events"), next(games), strict=True)), games=1)
            total["seconds"] += took
    return totals


def own_loop(scenario):
    """Random games as a program would play them, without `play`."""
    for seed in itertools.count(1):
        game, chance = areagame.new_game(scenario, seed), random.Random(seed)
        while not game.over:
            game.choose(chance.choice(game.decision.options))
        yield game.state.turn, sum(game.machine.asked.values()), len(game.events)


def play_figures(scenarios, seconds):
    aims = {(each, "random"): AIMS[each] for each in scenarios}
    aims |= {(each, "standard"): STANDARD_AIMS[each] for each in scenarios}
    loops = {f"{each}, own loop": own_loop(each) for each in scenarios}
    totals = race({CATAN: catan_games()} | {", ".join(each): our_games(*each) for each in aims} | loops, seconds)
    print(f"{'':24}{'games/s':>9}{'decisions/s':>13}{'turns':>8}{'decisions':>11}{'events':>8}")
    for name, total in totals.items():
        turns, decisions, events = (total[key] / total["games"] for key in ("turns", "decisions", "events"))
        rates = f"{total['games'] / total['seconds']:9.1f}{total['decisions'] / total['seconds']:13,.0f}"
        print(f"{name:24}{rates}{turns:8.1f}{decisions:11,.0f}{events:8,.0f}")
    print()
    rate = {name: total["games"] / total["seconds"] for name, total in totals.items()}
    for each, aim in aims.items():
        yield f"{', '.join(each)}: games/s against Catanatron's", rate[", ".join(each)] / rate[CATAN], ">=", aim
    cost = {name: total["seconds"] / total["decisions"] for name, total in totals.items()}
    for each in scenarios:
        ratio = cost[f"{each}, own loop"] / cost[f"{each}, random"]
        yield f"{each}: a decision in an own loop against in play", ratio, "<=", 1.15


def seconds_for(call, times=30):
    began = time.process_time()
    for _ in range(times):
        call()
    return (time.process_time() - began) / times


def clone_figures():
    """The mean over the middle third of some games, since a clone costs more the further its phase has gone."""
    ours, theirs = [], []
    for seed in range(1, 6):
        whole, game = areagame.new_game(RAID, seed), areagame.new_game(RAID, seed)
        areagame.play(whole, {"british": "random"})
        length = whole.machine.asked["british"]
        for number in range(2 * length // 3):
            game.choose(areagame.player("random")(game.view("british")))
            if number >= length // 3 and number % 5 == 0:
                ours.append(seconds_for(game.clone, 5))
        catan = new_catan(seed)
        while len(catan.state.actions) < 500 and catan.winning_color() is None:
            catan.play_tick()
        theirs.append(seconds_for(catan.copy, 300))
    clone, copy = statistics.fmean(ours), statistics.fmean(theirs)
    yield f"A mid-game clone against its copy ({clone * 1e6:.0f} and {copy * 1e6:.0f} us)", clone / copy, "<=", 5


def in_a_new_process(timed, before=""):
    """The CPU seconds that some code takes, and its process's peak memory in MB."""
    code = IN_A_NEW_PROCESS.format(before=before, timed=timed)
    return [float(each) for each in subprocess.check_output([sys.executable, "-c", code], text=True).split()]


def study_figures(games):
    def wall_seconds(workers):
        began = time.perf_counter()
        areagame.simulate(RAID, 5 * games, players={"british": "random"}, workers=workers)
        return time.perf_counter() - began

    one, two = map(sum, zip(*((wall_seconds(1), wall_seconds(2)) for _ in range(ROUNDS // 2)), strict=True))
    yield f"Two workers against one, {5 * games:,} games", one / two, ">=", 1.7
    study = f"areagame.simulate({RAID!r}, %d, players={{'british': 'random'}}, workers=1)"
    counts = [games, games, 10 * games, games, games] * 2  # by turns, like the contenders
    runs = [(count, in_a_new_process(study % count, f"import areagame; {study % 1}")) for count in counts]
    few, many = (
        [statistics.fmean(each) for each in zip(*(run for count, run in runs if count == size), strict=True)]
        for size in (games, 10 * games)
    )
    yield f"Time, {10 * games:,} games against {games:,}", many[0] / few[0], "<=", 11
    yield f"Peak memory, the same ({many[1]:.0f} and {few[1]:.0f} MB)", many[1] / few[1], "<=", 1.5


def start_figures(scenarios):
    rounds = [[in_a_new_process(f"import {name}")[0] for name in ("areagame", "catanatron")] for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    yield f"Import against Catanatron's ({ours * 1e3:.0f} and {theirs * 1e3:.0f} ms)", ours / theirs, "<=", 1
    for scenario in scenarios:
        _, memory = in_a_new_process(f"import areagame; areagame.play(areagame.new_game({scenario!r}, 1))")
        yield f"{scenario}: MB for one game", memory, "<=", 100


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", default=list(AIMS), metavar="SCENARIO", help="by default all five")
    parser.add_argument("--seconds", type=float, default=6, help="CPU time for each row of whole games")
    parser.add_argument("--games", type=int, default=200, help="the size of the smallest study")
    asked = parser.parse_args()
    if not set(asked.scenarios) <= set(AIMS) or asked.seconds <= 0 or asked.games < 1:
        parser.error(f"the scenarios are {', '.join(AIMS)}, and the numbers are above 0")
    versions = f"Python {platform.python_version()}, Catanatron {importlib.metadata.version('catanatron')}"
    print(f"{versions}, {os.cpu_count()} {platform.machine()} cores, load {os.getloadavg()[0]:.1f}\n")
    figures = [play_figures(asked.scenarios, asked.seconds), start_figures(asked.scenarios)]
    if RAID in asked.scenarios:
        figures += [clone_figures(), study_figures(asked.games)]
    all_met = True
    for name, value, sense, aim in itertools.chain(*figures):
        is_met = value >= aim if sense == ">=" else value <= aim
        all_met &= is_met
        print(f"{name:58}{value:7.2f}  {sense} {aim:<4}{'' if is_met else ' SHORT'}", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
