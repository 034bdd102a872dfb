"""Rules 3, 8 and 9: the sixty cards."""

from collections import Counter

import pytest

from areagame_memoir44 import Cards, Memoir, Works
from areagame_memoir44._rules.turn import end_turn
from tests.memoir44.pieces import (
    ARMOUR,
    FLAG,
    GRENADE,
    INF,
    MISS,
    STAR,
    ally,
    asked,
    axis,
    field,
    last_played,
    ordered,
    play,
    reach,
)

HQ = "direct-from-hq"
COLUMNS = {"left": "A", "centre": "G", "right": "L"}


def line_up(unit=ally, kind="infantry"):
    """Five units in each section of the map, each with its hex for an id."""
    places = [f"{column}{row}" for column in COLUMNS.values() for row in (1, 3, 5, 7, 9)]
    return field(*(unit(place, kind, id=place) for place in places))


def order_all_that_may(game, side, card):
    """Takes the first unit offered for as long as any is, and counts them by section of the map."""
    game.part(Cards).hands[side][:] = [card]
    game._drive(f"{side}-command", (), lambda decision: decision.options[0].id)
    return [sum(id.startswith(column) for id in ordered(game)) for column in COLUMNS.values()]


def test_the_deck_is_the_printed_sixty():
    deck = Counter(field().components(Memoir).deck)

    sections = {"recon": (2, 2, 2), "probe": (4, 5, 4), "attack": (3, 4, 3), "assault": (2, 2, 2)}
    assert {card: tuple(deck.pop(f"{card}-{each}") for each in COLUMNS) for card in sections} == sections
    assert deck.pop("recon-in-force") == 3
    twice = {"armour-assault", "counter-attack", "direct-from-hq", "infantry-assault", "move-out"}
    assert {card for card, copies in deck.items() if copies == 2} == twice
    assert deck.total() == 22


@pytest.mark.parametrize(
    ("card", "counts"),
    [
        *[
            (f"{name}-{section}", [number * (each == section) for each in COLUMNS])
            for name, number in (("recon", 1), ("probe", 2), ("attack", 3), ("assault", 5))
            for section in COLUMNS
        ],
        ("recon-in-force", [1, 1, 1]),
        ("general-advance", [2, 2, 2]),
        ("pincer-move", [2, 0, 2]),
    ],
)
def test_section_cards_order_so_many_in_the_players_own_sections(card, counts):
    assert order_all_that_may(line_up(), "allies", card) == counts
    assert order_all_that_may(line_up(axis), "axis", card) == counts[::-1]


@pytest.mark.parametrize(
    ("card", "kind", "count"),
    [
        (HQ, "artillery", 4),
        ("move-out", "special-forces", 4),
        ("armour-assault", "elite-armour", 4),
        ("artillery-bombard", "artillery", 15),
        ("firefight", "armour", 4),
        ("behind-enemy-lines", "infantry", 1),
        ("infantry-assault", "infantry", 5),
        *[
            (card, "armour", 1)
            for card in ("move-out", "artillery-bombard", "dig-in", "infantry-assault", "behind-enemy-lines")
        ],
        ("armour-assault", "infantry", 1),
        ("ambush", "infantry", 0),
        ("counter-attack", "infantry", 0),
        ("close-assault", "infantry", 0),
        ("medics-and-mechanics", "infantry", 0),
    ],
)
def test_how_many_units_a_tactic_card_orders(card, kind, count):
    assert sum(order_all_that_may(line_up(kind=kind), "allies", card)) == count


def test_a_card_for_an_arm_passes_the_other_arms_over():
    game = field(ally("A9"), ally("C9", "armour", id="tank"))
    play(game, "allies", "move-out", "pass")
    assert ordered(game) == {"a"}


def test_a_card_that_falls_back_on_any_unit_gives_no_benefit():
    game = field(ally("A5"), target := axis("B5"))
    play(game, "allies", "armour-assault", "pass", "a-x", dice=[INF] * 3)
    assert target.figures == 1


def test_a_unit_on_a_dividing_line_takes_whichever_sections_order_is_spare():
    def game():
        return field(ally("D8", id="both"), ally("A9", id="left"), ally("G9", id="centre"), ally("M9", id="right"))

    assert asked(game(), "allies", "recon-in-force", "both") == {"left", "centre", "right"}
    assert asked(game(), "allies", "recon-in-force", "both", "left") == {"right"}


def test_a_card_is_replaced_and_a_recon_keeps_one_of_two():
    game = field()
    play(game, "allies", "probe-left")
    game.run(end_turn, "allies", draws=["barrage"])
    assert game.part(Cards).hands["allies"] == ["barrage"]

    play(game, "allies", "recon-left")
    game.run(end_turn, "allies", draws=["dig-in", "ambush"], choices=["ambush"])
    assert (game.part(Cards).hands["allies"], game.part(Cards).buried["allies"]) == (["ambush"], ["dig-in"])
    told = " ".join(event.text for event in game.events_for("axis"))
    assert not any(name in told for name in ("Barrage", "Dig In", "Ambush"))


def test_air_power_strikes_up_to_four_adjoining_units_and_stars_hit():
    def game():
        return field(*(axis(f"{each}5", id=each) for each in "ABCDEG"), terrain={"A5": "forest"})

    assert asked(game(), "allies", "air-power", "D") == {"C", "E"}
    struck = game()
    play(struck, "allies", "air-power", *"ABCD", dice=[STAR, INF, GRENADE, ARMOUR, ARMOUR, ARMOUR, STAR, STAR])
    assert [unit.figures for unit in struck.units()] == [2, 3, 4, 2, 4, 4]


def test_axis_air_power_has_one_die_and_its_flag_cannot_be_ignored():
    assert asked(field(ally("G5"), sandbags=["G5"]), "axis", "air-power", "a", dice=[FLAG]) == {"F6", "G6"}


def test_a_barrage_is_four_dice_at_any_unit_with_no_cover():
    game = field(target := axis("G5"), bunkers={"G5": "axis"})
    assert asked(game, "allies", "barrage", "x", dice=[INF, GRENADE, STAR, FLAG]) == {"F4", "G4"}
    assert target.figures == 2


def ambushed(*choices, dice):
    game = field(ally("F5"), axis("G5"))
    game.part(Cards).hands["axis"] += ["ambush"]
    play(game, "allies", HQ, "pass", "a-x", *choices, dice=dice)
    return game


def test_an_ambush_rolls_first_and_an_attacker_that_stands_still_attacks():
    game = ambushed("ambush", dice=[INF, INF, MISS, INF, MISS, MISS])
    assert (game.unit("a").figures, game.unit("x").figures) == (2, 3)

    game.run(end_turn, "allies", draws=["barrage", "dig-in"])
    assert game.part(Cards).hands == {"axis": ["barrage"], "allies": ["dig-in"]}


def test_an_attacker_that_an_ambush_drives_off_does_not_attack_though_still_adjacent():
    game = ambushed("ambush", "F6", dice=[FLAG, MISS, MISS])
    assert (game.unit("a").place, game.unit("x").place, game.unit("x").figures) == ("F6", "G5", 4)


@pytest.mark.parametrize("refuge", ["E6", "F6"])
def test_a_bombarding_gun_that_an_ambush_drives_back_has_no_second_shot(refuge):
    game = field(gun := ally("F5", "artillery"), target := axis("G5"))
    game.part(Cards).hands["axis"] += ["ambush"]
    play(game, "allies", "artillery-bombard", "pass", "a-x", "ambush", refuge, dice=[FLAG, MISS, MISS])
    assert (gun.place, target.figures, game.decisions[-1].kind) == (refuge, 4, "retreat")


def test_a_bombarding_gun_that_stands_its_ground_in_an_ambush_fires_twice():
    game = field(ally("F5", "artillery"), target := axis("G5"))
    game.part(Cards).hands["axis"] += ["ambush"]
    play(game, "allies", "artillery-bombard", "pass", "a-x", "ambush", "a-x", dice=[MISS] * 3 + [INF, MISS, MISS] * 2)
    assert target.figures == 2


def test_there_is_no_ambush_of_fire_from_a_distance():
    game = field(ally("E5"), axis("G5"))
    game.part(Cards).hands["axis"] += ["ambush"]
    play(game, "allies", HQ, "pass", "a-x", dice=[MISS, MISS])
    assert {decision.side for decision in game.decisions} == {"allies"}


def test_armour_assault_adds_a_die_in_close_assault_only_and_in_its_overrun():
    game = field(ally("A5", "armour"), axis("B5", figures=1), far := axis("D5", id="y"))
    play(game, "allies", "armour-assault", "pass", "a-x", "B5", "a-y", dice=[INF] * (4 + 3))
    assert far.figures == 1

    game = field(ally("A5", "armour"), axis("B5", figures=1), axis("C5", id="y"))
    play(game, "allies", "armour-assault", "pass", "a-x", "B5", "a-y", "pass", dice=[INF] * (4 + 4))
    assert "y" not in game.state.units


def test_artillery_bombard_battles_twice_or_moves_three():
    game = field(gun := ally("A5", "artillery"), target := axis("G5"))
    play(game, "allies", "artillery-bombard", "pass", "a-x", "a-x", dice=[INF, INF])
    assert target.figures == 2

    play(game, "allies", "artillery-bombard", "D5")
    assert (gun.place, target.figures) == ("D5", 2)


def test_behind_enemy_lines_moves_three_through_terrain_battles_with_a_die_more_and_moves_three():
    game = field(unit := ally("A5"), target := axis("E5"), terrain={"B5": "forest", "C5": "hedgerow"}, wire=["C5"])
    play(game, "allies", "behind-enemy-lines", "D5", "a-x", "A5", dice=[INF, INF, INF, MISS])
    assert (unit.place, target.figures) == ("A5", 1)


def test_behind_enemy_lines_crosses_no_river_and_battles_from_no_forest():
    unit = ally("A5")
    ways = reach(field(unit, terrain={"B5": "river", "A4": "forest"}), unit, "behind-enemy-lines")
    assert not {"B5", "D5"} & ways.keys()
    assert ways["A4"] is False


def test_close_assault_orders_infantry_and_armour_in_contact_with_a_die_more_but_not_in_the_overrun():
    others = ally("C4", "artillery", id="gun"), ally("A9", id="far")
    game = field(ally("A5", "armour"), axis("B5", figures=1), second := axis("C5", id="y"), *others)
    play(game, "allies", "close-assault", "a-x", "B5", "a-y", dice=[INF] * (4 + 3))
    assert (ordered(game), second.figures) == ({"a"}, 1)


def test_counter_attack_repeats_a_card_on_the_same_part_of_the_board():
    game = line_up()
    last_played(game, "axis", "attack-left")
    assert order_all_that_may(game, "allies", "counter-attack") == [0, 0, 3]


def test_counter_attack_keeps_an_infantry_assaults_section_and_can_itself_be_countered():
    game = line_up()
    game.add(axis("F1"))
    game.add(axis("C1", id="y"))
    last_played(game, "axis", "infantry-assault", "centre")
    assert order_all_that_may(game, "allies", "counter-attack") == [0, 5, 0]

    game.run(end_turn, "allies")
    order_all_that_may(game, "axis", "counter-attack")
    assert ordered(game) == {"x"}


@pytest.mark.parametrize(
    ("card", "told"),
    [("probe-left", "It repeats Probe Left, on the same part of the board."), ("move-out", "It repeats Move Out.")],
)
def test_counter_attack_speaks_of_a_section_only_if_the_card_had_one(card, told):
    game = field(ally("M9"), axis("A1"))
    last_played(game, "axis", card)
    play(game, "allies", "counter-attack", "pass")
    assert told in [event.text for event in game.events]


def test_dig_in_gives_four_infantry_sandbags_and_nothing_else():
    game = line_up()
    play(game, "allies", "dig-in", "A1", "A3", "G5", "L9")
    assert game.part(Works).sandbags == ["A1", "A3", "G5", "L9"]


def test_nobody_digs_in_twice_or_in_the_ocean():
    game = field(ally("A9"), ally("C5", id="dug"), ally("E5", id="b"), terrain={"A9": "ocean"}, sandbags=["C5"])
    assert asked(game, "allies", "dig-in") == {"b"}


def test_firefight_orders_units_out_of_contact_with_a_die_more_and_no_move():
    game = field(ally("A5"), ally("D5", id="engaged"), target := axis("C5"))
    play(game, "allies", "firefight", "a-x", dice=[INF] * 3)
    assert (ordered(game), target.figures) == ({"a"}, 1)


def test_infantry_assault_moves_two_and_battles_or_three():
    unit = ally("A5")
    ways = reach(field(unit), unit, "infantry-assault")
    assert (ways["C5"], ways["D5"], "E5" in ways) == (True, False, False)


@pytest.mark.parametrize(
    ("kind", "dice", "figures"),
    [
        ("infantry", [INF, STAR, GRENADE], 3),
        ("armour", [ARMOUR, STAR, STAR], 3),
        ("artillery", [INF, GRENADE, STAR], 2),
        ("infantry", [ARMOUR, FLAG, GRENADE], 1),
    ],
)
def test_medics_roll_a_die_per_card_restore_up_to_full_strength_and_then_order(kind, dice, figures):
    game = field(unit := ally("A5", kind, figures=1))
    play(game, "allies", "medics-and-mechanics", "a", *["pass"] * (figures > 1), dice=dice, others=["barrage"] * 2)
    assert (unit.figures, unit.ordered) == (figures, figures > 1)


def test_their_finest_hour_orders_by_symbol_or_star():
    def offered(*choices):
        game = field(ally("A9"), ally("C9", id="b"), ally("E9", "armour", id="tank"), ally("G9", "artillery", id="gun"))
        return asked(game, "allies", "their-finest-hour", *choices, dice=[INF, STAR, FLAG], others=["barrage"] * 2)

    assert offered() == {"a", "b", "tank", "gun"}
    assert offered("a") == {"b", "tank", "gun"}
    assert offered("gun") == {"a", "b"}


def test_their_finest_hour_adds_a_die_and_reshuffles():
    game = field(ally("A5"), target := axis("D5"))
    game.part(Cards).discards.append("barrage")
    play(game, "allies", "their-finest-hour", "pass", "a-x", dice=[INF, INF, INF])
    game.run(end_turn, "allies", draws=["barrage"])
    assert (target.figures, game.part(Cards).discards) == (2, [])
