"""A server on a free port of loopback, and a player at its page."""

import base64
import json
import random
import shutil
import threading
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlencode

import httpx

import areagame
from areagame._plugins.finding import given
from areagame._web.open_games import OpenGames
from areagame._web.server import listen, server

RIDGE = Path(__file__).parents[1] / "core" / "toy.py"
BARE = "application/octet-stream"
TWO_PEOPLE = {"blue": "human", "red": "human"}
WOOD = '.aim[data-place="wood"]'
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-renderer-accessibility",
]

# Waits until the page is at rest. Then gives the middle of each thing shown as clickable, if nothing lies over that.
CLICKABLE = """async () => {
  const table = document.querySelector("#table");
  for (const end = Date.now() + 60000; table.ariaBusy !== "false"; await new Promise((go) => setTimeout(go, 10))) {
    if (Date.now() > end) throw new Error("The page does not come to rest.");
  }
  const middles = (selector, within = selector) => [...document.querySelectorAll(selector)].slice(0, 12).map((mark) => {
    const box = mark.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }).filter(([x, y]) => document.elementFromPoint(x, y)?.closest(within));
  return JSON.stringify({
    stamp: table.dataset.stamp,
    over: table.classList.contains("over"),
    sights: middles(".sights", "#map"),
    aims: middles(".aim", "#map"),
    ready: middles(".ready", "#map"),
    menu: middles("#menu [data-id]"),
    card: middles(".card[aria-disabled=false]"),
    list: middles("#ask [data-id]"),
  });
}"""
FRESH = "(ms) => document.documentElement.style.setProperty('--fresh', `${ms}ms`)"
_MOST_CLICKS = 6
AT_REST = "() => document.querySelector('#table[aria-busy=false]')?.dataset.stamp"


def connected(address):
    """A client with the patience that a busy machine needs. It loads no certificates, as nothing here has one."""
    return httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60)


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(folder, plugins=(RIDGE,), port=0):
    """Yields the address of a running server."""
    with run_on(server(games_in(folder, plugins)), port) as address:
        yield address


def games_in(folder, plugins=(RIDGE,)):
    return OpenGames(folder, [given(each) for each in plugins])


@contextmanager
def run_on(running, port=0):
    with listen(port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield address
        finally:
            running.should_exit = True
            thread.join()


def sent(name, content):
    return {"name": name, "base64": base64.b64encode(content).decode()}


def upload(client, name, content):
    return client.post("/api/saves", params={"name": name}, content=content, headers={"Content-Type": BARE})


def kept(folder, name="ridge-1"):
    return areagame.load(folder / f"{name}.toml", plugins=[RIDGE])


class Seat:
    """A tab, as the server meets it."""

    def __init__(self, client, scenario="ridge", name=None, **setup):
        self.client = client
        self.name = name or client.post("/api/games", json={"scenario": scenario, "seed": "2", **setup}).json()["name"]
        self.state = self.get("state").json()

    def get(self, what, **query):
        return self.client.get(f"/api/games/{quote(self.name)}/{what}", params=query)

    def post(self, what, **body):
        return self.client.post(f"/api/games/{quote(self.name)}/{what}", json=body)

    def act(self, do, **details):
        answer = self.post("act", stamp=self.state["stamp"], do=do, **details)
        if answer.is_success:
            self.state = answer.json()
            self.name = self.state["name"]
        return answer

    def choose(self, *ids):
        for id in ids:
            self.act("choose", id=id).raise_for_status()

    @property
    def told(self):
        return [line["text"] for line in self.state["log"]["lines"]]


class Player:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.errors = []
        self.clicks = Counter()
        self._chance = random.Random(1)
        page.set_default_timeout(60_000)
        self._listeners = {
            "console": lambda message: message.type == "error" and self.errors.append(message.text),
            "pageerror": lambda error: self.errors.append(error.stack),
            "request": lambda sent: sent.url.startswith((address, "data:")) or self.errors.append(sent.url),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def leave(self):
        """Makes the tab ready for the next player."""
        self.page.evaluate("location.protocol === 'http:' && (localStorage.clear(), sessionStorage.clear())")
        self.page.goto("about:blank")
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def begin(self, scenario, seed=1, **setup):
        """Opens a new game without going through the start page."""
        with connected(self.address) as client:
            answer = client.post("/api/games", json={"scenario": scenario, "seed": str(seed), **setup})
        assert answer.is_success, answer.text
        self.name = answer.json()["name"]
        return self.open(self.name)

    def open(self, name):
        self.page.goto(f"{self.address}/?{urlencode({'game': name})}")
        return self.stamp()

    def stamp(self):
        """Waits until the page is at rest, and names the moment that it shows."""
        return self.page.wait_for_function(AT_REST, polling=10).json_value()

    def catch_up(self, stamp):
        """Comes back to the tab, after the game was played on elsewhere."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        self.page.wait_for_function(f"(stamp) => ({AT_REST})() === stamp", arg=stamp, polling=10)

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.stamp()

    def click_on(self, selector):
        """With the mouse, on whatever is drawn on top there."""
        box = self.page.locator(selector).first.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return self.stamp()

    def linger(self):
        """From now on a new screen stays new, so that on a slow machine too the next input comes at once."""
        self.page.evaluate(FRESH, 600_000)

    def refused(self, *statuses):
        """Takes the browser's own notes of refusals out of the errors."""
        noted = [each for each in self.errors if any(f"status of {status}" in each for status in statuses)]
        assert noted
        self.errors[:] = [each for each in self.errors if each not in noted]

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    @property
    def is_over(self):
        return self.page.locator("#question .kicker").text_content() == "The game is over"

    def decide(self):
        """Takes one decision at random: on the map if that marks anything, else by a card, else from the list."""
        self._decide(self._look())

    def play_out(self):
        seen = self._look()
        while not seen["over"]:
            seen = self._decide(seen)

    def _decide(self, before):
        seen = before
        for clicks in range(_MOST_CLICKS):
            kinds = ("menu", *(("sights", "aims", "ready") if clicks < _MOST_CLICKS - 2 else ()), "card", "list")
            kind = next(each for each in kinds if seen[each])
            self.page.mouse.click(*self._chance.choice(seen[kind]))
            seen = self._look()
            if seen["stamp"] != before["stamp"]:
                self.clicks[kind if kind in ("card", "list") else "map"] += 1
                return seen
        raise AssertionError(f"No click was taken at: {self.text('#ask')} {self.text('#toasts')}")

    def _look(self):
        return json.loads(self.page.evaluate(CLICKABLE))
