"""How much longer a click takes late in a game of St. Nazaire than early in it. It must be at most twice as long.

    python benchmarks/clicks.py

Plays whole games through a real server on loopback, taking the bot's choice at each decision. A click is timed from
its request to its answer, which takes in the rules, the save and the new picture. Early is the first fifth of a game's
clicks and late the last fifth. Both are timed turn about, so that a busy machine slows them alike.
"""

import json
import sys
import tempfile
import threading
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import areagame
from areagame._web.open_games import OpenGames
from areagame._web.server import HOST, listen, server

SCENARIO = "st-nazaire"
SEEDS = (1, 2, 3)
MOST = 2
JSON = "application/json"


class Tab:
    """A game as the page plays it."""

    def __init__(self, connection, seed):
        self.connection = connection
        self.path = f"/api/games/{self.ask('/api/games', {'scenario': SCENARIO, 'seed': str(seed)})['name']}"
        self.state = self.ask(f"{self.path}/state")

    def ask(self, path, body=None):
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), {"Content-Type": JSON})
        answer = json.load(self.connection.getresponse())
        if "error" in answer:
            sys.exit(answer["error"])
        return answer

    def click(self, id):
        """The seconds on the clock, and of the processor."""
        known = self.state["log"]["start"] + len(self.state["log"]["lines"])
        clock, processor = time.perf_counter(), time.process_time()
        self.state = self.ask(
            f"{self.path}/act?known={known}", {"stamp": self.state["stamp"], "do": "choose", "id": id}
        )
        return time.perf_counter() - clock, time.process_time() - processor


def choices(seed):
    game, bot, taken = areagame.new_game(SCENARIO, seed), areagame.player("standard"), []
    while game.decision:
        answer = bot(game.view(game.decision.side))
        taken.append(getattr(answer, "id", answer))
        game.choose(taken[-1])
    return taken


def measure(connection):
    early, late = [], []
    for seed in SEEDS:
        taken = choices(seed)
        fifth = len(taken) // 5
        young, old = Tab(connection, seed), Tab(connection, seed)
        for id in taken[:-fifth]:
            old.click(id)
        for first, last in zip(taken[:fifth], taken[-fifth:], strict=True):
            early.append(young.click(first))
            late.append(old.click(last))
    return early, late


def main():
    with tempfile.TemporaryDirectory() as folder, listen(0) as listener:
        running = server(OpenGames(Path(folder)))
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            early, late = measure(HTTPConnection(HOST, listener.getsockname()[1]))
        finally:
            running.should_exit = True
            thread.join()
    ratios = []
    for column, name in enumerate(("clock", "processor")):
        first, last = (1000 * median(each[column] for each in clicks) for clicks in (early, late))
        ratios.append(last / first)
        print(f"{name:9}  early {first:.1f} ms, late {last:.1f} ms: {ratios[-1]:.2f} (medians of {len(early)} clicks)")
    if max(ratios) > MOST:
        sys.exit(f"A late click takes more than {MOST} times as long as an early one.")


if __name__ == "__main__":
    main()
