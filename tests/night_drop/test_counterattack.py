import pytest

import areagame
from areagame_night_drop import Counterattack, Edge, Posture, Round, Token, activate, ways
from tests.night_drop.pieces import field, ger, ids, men, offered, us


def planned(*units, turn=5):
    town = field(*units, turn=2)
    town.run("tokens", choices=["5-west"])
    town.state.turn = turn
    town.part(Round).initiative = "german"
    return town


def test_the_token_is_chosen_in_round_two_from_three_edges_and_the_rounds_to_come():
    for turn in (1, 3):
        field(turn=turn).run("tokens")
    decision = field(turn=2).run_to_decision("tokens")
    assert decision.side == "german"
    assert set(ids(decision)) == {f"{number}-{edge}" for number in range(3, 9) for edge in ("north", "west", "south")}


@pytest.mark.parametrize(("turn", "choices"), [(4, ["ger", "pass"]), (5, ["ger", "reveal"])])
def test_it_is_revealed_only_in_its_round_which_the_german_cannot_let_go_by(turn, choices):
    assert ids(planned(ger("A1"), turn=turn).run_to_decision("action")) == choices


def test_it_is_revealed_when_the_german_has_nothing_else_to_do():
    town = planned(ger("A1", posture=Posture.FATIGUED))
    assert town.run_to_decision("action").kind == "buy"
    assert town.part(Counterattack).revealed == Token(5, Edge.WEST)


def test_the_number_is_also_the_points_to_spend():
    town = planned()
    assert ids(town.run_to_decision("action", choices=["panzer"])) == [
        *("infantry", "machine-gun", "mortar", "half-track", "pass")
    ]
    town = planned()
    decision = town.run_to_decision("action", choices=["tiger", "infantry"])
    assert ids(decision) == ["res1", "res2", "pass"]
    assert "3" in decision.prompt
    assert (town.unit("res1").model, men(town.unit("res2"))) == ("tiger", "RRRR")


def test_each_purchase_says_its_price_and_what_it_brings():
    decision = planned().run_to_decision("action")
    assert decision.option("infantry").label == "Infantry for 1: 4 regular"
    assert decision.option("mortar").label == "Mortar for 2: 1 officer, 1 mortar, 1 elite"
    assert decision.option("tiger").label == "Tiger I for 4: firepower 6, armour 6, move 5"


def test_the_weapon_squads_have_an_officer_an_elite_and_a_crew():
    town = planned()
    town.run_to_decision("action", choices=["machine-gun", "mortar", "pass"])
    assert [men(unit) for unit in town.units()] == ["OGE", "OME"]
    assert town.part(Counterattack).points == 0


def test_the_force_enters_by_the_tokens_edge_and_a_squad_may_ride_in():
    town = planned(ger("O19", posture=Posture.FATIGUED))
    decision = town.run_to_decision("action", choices=["half-track", "infantry", "pass", "res2"])
    assert ids(decision) == ["res1", "pass"]

    truck = town.unit("res1")
    assert {"A1", "A19", "G15"} <= set(offered(town, truck))
    assert "H15" not in offered(town, truck)
    town.run(activate, truck, choices=["G15"])
    assert town.unit("res2").place == "G15"


def test_a_squad_cannot_enter_through_a_hex_that_the_enemy_holds():
    marsh = {"board": {"hexes": {f"A{row}": "pond" for row in range(1, 20) if row != 5}}}
    squad = ger(None, edge=Edge.WEST)
    assert "B5" in ways(field(squad, rules=[marsh]), squad, 4)
    assert not ways(field(squad, us("A5"), rules=[marsh]), squad, 4)


def test_a_unit_of_the_counterattack_cannot_spend_its_action_behind_the_edge():
    squad = ger(None, edge=Edge.WEST)
    town = field(squad, us("B5"))
    assert "fatigue" not in offered(town, squad)
    for action in ("fire-and-move", "assault"):
        town = field(squad := ger(None, edge=Edge.WEST), us("B5"))
        assert "pass" not in ids(town.run_to_decision(activate, squad, choices=[action]))


def test_one_with_no_way_in_waits_and_so_may_a_lost_american():
    marsh = {"board": {"hexes": {f"A{row}": "pond" for row in range(1, 20)}}}
    town = field(squad := ger(None, edge=Edge.WEST), rules=[marsh])
    town.run(activate, squad)
    assert (squad.place, squad.posture) == (None, Posture.FATIGUED)

    lost = us(None, edge=Edge.WEST)
    assert "fatigue" in offered(field(lost), lost)


def test_passing_rests_the_units_on_the_map_and_brings_the_counterattack_on():
    town = field(garrison := ger("O19"), reserve := ger(None, id="res1", edge=Edge.WEST))
    town.part(Round).initiative = "german"
    town.run("action", choices=["pass", "A5"])
    assert (garrison.posture, reserve.place) == (Posture.FATIGUED, "A5")


@pytest.mark.parametrize("number", [3, 6])
def test_the_whole_force_is_on_the_map_by_the_end_of_its_round_however_idle_the_german(number):
    game = idle_until(with_token(f"{number}-west"), lambda game: game.decision.kind == "buy")
    for _ in range(number):
        game.choose("infantry")
    assert game.state.turn == number
    idle_until(game, lambda game: game.state.phase != "action")

    reserves = [unit for unit in game.state.units.values() if unit.id.startswith("res")]
    assert [unit.place is not None for unit in reserves] == [True] * number


def idle_until(game, stop):
    while not game.over and not stop(game):
        decision = game.decision
        game.choose("H13" if decision.kind == "drop-zone" else decision.options[-1])
    return game


def with_token(token):
    game = idle_until(areagame.new_game("night-drop", seed=2), lambda game: game.decision.kind == "token")
    game.choose(game.decision.option(token).because("it suits me"))
    return game


def test_the_american_sees_the_same_whatever_the_token_until_it_is_revealed():
    games = with_token("7-west"), with_token("8-north")

    def seen(game):
        view = game.view("american")
        decision = view.decision and view.decision.to_dict()
        return view.snapshot(), [event.to_dict() for event in view.events], decision, str(view)

    while games[0].state.part(Counterattack).revealed is None:
        assert seen(games[0]) == seen(games[1])
        for game in games:
            game.choose(game.decision.options[-1])
    assert games[0].state.turn == 7
    assert "token 7" in games[0].view("american").events[-1].text
    assert "round 8, from the north" in str(games[1].view("german"))


def test_imagine_deals_every_token_that_is_still_possible_and_no_other():
    game = idle_until(with_token("8-north"), lambda game: game.state.turn == 7)

    def dealt(side):
        return {game.view(side).imagine(seed, record=False).state.part(Counterattack).token for seed in range(40)}

    assert dealt("american") == {Token(number, Edge(edge)) for number in (7, 8) for edge in ("north", "west", "south")}
    assert dealt("german") == {Token(8, Edge.NORTH)}


def test_a_german_turn_that_runs_dry_rules_that_round_out():
    town = planned(ger("O19", posture=Posture.FATIGUED), turn=4)
    town.add(us("A1"))
    assert town.run("action") is True
    assert town.part(Counterattack).earliest == 5


def test_the_german_bots_reasons_do_not_depend_on_the_token():
    def story(token):
        game = with_token(token)
        bot = areagame.player("standard")
        while game.state.turn < 5:
            game.choose(bot(game.view(game.decision.side)))
        return [event.text for event in game.view("american").events]

    told = story("7-west")
    assert told == story("8-south")
    assert any("nearest to the enemy" in line for line in told)
