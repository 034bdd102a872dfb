"""What a person can type during play."""

import json
from pathlib import Path

import pytest

import areagame
from areagame._cli.terminal.commands import COMMANDS
from tests.cli.running import RIDGE, kept, ridge, run, written

MANUAL = ("--dice", "manual")


def in_python(*choices, **modes):
    game = areagame.new_game(RIDGE, seed=2, **modes)
    areagame.advance(game, {"red": "standard"})
    for choice in choices:
        game.choose(choice)
    return game


def story(game):
    return [event.text for event in game.events]


def test_a_question_comes_after_the_news_the_turn_the_score_and_the_units():
    screen = ridge().words

    parts = ["1 A picket hides.", "Turn 1 of 6, Marches. Score: blue 0", "Ann blue Camp", "Move Ann. [2]", "3 Stay"]
    places = [screen.index(part) for part in parts]
    assert places == sorted(places)
    assert "1 Go to Wood: from camp (83% to arrive)" in screen  # strength 3 + 2 or less on a die


@pytest.mark.parametrize("answer", ["2", " 2 ", "ford", "FORD", "go ford"])
def test_an_option_is_taken_by_its_number_its_id_or_its_words(answer):
    ridge(answer)

    assert story(kept()) == story(in_python("ford"))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("4", "There is no option 4. The options run from 1 to 3."),
        ("0", "There is no option 0."),
        ("9" * 5000, "There is no option 999"),
        ("²", "No option or command fits"),
        ("-1", "No option or command fits"),
        ("udno", 'Did you mean "undo"?'),
        ("go", "1 Go to Wood: from camp (83% to arrive) 2 Go to Ford"),
        ("", "Move Ann. [2] 1 Go to Wood"),
        ("undo", "There is nothing to undo."),
        ("redo", "There is nothing to redo."),
        ("rule 9", 'ridge has no rule "9".'),
        ("odds voley", 'Did you mean "volley"?'),
        ("look an-n", 'Did you mean "ann"?'),
        ("hint standrd", 'Did you mean "standard"?'),
        ("bot phaze", 'Did you mean "phase"?'),
        ("cancel all", "No order is in force."),
        ("orders zebra", "No order"),
        ("map ridge.png", "ends in .svg"),
        ("save no/such/folder.toml", "cannot write it"),
        ("correct ann strength = 7", "at most 6"),
        ("correct ann strenth = 2", 'Did you mean "strength"?'),
        ("correct ann place = wod", 'Did you mean "wood"?'),
        ("correct ann = none", "in the middle of an action"),
    ],
    ids=lambda text: text[:24],
)
def test_a_slip_is_explained_and_changes_nothing(typed, told):
    ran = ridge(typed)

    assert told in ran.after(typed)
    assert (ran.status, ran.err) == (0, "")
    assert story(kept()) == story(in_python())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("rule", "2 Scouts march."),
        ("r 1", "Set up for 6 turns."),
        ("rule volley", "3 A volley is fired."),
        ("odds volley 1", "2-5 hit 1/6 17%"),
        ("look", "Ann (ann), blue, at Camp strength 3"),
        ("look camp", "Camp: Ann and Bob. Next to: Wood (path); Ford (path)"),
        ("why ann", "Ann can act now."),
        ("why bob", "Bob: This decision is about Ann (2)."),
        ("score", "0 in all"),
        ("s", "Bob blue Camp"),
        ("hint", "Its reason: the ridge is the goal."),
        ("hint search:16", "The search:16 bot would take"),
        ("correct bob", "units.bob.strength 2"),
    ],
)
def test_looking_things_up(typed, shown):
    assert shown in ridge(typed).after(typed)


def test_help_lists_every_command():
    listed = ridge("?").after("?")

    assert all(f"{command.name} {command.takes}".strip() in listed for command in COMMANDS)


def test_map_keeps_a_picture_of_what_the_player_knows():
    ridge("map", "correct bob = none")

    picture = Path("game.svg").read_text(encoding="utf-8")
    assert "Ann" in picture
    assert "Bob" not in picture
    assert "Picket" not in picture


def test_undo_takes_back_an_answer_with_all_that_followed_and_redo_brings_it_back():
    ridge("1", "1", "undo")
    assert story(kept()) == story(in_python("wood"))

    run("play", "game.toml", "--plugin", RIDGE, typed=["2", "u", "u", "redo", "redo"])
    assert story(kept()) == story(in_python("wood", "ford"))


def test_strict_undo_stops_at_a_roll():
    assert "Undo is strict" in ridge("1", "undo", options=["--undo", "strict"]).after("undo")


def test_the_bot_takes_one_decision_a_phase_or_the_game():
    stops = []
    for span in ("", "phase", "game"):
        ridge(f"bot {span}")
        game = kept()
        stops.append("over" if game.over else (game.state.turn, game.decision.unit))
        Path("game.toml").unlink()

    assert stops == [(1, "bob"), (2, "ann"), "over"]


def test_the_digest_joins_an_attack_to_its_effect_and_the_log_has_the_minor_lines():
    ran = ridge("1", "1", "bot", "6", "2 1", "log 1", options=MANUAL)
    assert "the ridge is the goal" in ran.after("log 1")
    assert "the ridge is the goal" not in ran.out.partition("> log 1")[0]
    assert "  3      A volley at Ann (the only choice): 2+1+1=4, hit. Ann is hit.\n" in ran.out
    assert "2 + 1, +1 in the wood = 4, hit. 3 Ann is hit." in ran.after("log 1")


def test_full_log_shows_every_event_on_a_line_of_its_own():
    lines = run("play", RIDGE, "--auto", "--seed", 2, "--full-log").words
    events = json.loads(run("play", RIDGE, "--auto", "--seed", 2, "--json").out)["events"]

    assert all(f"{event['rule']} {event['text']}" in lines for event in events)


# Real dice


@pytest.mark.parametrize("roll", [["2 1"], ["2,1"], ["2+1"], ["21"], ["2", "1"]])
def test_a_whole_roll_is_typed_on_one_line_or_die_by_die(roll):
    ridge("1", "1", "3", *roll, options=MANUAL)

    assert story(kept()) == story(in_python("wood", "1", "pass", "2", "1", dice="manual"))


@pytest.mark.parametrize(("roll", "told"), [("2 7", 'no face "7"'), ("9", "not their sum"), ("1 2 3", "is of 2")])
def test_no_die_of_a_wrong_roll_is_entered(roll, told):
    ran = ridge("1", "1", "3", roll, options=MANUAL)

    assert told in ran.after(roll)
    assert kept().decision.dice == (6, 6)


def test_undo_takes_back_a_whole_roll():
    ridge("1", "1", "3", "2 1", "undo", options=MANUAL)

    assert kept().decision.dice == (6, 6)


def test_the_bot_rolls_for_a_player_who_has_dropped_the_dice():
    ridge("1", "1", "3", "bot", options=MANUAL)

    assert kept().state.turn == 2


# Orders


def test_an_order_is_found_by_words_given_by_number_and_kept_in_the_save():
    ran = ridge("orders bob", "4", "1", "orders")

    assert ran.after("orders bob") == "4 Bob: take the ridge"
    assert "In force: Bob: take the ridge" in ran.after("orders")
    assert "Move Bob" not in ran.out
    assert [order.id for order in kept().orders("blue", in_force=True)] == ["advance:bob"]


def test_the_words_of_an_order_give_it():
    ridge("Bob: take the ridge")

    assert [order.id for order in kept().orders("blue", in_force=True)] == ["advance:bob"]


def test_a_cancelled_order_answers_no_more():
    assert "Move Bob" in ridge("orders bob", "4", "cancel bob", "1").after("1")


def test_a_player_is_told_why_an_order_stopped():
    ran = ridge("orders ann", "4", "1", "3", "1 1", options=MANUAL)

    assert 'The order "Ann: take the ridge" has stopped: Ann is hit.' in ran.after("1 1")


# Corrections


def test_corrections_are_logged_saved_and_asked_afresh():
    ran = ridge("correct bob = none", "correct Ann strength = 1", "correct ann place = Wood")

    assert "Go to Ridge: from wood (50% to arrive)" in ran.after("correct ann place = Wood")
    assert "Correction: Bob is removed." in ran.words
    units = kept().snapshot()["units"]
    assert (units["ann"]["strength"], units["ann"]["place"], "bob" in units) == (1, "wood", False)


@pytest.mark.parametrize("key", ["last moved", "cards last_moved", "parts.cards.last_moved"])
def test_a_value_of_a_part_is_corrected_by_its_name_and_shows_in_the_status(key):
    assert "last moved bob" in ridge(f"correct {key} = bob", "s").after("s")


def test_a_game_without_sheets_shows_its_units_values_and_the_size_of_a_secret_pile():
    shown = ridge("s").after("s")

    assert "Ann blue Camp strength 3" in shown
    assert "deck 4 unseen" in shown


def test_the_turn_is_corrected():
    assert "Turn 4 of 6" in ridge("correct turn = 4").after("correct turn = 4")


def test_a_correction_is_undone():
    ridge("correct bob place = ridge", "undo")

    assert kept().state.units["bob"].place == "camp"


# Secrets


def test_no_command_shows_the_other_sides_secrets():
    card = in_python().snapshot()["parts"]["cards"]["hands"]["red"][0]

    ran = ridge("log all", "s", "look wood", "look ford", "correct parts", "correct units.pic", "look pic", "1", "undo")

    assert "Picket" not in ran.out
    assert card not in ran.words.split()
    assert 'parts.cards.hands.red ["?"]' in ran.words


def test_two_people_pass_the_keyboard_and_each_reads_only_their_own_secrets():
    ran = ridge("", "ford", "", "", options=["--side", "blue", "--side", "red"])

    reds, _, blues = ran.words.partition("Pass the keyboard to the blue side")
    assert "Picket hides in ford" in reds
    assert "A picket hides." in blues
    assert "Picket" not in blues


def test_a_resumed_game_seats_the_same_players():
    ridge("ford", options=["--side", "red", "--player", "blue=search:16"])

    assert "You play the Red side. The search:16 bot" in run("play", "game.toml", "--plugin", RIDGE).words


# Long lists and busy phases

BUSY = """
from areagame import About, Dice, Option, Outlook, Phase, hookimpl

async def bustle(ctx):
    for number in range(4):
        ctx.log("2", "Mule {} plods on.", number, kind="march", minor=True)
    ctx.log("2", "A shot rings out.")
    ctx.log("2", "It echoes.", effect=True, minor=True)
    ctx.log("2", "A mule bolts.", effect=True)
    def options():
        return [Option(id, "Catch it by the {}", id, value=id) for id in ("ear", "tail", "rope", "hoof")]
    def explain(id):
        return Outlook(chance=Dice().chance(at_most=1 if id == "hoof" else 3))
    await ctx.ask("blue", options, "How?", kind="catch", rule="2", explain=explain)

@hookimpl
def areagame_about():
    return About("busy", "Much goes on.", variant_of="ridge")

@hookimpl
def areagame_phases():
    return [Phase("bustle", "Bustle", "2", bustle).before("marches")]
"""


def test_a_phases_routine_is_counted_and_odds_that_options_share_are_said_once():
    ran = ridge("l", options=["--plugin", written("busy.py", BUSY)])

    assert "Turn 1: Bustle 2 A shot rings out. A mule bolts. And 4 marches, in the full log." in ran.words
    assert "3 Catch it by the rope Each of these 3: 50% 4 Catch it by the hoof (17%)" in ran.words
    assert "Mule 3 plods on. 2 A shot rings out. 2 It echoes." in ran.after("l")


CROWD = """
from areagame import About, Option, Phase, hookimpl

async def pick(ctx):
    def options():
        for n in range(101, 161):
            yield Option(f"n{n}", "Take the long and winding road to milestone {}", n, value=n)
        yield Option("fly", "Fly", value=0)
    ctx.log("2", "Took {}.", await ctx.ask("blue", options, "Which?", kind="pick", rule="2", or_pass="Stop"))

@hookimpl
def areagame_about():
    return About("crowd", "Many options.", variant_of="ridge")

@hookimpl
def areagame_phases():
    return [Phase("pick", "Pick", "2", pick).before("marches")]
"""


def test_a_long_list_is_cut_but_keeps_each_sort_of_option_and_can_be_searched():
    ran = ridge("15", options=["--plugin", written("crowd.py", CROWD)])
    assert "61 Fly 62 Stop" in ran.words
    assert "milestone 150" not in ran.words
    assert "Took 115." in ran.words

    ran = run("play", RIDGE, "--plugin", "crowd.py", typed=["more", "milestone 15", "milestone 152"])
    assert "milestone 160" in ran.after("more")
    assert ran.after("milestone 15").count("milestone") == 10
    assert "Took 152." in ran.words


def test_look_describes_a_unit_in_the_scenarios_own_words():
    ran = run("play", "st-nazaire", "--seed", "1", typed=["look ml-192"])

    assert "Crew 6, guns 2, 2 MF, Burn 6. Selection numbers 43-44." in ran.words
    assert "mf_lost" not in ran.words


# An author's own game

REARGUARD = str(Path(__file__).parents[2] / "examples" / "one_file_scenario.py")


def test_look_gives_a_hexs_terrain_and_neighbours_and_a_units_counter():
    ran = run("play", REARGUARD, typed=["look B3", "look guard 1"])

    assert ran.after("look B3").startswith("B3: Guard 1. Terrain: bridge Next to:")
    assert "C3 (clear)" in ran.after("look B3")
    assert ran.after("look guard 1") == "Guard 1 (guard-1), rearguard, at B3 strength 3"


def test_look_gives_the_markers_in_an_area():
    marked = (
        Path(RIDGE)
        .read_text()
        .replace(
            "Display(counter",
            'Display(markers=lambda pos: [areagame.Marker("ridge", "flag", title="The goal")], counter',
        )
    )

    assert "Markers: The goal" in run("play", written("marked.py", marked), typed=["look ridge"]).after("look ridge")


def test_without_a_standard_bot_random_is_announced_and_a_search_advises():
    botless = written("botless.py", Path(RIDGE).read_text().replace('{"standard": to_the_ridge}', "{}"))

    watched = run("play", botless, "--auto")
    assert "The random bot plays the Blue side." in watched.words
    assert "standard bot" not in watched.words
    assert "The search bot would take" in run("play", botless, typed=["hint"]).after("hint")
