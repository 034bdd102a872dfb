"""A siege on lanes: four armies close on a capital, driven by a deck in epochs and by a warlord's own cards.

Play it with `areagame play examples/siege_lanes.py`. Run as a script, it plays some games by itself.
"""

from pathlib import Path
from typing import Annotated, NamedTuple

from attrs import field, frozen

import areagame as ag
from areagame import kit
from areagame.boards import AreaBoard

HERE = Path(__file__)


@frozen
class Numbers:
    forage: Annotated[int, ag.Within(0, 9)]
    open_road: Annotated[int, ag.Within(1, 9)]
    repair: Annotated[int, ag.Within(1, 7)]
    rally: Annotated[int, ag.Within(1, 7)]
    plot: Annotated[int, ag.Within(1, 7)]
    spirit: dict[str, int]


@frozen
class Printed:
    numbers: Numbers


@frozen(kw_only=True)
class News(kit.Card):
    advance: tuple[str, ...] = ()
    actions: int = 0
    tracks: dict[str, int] = field(factory=dict)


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


FORCES = kit.Forces("forces", rule="3")
LANES = kit.Lanes("lanes", rule="3", halts=batter)
NEWS = kit.Deck("news", News, rule="2")
SCHEMES = kit.Deck("schemes", rule="8")
ACTIONS = kit.ActionPoints("actions", rule="5")
WALLS = kit.Track("walls", rule="3.1")
STORES = kit.Track("stores", rule="6")
MORALE = kit.Track("morale", rule="7")
TRACKS = {track.id: track for track in (WALLS, STORES, MORALE)}
WORKS = {"repair": (WALLS, "5.3"), "rally": (MORALE, "5.4")}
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
            yield ag.Option(
                f"march-{army.id}", "March with {}", army, value=Deed("march", army), verb="march", unit=army.id
            )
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


def needs(pos, deed):
    """5.1 to 5.4: the roll that a deed needs, and its modifier."""
    spirit = ag.Modifier("morale", numbers(pos).spirit.get(MORALE.space(pos), 0) if deed.army else 0)
    return deed.army.strength + 1 if deed.army else getattr(numbers(pos), deed.verb), spirit


def open_roads(pos):
    return sum(LANES.distance(pos, army) >= numbers(pos).open_road for army in armies(pos))


async def council(ctx):
    """5."""

    def deeds():
        for army in armies(ctx):
            if army.place != LANES.route(ctx, army)[0]:
                deed, where = Deed("sally", army), (army.place,)
                yield ag.Option(army.id, "Sally at {}", army, value=deed, verb="sally", target=army.id, places=where)
        if open_roads(ctx) and STORES.value(ctx) < STORES.printed(ctx).high:
            yield ag.Option("forage", "Forage", value=Deed("forage"), verb="forage")
        for verb, (track, _) in WORKS.items():
            if track.value(ctx) < track.printed(ctx).high:
                yield ag.Option(verb, f"{verb.capitalize()}: {track.id} +1", value=Deed(verb), verb=verb)

    def odds(deed):
        if deed.verb == "forage":
            return f"{min(open_roads(ctx), numbers(ctx).forage)} stores"
        target, spirit = needs(ctx, deed)
        note = f"{LANES.distance(ctx, deed.army)} from the city" if deed.army else ""
        return ag.Outlook(note, ag.Dice(1).chance(at_least=target - spirit.value), "to succeed", [spirit])

    while deed := await ACTIONS.spend(ctx, "city", deeds, odds):
        carry_out(ctx, deed)


def carry_out(ctx, deed):
    if deed.verb == "forage":
        ctx.log("5.2", "Foragers go out by the open roads.")
        STORES.move(ctx, min(open_roads(ctx), numbers(ctx).forage))
        return
    target, spirit = needs(ctx, deed)
    roll = ctx.check(f"the {deed.verb}", spirit, at_least=target, side="city")
    outcome = "It succeeds" if roll.result else "It fails"
    if deed.army:
        ctx.log("5.1", "Sally at {}: {}. {}.", deed.army, roll, outcome, kind="attack", place=deed.army.place)
        LANES.push_back(ctx, deed.army, roll.result + (roll.result and roll.faces == (6,)))
    else:
        track, rule = WORKS[deed.verb]
        ctx.log(rule, "{}: {}. {}.", deed.verb.capitalize(), roll, outcome)
        track.move(ctx, roll.result)


def supper(ctx):
    """6."""
    ctx.log("6", "The city eats." if STORES.value(ctx) else "The city goes hungry.")
    (STORES if STORES.value(ctx) else MORALE).move(ctx, -1)


def fallen(pos):
    if any(LANES.distance(pos, army) == 0 for army in armies(pos)):
        return "horde", "The capital is stormed."
    return None if MORALE.value(pos) else ("horde", "The guilds open the gates.")


def score(pos):
    return [] if fallen(pos) else [ag.Score("city", id, track.value(pos)) for id, track in TRACKS.items()]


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
            "agents": kit.roll({"1-3": kit.do("burn"), "4-6": kit.do("bribe")}),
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
    display=ag.Display(clock=lambda pos: ", ".join(f"{id} {track.value(pos)}" for id, track in TRACKS.items())),
    players={"standard": lambda view: (WARLORD if view.side == "horde" else CASTELLAN)(view)},
)

if __name__ == "__main__":
    print(ag.simulate(__file__, games=4, workers=1))
