import tomllib

import pytest
import tomli_w
from attrs import evolve

import areagame
from areagame._bots.judging import advice
from areagame._bots.memory import Memory, recalled
from areagame._bots.plans import Course
from areagame._bots.rollouts import Cast, Rollout, trial
from tests.core import toy
from tests.lab import gamble, hill
from tests.lab.gamble import house


@pytest.fixture
def rollouts(monkeypatch):
    """The turn in which each game was imagined."""
    turns, imagine = [], areagame.View.imagine
    monkeypatch.setattr(
        areagame.View, "imagine", lambda view, *a, **k: turns.append(view.turn) or imagine(view, *a, **k)
    )
    return turns


def gain(view, one, other, seed=1, bot=None, of="leads"):
    """Of one option over another, in a pair of imagined games."""
    courses = [Course(view.decision.option(id)) for id in (other, one)]
    base, rival = trial(view, (), courses, Cast(bot or view.rules.players["standard"], {}), seed, 99)
    return getattr(rival.stops[-1], of)["us"] - getattr(base.stops[-1], of)["us"]


def choice(seed, player="search", **parameters):
    return areagame.player(player)(areagame.new_game(gamble, seed, rules=house(**parameters)).view("us")).id


@pytest.mark.parametrize("habit", ["lead", "plain", "gold"])
def test_it_finds_the_best_door_whatever_its_guide_takes(habit):
    assert {choice(seed, "search:16", habit=habit) for seed in range(10)} == {"gold"}


def test_it_gives_its_reason_for_overruling():
    game = areagame.new_game(gamble, 1)

    areagame.play(game, {"us": "search"})

    assert "points more than the usual choice" in game.events[0].text


def test_its_reason_does_not_give_away_a_secret_choice():
    game = areagame.new_game(toy, 2)

    areagame.play(game, {"blue": "random", "red": "search"})

    assert not any("usual choice" in event.text for event in game.events)


def test_a_petty_decision_is_left_to_the_guide_but_a_hint_is_not(rollouts):
    assert choice(1, petty=True) == "plain"
    assert not rollouts
    assert advice(areagame.new_game(gamble, 1, rules=house(petty=True)).view("us"), rollouts=80).option.id == "gold"


@pytest.mark.parametrize("budget", [16, 17, 41, 64])
def test_a_decision_keeps_to_its_budget(rollouts, budget):
    choice(1, f"search:{budget}", habit="lead")

    assert 4 < len(rollouts) <= budget


def test_a_long_game_is_searched_now_and_then_and_most_at_its_end(rollouts):
    areagame.simulate(gamble, 4, rules=house(last_turn=100), players={"us": "search:16"}, workers=1)

    assert 0 < len(rollouts) < 4 * 100 * 16 / 4
    assert sum(turn > 50 for turn in rollouts) > sum(turn <= 50 for turn in rollouts)


def test_a_game_keeps_to_five_games_of_play_for_each_rollout_of_the_budget(monkeypatch):
    """A game of 40 turns is 40 choices, so the budget is 5 * 16 * 40, and a last round of three games may overrun."""
    monkeypatch.setattr("areagame._bots.expert._THRIFT", 0)  # it would think at every turn
    game = areagame.new_game(gamble, 1, rules=house(last_turn=40, habit="lead"))
    choices, take = [], Rollout._take
    monkeypatch.setattr(Rollout, "_take", lambda *a: choices.append(1) or take(*a))

    areagame.play(game, {"us": "search:16"})

    assert 4 * 16 * 40 < len(choices) <= (5 * 16 + 3) * 40


def test_it_is_repeatable_and_cannot_see_a_hidden_unit():
    def hint(post):
        game = areagame.new_game(toy, 5)
        game.choose(post)
        found = advice(game.view("blue"), rollouts=32)
        return found.option.id, found.reason

    assert hint("wood") == hint("ford") == hint("wood")


def test_it_leaves_the_game_and_its_dice_as_they_were():
    thought, plain = areagame.new_game(toy, 4), areagame.new_game(toy, 4)

    advice(thought.view("red"), rollouts=16)

    assert areagame.play(thought) == areagame.play(plain)
    assert [event.text for event in thought.events] == [event.text for event in plain.events]


def test_it_seldom_overrules_for_an_option_that_is_no_better():
    class Even:
        """Every door is worth the same, but shares no dice with the others."""

        @areagame.hookimpl
        def areagame_about(self):
            return areagame.About("even", "Even doors.", variant_of="gamble")

        @areagame.hookimpl
        def areagame_procedures(self):
            def throw(wrapped, ctx, bonus):
                for _ in range(3 + bonus):
                    ctx.roll(gamble.THROW)
                return wrapped(ctx, 0)

            return [areagame.wrap(gamble.throw, throw)]

    even = Even()
    views = [areagame.new_game(gamble, seed, variants=[even]).view("us") for seed in range(60)]

    assert sum(advice(view, rollouts=16).overrules for view in views) <= 6


def test_a_guide_that_reads_the_log_has_one_in_imagined_games(monkeypatch):
    rolls_read = []

    def reader(view):
        rolls_read.append(sum("rolls" in event.text for event in view.events))
        return "plain"

    view = areagame.new_game(gamble, 1, rules=house(last_turn=3)).view("us")

    assert gain(view, "gold", "plain", bot=reader) == 3
    assert sorted(rolls_read) == [1, 1, 2, 2]  # on turns 2 and 3 of each game


def test_a_crash_in_an_imagined_game_is_told_and_does_not_end_the_real_one():
    with pytest.warns(areagame.Notice, match="imagined game that crashed.*boxcars"):
        assert {choice(seed, on_twelve="raise") for seed in range(40)} == {"gold"}


def test_it_gives_up_a_point_to_win():
    class Curse:
        @areagame.hookimpl
        def areagame_about(self):
            return areagame.About("curse", "Gold is worth one point, and loses the game.", variant_of="gamble")

        @areagame.hookimpl
        def areagame_procedures(self):
            def throw(wrapped, ctx, bonus):
                ctx.unit("runner").place = "yard" if bonus > 0 else "hall"
                return wrapped(ctx, min(bonus, 1))

            return [areagame.wrap(gamble.throw, throw)]

        @areagame.hookimpl
        def areagame_result(self, components):
            def winner(pos, scores):
                return "us" if pos.unit("runner").place == "hall" else "house", "It is counted."

            return evolve(gamble.areagame_result(components), winner=winner)

    game = areagame.new_game(gamble, 1, variants=[Curse()], rules=house(habit="gold"))

    assert areagame.play(game, {"us": "search"}).winner == "us"


def climb(game, turns=99):
    """Where the walker stands after each turn, with a new player for every decision."""
    path = []
    while not game.over and len(path) < turns:
        game.choose(areagame.player("search")(game.view("us")))
        path.append(game.state.units["walker"].place)
    return path


def test_it_keeps_to_an_order_whose_first_step_its_guide_would_undo():
    game = areagame.new_game(hill, 1)

    assert areagame.play(areagame.new_game(hill, 1)).scores["us"] == 0
    assert climb(game) == ["a1", "a2", "a3", "a2", "a1", "a0"]  # on the top the order is done, and the guide goes home
    assert game.result.scores["us"] == 10
    reasons = [event.text for event in game.events if event.kind == "reason"]
    assert 'following the order "Climb" until turn 4, for about' in reasons[0]
    assert 'completing the order "Climb"' in reasons[2]


def test_an_order_outlasts_a_save():
    game = areagame.new_game(hill, 1)
    climb(game, turns=1)

    resumed = areagame.loads(game.dumps(), plugins=[hill])

    assert areagame.player("search")(resumed.view("us")).reason == 'following the order "Climb" until turn 4'


def test_an_undo_takes_back_the_order_that_it_gave_itself():
    game = areagame.new_game(hill, 1)
    climb(game, turns=1)
    assert recalled(game.view("us")).plans == {"climb": ("walker", 4)}

    game.undo()

    assert recalled(game.view("us")) == Memory()


@pytest.mark.parametrize("damaged", ["{", "[]", '{"work": "much"}'])
def test_a_save_with_a_damaged_memory_plays_on(damaged):
    game = areagame.new_game(hill, 1)
    climb(game, turns=1)
    save = tomllib.loads(game.dumps())
    save["entries"][0]["memo"] = damaged

    resumed = areagame.loads(tomli_w.dumps(save), plugins=[hill])

    assert areagame.play(resumed, {"us": "search"}).scores["us"] == 10


def test_a_game_imagined_by_one_side_does_not_hold_the_memory_of_the_other():
    game = areagame.new_game(toy, 2)
    assert game.decision.side == "red"
    game.choose(Memory(work=7).attached(game.decision.options[0], ""))

    assert recalled(game.view("red").imagine(1).view("red")).work == 7
    assert recalled(game.view("blue").imagine(1).view("red")).work == 0
    assert recalled(game.view("blue")).work == 0


@pytest.mark.parametrize(("horizon", "first_step"), [(2, "a0"), (3, "a1")])
def test_an_order_is_judged_by_the_score_at_its_horizon(horizon, first_step):
    game = areagame.new_game(hill, 1, rules=[{"parameters": {"horizon": horizon}}])  # the top is three steps away

    assert climb(game, turns=1) == [first_step]


def test_an_order_that_takes_too_long_is_not_given():
    far = [{"parameters": {"top": 5}}]

    assert climb(areagame.new_game(hill, 1, rules=far)) == ["a0"] * 6


def test_one_more_roll_does_not_shift_the_other_dice_of_an_imagined_game():
    class Fidget:
        @areagame.hookimpl
        def areagame_about(self):
            return areagame.About("fidget", "The gold door takes two idle rolls.", variant_of="gamble")

        @areagame.hookimpl
        def areagame_procedures(self):
            def throw(wrapped, ctx, bonus):
                if bonus:
                    ctx.dice("nothing")
                    ctx.roll(gamble.THROW, about="somebody else")
                return wrapped(ctx, bonus)

            return [areagame.wrap(gamble.throw, throw)]

    view = areagame.new_game(gamble, 1, variants=[Fidget()]).view("us")

    assert {gain(view, "gold", "plain", seed) for seed in range(20)} == {3}


def test_imagined_dice_are_fair():
    view = areagame.new_game(gamble, 1).view("us")

    turned = sum(gain(view, "gold", "plain", seed, of="wins") for seed in range(1000))

    assert turned == pytest.approx(1000 * 16 / 36, abs=50)  # gold turns a 6, 7 or 8 into a win


def test_imagined_games_end_where_they_meet():
    view = areagame.new_game(hill, 1).view("us")
    courses = [Course(view.decision.option(step)) for step in ("a0", "a1")]

    base, rival = trial(view, (), courses, Cast(view.rules.players["standard"], {}), 1, 99)

    assert rival.met
    assert (base.stops[-1].turn, rival.stops[-1].turn) == (6, 3)  # on turn 2 it walks back
