import enum
import tomllib

import pytest
from attrs import field, frozen

import areagame
from areagame import Box, Table
from areagame.testing import position
from tests.core import toy
from tests.core.kit import future, marching, refused, scenario, variant


@pytest.fixture
def house(tmp_path):
    def write(text, encoding="utf-8", name="house.toml"):
        (tmp_path / name).write_bytes(text.encode(encoding) if isinstance(text, str) else text)
        return tmp_path / name

    return write


def moves(game):
    return [option.id for option in game.decision.options]


def test_a_file_holds_only_what_it_changes_and_leaves_other_games_alone(house):
    units = marching(rules=[house("scouts.ann.strength = 5")]).state.units

    assert (units["ann"].name, units["ann"].strength, units["bob"].strength) == ("Ann", 5, 2)
    assert marching().state.units["ann"].strength == 3


def test_an_empty_file_changes_nothing(house):
    assert future(marching(rules=[house("")])) == future(marching())


def test_later_files_hold_and_house_rules_come_after_variants(house):
    weak = variant(components=Box(None, {"scouts": {"ann": {"strength": 1}, "bob": {"strength": 1}}}))
    rules = [house("scouts.ann.strength = 5"), {"scouts": {"ann": {"strength": 4}}}]
    units = marching(variants=[weak], rules=rules).state.units

    assert (units["ann"].strength, units["bob"].strength) == (4, 1)


def test_a_file_adds_and_removes_units(house):
    rules = house('[scouts]\nann = "remove"\ncy = { name = "Cy", strength = 1, at = "ford" }')

    assert list(marching(rules=[rules]).state.units) == ["bob", "cy", "picket"]


def test_a_file_adds_an_area_and_a_line_and_removes_a_line_named_from_either_end(house):
    rules = house(
        '[board]\nlines = { camp-old-mill = "path", wood-camp = "remove" }\nareas.old-mill = { x = 0, y = 90 }'
    )

    assert moves(marching(rules=[rules])) == ["ford", "old-mill", "pass"]


def test_a_removed_area_takes_its_lines_along(house):
    game = marching(rules=[house('board.areas.ford = "remove"')])

    assert [line[:2] for line in game.board.lines] == [("camp", "wood"), ("wood", "ridge")]


def test_replace_puts_a_whole_section_in_the_place_of_ours(house):
    rules = house('[scouts]\nreplace = true\nbob = { name = "Robert", strength = 1, at = "camp" }')

    assert [unit.name for unit in marching(rules=[rules]).state.units.values()] == ["Robert", "Picket"]


def test_below_a_replace_keys_are_still_matched_loosely_but_nothing_of_ours_is_kept():
    rules = {"replace": True} | tomllib.loads(toy.DATA.replace('wood = { name = "Wood", ', "WOOD = { "))

    assert marching(rules=[rules]).decision.options[0].label == "Go to wood: from camp"


@pytest.mark.parametrize(
    ("change", "chance"),
    [
        ('rows = { "2-5" = "miss" }', 0),
        ('rows = { "2-5" = "miss", source = "house" }', 0),
        ('rows = { "2-7" = "hit", "8-12" = "miss" }', 21 / 36),
        ('dice = "d4"\nrows = { 1 = "hit", 2-4 = "miss" }', 1 / 4),
        ('modifiers.dusk = -4\nrows = { "-3--1" = "hit", "0-12" = "miss" }', 3 / 36),
    ],
)
def test_a_file_changes_a_table(house, change, chance):
    odds = position(toy, rules=[house(f"[tables.volley]\n{change}")]).odds(toy.VOLLEY)

    assert float(odds.get("hit", 0)) == chance


class Fate(enum.StrEnum):
    STAY = "stay"
    REMOVE = "remove"


@frozen
class Fates:
    fates: dict[str, Fate] = field(factory=dict)


def test_remove_is_a_plain_value_where_a_game_uses_that_word():
    table = Table("fate", str)
    data = {"fates": {"ann": "remove"}, "tables": {"fate": {"rule": "3", "dice": "1d6", "rows": {"1-6": "remove"}}}}
    ridge = position(toy, variants=[variant(components=Box(Fates, data), tables=[table])])

    assert (ridge.components(Fates).fates, ridge.odds(table)) == ({"ann": Fate.REMOVE}, {"remove": 1})


CLEAN = """\
# Règles de la maison
[parameters]
last-turn = 4
[scouts]
"andré" = { name = "André", strength = 4, at = "ford" }
[scouts.bob]
strength = 5
[board.areas.ford]
through = true
[board.lines]
camp-ridge = "path"
[tables.volley]
modifiers = { dusk = -1 }
[tables.volley.rows]
"2-6" = "hit"
"7-12" = "miss"
"""
RETYPED = [
    ("\n", "\r\n"),
    ("\n", "\r"),
    ("\n", "  \n\n\t"),
    (" = ", "\u00a0=\u00a0"),
    ("[parameters]", "[ Parameters ]"),
    ("last-turn", "LAST_TURN"),
    ("last-turn", "last turn"),
    ("last-turn", "last\u2013turn"),
    ("scouts.bob", "scouts.Bob"),
    ('"andré"', "andré"),
    ('"André"', "\u201cAndré\u201d"),
    ('"ford"', '" Ford "'),
    ("strength = 5", 'strength = "5"'),
    ("strength = 5", "strength = 5.0"),
    ("true", "True"),
    ("camp-ridge", '"Ridge \u2013 Camp"'),
    ('"path"', '"PATH"'),
    ("[board.lines]", '[board.line-kinds.path]\nmovers = ["Foot"]\n[board.lines]'),
    ("= -1", "= \u20131"),
    ('"2-6"', '"2\u20136"'),
    ('"2-6"', "2\u20136"),
    ('"2-6"', "2 - 6"),
    ('"hit"', '"Hit"'),
]


@pytest.mark.parametrize(("old", "new"), RETYPED)
def test_a_file_as_people_type_and_save_it_gives_the_same_game(house, old, new):
    assert old in CLEAN
    clean = future(marching(rules=[tomllib.loads(CLEAN)]))

    for encoding in ("utf-8-sig", "utf-16", "mac-roman" if new == "\r" else "cp1252"):
        assert future(marching(rules=[house(CLEAN.replace(old, new), encoding)])) == clean


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        *((name, "utf-8 utf-16 cp1252") for name in ("É", "£5", "½ \u00d7 3°", "Ærø ÅÄÖ", "Sainte-Mère-Église")),
        *((name, "utf-8 utf-16") for name in ("→ ★ ✓", "抠救瓣涤抠救瓣涤", "Łódź")),
    ],
)
def test_a_short_file_is_never_garbled(house, name, encodings):
    for encoding in encodings.split():
        for comment in ("", "# coding: cp1252\n"):
            rules = house(f'{comment}scouts.ann.name = "{name}"', encoding)
            assert marching(rules=[rules]).state.units["ann"].name == name


def test_mending_a_slip_leaves_texts_and_comments_as_they_are(house):
    name = "\u201cAnn\u201d of 4\u20136\u00a0Troop = True # 1"
    rules = house(
        f"# it's \u201cmine\nparameters.last turn = 2\nscouts.ann.name = '{name}'\nscouts.bob.name = \"{name}\""
    )

    assert [unit.name for unit in marching(rules=[rules]).state.units.values()][:2] == [name, name]


REFUSALS = {
    "6 = 1\n6.1 = 2": 'A key with a dot needs quotes: "6.1".',
    "paramters.last-turn = 3": 'paramters: there is no such key. Did you mean "parameters"?',
    "scouts.ann.strenght = 3": 'scouts.ann.strenght: there is no such key. Did you mean "strength"?',
    "scouts.anne.strength = 3": 'scouts.anne: it lacks name, at. If it is not meant to be new: Did you mean "ann"?',
    'scouts.anne = "remove"': 'scouts.anne: there is nothing of that name to remove. Did you mean "ann"?',
    'scouts.ann.name = "remove"': "scouts.ann: it lacks name.",
    "scouts.ann.strength = -1": "scouts.ann.strength: it must be at least 1, not -1.",
    "scouts.ann.strength = 2.5": "scouts.ann.strength: it must be a whole number, not 2.5.",
    "scouts.ann.strength = true": "scouts.ann.strength: it must be a whole number, not true.",
    "scouts.ann.strength = nan": "scouts.ann.strength: nan is not",
    "scouts.ann.name = 1942-03-28": "scouts.ann.name: 1942-03-28 is not text",
    'scouts.ann.at = "cmap"': 'scouts.ann.at: there is no "cmap" in board.areas. Did you mean "camp"?',
    "scouts.ann.strength = 3\nscouts.Ann.strength = 4": "scouts.ann: it is given twice",
    'scouts."" = { name = "X", strength = 1, at = "camp" }': "scouts: it has a key with no name.",
    'scouts.source = "histry"': 'scouts.source: "histry" is not a source. Did you mean "history"?',
    "board = 3": "board: it must be a table, not 3.",
    "[[scouts]]": "scouts: it must be a table, not a list.",
    'board.areas.camp = "remove"': 'scouts.ann.at: there is no "camp" in board.areas.',
    'board.lines.camp-rigde = "path"': 'board.lines.camp-rigde: there is no area "rigde". Did you mean "ridge"?',
    'board = { areas.ford = "remove", lines.camp-ford = "path" }': 'board.lines.camp-ford: there is no area "ford".',
    'board.lines.camp-ridge = "pth"': 'board.lines.camp-ridge: there is no line kind "pth". Did you mean "path"?',
    'board.lines = { camp-wood = "path", wood-camp = "remove" }': "board.lines.camp-wood: it is given twice",
    'tables.voley.dice = "1d6"': 'tables.voley: ridge has no such table. Did you mean "volley"?',
    'tables.volley = "remove"': "tables.volley: ridge rolls on this table",
    'tables.volley.rows = { 2-3 = "hit", 5-12 = "miss" }': "no row covers a roll of 4. The rows must cover 2 to 12",
    'tables.volley.rows = { 2-6 = "hit", 6-12 = "miss" }': "tables.volley.rows: two rows cover a roll of 6.",
    'tables.volley.rows = { 12-2 = "hit" }': "tables.volley.rows.12-2: a row is a total",
    'tables.volley.rows.2-5 = "hits"': 'tables.volley.rows.2-5: "hits" is not allowed here. Did you mean "hit"?',
    'tables.volley.dice = "3d6"': "tables.volley.rows: no row covers a roll of 13.",
    'tables.volley.dice = "two"': 'tables.volley.dice: "two" does not name dice.',
    "[scouts.ann]\nname = Ann": "(at line 2, column 8). The line reads: 'name = Ann'",
    "[scouts.ann]\nstrength = 1 2": "The line reads: 'strength = 1 2'",
}


@pytest.mark.parametrize("text", REFUSALS)
def test_anything_else_is_refused_with_the_file_the_key_the_cause_and_the_nearest_name(house, text):
    with refused("house.toml", REFUSALS[text]):
        areagame.new_game(toy, rules=[house(text)])


def test_the_file_that_is_blamed_is_the_one_at_fault(house):
    rules = [house("scouts.ann.strength = 9", name="bad.toml"), house("scouts.bob.strength = 1", name="good.toml")]
    with refused("bad.toml") as caught:
        areagame.new_game(toy, rules=rules)

    assert "good.toml" not in str(caught.value)


def test_changes_that_a_hook_cannot_work_with_are_blamed_on_their_file(house):
    fussy = scenario(sides=lambda components: components(toy.Ridge).scouts["ann"] and toy.areagame_sides())
    with refused("house.toml", "cannot be set up with these changes", "'ann'"):
        areagame.new_game(fussy, rules=[house('scouts.ann = "remove"')])


def test_a_folder_stands_for_its_files_in_the_order_of_their_names(house, tmp_path):
    house("scouts.ann.strength = 5", name="b.toml")
    house("scouts.ann.strength = 4\nscouts.bob.strength = 4", name="a.toml")
    units = marching(rules=[tmp_path]).state.units

    assert (units["ann"].strength, units["bob"].strength) == (5, 4)


def test_what_is_no_text_file_is_refused(house, tmp_path):
    (tmp_path / "empty").mkdir()
    for path, words in [
        (tmp_path / "absent.toml", "absent.toml: cannot read it"),
        (tmp_path / "empty", "holds no .toml file"),
        (house(bytes(range(256)) * 4), "house.toml: it is not"),
        (3, "a path or a mapping"),
        ({"scouts": {"ann": {"name": None}}}, "scouts.ann.name: None is not"),
        ({"scouts": {"ann": {"name": "\ud800"}}}, "scouts.ann.name"),
    ]:
        with refused(words):
            areagame.new_game(toy, rules=[path])


LIMITS = {
    "size": (lambda: "#" * 16_000_001, "16 MB"),
    "values": (lambda: f"a = [{'1,' * 2_000_001}]", "1,000,000 values"),
    "brackets": (lambda: f"a = {'[' * 5000}{']' * 5000}", "24 levels"),
    "a few brackets": (lambda: f"a = {'[' * 25}{']' * 25}", "24 levels"),
    "dots": (lambda: f"{'a.' * 100_000}a = 1", "24 levels"),
    "dots and a slip": (lambda: f"{'é.' * 100_000}a = 1", "24 levels"),
    "key": (lambda: f'board.lines.{"a-" * 100_000}a = "path"', "200 characters"),
    "dice": (lambda: 'tables.volley.dice = "21d6"', "1 to 20 dice"),
    "sides": (lambda: 'tables.volley.dice = "1d101"', "2 to 100 sides"),
    "number": (lambda: "board.areas.camp.x = 1000001", "at most 1,000,000"),
    "digits": (lambda: f"board.areas.camp.x = {'9' * 30}", "too large"),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_file_past_a_limit_is_refused_with_the_limit(house, limit):
    text, words = LIMITS[limit]
    with refused("house.toml", words) as caught:
        areagame.new_game(toy, rules=[house(text())])

    assert len(str(caught.value)) < 500


def test_a_mapping_that_holds_itself_is_refused():
    loop = {}
    loop["scouts"] = loop
    with refused("24 levels"):
        areagame.new_game(toy, rules=[loop])
