"""Rules 7.10 and 16: the expansions' terrain. G5 touches F5 and H5, F4 and G4 above, and F6 and G6 below."""

import pytest

from areagame import AreagameError
from areagame_memoir44 import Cards, Medals, Works, may_take_ground
from areagame_memoir44._rules.losses import suffer
from areagame_memoir44._special.rule import Specials
from tests.memoir44.pieces import ARMOUR, FLAG, GRENADE, INF, STAR, ally, asked, axis, dice_at, field, ids, play, reach

HQ = "direct-from-hq"
ARMS = ("infantry", "armour", "artillery")
FEATURES = ("field-bunker", "roadblock", "dragons-teeth", "no-entry", "sheer-wall")
EAST_WEST = ["east", "west"]


def with_tile(tile, place, *units, **more):
    return field(*units, **({"features": {place: [tile]}} if tile in FEATURES else {"terrain": {place: tile}}), **more)


def ignorable(game, unit, flags=3):
    """How many flags a unit in row 5 may ignore, by the shortest retreat on offer."""
    rows = {int(place[1:]) for place in ids(game.run_to_decision(suffer, unit, 0, flags, axis("A1")))}
    return flags - (min(rows) - 5)


# Who may enter; whether it stops them; the cover against infantry and armour; the flags ignored; and sight.
PRINTED = """
palm-forest    iag stop 1 2 0 blocks
jungle         iag stop 1 2 0 blocks
oasis          iag stop 1 1 1 blocks
marsh          ia  stop 0 0 0 open
rice-paddy     ia  stop 0 0 0 open
factory        iag stop 1 2 0 blocks
barracks       iag stop 1 2 0 blocks
lighthouse     iag stop 1 2 0 blocks
power-plant    iag stop 1 2 0 blocks
castle         iag stop 1 2 1 blocks
rail-bridge    iag free 0 0 0 open
pond           -   stop 0 0 0 open
church         iag stop 1 2 1 blocks
prison         iag stop 1 2 1 blocks
radar          iag stop 1 2 1 blocks
ruins          i   stop 1 2 1 blocks
cemetery       iag free 0 0 1 open
tents          iag free 0 0 0 blocks
airfield       iag free 0 0 0 open
dam            i   free 0 0 1 blocks
hill-road      iag free 1 1 0 blocks
ford           iag stop 0 0 0 open
stream         iag stop 0 0 0 open
ridge          iag stop 1 1 0 blocks
ravine         i   free 0 0 1 open
trenches       ia  stop 1 1 1 open
hill-cave      i   free 1 1 0 blocks
field-bunker   i   free 1 2 1 blocks
roadblock      i   stop 1 1 1 open
dragons-teeth  i   stop 0 0 0 open
escarpment     -   stop 0 0 0 blocks
no-entry       -   stop 0 0 0 open
"""


@pytest.mark.parametrize("row", PRINTED.strip().splitlines(), ids=lambda row: row.split()[0])
def test_a_tile_has_its_printed_effects(row):
    tile, entry, stops, by_infantry, by_armour, flags, sight = row.split()
    movers = [ally("F5", kind) for kind in ARMS]
    entered = [
        letter for letter, unit in zip("iag", movers, strict=True) if "G5" in reach(with_tile(tile, "G5", unit), unit)
    ]
    assert "".join(entered) == entry.strip("-")
    assert ("H5" in reach(with_tile(tile, "G5", movers[0]), movers[0])) == (stops == "free")

    firer, beyond = ally("F5"), axis("H5")
    assert dice_at(with_tile(tile, "G5", firer, beyond), firer, beyond) == (0 if sight == "blocks" else 2)

    target, foes = ally("G5"), [axis("F5"), axis("H5", "armour", id="t"), axis("G4", "artillery", id="g")]
    game = with_tile(tile, "G5", target, *foes)
    assert [3 - dice_at(game, foe, target) for foe in foes] == [int(by_infantry), int(by_armour), 0]
    assert ignorable(game, target) == int(flags)


@pytest.mark.parametrize(
    ("tile", "kind", "start", "battles"),
    [
        ("oasis", "infantry", "F5", True),
        ("radar", "infantry", "F5", True),
        ("prison", "infantry", "F5", False),
        ("ruins", "infantry", "F5", False),
        ("jungle", "armour", "F5", True),
        ("jungle", "armour", "E5", False),
        ("marsh", "infantry", "F5", True),
        ("marsh", "armour", "F5", False),
    ],
)
def test_a_battle_on_entering(tile, kind, start, battles):
    unit = ally(start, kind)
    assert reach(with_tile(tile, "G5", unit), unit)["G5"] is battles


@pytest.mark.parametrize(
    ("tile", "kind", "dice"),
    [
        ("radar", "armour", 1),
        ("trenches", "armour", 0),
        ("trenches", "infantry", 3),
        *[("ford", arm, 2) for arm in ARMS],
    ],
)
def test_a_battle_from_a_tile(tile, kind, dice):
    unit, foe = ally("G5", kind), axis("H5")
    assert dice_at(with_tile(tile, "G5", unit, foe), unit, foe) == dice


def test_a_marsh_is_left_by_one_hex_and_armour_then_has_no_battle():
    tank = ally("G5", "armour")
    assert reach(with_tile("marsh", "G5", tank), tank) == dict.fromkeys(["F4", "G4", "F5", "H5", "F6", "G6"], False)


@pytest.mark.parametrize(("tile", "overruns"), [("marsh", False), ("jungle", True)])
def test_armour_takes_ground_in_a_marsh_or_a_jungle_but_overruns_only_from_the_jungle(tile, overruns):
    tank, next_one = ally("F5", "armour"), axis("H5", id="y")
    game = with_tile(tile, "G5", tank, axis("G5", figures=1), next_one)
    dice = [INF] * (3 if tile == "marsh" else 1) + [INF, STAR, STAR] * overruns
    play(game, "allies", HQ, "pass", "a-x", "G5", *["a-y"] * overruns, dice=dice)
    assert (tank.place, next_one.figures) == ("G5", 4 - overruns)


@pytest.mark.parametrize(("tile", "advances"), [("stream", True), ("ford", False)])
def test_ground_may_be_taken_after_entering_a_stream(tile, advances):
    unit = ally("F5")
    game = with_tile(tile, "G5", unit)
    play(game, "allies", HQ, "G5")
    assert may_take_ground(game, unit, "H5") is advances


def test_trenches_steady_only_infantry_and_a_ford_takes_no_sandbags():
    tank = ally("G5", "armour")
    assert ignorable(with_tile("trenches", "G5", tank), tank) == 0
    assert asked(with_tile("ford", "G5", ally("G5"), ally("A1", id="b")), "allies", "dig-in") == {"b"}


def test_a_road_gives_its_hex_only_where_it_is_linked():
    unit, road = ally("E5"), dict.fromkeys(["E5", "F5", "G5", "H5"], "road")
    assert reach(field(unit, terrain=road, links=dict.fromkeys(road, EAST_WEST)), unit)["G5"] is True
    bent = reach(field(unit, terrain=road, links={"G5": ["north-west", "east"]}), unit)
    assert (bent["G5"], "H5" in bent) == (False, False)


def test_a_wadi_is_entered_by_its_ends_and_fought_over_at_range_one():
    wadi = {"terrain": {"G5": "wadi", "H5": "wadi"}, "links": {"G5": EAST_WEST, "H5": EAST_WEST}}
    at_the_end, on_the_bank = ally("F5", "artillery"), ally("G4", "artillery", id="b")
    game = field(at_the_end, on_the_bank, **wadi)
    assert ("G5" in reach(game, at_the_end), "G5" in reach(game, on_the_bank)) == (True, False)

    inside = axis("G5")
    firers = [ally("G4"), ally("E5", id="far"), ally("H5", id="in"), ally("G7", "artillery", id="gun")]
    game = field(inside, *firers, **wadi)
    assert [dice_at(game, each, inside) for each in firers] == [2, 0, 3, 2]
    far = ally("E5")
    assert dice_at(field(inside, far, **wadi), inside, far) == 0


def test_a_long_bridge_is_entered_by_its_ends_and_a_pier_not_from_the_sea():
    units = [ally("F5", "artillery"), ally("G4", "artillery", id="b")]
    for game in (
        with_tile("long-bridge", "G5", *units, links={"G5": EAST_WEST}),
        field(*units, terrain={"G5": "pier", "G4": "ocean"}),
    ):
        assert ["G5" in reach(game, unit) for unit in units] == [True, False]


def test_a_mountain_is_climbed_from_a_hill_and_its_gun_reaches_seven():
    low, high = ally("F5"), ally("H5", id="b")
    game = field(low, high, terrain={"G5": "mountain", "H5": "hill", "F4": "river", "G4": "river", "G6": "river"})
    assert ("G5" in reach(game, low), "G5" in reach(game, high)) == (False, True)

    gun, foe = ally("A5", "artillery"), axis("H5")
    game = field(gun, foe, terrain={"A5": "mountain", "B5": "hill"})
    assert (dice_at(game, gun, foe), reach(game, gun)) == (1, {})


@pytest.mark.parametrize(("west", "dice"), [("clear", 1), ("hill", 1), ("mountain", 3)])
def test_a_mountain_is_cover_but_against_another(west, dice):
    unit, foe = ally("F5"), axis("G5")
    assert dice_at(field(unit, foe, terrain={"F5": west, "G5": "mountain"}), unit, foe) == dice


@pytest.mark.parametrize(
    ("tiles", "kind", "dice"),
    [
        (["mountain", "mountain", "mountain", "mountain"], "armour", 3),
        (["hill", "mountain", "clear", "hill"], "armour", 0),
        (["hill", "hill-forest", "clear", "hill"], "armour", 0),
        (["hill", "clear", "clear", "hill-town"], "armour", 1),
        (["clear", "clear", "clear", "hill-forest"], "armour", 1),
        (["clear", "lake", "clear", "clear"], "armour", 3),
        (["clear", "lake", "lake", "clear"], "armour", 0),
        (["clear", "wide-river", "clear", "clear"], "armour", 3),
        (["clear", "wide-river", "clear", "clear"], "infantry", 0),
    ],
)
def test_a_shot_along_four_hexes(tiles, kind, dice):
    unit, foe = ally("E5", kind), axis("H5")
    assert dice_at(field(unit, foe, terrain=dict(zip(["E5", "F5", "G5", "H5"], tiles, strict=True))), unit, foe) == dice


@pytest.mark.parametrize(("feature", "dice"), [("no-entry", 3), ("sheer-wall", 0)])
def test_a_sheer_wall_stops_artillery_fire(feature, dice):
    gun, foe = ally("F5", "artillery"), axis("H5")
    assert dice_at(with_tile(feature, "G5", gun, foe), gun, foe) == dice


def test_a_gun_in_a_field_bunker_is_fixed():
    gun = axis("G5", "artillery")
    assert reach(with_tile("field-bunker", "G5", gun), gun) == {}


def test_an_owner_adds_a_tile_in_a_line_and_can_turn_an_inherited_effect_off():
    orchard = {"orchard": {"like": "forest", "blocks-sight": False, "cover": [1, 1]}}
    tank, inside, beyond = ally("E5", "armour"), axis("F4"), axis("G5", id="y")
    game = field(tank, inside, beyond, terrain={"F5": "orchard", "F4": "orchard"}, terrains=orchard)
    assert (dice_at(game, tank, inside), dice_at(game, tank, beyond), reach(game, tank)["F5"]) == (2, 3, False)
    assert game.rules.display.ground(game, "F5") == (
        "Orchard: stops every unit; no battle on entering; cover of 1 against infantry and 1 against armour."
    )
    with pytest.raises(AreagameError, match="leads back to itself"):
        field(terrains={"one": {"like": "other"}, "other": {"like": "one"}})


def test_ice_is_tested_on_a_move_and_a_retreat_but_not_behind_enemy_lines():
    unit = ally("F5")
    game = field(unit, terrain={"G5": "frozen-river", "H6": "frozen-river", "G6": "river"})
    play(game, "allies", HQ, "H5", dice=[STAR, INF])
    assert unit.figures == 3
    game.run(suffer, unit, 0, 1, None, dice=[STAR, STAR])
    assert (unit.place, unit.figures) == ("H6", 1)
    play(game := with_tile("frozen-river", "G5", unit := ally("F5")), "allies", "behind-enemy-lines", "G5", "pass")
    assert (unit.place, unit.figures) == ("G5", 4)


@pytest.mark.parametrize(
    ("where", "dice"), [({"terrain": {"G5": "hospital"}}, 6), ({"features": {"G5": ["aid-post"]}}, 2)]
)
def test_damaged_infantry_recovers_if_no_enemy_is_next_to_it(where, dice):
    unit = ally("G5", figures=1)
    play(field(unit, **where), "allies", HQ, "pass", "a-recover", dice=[INF, STAR, *[ARMOUR] * (dice - 2)], others=[HQ])
    assert unit.figures == 3
    assert asked(field(ally("G5", figures=1), axis("H5"), **where), "allies", HQ, "pass") == {"a-x"}


def test_the_japanese_have_the_cover_and_the_tunnels_of_caves_until_one_is_sealed():
    caves = {"G5": "hill-cave", "A1": "hill-cave", "M9": "hill-cave"}
    unit, foe, sapper = axis("G5", traits=("japanese",)), ally("F5"), ally("M9", id="s")
    game = field(unit, foe, sapper, terrain=caves)
    assert (dice_at(game, foe, unit), "A1" in reach(game, unit), "M9" in reach(game, unit)) == (1, True, False)
    game.run(suffer, unit, 0, 3, foe)
    assert (unit.place, unit.figures) == ("G5", 4)

    play(game, "allies", "probe-right", "pass", "s-seal", dice=[INF, INF, STAR])
    sapper.place = "L9"
    assert (game.part(Works).razed, "M9" in reach(game, unit)) == (["M9"], False)


def test_a_mountain_cave_is_a_mountain_that_the_japanese_tunnel_from():
    terrain = {"G5": "mountain-cave", "A1": "hill-cave", "H5": "hill"}
    dweller, below, beside = axis("G5", traits=("japanese",)), ally("F5"), ally("H5", id="h")
    game = field(dweller, below, beside, terrain=terrain)
    assert (dice_at(game, below, dweller), "A1" in reach(game, dweller)) == (3 - 2, True)

    game.remove(dweller)
    assert ("G5" in reach(game, below), "G5" in reach(game, beside)) == (False, True)


def test_a_rail_crossing_is_part_of_its_road_and_stops_armour():
    road = dict.fromkeys(["E5", "F5", "G5", "H5"], "road") | {"F5": "rail-crossing"}
    foot, tank = ally("E5"), ally("E5", "armour")
    assert "H5" in reach(field(foot, terrain=road), foot)
    assert "G5" not in reach(field(tank, terrain=road | dict.fromkeys(["E4", "F4", "E6", "F6"], "river")), tank)


def test_a_headquarters_costs_its_owner_a_card_until_it_is_retaken():
    raider, guard = ally("F5"), axis("H5")
    game = field(raider, guard, special={"headquarters": {"G5": "axis"}})
    hands = game.part(Cards).hands
    hands["axis"] += [HQ, HQ]
    game.part(Cards).gained["axis"] = 1
    play(game, "allies", "move-out", "G5", "pass")
    assert hands["axis"] == [HQ]
    raider.place = "A9"
    play(game, "axis", HQ, "G5")
    assert len(hands["axis"]) == 1  # the card played is not yet replaced


def mined(unit, strength, **special):
    return field(unit, special={"mines": {"G5": "axis"}, "mine-tokens": [strength], **special})


def test_mines_stop_every_unit_and_strike_an_enemy_without_flags():
    own, foe = axis("F5"), ally("F5")
    assert "H5" not in reach(mined(own, 3), own)
    play(mined(own, 3), "axis", HQ, "G5")
    play(game := mined(foe, 4), "allies", HQ, "G5", dice=[INF, GRENADE, FLAG, STAR])
    assert (own.figures, foe.figures, foe.place, game.part(Specials).mines) == (4, 2, "G5", {"G5": 4})


def test_a_decoy_is_removed_and_may_be_a_medal():
    play(game := mined(ally("F5"), 0, allies={"lane": 1}), "allies", HQ, "G5")
    assert (game.part(Specials).swept, game.part(Medals).feats["allies"]) == (["G5"], {"A lane through the mines": 1})


def test_neither_a_retreat_nor_passing_behind_enemy_lines_sets_mines_off():
    mined(unit := ally("G4"), 4).run(suffer, unit, 0, 1, None, choices=["G5"])
    play(mined(other := ally("F5"), 4), "allies", "behind-enemy-lines", "I5", "pass")
    assert (unit.figures, other.place, other.figures) == (4, "I5", 4)


@pytest.mark.parametrize(("start", "dice", "swept"), [("F5", [], ["G5"]), ("E5", [STAR], [])])
def test_engineers_clear_mines_if_they_could_have_battled(start, dice, swept):
    play(game := mined(ally(start, "engineers"), 1), "allies", HQ, "G5", dice=dice)
    assert game.part(Specials).swept == swept


def test_engineers_give_up_their_battle_for_a_decoy_too():
    game = field(ally("F5", "engineers"), axis("H5"), special={"mines": {"G5": "axis"}, "mine-tokens": [0]})
    play(game, "allies", HQ, "G5")
    assert (game.part(Specials).swept, game.unit("x").figures) == (["G5"], 4)


def test_a_retreat_is_drawn_along_the_way_with_the_least_ice():
    game = field(unit := ally("G5"), terrain={"G6": "frozen-river"})
    game.run(suffer, unit, 0, 2, None, choices=["G7"])
    assert [event.path for event in game.events if event.path] == [("G5", "F6", "G7")]


def test_a_hex_may_be_closed_to_some_of_a_side():
    closed = {"allies": {"barred": {"G5": ["armour"]}}}
    foot, tank, foe = ally("F5"), ally("G4", "armour", id="t"), axis("H5", "armour")
    game = field(foot, tank, foe, special=closed)
    assert ["G5" in reach(game, unit) for unit in (foot, tank, foe)] == [True, False, True]
    assert not may_take_ground(game, tank, "G5")
    game.run(suffer, tank, 0, 1, None)
    assert (tank.place, tank.figures) == ("G4", 2)


def test_a_player_is_told_what_blocks_a_line_of_sight():
    unit = ally("E5", ordered=True, battles=1)
    game = field(unit, axis("G5"), axis("E3", id="y"), ally("E4", id="Bert"), terrain={"F5": "jungle", "D4": "town"})
    game.state.phase = "allies-battles"
    refusal = game.rules.display.refusal
    assert refusal(game, unit, "G5") == "The line of sight from E5 to G5 is blocked by the jungle at F5 (5.3)."
    assert {"the town at D4", "Bert at E4"} == set(refusal(game, unit, "E3").split("by ")[1][:-7].split(" and "))
    assert "range of 3" in refusal(game, unit, "A5")
