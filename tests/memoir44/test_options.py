"""Rules 6.5, 19 and 20: a battle's options and its kinds of medal."""

from collections import Counter

import pytest

from areagame_memoir44 import Cards, Memoir, Troop, Works, begin_turn, read_card, relocate
from areagame_memoir44._rules.setup import enlist
from areagame_memoir44._rules.turn import end_turn
from areagame_memoir44._rules.victory import count_medals, outcome
from areagame_memoir44._special.rule import Specials
from tests.memoir44.pieces import ARMOUR, FLAG, INF, STAR, ally, asked, axis, dice_at, field, ordered, play, reach

HQ = "direct-from-hq"
BREAKTHROUGH = {"variants": ["breakthrough-deck"]}
NORTH_EAST, EAST, WEST = 1, 2, 5


def test_at_night_the_allies_stars_lengthen_every_range_until_it_is_day():
    gun, foe = axis("D5", "artillery"), ally("G5")
    game = field(gun, foe, variants=["night"])
    game.run(begin_turn, "axis")
    game.run(begin_turn, "allies", dice=[STAR, INF, INF, FLAG])
    assert (dice_at(game, gun, foe), read_card(game, "barrage").units, read_card(game, "barrage").dice) == (0, 1, 0)
    game.run(begin_turn, "allies", dice=[STAR, INF, INF, FLAG])
    assert dice_at(game, gun, foe) == 2
    game.run(begin_turn, "allies", dice=[STAR] * 4)
    game.run(begin_turn, "allies")
    assert read_card(game, "barrage").dice == 4


def test_at_nightfall_the_range_shrinks_from_six_to_one():
    gun, foe = axis("A5", "artillery"), ally("G5")
    game = field(gun, foe, special={"night": {"falling": True, "rolls": "axis"}})
    assert dice_at(game, gun, foe) == 1
    game.run(begin_turn, "axis", dice=[STAR, INF, INF, INF])
    assert dice_at(game, gun, foe) == 0
    game.run(begin_turn, "axis", dice=[STAR] * 4)
    game.run(begin_turn, "axis")
    assert game.part(Specials).visibility == 1


def test_smoke_blocks_sight_until_its_owners_second_turn_ends():
    unit, foe = ally("E5"), axis("G5")
    game = field(unit, foe, special={"allies": {"smoke": 3}})
    game.run("smoke", choices=["F5", "F4", "F3"])
    seen = []
    for game.state.turn in (1, 2):
        game.run(end_turn, "allies")
        seen.append(dice_at(game, unit, foe))
    assert seen == [0, 2]


def test_under_blitz_the_axis_plays_a_recon_as_air_power_in_its_section_and_draws_one_card():
    near, far = ally("A5"), ally("M5", id="b")
    game = field(near, far, variants=["blitz"])
    assert asked(game, "axis", "recon-right", "strike") == {"a"}
    play(game, "axis", "recon-right", "strike", "a", dice=[STAR])
    assert [event.text for event in game.events if "Air Power" in event.text] == []
    game.run(end_turn, "axis")
    assert (near.figures, len(game.part(Cards).hands["axis"])) == (3, 1)
    assert game.components(Memoir).traits_for("allies", "armour", ()) == ("slow-armour",)


@pytest.mark.parametrize(("place", "kind"), [("A5", "air-strike"), ("B5", "move")])
def test_spotters_call_air_strikes_while_they_hold_their_hill(place, kind):
    game = field(ally(place), axis("A1"), special={"allies": {"spotters": ["A5"]}})
    asked(game, "allies", "recon-left")
    assert game.decisions[-1].kind == kind


def test_a_bridge_is_blown_with_a_section_card_and_a_star():
    sapper, far = ally("G6"), ally("G9", id="b")
    blowing = {"terrain": {"G5": "bridge"}, "special": {"allies": {"blows": {"G5": 1}, "blows-from-afar": False}}}
    assert "G5" not in asked(field(far, **blowing), "allies", "probe-centre")
    play(game := field(sapper, **blowing), "allies", "probe-centre", "G5", dice=[INF, FLAG])
    assert (ordered(game), game.part(Works).razed) == (set(), [])
    play(game, "allies", "probe-centre", "G5", dice=[INF, STAR])
    assert (game.scores()["allies"], "G5" in reach(game, sapper)) == (1, False)


def test_the_breakthrough_deck_is_the_printed_eighty():
    deck = Counter(field(**BREAKTHROUGH).components(Memoir).deck)
    sections = {"recon": [2, 2, 2], "probe": [5, 6, 5], "attack": [4, 5, 4], "assault": [3, 3, 3]}
    assert deck.total() == 80
    assert {card: [deck[f"{card}-{each}"] for each in ("left", "centre", "right")] for card in sections} == sections
    ones = {"behind-enemy-lines", "close-assault", "air-power", "barrage", "dig-in", "medics-and-mechanics"}
    assert {card for card, copies in deck.items() if copies == 1} == ones


def test_a_unit_on_the_move_may_be_anywhere_and_does_not_battle():
    unit = ally("M5", id="m")
    play(field(unit, ally("M9"), axis("K5"), **BREAKTHROUGH), "allies", "attack-left", "m", "L5")
    assert unit.place == "L5"


def test_the_breakthrough_decks_tactic_cards():
    foot, tank, foe = ally("A9", figures=1), ally("M9", "armour", id="t", figures=1), axis("G1")
    game = field(foot, tank, foe, ally("G9", "artillery", id="g"), **BREAKTHROUGH)
    play(game, "allies", "barrage", "x", dice=[STAR, STAR, ARMOUR, ARMOUR])
    play(game, "axis", "air-power", "g", dice=[INF, INF])
    assert (foe.figures, asked(game, "allies", "dig-in")) == (2, {"a", "g"})
    asked(game, "allies", "medics-and-mechanics", "a", "t", "a", dice=[INF, ARMOUR, STAR, FLAG])
    assert (foot.figures, tank.figures, ordered(game)) == (3, 2, {"a", "t"})


def test_dropped_units_drift_and_are_lost_for_no_medal_where_there_is_no_room():
    drop = {"kind": "special-forces", "units": 4, "aims": ["B1"], "scatter": 1, "waits": True}
    game = field(terrain={"A1": "river"}, special={"allies": {"drops": {"first": drop}}})
    game.run("air-drops", dice=[EAST, EAST, WEST, NORTH_EAST])
    assert ([unit.place for unit in game.units(Troop)], game.scores()["axis"]) == (["C1"], 0)
    play(game, "allies", HQ)
    game.run(end_turn, "allies")
    assert "D1" in asked(game, "allies", HQ)


def test_a_new_unit_does_not_take_a_lost_ones_name():
    game = field()
    game.remove(game.run(enlist, "axis", "infantry", "A1"))
    assert game.run(enlist, "allies", "infantry", "A1").id == "inf2"


def test_a_later_drop_waits_for_day():
    drop = {"kind": "infantry", "aims": ["G5"], "scatter": 1, "at-daybreak": True}
    game = field(variants=["night"], special={"allies": {"drops": {"later": drop}}})
    game.run("air-drops")
    play(game, "allies", "probe-left", dice=[STAR] * 4)
    play(game, "allies", "probe-left", dice=[STAR, INF, INF, INF, EAST])
    assert [unit.place for unit in game.units(Troop)] == ["H5"]


def test_armour_breaks_through_once_in_the_cards_section_and_does_not_move_on_or_overrun():
    game = field(
        axis("B1", figures=1), axis("C1", id="y"), special={"allies": {"breakthrough": {"kind": "armour", "units": 2}}}
    )
    assert asked(game, "allies", "recon-left") == {"A1", "D1"}
    play(game, "allies", "recon-left", "A1", "tank1-x", "B1", dice=[INF] * 3)
    game.run(end_turn, "allies", choices=["ambush"], draws=["ambush", "barrage"])
    asked(game, "allies", "probe-left")
    assert (game.unit("tank1").place, game.decisions[-1].kind) == ("B1", "move")


def test_in_the_desert_armour_goes_a_hex_further_before_its_overrun():
    tank, foe = ally("E5", "armour"), axis("J5", id="y")
    game = field(tank, axis("F5", figures=1), foe, variants=["desert"])
    play(game, "allies", HQ, "pass", "a-x", "F5", "G5", "a-y", dice=[INF] * 6)
    assert (tank.place, foe.figures) == ("G5", 1)


def test_an_exit_costs_one_more_hex_and_is_for_one_side():
    units = [ally("G2"), ally("G3", id="b"), axis("H1"), ally("F1", id="n", traits=("no-exit",))]
    game = field(*units, special={"allies": {"exits": ["G1"]}})
    assert ["exit-G1" in reach(game, unit) for unit in units] == [True, False, False, False]


def test_an_exit_behind_enemy_lines_sets_off_no_mines():
    special = {"allies": {"exits": ["G1"]}, "mines": {"G1": "axis"}, "mine-tokens": [4]}
    game = field(ally("G2"), axis("M9"), special=special)
    play(game, "allies", "behind-enemy-lines", "exit-G1")
    assert game.scores()["allies"] == 1


@pytest.mark.parametrize(("kind", "medals"), [("infantry", 2), ("armour", 1)])
def test_infantry_that_exits_may_count_twice(kind, medals):
    game = field(ally("G1", kind), variants=["allied-exits"], arrows=["G1"], special={"allies": {"infantry-exit": 2}})
    play(game, "allies", HQ, "exit-G1")
    assert (game.units(Troop), game.scores()["allies"]) == ((), medals)


def test_a_side_may_have_to_exit_a_unit_to_win():
    town = {"town": {"side": "allies", "hexes": ["A5"]}}
    game = field(
        ally("G1"),
        ally("A5", id="b"),
        axis("M9"),
        medals=1,
        objectives=town,
        special={"allies": {"exits": ["G1"], "must-exit": 1}},
    )
    assert outcome(game) is None
    play(game, "allies", "probe-centre", "exit-G1")
    assert outcome(game)[0] == "allies"


def medals_after(objective, *steps):
    """The Allies' medals after each step, such as "a A1": a and b are Allied, and x is Axis."""
    game = field(
        ally("A9"),
        ally("B9", id="b"),
        axis("M9"),
        objectives={"town": {"side": "allies", "hexes": ["A1", "B1", "C1"], **objective}},
    )
    found = []
    for step in steps:
        if step == "turn":
            game.run(begin_turn, "allies")
        else:
            game.run(relocate, game.unit(step[0]), step[2:])
            game.run(count_medals)
        found.append(game.scores()["allies"])
    return found


@pytest.mark.parametrize(
    ("objective", "steps", "medals"),
    [
        ({"hold": "majority", "medals": 2}, ["a A1", "x C1", "b B1"], [2, 0, 2]),
        ({"hold": "sole"}, ["a A1", "b B1", "x C1"], [1, 1, 0]),
        ({"hold": "denied"}, ["a A8", "x C1", "x M9"], [1, 0, 1]),
        ({"kept": True}, ["a A1", "a A9", "x B1", "x M9"], [1, 1, 0, 0]),
        ({"turn-start": True}, ["a A1", "turn", "a A9", "turn"], [0, 1, 1, 0]),
        ({"turn-start": True, "permanent": True}, ["a A1", "turn", "a A9", "turn"], [0, 1, 1, 1]),
    ],
)
def test_the_kinds_of_objective(objective, steps, medals):
    assert medals_after(objective, *steps) == medals


def test_a_permanent_objective_for_either_side_goes_to_the_first():
    both = {side: {"side": side, "hexes": ["A1"], "permanent": True, "shared": True} for side in ("allies", "axis")}
    game = field(first := axis("A1"), second := ally("A9"), objectives=both)
    game.run(count_medals)
    first.place, second.place = "M1", "A1"
    game.run(count_medals)
    assert game.scores() == {"allies": 0, "axis": 1}


def test_a_permanent_objective_is_won_when_the_last_enemy_on_it_falls():
    town = {"town": {"side": "allies", "hexes": ["G5", "H5"], "hold": "sole", "permanent": True}}
    game = field(ally("G5"), axis("H5", figures=1), axis("A1", id="y"), objectives=town)
    play(game, "allies", "direct-from-hq", "pass", "a-x", "pass", dice=[INF] * 3)
    play(game, "allies", "direct-from-hq", "G7")
    assert game.scores()["allies"] == 2
