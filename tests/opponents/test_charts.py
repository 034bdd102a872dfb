from typing import Literal

import attrs
import pytest

import areagame as ag
from areagame import kit
from areagame.boards import HexBoard
from areagame.testing import check


async def act(ctx):
    def offer(*ids):
        return lambda: [ag.Option(id, id, verb=id.split("-")[0]) for id in ids]

    first = await ctx.ask("red", offer("raid", "march"), "What?", kind="act", rule="1", or_pass="Rest")
    second = await ctx.ask("red", offer("go-east", "go-west"), "Where?", kind="go", rule="1")
    ctx.log("1", "{} {}", str(first), second, kind="done")


def scenario(chart, **components):
    return ag.Scenario(
        "camp",
        "A camp.",
        components={"board": {"rows": 1, "columns": 1}, **components},
        board=HexBoard,
        rules={"1": "Act."},
        sides=["red"],
        phases=[ag.Phase("act", "Act", "1", act)],
        victory=ag.Victory(6, lambda pos: [], lambda pos, scores: (None, "Over."), rule="1"),
        players={"standard": chart},
    )


def done(game):
    return [event.text.lower() for event in game.events if event.kind == "done"]


def told(game):
    return [event.to_dict() for event in game.events]


def step(game):
    game.choose(ag.player("standard")(game.view("red")))


def by_die():
    west = kit.do("go", only=lambda pos, side, option: option.id == "go-west")
    return kit.Flowchart("red", kit.roll({"1-4": kit.do("raid", then=west), "5": kit.do("march")}), rule="1")


def test_an_impossible_action_falls_through_and_the_path_says_so():
    never = kit.do("raid", only=lambda *_: False)
    chart = kit.Flowchart(
        "red", kit.ask("Early?", lambda pos, side: pos.turn < 2, then=never), kit.do("march"), rule="1"
    )
    game = ag.new_game(scenario(chart), seed=1)
    ag.play(game)
    paths = [each["path"] for each in told(game) if each.get("candidates")]
    assert paths[:2] == [["Early? Yes", "Raid: not possible", "March"], ["Early? No", "March"]]


@pytest.mark.parametrize(("face", "deed"), [(4, "raid go-west"), (5, "march go-east"), (6, "none go-east")])
def test_a_players_own_die_picks_the_branch_whose_plan_outlasts_a_save(face, deed):
    camp = scenario(by_die())
    game = ag.new_game(camp, seed=1, dice="manual")
    step(game)
    game = ag.loads(game.dumps(), plugins=[camp])
    assert game.decision.side == "dice"
    game.choose(str(face))
    game = ag.loads(game.dumps(), plugins=[camp])
    step(game)
    assert done(game) == [deed]
    assert [event.dice for event in game.events if event.dice] == [(face,)]


def test_dice_and_paths_are_the_same_after_undo_and_in_a_save():
    camp = scenario(by_die())
    game = ag.new_game(camp, seed=3)
    ag.play(game)
    whole = told(game)
    game = ag.loads(game.dumps(), plugins=[camp])
    assert told(game) == whole
    for _ in range(7):
        game.undo()
    ag.play(game)
    assert told(game) == whole


def test_an_ai_deck_is_gone_through_once_across_saves_and_undo():
    chart = kit.Flowchart(
        "red", kit.draw(kit.Deck("ai", rule="1"), {"a": kit.do("raid"), "b": kit.do("march")}), rule="1"
    )
    camp = scenario(chart, ai={"cards": {"a": {"count": 4}, "b": {"count": 2}}})
    game = ag.new_game(camp, seed=1)
    while not game.over:
        step(game)
        game.undo()
        step(game)
        game = ag.loads(game.dumps(), plugins=[camp])
    assert sorted(done(game)) == ["march go-east"] * 2 + ["raid go-east"] * 4


def test_a_house_rule_changes_a_roll_on_a_table():
    table = ag.Table("mood", Literal["bold", "shy"])
    chart = kit.Flowchart("red", kit.roll({"bold": kit.do("raid"), "shy": kit.do("march")}, table), rule="1")
    camp = scenario(chart, tables={"mood": {"rule": "1", "dice": "1d6", "rows": {"1-6": "bold"}}})
    game = ag.new_game(camp, seed=1, rules=[{"tables": {"mood": {"rows": {"1-6": "shy"}}}}])
    ag.play(game)
    assert set(done(game)) == {"march go-east"}


@pytest.mark.parametrize(("first", "read"), [("spy", False), ("scout", True)])
def test_a_path_gives_no_hidden_unit_away(first, read):
    @attrs.define
    class Agent(ag.Unit):
        pass

    async def send(ctx):
        ids = sorted(("spy", "scout"), key=lambda id: id != first)
        units = [ctx.add(Agent(id=id, name=id, side="red", place="A1", hidden=id == "spy")) for id in ids]
        await ctx.ask("red", lambda: [ag.Option(u.id, "Send {}", u) for u in units], "Whom?", kind="send", rule="1")
        ctx.end("Sent.")

    chart = kit.PriorityList("red", kit.do("send"), rule="1")
    phases = [ag.Phase("send", "Send", "1", send)]
    game = ag.new_game(attrs.evolve(scenario(chart), state=[Agent], phases=phases, secrets=lambda ctx, side: None))
    ag.play(game)
    seen = str([event.to_dict() for event in game.view(None).events])
    assert "spy" not in seen
    assert ("scout" in seen) is read


def test_the_check_names_the_branches_never_taken(tmp_path):
    chart = kit.PriorityList("red", kit.do("raid"), kit.do("march"), rule="1")
    assert check(scenario(chart), games=2, saves=tmp_path).untaken == ['red step 2, "March"']


@pytest.mark.parametrize("faces", [("1-4", "4-6"), ("0-3",), ("5-2",), ("high",)])
def test_faces_that_do_not_fit_a_die_are_refused(faces):
    with pytest.raises(ag.AreagameError, match=faces[-1]):
        kit.roll(dict.fromkeys(faces, kit.do("raid")))


@pytest.mark.parametrize("per", ["phase", "turn"])
def test_one_card_a_turn_answers_all_its_decisions_across_saves_and_undo(per):
    west = kit.do("go", only=lambda pos, side, option: option.id == "go-west")
    cards = {"a": [kit.do("raid"), west], "b": [kit.do("march"), kit.do("go")]}
    chart = kit.Flowchart("red", kit.draw(kit.Deck("ai", rule="1"), cards, per=per), rule="1")
    camp = scenario(chart, ai={"cards": {"a": {"count": 4}, "b": {"count": 2}}})
    game = ag.new_game(camp, seed=1)
    while not game.over:
        step(game)
        game.undo()
        step(game)
        game = ag.loads(game.dumps(), plugins=[camp])
    assert sorted(done(game)) == ["march go-east"] * 2 + ["raid go-west"] * 4
    assert [each["path"][0].split()[0] for each in told(game) if "path" in each] == ["Draws", "Drew"] * 6


@pytest.mark.parametrize(("per", "rolls"), [("decision", 24), ("phase", 12), ("turn", 6)])
def test_a_roll_holds_for_as_long_as_it_is_told_to(per, rolls):
    chart = kit.Flowchart("red", kit.roll({"1-6": [kit.do("raid"), kit.do("go")]}, per=per), rule="1")
    game = ag.new_game(attrs.evolve(scenario(chart), phases=[ag.Phase(id, id, "1", act) for id in "ab"]), seed=1)
    ag.play(game)
    assert sum(len(event.dice) for event in game.events) == rolls


def test_the_printed_chart_has_the_faces_and_cards_that_fall_through():
    deck = kit.Deck("ai", rule="1")
    chart = kit.Flowchart("red", kit.roll({"2-4": kit.do("raid")}), kit.draw(deck, {"a": kit.do("march")}), rule="1")
    view = ag.new_game(scenario(chart, ai={"cards": {"a": {}, "rest": {"count": 2}}})).view("red")
    forks = [[(label, len(boxes)) for label, boxes in box.branches] for box in chart.outline(view.rules).boxes]
    assert forks == [[("2-4", 1), ("1, 5, 6", 0)], [("A x1", 1), ("Rest x2", 0)]]


def test_a_path_of_one_step_does_not_repeat_the_verb():
    west = ag.Doctrine("west", "1", [ag.prefer("toward the sea", lambda pos, side, option: option.id == "go-west")])
    game = ag.new_game(scenario(kit.PriorityList("red", kit.do("raid"), kit.do("go", west), rule="1")))
    ag.play(game)
    raid, go = [event for event in game.events if event.kind == "reason"][:2]
    assert (raid.minor, go.minor, go.text) == (True, False, "go-west: toward the sea.")
