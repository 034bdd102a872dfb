import contextlib
import json
import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import Connection
from types import SimpleNamespace

import pytest

import areagame
from areagame import AreagameError, Notice
from areagame._lab import crews
from tests.lab import gamble
from tests.lab.gamble import house

pytestmark = pytest.mark.filterwarnings("error::areagame.Notice")  # falling back on one process is no pass
posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")
AREAGAME = [sys.executable, "-m", "areagame"]


def alone(games):
    return areagame.simulate(gamble, games, workers=1)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Gamble:
    """The plugin as an object."""

    def __init__(self):
        vars(self).update({name: hook for name, hook in vars(gamble).items() if name.startswith("areagame_")})


@pytest.mark.parametrize("workers", [2, 3])
def test_results_and_losses_are_the_same_for_any_number_of_workers(workers):
    shared, one = areagame.simulate(gamble, 200, workers=workers), alone(200)

    assert shared.results == one.results
    assert shared._losses == one._losses == {("us", "hall"): one.distribution("us")[2]}


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_a_plugin_reaches_workers_as_a_module_a_file_or_an_object(method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as executor:
        for plugin in (gamble, gamble.__file__, Gamble()):
            assert areagame.simulate(plugin, 30, executor=executor).results == alone(30).results


def test_threads_give_the_same_results():
    with ThreadPoolExecutor(3) as executor:
        assert areagame.simulate(gamble, 100, executor=executor).results == alone(100).results


def test_what_cannot_be_pickled_is_played_here_with_a_notice():
    hooks = SimpleNamespace(**vars(Gamble()) | {"areagame_rules": areagame.hookimpl(lambda: {"1": "Roll."})})

    with pytest.warns(Notice, match="this process alone"):
        assert areagame.simulate(hooks, 10, workers=2).results == alone(10).results


def test_a_game_that_kills_its_worker_is_a_crash_and_costs_no_other_game():
    expected = [None if game.scores["us"] == 12 else game.scores for game in alone(60).results]

    with pytest.warns(Notice, match="crashed"):
        study = areagame.simulate(gamble, 60, rules=house(on_twelve="die"), workers=2)

    assert [None if game.error else game.scores for game in study.results] == expected
    assert "worker died" in study.crashes[0].error


def die_halfway_through_a_message(connection, message):
    os.write(connection.fileno(), len(message).to_bytes(4) + message[:10])
    os._exit(1)


@pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="the worker must inherit a patch")
def test_a_worker_that_dies_while_it_sends_a_result_does_not_hang_the_study(monkeypatch, tmp_path):
    parent, send = os.getpid(), Connection._send_bytes

    def send_or_die_once(connection, message):
        if os.getpid() != parent and b"Played" in bytes(message) and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            die_halfway_through_a_message(connection, bytes(message))
        send(connection, message)

    monkeypatch.setattr(Connection, "_send_bytes", send_or_die_once)

    assert areagame.simulate(gamble, 20, workers=2).results == alone(20).results
    assert (tmp_path / "died").exists()


def test_an_executor_that_is_shut_down_midway_loses_no_game():
    with ThreadPoolExecutor(1) as executor, pytest.warns(Notice, match="executor has failed"):
        study = areagame.simulate(
            gamble, 50, executor=executor, workers=1, progress=lambda done, total: done and executor.shutdown()
        )

    assert study.results == alone(50).results


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen([str(each) for each in command], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def signalling(folder):
    """Options for a study whose workers say in the folder that they are playing."""
    (rules := folder / "signal.toml").write_text(f"[parameters]\nsignal = {json.dumps(str(folder))}\n")
    return [gamble.__file__, "--rules", rules, "--json"]


def players_in(folder):
    return [int(file.name) for file in folder.iterdir() if file.name.isdigit()]


@posix
def test_ctrl_c_at_a_terminal_reports_the_finished_games_and_leaves_no_worker(tmp_path):
    import pty

    (tmp_path / "go").touch()
    screen, terminal = pty.openpty()
    command = [*AREAGAME, "simulate", *signalling(tmp_path), "--games", 1_000_000, "--workers", 2]
    options = {
        "env": os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        "start_new_session": True,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    }
    with running(*command, stdout=subprocess.PIPE, stderr=terminal, **options) as study:
        os.close(terminal)
        shown = bytearray()
        wait_for(lambda: shown.extend(os.read(screen, 4096)) or re.search(rb"[1-9]\d*/1000000", shown))
        os.killpg(study.pid, signal.SIGINT)
        found = json.loads(study.communicate(timeout=120)[0])
    os.close(screen)

    assert study.returncode == 130
    assert found["interrupted"]
    assert 0 < found["games"] == sum(found["wins"].values()) < 1_000_000
    for worker in players_in(tmp_path):
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


@posix
def test_a_dask_cluster_gives_the_same_results_though_a_worker_is_killed_midway(tmp_path):
    pytest.importorskip("distributed")
    file, quiet = tmp_path / "scheduler.json", {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    scheduler = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--port", 0, *local]
    worker = [sys.executable, "-m", "distributed.cli.dask_worker", "--nthreads", 1, "--no-nanny", *local]
    with contextlib.ExitStack() as stack:
        stack.enter_context(running(*scheduler, **quiet))
        workers = [stack.enter_context(running(*worker, "--local-directory", tmp_path, **quiet)) for _ in range(2)]
        address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
        with sys.modules["distributed"].Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        command = [*AREAGAME, "simulate", *signalling(tmp_path), "--games", 200, "--dask", address]
        study = stack.enter_context(running(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        wait_for(lambda: len(players_in(tmp_path)) == 2)  # each is now in the middle of a game
        workers[0].kill()
        (tmp_path / "go").touch()
        out, err = study.communicate(timeout=120)

    assert (study.returncode, err) == (0, "")
    assert sorted(players_in(tmp_path)) == sorted(each.pid for each in workers)
    assert json.loads(out) | {"rules": []} == alone(200).to_dict()


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(crews, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(AreagameError, match="no Dask scheduler"):
            areagame.simulate(gamble, executor=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
