import itertools
import math
import random

import pytest

from areagame.boards import Landmark, Region, RegionKind, TableMap, TableMove, TableMover, Tabletop

WATER, LAND, BUILDING = RegionKind.WATER, RegionKind.LAND, RegionKind.BUILDING
TABLE = Tabletop(
    TableMap(
        width=40,
        depth=30,
        regions={
            "river": Region(kind=WATER, name="River", x=(10, 14), y=(0, 30)),
            "bridge": Region(kind=LAND, name="Bridge", x=(10, 14), y=(20, 22)),
            "mill": Region(kind=BUILDING, name="Mill", x=(20, 24), y=(4, 8)),
            "lake": Region(kind=WATER, points=((27.33, 13.1), (35.7, 15.27), (30.1, 24.9))),
        },
        landmarks={
            "west": Landmark(x=7, y=16, name="West gate"),
            "east": Landmark(x=17, y=16),
            "buoy": Landmark(x=12, y=5),
        },
        movers={
            "foot": TableMover(),
            "runner": TableMover(straight=True),
            "car": TableMover(avoids=(WATER, BUILDING), barred=("bridge",)),
        },
    )
)


def test_a_route_goes_round_water_by_its_corners():
    routes = TABLE.routes()
    assert routes.path("west", "east") == ["10,20", "14,20", "east"]
    assert routes.cost("west", "east") == 5 + 4 + 5
    assert routes.walk("west", "east", 7) == ["10,20", "12,20"]
    assert routes.reach("10,20", 9) == {"west": 5, "east": 9}


def test_a_closed_or_barred_crossing_leaves_no_way_not_even_along_the_tables_edge():
    assert TABLE.routes(closed=frozenset({"bridge"})).cost("west", "east") == math.inf
    assert TABLE.routes("car").path("7,0", "17,0") == []
    assert TABLE.routes("car").nearest("west", "east") == "10,16"
    assert TABLE.unreachable() == ["buoy"]
    assert list(TABLE.routes().reach("west", math.inf)) == ["east"]


def test_a_straight_mover_makes_one_leg_and_runs_past_a_corner_while_that_helps():
    assert TABLE.routes("runner").walk("west", "east", 6) == ("10.6,20.8",)
    assert TABLE.routes("runner").walk("10,0", "10,19", 6) == ("10,6",)


@pytest.mark.parametrize(
    ("mover", "start", "end", "reason"),
    [
        ("runner", "9,5", "15,5", "A straight line to 15,5 crosses River (water)."),
        ("foot", "9,5", "11,5", "11,5 is in River (water)."),
        ("foot", "1,5", "-1,5", "-1,5 is off the table, which is 40 by 30."),
        ("foot", "1,5", "7.01,5", 'The way to 7.01,5 is 6.01", and the move is 6".'),
        ("foot", "1,5", "7,5", None),
        ("foot", "1,5", "1,5", "The unit is already at 1,5."),
        ("car", "19,5", "21,5", "21,5 is in Mill (building)."),
        ("car", "9,21", "15,21", "No route leads to 15,21."),
        ("car", "20,3", "20,9", None),
        ("foot", "1,10", "5,10", 'The way to 5,10 passes within 0.5" of an enemy.'),
        ("foot", "1,10.5", "5,10.5", None),
        ("foot", "3.1,10", "5,10", None),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(mover, start, end, reason):
    assert TableMove(TABLE, start, 6, mover=mover, keep_clear=["3,10"]).refusal(end) == reason


def test_a_move_suggests_contact_cover_and_flight():
    move = TableMove(TABLE, "18,6", 6)
    assert move.into_contact("18,12") == "18,11"
    assert move.into_contact("18,13.5") is None
    assert move.into_cover() == "20.3,6"
    assert move.away_from(["18,2"]) == "18,12"
    assert [(each.place, each.goals) for each in move.destinations({"a": "18,20", "b": "18,25", "c": "buoy"})] == [
        ("18,12", ("a", "b"))
    ]


@pytest.mark.parametrize("mover", ["foot", "runner", "car"])
def test_every_suggested_point_is_legal_after_rounding(mover):
    chance = random.Random(1)
    points = [TABLE.place(chance.uniform(0, 40), chance.uniform(0, 30)) for _ in range(400)]
    suggested = 0
    for start, goal in itertools.pairwise(filter(TABLE.routes(mover).allows, points)):
        move = TableMove(TABLE, start, 6, mover=mover, keep_clear=[goal, *points[:9]])
        ends = [move.toward(goal), move.into_contact(goal), move.into_cover(), move.away_from([goal])]
        for end in filter(None, [*ends, *move.around().values()]):
            assert move.refusal(end) is None
            suggested += 1
    assert suggested > 1000


@pytest.mark.parametrize("mover", ["foot", "runner"])
def test_repeated_moves_always_arrive(mover):
    chance = random.Random(2)
    points = [TABLE.place(chance.uniform(0, 40), chance.uniform(0, 30)) for _ in range(150)]
    for place, goal in itertools.pairwise(filter(TABLE.routes(mover).allows, points)):
        for _ in range(14):
            place = TableMove(TABLE, place, 6, mover=mover).toward(goal) or place
        assert place == goal


def test_a_building_blocks_sight_through_it_but_not_into_it_or_along_it():
    ends = ["26,6", "22,6", "18,20"]
    assert TABLE.seen_from("18,6", ends) == ["22,6", "18,20"]
    assert [TABLE.sees(end, "17,6") for end in ends] == [False, True, True]
    assert TABLE.sees("18,8", "26,8")
    assert TABLE.sees("west", "east")
    assert not TABLE.sees("west", "east", frozenset({"river"}))


def test_ranges_include_their_limit_and_regions_their_edge():
    assert TABLE.in_range("0.1,0.2", "3.1,4.2", 5)
    assert not TABLE.in_contact("1,1", "2.01,1")
    assert [TABLE.in_cover(place) for place in ("20,4", "19.9,4")] == [True, False]
    assert TABLE.regions_near("19,5", 1) == ["mill"]
    assert [TABLE.name(place) for place in ("west", "12,21", "1,1")] == ["West gate", "12,21 (Bridge)", "1,1"]


@pytest.mark.parametrize("typed", ["7,16", " 7.0 , 16.00 ", "(7, 16)", "7 16", "West", "7.001,16"])
def test_a_typed_point_has_one_spelling(typed):
    assert TABLE.parse(typed) == "7,16"


@pytest.mark.parametrize("typed", ["", "7", "nan,1", "inf,inf", "1,2,3", "1e400,1", "9999999,1", "9" * 400 + ",1"])
def test_what_is_no_point_is_not_parsed(typed):
    assert TABLE.parse(typed) is None
    assert typed not in TABLE


def test_wrong_components_are_refused():
    with pytest.raises(ValueError, match="not cross itself"):
        Region(kind=WATER, points=((0, 0), (2, 2), (2, 0), (0, 2)))
    with pytest.raises(ValueError, match="both x and y"):
        Region(kind=WATER, x=(0, 1))
    with pytest.raises(ValueError, match="off the table"):
        TableMap(width=5, depth=5, landmarks={"far": Landmark(x=6, y=1)})


@pytest.mark.parametrize("width", [0.01, 0.05, 0.2, 0.5, 0.6, 0.7])
def test_narrow_cover_is_found_at_its_nearest_point(width):
    hedge = Region(kind=RegionKind.COVER, x=(5.02, 5.02 + width), y=(0, 20))
    table = Tabletop(TableMap(width=40, depth=30, regions={"hedge": hedge, "mill": TABLE.regions["mill"]}))
    for found in table.nearest_cover("3,2"), table.nearest_in("hedge", "3,2"), TableMove(table, "3,2", 3).into_cover():
        assert table.in_cover(found)
        assert table.distance("5.02,2", found) < 0.35


def test_the_narrow_arm_of_a_wide_region_is_found():
    wood = Region(kind=RegionKind.COVER, points=((0, 0), (20, 0), (20, 0.4), (4, 0.4), (4, 4), (0, 4)))
    table = Tabletop(TableMap(width=40, depth=30, regions={"wood": wood}))
    assert table.nearest_cover("18,3") == table.nearest_in("wood", "18,3") == "18,0.3"
    assert table.nearest_cover("6,3") == "3.7,3"
