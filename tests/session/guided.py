"""The small game with a guide, a goal, refusals, more orders, and a fox that the red side moves."""

from pathlib import Path

RIDGE = Path(__file__).parents[1] / "core" / "toy.py"
_MORE = """

GUIDE = {
    "turn": "round",
    "good-rolls": "low",
    "briefing": {"goal": "Hold the ridge by round {parameters.last-turn}."},
    "terms": {"volley": "All the picket's rifles at once.", "Move": "One step along a path."},
    "notes": {"move": "The wood gives cover from a volley."},
    "faces": {"paw": "infantry"},
}


async def prowl(ctx):
    fox = ctx.state.units.get("fox") or ctx.add(Unit(id="fox", name="Fox", side="red", place="ridge"))
    ctx.log("3", "{} sniffs: {}.", fox, ctx.pool("a sniff", Dice(1, 2, faces=("paw", "paw")), {1}))
    fox.place = "ford" if fox.place == "ridge" else "ridge"
    ctx.log("3", "{} prowls to {}.", fox, fox.place, kind="move", minor=True)
    await ctx.ask("blue", lambda: [Option("wait", "Wait")], "What now?", kind="wait", rule="2")


def more_orders(view):
    yield from orders(view)
    yield from (Order(f"plan-{n}", f"Plan {n}", lambda now: "pass", suggested=True) for n in range(10))
    yield Order("rest", "All rest", lambda now: "pass")
    yield Order("back:bob", "Bob: stay back", lambda now: "pass" if now.decision.unit == "bob" else None, ("bob",))


@hookimpl
def areagame_phases():
    return [Phase("marches", "Marches", "2", marches), Phase("volley", "Volley", "3", volley), PROWL]


@hookimpl
def areagame_orders():
    return more_orders


@hookimpl
def areagame_display():
    return Display(
        counter=lambda pos, unit: Counter(unit.name),
        goal=lambda pos, side: 3,
        refusal=lambda pos, unit, place: f"{unit} cannot reach {place} in one step (2).",
        guide=GUIDE,
    )


PROWL = Phase("prowl", "Prowl", "3", prowl)
"""


def guided_in(folder):
    file = folder / "guided_ridge.py"
    file.write_text(RIDGE.read_text(encoding="utf-8") + _MORE, encoding="utf-8")
    return file
