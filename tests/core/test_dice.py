from collections import Counter
from fractions import Fraction

import icepool
import pytest

import areagame
from areagame import Dice, Modifier, Table
from areagame.testing import position
from tests.core import toy
from tests.core.kit import future, marching, phase, refused, scenario, scout, seen, texts, variant, wander
from tests.core.toy import VOLLEY, Shot

SIZES = [(1, 4), (1, 6), (2, 6), (3, 8), (2, 10), (5, 12)]


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize(("count", "sides"), SIZES)
def test_the_odds_of_totals_are_icepools(count, sides):
    dice, oracle = Dice(count, sides), count @ icepool.d(sides)

    assert dice.odds() == exact(oracle)
    for limit in range(-1, count * sides + 4):
        assert dice.chance(Modifier("smoke", 2), at_most=limit) == (oracle + 2).probability("<=", limit)
        assert dice.chance(Modifier("a", 1), Modifier("b", -3), at_least=limit) == (oracle - 2).probability(">=", limit)


@pytest.mark.parametrize(("count", "sides"), SIZES)
def test_the_odds_of_hits_in_a_pool_are_icepools(count, sides):
    oracle = count @ icepool.d(sides).map(lambda face: int(face in (1, 4)))

    for needed in range(count + 2):
        assert Dice(count, sides).chance_of_hits((1, 4), needed) == oracle.probability(">=", needed)


@pytest.mark.parametrize("shift", [-20, -3, 0, 1, 4, 20])
def test_a_tables_odds_are_icepools_and_a_total_past_the_end_reads_as_the_end_row(shift):
    oracle = (2 @ icepool.d6 + shift).map(lambda total: "hit" if total <= 5 else "miss")

    assert position(toy).odds(VOLLEY, Modifier("range", shift)) == exact(oracle)


@pytest.mark.parametrize(("dice", "result"), [((1, 3), Shot.HIT), ((2, 3), Shot.MISS)])
def test_a_roll_on_a_table_adds_its_modifiers(dice, result):
    roll = position(toy).run(lambda ctx: ctx.roll(VOLLEY, Modifier("smoke", 1), Modifier("wind", 0)), dice=dice)

    assert (roll.result, roll.faces, roll.total) == (result, dice, sum(dice) + 1)
    assert str(roll) == f"{dice[0]} + 3, +1 smoke = {sum(dice) + 1}"


def test_a_roll_cannot_be_mistaken_for_its_result():
    with pytest.raises(TypeError, match="result"):
        bool(position(toy).run(lambda ctx: ctx.check("luck", at_most=3), dice=[6]))


def test_modifiers_from_a_variant_and_a_house_rule_enter_both_the_roll_and_its_odds():
    fog = variant(modifiers=[VOLLEY.modifier("fog", lambda pos, target: target.strength)])
    ridge = position(toy, scout(), variants=[fog], rules=[{"tables": {"volley": {"modifiers": {"dusk": -1}}}}])
    ann = ridge.unit("ann")

    assert str(ridge.run(lambda ctx: ctx.roll(VOLLEY, about=ann), dice=(1, 2))) == "1 + 2, +3 fog, -1 dusk = 5"
    assert ridge.odds(VOLLEY, about=ann)[Shot.HIT] == ridge.outlook(VOLLEY, about=ann).chance == Fraction(3, 36)


def test_a_pool_counts_hits_and_reads_as_its_symbols():
    dice = Dice(3, 4, faces=("flag", "star", "tank", "man"))
    roll = position(toy).run(lambda ctx: ctx.pool("battle", dice, hits=(3, 4)), dice=(4, 1, 3))

    assert (roll.result, str(roll)) == (2, "man, flag, tank")


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_a_pick_gives_each_item_as_many_faces_and_rolls_again_on_the_rest(size):
    fair = size * (6 // size)
    picks = Counter(position(toy).run(lambda ctx: ctx.pick("it", range(size)), dice=[n + 1]) for n in range(fair))

    assert picks == dict.fromkeys(range(size), 6 // size)
    for surplus in range(fair + 1, 7):
        assert position(toy).run(lambda ctx: ctx.pick("it", range(size)), dice=[surplus, 1]) == 0


def test_seeded_dice_are_fair():
    def rolls(ctx):
        ctx.log("2", "{}", ctx.dice("many", Dice(2000, 8)))

    game = areagame.new_game(scenario(setup=[], phases=[phase(rolls)], result=lambda components: lasting(4)), 1)
    faces = Counter(face for event in game.events for face in event.dice)

    assert sorted(faces) == list(range(1, 9))
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 24.3  # chi-square, 7 degrees, p = 0.001


def lasting(turns):
    return areagame.Victory(turns, lambda pos: (), lambda pos, scores: (None, "A draw."))


def test_a_seed_repeats_its_game_and_another_does_not():
    assert future(marching(1)) == future(marching(1)) != future(marching(2))


def test_a_variant_that_rolls_more_leaves_the_other_phases_their_dice():
    noisy = variant(phases=[phase(lambda ctx: ctx.log("2", "{}", ctx.dice("wind"))).before("marches")])
    plain, changed = wander(marching()), wander(marching(variants=[noisy]))

    assert [e.dice for e in changed.events if e.phase != "extra"] == [e.dice for e in plain.events]


def test_dice_that_a_rule_forgets_to_log_still_reach_the_log():
    def forgets(ctx):
        ctx.dice("nothing", Dice(3))

    game = marching(variants=[variant(phases=[phase(forgets).before("marches")])])

    assert [len(event.dice) for event in game.events if event.phase == "extra"] == [3]


@pytest.mark.parametrize("seed", range(4))
def test_typing_in_the_dice_of_a_seeded_game_gives_that_game(seed):
    rolled = areagame.new_game(toy, seed)
    areagame.play(rolled, players={"blue": lambda view: view.decision.options[0], "red": lambda view: "wood"})
    faces = [face for event in rolled.events for face in event.dice]

    typed = areagame.new_game(toy, seed, dice="manual")
    while not typed.over:
        typed.choose(str(faces.pop(0)) if typed.decision.side == "dice" else typed.decision.options[0])

    assert not faces
    assert seen(typed) == seen(rolled)


def test_a_typed_die_is_a_decision_that_can_be_refused_undone_and_saved_in_mid_roll():
    game = marching(dice="manual")
    for answer in ("ford", "1", "pass"):
        game.choose(answer)
    assert (game.decision.side, game.decision.dice) == ("dice", (6, 6))
    assert [option.id for option in game.decision.options] == list("123456")
    with refused('"7"', kind=areagame.IllegalChoice):
        game.choose("7")

    game.choose("6")
    game.undo()
    game.choose("2")
    game = areagame.loads(game.dumps(), plugins=[toy])
    assert game.decision.dice == (6,)
    game.choose("3")

    assert texts(game)[-2:] == ["A volley at Ann (the only choice): 2 + 3 = 5, hit.", "Ann is hit."]


def test_a_table_that_no_hook_lists_is_named():
    with refused("mortar", "declares"):
        position(toy).odds(Table("mortar", int))
