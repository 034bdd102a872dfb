"""A server on a free port of loopback, and a player at its page."""

import json
import random
import shutil
import threading
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from areagame._engine.plugins import given
from areagame._web.server import listen, server
from areagame._web.shelf import Shelf

RIDGE = Path(__file__).parents[1] / "core" / "toy.py"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# Once the page is at rest: the middle of each thing that is shown as clickable, if nothing else lies over that.
CLICKABLE = """() => {
  const stamp = document.querySelector("#table[aria-busy=false]")?.dataset.stamp;
  const middles = (selector, within = selector) => [...document.querySelectorAll(selector)].slice(0, 12).map((mark) => {
    const box = mark.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }).filter(([x, y]) => document.elementFromPoint(x, y)?.closest(within));
  return stamp && JSON.stringify({
    stamp,
    sights: middles(".sights", "#map"),
    aims: middles(".aim", "#map"),
    ready: middles(".ready", "#map"),
    menu: middles("#menu [data-id]"),
    card: middles(".card[aria-disabled=false]"),
    list: middles("#ask [data-id]"),
  });
}"""
_MOST_CLICKS = 6
AT_REST = "() => document.querySelector('#table[aria-busy=false]')?.dataset.stamp"


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(folder, plugins=(RIDGE,), port=0):
    """Yields the address of a running server."""
    running = server(Shelf(folder, [given(each) for each in plugins]))
    with listen(port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield address
        finally:
            running.should_exit = True
            thread.join()


class Player:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.errors = []
        self.clicks = Counter()
        self._chance = random.Random(1)
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith((address, "data:")) or self.errors.append(sent.url))

    def begin(self, scenario, seed=1, **setup):
        """Opens a new game without going through the start page."""
        answer = self.page.request.post(
            f"{self.address}/api/games", data={"scenario": scenario, "seed": str(seed), **setup}
        )
        assert answer.ok, answer.text()
        self.name = answer.json()["name"]
        return self.open(self.name)

    def open(self, name):
        self.page.goto(f"{self.address}/?game={name}")
        return self.stamp()

    def stamp(self):
        """Waits until the page is at rest, and names the moment that it shows."""
        return self.page.wait_for_function(AT_REST, polling=10).json_value()

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.stamp()

    def click_on(self, selector):
        """With the mouse, on whatever is drawn on top there."""
        box = self.page.locator(selector).first.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return self.stamp()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    @property
    def is_over(self):
        return self.page.locator("#question .kicker").text_content() == "The game is over"

    def decide(self):
        """Takes one decision at random: on the map if that marks anything, else by a card, else from the list."""
        before = seen = self._look()
        for clicks in range(_MOST_CLICKS):
            kinds = ("menu", *(("sights", "aims", "ready") if clicks < _MOST_CLICKS - 2 else ()), "card", "list")
            kind = next(each for each in kinds if seen[each])
            self.page.mouse.click(*self._chance.choice(seen[kind]))
            seen = self._look()
            if seen["stamp"] != before["stamp"]:
                self.clicks[kind if kind in ("card", "list") else "map"] += 1
                return
        raise AssertionError(f"No click was taken at: {self.text('#ask')} {self.text('#toasts')}")

    def _look(self):
        return json.loads(self.page.wait_for_function(CLICKABLE, polling=10).json_value())
