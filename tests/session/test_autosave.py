"""Only a game's own autosave is written over."""

import shutil
from pathlib import Path

import pytest

import areagame
from areagame._session.autosave import move
from areagame._session.session import Session
from tests.session.sessions import RIDGE, begun, resumed, story

OWN, SNAP = Path("ridge-1.toml"), Path("snap.toml")


def test_an_autosave_is_carried_on_in_place():
    begun().choose("wood")

    session = resumed(OWN)
    session.choose("ford")

    assert (list(Path().iterdir()), session.notices()) == ([OWN], [])
    assert story(resumed(OWN).game) == story(session.game)


def test_a_moved_autosave_stays_one_and_a_moved_copy_stays_as_it_is():
    before = kept_copy(begun()).read_bytes()
    move(OWN, raid := Path("raid.toml"))
    move(SNAP, copy := Path("copy.toml"))

    resumed(raid).choose("wood")
    assert (sorted(Path().iterdir()), resumed(raid).decision.number) == ([copy, raid], 2)
    resumed(copy).choose("wood")
    assert copy.read_bytes() == before


def test_a_save_may_be_larger_than_house_rules():
    OWN.write_text(begun().text() + "#" * 16_000_001)
    assert resumed(OWN).decision.number == 1


def kept_copy(session):
    session.autosave.copy(session.text(), SNAP)
    return SNAP


def copied_by_hand(session):
    return Path(shutil.copy(OWN, SNAP))


def backed_up(session):
    Path("backup").mkdir()
    return Path(shutil.copy(OWN, "backup"))


def saved_by_a_program(session):
    session.game.save(OWN)
    return OWN


def as_the_first_release_saved(session):
    OWN.write_text(f"# Played by: blue=human, red=standard\n{session.game.dumps()}")
    return OWN


def read_only(session):
    OWN.chmod(0o444)
    return OWN


def annotated(session):
    OWN.write_text(f"# Before the dash\n{OWN.read_text()}")
    return OWN


@pytest.mark.parametrize(
    "made", [kept_copy, copied_by_hand, backed_up, saved_by_a_program, as_the_first_release_saved, read_only, annotated]
)
def test_any_other_save_stays_as_it_is_and_play_goes_on_in_a_file_that_is_named(made):
    file = made(begun())
    before = file.read_bytes()

    session = resumed(file)
    assert session.autosave.file == file  # looking makes no file
    session.choose("wood")

    assert file.read_bytes() == before
    new = session.autosave.file
    assert session.notices() == [f"{file.name} stays as it is. The game is now kept in {new.name}."]
    assert resumed(new).decision.unit == "bob"


def test_two_sessions_of_one_autosave_lose_nothing_of_each_other():
    first, second = begun(), resumed(OWN)

    second.choose("ford")
    first.choose("pass")

    assert "changed by another program" in first.notices()[0]
    assert story(resumed(OWN).game) == story(second.game) != story(first.game)
    assert story(resumed("ridge-2.toml").game) == story(first.game)


def test_an_autosave_that_cannot_be_resumed_whole_stays_as_it_is():
    plugin = Path(shutil.copy(RIDGE, "ridge.py"))
    begun(scenario=str(plugin)).choose("wood")
    before = OWN.read_bytes()
    changed = Path("changed.py")
    changed.write_text(plugin.read_text().replace('Option(place, "Go to', "Option(place + '-way', \"Go to"))

    session = Session.resumed(OWN, [str(changed)])
    assert session.notices()
    session.choose("pass")

    assert OWN.read_bytes() == before
    assert session.autosave.file != OWN


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: f"# My best game\n\n  # Played by: me and Sam\n{text}".encode(),
        lambda text: f"\n\n{text}".encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["comments", "bom", "windows"],
)
def test_a_save_keeps_its_seats_however_an_editor_leaves_it(edit):
    SNAP.write_bytes(edit(begun("blue", "red").text()))

    assert resumed(SNAP).people == ["blue", "red"]


def test_a_save_cannot_seat_a_file_of_code():
    Path("bot.py").write_text("open('ran', 'w')\ndef play(view): ...")
    SNAP.write_text(begun().text().replace("red=standard", "red=bot.py:play"))

    assert resumed(SNAP).bots == {"red": "standard"}
    assert not Path("ran").exists()


def test_a_cancelled_order_stays_cancelled():
    session = begun()
    session.give("advance:bob")

    session.cancel("advance:bob")

    assert resumed(OWN).orders(in_force=True) == []


def test_a_copy_replaces_only_the_last_copy_of_that_name_unless_forced():
    session = begun()
    kept_copy(session)
    kept_copy(session)
    SNAP.write_text("mine")

    with pytest.raises(areagame.AreagameError, match=r"snap\.toml .* left as it is"):
        kept_copy(session)
    assert SNAP.read_text() == "mine"
    session.autosave.copy(session.text(), SNAP, force=True)
    assert resumed(SNAP).decision.unit == "ann"


def test_a_game_whose_file_was_taken_over_is_kept_on_leaving_without_a_move():
    idle = begun()
    resumed(OWN).choose("ford")

    idle.keep()

    assert (resumed(OWN).decision.unit, resumed(idle.autosave.file).decision.unit) == ("bob", "ann")
