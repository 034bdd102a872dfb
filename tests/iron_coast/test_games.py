import random

import pytest

import areagame
from areagame_iron_coast import Commando, Defender, Fixture, Raid
from areagame_iron_coast._rules.invariants import pieces_are_sound, records_agree
from areagame_iron_coast._rules.victory import measures, raid_ends
from tests.iron_coast.pieces import assault, car, table


def at_first_action(seed=1):
    game = areagame.new_game("iron-coast", seed=seed)
    while game.decision.kind != "action":
        game.choose(game.decision.options[0])
    return game


@pytest.mark.parametrize(("embarked", "british", "side"), [(4, 19, "british"), (3, 18, "german")])
def test_every_point_goes_to_one_side_and_the_higher_score_wins(embarked, british, side):
    raid = table(assault("30,45", "d4"))
    raid.part(Raid).demolished += ["pump-house", "south-winding-house", "north-winding-house"]
    raid.part(Raid).embarked += ["a1", "a2", "a3", "a4"][:embarked]

    raid.run("reckoning")

    assert raid.scores() == {"british": british, "german": 37 - british}
    assert raid.rules.victory.winner(raid, raid.scores())[0] == side
    assert raid.events[0].units == ("d4",)


@pytest.mark.parametrize("seed", range(6))
def test_in_random_games_every_move_is_legal_and_the_raid_ends_in_time(seed):
    game, chance = areagame.new_game("iron-coast", seed=seed), random.Random(seed)
    board = game.view("british").board
    places = {unit.id: unit.place for unit in game.state.units.values()}
    while not game.over:
        game.choose(chance.choice(game.decision.options))
        for unit in game.state.of_type(Defender):
            assert board.routes("car" if unit.armoured else "foot").allows(unit.place)

    for event in game.events:
        if event.kind == "move":
            is_car = event.units[0].startswith("car")
            start = places[event.units[0]]
            assert 0 < board.distance(start, event.place) <= (12 if is_car else 6) + 1e-9
            assert board.routes("car" if is_car else "foot").is_clear(start, event.place)
        if event.kind in ("move", "arrival"):
            places[event.units[0]] = event.place
    assert game.state.turn == 15 or not game.state.of_type(Commando)
    assert sum(game.result.scores.values()) == 37


def test_the_invariants_catch_a_unit_in_the_water_and_a_car_in_a_building():
    raid = table(assault("30,5"), car("10,20"))
    assert list(pieces_are_sound(raid)) == ["a1 is in River Loire (water)", "car-1 is in Old Town (building)"]
    assert list(records_agree(raid)) == ["an armoured car is on the table that has not come"]


def test_a_move_to_a_typed_point_saves_and_undoes():
    game = at_first_action()
    unit, before = game.decision.unit, game.snapshot()
    x, y = game.board.point(game.state.units[unit].place)

    game.choose(f"({x + 0.25}, {y + 0.5})")

    assert areagame.loads(game.dumps()).state.units[unit].place == f"{x + 0.25},{y + 0.5}"
    game.undo()
    assert game.snapshot() == before


def test_a_correction_into_the_water_is_refused():
    with pytest.raises(areagame.AreagameError):
        at_first_action().correct("units.patrol-1.place", "30,5")


def test_the_standard_bot_beats_random_play():
    def total(bot):
        games = (areagame.new_game("iron-coast", seed=seed) for seed in range(5))
        return sum(areagame.play(game, players={"british": bot}).scores["british"] for game in games)

    assert total("standard") > 2 * total("random")


def test_a_unit_that_cannot_act_says_why():
    game = at_first_action()
    view = game.view("british")
    idle = next(unit for unit in view.units(Commando) if unit.id != game.decision.unit)

    assert view.why_not(game.decision.unit) is None
    assert "must finish its activation" in view.why_not(idle.id)
    assert "only targets" in view.why_not("mole-gun")
    assert max(map(len, str(view).splitlines())) <= 80


def test_orders_answer_for_their_own_units_and_get_the_job_done():
    game = areagame.new_game("iron-coast", seed=3, rules=[{"parameters": {"hits-to-eliminate": 3}}])
    ordered = set()
    while game.state.turn < 8 and any(each.kind != "pillbox" for each in game.state.of_type(Fixture)):
        view = game.view("british")
        answer = next(order for order in view.orders() if order.id == "assault-guns").answer(view)
        if answer is not None and game.decision.kind == "action":
            ordered.add(game.decision.unit[0])
        game.choose(answer or game.decision.options[-1])

    assert ordered == {"a"}
    assert sum(each.kind != "pillbox" for each in game.state.of_type(Fixture)) <= 1


@pytest.mark.parametrize(
    ("house_rule", "complaint"),
    [
        ({"board": {"landmarks": {"east-gun": {"y": 5}}}}, "fixtures.east-gun.at.*River Loire"),
        ({"targets": {"lock-gate": {"at": "lock-gates"}}}, 'Did you mean "lock-gate"'),
        ({"board": {"movers": {"car": "remove"}}}, "board.movers.car"),
    ],
)
def test_a_house_rule_that_breaks_the_table_is_refused(house_rule, complaint):
    with pytest.raises(areagame.AreagameError, match=complaint):
        areagame.new_game("iron-coast", seed=1, rules=[house_rule])


def test_the_measures_count_targets_and_men():
    raid = table(assault("30,45", "d4"), rules=[{"parameters": {"men-per-unit": 15}}])
    raid.part(Raid).demolished += ["pump-house", "lock-gate"]
    raid.part(Raid).embarked += ["a1", "a2", "a3"]

    found = measures(raid)

    assert (found["targets destroyed"], found["men home"]) == (2, 45)
    assert (found["units eliminated"], found["units left ashore"]) == (8, 1)


def test_the_raid_ends_after_the_last_turn_or_with_the_last_unit():
    game = areagame.new_game("iron-coast", seed=1, rules=[{"parameters": {"last-turn": 2}}])
    areagame.play(game)

    assert game.state.turn == 2
    assert raid_ends(table(assault("30,45"))) is None
    assert raid_ends(table(car("30,45"))) == "No commando unit is left on the table."
