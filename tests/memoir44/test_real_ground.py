"""The community's battles, each with a few of its own units put where its special pieces and options bite."""

import pytest

from areagame_memoir44 import Cards, begin_turn, relocate, suffer
from areagame_memoir44._rules.victory import sudden_death
from areagame_memoir44._special.rule import Specials
from tests.memoir44.pieces import ARMOUR, FLAG, GRENADE, INF, REAL, STAR, asked, dice_at, play, reach
from tests.positions import set_up_with_only

pytestmark = [
    pytest.mark.skipif(not REAL.is_dir(), reason="the community's files are not here"),
    pytest.mark.filterwarnings("ignore::areagame.Notice"),
]
HQ = "direct-from-hq"


def battle(number, variants=(), **places):
    """With only these units left, each moved to a hex."""
    game = set_up_with_only("memoir44", places, rules=[*REAL.glob(f"battles/{number}-*")], variants=variants)
    for hand in game.part(Cards).hands.values():
        hand.clear()
    return game, *map(game.unit, places)


def test_into_the_cauldron():
    game, tank, team, foe, sapper = battle(4237, tank1="E3", at1="D5", tank6="D6", eng1="B1")
    assert (dice_at(game, team, foe), dice_at(game, foe, team), dice_at(game, tank, sapper)) == (3, 2, 0)
    assert [battles for place, battles in reach(game, team).items() if battles] == []
    assert ("E1" in reach(game, tank), "H3" in reach(game, tank)) == (True, False)
    game.remove(team)
    game.part(Specials).mines["E1"] = 0
    play(game, "axis", HQ, "E1", "pass")
    assert game.scores()["axis"] == 1


def test_bug_river():
    game, loco, wagon, bunkered, panzer = battle(1311, loco1="L7", wagon1="M7", tank5="C4", tank1="C3")
    assert set(reach(game, loco)) == {"K7", "J7", "I7"}
    assert (dice_at(game, panzer, bunkered), "H4" in reach(game, panzer)) == (1, False)
    game.run(suffer, wagon, 3, 0, panzer)
    assert (wagon.figures, loco.figures, game.scores()["axis"]) == (0, 1, 0)
    assert asked(game, "axis", "recon-right") == {"strike"}


def test_japanese_counterattack():
    game, raider, marine, gun = battle(1488, inf1="B9", inf18="A8", gun1="D7")
    assert (dice_at(game, raider, marine), dice_at(game, gun, raider)) == (4, 0)
    game.run(begin_turn, "allies", dice=[STAR, STAR, INF, FLAG])
    assert dice_at(game, gun, raider) == 2
    game.part(Cards).hands["allies"][:] = ["barrage"]
    play(game, "axis", HQ, "A9", "pass")
    assert (game.scores()["axis"], game.part(Cards).hands["allies"]) == (1, [])


def test_sugar_loaf():
    game, dweller, sapper, tank = battle(1518, inf9="G4", eng1="G5", tank1="H5")
    assert (dice_at(game, sapper, dweller), dice_at(game, tank, dweller), game.scores()["allies"]) == (3, 1, 2)
    game.run(suffer, dweller, 0, 3, tank)
    assert (dweller.place, dweller.figures) == ("G4", 4)
    play(game, "axis", HQ, "A4")
    assert game.scores()["allies"] == 2


def test_breakout_at_klin():
    game, panzer, tank = battle(1433, tank1="G7", tank5="A6")
    play(game, "axis", HQ, "exit-G9", dice=[STAR, INF])
    assert (game.scores()["axis"], panzer.full, panzer.figures) == (1, 4, 3)
    assert max(game.board.distance("A6", place) for place in reach(game, tank)) == 2


def test_saverne_gap():
    game, gun, hidden, seen, _ = battle(29, gun1="F3", inf7="C3", inf8="F1", inf9="G1")
    assert (dice_at(game, gun, hidden), dice_at(game, gun, seen)) == (0, 3)
    game.state.phase = "allies-draw"
    assert sudden_death(game)[0] == "allies"


def test_ponyri():
    game, _, _, german, _ = battle(1365, inf11="G7", inf12="H7", inf1="G5", inf2="H5")
    assert game.scores() == {"allies": 0, "axis": 0}
    game.run(relocate, german, "G4")
    assert game.scores() == {"allies": 2, "axis": 0}


def test_panzers_versus_grants():
    game, panzer, guard, _ = battle(4231, tank1="H8", inf7="H9", inf3="A9")
    play(game, "axis", HQ, "pass", "tank1-inf7", dice=[INF, INF, GRENADE, ARMOUR])
    assert (guard.figures, panzer.figures) == (1, 2)
    play(game, "axis", HQ, "pass", "tank1-inf7", "H9", "pass", dice=[INF, STAR, STAR])
    assert game.scores()["axis"] == 1
    game.run(begin_turn, "axis")
    assert game.scores()["axis"] == 2


def test_drop_in_the_night():
    game, *_ = battle(6687, elite1="B2", inf1="M15")
    play(game, "allies", "probe-left", "C2", dice=[*[INF] * 4, STAR, INF])
    assert (game.scores()["allies"], "C2" in reach(game, game.unit("elite1"))) == (1, False)


def test_the_raid_on_grigorevka():
    game, ship, gun = battle(18261, dd1="H17", gun3="F10")
    assert dice_at(game, ship, gun) == 0
    for _ in range(2):
        game.run(begin_turn, "allies", dice=[STAR] * 4)
    assert (dice_at(game, ship, gun), {game.board.terrain(place) for place in reach(game, ship)}) == (1, {"ocean"})
    game.run(suffer, gun, 2, 0, ship)
    assert game.scores()["allies"] == 2


def test_elsters_column_as_its_prose_has_it():
    game, column, maquis, _ = battle(5841, ["no-axis-kill-medals", "axis-exits"], inf1="G16", res1="A1", res2="B1")
    game.run(suffer, maquis, 3, 0, column)
    assert game.scores()["axis"] == 0
    play(game, "axis", HQ, "exit-G17")
    assert game.scores()["axis"] == 1
