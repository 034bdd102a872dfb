"""Whose turn it is at the screen, and taking things back."""

import pytest

import areagame
from areagame._session.seats import arranged
from tests.core import toy
from tests.session.sessions import begun, story


def test_bots_reply_before_a_person_is_asked():
    session = begun()

    assert (session.reader, session.decision.unit) == ("blue", "ann")
    assert "A picket hides." in [event.text for event in session.news()]
    assert session.news() == []


def test_nobody_can_answer_until_the_person_who_is_awaited_lifts_the_cover():
    session = begun("blue", "red")
    assert (session.reader, session.awaited, session.decision) == (None, "red", None)
    session.uncover()
    session.choose("ford")

    with pytest.raises(areagame.AreagameError, match="not for you"):
        session.choose("wood")
    session.cover()
    assert (session.reader, session.awaited) == (None, "blue")
    assert "picket" not in session.view.state.units


def test_undo_takes_back_a_whole_roll_and_no_more():
    session = begun(dice="manual")
    session.choose("wood", "1", "pass")
    session.choose("2", "1")

    assert (session.undo(), session.decision.dice) == ("the roll", (6, 6))
    assert (session.undo(), session.decision.unit) == ("the last answer", "bob")
    assert (session.undo(), session.decision.dice) == ("the roll", (6,))


def test_undo_goes_back_before_a_line_of_the_readers_log():
    session = begun()
    session.choose("wood")
    line, then = len(session.log()), story(session.game)
    session.choose("ford")
    session.choose("pass")

    session.undo(line)

    assert story(session.game) == then
    with pytest.raises(areagame.AreagameError, match="before your first decision"):
        session.undo(0)


def test_strict_undo_is_offered_only_until_a_roll():
    session = begun(undo="strict")
    assert not session.can_undo
    session.choose("pass")
    assert session.can_undo
    session.undo()

    session.choose("wood")

    assert not session.can_undo
    with pytest.raises(areagame.AreagameError, match="strict"):
        session.undo()


def test_a_roll_with_a_wrong_die_enters_none():
    session = begun(dice="manual")
    session.choose("wood", "1", "pass")

    with pytest.raises(areagame.IllegalChoice):
        session.choose("2", "7")

    assert session.decision.dice == (6, 6)


def test_the_lines_of_the_readers_log_are_shown_again_with_their_positions():
    session = begun()
    session.choose("wood")
    seen = {}

    session.watch(range(len(session.log())), lambda line, position: seen.update({line: position.unit("ann").place}))

    assert list(seen) == list(range(len(session.log())))
    assert (seen[0], seen[len(seen) - 1]) == ("camp", session.view.unit("ann").place)


def rolls_asked(session, count=25):
    """The first rolls that are put on the screen, each with the side whose view that is."""
    asked = []
    while len(asked) < count:
        session.cover()
        session.uncover()
        if session.decision.dice:
            asked.append((session.reader, session.decision))
        session.let_bot_choose()
    return asked


def test_two_people_are_each_asked_for_their_own_rolls():
    asked = rolls_asked(begun("british", "german", scenario="chariot", dice="manual"))

    assert {reader for reader, die in asked if die.secret} == {"german"}
    assert all(die.roller in (None, reader) for reader, die in asked)


def test_a_bots_secret_rolls_are_made_unseen_and_are_nobodys_to_undo():
    session = begun("british", scenario="chariot", dice="manual")

    assert not any(die.secret for _, die in rolls_asked(session, 18))
    assert sum(len(event.dice) for event in session.game.events) > sum(len(event.dice) for event in session.log())
    while session.can_undo:
        session.undo()
        assert not (session.decision.secret and session.decision.dice)


def test_neither_a_save_nor_a_page_can_seat_a_bot_from_a_file(tmp_path):
    code = tmp_path / "bot.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\nbot = print")
    game = areagame.new_game(toy, 1)

    assert arranged(game, noted={"red": f"{code}:bot", "blue": f"{code}:1"}, auto=True)["red"] == "standard"
    with pytest.raises(areagame.AreagameError, match="has no player"):
        arranged(game, [("red", f"{code}:bot")])
    assert not (tmp_path / "ran").exists()
    assert arranged(game, [("red", f"{code}:bot")], files=True)["red"] == f"{code}:bot"
