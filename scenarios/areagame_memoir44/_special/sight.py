"""19.1 and 19.2: night and smoke."""

from attrs import evolve

from areagame import Context, Option, Position, kit
from areagame_memoir44._conditions import Night
from areagame_memoir44._pieces import Card, Effect, Face
from areagame_memoir44._rules import deck, dice, turn
from areagame_memoir44._rules.deck import PLAIN_ORDER
from areagame_memoir44._rules.dice import battle_dice, showing
from areagame_memoir44._special.rule import Awaited, SpecialRule, Specials, Targets, Usual, for_sides, own_rules
from areagame_memoir44._state import Troop, battlefield, box_of, hex_of, title

NIGHT = SpecialRule("19.1", lambda box: box.special.night)
SMOKE = for_sides("19.2", lambda own: own.smoke)

SMOKE_TURNS = 2


def darkness(position: Position) -> int | None:
    """How far anyone can see. None by day."""
    if (night := box_of(position).special.night) is None:
        return None
    visibility = position.part(Specials).visibility or (night.day if night.falling else 1)
    return visibility if visibility < night.day else None


@NIGHT.wraps(turn.begin_turn)
def light_changes(usual: Usual[None], ctx: Context, side: str) -> None:
    night = box_of(ctx).special.night or Night()
    now, last = darkness(ctx) or night.day, 1 if night.falling else night.day
    if box_of(ctx).camp(side) == night.rolls and now != last:
        purpose = f"the visibility (19.1), which each star {'shortens' if night.falling else 'lengthens'} by a hex"
        roll = ctx.pool(purpose, battle_dice(night.dice), showing(Face.STAR), side)
        now = max(now - roll.result, 1) if night.falling else min(now + roll.result, night.day)
        ctx.part(Specials).visibility = now
        told = "It is full day" if now == night.day else f"Visibility is {now}"
        ctx.log("19.1", "{} rolls for the light: {}. {}.", title(ctx, side), roll, told, kind="light")
    usual(ctx, side)


@NIGHT.wraps(dice.targets)
def within_sight(usual: Usual[Targets], position: Position, unit: Troop, origin: str) -> Targets:
    found = usual(position, unit, origin)
    if not found or (visibility := darkness(position)) is None:
        return found
    ranges = battlefield(position).distances(origin)
    return [(foe, own) for foe, own in found if ranges[hex_of(foe)] <= visibility]


@NIGHT.wraps(deck.read_card)
def grounded(usual: Usual[Card], position: Position, card: str) -> Card:
    printed = usual(position, card)
    if printed.effect in (Effect.AIR_POWER, Effect.BARRAGE) and darkness(position):
        text = f"Until day, order any one unit. Then: {printed.text}"
        return evolve(PLAIN_ORDER, name=printed.name, rule="19.1", text=text)
    return printed


async def lay_screen(ctx: Context, side: str) -> None:
    board, screen = battlefield(ctx), ctx.part(Specials).smoke.setdefault(side, [])

    def options() -> list[Option[str]]:
        near = dict.fromkeys(each for place in screen for each in board.adjacent(place)) if screen else board.places
        return kit.place_options(ctx, None, "Smoke on {}", [each for each in near if each not in screen], "place")

    while len(screen) < own_rules(ctx, side).smoke:
        place = await ctx.ask(side, options, "Lay smoke where?", kind="smoke", rule="19.2", or_pass="Lay no more")
        if place is None:
            break
        screen.append(place)
        ctx.log("19.2", "{} lays smoke on {}.", title(ctx, side), place, place=place)


SMOKE.begins_with("smoke", "Smoke screen", lay_screen)


@SMOKE.wraps(dice.screens)
def screens(usual: Usual[set[str]], position: Position) -> set[str]:
    return usual(position).union(*position.part(Specials).smoke.values())


@SMOKE.wraps(deck.replace_card)
async def smoke_clears(usual: Awaited[None], ctx: Context, side: str) -> None:
    if ctx.turn >= SMOKE_TURNS and ctx.part(Specials).smoke.pop(side, []) != []:
        ctx.log("19.2", "The smoke clears.")
    await usual(ctx, side)
