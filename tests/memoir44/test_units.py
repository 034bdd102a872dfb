"""Rules 17 and 18: special units and the nations."""

import pytest

from areagame_memoir44 import Cards, Medals, Troop, Works, may_take_ground
from areagame_memoir44._rules import turn
from areagame_memoir44._rules.deck import PLAIN_ORDER
from areagame_memoir44._rules.losses import eliminate, suffer
from areagame_memoir44._rules.tactics import damaged
from tests.memoir44.pieces import (
    ARMOUR,
    FLAG,
    GRENADE,
    INF,
    STAR,
    ally,
    asked,
    axis,
    dice_at,
    field,
    ids,
    ordered,
    play,
    reach,
)

HQ = "direct-from-hq"
JAPANESE, COMMONWEALTH = {"traits": ("japanese",)}, {"traits": ("commonwealth",)}
TRACK = {"terrain": dict.fromkeys(["C5", "D5", "E5", "F5", "G5", "H5", "I5"], "railway") | {"J5": "station"}}


@pytest.mark.parametrize(
    ("kind", "traits", "move", "and_battle", "dice"),
    [
        ("engineers", (), 2, 1, "321"),
        ("sniper", (), 2, 2, "11111"),
        ("cavalry", (), 3, 3, "21"),
        ("ski-troops", (), 3, 3, "32"),
        ("anti-tank-gun", (), 2, 1, "321"),
        ("machine-gun", ("early-weapon",), 2, 0, "321"),
        ("mortar", (), 2, 1, "3211"),
        ("early-mortar", (), 2, 0, "321"),
        ("big-guns", (), 1, 0, "33221111"),
        ("mobile-artillery", (), 2, 1, "332211"),
        ("heavy-anti-tank-gun", (), 1, 0, "2222"),
        ("tiger", (), 3, 3, "333"),
        ("armour", ("slow-armour",), 2, 2, "333"),
        ("infantry", ("motorised",), 2, 2, "321"),
    ],
)
def test_a_unit_has_its_printed_move_and_dice(kind, traits, move, and_battle, dice):
    unit, foe = ally("A5", kind, traits=traits), axis("M9")
    game = field(unit, foe)
    along = [battles for place, battles in sorted(reach(game, unit).items()) if place[1:] == "5"]
    assert along == [True] * and_battle + [False] * (move - and_battle)
    found = ""
    for foe.place in (f"{column}5" for column in "BCDEFGHIJ"):
        found += str(dice_at(game, unit, foe))
    assert found.rstrip("0") == dice


@pytest.mark.parametrize(
    ("kind", "start", "moved", "dice"),
    [
        ("engineers", "F5", False, 3),
        ("engineers", "E5", False, 1),
        ("flame-tank", "F5", False, 2),
        ("flame-tank", "E5", False, 1),
        ("sniper", "C5", False, 1),
        ("heavy-anti-tank-gun", "E5", False, 2),
        ("mortar", "E5", False, 2),
        ("mortar", "E5", True, 1),
    ],
)
def test_dice_against_a_forest(kind, start, moved, dice):
    unit, foe = ally(start, kind, moved=moved), axis("G5")
    assert dice_at(field(unit, foe, terrain={"G5": "forest"}), unit, foe) == dice


@pytest.mark.parametrize(
    ("kind", "moved", "dice"), [("mortar", False, 2), ("mortar", True, 0), ("heavy-anti-tank-gun", False, 0)]
)
def test_who_needs_sight(kind, moved, dice):
    unit, foe = ally("E5", kind, moved=moved), axis("G5")
    assert dice_at(field(unit, foe, terrain={"F5": "forest"}), unit, foe) == dice


@pytest.mark.parametrize(
    ("kind", "target", "move", "hits"),
    [
        ("anti-tank-gun", "armour", "pass", 2),
        ("anti-tank-gun", "armour", "E5", 0),
        ("anti-tank-gun", "infantry", "pass", 0),
        ("machine-gun", "infantry", "pass", 2),
        ("heavy-anti-tank-gun", "armour", "pass", 2),
    ],
)
def test_whose_stars_hit(kind, target, move, hits):
    foe = axis("G5", target)
    play(field(ally("E4", kind), foe), "allies", HQ, move, "a-x", dice=[STAR, STAR])
    assert foe.full - foe.figures == hits


def test_a_weapon_team_takes_no_ground_and_no_card_lets_an_early_one_move_and_fire():
    team = ally("F5", "early-mortar")
    game = field(team)
    assert not may_take_ground(game, team, "G5")
    assert set(reach(game, team, "infantry-assault").values()) == {False}


def test_a_card_does_not_slow_cavalry_and_a_bombarding_mobile_gun_moves_or_fires():
    horse, gun = ally("A5", "cavalry"), ally("M1", "mobile-artillery", id="g")
    game = field(horse, gun)
    assert reach(game, horse, "infantry-assault")["D5"] is True
    assert set(reach(game, gun, "artillery-bombard").values()) == {False}


def test_cavalry_overruns():
    game = field(ally("F5", "cavalry"), axis("G5", figures=1), axis("H5", id="y"))
    assert asked(game, "allies", HQ, "pass", "a-x", "G5", dice=[INF, INF]) == {"a-y"}


def test_a_sniper_spares_armour_is_hit_only_by_grenades_and_is_no_medal():
    sniper, tank = axis("G5", "sniper"), ally("E5", "armour")
    game = field(sniper, tank)
    assert dice_at(game, sniper, tank) == 0
    play(game, "allies", HQ, "pass", "a-x", dice=[INF, INF, STAR])
    assert {"G4", "G3", "G2"} <= ids(game.run_to_decision(suffer, sniper, 0, 1, tank))
    play(game, "allies", HQ, "pass", "a-x", dice=[GRENADE, STAR, STAR])
    assert (game.units(Troop), game.scores()["allies"]) == ((tank,), 0)


def test_engineers_cut_wire_as_they_attack_and_clear_a_roadblock():
    game = field(ally("F5", "engineers"), axis("G5"), wire=["F5"])
    play(game, "allies", HQ, "pass", "a-x", dice=[STAR, STAR])
    assert game.part(Works).wire == []

    tank = ally("E5", "armour", id="t")
    game = field(sappers := ally("F5", "engineers"), tank, features={"F5": ["roadblock"]})
    play(game, "allies", "move-out", "pass", "a-clear")
    sappers.place = "A1"
    assert "F5" in reach(game, tank)


def test_big_guns_have_the_range_until_the_target_moves():
    gun, foe = ally("A5", "big-guns"), axis("H5")
    game = field(gun, foe)
    play(game, "allies", HQ, "pass", "a-x", dice=[INF])
    assert dice_at(game, gun, foe) == 2
    play(game, "axis", HQ, "G5")
    assert dice_at(game, gun, foe) == 1


@pytest.mark.parametrize(("again", "left"), [([ARMOUR, STAR], 1), ([FLAG, GRENADE], 0)])
def test_hits_on_a_tiger_are_rolled_again(again, left):
    tiger = axis("G5", "tiger")
    play(field(ally("E5", "armour"), tiger), "allies", HQ, "pass", "a-x", dice=[ARMOUR, GRENADE, STAR, *again])
    assert tiger.figures == left


def test_an_ace_has_a_die_more_until_it_moves_and_a_steady_unit_may_ignore_a_flag():
    ace, foe = axis("G5", "tiger", traits=("ace", "steady")), ally("E5")
    game = field(ace, foe)
    assert (dice_at(game, ace, foe), "G5" in ids(game.run_to_decision(suffer, ace, 0, 1, foe))) == (4, True)
    ace.moved = True
    assert dice_at(game, ace, foe) == 3


def test_a_prize_unit_is_two_medals():
    game = field(gun := axis("G5", "artillery", traits=("prize",)))
    game.run(eliminate, gun)
    assert game.scores()["allies"] == 2


@pytest.mark.parametrize(("choices", "dice"), [(("H5", "pass"), []), (("pass", "x-a"), [STAR, STAR])])
def test_camouflage_hides_a_unit_until_it_moves_or_attacks(choices, dice):
    hidden, foe = axis("G5", traits=("camouflaged",)), ally("E5")
    game = field(hidden, foe, axis("A1", "artillery", id="y"))
    assert (dice_at(game, foe, hidden), asked(game, "allies", "barrage")) == (0, {"y"})
    play(game, "axis", "move-out", *choices, dice=dice)
    assert dice_at(game, foe, hidden) > 0


def test_boats_cross_a_river_once():
    unit, foe = ally("G6", traits=("boats",)), axis("F4")
    game = field(unit, foe, terrain={f"{column}5": "river" for column in "EFGHI"})
    assert ("G5" in reach(game, unit), "G4" in reach(game, unit)) == (True, False)
    play(game, "allies", HQ, "G5", "a-x", dice=[STAR, STAR])
    game.run(suffer, unit, 0, 1, foe)
    assert (unit.place, unit.figures) == ("G5", 3)
    play(game, "allies", HQ, "G4", "pass")
    assert "G5" not in reach(game, unit)


def test_ships_and_landing_craft_go_two_hexes_at_sea_and_only_a_ship_fires_there():
    sea = {f"{column}{row}": "ocean" for column in "ABCDEFGHIJKL" for row in (7, 8, 9)}
    ship, craft, foe = ally("C8", "destroyer"), ally("H8", id="c", traits=("landing-craft",)), axis("C1")
    game = field(ship, craft, foe, terrain=sea | {"C2": "forest"})
    assert (reach(game, ship)["E8"], "C6" in reach(game, ship), reach(game, craft)["J8"]) == (True, False, False)
    assert dice_at(game, ship, foe) == 1
    foe.place = "C6"
    play(game, "axis", HQ, "pass", "x-a", dice=[INF, GRENADE])
    assert (ship.full - ship.figures, damaged(game, "allies", PLAIN_ORDER)) == (1, [])


def test_a_carrier_sails_and_does_not_fire():
    sea = {f"{column}{row}": "ocean" for column in "ABCDEFGHIJKL" for row in (7, 8, 9)}
    ship, foe = ally("C8", "carrier"), axis("C6")
    game = field(ship, foe, terrain=sea)
    assert ("E8" in reach(game, ship), "F8" in reach(game, ship), dice_at(game, ship, foe)) == (True, False, 0)


def train(**more):
    engine, wagon = ally("F5", "locomotive"), ally("E5", "wagon", id="w")
    return engine, wagon, field(engine, wagon, **TRACK, **more)


def test_a_train_takes_one_order_along_the_track_and_unloads_at_a_station():
    engine, wagon, game = train(special={"allies": {"passengers": {"kind": "infantry", "units": 2}}})
    assert set(reach(game, engine)) == {"D5", "E5", "G5", "H5", "I5"}
    play(game, "allies", HQ, "I5")
    assert (ordered(game), wagon.place, len(game.units(Troop))) == ({"a"}, "H5", 2)
    play(game, "allies", HQ, "J5")
    assert [game.board.distance(each.place, "J5") for each in game.units(Troop) if each.kind == "infantry"] == [1, 1]


def test_a_train_retreats_backward_and_loses_its_wagon_at_the_third_hit():
    engine, wagon, game = train()
    game.run(suffer, wagon, 2, 2, axis("A1"), choices=["E5"])
    assert (engine.place, wagon.place) == ("E5", "D5")
    game.run(suffer, engine, 1, 0, None)
    assert (game.units(Troop), game.scores()["axis"]) == ((engine,), 0)
    game.run(suffer, engine, 1, 0, None)
    assert game.scores()["axis"] == 1


def test_trucks_go_four_by_road_give_up_figures_and_are_a_medal_for_three():
    trucks, more, hurt = (
        ally("A5", "trucks", full=3),
        ally("M9", "trucks", id="b", full=2),
        ally("E4", id="h", figures=1),
    )
    game = field(trucks, more, hurt, terrain={f"{column}5": "road" for column in "ABCDEF"})
    assert ("E5" in reach(game, trucks), "F5" in reach(game, trucks)) == (True, False)
    play(game, "allies", "recon-left", "E5", "a-h-2")
    assert (trucks.figures, hurt.figures) == (1, 3)
    game.run(suffer, more, 2, 0, None)
    assert game.scores()["axis"] == 0
    game.run(suffer, trucks, 1, 0, None)
    assert game.scores()["axis"] == 1


@pytest.mark.parametrize(("sandbags", "flags", "row"), [([], 1, "5"), ([], 2, "4"), (["G5"], 2, "5"), (["G5"], 3, "4")])
def test_japanese_infantry_must_ignore_a_flag_and_that_of_its_hex(sandbags, flags, row):
    unit = axis("G5", **JAPANESE)
    field(unit, sandbags=sandbags).run(suffer, unit, 0, flags, ally("A9"), choices=["G4"] * (row == "4"))
    assert unit.place[1:] == row


def test_japanese_infantry_charges_with_a_die_more_at_full_strength():
    unit, foe, far = axis("D5", **JAPANESE), ally("G5"), ally("F3", id="b")
    game = field(unit, foe, far)
    assert (reach(game, unit)["F5"], reach(game, unit)["B5"]) == (True, False)
    play(game, "axis", HQ, "F5", "x-a", dice=[STAR] * 4)
    unit.figures = 3
    assert dice_at(game, unit, foe) == 3


@pytest.mark.parametrize(
    ("start", "dice", "lost"), [("F5", [INF, STAR, INF], 1), ("F5", [STAR, STAR], 0), ("E5", [INF], 0)]
)
def test_a_commonwealth_units_last_figure_strikes_back_in_close_assault(start, dice, lost):
    foe = axis(start)
    game = field(ally("G5", figures=2, **COMMONWEALTH), foe, terrain={"G5": "forest", start: "forest"})
    play(game, "axis", HQ, "pass", "x-a", dice=dice)
    assert foe.figures == 4 - lost


def test_italians_may_retreat_three_hexes_and_their_guns_ignore_a_flag():
    gun = axis("G5", "artillery", traits=("italian", "italian-gunners"))
    assert {place[1:] for place in ids(field(gun).run_to_decision(suffer, gun, 0, 1, ally("A9")))} == {*"2345"}


def test_the_italian_command_loses_a_card_with_each_unit_down_to_three():
    units = [axis(f"{column}1", id=column) for column in "ABCDE"]
    game = field(*units, variants=["italian-command"])
    hand, sizes = game.part(Cards).hands["axis"], []
    hand.append(HQ)
    game.run("high-command")
    for unit in units:
        sizes.append(len(hand))
        game.run(eliminate, unit)
    assert (sizes, game.part(Medals).kills["allies"]) == ([6, 5, 4, 3, 3], 5)


@pytest.mark.parametrize(
    ("card", "count"), [("probe-left", 3), ("recon-in-force", 4), (HQ, 5), ("behind-enemy-lines", 2)]
)
def test_gung_ho_orders_one_more(card, count):
    game = field(
        *(ally(f"{column}{row}", id=f"{column}{row}") for column in "AGL" for row in (1, 3, 5, 7)), variants=["gung-ho"]
    )
    game.part(Cards).hands["allies"][:] = [card]
    game._drive("allies-command", (), lambda decision: decision.options[0].id)
    assert len(ordered(game)) == count


def test_the_commissar_plays_last_turns_card_unless_a_recon_or_counter_attack_is_played_now():
    game = field(ally("A5"), variants=["commissar"])
    cards = game.part(Cards)
    cards.hands["allies"] += ["barrage", "recon-left", "counter-attack", "ambush"]
    cards.chips["allies"] = ["probe-left"]
    offered = ids(game.run_to_decision(turn.choose_card, "allies"))
    assert offered == {"barrage", "recon-left", "recon-left-now", "counter-attack", "counter-attack-now"}
    assert (game.run(turn.choose_card, "allies", choices=["recon-left-now"]), cards.chips["allies"]) == (
        "recon-left",
        ["probe-left"],
    )
    assert (game.run(turn.choose_card, "allies", choices=["barrage"]), cards.chips["allies"]) == (
        "probe-left",
        ["barrage"],
    )
