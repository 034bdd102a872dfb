"""Each field of a scenario file is obeyed, refused by name, or known only to describe."""

import copy
import json
import warnings

import pytest

import areagame
from areagame import AreagameError, Notice
from areagame._draw import icons, terrain
from areagame_memoir44 import Memoir
from areagame_memoir44._m44.fields import WORDS
from tests.memoir44.pieces import REAL, THREE_BRIDGES

DOCUMENT = json.loads(THREE_BRIDGES.read_text(encoding="utf-8")) | {"text": {}}
SUDDEN_DEATH = {"group_sudden_death": {"side": "ALLIES", "number": 2, "group": ["A9", "B9", "a8"]}}


@pytest.fixture
def start(tmp_path):
    """Starts the sample, less its prose, with more fields in `game_info` and at the top."""

    def start(info=None, a1=None, hexes=(), board=None, variants=(), **top):
        document = copy.deepcopy(DOCUMENT) | top
        document["game_info"] |= info or {}
        document["board"]["hexagons"] += [{"row": 0, "col": 0, **a1}] if a1 else []
        document["board"] |= {"hexagons": [*document["board"]["hexagons"], *hexes], **(board or {})}
        (file := tmp_path / "mine.m44").write_text(json.dumps(document), encoding="utf-8")
        return areagame.new_game("memoir44", seed=1, rules=[file], variants=variants)

    return start


def box(game):
    return game.view(None).components(Memoir)


def idle(game):
    return areagame.play(game, dict.fromkeys(game.sides, lambda view: view.decision.options[-1]))


@pytest.mark.parametrize("info", [{"victory": {"condition": [SUDDEN_DEATH]}}, {"victory_conditions": [SUDDEN_DEATH]}])
def test_sudden_death_is_obeyed(start, info):
    game = start(info)
    assert "2 of A1, B1, A2" in str(game.view("axis"))
    first, second = [unit.id for unit in game.state.units.values() if unit.side == "allies"][:2]
    game.correct(f"units.{first}.place", "A1")
    game.correct(f"units.{second}.place", "A2")

    result = idle(game)
    assert (result.winner, game.state.turn, result.scores["allies"]) == ("allies", 1, 0)
    assert "holding 2 of A1, B1, A2" in result.reason
    assert areagame.loads(game.dumps()).result == result


@pytest.mark.parametrize("off", [False, 0, "false"])
def test_a_deck_that_is_not_reshuffled_ends_the_battle(start, off):
    with pytest.warns(Notice, match="no winner for when its deck runs out"):
        game = start({"options": {"deck_reshuffling": off}})
    result = idle(game)

    assert (result.winner, result.reason.startswith("The deck has run out.")) == (None, True)
    assert game.state.turn <= (60 - 5 - 4 + 1) // 2
    assert [event for event in game.events if event.kind == "shuffle"] == []


def test_at_vassieux_the_axis_wins_when_the_deck_runs_out(start):
    game = start({"deck_reshuffling": False}, meta_data={"scenario_id": "19"})
    assert idle(game).winner == "axis"


@pytest.mark.parametrize(("board", "size", "bombards"), [("STANDARD", 60, 2), ("BRKTHRU", 80, 3)])
def test_another_bombard_may_take_the_place_of_air_power(start, board, size, bombards):
    deck = box(start(board={"type": board}, options={"deck_name": "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"})).deck
    assert (len(deck), deck.count("air-power"), deck.count("artillery-bombard")) == (size, 0, bombards)


def test_a_piece_may_name_its_owner(start):
    board = start(
        a1={
            "terrain": {"name": "hills", "behavior": "HILL"},
            "rect_terrain": {"name": "bunker", "original_owner": "ALLIES"},
            "obstacle": {"name": "sand", "behavior": "SEAWALL", "original_owner": "AXIS"},
        }
    ).board
    assert (board.terrain("A1"), board.map.bunkers["A1"], board.map.sea_walls["A1"]) == ("hill", "allies", "axis")


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"info": {"turn_limit": 8}}, "game_info.turn_limit"),
        ({"info": {"weather": "fog"}}, "game_info.weather"),
        ({"info": {"options": {"armor_overrun": False}}}, "armor_overrun"),
        ({"info": {"options": {"deck_name": "WINTER"}}}, "deck_name WINTER"),
        ({"info": {"options": {"deck_reshuffling": "never"}}}, "deck_reshuffling must be true or false"),
        ({"info": {"deck_reshuffling": True, "options": {"deck_reshuffling": False}}}, "given twice"),
        ({"info": {"victory": {"turns": 8}}}, "game_info.victory.turns"),
        ({"info": {"victory": {"condition": [{"exit": {}}]}}}, "exit in game_info.victory.condition"),
        ({"info": {"victory_conditions": [{"standard": {"kills": False}}]}}, "standard.kills"),
        ({"info": {"victory_conditions": [{"group_sudden_death": {"group": ["A9"]}}]}}, "side is missing"),
        ({"options": {"air_sorties": "ALLIES"}}, "air_sorties"),
        ({"reinforcements": [{"turn": 3}]}, "reinforcements"),
        ({"equipment_packs": {"allies_pack": [{"image": {"feature": "AIR_SORTIE"}}]}}, "AIR_SORTIE"),
        ({"equipment_packs": {"axis_pack": [{"image": {"badge": "BADGE4"}, "compulsory": False}]}}, "not compulsory"),
        ({"a1": {"unit": {"name": "infus", "can_retreat": False}}}, "can_retreat on infus"),
    ],
)
def test_a_field_that_may_bear_on_play_is_refused_by_name(start, fields, name):
    with pytest.raises(AreagameError, match=f"mine.m44: .*{name}"):
        start(**fields)


def test_fields_that_only_describe_change_nothing(start):
    info = {"front": "WESTERN", "operationID": "19", "expert_mode": 0, "victory": [], "comment": "Mine"}
    with warnings.catch_warnings(action="error"):
        described = start(
            info | {"options": {"blitz_rules": False, "deck_reshuffling": True}},
            meta_data={"status": "PRIVATE", "anything": 1},
            packs={"terrain": 1},
            equipment_packs={"axis_pack": [{"image": {"weapon": "WEAPON_ARMOR", "badge": "BADGE4"}}], "base_cost": 2},
        )
    assert box(described) == box(start())


def test_unknown_text_is_named_and_the_file_still_plays(start):
    with pytest.warns(Notice, match="not used: printed_by, game_info.expert, text.errata"):
        game = start({"expert": True}, printed_by="the club", text={"en": {"errata": "None yet"}})
    assert box(game) == box(start())


@pytest.mark.skipif(not REAL.is_dir(), reason="the community's files are not here")
@pytest.mark.filterwarnings("ignore::areagame.Notice")
def test_toulon_and_vassieux_are_played_as_their_prose_says():
    toulon, vassieux = (
        areagame.new_game("memoir44", rules=[REAL / "battles" / name]) for name in ("23-Toulon.m44", "19-Vassieux.m44")
    )
    town = box(toulon).battle.objectives["sudden-death-1"]
    assert (town.side, town.needs, {toulon.board.terrain(each) for each in town.hexes}) == ("allies", 3, {"town"})
    assert box(vassieux).battle.empty_deck == "axis"


# The expansions' vocabulary. The sample is of 1944.


@pytest.mark.parametrize(
    ("unit", "year", "kind", "traits"),
    [
        ({"name": "infjp"}, 1944, "infantry", ("japanese",)),
        ({"name": "tankjp"}, 1944, "armour", ()),
        ({"name": "infbrit", "badge": "badge26"}, 1944, "sniper", ()),
        ({"name": "gunbrit", "badge": "badge35"}, 1944, "mobile-artillery", ("commonwealth",)),
        ({"name": "inf2ru", "badge": "badge28"}, 1944, "engineers", ()),
        ({"name": "infger", "badge": "badge38"}, 1944, "infantry", ("italian",)),
        ({"name": "infus", "badge": "badge37"}, 1943, "anti-tank-gun", ()),
        ({"name": "infus", "badge": "badge45"}, 1942, "machine-gun", ("early-weapon",)),
        ({"name": "infus", "badge": "badge41"}, 1942, "early-mortar", ()),
        ({"name": "tank2ger", "nbr_units": "1", "equipment": "wittmann"}, 1944, "tiger", ("ace",)),
        (
            {"name": "tank2us", "nbr_units": 1, "behavior": "ELITE_ARMOR_MOVE_TWO"},
            1944,
            "elite-armour",
            ("slow-armour",),
        ),
        ({"name": "inf2us", "nbr_units": 3}, 1944, "resistance", ()),
        ({"name": "vehger"}, 1944, "trucks", ()),
    ],
)
def test_what_figures_badges_and_the_year_make_of_a_unit(start, unit, year, kind, traits):
    (found,) = start({"date_begin": f"{year}-06-06", "country_player2": "FR"}, a1={"unit": unit}).view(None).at("A1")
    assert (found.kind, found.traits) == (kind, traits)


@pytest.mark.parametrize(
    ("tile", "turned", "sides"),
    [
        ("road", 2, {"north-east", "south-west"}),
        ("wroadcurve", 1, {"north-east", "south-east"}),
        ("roadFL", 1, {"east", "north-east", "west"}),
        ("droadFR", 3, {"north-east", "north-west", "south-east"}),
        ("roadY", 1, {"east", "north-west", "south-west"}),
        ("railcurve", 6, {"east", "south-west"}),
    ],
)
def test_a_ways_sides_follow_its_orientation(start, tile, turned, sides):
    assert set(start(a1={"terrain": {"name": tile, "orientation": turned}}).board.map.links["A1"]) == sides


def test_every_name_in_the_vocabulary_stands_for_something(start):
    known = box(start())
    terrains = {*WORDS["tiles"], *WORDS["crossings"], *WORDS["features"]}
    terrains |= {id for marks in WORDS["marks"].values() for id in marks.values()}
    kinds = {
        *WORDS["vessels"],
        *WORDS["kinds"].values(),
        *(id for each in WORDS["badges"].values() for id in each.values()),
    }
    assert terrains - set(known.board.terrains) == kinds - set(known.troops) == set()
    assert {id for ids in WORDS["traits"].values() for id in ids} <= set(known.traits)
    assert [
        id for id in terrains - {*WORDS["features"], *WORDS["marks"]["any"].values()} if not terrain.known(id)
    ] == []
    assert [troops.icon for troops in known.troops.values() if not icons.known(troops.icon)] == []


@pytest.mark.parametrize(
    ("options", "variant"),
    [
        ({"night_visibility_rules": True}, "night"),
        ({"gung_ho": 1}, "gung-ho"),
        ({"russian_commissar_rule": "ALLIES"}, "commissar"),
        ({"blitz_rules": "true"}, "blitz"),
        ({"partial_blitz_rules": "AXIS"}, "slow-axis-armour"),
        ({"italy_royal_army": True}, "italian-army"),
    ],
)
def test_an_option_is_the_same_as_its_variant_and_the_briefing_lists_it(start, options, variant):
    game = start({"options": options})
    assert box(game).special == box(start(variants=[variant])).special != box(start()).special
    assert game.rules.guide.briefing["Special rules in force"]
    assert "Special rules in force" not in start().rules.guide.briefing


def test_the_player_is_told_of_a_rule_that_only_the_prose_has(start):
    with pytest.warns(Notice) as told:
        start({"options": {"gung_ho": True}}, text={"en": {"rules": "Night Attacks and Gung-Ho are in effect."}})
    first, second = (str(each.message) for each in told)
    assert ("switch on: gung-ho" in first, "may hold others" in first, 'variant "night"' in second) == (True,) * 3


@pytest.mark.parametrize(
    ("prose", "notice"),
    [
        ("Kills give the Axis player no medals.", "no-axis-kill-medals"),
        ("The Allied player wins if, and only if, 3 units exit.", "no-allied-kill-medals"),
        ("Air Rules are in effect.", "played without them"),
        ("Each bridge is a Permanent Medal Objective.", "count only while they are held"),
    ],
)
def test_the_player_is_told_where_the_prose_changes_how_a_battle_is_won(start, prose, notice):
    with pytest.warns(Notice) as told:
        start(text={"en": {"victory": prose}})
    assert [notice in str(each.message) for each in told] == [False, True]


def test_an_editors_bare_markers(start):
    far_arrow = {"row": 0, "col": 6, "tags": [{"name": "tag5"}]}
    with pytest.warns(Notice, match="allied-exits"):
        game = start(a1={"tags": [{"name": "tag3"}, {"name": "tag5"}]}, hexes=[far_arrow])
    assert (box(game).special.mines, set(game.board.map.arrows)) == ({"A1": "axis"}, {"A1", "B1", "C1", "D1"})


def test_a_breakthrough_board_has_its_own_beach_deck_and_names(start):
    exit = {"name": "tag5", "behavior": "EXIT_MARKER", "side": "AXIS", "group": ["B17", "a16"]}
    game = start(a1={"tags": [exit]}, board={"type": "BRKTHRU", "face": "BEACH"})
    assert [game.board.terrain(f"A{row}") for row in (11, 12, 14, 15, 17)] == [
        "clear",
        "beach",
        "beach",
        "ocean",
        "ocean",
    ]
    assert (len(game.board.places), len(box(game).deck), box(game).special.axis.exits) == (213, 80, ("A1", "B1", "A2"))


def test_a_river_may_be_closed_by_side_and_arm(start):
    ford = {"name": "river", "behavior": "FORD", "properties": {"isImpassable": {"AXIS": True, "ALLIES": [2, 3]}}}
    special = box(start(a1={"terrain": ford})).special
    assert (len(special.axis.barred["A1"]), special.allies.barred) == (3, {"A1": ("armour", "artillery")})


@pytest.mark.parametrize(
    ("medal", "claims"),
    [
        ({}, {"allies": "enough", "axis": "enough"}),
        ({"majority": True}, {"allies": "majority", "axis": "majority"}),
        ({"sole_control": True, "side": "AXIS"}, {"axis": "sole"}),
        ({"any_hex": True, "side": "ALLIES"}, {"allies": "enough", "axis": "denied"}),
    ],
)
def test_a_medal_for_either_side(start, medal, claims):
    objectives = box(start(a1={"tags": [{"name": "medal0", "medal": medal}]})).battle.objectives.values()
    assert {each.side: each.hold for each in objectives if each.hexes == ("A1",)} == claims
