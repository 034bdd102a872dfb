import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import tomli_w
from attrs import define, field, frozen, make_class

import areagame
from areagame import About, Box, Phase
from tests.core import toy
from tests.core.kit import future, marching, phase, refused, scenario, seen, texts, variant, wander


def reloaded(game, *plugins):
    return areagame.loads(game.dumps(), plugins=plugins or [toy])


def edited(game, old, new):
    text = game.dumps()
    assert old in text
    return text.replace(old, new)


def test_a_save_is_plain_toml_that_loads_to_the_same_text_however_it_is_laid_out():
    game = wander(marching(), 5)
    text = game.dumps()
    loaded = areagame.loads(tomli_w.dumps(tomllib.loads(text)), plugins=[toy])

    assert (loaded.dumps(), loaded.notices, loaded.seed) == (text, (), 1)
    assert texts(loaded.view("blue")) == texts(game.view("blue"))


def test_saving_again_after_undos_writes_what_a_first_save_would():
    game = marching()
    for seed in range(6):
        wander(game, 2, seed).dumps()
        game.undo()
        assert game.dumps() == game.clone().dumps()


HOUSE_RULES = {
    "values": 'scouts.ann = { name = "Zoë \\"Z\\" {0}\\n", strength = 6 }\nparameters.last-turn = 3',
    "removals": 'scouts.bob = "remove"\nboard.lines.camp-ford = "remove"',
    "an optional value removed": 'board.line-kinds.path.cost = "remove"',
    "order alone": 'scouts.replace = true\nscouts.bob = { name = "Bob", strength = 2, at = "camp" }\n'
    'scouts.ann = { name = "Ann", strength = 3, at = "camp" }',
    "rows": 'tables.volley.rows = { 2-9 = "hit", 10-12 = "miss" }',
}


@pytest.mark.parametrize("change", HOUSE_RULES)
def test_a_save_opens_without_its_house_rule_files(tmp_path, change):
    house = tmp_path / "house.toml"
    house.write_text(HOUSE_RULES[change], encoding="utf-8")
    game = areagame.new_game(toy, 1, rules=[house])
    game.save(tmp_path / "game.toml")
    house.unlink()

    loaded = areagame.load(tmp_path / "game.toml", plugins=[toy])

    assert future(loaded) == future(game) != future(areagame.new_game(toy, 1))
    assert future(reloaded(wander(loaded, 3))) == future(wander(game, 3))


def test_a_save_keeps_its_components_when_the_installed_ones_change():
    game = wander(marching(), 2)
    revised = scenario(components=Box(toy.Ridge, tomllib.loads(toy.DATA), {"parameters": {"last-turn": 2}}))

    assert future(reloaded(game, revised)) == future(game)


@frozen
class Mist:
    depth: int


@frozen
class Weather:
    mist: Mist


@frozen
class Note:
    text: str | None


@define
class Diary:
    big: int = 0
    ratio: float = 0
    from_: str | None = None
    by_turn: dict[int, list[Note]] = field(factory=dict)
    corner: tuple[int, toy.Shot] = (0, toy.Shot.HIT)


def test_every_kind_of_state_survives_in_its_order():
    def writes(ctx):
        diary = ctx.part(Diary)
        diary.big, diary.ratio, diary.from_, diary.corner = 2**40, 1 / 3, "<none>", (-1, toy.Shot.MISS)
        diary.by_turn = {3: [Note("long " * 50), Note(None)], 1: [Note("<<\x7f\t'")], 2: []}

    fog = variant(state={"diary": Diary}, setup=[phase(writes)])
    game = marching(variants=[fog])
    diary = reloaded(game, toy, fog).state.part(Diary)

    assert diary == game.state.part(Diary)
    assert list(diary.by_turn) == [3, 1, 2]


def test_a_state_that_could_not_be_loaded_is_not_saved():
    fog = variant(state={"diary": Diary}, setup=[phase(lambda ctx: setattr(ctx.part(Diary), "ratio", float("inf")))])
    with refused("inf", "finite"):
        marching(variants=[fog]).dumps()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_has_been_through_notepad_opens(tmp_path, encoding):
    game = wander(marching(rules=[{"scouts": {"ann": {"name": "Zoë \u2013 l\u2019aînée"}}}]), 3)
    (tmp_path / "game.toml").write_text(game.dumps(), encoding=encoding, newline="\r\n")

    assert future(areagame.load(tmp_path / "game.toml", plugins=[toy])) == future(game)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# A saved", "\ufeff# A saved"),
        ("format =", "Format  ="),
        ("[checkpoint", "[Checkpoint"),
        ("[end]\nwhole", "[END]\nWhole"),
        ('id = "ridge"', 'id = "Ridge"'),
        ('units.ann]\ntype = "scout"', 'units.Ann]\nType = "Scout"'),
        ("state.units", "state.Units"),
        ("parts.cards", "parts.Cards"),
        ('place = "camp"\nhidden', 'place = "Camp"\nhidden'),
        ('\nphase = "marches"', '\nphase = "Marches"'),
        ("2-5 =", "2\u20135 ="),
    ],
)
def test_a_save_that_has_been_retyped_opens(old, new):
    game = wander(marching(), 1)
    text = edited(game, old, new)
    loaded = areagame.loads(text, plugins=[toy])

    assert (future(loaded), loaded.notices) == (future(game), ())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2", "format 2, from a newer areagame"),
        ("format = 1", "", "not a saved game"),
        ('"ridge", version = 1', '"ridge", version = 2', "version 2 of ridge"),
        ('"ridge", version = 1 }', '"ridge", version = 1 }, { id = "fog", version = 1 }', 'needs the plugin "fog"'),
        ("seed = ", "sead = ", 'sead: there is no such key. Did you mean "seed"?'),
        ("false\nstrength = 3", "false\nstrength = -3", "checkpoint.state.units.ann.strength: it must be at least 1"),
        ('"camp"\nhidden', '"cmap"\nhidden', 'units.ann.place: there is no place "cmap". Did you mean "camp"?'),
        ('type = "scout"', 'type = "scot"', 'units.ann.type: there is no type of unit "scot". Did you mean "scout"?'),
        ("parts.cards", "parts.card", 'there is no part "card". Did you mean "cards"?'),
        ("entries = 1", "entries = 9", "checkpoint.entries"),
        ('kind = "choice"', 'kind = "imagine"', "imagined"),
        ("last-turn = 6", "last-turn = 0", "parameters.last-turn: it must be at least 1"),
    ],
)
def test_a_save_that_cannot_be_opened_says_why(tmp_path, old, new, words):
    (tmp_path / "game.toml").write_text(edited(marching(), old, new), encoding="utf-8")
    with refused("game.toml: ", words):
        areagame.load(tmp_path / "game.toml", plugins=[toy])


def test_a_save_names_its_missing_scenario_and_never_runs_a_file_that_it_names(tmp_path):
    with refused('needs the plugin "ridge"'):
        areagame.loads(marching().dumps())

    code = tmp_path / "code.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with refused("cannot be a plugin"):
        areagame.loads(edited(marching(), 'id = "ridge"', f"id = '{code}'"))
    assert not (tmp_path / "ran").exists()


def test_a_save_cut_off_anywhere_is_refused():
    text = wander(marching(), 1).dumps().rstrip()
    for length in [*range(0, len(text), 17), *range(len(text) - 20, len(text))]:
        with refused("cut off" if 50 < length < len(text) - 14 else ""):
            areagame.loads(text[:length], plugins=[toy])


def test_what_is_no_text_or_path_is_refused():
    for call in (lambda: areagame.loads(b"format = 1"), lambda: areagame.load(None), lambda: marching().save(None)):
        with refused():
            call()


def test_after_a_rule_fix_a_save_resumes_at_the_start_of_its_phase_and_says_so():
    async def stuck(ctx):
        for scout in ctx.units(toy.Scout):
            await ctx.ask("blue", list, "Move {}.", scout, kind="move", rule="2", or_pass="Stay")
        await toy.move(ctx, ctx.unit("bob"))

    fixed = scenario(phases=[Phase("marches", "Marches", "2", stuck), toy.areagame_phases()[1]])
    game = marching()
    for answer in ("ford", "pass"):
        game.choose(answer)
    at_the_start = game.snapshot()
    game.choose("ridge")

    loaded = reloaded(game, fixed)

    assert (loaded.snapshot(), loaded.decision.prompt) == (at_the_start, "Move Bob.")
    assert "start of their phase" in loaded.notices[0]
    with refused("no longer replays"):
        loaded.undo()
    assert wander(loaded).over


def test_a_finished_game_stays_as_it_ended_after_a_rule_fix():
    game = wander(marching())
    loaded = reloaded(game, scenario(closing=[phase(lambda ctx: ctx.remove(ctx.unit("picket")))]))

    assert (seen(loaded), loaded.notices) == (seen(game), ())


def test_a_later_version_may_add_blank_state_and_required_components_without_a_migration():
    game = wander(marching(), 1)
    later = scenario(
        state=toy.areagame_state() | {"damp": define(type("Damp", (), {"__annotations__": {"x": int}, "x": 0}))}
    )
    loaded = reloaded(game, later)
    assert (loaded.notices, loaded.decision.prompt) == ((), "Move Bob.")

    old, new = variant(), variant(components=Box(Weather, {"mist": {"depth": 2}}))
    assert reloaded(marching(variants=[old]), toy, new).view("blue").components(Weather).mist.depth == 2


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("choices", [0, 2])
def test_a_field_added_with_a_default_keeps_the_choices_of_the_phase(monkeypatch, choices, released):
    game = wander(areagame.new_game(toy, 1), choices)
    data = tomllib.loads(game.dumps())
    if released:
        del data["fields"]
    monkeypatch.setattr(toy, "Scout", make_class("Scout", {"morale": field(default=3, type=int)}, bases=(toy.Scout,)))
    diary = make_class("Diary", {"pages": field(default=7, type=int)})

    loaded = areagame.loads(tomli_w.dumps(data), plugins=[scenario(state=toy.areagame_state() | {"diary": diary})])

    assert (loaded.notices, texts(loaded), loaded.decision.prompt) == ((), texts(game), game.decision.prompt)
    assert loaded.state.units["ann"].morale == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda ctx: setattr(ctx.part(Diary), "big", 2**70),
        lambda ctx: setattr(ctx.part(Diary), "ratio", -1e300),
        lambda ctx: setattr(ctx.part(Diary), "big", 2.5),
        lambda ctx: setattr(ctx.unit("ann"), "strength", 0),
        lambda ctx: ctx.add(areagame.Unit(id="long" * 100, name="Long", side="red")),
        lambda ctx: [ctx.log("2", "a" * 1000) for _ in range(17_000)],
    ],
    ids=["huge", "vast", "mistyped", "out of range", "long key", "17 MB"],
)
def test_what_is_written_opens(tmp_path, change):
    fog = variant(state={"diary": Diary}, setup=[phase(change)])
    game = marching(variants=[fog])
    game.save(tmp_path / "game.toml")

    loaded = areagame.load(tmp_path / "game.toml", plugins=[toy, fog])

    assert (loaded.snapshot(), len(loaded.events), loaded.notices) == (game.snapshot(), len(game.events), ())


@pytest.mark.parametrize(("name", "value"), [("corner", None), ("big", 10**400)])
def test_what_would_not_open_is_not_written(name, value):
    fog = variant(state={"diary": Diary}, setup=[phase(lambda ctx: setattr(ctx.part(Diary), name, value))])
    with refused("cannot be saved", f"diary.{name}"):
        marching(variants=[fog]).dumps()


def test_a_file_in_the_wrong_place_is_told_what_it_is(tmp_path):
    save, battle = tmp_path / "raid.toml", Path(__file__).parents[2] / "examples" / "three-bridges.m44"
    text = "# Played by: blue=human\n# Stands at: " + "The Ridge, " * 20 + "\n" + marching().dumps()
    save.write_text(text, encoding="utf-8")
    with refused("raid.toml: it is a saved game, not house rules"):
        areagame.new_game(toy, rules=[save])
    with refused("three-bridges.m44: it is not a saved game", "new game of memoir44"):
        areagame.load(battle)
    with refused("three-bridges.m44: it is not house rules for ridge", "new game of memoir44"):
        areagame.new_game(toy, rules=[battle])
    with refused("cut off"):
        areagame.loads(text[:500])


def test_a_position_edited_into_an_impossible_one_opens_with_a_notice():
    careful = scenario(invariants=[lambda pos: ["Ann is too strong"] * (pos.unit("ann").strength > 5)])
    loaded = areagame.loads(edited(marching(), "false\nstrength = 3", "false\nstrength = 6"), plugins=[careful])

    assert "Ann is too strong" in loaded.notices[-1]


def test_a_save_whose_last_phase_comes_out_differently_says_so_though_no_choice_is_lost():
    async def weary(ctx):
        ctx.unit("bob").strength = 1
        await toy.marches(ctx)

    loaded = reloaded(marching(), scenario(phases=[Phase("marches", "Marches", "2", weary)]))

    assert "come out differently" in loaded.notices[0]


def test_migrations_bring_an_old_save_up_version_by_version():
    def renames(old, new):
        def migrate(save):
            parts = save["checkpoint"]["state"]["parts"]
            parts[new] = parts.pop(old)

        return migrate

    third = {"about": About("ridge", "", version=3), "state": {"scout": toy.Scout, "hands": toy.Cards}}
    game, steps = wander(marching(), 1), {1: renames("cards", "deck"), 2: renames("deck", "hands")}

    loaded = reloaded(game, scenario(migrations=steps, **third))

    assert loaded.snapshot()["parts"] == {"hands": game.snapshot()["parts"]["cards"]}
    assert (loaded.notices, loaded.decision.prompt) == ((), "Move Bob.")
    assert "version = 3" in loaded.dumps()
    with refused("version 2 of ridge", "no migration"):
        reloaded(game, scenario(migrations={1: steps[1]}, **third))
    with refused("ridge failed to migrate from version 2", "KeyError"):
        reloaded(game, scenario(migrations={1: steps[1], 2: steps[1]}, **third))


def test_a_full_disk_leaves_the_earlier_save_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    game, path = marching(), tmp_path / "game.toml"
    game.save(path)
    earlier = seen(game)
    monkeypatch.setattr(os, "fsync", full)
    with refused("game.toml: cannot write it", os.strerror(errno.ENOSPC)):
        wander(game, 2).save(path)

    assert list(tmp_path.iterdir()) == [path]
    assert seen(areagame.load(path, plugins=[toy])) == earlier


KILLED = """
import resource, signal, sys
import areagame
game = areagame.new_game(sys.argv[1], 2)
game.dumps()
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
game.save(sys.argv[2])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_process_killed_in_mid_write_leaves_the_earlier_save(tmp_path):
    game, path = marching(), tmp_path / "game.toml"
    game.save(path)

    killed = subprocess.run([sys.executable, "-B", "-c", KILLED, toy.__file__, path], check=False)

    assert killed.returncode < 0
    assert [each.stat().st_size for each in tmp_path.iterdir() if each != path] == [300]
    assert seen(areagame.load(path, plugins=[toy])) == seen(game)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.touch(0o600)
    link.symlink_to(real)

    marching().save(link)

    assert (link.is_symlink(), real.stat().st_mode & 0o777, real.read_text()) == (True, 0o600, marching().dumps())


@pytest.mark.parametrize("name", ["", "absent/game.toml"])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name):
    with refused(str(Path(tmp_path, name)), "cannot write it"):
        marching().save(tmp_path / name)
