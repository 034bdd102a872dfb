import pytest

import areagame as ag
from areagame import kit
from tests.kit.games import game_of, table_with


def test_action_points_pay_by_verb_and_offer_only_what_can_be_afforded():
    actions = kit.ActionPoints("actions", rule="3")
    ctx = table_with(actions, data={"actions": {"points": 2, "costs": {"build": 2}}})

    def options():
        return [ag.Option(verb, verb, verb=verb) for verb in ("build", "fire")]

    actions.grant(ctx, "red", extra=1)

    assert ctx.run(actions.spend, "red", options, choices=["build"]) == "build"
    assert [each.id for each in ctx.run_to_decision(actions.spend, "red", options).options] == ["fire", "pass"]
    assert ctx.run(actions.spend, "red", options, choices=["pass"]) is None
    assert actions.left(ctx, "red") == 0


def day(section, acts):
    impulses, asked = kit.Impulses("impulses", rule="2"), []

    async def act(ctx, side):
        asked.append((impulses.number(ctx), side))
        return acts.pop(0)

    return table_with(impulses, data=section, phases=[impulses.phase("Day", act)]), asked


def test_the_day_ends_when_both_sides_pass_in_a_row():
    ctx, asked = day({}, [False, True, True, False, False])

    assert [ctx.run("impulses") for _ in range(5)] == [True, True, True, True, False]
    assert asked == [(1, "red"), (1, "blue"), (2, "red"), (2, "blue"), (3, "red")]


@pytest.mark.parametrize(("die", "goes_on"), [(1, False), (2, True)])
def test_the_sun_sets_on_a_roll_below_the_impulse(die, goes_on):
    ctx, asked = day({"impulses": {"sunset": "1d6", "order": ["blue", "red"]}}, [True] * 4)

    assert [ctx.run("impulses") for _ in range(3)] == [True] * 3
    assert ctx.run("impulses", dice=[die]) is goes_on
    assert asked[0] == (1, "blue")


LEVELS = {"Rout": {"winner": "blue"}, "Triumph": {"at-least": 3, "winner": "red"}, "Stalemate": {"at-least": 0}}


@pytest.mark.parametrize(
    ("levels", "red", "winner"),
    [(LEVELS, 5, "red"), (LEVELS, 4, None), (LEVELS, 2, None), (LEVELS, 1, "blue"), ({}, 3, "red"), ({}, 2, None)],
)
def test_victory_goes_by_the_level_of_the_net_score(levels, red, winner):
    victory = kit.VictoryLevels("victory", lambda pos: [], rule="9")
    ctx = table_with(data={"victory": {"last-turn": 2, "levels": levels}}, victory=victory)

    assert victory.winner(ctx, {"red": red, "blue": 2})[0] == winner


def test_sudden_death_ends_the_game_whatever_the_score():
    def fallen(pos):
        return ("blue", "The town falls.") if pos.turn == 2 else None

    victory = kit.VictoryLevels("victory", lambda pos: [ag.Score("red", "all", 9)], rule="9", sudden_death=fallen)
    game = ag.new_game(game_of(data={"victory": {"last-turn": 5}}, victory=victory))

    assert (game.state.turn, game.result.winner, game.result.reason) == (
        2,
        "blue",
        "The town falls. The score does not count.",
    )


def test_an_action_may_be_a_value_that_is_made_anew_for_each_listing():
    actions = kit.ActionPoints("actions", rule="3")
    ctx = table_with(actions, data={"actions": {"points": 2}})
    actions.grant(ctx, "red")

    action = ctx.run(actions.spend, "red", lambda: [ag.Option("dig", "Dig", value=lambda: "dug")], choices=["dig"])

    assert (action(), actions.left(ctx, "red")) == ("dug", 1)


def test_play_that_ends_early_is_judged_by_the_score():
    def home(pos):
        return "All are home." if pos.turn == 2 else None

    victory = kit.VictoryLevels("victory", lambda pos: [ag.Score("red", "all", 9)], rule="9", ends=home)
    game = ag.new_game(game_of(data={"victory": {"last-turn": 5}}, victory=victory))

    assert (game.state.turn, game.result.winner) == (2, "red")


def test_an_action_that_does_not_cost_one_point_says_so():
    actions = kit.ActionPoints("actions", rule="3")
    ctx = table_with(actions, data={"actions": {"points": 2, "costs": {"build": 2}}})
    actions.grant(ctx, "red")

    asked = ctx.run_to_decision(actions.spend, "red", lambda: [ag.Option(id, id, verb=id) for id in ("dig", "build")])

    assert [str(option) for option in asked.options[:2]] == ["dig", "build: costs 2"]


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [
        ({"red": 2, "blue": 5}, ("blue", "The Blue side wins, by 5 points to 2.")),
        ({"red": 3, "blue": 3}, (None, "The scores are level, at 3.")),
    ],
)
def test_by_default_the_highest_score_wins(scores, outcome):
    assert ag.Victory(1, lambda pos: []).winner(None, scores) == outcome
