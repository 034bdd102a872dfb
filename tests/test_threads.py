"""Games in different threads share a rule set and its board, and must play as they do alone."""

import gc
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from types import FunctionType, ModuleType

import pytest
import shapely

import areagame
from areagame._bots import judging
from areagame.boards import HexBoard, HexMap, HexTerrain, TableMove, Tabletop

GAMES = ["st-nazaire", "iron-coast", "chariot", "memoir44", "night-drop"]


@pytest.fixture
def pool():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    with ThreadPoolExecutor(4) as threads:
        yield threads
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize("scenario", GAMES)
def test_threads_play_the_same_games(pool, scenario, bot):
    def played(seed):
        game = areagame.new_game(scenario, seed=seed)
        areagame.play(game, players=dict.fromkeys(game.sides, bot))
        return game.snapshot(), [event.text for event in game.events]

    seeds = range(7000, 7002)
    assert list(pool.map(played, seeds)) == list(map(played, seeds))


@pytest.mark.parametrize("scenario", GAMES)
def test_threads_search_to_the_same_advice(pool, scenario):
    """As two hints at once do. Near the end of a game, the imagined games are short."""

    def advice(seed):
        game = areagame.new_game(scenario, seed=seed)
        areagame.play(game, players=dict.fromkeys(game.sides, "random"))
        while game.over or game.decision.petty or len(game.decision.options) < 3:
            game.undo()
        found = judging.advice(game.view(game.decision.side), rollouts=4)
        return found.option.id, found.reason

    seeds = range(7000, 7002)
    assert list(pool.map(advice, seeds)) == list(map(advice, seeds))


def test_a_study_in_threads_has_the_same_results(pool):
    threaded = areagame.simulate("iron-coast", games=4, seed=1, executor=pool)
    assert list(threaded.results) == list(areagame.simulate("iron-coast", games=4, seed=1, workers=1).results)


def survey(table, seed):
    chance = random.Random(seed)
    start, end = (table.place(chance.uniform(0, table.map.width), chance.uniform(0, table.map.depth)) for _ in "ab")
    move = TableMove(table, start, 6)
    return (
        (move.toward(end), move.into_cover(), move.refusal(end), table.routes().nearest(start, end)),
        (table.seen_from(start, table.places), table.regions_near(start, 2), table.name(end)),
    )


@pytest.mark.parametrize("scenario", ["iron-coast", "chariot"])
def test_threads_share_a_new_table_which_keeps_no_object_of_shapelys(pool, scenario):
    layout = areagame.new_game(scenario, seed=1).view(None).board.map
    shared, alone = Tabletop(layout), Tabletop(layout)
    assert list(pool.map(survey, [shared] * 40, range(40))) == [survey(alone, seed) for seed in range(40)]

    held, unseen = {}, [shared]
    while unseen:
        each = unseen.pop()
        if id(each) not in held and not isinstance(each, type | ModuleType | FunctionType):
            held[id(each)] = each
            unseen += gc.get_referents(each)
    assert not [each for each in held.values() if isinstance(each, shapely.Geometry | shapely.STRtree)]


def test_threads_share_a_new_hex_board_whose_caches_overflow(pool):
    terrains = {"clear": HexTerrain(), "woods": HexTerrain(costs={"foot": 2}, blocks_sight=True)}
    layout = HexMap(rows=7, columns=7, terrains=terrains, hexes={"C3": "woods"})

    def asked(board, seed):
        start, end, wood, *closed = random.Random(seed).sample(board.places, 5)
        routes = board.routes(closed=frozenset(closed))
        return routes.path(start, end), routes.reach(start, 3), board.changed({wood: "woods"}).sees(start, end)

    shared, alone = HexBoard(layout), HexBoard(layout)
    assert list(pool.map(asked, [shared] * 400, range(400))) == [asked(alone, seed) for seed in range(400)]
