"""Rules 10 to 15: Operation Chariot."""

from collections import Counter

import pytest

import areagame
from areagame_memoir44 import Cards, Raid, play_match
from areagame_memoir44._raid.state import tokens
from areagame_memoir44._raid.victory import measures, winner
from areagame_memoir44._rules.losses import retreats
from areagame_memoir44._rules.turn import end_turn
from tests.memoir44.pieces import (
    ARMOUR,
    FLAG,
    GRENADE,
    INF,
    MISS,
    STAR,
    THREE_BRIDGES,
    asked,
    commando,
    dice_at,
    german,
    harbour,
    ordered,
    play,
    reach,
    squad,
)

HQ = "direct-from-hq"
OLD_MOLE, PUMP_HOUSE, CAISSON, BRIDGE = "C8", "I7", "K4", "F6"


def worth(target, *stacks):
    return [{"raid": {"targets": {target: {"stacks": list(stacks)}}}}]


def test_the_set_up_has_the_texts_tiles_hands_and_first_turn():
    game = areagame.new_game("memoir44", seed=1)
    tiles = Counter(map(game.board.terrain, game.board.places))
    while game.decision.kind == "arrange":
        game.choose("pass")

    assert tiles["town"] == 10 + 12 + 1 + 1 + 2 + 1
    assert tiles["water"] + tiles["bridge"] + tiles["pontoon"] == 9 + 2 + 20
    assert [tiles[each] for each in ("high-ground", "depot", "road", "railway", "fortress")] == [2, 2, 17, 9, 2]
    assert (len(game.board.map.bunkers), tiles["bridge"], tiles["pontoon"]) == (6, 5, 2)
    assert {side: len(hand) for side, hand in game.state.part(Cards).hands.items()} == {"british": 5, "german": 2}
    assert game.decision.side == "british"


def test_the_british_rearrange_each_queue_once_and_the_germans_never():
    game = harbour(old_mole=[commando(None), squad(None)], west=[german(None), german(None, "armour", id="tank")])
    game.run("rearrangement", choices=["demolition-squad"])

    assert game.part(Raid).queues["old-mole"] == ["d", "c"]
    assert game.part(Raid).queues["west"] == ["g", "tank"]
    assert (game.unit("d").place, game.unit("c").place) == ("D9", None)


def test_only_the_unit_that_heads_a_queue_at_the_turns_start_is_ordered():
    game = harbour(old_mole=[commando(None), squad(None)])
    play(game, "british", "assault-left", "C7")
    assert (ordered(game), game.unit("d").place) == ({"c"}, "D9")


@pytest.mark.parametrize(("card", "units"), [("probe-centre", {"g"}), ("probe-left", {"n"}), ("probe-right", set())])
def test_a_queue_is_in_the_section_of_its_entry_hex(card, units):
    game = harbour(west=[german(None)], north=[german(None, id="n")])
    play(game, "german", card, *["pass"] * len(units))
    assert ordered(game) == units


def test_entering_is_the_first_hex_of_a_move_with_no_road_bonus():
    game = harbour(west=[unit := german(None)])
    assert reach(game, unit) == {"E1": True, "F1": False, "D1": False, "D2": False, "E2": False}


@pytest.mark.parametrize(("queued", "bonus"), [(True, False), (False, True)])
def test_behind_enemy_lines_gives_no_road_bonus_to_the_second_move_of_an_entry_turn(queued, bonus):
    game = harbour(west=[german(None)]) if queued else harbour(german("D2"))
    ends = asked(game, "german", "behind-enemy-lines", "E1")
    assert ("H1" in ends, "H2" in ends) == (True, bonus)


def test_the_british_keep_the_road_bonus_in_a_second_move_after_landing():
    roads = {"board": {"hexes": dict.fromkeys(["G7", "H7", "I7", "J7", "K7"], "road")}}
    game = harbour(old_entrance=[commando(None)], rules=[roads])
    assert "K7" in asked(game, "british", "behind-enemy-lines", "G7")


def test_a_queued_german_cannot_battle_or_enter_past_a_unit_on_the_entry_hex():
    game = harbour(commando("E1"), west=[german(None)])
    play(game, "german", HQ)
    assert (game.decisions, game.unit("g").place) == ([], None)


@pytest.mark.parametrize(("place", "dice"), [("G7", 2), ("H7", 1), ("H6", 0)])
def test_fire_from_a_boat_is_2_1_0(place, dice):
    game = harbour(target := german(place), old_entrance=[unit := commando(None)])
    assert dice_at(game, unit, target) == dice


def test_a_boat_takes_ground_only_on_its_entry_hex():
    game = harbour(german(OLD_MOLE, figures=1), old_mole=[unit := commando(None), squad(None)])
    play(game, "british", HQ, "c-g", OLD_MOLE, dice=[INF, INF, 1])
    assert (unit.place, game.unit("d").place) == (OLD_MOLE, "D9")


def test_a_boat_cannot_take_the_ground_of_any_other_hex():
    game = harbour(german("C9", figures=1), old_mole=[unit := commando(None)])
    play(game, "british", HQ, "pass", "c-g", dice=[INF, 1])
    assert unit.place == "D9"


def test_a_flag_costs_a_boat_a_figure_and_the_next_moves_up_when_it_is_lost():
    game = harbour(attacker := german(OLD_MOLE), old_mole=[squad(None), commando(None)])
    play(game, "german", HQ, "pass", "g-d", dice=[FLAG, INF, MISS])
    assert ("d" in game.state.units, game.unit("c").place, attacker.place) == (False, "D9", OLD_MOLE)


def test_dig_in_and_medics_pass_over_a_queue():
    game = harbour(commando("C6", id="ashore", figures=3), old_mole=[commando(None, figures=1)])
    assert asked(game, "british", "dig-in") == asked(game, "british", "medics-and-mechanics") == {"ashore"}


def test_the_german_hand_grows_to_three_for_good_when_the_tank_enters():
    game = harbour(commando("M7"), west=[german(None), tank := german(None, "armour", id="tank")])
    hand = game.part(Cards).hands["german"]
    for size, choices in ((2, ["F1"]), (3, ["tank", "E1", "pass"])):
        play(game, "german", "probe-centre", *choices, others=["barrage"])
        game.run(end_turn, "german")
        assert len(hand) == size

    game.remove(tank)
    play(game, "german", "ambush", others=["probe-left", "probe-right"])
    game.run(end_turn, "german")
    assert len(hand) == 3


def test_air_power_is_a_barrage():
    game = harbour(target := german("H5"), german("I5", id="beside"))
    play(game, "british", "air-power", "g", dice=[INF, GRENADE, STAR, FLAG])
    assert (target.figures, target.place) == (2, "H4")


def test_artillery_bombard_moves_no_gun_but_fires_it_twice():
    game = harbour(german("D1", "artillery"), target := commando("E1"))
    play(game, "german", "artillery-bombard", "g-c", "g-c", dice=[INF, MISS, MISS] * 2)
    assert target.figures == 2


def test_medics_build_a_squad_up_to_two_at_most_and_never_repair_the_tank():
    game = harbour(
        unit := squad("C6", figures=1, full=4), german("F1", "armour", figures=1), german("H1", id="i", figures=1)
    )
    play(game, "british", "medics-and-mechanics", "d", "pass", dice=[INF, INF, STAR, FLAG, ARMOUR], others=[HQ] * 4)
    assert unit.figures == 2
    assert asked(game, "german", "medics-and-mechanics") == {"i"}


def test_commandos_run_through_a_town_and_battle_but_not_from_a_town_just_entered():
    game = harbour(unit := commando("F5"), target := german("D4"))
    unit.place = "C6"
    assert (reach(game, unit)["E6"], reach(game, unit)["D5"]) == (True, False)

    target.place = "E5"
    play(game, "british", HQ, "E6", "c-g", dice=[INF] * 3)
    assert target.figures == 1


def test_germans_must_stop_in_a_town_and_nobody_enters_water():
    game = harbour(unit := german("C6"), raider := commando(OLD_MOLE))
    assert "E6" not in reach(game, unit)
    assert not {"B8", "D8", "D9"} & reach(game, raider).keys()


@pytest.mark.parametrize(("place", "dice"), [("F1", 2), ("G1", 1), ("H1", 0)])
def test_a_demolition_squad_fires_2_1_0(place, dice):
    game = harbour(unit := squad("E1"), target := german(place))
    assert dice_at(game, unit, target) == dice


@pytest.mark.parametrize(("roll", "queue"), [(4, "west"), (3, "north")])
def test_eliminated_german_infantry_rejoins_a_queue_at_full_strength(roll, queue):
    game = harbour(commando("M7"), german("F1", figures=1), west=[german(None, id="w")], north=[german(None, id="n")])
    play(game, "british", "barrage", "g", dice=[INF] * 4 + [roll])
    assert game.part(Raid).queues[queue] == [queue[0], "g"]
    assert (game.unit("g").figures, game.unit("g").place, game.scores()) == (4, None, {"british": 0})


@pytest.mark.parametrize("kind", ["armour", "artillery"])
def test_the_tank_and_the_guns_do_not_come_back(kind):
    game = harbour(german("F1", kind))
    play(game, "british", "barrage", "g", dice=[GRENADE] * 4)
    assert not game.units()


@pytest.mark.parametrize(("place", "dice"), [("M5", 1), ("K7", 1), (CAISSON, 1), ("M7", 0), ("L5", 0), ("C4", 2)])
def test_flak_has_one_die_at_any_open_hex_beyond_its_range(place, dice):
    game = harbour(gun := german("D1", "artillery"), target := commando(place))
    assert dice_at(game, gun, target) == dice


def test_flak_cannot_reach_a_far_boat_or_fire_past_an_adjacent_enemy():
    game = harbour(
        gun := german("D1", "artillery"), far := commando("M5", id="far"), southern_caisson=[boat := commando(None)]
    )
    assert (dice_at(game, gun, boat), dice_at(game, gun, far)) == (0, 1)
    game.add(squad("E1"))
    assert dice_at(game, gun, far) == 0


def test_only_germans_pass_through_le_frigo_and_none_stops_there():
    game = harbour(german("D1", "artillery", id="gun"), unit := german("E1"))
    assert ("C1" in reach(game, unit), "D1" in reach(game, unit)) == (True, False)
    game.remove(unit)
    assert not {"C1", "D1"} & reach(game, game.add(commando("E1"))).keys()


@pytest.mark.parametrize(("gun", "ends"), [("D1", {"B6", "C6"}), ("A7", {"C6"}), ("E7", {"B6"})])
def test_the_british_retreat_toward_the_nearer_landing_and_not_toward_the_attacker(gun, ends):
    game = harbour(unit := commando("C5"))
    assert {way.end for way in retreats(game, unit, 1, 0, gun)} == ends


def test_a_british_unit_on_an_entry_point_loses_a_figure_for_a_flag():
    game = harbour(unit := commando(OLD_MOLE), german("C7"))
    play(game, "german", HQ, "pass", "g-c", dice=[FLAG, MISS, MISS])
    assert (unit.place, unit.figures) == (OLD_MOLE, 3)


@pytest.mark.parametrize(
    ("unit", "dice", "won"),
    [
        (squad, [INF, ARMOUR, FLAG, GRENADE], 3),
        (squad, [INF, ARMOUR, FLAG, STAR], 3),
        (squad, [INF, ARMOUR, FLAG, FLAG], 0),
        (commando, [GRENADE, GRENADE, INF, FLAG], 0),
        (commando, [GRENADE, GRENADE, INF, STAR], 3),
    ],
)
def test_a_squad_needs_a_grenade_or_star_and_any_other_unit_a_star(unit, dice, won):
    game = harbour(raider := unit(PUMP_HOUSE, id="u"), rules=worth("pump-house", 3))
    play(game, "british", HQ, "pass", "u-demolish", dice=dice)
    assert (tokens(game), raider.place, raider.figures) == (won, PUMP_HOUSE, raider.full)


@pytest.mark.parametrize(("unit", "chance"), [(squad, "65/81"), (commando, "671/1296")])
def test_the_odds_of_a_demolition_are_shown(unit, chance):
    game = harbour(unit(PUMP_HOUSE))
    asked(game, "british", HQ, "pass")
    assert str(game.decisions[-1].options[0].chance) == chance


def test_there_is_no_demolition_after_a_move():
    game = harbour(squad("G6"))
    play(game, "british", HQ, BRIDGE)
    assert [decision.kind for decision in game.decisions] == ["move"]


def test_firefight_gives_a_demolition_its_extra_die():
    game = harbour(squad(PUMP_HOUSE), rules=worth("pump-house", 3))
    play(game, "british", "firefight", "d-demolish", dice=[FLAG] * 4 + [STAR])
    assert tokens(game) == 3


def test_behind_enemy_lines_allows_a_move_after_a_demolition():
    game = harbour(unit := squad(PUMP_HOUSE, figures=1), rules=worth("pump-house", 3))
    play(game, "british", "behind-enemy-lines", "pass", "d-demolish", BRIDGE, dice=[FLAG, FLAG, STAR])
    assert (tokens(game), unit.place) == (3, BRIDGE)


def test_the_northern_caisson_gives_three_stacks_and_falls_with_the_last():
    game = harbour(unit := squad(CAISSON))
    for total in (2, 4):
        play(game, "british", HQ, "pass", "d-demolish", dice=[STAR] * 4)
        assert (tokens(game), unit.place) == (total, CAISSON)

    play(game, "british", HQ, "pass", "d-demolish", "J4", dice=[STAR] * 4)
    assert (tokens(game), unit.place) == (6, "J4")
    assert not {CAISSON, "L4"} & reach(game, unit).keys()


def test_a_unit_with_nowhere_to_go_is_lost_with_its_bridge_and_the_tokens_are_kept():
    banks = [commando(place, id=place) for place in ("E6", "F5", "G6", "G7")]
    game = harbour(squad(BRIDGE), *banks, rules=worth("old-entrance-bridge", 1))
    play(game, "british", "recon-centre", "d", "d-demolish", dice=[STAR] * 4)
    assert ("d" in game.state.units, game.scores()) == (False, {"british": 1})


@pytest.mark.parametrize(("place", "may"), [("F1", True), ("H2", True), ("I3", False), ("L6", True), ("A5", False)])
def test_withdrawal_overland_is_a_hex_off_the_western_or_northern_edge(place, may):
    game = harbour(unit := commando(place))
    assert ("overland" in reach(game, unit)) is may


@pytest.mark.parametrize(
    ("place", "card", "may"), [(OLD_MOLE, HQ, True), ("C7", HQ, False), ("C7", "behind-enemy-lines", True)]
)
def test_a_minefield_stops_a_unit_on_its_way_to_withdraw(place, card, may):
    game = harbour(unit := commando(place), rules=[{"special": {"mines": {OLD_MOLE: "german"}}}])
    assert ("boat-old-mole" in reach(game, unit, card)) is may


def test_a_withdrawal_behind_enemy_lines_sets_off_no_mines():
    game = harbour(commando("C7"), rules=[{"special": {"mines": {OLD_MOLE: "german"}, "mine-tokens": [4]}}])
    play(game, "british", "behind-enemy-lines", "boat-old-mole")
    assert game.part(Raid).withdrawn == 4


@pytest.mark.parametrize(
    ("place", "dice", "home"), [(OLD_MOLE, [], 2), ("C7", [INF, INF], 2), ("C7", [STAR, INF], 1), ("C7", [STAR] * 2, 0)]
)
def test_a_unit_that_enters_ice_rolls_before_it_withdraws(place, dice, home):
    ice = [{"board": {"hexes": {OLD_MOLE: "frozen-river"}}}]
    game = harbour(squad(place), rules=ice, old_mole=[squad(None, id="q")])
    play(game, "british", "recon-left", "d", "boat-old-mole", dice=dice)
    assert (game.part(Raid).withdrawn, list(game.state.units)) == (home, [] if home else ["q"])


def test_withdrawal_by_boat_closes_the_landing_and_only_one_unit_a_turn_leaves_there():
    game = harbour(commando(OLD_MOLE, figures=3), squad("C7"), old_mole=[squad(None, id="q1"), squad(None, id="q2")])
    offered = asked(game, "british", HQ, "c", "boat-old-mole")

    assert (OLD_MOLE in offered, "boat-old-mole" in offered) == (True, False)
    assert (list(game.state.units), game.part(Raid).withdrawn) == (["d"], 3)

    play(game, "british", HQ, "boat-old-mole")
    assert game.part(Raid).withdrawn == 5
    assert [event.path for event in game.events if event.kind == "withdrawal"][-1] == ("C7", OLD_MOLE)
    assert game.ended


def test_there_is_no_withdrawal_by_boat_at_the_southern_caisson():
    game = harbour(unit := commando("J7"))
    assert not [way for way in reach(game, unit) if way.startswith("boat")]


@pytest.mark.parametrize(
    ("won", "figures", "points", "side"), [(7, 20, 7, "german"), (8, 16, 16, "british"), (8, 15, 15.5, "german")]
)
def test_the_british_need_16_and_withdrawals_count_only_from_8_tokens(won, figures, points, side):
    game = harbour(rules=worth("pump-house", won))
    game.part(Raid).stacks["pump-house"], game.part(Raid).withdrawn = 1, figures

    assert game.scores() == {"british": points}
    assert winner(game, game.scores())[0] == side
    assert (measures(game)["targets destroyed"], measures(game)["men home"]) == (1, 5 * figures)


def test_the_raid_goes_on_while_a_unit_is_queued_and_ends_with_the_last():
    game = harbour(squad("F1"), old_mole=[squad(None, id="q")])
    play(game, "german", "barrage", "d", dice=[INF] * 4)
    assert not game.ended
    play(game, "german", "barrage", "q", dice=[INF] * 4)
    assert game.ended


def test_units_left_after_the_last_turn_are_lost():
    game = areagame.new_game("memoir44", seed=1, rules=[{"battle": {"last-turn": 1}}])
    result = areagame.play(game)
    assert (result.measures["men home"], result.winner) == (0, "german")
    assert all(unit.side == "german" for unit in game.state.units.values())


@pytest.mark.parametrize(("points", "side"), [(9, "german"), (9.5, None), (10, "british")])
def test_the_second_game_of_a_match_is_won_by_the_higher_british_score(points, side):
    assert winner(harbour(rules=[{"raid": {"to-beat": 9.5}}]), {"british": points})[0] == side


def test_a_match_swaps_the_sides():
    seats = []

    def first(view):
        seats.append(view.side)
        return areagame.player("standard")(view)

    match = play_match(first, "random", seed=1, rules=[{"battle": {"last-turn": 8}}])

    assert (seats[0], seats[-1]) == ("british", "german")
    assert match.scores[0] > match.scores[1]
    assert match.winner == "first"


@pytest.mark.filterwarnings("ignore::areagame.Notice")
def test_a_match_takes_no_other_scenario():
    with pytest.raises(areagame.AreagameError, match="two games of the raid"):
        play_match(rules=[THREE_BRIDGES])
