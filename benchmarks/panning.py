"""Whether a 6,000-pixel map with 500 counters pans smoothly: the page's work for a frame must fit in one frame.

    python benchmarks/panning.py

Opens the city fight, with 225 more areas and 500 more counters over an image, in Chromium without a graphics card. It
drags the map round a circle, a step to each frame, both with all of it in sight and close up. It needs the dev extra.
The work is the processor's time on the page's thread, which a busy machine does not lengthen as it does the clock's.
"""

import base64
import io
import os
import shutil
import sys
import tempfile
import threading
from pathlib import Path
from statistics import median

import httpx
import tomli_w
from borders import hand_drawn
from PIL import Image
from playwright.sync_api import sync_playwright

from areagame._plugins.finding import given
from areagame._web.open_games import OpenGames
from areagame._web.server import HOST, listen, server

GAME = Path(__file__).parents[1] / "examples" / "area_impulse.py"
PIXELS, COUNTERS = 6000, 500
FRAMES = """async (radius) => {
  const map = document.querySelector("#map"), times = [];
  const send = (name, step) => map.dispatchEvent(new PointerEvent(name, {
    bubbles: true, pointerId: 1, buttons: 1,
    clientX: 500 + radius * Math.cos(step / 20), clientY: 400 + radius * Math.sin(step / 20),
  }));
  send("pointerdown", 0);
  for (let step = 1, last = await new Promise(requestAnimationFrame); step <= 100; step++) {
    send("pointermove", step);
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  send("pointerup", 100);
  return times;
}"""


def files():
    areas = {
        id: {"outline": [[x + 1300, y] for x, y in outline]} for id, outline in hand_drawn(15, 15, side=310).items()
    }
    places = [*areas]
    counters = {
        f"unit-{index}": {
            "side": "blue" if index % len(places) < 30 else "red",
            "place": places[index % len(places)],
            "strengths": [3, 2],
            "movement": 1,
            "icon": "nato-infantry",
        }
        for index in range(COUNTERS)
    }
    house = {"board": {"areas": areas, "image": {"file": "map.jpg"}}, "forces": {"counters": counters}}
    picture = io.BytesIO()
    Image.effect_noise((PIXELS // 8, PIXELS // 10), 30).resize((PIXELS, PIXELS * 4 // 5)).convert("RGB").save(
        picture, "jpeg"
    )
    contents = {"house.toml": tomli_w.dumps(house).encode(), "map.jpg": picture.getvalue()}
    return [{"name": name, "base64": base64.b64encode(each).decode()} for name, each in contents.items()]


def worked(tools):
    """In milliseconds."""
    return next(
        1000 * each["value"]
        for each in tools.send("Performance.getMetrics")["metrics"]
        if each["name"] == "TaskDuration"
    )


def ratios(address):
    setup = {"scenario": "area-impulse", "seed": "1", "files": files(), "players": {"blue": "human", "red": "human"}}
    answer = httpx.post(f"{address}/api/games", json=setup, trust_env=False, timeout=120).json()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{address}/?game={answer.get('name') or sys.exit(answer['error'])}")
        page.wait_for_selector("#table[aria-busy=false]", timeout=120_000)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.keyboard.press("Escape")
        page.evaluate("document.querySelector('#zoom-all').click()")
        for view, clicks in (("From afar", 1), ("Close up", 3)):
            page.wait_for_timeout(1000)
            for _ in range(clicks):
                page.evaluate("document.querySelector('#zoom-in').click()")
            page.wait_for_timeout(2000)
            rest, before = median(page.evaluate(FRAMES, 0)), worked(tools)
            frames = page.evaluate(FRAMES, 200)
            work = (worked(tools) - before) / len(frames)
            print(f"{view}: {work:.1f} ms of work a frame. Frames took {median(frames):.1f} ms, {rest:.1f} ms at rest.")
            yield work / rest


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, listen(0) as listener:
        os.environ["AREAGAME_DATA"] = folder
        running = server(OpenGames(Path(folder), [given(GAME)]))
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            worst = max(ratios(f"http://{HOST}:{listener.getsockname()[1]}"))
        finally:
            running.should_exit = True
            thread.join()
    sys.exit(worst > 1)
