"""7.11 to 7.18: what a hit does to a boat."""

import pytest

from areagame_st_nazaire import GameLog, boat_mf, hit_boat
from areagame_st_nazaire._rules.covering_fire import flotilla_guns
from tests.st_nazaire.pieces import (
    KEEPS_AMMO,
    SAIL,
    assault,
    boat,
    campbeltown,
    demolition,
    ids,
    in_play,
    mtb,
    table,
    tml,
    two,
)


def hit(target, effect, *dice, aboard=(), choices=(), turn=2):
    raid = table(target, *aboard, turn=turn)
    raid.run(hit_boat, target, dice=(*two(effect), *dice), choices=choices)
    return raid


def burn(strength=5):
    return assault(strength, id="burn", aboard="x")


@pytest.mark.parametrize(("has_burn", "passengers", "left"), [(True, 0, 0), (True, 5, 3), (False, 5, 3), (False, 0, 0)])
def test_the_example_of_ml_192_costs_three_crew_two_commandos_two_passengers_and_her_speed(has_burn, passengers, left):
    ml_192, party = boat(selection=(43,), passengers=passengers), burn()
    raid = table(ml_192, *[party] * has_burn)

    raid.run("harbor-defense", dice=(4, 4, 3, *two(7), 6, 5, *[KEEPS_AMMO] * has_burn, 6, 1, 1))

    assert (ml_192.mf_lost, ml_192.crew, ml_192.speed_losses, ml_192.passengers) == (1, 1, 1, left)
    assert party.strength == (3 if has_burn else 5)


@pytest.mark.parametrize(("white", "crew", "men"), [(1, 1, 0), (2, 1, 1), (3, 2, 1), (4, 2, 2), (5, 3, 2), (6, 3, 3)])
def test_multiple_casualties_are_split_evenly_with_the_odd_one_from_the_crew(white, crew, men):
    x, party = boat(), burn()

    hit(x, 10, 5, white, *[KEEPS_AMMO] * bool(men), aboard=[party])

    assert (4 - x.crew, 5 - party.strength, x.speed_losses) == (crew, men, 0)


@pytest.mark.parametrize(
    ("roderick", "dice", "strengths"),
    [
        ([{"aboard": "ct"}], [KEEPS_AMMO], {"roy": 6, "roderick": 5}),
        ([], [], {"roy": 6}),
        ([{"place": "112"}], [], {"roy": 6, "roderick": 6}),
    ],
)
def test_on_the_campbeltown_the_red_die_names_the_party_and_one_that_is_gone_loses_nothing(roderick, dice, strengths):
    ship = campbeltown()
    parties = [assault(6, id="roy", aboard="ct", red_die=1)]
    parties += [assault(6, id="roderick", red_die=3, **where) for where in roderick]

    hit(ship, 10, 3, 4, 2, *dice, aboard=parties)

    assert (ship.crew, {party.id: party.strength for party in parties}) == (7, strengths)


def test_a_red_6_does_not_slow_the_campbeltown():
    ship = campbeltown()

    hit(ship, 10, 6, 5, 1, aboard=[assault(6, aboard="ct", red_die=1)])

    assert ship.speed_losses == 0


@pytest.mark.parametrize(
    ("effect", "dice", "mf", "crew", "guns", "burning"),
    [
        (3, (1, 2), 1, 3, 2, True),
        (4, (), 1, 3, 1, True),
        (5, (1, 2), 0, 3, 2, False),
        (6, (), 0, 3, 1, False),
        (7, (1, 2), 1, 3, 2, False),
        (8, (), 1, 3, 2, False),
        (9, (), 1, 4, 2, False),
        (10, (1, 2), 2, 3, 2, False),
        (11, (), 2, 3, 1, False),
        (12, (), 2, 3, 2, False),
    ],
)
def test_each_row_of_the_harbor_defense_table_does_what_it_says(effect, dice, mf, crew, guns, burning):
    x = boat()

    raid = hit(x, effect, *dice)

    assert (boat_mf(raid, x), x.crew, x.guns, x.burning) == (mf, crew, guns, burning)
    assert flotilla_guns(raid) == guns


def test_sinking_takes_half_of_each_group_at_once_and_the_rest_after_naval_movement():
    x, party = boat(crew=5, passengers=4), demolition(4, aboard="x")

    raid = hit(x, 2, KEEPS_AMMO, aboard=[party])
    assert (x.crew, party.strength, x.passengers, flotilla_guns(raid), boat_mf(raid, x)) == (3, 2, 2, 0, 0)

    raid.run(SAIL)
    assert in_play(raid) == set()
    assert raid.part(GameLog).home == 0


@pytest.mark.parametrize("effect", [3, 4])
def test_a_second_fire_blows_a_boat_up_with_no_survivors(effect):
    raid = hit(boat(burning=True, speed_losses=1), effect, aboard=[burn()])

    assert in_play(raid) == set()


@pytest.mark.parametrize("burning", [False, True])
def test_the_campbeltown_takes_sinking_as_fire_and_mc_and_fire_neither_slows_her_nor_blows_her_up(burning):
    ship = campbeltown(burning=burning)

    raid = hit(ship, 2, 1, 1, 1, aboard=[assault(6, aboard="ct", red_die=1)])

    assert (ship.sinking, ship.burning, boat_mf(raid, ship), ship.crew, ship.guns) == (False, True, 2, 7, 5)


def test_the_campbeltown_never_turns_away_and_a_ko_costs_her_two_guns():
    ship = campbeltown()

    raid = hit(ship, 6)

    assert (boat_mf(raid, ship), ship.crew, flotilla_guns(raid)) == (2, 7, 4)


def test_the_campbeltowns_guns_stop_at_none():
    ship = campbeltown(guns=1)

    hit(ship, 10, 1, 6)

    assert (ship.crew, ship.guns) == (5, 0)


@pytest.mark.parametrize(("make", "mf"), [(boat, 0), (campbeltown, 1)])
def test_a_second_speed_loss_stops_any_boat_but_the_campbeltown(make, mf):
    target = make(speed_losses=1)

    raid = hit(target, 10, 6, 1)

    assert (boat_mf(raid, target), target.dead_in_water) == (mf, not mf)


def test_fire_counts_as_a_speed_loss():
    x = boat()

    hit(x, 3, 6, 1)

    assert x.dead_in_water


def test_a_ko_takes_a_gun_or_else_the_torpedo_or_else_only_crew():
    x = tml("A", guns=1)

    for left in [(3, 0, True), (2, 0, False), (1, 0, False)]:
        hit(x, 11)
        assert (x.crew, x.guns, x.torpedo) == left


@pytest.mark.parametrize(("choice", "dice", "left"), [("crew", (), (3, 5, 2)), ("burn", (KEEPS_AMMO,), (4, 4, 1))])
def test_the_player_gives_a_casualty_to_crew_or_commandos_and_passengers_share_the_commandos_loss(choice, dice, left):
    x, party = boat(passengers=2), burn()

    hit(x, 12, *dice, aboard=[party], choices=[choice])

    assert (x.crew, party.strength, x.passengers) == left


def test_passengers_may_take_the_casualty_of_commandos_who_are_not_there():
    x = boat(passengers=2)

    raid = hit(x, 12, choices=["passengers"])

    assert (x.crew, x.passengers, ids(raid.decisions[0])) == (4, 1, {"crew", "passengers"})


@pytest.mark.parametrize(("effects", "mf"), [((9,), 3), ((9, 9), 2), ((6, 9), 1), ((6, 9, 6), 0)])
def test_evades_and_turns_away_add_up_and_lapse_after_naval_movement(effects, mf):
    x = mtb("A")
    raid = table(x, turn=3)

    for effect in effects:
        raid.run(hit_boat, x, dice=two(effect))
    assert boat_mf(raid, x) == mf

    raid.run(SAIL, choices=["pass"] * bool(mf))
    assert boat_mf(raid, x) == 4


@pytest.mark.parametrize("make", [boat, campbeltown])
def test_a_boat_that_loses_her_last_crew_is_sinking(make):
    target = make(crew=1)
    party = demolition(4, aboard=target.id)

    hit(target, 11, KEEPS_AMMO, aboard=[party])

    assert (target.crew, target.sinking, party.strength) == (0, True, 2)


@pytest.mark.parametrize(("die", "ammo"), [(3, 3), (4, 2)])
def test_a_party_that_is_hit_afloat_rolls_for_its_ammo(die, ammo):
    party = burn(5)

    hit(boat(), 10, 1, 4, die, aboard=[party])

    assert party.ammo == ammo
