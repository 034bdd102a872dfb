"""Doctrines, phases, procedures, events and decisions."""

import json
from fractions import Fraction

import pytest

import areagame
from areagame import Doctrine, IllegalChoice, Option, Phase, PluginError, least, prefer, when, wrap
from areagame.testing import position
from tests.core import toy
from tests.core.kit import marching, phase, refused, returning, scenario, scout, seen, texts, variant, wander


def aimed(*scouts, dice=(), **options):
    ridge = position(toy, *scouts, **options)
    verdict = ridge.run(lambda ctx: ctx.decide(toy.AIM, None, scouts), dice=dice)
    return verdict and (verdict.choice.id, verdict.reason)


def test_the_first_priority_that_singles_one_out_decides():
    assert aimed(scout("ann", "wood", 6), scout("bob", "ridge", 1)) == ("bob", "on the ridge")
    assert aimed(scout("ann", "wood", 2), scout("bob", "ford", 3)) == ("bob", "the strongest")
    assert aimed(scout("ann", "wood", 6), scout("bob", "ridge", 1), scout("cy", "ridge", 2)) == ("cy", "the strongest")
    assert aimed(scout("ann")) == ("ann", "the only choice")
    assert aimed() is None


@pytest.mark.parametrize(("die", "id"), [(3, "ann"), (4, "bob")])
def test_a_die_settles_a_tie(die, id):
    assert aimed(scout("ann"), scout("bob"), dice=[die]) == (id, "by a die")


def test_a_variant_replaces_a_doctrine_by_its_id():
    cruel = variant(doctrines=[Doctrine("aim", "3", [least("the weakest", lambda pos, _, each: each.strength)])])

    assert aimed(scout("ann", "ridge", 6), scout("bob", "wood", 1), variants=[cruel]) == ("bob", "the weakest")
    assert aimed(scout("ann"), scout("bob"), variants=[cruel]) == ("ann", "the first of equals")


def test_the_first_step_that_applies_supplies_the_candidates_and_its_rule():
    steps = [
        when("nothing", lambda pos, _: [], "9.1"),
        when("cover", lambda pos, _: ["wood", "ford"], "9.2"),
        when("flee", lambda pos, _: ["camp"], "9.3"),
        prefer("wet", lambda pos, _, place: place == "ford"),
    ]
    doctrine = Doctrine("fog.go", "9", steps)
    verdict = position(toy, variants=[variant(doctrines=[doctrine])]).decide(doctrine, None)

    assert (verdict.choice, verdict.reason, verdict.rule) == ("ford", "cover, wet", "9.2")


def test_an_event_tells_its_dice_its_reason_and_the_luck_and_its_effect_nests_under_it():
    ridge = position(toy, scout("ann", "ford", 3), scout("bob", "ford", 2))
    ridge.run("volley", dice=(1, 4))
    attack, loss = (event.to_dict() for event in ridge.events)

    assert attack["text"] == "A volley at Ann (the strongest): 1 + 4 = 5, hit."
    assert (attack["dice"], attack["rule"], attack["place"], attack["units"]) == ([1, 4], "3", "ford", ["ann"])
    assert (attack["reason"], attack["candidates"]) == ("the strongest", ["Ann", "Bob"])
    assert attack["luck"] == [{"side": "red", "expected": 10 / 36, "got": 1}]
    assert (attack["depth"], loss["depth"], loss["dice"]) == (0, 1, [])
    assert json.loads(json.dumps(attack)) == attack


def noted(id):
    return phase(lambda ctx: ctx.log("2", id), id)


def order_of_play(*variants):
    listed = scenario(setup=[noted("start")], phases=[noted("a"), noted("b")], closing=[noted("end")])
    return texts(areagame.new_game(with_scouts(listed), variants=variants, rules=[{"parameters": {"last-turn": 1}}]))


def with_scouts(plugin):
    plugin.areagame_result = areagame.hookimpl(
        lambda components: areagame.Victory(
            components(toy.Ridge).parameters.last_turn, toy.score, lambda pos, scores: (None, "")
        )
    )
    return plugin


@pytest.mark.parametrize(
    ("edits", "order"),
    [
        ([], "start a b end"),
        ([noted("x")], "start a b x end"),
        ([noted("x").before("a")], "start x a b end"),
        ([noted("x").after("a")], "start a x b end"),
        ([noted("x").instead_of("a")], "start x b end"),
        ([Phase.drop("a")], "start b end"),
        ([Phase.drop("a"), noted("x").after("a")], "start x b end"),
        ([noted("x").instead_of("a"), noted("y").after("a"), noted("z").before("x")], "start z x y b end"),
    ],
)
def test_variants_insert_replace_and_drop_phases_by_id(edits, order):
    variants = [variant(f"v{number}", phases=[edit]) for number, edit in enumerate(edits)]

    assert order_of_play(*variants) == order.split()


def test_a_variant_adds_to_the_set_up_and_the_closing():
    both = variant(setup=[noted("x")], closing=[noted("y").before("end")])

    assert order_of_play(both) == ["start", "x", "a", "b", "y", "end"]


def test_a_rule_that_ends_play_skips_to_the_closing():
    assert order_of_play(variant(phases=[phase(lambda ctx: ctx.end("Dawn.")).after("a")])) == ["start", "a", "end"]


def test_a_phase_that_returns_true_runs_again_but_not_for_ever():
    def burns(ctx):
        ctx.log("2", "{}", ctx.part(toy.Cards).deck.pop())
        return len(ctx.part(toy.Cards).deck) > 3

    assert order_of_play(variant(phases=[phase(burns)])) == ["start", "a", "b", "storm", "smoke", "rest", "end"]
    with refused("extra", "endless", kind=PluginError):
        order_of_play(variant(phases=[phase(lambda ctx: True)]))


def test_the_result_has_the_winner_the_reason_and_the_scores_of_the_scored_sides():
    game = marching(rules=[{"parameters": {"last-turn": 1}, "scouts": {"ann": {"at": "ridge", "strength": 6}}}])
    game.choose("pass")
    game.choose("pass")
    strength = game.state.units["ann"].strength

    assert (game.over, game.decision) == (True, None)
    assert (game.result.winner, game.result.scores) == ("blue", {"blue": strength})
    assert game.result.reason == "The last turn is over. Blue holds the ridge."
    with refused("over", kind=IllegalChoice):
        game.choose("pass")


def test_play_ends_as_soon_as_the_scenario_says():
    game = marching(rules=[{"scouts": {"replace": True}}])

    assert (game.state.turn, game.result.reason) == (1, "No scout is left. Blue is too weak.")


def test_wrappers_stack_with_the_later_variant_outermost_and_leave_other_games_alone():
    def saying(word):
        def wrapper(inner, ctx, scout):
            ctx.log("3", word)
            inner(ctx, scout)

        return variant(word, procedures=[wrap(toy.wound, wrapper)])

    wrapped, plain = position(toy, scout(), variants=[saying("one"), saying("two")]), position(toy, scout())
    for ridge in (wrapped, plain):
        ridge.run(toy.wound, ridge.unit("ann"))

    assert (texts(wrapped), texts(plain)) == (["two", "one", "Ann is hit."], ["Ann is hit."])


def test_a_decision_says_who_is_asked_what_and_at_which_odds():
    decision = marching().decision
    wood = decision.options[0]

    assert (decision.side, decision.kind, decision.rule, decision.prompt) == ("blue", "move", "2", "Move Ann.")
    assert (decision.number, [option.id for option in decision.options]) == (1, ["wood", "ford", "pass"])
    assert (wood.label, wood.unit, wood.places) == ("Go to Wood: from camp", "ann", ("wood",))
    assert wood.chance == Fraction(5, 6)
    assert json.loads(json.dumps(decision.to_dict()))["options"][0]["chance"] == "5/6"


def test_an_option_read_after_the_game_has_moved_on_tells_what_it_would_have_then():
    game = marching()
    decision = game.decision
    game.choose("wood")

    assert game.state.units["ann"].place == "wood"
    assert decision.options[1].label == "Go to Ford: from camp"


@pytest.mark.parametrize(
    ("answer", "at", "words"), [("wod", None, 'Did you mean "wood"'), (3, None, "not 3"), ("wood", 2, "decision 1")]
)
def test_an_illegal_or_stale_answer_changes_nothing(answer, at, words):
    game = marching()
    before = seen(game)
    with refused(words, kind=IllegalChoice):
        game.choose(answer, at=at)

    assert seen(game) == before


def asking(options, side="blue", **how):
    async def ask(ctx):
        await ctx.ask(side, returning(options), "Which way?", kind="way", rule="2", **how)

    return variant(phases=[phase(ask).before("marches")])


def test_a_single_option_is_taken_without_asking():
    game = marching(variants=[asking([Option("on", "On", value=1)], tell=True)])

    assert (game.decision.kind, texts(game)[-1]) == ("move", "Which way? The only choice: On.")


def test_a_question_with_no_answer_or_to_no_side_is_the_plugins_fault():
    with refused("fog", "Which way?", "dead end", kind=PluginError):
        marching(variants=[asking([])])
    with refused("fog", '"green"', kind=PluginError):
        marching(variants=[asking([Option("on", "On", value=1)], "green", or_pass="Wait")])


def test_a_failing_rule_is_rolled_back_and_says_how_to_repeat_it():
    def breaks(ctx):
        ctx.unit("ann").strength = 1
        if ctx.unit("bob").place == "ford":
            raise KeyError("oops")

    faulty = variant(phases=[phase(breaks).after("marches")])
    game = marching(3, variants=[faulty], rules=[{"scouts": {"bob": {"strength": 6}}}])
    game.choose("pass")
    before = seen(game)
    with refused("fog", "KeyError", "oops", "test_rules.py", "turn 1", "Seed 3", kind=PluginError) as caught:
        game.choose("ford")

    assert seen(game) == before
    assert caught.value.choices == ("wood", "pass", "ford")
    game.choose("pass")
    assert game.state.turn == 2


def test_an_interrupt_in_a_rule_leaves_the_game_at_its_last_decision():
    def interrupted(ctx):
        ctx.unit("ann").strength = 1
        raise KeyboardInterrupt

    game = wander(marching(variants=[variant(phases=[phase(interrupted)])]), 1)
    before = seen(game)
    with pytest.raises(KeyboardInterrupt):
        game.choose("pass")

    assert seen(game) == before


def test_a_plain_function_may_hand_back_a_question():
    def not_async(ctx):
        return ctx.ask("blue", lambda: [Option("a", "A", value=1)], "Which?", kind="way", rule="2", or_pass="No")

    game = marching(variants=[variant(phases=[phase(not_async).before("marches")])])

    assert game.decision.prompt == "Which?"
    assert seen(game.clone()) == seen(game)
