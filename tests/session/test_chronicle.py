"""The log that people read, and orders that conflict or are cancelled."""

import pytest

from areagame._session import teaching
from tests.session.guided import guided_in
from tests.session.sessions import begun


@pytest.fixture(scope="module")
def guided(tmp_path_factory):
    return guided_in(tmp_path_factory.mktemp("guided"))


def asides(session):
    return [event.text for _, event in session.asides()]


def reopened(session, plugin):
    return type(session).resumed(session.autosave.file, [plugin])


def in_force(session):
    return [order.id for order in session.orders(in_force=True)]


def test_own_and_forced_choices_are_told_through_an_undo_and_a_reload_but_are_no_events(guided):
    session = begun("blue", scenario=guided)
    session.choose("ford")
    session.undo()
    session.choose("wood", "pass")
    told = ["You chose: Go to Wood.", "You chose: Stay (Bob).", "What now? The only choice: Wait."]
    assert asides(session) == asides(reopened(session, guided)) == told
    assert session.log()[session.asides()[0].before].text.startswith("Ann marches")
    assert not {*told} & {event.text for event in session.game.events}


def test_with_own_dice_each_choice_is_told_once(guided):
    session = begun("blue", scenario=guided, dice="manual")
    for answer in ("pass", "pass", "1", "wood", "1"):
        session.choose(answer)
        session.asides()
    assert [text.split()[0] for text in asides(session)] == ["You", "You", "What", "You"]


def test_one_persons_choices_are_kept_from_the_other():
    session = begun("blue", "red")
    session.uncover()
    session.choose("wood")
    assert asides(session) == ["The red side chose: Post the picket in wood."]
    session.cover()
    session.uncover()
    assert (session.reader, asides(session)) == ("blue", [])
    assert {detail.side for detail in session.details()} == {None}


def test_a_move_has_a_path_from_where_the_unit_stood(guided):
    session = begun("blue", scenario=guided)
    session.choose("pass", "pass")
    assert reopened(session, guided).details()[-1] == ("red", ("ridge", "ford"), ())


def test_an_order_to_a_unit_comes_before_a_later_general_one_and_says_so(guided):
    session = begun("blue", scenario=guided)
    session.give("advance:bob")
    session.give("rest")
    assert '"Bob: take the ridge" still holds, and comes before "All rest"' in " ".join(session.notices())
    assert asides(session)[2:4] == ["By order: Stay (Ann).", "By order: Go to Wood."]


def test_an_order_that_is_replaced_says_so_and_comes_back_with_an_undo(guided):
    session = begun("blue", scenario=guided)
    session.give("advance:bob")
    session.give("back:bob")
    stopped = 'The order "Bob: take the ridge" has stopped: "Bob: stay back" replaces it.'
    assert stopped in session.notices()
    again = reopened(session, guided)
    assert asides(again)[-1] == stopped
    again.undo()
    assert in_force(again) == ["advance:bob"]


@pytest.mark.parametrize("is_reopened", [False, True])
def test_an_undo_after_cancel_only_puts_the_order_back(guided, is_reopened):
    session = begun("blue", scenario=guided)
    session.give("advance:bob")
    session.choose("pass")
    before = session.game.snapshot()
    session.cancel("advance:bob")
    session = reopened(session, guided) if is_reopened else session
    assert (in_force(session), asides(session)[-1]) == ([], "You cancelled: Bob: take the ridge.")
    session.undo()
    assert (in_force(session), session.game.snapshot()) == (["advance:bob"], before)


def test_a_game_without_a_guide_has_a_briefing_notes_and_refusals():
    session = begun("blue")
    briefing = dict(teaching.briefing(session.view, session.people))
    assert "You play the Blue side. The Red side is played by a bot." in briefing["Who you are"]
    assert (briefing["How long you have"], briefing["Each turn"]) == ("At most 6 turns.", "Marches; Volley.")
    assert teaching.note(session.rules, session.decision) == "Scouts march."
    assert session.refusal("ridge") == "Ridge is not a choice for Ann now. Rule 2: Scouts march."
