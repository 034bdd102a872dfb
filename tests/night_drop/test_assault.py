from fractions import Fraction

import pytest

from areagame_night_drop import Damage, Morale, Posture, activate, assault
from tests.night_drop.pieces import field, ger, gone, ids, men, offered, us, vehicle


def test_a_squad_moves_storms_a_building_and_enters_it():
    squad, defenders = us("J5"), ger("J9", "RR")
    town = field(squad, defenders)
    town.run(activate, squad, choices=["assault", "J8", "assault-J9", "us"], dice=[4, 5, 6, 1, 5, 2, 2, 4, 1])
    assert gone(town, defenders)
    assert (squad.place, men(squad), squad.posture) == ("J9", "RRR", Posture.FATIGUED)


@pytest.mark.parametrize(
    ("enemy", "allowed"),
    [(ger("E5"), True), (ger("E6"), False), (vehicle("half-track", "E2"), True), (vehicle("panzer", "E2"), False)],
)
def test_an_assault_moves_one_less_and_never_at_a_tank(enemy, allowed):
    squad = us("E1")
    assert ("assault" in offered(field(squad, enemy), squad)) is allowed


def test_the_chance_to_win_is_exact():
    squad = us("E1", "R")
    decision = field(squad, ger("E2", "R")).run_to_decision(activate, squad, choices=["assault"])
    assert decision.option("assault-E2").chance == Fraction(1, 4)


def test_two_steady_squads_without_crews_support_and_take_losses_last():
    squad, spent = us("E4", "R"), us("F5", id="spent", posture=Posture.FATIGUED)
    others = us("D5", id="second"), us("E6", id="third"), us("D4", "GR", id="gun"), us("E3", id="far")
    town = field(squad, spent, *others, us("F4", id="pinned", morale=Morale.PINNED), ger("E5"))

    town.run(assault, squad, "E5", choices=["spent", "second", "spent-regular"], dice=[1] * 5 + [4, 4, 1, 1])

    assert ids(town.decisions[0]) == ["spent", "second", "third", "pass"]
    assert gone(town, squad)
    assert men(spent) == "RRR"


@pytest.mark.parametrize(
    ("figures", "morale", "dice"),
    [
        ("RRRR", "steady", 4),
        ("RRRR", "pinned", 2),
        ("ORRR", "pinned", 4),
        ("ORRR", "disrupted", 0),
        ("MR", "steady", 1),
    ],
)
def test_suppression_weakens_the_defence(figures, morale, dice):
    squad = us("E1", "R")
    town = field(squad, ger("E2", figures, morale=Morale(morale)))
    town.run(assault, squad, "E2", dice=[1] * (1 + dice))
    assert town.events[-1].text == "The defenders hold E2."


def test_a_tie_leaves_the_defenders_in_place():
    squad, defenders = us("E1", "RR"), ger("E2", "RR")
    field(squad, defenders).run(assault, squad, "E2", dice=[4, 3, 4, 3])
    assert (men(squad), men(defenders), defenders.place) == ("R", "R", "E2")


def test_beaten_defenders_retreat_disrupted_and_the_disrupted_surrender():
    squad, steady, shaken = us("E1", "R"), ger("E2", "RR"), ger("E2", "R", id="shaken", morale=Morale.DISRUPTED)
    town = field(squad, steady, shaken)
    town.run(assault, squad, "E2", dice=[4, 1, 1], choices=["ger-regular", "E3", "pass"])
    assert (town.decisions[1].side, "E1" in ids(town.decisions[1])) == ("german", False)
    assert (steady.place, steady.morale, steady.posture) == ("E3", Morale.DISRUPTED, Posture.FATIGUED)
    assert gone(town, shaken)
    assert squad.place == "E1"


def test_defenders_with_nowhere_to_go_surrender():
    squad, defenders = us("A2", "R"), ger("A1", "RR")
    town = field(squad, defenders, us("B1", "G", id="gun"))
    town.run(assault, squad, "A1", dice=[4, 1, 1], choices=["pass"])
    assert gone(town, defenders)


def test_a_half_track_has_no_armour_against_an_assault():
    squad, truck = us("E1", "R"), vehicle("half-track", "E2")
    field(squad, truck).run(assault, squad, "E2", dice=[4, 1, 1, 1, 1], choices=["E3", "pass"])
    assert (truck.damage, truck.place) == (Damage.LIGHT, "E3")


@pytest.mark.parametrize(
    ("action", "good", "bad", "note"),
    [("assault", "E4", "E3", "can assault E5"), ("fire-and-move", "E2", "D1", "or far")],
)
def test_a_move_says_what_could_be_attacked_from_its_end(action, good, bad, note):
    squad = us("E1")
    decision = field(squad, ger("E5"), ger("F5", id="far")).run_to_decision(activate, squad, choices=[action])
    assert note in decision.option(good).label
    assert note not in decision.option(bad).label
