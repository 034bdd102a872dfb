"""A game with known odds: take a door and roll 2d6 for points. Nine points win, and a total of 2 loses the runner.

The plain door scores the roll, the gold door 3 more and the lead door 3 fewer. `standard` takes the parameter `habit`.
"""

import os
import time
from pathlib import Path
from typing import Annotated, Literal

from attrs import define, frozen

import areagame as ag
from areagame.boards import AreaBoard, AreaMap

DOORS = {"plain": 0, "gold": 3, "lead": -3}
THROW = ag.Table("throw", Literal["lost", "safe"])


@frozen
class Parameters:
    to_win: int = 9
    last_turn: Annotated[int, ag.Within(1, 100)] = 1
    ballast: int = 10
    """No rule reads it."""
    habit: str = "plain"
    petty: bool = False
    name: str = "Runner"
    on_twelve: Literal["nothing", "raise", "die"] = "nothing"
    signal: str = ""
    """A folder. Each process that plays leaves a file there, and then waits until the file `go` is there too."""


@frozen
class Printed:
    parameters: Parameters
    board: AreaMap


@define
class Purse:
    points: int = 0


def set_up(ctx):
    ctx.add(ag.Unit(id="runner", name=ctx.components(Printed).parameters.name, side="us", place="hall"))


@ag.procedure
def throw(ctx, bonus):
    roll = ctx.roll(THROW)
    ctx.part(Purse).points += roll.total + bonus
    return roll


async def gamble(ctx):
    terms = ctx.components(Printed).parameters
    doors = [ag.Option(door, "Take the {} door", door, value=bonus) for door, bonus in DOORS.items()]
    bonus = await ctx.ask("us", lambda: doors, "Which door?", kind="door", rule="1", petty=terms.petty)
    roll = throw(ctx, bonus)
    ctx.log("1", "{} rolls {}.", ctx.unit("runner"), roll, kind="loss" if roll.result == "lost" else "event")
    if terms.signal:
        Path(terms.signal, str(os.getpid())).touch()
        while not Path(terms.signal, "go").exists():
            time.sleep(0.01)
    if roll.total == 12 and terms.on_twelve == "raise":
        raise ValueError("boxcars")
    if roll.total == 12 and terms.on_twelve == "die":
        os._exit(1)


@ag.hookimpl
def areagame_about():
    return ag.About("gamble", "One roll.", title="Gamble")


@ag.hookimpl
def areagame_components():
    areas = {"hall": {"name": "Hall", "x": 0, "y": 0}, "yard": {"name": "Yard", "x": 100, "y": 0}}
    board = {"areas": areas, "line-kinds": {"path": {"cost": 1}}, "lines": {"hall-yard": "path"}}
    table = {"rule": "1", "dice": "2d6", "rows": {"2": "lost", "3-12": "safe"}}
    return ag.Box(Printed, {"parameters": {"to-win": 9}, "board": board, "tables": {"throw": table}})


@ag.hookimpl
def areagame_rules():
    return {"1": "Take a door and roll."}


@ag.hookimpl
def areagame_sides():
    return [ag.Side("us"), ag.Side("house", automated=True, scored=False)]


@ag.hookimpl
def areagame_board(components):
    return AreaBoard(components(Printed).board)


@ag.hookimpl
def areagame_state():
    return {"purse": Purse}


@ag.hookimpl
def areagame_setup():
    return [ag.Phase("set-up", "Set-up", "1", set_up)]


@ag.hookimpl
def areagame_phases():
    return [ag.Phase("gamble", "Gamble", "1", gamble)]


@ag.hookimpl
def areagame_tables():
    return [THROW]


@ag.hookimpl
def areagame_players(components):
    return {"standard": lambda view: components(Printed).parameters.habit}


@ag.hookimpl
def areagame_result(components):
    terms = components(Printed).parameters
    return ag.Victory(
        terms.last_turn,
        lambda pos: [ag.Score("us", "points", pos.part(Purse).points)],
        lambda pos, scores: ("us" if scores["us"] >= terms.to_win else "house", "It is counted."),
        measures=lambda pos: {terms.name: 2 * pos.part(Purse).points},
    )


def house(**parameters):
    """House rules that set these parameters."""
    return [{"parameters": {name.replace("_", "-"): value for name, value in parameters.items()}}]
