"""Whole games, the secrets, the bots and the orders."""

import json
import random

import pytest

import areagame
from areagame import About, Doctrine, hookimpl, when
from areagame_chariot import (
    BRIGADE_HUNTS,
    SENTRIES_HOLD,
    STOSSTRUPPEN_CONTAIN,
    Aim,
    Commando,
    Infantry,
    Plans,
    Raid,
    Toll,
)
from areagame_chariot._players.german import GERMAN_FIRE
from areagame_chariot._rules.invariants import pieces_are_sound, secrets_are_sound, squads_are_accounted_for
from tests.chariot.pieces import assault, demolition, port, regulars, sentries, stoss, vehicle


def played_until(done, seed=1, **options):
    game, bot = areagame.new_game("chariot", seed=seed, **options), areagame.player("standard")
    while not done(game):
        game.choose(bot(game.view(game.decision.side)))
    return game


def at_first_action():
    return played_until(lambda game: game.decision.kind == "action")


def longest_move(decision, unit):
    if decision.kind == "get-clear":
        return 7
    step, fast = (6, 12) if hasattr(unit, "men") else (10, 18)
    laden = getattr(unit, "role", "") == "demolition" or getattr(unit, "dependants", 0)
    return fast if (decision.kind, decision.rule) == ("destination", "4.2") and not laden else step


@pytest.mark.parametrize("seed", range(3))
def test_in_random_games_every_move_is_legal_and_every_man_is_accounted_for(seed):
    game, chance = areagame.new_game("chariot", seed=seed), random.Random(seed)
    landed = sum(len(squad.men) for squad in game.state.of_type(Commando))
    while not game.over:
        option = chance.choice(game.decision.options)
        for move in game.decision.options:
            if hasattr(move.value, "place") and move.places and not hasattr(move.value, "side"):
                unit = game.state.units[move.unit]
                routes = game.board.routes("foot" if hasattr(unit, "men") else "vehicle")
                assert routes.cost(unit.place, move.places[-1]) <= longest_move(game.decision, unit) + 1e-9
        game.choose(option)
        assert all(game.board.routes().allows(unit.place) for unit in game.state.units.values() if unit.place)
        hidden = [post for post in game.state.of_type(Infantry) if post.hidden]
        for squad in game.state.of_type(Commando):
            assert not (squad.place and game.board.units_within(squad.place, 10, hidden))

    toll = game.state.part(Toll)
    assert toll.killed + toll.captured + toll.in_england + toll.in_spain == landed
    assert game.state.turn <= 12


def british_record(garrison):
    """All that the British see until a post is shown, with the sentries rolled and posted in one way or another."""
    game, bot = areagame.new_game("chariot", seed=1, dice="manual"), areagame.player("standard")
    dice, secret, seen = random.Random(7), iter(garrison), []
    while len(game.state.part(Raid).unseen_posts) in (0, 4) and (
        game.state.turn == 0 or game.state.part(Raid).unseen_posts
    ):
        decision = game.decision
        if decision.side == "british":
            view = game.view("british")
            seen.append([view.snapshot(), decision.to_dict(), [event.to_dict() for event in view.events], str(view)])
            seen.append(view.imagine(3).snapshot())
        if game.state.phase in ("garrison", "sentries"):
            game.choose(next(secret))
        else:
            game.choose(dice.choice(decision.options) if decision.side == "dice" else bot(game.view(decision.side)))
    return seen


def test_the_british_see_the_same_game_however_the_hidden_sentries_stand():
    few = british_record(["1", "1", "1", "1", "power-station"])
    many = british_record(["6", "6", "6", "6", "lock-gate", "swing-bridge", "evenly"])
    assert len(few) > 10
    assert few == many
    assert "entry post" not in json.dumps(few[::2])


def test_an_imagined_garrison_fits_what_has_been_seen():
    game = played_until(lambda game: 0 < len(game.state.part(Raid).unseen_posts) < 4)
    raid, deals = game.state.part(Raid), set()
    for seed in range(12):
        hidden = [post for post in game.view("british").imagine(seed).state.of_type(Infantry) if post.hidden]
        assert [post.post for post in hidden] == raid.unseen_posts
        assert min(len(post.men) for post in hidden) >= 2
        assert 9 <= raid.sentries_seen + sum(len(post.men) for post in hidden) <= 25
        assert raid.leader_seen + sum(man.kind == "sentry-leader" for post in hidden for man in post.men) == 1
        deals.add(tuple(len(post.men) for post in hidden))
    assert len(deals) > 1


def test_the_bot_does_not_always_post_the_leader_at_one_target():
    games = (played_until(lambda game: game.state.turn == 1, seed) for seed in range(6))
    posts = (post for game in games for post in game.state.of_type(Infantry) if post.post)
    assert len({post.post for post in posts if post.men[0].kind == "sentry-leader"}) > 1


def test_the_germans_do_not_know_the_primary_targets():
    view = at_first_action().view("german")
    assert view.part(Plans).primaries == ["?"] * 4
    assert len({tuple(view.imagine(seed).state.part(Plans).primaries) for seed in range(5)}) > 1


def test_the_invariants_catch_impossible_positions():
    raid = port(assault("10,2"), demolition("14,15", due=2), vehicle("17,12"), sentries(hidden=True))
    assert list(pieces_are_sound(raid)) == ["a1 is in New Entrance (water)", "car is in Old Town (building)"]
    assert "d1 must be just one" in next(squads_are_accounted_for(raid))
    raid.part(Plans).primaries = ["lock-gate", "lock-gate"]
    assert "not distinct" in next(secrets_are_sound(raid))


def test_a_move_to_a_typed_point_saves_and_undoes():
    game = at_first_action()
    unit, before = game.decision.unit, game.snapshot()
    x, y = game.board.point(game.state.units[unit].place)
    point = f"{x - 0.25:g},{y + (0.5 if y < 18 else -0.5):g}"
    game.choose(point)
    assert areagame.loads(game.dumps()).state.units[unit].place == point
    game.undo()
    assert game.snapshot() == before


def test_a_unit_that_cannot_act_says_why():
    game = at_first_action()
    view = game.view("british")
    reasons = {view.why_not(unit.id) for unit in view.units() if unit.id != game.decision.unit}
    assert view.why_not(game.decision.unit) is None
    assert "It is not its side's time to act (4.1)." in reasons
    assert None not in reasons
    assert max(map(len, str(view).splitlines())) <= 80


def test_sentries_hold_their_own_post():
    post = sentries(place="14,15")
    verdict = port(post, assault("14,17")).decide(SENTRIES_HOLD, post)
    assert (verdict.choice.place, verdict.rule) == ("lock-gate", "10.1")


def test_stosstruppen_make_for_a_threatened_target_and_first_for_a_charge():
    squad = stoss("14,15")
    raid = port(squad, demolition("30,2"))
    assert raid.decide(STOSSTRUPPEN_CONTAIN, squad).choice.place == "power-station"
    raid.part(Raid).sites["lifting-bridge"].charged = 5
    verdict = raid.decide(STOSSTRUPPEN_CONTAIN, squad)
    assert (verdict.choice.place, verdict.reason) == ("lifting-bridge", "a charge lies there")


def test_the_679th_hunts_the_nearest_commandos():
    squad = regulars("6,2")
    assert port(squad, assault("30,2"), demolition("6,20")).decide(BRIGADE_HUNTS, squad).choice == Aim("d1", "6,20")


def test_the_germans_fire_first_at_a_squad_at_work_on_a_target():
    squad, sappers, escort = regulars("14,12"), demolition("10,15", spotted=True), assault("14,10", 1, spotted=True)
    assert port(squad, sappers, escort).decide(GERMAN_FIRE, squad, [escort, sappers]).choice is sappers


class Beachcombers:
    @hookimpl
    def areagame_about(self):
        return About("beachcombers", "The Stosstruppen go to the beach.", variant_of="chariot")

    @hookimpl
    def areagame_doctrines(self):
        return [
            Doctrine(STOSSTRUPPEN_CONTAIN.id, "10.2", [when("it is sunny", lambda *_: [Aim("the beach", "beach")])])
        ]


def test_a_variant_replaces_a_doctrine_and_the_bot_gives_its_reason():
    game = played_until(lambda game: game.state.turn == 4, variants=[Beachcombers()])
    reasons = [event for event in game.view("british").events if "makes for" in event.text and event.rule == "10.2"]
    assert reasons
    assert all("the beach: it is sunny" in reason.text for reason in reasons)


def test_each_doctrine_is_cited_in_the_log_and_still_is_once_the_game_is_loaded():
    game = played_until(lambda game: game.state.turn == 8 and game.decision.side == "british")
    cited = [(event.rule, event.text) for event in game.events if event.kind == "reason"]
    assert {rule for rule, _ in cited if rule.startswith("10.")} == {"10.1", "10.2", "10.3", "10.4"}
    assert [
        (event.rule, event.text) for event in areagame.loads(game.dumps()).events if event.kind == "reason"
    ] == cited


def test_the_standard_bot_beats_random_play_in_either_seat():
    def margin(british, german):
        games = (areagame.new_game("chariot", seed=seed) for seed in range(3))
        scores = [areagame.play(game, players={"british": british, "german": german}).scores for game in games]
        return sum(each["british"] - each["german"] for each in scores)

    assert margin("random", "standard") < margin("standard", "standard") < margin("standard", "random")


def test_the_hiding_bot_leaves_the_targets_alone_and_leaves_late():
    game = areagame.new_game("chariot", seed=1)
    result = areagame.play(game, players={"british": "hiding", "german": "standard"})
    assert not any(event.kind == "charge-placed" for event in game.events)
    assert min(squad.exit_turn for squad in game.state.of_type(Commando) if squad.exit) >= 11
    assert result.measures["men home"] > 0


def test_orders_alone_can_play_the_british_side():
    game = areagame.new_game("chariot", seed=2)
    areagame.advance(game, {"british": "standard"})
    areagame.advance(game, {"german": "standard"})
    for order in ("land", "react", "all-raid"):
        game.give("british", order)
    while not game.over:
        assert game.decision.side == "german"
        areagame.advance(game, {"german": "standard"})
    assert game.result.measures["targets destroyed"] > 0


def test_a_squads_order_answers_only_for_that_squad():
    game = at_first_action()
    view, acting = game.view("british"), game.decision.unit
    answers = {order.units: order.answer(view) for order in view.orders() if order.id.endswith("exit-1")}
    assert [units for units, answer in answers.items() if answer is not None] == [(acting,)]


@pytest.mark.parametrize(
    ("house_rule", "complaint"),
    [
        ({"board": {"landmarks": {"beach": {"x": 10}}}}, "hot-spots.4.at.*New Entrance"),
        ({"vehicles": {"hq-truck": {"seats": 4}}}, "10 men ride in it"),
        ({"rulings": {"dash": 5}}, "rulings.dash"),
        ({"musters": {"assault": {"rolled": "comando"}}}, 'Did you mean "commando"'),
        ({"targets": {"lock-gate": "remove"}}, "a target of its own"),
    ],
)
def test_a_house_rule_that_breaks_the_game_is_refused(house_rule, complaint):
    with pytest.raises(areagame.AreagameError, match=complaint):
        areagame.new_game("chariot", seed=1, rules=[house_rule])


def test_a_house_rule_may_spell_a_barred_region_in_any_letter_case():
    raid = port(rules=[{"board": {"movers": {"vehicle": {"barred": ["Swing-Bridge"]}}}}])
    assert [raid.board.routes("vehicle").allows(place) for place in ("swing-bridge", "lock-gate")] == [False, True]


def test_a_german_force_left_to_its_orders_answers_only_for_itself():
    game = played_until(lambda game: game.decision.side == "german" and game.decision.kind == "activate", seed=2)
    game.give("german", "stosstruppen")
    assert game.decision.side == "british" or not any(option.id.startswith("stoss") for option in game.decision.options)
    assert any(event.rule == "10.2" for event in game.events)
    assert not any(post.activated for post in game.state.of_type(Infantry) if post.post)


def test_any_bot_can_read_objectives_strengths_and_one_squads_orders():
    game = areagame.new_game("chariot", seed=3)
    while game.decision.kind != "action":
        game.choose(areagame.player("standard")(game.view(game.decision.side)))
    view, squad = game.view("british"), game.decision.unit

    # 9.4: an intact target's 5 points go from the Germans, and 5 come to the British.
    assert list(view.objectives("british").values()) == [10] * 4
    assert view.strength(view.unit(squad)) == len(view.unit(squad).men)
    assert [order.id for order in view.orders(squad)] == [order.id for order in view.orders() if squad in order.units]
