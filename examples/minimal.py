"""The least that makes a game. Play it with `areagame play examples/minimal.py`."""

import areagame as ag
from areagame.boards import HexBoard


async def row(ctx):
    def ways():
        return [ag.Option(to, "Row to {}", to, places=(to,)) for to in ctx.board.adjacent(boat.place)]

    boat = ctx.state.units.get("boat") or ctx.add(ag.Unit(id="boat", name="The boat", side="crew", place="A1"))
    to = await ctx.ask("crew", ways, "Where to?", unit=boat, kind="row", rule="1")
    stroke = ctx.check("the current", at_least=3)
    boat.place = to if stroke.result else boat.place
    ctx.log("1", "{} rolls {}, and is in {}.", boat, stroke, boat.place)


FERRY = ag.Scenario(
    "ferry",
    "Cross a river before dark.",
    components={"board": {"rows": 2, "columns": 4, "ground": "water", "terrains": {"water": {"costs": {"foot": 1}}}}},
    board=HexBoard,
    rules={"1": "The boat moves one hex on a roll of 3 or more. To win, it must be in D1 after five turns."},
    sides=["crew"],
    phases=[ag.Phase("row", "Rowing", "1", row)],
    victory=ag.Victory(5, lambda pos: [], lambda pos, _: ("crew", "Across!") if pos.at("D1") else (None, "Adrift.")),
)
