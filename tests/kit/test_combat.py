from fractions import Fraction

import pytest

import areagame as ag
from areagame import kit
from areagame.testing import position
from tests.kit.games import game_of, table_with

COMBAT = kit.CombatTable("combat", good=("DR", "DE"), rule="5")
ROWS = {"1-3": "AE AR AR DR", "4-5": "AR AR DR DE", "6": ["AR", "DR", "DE", "DE"]}


def printed(columns=("1-2", "1:1", "3:2", "2 : 1"), rows=ROWS):
    return {"tables": {"combat": {"rule": "5", "dice": "1d6", "columns": list(columns), "rows": rows}}}


def force(side, strength):
    return [kit.Force(id=side, name=side.capitalize(), side=side, place="A1", strengths=(strength,))]


@pytest.mark.parametrize(
    ("attack", "defence", "shift", "column"),
    [(6, 4, 0, "3:2"), (5, 4, 0, "1:1"), (1, 9, 0, "1:2"), (30, 1, -1, "3:2"), (1, 0, 1, "2:1"), (0, 0, 0, "1:2")],
)
def test_odds_are_rounded_down_and_then_shifted(attack, defence, shift, column):
    ctx = table_with(COMBAT, data=printed())

    assert COMBAT.column(ctx, force("red", attack), force("blue", defence), ag.Modifier("woods", shift)) == column


@pytest.mark.parametrize(("attack", "column"), [(1, "-2"), (3, "-2"), (4, "0"), (5, "+1"), (9, "+3")])
def test_columns_may_be_differences(attack, column):
    ctx = table_with(COMBAT, data=printed(["\N{MINUS SIGN}2", "0", "+1", "+3"]))

    assert COMBAT.column(ctx, force("red", attack), force("blue", 4)) == column


def test_a_modifier_of_the_table_counts_in_the_odds_and_in_the_roll():
    ctx = position(game_of(COMBAT, data=printed(), modifiers=[COMBAT.table.modifier("air", lambda pos, about: 1)]))
    attack = force("red", 4), force("blue", 2), ag.Modifier("woods", -1)

    assert COMBAT.odds(ctx, *attack) == dict.fromkeys(("AR", "DR", "DE"), Fraction(1, 3))
    assert COMBAT.outlook(ctx, *attack).chance == Fraction(2, 3)
    assert ctx.run(COMBAT.resolve, *attack, dice=[3]) == "DR"
    assert str(ctx.events[0]) == "5  Attack by Red on Blue (4 to 2, -1 woods) at 3:2: 3, +1 air = 4. DR."


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (printed([]), "tables.combat.columns: it needs headings"),
        (printed(["1:1", "2:1", "+3", "4:1"]), "tables.combat.columns: they must all be odds"),
        (printed(["1:1", "3:1", "2:1", "4:1"]), '"2:1" follows "3:1"'),
        (printed(rows={"1-6": "AR DR"}), "tables.combat.rows.1-6: it needs a result for each of the 4 columns"),
    ],
)
def test_a_wrong_table_is_refused_by_its_key(data, complaint):
    with pytest.raises(ag.AreagameError, match=complaint):
        table_with(COMBAT, data=data)


def test_opposed_totals_give_the_margin_and_its_exact_odds():
    assault = kit.Opposed("assault", rule="6")
    ctx = table_with(assault, data={"assault": {"dice": "1d6"}})
    fight = force("red", 5), force("blue", 3), [], [ag.Modifier("walls", 1)]

    assert assault.outlook(ctx, *fight).chance == Fraction(21, 36)  # the red die is at least the blue
    assert assault.odds(ctx, *fight)[6] == Fraction(1, 36)
    assert ctx.run(assault.resolve, *fight, dice=[2, 6]) == -3
    assert ctx.events[0].dice == (2, 6)


def test_a_pool_has_a_die_for_each_point_of_strength():
    fire = kit.DicePool("fire", rule="7")
    ctx = table_with(fire, data={"fire": {"hits-on": 5}})
    guns, target, cover = force("red", 3), force("blue", 1), ag.Modifier("cover", -1)

    assert fire.odds(ctx, guns, cover) == (Fraction(4, 9), Fraction(4, 9), Fraction(1, 9))
    assert ctx.run(fire.resolve, guns, target, cover, dice=[4, 5]) == 1
    assert ctx.run(fire.resolve, guns, target, ag.Modifier("bunker", -4)) == 0
