"""`Scenario` and `Variant`: one declaration in the place of the hooks."""

import pickle
from pathlib import Path

import pytest

import areagame
from areagame.testing import check, position
from tests.core import toy
from tests.core.kit import future, refused

MINIMAL = Path(__file__).parents[2] / "examples" / "minimal.py"
DECLARED = """
import tomllib
import areagame as ag
from areagame.boards import AreaBoard
from ridge_rules import Cards, DATA, Ridge, Scout, areagame_result as result, deal, marches, set_up, volley

RIDGE = ag.Scenario(
    "ridge",
    "Scouts cross a ridge.",
    components=ag.Box(Ridge, tomllib.loads(DATA)),
    rules={"1": "Set up.", "2": "March.", "3": "Fire."},
    sides=["blue", ag.Side("red", scored=False)],
    board=AreaBoard,
    state=[Scout, Cards],
    setup=[ag.Phase("set-up", "Set-up", "1", set_up)],
    phases=[ag.Phase("marches", "Marches", "2", marches), ag.Phase("volley", "Volley", "3", volley)],
    victory=lambda components: result(components),
    secrets=deal,
)
WEAKEST = ag.Doctrine("aim", "3", [ag.least("the weakest", lambda pos, firer, scout: scout.strength)])
CRUEL = ag.Variant("cruel", "Volleys seek the weak.", of="ridge")
SHORT = ag.Variant("short", "Two turns.", of="ridge", components={"parameters": {"last-turn": 2}})
"""


@pytest.fixture
def ridge(tmp_path):
    (tmp_path / "ridge_rules.py").write_text(Path(toy.__file__).read_text())
    (tmp_path / "declared.py").write_text(DECLARED)
    return tmp_path / "declared.py"


def test_a_declaration_gives_the_game_that_its_hooks_would(ridge):
    assert future(areagame.new_game(ridge, 3)) == future(areagame.new_game(toy, 3))


def test_a_variant_brings_only_what_was_named_since_the_declaration_before_it(ridge):
    def first_priority(*variants):
        return position(ridge, variants=variants).rules.doctrines["aim"].priorities[0].name

    assert [first_priority(), first_priority("short"), first_priority("cruel", "short")] == [
        "on the ridge",
        "on the ridge",
        "the weakest",
    ]


def test_declared_plugins_pickle_and_reach_workers(ridge):
    game = areagame.new_game(ridge, 3, variants=["short"])
    assert future(pickle.loads(pickle.dumps(game))) == future(game)

    players = {"blue": "random", "red": "random"}
    studies = [areagame.simulate(ridge, 8, variants=["short"], players=players, workers=n) for n in (1, 2)]
    assert studies[0].rows() == studies[1].rows()


def test_a_missing_piece_is_named():
    with refused("bare", "needs `board`", kind=areagame.PluginError):
        areagame.new_game(areagame.Scenario("bare", "Nothing.", tables=[]))


SIDES, PHASES = 'sides=["crew"]', '[ag.Phase("row", "Rowing", "1", row)]'


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (SIDES, 'sides="crew"', "`sides` must be a list, not 'crew'"),
        (SIDES, 'sides=["crew", "crew"]', "`sides` must list each Side once"),
        ("board=HexBoard,", "", "needs `board`"),
        ("board=HexBoard", 'board="hex"', "`board` must be a board or its class"),
        ("board=HexBoard", "board=dict", "`board` must be a board or its class"),
        (PHASES, "row", "`phases` must be a list, not <function row"),
        (PHASES, "[row]", "which is not a Phase"),
        (PHASES, "[]", "at least one phase"),
        ('"1", row)', 'row, "1")', "and then a function"),
        ("Victory(5", 'Victory("5"', "number of the last turn"),
        (SIDES, f"{SIDES}, state=ag.Unit", "`state` must be a list of classes"),
        (SIDES, f'{SIDES}, version="2"', "version must be a whole number"),
        (SIDES, f'{SIDES}, players={{"standard": "random"}}', 'the player "standard" must be a function'),
        ("rules={", 'rules="rules.toml" or {', "`rules` gives 'rules.toml' as data"),
        ('("crew", "Across!") if', '("crow", "") if True or', 'the winner is "crow", which is no side'),
    ],
)
def test_a_slip_in_a_declaration_is_named_in_its_own_words(tmp_path, right, wrong, words):
    (tmp_path / "ferry.py").write_text(MINIMAL.read_text().replace(right, wrong))

    with refused(words, kind=areagame.PluginError):
        areagame.play(areagame.new_game(tmp_path / "ferry.py"), {"crew": lambda view: view.decision.options[0]})


def test_a_whole_game_takes_thirty_lines(tmp_path):
    assert len(MINIMAL.read_text().splitlines()) <= 30
    assert check(MINIMAL, games=3, saves=tmp_path).decisions == 15
