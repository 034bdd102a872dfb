import os

import httpx
import pytest

from tests.web.browsing import QUIET, Player, chromium, serving


def _do_without(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}.")
    pytest.skip(f"The browser's tests need {what}.")


@pytest.fixture(scope="package")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _do_without("the playwright package")
    with sync_playwright() as playwright:
        program = chromium() or playwright.chromium.executable_path
        if not os.path.isfile(program):  # noqa: PTH113
            _do_without("Chromium on the PATH")
        running = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield running
        running.close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def address(folder):
    with serving(folder) as address:
        yield address


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def seat(browser):
    """Opens a tab on a server. Playback is off until a test turns it on, and no tab may end with an error."""
    laptop = {"width": 1366, "height": 768}
    context = browser.new_context(viewport=laptop, device_scale_factor=0.5, reduced_motion="reduce")  # less to paint
    context.add_init_script("if (location.protocol === 'http:') localStorage.speed ??= 0")
    players = []

    def seated(address):
        players.append(Player(context.new_page(), address))
        return players[-1]

    yield seated
    errors = [error for player in players for error in player.errors]
    context.close()
    assert errors == []


@pytest.fixture
def player(address, seat):
    return seat(address)
