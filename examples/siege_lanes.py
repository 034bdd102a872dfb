"""The Siege of Varn: four armies close on a capital by lanes. Play it with `areagame play examples/siege_lanes.py`."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from attrs import field, frozen

import areagame as ag
from areagame import kit
from areagame.boards import AreaBoard

HERE = Path(__file__)


@frozen
class Numbers:
    forage: Annotated[int, ag.Within(0, 9)]
    open_road: Annotated[int, ag.Within(1, 9)]
    rally: Annotated[int, ag.Within(1, 7)]
    plot: Annotated[int, ag.Within(1, 7)]
    spirit: dict[Annotated[str, ag.Ref("morale.spaces")], int]


@frozen
class Printed:
    numbers: Numbers


@frozen(kw_only=True)
class News(kit.Card):
    advance: tuple[Annotated[str, ag.Ref("lanes.routes")], ...] = ()
    actions: int = 0
    tracks: dict[Literal["walls", "stores", "morale"], int] = field(factory=dict)


class Deed(NamedTuple):
    verb: str
    army: kit.Force | None = None


def batter(ctx, army, place):
    """3.1: while the walls stand, an army that would enter the capital breaks a section instead."""
    if LANES.distance(ctx, army) > 1 or not WALLS.value(ctx):
        return False
    ctx.log("3.1", "{} storms the walls.", army, kind="attack")
    WALLS.move(ctx, -1)
    return True


def breach(ctx):
    """3.2."""
    ctx.log("3.2", "The walls are down, and the city is afraid.")
    MORALE.move(ctx, -1)


FORCES = kit.Forces("forces", rule="3")
LANES = kit.Lanes("lanes", rule="3", halts=batter)
NEWS = kit.Deck("news", News, rule="2")
SCHEMES = kit.Deck("schemes", rule="8")
ACTIONS = kit.ActionPoints("actions", rule="5")
SALLY = kit.CombatTable("sally", Literal["Loss", "Held", "Back", "Rout"], good=("Back", "Rout"), rule="5.1")
WALLS = kit.Track("walls", rule="3.1", on={"Breached": breach})
STORES = kit.Track("stores", rule="6")
MORALE = kit.Track("morale", rule="7")
TRACKS = {track.id: track for track in (WALLS, STORES, MORALE)}
WORKS = {"forage": (STORES, "Forage"), "repair": (WALLS, "Repair the walls"), "rally": (MORALE, "Rally the guilds")}
PLOTS = {"mine": WALLS, "burn": STORES, "bribe": MORALE}


def armies(pos):
    return kit.friends(pos, "horde")


def numbers(pos):
    return pos.components(Printed).numbers


def news(ctx):
    """2."""
    card = NEWS.draw(ctx) or News()
    for id, by in card.tracks.items():
        TRACKS[id].move(ctx, by)
    for id in card.advance:
        for army in armies(ctx):
            if army.id == id:
                LANES.advance(ctx, army)
    ACTIONS.grant(ctx, "city", card.actions)


async def warlord(ctx):
    """4: one march, or one plot by an army near the city."""

    def orders():
        for army in armies(ctx):
            deed = Deed("march", army)
            yield ag.Option(f"march-{army.id}", "March with {}", army, value=deed, verb="march", unit=army.id)
        if any(LANES.distance(ctx, army) < numbers(ctx).open_road for army in armies(ctx)):
            for verb, label in zip(PLOTS, ("Mine the walls", "Burn the stores", "Bribe the guilds"), strict=True):
                yield ag.Option(verb, label, value=Deed(verb), verb=verb)

    def odds(deed):
        return None if deed.army else ag.Outlook(chance=ag.Dice(1).chance(at_least=numbers(ctx).plot), of="to succeed")

    deed = await ctx.ask("horde", orders, "What is the order?", kind="order", rule="4", or_pass="Wait", explain=odds)
    if deed and deed.army:
        LANES.advance(ctx, deed.army)
    elif deed:
        roll = ctx.check("the plot", at_least=numbers(ctx).plot, side="horde")
        ctx.log("4", "The plot: {}. It {}.", roll, "succeeds" if roll.result else "is foiled")
        PLOTS[deed.verb].move(ctx, -roll.result)


def forces(pos, army):
    """5.1: who would fight in a sally, and its shift."""
    return kit.friends(pos, "city"), [army], ag.Modifier("morale", numbers(pos).spirit.get(MORALE.space(pos), 0))


def harvest(pos):
    """5.2."""
    return min(sum(LANES.distance(pos, army) >= numbers(pos).open_road for army in armies(pos)), numbers(pos).forage)


async def council(ctx):
    """5."""

    def deeds():
        for army in armies(ctx):
            if army.place != LANES.route(ctx, army)[0] and kit.friends(ctx, "city"):
                label, deed = ("Sally at {} ({} off)", army, LANES.distance(ctx, army)), Deed("sally", army)
                yield ag.Option(army.id, *label, value=deed, verb="sally", target=army.id, places=(army.place,))
        for verb, (track, label) in WORKS.items():
            if track.value(ctx) < track.printed(ctx).high and (verb != "forage" or harvest(ctx)):
                yield ag.Option(verb, label, value=Deed(verb), verb=verb)

    def odds(deed):
        if deed.army:
            return SALLY.outlook(ctx, *forces(ctx, deed.army))
        if deed.verb == "rally":
            return ag.Outlook(chance=ag.Dice(1).chance(at_least=numbers(ctx).rally), of="for morale +1")
        return f"stores +{harvest(ctx)}" if deed.verb == "forage" else "walls +1"

    while not fallen(ctx) and (deed := await ACTIONS.spend(ctx, "city", deeds, odds)):
        carry_out(ctx, deed)


def carry_out(ctx, deed):
    if deed.army:
        result = SALLY.resolve(ctx, *forces(ctx, deed.army))
        LANES.push_back(ctx, deed.army, {"Back": 1, "Rout": 2}.get(result, 0))
        MORALE.move(ctx, -(result == "Loss"))
    elif deed.verb == "forage":
        ctx.log("5.2", "Foragers go out by the open roads.")
        STORES.move(ctx, harvest(ctx))
    elif deed.verb == "repair":
        ctx.log("5.3", "The masons work through the night.")
        WALLS.move(ctx, 1)
    else:
        roll = ctx.check("the rally", at_least=numbers(ctx).rally, side="city")
        ctx.log("5.4", "Rally: {}. It {}.", roll, "succeeds" if roll.result else "fails")
        MORALE.move(ctx, roll.result)


def supper(ctx):
    """6."""
    ctx.log("6", "The city eats." if STORES.value(ctx) else "The city goes hungry.")
    (STORES if STORES.value(ctx) else MORALE).move(ctx, -1)


def fallen(pos):
    if any(LANES.distance(pos, army) == 0 for army in armies(pos)):
        return "horde", "The capital is stormed."
    return None if MORALE.value(pos) else ("horde", "The guilds open the gates.")


def score(pos):
    return [] if fallen(pos) else [ag.Score("city", id, track.value(pos), id) for id, track in TRACKS.items()]


def far(pos, side, option):
    return LANES.distance(pos, option.value.army)


def at_most(track, level):
    return lambda pos, *_: track.value(pos) <= level


STRONGEST = ag.most("the strongest", lambda pos, side, option: option.value.army.strength)
VANGUARD = ag.Doctrine("vanguard", "8", [ag.least("the nearest", far), STRONGEST], tie="die")
LAGGARD = ag.Doctrine("laggard", "8", [ag.most("the farthest", far), STRONGEST], tie="die")
THREAT = ag.Doctrine("threat", "9", [ag.least("the nearest", far), ag.most("the best odds", lambda *it: it[2].chance)])

PRESS = kit.do("march", VANGUARD)
WARLORD = kit.Flowchart(
    "warlord",
    kit.ask("Are the walls down?", at_most(WALLS, 0), then=PRESS),
    kit.draw(
        SCHEMES,
        {
            "onslaught": PRESS,
            "encircle": kit.do("march", LAGGARD),
            "sappers": kit.do("mine"),
            "agents": kit.roll({"burn": kit.do("burn"), "bribe": kit.do("bribe")}, ag.Table("agents", str)),
            "quarrel": kit.do("pass"),
        },
    ),
    PRESS,
    rule="8",
)
CASTELLAN = kit.PriorityList(
    "castellan",
    kit.do("rally", only=at_most(MORALE, 2), text="Rally, if morale is 2 or less"),
    kit.do("sally", THREAT, only=lambda *it: far(*it) == 1, text="Sally at an army under the walls"),
    kit.do("forage", only=at_most(STORES, 1), text="Forage, if stores are 1 or less"),
    kit.do("repair", only=at_most(WALLS, 2), text="Repair, if the walls are 2 or less"),
    kit.do("sally", THREAT, only=lambda *it: far(*it) == 2, text="Sally at an army two places off"),
    kit.do("rally"),
    kit.do("sally", THREAT),
    rule="9",
)

VARN = ag.Scenario(
    "siege-lanes",
    "Hold a capital against four armies until the snow comes.",
    title="The Siege of Varn",
    components=ag.Box(Printed, HERE.with_suffix(".toml")),
    rules=HERE.with_name(f"{HERE.stem}_rules.toml"),
    board=AreaBoard,
    sides=["city", ag.Side("horde", scored=False)],
    phases=[
        ag.Phase("news", "News", "2", news),
        ag.Phase("warlord", "The warlord", "4", warlord),
        ag.Phase("council", "Council", "5", council),
        ag.Phase("supper", "Supper", "6", supper),
    ],
    victory=kit.VictoryLevels("victory", score, rule="1", sudden_death=fallen),
    display=ag.Display(guide=HERE.with_name(f"{HERE.stem}_guide.toml")),
    players={
        "standard": lambda view: (WARLORD if view.side == "horde" else CASTELLAN)(view),
        "expert": HERE.with_name(f"{HERE.stem}_expert.toml"),
    },
)

if __name__ == "__main__":
    print(ag.simulate(__file__, games=4, workers=1))
