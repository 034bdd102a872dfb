"""Each field of a scenario file is obeyed, refused by name, or known only to describe."""

import copy
import json
import warnings

import pytest

import areagame
from areagame import AreagameError, Notice
from areagame_memoir44 import Memoir
from tests.memoir44.pieces import REAL, THREE_BRIDGES

DOCUMENT = json.loads(THREE_BRIDGES.read_text(encoding="utf-8")) | {"text": {}}
SUDDEN_DEATH = {"group_sudden_death": {"side": "ALLIES", "number": 2, "group": ["A9", "B9", "a8"]}}


@pytest.fixture
def start(tmp_path):
    """Starts the sample, less its prose, with more fields in `game_info` and at the top."""

    def start(info=None, a1=None, **top):
        document = copy.deepcopy(DOCUMENT) | top
        document["game_info"] |= info or {}
        document["board"]["hexagons"] += [{"row": 0, "col": 0, **a1}] if a1 else []
        (file := tmp_path / "mine.m44").write_text(json.dumps(document), encoding="utf-8")
        return areagame.new_game("memoir44", seed=1, rules=[file])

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


def test_a_second_bombard_may_take_the_place_of_air_power(start):
    deck = box(start(options={"deck_name": "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"})).deck
    assert (len(deck), deck.count("air-power"), deck.count("artillery-bombard")) == (60, 0, 2)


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
