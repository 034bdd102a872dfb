"""Whole battles under the special rules, and what the `standard` bot makes of them."""

import pytest

import areagame
from areagame_memoir44 import Cards
from areagame_memoir44._files import document
from areagame_memoir44._players.standard import answer
from areagame_memoir44._rules import movement, turn
from areagame_memoir44._state import Moment
from tests.memoir44.pieces import REAL, THREE_BRIDGES, ally, axis, field

pytestmark = pytest.mark.filterwarnings("ignore::areagame.Notice")


def left_to_the_bot(game, turns=1, card="direct-from-hq"):
    """The Allies give their orders and move."""
    for _ in range(turns):
        game.part(Cards).hands["allies"][:] = [card]
        for step in (turn.play_card, movement.move_units):
            game._drive(step, ("allies",), lambda decision: answer(Moment(game), decision).id)
        for unit in game.units():
            unit.ordered = unit.moved = unit.halted = False


def test_it_goes_for_an_objective_that_no_other_unit_holds_already():
    first, second = ally("C7"), ally("D7", id="b")
    town = {"town": {"side": "allies", "hexes": ["A5", "A4"]}}
    left_to_the_bot(field(first, second, axis("M5"), objectives=town), turns=3)
    assert [unit.place in ("A5", "A4") for unit in (first, second)].count(True) == 1


@pytest.mark.parametrize(("medals", "scored"), [(1, 1), (6, 0)])
def test_it_takes_an_exit_unless_that_would_leave_too_few(medals, scored):
    game = field(ally("C4"), axis("M9"), medals=medals, special={"allies": {"exits": ["C1"]}})
    left_to_the_bot(game, turns=2)
    assert game.scores()["allies"] == scored


@pytest.mark.parametrize(("variants", "row"), [((), "5"), (["no-allied-kill-medals"], "3")])
def test_it_stops_to_fight_on_the_way_to_an_objective_only_if_kills_score(variants, row):
    unit, town = ally("C5"), {"town": {"side": "allies", "hexes": ["C1"]}}
    foe = axis("D5", traits=("worthless",) * len(variants))
    left_to_the_bot(field(unit, foe, objectives=town, variants=variants))
    assert unit.place[1] == row


def test_it_takes_a_road_round_a_forest():
    tank = ally("A5", "armour")
    woods = {f"{column}{row}": "forest" for column in "BCDEF" for row in (4, 5)}
    left_to_the_bot(field(tank, axis("M5"), terrain=woods | {f"{each}6": "road" for each in "ABCDEFGHIJ"}), turns=2)
    assert tank.place == "G6"


def test_it_goes_round_a_minefield():
    unit = ally("E5")
    left_to_the_bot(field(unit, axis("L5"), special={"mines": {"G5": "axis", "G4": "axis"}}), turns=2)
    assert (unit.place, unit.figures) == ("H5", 4)


def test_it_stands_by_a_bridge_that_is_worth_blowing_up():
    game = field(
        ally("C7"),
        axis("M5"),
        terrain={"A5": "bridge"},
        special={"allies": {"blows": {"A5": 1}, "blows-from-afar": False}},
    )
    left_to_the_bot(game, turns=2)
    assert game.board.distance(game.unit("a").place, "A5") == 1


def test_it_orders_a_unit_off_the_beach_first():
    inland, landed = ally("A5"), ally("A9", id="b")
    left_to_the_bot(field(inland, landed, axis("M1"), terrain={"A9": "ocean", "A8": "beach"}), card="recon-left")
    assert (inland.place, landed.place[1:]) == ("A5", "7")


def played_soundly(game):
    """Two bots, with the invariants held at each decision and a save at the end. Every choice has a reason."""
    bot, unexplained = areagame.player("standard"), set()
    while not game.over:
        if not (choice := bot(game.view(game.decision.side))).reason:
            unexplained.add(game.decision.kind)
        assert game.decision.kind in game.rules.guide.notes
        game.choose(choice)
        assert [fault for holds in game.rules.invariants for fault in holds(game.view(None))] == []
    assert (unexplained, areagame.loads(game.dumps()).result) == (set(), game.result)
    return game.result


def test_every_named_rule_at_once():
    variants = [each for each in document("named-rules.toml") if each not in ("nightfall", "no-axis-kill-medals")]
    assert played_soundly(areagame.new_game("memoir44", 1, rules=[THREE_BRIDGES], variants=variants)).winner


def test_the_raid_by_night():
    rules = [{"battle": {"last-turn": 12}}]
    game = areagame.new_game("memoir44", 1, rules=rules, variants=["night", "commissar"])
    played_soundly(game)
    assert {"18.1", "19.1"} <= {event.rule for event in game.events}


@pytest.mark.skipif(not REAL.is_dir(), reason="the community's files are not here")
@pytest.mark.parametrize("number", [1311, 4086, 4090, 6687])
def test_a_real_battle(number):
    assert played_soundly(areagame.new_game("memoir44", 1, rules=[*REAL.glob(f"battles/{number}-*")])).winner


def test_a_player_with_the_box_draws_each_card_for_its_side():
    game, drawn_for = areagame.new_game("memoir44", 1, rules=[THREE_BRIDGES], draws="manual"), []
    for card in ("barrage", "ambush"):
        game.choose(card)
        assert card not in {option.id for option in game.decision.options}
    while game.state.phase != "axis-draw" or game.decision.side != "dice":
        if game.decision.side == "dice":
            drawn_for.append(game.decision.prompt)
        game.choose(game.decision.options[-1])
    assert set(drawn_for) == {f"Draw from the deck for the {side} side. What comes out?" for side in game.sides}
    assert areagame.loads(game.dumps()).decision.prompt == game.decision.prompt
