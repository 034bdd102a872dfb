"""The server, without a browser: its guards, its folder, and what it tells each side."""

import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import areagame
from areagame._bots import judging
from areagame._bots.expert import Expert
from areagame._bots.weighing import Weighing
from areagame._session import autosave
from areagame._web import folder as saves_folder
from areagame._web import setups, showing
from areagame._web.server import server
from tests.cli.running import run
from tests.web.browsing import RIDGE, TWO_PEOPLE, Seat, connected, games_in, kept, run_on, sent, serving, upload

# Guards


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_sites_request_is_refused(client, folder, headers):
    assert client.get("/api/catalogue", headers=headers).status_code == 403
    assert client.post("/api/games", json={"scenario": "ridge"}, headers=headers).status_code == 403
    assert not any(folder.iterdir())


def test_its_own_pages_and_a_link_to_them_are_let_in(client, address):
    own = address.replace("127.0.0.1", "localhost")
    headers = {"Host": own.removeprefix("http://"), "Origin": own, "Sec-Fetch-Site": "same-origin"}
    assert client.post("/api/games", json={"scenario": "ridge"}, headers=headers).is_success
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.is_success
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_what_a_form_could_send_is_refused(client):
    answer = client.post("/api/games", content='{"scenario": "ridge"}', headers={"Content-Type": "text/plain"})
    assert answer.status_code == 403


def test_an_outsize_upload_is_refused(client, folder, monkeypatch):
    monkeypatch.setattr("areagame._web.app._MOST_JSON_BYTES", 100_000)
    answer = client.post("/api/games", json={"scenario": "ridge", "files": [sent("big.toml", b"#" * 100_000)]})
    assert answer.status_code == 413
    assert answer.json()["error"] == "That is too large: the limit for your files together is 80 MB."
    assert not any(folder.iterdir())


def test_only_the_saves_folder_is_read(client, folder):
    outside = folder.parent / "outside.toml"
    areagame.new_game(RIDGE).save(outside)
    (folder / "link.toml").symlink_to(outside)
    for name in ("..%2Foutside", "..%5Coutside", "link", "%00"):
        assert client.get(f"/api/games/{name}/save").status_code == 404
    assert client.get("/static/..%2Fapp.py").status_code == 404
    assert client.get("/api/saves").json()["saves"] == []


def test_an_upload_leaves_nothing_behind_whatever_its_name(client, folder):
    rules = sent("../../house.toml", b"[parameters]\nlast-turn = 2\n")
    assert "of 2" in Seat(client, files=[rules]).state["heading"]
    assert {each.name for each in folder.parent.rglob("*")} == {"saves", "ridge-1.toml"}


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"scenario": str(RIDGE)}, "There is no scenario"),
        ({"variants": [str(RIDGE)]}, "ridge has no variant"),
        ({"seed": "soon"}, 'A seed is a whole number, not "soon"'),
        ({"seed": "9" * 30}, "at most 18 digits"),
        ({"players": {"blue": "randon"}}, 'Did you mean "random"?'),
        ({"dice": 3}, "dice"),
        ({"files": [sent("house.toml", b"[parameters]\nlast-tern = 2")]}, "house.toml: parameters.last-tern"),
        ({"files": [{"name": "house.toml", "base64": "é"}]}, "house.toml: it did not arrive whole"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(client, folder, setup, cause):
    answer = client.post("/api/games", json={"scenario": "ridge", **setup})
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
    assert str(folder) not in answer.text
    assert not any(folder.iterdir())


@pytest.mark.parametrize("body", ["", "[]", "{", "[" * 5000, '{"scenario": null}'])
def test_a_garbled_request_is_refused(client, body):
    assert client.post("/api/games", content=body, headers={"Content-Type": "application/json"}).status_code == 400


def test_a_port_in_use_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = run("serve", "--port", port, "--no-browser", "--saves", tmp_path)
    assert ran.status == 2
    assert f"Port {port} is in use" in ran.err


def test_the_command_serves_on_loopback(folder):
    command = [sys.executable, "-m", "areagame", "serve", "--port", "0", "--no-browser", "--saves", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            assert "<title>areagame" in httpx.get(address, trust_env=False, timeout=60).text
        finally:
            process.terminate()


# It never loses a game


def test_every_choice_is_saved(client, folder):
    seat = Seat(client)
    for number in (2, 3):
        seat.choose("wood")
        assert kept(folder).decision.number == seat.state["decision"]["number"] == number
    assert areagame.loads(seat.get("save").text, plugins=[RIDGE]).dumps() == kept(folder).dumps()


def test_the_same_click_twice_is_one_move(client, folder):
    one = Seat(client)
    other = Seat(client, name=one.name)
    one.choose("pass")
    assert other.act("choose", id="pass").status_code == 409
    assert kept(folder).decision.number == 2


def test_an_illegal_choice_changes_nothing(client):
    seat = Seat(client)
    assert "is not an option" in seat.act("choose", id="moon").json()["error"]
    assert seat.get("state").json() == seat.state


def test_a_file_that_the_terminal_played_on_is_read_again(client, folder):
    seat = Seat(client, players={"blue": "human", "red": "random"})
    ran = run("play", folder / "ridge-1.toml", "--plugin", RIDGE, typed=["wood"])
    assert "You play the Blue side. The random bot plays the Red side." in ran.words
    assert seat.act("choose", id="ford").status_code == 409
    assert seat.get("state").json()["decision"]["prompt"] == "Move Bob."


def test_a_game_that_cannot_be_saved_goes_on_and_says_so(client, folder, monkeypatch):
    def disk_is_full(path, text):
        raise areagame.AreagameError("No space left.")

    seat = Seat(client)
    with monkeypatch.context() as patched:
        patched.setattr(autosave, "write_file", disk_is_full)
        seat.choose("pass")
        assert seat.state["trouble"].startswith("Not saved. No space left.")
    seat.choose("pass")
    assert (seat.state["trouble"], kept(folder).decision.number) == ("", 3)


def test_a_downloaded_save_opens_as_a_new_game_and_a_cut_one_is_refused(client):
    seat = Seat(client)
    seat.choose("wood")
    save = seat.get("save").content
    copy = Seat(client, name=upload(client, "mine.toml", save).json()["name"])
    assert (copy.name, copy.state["decision"], copy.told) == ("mine", seat.state["decision"], seat.told)
    assert upload(client, "mine.toml", save[:-30]).json()["error"].startswith("mine.toml: the save is cut off")


def test_a_failing_bot_leaves_the_game_as_it_was(tmp_path, folder):
    broken = tmp_path / "broken.py"
    broken.write_text(RIDGE.read_text().replace('{"standard": to_the_ridge}', '{"standard": lambda view: 1 / 0}'))
    with serving(folder, [broken]) as address, connected(address) as client:
        seat = Seat(client, players={"blue": "standard", "red": "human"})
        assert "ZeroDivisionError" in seat.act("choose", id="wood").json()["error"]
        assert seat.get("state").json() == seat.state


def test_a_bots_budget_is_kept_from_the_terminal_to_the_browser(client, folder):
    file = folder / "mine.toml"
    run("play", "ridge", "--plugin", RIDGE, "--player", "red=search:16", "--save", file, typed=["wood"])
    assert Seat(client, name="mine").get("board").json()["seats"] == {"blue": "human", "red": "search:16"}


# Bots that think


@pytest.fixture
def thinking(monkeypatch):
    """Holds the search bot in its thoughts. The first event tells that it has begun, and the second lets it go on."""
    begun, go_on = threading.Event(), threading.Event()

    def held(method):
        def think(*given):
            begun.set()
            assert go_on.wait(90)
            return method(*given)

        return think

    monkeypatch.setattr(Expert, "__call__", held(Expert.__call__))
    monkeypatch.setattr(judging, "advice", held(judging.advice))
    yield begun, go_on
    go_on.set()


def test_the_game_goes_on_while_the_search_works_on_a_hint(client, thinking):
    seat, (begun, go_on) = Seat(client), thinking
    with ThreadPoolExecutor() as pool:
        hint = pool.submit(seat.get, "search")
        assert begun.wait(60)
        seat.choose("wood")
        go_on.set()
    assert hint.result().json()["option"]["unit"] == "ann"
    assert seat.get("state").json()["decision"]["unit"] == "bob"


@pytest.fixture
def own_server(folder):
    running = server(games_in(folder))
    with run_on(running) as address, connected(address) as client:
        yield running, client


@pytest.mark.parametrize("left_by", ["nothing", "a move", "stopping the server"])
def test_a_search_that_nobody_waits_for_imagines_no_more(own_server, thinking, monkeypatch, left_by):
    running, client = own_server
    seat, (begun, go_on), rounds = Seat(client), thinking, []
    play = Weighing.round
    monkeypatch.setattr(Weighing, "round", lambda *given: rounds.append(play(*given)))
    with ThreadPoolExecutor() as pool:
        hint = pool.submit(seat.get, "search")
        assert begun.wait(60)
        if left_by == "a move":
            seat.choose("wood")
        running.should_exit = left_by == "stopping the server"
        go_on.set()
    assert hint.result().is_success
    assert bool(rounds) == (left_by == "nothing")


def test_a_thinking_bot_holds_up_no_other_game_and_lets_in_no_second_move(client, folder, thinking):
    seat, (begun, go_on) = Seat(client, players={"blue": "search", "red": "human"}), thinking
    twin = Seat(client, name=seat.name)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(seat.act, "choose", id="wood")
        assert begun.wait(60)
        second = pool.submit(twin.act, "choose", id="ford")
        Seat(client).choose("wood")
        go_on.set()
    assert (first.result().status_code, second.result().status_code) == (200, 409)
    assert twin.get("state").json()["stamp"] == seat.state["stamp"]


def test_a_save_written_while_the_bot_thinks_stays_and_play_goes_on_in_a_new_file(client, folder, thinking):
    seat, (begun, go_on) = Seat(client, players={"blue": "search", "red": "human"}), thinking
    with ThreadPoolExecutor() as pool:
        pool.submit(seat.choose, "wood")
        assert begun.wait(60)
        areagame.new_game(RIDGE, 99).save(folder / "ridge-1.toml")
        go_on.set()
    assert kept(folder).seed == 99
    assert seat.state["file"] == "ridge-2.toml"
    assert "ridge-2.toml" in seat.state["notices"][0]
    assert kept(folder, "ridge-2").seed == 2


SLOW = {
    "uploading": (setups, "lent", lambda seat: upload(seat.client, "a.toml", seat.get("save").content)),
    "previewing": (setups, "thumbnail", lambda seat: seat.client.post("/api/preview", json={"scenario": "ridge"})),
    "starting": (setups, "new_game", lambda seat: seat.client.post("/api/games", json={"scenario": "ridge"})),
    "listing": (saves_folder, "_about", lambda seat: seat.client.get("/api/saves")),
    "loading": (autosave, "read_text", lambda seat: seat.client.get("/api/games/copy/board")),
    "saving": (autosave, "write_file", lambda seat: seat.act("choose", id="wood")),
    "drawing": (showing, "Scene", lambda seat: seat.get("state")),
}


@pytest.mark.parametrize("work", SLOW)
def test_slow_work_holds_up_no_other_game(client, folder, monkeypatch, work):
    (module, name, ask), slow, other = SLOW[work], Seat(client), Seat(client)
    kept(folder).save(folder / "copy.toml")
    usual, begun, go_on = getattr(module, name), threading.Event(), threading.Event()

    def held_once(*arguments, **named):
        if not begun.is_set():
            begun.set()
            assert go_on.wait(30)
        return usual(*arguments, **named)

    monkeypatch.setattr(module, name, held_once)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ask, slow)
        assert begun.wait(60)
        other.choose("wood")
        go_on.set()
    assert answer.result().is_success


# Going back


@pytest.mark.parametrize("dice", ["auto", "manual"])
def test_undo_to_a_line_returns_to_the_decision_before_it_even_after_loading(client, dice):
    seat = Seat(client, dice=dice)
    before = []
    for _ in range(9):
        before.append(seat.state)
        if dice := seat.state["decision"]["dice"]:
            seat.act("roll", faces=["1"] * len(dice)).raise_for_status()
        else:
            seat.choose(seat.state["decision"]["options"][0]["id"])
    name = upload(client, "a.toml", seat.get("save").content).json()["name"]
    loaded = Seat(client, name=name)
    for line in range(len(before[0]["log"]["lines"]), len(seat.told)):
        expected = [each for each in before if len(each["log"]["lines"]) <= line][-1]
        loaded.act("undo", line=line).raise_for_status()
        assert (loaded.state["decision"], loaded.state["scene"]) == (expected["decision"], expected["scene"])
        loaded.act("redo").raise_for_status()
    assert loaded.told == seat.told


def test_strict_undo_stops_at_a_roll(client):
    seat = Seat(client, undo="strict")
    seat.choose("pass")
    assert seat.act("undo").is_success
    seat.choose("wood")
    assert "Undo is strict" in seat.act("undo").json()["error"]


def test_frames_show_the_position_at_each_line(client):
    seat = Seat(client, dice="manual")
    seat.choose("wood", "1", "ford", "1")
    anns, bobs = (next(n for n, text in enumerate(seat.told) if text.startswith(name)) for name in ("Ann", "Bob"))
    for line, places in ((anns, ["wood", "camp"]), (bobs, ["wood", "ford"])):
        (frame,) = seat.get("frames", start=line, count=1).json()
        assert [token["place"] for token in frame["tokens"]] == places


def test_luck_sets_the_rolls_against_their_odds(client):
    seat = Seat(client, dice="manual", files=[sent("short.toml", b"[parameters]\nlast-turn = 1")])
    seat.choose("wood", "6", "ford", "6")  # Ann arrives on 1 to 5, and Bob on 1 to 4
    assert seat.state["result"]["luck"] == [{"side": "blue", "rolls": 2, "expected": pytest.approx(9 / 6), "got": 0}]


def test_bots_alone_play_a_turn_at_a_time(client):
    seat = Seat(client, players={"blue": "standard", "red": "standard"})
    seat.act("go-on")
    seat.act("go-on")
    assert seat.state["heading"].startswith("Turn 2 ")


# Secrets


def test_a_side_is_sent_the_same_whatever_the_other_side_hid(client):
    def all_that_blue_is_sent(post):
        seat = Seat(client, players=TWO_PEOPLE)
        assert (seat.state["awaited"], seat.state["decision"]) == ("red", None)
        seat.act("uncover")
        seat.choose(post)
        covered = seat.state
        seat.act("uncover")
        seat.choose("wood", "ford")
        looks = [
            seat.get(what, count=40, unit="picket").json()
            for what in ("board", "frames", "orders", "hint", "search", "why")
        ]
        nameless = dict.fromkeys(["stamp", "name", "file"])
        return json.dumps([covered | nameless, seat.state | nameless, looks])

    sent_to_blue = all_that_blue_is_sent("wood")
    assert sent_to_blue == all_that_blue_is_sent("ford")
    assert "A picket hides." in sent_to_blue
    assert "unit:picket" not in sent_to_blue
    assert '"seed"' not in sent_to_blue


def test_secret_dice_are_asked_only_on_their_own_sides_view(client):
    seat, asked = Seat(client, "chariot", dice="manual", players={"british": "human", "german": "human"}), []
    while not any("sentr" in prompt.casefold() for _, prompt in asked) or seat.state["reader"] != "british":
        if not (decision := seat.state["decision"]):
            seat.act("uncover").raise_for_status()
        elif decision["dice"]:
            asked.append((seat.state["reader"], decision["prompt"]))
            seat.act("roll").raise_for_status()
        else:
            seat.choose(decision["options"][0]["id"])
    assert {reader for reader, prompt in asked if "sentr" in prompt.casefold()} == {"german"}


def test_nobody_decides_or_gets_a_hint_through_the_cover(client):
    seat = Seat(client, players=TWO_PEOPLE)
    assert seat.act("choose", id="wood").status_code == seat.get("hint").status_code == 400
    assert seat.get("search").status_code == 400
