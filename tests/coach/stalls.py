"""A game whose true odds are known: six throws of a die at any stall, and 21 points win.

Three stalls are alike, though each has a die of its own. The crooked one pays 3 less.
"""

from functools import cache

from attrs import define

import areagame as ag
from areagame.boards import HexBoard

THROWS, TO_WIN = 6, 21
FAIR = ["red", "green", "blue"]


@define
class Purse:
    points: int = 0


@cache
def true_chance(points, throws):
    return sum(true_chance(points + face, throws - 1) for face in range(1, 7)) / 6 if throws else points >= TO_WIN


async def throw(ctx):
    stalls = [ag.Option(stall, "Throw at the {} stall", stall) for stall in (*FAIR, "crooked")]
    stall = await ctx.ask("us", lambda: stalls, "Which stall?", kind="stall", rule="1")
    roll = ctx.check(f"the {stall} stall", at_least=1)
    ctx.part(Purse).points += roll.total - 3 * (stall == "crooked")
    ctx.log("1", "It is {}.", roll)


def stalls(**players):
    return ag.Scenario(
        "stalls",
        "Throw dice at a fair.",
        components={
            "board": {"rows": 1, "columns": 2, "ground": "grass", "terrains": {"grass": {"costs": {"foot": 1}}}}
        },
        board=HexBoard,
        rules={"1": "Throw a die at a stall."},
        sides=["us"],
        state=[Purse],
        phases=[ag.Phase("throw", "Throwing", "1", throw)],
        players={"standard": lambda view: "red", **players},
        victory=ag.Victory(
            THROWS,
            lambda pos: [ag.Score("us", "points", pos.part(Purse).points)],
            lambda pos, scores: ("us" if scores["us"] >= TO_WIN else None, "It is counted."),
        ),
    )


STALLS = stalls()


def played(seed, stalls, scenario=STALLS):
    game = ag.new_game(scenario, seed)
    for stall in stalls:
        game.choose(stall)
    return game
