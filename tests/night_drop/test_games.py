import random
from collections import Counter
from itertools import pairwise

import pytest

import areagame
from areagame.testing import position
from areagame_night_drop import Damage, Edge, Morale, Posture, Squad, Town
from areagame_night_drop._display import counter
from areagame_night_drop._rules.invariants import hexes_are_sound, records_agree, units_are_sound
from areagame_night_drop._state import Activation
from areagame_night_drop._why_not import refusal
from tests.night_drop.pieces import field, ger, us, vehicle


def at_first_action():
    game, bot = areagame.new_game("night-drop", seed=1), areagame.player("standard")
    while game.decision.kind != "activate":
        game.choose(bot(game.view(game.decision.side)))
    return game


def test_the_forces_have_the_scenario_sheets_totals():
    town = position("night-drop")
    town.run("muster")

    def totals(side):
        squads = [squad for squad in town.units(Squad) if squad.side == side]
        return len(squads), Counter(str(item) for each in squads for item in (*each.figures, each.specialty) if item)

    american = {"regular": 41, "elite": 12, "officer": 3, "machine-gun": 3, "mortar": 1, "medic": 3, "anti-tank": 3}
    assert totals("american") == (16, american)
    assert totals("german") == (7, {"regular": 23, "officer": 1, "machine-gun": 2, "medic": 2})


@pytest.mark.parametrize("seed", range(4))
def test_random_games_last_eight_rounds_and_the_counterattack_comes_on_time(seed):
    game, chance = areagame.new_game("night-drop", seed=seed), random.Random(seed)
    while not game.over:
        kinds = {option.id.split("-")[0] if option.id.islower() else "hex": option for option in game.decision.options}
        game.choose(chance.choice(list(kinds.values())))

    (reveal,) = (event for event in game.events if event.kind == "counterattack")
    assert game.state.turn == 8
    assert f"token {reveal.turn}:" in reveal.text
    assert not any(event.kind == "attack" for event in game.events if event.turn == 0)


@pytest.mark.parametrize(("side", "other"), [("american", "german"), ("german", "american")])
def test_the_standard_bot_beats_random_play(side, other):
    for seed in range(2):
        assert areagame.play(areagame.new_game("night-drop", seed=seed), {other: "random"}).winner == side


def test_the_standard_bot_does_not_declare_an_assault_only_to_drop_it():
    game, bot, taken = areagame.new_game("night-drop", seed=11), areagame.player("standard"), []
    while game.state.turn < 4:
        option = bot(game.view(game.decision.side))
        taken.append(option.id)
        game.choose(option)
    assert "assault" in taken
    assert ("assault", "pass") not in pairwise(taken)


def test_the_status_says_what_it_takes_to_win():
    assert "twice the other side's points after round 8" in str(at_first_action().view("german"))


def test_a_damaged_tanks_counter_shows_the_armour_that_it_has_left():
    tank = vehicle("panzer", "E1", damage=Damage.LIGHT)
    assert counter(field(tank), tank).details == "Armour 3. Firepower 6, move 5, cover 0."


def test_the_invariants_catch_impossible_positions():
    town = field(
        us("E1", "GGR", posture=Posture.OP_FIRE, morale=Morale.PINNED),
        ger("E1"),
        vehicle("tiger", "G9"),
        ger(None, id="rider", edge=Edge.WEST, aboard="tiger"),
        burning=["C3"],
    )
    assert list(units_are_sound(town)) == [
        "us is in op fire, but is suppressed or not on the map",
        "us does not fill 1 to 4 slots",
        "rider is aboard nothing that could carry it",
    ]
    assert list(hexes_are_sound(town)) == ["both sides are in E1", "tiger cannot be in G9"]
    assert list(records_agree(town)) == ["the fires are not in distinct buildings"]


def test_a_unit_that_cannot_act_says_why():
    game = at_first_action()
    first, second, third = (option.id for option in game.decision.options[:3])
    game.choose(first)
    game.choose("fatigue")
    game.correct(f"units.{second}.morale", "pinned")
    view = game.view("american")

    assert "fatigued" in view.why_not(first)
    assert "pinned" in view.why_not(second)
    assert view.why_not(third) is None
    assert max(map(len, str(view).splitlines())) <= 80
    assert all(place in str(view) for place in view.part(Town).burning)


def test_the_march_order_moves_only_units_that_are_far_from_the_enemy():
    game = at_first_action()
    view = game.view("american")
    germans = [squad.place for squad in view.units(Squad) if squad.side == "german"]
    squads = [squad for squad in view.units(Squad) if squad.side == "american" and squad.place]
    far = [squad.id for squad in squads if min(view.board.distance(squad.place, each) for each in germans) > 4]
    near = next(squad.id for squad in squads if squad.id not in far)

    game.give("american", "march")
    game.choose(far[0])
    assert game.state.units[far[0]].place != view.unit(far[0]).place
    game.choose(near)
    assert (game.decision.kind, game.decision.unit) == ("action", near)


@pytest.mark.parametrize(
    ("house_rule", "complaint"),
    [
        ({"americans": {"us1": {"figures": ["mortar", "mortar", "regular"]}}}, "americans.us1.figures.*slots"),
        ({"objectives": {"Z9": 1}}, "objectives.Z9"),
        ({"zones": {"manor": []}}, "zones.manor.*no room"),
        ({"arms": {"elite": "remove"}}, "lacks elite"),
        ({"purchases": {"tiger": {"vehicle": "tigger"}}}, "tiger"),
    ],
)
def test_a_house_rule_that_breaks_the_game_is_refused(house_rule, complaint):
    with pytest.raises(areagame.AreagameError, match=complaint):
        areagame.new_game("night-drop", seed=1, rules=[house_rule])


@pytest.mark.parametrize(
    ("place", "why"), [("E8", "too dark (2.1)"), ("G8", "burning (4.1)"), ("C13", "the pond"), ("E10", "costs 5")]
)
def test_a_refused_hex_says_why(place, why):
    squad = us("E5")
    town = field(squad, ger("E8"), turn=1, burning=["G8"]) if place != "E10" else field(squad)
    town.part(Activation).unit = squad.id

    assert why in refusal(town, squad, place)
