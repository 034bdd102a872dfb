import contextlib
import importlib
import json
import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import areagame
from areagame import AreagameError, Notice
from areagame._lab import pools, sources
from tests.cli.running import run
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
    assert shared.sample.losses == one.sample.losses == {("us", "hall"): one.distribution("us")[2]}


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

    with pytest.warns(Notice, match="this process alone.*scheduler needs areagame"):
        assert areagame.simulate(hooks, 10, workers=2).results == alone(10).results


def test_a_game_that_kills_its_worker_is_a_crash_and_costs_no_other_game():
    expected = [None if game.scores["us"] == 12 else game.scores for game in alone(60).results]

    with pytest.warns(Notice, match="crashed"):
        study = areagame.simulate(gamble, 60, rules=house(on_twelve="die"), workers=2)

    assert [None if game.error else game.scores for game in study.results] == expected
    assert "worker died" in study.crashes[0].error


@pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="the worker must inherit a patch")
def test_a_worker_that_dies_while_it_hands_over_a_result_does_not_hang_the_study(monkeypatch, tmp_path):
    write = Path.write_bytes

    def write_or_die_once(file, message):
        if b"Played" in message and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            write(file, message[:10])
            os._exit(1)
        write(file, message)

    monkeypatch.setattr(Path, "write_bytes", write_or_die_once)

    assert areagame.simulate(gamble, 20, workers=2).results == alone(20).results
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("rules.py", '"plain": 0', '"plain": 1'), ("odds.json", "1", "2"), ("../bonus.py", "1", "2")],
    ids=["code", "data", "import"],
)
def test_a_lasting_worker_never_plays_a_plugin_as_it_was_before_an_edit(tmp_path, monkeypatch, file, old, new):
    (package := tmp_path / "wager").mkdir()
    (package / "rules.py").write_text(Path(gamble.__file__).read_text() + "import bonus\n")
    for name, text in (("__init__.py", ""), ("odds.json", "1"), ("../bonus.py", "BONUS = 1")):
        (package / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)

    def study_in_a_new_program():
        with mock.patch.dict(sys.modules), mock.patch.dict(sources._notes, clear=True):
            return areagame.simulate(importlib.import_module("wager.rules"), 3, executor=worker)

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        assert study_in_a_new_program().results == study_in_a_new_program().results == alone(3).results
        (package / file).write_text((package / file).read_text().replace(old, new))
        with pytest.raises(AreagameError, match=rf"another version of \S*{Path(file).name}.*restart"):
            study_in_a_new_program()


def test_a_worker_doubts_a_file_that_changed_after_it_may_have_loaded_it(monkeypatch):
    theirs = sources.versions_of([])
    monkeypatch.setattr(sources, "_notes", {})
    assert sources.differing({"areagame": {"areagame/__init__.py": b"another"}}) == ["areagame/__init__.py"]

    monkeypatch.setattr(sources, "_notes", {})
    monkeypatch.setattr(sources.psutil.Process, "create_time", lambda process: -9)
    assert "areagame/__init__.py" in sources.differing(theirs)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(64)), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda count: count)

    assert 2 < pools.cores() <= 61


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
@pytest.mark.parametrize(("name", "workers"), [("SIGTERM", 1), ("SIGHUP", 2)])
def test_a_stopped_study_keeps_its_games_and_the_earlier_file(tmp_path, name, workers):
    import pty

    (tmp_path / "go").touch()
    run("simulate", gamble.__file__, "--games", 3, "--workers", 1, "--csv", table := tmp_path / "games.csv")
    complete, stop, (screen, terminal) = table.read_bytes(), signal.Signals[name], pty.openpty()
    command = [*AREAGAME, "simulate", *signalling(tmp_path), "--games", 1_000_000, "--workers", workers, "--csv", table]
    options = {
        "env": os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        "start_new_session": True,
        "preexec_fn": lambda: signal.signal(stop, signal.SIG_DFL),
    }
    with running(*command, stdout=terminal, stderr=terminal, **options) as study:
        os.close(terminal)
        shown = bytearray()
        wait_for(lambda: shown.extend(os.read(screen, 4096)) or re.search(rb"[1-9]\d*/1000000", shown))
        os.close(screen)  # as when its window is closed
        os.killpg(study.pid, stop)
        study.wait(120)

    assert table.read_bytes() == complete
    assert (tmp_path / "games.partial.csv").read_text().splitlines()[1].startswith("100")  # a game's seed


def test_a_closed_pipe_costs_no_file(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    (tmp_path / "bug.toml").write_text('[parameters]\non-twelve = "raise"\n')  # so that there is a notice too
    options = ["--games", 100, "--workers", 1, "--rules", "bug.toml", "--csv", "games.csv"]
    with running(*AREAGAME, "simulate", gamble.__file__, *options, stdout=writer, stderr=writer, cwd=tmp_path) as study:
        os.close(writer)
        study.wait(120)

    assert len((tmp_path / "games.csv").read_text().splitlines()) == 1 + 100


@posix
def test_nor_do_streams_that_were_closed_from_the_start(tmp_path):
    command = [*AREAGAME, "simulate", gamble.__file__, "--games", "4", "--workers", "1", "--csv", "games.csv"]

    subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *command], cwd=tmp_path, check=True)

    assert len((tmp_path / "games.csv").read_text().splitlines()) == 1 + 4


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
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(AreagameError, match="no Dask scheduler"):
            areagame.simulate(gamble, executor=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


class Loyal:
    """A bot with state, which refuses to serve two threads."""

    def __call__(self, view):
        assert vars(self).setdefault("thread", threading.get_ident()) == threading.get_ident()
        time.sleep(0.002)  # so that no thread takes every game
        return view.decision.options[0]


def test_threads_do_not_share_a_bot():
    with ThreadPoolExecutor(3) as threads:
        study = areagame.simulate(gamble, 30, players={"us": Loyal()}, executor=threads)

    assert (study.games, study.crashes) == (30, [])
