"""Whole games: secrets, bots, the display, corrections, and the line between the base game and the raid."""

import json
import re
from collections import defaultdict
from pathlib import Path

import pytest
from attrs import evolve

import areagame
import areagame_memoir44
from areagame import About, AreagameError, hookimpl, most
from areagame_memoir44 import MOVE, Memoir, Raid
from areagame_memoir44._raid.state import waiting_in
from tests.memoir44.pieces import THREE_BRIDGES

pytestmark = pytest.mark.filterwarnings("ignore::areagame.Notice")

PACKAGE = Path(areagame_memoir44.__file__).parent
BOT = areagame.player("standard")


def started(seed=1, **options):
    game = areagame.new_game("memoir44", seed=seed, **options)
    while game.decision.kind == "arrange":
        game.choose("pass")
    return game


def seen(game, side):
    view = game.view(side)
    decision = view.decision and view.decision.to_dict()
    return json.dumps([view.snapshot(), [event.to_dict() for event in view.events], decision, str(view)])


def stacked(british, german):
    """The raid at its first card, with these hands."""
    game = started()
    game.correct("parts.cards.hands", {"british": british, "german": german})
    return game


def test_a_view_is_the_same_whatever_the_other_side_holds():
    hand = ["probe-left"] * 4 + ["move-out"]
    games = [stacked(hand, german) for german in (["ambush", "barrage"], ["dig-in", "firefight"])]
    assert seen(games[0], "british") == seen(games[1], "british")
    assert seen(games[0], "german") != seen(games[1], "german")


def test_a_declined_ambush_leaves_no_trace_even_with_a_reason():
    def assault(german):
        game = stacked(["probe-left"] * 4 + ["move-out"], german)
        for choice in ("probe-left", "C8", "com1-inf2"):
            game.choose(choice)
        return game

    holding, lacking = assault(["ambush", "barrage"]), assault(["dig-in", "barrage"])
    assert (holding.decision.kind, holding.view("british").decision) == ("ambush", None)
    holding.choose(holding.decision.option("pass").because("the Ambush can wait"))

    def up_to_the_draw(game):
        """What is drawn depends on what is left in the deck."""
        view = game.view("british")
        return [each.to_dict() for each in view.events if each.kind != "draw"], view.snapshot()["units"]

    assert up_to_the_draw(holding) == up_to_the_draw(lacking)
    assert (
        holding.view("british").snapshot()["parts"]["command"] == lacking.view("british").snapshot()["parts"]["command"]
    )


@pytest.mark.parametrize("rules", [[], [THREE_BRIDGES]], ids=["raid", "file"])
def test_the_bots_explain_their_moves_and_never_name_a_card_to_the_other_side(rules):
    game = areagame.new_game("memoir44", seed=2, rules=rules)
    areagame.play(game, dict.fromkeys(game.sides, BOT))
    names = [card.name for card in game.view(None).components(Memoir).cards.values()]
    watcher, bot = game.sides
    events = [event for event in game.view(watcher).events if event.phase.startswith(bot)]

    reasons = [event.text for event in events if event.kind == "reason"]
    assert len(reasons) > 10
    draws = [event.text for event in events if event.kind == "draw" and event.rule != "9.2"]
    assert [text for text in reasons + draws if any(name in text for name in names) and "Play Ambush" not in text] == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", [[], [THREE_BRIDGES]], ids=["raid", "file"])
def test_each_standard_bot_beats_random(rules, seed):
    sides = areagame.new_game("memoir44", rules=rules).sides
    for side, other in (sides, sides[::-1]):
        game = areagame.new_game("memoir44", seed=seed, rules=rules)
        assert areagame.play(game, {side: "standard", other: "random"}).winner == side


def test_a_variant_can_replace_a_doctrine():
    class Timid:
        @hookimpl
        def areagame_about(self):
            return About("timid", "The Germans keep their distance.", variant_of="memoir44")

        @hookimpl
        def areagame_doctrines(self):
            return [evolve(MOVE, priorities=[most("as far off as may be", lambda _, unit, spot: spot.to_go)])]

    game = areagame.new_game("memoir44", seed=1, variants=[Timid()], rules=[{"battle": {"last-turn": 4}}])
    areagame.play(game)
    assert any("as far off as may be" in event.text for event in game.view("british").events)


def test_why_a_unit_cannot_act():
    game = stacked(["probe-left"] * 4 + ["move-out"], ["dig-in", "barrage"])
    game.choose("probe-left")
    view = game.view("british")

    assert view.why_not("com1") is None
    assert "head of the Old Mole queue" in view.why_not("com2")
    assert "no order" in view.why_not("com4")
    assert "not its side's turn" in view.why_not("gun1")


def test_the_sheets_show_the_viewers_hand_alone_and_the_queues():
    sheets = {
        sheet.title: sheet
        for sheet in stacked(["probe-left"] * 4 + ["air-power"], ["dig-in", "ambush"]).view("british").sheets()
    }

    assert [title for title, sheet in sheets.items() if sheet.cards] == ["British hand"]
    assert "4 dice" in sheets["British hand"].rows[-1][2]
    assert sheets["Queues"].rows[0][:3] == ("Old Mole", "C8", "left")


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("units.inf1.place", "D1", "share D1"),
        ("units.inf1.place", "A3", "cannot be in the water"),
        ("units.inf1.place", None, "neither on the board nor in a queue"),
        ("units.dem1.figures", 3, "more than its 2 figures"),
        ("units.com2.place", "F8", "share F8|only the head"),
        ("parts.cards.hands.german", ["ambush", "ambush"], "only 1 of Ambush"),
        ("parts.cards.hands.german", ["joker", "probe-left"], "no card"),
        ("parts.cards.hands.german", [], "proper size"),
        ("parts.raid.stacks.pump-house", 2, "more stacks than it had"),
    ],
)
def test_an_impossible_correction_is_refused(key, value, cause):
    with pytest.raises(AreagameError, match=cause):
        started().correct(key, value)


def test_a_queue_closes_up_behind_a_corrected_head():
    game = started(rules=[{"battle": {"last-turn": 2}}])
    game.correct("units.com1", None)
    game.correct("units.com4.place", "G6")
    areagame.advance(game, {"british": "standard"})

    heads = [ids[0] for ids in game.state.part(Raid).queues.values()]
    assert not {"com1", "com4"} & set(heads)
    assert all(game.state.units[id].place for id in heads[:3])


def test_a_house_rule_that_puts_a_piece_off_the_map_is_refused():
    with pytest.raises(AreagameError, match=r"raid\.frigo.*no hex"):
        areagame.new_game("memoir44", rules=[{"raid": {"frigo": "Z9"}}])


def test_house_rules_may_spell_hexes_and_terrain_in_any_case():
    board = {"hexes": {"d1": "Forest"}, "wire": ["e5"], "terrains": {"road": {"stops": ["Armour"]}}}
    game = areagame.new_game("memoir44", rules=[{"board": board, "raid": {"targets": {"pump-house": {"at": "h7"}}}}])
    box = game.view(None).components(Memoir)

    assert (game.board.terrain("D1"), box.board.wire, box.raid.targets["pump-house"].at) == ("forest", ("E5",), "H7")
    assert box.board.terrains["road"].stops == ("armour",)


def test_the_base_game_never_imports_the_raid():
    base = [*(PACKAGE / "_rules").glob("*.py"), PACKAGE / "_state.py", PACKAGE / "_board.py", PACKAGE / "_display.py"]
    assert [file.name for file in base if re.search(r"_raid|\.raid\b", file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(("turned", "order"), [(0, "ccscss"), (1, "sssccc"), (-1, "cccsss")])
def test_a_trained_player_may_land_its_squads_first_or_last(turned, order):
    game = areagame.new_game("memoir44", 1)

    while game.decision.kind == "arrange":
        view = game.view("british")
        view.dials = defaultdict(float, {"old-mole: squads land first": turned})
        game.choose(game.rules.players["standard"](view))

    queue = waiting_in(game.view(None), "old-mole")
    assert "".join("c" if unit.kind == "commandos" else "s" for unit in queue) == order
