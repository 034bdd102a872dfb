"""Players' own scenario files."""

import copy
import csv
import json
import random
import re
import unicodedata

import pytest

import areagame
from areagame import AreagameError, Notice, PluginError
from areagame.testing import check
from areagame_memoir44 import Cards, Memoir, Troop, Works
from tests.memoir44.pieces import REAL, THREE_BRIDGES

pytestmark = pytest.mark.filterwarnings("ignore::areagame.Notice")

DOCUMENT = json.loads(THREE_BRIDGES.read_text(encoding="utf-8"))


@pytest.fixture
def edited(tmp_path):
    """Starts the sample with more hexes, and with values changed by their dotted paths."""

    def start(*hexes, **changes):
        document = copy.deepcopy(DOCUMENT)
        document["board"]["hexagons"] += hexes
        for path, value in changes.items():
            section, key = path.split(".")
            document[section][key] = value
        file = tmp_path / "mine.m44"
        file.write_text(json.dumps(document), encoding="utf-8")
        return areagame.new_game("memoir44", seed=1, rules=[file])

    return start


def at_a1(**layers):
    return {"row": 0, "col": 0, **layers}


def test_a_file_takes_the_raids_place(edited):
    game = edited()
    units = {unit.place: (unit.side, unit.kind, unit.figures) for unit in game.state.of_type(Troop)}

    assert (game.sides, game.decision.side, len(units)) == (("allies", "axis"), "allies", 17)
    assert units["J1"] == ("axis", "elite-armour", 4)
    assert (units["G7"], units["K7"]) == (("allies", "special-forces", 4), ("allies", "resistance", 3))
    assert [game.board.terrain(each) for each in ("A1", "C2", "B3", "F2", "F3", "A5", "G5")] == [
        "clear",
        "forest",
        "hedgerow",
        "hill",
        "town",
        "river",
        "bridge",
    ]
    assert (game.board.map.bunkers, game.board.map.hedgehogs) == ({"I3": "axis"}, ("J4",))
    assert game.state.part(Works) == Works(sandbags=["D4"], wire=["G4"])
    assert {side: len(hand) for side, hand in game.state.part(Cards).hands.items()} == {"allies": 5, "axis": 4}


def test_it_is_played_for_medals_with_none_of_the_raids_rules(edited):
    game = edited()
    result = areagame.play(game)

    assert result.scores[result.winner] == {"allies": 5, "axis": 4}[result.winner]
    assert max(int(event.rule.split(".")[0]) for event in game.events) <= 9


def test_200_turns_with_no_winner_are_a_draw(edited):
    def idle(view):
        return view.decision.options[-1]

    game = edited()
    result = areagame.play(game, dict.fromkeys(game.sides, idle))
    assert (result.winner, game.state.turn) == (None, 200)


def test_written_rules_are_shown_and_said_not_to_be_enforced(edited):
    with pytest.warns(Notice, match="Three Bridges.*not enforced"):
        game = edited()
    assert any("not enforced" in each.text and "may not fire" in each.text for each in game.view("axis").events)
    assert "written rules (not enforced)" in str(game.view("allies"))


def test_written_rules_keep_their_lines(edited):
    game = edited(**{"text.en": {"rules": "Take 5 cards\n\nYou move first"}})
    lines = [line.split() for line in str(game.view("allies")).splitlines()]
    assert lines.index(["You", "move", "first"]) == lines.index(["Special", "rules", "Take", "5", "cards"]) + 1


def test_a_files_text_stays_text(edited):
    game = edited(**{"text.en": {"name": "remove", "rules": "{0} {x} \x1b[2J \ud800 <b>"}})
    resumed = areagame.loads(game.dumps())
    assert resumed.events[0].text.endswith("{0} {x}  [2J   <b>")
    assert "remove" in resumed.view("axis").heading


def test_a_save_opens_without_the_file(edited, tmp_path):
    game = edited()
    areagame.advance(game, {"allies": "standard"})
    game.save(tmp_path / "save.toml")
    (tmp_path / "mine.m44").unlink()

    resumed = areagame.load(tmp_path / "save.toml")
    assert (resumed.sides, resumed.snapshot()) == (game.sides, game.snapshot())
    assert areagame.play(resumed) == areagame.play(game)


def test_a_study_plays_a_file():
    study = areagame.simulate("memoir44", games=2, seed=1, rules=[THREE_BRIDGES], workers=1)
    assert [set(result.scores) for result in study.results] == [{"allies", "axis"}] * 2


def test_either_side_may_sit_at_the_top(edited):
    game = edited(**{"game_info.side_player1": "ALLIES", "game_info.side_player2": "AXIS"})
    allies = game.view(None).components(Memoir).battle.armies["allies"]
    assert (allies.edge, allies.cards, allies.medals, game.decision.side) == ("top", 4, 4, "axis")


@pytest.mark.parametrize(
    ("face", "ground"),
    [("BEACH", ["clear", "beach", "ocean"]), ("WINTER", ["snow"] * 3), ("DESERT", ["desert"] * 3)],
)
def test_the_face_of_the_board(edited, face, ground):
    board = edited(**{"board.face": face}).board
    assert [board.terrain(place) for place in ("A4", "A7", "A8")] == ground


def test_a_medal_may_span_hexes_and_figures_may_be_text(edited):
    medal = {"name": "medal2", "group": ["B9", "a8"], "medal": {"permanent": True, "counts_for": 2, "nbr_hex": 2}}
    game = edited(
        at_a1(tags=[medal], terrain={"name": "hills", "behavior": "CLIFF"}, unit={"name": "infger", "nbr_units": "2"})
    )
    objective = game.view(None).components(Memoir).battle.objectives["objective-4"]

    assert (objective.hexes, objective.needs, objective.medals, objective.permanent) == (("A1", "B1", "A2"), 2, 2, True)
    assert (game.board.terrain("A1"), game.view(None).at("A1")[0].figures) == ("cliff", 2)


def test_a_permanent_medal_that_is_held_at_the_start_is_won(edited):
    game = edited(at_a1(tags=[{"name": "medal2", "medal": {"permanent": True}}], unit={"name": "infger"}))
    game.correct("units.inf10.place", "B1")
    assert (game.view(None).at("A1"), game.view(None).scores()["axis"]) == ([], 1)


def retyped(node, spell, key=""):
    """With every key and id spelled another way, and the prose as it was."""
    if isinstance(node, dict):
        prose = key == "en"
        return {spell(each): item if prose else retyped(item, spell, each) for each, item in node.items()}
    if isinstance(node, list):
        return node if key == "text" else [retyped(item, spell) for item in node]
    return spell(node) if isinstance(node, str) else node


def as_json(document):
    return json.dumps(document, ensure_ascii=False, indent="\t")


SAVED = {
    "BOM": lambda document: as_json(document).encode("utf-8-sig"),
    "CRLF": lambda document: as_json(document).replace("\n", "\r\n").encode(),
    "UTF-16": lambda document: as_json(document).encode("utf-16"),
    "UTF-16 big-endian": lambda document: ("\ufeff" + as_json(document)).encode("utf-16-be"),
    "Windows-1252": lambda document: as_json(document).encode("cp1252"),
    "accents apart": lambda document: unicodedata.normalize("NFD", as_json(document)).encode(),
    "hard spaces": lambda document: re.sub("[ \t]", "\xa0", as_json(document)).encode(),
    "a line break typed in prose": lambda document: as_json(document).replace("\\n", "\r\n").encode(),
    "capitals": lambda document: as_json(retyped(document, str.upper)).encode(),
    "small letters": lambda document: as_json(retyped(document, str.lower)).encode(),
    "spaces": lambda document: as_json(retyped(document, " {} ".format)).encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_same_game(tmp_path, saved):
    document, file = copy.deepcopy(DOCUMENT), tmp_path / "mine.m44"
    document["text"]["en"] |= {"name": "Bénouville", "rules": "L\u2019écluse \u2013 fermée.\nÜber die Brücke."}
    pieces = {
        "terrain": {"name": "hills", "behavior": "CLIFF"},
        "obstacle": {"name": "sand", "behavior": "SEAWALL", "side": "AXIS"},
        "unit": {"name": "infus", "behavior": "FRENCH_RESISTANCE"},
        "tags": [{"name": "medal2", "group": ["B9", "a8"]}],
    }
    document["board"]["hexagons"].append(at_a1(**pieces))
    boxes = []
    for raw in (json.dumps(document).encode(), saved(document)):
        file.write_bytes(raw)
        boxes.append(areagame.new_game("memoir44", seed=1, rules=[file]).view(None).components(Memoir))

    assert boxes[1] == boxes[0]
    assert boxes[1].battle.name == "“Bénouville”"


def test_prose_that_names_a_card_is_not_taken_for_a_leak(tmp_path):
    document, file = copy.deepcopy(DOCUMENT), tmp_path / "mine.m44"
    document["text"]["en"]["rules"] = "Probe Left, Probe Centre, Probe Right and Attack Centre order one unit more."
    document["game_info"] |= {"victory_player1": 1, "victory_player2": 1}
    file.write_text(json.dumps(document), encoding="utf-8")
    assert check("memoir44", rules=[file], games=2).faults == []


def test_one_message_names_the_file_and_all_that_we_lack(edited):
    hexes = [
        at_a1(terrain={"name": "volcano"}, unit={"name": "plnus"}, tags=[{"name": "tag9", "behavior": "BEACON"}]),
        {"row": 0, "col": 2, "rect_terrain": {"name": "ferry"}, "unit": {"name": "gunus", "badge": "badge99"}},
        {"row": 0, "col": 4, "terrain": {"name": "woods", "behavior": "ON_FIRE"}, "obstacle": {"name": "abatis"}},
    ]
    rules = {"game_info.options": {"air_rules": True}, "game_info.victory_conditions": [{"sudden_death": {}}]}
    with pytest.raises(AreagameError) as refusal:
        edited(*hexes, **rules, **{"board.type": "OVERLORD"})

    needs = ["volcano", "aircraft (plnus)", "BEACON", "ferry", "badge99", "ON_FIRE", "abatis", "air_rules"]
    assert [each for each in ["mine.m44", "Overlord", "sudden_death", *needs] if each not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("hexes", "changes", "cause"),
    [
        ([{"row": 0, "col": 1}], {}, "no hex at row 0, col 1"),
        ([{"row": 0, "col": 8, "unit": {"name": "vehus"}}], {}, "row 0, col 8 is listed twice"),
        ([at_a1(unit={"name": "infus", "nbr_units": 0})], {}, "nbr_units must be a whole number from 1 to 12"),
        ([], {"board.hexagons": []}, "no units for the allies or the axis"),
        ([], {"game_info.cards_player1": 21}, "cards_player1 must be a whole number from 1 to 20"),
        ([], {"game_info.side_player1": "ALLIES"}, "same side"),
        ([], {"game_info.victory_player2": None}, "victory_player2 is missing"),
        ([], {"text.en": {"rules": "x" * 10_001}}, "longer than 10,000 characters"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(edited, hexes, changes, cause):
    with pytest.raises(AreagameError, match=f"mine.m44: .*{cause}"):
        edited(*hexes, **changes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"board": ', "not valid JSON"),
        (" \n", "it is empty"),
        ("[]", "must be an object"),
        ('{"a": 1, "a": 2}', "given twice"),
        ("[" * 100_000, "nested too deeply|not valid JSON"),
        ("[0]" + " " * 1_000_000, "longer than 1,000,000"),
    ],
    ids=range(6),
)
def test_what_is_no_scenario_is_refused(tmp_path, text, cause):
    (file := tmp_path / "odd.M44").write_text(text, encoding="utf-8")
    with pytest.raises(AreagameError, match=cause):
        areagame.new_game("memoir44", rules=[file])


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def mangled(seed):
    chance, document = random.Random(seed), copy.deepcopy(DOCUMENT)
    odd = [
        None,
        True,
        -1,
        0,
        3,
        1.5,
        1e400,
        10**30,
        "",
        "7",
        "remove",
        "\ud800",
        "hills",
        "bridge",
        [],
        [[]],
        {},
        {"name": 1},
    ]
    keys = ["behavior", "side", "badge", "nbr_units", "medal", "group", "tags", "unit", "options", "rect_terrain"]
    for _ in range(chance.randint(1, 2)):
        node, key = chance.choice(list(slots(document)))
        value = copy.deepcopy(chance.choice([*odd, *chance.choice(DOCUMENT["board"]["hexagons"]).values()]))
        if chance.random() < 0.25:
            del node[key]
        else:
            node[chance.choice([key, chance.choice(keys)]) if isinstance(node, dict) else key] = value
    return json.dumps(document)


def test_a_mangled_file_either_plays_or_is_refused_by_name(tmp_path):
    file, refusals, played = tmp_path / "mangled.m44", [], 0
    for seed in range(150):
        file.write_text(mangled(seed), encoding="utf-8")
        try:
            game = areagame.new_game("memoir44", seed=seed, rules=[file])
        except AreagameError as error:
            refusals.append(error)
        else:
            areagame.advance(game, {game.decision.side: "standard"})
            played += 1

    assert played > 10
    assert len(refusals) > 50
    assert [error for error in refusals if isinstance(error, PluginError) or str(file) not in str(error)] == []


def expectations():
    if not REAL.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip(reason="the community's files are not here"))]
    rows = csv.DictReader((REAL / "expected.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["file"]) for row in rows]


@pytest.mark.parametrize("row", expectations())
def test_the_communitys_files(row):
    if row["board_type"] == "OVERLORD" or row["axis_units"] == "0":
        with pytest.raises(AreagameError, match=f"{row['file']}: it (needs .* Overlord|has no units)"):
            areagame.new_game("memoir44", rules=[REAL / row["file"]])
        return
    game = areagame.new_game("memoir44", seed=1, rules=[REAL / row["file"]])

    assert game.decision.side == row["first_side"].lower()
    for side, prefix in (("allies", "allied"), ("axis", "axis")):
        ashore = [unit for unit in game.state.units.values() if unit.side == side and unit.kind != "destroyer"]
        assert len(ashore) == int(row[f"{prefix}_units"])
        assert len(game.state.part(Cards).hands[side]) == int(row[f"{prefix}_cards"])
    armies = game.view(None).components(Memoir).battle.armies
    assert (armies["allies"].medals, armies["axis"].medals) == (int(row["allied_medals"]), int(row["axis_medals"]))
