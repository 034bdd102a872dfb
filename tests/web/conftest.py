import os
from unittest import mock

import pytest

from areagame._web import site
from areagame._web.server import server
from tests.web.browsing import FRESH, QUIET, Player, chromium, connected, games_in, run_on


def _do_without(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}.")
    pytest.skip(f"The browser's tests need {what}.")


def _cached(static):
    """Lets the browser keep the page's many small files from one test to the next."""

    def answer(path):
        response = static(path)
        response.headers["Cache-Control"] = "max-age=3600" if path.endswith((".js", ".css")) else "no-store"
        return response

    return answer


@pytest.fixture(scope="module")
def browser():
    """No longer than a module, as no other event loop can run in a thread that has Playwright's."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _do_without("the playwright package")
    with sync_playwright() as playwright:
        program = chromium() or playwright.chromium.executable_path
        if not os.path.isfile(program):  # noqa: PTH113
            _do_without("Chromium on the PATH")
        running = playwright.chromium.launch(executable_path=program, args=QUIET)
        with mock.patch.object(site, "_static", _cached(site._static)):
            yield running
        running.close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "saves"


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """Stopping one takes longer than most tests."""
    running = server(games_in(tmp_path_factory.mktemp("saves")))
    with run_on(running) as address:
        yield running.config.app, address


@pytest.fixture
def address(shared_server, folder):
    app, address = shared_server
    app.state.games = games_in(folder)
    return address


@pytest.fixture
def client(address):
    with connected(address) as client:
        yield client


def _window(browser, **device):
    laptop = {"width": 1366, "height": 768}
    window = browser.new_context(**{"viewport": laptop, **device}, device_scale_factor=0.5, reduced_motion="reduce")
    # A clear page is laid out and hit by clicks like any other, and painting is a third of the cost.
    window.add_init_script("addEventListener('DOMContentLoaded', () => (document.body.style.opacity = 0))")
    window.add_init_script(f"addEventListener('DOMContentLoaded', () => ({FRESH})(0))")
    window.add_init_script("if (location.protocol === 'http:') localStorage.speed ??= 0")
    window.add_init_script("if (location.protocol === 'http:') localStorage.notes ??= 'off'")
    return window


@pytest.fixture(scope="module")
def tab(browser):
    """Opening one costs more than most tests, so they share it."""
    return _window(browser).new_page()


@pytest.fixture
def seat(browser, tab):
    """Seats a player at a server. Playback and a new screen's wait start off, and no tab may end with an error."""
    players = []

    def seated(address, apart=False, **device):
        players.append(Player(_window(browser, **device).new_page() if apart else tab, address))
        return players[-1]

    yield seated
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.leave()
        if player.page is not tab:
            player.page.context.close()
    assert errors == []


@pytest.fixture
def player(address, seat):
    return seat(address)
