"""What a new author is likely to write either works, or is refused in the author's terms."""

import dataclasses
import enum
from typing import NamedTuple

import pytest
from attrs import frozen

import areagame
from areagame import IllegalChoice, Option, PluginError, Score, Victory
from areagame.testing import position
from tests.core import toy
from tests.core.kit import marching, phase, refused, scenario, scout, texts

TWO = [Option("a", "A"), Option("b", "B")]


def asking(options, side="blue"):
    async def rule(ctx):
        ctx.log("2", "Took {}.", await ctx.ask(side, options, "Which?", kind="which", rule="2"))

    return rule


def forgets_to_await(ctx):
    answer = ctx.ask("blue", lambda: TWO, "Which?", kind="which", rule="2")
    ctx.board.name(answer)


SLIPS = {
    "ctx.ask is called without await": forgets_to_await,
    "ctx.ask takes a function that lists the options": asking(TWO),
    "must be an Option(id, label), not 'a'": asking(lambda: ["a", "b"]),
    "ctx.roll takes a Table, not 'volley'": lambda ctx: ctx.roll("volley"),
    "each modifier as a Modifier(name, value), not 2": lambda ctx: ctx.roll(toy.VOLLEY, 2),
    "its dice as Dice(count, sides), not '2d6'": lambda ctx: ctx.check("luck", dice="2d6", at_most=7),
    "ctx.draw takes a list": lambda ctx: ctx.draw(toy.CARDS),
    "ctx.remove takes a Unit, not 'ann'": lambda ctx: ctx.remove("ann"),
    "ctx.decide takes a Doctrine": lambda ctx: ctx.decide("aim", None, [1]),
    'no place "Wood". Did you mean "wood"?': lambda ctx: ctx.board.name("Wood"),
}


@pytest.mark.parametrize(("told", "rule"), SLIPS.items(), ids=range(len(SLIPS)))
def test_a_slip_in_a_rule_is_told_with_the_plugin_and_the_line(told, rule):
    with refused("The plugin ridge", told, "(test_slips.py, line", kind=PluginError):
        marching(scenario=scenario(phases=[phase(rule)]))


def test_a_question_to_a_misspelt_side_offers_the_right_one():
    with refused('no side that decides. Did you mean "blue"? Seed 1'):
        marching(scenario=scenario(phases=[phase(asking(lambda: TWO, side="Blue"))]))


@pytest.mark.parametrize(
    ("score", "judged", "told"),
    [
        (3, ("blue", "Yes."), "must list Score(side, label, points) lines, not 3"),
        ([Score("red", "luck", 1)], ("blue", "Yes."), '"red" gets a Score, but is no scored side'),
        ([], "blue", "must give a side or None, and a sentence, not 'blue'"),
    ],
)
def test_a_slip_in_the_victory_conditions_is_told(score, judged, told):
    game = marching(scenario=scenario(result=Victory(1, lambda pos: score, lambda pos, scores: judged)))

    with refused(told, kind=PluginError):
        areagame.play(game, {"blue": "random"})


def test_a_wrong_answer_is_laid_to_the_bot():
    with refused("The bot of the blue side", '"fly" is not an option', kind=IllegalChoice):
        areagame.play(marching(), {"blue": lambda view: "fly"})


def test_an_option_without_a_value_gives_its_id():
    box = position(toy)
    box.run(asking(lambda: TWO), choices=["b"])

    assert texts(box) == ["Took b."]


def test_a_list_and_an_enum_read_as_words_and_a_hidden_unit_in_a_list_stays_hidden():
    box = position(toy, scout(), toy.picket("wood"))
    weather = enum.Enum("Weather", {"FOG": "thick fog"})
    box.run(lambda ctx: ctx.log("2", "{} meet in {}.", ctx.at("wood"), weather.FOG))

    assert texts(box) == ["Ann and Picket meet in thick fog."]
    assert not box.events_for("blue")


class Pair(NamedTuple):
    unit: object


@frozen
class Plan:
    pairs: list


@dataclasses.dataclass(frozen=True)
class Errand:
    unit: object


@pytest.mark.parametrize(
    ("pack", "unpack"),
    [
        (lambda unit: unit, lambda value: value),
        (lambda unit: (1, unit), lambda value: value[1]),
        (lambda unit: Plan([Pair(unit)]), lambda value: value.pairs[0].unit),
        (Errand, lambda value: value.unit),
    ],
)
def test_the_units_in_a_views_options_are_that_views_own_even_after_the_game_has_moved_on(pack, unpack):
    async def wound(ctx):
        def scouts():
            return [Option(each.id, "{}", each, value=pack(each)) for each in ctx.units(toy.Scout)]

        unpack(await ctx.ask("blue", scouts, "Who?", kind="who", rule="2")).strength = 1

    game = marching(scenario=scenario(phases=[phase(wound)]))
    view, unread = game.view("blue"), game.view("blue")
    assert view.decision == game.decision
    assert view.decision.options == game.decision.options
    assert unpack(view.decision.option("ann").value) is view.unit("ann")

    game.choose(view.decision.options[0].because("she leads"))

    assert (game.state.units["ann"].strength, texts(game)[-1]) == (1, "Ann: she leads.")
    assert unpack(unread.decision.options[0].value) is unread.unit("ann")
    assert unread.unit("ann").strength == 3
