"""The saves folder: every save is listed, and only a game's own autosave is written over."""

import os
import shutil

import pytest

import areagame
from tests.web.browsing import RIDGE, TWO_PEOPLE, Seat, connected, kept, serving, upload


def listing(client):
    return {each["file"]: each for each in client.get("/api/saves").json()["saves"]}


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def test_every_name_is_listed_and_opens_its_own_file(client, folder):
    names = ["Bob's raid.toml", "game #2.toml", "LOUD.TOML", "LOUD.TOML.toml", "..toml", "50%25 ü.toml", " a .toml"]
    for turns, name in enumerate(names, 1):
        areagame.new_game(RIDGE, 1, rules=[{"parameters": {"last-turn": turns}}]).save(folder / name)
    found = listing(client)
    assert sorted(found) == sorted(names)
    for turns, name in enumerate(names, 1):
        seat = Seat(client, name=found[name]["name"])
        assert seat.get("board").json()["rules"][0][1] == f"Set up for {turns} turns."


def downloaded(seat, file):
    file.write_bytes(seat.get("save").content)


def copied(seat, file):
    shutil.copy(file.with_name("ridge-1.toml"), file)


def read_only(seat, file):
    seat.post("rename", to=file.name).raise_for_status()
    file.chmod(0o444)


@pytest.mark.parametrize("make", [downloaded, copied, read_only])
def test_a_kept_save_stays_as_it_is_and_play_goes_on_in_a_new_one(client, folder, make):
    make(Seat(client), folder / "snap.toml")
    before = contents(folder)
    seat = Seat(client, name="snap")
    assert contents(folder) == before
    seat.choose("wood")
    assert seat.state["notices"] == [f"snap.toml stays as it is. The game is now kept in {seat.state['file']}."]
    seat.choose("wood")
    assert contents(folder).keys() - before.keys() == {seat.state["file"]}
    assert before.items() <= contents(folder).items()
    assert kept(folder, seat.name).decision.number == 3
    assert Seat(client, name="snap").state["decision"]["number"] == 1


def test_a_save_that_cannot_be_resumed_whole_is_not_written_over(client, folder, tmp_path):
    Seat(client).choose("wood")
    before, changed = contents(folder), tmp_path / "changed.py"
    changed.write_text(RIDGE.read_text().replace("last_moved = scout.id", "last_moved = scout.name"))
    with serving(folder, [changed]) as address, connected(address) as later:
        seat = Seat(later, name="ridge-1")
        assert "start of their phase" in seat.state["notices"][0]
        seat.choose("ford")
    assert seat.state["file"] == "ridge-2.toml"
    assert before.items() <= contents(folder).items()


def test_a_comment_above_the_seats_changes_none(client, folder):
    save = "# Our Sunday game\n\n" + Seat(client, players=TWO_PEOPLE).get("save").text
    (folder / "sunday.toml").write_text(save, encoding="utf-8")
    for name in ("sunday", upload(client, "sunday.toml", save.encode("utf-16")).json()["name"]):
        assert Seat(client, name=name).get("board").json()["seats"] == TWO_PEOPLE
    assert {name: each["about"][:9] for name, each in listing(client).items()} == dict.fromkeys(
        ["ridge-1.toml", "sunday.toml", "sunday (2).toml"], "The Ridge"
    )


def test_a_save_larger_than_any_other_file_may_be_is_uploaded(client):
    save = Seat(client).get("save").content + b"#" * 16_000_000
    assert Seat(client, name=upload(client, "long.toml", save).json()["name"]).state["decision"]["number"] == 1


def test_a_renamed_game_goes_on_under_its_new_name_and_its_old_tab_is_told(client, folder):
    old = Seat(client)
    identity = old.get("board").json()["identity"]
    old.post("rename", to=" My raid ").raise_for_status()
    Seat(client, name="My raid").choose("wood")
    assert old.get("state", game=identity).status_code == 410
    assert [*contents(folder)] == ["My raid.toml"]
    assert kept(folder, "My raid").decision.number == 2


@pytest.mark.parametrize("to", ["ridge-2", "empty.toml", "../out", "a\\b", "", "..", "x" * 201])
def test_a_rename_over_a_file_or_to_an_unfit_name_changes_nothing(client, folder, to):
    seat, _ = Seat(client), Seat(client)
    (folder / "empty.toml").touch()
    before = contents(folder)
    assert seat.post("rename", to=to).status_code == 400
    assert (contents(folder), [*folder.parent.iterdir()]) == (before, [folder])


def test_only_the_save_that_was_listed_is_deleted(client, folder):
    seat, file = Seat(client), folder / "ridge-1.toml"
    os.utime(file, (0, 0))
    shown = listing(client)[file.name]["time"]
    seat.choose("wood")
    assert "has changed since" in seat.post("delete", time=shown).json()["error"]
    file.chmod(0o444)
    assert "read-only" in seat.post("delete", time=listing(client)[file.name]["time"]).json()["error"]
    file.chmod(0o644)
    seat.post("delete", time=listing(client)[file.name]["time"]).raise_for_status()
    assert (seat.get("state").status_code, contents(folder)) == (404, {})
