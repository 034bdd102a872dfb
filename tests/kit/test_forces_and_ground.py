import pytest
from attrs import define

import areagame as ag
from areagame import kit
from areagame.boards import AreaBoard, HexBoard, Tabletop
from tests.kit.games import HEXES, game_of, table_with

FORCES = kit.Forces("forces", rule="1")
ZONES = kit.Zones("zones", rule="2")
MOVEMENT = kit.Movement("movement", FORCES, zones=ZONES, rule="3")
CONTROL = kit.Control("control", rule="4")
STREET = {
    "areas": {name: {"x": 80 * at, "y": 0} for at, name in enumerate("abcde")},
    "line-kinds": {"road": {"cost": 1}},
    "lines": dict.fromkeys(["a-b", "b-c", "c-d", "d-e"], "road"),
}


def red(place, **values):
    return {"side": "red", "place": place, "strengths": [4, 2]} | values


def blue(place, **values):
    return red(place, **values) | {"side": "blue"}


def field(*pieces, data=(), board=HexBoard, **counters):
    data = {"forces": {"stacking": 2, "counters": counters}} | dict(data)
    return table_with(FORCES, *pieces, data=data, board=board)


def ends(movement, ctx, *ids):
    return {move.to: move.cost for move in movement.moves(ctx, [ctx.unit(id) for id in ids])}


def test_counters_take_the_fields_of_a_subclass_and_share_nothing():
    @define(kw_only=True)
    class Gun(kit.Force):
        shells: list[str]

    guns = kit.Forces("guns", Gun, rule="1")
    scenario = game_of(guns, data={"guns": {"counters": {"big-gun": red("A1", shells=["smoke"])}}})
    ag.new_game(scenario).state.units["big-gun"].shells.clear()
    gun = ag.new_game(scenario).state.units["big-gun"]

    assert (gun.name, gun.shells, gun.strength, gun.steps) == ("Big gun", ["smoke"], 4, 2)


@pytest.mark.parametrize(
    ("counters", "complaint"),
    [
        ({"a": red("Z9")}, 'forces.counters.a.place: there is no place "Z9"'),
        ({"a": {"place": "A1"}}, "forces.counters.a: it lacks side"),
        ({"a": red("A1", strengths=[])}, "forces.counters.a.strengths: "),
        ({"a": red("A1", movement=-1)}, "forces.counters.a.movement: it must be at least 0"),
        ({"a": red("A1", mover="boat")}, 'forces.counters.a.mover: .*"boat"'),
        ({"a": {"side": "red", "arrives": 2}}, "forces.counters.a: one that arrives later needs `entry`"),
        ({id: red("A1") for id in "abc"}, "forces.counters.c.place: A1 is full"),
    ],
)
def test_a_wrong_counter_is_refused_on_loading_by_its_key(counters, complaint):
    with pytest.raises(ag.AreagameError, match=complaint):
        field(MOVEMENT, **counters)


@pytest.mark.parametrize(("by", "asked"), [(None, "red"), ("blue", "blue")])
def test_losses_are_picked_by_the_owner_or_by_another_side(by, asked):
    ctx = field(a=red("A1"), b=red("A1"))

    ctx.run(FORCES.take_losses, ctx.units(), 3, "6", by, choices=["b", "b"])

    assert [(unit.id, unit.strength) for unit in ctx.units()] == [("a", 2)]
    assert {decision.side for decision in ctx.decisions} == {asked}
    assert FORCES.score(ctx, each=2) == [ag.Score("blue", "enemy units eliminated", 2, "eliminated")]


def test_a_doctrine_picks_the_losses_and_nobody_is_asked_when_all_must_go():
    strongest = ag.Doctrine("strongest", "6", [ag.most("the strongest", lambda pos, _, unit: unit.strength)])
    ctx = field(strongest, a=red("A1", strengths=[3, 1]), b=red("A1"))

    ctx.run(FORCES.take_losses, ctx.units(), 2, "6", strongest)
    assert [unit.strength for unit in ctx.units()] == [1, 2]
    ctx.run(FORCES.take_losses, ctx.units(), 5)
    assert ctx.units() == ()


def test_a_reinforcements_tray_calls_the_turn_what_the_game_does():
    data = {"forces": {"counters": {"late": {"side": "red", "arrives": 2, "entry": ["A1"]}}}}
    ctx = table_with(FORCES, data=data, display=ag.Display(guide={"turn": "round"}))

    assert FORCES.counter(ctx, ctx.unit("late")).tray == "Round 2"


def test_a_reinforcement_enters_when_it_is_due_and_has_a_free_entry():
    late = {"side": "red", "arrives": 2, "entry": ["A1", "A2"]}
    ctx = field(late=late, foe=blue("A1"), a=red("A2"), b=red("A2"))

    ctx.run(FORCES.reinforce)
    ctx.state.turn = 2
    ctx.run(FORCES.reinforce)
    ctx.unit("b").place = "B2"
    ctx.run(FORCES.reinforce)

    assert [event.text for event in ctx.events] == ["Late cannot enter, and must wait.", "Arrival: Late at A2."]


def test_a_unit_stops_in_a_zone_pays_to_leave_it_and_never_enters_an_enemys_hex():
    data = {"board": {"rows": 1, "columns": 7}, "zones": {"exit-cost": 1}}
    ctx = field(MOVEMENT, data=data, a=red("A1", movement=6), b=red("F1", movement=2), foe=blue("E1"))

    assert ends(MOVEMENT, ctx, "a") == {"B1": 1, "C1": 2, "D1": 3}
    assert ends(MOVEMENT, ctx, "b") == {"G1": 2}


def test_ground_that_stops_a_unit_is_not_passed_to_reach_a_zone():
    board = {"rows": 1, "columns": 4, "hexes": {"B1": "bog"}, "terrains": {"clear": {}, "bog": {"stops": ["foot"]}}}
    ctx = field(MOVEMENT, data={"board": board}, a=red("A1", movement=6), foe=blue("D1"))

    assert ends(MOVEMENT, ctx, "a") == {"B1": 1}


def test_on_areas_a_stack_moves_at_its_slowest_and_stops_among_enemies():
    movement = kit.Movement("movement", FORCES, rule="3")
    units = {"x": red("a", movement=4), "y": red("a", movement=2), "z": red("b"), "foe": blue("d")}
    ctx = field(movement, data={"board": STREET}, board=AreaBoard, **units)

    assert ends(movement, ctx, "x") == {"b": 1, "c": 2, "d": 3}
    assert ends(movement, ctx, "x", "y") == {"c": 2}
    assert ctx.run(movement.move, [ctx.unit("x"), ctx.unit("y")], choices=["c"]).path == ("b", "c")
    assert [unit.id for unit in ctx.at("c")] == ["x", "y"]


@pytest.mark.parametrize(("friend", "left"), [("A1", None), ("C1", "C1")])
def test_a_retreat_into_a_zone_needs_a_friend_there(friend, left):
    data = {"board": {"rows": 1, "columns": 7}}
    ctx = field(MOVEMENT, data=data, a=red("D1"), b=red(friend), east=blue("E1"), west=blue("B1"))
    unit = ctx.unit("a")

    ctx.run(MOVEMENT.retreat, [unit])

    assert (unit.place, "a" in ctx.state.units) == (left, bool(left))


def test_priorities_narrow_a_retreat_and_the_owner_picks_among_the_rest():
    north = ag.Doctrine("north", "7", [ag.most("the north", lambda pos, unit, place: pos.board.point(place)[1])])
    ctx = field(MOVEMENT, north, a=red("D3"))

    decision = ctx.run_to_decision(MOVEMENT.retreat, [ctx.unit("a")], 2, "7", north)

    assert {option.id for option in decision.options} == {"C1", "D1", "E1"}


def test_attackers_advance_into_an_empty_hex_until_it_is_full():
    ctx = field(MOVEMENT, a=red("A1"), b=red("A1"), c=red("C1"), foe=blue("B1"))
    attackers = kit.friends(ctx, "red")

    ctx.run(MOVEMENT.advance, attackers, "B1")
    ctx.remove(ctx.unit("foe"))
    ctx.run(MOVEMENT.advance, attackers, "B1", choices=["c", "a"])

    assert [unit.place for unit in attackers] == ["B1", "A1", "B1"]


def test_a_contested_place_stays_with_its_holder():
    data = {"control": {"A1": {"side": "blue", "points": 2}, "B1": {"side": "blue", "points": 3}}}
    ctx = field(CONTROL, data=data, a=red("A1"), b=red("B1"), foe=blue("B1"))

    CONTROL.update(ctx)

    assert [CONTROL.is_contested(ctx, place) for place in ("A1", "B1")] == [False, True]
    assert CONTROL.score(ctx) == [("red", "A1", 2, "A1"), ("blue", "B1", 3, "B1")]
    assert CONTROL.objectives(ctx, "red") == {"B1": 3}


@pytest.mark.parametrize(
    ("foe", "holder", "reach", "supplied"),
    [
        ("e", "red", 3, True),
        ("d", "red", 3, True),
        ("b", "red", 3, False),
        ("e", "blue", 3, False),
        ("e", "red", 2, False),
    ],
)
def test_supply_is_cut_by_enemies_their_ground_and_its_range(foe, holder, reach, supplied):
    supply = kit.Supply("supply", control=CONTROL, rule="5")
    data = {"board": STREET, "control": {"c": {"side": holder}}, "supply": {"sources": {"red": ["a"]}, "range": reach}}
    ctx = field(supply, data=data, board=AreaBoard, x=red("d"), foe=blue(foe))

    assert supply.reaches(ctx, ctx.unit("x")) is supplied
    assert supply.trace(ctx) == ([] if supplied else [ctx.unit("x")])


TABLE = {"width": 9, "depth": 9, "regions": {"mill": {"kind": "building", "x": [1, 3], "y": [1, 3]}}}
TOWN = STREET | {
    "areas": STREET["areas"] | {"a": {"x": 0, "y": 0, "shape": "square"}},
    "shapes": {"square": "building"},
}
VILLAGE = HEXES | {"hexes": {"A1": "building"}, "terrains": {"clear": {}, "building": {}}}


@pytest.mark.parametrize(
    ("kind", "board", "inside", "outside"),
    [(Tabletop, TABLE, "2,2", "5,5"), (AreaBoard, TOWN, "a", "b"), (HexBoard, VILLAGE, "A1", "B1")],
)
def test_forces_and_terrain_work_on_every_board(kind, board, inside, outside):
    terrain = kit.Terrain("terrain", rule="6")
    ctx = field(terrain, data={"board": board, "terrain": {"building": 2}}, board=kind, x=red(inside))

    assert terrain.modifier(ctx, ctx.unit("x").place) == ("building", 2)
    assert terrain.modifier(ctx, outside).value == 0


def walk():
    async def march(ctx):
        while unit := await kit.next_unit(ctx, "red", lambda: FORCES.fresh(ctx, "red"), rule="3"):
            unit.spent = True
            await MOVEMENT.move(ctx, [unit])

    data = {"forces": {"stacking": 1, "counters": {"a": red("A1"), "b": red("C1"), "c": red("E1")}}}
    return ag.new_game(game_of(MOVEMENT, data=data, phases=[ag.Phase("march", "March", "3", march)]))


def test_a_decision_follows_a_correction_of_the_position():
    game = walk()

    game.correct("units.c", None)
    assert [str(option) for option in game.decision.options] == ["A: at A1", "B: at C1"]
    game.choose("a")
    game.correct("units.b.place", "B1")
    assert [option.id for option in game.decision.options] == ["A2", "pass"]


@pytest.mark.parametrize(("key", "value", "fault"), [("place", "C1", "overstacked"), ("losses", 2, "no step left")])
def test_an_impossible_correction_is_refused(key, value, fault):
    with pytest.raises(ag.AreagameError, match=fault):
        walk().correct(f"units.a.{key}", value)


def test_an_automated_side_is_never_asked():
    data = {"forces": {"counters": {"a": red("C3"), "b": red("C3")}}}
    ctx = table_with(MOVEMENT, data=data, sides=[ag.Side("red", automated=True), "blue"])

    ctx.run(FORCES.take_losses, ctx.units(), 1)
    ctx.run(MOVEMENT.retreat, ctx.units())

    assert [(unit.steps, ctx.board.distance("C3", unit.place)) for unit in ctx.units()] == [(1, 1), (2, 1)]
    assert (kit.opponent(ctx, "red"), kit.opponent(ctx, "blue")) == ("blue", "red")


def test_a_reinforcement_that_leaves_the_map_stays_off_it_and_is_not_scored_as_lost():
    ctx = field(a={"side": "red", "arrives": 1, "entry": ["A1"]})
    ctx.run(FORCES.reinforce)
    ctx.unit("a").place = None

    ctx.run(FORCES.reinforce)

    assert (ctx.unit("a").place, FORCES.score(ctx)) == (None, [])


def test_a_move_is_explained_by_its_cost_its_ground_and_the_enemy():
    board = HEXES | {"hexes": {"B1": "woods"}, "terrains": {"clear": {}, "woods": {"costs": {"foot": 2}}}}
    ctx = field(MOVEMENT, data={"board": board}, a=red("A1", movement=2), b=blue("C1"))

    options = ctx.run_to_decision(MOVEMENT.move, [ctx.unit("a")]).options

    told = {option.id: str(option) for option in options}
    assert told["A2"].endswith("A2: costs 1")
    assert told["B1"].endswith("B1: costs 2, woods, in an enemy zone of control")


def test_supply_at_sea_goes_by_its_own_mover_and_is_refused_without_one():
    supply, sea = kit.Supply("supply", rule="5"), STREET | {"line-kinds": {"road": {"cost": 1, "movers": ["ship"]}}}

    def fleet(**keys):
        data = {"board": sea, "supply": {"sources": {"red": ["a"]}} | keys}
        return field(supply, data=data, board=AreaBoard, a=red("c"))

    assert supply.cut_off(fleet(mover="ship")) == []
    with pytest.raises(ag.AreagameError, match=r"supply.mover: .*foot"):
        fleet()
