"""The terminal, beside a printed board."""

from pathlib import Path

from tests.cli.running import RIDGE, kept, ridge, run, written

SHORT_CUT = '[board.lines]\ncamp-ridge = "path"\n'


def resume(*options, typed=()):
    return run("play", "game.toml", "--plugin", RIDGE, *options, typed=typed)


def test_my_dice_are_asked_for_in_full_until_i_hand_them_back():
    out = ridge("wood", "1", "stay", "dice auto", "ridge", options=["--dice", "mine"]).out

    assert "Roll 1d6 for Ann's march. [2]\n  The Blue side rolls for Ann in Camp.\n  Needs 5 or less (83%)." in out
    assert out.count("Roll ") == 1
    assert "A volley at Ann" in out


def test_a_card_is_drawn_by_its_name_or_by_the_program():
    out = ridge("1", "stor", "b", options=["--draws", "manual"]).out

    assert '"1" names no one thing' in out
    assert kept().snapshot()["parts"]["cards"]["hands"]["blue"] == ["storm"]
    assert kept().decision.kind == "move"


def test_new_rules_go_on_in_a_new_save_and_leave_the_old_one():
    ridge("stay")
    before = Path("game.toml").read_bytes()
    written("fix.toml", SHORT_CUT)

    resume(typed=["apply fix.toml"])
    resume("--rules", "fix.toml", "--dice", "mine", "--save", "new.toml", typed=["ridge"])

    assert Path("game.toml").read_bytes() == before
    assert "ridge" in [option.id for option in kept("ridge-1.toml").decision.options]
    assert kept("new.toml").decision.prompt.startswith("Roll 1d6 for Bob's march")


def test_a_unit_is_brought_back_and_a_counter_added():
    out = ridge(
        "correct bob = none", "correct return", "correct return bob = Ford", "correct add bob = wood, strength = 5"
    ).out

    units = kept().state.units
    assert "Out of play\n  bob  Bob" in out
    assert [(units[id].place, units[id].strength) for id in ("bob", "added-1")] == [("ford", 2), ("wood", 5)]


def test_a_finished_save_opens_at_a_prompt_with_its_log_notes_and_undo():
    ridge("bot game")

    out = resume(typed=["log all", "note Never again."]).out
    assert "Ann marches" in out
    assert run("report", "game.toml", "raid.md", "--plugin", RIDGE).out.startswith("Wrote raid.md")
    assert "Never again." in Path("raid.md").read_text()

    resume(typed=["undo", "undo"])
    assert not kept().over


def test_a_report_takes_a_save_and_a_name_that_it_knows():
    ridge()

    assert ".md or .html" in run("report", "game.toml", "raid.pdf", "--plugin", RIDGE).err
    assert "not a saved game" in run("report", "st-nazaire", "raid.md").err
