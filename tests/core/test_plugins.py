"""The hooks, and what an author is told about a mistake."""

import os
import pickle
import re
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

import attrs
import pytest
from attrs import define, field, frozen, make_class

import areagame
import areagame.testing
from areagame import (
    About,
    Box,
    Display,
    Doctrine,
    Phase,
    PluginError,
    Reader,
    Secret,
    Sheet,
    Side,
    Table,
    Unit,
    Victory,
    hookimpl,
    hookspecs,
    wrap,
)
from areagame._plugins import finding as plugins
from areagame._plugins.assembly import build
from areagame._plugins.recipe import recipe_for
from areagame.boards import AreaBoard
from areagame.testing import position
from tests.core import toy
from tests.core.kit import future, marching, phase, plugin, refused, returning, scenario, texts, variant, wander

HOOKS = [name.removeprefix("areagame_") for name in vars(hookspecs) if name.startswith("areagame_")]
NOTHING = phase(lambda ctx: None)


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_is_given_by_a_test(hook):
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))

    assert re.search(rf"(variant|scenario|plugin)\([^\n]*\b{hook}=", tests)


@pytest.mark.parametrize("hook", [hook for hook in HOOKS if hook not in ("migrations", "readers")])
@pytest.mark.parametrize(("answer", "words"), [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: 7, "")])
def test_a_hook_that_fails_or_returns_nonsense_is_named_with_its_plugin(hook, answer, words):
    with refused(f"areagame_{hook}", words, "fog" if hook != "about" else "", kind=PluginError):
        areagame.new_game(toy, variants=[variant(**{hook: answer})])


@frozen
class Mist:
    depth: int


@frozen
class Weather:
    mist: Mist


@define
class Damp:
    turns: int = 0


def test_a_variant_brings_its_own_components_and_state_and_changes_the_scenarios():
    def thickens(ctx):
        ctx.part(Damp).turns += ctx.components(Weather).mist.depth

    data = {"mist": {"depth": 2}, "parameters": {"last-turn": 2}}
    fog = variant(components=Box(Weather, data), state={"damp": Damp}, phases=[phase(thickens)])
    game = wander(marching(variants=[fog], rules=[{"mist": {"depth": 5}}]))

    assert (game.variants, game.snapshot()["parts"]["damp"]) == (("fog",), {"turns": 10})


def test_a_variant_replaces_the_sides_the_board_and_the_result():
    board = AreaBoard(position(toy).components(toy.Ridge).board)
    victory = Victory(1, lambda pos: (), lambda pos, scores: ("green", "Green."))
    game = marching(variants=[variant(sides=[Side("blue"), Side("red"), Side("green")], board=board, result=victory)])

    assert (game.sides, game.board) == (("blue", "red", "green"), board)
    assert wander(game).result.winner == "green"


def test_a_variants_sheets_and_bots_are_added_and_its_clock_replaces():
    def showing(word):
        display = Display(clock=lambda pos: word, sheets=lambda pos: [Sheet(word, (), ())])
        return variant(word, display=display, players={word: lambda view: "pass"})

    game = marching(variants=[showing("dusk"), showing("dawn")])
    view = game.view("blue")

    assert (view.heading, [sheet.title for sheet in view.sheets()]) == ("Turn 1 of 6, dawn, Marches", ["dusk", "dawn"])
    assert areagame.play(game, players={"blue": "dusk"}).scores == {"blue": 0}


def test_a_variant_deals_its_own_secrets_after_the_scenarios():
    def deal(ctx, side):
        ctx.unit("picket").place = "ridge"

    game = marching(variants=[variant(secrets=returning(deal))])

    assert game.view("blue").imagine(1).state.units["picket"].place == "ridge"


def test_the_rule_index_quotes_the_values_in_use():
    fog = variant(rules={"4": "Fog: {tables.volley.rows}."})
    index = position(toy, variants=[fog], rules=[{"parameters": {"last-turn": 9}}]).rules.index

    assert (index["1"], index["4"]) == ("Set up for 9 turns.", "Fog: 2-5: hit, 6-12: miss.")


def test_a_reader_turns_its_kind_of_file_into_house_rules(tmp_path):
    def read(text):
        if not text.strip().isdigit():
            raise areagame.AreagameError("it must hold a number.")
        return {"parameters": {"last-turn": int(text)}}

    fog, path = variant(readers=[Reader(".turns", read)]), tmp_path / "short.TURNS"
    path.write_text("2\r\n", encoding="utf-16")
    assert wander(marching(variants=[fog], rules=[path])).state.turn == 2

    path.write_text("two")
    with refused("short.TURNS: it must hold a number."):
        marching(variants=[fog], rules=[path])


def part(kind, default=None):
    return {"odd": make_class("Odd", {"value": field(type=kind, default=default)})}


class Undecorated(Unit):
    pass


@frozen
class River:
    source: str


@frozen
class Waters:
    rivers: dict[str, River]


MISTAKES = {
    'areagame_phase is not a hook. Did you mean "areagame_phases"?': variant(phase=[]),
    "ctx": variant(phases=lambda ctx: []),
    'no phase "voley". Did you mean "volley"?': variant(phases=[NOTHING.instead_of("voley")]),
    'already a phase "volley"': variant(phases=[phase(print, "volley")]),
    "which is not a Phase": variant(phases=[toy.volley]),
    'already a table "volley"': variant(tables=[attrs.evolve(toy.VOLLEY)]),
    'no table "voley". Did you mean "volley"?': variant(modifiers=[Table("voley", int).modifier("fog", max)]),
    'no doctrine "aims" to replace. Did you mean "aim"?': variant(doctrines=[Doctrine("aims", "3", [])]),
    "volley is not a procedure": variant(procedures=lambda: [wrap(toy.volley, print)]),
    'tag "cards"': variant(state={"cards": Damp}),
    "Undecorated needs the decorator": variant(state={"odd": Undecorated}),
    "Odd.value: set cannot be in the state": variant(state=part(set[str])),
    "Odd.value: Scout is a unit: keep its id": variant(state=part(toy.Scout | None)),
    "Odd.value: the keys of a dict": variant(state=part(dict[tuple[int, int], str])),
    "Odd.value: a Secret must be": variant(state=part(Annotated[int, Secret("red")])),
    "Odd.value: its default is shared. Use field(factory=list).": variant(state=part(list[str], [])),
    "areagame_doctrines must return a list": variant(doctrines=toy.AIM),
    "depth": variant(state={"mist": Mist}),
    "needs quotes": variant(rules={"4": {"1": "Fog."}}),
    'section "parameters"': variant(components=Box(toy.Ridge)),
    'River has a field "source"': variant(components=Box(Waters)),
    "Mist is not a class that areagame_components gave": variant(phases=lambda components: components(Mist)),
}


@pytest.mark.parametrize("words", MISTAKES)
def test_an_authors_mistake_names_the_plugin_and_the_cause(words):
    with refused("The plugin fog", words, kind=PluginError):
        areagame.new_game(toy, variants=[MISTAKES[words]])


@pytest.mark.parametrize("hook", ["about", "sides", "board", "phases", "result", "secrets"])
def test_a_scenario_that_lacks_a_hook_is_told_which(hook):
    with refused(f"areagame_{hook}", kind=PluginError):
        areagame.new_game(scenario(**{hook: None}))


def test_a_variant_that_changes_a_table_that_does_not_exist_is_named():
    with refused("fog", "tables.voley", 'Did you mean "volley"?'):
        marching(variants=[variant(components=Box(None, {"tables": {"voley": {"dice": "1d6"}}}))])


def test_a_hook_without_its_marker_or_with_pluggys_options_is_refused():
    fog = variant()
    fog.areagame_phases = returning([])
    with refused("areagame_phases lacks the marker"):
        marching(variants=[fog])
    hookimpl(tryfirst=True)(fog.areagame_phases)
    with refused("areagame_phases", "tryfirst"):
        marching(variants=[fog])


def test_a_class_in_place_of_its_instance_and_an_id_that_no_save_could_name_are_refused():
    class Fog:
        @hookimpl
        def areagame_about(self):
            return About("fog", "", variant_of="ridge")

    assert marching(variants=[Fog()]).variants == ("fog",)
    with refused("Fog()"):
        marching(variants=[Fog])
    with refused('"fog.py"', "letters"):
        marching(variants=[plugin(about=About("fog.py", "", variant_of="ridge"))])


@pytest.mark.parametrize(
    "hooks",
    [
        {"phases": [Phase.drop("volley")]},
        {"doctrines": lambda: [attrs.evolve(toy.AIM)]},
        {"sides": [Side("blue"), Side("red")]},
    ],
    ids=lambda hooks: next(iter(hooks)),
)
def test_two_variants_that_replace_the_same_thing_are_both_named(hooks):
    with refused("fog and rain", "both replace", kind=PluginError):
        marching(variants=[variant("fog", **hooks), variant("rain", **hooks)])


def test_a_plugin_in_the_wrong_role_is_refused():
    with refused("fog is a variant of ridge, not a scenario"):
        areagame.new_game(variant())
    with refused("ridge is a scenario"):
        marching(variants=[toy])
    with refused('"fog" is given twice'):
        marching(variants=[variant(), variant()])


def test_a_python_file_serves_as_a_plugin_and_its_games_pickle():
    game = marching(scenario=toy.__file__)

    assert future(pickle.loads(pickle.dumps(game))) == future(marching())


GENTLE = """
import areagame
from ridge_game import wound

@areagame.hookimpl
def areagame_about():
    return areagame.About("gentle", "", variant_of="ridge")

@areagame.hookimpl
def areagame_procedures():
    return [areagame.wrap(wound, lambda inner, ctx, scout: ctx.log("3", "A scratch."))]
"""


def test_a_variants_file_imports_its_scenario_from_beside_it_also_after_an_edit(tmp_path):
    game, gentle = tmp_path / "ridge_game.py", tmp_path / "gentle.py"
    gentle.write_text(GENTLE)
    for number, rows in enumerate(['"2-12" = "hit"', '"2" = "hit", "3-12" = "hit"']):
        game.write_text(Path(toy.__file__).read_text().replace('"2-5" = "hit", "6-12" = "miss"', rows))
        os.utime(game, (number, number))

        played = texts(wander(marching(scenario=game, variants=[gentle])))

        assert "A scratch." in played
        assert not any("is hit" in text for text in played)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Installs the toy game, a variant of it, and a scenario that cannot be imported."""
    (tmp_path / "broken_game.py").write_text("import no_such_library\n")
    (tmp_path / "calm_variant.py").write_text(
        "import areagame\n@areagame.hookimpl\n"
        "def areagame_about(): return areagame.About('calm', '', variant_of='ridge')\n"
        "@areagame.hookimpl\ndef areagame_phases(): return [areagame.Phase.drop('volley')]\n"
    )
    (tmp_path / "toys-1.dist-info").mkdir()
    (tmp_path / "toys-1.dist-info/METADATA").write_text("Name: toys\nVersion: 1\n")
    (tmp_path / "toys-1.dist-info/entry_points.txt").write_text(
        "[areagame.scenarios]\nridge = tests.core.toy\nbroken = broken_game\nalias = tests.core.toy\n"
        "[areagame.variants]\nridge.calm = calm_variant\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    plugins._installed.cache_clear()
    yield
    plugins._installed.cache_clear()
    sys.modules.pop("calm_variant", None)


def test_installed_plugins_are_found_by_id_and_imported_only_when_used(installed):
    marching(scenario="Ridge")
    assert "calm_variant" not in sys.modules

    game = wander(marching(scenario="ridge", variants=["calm"]))
    assert not any("volley" in text for text in texts(game))
    assert areagame.loads(game.dumps()).variants == ("calm",)
    with refused('Did you mean "calm"?'):
        marching(scenario="ridge", variants=["clam"])
    with refused('Did you mean "ridge"?'):
        areagame.new_game("rige")


def test_a_plugin_that_fails_on_import_harms_no_other(installed):
    with refused("broken", "no_such_library", "broken_game.py, line 1", kind=PluginError):
        areagame.new_game("broken")
    with refused("alias", '"ridge"', kind=PluginError):
        areagame.new_game("alias")
    with pytest.warns(areagame.Notice):
        listed = areagame.scenarios()

    assert "broken" not in listed
    assert listed["ridge"] == "Scouts cross a ridge."


def test_a_hooks_argument_is_passed_though_it_has_a_default():
    def rules(components=None):
        return {"9": f"{components(toy.Ridge).parameters.last_turn} turns"}

    assert build(recipe_for(toy, [variant(rules=rules)])).index["9"] == "6 turns"


@pytest.mark.parametrize("kind", [Sequence[str], Collection[str], frozenset[str], set[str], list, Sequence[str] | None])
def test_text_is_not_taken_for_a_list_of_its_letters(kind):
    section = attrs.make_class("Section", {"movers": attrs.field(type=kind)}, frozen=True)
    with refused("movers", "a list in [brackets]"):
        areagame.new_game(toy, variants=[variant(components=Box(section, {"movers": "foot"}))])

    game = areagame.new_game(toy, variants=[variant(components=Box(section, {"movers": ["foot"]}))])
    assert list(game.view(None).components(section).movers) == ["foot"]


@pytest.mark.parametrize("instance", ["", "fog = Fog()"])
def test_a_variant_in_its_scenarios_file_goes_by_its_id(tmp_path, instance):
    file = tmp_path / "both.py"
    fog = "class Fog:\n    areagame_about = hookimpl(lambda self: About('fog', 'Fog.', variant_of='ridge'))\n"
    file.write_text(f"{Path(toy.__file__).read_text()}\n{fog}\n{instance}\n")

    game = areagame.new_game(file, 1, variants=["fog"])

    assert game.variants == pickle.loads(pickle.dumps(game)).variants == ("fog",)
    assert areagame.loads(game.dumps(), plugins=[file]).variants == ("fog",)


def test_a_victory_cites_its_rule():
    def result(components):
        return attrs.evolve(toy.areagame_result(components), rule="9")

    cited = variant(rules={"9": "Blue wins with 3 on the ridge."}, result=result)

    assert areagame.play(areagame.new_game(toy, 1, variants=[cited])).rules == ("9",)
    assert "9" not in areagame.testing.check(toy, variants=[cited], games=1).unfired
    with pytest.raises(AssertionError, match='The Victory cites "9"'):
        areagame.testing.check(toy, variants=[variant(result=result)], games=1)
