"""Move menus on the table, the usual orders, and what bots share."""

import math

import pytest

import areagame as ag
from areagame import kit
from areagame.boards import TableMove, Tabletop
from areagame.testing import position

MAP = {
    "width": 30,
    "depth": 20,
    "regions": {"pond": {"kind": "water", "x": [8, 12], "y": [0, 6]}},
    "landmarks": {"mill": {"x": 2, "y": 14}, "inn": {"x": 2, "y": 19}, "well": {"x": 5, "y": 10}},
}
GOALS = {key: (key.title(), key) for key in MAP["landmarks"]}
LISTED = []


def menu(pos, unit):
    return kit.MoveMenu(unit, TableMove(pos.board, unit.place, 3), str)


def set_up(ctx):
    for id, place in (("scouts", "2,10"), ("guards", "20,10")):
        ctx.add(ag.Unit(id=id, name=id, side="red", place=place))


async def march(ctx):
    unit = await kit.next_unit(ctx, "red", ctx.units, rule="1")

    def moves():
        for option in menu(ctx, unit).toward(GOALS, "the "):
            LISTED.append(option.id)
            yield option

    def anywhere(text):
        return menu(ctx, unit).typed(text, "1")

    end = await ctx.ask("red", moves, "Where?", kind="move", rule="1", unit=unit, or_pass="Stay", anywhere=anywhere)
    unit.place = end or unit.place
    ctx.log("1", "{} is at {}.", unit, unit.place, kind="arrival" if unit.place == "2,14" else "move")


def orders(view):
    yield kit.delegate("first", "Take the first unit", kit.by_kind({}), "activate")
    yield kit.command("mill", "Go to the mill", view.units()[:1], to_the_mill, until=["arrival"])
    yield kit.command("stay", "Stay", view.units()[::-1], lambda *_: None)


def to_the_mill(view, decision, unit):
    return kit.move_to(decision, TableMove(view.board, unit.place, 3).toward("mill"))


def first_move(view, decision):
    assert list(decision.scan(until="move")) == []
    return next(decision.scan())


GAME = ag.Scenario(
    "march",
    "Two units on a table.",
    components={"board": MAP},
    rules={"1": "A unit moves 3 inches."},
    board=Tabletop,
    sides=["red"],
    setup=[ag.Phase("set-up", "Set-up", "1", set_up)],
    phases=[ag.Phase("march", "March", "1", march)],
    victory=ag.Victory(5, lambda pos: (), lambda pos, scores: (None, "A draw.")),
    players={"standard": kit.by_kind({"move": first_move})},
    orders=orders,
)


@pytest.fixture
def scouting():
    game = ag.new_game(GAME, 1)
    game.choose("scouts")
    return game


def test_goals_that_lie_one_way_share_an_option_and_one_that_is_reached_says_so(scouting):
    assert [(option.id, option.label, option.value) for option in scouting.decision.options[:-1]] == [
        ("toward-mill", "Move toward the Mill and Inn", "2,13"),
        ("toward-well", "Move to the Well", "5,10"),
    ]


def test_a_menu_lists_headings_in_any_words_and_finds_the_nearest_goals():
    pos = position(GAME, unit := ag.Unit(id="a", name="a", side="red", place="0,0"))
    ways = {option.id: option.value for option in menu(pos, unit).around(up="north")}

    assert ways == {"right": "3,0", "north-right": "2.1,2.1", "north": "0,3"}
    assert list(menu(pos, unit).nearest(GOALS, 2)) == ["well", "mill"]


def test_a_move_to_a_place_is_the_listed_one_or_else_the_point_if_that_is_legal(scouting):
    assert kit.move_to(scouting.decision, "5,10").id == "toward-well"
    assert kit.move_to(scouting.decision, "3,9").id == "3,9"
    with pytest.raises(ag.IllegalChoice, match=r'the move is 3"\. \(1\)'):
        kit.move_to(scouting.decision, "9,10")


def test_a_scan_lists_no_more_than_is_read():
    LISTED.clear()
    ag.play(ag.new_game(GAME, 1))

    assert LISTED[:2] == ["toward-mill", "toward-mill"]


def test_a_whole_scan_is_the_options(scouting):
    assert list(scouting.decision.scan()) == list(scouting.decision.options)


def test_an_order_activates_its_unit_follows_its_plan_and_stops_at_its_event():
    game = ag.new_game(GAME, 1)
    game.give("red", "mill")

    assert (game.state.turn, game.state.units["scouts"].place, game.decision.kind) == (3, "2,14", "activate")


@pytest.mark.parametrize(("order", "unit"), [("first", "scouts"), ("stay", "guards")])
def test_an_order_leaves_to_the_player_what_it_does_not_answer(order, unit):
    game = ag.new_game(GAME, 1)
    game.give("red", order)

    assert (game.state.turn, game.decision.kind, game.decision.unit) == (1, "move", unit)


@pytest.mark.parametrize(
    ("hands", "second_hand", "job"), [(1, 1, "mill"), (2, 1, "ford"), (math.inf, 0.8, "ford"), (math.inf, 0.7, "mill")]
)
def test_a_second_unit_joins_a_job_if_there_is_room_and_it_is_still_the_better(hands, second_hand, job):
    matches = [(10, "a", "ford"), (1, "a", "mill"), (8, "b", "ford"), (6, "b", "mill")]

    assert list(kit.share_out(matches, hands, second_hand)) == [("a", "ford"), ("b", job)]


@pytest.mark.parametrize(
    ("how", "danger"),
    [({}, 9 + 8 + 5), ({"reach": 2}, 9 + 8), ({"worst": 1}, 9), ({"reach": lambda place: ["5,10", "6,10"]}, 5)],
)
def test_danger_adds_up_the_threats_in_reach(how, danger):
    foes = [ag.Unit(id=str(at), name="foe", side="red", place=at) for at in ("1,10", "2,10", "5,10", None)]

    assert kit.Danger(position(GAME), foes, lambda foe, place, apart: 10 - apart, **how)["0,10"] == danger


def test_following_a_route_counts_the_way_round_and_the_risk():
    pos, ways = position(GAME), [ag.Option(place, place, places=(place,)) for place in ("7,1", "7,7")]

    assert kit.follow_route(pos, ways, "13,1").id == "7,7"
    assert kit.follow_route(pos, ways, "13,1", lambda place: 9 * (place == "7,7")).id == "7,1"
    assert kit.follow_route(pos, ways, "13,1", start="13,2") is None
    assert kit.follow_route(pos, ways, "13,1", lure=lambda place: 9 * (place == "7,1")).id == "7,1"
