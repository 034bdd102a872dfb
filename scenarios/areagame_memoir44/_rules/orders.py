"""3: which units a card orders."""

from __future__ import annotations  # a nested function's would be evaluated at every call

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from areagame import Context, Option, Position, procedure
from areagame_memoir44._pieces import Card, Effect
from areagame_memoir44._rules.deck import PLAIN_ORDER
from areagame_memoir44._rules.dice import IN_CLOSE
from areagame_memoir44._state import Play, Troop, Works, battlefield, box_of, is_engaged, type_of

ANY = "any"
ALL = 1000
ACROSS_THE_TABLE = {"left": "right", "centre": "centre", "right": "left"}


class Orders(NamedTuple):
    """What a card has to give: so many orders of each sort, and for each unit the sorts that it can take."""

    quota: Mapping[str, int]
    takers: Mapping[Troop, Sequence[str]]

    def allow(self, units: Sequence[Troop]) -> bool:
        """Whether all these can be ordered. A unit on a dividing line counts in whichever section has room."""
        if len(units) > sum(self.quota.values()):
            return False
        if len(self.quota) == 1 or len(units) <= min(self.quota.values(), default=0):
            return True
        left = dict(self.quota)

        def fit(index: int) -> bool:
            if index == len(units):
                return True
            for sort in self.takers[units[index]]:
                if left[sort]:
                    left[sort] -= 1
                    if fit(index + 1):
                        return True
                    left[sort] += 1
            return False

        return fit(0)


@procedure
def muster(position: Position, side: str, card: Card) -> dict[Troop, str]:
    """A side's units that a card could reach at all, each with the hex that it counts as being in."""
    return {unit: unit.place for unit in position.units(Troop) if unit.side == side and unit.place}


def on_the_map(position: Position, side: str, section: str) -> str:
    """3.1: a player's section as the map is labelled, which is from the bottom edge; or the reverse."""
    at_top = box_of(position).battle.armies[side].edge == "top"
    return ACROSS_THE_TABLE[section] if at_top else section


def of_its_arm(position: Position, side: str, card: Card) -> dict[Troop, str]:
    units = muster(position, side, card)
    if card.arm is None:
        return units
    troops = box_of(position).troops
    return {unit: place for unit, place in units.items() if troops[unit.kind].arm in (card.arm, card.also)}


def card_or_plain_order(position: Position, side: str, card: Card) -> Card:
    """3.3: a card for an arm that the side lacks orders any one unit instead."""
    return PLAIN_ORDER if card.arm is not None and not of_its_arm(position, side, card) else card


@procedure
def orders_of(position: Position, side: str, card: Card, play: Play) -> Orders:
    """3.1 and 3.2: the orders that a card gives in this position."""
    board, units = battlefield(position), of_its_arm(position, side, card)
    each = ALL if card.units is None else card.units
    if card.engaged is not None:
        units = {unit: at for unit, at in units.items() if is_engaged(position, side, at) == card.engaged}
        if card.engaged:
            units = {unit: at for unit, at in units.items() if type_of(position, unit).arm in IN_CLOSE}
    if card.effect is Effect.DIG_IN:
        dug = position.part(Works).sandbags
        units = {
            unit: at
            for unit, at in units.items()
            if at not in dug and not (board.ground[at].afloat or board.ground[at].undiggable)
        }
    if card.any_section and play.section:
        quota = {play.section: each}
    elif card.sections:
        quota = {on_the_map(position, play.seat, section): each for section in card.sections}
    else:
        return Orders({ANY: each}, dict.fromkeys(units, (ANY,)))
    sorts = board.among(tuple(quota))
    return Orders(quota, {unit: sorts[at] for unit, at in units.items() if at in sorts})


async def pick_units(ctx: Context, side: str, card: Card, orders: Orders) -> list[Troop]:
    """Names units until the orders run out. If there are enough for all, nobody is asked: a unit need not act."""
    everyone = list(orders.takers)
    if card.effect is not Effect.DIG_IN and orders.allow(everyone):
        return everyone
    named = [unit for unit in everyone if unit.ordered]

    def options() -> Iterator[Option[Troop]]:
        any_fits = len(orders.quota) == 1
        for unit in ctx.each(everyone):
            if unit not in named and (any_fits or orders.allow((*named, unit))):
                yield Option(unit.id, "Order {} {}", unit, whereabouts(unit), value=unit, verb="order", unit=unit.id)

    while (left := min(sum(orders.quota.values()), len(everyone)) - len(named)) > 0:
        prompt = "{}: order which unit? Up to {} more."
        unit = await ctx.ask(
            side, options, prompt, card.name, left, kind="order", rule=card.rule, or_pass="Order no more"
        )
        if unit is None:
            break
        unit.ordered = True
        named.append(unit)
    return list(ctx.each(named))


def whereabouts(unit: Troop, word: str = "at") -> str:
    return f"{word} {unit.place}" if unit.place else "on to the board"


def give_orders(ctx: Context, units: Sequence[Troop], card: Card) -> None:
    """2.1: all orders are named before any unit moves."""
    for unit in units:
        unit.ordered, unit.may_move, unit.battles = True, card.move != 0, card.battles
    if units:
        ctx.log(card.rule, "Ordered: {}.", tuple(units), kind="order", effect=True, minor=True)
    else:
        ctx.log(card.rule, "No unit is ordered.", kind="order", effect=True)
