"""A small two-sided game that uses every part of the core: scouts cross a ridge, past a hidden picket."""

import enum
import tomllib
from typing import Annotated

from attrs import define, field, frozen

import areagame
from areagame import (
    About,
    Box,
    Counter,
    Dice,
    Display,
    Doctrine,
    Modifier,
    Option,
    Order,
    Outlook,
    Phase,
    Ref,
    Score,
    Secret,
    Side,
    Table,
    Unit,
    Victory,
    Within,
    hookimpl,
)
from areagame.boards import AreaBoard, AreaMap

DATA = """
source = "reconstructed"
[parameters]
last-turn = 6
[scouts]
ann = { name = "Ann", strength = 3, at = "camp" }
bob = { name = "Bob", strength = 2, at = "camp" }
[board.line-kinds.path]
cost = 1
[board.areas]
camp = { name = "Camp", x = 0, y = 0 }
wood = { name = "Wood", x = 100, y = 60 }
ford = { name = "Ford", x = 100, y = -60 }
ridge = { name = "Ridge", x = 200, y = 0 }
[board.lines]
camp-wood = "path"
camp-ford = "path"
wood-ridge = "path"
ford-ridge = "path"
[tables.volley]
rule = "3"
dice = "2d6"
rows = { "2-5" = "hit", "6-12" = "miss" }
"""
CARDS = ("dash", "dig", "feint", "rest", "smoke", "storm")


class Shot(enum.StrEnum):
    HIT = "hit"
    MISS = "miss"


@frozen
class Parameters:
    last_turn: Annotated[int, Within(1, 50)]


@frozen
class ScoutCounter:
    name: str
    strength: Annotated[int, Within(1, 6)]
    at: Annotated[str, Ref("board.areas")]


@frozen
class Ridge:
    parameters: Parameters
    scouts: dict[str, ScoutCounter]
    board: AreaMap


@define
class Scout(Unit):
    strength: Annotated[int, Within(1, 6)]


@define
class Cards:
    deck: Annotated[list[str], Secret("nobody")] = field(factory=lambda: list(CARDS))
    hands: Annotated[dict[str, list[str]], Secret()] = field(factory=lambda: {"blue": [], "red": []})
    last_moved: str | None = None


VOLLEY = Table("volley", Shot, good=(Shot.HIT,))
AIM = Doctrine(
    "aim",
    "3",
    [
        areagame.prefer("on the ridge", lambda pos, firer, scout: scout.place == "ridge"),
        areagame.most("the strongest", lambda pos, firer, scout: scout.strength),
    ],
    tie="die",
)


def picket(place):
    return Unit(id="picket", name="Picket", side="red", place=place, hidden=True)


async def set_up(ctx):
    for id, counter in ctx.components(Ridge).scouts.items():
        ctx.add(Scout(id=id, name=counter.name, side="blue", place=counter.at, strength=counter.strength))
    posts = [Option(place, "Post the picket in {}", place, value=place) for place in ("wood", "ford")]
    post = await ctx.ask("red", lambda: posts, "Where is the picket?", kind="post", rule="1")
    ctx.log("1", "{} hides in {}.", ctx.add(picket(post)), post, blank="A picket hides.")
    cards = ctx.part(Cards)
    for side, hand in cards.hands.items():
        hand.append(ctx.draw(cards.deck))
        ctx.log("1", "{} draws {}.", side, hand[-1], secret=side, blank=f"{side} draws a card.")


def moves(pos, scout):
    return [
        Option(place, "Go to {}", pos.board.name(place), value=place, unit=scout.id, places=(place,))
        for place in pos.board.routes().reach(scout.place, 1)
    ]


async def move(ctx, scout):
    def explain(place):
        return Outlook(f"from {scout.place}", Dice().chance(at_most=scout.strength + 2), "to arrive")

    place = await ctx.ask(
        "blue", lambda: moves(ctx, scout), "Move {}.", scout, kind="move", rule="2", or_pass="Stay", explain=explain
    )
    if place is not None:
        march = ctx.check(f"{scout}'s march", at_most=scout.strength + 2, side="blue")
        scout.place = place if march.result else scout.place
        ctx.part(Cards).last_moved = scout.id
        ctx.log("2", "{} marches: {}. Now in {}.", scout, march, scout.place, kind="move")


async def marches(ctx):
    for scout in ctx.each(ctx.units(Scout)):
        await move(ctx, scout)


@areagame.procedure
def wound(ctx, scout):
    if scout.strength == 1:
        ctx.remove(scout)
    else:
        scout.strength -= 1
    ctx.log("3", "{} is hit.", scout, kind="loss", effect=True)


def volley(ctx):
    verdict = ctx.decide(AIM, None, [scout for scout in ctx.units(Scout) if scout.place != "camp"])
    if verdict is not None:
        scout = verdict.choice
        shot = ctx.roll(VOLLEY, Modifier("in the wood", int(scout.place == "wood")), about=scout, side="red")
        ctx.log("3", "A volley at {} ({}): {}, {}.", scout, verdict, shot, shot.result, kind="attack")
        if shot.result is Shot.HIT:
            wound(ctx, scout)


def deal(ctx, side):
    cards = ctx.part(Cards)
    unseen = [card for card in CARDS if card not in cards.hands.get(side, ())]
    for pile in (cards.deck, *(hand for owner, hand in cards.hands.items() if owner != side)):
        pile[:] = [ctx.draw(unseen) for _ in pile]
    if side != "red" and ctx.turn:
        ctx.add(picket(ctx.draw(["wood", "ford"])))


def to_the_ridge(view):
    """Takes the shortest way to the ridge."""
    if view.decision.kind != "move":
        return view.decision.options[0]
    path = view.board.routes().path(view.unit(view.decision.unit).place, "ridge")
    return view.decision.option(path[0] if path else "pass").because("the ridge is the goal")


def orders(view):
    for scout in view.units(Scout) if view.side == "blue" else ():
        yield Order(
            f"advance:{scout.id}",
            f"{scout}: take the ridge",
            lambda now, id=scout.id: to_the_ridge(now) if now.decision.unit == id else None,
            units=(scout.id,),
            stops_on=lambda event, id=scout.id: event.kind == "loss" and id in event.units,
        )


def score(pos):
    return [Score("blue", f"{scout} on the ridge", scout.strength) for scout in pos.at("ridge", Scout)]


@hookimpl
def areagame_about():
    return About("ridge", "Scouts cross a ridge.", title="The Ridge")


@hookimpl
def areagame_components():
    return Box(Ridge, tomllib.loads(DATA))


@hookimpl
def areagame_rules():
    return {"1": "Set up for {parameters.last-turn} turns.", "2": "Scouts march.", "3": "A volley is fired."}


@hookimpl
def areagame_sides():
    return [Side("blue"), Side("red", scored=False)]


@hookimpl
def areagame_board(components):
    return AreaBoard(components(Ridge).board)


@hookimpl
def areagame_state():
    return {"scout": Scout, "cards": Cards}


@hookimpl
def areagame_setup():
    return [Phase("set-up", "Set-up", "1", set_up)]


@hookimpl
def areagame_phases():
    return [Phase("marches", "Marches", "2", marches), Phase("volley", "Volley", "3", volley)]


@hookimpl
def areagame_tables():
    return [VOLLEY]


@hookimpl
def areagame_doctrines():
    return [AIM]


@hookimpl
def areagame_secrets():
    return deal


@hookimpl
def areagame_players():
    return {"standard": to_the_ridge}


@hookimpl
def areagame_orders():
    return orders


@hookimpl
def areagame_display():
    return Display(counter=lambda pos, unit: Counter(unit.name, strength=str(getattr(unit, "strength", ""))))


@hookimpl
def areagame_result(components):
    return Victory(
        components(Ridge).parameters.last_turn,
        score,
        lambda pos, scores: ("blue", "Blue holds the ridge.") if scores["blue"] >= 3 else ("red", "Blue is too weak."),
        ends=lambda pos: None if pos.units(Scout) else "No scout is left.",
    )
