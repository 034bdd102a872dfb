import pytest

from areagame_night_drop import Morale, Posture, Round, Specialty, Town
from areagame_night_drop._rules.victory import winner
from tests.night_drop.pieces import field, ger, gone, ids, men, us


def test_sides_take_turns_of_three_actions_until_all_have_acted():
    town = field(*(us(f"A{number}", id=f"us{number}") for number in range(1, 6)), ger("O19"))

    assert town.run("action", choices=["us1", "fatigue", "us2", "fatigue", "us3", "op-fire"]) is True
    assert town.run("action", choices=["ger", "fatigue"]) is True
    assert town.run("action", choices=["pass"]) is False

    assert [each.side for each in town.decisions] == ["american"] * 6 + ["german"] * 2 + ["american"]
    assert ids(town.decisions[-1]) == ["us4", "us5", "pass"]


def test_an_objective_is_held_until_the_enemy_takes_it():
    squad, enemy = us("I9"), ger("G9")
    town = field(squad, enemy, turn=1)
    assert town.scores() == {"american": 0, "german": 0}

    town.run("command")
    squad.place = "H1"
    town.run("command")
    assert town.scores() == {"american": 3, "german": 1}

    enemy.place = "I9"
    town.run("command")
    assert town.scores() == {"american": 0, "german": 4}


@pytest.mark.parametrize(
    ("turn", "dice", "side"),
    [(3, [], "american"), (4, [3, 3], "american"), (4, [3, 4], "german"), (7, [1, 2], "german")],
)
def test_the_initiative_is_rolled_for_from_round_five(turn, dice, side):
    town = field(us("A1"), ger("O19"), turn=turn)
    town.run("command", dice=dice)
    assert town.part(Round).initiative == side
    assert town.run_to_decision("action").side == side


def test_the_status_phase_refreshes_rallies_and_offers_op_fire_to_the_steady():
    pinned = us("A1", id="pinned", morale=Morale.PINNED, posture=Posture.FATIGUED)
    alone, led = us("A2", id="alone", morale=Morale.DISRUPTED), us("A3", "ORRR", id="led", morale=Morale.DISRUPTED)
    watcher = ger("O19", posture=Posture.OP_FIRE)
    town = field(pinned, alone, led, watcher)

    town.run("status", choices=["led", "pass", "pass"])

    assert ids(town.decisions[0]) == ["pinned", "led", "all", "pass"]
    assert [each.morale for each in (pinned, alone, led)] == [Morale.STEADY, Morale.PINNED, Morale.STEADY]
    assert [each.posture for each in (pinned, led, watcher)] == [Posture.FRESH, Posture.OP_FIRE, Posture.FRESH]


def test_units_may_start_the_first_round_in_op_fire():
    squads = ger("A1"), ger("A2", id="other")
    town = field(*squads, turn=0)
    town.run("first-watch", choices=["all"])
    assert [squad.posture for squad in squads] == [Posture.OP_FIRE] * 2
    assert [event.text for event in town.events if not event.minor] == ["In op fire for round 1: ger and other."]


def test_figures_move_between_plain_squads_in_one_hex_where_there_is_room():
    gun, rifles = us("A1", "G", id="gun"), us("A1", "RR", id="rifles")
    town = field(gun, rifles, us("A1", "R", id="medic", specialty=Specialty.MEDIC), us("A2", "R", id="apart"))

    town.run("status", choices=["pass", "rifles-regular-gun", "rifles-regular-gun"])

    assert ids(town.decisions[1]) == ["rifles-regular-gun", "gun-machine-gun-rifles", "pass"]
    assert ids(town.decisions[2]) == ["rifles-regular-gun", "pass"]
    assert men(gun) == "GRR"
    assert gone(town, rifles)


@pytest.mark.parametrize(
    ("american", "german", "side"),
    [(10, 5, "american"), (9, 5, None), (0, 0, None), (0, 1, "german"), (6, 12, "german")],
)
def test_a_win_takes_twice_the_other_sides_points(american, german, side):
    assert winner(field(), {"american": american, "german": german})[0] == side


def test_a_house_rule_lets_any_lead_win():
    town = field(rules=[{"parameters": {"winning-ratio": 1}}])
    assert winner(town, {"american": 6, "german": 5})[0] == "american"
    assert winner(town, {"american": 5, "german": 5})[0] is None


def test_a_burning_objective_is_worth_nothing():
    town = field(burning=["I9"])
    town.part(Town).control.update(I9="german", G9="german")
    assert town.scores()["german"] == 1
