import pytest

import areagame
from areagame._players import pacing
from areagame._players.search import Search
from tests.core import toy
from tests.lab import gamble
from tests.lab.gamble import house


@pytest.fixture
def rollouts(monkeypatch):
    """The turn in which each game was imagined."""
    turns, imagine = [], areagame.View.imagine
    monkeypatch.setattr(
        areagame.View, "imagine", lambda view, *a, **k: turns.append(view.turn) or imagine(view, *a, **k)
    )
    return turns


def choice(seed, player="search", **parameters):
    return areagame.player(player)(areagame.new_game(gamble, seed, rules=house(**parameters)).view("us")).id


@pytest.mark.parametrize("habit", ["lead", "plain", "gold"])
def test_it_finds_the_best_door_whatever_its_guide_takes(habit):
    assert {choice(seed, "search:16", habit=habit) for seed in range(10)} == {"gold"}


def test_it_gives_its_reason_for_overruling():
    game = areagame.new_game(gamble, 1)

    areagame.play(game, {"us": "search"})

    assert "better than the usual choice" in game.events[0].text


def test_its_reason_does_not_give_away_a_secret_choice():
    game = areagame.new_game(toy, 2)

    areagame.play(game, {"blue": "random", "red": "search"})

    assert not any("imagined" in event.text for event in game.events)


def test_a_petty_decision_is_left_to_the_guide_but_a_hint_is_not(rollouts):
    assert choice(1, petty=True) == "plain"
    assert not rollouts
    assert Search().advise(areagame.new_game(gamble, 1, rules=house(petty=True)).view("us")).option.id == "gold"


@pytest.mark.parametrize("budget", [16, 17, 41, 64])
def test_a_decision_keeps_to_its_budget(rollouts, budget):
    choice(1, f"search:{budget}", habit="lead")

    assert budget / 2 < len(rollouts) <= budget


def test_a_long_game_costs_no_more_than_a_few_searches_and_most_go_to_its_end(rollouts):
    areagame.simulate(gamble, 4, rules=house(last_turn=50), players={"us": "search:16"}, workers=1)

    whole_games = sum((51 - turn) / 50 for turn in rollouts) / 4
    assert 2 * 16 < whole_games <= pacing.THOUGHTS * 16 * 1.25  # to search every decision would cost 25 * 16
    assert sum(turn > 25 for turn in rollouts) > 2 * sum(turn <= 25 for turn in rollouts)


def test_it_is_repeatable_and_cannot_see_a_hidden_unit():
    def advice(post):
        game = areagame.new_game(toy, 5)
        game.choose(post)
        found = Search(32).advise(game.view("blue"))
        return found.option.id, found.reason

    assert advice("wood") == advice("ford") == advice("wood")


def test_it_leaves_the_game_and_its_dice_as_they_were():
    thought, plain = areagame.new_game(toy, 4), areagame.new_game(toy, 4)

    Search(16).advise(thought.view("red"))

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
                ctx.dice("nothing", areagame.Dice(5 + bonus))
                return wrapped(ctx, 0)

            return [areagame.wrap(gamble.throw, throw)]

    even = Even()
    views = [areagame.new_game(gamble, seed, variants=[even]).view("us") for seed in range(60)]

    assert sum(Search(32).advise(view).overrules for view in views) <= 9  # about 7% would pass the bar by luck
