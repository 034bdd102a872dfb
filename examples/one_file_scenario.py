"""A whole game in one file, on hexes: a rearguard holds a bridge while the rules bring on the pursuit.

Play it with `areagame play examples/one_file_scenario.py`. Run as a script, it plays some games by itself.
"""

import tomllib
from typing import Annotated

from attrs import define, frozen

import areagame as ag
from areagame.boards import HexBoard, HexMap, close_in

DATA = """
[parameters]
last-turn = 9
bridge = "B3"
rearguard = ["B3", "C2", "C4"]
entries = ["G1", "G3", "G5"]
range = 2

[board]
rows = 5
columns = 7
ground = "clear"
hexes = { B3 = "bridge", C2 = "woods", D4 = "woods", E2 = "woods" }

[board.terrains]
clear = { costs = { foot = 1 } }
bridge = { costs = { foot = 1 } }
woods = { costs = { foot = 2 }, blocks-sight = true }
"""
RULES = {
    "1": "The rearguard wins if no pursuer has entered the bridge after turn {parameters.last-turn}.",
    "2": "Each company of the rearguard moves one hex or fires.",
    "3": "A pursuer enters by a die. Each fires if it can; if not, it spends 2 movement points toward the bridge.",
    "4": "Fire reaches {parameters.range} hexes. Roll a die for each step: a 5 or 6 takes a step, in woods only a 6.",
}


@frozen
class Parameters:
    last_turn: Annotated[int, ag.Within(1, 30)]
    bridge: str
    rearguard: tuple[str, ...]
    entries: tuple[str, ...]
    range: Annotated[int, ag.Within(1, 9)]


@frozen
class Printed:
    parameters: Parameters
    board: HexMap


@define
class Company(ag.Unit):
    steps: Annotated[int, ag.Within(1, 3)]

    @property
    def strength(self):
        return self.steps


WEAKEST = ag.Doctrine("weakest", "3", [ag.least("the weakest", lambda pos, firer, foe: foe.steps)], tie="die")


def companies(pos, side):
    return [unit for unit in pos.units(Company) if unit.side == side and unit.place]


def in_sights(pos, firer):
    reach, board = pos.components(Printed).parameters.range, pos.board
    foes = companies(pos, "pursuit" if firer.side == "rearguard" else "rearguard")
    return [
        foe for foe in foes if board.distance(firer.place, foe.place) <= reach and board.sees(firer.place, foe.place)
    ]


def hits_on(pos, foe):
    return (6,) if pos.components(Printed).board.hexes.get(foe.place) == "woods" else (5, 6)


def fire(ctx, firer, foe, why="by choice"):
    volley = ctx.pool(f"{firer}'s fire", ag.Dice(firer.steps), hits_on(ctx, foe), side=firer.side)
    ctx.log("4", "{} fires at {} ({}): {}. Hits: {}.", firer, foe, why, volley, volley.result, kind="attack")
    if volley.result >= foe.steps:
        ctx.log("4", "{} breaks.", foe, kind="loss", effect=True)
        ctx.remove(foe)
    else:
        foe.steps -= volley.result


def deploy(ctx):
    for number, place in enumerate(ctx.components(Printed).parameters.rearguard, 1):
        ctx.add(Company(id=f"guard-{number}", name=f"Guard {number}", side="rearguard", place=place, steps=3))
    ctx.log("1", "{} stand by the bridge.", tuple(ctx.units()))


async def hold(ctx):
    def actions():
        for foe in in_sights(ctx, guard):
            yield ag.Option(foe.id, "Fire at {}", foe, value=foe, verb="fire", unit=guard.id, target=foe.id)
        for place in ctx.board.adjacent(guard.place):
            if not ctx.at(place):
                yield ag.Option(place, "Move to {}", place, verb="move", unit=guard.id, places=(place,))

    def odds(action):
        if isinstance(action, Company):
            return ag.Outlook(chance=ag.Dice(guard.steps).chance_of_hits(hits_on(ctx, action)), of="to hit")
        return None

    for guard in ctx.each(companies(ctx, "rearguard")):
        action = await ctx.ask(
            "rearguard", actions, "{} acts.", guard, unit=guard, kind="act", rule="2", or_pass="Hold", explain=odds
        )
        if isinstance(action, Company):
            fire(ctx, guard, action)
        elif action:
            guard.place = action
            ctx.log("2", "{} moves to {}.", guard, action, kind="move")


def pursue(ctx):
    parameters = ctx.components(Printed).parameters
    if free := [place for place in parameters.entries if not ctx.at(place)]:
        place = ctx.pick("the entry", free)
        new = ctx.add(Company(id=f"foe-{ctx.turn}", name=f"Foe {ctx.turn}", side="pursuit", place=place, steps=3))
        ctx.log("3", "{} enters at {}.", new, place)
    for foe in companies(ctx, "pursuit"):
        if verdict := ctx.decide(WEAKEST, foe, in_sights(ctx, foe)):
            fire(ctx, foe, verdict.choice, verdict)
            continue
        taken = frozenset(unit.place for unit in ctx.units() if unit.place and unit is not foe)
        if path := close_in(ctx.board, foe.place, [parameters.bridge], allowance=2, fire_range=0, closed=taken).path:
            foe.place = path[-1]
            ctx.log("3", "{} advances to {}.", foe, foe.place, kind="move", minor=True)


def stand_and_fire(view):
    shots = [option for option in view.decision.options if option.verb == "fire"]
    return max(shots, key=lambda option: option.chance, default="pass")


def victory(components):
    parameters = components(Printed).parameters

    def lost(pos):
        return "The bridge has fallen." if any(unit.side == "pursuit" for unit in pos.at(parameters.bridge)) else None

    def score(pos):
        left = companies(pos, "rearguard")
        return [ag.Score("rearguard", f"steps left to {unit}", unit.steps, unit.id) for unit in left]

    def winner(pos, scores):
        return ("pursuit", "The army is caught.") if lost(pos) else ("rearguard", "The army has got away.")

    def objectives(pos, side):
        return {parameters.bridge: 1}

    return ag.Victory(parameters.last_turn, score, winner, ends=lost, rule="1", objectives=objectives)


REARGUARD = ag.Scenario(
    "rearguard",
    "Three companies hold a bridge until nightfall.",
    title="Rearguard",
    components=ag.Box(Printed, tomllib.loads(DATA)),
    rules=RULES,
    sides=["rearguard", ag.Side("pursuit", automated=True, scored=False)],
    board=HexBoard,
    state=[Company],
    setup=[ag.Phase("deploy", "Deployment", "1", deploy)],
    phases=[ag.Phase("hold", "Rearguard", "2", hold), ag.Phase("pursue", "Pursuit", "3", pursue)],
    victory=victory,
    players={"standard": stand_and_fire},
    display=ag.Display(counter=lambda pos, unit: ag.Counter(unit.name, "infantry", str(unit.steps))),
)

if __name__ == "__main__":
    print(ag.simulate(REARGUARD, games=100, workers=1))
