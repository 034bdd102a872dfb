"""A walker scores 10 for reaching the top of a hill. `standard` makes for home, but there is an order to climb."""

from attrs import define, frozen

import areagame as ag
from areagame.boards import AreaBoard, AreaMap

PATH = [f"a{height}" for height in range(6)]


@frozen
class Parameters:
    top: int
    horizon: int | None = None


@frozen
class Printed:
    parameters: Parameters
    board: AreaMap


@define
class Feat:
    done: bool = False


async def walk(ctx):
    walker = ctx.unit("walker")
    height = PATH.index(walker.place)
    steps = [ag.Option(to, "Go to {}", to, value=to, places=(to,)) for to in PATH[max(0, height - 1) : height + 2]]
    walker.place = await ctx.ask("us", lambda: steps, "Where does {} go?", walker, kind="step", rule="1")
    ctx.part(Feat).done |= walker.place == PATH[ctx.components(Printed).parameters.top]


def set_up(ctx):
    ctx.add(ag.Unit(id="walker", name="Walker", side="us", place=PATH[0]))


@ag.hookimpl
def areagame_about():
    return ag.About("hill", "A climb.")


@ag.hookimpl
def areagame_components():
    areas = {place: {"name": place, "x": 100 * height, "y": 0} for height, place in enumerate(PATH)}
    lines = {f"a{height}-a{height + 1}": "path" for height in range(5)}
    board = {"areas": areas, "line-kinds": {"path": {"cost": 1}}, "lines": lines}
    return ag.Box(Printed, {"parameters": {"top": 3}, "board": board})


@ag.hookimpl
def areagame_rules():
    return {"1": "Take a step."}


@ag.hookimpl
def areagame_sides():
    return [ag.Side("us")]


@ag.hookimpl
def areagame_board(components):
    return AreaBoard(components(Printed).board)


@ag.hookimpl
def areagame_state():
    return {"feat": Feat}


@ag.hookimpl
def areagame_setup():
    return [ag.Phase("set-up", "Set-up", "1", set_up)]


@ag.hookimpl
def areagame_phases():
    return [ag.Phase("walk", "Walk", "1", walk)]


@ag.hookimpl
def areagame_players():
    return {"standard": lambda view: view.decision.options[0]}


@ag.hookimpl
def areagame_orders(components):
    terms = components(Printed).parameters
    climb = ag.Order(
        "climb", "Climb", lambda now: now.decision.options[-1], ("walker",), PATH[terms.top], horizon=terms.horizon
    )
    return lambda view: [climb]


@ag.hookimpl
def areagame_result():
    return ag.Victory(6, lambda pos: [ag.Score("us", "the top", 10 * pos.part(Feat).done)], lambda *_: (None, "Dusk."))
