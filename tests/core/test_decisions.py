"""Options: listed only as far as they are needed, with a verb, and about the unit that the rule names."""

import pytest

import areagame
from areagame import Option, PluginError
from tests.core import toy
from tests.core.kit import marching, phase, refused, scenario, variant


def counting(listed, fails_at=None):
    """A game that is about to ask twice for one of a hundred numbers."""

    async def asks(ctx):
        def numbers():
            for number in range(100):
                listed.append(number)
                yield Option(str(number), "{} in {}", 1 // (number != fails_at), ctx.unit("ann").place)

        for _ in range(2):
            await ctx.ask("blue", numbers, "Which, {}?", ctx.unit("ann"), kind="count", rule="2", unit=ctx.unit("bob"))
            ctx.unit("ann").place = "ford"

    return areagame.new_game(toy, 1, variants=[variant(phases=[phase(asks).before("marches")])])


def test_a_replay_lists_only_as_far_as_the_recorded_answer():
    game = counting(listed := [])
    game.choose("wood")
    game.choose("4")
    listed.clear()

    twin = game.clone()

    assert listed == [0, 1, 2, 3, 4, 0, 1]
    assert len(twin.decision.options) == 100


def test_a_decision_that_is_read_late_lists_the_position_as_it_was():
    game = counting([])
    game.choose("wood")
    twin = game.clone()
    unread = twin.decision
    twin.choose("1")

    assert {option.label for option in unread.options} == {"1 in camp"}


def test_a_list_that_fails_part_way_leaves_the_game_as_it_was_and_never_passes_for_whole():
    game = counting([], fails_at=50)
    with refused("ZeroDivisionError", kind=PluginError):
        game.choose("wood")
    assert game.decision.kind == "post"

    with refused("ZeroDivisionError", "Seed 1", kind=PluginError):
        areagame.play(game, {"blue": "random"})
    for _ in range(2):
        with refused("ZeroDivisionError", kind=PluginError):
            len(game.decision.options)


def test_a_decision_is_about_the_unit_that_it_was_given_whatever_its_prompt_names():
    game = counting([])
    game.choose("wood")

    assert (game.decision.unit, marching().decision.unit) == ("bob", "ann")


def test_an_options_verb_is_by_default_the_kind_of_its_decision():
    assert [option.verb for option in marching().view("blue").decision.options] == ["move", "move", "pass"]
    assert Option("a", "A", verb="fire").verb == "fire"


def test_any_bot_can_read_strengths_and_objectives():
    def result(components):
        usual = toy.areagame_result(components)
        return areagame.Victory(6, usual.score, usual.winner, objectives=lambda pos, side: {"ridge": 3})

    game = marching(scenario=scenario(result=result))
    view = game.view("red")

    assert [view.strength(unit) for unit in view.units()] == [3, 2, 1]
    assert (view.objectives("blue"), marching().view("blue").objectives("blue")) == ({"ridge": 3}, {})


def test_an_order_in_force_asks_the_scenario_for_its_own_units_orders_alone():
    asked = []

    def orders(view, unit=None):
        asked.append(unit)
        return toy.orders(view)

    game = marching(scenario=scenario(orders=lambda: orders))
    game.give("blue", "advance:ann")
    asked.clear()
    game.choose("pass")

    assert set(asked) == {"ann"}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_plays_from_a_file(tmp_path, workers):
    (tmp_path / "idle.py").write_text("def stay(view):\n    return 'pass'\n")
    players = {"blue": f"{tmp_path / 'idle.py'}:stay"}

    assert [result.scores for result in areagame.simulate(toy, 4, players=players, workers=workers).results] == [
        {"blue": 0}
    ] * 4
    with refused('no function "stya"', 'Did you mean "stay"?'):
        areagame.play(marching(), {"blue": f"{tmp_path / 'idle.py'}:stya"})
