"""The components hold all that the rulebook pins, and the reconstructed map is sound."""

import math
import re
import tomllib
from collections import Counter
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import pytest
from shapely import LineString, Point, Polygon, unary_union

import areagame_st_nazaire
from areagame import AreagameError, Modifier
from areagame_st_nazaire._components import LAND_ZONES, SELECTION_NUMBERS, Raid
from tests.st_nazaire.pieces import table

PACKAGE = files("areagame_st_nazaire")
RULEBOOK = Path(__file__).parents[3] / "shared" / "rules" / "raid-on-st-nazaire.txt"
CROSSINGS = {
    ("1", "2"): {"111", "161"},
    ("2", "3"): {"211", "212", "213"},
    ("2", "4"): {"266"},
    ("3", "4"): {"316", "321", "324", "331", "332"},
}
BOXES = ("705th", "703rd", "2nd-works", "4th-works")


@pytest.fixture(scope="module")
def raid():
    return table().components(Raid)


@pytest.fixture(scope="module")
def board():
    return table().board


@pytest.fixture(scope="module")
def ashore(raid):
    return {key: area for key, area in raid.board.areas.items() if area.zone in LAND_ZONES}


def drawn(raid, *styles):
    return unary_union([Polygon(shape.points) for shape in raid.art.values() if shape.style in styles])


@pytest.fixture(scope="module")
def ground(raid):
    return drawn(raid, "land", "quay") - drawn(raid, "water")


def having(areas, **values):
    return {key for key, area in areas.items() if all(getattr(area, name) == values[name] for name in values)}


def changed(section, key, values):
    """The components under house rules that change one thing."""
    rules = {key: {name.replace("_", "-"): value for name, value in values.items()}}
    for part in reversed(section.replace("_", "-").split(".")):
        rules = {part: rules}
    return table(rules=[rules]).components(Raid)


# What the rulebook pins


def test_an_areas_number_gives_its_zone_and_its_activation_number(ashore):
    assert len(ashore) >= 100
    for key, area in ashore.items():
        assert key[0] == area.zone
        assert (int(key[1:]) in area.activation) == (int(key[1:]) in SELECTION_NUMBERS)
        assert all(f"{area.zone}{number}" not in ashore.keys() - {key} for number in area.activation)
    assert {len(area.activation) for area in ashore.values()} == {0, 1, 2}


def test_the_three_double_circles_are_the_landing_areas(ashore):
    assert having(ashore, landing="boats", shape="circle") == {"336", "366"}
    assert having(ashore, landing="destroyer", shape="circle", over_water="caisson") == {"111"}


def test_the_named_targets_have_their_printed_values(raid, ashore):
    assert (raid.targets["111"].name, raid.targets["111"].points) == ("Southern Caisson", 12)
    assert raid.targets["315"].name == "Power station"
    assert {key: each.points for key, each in raid.targets.items() if each.repeatable} == {"441": 5, "443": 5, "444": 3}
    assert having(ashore, shape="hexagon") == {"441", "443", "444"}


def test_the_minesweeper_flotilla_is_five_ships_of_one_point(raid, ashore):
    assert [raid.targets[ship].points for ship in having(ashore, flotilla="16th-minesweeper")] == [1] * 5


def test_every_ship_in_the_basin_but_the_tugs_withdraws_from_beside_its_mooring(raid, board, ashore):
    basin = Polygon(raid.art["st-nazaire-basin"].points)
    moored = {key: area for key, area in ashore.items() if area.is_ship and basin.contains(Point(area.x, area.y))}
    assert {area.withdrawal for area in moored.values() if area.over_water == "ship"} == {1, 2, 3, 4, 5, 6}
    assert {area.withdrawal for area in moored.values() if area.over_water == "tug"} == {None}
    assert all(list(board.neighbours(key)) == [area.mooring] for key, area in moored.items())


def test_torpedoes_reach_only_lock_gates_and_the_sperrbrecher(ashore):
    reached = {key for key, area in ashore.items() if area.torpedo_from}
    assert reached - having(ashore, over_water="gate") == {"300"}
    assert len(reached) > 1


@pytest.mark.parametrize(("firer", "target"), [("407", "313"), ("410", "313"), ("462", "254"), ("462", "261")])
def test_the_lines_of_fire_of_the_examples_exist(board, firer, target):
    assert board.sees(firer, target)


def test_the_four_kinds_of_line_cost_and_allow_what_3_14_says(raid):
    kinds = {name: (kind.cost, kind.fire) for name, kind in raid.board.line_kinds.items() if name != "sea"}
    assert kinds == {"single": (1, True), "double": (2, True), "triple": (3, False), "dashed": (None, True)}
    assert set(raid.board.lines.values()) == {*kinds, "sea"}


@pytest.mark.parametrize(
    ("box", "zone", "first", "last"),
    [("705th", "5", 11, 36), ("703rd", "5", 41, 66), ("2nd-works", "6", 11, 36), ("4th-works", "6", 41, 66)],
)
def test_a_holding_box_takes_half_its_zones_rolls_and_has_only_triple_lines(board, box, zone, first, last):
    area = board.areas[box]
    assert (area.zone, area.through) == (zone, False)
    assert list(area.activation) == [number for number in SELECTION_NUMBERS if first <= number <= last]
    assert {board.line(box, other).drawn for other in board.adjacent(box)} == {"triple"}


def test_boats_keep_to_the_sea_zones_and_the_open_sea_is_two_mf_from_the_approach(board):
    routes = board.routes("boat")
    assert set(routes.reach("approach", 99)) == {"open-sea", "near-approach", "A", "B", "C", "D", "Z"}
    assert list(routes.path("approach", "open-sea")) == ["near-approach", "open-sea"]
    assert routes.cost("approach", "open-sea") == 2


def test_the_guns_fire_as_in_the_example_of_7_3(raid):
    firing = {"A": set(), "B": set()}
    for key, gun in raid.guns.items():
        zone = next((zone for zone in gun.zones if zone in firing), None)
        if zone and key != "gun-336":
            firing[zone].add(key.removeprefix("gun-"))
    assert firing == {"A": {"411", "311", "312", "300a", "300b"}, "B": {"344", "222a", "222b", "113"}}
    assert {"A", "B"} & set(raid.guns["gun-336"].zones)


def test_guns_and_searchlights_stand_in_the_areas_that_name_them(raid):
    assert all(key.split("-")[1][:3] == unit.area for key, unit in (raid.guns | raid.searchlights).items())
    assert {"light-342", "light-412"} <= raid.searchlights.keys()
    assert {light.strength for light in raid.searchlights.values()} == {2}


def test_zone_4_has_five_flak_guns_and_the_northern_three_cannot_fire_at_boats(raid, ashore):
    towers = {key: gun for key, gun in raid.guns.items() if gun.flak_tower}
    assert towers == {key: gun for key, gun in raid.guns.items() if ashore[gun.area].zone == "4"}
    from_south = sorted(towers.values(), key=lambda gun: ashore[gun.area].y)
    assert [bool(gun.zones) for gun in from_south] == [True, True, False, False, False]
    for area in ("434", "464"):
        assert ashore[area].shape == "square"
        assert len(having(towers, area=area)) == 2
    assert {gun for area in ashore.values() for gun in area.long_range} == towers.keys()


def test_the_flotilla_is_18_boats_with_the_values_of_the_examples(raid):
    boats = raid.boats
    assert Counter(boat.type for boat in boats.values()) == {"ml": 11, "tml": 4, "mgb": 1, "mtb": 1, "dd": 1}
    assert having(boats, torpedo=True) == having(boats, type="tml") | {"mtb-74"}
    assert sorted(number for boat in boats.values() for number in boat.selection) == list(SELECTION_NUMBERS)
    assert boats["ml-447"].selection == (21, 22)
    assert 43 in boats["ml-192"].selection
    assert boats["ml-192"].crew > 3
    assert boats["ml-192"].slowed_speed == boats["campbeltown"].slowed_speed == 1
    assert boats["mtb-74"].speed > 2


def test_the_commandos_are_19_parties_with_the_values_of_the_examples(raid):
    parties = raid.commandos
    assert [party.ammo for party in parties.values()] == [3] * 19
    assert parties["burn"].boat == "ml-192"
    assert parties["roderick"].red_die == 3
    assert sorted(parties[key].red_die for key in having(parties, boat="campbeltown")) == [1, 2, 3, 4, 5, 6]


def test_there_are_five_alarm_levels_with_the_counters_that_the_rules_call_for(raid):
    assert len(raid.alarm_levels) == 5
    assert raid.alarm_levels["5"].strengths.count(8) >= 5
    assert {2, 4, 6} <= {strength for level in raid.alarm_levels.values() for strength in level.strengths}
    assert raid.armored_cars.strength == 5


def test_turns_last_six_minutes_from_0128(raid):
    minutes = [60 * int(turn.clock[:2]) + int(turn.clock[2:]) for turn in raid.turns.values()]
    assert minutes == [88 + 6 * turn for turn in range(26)]
    assert raid.turns["1"].activation_drm == -3


@pytest.mark.parametrize(
    ("name", "lowest", "results"),
    [
        ("RESTORATION", 2, ["restored"] * 2 + ["improved"] * 4 + ["no-change"] * 5),
        ("ILLUMINATION", 1, [1, 1, 1, 2, 2, 3]),
        ("HARBOR_DEFENSE", 2, ["sinking", "fire-mc", "fire-ko", "turn-away-mc", "turn-away-ko", "evade-mc", "evade-c",
                               "evade", "mc", "ko", "c"]),
        ("COVERING_FIRE", 2, ["hit"] * 6 + ["end-of-phase"] * 5),
        ("HIT_EFFECT", 1, ["destroyed"] + ["out-of-action"] * 2 + ["disrupted"] * 3),
        ("OPEN_SEA_ENCOUNTER", 2, ["destroyers", "patrol-boat", "aircraft"] + ["safe"] * 8),
        ("TORPEDO", 1, ["destroyed"] * 2 + ["damaged"] * 2 + ["no-effect"] * 2),
        ("ACTIVATION", 1, [1, 2, 3, 4, 4, 5, 5, 6, 7, 7, 8, 8, 9]),
        ("DEMOLITION", 1, ["destroyed"] * 3 + ["damaged"] + ["no-effect"] * 2),
    ],
)  # fmt: skip
def test_a_table_reads_as_printed_and_a_total_past_either_end_as_the_end_row(name, lowest, results):
    chart = getattr(areagame_st_nazaire, name)

    def read(total):
        return table().roll(chart, Modifier("shift", total), faces=()).result

    assert [read(total) for total in range(lowest - 1, lowest + len(results) + 1)] == [
        results[0],
        *results,
        results[-1],
    ]


@pytest.mark.skipif(not RULEBOOK.exists(), reason="the rulebook is not distributed with the project")
def test_the_rule_index_has_every_paragraph_that_states_a_rule_in_the_books_order():
    headings = {"2.1", "2.2", "3.11", "3.13", "3.14", "4.2", "4.6", "4.7", "4.8", "7.18"}
    counters = {"2.11", "2.12", "2.13", "2.14", "2.21", "2.211", "2.212", "2.213", "2.22", "2.23", "2.26"}
    map_key = {"3.111", "3.112", "3.113", "3.114", "3.133"}
    variants = {"16.1", "16.2"}
    numbered = re.findall(r"^(?:- )?(\d+\.\d+) ", RULEBOOK.read_text(encoding="utf-8"), re.MULTILINE)
    index = tomllib.loads((PACKAGE / "rules.toml").read_text(encoding="utf-8"))
    assert list(index) == [
        "glossary",
        *(rule for rule in numbered if rule not in headings | counters | map_key | variants),
    ]


# The reconstructed map


@pytest.mark.parametrize("zone", "123456")
def test_every_selection_dr_activates_one_area_of_each_zone(board, zone):
    numbers = [number for key in board.zones[zone] for number in board.areas[key].activation]
    assert sorted(numbers) == list(SELECTION_NUMBERS)


def test_only_caissons_gates_and_bridges_join_the_zones(board, ashore):
    found = {}
    for one, other, kind in board.lines:
        if kind.cost and one in ashore and other in ashore and one[0] != other[0]:
            (crossing,) = (end for end in (one, other) if ashore[end].over_water)
            found.setdefault(tuple(sorted((one[0], other[0]))), set()).add(crossing)
    assert found == CROSSINGS


@pytest.mark.parametrize("start", ["113", "222", "336", "434"])
def test_with_every_crossing_down_a_zone_is_cut_off_but_whole(board, ashore, start):
    crossings = frozenset().union(*CROSSINGS.values())
    reached = {start, *board.routes(closed=crossings).reach(start, 99)} - set(BOXES)
    assert reached == having(ashore, zone=start[0]) - crossings - {"300"}


def test_water_parts_the_four_zones_on_the_backdrop(ground, ashore):
    zones = [{area.zone for area in ashore.values() if piece.contains(Point(area.x, area.y))} for piece in ground.geoms]
    assert sorted(map(sorted, zones)) == [["1"], ["2"], ["3"], ["4"]]


def test_an_area_is_drawn_on_water_exactly_if_it_is_over_water_or_at_sea(board, ground):
    wet = {key for key in board.places if not ground.contains(Point(board.point(key)))}
    assert wet == {key for key, area in board.areas.items() if area.over_water or area.zone == "sea"}


def test_nobody_walks_on_water(board, ground):
    for one, other, kind in board.lines:
        if "foot" in kind.movers and kind.cost and not (board.areas[one].over_water or board.areas[other].over_water):
            assert ground.buffer(2).contains(LineString([board.point(one), board.point(other)])), (one, other)


def test_every_sea_zone_of_the_port_has_circles_on_its_own_shore(raid, board, ashore):
    river = drawn(raid, "sea") - drawn(raid, "land", "quay")
    limits = unary_union([LineString(shape.points) for shape in raid.art.values() if shape.style == "boundary"])
    waters = (river - limits.buffer(3)).geoms
    for zone in "ABCDZ":
        (water,) = (each for each in waters if each.contains(Point(board.point(zone))))
        circles = having(ashore, shore=zone)
        assert len(circles) >= 2
        assert [key for key in circles if water.distance(Point(board.point(key))) > 25] == []


def test_there_is_room_for_counters(board, ground):
    for one, other in combinations(board.places, 2):
        assert math.dist(board.point(one), board.point(other)) >= 55, (one, other)
    assert all(ground.distance(Point(board.point(zone))) >= 90 for zone in board.zones["sea"])


def test_no_line_crosses_another_or_runs_through_an_area(board):
    lines = {
        (one, other): LineString([board.point(one), board.point(other)])
        for one, other, kind in board.lines
        if kind.drawn != "hidden"
    }
    assert [(one, other) for one, other in combinations(lines, 2) if lines[one].crosses(lines[other])] == []
    points = {key: Point(board.point(key)) for key in board.places}
    for ends, line in lines.items():
        assert {key for key, point in points.items() if line.distance(point) < 25} == set(ends)


def test_armored_cars_can_drive_from_zone_5_to_every_landing_area_and_over_bridge_g(board):
    for box in ("705th", "703rd"):
        assert {"336", "366", "111", "332", "211"} <= set(board.routes("car").reach(box, 99))
    assert {kind.drawn for _, _, kind in board.lines if "car" in kind.movers} == {"single", "triple"}


def test_only_the_sperrbrecher_cannot_be_walked_to(board, ashore):
    assert ashore.keys() - {"111", *board.routes().reach("111", 99)} == {"300"}
    assert list(board.unreachable()) == []


def test_an_unslowed_campbeltown_rams_on_the_second_turn(raid, board):
    to_ram = board.routes("boat").cost("approach", board.areas["111"].shore) + 1
    assert math.ceil(to_ram / raid.boats["campbeltown"].speed) == 2


@pytest.mark.parametrize(
    ("start", "end", "mf"),
    [("111", "215", 1), ("111", "222", 2), ("111", "211", 3), ("111", "161", 5), ("111", "256", 5), ("336", "315", 4),
     ("336", "332", 4), ("336", "366", 5), ("366", "266", 7), ("332", "441", 5), ("332", "435", 4), ("332", "415", 4)],
)  # fmt: skip
def test_the_main_marches_are_as_long_as_designed(board, start, end, mf):
    assert board.routes().cost(start, end) == mf


# What house rules may not do


@pytest.mark.parametrize(
    ("section", "key", "values", "message"),
    [
        ("game_log", "chant", {"primary": "215"}, "215 already belongs to chant. No two parties share"),
        ("game_log", "chant", {"primary": "231"}, "game-log.chant.primary: 231 is a ship"),
        ("game_log", "chant", {"primary": "353"}, "game-log.chant.primary: 353 is a ship"),
        ("game_log", "roy", {"primary": "133"}, "Roy is an assault party"),
        ("game_log", "roy", {"landing": "336"}, "lands at 111, not 336"),
        ("game_log", "burn", {"landing": "111"}, "lands at 336 or 366, not 111"),
        ("game_log", "burn", {"landing": "344"}, "lands at 336 or 366, not 344"),
        ("boats", "ml-457", {"selection": [22, 23]}, "boats.ml-457.selection: 22 already belongs to ml-447"),
        ("boats", "ml-457", {"selection": [27]}, "no Selection DR gives 27"),
        ("boats", "ml-457", {"slowed_speed": 3}, "more than the boat's full speed"),
        ("commandos", "chant", {"red_die": 1}, "commandos.chant.red-die: 1 already belongs to roy"),
        ("commandos", "burn", {"red_die": 1}, "the destroyer's parties have one, and no others"),
        ("commandos", "burn", {"boat": "ml-447"}, "Only the destroyer carries more than one"),
        ("guns", "gun-113", {"zones": ["222"]}, "guns.gun-113.zones: 222 is not a sea zone"),
        ("guns", "gun-113", {"area": "A"}, "A is not an area of a land zone"),
        ("guns", "gun-411", {"flak_tower": False}, "gun-411 is not on a flak tower"),
        ("searchlights", "light-412", {"zones": ["A", "B"]}, "exactly three zones"),
        ("searchlights", "light-412", {"zones": ["A", "B", "5"]}, '"5" is none of the zones'),
        ("turns", "2", {"clock": "1:34"}, "not a time of four digits"),
    ],
)
def test_a_value_that_the_rules_cannot_use_is_refused_with_its_cause(section, key, values, message):
    with pytest.raises(AreagameError, match=re.escape(message)):
        changed(section, key, values)


@pytest.mark.parametrize(
    ("key", "values", "message"),
    [
        ("315", {"activation": [14]}, "areas.315.activation: 14 already belongs to 314"),
        ("315", {"shore": "A"}, "only at a circle"),
        ("315", {"zone": "7"}, "315.zone"),
        ("336", {"shore": "333"}, "333 is not a sea zone"),
        ("353", {"withdrawal": 1}, "only a ship withdraws"),
        ("300", {"withdrawal": 1}, "a ship that withdraws needs an area"),
    ],
)
def test_an_area_that_the_rules_cannot_use_is_refused_with_its_cause(key, values, message):
    with pytest.raises(AreagameError, match=re.escape(message)):
        changed("board.areas", key, values)


def test_zones_and_flotillas_may_be_typed_in_any_letter_case(raid):
    areas = {"A": {"zone": "SEA"}, "231": {"flotilla": "16th-Minesweeper"}}
    code = [zone.lower() for zone in raid.searchlights["light-412"].zones]

    typed = table(rules=[{"board": {"areas": areas}, "searchlights": {"light-412": {"zones": code}}}])

    assert typed.components(Raid) == raid


def test_a_party_may_be_given_the_other_landing_area_and_a_pen_as_its_target():
    entry = changed("game_log", "wilson", {"landing": "366", "primary": "441"}).game_log["wilson"]
    assert (entry.landing, entry.primary) == ("366", "441")


@pytest.mark.parametrize(
    ("entries", "message"), [({}, "copland has no entry"), ({"copland": {"landing": "336"}}, "needs a primary target")]
)
def test_a_new_party_needs_its_whole_line_of_the_game_log(entries, message):
    party = {"name": "Copland", "kind": "demolition", "strength": 4, "ammo": 3, "boat": "ml-298"}

    with pytest.raises(AreagameError, match=message):
        table(rules=[{"commandos": {"copland": party}, "game-log": entries}])
