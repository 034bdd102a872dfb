"""11 and 12: the changed cards, and how each side's troops differ from the base game's."""

from collections.abc import Sequence
from functools import cache, lru_cache

from attrs import evolve

from areagame import Context, Modifier, Position
from areagame_memoir44._board import Gait
from areagame_memoir44._pieces import AIR_POWER, Arm, Card
from areagame_memoir44._raid.queues import rejoin
from areagame_memoir44._raid.state import Raid, plan, queue_of
from areagame_memoir44._raid.victory import end_if_all_gone
from areagame_memoir44._raid_plan import BARRAGE, BRITISH, GERMAN
from areagame_memoir44._rules.deck import draw_into_hand
from areagame_memoir44._special.rule import Awaited, Targets, Usual
from areagame_memoir44._state import Cards, Troop, battlefield, box_of, enemies, is_engaged, type_of


async def replace_card(usual: Awaited[None], ctx: Context, side: str) -> None:
    """11.1: the German hand grows by one, for good, at the end of the turn in which the tank enters."""
    await usual(ctx, side)
    if side == GERMAN and ctx.part(Raid).tank_entered:
        first_hand = box_of(ctx).battle.armies[GERMAN].cards
        if len(ctx.part(Cards).hands[GERMAN]) == first_hand:
            ctx.log("11.1", "With the tank on the board, the German hand grows to {}.", first_hand + 1, kind="draw")
            draw_into_hand(ctx, GERMAN, "11.1")


def read_card(usual: Usual[Card], position: Position, card: str) -> Card:
    """11.2: Air Power is a Barrage."""
    if card == AIR_POWER:
        return renamed(usual(position, BARRAGE), usual(position, card).name)
    return usual(position, card)


@lru_cache(maxsize=8)
def renamed(barrage: Card, name: str) -> Card:
    return evolve(barrage, name=name, rule="11.2")


def repair_limit(usual: Usual[int], position: Position, unit: Troop) -> int:
    """11.4: no repairs for the tank, and no squad built up beyond two figures."""
    if type_of(position, unit).arm is Arm.ARMOUR:
        return 0
    limit = usual(position, unit)
    return min(limit, plan(position).squad_limit) if unit.kind == plan(position).squad else limit


def gait(usual: Usual[Gait], position: Position, unit: Troop, card: Card) -> Gait:
    """12.1: the British need not stop in towns. 10.5: a German who enters has no road bonus in a second move either."""
    pace = usual(position, unit, card)
    if unit.side == GERMAN and unit.moved and unit.id in position.part(Raid).entered:
        pace = pace._replace(roads=False)
    return through_towns(pace) if unit.side == BRITISH else pace


@cache
def through_towns(pace: Gait) -> Gait:
    return pace._replace(stops_in_towns=False)


def eliminate(usual: Usual[None], ctx: Context, unit: Troop) -> None:
    """12.3: German infantry comes back. 15.1: the raid ends with the last British unit."""
    usual(ctx, unit)
    if unit.side == BRITISH:
        end_if_all_gone(ctx)
    elif type_of(ctx, unit).arm is Arm.INFANTRY:
        rejoin(ctx, unit)


def is_flak(position: Position, unit: Troop) -> bool:
    return unit.side == GERMAN and type_of(position, unit).arm is Arm.ARTILLERY


def is_fixed(usual: Usual[bool], position: Position, unit: Troop) -> bool:
    """12.4 and 11.3: the flak never moves, whatever the card."""
    return is_flak(position, unit) or usual(position, unit)


def targets(usual: Usual[Targets], position: Position, unit: Troop, origin: str) -> Targets:
    """12.4: the flak reaches any open hex, but no boat. An adjacent enemy still comes first."""
    found = usual(position, unit, origin)
    if not is_flak(position, unit) or is_engaged(position, unit.side, origin):
        return found
    board, foes = battlefield(position), enemies(position, unit.side)
    in_range, dice = [foe for foe, _ in found], Modifier("at open ground", plan(position).flak_dice)
    far = [foe for place, foe in foes.items() if foe not in in_range and not board.ground[place].built]
    return found + [(foe, dice) for foe in far if dice.value and not queue_of(position, foe)]


def passes_through(usual: Usual[tuple[str, ...]], position: Position, unit: Troop) -> tuple[str, ...]:
    """12.5: Germans pass under the gun on le frigo."""
    plain = usual(position, unit)
    frigo = plan(position).frigo
    if unit.side == GERMAN and any(is_flak(position, each) for each in position.at(frigo, Troop)):
        return (*plain, frigo)
    return plain


def retreat_steps(
    usual: Usual[Sequence[str]], position: Position, unit: Troop, place: str, attacker: str | None
) -> Sequence[str]:
    """12.6: the British fall back on the nearer way home and never toward the attacker. At a landing they cannot."""
    if unit.side != BRITISH:
        return usual(position, unit, place, attacker)
    board, landings = battlefield(position), [each for each in plan(position).queues.values() if each.side == BRITISH]
    if any(place in (each.entry, each.boat) for each in landings):
        return ()
    homes = {each.entry: board.distance(place, each.entry) for each in landings if each.way_home}
    nearest = min(homes.values())
    return [
        step
        for step in board.adjacent(place)
        if any(board.distance(step, home) < apart for home, apart in homes.items() if apart == nearest)
        and (attacker is None or board.distance(step, attacker) >= board.distance(place, attacker))
    ]
