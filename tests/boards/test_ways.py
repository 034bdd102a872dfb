import random

from areagame.boards import HexBoard, HexMap, HexTerrain

TERRAINS = {"clear": HexTerrain(), "woods": HexTerrain(costs={"foot": 2}), "wire": HexTerrain(stops=("foot",))}
LANE = HexBoard(HexMap(rows=1, columns=6, terrains=TERRAINS, hexes={"C1": "woods", "E1": "wire"}))


def test_ways_give_the_cost_and_path_of_each_place_in_reach():
    assert LANE.routes().ways("A1", 3) == {"B1": (1, ("B1",)), "C1": (3, ("B1", "C1"))}


def test_a_toll_adds_to_the_cost_of_entering():
    assert LANE.routes().ways("A1", 3, {"B1": 1}) == {"B1": (2, ("B1",))}


def test_a_mover_off_the_board_pays_to_enter_and_stops_where_any_other_would():
    routes = LANE.routes(closed=frozenset({"C1"}))
    assert routes.ways({"C1": 1, "D1": 2}, 9) == {"D1": (2, ("D1",)), "E1": (3, ("D1", "E1"))}


def test_ways_agree_with_reach():
    field = HexBoard(HexMap(rows=6, columns=6, terrains=TERRAINS, hexes={"C3": "woods", "D2": "wire", "B3": "wire"}))
    routes = field.routes(closed=frozenset({"C2", "D4"}))
    for start in field.places:
        assert {place: cost for place, (cost, _) in routes.ways(start, 4).items()} == routes.reach(start, 4)


def test_a_detour_is_the_way_that_comes_first_of_all_paths():
    for seed in range(60):
        chance = random.Random(seed)
        places = HexBoard(HexMap(rows=7, columns=7)).places
        hexes = {place: chance.choice(["woods", "wire"]) for place in chance.sample(places, 14)}
        board, (start, *others) = (
            HexBoard(HexMap(rows=7, columns=7, terrains=TERRAINS, hexes=hexes)),
            chance.sample(places, 9),
        )
        routes, tolls = board.routes(closed=frozenset(others[:5])), dict.fromkeys(others[4:], 1)
        best, paths = {}, [(0, (start,))]
        for cost, path in paths:
            for place, step in (
                routes.steps(path[-1]).items() if len(path) == 1 or hexes.get(path[-1]) != "wire" else ()
            ):
                if place not in path and (total := cost + step + tolls.get(place, 0)) <= 4:
                    paths.append((total, (*path, place)))
        for cost, path in sorted(paths[1:]):
            best.setdefault(path[-1], (cost, path[1:]))

        assert list(routes.ways(start, 4, tolls).items()) == list(best.items())
        routes.ways(start, 5).clear()
        assert routes.ways(start, 5) or not routes.steps(start)
