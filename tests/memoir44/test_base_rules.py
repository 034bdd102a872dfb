"""Rules 1 to 7: the base game."""

from itertools import combinations

import pytest

import areagame
from areagame_memoir44 import Cards, Medals, Memoir, Works
from areagame_memoir44._rules import victory
from areagame_memoir44._rules.deck import draw_card
from tests.memoir44.pieces import ARMOUR, FLAG, GRENADE, INF, MISS, STAR, ally, asked, axis, dice_at, field, play, reach

HQ = "direct-from-hq"


def test_the_board_has_113_hexes_and_a_dividing_line_is_in_both_sections():
    board = field().board

    assert len(board.places) == 113
    assert [board.sections_of(place) for place in ("D1", "D2", "E1", "I2", "J1")] == [
        ("left",),
        ("left", "centre"),
        ("centre",),
        ("centre", "right"),
        ("right",),
    ]


def test_sight_is_symmetric_on_every_pair_of_hexes_in_the_harbour():
    game = areagame.new_game("memoir44", seed=1)
    pieces = {unit.place for unit in game.state.units.values()} | set(game.board.map.bunkers)

    seen = [
        (game.board.sees(a, b, pieces), game.board.sees(b, a, pieces)) for a, b in combinations(game.board.places, 2)
    ]

    assert set(seen) == {(True, True), (False, False)}


def test_an_empty_deck_is_remade_from_the_discards():
    game = field()
    cards = game.part(Cards)
    cards.discards += game.components(Memoir).deck
    cards.discards.remove("ambush")

    cards.hands["allies"].append(game.run(draw_card, "allies"))
    assert cards.hands["allies"] == ["ambush"]
    assert len(cards.discards) == 59

    assert game.run(draw_card, "allies") != "ambush"
    assert cards.discards == []


@pytest.mark.parametrize(
    ("kind", "moves"),
    [
        ("infantry", {"B5": True, "C5": False}),
        ("special-forces", {"B5": True, "C5": True}),
        ("resistance", {"B5": True, "C5": False}),
        ("armour", {"B5": True, "C5": True, "D5": True}),
        ("artillery", {"B5": False}),
    ],
)
def test_how_far_each_type_moves_and_still_battles(kind, moves):
    unit = ally("A5", kind)
    assert {end: battles for end, battles in reach(field(unit), unit).items() if end.endswith("5")} == moves


def test_infantry_that_has_moved_two_is_offered_no_battle():
    game = field(ally("A5"), axis("D5"))
    play(game, "allies", HQ, "C5")
    assert [decision.kind for decision in game.decisions] == ["move"]


def test_all_units_move_before_any_battles_and_in_the_order_that_the_player_likes():
    game = field(ally("A5"), ally("A7", id="b"), axis("C5"))
    play(game, "allies", HQ, "b", "B7", "B5", "a-x", "pass", dice=[MISS] * 3)
    assert [decision.kind for decision in game.decisions] == ["mover", "move", "move", "battle", "battle"]


def test_no_unit_enters_or_passes_through_another():
    unit = ally("A5")
    assert not {"B5", "C5"} & reach(field(unit, ally("B5", id="b")), unit).keys()


@pytest.mark.parametrize(
    ("kind", "dice"),
    [("infantry", [3, 2, 1, 0, 0, 0, 0]), ("armour", [3, 3, 3, 0, 0, 0, 0]), ("artillery", [3, 3, 2, 2, 1, 1, 0])],
)
def test_dice_by_range_do_not_fall_with_losses(kind, dice):
    unit, targets = ally("A5", kind, figures=1), [axis(f"{column}5") for column in "BCDEFGH"]
    assert [dice_at(field(unit, target), unit, target) for target in targets] == dice


def test_an_adjacent_enemy_must_be_attacked_first():
    assert asked(field(ally("C5"), axis("B5"), axis("E5", id="far")), "allies", HQ, "pass") == {"a-x"}


@pytest.mark.parametrize(
    ("between", "dice"),
    [
        *[({"terrain": {"B5": kind}}, 0) for kind in ("forest", "town", "hedgerow", "hill", "fortress", "depot")],
        ({"bunkers": {"B5": "axis"}}, 0),
        ({"terrain": {"B5": "river"}}, 2),
        ({"wire": ["B5"], "sandbags": ["B5"], "hedgehogs": ["B5"]}, 2),
        ({"terrain": dict.fromkeys(["A5", "B5", "C5"], "hill")}, 2),
    ],
)
def test_what_blocks_sight(between, dice):
    unit, target = ally("A5"), axis("C5")
    assert dice_at(field(unit, target, **between), unit, target) == dice


@pytest.mark.parametrize(("kind", "dice"), [("infantry", 0), ("artillery", 3)])
def test_a_friend_blocks_sight_but_artillery_needs_none(kind, dice):
    unit, target = ally("A5", kind), axis("C5")
    assert dice_at(field(unit, target, ally("B5", id="b")), unit, target) == dice


@pytest.mark.parametrize(
    ("ends", "woods", "dice"),
    [(("G5", "G3"), ["F4"], 2), (("G5", "G3"), ["F4", "G4"], 0), (("A5", "A3"), [], 2), (("A5", "A3"), ["A4"], 0)],
)
def test_a_line_along_edges_is_blocked_only_on_both_sides_and_the_boards_edge_is_one(ends, woods, dice):
    unit, target = ally(ends[0]), axis(ends[1])
    assert dice_at(field(unit, target, terrain=dict.fromkeys(woods, "forest")), unit, target) == dice


@pytest.mark.parametrize(
    ("ground", "dice"),
    [
        *[({"terrain": {"B5": kind}}, [2, 1, 3]) for kind in ("forest", "town", "hedgerow", "fortress")],
        ({"terrain": {"B5": "hill"}}, [2, 2, 3]),
        ({"terrain": {"A5": "hill", "B5": "hill"}}, [3, 3, 3]),
        ({"bunkers": {"B5": "axis"}}, [2, 1, 3]),
        ({"bunkers": {"B5": "allies"}}, [3, 3, 3]),
        ({"sandbags": ["B5"]}, [2, 2, 3]),
        ({"sea-walls": {"B5": "axis"}}, [2, 2, 3]),
        ({"sea-walls": {"B5": "allies"}}, [3, 3, 3]),
        ({"sandbags": ["B5"], "terrain": {"B5": "forest"}}, [2, 1, 3]),
        ({"terrain": {"A5": "town"}}, [3, 1, 3]),
        ({"terrain": {"A5": "town", "B5": "forest"}}, [2, 0, 3]),
        ({"wire": ["A5"]}, [2, 3, 3]),
        ({"terrain": {"A5": "ocean"}}, [0, 0, 0]),
    ],
)
def test_dice_left_to_infantry_armour_and_artillery(ground, dice):
    units, target = [ally("A5", kind) for kind in ("infantry", "armour", "artillery")], axis("B5")
    assert [dice_at(field(unit, target, **ground), unit, target) for unit in units] == dice


@pytest.mark.parametrize(
    ("kind", "dice", "left"),
    [
        ("infantry", [1, 2, ARMOUR], 2),
        ("infantry", [GRENADE, STAR, STAR], 3),
        ("armour", [INF, ARMOUR, GRENADE], 1),
        ("artillery", [INF, ARMOUR, GRENADE], 1),
    ],
)
def test_the_targets_symbol_or_a_grenade_hits(kind, dice, left):
    game = field(ally("A5", "artillery"), target := axis("C5", kind))
    play(game, "allies", HQ, "pass", "a-x", dice=dice)
    assert target.figures == left


def shell(game, *choices, dice):
    """An Allied gun in the same row fires three dice."""
    game.add(ally("E5", "artillery", id="gun"))
    play(game, "allies", "artillery-bombard", "pass", "gun-x", *choices, dice=dice)


def ways_back(game, dice):
    game.add(ally("E5", "artillery", id="gun"))
    return asked(game, "allies", "artillery-bombard", "pass", "gun-x", dice=dice)


@pytest.mark.parametrize(("flags", "ends"), [(1, {"F4", "G4"}), (2, {"F3", "G3", "H3"})])
def test_each_flag_is_a_row_toward_the_units_own_edge(flags, ends):
    assert ways_back(field(axis("G5")), [FLAG] * flags + [MISS] * (3 - flags)) == ends


def test_the_allies_retreat_the_other_way():
    game = field(ally("G5"), axis("E5"))
    assert asked(game, "axis", HQ, "pass", "x-a", dice=[FLAG, MISS]) == {"F6", "G6"}
    assert game.decisions[-1].side == "allies"


def test_terrain_does_not_stop_a_retreat_and_a_full_path_must_be_taken():
    game = field(unit := axis("G5"), terrain={"G4": "forest", "F3": "river", "G3": "ocean"})
    shell(game, "pass", dice=[FLAG, FLAG, MISS])
    assert (unit.place, unit.figures) == ("H3", 4)


def test_each_step_that_cannot_be_made_costs_a_figure_after_the_hits():
    game = field(unit := axis("G5"), axis("F4", id="y"), terrain={"G3": "river", "H3": "river"})
    shell(game, "pass", dice=[FLAG, FLAG, INF])
    assert (unit.place, unit.figures) == ("G4", 2)


def test_the_edge_bars_a_retreat():
    game = field(ally("E1"), unit := axis("G1"))
    play(game, "allies", HQ, "pass", "a-x", dice=[FLAG, FLAG])
    assert (unit.place, unit.figures) == ("G1", 2)


@pytest.mark.parametrize(
    ("ground", "ends"),
    [
        ({"sandbags": ["G5"]}, {"F4", "G4", "F3", "G3", "H3"}),
        ({"hedgehogs": ["G5"]}, {"F4", "G4", "F3", "G3", "H3"}),
        ({"bunkers": {"G5": "axis"}, "sandbags": ["G5"]}, {"F4", "G4", "F3", "G3", "H3"}),
        ({"bunkers": {"G5": "allies"}}, {"F3", "G3", "H3"}),
        ({"terrain": {"G5": "fortress"}}, {"G5", "F4", "G4", "F3", "G3", "H3"}),
    ],
)
def test_ignoring_a_flag_is_optional_and_does_not_add_up(ground, ends):
    assert ways_back(field(axis("G5"), **ground), [FLAG, FLAG, MISS]) == ends


def test_resistance_retreats_up_to_three_hexes_a_flag():
    assert {end[1] for end in ways_back(field(axis("G5", "resistance")), [FLAG, MISS, MISS])} == {"4", "3", "2"}


def test_artillery_in_a_bunker_neither_moves_nor_retreats():
    game = field(gun := axis("G5", "artillery"), bunkers={"G5": "axis"})
    shell(game, "pass", dice=[FLAG, FLAG, MISS])
    assert (gun.place, gun.figures, reach(game, gun)) == ("G5", 1, {})


def test_sandbags_go_when_the_unit_leaves_but_a_sea_wall_stays():
    game = field(ally("A5"), sandbags=["A5"], **{"sea-walls": {"A5": "allies"}})
    play(game, "allies", HQ, "B5")
    assert (game.part(Works).sandbags, list(game.board.map.sea_walls)) == ([], ["A5"])


@pytest.mark.parametrize(
    ("kind", "ground", "moves"),
    [
        ("armour", {"terrain": {"B5": "forest"}}, {"B5": False}),
        ("armour", {"terrain": {"B5": "town"}}, {"B5": False}),
        ("resistance", {"terrain": {"B5": "forest"}}, {"B5": True}),
        ("armour", {"terrain": {"B5": "hedgerow"}}, {"B5": False}),
        ("armour", {"terrain": {"C5": "hedgerow"}}, {"B5": True}),
        ("armour", {"terrain": {"A5": "hedgerow"}}, {"B5": True}),
        ("armour", {"terrain": {"B5": "hill"}}, {"B5": True, "C5": True, "D5": True}),
        ("armour", {"terrain": {"B5": "steep-hill"}}, {"B5": True, "C5": True}),
        ("armour", {"terrain": {"B5": "river"}}, {}),
        ("armour", {"terrain": {"B5": "bridge"}}, {"B5": True, "C5": True, "D5": True}),
        ("armour", {"terrain": {"B5": "beach"}}, {"B5": True, "C5": True}),
        ("armour", {"terrain": {"A5": "ocean", "B5": "ocean"}}, {"B5": False}),
        ("armour", {"terrain": {"A5": "beach", "B5": "bluff-hill"}}, {}),
        ("infantry", {"terrain": {"A5": "beach", "B5": "bluff-hill"}}, {"B5": False}),
        ("infantry", {"terrain": {"B5": "bluff-hill"}}, {"B5": True, "C5": False}),
        ("armour", {"bunkers": {"B5": "allies"}}, {}),
        ("armour", {"hedgehogs": ["B5"]}, {}),
        ("infantry", {"hedgehogs": ["B5"], "bunkers": {"C5": "axis"}}, {"B5": True, "C5": False}),
        ("armour", {"wire": ["B5"]}, {"B5": True}),
        ("armour", {"terrain": {"B5": "railway"}}, {"B5": True}),
        ("infantry", {"terrain": {"B5": "railway"}}, {"B5": True, "C5": False}),
        ("armour", {"terrain": {"B5": "fortress"}}, {}),
        (
            "infantry",
            {"terrain": dict.fromkeys(["A5", "B5", "C5", "D5"], "road")},
            {"B5": True, "C5": True, "D5": False},
        ),
        ("infantry", {"terrain": dict.fromkeys(["B5", "C5", "D5"], "road")}, {"B5": True, "C5": False}),
    ],
)
def test_terrain_and_movement_along_a_lane(kind, ground, moves):
    banks = {f"{column}{row}": "river" for column in "ABCD" for row in (4, 6)}
    unit = ally("A5", kind)
    assert reach(field(unit, **ground | {"terrain": banks | ground.get("terrain", {})}), unit) == moves


def test_infantry_may_remove_wire_instead_of_attacking():
    game = field(ally("A5"), axis("C5"), wire=["B5"])
    play(game, "allies", HQ, "B5", "a-wire")
    assert game.part(Works).wire == []


def test_armour_removes_wire_and_battles_but_goes_no_further():
    game = field(tank := ally("A5", "armour"), axis("C5", figures=1), wire=["B5"])
    play(game, "allies", HQ, "B5", "a-x", dice=[INF] * 3)
    assert (game.part(Works).wire, tank.place) == ([], "B5")


def test_infantry_takes_ground_but_battles_no_more():
    game = field(unit := ally("A5"), axis("B5", figures=1), axis("C5", id="y"))
    play(game, "allies", HQ, "pass", "a-x", "B5", dice=[INF, MISS, MISS])
    assert (unit.place, game.decisions[-1].kind) == ("B5", "take-ground")


@pytest.mark.parametrize(
    ("kind", "start", "ground"),
    [
        ("artillery", "B5", {}),
        ("armour", "B5", {"hedgehogs": ["C5"]}),
        ("infantry", "A5", {"terrain": {"C5": "hedgerow"}}),
        ("resistance", "A5", {"terrain": {"B5": "forest"}}),
        ("infantry", "B5", {"terrain": {"B5": "beach", "C5": "cliff"}}),
    ],
)
def test_when_ground_cannot_be_taken(kind, start, ground):
    game = field(unit := ally(start, kind), target := axis("C5", figures=1), **ground)
    dice = 2 if "C5" in ground.get("terrain", ()) else 3
    play(game, "allies", HQ, "B5" if start == "A5" else "pass", "a-x", dice=[INF] * dice)
    assert (unit.place, target.figures) == ("B5", 0)


def test_armour_overruns_once_and_takes_ground_again():
    game = field(tank := ally("A5", "armour"), axis("B5", figures=1), axis("C5", id="y", figures=1), axis("D5", id="z"))
    play(game, "allies", HQ, "pass", "a-x", "B5", "a-y", "C5", dice=[INF] * 6)
    assert (tank.place, game.unit("z").figures) == ("C5", 4)


def test_armour_that_a_railway_stops_may_still_take_ground_and_overrun():
    foes = axis("C5", figures=1), axis("D5", id="y", figures=1)
    game = field(tank := ally("A5", "armour"), *foes, terrain={"B5": "railway", "C5": "railway"})
    play(game, "allies", HQ, "B5", "a-x", "C5", "a-y", "D5", dice=[INF] * 6)
    assert tank.place == "D5"


def test_there_is_no_overrun_from_a_forest():
    game = field(tank := ally("A5", "armour"), axis("B5", figures=1), axis("C5", id="y"), terrain={"B5": "forest"})
    play(game, "allies", HQ, "pass", "a-x", "B5", dice=[INF])
    assert (tank.place, game.decisions[-1].kind) == ("B5", "take-ground")


def test_the_battle_ends_with_the_last_medal_and_no_further_advance():
    game = field(unit := ally("A5"), axis("B5", figures=1), medals=1)
    play(game, "allies", HQ, "pass", "a-x", dice=[INF] * 3)
    assert game.ended
    assert (unit.place, game.scores()) == ("A5", {"allies": 1, "axis": 0})
    assert victory.winner(game, game.scores())[0] == "allies"


@pytest.mark.parametrize(("permanent", "kept"), [(False, 0), (True, 1)])
def test_an_objective_counts_while_held_or_for_good(permanent, kept):
    game = field(ally("A5"), objectives={"farm": {"side": "allies", "hexes": ["B5"], "permanent": permanent}})
    play(game, "allies", HQ, "B5")
    assert game.scores()["allies"] == 1
    play(game, "allies", HQ, "C5")
    assert game.scores()["allies"] == kept


def test_a_move_can_win_and_there_is_no_surplus():
    game = field(ally("A5"), medals=2, objectives={"farm": {"side": "allies", "hexes": ["B5"], "medals": 2}})
    game.part(Medals).kills["allies"] = 1
    play(game, "allies", HQ, "B5")
    assert game.ended
    assert game.scores()["allies"] == 2
