import pytest

from areagame_night_drop import Action, Damage, Morale, Posture, activate, allowance, ways
from tests.night_drop.pieces import field, ger, gone, ids, men, offered, us, vehicle

OP_FIRE = Posture.OP_FIRE


@pytest.mark.parametrize(
    ("unit", "advance", "firing"),
    [
        (us("E1"), 4, 3),
        (us("E1", "ORRR"), 5, 4),
        (vehicle("half-track", "E1"), 7, 5),
        (vehicle("panzer", "E1"), 6, 4),
        (vehicle("tiger", "E1"), 5, 3),
        (vehicle("tiger", "E1", damage=Damage.LIGHT), 4, 2),
    ],
)
def test_movement_allowances(unit, advance, firing):
    town = field(unit)
    assert f"E{1 + advance}" in offered(town, unit)
    assert f"E{2 + advance}" not in offered(town, unit)
    assert allowance(town, unit, Action.FIRE_AND_MOVE) == firing


@pytest.mark.parametrize(
    ("start", "end", "on_foot", "driving"),
    [("K11", "K12", 2, 2), ("C2", "C3", 2, 3), ("J8", "J9", 2, None), ("C12", "C13", None, None)],
)
def test_terrain_costs(start, end, on_foot, driving):
    squad, tank = ger(start), vehicle("panzer", start)
    town = field(squad, tank)
    costs = [way and way.cost for unit in (squad, tank) for way in [ways(town, unit, 4).get(end)]]
    assert costs == [on_foot, driving]


def test_full_hexes_and_enemy_hexes_are_closed():
    squad, truck = ger("E5"), vehicle("half-track", "E5")
    crowd = [ger("E4", id=str(number)) for number in range(3)]
    town = field(squad, truck, *crowd, vehicle("panzer", "F5"), vehicle("tiger", "F5"), us("E6"))
    assert set(ways(town, squad, 1)) == {"D4", "D5", "F4", "F5"}
    assert set(ways(town, truck, 1)) == {"D4", "D5", "F4"}
    assert ways(town, truck, 3)["E7"].cost == 3


def test_a_squad_may_fire_at_half_and_then_move():
    squad, target = us("E1"), ger("E5")
    town = field(squad, target, us("E1", id="friend"))
    town.run(activate, squad, choices=["fire-and-move", "fire-ger", "E4"], dice=[5, 5])
    assert (men(target), squad.place) == ("RR", "E4")


def test_a_squad_may_move_into_normal_range_and_then_fire_and_move_no_more():
    squad, target = us("E1"), ger("E6")
    town = field(squad, target)
    town.run(activate, squad, choices=["fire-and-move", "E2", "fire-ger"], dice=[5, 4])
    assert "fire-ger" not in ids(town.decisions[1])
    assert men(target) == "RRR"


def test_a_squad_with_a_crew_neither_fires_on_the_move_nor_assaults():
    squad = us("E1", "GRR")
    assert not {"fire-and-move", "assault"} & set(offered(field(squad, ger("E2")), squad))


def test_a_unit_may_spend_its_action_to_go_into_op_fire():
    squad = us("E1")
    field(squad).run(activate, squad, choices=["op-fire"])
    assert squad.posture is OP_FIRE


def test_a_machine_gun_pins_a_mover_and_stays_in_op_fire():
    mover, gun = us("E2"), ger("E5", "GRR", posture=OP_FIRE)
    town = field(mover, gun)
    town.run(activate, mover, choices=["E4", "ger-suppress-gun"], dice=[5, 1, 1, 1])
    assert (mover.place, mover.morale, mover.posture, gun.posture) == ("E3", Morale.PINNED, Posture.FATIGUED, OP_FIRE)
    assert not any("E4" in event.text for event in town.events)


def test_a_machine_gun_has_one_shot_at_each_mover():
    first, second = us("E1"), us("E1", id="second")
    town = field(first, second, ger("E6", "G", posture=OP_FIRE))
    town.run(activate, first, choices=["E5", "ger-fire-gun"], dice=[1] * 4)
    assert town.run_to_decision(activate, second, choices=["E5"]).kind == "op-fire"


def test_op_fire_may_wait_be_supported_and_does_not_stop_a_squad_that_only_loses_men():
    mover, watchers = us("E1"), [ger("E6", id=key, posture=OP_FIRE) for key in ("one", "two")]
    town = field(mover, *watchers, ger("E6", id="fresh"))
    town.run(activate, mover, choices=["E5", "pass", "one-fire", "two"], dice=[5, 1, 1, 1, 1, 1])
    assert ids(town.decisions[-1]) == ["two", "pass"]
    assert (mover.place, men(mover)) == ("E5", "RRR")
    assert [each.posture for each in watchers] == [Posture.FATIGUED] * 2


def test_under_op_fire_a_move_may_be_made_in_legs():
    mover = us("A1")
    field(mover, ger("O19", posture=OP_FIRE)).run(activate, mover, choices=["A3", "C2"])
    assert mover.place == "C2"


def test_a_mortar_never_op_fires():
    mover = ger("E1")
    town = field(mover, us("E8", "M", posture=OP_FIRE))
    town.run(activate, mover, choices=["E5"])
    assert mover.place == "E5"


def test_light_damage_slows_a_tank_but_stops_a_half_track():
    tank, truck = vehicle("panzer", "E1"), vehicle("half-track", "E1")
    town = field(tank, truck, us("G2", "G", posture=OP_FIRE))

    town.run(activate, truck, choices=["E8", "us-fire-gun"], dice=[5, 1, 1])
    assert (truck.place, truck.damage) == ("E2", Damage.LIGHT)

    onward = ids(town.run_to_decision(activate, tank, choices=["E7", "us-fire-gun"], dice=[5, 1, 1, 1, 1, 1]))
    assert ("E6" in onward, "E7" in onward) == (True, False)


def test_a_tank_crosses_an_enemy_hex_at_a_price_and_pins_the_squads_there():
    tank, steady, shaken = vehicle("tiger", "E1"), us("E2"), us("E2", id="shaken", morale=Morale.DISRUPTED)
    walls = {"board": {"hexes": dict.fromkeys(["D1", "D2", "F1", "F2"], "pond")}}
    town = field(tank, steady, shaken, rules=[walls])
    assert "E2" not in ways(town, tank, 5)
    assert ways(town, tank, 5)["E3"].cost == 4

    town.run(activate, tank, choices=["E4"])
    assert (tank.place, steady.morale, shaken.morale) == ("E4", Morale.PINNED, Morale.DISRUPTED)


def test_a_squad_pays_two_to_board_or_leave_a_half_track_and_rides_unseen():
    squad, truck, enemy = ger("E1"), vehicle("half-track", "E3"), us("H9")
    town = field(squad, truck, enemy, ger("A1", id="far"))
    assert "board-half-track" not in offered(town, town.unit("far"))

    town.run(activate, squad, choices=["board-half-track"])
    town.run(activate, truck, choices=["E10"])
    assert squad.place == "E10"
    assert "fire-ger" not in offered(town, enemy)
    assert "fire-us" not in offered(town, squad)
    assert "E13" not in offered(town, squad)

    town.run(activate, squad, choices=["E12"])
    assert (squad.place, squad.aboard) == ("E12", None)


def test_a_passenger_is_lost_with_its_half_track():
    squad, rider = us("E1"), ger("E2", aboard="half-track")
    town = field(squad, rider, vehicle("half-track", "E2"))
    town.run(activate, squad, choices=["fire-half-track"], dice=[4, 4, 4, 4, 1])
    assert gone(town, rider)
